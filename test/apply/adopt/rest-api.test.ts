import { ApiGatewayStage } from "@cdktf/provider-aws/lib/api-gateway-stage";
import type { TerraformStack } from "cdktf";
import { story, type Json, type Story } from "../harness";
import { onStage, request } from "../rest-api/requests";
import { createFunctions, HOST, probeRequests } from "../rest-api/support";
import { API_KEY, BACKEND_KEY, PER_ROUTE, TIER, TWO_STAGES, WITH_BODY } from "./rest-hcl";
import {
  adopt,
  destroyedBy,
  edited,
  goBack,
  inModule,
  MODULE,
  setVariables,
  stackOf,
  withoutMovedFrom,
} from "./support";

const LEGACY = `https://example.com/${TIER}`;

/** All that API Gateway holds for each method, without the ids that an import draws anew. */
async function definitionOf(t: Story): Promise<Json> {
  const [{ id: restApiId }] = (await t.aws.call("apigateway", "GetRestApis")).items;
  const all = async (operation: string) => (await t.aws.call("apigateway", operation, { restApiId })).items;
  const validators = await all("GetRequestValidators");
  const methods = (await all("GetResources")).flatMap(({ path, resourceMethods = {} }: Json) =>
    Object.entries<Json>(resourceMethods).map(([verb, method]) => {
      const { validateRequestBody } = validators.find(({ id }: Json) => id === method.requestValidatorId) ?? {};
      const { type, uri, httpMethod, requestParameters, timeoutInMillis } = method.methodIntegration;
      const integration = [type, uri, httpMethod, { ...requestParameters }, timeoutInMillis ?? 29000];
      return [
        `${verb} ${path}`,
        [{ ...method.requestParameters }, { ...method.requestModels }, validateRequestBody, integration],
      ];
    }),
  );
  const models = (await all("GetModels")).map(({ name, schema }: Json) => [name, JSON.parse(schema)]);
  return { methods: Object.fromEntries(methods), models };
}

story("an API with a body, and all that hangs on its stage, is adopted as printed", async (t) => {
  await createFunctions(t, "list");
  probeRequests(t, "GET /legacy", "GET /orders");
  t.probe("client", request("GET /v1/orders", { host: HOST, apiKey: API_KEY }));
  const rates = (stage: Json) => ["*/*", "orders/GET"].map((it) => stage.method_settings[it]?.throttlingRateLimit);
  t.probe(
    "limits",
    onStage((stage) => [rates(stage), stage.usage_plans.partners?.quota.limit, stage.binary_media_types]),
  );
  const serves = {
    "GET /legacy": LEGACY,
    "GET /orders": "forbidden",
    client: "list",
    limits: [[50, 5], 1000, ["image/png"]],
  };
  await t.apply(inModule(WITH_BODY), { serves });

  const { source, stateFile } = await adopt(t);
  expect(source).not.toMatch(new RegExp(`${API_KEY}|${TIER}|KEEP\\.`));
  setVariables(t, source, { tier: TIER });
  expect(await destroyedBy(await t.apply(stackOf(source), { serves }))).toEqual(["aws_api_gateway_deployment"]);

  await goBack(t, stateFile, inModule(WITH_BODY));
  const again = (await adopt(t)).source;
  await t.apply(stackOf(again), { serves });
  const changed = edited(withoutMovedFrom(again), ["https://example.com/", "https://example.org/"]);
  await t.apply(stackOf(changed), { serves: { ...serves, "GET /legacy": `https://example.org/${TIER}` } });
});

story("of two stages on one deployment, one is adopted as printed, and the other keeps its snapshot", async (t) => {
  for (const stage of ["live", "trial"]) t.probe(stage, request("GET /legacy", { stage }));
  const before = "https://example.com/";
  await t.apply(inModule(TWO_STAGES), { serves: { live: before, trial: before } });

  const { source } = await adopt(t);
  setVariables(t, source, { tier: TIER });
  const [, deploymentId] = /deployment_id must now be the text "(\w+)"/.exec(source)!;
  const keep = (stack: TerraformStack, { shopProdApi: api }: Json) =>
    new ApiGatewayStage(stack, "trial", { restApiId: api.restApi.id, stageName: "trial", deploymentId }).moveFromId(
      `${MODULE}.aws_api_gateway_stage.trial`,
    );
  expect(await destroyedBy(await t.apply(stackOf(source, keep), { serves: "same" }))).toEqual([]);

  const changed = edited(withoutMovedFrom(source), [before, "https://example.org/"]);
  await t.apply(stackOf(changed, keep), { serves: { live: "https://example.org/", trial: before } });
});

story.alsoOnTofu("an API of per-route resources is adopted as printed, and can then lose a route", async (t) => {
  await createFunctions(t, "list", "guard");
  const serves = {
    "GET /orders/7": "list behind guard",
    "POST /orders": "list behind iam",
    "GET /legacy": LEGACY,
    "GET /ping": "mock",
  };
  probeRequests(t, ...Object.keys(serves));
  t.probe(
    "details",
    onStage(({ routes, policy, gateway_responses: errors }) => {
      const { responseParameters, responseTemplates } = routes["GET /ping"].responses["200"];
      const { authorizerResultTtlInSeconds, identitySource } = routes["GET /orders/{id}"].authorizer;
      const ping = [routes["GET /ping"].request_templates, responseParameters, responseTemplates];
      return [policy, errors, ping, authorizerResultTtlInSeconds, identitySource];
    }),
  );
  await t.apply(inModule(PER_ROUTE), { serves });
  const before = await definitionOf(t);

  const { source } = await adopt(t);
  expect(source).not.toMatch(new RegExp(`${BACKEND_KEY}|${TIER}|KEEP\\.|arn:aws:execute-api`));
  setVariables(t, source, { tier: TIER, x_key: `'${BACKEND_KEY}'` });
  expect(await destroyedBy(await t.apply(stackOf(source), { serves: "same" }))).toEqual([]);
  expect(await definitionOf(t)).toEqual(before);

  const shorter = edited(withoutMovedFrom(source), [/\w+\.addRoute\("GET", "\/legacy"[^;]*;/, ""]);
  await t.apply(stackOf(shorter), { serves: { ...serves, "GET /legacy": "no route" } });
});
