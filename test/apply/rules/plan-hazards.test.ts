/** For each plan rule: the plan that it flags does the harm, and the plan with its fix is clean and does none. */
import { barrier, CREATE_FIRST, deployedApi, distribution, edgeFunction, forward, group } from "../../rules/plan/parts";
import { listener, moved, permission, rule, runs, split, targets, usagePlan } from "../../rules/plan/parts";
import { story, type ApplyOptions, type Json, type Serving, type Story } from "../harness";
import { applyAndCheck, asVariables, inputsFor } from "./plan-support";

/** Applies the first version, and gives a step that also says which rule flags the plan that it applies, if any. */
async function begin(t: Story, first: string, serves: Record<string, unknown>) {
  const variables = asVariables(await inputsFor(t.aws, "shop", first));
  await t.apply(variables + first, { serves });
  return async (hcl: string, { flagged, ...options }: ApplyOptions & { flagged?: string }) => {
    expect(await applyAndCheck(t, variables + hcl, options)).toEqual(flagged ? [`error ${flagged}`] : []);
  };
}

/** The body, the live targets, or else the live group that answers a path on the first listener that has it. */
const answerTo =
  (path: string) =>
  ({ elasticloadbalancing: listeners }: Serving) => {
    const rules = Object.values<Json>(listeners).flatMap(({ rules }) => rules);
    const [action] = rules.find(({ conditions }) => conditions[0]?.Values.includes(path))?.actions ?? [];
    const live = action?.groups.find(({ weight }: Json) => weight > 0);
    return action?.response?.MessageBody ?? (live?.name.startsWith("shop-") ? live.name : live?.targets.length > 0);
  };
const liveStage = ({ apigateway }: Serving) => Object.values<Json>(apigateway.apis)[0]?.stages.live;

story("replaced-under-same-name: a fixed name is refused, and a prefix cures it", async (t) => {
  const routed = (...more: string[]) => group("web", ...more, CREATE_FIRST) + rule("a", 1, forward("web"));
  const step = await begin(t, routed("name = var.name"), {});
  await step(routed("name = var.name", "port = 81"), { flagged: "replaced-under-same-name", fails: /already exists/ });
  await step(routed('name_prefix = "web"', "port = 81"), {});
});

story("replaced-under-same-name: a create-first listener is deleted", async (t) => {
  t.probe("listens", ({ elasticloadbalancing }) => "shop:8080" in elasticloadbalancing);
  const hcl = listener("l", CREATE_FIRST);
  const step = await begin(t, hcl, { listens: true });
  const replace = ["aws_lb_listener.l"];
  await step(hcl, { flagged: "replaced-under-same-name", replace, serves: { listens: false }, drifts: true });
});

story("stuck-delete: a rename jams, and create-first cures it", async (t) => {
  const site = (name: string, ...more: string[]) =>
    edgeFunction("f", `name = "${name}"`, ...more) + distribution(runs("f"));
  const step = await begin(t, site("one"), {});
  await step(site("two"), { flagged: "stuck-delete", jams: /FunctionInUse/ });
  await step(site("two", CREATE_FIRST), {});
});

story("stuck-delete: a removal jams until an earlier apply has recorded create-first", async (t) => {
  const routed = (...more: string[]) => group("web", "count = 1", ...more) + rule("a", 1, forward("web[0]"));
  const removed = group("web", "count = 0", CREATE_FIRST) + rule("a", 1);
  const step = await begin(t, routed(), {});
  await step(removed, { flagged: "stuck-delete", jams: /ResourceInUse/ });
  await step(routed(CREATE_FIRST), { maxCalls: 0 });
  await step(removed, {});
});

story("removed-route-stays-live: the route stays, unless its delete is applied before the deployment", async (t) => {
  t.probe("routes", (now) => Object.keys(liveStage(now)?.routes ?? {}).sort());
  const serving = (...verbs: string[]) => ({ routes: verbs.map((verb) => `${verb} /`) });
  const kept = "lifecycle {\ncreate_before_destroy = true\nignore_changes = [triggers]\n}";
  const step = await begin(t, deployedApi(["GET", "POST", "PUT"]), serving("GET", "POST", "PUT"));
  await step(deployedApi(["GET", "POST"]).replace(CREATE_FIRST, kept), { serves: "same" });
  await step(deployedApi(["GET", "POST"]), { serves: serving("GET", "POST") });
  await step(deployedApi(["GET"]), { flagged: "removed-route-stays-live", serves: serving("GET"), stale: true });
  await step(deployedApi(["GET"]), { replace: ["aws_api_gateway_deployment.d"], serves: serving("GET") });
});

