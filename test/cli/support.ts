import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { run } from "../../lib/cli/program";

/** Runs a command line in this process. */
export function cli(...args: string[]) {
  const result = { out: "", err: "" };
  const status = run(args, { out: (text) => (result.out += text), err: (text) => (result.err += text), colour: false });
  return { status, ...result };
}

/** The findings of a command line, from `--format json`. */
export function findingsOf(...args: string[]) {
  const { status, out, err } = cli(...args, "--format", "json");
  if (status === 2) throw new Error(err);
  return JSON.parse(out).findings as Record<string, string>[];
}

const folders: string[] = [];
afterAll(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true })));

/** A scratch folder with these files. It goes when the test file ends. */
export function folderWith(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "safe-aws-cli-"));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
