import { modelOfHcl } from "../support/model";
import { find, reads, valueOf } from "./support";

const bodyOf = (text: string) =>
  find(modelOfHcl(`resource "x" "it" {\n${text}\n}\nvariable "u" {}\nresource "x" "a" {}`), "x.it").body;
const state = (value: ReturnType<typeof valueOf>) => (value.isAbsent ? "absent" : (value.literal() ?? "unknown"));
const repeated = `
resource "x" "none" { count = 0 }
resource "x" "two" { count = 2 }
resource "x" "some" { count = var.u }
resource "x" "keyed" { for_each = toset(["p", "q"]) }`;

test.each([
  ["null", "absent"],
  ["try({ a = 1 }.b, null)", "absent"],
  ["try(x.none[0].id, null)", "absent"],
  ["one(x.none[*].id)", "absent"],
  ["var.u", "unknown"],
  ["x.a.id", "unknown"],
  ["try(var.u.b, null)", "unknown"],
  ["try(x.some[0].id, 1)", "unknown"],
  ['lookup(var.u, "a", 1)', "unknown"],
  ["can(var.u.b)", "unknown"],
  ["var.u ? 1 : 2", "unknown"],
  ["x.a.id == null", "unknown"],
  ['md5("a")', "unknown"],
  ["{ a = 1 }.b", "unknown"],
  ["merge({ a = 1 }, var.u).a", "unknown"],
  ["length([for v in [1] : v if var.u])", "unknown"],
  ["length(x.some)", "unknown"],
  ["merge(var.u, { a = 1 }).a", 1],
  ["{ a = 1, b = var.u }.a", 1],
  ["length([var.u, x.a.id])", 2],
  ["length(x.two)", 2],
  ["keys(x.keyed)", ["p", "q"]],
  ["var.u && false", false],
  ['"a${var.u}" != ""', true],
])("%s is %j", (expression, expected) => {
  expect(state(valueOf(expression, repeated))).toEqual(expected);
});

test("no part of an unknown value is absent", () => {
  const value = valueOf("var.u");
  expect([state(value.get("a", 0)), value.items(), value.entries()]).toEqual(["unknown", undefined, undefined]);
  const absent = valueOf("null");
  expect([state(absent.get("a", 0)), absent.items(), absent.entries(), absent.parts()]).toEqual(["absent", [], [], []]);
});

test("scalars convert as in Terraform", () => {
  expect([valueOf('"80"').number(), valueOf("80").string(), valueOf('"true"').boolean()]).toEqual([80, "80", true]);
  expect([valueOf('""').number(), valueOf("[1]").string(), valueOf("1").boolean()]).toEqual(Array(3).fill(undefined));
});

test.each([
  ["x.a.arn", ["x.a.arn"], true],
  ["x.a", ["x.a"], true],
  ["x.keyed", ["x.keyed"], true],
  ["{ p = x.a.id, q = x.b.id }.p", ["x.a.id"], true],
  ["true ? x.a.id : x.b.id", ["x.a.id"], true],
  ['try(x.two[1].id, "")', ["x.two[1].id"], true],
  ["x.some[0].id", ["x.some[0].id"], true],
  ["x.keyed[var.u].id", ["x.keyed.id"], true],
  ['join("", x.a[*].id)', ["x.a.id"], true],
  ["coalesce(null, x.a.id)", ["x.a.id"], true],
  ["var.u ? x.a.id : x.b.id", ["x.a.id", "x.b.id"], false],
  ["{ p = x.a.id, q = x.b.id }[var.u]", ["x.a.id", "x.b.id"], false],
  ['"${x.a.arn}/${x.a.arn}"', ["x.a.arn"], false],
  ["sha1(jsonencode([x.a.id, x.b]))", ["x.a.id", "x.b"], false],
  ["x.two[*].id", ["x.two[0].id", "x.two[1].id"], false],
  ["[for v in x.some : v.arn]", ["x.some.arn"], false],
  ["[for v in x.a.list : v.name]", ["x.a.list"], false],
])("%s reads %j", (expression, expected, isTarget) => {
  const value = valueOf(expression, repeated);
  expect(reads(value)).toEqual(expected);
  expect(value.target() !== undefined).toBe(isTarget);
});

