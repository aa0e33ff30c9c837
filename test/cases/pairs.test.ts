import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describeFindings } from "../../lib/report/finding";
import { modelRules } from "../../lib/rules";
import { runRules } from "../../lib/rules/engine";
import { modelOfHcl } from "../support/model";

const folder = join(__dirname, "fixtures");
const names = readdirSync(folder);

test("all the pairs are here", () => {
  expect(names).toHaveLength(52);
});

test.each(names)("%s", (name) => {
  const read = (file: string) => readFileSync(join(folder, name, file), "utf8");
  const findingsOf = (half: string) => describeFindings(runRules(modelRules, modelOfHcl(read(`${half}/main.tf`))));
  const { address: addresses } = JSON.parse(read("case.json"));
  const [unsafe, safe] = [findingsOf("unsafe"), findingsOf("safe")];

  const cured = unsafe.filter(
    ({ rule, address }) => !safe.some((kept) => kept.rule === rule && kept.address === address),
  );
  // One cause, one finding.
  expect(cured).toHaveLength(1);
  expect(addresses).toContain(cured[0]?.address);
  expect(safe.filter(({ severity }) => severity === "error")).toEqual([]);
});
