/** Which findings stop a synth. */
import type { Checked } from "../report/baseline-file";
import { counted } from "../report/summary";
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

const WRITE_BASELINE = "CDKTF_SAFE_AWS_WRITE_BASELINE";

// eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded only for a stack that has a baseline
const baselineFile = (): typeof import("../report/baseline-file") => require("../report/baseline-file") as never;

/** Leaves out what the baseline records. When the environment asks for it, it records everything first. */
export function applyBaseline(inspection: Inspection, stackName: string, file: string | undefined): Inspection {
  if (file === undefined) return inspection;
  const checked: Checked[] = [{ scope: { kind: "stack", name: stackName }, findings: inspection.findings }];
  if (process.env[WRITE_BASELINE] === "1") {
    baselineFile().writeBaseline(file, checked);
    const recorded = counted(inspection.findings.length, "finding");
    process.stderr.write(`cdktf-safe-aws recorded ${recorded} of the stack ${stackName} in ${file}\n`);
  }
  const remaining = baselineFile().withoutKnown(file, checked, `synthesize once with ${WRITE_BASELINE}=1`);
  return { ...inspection, findings: remaining.flatMap(({ findings }) => findings) };
}
