import { modelRules } from "../../../lib/rules";
import { runRules } from "../../../lib/rules/engine";
import * as hcl from "../../rules/rest-api/hcl";
import { modelOfHcl } from "../../support/model";
import { story, type Story } from "../harness";

const { API, CREATE_FIRST, DEPLOYMENT, STAGE } = hcl;
const { api, body, deployedPut, deployment, openApi, put, routes, stage } = hcl;

const errorsIn = (text: string) =>
  runRules(modelRules, modelOfHcl(text))
    .filter(({ severity }) => severity === "error")
    .map(({ rule }) => rule);

/** Passes on a configuration in which the rule finds an error. */
function flagged(rule: string, text: string) {
  expect(errorsIn(text)).toContain(rule);
  return text;
}

/** Passes on a configuration in which no rule finds an error. */
function clean(text: string) {
  expect(errorsIn(text)).toEqual([]);
  return text;
}

const live = (serving) => Object.values<any>(serving.apigateway.apis)[0]?.stages.live; // eslint-disable-line @typescript-eslint/no-explicit-any
const probeRoutes = (t: Story) =>
  t.probe(
    "routes",
    (serving) =>
      Object.keys(live(serving)?.routes ?? {})
        .sort()
        .join(", ") || "down",
  );

const withPut = (document: object, ...settings: string[]) => api(...settings) + put(document) + deployedPut() + stage();
const ofBody = (triggers = "") => `triggers = { body = sha1(${API}.body)${triggers} }`;
const allowing = (Resource: string) => ({
  Version: "2012-10-17",
  Statement: [{ Effect: "Allow", Principal: "*", Action: "execute-api:Invoke", Resource }],
});

