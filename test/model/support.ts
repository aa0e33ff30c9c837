import type { Model, Resource, Value } from "../../lib/model/types";
import { modelOfHcl } from "../support/model";

export function find(model: Model, address: string): Resource {
  const resource = model.resources.find((each) => each.address === address);
  if (!resource) throw new Error(`no ${address} among ${addresses(model.resources)}`);
  return resource;
}

export function addresses(resources: readonly Resource[] | undefined) {
  return resources?.map(({ address }) => address);
}

/** The value of an expression, beside `var.u` (unknown), `x.a`, `x.b` and whatever else is given. */
export function valueOf(expression: string, more = ""): Value {
  const given = 'variable "u" {}\nresource "x" "a" {}\nresource "x" "b" {}';
  return find(modelOfHcl(`resource "x" "it" {\nv = ${expression}\n}\n${given}\n${more}`), "x.it").body.get("v");
}

/** Its references, as `x.a[key].attribute`. */
export function reads(value: Value) {
  return value
    .references()
    .map(
      ({ to, key, attribute }) =>
        `${to.address}${key === undefined ? "" : `[${key}]`}${attribute ? `.${attribute}` : ""}`,
    )
    .sort();
}

/** Asks everything that a rule could. */
export function exercise(model: Model): void {
  for (const resource of model.resources) {
    for (const body of [resource.body, ...(resource.instances() ?? []).map((instance) => instance.body)]) {
      for (const value of [body, ...body.select("**")]) {
        void [value.literal(), value.parts(), value.references(), value.target(), value.inputs(), value.identity()];
        void [value.document().literal(), value.get("a", 0).isAbsent, value.items(), value.entries(), value.position];
      }
    }
    void [model.usersOf(resource), model.createFirstVia(resource), resource.provider, resource.lifecycle];
  }
}
