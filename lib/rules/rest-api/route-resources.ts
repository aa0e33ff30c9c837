/** The instances of an API's per-route resources, and how they hang together. */
import type { Resource, Value } from "../../model/types";
import type { Phrase } from "../phrase";
import type { RestApi } from "./apis";

export interface Member {
  readonly resource: Resource;
  readonly body: Value;
  /** What `nodeOf` gives for a reference to this instance. */
  readonly id: string;
  readonly name: Phrase;
}

const idOf = (resource: Resource, key: unknown): string => JSON.stringify([resource.address, key]);

/** Only instances that certainly exist. */
export function membersOfKind(api: RestApi, kind: string): Member[] {
  return api.parts(kind).flatMap((resource) =>
    (resource.instances() ?? []).map(({ key, body }) => ({
      resource,
      body,
      id: idOf(resource, key),
      name: key === undefined ? resource : [resource, `[${JSON.stringify(key)}]`],
    })),
  );
}

/** A name for the node of the path tree that a `parent_id` or `resource_id` means. Undefined when that is not certain. */
export function nodeOf(id: Value): string | undefined {
  const target = throughMethod(id, "resource_id").target();
  if (target?.to.mode !== "managed") return undefined;
  const isNode = target.attribute === (target.to.type === "aws_api_gateway_resource" ? "id" : "root_resource_id");
  return isNode && !(target.to.repeated && target.key === undefined) ? idOf(target.to, target.key) : undefined;
}

/** The node and verb of a method or an integration. */
export function routeOf({ body }: Member): string | undefined {
  const node = nodeOf(body.get("resource_id"));
  const verb = throughMethod(body.get("http_method"), "http_method").string();
  return node === undefined || verb === undefined ? undefined : `${verb} ${node}`;
}

const instancesByKey = new WeakMap<Resource, Map<unknown, Value>>();

/** An integration usually reads these from its method. */
function throughMethod(value: Value, attribute: string): Value {
  const target = value.target();
  if (target?.to.type !== "aws_api_gateway_method" || target.attribute !== attribute) return value;
  const method = target.to;
  const bodies = instancesByKey.get(method) ?? new Map(method.instances()?.map(({ key, body }) => [key, body]));
  instancesByKey.set(method, bodies);
  return (bodies.get(target.key) ?? method.body).get(attribute);
}

/** Each member whose key an earlier one has, with that one. */
export function* repeatsOf<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string | undefined,
): Generator<[Item, Item]> {
  const firsts = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, item);
    else yield [item, first];
  }
}
