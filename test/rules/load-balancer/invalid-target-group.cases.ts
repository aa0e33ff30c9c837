import type { RuleCases } from "../../support/rule-cases";
import { finding, variables } from "./hcl";

const group = (body: string) => `${variables}resource "aws_lb_target_group" "it" {\n${body}\n}`;
const refused = (body: string, says: string) => finding(group(body), says, "error", "aws_lb_target_group.it");

export default {
  valid: {
    "values at their bounds": group(
      'name_prefix = "web-ab"\nport = 65535\nhealth_check {\ninterval = 5\ntimeout = 2\n}',
    ),
    "a prefix that ends in a hyphen": group('name_prefix = "web-"'),
    "a timeout as long as the interval, on TCP": group(
      'protocol = "TCP"\nhealth_check {\ninterval = 10\ntimeout = 10\n}',
    ),
    "a target without a port, written as 0": 'resource "aws_lb_target_group_attachment" "it" { port = 0 }',
    "an unknown name": group("name = var.other"),
  },
  invalid: {
    "a long prefix": refused('name_prefix = "website"', "the name prefix has 7 characters, and AWS allows 6"),
    "a long name": refused(`name = "${"a".repeat(33)}"`, "AWS allows 32"),
    "an underscore in the prefix": refused('name_prefix = "my_web"', 'the name prefix is "my_web"'),
    "a name that ends in a hyphen": refused('name = "web-"', "no hyphen at either end"),
    "a timeout over the interval": refused("health_check {\ninterval = 5\ntimeout = 10\n}", "timeout of 10 seconds"),
    "a timeout as long as the interval, on HTTP": refused(
      'protocol = "HTTP"\nhealth_check {\ninterval = 10\ntimeout = 10\n}',
      "interval of 10",
    ),
    "a target's port": finding(
      'resource "aws_lb_target_group_attachment" "it" { port = 70000 }',
      "a target's port is 70000",
      "error",
      "aws_lb_target_group_attachment.it",
    ),
    "port 0": refused("port = 0", "the port is 0"),
    "a long delay": refused("deregistration_delay = 3601", "0 to 3,600"),
    "a threshold of one": refused("health_check {\nhealthy_threshold = 1\n}", "the healthy threshold is 1"),
  },
} satisfies RuleCases;
