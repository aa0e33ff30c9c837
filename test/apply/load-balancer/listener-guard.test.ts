import { AlbListener } from "@cdktf/provider-aws/lib/alb-listener";
import { DataAwsLb } from "@cdktf/provider-aws/lib/data-aws-lb";
import { LbListener } from "@cdktf/provider-aws/lib/lb-listener";
import { SsmParameter } from "@cdktf/provider-aws/lib/ssm-parameter";
import { TerraformVariable, type TerraformStack } from "cdktf";
import { ListenerAction, StableListenerRule } from "cdktf-safe-aws";
import { createListener, story, type Story } from "../harness";
import { addressesIn, groupOf, rawRule, says } from "./parts";
import { answerTo, probeRequests } from "./routing";

const REFUSAL = /creates the listener aws_a?lb_listener\.\w+ anew.*-replace=terraform_data\.listener_\w+_port/;
const waiversIn = (output: string) => [...output.matchAll(/-replace=(\S+)/g)].map(([, address]) => address);
const defaultAction = [{ type: "fixed-response", fixedResponse: { statusCode: "404", contentType: "text/plain" } }];
const shop = { listener: "shared:8080", path: "/shop" };

interface Settings {
  id?: string;
  type?: typeof LbListener | typeof AlbListener;
  balancer?: (stack: TerraformStack) => string;
  /** The provider's own rule, create-first and so without the guard. */
  isRaw?: boolean;
  movedFrom?: string;
}

async function start(t: Story) {
  const { loadBalancerArn } = await createListener(t.aws);
  probeRequests(t, { shop });
  return ({ id = "http", type = LbListener, balancer, isRaw, movedFrom }: Settings = {}) =>
    (stack: TerraformStack) => {
      const { arn: listenerArn } = new type(stack, id, {
        loadBalancerArn: balancer?.(stack) ?? loadBalancerArn,
        port: 8080,
        protocol: "HTTP",
        defaultAction,
      });
      const lifecycle = { createBeforeDestroy: true };
      if (isRaw) rawRule(stack, "shop", "/shop", "shop", { listenerArn, priority: 1, lifecycle });
      else
        new StableListenerRule(stack, "shop", {
          listenerArn,
          priority: 1,
          conditions: { paths: ["/shop"] },
          action: says("shop"),
          movedFrom,
        });
    };
}

story("a renamed or tainted listener is refused at plan, while moved and destroy work", async (t) => {
  const version = await start(t);
  await t.apply(version(), { serves: { shop: "200 shop" } });
  await t.apply(version({ id: "renamed" }), { refused: REFUSAL });

  const moved = (stack: TerraformStack) => {
    version({ id: "renamed" })(stack);
    stack.addOverride("moved", [{ from: "aws_lb_listener.http", to: "aws_lb_listener.renamed" }]);
  };
  await t.apply(moved, { serves: "same", maxCalls: 0 });
  await t.taint("aws_lb_listener.renamed");
  await t.apply(moved, { refused: REFUSAL });
  await t.destroy();
  expect(await addressesIn(t, /./)).toEqual([]);
});

story("a load balancer whose ARN is unknown at plan is refused, on aws_alb_listener too", async (t) => {
  const version = await start(t);
  const lookedUpAfter = (value: string) => (stack: TerraformStack) => {
    const setting = new SsmParameter(stack, "setting", { name: "setting", type: "String", value });
    return new DataAwsLb(stack, "shared", { name: "shared", dependsOn: [setting] }).arn;
  };
  await t.apply(version({ type: AlbListener, balancer: lookedUpAfter("1") }), { serves: { shop: "200 shop" } });
  const next = version({ type: AlbListener, balancer: lookedUpAfter("2") });
  await t.apply(next, { refused: REFUSAL });
  await t.apply(next, { target: ["aws_ssm_parameter.setting"], serves: "same" });
  await t.apply(next, { serves: "same", maxCalls: 0 });
});

story("adding the guard makes no call, and its message's way out recreates a deleted listener", async (t) => {
  const version = await start(t);
  const guarded = version({ movedFrom: "aws_lb_listener_rule.shop" });
  await t.apply(version({ isRaw: true }), { unchecked: true });
  await t.apply(guarded, { serves: { shop: "200 shop" }, maxCalls: 0 });

  const { resources } = await t.state();
  const listener = resources.find((it: { type: string }) => it.type === "aws_lb_listener");
  await t.aws.call("elbv2", "DeleteListener", { ListenerArn: listener.instances[0].attributes.arn });
  const { output } = await t.apply(guarded, { refused: REFUSAL });
  const replace = waiversIn(output);
  // Between its creation and its rule's, the new listener answers 404.
  await t.apply(guarded, { replace, gap: "shop", serves: { shop: "200 shop" } });
});

