/** What the rules on a function's code share. */
import { codeProblems, type CodeProblem } from "../../aws/edge/code-problems";
import { MAX_CODE_BYTES } from "../../aws/edge/limits";
import { perModel } from "../../model/per-model";
import type { Json, Model, Resource, Value } from "../../model/types";
import { listOf, say } from "../phrase";
import type { Hazard } from "../rule";
import { bodiesOfType, knownBytes } from "./values";

/** Code that is far over the limit gets the finding about its size alone. */
const MAX_PARSED_BYTES = 10 * MAX_CODE_BYTES;

export interface FunctionProblem extends CodeProblem {
  readonly resource: Resource;
  readonly body: Value;
}

export function detailOf({ origin }: Resource, name: string): Json | undefined {
  return origin.kind === "construct" ? origin.owner?.details?.[name] : undefined;
}

/** Each function is parsed once, for all the rules. */
const problemsOf = perModel((model): readonly FunctionProblem[] =>
  bodiesOfType(model, "aws_cloudfront_function").flatMap(({ resource, body }) => {
    const code = body.get("code");
    if (code.isAbsent || knownBytes(code) > MAX_PARSED_BYTES) return [];
    const pieces = code.parts().map((part) => (typeof part === "string" ? part : undefined));
    if (pieces.length > 0 && pieces.every((piece) => piece === undefined)) return [];
    const constants = detailOf(resource, "constants");
    const names = Array.isArray(constants) ? constants.map(String) : [];
    const problems = codeProblems(pieces, body.get("runtime").string(), names);
    return problems.map((problem) => ({ ...problem, resource, body }));
  }),
);

export function problemsIn(model: Model, kind: CodeProblem["kind"]): FunctionProblem[] {
  return problemsOf(model).filter((problem) => problem.kind === kind);
}

export function codeHazard({ resource, body, lines, problem, fix, isCertain }: FunctionProblem): Hazard {
  const code = body.get("code");
  const [line = 1, ...others] = lines;
  const file = detailOf(resource, "file");
  const files = [...code.inputs()].filter((input) => input.startsWith("file:"));
  const source = typeof file === "string" ? file : files.length === 1 ? files[0]?.slice("file:".length) : undefined;
  // A template's loops and values can move its lines.
  const rendered = code.calls().has("templatefile") ? ", as rendered" : "";
  return {
    severity: isCertain ? "error" : "warning",
    subject: resource,
    at: typeof file === "string" ? { path: code.path, position: { file, line } } : code,
    message: say`the code ${problem} (line ${line}${source === undefined ? "" : ` of ${source}`}${rendered})`,
    note: others.length > 0 ? say`also on ${others.length === 1 ? "line" : "lines"} ${listOf(others)}` : undefined,
    fix,
  };
}
