import { findToolchain, isolatedEnvironment } from "./toolchain";
import { type Expectation, judge, type Observation } from "./verdict";

const call = { service: "ssm", operation: "DeleteParameter", request: "", status: 200, error: null };
const refusal = { ...call, status: 409, error: "InUse" };
const gaps = [{ probe: "home", answer: 503, after: call }];
const kept: Observation = {
  end: "applied",
  output: "",
  calls: [call],
  before: { home: "old" },
  after: { home: "new" },
  gaps: [],
};
const unchanged = { after: kept.before, calls: [] };

const hazards: [string, Expectation, Partial<Observation>][] = [
  ["gap", { gap: "home" }, { gaps }],
  ["jam", { jams: /Delete.* InUse/ }, { end: "jammed", calls: [refusal] }],
  ["refusal", { refused: /no more bands/ }, { end: "refused", output: "no more\n  bands", ...unchanged }],
  ["failure", { fails: /boom/ }, { end: "failed", output: "boom" }],
  ["stale answer", { stale: true }, unchanged],
  ["drift", { drifts: true }, { drift: "1 to change" }],
];
const serves = { home: "new" };

test("an apply that keeps the promise passes", () => {
  expect(judge({ serves, maxCalls: 1 }, kept)).toEqual([]);
});

test.each(hazards)("a %s fails a story, and its control needs it", (_, control, hazard) => {
  expect(judge({ serves }, { ...kept, ...hazard })).not.toEqual([]);
  expect(judge({ serves, ...control }, { ...kept, ...hazard })).toEqual([]);
  expect(judge({ serves, ...control }, kept)).not.toEqual([]);
});

test.each<[Expectation, Partial<Observation>, string]>([
  [{ serves: "same" }, {}, "should answer 'old', but answers 'new'"],
  [{ serves: { hone: undefined } }, {}, 'There is no probe "hone"'],
  [{ maxCalls: 0 }, {}, "It made 1 AWS calls"],
  [{}, { after: { home: "the probe threw: TypeError" } }, "the probe threw"],
  [{ gap: "other" }, { gaps }, "No gap appeared"],
  [{ jams: /Exists/ }, { end: "jammed", calls: [refusal] }, "No refusal matches"],
  [{ jams: /InUse/ }, { calls: [refusal] }, 'ended as "applied"'],
  [{ refused: /bands/ }, { end: "refused", output: "syntax error", ...unchanged }, "No error matches"],
  [{ fails: /boom/ }, { end: "failed", output: "boom", gaps }, "neither the old"],
  [{ fails: /boom/, serves: "same" }, { end: "failed", output: "boom", after: { home: 503 } }, "answers 503"],
])("%p is not met by %j", (expected, seen, problem) => {
  expect(judge(expected, { ...kept, ...seen }).join()).toContain(problem);
});

test("a missing toolchain is an error that names the script", () => {
  expect(() => findToolchain({ APPLY_TOOLCHAIN: __dirname })).toThrow("Run scripts/install-toolchain.sh");
});

test("a developer's settings do not reach Terraform", () => {
  const settings = { AWS_PROFILE: "mine", AWS_ACCESS_KEY_ID: "mine", TF_CLI_ARGS: "mine", HOME: "mine" };
  const environment = jest.replaceProperty(process, "env", { ...process.env, ...settings });
  expect(Object.values(isolatedEnvironment("scratch"))).not.toContain("mine");
  environment.restore();
});
