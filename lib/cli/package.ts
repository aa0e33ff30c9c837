import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The text of a file that ships in the package. */
export function shippedFile(path: string): string {
  return readFileSync(join(__dirname, "../..", path), "utf8");
}

export const PACKAGE = JSON.parse(shippedFile("package.json")) as { readonly name: string; readonly version: string };
