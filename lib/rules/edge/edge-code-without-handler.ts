import type { Rule } from "../rule";
import { codeHazard, problemsIn } from "./code";

export const edgeCodeWithoutHandler: Rule = {
  id: "edge-code-without-handler",
  summary: "A CloudFront Function's code has no top-level handler",
  check: (model) => problemsIn(model, "handler").map(codeHazard),
};
