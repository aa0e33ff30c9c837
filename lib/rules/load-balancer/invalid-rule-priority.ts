import { listenerRulesOf } from "../../aws/load-balancer/listener-rules";
import type { Rule } from "../rule";
import { asHazards, outsideRange } from "./violations";

export const invalidRulePriority: Rule = {
  id: "invalid-rule-priority",
  summary: "A listener rule's priority is outside 1 to 50,000",
  *check(model) {
    for (const rule of listenerRulesOf(model)) {
      if (rule.table) continue;
      yield* asHazards(rule.resource, outsideRange(rule.body.get("priority"), "the priority", 1, 50_000), rule);
    }
  },
};
