import type { RuleCases } from "../../support/rule-cases";
import { finding, paths, rule, variables } from "./hcl";

const at = (priority: number | string, more = "") => variables + rule("it", priority, more + paths("/a"));

export default {
  valid: { "the first": at(1), "the last": at(50_000), "an unknown one": at("var.other") },
  invalid: {
    zero: finding(at(0), "the priority is 0"),
    "one past the last": finding(at(50_001), "from 1 to 50,000"),
    "a fraction": finding(at(1.5), "a whole number"),
    "one instance of several": finding(at("count.index", "count = 2\n"), "in aws_lb_listener_rule.it[0]"),
  },
} satisfies RuleCases;
