import type { Rule } from "../rule";

export const edgeRules: readonly Rule[] = [];
