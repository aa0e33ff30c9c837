import type { Instance, Resource, Value } from "./types";

/** Each instance or, when they are unknown, the one that stands for all. */
export function instancesOf(resource: Resource): readonly Instance[] {
  return resource.instances() ?? [{ key: undefined, body: resource.body }];
}

export function bodiesOf(resource: Resource): Value[] {
  return instancesOf(resource).map(({ body }) => body);
}
