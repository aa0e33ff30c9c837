/** Goes through a migration as its user would: pull the state, run `adopt`, use what it printed, and edit that. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TerraformStack } from "cdktf";
import { findings } from "cdktf-safe-aws/testing";
import { execute } from "../../cli/adopt/execute";
import { cli, folderWith } from "../../cli/support";
import type { Build, Json, Run, Story, Version } from "../harness";

/** Hand-written HCL in a module with a key. */
export const inModule = (hcl: string) => ({
  "main.tf": 'module "shop" {\n source = "./shop"\n for_each = toset(["prod"])\n}',
  "shop/main.tf": hcl,
});
export const MODULE = 'module.shop["prod"]';

/** What `adopt` prints for the story's state, and the file with that state. */
export async function adopt(t: Story, ...options: string[]): Promise<{ source: string; stateFile: string }> {
  const stateFile = join(folderWith({ "state.json": JSON.stringify(await t.state()) }), "state.json");
  const { status, out, err } = cli("adopt", stateFile, ...options);
  if (status !== 0 || err.includes("not adoptable") || out.includes("is unknown to this version"))
    throw new Error(err + out);
  return { source: out, stateFile };
}

/** A stack that calls the printed function, and declares what stays. It must have no finding. */
export function stackOf(source: string, keep: (stack: TerraformStack, adopted: Json) => unknown = () => {}): Build {
  return (stack) => {
    keep(stack, execute(source)(stack));
    expect(findings(stack)).toEqual([]);
  };
}

/** Gives every printed variable its value, by the end of its name. */
export function setVariables(t: Story, source: string, values: Record<string, unknown>): void {
  const names = [...source.matchAll(/new TerraformVariable\(stack, "(\w+)"/g)].map(([, name]) => name);
  const given = names.map((name) => [name, Object.entries(values).find(([end]) => name.endsWith(end))?.[1]]);
  expect(given.filter(([, value]) => value === undefined)).toEqual([]);
  writeFileSync(join(t.terraform.root, "terraform.tfvars.json"), JSON.stringify(Object.fromEntries(given)));
}

/** Edits printed code. Each text must be there. */
export function edited(source: string, ...edits: [string | RegExp, string][]): string {
  return edits.reduce((text, [old, replacement]) => {
    expect(text).toMatch(old);
    return text.replace(old, replacement);
  }, source);
}

/** The last of the printed steps. */
export const withoutMovedFrom = (source: string) => edited(source, [/(?<!\/\/.*)\bmovedFrom:/g, "unused:"]);

export async function destroyedBy(run: Run): Promise<string[]> {
  const { resource_changes: changes } = await run.plan();
  return changes.filter((it: Json) => it.change.actions.includes("delete")).map((it: Json) => it.type);
}

/** The way back of docs/migration.md. */
export async function goBack(t: Story, stateFile: string, hcl: Version): Promise<void> {
  await t.terraform.succeed(["state", "push", "-force", stateFile]);
  await t.apply(hcl, { serves: "same" });
}
