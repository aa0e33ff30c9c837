import { AUTHENTICATION_ACTIONS, actionsOfType, knownActions } from "../../aws/load-balancer/actions";
import { orderedRulesOf, type OrderedRule } from "../../aws/load-balancer/listener-rules";
import { canBothMatch } from "../../aws/load-balancer/matching";
import { shadowsAmong } from "../../aws/load-balancer/shadowing";
import type { Value } from "../../model/types";
import { listOf, say } from "../phrase";
import type { Rule } from "../rule";
import { nameOf } from "./violations";

function authenticates({ body }: OrderedRule): boolean {
  return actionsOfType(body.get("action").items() ?? [], AUTHENTICATION_ACTIONS).length > 0;
}

/** A redirect or a refusal gives nothing away. */
function serves(action: Value): boolean {
  const status = action.get("fixed_response", "status_code").string() ?? "";
  return action.get("type").string() === "forward" || status.startsWith("2");
}

export const authenticationBypassed: Rule = {
  id: "authentication-bypassed",
  summary: "A listener rule without authentication takes requests from a later rule that has it",
  *check(model) {
    for (const rules of orderedRulesOf(model)) {
      if (!rules.some(authenticates)) continue;
      // A rule that is shadowed altogether has its own finding.
      const shadowed = shadowsAmong(rules);
      const guarded = rules.filter((rule) => authenticates(rule) && !shadowed.has(rule));
      for (const open of rules) {
        if (authenticates(open) || !knownActions(open.body.get("action"))?.some(serves)) continue;
        const bypassed = guarded.filter(({ rank, matcher }) => rank > open.rank && canBothMatch(open.matcher, matcher));
        if (bypassed.length === 0) continue;
        yield {
          severity: "warning",
          subject: open.resource,
          at: open.body.get("condition"),
          related: bypassed.map(({ resource }) => resource),
          message: say`${nameOf(open)} serves requests without the authentication that ${listOf(bypassed.map(nameOf))} would ask for`,
          fix: "move it after the rules that authenticate, or narrow it; if these requests are public, suppress this finding",
        };
      }
    }
  },
};
