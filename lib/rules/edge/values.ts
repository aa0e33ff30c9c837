import { MAX_NAME_LENGTH, RANDOM_SUFFIX_LENGTH } from "../../aws/edge/limits";
import { instancesOf } from "../../model/instances";
import type { Model, Resource, Value } from "../../model/types";
import { argument, inTerms, quoted, say } from "../phrase";
import type { Hazard } from "../rule";

export interface Body {
  readonly resource: Resource;
  readonly body: Value;
}

/** The body of each instance, or the one body when the instances are unknown. */
export function bodiesIn(resource: Resource): Body[] {
  return instancesOf(resource).map(({ body }) => ({ resource, body }));
}

export function bodiesOfType(model: Model, type: string): Body[] {
  return model.ofType(type).flatMap(bodiesIn);
}

export function knownText(value: Value): string {
  return value.isAbsent
    ? ""
    : value
        .parts()
        .filter((part) => typeof part === "string")
        .join("");
}

/** The least that a string's size can be, in UTF-8. */
export function knownBytes(value: Value): number {
  return Buffer.byteLength(knownText(value));
}

export function ownerType({ origin }: Resource): string | undefined {
  return origin.kind === "construct" ? origin.owner?.type : undefined;
}

/** Functions, stores and Lambda functions share one pattern for names. */
export function* nameHazards(subject: Resource, name: Value): Iterable<Hazard> {
  const known = knownText(name);
  const hasSuffix = ownerType(subject) !== undefined && name.calls().has("uuid");
  const length = known.length + (hasSuffix ? RANDOM_SUFFIX_LENGTH : 0);
  const stray = /[^\w-]/u.exec(known)?.[0];
  const isEmpty = name.string() === "";
  if (stray === undefined && length <= MAX_NAME_LENGTH && !isEmpty) return;
  const size = `is ${length} characters long${hasSuffix ? " with its suffix" : ""}`;
  const fault = isEmpty ? "is empty" : stray === undefined ? size : `holds ${quoted(stray)}`;
  const written = argument(String(name.path.at(-1)));
  const prop = inTerms({ hcl: written, typescript: written, construct: argument(hasSuffix ? "name_prefix" : "name") });
  yield {
    severity: "error",
    subject,
    at: name,
    message: say`AWS refuses the name ${quoted(hasSuffix ? known.slice(0, -1) : known)}, which ${fault}`,
    fix: say`give ${prop} 1 to ${MAX_NAME_LENGTH - (hasSuffix ? RANDOM_SUFFIX_LENGTH + 1 : 0)} letters, digits, - and _`,
  };
}
