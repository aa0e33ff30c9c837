import type { TerraformStack } from "cdktf";
import type { ExpectedFinding } from "../../support/rule-cases";

type Build = (stack: TerraformStack) => unknown;

/** These rules look at the construct tree, so their cases are stacks. */
export interface StackCases {
  valid: Record<string, Build>;
  invalid: Record<string, { build: Build; finds: ExpectedFinding[] }>;
}
