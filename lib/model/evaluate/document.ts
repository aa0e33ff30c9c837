import { randomUUID } from "node:crypto";
import { concatenate, datumOf, stringOf } from "./convert";
import { type Datum, list, object, primitive, traced } from "./datum";

/** What a string of JSON holds. Undefined when it is not JSON, or too little of it is known to tell. */
export function decodeJson(text: Datum): Datum | undefined {
  const { shape, trail } = text;
  if (shape.kind === "encoded") return shape.format === "json" ? traced(shape.document, trail) : undefined;
  const known = stringOf(text);
  const parts = shape.kind === "text" ? shape.parts : known === undefined ? [] : [known];
  // Each unknown piece is replaced by a marker, which is valid JSON only inside a string.
  const marker = known === undefined ? randomUUID() : "";
  const source = parts.map((part, index) => (typeof part === "string" ? part : `${marker}${index}${marker}`)).join("");
  let json: unknown;
  try {
    json = JSON.parse(source);
  } catch {
    return undefined;
  }
  if (known !== undefined) return traced(datumOf(json), trail);
  const restore = (marked: string): Datum =>
    concatenate(
      marked.split(marker).map((piece, index) => (index % 2 ? (parts[Number(piece)] as Datum) : primitive(piece))),
    );
  return traced(withUnknownKeys(datumOf(json, restore), marker, restore), trail);
}

function withUnknownKeys(datum: Datum, marker: string, restore: (marked: string) => Datum): Datum {
  const { shape } = datum;
  if (shape.kind === "list") return list(shape.items.map((item) => withUnknownKeys(item, marker, restore)));
  if (shape.kind !== "object") return datum;
  const entries = new Map<string, Datum>();
  const [others, basis]: [Datum[], Datum[]] = [[], []];
  for (const [key, member] of shape.entries) {
    const value = withUnknownKeys(member, marker, restore);
    if (!key.includes(marker)) entries.set(key, value);
    else {
      others.push(value);
      basis.push(restore(key));
    }
  }
  return object(entries, { open: others.length > 0, others, basis });
}