const lookedUpAs = (id: string) => (stack: TerraformStack) => new DataAwsLb(stack, id, { name: "shared" }).arn;

story.alsoOnTofu("a listener that is renamed together with its balancer is refused, while moved works", async (t) => {
  const version = await start(t);
  await t.apply(version({ balancer: lookedUpAs("old") }), { serves: { shop: "200 shop" } });
  const renamed = version({ id: "renamed", balancer: lookedUpAs("new") });
  await t.apply(renamed, { refused: /aws_lb_listener\.renamed anew.*-replace=terraform_data\.listeners_ports/ });

  const movedAndJoined = (stack: TerraformStack) => {
    renamed(stack);
    stack.addOverride("moved", [{ from: "aws_lb_listener.http", to: "aws_lb_listener.renamed" }]);
    const loadBalancerArn = (stack.node.findChild("new") as DataAwsLb).arn;
    const { arn } = new LbListener(stack, "second", { loadBalancerArn, port: 8081, protocol: "HTTP", defaultAction });
    const conditions = { paths: ["/more"] };
    new StableListenerRule(stack, "more", { listenerArn: arn, priority: 1, conditions, action: says("more") });
  };
  await t.apply(movedAndJoined, { serves: "same", maxCalls: 2 });
});

story("control: when only its own markers watch it, that listener is deleted by the second try", async (t) => {
  const version = await start(t);
  const renamed = (stack: TerraformStack) => {
    version({ id: "renamed", balancer: lookedUpAs("new") })(stack);
    stack.addOverride("resource.terraform_data.listeners_ports.triggers_replace", "${timestamp()}");
  };
  await t.apply(version({ balancer: lookedUpAs("old") }), { serves: { shop: "200 shop" } });
  await t.apply(renamed, { unchecked: true, jams: /PriorityInUse/ });
  await t.terraform.succeed(["plan", "-out=second.tfplan"]);
  await t.terraform.succeed(["apply", "second.tfplan"]);
  expect(await t.answers()).toEqual({ shop: "no listener" });
});

story("with the message's way out and a new group, a listener moves to a new load balancer", async (t) => {
  const [old, next] = [await createListener(t.aws, "old"), await createListener(t.aws, "next")];
  t.probe("either", (serving) => {
    const answers = ["old:8080", "next:8080"].map((listener) => answerTo(serving, { listener }));
    return answers.find((answer) => answer.startsWith("10.")) ?? answers.join();
  });
  const version =
    ({ loadBalancerArn: arn, vpcId }: typeof old, group: string) =>
    (stack: TerraformStack) => {
      const loadBalancerArn = new TerraformVariable(stack, "balancer", { default: arn }).stringValue;
      const listener = new LbListener(stack, "http", { loadBalancerArn, port: 8080, protocol: "HTTP", defaultAction });
      const action = ListenerAction.forward(groupOf(stack, group, { vpcId }, "10.0.0.1"));
      const conditions = { paths: ["/*"] };
      new StableListenerRule(stack, "shop", { listenerArn: listener.arn, priority: 1, conditions, action });
    };
  await t.apply(version(old, "first"), { serves: { either: "10.0.0.1:80" } });
  const { output } = await t.apply(version(next, "second"), { refused: REFUSAL });
  await t.apply(version(next, "second"), { replace: waiversIn(output), serves: "same" });
  expect(answerTo(await t.aws.serving(), { listener: "old:8080" })).toBe("no listener");
});

story("control: without the guard, a tainted listener deletes itself", async (t) => {
  const version = await start(t);
  const raw = (stack: TerraformStack) => {
    version({ isRaw: true })(stack);
    // With its ARN known, the rule stays, and nothing stops the apply before the delete.
    (stack.node.findChild("shop") as LbListener).addOverride("lifecycle.ignore_changes", ["listener_arn"]);
  };
  await t.apply(raw, { unchecked: true, serves: { shop: "200 shop" } });
  await t.taint("aws_lb_listener.http");
  await t.apply(raw, { unchecked: true, drifts: true, serves: { shop: "no listener" } });
});
