// Two ways to declare the same REST API on a stack. Each loads only what it needs.

/** A resource for each path, a method and an integration for each route, and the provider's documented triggers. */
exports.raw = (stack, routes) => {
  const { ApiGatewayDeployment } = require("@cdktf/provider-aws/lib/api-gateway-deployment");
  const { ApiGatewayIntegration } = require("@cdktf/provider-aws/lib/api-gateway-integration");
  const { ApiGatewayMethod } = require("@cdktf/provider-aws/lib/api-gateway-method");
  const { ApiGatewayResource } = require("@cdktf/provider-aws/lib/api-gateway-resource");
  const { ApiGatewayRestApi } = require("@cdktf/provider-aws/lib/api-gateway-rest-api");
  const { ApiGatewayStage } = require("@cdktf/provider-aws/lib/api-gateway-stage");
  const { LambdaPermission } = require("@cdktf/provider-aws/lib/lambda-permission");
  const { Fn } = require("cdktf");

  const api = new ApiGatewayRestApi(stack, "api", { name: "bench" });
  const restApiId = api.id;
  const resourceIds = new Map([["", api.rootResourceId]]);
  const resourceIdOf = (path) => {
    if (!resourceIds.has(path)) {
      const [, parent, pathPart] = /(.*)\/(.*)/.exec(path);
      const config = { restApiId, parentId: resourceIdOf(parent), pathPart };
      resourceIds.set(path, new ApiGatewayResource(stack, `resource${path}`, config).id);
    }
    return resourceIds.get(path);
  };
  const watched = routes.flatMap(({ method: httpMethod, path, arn }) => {
    const route = { restApiId, resourceId: resourceIdOf(path) };
    const config = { ...route, httpMethod, authorization: "NONE" };
    const method = new ApiGatewayMethod(stack, `method-${httpMethod}${path}`, config);
    const integration = new ApiGatewayIntegration(stack, `integration-${httpMethod}${path}`, {
      ...route,
      httpMethod: method.httpMethod,
      type: "AWS_PROXY",
      integrationHttpMethod: "POST",
      uri: `arn:aws:apigateway:us-east-1:lambda:path/2015-03-31/functions/${arn}/invocations`,
    });
    return [method.id, integration.uri];
  });
  const permissions = [...new Set(routes.map(({ arn }) => arn))].map(
    (functionName, index) =>
      new LambdaPermission(stack, `permission-${index}`, {
        functionName,
        action: "lambda:InvokeFunction",
        principal: "apigateway.amazonaws.com",
        sourceArn: `${api.executionArn}/*`,
      }),
  );
  const deployment = new ApiGatewayDeployment(stack, "deployment", {
    restApiId,
    triggers: { redeployment: Fn.sha1(Fn.jsonencode([...resourceIds.values(), ...watched])) },
    dependsOn: permissions,
    lifecycle: { createBeforeDestroy: true },
  });
  new ApiGatewayStage(stack, "stage", { restApiId, deploymentId: deployment.id, stageName: "live" });
};

exports.library = (stack, routes) => {
  const { RedeployableRestApi, RestIntegration, SafetyChecks } = require("cdktf-safe-aws");
  SafetyChecks.enable(stack, { strict: true });
  const api = new RedeployableRestApi(stack, "api", { name: "bench", stageName: "live" });
  for (const { method, path, arn } of routes) api.addRoute(method, path, RestIntegration.lambda({ arn }));
};
