import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = join(__dirname, "..");

/** The package's entry points, as paths below lib/ and dist/ without an extension. */
export const ENTRY_POINTS = { "cdktf-safe-aws": "index", "cdktf-safe-aws/testing": "testing/index" } as const;

/** Texts by their path. */
export type Files = Map<string, string>;

export function writeFiles(folder: string, files: Files): void {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}
