import type { Rule } from "../rule";
import { dependsOnOtherStack } from "./depends-on-other-stack";
import { duplicateAddress } from "./duplicate-address";
import { unusedSuppression } from "./unused-suppression";
import { wiringOverridden } from "./wiring-overridden";

/** Rules about the program that made a configuration, which its Terraform does not show. */
export const wiringRules: readonly Rule<never>[] = [
  dependsOnOtherStack,
  duplicateAddress,
  unusedSuppression,
  wiringOverridden,
];
