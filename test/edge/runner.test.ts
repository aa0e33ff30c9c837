import { Fn, TerraformVariable } from "cdktf";
import { EdgeCode, SafeEdgeFunction, type SafeEdgeFunctionProps } from "cdktf-safe-aws";
import { runEdgeFunction, type RunEdgeFunctionOptions } from "cdktf-safe-aws/testing";
import { newStack } from "../support/stack";
import { handler } from "./site";

const run = (code: string, options?: RunEdgeFunctionOptions, props: Partial<SafeEdgeFunctionProps> = {}) =>
  runEdgeFunction(new SafeEdgeFunction(newStack(), "fn", { code: EdgeCode.fromInline(code), ...props }), options);

/** Runs a handler that answers with the value of an expression. */
async function evaluate(expression: string, options?: RunEdgeFunctionOptions, props?: Partial<SafeEdgeFunctionProps>) {
  const code = `import cf from "cloudfront"
    async function handler(event) { return { statusCode: 200, body: JSON.stringify(${expression}) }; }`;
  return JSON.parse((await run(code, options, props)).body as string);
}

const withStore = { keyValueStore: { arn: "arn" } };
const token = new TerraformVariable(newStack(), "x", {}).stringValue;

test("a request is made from a few fields, in CloudFront's shape", async () => {
  const request = {
    uri: "/a?x=1&x=%20&y",
    querystring: { z: "=" },
    headers: { Accept: "*/*" },
    cookies: { id: ["1", "2"] },
  };
  expect(await run(handler(), { request })).toStrictEqual({
    method: "GET",
    uri: "/a",
    querystring: {
      x: { value: "1", multiValue: [{ value: "1" }, { value: "%20" }] },
      y: { value: "" },
      z: { value: "=" },
    },
    headers: { host: { value: "example.com" }, accept: { value: "*/*" } },
    cookies: { id: { value: "1", multiValue: [{ value: "1" }, { value: "2" }] } },
  });
});

test("a cookie header becomes cookies", async () => {
  const { headers, cookies } = await run(handler(), { request: { headers: { Cookie: "a=1; b=x=y" } } });
  expect([headers, cookies]).toEqual([{ host: { value: "example.com" } }, { a: { value: "1" }, b: { value: "x=y" } }]);
});

test("a response makes it a viewer-response", async () => {
  const options = { response: { statusCode: 304 }, viewerIp: "192.0.2.7" };
  const seen = await evaluate("[event.context.eventType, event.response.statusDescription, event.viewer.ip]", options);
  expect(seen).toEqual(["viewer-response", "Not Modified", "192.0.2.7"]);
});

test("the store answers in each format, and rejects a key that it lacks", async () => {
  const reads = `await Promise.all([cf.kvs().get("a"), cf.kvs().get("a", { format: "json" }),
    cf.kvs().get("a", { format: "bytes" }).then((bytes) => bytes.toString("hex")), cf.kvs().exists("constructor"),
    cf.kvs().get("b").catch(() => "missing"), cf.kvs().meta().then((meta) => meta.keyCount)])`;
  expect(await evaluate(reads, { store: { a: "[1]" } }, withStore)).toEqual([
    "[1]",
    [1],
    "5b315d",
    false,
    "missing",
    1,
  ]);
});

test("it has CloudFront's modules and globals, and not Node's", async () => {
  const hash = 'require("crypto").createHash("md5").update("").digest("hex")';
  expect(await evaluate(`[${hash}, typeof Buffer, typeof process, typeof setTimeout, typeof fetch]`)).toEqual([
    "d41d8cd98f00b204e9800998ecf8427e",
    "function",
    ...Array(3).fill("undefined"),
  ]);
  await expect(evaluate('require("fs")')).rejects.toThrow('has no module "fs"');
  await expect(evaluate('eval("1")')).rejects.toThrow("Code generation");
  await expect(evaluate("undeclared = 1")).rejects.toThrow("undeclared is not defined");
  await expect(evaluate("1", {}, { runtime: "cloudfront-js-1.0" })).rejects.toThrow('no module "cloudfront"');
});

test("logs and origin changes reach the test", async () => {
  const [log, onOriginChange] = [jest.fn(), jest.fn()];
  await evaluate('[console.log(1), cf.updateRequestOrigin({ domainName: "a" })]', { log, onOriginChange });
  expect(log.mock.calls).toEqual([["1"]]);
  expect(onOriginChange.mock.calls).toEqual([["updateRequestOrigin", { domainName: "a" }]]);
});

test("a constant with a token needs a value, and the others keep theirs", async () => {
  const props = { constants: { A: [token], B: "${b}" } };
  expect(await evaluate("[A, B]", { constants: { A: 1 } }, props)).toEqual([1, "${b}"]);
  await expect(evaluate("A", {}, props)).rejects.toThrow("the constant A holds a token");
  await expect(evaluate("A", { constants: { C: 1 } }, props)).rejects.toThrow("no constant C");
});

test("an error in the code points at the user's line", async () => {
  const code = 'import cf from\n"cloudfront";\nfunction handler() { throw new Error("no"); }';
  await expect(run(code, {}, { constants: { A: 1 } })).rejects.toMatchObject({
    stack: expect.stringContaining("shop/fn:3"),
  });
});

test.each([
  ["function handler() {}", {}, "the handler returned null"],
  [handler(), { response: {} }, "Return a response with a statusCode"],
  ['function handler(e) { e.request.uri = "index.html"; return e.request; }', {}, "Start it with /"],
  ['function handler() { return { statusCode: 301, headers: { location: "/" } }; }', {}, 'headers["location"] as "/"'],
  [`\nexport ${handler()}`, {}, "exports nothing (line 2)"],
  ["function main() {}", {}, "no top-level function named handler"],
  ["\nfunction (", {}, "syntax error on line 2"],
  [Fn.file("a.js"), {}, "only Terraform knows it"],
  ['require("cloudfront").kvs();', { store: {} }, "the function has no store"],
])("what cannot run is refused with the cause (%#)", async (code, options, cause) => {
  await expect(run(code, options)).rejects.toThrow(cause);
});

test("a store that is not ours needs its keys from the test", async () => {
  await expect(evaluate("cf.kvs()", {}, withStore)).rejects.toThrow("keys of its store are not known");
});
