import type { Suppression } from "../model/types";
import type { Hazard, Rule } from "./rule";

export interface Finding extends Hazard {
  readonly rule: string;
}

export function runRules<Input>(rules: readonly Rule<Input>[], input: Input): Finding[] {
  return rules.flatMap((rule) => Array.from(rule.check(input), (hazard) => ({ ...hazard, rule: rule.id })));
}

export interface Sifted {
  /** The findings that no suppression covers. */
  readonly kept: Finding[];
  isUsed(suppression: Suppression): boolean;
}

/** A suppression covers the findings whose subject it stands on. */
export function applySuppressions(findings: readonly Finding[]): Sifted {
  const identify = ({ rule, source }: Suppression): string =>
    JSON.stringify([rule, typeof source === "string" ? source : [source.file, source.line]]);
  const used = new Set<string>();
  const kept = findings.filter((finding) => {
    const covering = finding.subject.suppressions.filter(({ rule }) => rule === finding.rule);
    for (const suppression of covering) used.add(identify(suppression));
    return covering.length === 0;
  });
  return { kept, isUsed: (suppression) => used.has(identify(suppression)) };
}
