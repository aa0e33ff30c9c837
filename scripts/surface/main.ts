// Writes the reports under api/ and the reference docs/api.md. With --check, it fails when one of them is stale.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { declarations } from "../compile";
import { ROOT, writeFiles, type Files } from "../project";
import { apiReports } from "./api-report";
import { cliReport } from "./cli-report";
import { reference } from "./reference";
import { terraformReport } from "./terraform-report";

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
const scratch = join(ROOT, "build/surface");
rmSync(scratch, { recursive: true, force: true });
writeFiles(scratch, declarations());

const files: Files = new Map([
  ...apiReports(scratch),
  ["api/terraform.txt", terraformReport()],
  ["api/cli.txt", cliReport()],
  ["docs/api.md", reference(scratch)],
]);

if (check) {
  writeFiles(scratch, files);
  const differs = (path: string): boolean =>
    spawnSync("diff", ["-u", path, join(scratch, path)], { cwd: ROOT, stdio: "inherit" }).status !== 0;
  const stale = [...files.keys()].filter(differs);
  if (stale.length > 0) {
    console.error(`\nThe source no longer matches ${stale.join(", ")}. If that is meant, run \`npm run api\`.`);
    console.error("A line under api/ that changes or goes breaks users' code, scripts or Terraform state.");
    process.exitCode = 1;
  }
} else {
  writeFiles(ROOT, files);
}
