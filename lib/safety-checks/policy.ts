/** Which findings stop a synth. */
import type { Finding } from "../rules/engine";
import type { Severity } from "../rules/rule";
import type { Inspection } from "./inspect";
import type { SafetyChecksOptions } from "./settings";

export function applyPolicy({ findings, ours }: Inspection, options: SafetyChecksOptions | undefined): Finding[] {
  const severityOf = ({ severity, subject, related = [] }: Finding): Severity => {
    if (options) return options.strict ? "error" : severity;
    // The first construct in a large old stack must not stop it for unrelated reasons.
    return [subject, ...related].some(({ address }) => ours.has(address)) ? severity : "warning";
  };
  return findings.map((finding) => ({ ...finding, severity: severityOf(finding) }));
}
