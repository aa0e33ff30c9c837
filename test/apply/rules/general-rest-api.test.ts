import { aws, block, CREATE_FIRST, lifecycle } from "../../rules/general/hcl";
import { story, type Story } from "../harness";
import { onStage, request } from "../rest-api/requests";
import { proves } from "./proof";

const [A, B] = ["https://a.example.com", "https://b.example.com"];
const API = "rest_api_id = aws_api_gateway_rest_api.api.id";
const api = (...more: string[]) => aws("api_gateway_rest_api.api", 'name = "orders"', ...more);
const deployment = (...more: string[]) => aws("api_gateway_deployment.d", API, ...more);
const stage = (name = "live", ...more: string[]) =>
  aws("api_gateway_stage.s", API, `stage_name = "${name}"; deployment_id = aws_api_gateway_deployment.d.id`, ...more);
const following = (...addresses: string[]) =>
  lifecycle("create_before_destroy = true", `replace_triggered_by = [${addresses.join(", ")}]`);

function body(uri: string, more = {}): string {
  const integration = { type: "http_proxy", httpMethod: "GET", uri };
  const paths = { "/": { get: { responses: {}, "x-amazon-apigateway-integration": integration } } };
  return `body = jsonencode(${JSON.stringify({ openapi: "3.0.1", info: { title: "orders", version: "1" }, paths, ...more })})`;
}
const OF_BODY = "triggers = { body = sha1(aws_api_gateway_rest_api.api.body) }";
const deployed = api(body(A)) + deployment(OF_BODY, CREATE_FIRST);

const [METHOD, INTEGRATION] = ["aws_api_gateway_method.m", "aws_api_gateway_integration.i"];
const ROOT = `${API}; resource_id = aws_api_gateway_rest_api.api.root_resource_id`;
const route = (uri: string, verb = `${METHOD}.http_method`, ...more: string[]) =>
  aws("api_gateway_method.m", ROOT, 'http_method = "GET"; authorization = "NONE"') +
  aws(
    "api_gateway_integration.i",
    ROOT,
    `http_method = ${verb}; type = "HTTP_PROXY"; integration_http_method = "GET"; uri = "${uri}"`,
    ...more,
  );

const allowing = (Sid: string) => ({
  Version: "2012-10-17",
  Statement: [{ Sid, Effect: "Allow", Principal: "*", Action: "execute-api:Invoke", Resource: "*" }],
});
const POLICY = "aws_api_gateway_rest_api_policy.p";
const indentedPolicy = (sid: string) => `policy = ${JSON.stringify(JSON.stringify(allowing(sid), null, "\t"))}`;
const policy = (sid: string, ...more: string[]) =>
  aws("api_gateway_rest_api_policy.p", API, indentedPolicy(sid), ...more);
const probePolicy = (t: Story) =>
  t.probe(
    "policy",
    onStage((live) => live.policy?.Statement[0].Sid),
  );

async function createDomain(t: Story): Promise<(stageName: string, ...more: string[]) => string> {
  await t.aws.call("apigateway", "CreateDomainName", { domainName: "api.example.com" });
  t.probe("domain", request("GET /", { host: "api.example.com" }));
  return (stageName, ...more) =>
    aws(
      "api_gateway_base_path_mapping.m",
      `api_id = aws_api_gateway_rest_api.api.id; domain_name = "api.example.com"; stage_name = ${stageName}`,
      ...more,
    );
}

proves("deleted-while-in-use", "a redeployment", async ({ t, fixed, apply }) => {
  const version = (uri: string) => api(body(uri)) + deployment(OF_BODY, fixed ? CREATE_FIRST : "") + stage();
  t.probe("root", request("GET /"));
  await apply(version(A));
  await apply(version(B), { jams: /Active stages/ }, { serves: { root: B } });
});

proves("deleted-while-in-use", "renaming a mapped stage", async ({ t, fixed, apply }) => {
  const mapping = (await createDomain(t))("aws_api_gateway_stage.s.stage_name");
  const version = (name: string) => deployed + stage(name, fixed ? CREATE_FIRST : "") + mapping;
  await apply(version("old"));
  await apply(version("new"), { jams: /remove all base path mappings/ }, { serves: { domain: A } });
});

proves("missing-order", "a mapping before its stage", async ({ t, fixed, apply }) => {
  const mapping = (await createDomain(t))('"live"', fixed ? "depends_on = [aws_api_gateway_stage.s]" : "");
  await apply(
    deployed + stage("live", CREATE_FIRST) + mapping,
    { jams: /Invalid stage identifier/ },
    { delaySeconds: 0.3 },
  );
});

proves("missing-order", "an integration before its method", async ({ fixed, apply }) => {
  const version = api() + route(A, '"GET"', fixed ? `depends_on = [${METHOD}]` : "");
  await apply(version, { jams: /Invalid Method identifier/ }, { delaySeconds: 0.3, slow: /authorizationType/ });
});

