export type { SafetyFinding } from "../report/finding";
export { findings, synthChecked } from "./checks";
