import type { TerraformStack } from "cdktf";
import { RedeployableRestApi, type RestApiMovedFrom, RestIntegration } from "cdktf-safe-aws";
import { type Json, type Run, story, type Story } from "../harness";
import { bodyApi, perRouteAddresses, perRouteApi } from "./raw-api";
import { onStage, request } from "./requests";
import { arnOf, createDomain, createFunctions, createWebAcl, HOST, orders, probeRequests } from "./support";

const { http, lambda } = RestIntegration;
const A = "https://a.example.com/";
const KEY = "first-key-0123456789abcdef";
const LIST = JSON.stringify(arnOf("list"));
const routes = {
  orders: { part: "orders", backend: LIST },
  items: { part: "items", backend: LIST },
  legacy: { part: "legacy", backend: A },
};
const core = (prefix = "") => ({
  restApi: `${prefix}aws_api_gateway_rest_api.api`,
  deployment: `${prefix}aws_api_gateway_deployment.api`,
  stage: `${prefix}aws_api_gateway_stage.api`,
  permissions: [`${prefix}aws_lambda_permission.orders`, `${prefix}aws_lambda_permission.items`],
});
const SERVES = { "GET /orders": "list", "GET /items": "list", "GET /legacy": A };

function addRoutes(api: RedeployableRestApi, hasItems = true): void {
  api.addRoute("GET", "/orders", lambda(arnOf("list")));
  api.addRoute("GET", "/legacy", http(A));
  if (hasItems) api.addRoute("GET", "/items", lambda(arnOf("list")));
}

async function prepare(t: Story): Promise<void> {
  await createFunctions(t, "list");
  probeRequests(t, ...Object.keys(SERVES));
}

async function destroyedTypes(run: Run): Promise<string[]> {
  const { resource_changes: changes } = await run.plan();
  return changes.filter((it: Json) => it.change.actions.includes("delete")).map((it: Json) => it.type);
}

async function statementCount(t: Story): Promise<number> {
  return JSON.parse((await t.aws.call("lambda", "GetPolicy", { FunctionName: "list" })).Policy).Statement.length;
}

story("adopting an API with a body, and all that hangs on its stage", async (t) => {
  await prepare(t);
  await createDomain(t);
  const webAcl = await createWebAcl(t, "guard");
  t.probe("domain", request("GET /orders", { host: HOST }));
  t.probe(
    "stage",
    onStage((stage) => [stage.web_acl, stage.api_keys, Object.keys(stage.method_settings)]),
  );
  t.probe("type", (serving) => Object.values<Json>(serving.apigateway.apis).map((api) => api.endpoint.types[0]));
  const stage = "aws_api_gateway_stage.api";
  const old = `${bodyApi(routes, { api: 'endpoint_configuration { types = ["REGIONAL"] }' })}
    resource "aws_api_gateway_method_settings" "all" {
      rest_api_id = ${stage}.rest_api_id
      stage_name  = ${stage}.stage_name
      method_path = "*/*"
      settings {
        throttling_rate_limit  = 5
        throttling_burst_limit = 5
      }
    }
    resource "aws_api_gateway_base_path_mapping" "public" {
      api_id      = ${stage}.rest_api_id
      stage_name  = ${stage}.stage_name
      domain_name = "${HOST}"
    }
    resource "aws_api_gateway_usage_plan" "partners" {
      name = "partners"
      api_stages {
        api_id = ${stage}.rest_api_id
        stage  = ${stage}.stage_name
      }
    }
    resource "aws_api_gateway_api_key" "client" {
      name  = "client"
      value = "${KEY}"
    }
    resource "aws_api_gateway_usage_plan_key" "client" {
      usage_plan_id = aws_api_gateway_usage_plan.partners.id
      key_id        = aws_api_gateway_api_key.client.id
      key_type      = "API_KEY"
    }
    resource "aws_wafv2_web_acl_association" "api" {
      resource_arn = ${stage}.arn
      web_acl_arn  = "${webAcl}"
    }`;
  await t.apply(old, { serves: { ...SERVES, domain: "list", stage: [webAcl, [KEY], ["*/*"]], type: ["REGIONAL"] } });

  const movedFrom: RestApiMovedFrom = {
    ...core(),
    methodSettings: "aws_api_gateway_method_settings.all",
    basePathMapping: "aws_api_gateway_base_path_mapping.public",
    usagePlan: "aws_api_gateway_usage_plan.partners",
    apiKey: { client: "aws_api_gateway_api_key.client" },
    usagePlanKey: { client: "aws_api_gateway_usage_plan_key.client" },
    webAclAssociation: "aws_wafv2_web_acl_association.api",
  };
  const version = (props: object, hasItems: boolean) =>
    orders(
      (api) => {
        addRoutes(api, hasItems);
        api.addBasePathMapping("public", { domainName: HOST });
        api.addUsagePlan("partners").addKey("client", { name: "client" });
      },
      { webAcl, methodSettings: { throttlingRatePerSecond: 5, throttlingBurstLimit: 5 }, ...props },
    );
  const adoption = await t.apply(version({ movedFrom }, true), { serves: "same" });
  expect(await destroyedTypes(adoption)).toEqual(["aws_api_gateway_deployment"]);
  await t.apply(version({ endpointType: "REGIONAL" }, true), { serves: "same" });
  expect(await statementCount(t)).toBe(1);
  await t.apply(version({ endpointType: "REGIONAL" }, false), { serves: { ...SERVES, "GET /items": "no route" } });
});

