/** A plan rule's cases are changes to HCL. test/apply/rules/plan-cases.test.ts plans them for real, and records that. */
import { createHash } from "node:crypto";
import type { Plan } from "../../../lib/model/plan";
import { describeFindings } from "../../../lib/report/finding";
import { findingAsText } from "../../../lib/report/text";
import { runRules } from "../../../lib/rules/engine";
import { planRules } from "../../../lib/rules/plan";
import type { ExpectedFinding } from "../../support/rule-cases";

/**
 * The body of a module, before and after. It may use `var.name` (its own), `var.vpc`, `var.balancer`, `var.listener`,
 * `var.other_listener`, `var.function`, `var.role` and `var.bucket`, which exist outside Terraform.
 */
export interface PlannedChange {
  before: string;
  /** @default as before */
  after?: string;
  /** Addresses for `-replace`. */
  replace?: string[];
}

export interface InvalidChange extends PlannedChange {
  /** What all the plan rules find together, so no other rule may report the same cause. */
  finds: ExpectedFinding[];
  /** Without the state, there is no finding. */
  needsState?: true;
}

export interface PlanCases {
  valid: Record<string, PlannedChange>;
  invalid: Record<string, InvalidChange>;
}

export interface PlanCase extends InvalidChange {
  rule: string;
  title: string;
  /** Named after its content, so that a recording cannot outlive an edit. */
  module: string;
}

export const planCases: PlanCase[] = planRules.flatMap(({ id: rule }) => {
  const { valid, invalid } = jest.requireActual<{ default: PlanCases }>(`./${rule}.cases`).default;
  const named = (title: string, change: PlannedChange) => {
    const content = JSON.stringify([change.before, change.after, change.replace]).replace(/(\\n|\s)+/g, " ");
    const module = `c${createHash("sha256").update(content).digest("hex").slice(0, 8)}`;
    return { finds: [], ...change, rule, title, module };
  };
  return [
    ...Object.entries(valid).map(([title, change]) => named(`accepts ${title}`, change)),
    ...Object.entries(invalid).map(([title, change]) => named(`rejects ${title}`, change)),
  ];
});

/** Gives the assertion that a case holds in this plan of all cases. */
export function judgeOf(plan: Plan) {
  const all = describeFindings(runRules(planRules, plan));
  return ({ rule, module, finds, needsState }: PlanCase): void => {
    const prefix = `module.${module}.`;
    if (!plan.changes.some(({ address, action }) => address.startsWith(prefix) && action !== "keep")) {
      throw new Error("The plan has no change for this case. docs/check-plan.md says how to record it again.");
    }
    const found = all.filter(({ address }) => address.startsWith(prefix));
    const expected = needsState && !plan.hasState ? [] : finds;
    expect(found).toMatchObject(
      expected.map(({ address, severity }) => ({ rule, address: prefix + address, severity })),
    );
    expected.forEach(({ says }, index) => expect(findingAsText(found[index]!).replaceAll(prefix, "")).toMatch(says));
  };
}