proves("missing-order", "a deployment before its routes", async ({ fixed, apply }) => {
  const triggers = 'triggers = { file = filesha1("main.tf") }';
  const version =
    api() + route(A) + deployment(triggers, fixed ? `depends_on = [${INTEGRATION}]` : "", CREATE_FIRST) + stage();
  await apply(version, { jams: /deployments/ }, { delaySeconds: 0.3, slow: /HTTP_PROXY/ });
});

proves("stale-snapshot", "triggers that hash ids", async ({ t, fixed, apply }) => {
  const triggers = `triggers = { ids = sha1(jsonencode([${METHOD}.id, ${INTEGRATION}.id])) }`;
  const version = (uri: string) =>
    api() + route(uri) + deployment(triggers, fixed ? following(METHOD, INTEGRATION) : CREATE_FIRST) + stage();
  t.probe("root", request("GET /"));
  await apply(version(A));
  await apply(version(B), { stale: true }, { serves: { root: B } });
});

proves("stale-snapshot", "a policy that the triggers leave out", async ({ t, fixed, apply }) => {
  const followed = following(METHOD, INTEGRATION, ...(fixed ? [POLICY] : []));
  const version = (sid: string) =>
    api() + route(A) + policy(sid) + deployment(`depends_on = [${POLICY}]`, followed) + stage();
  probePolicy(t);
  await apply(version("Old"));
  await apply(version("New"), { stale: true }, { serves: { policy: "New" } });
});

proves("never-settles", "a hash of the policy as it is read back", async ({ t, fixed, apply }) => {
  const unsafe = `triggers = { policy = sha1(aws_api_gateway_rest_api.api.policy) }; ${following(METHOD, INTEGRATION)}`;
  const settings = fixed ? following(METHOD, INTEGRATION, "aws_api_gateway_rest_api.api") : unsafe;
  const version = (sid: string) => api(indentedPolicy(sid)) + route(A) + deployment(settings) + stage();
  probePolicy(t);
  await apply(version("Old"), { fails: /inconsistent final plan/ }, { serves: { policy: "Old" } });
  if (fixed) await apply(version("New"), undefined, { serves: { policy: "New" } });
});

story("never-settles: provider 6.25 reads a separate policy back as it planned it", async (t) => {
  const triggers = `triggers = { policy = sha1(${POLICY}.policy) }`;
  const version = (sid: string) =>
    api() + route(A) + policy(sid) + deployment(triggers, following(METHOD, INTEGRATION)) + stage();
  probePolicy(t);
  await t.apply(version("Old"));
  await t.apply(version("New"), { serves: { policy: "New" } });
});

proves("never-settles", "a hash of whole resources", async ({ fixed, apply }) => {
  const triggers = `triggers = { all = sha1(jsonencode([${METHOD}, ${INTEGRATION}])) }; ${CREATE_FIRST}`;
  await apply(api() + route(A) + deployment(fixed ? following(METHOD, INTEGRATION) : triggers) + stage(), {
    drifts: true,
  });
});

proves("lost-with-parent", "the settings of a triggered stage", async ({ t, fixed, apply }) => {
  const version = (revision: number) =>
    deployed +
    block("resource", "terraform_data.t", `input = ${revision}`) +
    stage("live", fixed ? "" : lifecycle("replace_triggered_by = [terraform_data.t]")) +
    aws(
      "api_gateway_method_settings.all",
      API,
      'stage_name = aws_api_gateway_stage.s.stage_name; method_path = "*/*"',
      "settings { throttling_burst_limit = 5; throttling_rate_limit = 5 }",
    );
  t.probe(
    "limit",
    onStage((live) => live.method_settings["*/*"]?.throttlingBurstLimit),
  );
  await apply(version(1), undefined, { serves: { limit: 5 } });
  await apply(version(2), { drifts: true }, { serves: { limit: fixed ? 5 : null } });
});

proves("two-owners", "a put beside a policy", async ({ t, fixed, apply }) => {
  const PUT = "aws_api_gateway_rest_api_put.put";
  const version = (uri: string) =>
    api() +
    aws(
      "api_gateway_rest_api_put.put",
      API,
      "fail_on_warnings = true",
      body(uri, fixed ? { "x-amazon-apigateway-policy": allowing("Office") } : {}),
    ) +
    (fixed ? "" : policy("Office", `depends_on = [${PUT}]`)) +
    deployment(following(PUT, ...(fixed ? [] : [POLICY]))) +
    stage();
  probePolicy(t);
  await apply(version(A), undefined, { serves: { policy: "Office" } });
  await apply(version(B), { drifts: true }, { serves: { policy: fixed ? "Office" : null } });
});

story("two-owners: provider 6.25 puts a separate policy back after it imports a body", async (t) => {
  const version = (uri: string) =>
    api(body(uri)) + policy("Office") + deployment(following("aws_api_gateway_rest_api.api", POLICY)) + stage();
  probePolicy(t);
  await t.apply(version(A));
  const { calls } = await t.apply(version(B), { serves: { policy: "Office" } });
  expect(calls.slice(0, 2).map(({ operation }) => operation.split(" ")[0])).toEqual(["PUT", "PATCH"]);
});
