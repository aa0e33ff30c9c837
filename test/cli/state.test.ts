import { join } from "node:path";
import { readState } from "../../lib/cli/state-file";
import { isSensitive, stateOfJson } from "../../lib/model/state";
import { withoutKeys } from "../../lib/model/state-fields";
import { ENGINES, recorded } from "./recordings";
import { folderWith } from "./support";

interface ShownModule {
  resources?: { address: string }[];
  child_modules?: ShownModule[];
}

const addressesIn = ({ resources = [], child_modules = [] }: ShownModule): string[] => [
  ...resources.map(({ address }) => address),
  ...child_modules.flatMap(addressesIn),
];

describe.each(ENGINES)("a state of %s", (engine) => {
  const { objects } = stateOfJson(JSON.parse(recorded(engine, "state")), "state.json");

  test("has the addresses that the engine prints itself", () => {
    const plan = JSON.parse(recorded(engine, "plan"));
    const origins = new Map<string, string>(
      plan.resource_changes.map((it: never) => [it["address"], it["previous_address"]]),
    );
    const printed = addressesIn(plan.prior_state.values.root_module).map((address) => origins.get(address) ?? address);
    expect(printed).toContainEqual(expect.stringContaining("$${c} é\\t\\u00a0"));
    expect(objects.map(({ address }) => address).sort()).toEqual(printed.sort());
  });

  test("has sensitive paths, the type as written, and an inherited create_before_destroy", () => {
    const logs = objects.find(({ type }) => type === "aws_cloudwatch_log_group")!;
    expect(isSensitive(logs, "retention_in_days")).toBe(false);
    expect(objects.filter((object) => isSensitive(object, "name")).map(({ type }) => type)).toContain(logs.type);
    expect(objects).toContainEqual(
      expect.objectContaining({ type: "aws_lb_target_group", writtenType: "aws_alb_target_group" }),
    );
    const { module, createBeforeDestroy, dependencies } = objects.find(
      ({ type }) => type === "aws_api_gateway_method",
    )!;
    expect([createBeforeDestroy, dependencies]).toEqual([true, [`${module}.aws_api_gateway_rest_api.api`]]);
  });
});

test("module keys, data sources, taints, deposed objects and nested sensitive paths are read", () => {
  const step = (type: string, value: unknown) => ({ type, value });
  const path = [
    step("get_attr", "a"),
    step("index", { value: 0, type: "number" }),
    step("index", { value: "k", type: "string" }),
  ];
  const inSet = [
    step("get_attr", "set"),
    step("index", { value: { name: "n" }, type: ["object"] }),
    step("get_attr", "x"),
  ];
  const instances = [
    { index_key: 0, status: "tainted", sensitive_attributes: [path, inSet] },
    { index_key: 0, deposed: "00000001" },
  ];
  const resources = [
    { module: 'module.api["a.b"].module.inner[0]', mode: "managed", type: "aws_lb", name: "main", instances },
    { mode: "data", type: "aws_vpc", name: "main", instances: [{}] },
  ];
  const [tainted, deposed, data] = stateOfJson({ version: 4, resources }, "state.json").objects;
  expect(tainted).toMatchObject({ address: 'module.api["a.b"].module.inner[0].aws_lb.main[0]', isTainted: true });
  expect(withoutKeys(tainted!.address)).toBe("module.api.module.inner.aws_lb.main");
  expect([deposed?.deposed, data?.address]).toEqual(["00000001", "data.aws_vpc.main"]);
  const paths = [["a"], ["a", 0, "k", "deeper"], ["set", 3], ["a", 0, "other"], ["b"]];
  expect(paths.map((each) => isSensitive(tainted!, ...each))).toEqual([true, true, true, false, false]);
});

test("an empty file is refused unless the caller expects one", () => {
  expect(() => readState(join(folderWith({ "state.json": "" }), "state.json"))).toThrow(
    /empty. Run `terraform state pull/,
  );
});
