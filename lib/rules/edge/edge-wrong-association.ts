import { argument, inTerms, say } from "../phrase";
import type { Rule } from "../rule";
import { KINDS, associationsIn, kindOfArn } from "./associations";

export const edgeWrongAssociation: Rule = {
  id: "edge-wrong-association",
  summary: "A CloudFront Function is associated as Lambda@Edge, or the reverse",
  *check(model) {
    for (const association of associationsIn(model)) {
      const { distribution, behavior, kind, arn, related } = association;
      // The bindings drop the ARN of the other kind's `association()`, since its prop has another name.
      if (arn.isAbsent && association.isCertain) {
        const [own, other] = [KINDS[kind], KINDS[kind === "function" ? "lambda" : "function"]];
        yield {
          severity: "error",
          subject: distribution,
          at: arn,
          message: say`${behavior} has no ${argument(own.arn)} in ${argument(own.block)}`,
          fix: say`give the ARN of ${own.name}; ${other.name} belongs in ${argument(other.block)}`,
        };
      }
      const actual = kindOfArn(association) ?? kind;
      if (actual === kind) continue;
      const right = KINDS[actual];
      const version = inTerms({ hcl: "`qualified_arn`", typescript: "`qualifiedArn`" });
      const what = actual === "lambda" ? say`the ${version} of a published version` : "its ARN, on a viewer event,";
      yield {
        severity: "error",
        subject: distribution,
        at: arn,
        related,
        message: say`${behavior} has ${right.name} in ${argument(KINDS[kind].block)}, which takes ${KINDS[kind].name}`,
        fix: say`give ${what} as ${argument(right.arn)} in ${argument(right.block)}`,
      };
    }
  },
};
