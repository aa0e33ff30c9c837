import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Testing } from "cdktf";
import { findings, synthChecked } from "cdktf-safe-aws/testing";
import { examples } from "../../examples";

test("every folder is listed", () => {
  const entries = readdirSync(join(__dirname, "../../examples"), { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  expect(Object.keys(examples).sort()).toEqual(folders.sort());
});

describe.each(Object.entries(examples))("%s", (name, Stack) => {
  test("has no finding, and uses only the AWS provider", () => {
    const stack = new Stack(Testing.app(), name);
    expect(findings(stack)).toEqual([]);
    expect(Object.keys(JSON.parse(Testing.synth(stack)).terraform.required_providers)).toEqual(["aws"]);
  });

  test("matches its snapshot", () => {
    expect(synthChecked(new Stack(Testing.app(), name))).toMatchSnapshot();
  });
});
