/** Plans every case of the plan rules, each in a module of one root. With RECORD_PLANS=1 it writes their fixtures. */
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { planOfJson } from "../../../lib/model/plan";
import { stateOfJson } from "../../../lib/model/state";
import { recording } from "../../cli/recordings";
import { judgeOf, planCases, type PlanCase } from "../../rules/plan/plan-cases";
import { story, type Files } from "../harness";
import { asVariables, inputsFor } from "./plan-support";

story.alsoOnTofu("the plan rules' cases hold in a fresh plan", async (t) => {
  const shared: Record<string, string> = {};
  for (const { module, before, after = "" } of planCases) {
    shared[`${module}.tf`] = `module "${module}" { source = "./${module}" }`;
    shared[`${module}/variables.tf`] = asVariables(await inputsFor(t.aws, module, before + after));
  }
  const version = (bodyOf: (each: PlanCase) => string): Files => ({
    ...shared,
    ...Object.fromEntries(planCases.map((each) => [`${each.module}/main.tf`, bodyOf(each)])),
  });

  // Only the state matters here, so this skips the second plan of `t.apply`.
  await t.plan(version(({ before }) => before));
  await t.terraform.succeed(["apply", "-no-color", "-parallelism=30", "plan"]);
  const replace = planCases.flatMap(({ module, replace = [] }) =>
    replace.map((address) => `module.${module}.${address}`),
  );
  const plan = await t.plan(
    version(({ before, after }) => after ?? before),
    { replace },
  );
  const state = await t.state();

  if (process.env.RECORD_PLANS) {
    const engine = process.env.APPLY_ENGINE || "terraform";
    writeFileSync(recording(engine, "plan"), gzipSync(JSON.stringify(plan), { level: 9 }));
    writeFileSync(recording(engine, "state"), gzipSync(JSON.stringify(state), { level: 9 }));
  }
  planCases.forEach(
    judgeOf(planOfJson(plan, "plan.json", { ...stateOfJson(state, "state.json"), file: "state.json" })),
  );
});
