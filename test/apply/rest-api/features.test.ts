import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DataAwsIamPolicyDocument } from "@cdktf/provider-aws/lib/data-aws-iam-policy-document";
import { OpenApi, type RedeployableRestApi, RestAuthorizer, RestIntegration } from "cdktf-safe-aws";
import { type Json, story } from "../harness";
import { onStage, preflight } from "./requests";
import { arnOf, createFunctions, orders, probeRequests } from "./support";

const { http, lambda, mock } = RestIntegration;
const A = "https://a.example.com/";

const legacy = (api: RedeployableRestApi, options = {}) => api.addRoute("GET", "/legacy", http(A), options);

story("adding, changing and removing an authorizer", async (t) => {
  await createFunctions(t, "check", "recheck");
  probeRequests(t, "GET /legacy", "GET /health");
  const version = (defaultAuthorizer?: RestAuthorizer) =>
    orders(
      (api) => {
        legacy(api);
        api.addRoute("GET", "/health", mock(), { authorizer: RestAuthorizer.none() });
      },
      { defaultAuthorizer },
    );
  const behind = (guard: string) => ({ serves: { "GET /legacy": `${A} behind ${guard}`, "GET /health": "mock" } });
  const pool = "arn:aws:cognito-idp:us-east-1:123456789012:userpool/us-east-1_abc";
  await t.apply(version(), { serves: { "GET /legacy": A } });
  await t.apply(version(RestAuthorizer.token({ name: "guard", handler: arnOf("check") })), behind("check"));
  await t.apply(version(RestAuthorizer.request({ name: "guard", handler: arnOf("recheck") })), behind("recheck"));
  await t.apply(version(RestAuthorizer.cognito({ name: "users", userPools: [pool] })), behind("users"));
  await t.apply(version(RestAuthorizer.iam()), behind("iam"));
  await t.apply(version(), { serves: { "GET /legacy": A } });
});

story("adding, changing and removing the policy", async (t) => {
  t.probe(
    "policy",
    onStage(({ policy }) => policy && `${policy.Statement[0].Effect} ${policy.Statement[0].Resource}`),
  );
  const statement = (api: RedeployableRestApi) => ({ Action: "execute-api:Invoke", Resource: `${api.executionArn}/*` });
  await t.apply(
    orders((api) => legacy(api)),
    { serves: { policy: null } },
  );
  const [id] = Object.keys((await t.aws.serving()).apigateway.apis);
  const resource = `arn:aws:execute-api:us-east-1:123456789012:${id}/*`;

  const asText = orders((api) => {
    legacy(api);
    api.attachPolicy(JSON.stringify({ Statement: [{ Effect: "Allow", Principal: "*", ...statement(api) }] }));
  });
  await t.apply(asText, { serves: { policy: `Allow ${resource}` } });
  const asToken = orders((api, stack) => {
    legacy(api);
    const deny = { effect: "Deny", actions: [statement(api).Action], resources: [statement(api).Resource] };
    api.attachPolicy(new DataAwsIamPolicyDocument(stack, "policy", { statement: [deny] }).json);
  });
  await t.apply(asToken, { serves: { policy: `Deny ${resource}` } });
  await t.apply(
    orders((api) => legacy(api)),
    { serves: { policy: null } },
  );
});

story("a private API and its VPC endpoints", async (t) => {
  probeRequests(t, "GET /legacy");
  t.probe("endpoints", (serving) => Object.values<Json>(serving.apigateway.apis)[0]?.endpoint.vpcEndpointIds);
  const version = (...vpcEndpointIds: string[]) =>
    orders(
      (api) => {
        legacy(api);
        api.attachPolicy({ Statement: [{ Effect: "Allow", Principal: "*", Action: "*", Resource: "*" }] });
      },
      { endpointType: "PRIVATE", vpcEndpointIds },
    );
  await t.apply(version("vpce-1"), { serves: { "GET /legacy": A, endpoints: ["vpce-1"] } });
  await t.apply(version("vpce-1", "vpce-2"), { serves: { "GET /legacy": A, endpoints: ["vpce-1", "vpce-2"] } });
});

story("adding, changing and removing CORS", async (t) => {
  probeRequests(t, "GET /legacy");
  t.probe("preflight", preflight("/legacy"));
  const header = "gatewayresponse.header.Access-Control-Allow-Origin";
  t.probe(
    "errors",
    onStage((stage) => stage.gateway_responses.DEFAULT_4XX?.responseParameters[header]),
  );
  const version = (origin?: string) =>
    orders((api) => api.addRoute("GET", "/legacy", http(A, { proxy: false })), {
      defaultAuthorizer: RestAuthorizer.iam(),
      cors: origin === undefined ? undefined : { allowOrigins: [origin] },
    });
  const allows = (origin?: string) => ({
    serves: {
      "GET /legacy": `${A} behind iam`,
      preflight: origin ? `'${origin}'` : "refused",
      errors: origin ? `'${origin}'` : null,
    },
  });
  for (const origin of [undefined, "https://shop.example.com", "*", undefined]) {
    await t.apply(version(origin), allows(origin));
  }
});

story("adding, changing and removing an OpenAPI file", async (t) => {
  await createFunctions(t, "check", "list");
  probeRequests(t, "GET /orders", "GET /items", "GET /legacy");
  const folder = mkdtempSync(join(tmpdir(), "rest-api-"));
  const version = (path?: string) => {
    const file = join(folder, "api.yaml");
    const operation = "{ get: { responses: { 200: { description: OK } } } }";
    const lines = ["swagger: '2.0'", "info: { title: other, version: '1' }", "security: [{ guard: [] }]"];
    const scheme = "securityDefinitions: { guard: { type: apiKey, name: Authorization, in: header } }";
    writeFileSync(file, [...lines, scheme, `paths: { ${path}: ${operation} }`].join("\n"));
    const authorizer = RestAuthorizer.token({ name: "guard", handler: arnOf("check") });
    const openApi = path ? OpenApi.fromFile(file, { defaultIntegration: lambda(arnOf("list")) }) : undefined;
    return orders(
      (api) => {
        api.addAuthorizer(authorizer);
        legacy(api, path ? {} : { authorizer });
      },
      { openApi },
    );
  };
  const [none, list] = ["no route", "list behind check"];
  const serves = (orders: string, items: string) => ({
    serves: { "GET /orders": orders, "GET /items": items, "GET /legacy": `${A} behind check` },
  });
  try {
    await t.apply(version(), serves(none, none));
    await t.apply(version("/orders"), serves(list, none));
    await t.apply(version("/items"), serves(none, list));
    await t.apply(version(), serves(none, none));
  } finally {
    rmSync(folder, { recursive: true });
  }
});
