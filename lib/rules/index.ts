import { edgeRules } from "./edge";
import { generalRules } from "./general";
import { loadBalancerRules } from "./load-balancer";
import { planRules } from "./plan";
import { restApiRules } from "./rest-api";
import type { Rule } from "./rule";
import { wiringRules } from "./wiring";

/** The rules on a configuration. */
export const modelRules: readonly Rule[] = [...generalRules, ...edgeRules, ...restApiRules, ...loadBalancerRules];

/** Every rule, by the name of its page under docs/rules. */
export const ruleGroups: Readonly<Record<string, readonly Rule<never>[]>> = {
  general: generalRules,
  edge: edgeRules,
  "rest-api": restApiRules,
  "load-balancer": loadBalancerRules,
  plan: planRules,
  wiring: wiringRules,
};

export const allRules: readonly Rule<never>[] = Object.values(ruleGroups).flat();
