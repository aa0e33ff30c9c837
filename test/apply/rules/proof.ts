import { modelRules } from "../../../lib/rules";
import { generalRules } from "../../../lib/rules/general";
import { runRules } from "../../../lib/rules/engine";
import { modelOfHcl } from "../../support/model";
import { type ApplyOptions, story, type Story } from "../harness";
import type { Files } from "../harness/version";

export interface Trial {
  readonly t: Story;
  /** Whether the configuration follows the finding's fix. */
  readonly fixed: boolean;
  /** Checks and applies a version. `hazard` is expected of the unsafe half, and the promise of the fixed one. */
  apply(version: string | Files, hazard?: ApplyOptions, always?: ApplyOptions): Promise<unknown>;
}

/**
 * Two stories from one script. In the first, the rule flags each version and the hazard appears. In the second, the fix
 * is followed, no general rule has a finding, no rule has an error, and every apply keeps the promise.
 */
export function proves(rule: string, subject: string, script: (trial: Trial) => Promise<unknown>): void {
  for (const fixed of [false, true]) {
    story(`${rule}: ${subject} ${fixed ? "is cured by the fix" : "goes wrong"}`, async (t) => {
      let hazards = 0;
      await script({
        t,
        fixed,
        apply(version, hazard, always) {
          const hcl = typeof version === "string" ? version : String(version["main.tf"]);
          const findings = runRules(modelRules, modelOfHcl(hcl));
          const serious = findings.filter(
            (it) => it.severity === "error" || generalRules.some(({ id }) => id === it.rule),
          );
          expect([...new Set(serious.map((it) => it.rule))]).toEqual(fixed ? [] : [rule]);
          if (hazard) hazards++;
          return t.apply(version, fixed ? { ...always } : { ...always, ...hazard });
        },
      });
      expect(hazards).toBeGreaterThan(0);
    });
  }
}
