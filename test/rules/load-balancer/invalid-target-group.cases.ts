import type { RuleCases } from "../../support/rule-cases";
import { finding, variables } from "./hcl";

const group = (body: string) => `${variables}resource "aws_lb_target_group" "it" {\n${body}\n}`;
const refused = (body: string, says: string) => finding(group(body), says, "error", "aws_lb_target_group.it");

export default {
  valid: {
    "values at their bounds": group(
      'name_prefix = "web-ab"\nport = 65535\nhealth_check {\ninterval = 5\ntimeout = 2\n}',
    ),
    "an unknown name": group("name = var.other"),
  },
  invalid: {
    "a long prefix": refused('name_prefix = "website"', "the name prefix has 7 characters, and AWS allows 6"),
    "a long name": refused(`name = "${"a".repeat(33)}"`, "AWS allows 32"),
    "port 0": refused("port = 0", "the port is 0"),
    "a long delay": refused("deregistration_delay = 3601", "0 to 3,600"),
    "a threshold of one": refused("health_check {\nhealthy_threshold = 1\n}", "the healthy threshold is 1"),
  },
} satisfies RuleCases;
