import type { TerraformStack } from "cdktf";
import { ListenerAction, SafeTargetGroup, StableListenerRule } from "cdktf-safe-aws";
import { createFunction, createListener, story, type Run, type Story } from "../harness";
import { BLUE, GREEN, shift } from "./deployments";
import { createGroup, operationsOf } from "./parts";
import { probeRequests, ruleFor, rulesOf } from "./routing";
import { all, applyTable, deep, mid, probeEverything, tableOf, type Row } from "./tables";

const conditions = { paths: ["/"] };
const inModule = (hcl: string) => ({
  "main.tf": 'module "site" {\n source = "./site"\n count = 1\n}',
  "site/main.tf": hcl,
});
const SITE = "module.site[0]";
const createsOrDeletes = (run: Run) => operationsOf(run).filter((name) => /Create|Delete|egister/.test(name));

const hclRule = (type: string, name: string, listenerArn: string, priority: number, path: string, action: string) => `
  resource "${type}" "${name}" {
    listener_arn = "${listenerArn}"
    priority     = ${priority}
    condition {
      path_pattern { values = ["${path}"] }
    }
    action {
      ${action}
    }
  }`;
const hclForward = (arn: string) => `type = "forward"\n target_group_arn = ${arn}`;

for (const family of ["aws_lb", "aws_alb"]) {
  story(`a rule and a fixed-name group of ${family} types leave a module, and then change safely`, async (t) => {
    const { listenerArn, vpcId } = await createListener(t.aws);
    const old = inModule(`
      resource "${family}_target_group" "web" {
        name        = "web"
        vpc_id      = "${vpcId}"
        port        = 80
        protocol    = "HTTP"
        target_type = "ip"
      }
      resource "${family}_target_group_attachment" "web" {
        for_each         = { a = "10.0.0.1" }
        target_group_arn = ${family}_target_group.web.arn
        target_id        = each.value
        port             = 80
      }
      ${hclRule(`${family}_listener_rule`, "web", listenerArn, 10, "/", hclForward(`${family}_target_group.web.arn`))}`);
    const targetGroup = `${SITE}.${family}_target_group.web`;
    const targets = { a: `${SITE}.${family}_target_group_attachment.web["a"]` };
    const adopted =
      (port: number, isKept = true) =>
      (stack: TerraformStack) => {
        const web = new SafeTargetGroup(stack, "web", {
          ...{ vpcId, port, protocol: "HTTP", targetType: "ip" },
          movedFrom: isKept ? { targetGroup, targets } : undefined,
        });
        web.addTarget("a", { targetId: "10.0.0.1" });
        const movedFrom = `${SITE}.${family}_listener_rule.web`;
        new StableListenerRule(stack, "rule", {
          listenerArn,
          priority: 10,
          conditions,
          action: ListenerAction.forward(web),
          movedFrom,
        });
      };
    probeRequests(t, { home: "/" });
    await t.apply(old, { serves: { home: "10.0.0.1:80" } });
    expect(createsOrDeletes(await t.apply(adopted(80), { serves: "same" }))).toEqual([]);
    await t.apply(adopted(81), { serves: { home: "10.0.0.1:81" } });
    await t.apply(adopted(81, false), { serves: "same", maxCalls: family === "aws_lb" ? 0 : undefined });
  });
}

story("a Lambda group is adopted with its permission, and takes another function once movedFrom is gone", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const [first, second] = [await createFunction(t.aws, "first"), await createFunction(t.aws, "second")];
  const old = `
    resource "aws_lb_target_group" "hook" {
      name        = "hook"
      target_type = "lambda"
    }
    resource "aws_lambda_permission" "hook" {
      statement_id  = "balancer"
      action        = "lambda:InvokeFunction"
      function_name = "first"
      principal     = "elasticloadbalancing.amazonaws.com"
      source_arn    = aws_lb_target_group.hook.arn
    }
    resource "aws_lb_target_group_attachment" "hook" {
      target_group_arn = aws_lb_target_group.hook.arn
      target_id        = "${first.arn}"
      depends_on       = [aws_lambda_permission.hook]
    }
    ${hclRule("aws_lb_listener_rule", "hook", listenerArn, 10, "/", hclForward("aws_lb_target_group.hook.arn"))}`;
  const movedFrom = {
    targetGroup: "aws_lb_target_group.hook",
    targets: { function: "aws_lb_target_group_attachment.hook" },
    permission: "aws_lambda_permission.hook",
  };
  const version = (targetId: string, props: object) => (stack: TerraformStack) => {
    const hook = new SafeTargetGroup(stack, "hook", { targetType: "lambda", ...props });
    hook.addTarget("function", { targetId });
    const action = ListenerAction.forward(hook);
    new StableListenerRule(stack, "rule", {
      listenerArn,
      priority: 10,
      conditions,
      action,
      movedFrom: "aws_lb_listener_rule.hook",
    });
  };
  probeRequests(t, { home: "/" });
  await t.apply(old, { serves: { home: first.arn } });
  expect(createsOrDeletes(await t.apply(version(first.arn, { movedFrom }), { serves: "same" }))).toEqual([]);
  await t.apply(version(second.arn, { movedFrom }), { jams: /TooManyTargets/, serves: "same" });
  await t.apply(version(second.arn, {}), { serves: { home: second.arn } });
});

