import { OpenApi, type RedeployableRestApi, RestAuthorizer, RestIntegration } from "cdktf-safe-aws";
import { arnOf, documentWith, newFunction, OK, openApi3, ROLE, swagger2 } from "./api";

const { aws, http, lambda, mock } = RestIntegration;

describe("input that cannot be turned into JSON", () => {
  const openApi = OpenApi.fromObject(openApi3({ paths: { "/own": { get: OK } }, "x-amazon-apigateway-policy": {} }));
  const twice = (call: (api: RedeployableRestApi) => unknown) => (api: RedeployableRestApi) => [call(api), call(api)];
  const route =
    (integration: unknown, options = {}) =>
    (api: RedeployableRestApi) =>
      api.addRoute("GET", "/a", integration as RestIntegration, options);
  const token = (name: string) => RestAuthorizer.token({ name: "guard", handler: arnOf(name) });
  const restApi = "aws_api_gateway_rest_api.a";
  const nothing = () => undefined;

  test.each<[RegExp, (api: RedeployableRestApi) => unknown, object?]>([
    [/stageName is undefined/, nothing, { stageName: undefined }],
    [/the route GET \/a is declared twice\./, twice(route(mock()))],
    [/the route GET \/own is declared twice, once in /, (api) => api.addRoute("GET", "/own", mock()), { openApi }],
    [/the method of TRACE \/a /, (api) => api.addRoute("TRACE" as never, "/a", mock())],
    [/the route \/a has no method/, (api) => api.addRoute([], "/a", mock())],
    [/the integration of GET \/a is not a RestIntegration/, route({ arn: arnOf("a") })],
    [/the function of GET \/a has no ARN/, route(lambda(undefined as never))],
    [/"list", which is not a function's ARN/, route(lambda("list"))],
    [/only API Gateway fills in/, route(lambda(arnOf("${stageVariables.name}")))],
    [/GET \/a is a proxy integration/, route(http("https://a", { requestTemplates: {} }))],
    [/neither `action` nor `path`/, route(aws({ service: "s3", role: ROLE }))],
    [
      /two responses/,
      route(http("https://a", { proxy: false, responses: [{ statusCode: 200 }, { statusCode: 201 }] })),
    ],
    [/the request parameter "page"/, route(mock(), { requestParameters: { page: true } })],
    [/authorizationScopes but no Cognito authorizer/, route(mock(), { authorizationScopes: ["read"] })],
    [/GET \/a has authorizationScopes/, route(mock(), { authorizationScopes: ["read"], authorizer: token("a") })],
    [/an authorizer is not a RestAuthorizer/, route(mock(), { authorizer: null }), { defaultAuthorizer: token("a") }],
    [
      /authorizer "guard" is declared twice/,
      (api) => api.addAuthorizer(RestAuthorizer.token({ name: "guard", handler: arnOf("a"), header: "X-Other" })),
      { defaultAuthorizer: token("a") },
    ],
    [/given by its invoke_arn/, (api) => route(lambda(newFunction(api, "a").invokeArn))(api)],
    [/given by its function_name/, (api) => route(lambda(newFunction(api, "a").functionName))(api)],
    [/"https:\/\/a.com\/", which matches no page/, nothing, { cors: { allowOrigins: ["https://a.com/"] } }],
    [/"https:\/\/\*.a.com", which matches no page/, nothing, { cors: { allowOrigins: ["https://*.a.com"] } }],
    [/"a.com", which matches no page/, nothing, { cors: { allowOrigins: ["a.com"] } }],
    [
      /Swagger 2 allows/,
      route(mock(), { requestModels: { a: "A", b: "B" } }),
      { openApi: OpenApi.fromObject(swagger2()) },
    ],
    [
      /the authorizer "guard" is declared twice/,
      (api) => api.addAuthorizer(token("b")),
      { defaultAuthorizer: token("a") },
    ],
    [/the model "A" is declared twice/, twice((api) => api.addModel("A", {}))],
    [/the resource policy is declared twice\./, twice((api) => api.attachPolicy("{}"))],
    [/the resource policy is declared twice, once in/, (api) => api.attachPolicy("{}"), { openApi }],
    [/the policy is not JSON/, (api) => api.attachPolicy("{")],
    [/attachPolicy got no policy/, (api) => api.attachPolicy(api.stage)],
    [/"\*" beside allowCredentials/, nothing, { cors: { allowOrigins: ["*"], allowCredentials: true } }],
    [/addCors names \/typo/, (api) => api.addCors("/typo", { allowOrigins: ["*"] })],
    [/addMethodSettings names GET \/typo/, (api) => api.addMethodSettings("GET", "/typo", {})],
    [/the usagePlan "a" is added twice/, twice((api) => api.addUsagePlan("a"))],
    [/holds a token/, (api) => api.addUsagePlan(api.url)],
    [/accessLogFormat is set without/, nothing, { accessLogFormat: "$context.requestId" }],
    [/webAclRevision is 0/, nothing, { webAcl: "arn:acl", webAclRevision: 0 }],
    [/has no `restApi`/, nothing, { movedFrom: restApi }],
    [
      /nothing takes over movedFrom.usagePlan/,
      nothing,
      { movedFrom: { restApi, usagePlan: "aws_api_gateway_usage_plan.a" } },
    ],
    [/makes no permission/, nothing, { movedFrom: { restApi, permissions: ["aws_lambda_permission.a"] } }],
    [
      /movedFrom.usagePlan is one address/,
      (api) => [api.addUsagePlan("a"), api.addUsagePlan("b")],
      { movedFrom: { restApi, usagePlan: "aws_api_gateway_usage_plan.a" } },
    ],
  ])("%s", (message, build, props = {}) => {
    expect(() => documentWith(build, props)).toThrow(
      new RegExp(`RedeployableRestApi shop/orders: .*${message.source}`),
    );
  });
});
