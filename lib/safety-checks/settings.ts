/** What `SafetyChecks` was told. It is kept in the constructs' metadata, so it holds for children that come later. */
import type { IConstruct } from "constructs";
import type { Suppression } from "../model/types";

const ENABLED = "cdktf-safe-aws:enabled";
const SUPPRESSION = "cdktf-safe-aws:suppression";

/** How `SafetyChecks.enable` treats findings. */
export interface SafetyChecksOptions {
  /**
   * Whether warnings stop a synth too.
   * @default false
   */
  readonly strict?: boolean;
  /**
   * The path of a baseline, whose findings are left out. To write it, synthesize once with
   * `CDKTF_SAFE_AWS_WRITE_BASELINE=1` in the environment. `cdktf-safe-aws check --baseline` reads the same file.
   * @default every finding counts
   */
  readonly baseline?: string;
}

export function recordEnabled(scope: IConstruct, options: SafetyChecksOptions): void {
  scope.node.addMetadata(ENABLED, options);
}

/** The nearest and latest call wins. Undefined when the checks were never enabled. */
export function optionsFor(stack: IConstruct): SafetyChecksOptions | undefined {
  return stack.node.scopes.flatMap((scope) => recorded<SafetyChecksOptions>(scope, ENABLED)).at(-1);
}

export function recordSuppression(scope: IConstruct, rule: string, reason: string): void {
  scope.node.addMetadata(SUPPRESSION, { rule, reason, source: scope.node.path } satisfies Suppression);
}

export function suppressionsOn(scope: IConstruct): Suppression[] {
  return recorded(scope, SUPPRESSION);
}

function recorded<T>(scope: IConstruct, type: string): T[] {
  return scope.node.metadata.filter((entry) => entry.type === type).map((entry) => entry.data as T);
}
