/** Where a value came from. The graph can be thousands deep, so it is walked without recursion. */
import type { Resource } from "../types";
import { stringOf } from "./convert";
import type { Datum, Shape, Trail } from "./datum";
import { valuesOf } from "./members";

export interface Source {
  readonly to: Resource;
  readonly attribute?: string;
  readonly key?: string | number;
}

export interface Provenance {
  readonly sources: readonly Source[];
  readonly calls: ReadonlySet<string>;
  readonly inputs: ReadonlySet<string>;
  readonly opaque: boolean;
}

/** The resource that a value is, or is an attribute of. */
export function sourceOf(shape: Shape): Source | undefined {
  if (shape.kind === "list" || shape.kind === "object") {
    return shape.of && (shape.open || shape.size > 1) ? { to: shape.of } : undefined;
  }
  if (shape.kind !== "reference") return undefined;
  const attribute = stringOf(shape.steps[0]);
  const key = shape.key?.shape.kind === "primitive" ? shape.key.shape.value : undefined;
  return {
    to: shape.to,
    ...(attribute !== undefined && { attribute }),
    ...((typeof key === "string" || typeof key === "number") && { key }),
  };
}

/** The values that a shape is made of. */
export function operandsOf(shape: Shape): readonly Datum[] {
  switch (shape.kind) {
    case "list":
    case "object":
      return shape.of ? [] : [...valuesOf(shape), ...(shape.basis ?? [])];
    case "text":
      return shape.parts.filter((part) => typeof part !== "string");
    case "encoded":
      return [shape.document];
    case "reference":
      return shape.key ? [shape.key, ...shape.steps] : shape.steps;
    case "choice":
      return [...shape.options, ...shape.basis];
    case "unknown":
      return shape.operands;
    default:
      return [];
  }
}

export function provenanceOf(data: readonly Datum[]): Provenance {
  const sources: Source[] = [];
  const [calls, inputs] = [new Set<string>(), new Set<string>()];
  let opaque = false;
  // Iterating a set also visits what is added meanwhile.
  const found = new Set<Shape | Trail>();
  const add = ({ shape, trail }: Datum): void => {
    if (shape.kind !== "primitive") found.add(shape);
    if (trail) found.add(trail);
  };
  data.forEach(add);
  for (const node of found) {
    if ("kind" in node) {
      const source = sourceOf(node);
      if (source) {
        sources.push(source);
        inputs.add(source.attribute === undefined ? source.to.address : `${source.to.address}.${source.attribute}`);
      }
      operandsOf(node).forEach(add);
      continue;
    }
    if (node.input !== undefined) inputs.add(node.input);
    if (node.call !== undefined) calls.add(node.call);
    opaque ||= node.opaque === true;
    for (const earlier of node.after ?? []) if (earlier) found.add(earlier);
    node.reads?.forEach(add);
  }
  return { sources, calls, inputs, opaque };
}
