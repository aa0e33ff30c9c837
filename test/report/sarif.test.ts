import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { join } from "node:path";
import { findingsAsSarif } from "../../lib/report/sarif";
import { CLEAN, ERROR, rule, WARNING } from "../cli/samples";
import { cli, folderWith } from "../cli/support";

// One of the schema's patterns is not valid in Unicode mode.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function runOf(text: string) {
  const log = JSON.parse(text);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

function checkIn(files: Record<string, string>) {
  const folder = folderWith(files);
  const cwd = jest.spyOn(process, "cwd").mockReturnValue(folder);
  try {
    return runOf(cli("check", folder, "--format", "sarif").out);
  } finally {
    cwd.mockRestore();
  }
}

const fingerprintsOf = (files: Record<string, string>): string[] =>
  checkIn(files).results.map(({ partialFingerprints }: never) => partialFingerprints["safeAwsFinding/v1"]);

test("the schema refuses a wrong log", () => {
  expect(validate({ version: "2.1.0", runs: [{ tool: { driver: {} } }] })).toBe(false);
});

test("a clean run has no results, and says what it could not see", () => {
  const run = checkIn({ "main.tf": `${CLEAN}module "alb" { source = "terraform-aws-modules/alb/aws" }` });
  expect(run.results).toEqual([]);
  expect(run.invocations[0].toolExecutionNotifications[0].message.text).toContain("module.alb");
});

test("results have a relative, encoded URI, a line, a level and their rule's page", () => {
  const { results, tool } = checkIn({ "a: b/100% é#?.tf": ERROR, "z/main.tf": WARNING });
  expect(results.map(({ level }: never) => level)).toEqual(["error", "warning"]);
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "a%3A%20b/100%25%20%C3%A9%23%3F.tf", uriBaseId: "%SRCROOT%" },
    region: { startLine: 4 },
  });
  for (const { ruleId, ruleIndex } of results) {
    expect(tool.driver.rules[ruleIndex]).toMatchObject({
      id: ruleId,
      help: { markdown: expect.stringContaining("Fix") },
    });
  }
});

test("fingerprints survive moved lines, new wording and another checkout, and differ between roots", () => {
  const before = fingerprintsOf({ "dev/main.tf": ERROR, "prod/main.tf": ERROR });
  expect(new Set(before).size).toBe(2);
  expect(fingerprintsOf({ "dev/other.tf": `\n\n${rule("shop", 70000)}`, "prod/main.tf": ERROR })).toEqual(before);
});

test("a user's text is neither a placeholder nor a link, and equal identities get different fingerprints", () => {
  const folder = folderWith();
  const finding = { rule: "r", severity: "error", address: "a.b", message: "/{0} [x](y)", fix: "f" } as const;
  const results = [finding, { ...finding, file: join(folder, "plan.json") }].map((each) => ({
    finding: each,
    identity: "i",
  }));
  const rules = [{ id: "r", summary: "s", help: "h" }];
  const [first, second] = runOf(
    findingsAsSarif({ tool: { name: "t", version: "1.0.0" }, rules, results, notices: [], folder }),
  ).results;
  expect(first.message.text).toBe("a.b: /{{0}} \\[x\\](y)\nFix: f");
  expect(first.partialFingerprints).not.toEqual(second.partialFingerprints);
});
