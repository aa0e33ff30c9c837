import { AlbListenerRule } from "@cdktf/provider-aws/lib/alb-listener-rule";
import { LbListener } from "@cdktf/provider-aws/lib/lb-listener";
import { Fn, TerraformVariable, type TerraformStack } from "cdktf";
import { ListenerAction, ListenerAuthentication, ListenerRuleTable, SafeTargetGroup } from "cdktf-safe-aws";
import { findings } from "cdktf-safe-aws/testing";
import { checkedJson, newStack } from "../support/stack";
import { groupNamed, ipGroup, listenerArn, newRule, newTable, oidc, ok, ruleFor } from "./support";

type Build = (stack: TerraformStack) => unknown;

const everything = { conditions: { paths: ["/*"] }, action: ok };
const web = groupNamed("web");

/** Each finding as `rule: message`. */
function findingsOf(build: Build): string[] {
  const stack = newStack();
  build(stack);
  return findings(stack).map(({ rule, message }) => `${rule}: ${message}`);
}

function secondTable(stack: TerraformStack, from: number, to: number) {
  return new ListenerRuleTable(stack, "second", { listenerArn, name: "second", priorityRange: { from, to } });
}

function newListener(stack: TerraformStack) {
  const defaultAction = [{ type: "forward", targetGroupArn: web.arn }];
  return new LbListener(stack, "http", { loadBalancerArn: "arn", port: 80, protocol: "HTTP", defaultAction });
}

function rawRule(stack: TerraformStack, priority: number) {
  const condition = [{ pathPattern: { values: ["/raw"] } }];
  const action = [{ type: "forward", targetGroupArn: web.arn }];
  return new AlbListenerRule(stack, "raw", { listenerArn, priority, condition, action });
}

test.each<[string, Build, RegExp]>([
  [
    "a rule behind a wider one in its table",
    (stack) => {
      const table = newTable(stack);
      table.addRule("all", everything);
      table.addRule("a", ruleFor("a"));
    },
    /^shadowed-rule: rule "a" of shop\/routes never .* rule "all" of shop\/routes/,
  ],
  [
    "a table's rule behind a pinned one",
    (stack) => [newRule(stack, "all", everything), newTable(stack).addRule("a", ruleFor("a"))],
    /^shadowed-rule: rule "a" of shop\/routes never .* shop\/all first/,
  ],
  [
    "a pinned rule behind a table",
    (stack) => [newRule(stack, "a"), secondTable(stack, 1, 9).addRule("all", everything)],
    /^shadowed-rule: shop\/a never .* rule "all" of shop\/second/,
  ],
  [
    "a table behind another",
    (stack) => [newTable(stack).addRule("a", ruleFor("a")), secondTable(stack, 1, 9).addRule("all", everything)],
    /^shadowed-rule: rule "a" of shop\/routes never .* rule "all" of shop\/second/,
  ],
  [
    "a pinned rule inside a range, whose place in the order nobody knows",
    (stack) => [newRule(stack, "a", { priority: 20000 }), newTable(stack).addRule("all", everything)],
    /^priority-range-overlap: shop\/a has priority 20000, inside the range 10000 to 50000/,
  ],
  [
    "a raw rule inside an empty table's range",
    (stack) => [rawRule(stack, 10000), newTable(stack)],
    /^priority-range-overlap: shop\/raw has priority 10000/,
  ],
  [
    "two ranges that overlap",
    (stack) => [newTable(stack).addRule("a", ruleFor("a")), secondTable(stack, 1, 10000).addRule("all", everything)],
    /^priority-range-overlap: .* overlaps /,
  ],
  ["a range from 0", (stack) => secondTable(stack, 0, 9), /^invalid-rule-priority: the priority range 0 to 9/],
  ["a range to 50,001", (stack) => secondTable(stack, 1, 50001), /^invalid-rule-priority: .* 1 to 50001/],
  ["one priority twice", (stack) => [newRule(stack, "a"), newRule(stack, "b")], /^two-owners: priority 10/],
  ["a raw rule's priority", (stack) => [newRule(stack, "a"), rawRule(stack, 10)], /^two-owners: priority 10/],
  [
    "one name for two tables",
    (stack) => [
      newTable(stack),
      new ListenerRuleTable(stack, "b", { listenerArn: "other", name: "routes", priorityRange: { from: 1, to: 9 } }),
    ],
    /^duplicate-address: shop\/b and shop\/routes/,
  ],
  [
    "authentication on HTTP",
    (stack) =>
      newRule(stack, "a", { listenerArn: newListener(stack).arn, authentication: ListenerAuthentication.oidc(oidc) }),
    /^authentication-without-https: /,
  ],
  [
    "a short health check interval",
    (stack) => new SafeTargetGroup(stack, "web", { ...ipGroup, healthCheck: { intervalSeconds: 2 } }),
    /^invalid-target-group: the health check's interval in seconds is 2/,
  ],
  ["priority 0", (stack) => newRule(stack, "a", { priority: 0 }), /^invalid-rule-priority: the priority is 0/],
])("%s has one finding", (_, build, finding) => {
  expect(findingsOf(build)).toEqual([expect.stringMatching(finding)]);
});

