import { CREATE_FIRST, moved, rule, SECRET } from "./parts";
import type { PlanCases } from "./plan-cases";

const after = (name: string) => `depends_on = [aws_lb_listener_rule.${name}]`;
const at = (name: string, says: string | RegExp) => [
  { address: `aws_lb_listener_rule.${name}`, severity: "error" as const, says },
];

export default {
  valid: {
    "a free priority": { before: rule("a", 1) + rule("b", 2), after: rule("a", 3) + rule("b", 2) },
    "the same priority on another listener": {
      before: rule("a", 1),
      after: rule("a", 1) + rule("b", 1, "listener_arn = var.other_listener"),
    },
    "a shift in which each rule waits for the one that makes room": {
      before: rule("a", 1) + rule("b", 2),
      after: rule("new", 1, after("a")) + rule("a", 2, after("b")) + rule("b", 3),
    },
    "a rename with a moved block": {
      before: rule("a", 1),
      after: rule("b", 1) + moved("aws_lb_listener_rule.a", "aws_lb_listener_rule.b"),
    },
  },
  invalid: {
    "a swap, once": {
      before: rule("a", 1) + rule("b", 2),
      after: rule("a", 2) + rule("b", 1),
      finds: at("a", /aws_lb_listener_rule.b holds.*PriorityInUse.*ListenerRuleTable/s),
    },
    "a shift, once": {
      before: rule("a", 1) + rule("b", 2),
      after: rule("new", 1) + rule("a", 2) + rule("b", 3),
      finds: at("a", "the same happens to aws_lb_listener_rule.new"),
    },
    "a priority whose holder stays, whatever the order": {
      before: rule("a", "sensitive(1)", `tags = { Note = sensitive("${SECRET}") }`),
      after: rule("a", "sensitive(1)") + rule("b", "sensitive(1)", after("a")),
      finds: at("b", "use priorities that no rule holds"),
    },
    "a rename without a moved block": {
      before: rule("a", 1),
      after: rule("b", 1),
      finds: at("b", /neither rule.*`from = aws_lb_listener_rule.a` and `to = aws_lb_listener_rule.b`/s),
    },
    "a create-first replacement at its own priority": {
      before: rule("a", 1, CREATE_FIRST),
      replace: ["aws_lb_listener_rule.a"],
      finds: at("a", "the rule still holds"),
    },
  },
} satisfies PlanCases;
