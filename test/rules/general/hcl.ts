import type { ExpectedFinding } from "../../support/rule-cases";

/** HCL written compactly: `; ` and the spaces inside braces stand for line breaks. */
export function hcl(...lines: string[]): string {
  return `${lines.join("\n").replaceAll("; ", "\n").replaceAll("{ ", "{\n").replaceAll(" }", "\n}")}\n`;
}

/** A resource, by its address without `aws_`. */
export function aws(address: string, ...settings: string[]): string {
  return block("resource", `aws_${address}`, ...settings);
}

export function block(kind: string, address: string, ...settings: string[]): string {
  const labels = address.split(".").map((label) => `"${label}"`);
  return hcl(`${kind} ${labels.join(" ")} {`, ...settings, "}");
}

export const locals = (...values: string[]) => hcl("locals {", ...values, "}");
export const lifecycle = (...settings: string[]) => `lifecycle { ${settings.join("; ")} }`;
export const CREATE_FIRST = lifecycle("create_before_destroy = true");

type Says = ExpectedFinding["says"];
export const error = (address: string, says: Says): ExpectedFinding => ({ address, severity: "error", says });
export const warning = (address: string, says: Says): ExpectedFinding => ({ address, severity: "warning", says });
