/** One API as people write it by hand, in both styles. */
import { arnOf, HOST } from "../rest-api/support";

export const [API_KEY, BACKEND_KEY, TIER] = ["client-key-0123456789abcdef", "backend-password", "gold-tier"];

const API = "aws_api_gateway_rest_api.this";
const uriOf = (name: string) =>
  `arn:aws:apigateway:us-east-1:lambda:path/2015-03-31/functions/${arnOf(name)}/invocations`;

const resource = (type: string, name: string, body: string) => `
  resource "aws_api_gateway_${type}" "${name}" {
    rest_api_id = ${API}.id
    ${body}
  }`;

const staged = (trigger: string, functions: string[]) => `
  ${resource("deployment", "this", `triggers = { all = sha1(jsonencode(${trigger})) }\nlifecycle { create_before_destroy = true }`)}
  ${resource("stage", "this", `stage_name = "live"\ndeployment_id = aws_api_gateway_deployment.this.id\nvariables = { tier = "${TIER}" }`)}
  resource "aws_lambda_permission" "this" {
    for_each      = toset(${JSON.stringify(functions)})
    statement_id  = "api"
    action        = "lambda:InvokeFunction"
    function_name = each.key
    principal     = "apigateway.amazonaws.com"
    source_arn    = "\${${API}.execution_arn}/*"
  }`;

export const WITH_BODY = `
  resource "aws_api_gateway_rest_api" "this" {
    name               = "orders"
    binary_media_types = ["image/png"]
    endpoint_configuration { types = ["REGIONAL"] }
    body = <<-YAML
      openapi: 3.0.1
      info: { title: orders, version: "1" }
      paths:
        /orders:
          get:
            security: [{ api_key: [] }]
            x-amazon-apigateway-integration: { type: aws_proxy, httpMethod: POST, uri: "${uriOf("list")}" }
        /legacy:
          get:
            x-amazon-apigateway-integration: { type: http_proxy, httpMethod: GET, uri: "https://example.com/$\${stageVariables.tier}" }
      components:
        securitySchemes:
          api_key: { type: apiKey, name: x-api-key, in: header }
    YAML
  }
  ${staged(`${API}.body`, ["list"])}
  ${resource(
    "method_settings",
    "this",
    `for_each    = { "*/*" = 50, "orders/GET" = 5 }
     stage_name  = aws_api_gateway_stage.this.stage_name
     method_path = each.key
     settings {
       throttling_rate_limit  = each.value
       throttling_burst_limit = 10
     }`,
  )}
  resource "aws_api_gateway_domain_name" "this" {
    domain_name              = "${HOST}"
    regional_certificate_arn = "arn:aws:acm:us-east-1:123456789012:certificate/1"
    security_policy          = "TLS_1_2"
    endpoint_configuration { types = ["REGIONAL"] }
  }
  resource "aws_api_gateway_base_path_mapping" "this" {
    api_id      = ${API}.id
    stage_name  = aws_api_gateway_stage.this.stage_name
    domain_name = aws_api_gateway_domain_name.this.domain_name
    base_path   = "v1"
  }
  resource "aws_api_gateway_usage_plan" "partners" {
    name = "partners"
    api_stages {
      api_id = ${API}.id
      stage  = aws_api_gateway_stage.this.stage_name
    }
    quota_settings {
      limit  = 1000
      period = "DAY"
    }
  }
  resource "aws_api_gateway_api_key" "client" {
    name  = "client"
    value = "${API_KEY}"
  }
  resource "aws_api_gateway_usage_plan_key" "client" {
    usage_plan_id = aws_api_gateway_usage_plan.partners.id
    key_id        = aws_api_gateway_api_key.client.id
    key_type      = "API_KEY"
  }`;

const route = (name: string, verb: string, at: string, method: string, integration: string) => {
  const place = `resource_id = aws_api_gateway_resource.${at}.id\nhttp_method =`;
  return (
    resource("method", name, `${place} "${verb}"\n${method}`) +
    resource("integration", name, `${place} aws_api_gateway_method.${name}.http_method\n${integration}`)
  );
};
const ofPing = 'resource_id = aws_api_gateway_resource.top["ping"].id\nstatus_code = "200"\nhttp_method =';
const PARTS = ["integration.get", "integration.post", "integration.legacy", "integration_response.ping"];
const ALL = [...PARTS, "gateway_response.denied", "rest_api_policy.this"].map((it) => `aws_api_gateway_${it}.id`);

