import type { Rule } from "../rule";
import { codeHazard, problemsIn } from "./code";

export const edgeCodeSyntaxError: Rule = {
  id: "edge-code-syntax-error",
  summary: "A CloudFront Function's code does not parse on its runtime",
  check: (model) => problemsIn(model, "syntax").map(codeHazard),
};
