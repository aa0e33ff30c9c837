import type { Rule } from "../rule";

export const restApiRules: readonly Rule[] = [];
