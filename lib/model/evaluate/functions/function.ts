import type { Json } from "../../types";
import { datumOf, numberOf, stringOf } from "../convert";
import { type Datum, reading, traced } from "../datum";
import type { Scope } from "../scope";

/** Gives undefined when it cannot tell, and the result is then unknown. No argument is an error. */
export type TerraformFunction = (args: readonly Datum[], scope: Scope) => Datum | undefined;

/** A function whose arguments are all converted in one way, and must all be known. */
function over<T>(
  convert: (arg: Datum) => T | undefined,
  compute: (...args: T[]) => Json | undefined,
): TerraformFunction {
  return (args) => {
    const values = args.map(convert);
    if (values.length < compute.length || values.length > 1000 || values.includes(undefined)) return undefined;
    return computedFrom(args, compute(...(values as T[])));
  };
}

export function overStrings(compute: (...args: string[]) => Json | undefined): TerraformFunction {
  return over(stringOf, compute);
}

export function overNumbers(compute: (...args: number[]) => Json | undefined): TerraformFunction {
  return over(numberOf, compute);
}

export function computedFrom(args: readonly Datum[], result: Json | undefined): Datum | undefined {
  return result === undefined ? undefined : traced(datumOf(result), reading(args));
}

/** The members of a list whose length is known. */
export function itemsOf(datum: Datum | undefined): Datum[] | undefined {
  if (datum?.shape.kind !== "list" || datum.shape.open) return undefined;
  return datum.shape.items.map((item) => traced(item, datum.trail));
}
