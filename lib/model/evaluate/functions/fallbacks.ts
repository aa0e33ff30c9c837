/** Functions that pick the first value that will do. */
import { stringOf } from "../convert";
import { choice, type Datum, eachOption, isError, isNull, NULL, primitive, traced } from "../datum";
import { failure, memberOf } from "../members";
import { areEqual } from "../operators";
import type { TerraformFunction } from "./function";

/** Whether evaluating this could turn out to be an error. A resource is taken to have the attribute that is read. */
export function mayFail({ shape }: Datum): boolean {
  if (shape.kind === "choice") return shape.options.some(mayFail);
  if (shape.kind === "reference") return shape.doubtful || shape.steps.length > 1;
  if (shape.kind === "text") return shape.parts.some((part) => typeof part !== "string" && mayFail(part));
  return shape.kind === "unknown" ? shape.operands.length > 0 : shape.failed;
}

/** `fits` gives undefined when it cannot tell. */
function firstThat(fits: (candidate: Datum) => boolean | undefined): TerraformFunction {
  return (args) => {
    const options: Datum[] = [];
    const passed = [];
    for (const arg of args) {
      const { shape, trail } = arg;
      const verdict = fits(arg);
      if (verdict === true) return traced(options.length > 0 ? choice([...options, arg]) : arg, { after: passed });
      if (verdict === false) passed.push(trail);
      else if (shape.kind !== "choice") options.push(arg);
      else
        options.push(
          traced(
            choice(
              shape.options.filter((option) => fits(option) !== false),
              shape.basis,
            ),
            trail,
          ),
        );
    }
    return traced(options.length > 1 ? choice(options) : (options[0] ?? failure(...args)), { after: passed });
  };
}

function isPresent(candidate: Datum): boolean | undefined {
  if (isNull(candidate) || stringOf(candidate) === "") return false;
  return areEqual(candidate, NULL) === false && areEqual(candidate, primitive("")) === false ? true : undefined;
}

function hasMembers(candidate: Datum): boolean | undefined {
  const { shape } = candidate;
  if (isNull(candidate)) return false;
  return shape.kind === "list" && !shape.open ? shape.items.length > 0 : undefined;
}

export const fallbackFunctions: Record<string, TerraformFunction> = {
  coalesce: firstThat(isPresent),
  coalescelist: firstThat(hasMembers),
  lookup([map, key, fallback]) {
    if (!map || !key) return undefined;
    if (isNull(map)) return failure(map);
    const found = memberOf(map, key);
    if (!fallback) return found;
    return eachOption(found, (option) => {
      if (isError(option)) return traced(fallback, option.trail);
      return mayFail(option) && (map.shape.kind !== "object" || map.shape.of) ? choice([option, fallback]) : option;
    });
  },
};
