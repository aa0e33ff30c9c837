// Synthesizes the benchmark's REST API with AWS CDK and its defaults: node rest-api.cjs COUNT
const { App, Stack } = require("aws-cdk-lib");
const { LambdaIntegration, RestApi } = require("aws-cdk-lib/aws-apigateway");
const { Function: LambdaFunction } = require("aws-cdk-lib/aws-lambda");
const { routes } = require("../workloads/routes.cjs");

// With its two permissions for each route, 300 routes are over CloudFormation's limit of 500 resources.
const app = new App({ outdir: "cdk.out", context: { "@aws-cdk/core:stackResourceLimit": 0 } });
const stack = new Stack(app, "bench", { env: { account: "123456789012", region: "us-east-1" } });
const api = new RestApi(stack, "api");
const functions = new Map();
for (const { method, path, arn } of routes(Number(process.argv[2]))) {
  if (!functions.has(arn)) functions.set(arn, LambdaFunction.fromFunctionArn(stack, `function-${functions.size}`, arn));
  api.root.resourceForPath(path).addMethod(method, new LambdaIntegration(functions.get(arn)));
}
app.synth();
