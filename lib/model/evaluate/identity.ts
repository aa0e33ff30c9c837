import { createHash } from "node:crypto";
import { jsonText, sortedEntries } from "./convert";
import type { Datum, Shape } from "./datum";
import { operandsOf } from "./provenance";

const LONGEST = 200;
const identities = new WeakMap<Shape, string>();
let errors = 0;

/** Text that is equal for two values that are certainly the same. */
export function identityOf(datum: Datum): string {
  const pending = [datum.shape];
  for (let shape; (shape = pending.at(-1));) {
    const before = pending.length;
    if (!identities.has(shape) && !shape.known) {
      for (const operand of operandsOf(shape)) if (isPending(operand.shape)) pending.push(operand.shape);
      if (pending.length > before) continue;
      if (shape.kind !== "error") identities.set(shape, shortened(describe(shape)));
    }
    pending.pop();
  }
  return settled(datum);
}

function isPending(shape: Shape): boolean {
  return !shape.known && shape.kind !== "error" && !identities.has(shape);
}

function settled(datum: Datum): string {
  if (datum.shape.known) return shortened(jsonText(datum));
  // What could not be evaluated equals nothing.
  return identities.get(datum.shape) ?? `error ${++errors}`;
}

function describe(shape: Shape): string {
  const all = (data: readonly Datum[] = []): string => `(${data.map(settled).join(",")})`;
  switch (shape.kind) {
    case "list":
    case "object": {
      if (shape.of) return shape.of.address;
      const members =
        shape.kind === "list"
          ? all(shape.items)
          : `{${sortedEntries(shape.entries)
              .map(([key, value]) => `${JSON.stringify(key)}:${settled(value)}`)
              .join(",")}}`;
      return shape.open ? `${members}…${all(shape.kind === "object" ? shape.others : [])}${all(shape.basis)}` : members;
    }
    case "text":
      return `text(${shape.parts.map((part) => (typeof part === "string" ? JSON.stringify(part) : settled(part))).join(",")})`;
    case "reference":
      return `${shape.to.address}${all(shape.key && [shape.key])}${all(shape.steps)}`;
    case "choice":
      return `choice${all(shape.options)}${all(shape.basis)}`;
    case "encoded":
      return `${shape.format}encode${all([shape.document])}`;
    default:
      return `${shape.kind === "unknown" ? shape.operation : shape.kind}${all(operandsOf(shape))}`;
  }
}

function shortened(text: string): string {
  return text.length > LONGEST ? `#${createHash("sha256").update(text).digest("base64")}` : text;
}
