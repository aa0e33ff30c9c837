/** The changes that the constructs make safe have plans with no findings. */
import { CloudfrontDistribution } from "@cdktf/provider-aws/lib/cloudfront-distribution";
import { LbTargetGroupAttachment } from "@cdktf/provider-aws/lib/lb-target-group-attachment";
import { TerraformIterator } from "cdktf";
import { CreateFirstGroup, EdgeCode, SafeEdgeFunction, SafeKeyValueStore } from "cdktf-safe-aws";
import { ListenerAction, ListenerRuleTable, SafeTargetGroup, StableListenerRule } from "cdktf-safe-aws";
import { RedeployableRestApi, RestIntegration } from "cdktf-safe-aws";
import { createFunction, createListener, story, type Build, type Story } from "../harness";
import { applyAndCheck } from "./plan-support";

async function expectCleanPlans(t: Story, first: Build, ...later: Build[]) {
  await t.apply(first);
  for (const version of later) expect(await applyAndCheck(t, version, { delaySeconds: 0 })).toEqual([]);
}

story("edge functions and their stores are renamed and removed", async (t) => {
  const site =
    (name?: string): Build =>
    (stack) => {
      const code = EdgeCode.fromInline("function handler(event) { return event.request; }");
      const keyValueStore =
        name === undefined ? undefined : new SafeKeyValueStore(stack, "store", { name, keys: { a: "b" } });
      const functions = keyValueStore ? [new SafeEdgeFunction(stack, "f", { name, code, keyValueStore })] : [];
      new CloudfrontDistribution(stack, "site", {
        enabled: true,
        waitForDeployment: false,
        origin: [{ originId: "o", domainName: "site.s3.amazonaws.com" }],
        restrictions: { geoRestriction: { restrictionType: "none" } },
        viewerCertificate: { cloudfrontDefaultCertificate: true },
        defaultCacheBehavior: {
          targetOriginId: "o",
          viewerProtocolPolicy: "allow-all",
          allowedMethods: ["GET", "HEAD"],
          cachedMethods: ["GET", "HEAD"],
          forwardedValues: { queryString: false, cookies: { forward: "none" } },
          functionAssociation: functions.map((each) => each.association("viewer-request")),
        },
      });
    };
  await expectCleanPlans(t, site("one"), site("two"), site());
});

story("an API changes its routes, its function and its stage", async (t) => {
  const [one, two] = [await createFunction(t.aws, "one"), await createFunction(t.aws, "two")];
  const api =
    (path: string, { arn }: { arn: string }, stageName = "live"): Build =>
    (stack) =>
      new RedeployableRestApi(stack, "api", { name: "shop", stageName }).addRoute(
        "GET",
        path,
        RestIntegration.lambda({ arn }),
      );
  await expectCleanPlans(t, api("/{id}", one), api("/{userId}", two), api("/{userId}", two, "next"));
});

story("rules are reordered and moved, and groups change their ports and targets", async (t) => {
  const { vpcId, listenerArn, loadBalancerArn } = await createListener(t.aws);
  const { Listeners } = await t.aws.call("elbv2", "CreateListener", {
    LoadBalancerArn: loadBalancerArn,
    Protocol: "HTTP",
    Port: 8080,
    DefaultActions: [{ Type: "fixed-response", FixedResponseConfig: { StatusCode: "404", ContentType: "text/plain" } }],
  });
  const shop =
    (port: number, host: number, order: string[], pinnedTo = listenerArn): Build =>
    (stack) => {
      const group = (id: string) => new SafeTargetGroup(stack, id, { vpcId, port, protocol: "HTTP", targetType: "ip" });
      const [web, blue, green] = [group("web"), group("blue"), group("green")];
      web.addTarget(`host-${host}`, { targetId: `10.0.0.${host}` });
      const fleet = TerraformIterator.fromList([`10.0.1.${host}`]);
      const members = new LbTargetGroupAttachment(stack, "members", {
        forEach: fleet,
        targetGroupArn: blue.arn,
        targetId: fleet.value,
      });
      new CreateFirstGroup(stack, "fleet").add(members);
      new StableListenerRule(stack, "pinned", {
        listenerArn: pinnedTo,
        priority: host,
        conditions: { paths: ["/shop"] },
        action: ListenerAction.blueGreen({ name: "shop", blue, green }),
      });
      const table = new ListenerRuleTable(stack, "routes", {
        listenerArn,
        name: "routes",
        priorityRange: { from: 1000, to: 5000 },
      });
      for (const id of order)
        table.addRule(id, { conditions: { paths: [`/${id}`] }, action: ListenerAction.forward(web) });
    };
  await expectCleanPlans(
    t,
    shop(80, 1, ["a", "b"]),
    shop(80, 2, ["c", "b", "a"]),
    shop(81, 2, ["b", "c"]),
    shop(81, 2, ["b", "c"], Listeners[0].ListenerArn),
  );
});
