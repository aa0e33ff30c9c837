import { LbListener } from "@cdktf/provider-aws/lib/lb-listener";
import { Fn, TerraformVariable, type TerraformStack } from "cdktf";
import { ListenerAction, ListenerAuthentication, ListenerRuleTable, StableListenerRule } from "cdktf-safe-aws";
import { oidc } from "../../load-balancer/support";
import { createListener, story } from "../harness";
import { createGroup, createListeners, operationsOf, says } from "./parts";
import { probeRequests } from "./routing";

const hidden = (stack: TerraformStack, name: string, value: string) =>
  new TerraformVariable(stack, name, { default: value, sensitive: true }).stringValue;

story("secrets in a table are hidden in plans and in the ledger, and change in place", async (t) => {
  const { httpsArn: listenerArn } = await createListeners(t.aws);
  const version = (secret: string) => (stack: TerraformStack) => {
    const priorityRange = { from: 1, to: 9 };
    const table = new ListenerRuleTable(stack, "routes", { listenerArn, name: "routes", priorityRange });
    for (const [name, value] of Object.entries({ a: Fn.sensitive(secret), b: hidden(stack, "header", secret) })) {
      table.addRule(name, { conditions: { headers: [{ name, values: [value] }] }, action: says(name) });
    }
    const authentication = ListenerAuthentication.oidc({ ...oidc, clientSecret: secret });
    table.addRule("c", { conditions: { paths: ["/c"] }, authentication, action: says("c") });
  };
  const sending = (name: string) => ({ listener: "shared:443", headers: { [name]: "second-secret" } });
  probeRequests(t, { a: sending("a"), b: sending("b") });
  await t.apply(version("first-secret"), { serves: { a: "404", b: "404" } });
  await t.plan(version("second-secret"));
  const plan = await t.terraform.succeed(["plan"]);
  expect(plan).toContain("will be updated in-place");
  const rotated = await t.apply(version("second-secret"), { serves: { a: "200 a", b: "200 b" } });
  expect(operationsOf(rotated)).toEqual(["ModifyRule", "ModifyRule", "ModifyRule"]);
  expect(plan + JSON.stringify((await t.aws.serving()).ssm)).not.toContain("-secret");
});

// Every value that is read from an SSM parameter is sensitive, and ARNs are often shared that way.
story("sensitive ARNs work in the listener guard and in a blue/green rule", async (t) => {
  const fixture = await createListener(t.aws);
  const blueArn = (await createGroup(t.aws, fixture.vpcId, "blue", "10.0.0.1")).arn;
  const greenArn = (await createGroup(t.aws, fixture.vpcId, "green", "10.0.0.2")).arn;
  const version = (priority: number) => (stack: TerraformStack) => {
    const { arn: listenerArn } = new LbListener(stack, "http", {
      loadBalancerArn: hidden(stack, "balancer", fixture.loadBalancerArn),
      port: 8080,
      protocol: "HTTP",
      defaultAction: [{ type: "fixed-response", fixedResponse: { statusCode: "404", contentType: "text/plain" } }],
    });
    const [blue, green] = [{ arn: hidden(stack, "blue", blueArn) }, { arn: hidden(stack, "green", greenArn) }];
    const action = ListenerAction.blueGreen({ name: "shop", blue, green });
    new StableListenerRule(stack, "shop", { listenerArn, priority, conditions: { paths: ["/*"] }, action });
  };
  probeRequests(t, { home: { listener: "shared:8080" } });
  await t.apply(version(1), { serves: { home: "10.0.0.1:80" } });
  await t.apply(version(2), { serves: "same", maxCalls: 1 });
});
