import { TerraformVariable } from "cdktf";
import { ListenerAction, SafeTargetGroup } from "cdktf-safe-aws";
import { Construct } from "constructs";
import { checkedJson, newStack } from "../support/stack";
import { groupNamed, ipGroup, newRule, newTable, ruleFor } from "./support";

/** Every construct of the family, with tokens, below a scope and with a group from another stack. */
function synthesized(stackName: string, isReversed: boolean) {
  const ordered = <T>(items: T[]) => (isReversed ? items.toReversed() : items);
  const stack = newStack(stackName);
  const remote = new SafeTargetGroup(newStack(`${stackName}-base`, stack.node.root as never), "remote", ipGroup);
  const scope = new Construct(stack, "team");
  const web = new SafeTargetGroup(scope, "web", ipGroup);
  const table = newTable(scope);
  const variable = (id: string) => new TerraformVariable(stack, id, {});
  const steps = [
    () => web.addTarget("a", { targetId: variable("a").stringValue, port: variable("port").numberValue }),
    () => web.addTarget("b", { targetId: "10.0.0.2" }),
    () => newRule(scope, "x", { action: ListenerAction.blueGreen({ name: "x", blue: web, green: groupNamed("g") }) }),
    () => newRule(scope, "y", { priority: 11, action: ListenerAction.forward(web) }),
    () => {
      table.addRule("a", { conditions: { hosts: variable("hosts").listValue }, action: ListenerAction.forward(web) });
      table.addRule("b", { ...ruleFor("b"), action: ListenerAction.forward(remote) });
    },
  ];
  for (const step of ordered(steps)) step();
  return checkedJson(stack);
}

test("the order of construction does not show in the output", () => {
  expect(synthesized("shop", true)).toEqual(synthesized("shop", false));
});

test("no address depends on a stack's name", () => {
  const addressesIn = (stackName: string) =>
    Object.values<object>(synthesized(stackName, false).resource).flatMap(Object.keys);
  expect(addressesIn("prod")).toEqual(addressesIn("dev"));
});
