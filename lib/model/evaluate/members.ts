/** Taking values out of collections. */
import { numberOf, sortedEntries, stringOf } from "./convert";
import {
  choice,
  type Datum,
  eachOption,
  ERROR,
  isError,
  isNull,
  list,
  NULL,
  primitive,
  reading,
  reference,
  type ShapeOf,
  traced,
  unknown,
} from "./datum";

export interface Member {
  readonly key: Datum;
  readonly value: Datum;
}

/** `source[key]` or `source.key`. An error when it certainly does not exist. */
export function memberOf(source: Datum, key: Datum): Datum {
  const { shape } = source;
  if (isError(key) || isNull(key)) return traced(ERROR, key.trail);
  if (shape.kind === "choice") return eachOption(source, (option) => memberOf(option, key));
  let member = ERROR;
  if (shape.kind === "list" || shape.kind === "object") member = memberOfCollection(source, shape, key);
  else if (shape.kind === "reference")
    member = reference({ to: shape.to, key: shape.key, steps: shape.steps.concat(key), doubtful: shape.doubtful });
  else if (shape.kind === "unknown") member = unknown(INDEX, [source, key]);
  return traced(key.shape.known && key.trail ? traced(member, { decidedBy: [key] }) : member, source.trail);
}

export const INDEX = "[]";

function memberOfCollection(source: Datum, shape: ShapeOf<"list" | "object">, key: Datum): Datum {
  if (key.shape.known) {
    if (shape.kind === "list" && !shape.open) return shape.items[numberOf(key) ?? -1] ?? ERROR;
    if (shape.kind === "list" && numberOf(key) === undefined) return ERROR;
    const found = shape.kind === "object" ? shape.entries.get(stringOf(key) ?? "") : undefined;
    if (found ?? !shape.open) return found ?? ERROR;
  }
  if (!shape.open && (shape.kind === "list" ? shape.items.length : shape.entries.size) === 0) return ERROR;
  if (shape.of) return reference({ to: shape.of, key, steps: [], doubtful: true });
  const candidates = shape.kind === "object" && key.shape.known ? (shape.others ?? []) : valuesOf(shape);
  // The key may be missing, which `try` and `lookup` must allow for.
  const mayFail = key.shape.known || shape.kind === "object";
  return choice(mayFail ? [...candidates, ERROR] : candidates, [key, ...(shape.open ? basisOf(source) : [])]);
}

export function valuesOf(shape: ShapeOf<"list" | "object">): readonly Datum[] {
  return shape.kind === "list" ? shape.items : [...shape.entries.values(), ...(shape.others ?? [])];
}

/** What decides the members of a collection, without the members themselves. */
export function basisOf(collection: Datum): Datum[] {
  const { shape, trail } = collection;
  if (shape.kind !== "list" && shape.kind !== "object") return [collection];
  // One value, however many went into it, so that a collection built from others does not accumulate theirs.
  const { basis = [], open } = shape;
  const [first] = basis;
  if (!first) return trail ? [traced(NULL, trail)] : [];
  if (!open) return [traced(NULL, { after: [trail], decidedBy: basis })];
  return [traced(basis.length === 1 ? first : unknown("basis", basis, false), trail)];
}

/** The members in the order of iteration. Undefined when their number is unknown, or this is no collection. */
export function membersOf({ shape, trail }: Datum): Member[] | undefined {
  if (shape.kind === "list" && !shape.open) {
    const position = { input: "for.index", after: [trail] };
    return shape.items.map((item, index) => {
      const value = traced(item, trail);
      return { key: shape.isSet ? value : traced(primitive(index), position), value };
    });
  }
  if (shape.kind !== "object" || shape.open) return undefined;
  return sortedEntries(shape.entries).map(([key, value]) => ({
    key: traced(primitive(key), trail),
    value: traced(value, trail),
  }));
}

/** One member that stands for all. Undefined when there certainly is none. */
export function anyMemberOf(collection: Datum): Member | undefined {
  const values = possibleValues(collection);
  if (values.length === 0) return undefined;
  const { shape, trail } = collection;
  const key = anyKeyOf(collection);
  if ((shape.kind === "list" || shape.kind === "object") && shape.of) {
    return { key, value: traced(reference({ to: shape.of, key, steps: [], doubtful: false }), trail) };
  }
  const [only] = values;
  const isExact = only && values.length === 1 && (only.shape.kind === "reference" || only.shape.kind === "unknown");
  const value = isExact && shape.kind !== "choice" ? only : choice(values, [{ shape: key.shape, trail: undefined }]);
  const isSet = shape.kind === "list" && shape.isSet;
  return { key: isSet && !shape.known ? value : key, value: isSet && shape.known ? key : value };
}

/** Collections with the same keys give the same unknown key. */
function anyKeyOf(collection: Datum): Datum {
  const keys = membersOf(collection)?.map(({ key }) => ({ shape: key.shape, trail: undefined }));
  const basis = basisOf(collection);

  const { shape } = collection;
  const isList = shape.kind === "list" ? !shape.isSet && !shape.of : shape.kind === "unknown" && shape.isList;
  const key = unknown("key", keys ? [list(keys)] : basis);
  return traced(key, { input: isList ? "for.index" : undefined, reads: basis });
}

/** Whatever a collection may hold. */
export function possibleValues(collection: Datum): readonly Datum[] {
  const { shape, trail } = collection;
  if (shape.kind === "choice") return shape.options.flatMap((option) => possibleValues(traced(option, trail)));
  if (shape.kind === "list" || shape.kind === "object") return valuesOf(shape).map((value) => traced(value, trail));
  if (shape.kind === "reference") return [memberOf(collection, unknown("key"))];
  return shape.kind === "unknown" ? [unknown("member", [collection])] : [];
}

/** Whether a value may turn out to be a list, set, map or object. */
export function mayBeCollection({ shape }: Datum): boolean {
  return !["primitive", "text", "encoded", "error"].includes(shape.kind);
}

/** An error that still tells where its operands came from. */
export function failure(...operands: Datum[]): Datum {
  return traced(ERROR, reading(operands));
}
