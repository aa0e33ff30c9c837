import { Testing } from "cdktf";
import { runEdgeFunction } from "cdktf-safe-aws/testing";
import { StaticSiteStack } from "../../examples/static-site/stack";

const { route, securityHeaders } = new StaticSiteStack(Testing.app(), "static-site");

test.each([
  ["/", "/index.html"],
  ["/docs", "/docs/index.html"],
  ["/docs/", "/docs/index.html"],
  ["/v1.2/notes", "/v1.2/notes/index.html"],
  ["/logo.svg", "/logo.svg"],
])("%s is served from %s", async (uri, object) => {
  expect(await runEdgeFunction(route, { request: { uri } })).toMatchObject({ uri: object });
});

test("a page that has moved redirects", async () => {
  expect(await runEdgeFunction(route, { request: { uri: "/about-us" } })).toMatchObject({
    statusCode: 301,
    headers: { location: { value: "/about/" } },
  });
});

test("redirects come from the store, not the code", async () => {
  const result = await runEdgeFunction(route, { request: { uri: "/about-us" }, store: {} });
  expect(result.uri).toBe("/about-us/index.html");
});

test("responses keep their headers and gain the security headers", async () => {
  const { headers } = await runEdgeFunction(securityHeaders, {
    response: { headers: { "Content-Type": "text/html" } },
    constants: { API_ORIGIN: "https://api.test" },
  });
  expect(headers).toMatchObject({
    "content-type": { value: "text/html" },
    "content-security-policy": { value: "default-src 'self'; connect-src 'self' https://api.test" },
    "strict-transport-security": { value: expect.stringContaining("max-age=") },
    "x-content-type-options": { value: "nosniff" },
  });
});
