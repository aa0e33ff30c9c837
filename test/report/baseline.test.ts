import { cpSync, linkSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Path } from "../../lib/model/types";
import { compare, entriesFor } from "../../lib/report/baseline";
import type { Finding } from "../../lib/rules/engine";
import { CLEAN, ERROR, rule } from "../cli/samples";
import { cli, findingsOf, folderWith, writeFiles } from "../cli/support";

describe("what a baseline covers", () => {
  const subject = (address: string) => ({ address, origin: { kind: "plan", file: "" } as const, suppressions: [] });
  const at = (...path: Path) => ({ at: { path, position: undefined } });
  const known: Finding = {
    rule: "a-rule",
    severity: "warning",
    subject: subject("a.b"),
    related: [subject("c.d"), subject("e.f")],
    message: "m",
    fix: "f",
    ...at("action", 0, "order"),
  };

  test.each<[string, Partial<Finding>]>([
    ["other words", { message: "new", note: "new", fix: "new" }],
    ["a block that moved", at("action", 1, "order")],
    ["fewer resources involved", { related: [subject("e.f")] }],
  ])("it still covers a finding with %s", (_, change) => {
    expect(compare([{ ...known, ...change }], entriesFor([known]))).toEqual({ fresh: [], gone: 0 });
  });

  test.each<[string, Partial<Finding>]>([
    ["another rule", { rule: "b-rule" }],
    ["another resource", { subject: subject("a.c") }],
    ["another argument", at("action", 0, "type")],
    ["a new resource involved", { related: [subject("g.h")] }],
    ["a higher severity", { severity: "error" }],
  ])("it does not hide one with %s, beside the known one or in its place", (_, change) => {
    const fresh = { ...known, ...change };
    expect(compare([known, fresh], entriesFor([known])).fresh).toEqual([fresh]);
    expect(compare([fresh], entriesFor([known])).fresh).toEqual([fresh]);
  });

  test("with more alike than were recorded, all are shown; with fewer, the rest count as gone", () => {
    const twin = { ...known, ...at("action", 1, "order") };
    expect(compare([known, twin], entriesFor([known])).fresh).toEqual([known, twin]);
    expect(compare([twin], entriesFor([known, twin]))).toEqual({ fresh: [], gone: 1 });
  });
});

describe("the file", () => {
  function project(files: Record<string, string>) {
    const folder = folderWith(files);
    const file = join(folder, "baseline.json");
    const write = (...roots: string[]) =>
      cli("check", ...roots.map((root) => join(folder, root)), "--write-baseline", file);
    return { folder, file, write, text: () => readFileSync(file, "utf8") };
  }

  test("has this format, and writing it passes", () => {
    const { write, text } = project({ "envs/prod/main.tf": ERROR });
    expect(write(".")).toMatchObject({ status: 0, out: expect.stringContaining("Recorded 1 finding in") });
    const entry = { rule: "invalid-rule-priority", address: "aws_lb_listener_rule.shop", argument: "priority" };
    const findings = { "root:envs/prod": [{ ...entry, severity: "error", related: [], count: 1 }] };
    expect(text()).toBe(`${JSON.stringify({ version: 1, findings }, null, 2)}\n`);
  });

  test("survives moved lines and another checkout, tells roots apart, and shows what is new", () => {
    const { folder, write } = project({ "dev/main.tf": ERROR, "prod/main.tf": CLEAN });
    write(".");
    const copy = folderWith();
    cpSync(folder, copy, { recursive: true });
    writeFiles(copy, { "dev/main.tf": rule("new", 60001), "dev/moved.tf": `\n\n${ERROR}`, "prod/main.tf": ERROR });
    expect(findingsOf("check", copy, "--baseline", join(copy, "baseline.json"))).toMatchObject([
      { address: "aws_lb_listener_rule.new", file: `${copy}/dev/main.tf` },
      { address: "aws_lb_listener_rule.shop", file: `${copy}/prod/main.tf` },
    ]);
  });

  test("the summary counts what is left out, and what is fixed", () => {
    const { folder, file, write } = project({ "main.tf": ERROR + rule("b", 60001) });
    write(".");
    writeFiles(folder, { "main.tf": ERROR });
    expect(cli("check", folder, "--strict", "--baseline", file)).toMatchObject({
      status: 0,
      out: expect.stringMatching(/Left out 1 finding .*\n.* 1 finding no longer found/),
    });
  });

  test("is the same in any order, and keeps the roots that were not checked", () => {
    const one = project({ "a/main.tf": ERROR + rule("b", 60001), "b/main.tf": ERROR });
    const other = project({ "a/main.tf": rule("b", 60001) + ERROR, "b/main.tf": ERROR });
    one.write("a", "b");
    other.write("b");
    other.write("a");
    expect(other.text()).toBe(one.text());
    writeFiles(other.folder, { "a/main.tf": CLEAN });
    other.write("a");
    expect(Object.keys(JSON.parse(other.text()).findings)).toEqual(["root:b"]);
  });

  test("is replaced in one step, and leaves nothing beside it", () => {
    const { folder, file, write, text } = project({ "main.tf": ERROR, "baseline.json": "" });
    linkSync(file, join(folder, "earlier"));
    write(".");
    expect(text()).toContain("invalid-rule-priority");
    expect(readFileSync(join(folder, "earlier"), "utf8")).toBe("");
    expect(readdirSync(folder)).toEqual(["baseline.json", "earlier", "main.tf"]);
  });

  test.each([
    ['{"version": 2, "findings": 1}', /has version 2, and this release reads 1. Upgrade/],
    ['{"version": 0, "findings": {}}', /broken: there is no version 0/],
    ['{"name": "shop", "version": "1.0.0"}', /is not a baseline/],
    ["null", /is not a baseline/],
    ['{\n"version": 1,\n<<<<<<< HEAD', /baseline.json:3: this is not valid JSON/],
    ['{"version": 1, "findings": []}', /"findings" is not an object/],
    ['{"version": 1, "findings": {"prod": []}}', /"prod" names no root/],
    ['{"version": 1, "findings": {"root:.": {}}}', /"root:." is not a list/],
    ['{"version": 1, "findings": {"root:.": [null]}}', /entry 1 of "root:." has no valid "rule"/],
  ])("%j is refused, and never overwritten", (content, message) => {
    const { folder, file, write, text } = project({ "main.tf": ERROR, "baseline.json": content });
    const refusal = { status: 2, out: "", err: expect.stringMatching(message) };
    expect(cli("check", folder, "--baseline", file)).toEqual(refusal);
    expect(write(".")).toEqual(refusal);
    expect(text()).toBe(content);
  });

  test("a missing one, a place that is no file, and two stacks of one name are refused", () => {
    const stack = '{"resource": {"terraform_data": {"d": {}}}}';
    const { folder, file, write } = project({ "a/prod/cdk.tf.json": stack, "b/prod/cdk.tf.json": stack });
    const refusal = (...flags: string[]) => cli("check", join(folder, "a"), ...flags).err;
    expect(refusal("--baseline", file)).toMatch(/no such baseline.*--write-baseline/);
    expect(refusal("--write-baseline", folder)).toMatch(/must be a plain file/);
    expect(refusal("--write-baseline", join(folder, "a/prod/cdk.tf.json/b.json"))).toMatch(/cannot write the baseline/);
    expect(write(".").err).toMatch(/cannot tell apart the two stacks/);
  });
});