story("outage-on-replace: a moved blue/green rule goes back to blue, unless it names the live group", async (t) => {
  t.probe("shop", answerTo("/shop"));
  const pair = group("blue", 'name = "shop-blue"') + group("green", 'name = "shop-green"');
  const [blue, green] = [split({ blue: 100, green: 0 }), split({ blue: 0, green: 100 })];
  const lifecycle = "lifecycle {\ncreate_before_destroy = true\nignore_changes = [action]\n}";
  // A group serves one load balancer, so both listeners are on it.
  const on = (arn: string, action: string) =>
    pair + listener("l") + rule("shop", 1, action, `listener_arn = ${arn}`, lifecycle);
  const step = await begin(t, on("var.listener", green), { shop: "shop-green" });
  await step(on("aws_lb_listener.l.arn", green), { serves: "same" });
  await step(on("var.listener", blue), { flagged: "outage-on-replace", serves: { shop: "shop-blue" } });
});

story(
  "outage-on-replace: a permission that is deleted first breaks its route, and create-first cures it",
  async (t) => {
    t.probe("broken", (serving) => liveStage(serving)?.routes["GET /"].broken ?? false);
    const uri = "arn:aws:apigateway:us-east-1:lambda:path/2015-03-31/functions/${var.function_arn}/invocations";
    const api = deployedApi(["GET"], {
      integration: ['type = "AWS_PROXY"\nintegration_http_method = "POST"', `uri = "${uri}"`],
    });
    const allowing = (paths: string, ...more: string[]) =>
      api + permission("apigateway", `source_arn = "\${aws_api_gateway_rest_api.api.execution_arn}/${paths}"`, ...more);
    const step = await begin(t, allowing("*"), { broken: false });
    await step(allowing("*/*"), { flagged: "outage-on-replace", gap: "broken" });
    await step(allowing("live/*", CREATE_FIRST), { serves: "same" });
  },
);

story("outage-on-replace: a stage loses its usage plan, unless that is replaced with it", async (t) => {
  const plans = async () => Object.keys(liveStage(await t.aws.serving()).usage_plans);
  const replace = ["aws_api_gateway_stage.live"];
  const follows = "lifecycle { replace_triggered_by = [aws_api_gateway_stage.live.id] }";
  const step = await begin(t, deployedApi(["GET"]) + usagePlan(), {});
  await step(deployedApi(["GET"]) + usagePlan(follows), { replace });
  expect(await plans()).toEqual(["shop"]);
  await step(deployedApi(["GET"]) + usagePlan(), { flagged: "outage-on-replace", replace, drifts: true });
  expect(await plans()).toEqual([]);
});

story("priority-in-use: a swap is refused; free priorities, or a shift in order, are not", async (t) => {
  t.probe("a", answerTo("/a"));
  const step = await begin(t, rule("a", 1) + rule("b", 2), { a: "a" });
  await step(rule("a", 2) + rule("b", 1), { flagged: "priority-in-use", jams: /PriorityInUse/ });
  await step(rule("a", 4) + rule("b", 3), { serves: "same" });
  await step(rule("a", 5) + rule("b", 4, "depends_on = [aws_lb_listener_rule.a]"), { serves: "same" });
});

story("gap-between-keys: a swap empties the group, until the barrier is in the state", async (t) => {
  t.probe("has targets", answerTo("/a"));
  const fleet = (address: string, ...more: string[]) =>
    group("web") + rule("a", 1, forward("web")) + targets([address], ...more);
  const step = await begin(t, fleet("10.0.0.1"), { "has targets": true });
  await step(fleet("10.0.0.2", CREATE_FIRST), { flagged: "gap-between-keys", gap: true });
  await step(fleet("10.0.0.3", CREATE_FIRST), { flagged: "gap-between-keys", gap: true });
  await step(fleet("10.0.0.3", CREATE_FIRST) + barrier, { maxCalls: 0 });
  await step(fleet("10.0.0.4", CREATE_FIRST) + barrier, { serves: "same" });
});

story("missing-moved: a renamed listener goes away, unless it is moved", async (t) => {
  t.probe("listens", ({ elasticloadbalancing }) => "shop:8080" in elasticloadbalancing);
  const step = await begin(t, listener("a"), { listens: true });
  await step(listener("b") + moved("aws_lb_listener.a", "aws_lb_listener.b"), { maxCalls: 0 });
  await step(listener("c"), { flagged: "missing-moved", gap: "listens", slow: /CreateListener/ });
});
