import type { Rule } from "../rule";
import { codeHazard, problemsIn } from "./code";

export const edgeCodeUnavailableGlobal: Rule = {
  id: "edge-code-unavailable-global",
  summary: "A CloudFront Function's code uses a global that its runtime lacks",
  check: (model) => problemsIn(model, "global").map(codeHazard),
};
