/** A configuration's resources, grouped by the REST API that they belong to. */
import { append } from "../../model/group-by";
import { perModel } from "../../model/per-model";
import type { Model, Resource } from "../../model/types";
import type { Phrase } from "../phrase";

const PREFIX = "aws_api_gateway_";
const API = `${PREFIX}rest_api`;

const KINDS = [
  ...["rest_api_put", "rest_api_policy", "deployment", "stage", "resource", "method", "integration"],
  ...["method_response", "integration_response", "authorizer", "model", "request_validator", "gateway_response"],
] as const;

export interface RestApi {
  /** Undefined when the API is managed elsewhere, and only its id is here. */
  readonly resource: Resource | undefined;
  readonly name: Phrase;
  /** Its resources of these types, without the `aws_api_gateway_`. */
  parts(...kinds: string[]): Resource[];
  /** Whether it may have a part of this kind that the model cannot see, or cannot tie to an API. */
  mayHaveUnseen(kind: string): boolean;
}

export const restApisOf: (model: Model) => readonly RestApi[] = perModel(group);

function group(model: Model): RestApi[] {
  const groups = new Map<Resource | string, Map<string, Resource[]>>(model.ofType(API).map((api) => [api, new Map()]));
  const unplaced = new Set<string>();
  for (const part of model.ofType(...KINDS.map((kind) => PREFIX + kind))) {
    const kind = part.type.slice(PREFIX.length);
    const owner = ownerOf(part);
    if (typeof owner === "string") unplaced.add(kind);
    const parts = groups.get(owner) ?? new Map<string, Resource[]>();
    groups.set(owner, parts);
    append(parts, kind, part);
  }
  const hasRemoteModules = model.blindSpots.some(({ kind }) => kind === "remote-module");
  return [...groups].map(([owner, parts]) => {
    const resource = typeof owner === "string" ? undefined : owner;
    // A put overwrites whatever a module adds.
    const isOpen = (hasRemoteModules && !parts.has("rest_api_put")) || !resource;
    return {
      resource,
      name: resource ?? "the API",
      parts: (...kinds) => kinds.flatMap((kind) => parts.get(kind) ?? []),
      mayHaveUnseen: (kind) => isOpen || unplaced.has(kind) || isScripted(model, resource, parts.get("deployment")),
    };
  });
}

/** A provisioner that runs between an API and its deployment may add any part with the AWS CLI. */
function isScripted(model: Model, api: Resource, deployments: readonly Resource[] = []): boolean {
  return model
    .ofType("null_resource", "terraform_data")
    .some((script) => deployments.some((it) => model.dependsOn(it, script)) && model.dependsOn(script, api));
}

/** The API itself, or else a name for the value that gives its id. */
function ownerOf(part: Resource): Resource | string {
  const seen = new Set([part]);
  for (const current of seen) {
    const id = current.body.get("rest_api_id");
    const sources = new Set(id.references().map(({ to }) => to));
    const [source] = sources;
    if (!source || sources.size > 1 || source.mode === "data" || !source.type.startsWith(PREFIX)) {
      return id.isAbsent ? current.address : id.identity();
    }
    if (source.type === API) return source;
    seen.add(source);
  }
  return part.address;
}

/** Whether a resource certainly has an instance. Two with unknown counts may exclude each other. */
export const exists = (resource: Resource): boolean => resource.instances() !== undefined;
