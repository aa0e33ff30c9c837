import { block, CREATE_FIRST, deployedApi, IN_API, restApi } from "./parts";
import type { PlanCases } from "./plan-cases";

const httpApi = (paths: string[]) =>
  block("aws_apigatewayv2_api", "api", 'name = var.name\nprotocol_type = "HTTP"') +
  block(
    "aws_apigatewayv2_route",
    "r",
    `for_each = toset(${JSON.stringify(paths)})`,
    'api_id = aws_apigatewayv2_api.api.id\nroute_key = "GET /${each.key}"',
  );

const DOCUMENT = `jsonencode({ openapi = "3.0.1", info = { title = var.name, version = "1" }, paths = {
  "/" = { get = { responses = {}, x-amazon-apigateway-integration = { type = "mock" } } } } })`;
const fromDocument =
  restApi() +
  block("aws_api_gateway_rest_api_put", "body", IN_API, `body = ${DOCUMENT}`) +
  block(
    "aws_api_gateway_deployment",
    "d",
    IN_API,
    "triggers = { body = aws_api_gateway_rest_api_put.body.body }",
    CREATE_FIRST,
  ) +
  block(
    "aws_api_gateway_stage",
    "live",
    IN_API,
    'stage_name = "live"\ndeployment_id = aws_api_gateway_deployment.d.id',
  );

export default {
  valid: {
    "an added route": { before: deployedApi(["GET"]), after: deployedApi(["GET", "POST"]) },
    "a route of another API that goes": {
      before: deployedApi(["GET"]) + httpApi(["a", "b"]),
      after: deployedApi(["GET", "PUT"]) + httpApi(["a"]),
    },
    "an API that goes as a whole": { before: deployedApi(["GET"]), after: "" },
    "routes that a document overwrites first": { before: deployedApi(["POST"]), after: fromDocument },
  },
  invalid: {
    "a removed method": {
      before: deployedApi(["GET", "POST"]),
      after: deployedApi(["GET"]),
      finds: [
        {
          address: "aws_api_gateway_deployment.d",
          severity: "error",
          says: /stays live.*aws_api_gateway_method.m\["POST"\].*ignore_changes = \[triggers\]/s,
        },
      ],
    },
    "one method in place of another, once": {
      before: deployedApi(["POST"]),
      after: deployedApi(["PUT"]),
      finds: [
        { address: "aws_api_gateway_deployment.d", severity: "error", says: 'aws_api_gateway_integration.i["POST"]' },
      ],
    },
  },
} satisfies PlanCases;
