/** How many AWS calls `terraform apply` makes when one route among 300 changes. It needs the apply tests' toolchain. */
import { join } from "node:path";
import type { TerraformStack } from "cdktf";
import { createFunction } from "../test/apply/harness";
import { standaloneStory } from "../test/apply/harness/standalone";
import { filesOf } from "../test/apply/harness/version";
import { against, count, printTable } from "./report";
import { library, raw } from "./workloads/apis.cjs";
import { routes } from "./workloads/routes.cjs";

type Declare = (stack: TerraformStack, declared: ReturnType<typeof routes>) => void;

function callsFor(declare: Declare, functions: number): Promise<{ all: number; mutating: number }> {
  return standaloneStory(async ({ aws, terraform }) => {
    const apply = async (declared: ReturnType<typeof routes>): Promise<void> => {
      await terraform.write(filesOf((stack) => declare(stack, declared), join(terraform.root, ".."), true));
      await aws.mark();
      await terraform.succeed(["apply", "-auto-approve", "-no-color"]);
    };
    for (let index = 0; index < functions; index++) await createFunction(aws, `handler-${index}`);
    const before = routes(300, functions);
    await apply(before);
    await apply(before.with(150, { ...before[150]!, method: "PUT" }));
    return { all: await aws.requests(), mutating: (await aws.timeline()).length };
  });
}

export async function awsCalls(): Promise<void> {
  const cases = [
    { name: "`RedeployableRestApi`", declare: library, functions: 1, most: 20 },
    { name: "`RedeployableRestApi`", declare: library, functions: 10 },
    { name: "raw per-route resources", declare: raw, functions: 1 },
  ];
  const rows = [];
  for (const { name, declare, functions, most } of cases) {
    const { all, mutating } = await callsFor(declare, functions);
    rows.push([name, count(functions), count(all), count(mutating), most ? against(all, most) : ""]);
  }
  printTable("AWS calls", ["Declared with", "Functions", "All calls", "Mutating calls", "Target"], rows);
}