const weighted = (weights: number[], stickinessSeconds?: number) =>
  ListenerAction.weightedForward(
    weights.map((weight, index) => ({ targetGroup: groupNamed(`g${index}`), weight })),
    { stickinessSeconds },
  );

test.each([
  ["has no condition", { conditions: {} }],
  ["has no condition", { conditions: undefined }],
  ["lists no path", { conditions: { paths: [] } }],
  ["has nothing to match", { conditions: { paths: ["/a"], queryStrings: [] } }],
  ["both values and regular expressions", { conditions: { hosts: ["a.example.com"], hostRegexes: ["^b"] } }],
  ["both values and regular expressions", { conditions: { headers: [{ name: "X", values: ["a"], regexes: ["b"] }] } }],
  ["have 6 values", { conditions: { paths: ["/a", "/b", "/c"], methods: ["GET", "PUT", "POST"] } }],
  ["have 7 wildcards", { conditions: { paths: ["/*/*/*/*/*/*/*"] } }],
  ["has 129 characters", { conditions: { queryStrings: [{ value: "v".repeat(129) }] } }],
  ["is not a host pattern", { conditions: { hosts: ["localhost"] } }],
  ["is not a header name", { conditions: { headers: [{ name: "X-*", values: ["a"] }] } }],
  ["is not a method", { conditions: { methods: ["get"] } }],
  ["is not a CIDR block", { conditions: { sourceIps: ["192.0.2.1"] } }],
  ["has 6 target groups", { action: weighted([1, 1, 1, 1, 1, 1]) }],
  ["a weight is 1000", { action: weighted([1000]) }],
  ["stickiness in seconds is 0", { action: weighted([1], 0) }],
  ["leads back to the same place", { action: ListenerAction.redirect({}) }],
  ['status is "302"', { action: ListenerAction.fixedResponse({ statusCode: 302 }) }],
  ["has 1025 characters", { action: ListenerAction.fixedResponse({ statusCode: 200, messageBody: "x".repeat(1025) }) }],
  ["has 1025 characters", { urlRewrite: { regex: "x".repeat(1025), replace: "/" } }],
])("a pinned rule and a table's rule are told: %s", (text, options) => {
  const both: Build = (stack) => {
    newRule(stack, "a", { ...options, listenerArn: "other" } as never);
    newTable(stack).addRule("a", { ...ruleFor("a"), ...options } as never);
  };
  expect(findingsOf(both)).toEqual([expect.stringContaining(text), expect.stringContaining(text)]);
});

test("a listener in another stack gets no guard and no finding", () => {
  const stack = newStack();
  const { arn } = newListener(newStack("platform", stack.node.root as never));
  newRule(stack, "a", { listenerArn: arn });
  newTable(stack, { listenerArn: arn }).addRule("all", everything);
  expect(findings(stack)).toEqual([]);
  expect(Object.keys(checkedJson(stack).resource.terraform_data).join()).not.toContain("listener");
});

describe.each<[string, (stack: TerraformStack, secret: string) => object]>([
  ["an OIDC secret as text", (_, clientSecret) => signIn(clientSecret)],
  ["an OIDC secret in a function", (_, secret) => signIn(Fn.trimspace(secret))],
  ["a sensitive variable", (stack, secret) => header(sensitiveVariable(stack, secret))],
  ["Fn.sensitive", (_, secret) => header(Fn.sensitive(secret))],
  ["Fn.sensitive within text", (_, secret) => header(`Bearer ${Fn.sensitive(secret)}`)],
  [
    "Fn.sensitive in a query",
    (_, secret) => ({ conditions: { queryStrings: [{ key: "token", value: Fn.sensitive(secret) }] } }),
  ],
])("%s", (_, optionsWith) => {
  test("is in no address, ledger, precondition or finding", () => {
    const observed = (secret: string) => {
      const stack = newStack();
      const options = { ...everything, ...optionsWith(stack, secret) };
      const action = ListenerAction.blueGreen({ name: "shop", blue: web, green: groupNamed("green") });
      const table = newTable(stack, { rewind: true });
      table.addRule("fixed", { ...options, action: ListenerAction.fixedResponse({ statusCode: 302 }) });
      table.addRule("deployed", { ...options, action });
      const { resource, locals, data } = stack.toTerraform();
      const { aws_lb_listener_rule: rules, ...others } = resource;
      return { addresses: Object.keys(rules), others, locals, data, findings: findings(stack) };
    };
    const first = observed("first-secret");
    expect(first.findings).not.toEqual([]);
    expect(first).toEqual(observed("second-secret"));
  });
});

function signIn(clientSecret: string) {
  return { authentication: ListenerAuthentication.oidc({ ...oidc, clientSecret }) };
}

function header(value: string) {
  return { conditions: { headers: [{ name: "X-Origin", values: [value] }] } };
}

function sensitiveVariable(stack: TerraformStack, secret: string): string {
  return new TerraformVariable(stack, "secret", { default: secret, sensitive: true }).stringValue;
}
