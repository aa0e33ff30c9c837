import { OpenApi, type RedeployableRestApi, RestAuthorizer, RestIntegration } from "cdktf-safe-aws";
import { arnOf, documentWith, OK, openApi3, swagger2, X } from "./api";

const { mock } = RestIntegration;
const guard = RestAuthorizer.token({ name: "guard", handler: arnOf("check") });
const security = [{ key: [] }];
const components = { securitySchemes: { key: { type: "apiKey", name: "x-api-key", in: "header" } } };

function pathsOf(members: object, props = {}) {
  const openApi = OpenApi.fromObject(openApi3({ components, ...members }), { defaultIntegration: mock() });
  return documentWith(() => undefined, { openApi, ...props }).paths;
}

test("root security is copied to each operation that has none of its own", () => {
  const paths = {
    "/a": { get: OK, put: { ...OK, security: [] }, post: { ...OK, security: [{ own: [] }] }, parameters: [] },
    "/b": { [`${X}any-method`]: OK },
    "/c": { $ref: "#/x-shared" },
  };
  expect(pathsOf({ paths, security, "x-shared": { get: OK } })).toMatchObject({
    "/a": { get: { security }, put: { security: [] }, post: { security: [{ own: [] }] } },
    "/b": { [`${X}any-method`]: { security } },
    "/c": { get: { security } },
  });
});

test("an empty list at the root opts nothing out of the defaults", () => {
  const paths = pathsOf(
    { paths: { "/a": { get: OK } }, security: [] },
    { defaultAuthorizer: guard, defaultApiKeyRequired: true },
  );
  expect(paths["/a"].get.security).toEqual([{ guard: [] }, { key: [] }]);
});

test("the document's OPTIONS is an open preflight only where CORS is set", () => {
  const members = { paths: { "/a": { options: OK }, "/b": { options: { ...OK, security } } }, security };
  expect(pathsOf(members)["/a"].options.security).toEqual(security);
  const paths = pathsOf(members, { cors: { allowOrigins: ["*"] }, defaultAuthorizer: guard });
  expect(paths["/a"].options.security).toBeUndefined();
  expect(paths["/b"].options.security).toEqual(security);
});

test("a route's scopes go to the root's authorizer, even one that is added later", () => {
  const openApi = OpenApi.fromObject(openApi3({ security: [{ users: [] }] }));
  const { paths } = documentWith(
    (api) => {
      api.addRoute("GET", "/a", mock(), { authorizationScopes: ["read"] });
      api.addAuthorizer(RestAuthorizer.cognito({ name: "users", userPools: ["arn:pool"] }));
    },
    { openApi },
  );
  expect(paths["/a"].get.security).toEqual([{ users: ["read"] }]);
});

describe("defaults and authorizers", () => {
  const securityOf = (document: { paths: object }) =>
    Object.fromEntries(Object.entries(document.paths).map(([path, item]) => [path, item.get.security ?? []]));
  const key = { type: "apiKey", name: "X-API-Key", in: "header" };
  const iam = { type: "apiKey", name: "Authorization", in: "header", [`${X}authtype`]: "awsSigv4" };
  const addRoutes = (api: RedeployableRestApi) => {
    api.addRoute("GET", "/default", mock());
    api.addRoute("GET", "/open", mock(), { authorizer: RestAuthorizer.none(), apiKeyRequired: false });
    api.addRoute("GET", "/keyless", mock(), { apiKeyRequired: false });
    api.addRoute("GET", "/iam", mock(), { authorizer: RestAuthorizer.iam() });
  };

  test("routes take the API's defaults unless they opt out", () => {
    const document = documentWith(addRoutes, { defaultAuthorizer: guard, defaultApiKeyRequired: true });
    expect(securityOf(document)).toEqual({
      "/default": [{ guard: [] }, { api_key: [] }],
      "/open": [],
      "/keyless": [{ guard: [] }],
      "/iam": [{ sigv4: [] }, { api_key: [] }],
    });
    expect(Object.keys(document.components.securitySchemes)).toEqual(["api_key", "guard", "sigv4"]);
  });

  test("routes take the document's root security", () => {
    const base = openApi3({
      security: [{ signed: [], key: [] }],
      components: { securitySchemes: { signed: iam, key } },
    });
    expect(securityOf(documentWith(addRoutes, { openApi: OpenApi.fromObject(base) }))).toEqual({
      "/default": [{ signed: [] }, { key: [] }],
      "/open": [],
      "/keyless": [{ signed: [] }],
      "/iam": [{ sigv4: [] }, { key: [] }],
    });
  });

  test("the document's operations gain the defaults that they lack", () => {
    const get = (security?: object[]) => ({ get: { ...OK, ...(security && { security }) } });
    const paths = { "/silent": get(), "/open": get([]), "/key": get([{ key: [] }]), "/signed": get([{ signed: [] }]) };
    const base = swagger2({ paths, securityDefinitions: { signed: iam, key } });
    const props = { openApi: OpenApi.fromObject(base), defaultAuthorizer: guard, defaultApiKeyRequired: true };
    expect(securityOf(documentWith(() => undefined, props))).toEqual({
      "/silent": [{ guard: [] }, { key: [] }],
      "/open": [],
      "/key": [{ key: [] }, { guard: [] }],
      "/signed": [{ signed: [] }, { key: [] }],
    });
  });

  test.each([
    [[], { name: "Unused", in: "header" }, 0],
    [["method.request.querystring.auth"], { name: "auth", in: "query" }, 300],
    [["method.request.header.A", "context.path"], { name: "Unused", in: "header" }, 300],
  ])("a request authorizer on %j", (identitySources, parameter, authorizerResultTtlInSeconds) => {
    const authorizer = RestAuthorizer.request({ name: "a", handler: arnOf("a"), identitySources });
    expect(documentWith((api) => api.addAuthorizer(authorizer)).components.securitySchemes.a).toMatchObject({
      ...parameter,
      [`${X}authorizer`]: { type: "request", authorizerResultTtlInSeconds },
    });
  });
});