describe("AWS refuses the document or its deployment, and the fix is served", () => {
  const rows = [
    ["api-without-routes", {}, /doesn't contain any methods/, ["/a"]],
    ["route-without-integration", { "/a": { get: {} } }, /No integration defined/, ["/a"]],
    ["path-variable-clash", routes("/a/{x}", "/a/{y}/b"), /only one is allowed/, ["/a/{x}", "/a/{x}/b"]],
    ["invalid-route", routes("/a/{x}.json"), /path part only allow/, ["/a/{x}"]],
    ["rejected-import", { "/a": { get: hcl.proxyTo("example.com/") } }, /Invalid HTTP endpoint/, ["/a"]],
  ] as const;
  for (const [rule, paths, refusal, fixed] of rows) {
    story(rule, async (t) => {
      probeRoutes(t);
      await t.apply(flagged(rule, withPut(openApi(paths))), { fails: refusal });
      const serves = { routes: fixed.map((path) => `GET ${path}`).join(", ") };
      await t.apply(clean(withPut(openApi(routes(...fixed)))), { serves });
    });
  }

  story("private-api-without-policy", async (t) => {
    probeRoutes(t);
    const version = (more = {}) => withPut(openApi(undefined, more), 'endpoint_configuration { types = ["PRIVATE"] }');
    await t.apply(flagged("private-api-without-policy", version()), { fails: /doesn't have a resource policy/ });
    await t.apply(clean(version({ "x-amazon-apigateway-policy": allowing("*") })), { serves: { routes: "GET /a" } });
  });

  story("invalid-stage", async (t) => {
    probeRoutes(t);
    const fixed = withPut(openApi());
    await t.apply(flagged("invalid-stage", fixed.replace('"live"', '"v1.0"')), { fails: /Stage name only allows/ });
    await t.apply(clean(fixed), { serves: { routes: "GET /a" } });
  });

  story("duplicate-route", async (t) => {
    const fixed = api() + hcl.node("a", "a");
    const twice = fixed + hcl.node("b", "a", undefined, "depends_on = [aws_api_gateway_resource.a]");
    await t.apply(flagged("duplicate-route", twice), { jams: /already has this name/ });
    await t.apply(clean(fixed), { maxCalls: 0 });
  });

  story("stage-name-on-deployment", async (t) => {
    probeRoutes(t);
    const old = api() + put() + deployedPut('stage_name = "live"');
    await t.apply(flagged("stage-name-on-deployment", old), { refused: /"stage_name" is not expected here/ });
    await t.apply(clean(withPut(openApi())), { serves: { routes: "GET /a" } });
  });

  story("dependency-cycle", async (t) => {
    probeRoutes(t);
    // The data stands in for a function, which the provider would sleep on.
    const backend = (url: string) => hcl.block("terraform_data.fn", `input = ${url}`);
    const document = openApi({ "/a": { get: hcl.proxyTo("https://example.com/${terraform_data.fn.id}") } });
    const cyclic = backend(`${STAGE}.invoke_url`) + withPut(document);
    await t.apply(flagged("dependency-cycle", cyclic), { refused: /Cycle: / });
    const url = `"https://\${${API}.id}.execute-api.us-east-1.amazonaws.com/live"`;
    const onTheApi = backend(url) + api(body(document)) + deployment(ofBody(), CREATE_FIRST) + stage();
    await t.apply(flagged("dependency-cycle", onTheApi), { refused: /Cycle: / });
    const policy = allowing(`\${${API}.execution_arn}/*`);
    const selfish = api(`policy = jsonencode(${JSON.stringify(policy)})`);
    await t.apply(flagged("dependency-cycle", selfish), { refused: /Self-referential block/ });
    await t.apply(clean(backend(url) + withPut({ ...document, "x-amazon-apigateway-policy": policy })), {
      serves: { routes: "GET /a" },
    });
  });
});

describe("the apply succeeds but serves the wrong thing, and the fix does not", () => {
  story("stage-replaced-with-deployment", async (t) => {
    probeRoutes(t);
    const rule = "stage-replaced-with-deployment";
    const version = (...paths: string[]) => api(body(openApi(routes(...paths))));
    const chain = deployment(ofBody()) + stage(`lifecycle { replace_triggered_by = [${DEPLOYMENT}.id] }`);
    await t.apply(flagged(rule, version("/a") + chain), { serves: { routes: "GET /a" } });
    await t.apply(flagged(rule, version("/b") + chain), { gap: "routes" });
    const fixed = deployment(ofBody(), CREATE_FIRST) + stage();
    await t.apply(clean(version("/c") + fixed), { serves: { routes: "GET /c" } });
  });

  story("policy-inside-body", async (t) => {
    t.probe("policy", (serving) => live(serving)?.policy?.Statement[0].Resource ?? "none");
    const inBody = (resource: string) =>
      api(body(openApi(undefined, { "x-amazon-apigateway-policy": allowing(resource) }))) +
      deployment(ofBody(), CREATE_FIRST) +
      stage();
    const [one, two] = ["arn:aws:execute-api:*:*:*/live/*", "arn:aws:execute-api:*:*:*/live/GET/a"];
    await t.apply(flagged("policy-inside-body", inBody(one)), { serves: { policy: one } });
    await t.apply(flagged("policy-inside-body", inBody(two)), { serves: { policy: two }, stale: true });
    const fixed =
      `locals { policy = jsonencode(${JSON.stringify(allowing(two))}) }\n` +
      api(body(), "policy = local.policy") +
      deployment(ofBody(", policy = sha1(local.policy)"), CREATE_FIRST) +
      stage();
    await t.apply(clean(fixed), { serves: { policy: two } });
  });

  story("body-beside-routes", async (t) => {
    t.probe("extra", (serving) => (live(serving)?.routes["GET /extra"] ? "served" : "missing"));
    const mixed = (path: string) =>
      api(body(openApi(routes(path)))) +
      hcl.route("extra") +
      deployment(ofBody(), "depends_on = [aws_api_gateway_integration.extra]", CREATE_FIRST) +
      stage();
    await t.apply(flagged("body-beside-routes", mixed("/a")), { serves: { extra: "served" } });
    await t.apply(flagged("body-beside-routes", mixed("/b")), { serves: { extra: "missing" }, drifts: true });
    const resources = ["resource", "method", "integration"].map((type) => `aws_api_gateway_${type}.extra`);
    await t.terraform.succeed(["state", "rm", ...resources]);
    const fixed = (path: string) =>
      api(body(openApi(routes(path, "/extra")))) + deployment(ofBody(), CREATE_FIRST) + stage();
    await t.apply(clean(fixed("/b")), { serves: { extra: "served" } });
    await t.apply(clean(fixed("/c")), { serves: "same" });
  });

  story("ignored-security", async (t) => {
    t.probe("auth", (serving) => live(serving)?.routes["GET /a"].auth ?? "down");
    const security = [{ iam: [] }];
    const iam = { type: "apiKey", name: "Authorization", in: "header", "x-amazon-apigateway-authtype": "awsSigv4" };
    const version = (own = {}) =>
      withPut(
        openApi(
          { "/a": { get: { ...hcl.proxyTo(), ...own } } },
          { security, components: { securitySchemes: { iam } } },
        ),
      );
    await t.apply(flagged("ignored-security", version()), { serves: { auth: "NONE" } });
    await t.apply(clean(version({ security })), { serves: { auth: "AWS_IAM" } });
  });

  story("route-outlives-removal, in merge mode", async (t) => {
    probeRoutes(t);
    const version = (mode: string, ...paths: string[]) =>
      api(body(openApi(routes(...paths))), `put_rest_api_mode = "${mode}"`) +
      deployment(ofBody(), CREATE_FIRST) +
      stage();
    await t.apply(version("merge", "/a", "/b"));
    await t.apply(version("merge", "/a"), { serves: { routes: "GET /a" }, stale: true });
    await t.apply(version("overwrite", "/a", "/c"), { serves: { routes: "GET /a, GET /c" } });
  });
});
