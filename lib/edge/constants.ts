import { Token, type IResolvable } from "cdktf";
import { invalid, type SafeConstruct } from "../terraform/safe-construct";
import { hasTokens } from "../terraform/text";

/** A value for a function's code: anything that JSON can hold, with tokens anywhere in it. */
export type EdgeConstant =
  | string
  | number
  | boolean
  | null
  | IResolvable
  | readonly EdgeConstant[]
  | { readonly [key: string]: EdgeConstant | undefined };

/** @internal */
export type Constants = Readonly<Record<string, EdgeConstant>>;

/** @internal Whether only Terraform knows some part of a value. */
export function holdsTokens(value: unknown): boolean {
  if (typeof value === "string") return hasTokens(value);
  if (value === null || value === undefined) return false;
  return Token.isUnresolved(value) || (typeof value === "object" && Object.entries(value).flat().some(holdsTokens));
}

/** @internal Throws for a name that is no identifier, and for a value that JSON would drop or change. */
export function refuseBadConstants(user: SafeConstruct, constants: Constants): void {
  const visit = (value: unknown, path: string, parents: readonly unknown[]): void => {
    const fault = faultOf(value, parents);
    if (fault) {
      throw invalid(user, `the constant ${path} ${fault}`, "Use strings, numbers, booleans, null, lists and objects");
    }
    if (typeof value !== "object" || value === null || Token.isUnresolved(value)) return;
    for (const [key, member] of Object.entries(value)) {
      if (member === undefined && !Array.isArray(value)) continue;
      visit(member, `${path}[${JSON.stringify(key)}]`, [...parents, value]);
    }
  };
  for (const [name, value] of Object.entries(constants)) {
    if (!/^[A-Za-z_$][\w$]*$/.test(name)) {
      const problem = `the constant ${JSON.stringify(name)} is not a JavaScript name`;
      throw invalid(user, problem, "Use letters, digits and _, and do not start with a digit");
    }
    visit(value, name, []);
  }
}

function faultOf(value: unknown, parents: readonly unknown[]): string | undefined {
  if (value === null || typeof value === "string" || typeof value === "boolean") return undefined;
  if (typeof value === "number") return Number.isFinite(value) ? undefined : `is ${value}`;
  if (typeof value !== "object") return value === undefined ? "is undefined" : `is a ${typeof value}`;
  if (Array.isArray(value) || Token.isUnresolved(value)) return parents.includes(value) ? "holds itself" : undefined;
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (prototype && Object.getPrototypeOf(prototype)) return `is a ${value.constructor.name}`;
  if (Object.hasOwn(value, "__proto__")) return "has the key __proto__, which JavaScript would not keep";
  return parents.includes(value) ? "holds itself" : undefined;
}
