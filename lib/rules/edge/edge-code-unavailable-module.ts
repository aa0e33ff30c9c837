import type { Rule } from "../rule";
import { codeHazard, problemsIn } from "./code";

export const edgeCodeUnavailableModule: Rule = {
  id: "edge-code-unavailable-module",
  summary: "A CloudFront Function's code exports, or loads a module that its runtime lacks",
  check: (model) => problemsIn(model, "module").map(codeHazard),
};
