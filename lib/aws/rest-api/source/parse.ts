import type { SourceFile } from "./source";

/* eslint-disable @typescript-eslint/no-require-imports -- most stacks have no document to parse */
const json = (): typeof import("./read-json") => require("./read-json") as typeof import("./read-json");
const yaml = (): typeof import("./read-yaml") => require("./read-yaml") as typeof import("./read-yaml");
/* eslint-enable @typescript-eslint/no-require-imports */

/** Sets the file's value. Throws a `Refusal`. */
export function parse(file: SourceFile, format: "json" | "yaml"): void {
  file.value = format === "json" ? json().readJson(file) : yaml().readYaml(file);
}

export function looksLikeJson(text: string): boolean {
  return /^\s*(\{|\/[/*])/.test(text);
}
