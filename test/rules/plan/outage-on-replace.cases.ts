import { block, CREATE_FIRST, deployedApi, forward, group, lambda, permission, rule, split, usagePlan } from "./parts";
import type { PlanCases } from "./plan-cases";

const pair = group("blue", 'name = "${var.name}-blue"') + group("green", 'name = "${var.name}-green"');
const greenIsLive = split({ blue: 0, green: 100 });
const ELSEWHERE = "listener_arn = var.other_listener";
const IGNORE = "lifecycle { ignore_changes = [action] }";
const codeDeploy = block(
  "aws_codedeploy_deployment_group",
  "g",
  'app_name = "shop"\ndeployment_group_name = "shop"\nservice_role_arn = var.role',
  "load_balancer_info {\ntarget_group_pair_info {\nprod_traffic_route { listener_arns = [var.listener] }",
  'target_group { name = "${var.name}-blue" }\ntarget_group { name = "${var.name}-green" }\n}\n}',
);

const from = (source: string) => `source_arn = "arn:aws:execute-api:us-east-1:123456789012:${source}/*"`;
const ownFunction = (...more: string[]) =>
  lambda("function_name = var.name") +
  permission("apigateway", "function_name = aws_lambda_function.f.function_name", ...more);
const follows = (parent: string) => `lifecycle { replace_triggered_by = [${parent}.id] }`;

export default {
  valid: {
    "a create-first move of a blue/green rule that keeps the live group": {
      before: pair + rule("shop", 1, greenIsLive, CREATE_FIRST),
      after: pair + rule("shop", 1, greenIsLive, ELSEWHERE, CREATE_FIRST),
    },
    "a replaced rule beside the pair that CodeDeploy moves": {
      before: pair + group("web") + rule("shop", 1, forward("web")),
      after: pair + group("web") + rule("shop", 1, forward("web")) + codeDeploy,
      replace: ["aws_lb_listener_rule.shop"],
    },
    "a create-first permission": {
      before: permission("apigateway", from("one"), CREATE_FIRST),
      after: permission("apigateway", from("two"), CREATE_FIRST),
    },
    "a permission that is replaced with its function": {
      before: ownFunction(follows("aws_lambda_function.f")),
      replace: ["aws_lambda_function.f"],
    },
    "a usage plan that is replaced with its stage": {
      before: deployedApi(["GET"]) + usagePlan(follows("aws_api_gateway_stage.live")),
      replace: ["aws_api_gateway_stage.live"],
    },
  },
  invalid: {
    "a rule whose weights go back to blue": {
      before: pair + rule("shop", 1, greenIsLive, IGNORE),
      after: pair + rule("shop", 1, split({ blue: 100, green: 0 }), ELSEWHERE, IGNORE),
      finds: [{ address: "aws_lb_listener_rule.shop", severity: "error", says: /idle target group.*`listener_arn`/s }],
    },
    "a rule that CodeDeploy moved to green": {
      before: pair + rule("shop", 1, forward("green"), IGNORE),
      after: pair + rule("shop", 1, forward("blue"), IGNORE) + codeDeploy,
      replace: ["aws_lb_listener_rule.shop"],
      finds: [{ address: "aws_lb_listener_rule.shop", severity: "error", says: "idle target group" }],
    },
    "a blue/green rule that is deleted first": {
      before: pair + rule("shop", 1, greenIsLive),
      replace: ["aws_lb_listener_rule.shop"],
      finds: [{ address: "aws_lb_listener_rule.shop", severity: "error", says: "before its replacement exists" }],
    },
    "an API's permission that is deleted first": {
      before: permission("apigateway", from("one"), 'statement_id = "api"'),
      after: permission("apigateway", from("two"), 'statement_id = "api"'),
      finds: [{ address: "aws_lambda_permission.p", severity: "error", says: "leave `statement_id` out" }],
    },
    "another service's permission, as a warning": {
      before: permission("events"),
      replace: ["aws_lambda_permission.p"],
      finds: [{ address: "aws_lambda_permission.p", severity: "warning", says: "refuses its caller" }],
    },
    "a function without its permission": {
      before: ownFunction(),
      replace: ["aws_lambda_function.f"],
      finds: [
        {
          address: "aws_lambda_function.f",
          severity: "error",
          says: "replace_triggered_by = [aws_lambda_function.f.id]",
        },
      ],
    },
    "a stage without its usage plan": {
      before: deployedApi(["GET"]) + usagePlan(),
      replace: ["aws_api_gateway_stage.live"],
      finds: [
        {
          address: "aws_api_gateway_stage.live",
          severity: "error",
          says: "AWS deletes aws_api_gateway_usage_plan.plan with",
        },
      ],
    },
  },
} satisfies PlanCases;
