export { SafetyChecks, type SuppressionOptions } from "./safety-checks";
export type { SafetyChecksOptions } from "./settings";
