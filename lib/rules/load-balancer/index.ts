import type { Rule } from "../rule";
import { authenticationBypassed } from "./authentication-bypassed";
import { authenticationWithoutHttps } from "./authentication-without-https";
import { invalidRuleAction } from "./invalid-rule-action";
import { invalidRuleCondition } from "./invalid-rule-condition";
import { invalidRulePriority } from "./invalid-rule-priority";
import { invalidRuleTransform } from "./invalid-rule-transform";
import { invalidTargetGroup } from "./invalid-target-group";
import { priorityRangeOverlap } from "./priority-range-overlap";
import { shadowedRule } from "./shadowed-rule";

export const loadBalancerRules: readonly Rule[] = [
  authenticationBypassed,
  authenticationWithoutHttps,
  invalidRuleAction,
  invalidRuleCondition,
  invalidRulePriority,
  invalidRuleTransform,
  invalidTargetGroup,
  priorityRangeOverlap,
  shadowedRule,
];
