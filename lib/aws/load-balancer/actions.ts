import type { Value } from "../../model/types";

export const ROUTING_ACTIONS: readonly string[] = ["forward", "redirect", "fixed-response"];
export const AUTHENTICATION_ACTIONS: readonly string[] = [
  "authenticate-oidc",
  "authenticate-cognito",
  "jwt-validation",
];

export function actionsOfType(actions: readonly Value[], types: readonly string[]): Value[] {
  return actions.filter((action) => types.includes(action.get("type").string() ?? ""));
}

/** The actions of a rule or a listener, when their number and every type are known. */
export function knownActions(actions: Value): readonly Value[] | undefined {
  const all = actions.items();
  return all?.every((action) => action.get("type").string() !== undefined) ? all : undefined;
}
