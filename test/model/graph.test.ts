import fc from "fast-check";
import { modelOfHcl } from "../support/model";
import { addresses, find } from "./support";

const CREATE_FIRST = "lifecycle { create_before_destroy = true }";
const MODULE = `variable "p" { default = 1 }
  variable "q" { default = 1 }
  resource "x" "p" { v = var.p }
  resource "x" "q" { v = var.q }
  output "p" { value = x.p.id }
  output "q" { value = x.q.id }`;

function modelWith(inTop: string, beside = "") {
  const top = inTop.includes("lifecycle") ? inTop : `${inTop}\n${CREATE_FIRST}`;
  return modelOfHcl({
    "main.tf": `resource "x" "top" {\n${top}\n}\nresource "x" "base" {}\n${beside}`,
    "m/main.tf": MODULE,
  });
}
const call = (settings: string) => `module "m" {\n source = "./m"\n ${settings}\n}`;

test.each([
  ["an argument", "v = x.base.id", "", []],
  ["a local", "v = local.m.a", "locals {\n m = { a = 1, b = x.base.id }\n}", []],
  ["a data source", "v = data.x.d.id", 'data "x" "d" { v = x.base.id }', ["data.x.d"]],
  ["depends_on", "depends_on = [x.base]", "", []],
  ["a dead branch", "v = false ? x.base.id : 1", "", []],
  ["a count", "count = length(x.base.ids)", "", []],
  ["a trigger", "lifecycle {\n create_before_destroy = true\n replace_triggered_by = [x.base.id]\n}", "", []],
  ["a condition", "lifecycle {\n create_before_destroy = true\n precondition { condition = x.base.ok }\n}", "", []],
  [
    "an explicit false",
    "v = x.no.id",
    'resource "x" "no" {\n v = x.base.id\n lifecycle { create_before_destroy = false }\n}',
    ["x.no"],
  ],
  ["a module's input and output", "v = module.m.p", call("p = x.base.id"), ["module.m.x.p"]],
  ["depends_on on a module", "v = module.m.p", call("depends_on = [x.base]"), []],
  ["depending on a module", "depends_on = [module.m]", call("q = x.base.id"), []],
])("create-first spreads through %s", (_, inTop, beside, between) => {
  const model = modelWith(inTop, beside);
  const [top, base] = [find(model, "x.top"), find(model, "x.base")];
  expect(addresses(model.createFirstVia(base))).toEqual(["x.top", ...between, "x.base"]);
  expect(addresses(model.createFirstVia(top))).toEqual(["x.top"]);
  expect([model.dependsOn(top, base), model.dependsOn(base, top), model.dependsOn(top, top)]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ["another variable of a module", "v = module.m.p", call("q = x.base.id")],
  ["a loop's variable with a resource type's name", "v = [for x in [] : x.base]", ""],
  ["a dynamic block's iterator", 'dynamic "x" {\n for_each = []\n content { v = x.base }\n}', ""],
  ["ignore_changes", "lifecycle {\n create_before_destroy = true\n ignore_changes = [x.base]\n}", ""],
])("create-first does not spread through %s", (_, inTop, beside) => {
  const model = modelWith(inTop, beside);
  expect(model.createFirstVia(find(model, "x.base"))).toBeUndefined();
  expect(model.dependsOn(find(model, "x.top"), find(model, "x.base"))).toBe(false);
});

test("a remote module may give order, but makes no cycle and spreads nothing", () => {
  const model = modelWith("v = module.far.a", 'module "far" {\n source = "a/b/c"\n p = x.base.id\n q = x.top.id\n}');
  const [top, base] = [find(model, "x.top"), find(model, "x.base")];
  expect(model.dependsOn(top, base)).toBe(true);
  expect([model.dependenciesOf(top), model.dependentsOf(base), model.createFirstVia(base)]).toEqual([
    [],
    [],
    undefined,
  ]);
});

test("users are live references; dependents are all edges", () => {
  const model = modelWith("b { v = x.base.arn }", 'resource "x" "dead" { v = true ? 1 : x.base.id }');
  const base = find(model, "x.base");
  expect(model.usersOf(base)).toEqual([{ from: find(model, "x.top"), at: ["b", 0, "v"], to: base, attribute: "arn" }]);
  expect(addresses(model.dependentsOf(base))).toEqual(["x.dead", "x.top"]);
});

test("a module's output may feed another of its own inputs", () => {
  const model = modelWith("", call("q = module.m.p"));
  expect(find(model, "module.m.x.q").body.get("v").target()?.to.address).toBe("module.m.x.p");
});

test("dependsOn agrees with a plain search, cycles included", () => {
  const size = 40;
  const graphs = fc.array(fc.array(fc.nat(size - 1), { maxLength: 2 }), { minLength: size, maxLength: size });
  const check = (graph: number[][]) => {
    const edges = graph.map((targets, from) => targets.filter((to) => to !== from));
    const model = modelOfHcl(
      edges.map((to, n) => `resource "x" "r${n}" { v = [${to.map((t) => `x.r${t}`)}] }`).join("\n"),
    );
    const resources = edges.map((_, n) => find(model, `x.r${n}`));
    edges.forEach((targets, from) => {
      const reached = new Set(targets);
      for (const next of reached) for (const further of edges[next]) reached.add(further);
      expect(resources.map((to) => model.dependsOn(resources[from], to))).toEqual(
        edges.map((_, to) => reached.has(to)),
      );
    });
  };
  fc.assert(fc.property(graphs, check), { seed: 6, numRuns: 10 });
});
