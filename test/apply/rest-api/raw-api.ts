/** The same API as people write it by hand: the controls, and what adoption starts from. */

export interface RawRoute {
  /** One path segment. */
  readonly part: string;
  /** A URL, or an expression for a function's ARN. */
  readonly backend: string;
}

export interface RawOptions {
  /** @default true */
  readonly createFirst?: boolean;
  /** Arguments of the API, in HCL. */
  readonly api?: string;
  /** Arguments of the stage, in HCL. */
  readonly stage?: string;
}

const isUrl = (backend: string) => backend.startsWith("https://");
const uriOf = (backend: string) =>
  isUrl(backend) ? backend : `arn:aws:apigateway:us-east-1:lambda:path/2015-03-31/functions/\${${backend}}/invocations`;

function permissions(routes: Record<string, RawRoute>): string {
  const each = Object.entries(routes).map(([id, { part, backend }]) =>
    isUrl(backend)
      ? ""
      : `resource "aws_lambda_permission" "${id}" {
          statement_id  = "allow-${id}"
          action        = "lambda:InvokeFunction"
          function_name = ${backend}
          principal     = "apigateway.amazonaws.com"
          source_arn    = "\${aws_api_gateway_rest_api.api.execution_arn}/*/GET/${part.replace(/\{.*/, "*")}"
        }`,
  );
  return each.join("\n");
}

function frame(body: string, trigger: string, { createFirst = true, api = "", stage = "" }: RawOptions): string {
  return `
    resource "aws_api_gateway_rest_api" "api" {
      name = "orders"
      ${body}
      ${api}
    }
    resource "aws_api_gateway_deployment" "api" {
      rest_api_id = aws_api_gateway_rest_api.api.id
      triggers    = { redeployment = sha1(jsonencode(${trigger})) }
      lifecycle { create_before_destroy = ${createFirst} }
    }
    resource "aws_api_gateway_stage" "api" {
      rest_api_id   = aws_api_gateway_rest_api.api.id
      deployment_id = aws_api_gateway_deployment.api.id
      stage_name    = "live"
      ${stage}
    }
  `;
}

/** A resource, a method and an integration for each route, triggered by their ids as in the provider's docs. */
export function perRouteApi(routes: Record<string, RawRoute>, options: RawOptions = {}): string {
  const parts = Object.entries(routes).map(
    ([id, { part, backend }]) => `
      resource "aws_api_gateway_resource" "${id}" {
        rest_api_id = aws_api_gateway_rest_api.api.id
        parent_id   = aws_api_gateway_rest_api.api.root_resource_id
        path_part   = "${part}"
      }
      resource "aws_api_gateway_method" "${id}" {
        rest_api_id   = aws_api_gateway_rest_api.api.id
        resource_id   = aws_api_gateway_resource.${id}.id
        http_method   = "GET"
        authorization = "NONE"
      }
      resource "aws_api_gateway_integration" "${id}" {
        rest_api_id             = aws_api_gateway_rest_api.api.id
        resource_id             = aws_api_gateway_resource.${id}.id
        http_method             = aws_api_gateway_method.${id}.http_method
        type                    = "${isUrl(backend) ? "HTTP_PROXY" : "AWS_PROXY"}"
        integration_http_method = "${isUrl(backend) ? "GET" : "POST"}"
        uri                     = "${uriOf(backend)}"
      }
    `,
  );
  const ids = perRouteAddresses(routes).map((address) => `${address}.id`);
  return [frame("", `[${ids.join(", ")}]`, options), ...parts, permissions(routes)].join("\n");
}

export function perRouteAddresses(routes: Record<string, RawRoute>): string[] {
  const types = ["resource", "method", "integration"];
  return Object.keys(routes).flatMap((id) => types.map((type) => `aws_api_gateway_${type}.${id}`));
}

/** An OpenAPI document in the API's `body`. */
export function bodyApi(routes: Record<string, RawRoute>, options: RawOptions = {}): string {
  const paths = Object.values(routes).map(
    ({ part, backend }) => `"/${part}" = { get = { x-amazon-apigateway-integration = {
      type       = "${isUrl(backend) ? "http_proxy" : "aws_proxy"}"
      httpMethod = "${isUrl(backend) ? "GET" : "POST"}"
      uri        = "${uriOf(backend)}"
    } } }`,
  );
  const body = `body = jsonencode({ openapi = "3.0.1", info = { title = "orders" }, paths = { ${paths.join(", ")} } })`;
  return [frame(body, "aws_api_gateway_rest_api.api.body", options), permissions(routes)].join("\n");
}
