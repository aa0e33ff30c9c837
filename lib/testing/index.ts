export type { SafetyFinding } from "../report/finding";
export { findings, synthChecked } from "./checks";
export type { EdgeField, EdgeResult, EdgeTestFields, EdgeTestRequest, EdgeTestResponse } from "./edge-event";
export { runEdgeFunction, type RunEdgeFunctionOptions } from "./edge-runner";
