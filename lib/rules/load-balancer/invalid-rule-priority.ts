import { listenerRulesOf, tablePlaceOf } from "../../aws/load-balancer/listener-rules";
import type { Rule } from "../rule";
import { asHazards, outsideRange } from "./violations";

const LAST = 50_000;

export const invalidRulePriority: Rule = {
  id: "invalid-rule-priority",
  summary: "A listener rule's priority is outside 1 to 50,000",
  *check(model) {
    for (const rule of listenerRulesOf(model)) {
      if (rule.table) continue;
      yield* asHazards(rule.resource, outsideRange(rule.body.get("priority"), "the priority", 1, LAST), rule);
    }
    // A table's SSM parameter stands for it, since an empty table has one too.
    for (const subject of model.ofType("aws_ssm_parameter")) {
      const table = tablePlaceOf(subject);
      if (!table || (table.from >= 1 && table.to <= LAST)) continue;
      yield {
        severity: "error",
        subject,
        message: `the priority range ${table.from} to ${table.to} holds numbers that AWS refuses`,
        fix: "keep `priorityRange` within 1 to 50,000",
      };
    }
  },
};
