import { join, resolve } from "node:path";
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { findings } from "cdktf-safe-aws/testing";
import ts from "typescript";
import { newStack, uncheckedJson } from "../../support/stack";
import { EVERYTHING } from "./everything";
import { commentsOf, execute } from "./execute";
import { adoptFrom, bodyWith, edgeFunction, EXECUTION_ARN, forward, group, LISTENER, rule, stagedApi } from "./states";

const pinned = adoptFrom(EVERYTHING);
const inTable = adoptFrom(EVERYTHING, "--table", LISTENER);
const policy = { Statement: [{ Effect: "Allow", Resource: `${EXECUTION_ARN}/*` }] };
const root = { security: [{ api_key: [] }], "x-amazon-apigateway-policy": policy };
const withBody = adoptFrom(stagedApi({ body: bodyWith({}, root) }));

function stackOf(source: string) {
  const stack = newStack();
  const east = new AwsProvider(stack, "east", { alias: "east", region: "us-east-1" });
  return { stack, adopted: execute(source)(stack, { east }) };
}
const documentOf = (source: string) => uncheckedJson(stackOf(source).stack).locals.rest_orders_document;

test("what is printed type-checks, with nothing unused", () => {
  const project = resolve(__dirname, "../../..");
  const outputs = [pinned, inTable, withBody, adoptFrom([])];
  const modules = new Map(outputs.map(({ out }, index) => [join(project, `printed-${index}.ts`), out]));
  const { config } = ts.readConfigFile(join(project, "examples/tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, join(project, "examples"));
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => modules.get(name) ?? ts.sys.readFile(name);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  const program = ts.createProgram([...modules.keys()], { ...options, noUnusedLocals: true }, host);
  const errors = [...modules.keys()]
    .map((name) => program.getSourceFile(name))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
  expect(ts.formatDiagnostics(errors, host)).toBe("");
}, 120_000);

test.each([
  ["pinned rules", pinned],
  ["a table", inTable],
])("with %s, all but the distribution is moved or forgotten, with no finding and no secret", (_, { out, err }) => {
  expect(err).toBe("");
  expect(out).not.toContain("SECRET");
  const { stack } = stackOf(out);
  expect(findings(stack)).toEqual([]);
  const { moved, removed, variable } = uncheckedJson(stack);
  const taken = [...moved, ...removed].map(({ from }) => from);
  const left = EVERYTHING.map(({ type, name }) => `${type}.${name}`).filter((address) => !taken.includes(address));
  expect(left).toEqual(["aws_cloudfront_distribution.site"]);
  expect(Object.keys(variable).filter((name) => !variable[name].sensitive)).toEqual(["auth_package"]);
});

test("groups and rules keep their settings, and refer to each other", () => {
  const { resource } = uncheckedJson(stackOf(pinned.out).stack);
  expect(resource.aws_lb_target_group.target_group_web).toMatchObject({
    health_check: { path: "/up", port: "8081", interval: 10, timeout: 5, matcher: "200" },
    stickiness: { type: "app_cookie", cookie_name: "cart", cookie_duration: 60 },
    deregistration_delay: "20",
    load_balancing_cross_zone_enabled: "false",
  });
  const rules = resource.aws_lb_listener_rule;
  expect(rules.listener_rule_old.action[0].redirect).toEqual({
    status_code: "HTTP_301",
    port: "443",
    protocol: "HTTPS",
    query: "",
  });
  expect(rules.listener_rule_canary.action[0].forward).toEqual({
    stickiness: { enabled: true, duration: 30 },
    target_group: [
      { arn: "${aws_lb_target_group.target_group_web.arn}", weight: 90 },
      { arn: expect.stringContaining("targetgroup/elsewhere"), weight: 10 },
    ],
  });
  expect(rules.listener_rule_private.action[0].authenticate_oidc).toMatchObject({
    client_secret: "${var.private_client_secret}",
    scope: "openid email",
    session_timeout: 60,
  });
  expect(resource.aws_lambda_function.lambda_edge_auth.provider).toBe("aws.east");
});

test("per-route resources become the same definition", () => {
  const { paths, components, ...settings } = documentOf(pinned.out);
  expect(paths["/list"].get).toMatchObject({
    security: [{ pool: ["read"] }],
    parameters: [{ name: "page", in: "query", required: true }],
    requestBody: { content: { "application/json": { schema: { $ref: "#/components/schemas/List" } } } },
  });
  expect(paths["/mapped"].get["x-amazon-apigateway-integration"]).toMatchObject({
    type: "aws",
    passthroughBehavior: "never",
    responses: { "gone.*": { statusCode: "404" } },
  });
  expect(components.schemas).toMatchObject({ List: { items: { $ref: "#/components/schemas/Empty" } }, Empty: {} });
  expect(components.securitySchemes.tenant["x-amazon-apigateway-authorizer"]).toMatchObject({
    identitySource: "method.request.header.X-Tenant, context.path",
    authorizerResultTtlInSeconds: 0,
  });
  expect(settings["x-amazon-apigateway-minimum-compression-size"]).toBe(0);
  expect(settings["x-amazon-apigateway-gateway-responses"]).toEqual({ THROTTLED: { statusCode: "503" } });
});

test("exactly the functions that had a permission get one", () => {
  const { permissions } = stackOf(pinned.out).adopted.ordersApi;
  expect((permissions as { functionNameInput: string }[]).map((it) => it.functionNameInput.split(":")[6])).toEqual([
    "list",
    "mapped",
  ]);
});

test("a body's policy names the API by reference, and its ignored root security stays without effect", () => {
  const document = documentOf(withBody.out);
  expect(document["x-amazon-apigateway-policy"].Statement[0].Resource).toBe(
    "${aws_api_gateway_rest_api.rest_orders.execution_arn}/*",
  );
  expect(document.paths["/a"].get.security).toBeUndefined();
  expect(commentsOf(withBody.out)).toContain("root `security` is left out");
});

test("text from the state stays text, in code, in comments and in a terminal", () => {
  const text = 'a\nb\r`${x}` */ \\ " \u001b[31m \u2028 \u202e \0 é';
  const key = `${text} ${"long ".repeat(30)}@ts-nocheck`;
  const { out } = adoptFrom([
    edgeFunction("text", { code: text }, { index_key: key }),
    group("web", { tags: JSON.parse('{"__proto__": "kept"}') }, { module: 'module.a["b c"]' }),
    rule("stays", 1, forward("web"), { condition: [{ [`new\n${text}`]: 1 }] }, { index_key: key }),
  ]);
  expect(out).not.toMatch(/[^\P{Cc}\n]|[\u2028\u202e]|\/\/ *@/u);
  const { stack, adopted } = stackOf(out);
  expect(Object.values<{ program?: { text: string } }>(adopted)[0].program.text).toBe(text);
  const { moved, resource } = uncheckedJson(stack);
  expect(moved.map(({ from }) => from)).toEqual([
    expect.stringContaining('aws_cloudfront_function.text["a\\nb\\r`$${x}`'),
    'module.a["b c"].aws_lb_target_group.web',
  ]);
  expect(JSON.stringify(resource.aws_lb_target_group)).toContain("kept");
});
