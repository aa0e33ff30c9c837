/** Pieces of HCL for an API named `api`. The apply tests build on them too. */
import type { ExpectedFinding } from "../../support/rule-cases";

export const API = "aws_api_gateway_rest_api.api";
export const PUT = "aws_api_gateway_rest_api_put.api";
export const DEPLOYMENT = "aws_api_gateway_deployment.api";
export const STAGE = "aws_api_gateway_stage.api";
export const INTEGRATION = "x-amazon-apigateway-integration";
export const CREATE_FIRST = "lifecycle { create_before_destroy = true }";

export const error = (address: string, says: string | RegExp): ExpectedFinding => ({
  address,
  severity: "error",
  says,
});
export const warning = (address: string, says: string | RegExp): ExpectedFinding => ({
  address,
  severity: "warning",
  says,
});

export const block = (address: string, ...lines: string[]) =>
  `resource "${address.replace(".", '" "')}" {\n${lines.join("\n")}\n}\n`;
export const part = (address: string, ...lines: string[]) =>
  block(`aws_api_gateway_${address}`, `rest_api_id = ${API}.id`, ...lines);

export const api = (...lines: string[]) => block(API, 'name = "api"', ...lines);
export const deployment = (...lines: string[]) => part("deployment.api", ...lines);
export const stage = (...lines: string[]) =>
  part("stage.api", `deployment_id = ${DEPLOYMENT}.id`, 'stage_name = "live"', ...lines);

export const proxyTo = (uri = "https://example.com/") => ({
  [INTEGRATION]: { type: "http_proxy", httpMethod: "GET", uri },
});
export const routes = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, { get: proxyTo() }]));
export const openApi = (paths: object = routes("/a"), more = {}) => ({
  openapi: "3.0.1",
  info: { title: "api", version: "1" },
  paths,
  ...more,
});
/** JSON is HCL too, so `${...}` in the document is an expression. */
export const body = (document: object = openApi()) => `body = jsonencode(${JSON.stringify(document)})`;
export const put = (document?: object) => part("rest_api_put.api", body(document), "fail_on_warnings = true");

export const node = (name: string, pathPart: string, parent = `${API}.root_resource_id`, ...lines: string[]) =>
  part(`resource.${name}`, `parent_id = ${parent}`, `path_part = "${pathPart}"`, ...lines);
export const method = (name: string, on: string, verb = "GET", ...lines: string[]) =>
  part(
    `method.${name}`,
    `resource_id = aws_api_gateway_resource.${on}.id`,
    `http_method = "${verb}"`,
    'authorization = "NONE"',
    ...lines,
  );
export const integration = (name: string, of = name, ...lines: string[]) =>
  part(
    `integration.${name}`,
    `resource_id = aws_api_gateway_method.${of}.resource_id`,
    `http_method = aws_api_gateway_method.${of}.http_method`,
    'type = "MOCK"',
    ...lines,
  );
/** GET on one segment, as three resources. */
export const route = (name: string, pathPart = name) => node(name, pathPart) + method(name, name) + integration(name);

export const FUNCTION = "aws_lambda_function.fn";
export const lambda = (...lines: string[]) => block(FUNCTION, 'function_name = "fn"', ...lines);
export const environment = (value: string) => `environment {\n variables = { URL = ${value} }\n}`;
export const toLambda = (target = FUNCTION) =>
  openApi({
    "/a": { get: { [INTEGRATION]: { type: "aws_proxy", httpMethod: "POST", uri: `\${${target}.invoke_arn}` } } },
  });
/** A deployment that follows the put. */
export const deployedPut = (...lines: string[]) =>
  deployment(`triggers = { body = sha1(${PUT}.body) }`, CREATE_FIRST, ...lines);
export const variable = (name: string) => `variable "${name}" {}\n`;