export const PER_ROUTE = `
  resource "aws_api_gateway_rest_api" "this" {
    name = "orders"
  }
  ${resource("resource", "top", `for_each = toset(["orders", "legacy", "ping"])\nparent_id = ${API}.root_resource_id\npath_part = each.key`)}
  ${resource("resource", "order", 'parent_id = aws_api_gateway_resource.top["orders"].id\npath_part = "{id}"')}
  ${resource("authorizer", "guard", `name = "guard"\nauthorizer_uri = "${uriOf("guard")}"\nauthorizer_result_ttl_in_seconds = 60`)}
  ${resource("model", "order", 'name = "Order"\ncontent_type = "application/json"\nschema = jsonencode({ type = "object", required = ["id"] })')}
  ${resource("request_validator", "body", 'name = "body"\nvalidate_request_body = true')}
  ${route(
    "get",
    "GET",
    "order",
    `authorization = "CUSTOM"
     authorizer_id = aws_api_gateway_authorizer.guard.id
     request_parameters = { "method.request.path.id" = true }`,
    `type = "AWS_PROXY"\nintegration_http_method = "POST"\nuri = "${uriOf("list")}"`,
  )}
  ${route(
    "post",
    "POST",
    'top["orders"]',
    `authorization        = "AWS_IAM"
     request_models       = { "application/json" = aws_api_gateway_model.order.name }
     request_validator_id = aws_api_gateway_request_validator.body.id`,
    `type = "AWS_PROXY"\nintegration_http_method = "POST"\nuri = "${uriOf("list")}"\ntimeout_milliseconds = 5000`,
  )}
  ${route(
    "legacy",
    "GET",
    'top["legacy"]',
    'authorization = "NONE"',
    `type = "HTTP_PROXY"\nintegration_http_method = "GET"\nuri = "https://example.com/$\${stageVariables.tier}"
     request_parameters = { "integration.request.header.X-Key" = "'${BACKEND_KEY}'" }`,
  )}
  ${route(
    "ping",
    "GET",
    'top["ping"]',
    'authorization = "NONE"',
    'type = "MOCK"\nrequest_templates = { "application/json" = jsonencode({ statusCode = 200 }) }',
  )}
  ${resource("method_response", "ping", `${ofPing} aws_api_gateway_integration.ping.http_method\nresponse_parameters = { "method.response.header.X-Up" = true }`)}
  ${resource(
    "integration_response",
    "ping",
    `${ofPing} aws_api_gateway_method_response.ping.http_method
     response_parameters = { "method.response.header.X-Up" = "'yes'" }
     response_templates  = { "application/json" = "#set($a = 1)\\n$\${a}" }`,
  )}
  ${resource(
    "gateway_response",
    "denied",
    `response_type = "ACCESS_DENIED"\nstatus_code = "404"
     response_parameters = { "gatewayresponse.header.X-Id" = "context.requestId" }
     response_templates  = { "application/json" = "{}" }`,
  )}
  ${resource(
    "rest_api_policy",
    "this",
    `policy = jsonencode({
       Version   = "2012-10-17"
       Statement = [{ Effect = "Allow", Principal = "*", Action = "execute-api:Invoke", Resource = "\${${API}.execution_arn}/*" }]
     })`,
  )}
  ${staged(`[${ALL.join(", ")}]`, ["list", "guard"])}`;

export const TWO_STAGES = `
  resource "aws_api_gateway_rest_api" "this" {
    name = "orders"
    body = <<-YAML
      openapi: 3.0.1
      info: { title: orders, version: "1" }
      paths:
        /legacy:
          get:
            x-amazon-apigateway-integration: { type: http_proxy, httpMethod: GET, uri: "https://example.com/" }
    YAML
  }
  ${staged(`${API}.body`, [])}
  ${resource("stage", "trial", 'stage_name = "trial"\ndeployment_id = aws_api_gateway_deployment.this.id')}`;