test("calls and inputs flow through locals and unknown functions", () => {
  const value = valueOf(
    'md5("${local.m.a}${filesha1("${path.module}/f.js")}${terraform.workspace}${x.a.id}")',
    'variable "port" { default = 80 }\nlocals {\n m = { a = var.port, b = timestamp() }\n}',
  );
  expect([...value.calls()].sort()).toEqual(["filesha1", "md5"]);
  expect([...value.inputs()].sort()).toEqual(["file:f.js", "local.m", "terraform.workspace", "var.port", "x.a.id"]);
  expect([...valueOf('var.on ? "a" : "b"', 'variable "on" { default = true }').inputs()]).toEqual(["var.on"]);
});

test.each([
  ["local.id", "x.a.id", true],
  ["{ a = 1, b = 2 }", "{ b = 1 + 1, a = 1 }", true],
  ['"${local.id}/a"', 'format("%s/a", x.a.id)', true],
  ["x.a.id", "x.b.id", false],
  ["x.keyed.p.id", "x.keyed.q.id", false],
  ["upper(var.u)", "lower(var.u)", false],
  ["var.u ? 1 : 2", "var.u.b ? 1 : 2", false],
  ["uuid()", "uuid()", false],
  ["{}.a", "{}.b", false],
])("%s and %s are the same: %s", (a, b, same) => {
  const pair = valueOf(`[${a}, ${b}]`, `${repeated}\nlocals { id = x.a.id }`);
  expect(pair.get(0).identity() === pair.get(1).identity()).toBe(same);
});

test("a secret, and all that is made from it, has no text", () => {
  const secret = 'variable "s" {\n default = "hunter2"\n sensitive = true\n}';
  for (const expression of ["var.s", '"a${var.s}"', "upper(var.s)", "jsonencode([var.s])", 'sensitive("hunter2")']) {
    const value = valueOf(expression, secret);
    expect([value.isSensitive, value.literal()]).toEqual([true, undefined]);
    expect(value.identity()).toBe(
      valueOf(expression.replace("hunter2", "other"), secret.replace("hunter2", "other")).identity(),
    );
  }
  expect(valueOf("{ a = 1, b = var.s }", secret).get("a").literal()).toBe(1);
});

test("contents leave out what only decided which instances there are", () => {
  const given = 'variable "v" { default = { p = 1 } }\nresource "x" "m" { for_each = var.v }';
  for (const ids of ["[for m in x.m : m.id]", 'join(",", values(x.m)[*].id)', "[for k, v in var.v : x.m[k].id]"]) {
    const value = valueOf(`sha1(jsonencode(${ids}))`, given);
    expect([value.inputs().has("var.v"), [...value.contents()]]).toEqual([true, ["x.m.id"]]);
  }
  expect([...valueOf("sha1(jsonencode(var.v))", given).contents()]).toEqual(["var.v"]);
});

test("a position in a list is an input; a member or a map's key is not", () => {
  const isPositional = (loop: string) => valueOf(`[for k, v in ${loop}]`).inputs().has("for.index");
  const loops = [
    "[1] : k + 1",
    "concat([1], var.u) : k",
    "[1] : v",
    "concat([1], var.u) : v",
    "{ a = 1 } : k",
    "var.u : k",
  ];
  expect(loops.map(isPositional)).toEqual([true, true, false, false, false, false]);
  const typed = valueOf("[for k, v in var.l : k]", 'variable "l" { type = list(string) }');
  expect(typed.inputs()).toContain("for.index");
});

test("an unknown conditional has its branches as options", () => {
  expect(valueOf("var.u ? 1 : var.u.b ? null : x.a.id").options().map(state)).toEqual([1, "absent", "unknown"]);
  expect(valueOf("true ? 1 : 2").options().map(state)).toEqual([1]);
});

test("text is known around its unknown pieces", () => {
  const parts = valueOf('"arn:${local.inner}/${1}"', 'locals { inner = "${x.a.id}:" }').parts();
  expect(parts.map((part) => (typeof part === "string" ? part : reads(part)))).toEqual(["arn:", ["x.a.id"], ":/1"]);
});

