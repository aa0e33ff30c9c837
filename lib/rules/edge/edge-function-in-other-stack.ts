import type { Resource, Value } from "../../model/types";
import { say } from "../phrase";
import type { Hazard, Rule } from "../rule";
import { associationsIn } from "./associations";
import { detailOf } from "./code";
import { bodiesOfType } from "./values";

const NOTE = "Terraform orders only what is in one state, so it deletes first, and AWS refuses while it is in use";

function* hazardsOf(subject: Resource, arn: Value, noun: string): Iterable<Hazard> {
  const isForeign = ({ mode, type }: Resource): boolean =>
    mode === "data" && (type === "terraform_remote_state" || type === "aws_cloudfront_function");
  const sources = arn.references().map(({ to }) => to);
  // A data source that is asked for one of this stack's functions keeps the order.
  const isOrdered = (source: Resource): boolean =>
    source.body.references().some(({ to }) => to.type === "aws_cloudfront_function");
  if (sources.length === 0 || !sources.every(isForeign) || sources.some(isOrdered)) return;
  yield {
    severity: "warning",
    subject,
    at: arn,
    message: say`this uses a ${noun} from another stack, which then cannot rename or remove it in one apply`,
    note: NOTE,
    fix: say`declare the ${noun} in this stack`,
  };
}

export const edgeFunctionInOtherStack: Rule = {
  id: "edge-function-in-other-stack",
  summary: "A CloudFront Function or its store is used from another stack",
  *check(model) {
    for (const { distribution, arn } of associationsIn(model, "function")) {
      yield* hazardsOf(distribution, arn, "CloudFront Function");
    }
    for (const { resource, body } of bodiesOfType(model, "aws_cloudfront_function")) {
      yield* hazardsOf(resource, body.get("key_value_store_associations"), "key value store");
    }
    for (const subject of model.ofType("aws_cloudfront_function", "aws_cloudfront_key_value_store")) {
      if (detailOf(subject, "usedByOtherStack") !== true) continue;
      const [noun, user] =
        subject.type === "aws_cloudfront_function" ? ["function", "distribution"] : ["store", "function"];
      yield {
        severity: "warning",
        subject,
        message: `another stack uses this ${noun}, so it cannot be renamed or removed in one apply`,
        note: NOTE,
        fix: `declare the ${noun} in the stack of the ${user}`,
      };
    }
  },
};
