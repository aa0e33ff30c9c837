import type { Rule } from "../rule";

export const loadBalancerRules: readonly Rule[] = [];
