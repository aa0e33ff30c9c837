import { transformSync } from "@swc/core";
import * as cdktf from "cdktf";
import * as library from "cdktf-safe-aws";

const PACKAGES = { cdktf, "cdktf-safe-aws": library };

/** The `adopt` function of a printed module. */
export function execute(source: string): (stack: cdktf.TerraformStack, providers?: object) => Record<string, never> {
  const { code } = transformSync(source, {
    jsc: { parser: { syntax: "typescript" }, target: "es2022" },
    module: { type: "commonjs" },
    swcrc: false,
  });
  const exports = { adopt: undefined };
  new Function("require", "exports", code)((name: string) => PACKAGES[name], exports);
  return exports.adopt;
}

/** The comments of a printed module, as one line. */
export function commentsOf(source: string): string {
  return [...source.matchAll(/^ *\/\/ *(.*)$/gm)].map(([, text]) => text).join(" ");
}
