/** Small states, in the shapes that provider 6 writes. */
import { join } from "node:path";
import { cli, folderWith } from "../support";

export const ELB = "arn:aws:elasticloadbalancing:eu-west-1:123456789012";
export const LISTENER = `${ELB}:listener/app/shared/1/1`;
export const groupArn = (name: string) => `${ELB}:targetgroup/${name}/1`;
export const functionArn = (name: string, region = "eu-west-1") =>
  `arn:aws:lambda:${region}:123456789012:function:${name}`;
export const invokeUri = (name: string) =>
  `arn:aws:apigateway:eu-west-1:lambda:path/2015-03-31/functions/${functionArn(name)}/invocations`;
export const HANDLER = "function handler(event) { return event.request; }";

interface Extra {
  readonly module?: string;
  readonly alias?: string;
  readonly sensitive?: readonly (string | number)[][];
  readonly [instanceField: string]: unknown;
}

export function resource(
  type: string,
  name: string,
  attributes: object,
  { module, alias, sensitive = [], ...instance }: Extra = {},
) {
  const provider = `provider["registry.terraform.io/hashicorp/aws"]${alias ? `.${alias}` : ""}`;
  const marks = sensitive.map((path) => path.map((value) => ({ type: "get_attr", value })));
  return {
    module,
    mode: "managed",
    type,
    name,
    provider,
    instances: [{ attributes, sensitive_attributes: marks, ...instance }],
  };
}

export const edgeFunction = (name: string, attributes = {}, extra?: Extra) =>
  resource(
    "aws_cloudfront_function",
    name,
    {
      name,
      arn: `arn:aws:cloudfront::1:function/${name}`,
      runtime: "cloudfront-js-2.0",
      code: HANDLER,
      publish: true,
      ...attributes,
    },
    extra,
  );

export const group = (name: string, attributes = {}, extra?: Extra) =>
  resource(
    "aws_lb_target_group",
    name,
    {
      name,
      arn: groupArn(name),
      vpc_id: "vpc-0123456789",
      port: 80,
      protocol: "HTTP",
      target_type: "ip",
      ...attributes,
    },
    extra,
  );

export const forward = (name: string) => ({ type: "forward", target_group_arn: groupArn(name), forward: [] });
export const weighted = (weights: Record<string, number>, stickiness = { enabled: false, duration: 0 }) => {
  const groups = Object.entries(weights).map(([name, weight]) => ({ arn: groupArn(name), weight }));
  return { type: "forward", target_group_arn: "", forward: [{ target_group: groups, stickiness: [stickiness] }] };
};

export const rule = (name: string, priority: number, action: object | object[], attributes = {}, extra?: Extra) => {
  const condition = [{ path_pattern: [{ values: [`/${name}`] }] }];
  const base = {
    arn: `${ELB}:listener-rule/${name}`,
    listener_arn: LISTENER,
    priority,
    condition,
    action: [action].flat(),
  };
  return resource("aws_lb_listener_rule", name, { ...base, ...attributes }, extra);
};

export const apiPart = (type: string, name: string, attributes: object, extra?: Extra) =>
  resource(`aws_api_gateway_${type}`, name, { id: name, rest_api_id: "abc123defg", ...attributes }, extra);

export const EXECUTION_ARN = "arn:aws:execute-api:eu-west-1:123456789012:abc123defg";

export const stagedApi = (attributes = {}, stage = {}, extra?: Extra) => [
  resource(
    "aws_api_gateway_rest_api",
    "orders",
    { id: "abc123defg", name: "orders", root_resource_id: "root", execution_arn: EXECUTION_ARN, ...attributes },
    extra,
  ),
  apiPart("deployment", "now", {}),
  apiPart("stage", "live", { stage_name: "live", deployment_id: "now", ...stage }),
];

export const route = (name: string, integration: object, method = {}) => [
  apiPart("resource", name, { parent_id: "root", path_part: name }),
  apiPart("method", name, { resource_id: name, http_method: "GET", authorization: "NONE", ...method }),
  apiPart("integration", name, { resource_id: name, http_method: "GET", cache_namespace: name, ...integration }),
];

export const proxyTo = (uri: string) => ({ type: "HTTP_PROXY", integration_http_method: "GET", uri });

export const bodyWith = (operation: object, root = {}) => {
  const integration = { type: "http_proxy", httpMethod: "GET", uri: "https://example.com/" };
  const paths = { "/a": { get: { "x-amazon-apigateway-integration": integration, ...operation } } };
  return JSON.stringify({ openapi: "3.0.1", info: { title: "orders" }, paths, ...root });
};

export function adoptFrom(resources: readonly object[], ...options: string[]) {
  const folder = folderWith({ "state.json": JSON.stringify({ version: 4, lineage: "test", resources }) });
  return cli("adopt", join(folder, "state.json"), ...options);
}
