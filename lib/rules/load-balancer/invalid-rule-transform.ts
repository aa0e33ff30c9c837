import { listenerRulesOf } from "../../aws/load-balancer/listener-rules";
import type { Value } from "../../model/types";
import type { Rule } from "../rule";
import { asHazards, tooLong, type Violation } from "./violations";

function* violationsOf(transforms: readonly Value[]): Generator<Violation> {
  const seen = new Set<string>();
  for (const transform of transforms) {
    const type = transform.get("type").string();
    if (type !== undefined && seen.has(type)) {
      const message = `the rule has a second ${type} transform, and AWS allows one`;
      yield { at: transform, message, fix: "do both in one regular expression, or use two rules" };
    }
    if (type !== undefined) seen.add(type);
    for (const rewrite of transform.select("*_rewrite_config.rewrite")) {
      yield* tooLong(rewrite.get("regex"), "a rewrite's regular expression", 1024);
      yield* tooLong(rewrite.get("replace"), "a rewrite's replacement", 1024);
    }
  }
}

export const invalidRuleTransform: Rule = {
  id: "invalid-rule-transform",
  summary: "A listener rule's rewrites break one of AWS's limits",
  *check(model) {
    for (const rule of listenerRulesOf(model)) {
      yield* asHazards(rule.resource, violationsOf(rule.body.get("transform").items() ?? []), rule);
    }
  },
};
