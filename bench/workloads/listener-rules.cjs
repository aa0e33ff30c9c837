// Synthesizes the same listener rules in one of three ways: node listener-rules.cjs raw|pinned|table COUNT
const { AwsProvider } = require("@cdktf/provider-aws/lib/provider");
const { App, TerraformStack } = require("cdktf");

/** AWS's default quota. */
const RULES_PER_LISTENER = 100;
const ARN = "arn:aws:elasticloadbalancing:us-east-1:123456789012";

const listenerArnOf = (listener) => `${ARN}:listener/app/shop-${listener}/50dc6c495c0c9188/f2f7dc8efc522ab2`;

function rulesOf(listener) {
  return Array.from({ length: RULES_PER_LISTENER }, (_, index) => ({
    id: `rule-${listener}-${index}`,
    priority: index + 1,
    hosts: [`shop-${index % 10}.example.com`],
    paths: [`/service-${index}/*`],
    arn: `${ARN}:targetgroup/service-${listener}-${index}/73e2d6bc24d8a067`,
  }));
}

const ways = {
  raw(stack, listener) {
    const { LbListenerRule } = require("@cdktf/provider-aws/lib/lb-listener-rule");
    for (const { id, priority, hosts, paths, arn } of rulesOf(listener)) {
      new LbListenerRule(stack, id, {
        listenerArn: listenerArnOf(listener),
        priority,
        condition: [{ hostHeader: { values: hosts } }, { pathPattern: { values: paths } }],
        action: [{ type: "forward", targetGroupArn: arn }],
      });
    }
  },

  pinned(stack, listener) {
    const { ListenerAction, StableListenerRule } = require("cdktf-safe-aws");
    for (const { id, priority, hosts, paths, arn } of rulesOf(listener)) {
      new StableListenerRule(stack, id, {
        listenerArn: listenerArnOf(listener),
        priority,
        conditions: { hosts, paths },
        action: ListenerAction.forward({ arn }),
      });
    }
  },

  table(stack, listener) {
    const { ListenerAction, ListenerRuleTable } = require("cdktf-safe-aws");
    const table = new ListenerRuleTable(stack, `routes-${listener}`, {
      listenerArn: listenerArnOf(listener),
      name: `routes-${listener}`,
      priorityRange: { from: 1, to: 50000 },
    });
    for (const { id, hosts, paths, arn } of rulesOf(listener)) {
      table.addRule(id, { conditions: { hosts, paths }, action: ListenerAction.forward({ arn }) });
    }
  },
};

const [way, count] = process.argv.slice(2);
const app = new App();
const stack = new TerraformStack(app, "bench");
new AwsProvider(stack, "aws", { region: "us-east-1" });
if (way !== "raw") require("cdktf-safe-aws").SafetyChecks.enable(app, { strict: true });
for (let listener = 0; listener < count / RULES_PER_LISTENER; listener++) ways[way](stack, listener);
app.synth();
