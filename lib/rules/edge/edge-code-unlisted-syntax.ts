import type { Rule } from "../rule";
import { codeHazard, problemsIn } from "./code";

export const edgeCodeUnlistedSyntax: Rule = {
  id: "edge-code-unlisted-syntax",
  summary: "A CloudFront Function's code uses syntax that AWS does not list",
  check: (model) => problemsIn(model, "unlisted-syntax").map(codeHazard),
};
