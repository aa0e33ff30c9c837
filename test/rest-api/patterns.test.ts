/** What three patterns of aws-samples/serverless-patterns build, written without a raw API Gateway resource. */
import { CloudwatchLogGroup } from "@cdktf/provider-aws/lib/cloudwatch-log-group";
import { DataAwsCallerIdentity } from "@cdktf/provider-aws/lib/data-aws-caller-identity";
import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { IamRolePolicy } from "@cdktf/provider-aws/lib/iam-role-policy";
import { SqsQueue } from "@cdktf/provider-aws/lib/sqs-queue";
import type { TerraformStack } from "cdktf";
import { RestIntegration } from "cdktf-safe-aws";
import { findings } from "cdktf-safe-aws/testing";
import { checkedJson, newStack } from "../support/stack";
import { documentOf, newApi, newFunction, ROLE, X } from "./api";

function roleThatMay(stack: TerraformStack, Action: string[], Resource: string) {
  const trust = { Effect: "Allow", Action: "sts:AssumeRole", Principal: { Service: "apigateway.amazonaws.com" } };
  const role = new IamRole(stack, "role", { assumeRolePolicy: JSON.stringify({ Statement: [trust] }) });
  const policy = JSON.stringify({ Statement: [{ Effect: "Allow", Action, Resource }] });
  return { role, dependsOn: [new IamRolePolicy(stack, "policy", { role: role.name, policy })] };
}

test("apigw-sqs-terraform: a route that sends to a queue, with logs", () => {
  const stack = newStack();
  const queue = new SqsQueue(stack, "jobs");
  const { accountId } = new DataAwsCallerIdentity(stack, "caller");
  const logs = { accessLogDestination: new CloudwatchLogGroup(stack, "log"), accountLoggingRole: ROLE };
  const { api } = newApi({ ...logs, methodSettings: { metricsEnabled: true, loggingLevel: "INFO" } }, stack);
  const send = RestIntegration.aws({
    service: "sqs",
    path: `${accountId}/${queue.name}`,
    ...roleThatMay(stack, ["sqs:SendMessage"], queue.arn),
    requestParameters: { "integration.request.header.Content-Type": "'application/x-www-form-urlencoded'" },
    requestTemplates: { "application/json": "Action=SendMessage&MessageBody=$util.urlEncode($input.body)" },
  });
  api.addRoute("POST", "/submit", send);

  expect(findings(stack)).toEqual([]);
  expect(documentOf(stack).paths["/submit"].post[`${X}integration`]).toMatchObject({
    uri: expect.stringMatching(
      /:sqs:path\/\$\{data.aws_caller_identity.caller.account_id\}\/\$\{aws_sqs_queue.jobs.name\}$/,
    ),
    credentials: "${aws_iam_role.role.arn}",
  });
  const { resource } = checkedJson(stack);
  expect(resource.aws_api_gateway_deployment.rest_orders.depends_on).toEqual(["aws_iam_role_policy.policy"]);
  expect(resource.aws_api_gateway_stage.rest_orders.depends_on).toEqual(["aws_api_gateway_account.rest_orders"]);
});

test("apigw-dynamodb-terraform: a table behind an API key", () => {
  const { api, stack } = newApi({ defaultApiKeyRequired: true });
  const access = roleThatMay(stack, ["dynamodb:PutItem", "dynamodb:Query"], "arn:aws:dynamodb:*:*:table/Pets");
  const call = (action: string, request: object, reply: string) =>
    RestIntegration.aws({
      service: "dynamodb",
      action,
      ...access,
      requestTemplates: { "application/json": JSON.stringify({ TableName: "Pets", ...request }) },
      responses: [{ statusCode: 200, templates: { "application/json": reply } }],
    });
  const kind = { S: "$util.escapeJavaScript($input.params('kind'))" };
  const byKind = { KeyConditionExpression: "kind = :kind", ExpressionAttributeValues: { ":kind": kind } };
  api.addRoute("POST", "/pets/{kind}", call("PutItem", { Item: { id: { S: "$context.requestId" }, kind } }, "{}"));
  api.addRoute("GET", "/pets/{kind}", call("Query", byKind, "$input.json('$.Items')"));
  const limits = { quota: { limit: 1000, period: "MONTH" }, throttle: { ratePerSecond: 100, burstLimit: 20 } } as const;
  api.addUsagePlan("clients", limits).addKey("first");

  expect(findings(stack)).toEqual([]);
  const { get } = documentOf(stack).paths["/pets/{kind}"];
  expect(get.security).toEqual([{ api_key: [] }]);
  expect(get[`${X}integration`].uri).toMatch(/:dynamodb:action\/Query$/);
  expect(Object.values(checkedJson(stack).resource.aws_api_gateway_usage_plan)).toMatchObject([
    { api_stages: [{ stage: "${aws_api_gateway_stage.rest_orders.stage_name}" }], quota_settings: { limit: 1000 } },
  ]);
});

test("apigw-data-validation-tf: a body and parameters that are checked before the function runs", () => {
  const { api, stack } = newApi();
  const vehicle = { type: "object", required: ["year"], properties: { year: { type: "integer", minimum: 2010 } } };
  api.addRoute("POST", "/{id}", RestIntegration.lambda(newFunction(stack, "process")), {
    requestModels: { "application/json": api.addModel("Vehicle", vehicle) },
    requestParameters: { "method.request.querystring.order": true, "method.request.header.custom-agent": true },
    requestValidator: "ALL",
  });

  expect(findings(stack)).toEqual([]);
  const document = documentOf(stack);
  const { post } = document.paths["/{id}"];
  expect(post.requestBody.content["application/json"].schema.$ref).toBe("#/components/schemas/Vehicle");
  expect(document.components.schemas.Vehicle).toEqual(vehicle);
  expect(post.parameters).toMatchObject(["id", "custom-agent", "order"].map((name) => ({ name, required: true })));
  expect(document[`${X}request-validators`][post[`${X}request-validator`]].validateRequestBody).toBe(true);
});
