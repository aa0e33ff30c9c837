import { commentsOf } from "../../cli/adopt/execute";
import { createListener, story, type Story } from "../harness";
import { BLUE, GREEN, shift } from "../load-balancer/deployments";
import { probeRequests, rulesOf } from "../load-balancer/routing";
import { adopt, destroyedBy, edited, goBack, inModule, setVariables, stackOf, withoutMovedFrom } from "./support";

const WEB = "10.0.0.3";
const SECRET = "only-cloudfront-knows";

const hclOf = (listenerArn: string, vpcId: string) =>
  inModule(`
    locals {
      targets = { blue = "${BLUE}", green = "${GREEN}", web = "${WEB}" }
    }
    resource "aws_alb_target_group" "this" {
      for_each             = local.targets
      name                 = each.key
      vpc_id               = "${vpcId}"
      port                 = 80
      protocol             = "HTTP"
      target_type          = "ip"
      deregistration_delay = 20
      health_check {
        path    = "/health"
        matcher = "200-299"
      }
    }
    resource "aws_alb_target_group_attachment" "this" {
      for_each         = local.targets
      target_group_arn = aws_alb_target_group.this[each.key].arn
      target_id        = each.value
      port             = 80
    }
    resource "aws_lb_listener_rule" "status" {
      listener_arn = "${listenerArn}"
      priority     = 1
      condition {
        path_pattern { values = ["/cart/status"] }
      }
      condition {
        http_header {
          http_header_name = "X-Origin"
          values           = ["${SECRET}"]
        }
      }
      action {
        type = "fixed-response"
        fixed_response {
          content_type = "text/plain"
          status_code  = 200
          message_body = "up $\${since}"
        }
      }
    }
    resource "aws_alb_listener_rule" "cart" {
      listener_arn = "${listenerArn}"
      priority     = 2
      condition {
        path_pattern { values = ["/cart/*"] }
      }
      action {
        type = "forward"
        forward {
          target_group {
            arn    = aws_alb_target_group.this["blue"].arn
            weight = 100
          }
          target_group {
            arn    = aws_alb_target_group.this["green"].arn
            weight = 0
          }
        }
      }
      lifecycle { ignore_changes = [action] }
    }
    resource "aws_alb_listener_rule" "rest" {
      count        = 1
      listener_arn = "${listenerArn}"
      priority     = 3
      condition {
        path_pattern { values = ["/*"] }
      }
      action {
        type             = "forward"
        target_group_arn = aws_alb_target_group.this["web"].arn
      }
    }`);

const serves = { status: "200 up ${since}", cart: `${GREEN}:80`, home: `${WEB}:80` };

/** The state still has the traffic on blue. */
async function liveOnGreen(t: Story) {
  const { listenerArn, vpcId } = await createListener(t.aws);
  probeRequests(t, { status: { path: "/cart/status", headers: { "x-origin": SECRET } }, cart: "/cart/1", home: "/" });
  const hcl = hclOf(listenerArn, vpcId);
  await t.apply(hcl);
  await shift(t, { path: "/cart/1" }, { [BLUE]: 0, [GREEN]: 100 });
  expect(await t.answers()).toEqual(serves);
  return { hcl, listenerArn };
}

story.alsoOnTofu("groups and pinned rules are adopted as printed, and a group's port can then change", async (t) => {
  const { hcl } = await liveOnGreen(t);
  const { source, stateFile } = await adopt(t);
  expect(source).not.toContain(SECRET);
  expect(source).not.toContain("targetgroup/");
  expect(commentsOf(source)).not.toContain("KEEP.");
  setVariables(t, source, { values: SECRET });
  const groups = async () => (await t.aws.call("elbv2", "DescribeTargetGroups")).TargetGroups;
  const before = await groups();
  expect(await destroyedBy(await t.apply(stackOf(source), { serves }))).toEqual([]);
  expect(await groups()).toEqual(before);

  await goBack(t, stateFile, hcl);
  await t.apply(stackOf(source), { serves });
  const moved = edited(source, [/port: 80/g, "port: 81"]);
  await t.apply(stackOf(moved), { serves: { ...serves, cart: `${GREEN}:81`, home: `${WEB}:81` } });
});

story("low-numbered rules are adopted into a table, which then takes a new first rule", async (t) => {
  const { listenerArn } = await liveOnGreen(t);
  const { source } = await adopt(t, "--table", listenerArn);
  setVariables(t, source, { values: SECRET });
  expect(await destroyedBy(await t.apply(stackOf(source), { serves }))).toEqual([]);
  expect(rulesOf(await t.aws.serving()).map((rule) => rule.priority)).toEqual([49998, 49999, 50000]);

  const settled = edited(source, [/movedFrom: '.*_rule\.(status|rest\[0\])',/g, ""]);
  await t.apply(stackOf(settled), { serves });
  const closed = `{ conditions: { paths: ["/cart/2"] }, action: ListenerAction.fixedResponse({ statusCode: 410 }) }`;
  probeRequests(t, { closed: "/cart/2" });
  const longer = edited(settled, [/const \w+ = (\w+)\.addRule/, `$1.addRule("closed", ${closed}); $&`]);
  await t.apply(stackOf(longer), { serves: { ...serves, closed: "410" } });
});

story("control: the same code without movedFrom takes the rules down", async (t) => {
  await liveOnGreen(t);
  const { source } = await adopt(t);
  setVariables(t, source, { values: SECRET });
  await t.apply(stackOf(edited(withoutMovedFrom(source), [/liveRuleArn: .*/, ""])), { gap: true });
});
