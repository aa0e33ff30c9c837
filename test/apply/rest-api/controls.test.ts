/** The changes of changes.test.ts and features.test.ts, on an API that is wired by hand. Each shows its hazard. */
import { story } from "../harness";
import { bodyApi, perRouteApi } from "./raw-api";
import { onStage } from "./requests";
import { arnOf, createFunctions, createWebAcl, functionHcl, prepareFunctions, probeRequests } from "./support";

const [A, B] = ["https://a.example.com/", "https://b.example.com/"];
const legacy = { part: "legacy", backend: A };
const extra = { part: "extra", backend: B };
const handler = { part: "orders", backend: "aws_lambda_function.handler.arn" };

story("control: a deployment that is not create-first cannot be deleted", async (t) => {
  await t.apply(perRouteApi({ legacy }, { createFirst: false }));
  await t.apply(perRouteApi({ legacy, extra }, { createFirst: false }), { jams: /Active stages/ });
});

story("control: making it create-first in the apply that removes a route is a cycle", async (t) => {
  await t.apply(perRouteApi({ legacy, extra }, { createFirst: false }));
  await t.apply(perRouteApi({ legacy }), { refused: /Cycle/ });
});

story("control: replacing the stage with each deployment is an outage", async (t) => {
  probeRequests(t, "GET /legacy");
  const chain = {
    createFirst: false,
    stage: "lifecycle { replace_triggered_by = [aws_api_gateway_deployment.api.id] }",
  };
  await t.apply(perRouteApi({ legacy }, chain), { serves: { "GET /legacy": A } });
  await t.apply(perRouteApi({ legacy, extra }, chain), { gap: true, serves: "same" });
});

story("control: with per-route resources, a removed route, a renamed path and a new URL are stale", async (t) => {
  probeRequests(t, "GET /legacy", "GET /extra", "GET /old");
  await t.apply(perRouteApi({ legacy, extra }), { serves: { "GET /legacy": A, "GET /extra": B } });
  await t.apply(perRouteApi({ legacy }), { stale: true, serves: { "GET /extra": "no route" } });
  await t.apply(perRouteApi({ legacy: { ...legacy, backend: B } }), { stale: true, serves: { "GET /legacy": B } });
  await t.apply(perRouteApi({ legacy: { ...legacy, part: "old" } }), { stale: true, serves: { "GET /old": A } });
});

story("control: with per-route resources, /{id} cannot become /{userId}", async (t) => {
  await t.apply(perRouteApi({ id: { part: "{id}", backend: A } }));
  await t.apply(perRouteApi({ user: { part: "{userId}", backend: A } }), { jams: /only one is allowed/ });
});

story("control: with per-route resources, a new integration type is deleted again", async (t) => {
  await createFunctions(t, "list");
  await t.apply(perRouteApi({ legacy }));
  await t.apply(perRouteApi({ legacy: { ...legacy, backend: JSON.stringify(arnOf("list")) } }), { drifts: true });
});

story("control: with per-route resources, a renamed function ends broken", async (t) => {
  await prepareFunctions(t);
  probeRequests(t, "GET /orders");
  await t.apply(perRouteApi({ handler }) + functionHcl("first"), { serves: { "GET /orders": "first" } });
  await t.apply(perRouteApi({ handler }) + functionHcl("second"), {
    gap: true,
    serves: { "GET /orders": "broken: no function" },
  });
});

story("control: with a body, a removed route's permission goes first", async (t) => {
  await createFunctions(t, "list");
  probeRequests(t, "GET /orders");
  const list = { part: "orders", backend: JSON.stringify(arnOf("list")) };
  await t.apply(bodyApi({ legacy, list }), { serves: { "GET /orders": "list" } });
  await t.apply(bodyApi({ legacy }), { gap: true, serves: { "GET /orders": "no route" } });
});

story("control: with a body, a new policy is stale", async (t) => {
  t.probe(
    "effect",
    onStage((stage) => stage.policy.Statement[0].Effect),
  );
  const version = (effect: string) =>
    bodyApi({ legacy }, { api: `policy = jsonencode({ Statement = [{ Effect = "${effect}", Action = "*" }] })` });
  await t.apply(version("Allow"), { serves: { effect: "Allow" } });
  await t.apply(version("Deny"), { stale: true, serves: { effect: "Deny" } });
});

story("control: a rejected body succeeds the second time, and is stale", async (t) => {
  probeRequests(t, "GET /legacy");
  await t.apply(bodyApi({ legacy }), { serves: { "GET /legacy": A } });
  const rejected = bodyApi({
    legacy: { ...legacy, backend: B },
    a: { ...extra, part: "{a}" },
    b: { ...extra, part: "{b}" },
  });
  await t.apply(rejected, { fails: /only one is allowed/, serves: "same" });
  await t.apply(rejected, { stale: true, serves: { "GET /legacy": B } });
});

story("control: with a body, a function cannot hold its own API's URL", async (t) => {
  const holder = functionHcl("first").replace(/}$/, "description = aws_api_gateway_rest_api.api.id\n}");
  await t.apply(`${bodyApi({ handler })}${holder}`, { refused: /Cycle/ });
});

story("control: replacing a web ACL's association leaves the stage unguarded, in either order", async (t) => {
  const [first, second] = [await createWebAcl(t, "first"), await createWebAcl(t, "second")];
  t.probe(
    "guard",
    onStage((stage) => stage.web_acl),
  );
  const version = (acl: string, createFirst: boolean) => `${bodyApi({ legacy })}
    resource "aws_wafv2_web_acl_association" "api" {
      resource_arn = aws_api_gateway_stage.api.arn
      web_acl_arn  = "${acl}"
      lifecycle { create_before_destroy = ${createFirst} }
    }`;
  await t.apply(version(first, false), { serves: { guard: first } });
  await t.apply(version(second, false), { gap: true, serves: { guard: second } });
  await t.apply(version(first, true), { gap: true, drifts: true, serves: { guard: null } });
});
