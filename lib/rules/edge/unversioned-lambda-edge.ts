import type { Resource } from "../../model/types";
import { argument, inTerms, say, setting, type Phrase } from "../phrase";
import type { Rule } from "../rule";
import { associationsIn, type Association } from "./associations";
import { bodiesIn, ownerType } from "./values";

const isUnpublished = (resource: Resource): boolean =>
  resource.mode === "managed" &&
  bodiesIn(resource).every(({ body }) => body.get("publish").isAbsent || body.get("publish").boolean() === false);

/** What the ARN names instead of a numbered version. */
function faultOf({ arn, source }: Association, lambda: Resource | undefined): Phrase | undefined {
  if (source?.type === "aws_lambda_alias") return "an alias";
  // A data source's `arn` keeps the qualifier that it was asked for in older providers.
  const isPlainArn = lambda?.mode === "managed" || lambda?.body.get("qualifier").isAbsent;
  if (source && source === lambda && isPlainArn && arn.target()?.attribute === "arn") return "no version";
  const qualifier = /^arn:[\w-]+:lambda:[^:]*:[^:]*:function:[^:]+(:.*)?$/.exec(arn.string() ?? "");
  if (qualifier) return qualifier[1] === undefined ? "no version" : nameOfQualifier(qualifier[1]);
  if (!lambda) return undefined;
  const [start, end, ...rest] = arn.parts();
  const isSuffixed = typeof start === "object" && typeof end === "string" && rest.length === 0;
  if (isSuffixed && start.target()?.attribute === "arn") return nameOfQualifier(end);
  const readsVersion = arn.references().some(({ attribute }) => ["qualified_arn", "version"].includes(attribute ?? ""));
  return readsVersion && isUnpublished(lambda) ? say`$LATEST, since ${lambda} publishes no versions` : undefined;
}

function nameOfQualifier(suffix: string): string | undefined {
  return /^:\d+$/.test(suffix) ? undefined : suffix === ":$LATEST" ? "$LATEST" : "an alias";
}

export const unversionedLambdaEdge: Rule = {
  id: "unversioned-lambda-edge",
  summary: "A Lambda@Edge association names no numbered version",
  *check(model) {
    for (const association of associationsIn(model, "lambda")) {
      const { distribution, behavior, arn, related } = association;
      const lambdas = new Set(related.filter(({ type }) => type === "aws_lambda_function"));
      const [lambda] = lambdas.size === 1 ? lambdas : [];
      const fault = faultOf(association, lambda);
      if (fault === undefined) continue;
      const useVersion = say`use the function's ${argument("qualified_arn")}`;
      const publish = say`set ${setting({ publish: true })} on ${lambda ?? "the function"}, and ${useVersion}`;
      const fix = lambda && !isUnpublished(lambda) ? useVersion : publish;
      yield {
        severity: "error",
        subject: distribution,
        at: arn,
        related,
        message: say`the Lambda@Edge ARN in ${behavior} names ${fault}, and CloudFront takes only a numbered version`,
        fix: lambda && ownerType(lambda) ? inTerms({ hcl: fix, typescript: "use its `association(event)`" }) : fix,
      };
    }
  },
};
