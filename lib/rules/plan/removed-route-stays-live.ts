import { groupBy } from "../../model/group-by";
import type { Change, Plan } from "../../model/plan";
import { keyOf, textsAt, valuesAt } from "../../model/plan-values";
import { say, setting, someOf } from "../phrase";
import type { Rule } from "../rule";
import { successorsIn } from "./identity";

/** What a deployment takes its snapshot of. A REST resource without methods serves nothing. */
const SNAPSHOTS = [
  {
    deployment: "aws_api_gateway_deployment",
    api: "rest_api_id",
    parts: ["method", "integration", "method_response", "integration_response", "gateway_response"].map(
      (part) => `aws_api_gateway_${part}`,
    ),
    lastingFix: "; RedeployableRestApi needs no second step",
  },
  {
    deployment: "aws_apigatewayv2_deployment",
    api: "api_id",
    parts: ["aws_apigatewayv2_route", "aws_apigatewayv2_route_response", "aws_apigatewayv2_integration_response"],
    lastingFix: "; a stage with `auto_deploy = true` needs no second step",
  },
];

const KEEP_DEPLOYMENT = setting({ lifecycle: { ignore_changes: ["triggers"] } });

export const removedRouteStaysLive: Rule<Plan> = {
  id: "removed-route-stays-live",
  summary: "A new deployment is made before the routes that the plan deletes are gone",
  *check(plan) {
    const successors = successorsIn(plan);
    const overwritten = new Set(overwrittenApis(plan));
    for (const { deployment: type, api, parts, lastingFix } of SNAPSHOTS) {
      const removed = plan.ofType(...parts).filter((part) => part.action === "delete" && !successors.has(part));
      const byApi = groupBy(removed, ({ before }) => keyOf(before, [api]));
      for (const deployment of plan.ofType(type)) {
        const key = keyOf(deployment.after, [api]) ?? "";
        if (deployment.action !== "create-first" || overwritten.has(key)) continue;
        const late = (byApi.get(key) ?? []).filter((part) => !goesFirst(part, deployment, plan));
        if (late.length === 0) continue;
        yield {
          severity: "error",
          subject: deployment,
          related: late,
          message: "the new deployment is made before this plan's deletes, so what they remove from the API stays live",
          note: say`it still serves ${someOf(late)}, and the next plan is empty`,
          fix: say`apply the deletes first, with ${KEEP_DEPLOYMENT} on the deployment, and then apply without that${lastingFix}`,
        };
      }
    }
  },
};

function goesFirst(part: Change, deployment: Change, plan: Plan): boolean {
  return part.isRecordedCreateFirst === false && plan.dependsOn(deployment, part);
}

/** A document that is imported in overwrite mode removes the routes itself, before the deployment. */
function overwrittenApis(plan: Plan): (string | undefined)[] {
  const isImported = ({ before, after }: Change): boolean =>
    valuesAt(after, "body").some((body) => body !== before?.body);
  const puts = plan.ofType("aws_api_gateway_rest_api_put").filter(isImported);
  const apis = plan
    .ofType("aws_api_gateway_rest_api")
    .filter((each) => isImported(each) && !textsAt(each.after, "put_rest_api_mode").includes("merge"));
  return [...puts.map(({ after }) => keyOf(after, ["rest_api_id"])), ...apis.map(({ after }) => keyOf(after, ["id"]))];
}
