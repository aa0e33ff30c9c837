/** The real entry point, in a process of its own. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { rule } from "./samples";
import { folderWith } from "./support";

const MAIN = join(__dirname, "../../lib/cli/main.ts");
// Far more findings than a pipe holds.
const many = folderWith({
  "main.tf": rule("shop", "60000")
    .repeat(600)
    .replace(/shop"/g, (_, at) => `r${at}"`),
});
const start = (...args: string[]) => spawn(process.execPath, ["--require", require.resolve("tsx/cjs"), MAIN, ...args]);

test.concurrent(
  "piped output is whole",
  async () => {
    const child = start("check", many, "--format", "json");
    const [chunks, [status]] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
    const out = Buffer.concat(chunks).toString();
    expect(out.length).toBeGreaterThan(2 ** 17);
    expect(
      JSON.parse(out).findings.filter(({ rule }: { rule: string }) => rule === "invalid-rule-priority"),
    ).toHaveLength(600);
    expect(status).toBe(1);
  },
  60_000,
);

test.concurrent(
  "a closed pipe is quiet, and keeps the status",
  async () => {
    const child = start("check", many);
    child.stdout.destroy();
    const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([status, errors.join("")]).toEqual([1, ""]);
  },
  60_000,
);
