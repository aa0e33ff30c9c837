import type { Origin, Subject } from "../../lib/model/types";
import { describeFindings } from "../../lib/report/finding";
import { findingAsText } from "../../lib/report/text";
import type { Finding } from "../../lib/rules/engine";
import { argument, inTerms, listOf, say, setting } from "../../lib/rules/phrase";

function finding(origin: Origin, address = "aws_cloudfront_function.rewrite"): Finding {
  const subject: Subject = { address, origin, suppressions: [] };
  const lifecycle = { create_before_destroy: true, ignore_changes: ["name"] };
  return {
    rule: "some-rule",
    severity: "error",
    subject,
    message: say`${subject} has ${listOf([argument("name_prefix"), 0, "more"])}`,
    note: inTerms({ hcl: "in HCL", typescript: "on bindings", construct: "on ours" }),
    fix: say`set ${setting({ lifecycle })}`,
  };
}

const textOf = (found: Finding, colour = false) => findingAsText(describeFindings([found])[0]!, { colour });

test("a construct's finding is in props", () => {
  expect(textOf(finding({ kind: "construct", path: "shop/rewrite" })).split("\n")).toEqual([
    "error[some-rule] shop/rewrite (aws_cloudfront_function.rewrite)",
    "  shop/rewrite has `namePrefix`, 0 and more",
    "  note: on bindings",
    '  fix:  set `lifecycle: { createBeforeDestroy: true, ignoreChanges: ["name"] }`',
  ]);
});

test("a finding on our own resource names the construct that the user wrote", () => {
  const owner = { type: "SafeEdgeFunction", path: "shop/rewrite" };
  expect(textOf(finding({ kind: "construct", path: "shop/rewrite/function", owner }))).toMatch(
    /^error\[some-rule\] shop\/rewrite \(.*note: on ours/s,
  );
});

test("an HCL finding is in arguments, at the line of the value", () => {
  const at = { path: ["name"], position: { file: "main.tf", line: 7 } };
  expect(textOf({ ...finding({ kind: "hcl", file: "main.tf", line: 3 }), at }).split("\n")).toEqual([
    "error[some-rule] main.tf:7 (aws_cloudfront_function.rewrite)",
    "  aws_cloudfront_function.rewrite has `name_prefix`, 0 and more",
    "  note: in HCL",
    "  fix:  set `lifecycle { create_before_destroy = true, ignore_changes = [name] }`",
  ]);
});

test("a user's text cannot drive the terminal or forge a line", () => {
  const text = textOf(finding({ kind: "construct", path: "a\x1b[2J\nerror[x]\u202e" }), true);
  expect(text.split("\n")).toHaveLength(4);
  expect(text).toContain("\x1b[1;31merror[some-rule]\x1b[0m a\\u001b[2J\\u000aerror[x]\\u202e (");
});

test("findings come once each, by file and line", () => {
  const at = (file: string, line: number) => finding({ kind: "hcl", file, line });
  const described = describeFindings([at("b.tf", 1), at("a.tf", 10), at("a.tf", 9), at("a.tf", 9)]);
  expect(described.map(({ file, line }) => `${file}:${line}`)).toEqual(["a.tf:9", "a.tf:10", "b.tf:1"]);
});