test.each([
  'jsonencode({ a = [1], b = "${x.a.arn}/*" })',
  'yamlencode({ a = [1], b = "${x.a.arn}/*" })',
  '<<E\n{"a": [1], "b": "${x.a.arn}/*"}\nE',
])("the document behind %j", (expression) => {
  const document = valueOf(expression).document();
  expect([document.get("a").literal(), reads(document.get("b")), document.get("c").isAbsent]).toEqual([
    [1],
    ["x.a.arn"],
    true,
  ]);
});

test.each(["var.u", '"not json"', '"{\\"a\\": ${var.u}}"'])("%s has an unknown document", (expression) => {
  expect(state(valueOf(expression).document().get("a"))).toBe("unknown");
});

describe("blocks", () => {
  const shown = (glob: string, text: string) =>
    bodyOf(text)
      .select(glob)
      .map((value) => `${value.path.join(".")}=${JSON.stringify(state(value))}@${value.position?.line}`);

  test("select flattens blocks and lists, and matches names", () => {
    const text = "a_rule {\n ids = [1, 2]\n}\nb_rule {\n}\nb_rule {\n deep { ids = [3] }\n}\nother = x.a.id";
    expect(shown("*_rule.ids", text)).toEqual(["a_rule.0.ids.0=1@3", "a_rule.0.ids.1=2@3"]);
    expect(shown("**.deep.ids", text)).toEqual(["b_rule.1.deep.0.ids.0=3@8"]);
    expect(shown("**.arn", text)).toEqual([]);
    expect(bodyOf(text).get("b_rule", 1).position?.line).toBe(7);
    expect(bodyOf(text).get("a_rule", "ids", 1).literal()).toBe(2);
  });

  const dynamic = (forEach: string) =>
    `d { v = 0 }\ndynamic "d" {\n for_each = ${forEach}\n iterator = i\n content { v = i.value }\n}`;

  test.each([
    ["[]", [], 1],
    ["{ b = 2, a = 1 }", ["d.1.v=1@6", "d.2.v=2@6"], 3],
    ["var.u", ['d.1.v="unknown"@6'], undefined],
    ["var.u ? [1] : []", ['d.1.v="unknown"@6'], undefined],
    ["var.u ? [] : []", [], 1],
  ])("a dynamic block over %s", (forEach, generated, count) => {
    expect(shown("d.v", dynamic(forEach))).toEqual(["d.0.v=0@2", ...generated]);
    expect(bodyOf(dynamic(forEach)).get("d").items()?.length).toBe(count);
  });

  test("references reach a dynamic block through its iterator", () => {
    expect(bodyOf(dynamic("var.u ? [x.a.arn] : []")).references()).toMatchObject([
      { at: ["d", 1, "v"], attribute: "arn" },
    ]);
  });

  test("select sees lists in both branches, but not a scalar that may be either", () => {
    expect(shown("v", "v = var.u ? [1] : [2]")).toEqual(["v.0=1@2", "v.0=2@2"]);
    expect(shown("v", "v = var.u ? 1 : 2")).toEqual(['v="unknown"@2']);
  });

  test("a value from a local has the line of the argument that uses it", () => {
    expect(valueOf("local.m", "locals {\n m = { a = 1 }\n}").get("a").position).toEqual({ file: "main.tf", line: 2 });
    expect(valueOf("jsonencode({\n a = 1\n})").document().get("a").position?.line).toBe(3);
  });
});

test("converting line ends and trimming a known start keep the text around unknown pieces", () => {
  const texts = (expression: string) =>
    valueOf(expression)
      .parts()
      .map((part) => (typeof part === "string" ? part : undefined));
  const converted = (text: string) => `replace("${text}", "\\r\\n", "\\n")`;
  expect(texts(converted("a\\r\\n${x.a.id}\\r\\nb"))).toEqual(["a\n", undefined, "\nb"]);
  expect(texts(converted("a\\r${x.a.id}"))).toEqual([undefined]);
  expect(texts('replace("a${x.a.id}", "ab", "c")')).toEqual([undefined]);
  expect(texts('trimprefix("abc${x.a.id}", "ab")')).toEqual(["c", undefined]);
  expect(texts('trimprefix("a${x.a.id}", "ab")')).toEqual([undefined]);
});
