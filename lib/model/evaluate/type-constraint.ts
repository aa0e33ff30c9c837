/** Converts a variable's value to its declared type, which fills in `optional()` attributes. */
import type { Expression } from "../syntax/ast";
import { booleanOf, numberOf, setOf, stringOf } from "./convert";
import { type Datum, eachOption, isNull, list, NULL, object, primitive, type ShapeOf, traced } from "./datum";
import { evaluate } from "./evaluate";
import type { Scope } from "./scope";

const PRIMITIVE_TYPES = new Map(Object.entries({ string: stringOf, number: numberOf, bool: booleanOf }));

/** A value that does not fit is left as it is: Terraform reports that. */
export function constrain(datum: Datum, type: Expression | undefined, scope: Scope): Datum {
  scope.environment.evaluation.spend(1);
  if (type?.kind === "variable") {
    const converted = datum.shape.kind === "primitive" ? PRIMITIVE_TYPES.get(type.name)?.(datum) : undefined;
    return converted === undefined ? datum : traced(primitive(converted), datum.trail);
  }
  if (type?.kind !== "call") return datum;
  const [inner] = type.args;
  return eachOption(datum, (option) => {
    const { shape, trail } = option;
    if (shape.kind === "list") {
      const typeAt = (index: number): Expression | undefined => (inner?.kind === "tuple" ? inner.items[index] : inner);
      const items = shape.items.map((item, index) => constrain(item, typeAt(index), scope));
      const converted = traced(list(items, { ...shape, isSet: false }), trail);
      return (type.name === "set" ? setOf(converted) : undefined) ?? converted;
    }
    if (shape.kind === "unknown" && type.name === "list") return { shape: { ...shape, isList: true }, trail };
    if (shape.kind !== "object") return option;
    if (type.name === "object") return shape.open ? option : traced(constrainObject(shape, inner, scope), trail);
    const entries = new Map(Array.from(shape.entries, ([key, value]) => [key, constrain(value, inner, scope)]));
    const others = shape.others?.map((value) => constrain(value, inner, scope));
    return traced(object(entries, { ...shape, others }), trail);
  });
}

function constrainObject(shape: ShapeOf<"object">, attributes: Expression | undefined, scope: Scope): Datum {
  const entries = new Map<string, Datum>();
  for (const { key, value: declared } of attributes?.kind === "object" ? attributes.members : []) {
    if (key.kind !== "literal") continue;
    const [type, fallback] = declared.kind === "call" && declared.name === "optional" ? declared.args : [declared];
    const given = shape.entries.get(String(key.value)) ?? NULL;
    entries.set(String(key.value), constrain(orDefault(given, fallback, scope), type, scope));
  }
  return object(entries, { basis: shape.basis, syntax: shape.syntax });
}

export function orDefault(given: Datum, fallback: Expression | undefined, scope: Scope): Datum {
  if (!fallback) return given;
  return eachOption(given, (option) => (isNull(option) ? traced(evaluate(fallback, scope), option.trail) : option));
}
