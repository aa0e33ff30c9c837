import { booleanOf, jsonText, numberOf, stringOf } from "./convert";
import { type Datum, isError, isNull, primitive, reading, traced, unknown } from "./datum";
import { failure } from "./members";

const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

export function applyUnary(operator: string, operand: Datum): Datum {
  return operator === "!"
    ? applyBinary("!=", asBoolean(operand), primitive(true))
    : applyBinary("-", primitive(0), operand);
}

function asBoolean(datum: Datum): Datum {
  const value = booleanOf(datum);
  if (value !== undefined) return traced(primitive(value), datum.trail);
  return datum.shape.known ? failure(datum) : datum;
}

export function applyBinary(operator: string, left: Datum, right: Datum): Datum {
  const operands = [left, right];
  const result = resultOf(operator, left, right);
  // An unknown operand that did not affect the result does not flow into it.
  if (result !== undefined) return traced(primitive(result), reading(operands.map(decidingPart)));
  const fails = operands.some(isError) || (left.shape.known && right.shape.known);
  return fails ? failure(left, right) : unknown(operator, operands);
}

function decidingPart(operand: Datum): Datum {
  return operand.shape.known ? operand : traced(primitive(null), operand.trail);
}

function resultOf(operator: string, left: Datum, right: Datum): number | boolean | undefined {
  if (operator === "==" || operator === "!=") {
    const equal = areEqual(left, right);
    return equal === undefined ? undefined : equal === (operator === "==");
  }
  if (operator === "&&" || operator === "||") {
    const [a, b, decisive] = [booleanOf(left), booleanOf(right), operator === "||"];
    if (a === decisive || (b === decisive && !isError(left))) return decisive;
    return a === undefined || b === undefined ? undefined : !decisive;
  }
  const [a, b] = [numberOf(left), numberOf(right)];
  const result = a === undefined || b === undefined ? undefined : ARITHMETIC[operator]?.(a, b);
  return typeof result === "number" && !Number.isFinite(result) ? undefined : result;
}

/** Undefined when only an apply can tell. */
export function areEqual(left: Datum, right: Datum): boolean | undefined {
  const [a, b] = [left.shape, right.shape];
  if (a.kind === "primitive" && b.kind === "primitive") return a.value === b.value;
  if (a.known && b.known) {
    if (a.kind === b.kind && a.kind !== "encoded" && (a.size === 1) !== (b.size === 1)) return false;
    return !isNull(left) && !isNull(right) && jsonText(left) === jsonText(right);
  }
  if (a.known) return areEqual(right, left);
  if (b.kind !== "primitive") return undefined;
  if (a.kind === "choice") return a.options.every((option) => areEqual(option, right) === false) ? false : undefined;
  if (a.kind === "list" || a.kind === "object") return false;
  const isEmpty = isNull(right) || stringOf(right) === "";
  if (a.kind === "text")
    return isNull(right) || (isEmpty && a.parts.some((part) => typeof part === "string")) ? false : undefined;
  if (a.kind === "reference" && a.steps.length === 0) return false;
  return a.kind === "encoded" && isEmpty ? false : undefined;
}