async function liveOnGreen(t: Story, type: string) {
  const { listenerArn, vpcId } = await createListener(t.aws);
  const [blue, green] = [
    await createGroup(t.aws, vpcId, "blue", BLUE),
    await createGroup(t.aws, vpcId, "green", GREEN),
  ];
  probeRequests(t, { home: "/" });
  await t.apply(inModule(hclRule(type, "shop", listenerArn, 10, "/", hclForward(`"${blue.arn}"`))));
  await shift(t, {}, { [GREEN]: 1 });
  const movedFrom = `${SITE}.${type}.shop`;
  return { blue, green, rule: { listenerArn, priority: 10, conditions, movedFrom } };
}

story("a blue/green rule that is live on green stays there, also when it is replaced later", async (t) => {
  const { blue, green, rule } = await liveOnGreen(t, "aws_alb_listener_rule");
  const liveRuleArn = ruleFor(await t.aws.serving(), {}).arn;
  const action = ListenerAction.blueGreen({ name: "shop", blue, green, liveRuleArn });
  const version = (priority: number) => (stack: TerraformStack) =>
    new StableListenerRule(stack, "shop", { ...rule, priority, action });
  const serves = { home: `${GREEN}:80` };
  expect(createsOrDeletes(await t.apply(version(10), { serves }))).toEqual([]);
  await t.apply(version(11), { replace: ["aws_alb_listener_rule.blue_green_shop"], serves });
});

story("control: moved without liveRuleArn, it goes back to blue", async (t) => {
  const { blue, green, rule } = await liveOnGreen(t, "aws_lb_listener_rule");
  const version = (stack: TerraformStack) => {
    const action = ListenerAction.blueGreen({ name: "shop", blue, green });
    new StableListenerRule(stack, "shop", { ...rule, action, movedFrom: undefined });
    stack.addOverride("moved", [{ from: rule.movedFrom, to: "aws_lb_listener_rule.blue_green_shop" }]);
  };
  await t.apply(version, { unchecked: true, serves: { home: `${BLUE}:80` } });
});

async function lowNumbered(t: Story, type: string) {
  const { listenerArn } = await createListener(t.aws);
  const answer = (id: string) =>
    `type = "fixed-response"\n fixed_response {\n content_type = "text/plain"\n status_code = 200\n message_body = "${id}"\n}`;
  const rules = [deep, mid, all].map(({ id, prefix }, index) =>
    hclRule(type, id, listenerArn, index + 1, `${prefix}*`, answer(id)),
  );
  probeEverything(t);
  await t.apply(inModule(rules.join("\n")));
  const adopted = (row: Row): Row => ({ ...row, movedFrom: `${SITE}.${type}.${row.id}` });
  return { listenerArn, adopted };
}

story("low-numbered rules move into a table, which can then be reordered", async (t) => {
  const { listenerArn, adopted } = await lowNumbered(t, "aws_lb_listener_rule");
  const run = await applyTable(t, [deep, mid, all].map(adopted), { listenerArn }, { slow: /=50000/ });
  expect(createsOrDeletes(run)).toEqual([]);
  expect(rulesOf(await t.aws.serving()).map((rule) => rule.priority)).toEqual([49998, 49999, 50000]);
  await applyTable(t, [mid, deep, all].map(adopted), { listenerArn }, { refused: /remove those props/ });
  await applyTable(t, [mid, deep, all], { listenerArn });
});

story("aws_alb rules in a table give way to aws_lb rules when movedFrom is removed", async (t) => {
  const { listenerArn, adopted } = await lowNumbered(t, "aws_alb_listener_rule");
  expect(createsOrDeletes(await applyTable(t, [deep, mid, all].map(adopted), { listenerArn }))).toEqual([]);
  await applyTable(t, [deep, mid, all], { listenerArn });
});

story("control: low-numbered rules that move first rule first misroute", async (t) => {
  const { listenerArn, adopted } = await lowNumbered(t, "aws_lb_listener_rule");
  const version = (stack: TerraformStack) => {
    const { rules } = tableOf(stack, [deep, mid, all], { listenerArn });
    const moved = [deep, mid, all].map((row, index) => ({
      from: adopted(row).movedFrom,
      to: `aws_lb_listener_rule.${rules[index].friendlyUniqueId}`,
    }));
    stack.addOverride("moved", moved);
  };
  await t.apply(version, { unchecked: true, gap: true });
});

story("one pinned rule joins a table that already serves", async (t) => {
  const { listenerArn } = await createListener(t.aws);
  const before = (stack: TerraformStack) => {
    const action = ListenerAction.fixedResponse({ statusCode: 200, messageBody: "mid" });
    new StableListenerRule(stack, "mid", { listenerArn, priority: 1, conditions: { paths: ["/a*"] }, action });
    tableOf(stack, [all], { listenerArn });
  };
  probeEverything(t);
  await t.apply(before);
  await applyTable(t, [deep, { ...mid, movedFrom: "aws_lb_listener_rule.listener_rule_mid" }, all], { listenerArn });
});
