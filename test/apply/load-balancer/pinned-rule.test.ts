import type { TerraformStack } from "cdktf";
import { StableListenerRule, type StableListenerRuleProps } from "cdktf-safe-aws";
import { createListener, story } from "../harness";
import { createListeners, operationsOf, rawRule, says, tamper } from "./parts";
import { probeRequests, ruleFor } from "./routing";

type Rules = Record<string, Partial<StableListenerRuleProps> & { priority: number }>;

/** Unless it says otherwise, a rule matches `/shop` and answers with its id. */
const pinned = (listenerArn: string, rules: Rules) => (stack: TerraformStack) => {
  for (const [id, props] of Object.entries(rules)) {
    new StableListenerRule(stack, id, { listenerArn, conditions: { paths: ["/shop"] }, action: says(id), ...props });
  }
};

story("a priority, then conditions and action, change in place with one call each", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const arn = async (path: string) => ruleFor(await t.aws.serving(), { path }).arn;
  probeRequests(t, { shop: "/shop", cart: "/cart" });
  await t.apply(pinned(listenerArn, { a: { priority: 10 } }), { serves: { shop: "200 a", cart: "404" } });
  const before = await arn("/shop");

  const moved = await t.apply(pinned(listenerArn, { a: { priority: 20 } }), { serves: "same" });
  expect(operationsOf(moved)).toEqual(["SetRulePriorities"]);
  const edit = { priority: 20, conditions: { paths: ["/cart"] }, action: says("edited") };
  await t.apply(pinned(listenerArn, { a: edit }), { serves: { shop: "404", cart: "200 edited" }, maxCalls: 1 });
  expect(await arn("/cart")).toBe(before);
});

story("a successor at a free priority, and a move to another listener, come before the delete", async (t) => {
  const { listenerArn, httpsArn } = await createListeners(t.aws);
  probeRequests(t, { http: "/shop", https: { listener: "shared:443", path: "/shop" } });
  await t.apply(pinned(listenerArn, { a: { priority: 10 } }), { serves: { http: "200 a", https: "404" } });
  await t.apply(pinned(listenerArn, { b: { priority: 11 } }), { serves: { http: "200 b", https: "404" } });
  const moved = await t.apply(pinned(httpsArn, { b: { priority: 11 } }), { serves: { http: "404", https: "200 b" } });
  expect(operationsOf(moved)).toEqual(["CreateRule", "DeleteRule"]);
});

story("a rename or a swap is refused while the old rules serve, and movedFrom renames", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const cart = { conditions: { paths: ["/cart"] } };
  const refusal = { jams: /PriorityInUse/, serves: "same" } as const;
  probeRequests(t, { shop: "/shop", cart: "/cart" });
  await t.apply(pinned(listenerArn, { a: { priority: 10 }, b: { ...cart, priority: 20 } }), {
    serves: { shop: "200 a", cart: "200 b" },
  });
  await t.apply(pinned(listenerArn, { a: { priority: 20 }, b: { ...cart, priority: 10 } }), refusal);

  const renamed = { priority: 10, action: says("a") };
  await t.apply(pinned(listenerArn, { c: renamed, b: { ...cart, priority: 20 } }), refusal);
  const movedFrom = "aws_lb_listener_rule.listener_rule_a";
  await t.apply(pinned(listenerArn, { c: { ...renamed, movedFrom }, b: { ...cart, priority: 20 } }), {
    serves: "same",
    maxCalls: 0,
  });
});

story("control: renaming a raw rule leaves a gap, even with create_before_destroy", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const raw = (id: string, priority: number) => (stack: TerraformStack) =>
    rawRule(stack, id, "/shop", "shop", { listenerArn, priority, lifecycle: { createBeforeDestroy: true } });
  probeRequests(t, { shop: "/shop" });
  await t.apply(raw("a", 10), { unchecked: true });
  await t.apply(raw("b", 11), { unchecked: true, gap: true });
});

story("control: without create_before_destroy, reusing a number deletes the rule first", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const version = (id: string) => (stack: TerraformStack) => {
    pinned(listenerArn, { [id]: { priority: 10 } })(stack);
    tamper(stack, "aws_lb_listener_rule", (rule) => (rule.lifecycle = undefined));
  };
  probeRequests(t, { shop: "/shop" });
  await t.apply(version("a"), { unchecked: true });
  await t.apply(version("b"), { unchecked: true, slow: /CreateRule/, gap: true });
});

story("limit: a new priority with new conditions takes two calls", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const rest = { priority: 20, conditions: { paths: ["/sh*"] } };
  const before = { priority: 30, conditions: { paths: ["/shop", "/cart"] } };
  probeRequests(t, { shop: "/shop" });
  await t.apply(pinned(listenerArn, { rest, a: before }), { serves: { shop: "200 rest" } });
  await t.apply(pinned(listenerArn, { rest, a: { priority: 10, conditions: { paths: ["/cart"] } } }), { gap: true });
});