for (const createFirst of [true, false]) {
  story.alsoOnTofu(`adopting per-route resources in one apply (create-first: ${createFirst})`, async (t) => {
    await prepare(t);
    await t.apply(perRouteApi(routes, { createFirst }), { serves: SERVES });
    const movedFrom = { ...core(), forget: perRouteAddresses(routes) };
    const adoption = await t.apply(
      orders((api) => addRoutes(api), { movedFrom }),
      { serves: SERVES },
    );
    expect(await destroyedTypes(adoption)).toEqual([]);
    await t.apply(
      orders((api) => addRoutes(api, false), { movedFrom }),
      { serves: { "GET /items": "no route" } },
    );
    await t.apply(
      orders((api) => addRoutes(api, false)),
      { serves: "same" },
    );
    expect(await statementCount(t)).toBe(1);
  });
}

story("a stack with movedFrom also applies to an empty state", async (t) => {
  await prepare(t);
  const movedFrom = { ...core("module.api[0]."), forget: perRouteAddresses(routes) };
  await t.apply(
    orders((api) => addRoutes(api), { movedFrom }),
    { serves: SERVES },
  );
});

story("control: old permissions that are not listed go before the new one exists", async (t) => {
  await prepare(t);
  await t.apply(bodyApi(routes), { serves: SERVES });
  await t.apply(
    orders((api) => addRoutes(api), { movedFrom: { ...core(), permissions: [] } }),
    { gap: true },
  );
});

story("control: deleting the old deployment in the apply that forgets the routes is a cycle", async (t) => {
  await prepare(t);
  await t.apply(perRouteApi(routes), { serves: SERVES });
  const movedFrom = { ...core(), deployment: undefined, forget: perRouteAddresses(routes) };
  await t.apply(
    orders((api) => addRoutes(api), { movedFrom }),
    { refused: /Cycle/ },
  );
});

story("giving the construct another id", async (t) => {
  await prepare(t);
  const version = (id: string, movedFrom?: RestApiMovedFrom) => (stack: TerraformStack) =>
    addRoutes(new RedeployableRestApi(stack, id, { name: "orders", stageName: "live", movedFrom }));
  await t.apply(version("old"), { serves: SERVES });
  const [restApi, stage, deployment] = ["rest_api", "stage", "deployment"].map(
    (it) => `aws_api_gateway_${it}.rest_old`,
  );
  const { calls } = await t.apply(version("new", { restApi, stage, deployment }), { serves: SERVES });
  expect(calls.map(({ operation }) => operation)).not.toContain("POST /restapis");
  expect(await statementCount(t)).toBe(1);
});
