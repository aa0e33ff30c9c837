import { modelOfJson } from "../../lib/model";
import { modelOfHcl } from "../support/model";
import { addresses, find, reads } from "./support";

const bodyOf = (body: object, more = {}) =>
  find(modelOfJson({ resource: { x: { it: body, a: {} } }, ...more }), "x.it").body;

test.each([
  ["an object", { forward: { arn: "${x.a.arn}" } }],
  ["a list", [{ forward: [{ arn: "${x.a.arn}" }] }]],
])("a block may be %s", (_, action) => {
  const body = bodyOf({ action, "//": "comment", unset: undefined });
  expect(body.entries()?.map(([name]) => name)).toEqual(["action"]);
  expect(body.get("action").items()).toHaveLength(1);
  expect(
    body
      .get("action")
      .entries()
      ?.map(([name]) => name),
  ).toEqual(["forward"]);
  for (const value of [
    body.get("action", "forward", "arn"),
    body.get("action", 0, "forward", 0, "arn"),
    ...body.select("**.arn"),
  ]) {
    expect([reads(value), value.position]).toEqual([["x.a.arn"], undefined]);
  }
});

test("dynamic blocks join the static ones, and a map may have a key named dynamic", () => {
  const dynamic = { d: { for_each: "${[2, 3]}", iterator: "i", content: { v: "${i.value}" } } };
  const body = bodyOf({ outer: { d: { v: 1 }, dynamic }, tags: { dynamic: "yes" } });
  expect(body.select("outer.d.v").map((value) => value.literal())).toEqual([1, 2, 3]);
  expect(body.get("tags").literal()).toEqual({ dynamic: "yes" });
});

test("escaped text and documents in locals come back as written", () => {
  const locals = { "//": "comment", doc: { '${"$"}{k}': '${"$"}{x} ${"%"}{y}${"\\r"}', '${"//"}': 1 } };
  expect(bodyOf({ v: "${jsonencode(local.doc)}" }, { locals }).get("v").document().literal()).toEqual({
    "${k}": "${x} %{y}\r",
    "//": 1,
  });
});

test("addresses are bare, and a variable's default is not a template", () => {
  const lifecycle = {
    create_before_destroy: true,
    ignore_changes: ["action[0].forward"],
    replace_triggered_by: ["x.b.id"],
  };
  const model = modelOfJson({
    provider: { x: [{ region: "west" }, { alias: "edge", region: "east" }] },
    variable: { v: { type: "list(string)", default: ["${a}", 1] } },
    resource: [
      { x: { it: { v: "${var.v}", provider: "x.edge", depends_on: ["x.a"], lifecycle } } },
      { x: { a: {}, b: {} } },
    ],
  });
  const it = find(model, "x.it");
  expect(it.body.literal()).toEqual({ v: ["${a}", "1"] });
  expect(it.provider.literal()).toEqual({ region: "east" });
  expect(it.lifecycle).toMatchObject({
    ignoreChanges: ["action[0].forward"],
    replaceTriggeredBy: [{ attribute: "id" }],
  });
  expect(addresses(model.dependenciesOf(it))).toEqual(["x.a", "x.b"]);
});

test("the note gives the construct, its owner and its suppressions", () => {
  const owner = { type: "SafeEdgeFunction", path: "shop/f" };
  const suppressions = [{ rule: "r", reason: "why", source: "shop" }];
  const note = { metadata: { path: "shop/f/function" }, "safe-aws": { owner, suppressions } };
  const [resource] = modelOfJson({ resource: { x: { a: { "//": note } } } }).resources;
  expect(resource.origin).toEqual({ kind: "construct", path: "shop/f/function", owner });
  expect(resource.suppressions).toEqual(suppressions);
});

test("a broken expression is unknown at synth, and refused in a file", () => {
  const value = bodyOf({ v: "${a b}" }).get("v");
  expect([value.isAbsent, value.literal(), value.isOpaque()]).toEqual([false, undefined, true]);
  const text = JSON.stringify({ resource: { x: { a: { v: "${a b}" } } } }, null, 1);
  expect(() => modelOfHcl({ "main.tf.json": text })).toThrow('main.tf.json:5: expected "}"');
});

test("in a file, a repeated key is another block, and members have lines", () => {
  const model = modelOfHcl({ "a.tf.json": '{"resource": {"x": {"a": {}}},\n"resource": {"x": {\n"b": {\n"v": 1}}}}' });
  expect(model.resources.map(({ origin }) => origin)).toMatchObject([{ line: 1 }, { line: 3 }]);
  expect(find(model, "x.b").body.get("v").position).toEqual({ file: "a.tf.json", line: 4 });
});
