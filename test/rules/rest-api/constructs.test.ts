import { LambdaFunction } from "@cdktf/provider-aws/lib/lambda-function";
import { OpenApi, RedeployableRestApi, RestIntegration } from "cdktf-safe-aws";
import { modelOfJson } from "../../../lib/model";
import { describeFindings } from "../../../lib/report/finding";
import { findingAsText } from "../../../lib/report/text";
import { runRules } from "../../../lib/rules/engine";
import { restApiRules } from "../../../lib/rules/rest-api";
import { checkedJson, newStack } from "../../support/stack";

const backend = RestIntegration.http("https://example.com/");

function build(props, routes: string[] = ["/a"]) {
  const stack = newStack();
  const fn = new LambdaFunction(stack, "fn", { functionName: "fn", role: "role" });
  const api = new RedeployableRestApi(stack, "orders", { name: "orders", stageName: "live", ...props(fn) });
  for (const path of routes) api.addRoute("GET", path, RestIntegration.lambda(fn));
  return { stack, fn, api };
}

const findingsIn = (stack) => describeFindings(runRules(restApiRules, modelOfJson(stack.toTerraform())));
const document = (more) => ({ openapi: "3.0.1", paths: { "/b": { get: { responses: {} } } }, ...more });

test("an API with a filled-in document, whose function holds its URL, has no findings", () => {
  const components = { securitySchemes: { key: { type: "apiKey", name: "x-api-key", in: "header" } } };
  const { stack, fn, api } = build((routed) => ({
    openApi: OpenApi.fromObject(document({ security: [{ key: [] }], components, "x-owner": "${fn}" }), {
      values: { fn: routed.arn },
      integrations: { "GET /b": RestIntegration.lambda(routed) },
    }),
  }));
  fn.putEnvironment({ variables: { URL: api.url } });
  expect(findingsIn(stack)).toEqual([]);
});

test.each([
  ["api-without-routes", {}, [], "call `addRoute`"],
  ["invalid-route", {}, ["/a b"], 'the path "/a b"'],
  ["path-variable-clash", {}, ["/a/{x}", "/a/{y}/b"], '"{y}" beside "{x}"'],
  ["invalid-stage", { stageName: "v1.0" }, ["/a"], '"v1.0"'],
  ["private-api-without-policy", { endpointType: "PRIVATE" }, ["/a"], "call `attachPolicy`"],
  ["route-without-integration", { openApi: OpenApi.fromObject(document({})) }, ["/a"], "`defaultIntegration`"],
  [
    "ignored-security",
    {
      openApi: OpenApi.fromObject(
        document({
          security: [{ session: [] }],
          components: { securitySchemes: { session: { type: "apiKey", name: "Authorization", in: "header" } } },
        }),
        { defaultIntegration: backend },
      ),
    },
    [],
    'call `addAuthorizer` with an authorizer named "session"',
  ],
  [
    "invalid-mapping",
    { openApi: OpenApi.fromObject(document({}), { defaultIntegration: RestIntegration.http("https://a/{id}") }) },
    [],
    '"GET /b" has {id} in its address',
  ],
  [
    "rejected-import",
    {
      openApi: OpenApi.fromObject(document({ components: { schemas: { a_b: {} } } }), { defaultIntegration: backend }),
    },
    ["/a"],
    '"a_b" is not alphanumeric',
  ],
])("%s stops the synth, in the construct's terms", (rule, props, routes, words) => {
  const { stack } = build(() => props, routes);
  const findings = findingsIn(stack);
  expect(findings).toMatchObject([{ rule, severity: "error", construct: "shop/orders" }]);
  expect(findingAsText(findings[0]!)).toContain(words);
  expect(() => checkedJson(stack)).toThrow(rule);
});

test("a function that reads the stage's URL is told to use the construct's", () => {
  const { stack, fn, api } = build(() => ({}));
  fn.putEnvironment({ variables: { URL: api.stage.invokeUrl } });
  expect(findingsIn(stack)).toMatchObject([
    { rule: "dependency-cycle", construct: "shop/fn", fix: expect.stringContaining("`url` of RedeployableRestApi") },
  ]);
  expect(() => checkedJson(stack)).toThrow("shop/fn reads `invokeUrl` of shop/orders (aws_api_gateway_stage.");
});
