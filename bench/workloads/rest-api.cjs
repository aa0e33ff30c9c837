// Synthesizes a REST API: node rest-api.cjs raw|library COUNT
const { AwsProvider } = require("@cdktf/provider-aws/lib/provider");
const { App, TerraformStack } = require("cdktf");
const apis = require("./apis.cjs");
const { routes } = require("./routes.cjs");

const [way, count] = process.argv.slice(2);
const app = new App();
const stack = new TerraformStack(app, "bench");
new AwsProvider(stack, "aws", { region: "us-east-1" });
apis[way](stack, routes(Number(count)));
app.synth();
