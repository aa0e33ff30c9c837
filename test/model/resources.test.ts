import { modelOfHcl } from "../support/model";
import { addresses, find, reads, valueOf } from "./support";

test("resources are listed in address order, without those that have no instances", () => {
  const model = modelOfHcl(`
    resource "aws_lb_listener" "b" {}
    resource "aws_alb_listener" "a" {}
    data "aws_lb_listener" "c" {}
    resource "aws_lb_listener" "off" { for_each = {} }`);
  expect(addresses(model.resources)).toEqual(["aws_alb_listener.a", "aws_lb_listener.b", "data.aws_lb_listener.c"]);
  expect(addresses(model.ofType("aws_lb_listener"))).toEqual(["aws_alb_listener.a", "aws_lb_listener.b"]);
  expect(model.resources[0].origin).toEqual({ kind: "hcl", file: "main.tf", line: 3 });
});

describe("repetition", () => {
  const model = modelOfHcl(`
    variable "u" {}
    resource "x" "counted" {
      count = 2
      v     = 10 + count.index
    }
    resource "x" "keyed" {
      for_each = { b = { id = x.counted[1].id }, a = { id = x.counted[0].id } }
      v        = each.value.id
      k        = each.key
    }
    resource "x" "chained" {
      for_each = x.keyed
      v        = each.value.arn
      w        = x.keyed[each.key].arn
      k        = each.key
    }
    resource "x" "other" {
      for_each = { c = 1 }
      k        = each.key
    }
    resource "x" "unknown" { for_each = var.u }`);
  const [counted, keyed, chained, other] = ["counted", "keyed", "chained", "other"].map((name) =>
    find(model, `x.${name}`),
  );

  test("each instance has its own body", () => {
    expect(counted.instances()?.map(({ key, body }) => [key, body.literal()])).toEqual([
      [0, { v: 10 }],
      [1, { v: 11 }],
    ]);
    expect(chained.instances()?.map(({ body }) => reads(body.get("v")))).toEqual([
      ["x.keyed[a].arn"],
      ["x.keyed[b].arn"],
    ]);
    expect([...(counted.instances()?.[0].body.inputs() ?? [])]).toEqual(["count.index"]);
  });

  test("the shared body is unknown where instances differ, but references flow", () => {
    expect([counted.body.get("v").literal(), other.body.get("k").literal()]).toEqual([undefined, undefined]);
    expect(reads(keyed.body.get("v"))).toEqual(["x.counted[0].id", "x.counted[1].id"]);
    expect(chained.body.get("v").target()).toMatchObject({ to: keyed, attribute: "arn" });
  });

  test("each.key is the same wherever the keys are", () => {
    expect(chained.body.get("v").identity()).toBe(chained.body.get("w").identity());
    expect(chained.body.get("k").identity()).toBe(keyed.body.get("k").identity());
    expect(other.body.get("k").identity()).not.toBe(keyed.body.get("k").identity());
  });

  test("unknown repetition is a blind spot", () => {
    expect(find(model, "x.unknown").instances()).toBeUndefined();
    expect(model.blindSpots).toEqual([
      { kind: "unknown-variable", name: "var.u" },
      { kind: "unknown-repetition", name: "x.unknown" },
    ]);
  });
});

test("lifecycle settings are read, and are no part of the body", () => {
  const model = modelOfHcl(`
    resource "x" "a" {
      depends_on = [x.b]
      lifecycle {
        create_before_destroy = true
        ignore_changes        = [action[0].forward, tags["Name"]]
        replace_triggered_by  = [x.b, x.b.id]
      }
    }
    resource "x" "b" {
      lifecycle { ignore_changes = all }
    }`);
  const [a, b] = model.resources;
  expect(a.body.literal()).toEqual({});
  expect(a.lifecycle).toMatchObject({
    createBeforeDestroy: true,
    ignoreChanges: ["action[0].forward", 'tags["Name"]'],
  });
  expect(a.lifecycle.replaceTriggeredBy.map(({ to, attribute }) => [to, attribute])).toEqual([
    [b, undefined],
    [b, "id"],
  ]);
  expect(b.lifecycle).toEqual({
    createBeforeDestroy: false,
    preventDestroy: false,
    ignoreChanges: "all",
    replaceTriggeredBy: [],
  });
});

test("a variable takes its type's conversions and optional defaults", () => {
  const variable = `variable "v" {
    type    = map(object({ port = string, path = optional(string, "/"), tls = optional(object({ on = optional(bool, true) }), {}), ids = optional(set(string)) }))
    default = { a = { port = 80, extra = 1 }, b = { port = "1", path = null, ids = ["q", "p", "q"] } }
  }`;
  expect(valueOf("var.v", variable).literal()).toEqual({
    a: { port: "80", path: "/", tls: { on: true }, ids: null },
    b: { port: "1", path: "/", tls: { on: true }, ids: ["p", "q"] },
  });
});

test("file() and templatefile() are read, and a missing file is a blind spot", () => {
  const model = modelOfHcl({
    "main.tf": 'module "m" { source = "./m" }',
    "m/main.tf": `resource "x" "a" {}
      resource "x" "it" {
        text     = file("\${path.module}/a.txt")
        template = templatefile("\${path.module}/b.tpl", { id = x.a.id, unused = x.a.arn, n = 1 })
        missing  = templatefile("gone.tpl", { id = x.a.id })
      }`,
    "m/a.txt": "${not a template}",
    "m/b.tpl": '{"n": ${n + 1}, "id": "${id}"}',
  });
  const { body } = find(model, "module.m.x.it");
  expect([body.get("text").literal(), ...body.get("text").inputs()]).toEqual(["${not a template}", "file:m/a.txt"]);
  expect([body.get("template").document().get("n").literal(), reads(body.get("template"))]).toEqual([
    2,
    ["module.m.x.a.id"],
  ]);
  expect([body.get("missing").isOpaque(), reads(body.get("missing"))]).toEqual([true, ["module.m.x.a.id"]]);
  expect(model.blindSpots).toEqual([{ kind: "unread-file", name: "gone.tpl" }]);
});

test("an absolute path is unknown as text, but its file is read", () => {
  const paths = '[basename(path.cwd), file("${path.cwd}/a"), file("${abspath(path.module)}/a"), file(abspath("a"))]';
  const [{ body }] = modelOfHcl({ "main.tf": `resource "x" "a" { v = ${paths} }`, a: "text" }).resources;
  expect(body.select("v").map((value) => value.literal())).toEqual([undefined, "text", "text", "text"]);
});

describe("modules", () => {
  const model = modelOfHcl({
    "main.tf": `
      provider "x" { region = "west" }
      provider "x" {
        alias  = "edge"
        region = "east"
      }
      module "m" {
        source    = "./m"
        for_each  = { a = 1, b = null }
        port      = each.value
        providers = { x.other = x.edge }
      }
      module "off" {
        source = "./m"
        count  = 0
      }
      module "far" { source = "owner/name/aws" }
      resource "x" "user" {
        one = module.m["a"].id
        all = [for m in module.m : m.id]
        off = try(module.off[0].id, null)
        far = module.far.id
      }`,
    "m/main.tf": `
      variable "port" {
        default  = 80
        nullable = false
      }
      resource "x" "r" { port = var.port }
      resource "x" "s" { provider = x.other }
      output "id" { value = x.r.id }`,
  });
  const { body } = find(model, "x.user");

  test("each instance has its own inputs", () => {
    const ports = model.resources
      .filter(({ name }) => name === "r")
      .map((each) => [each.module, each.body.get("port").literal()]);
    expect(ports).toEqual([
      ['module.m["a"]', 1],
      ['module.m["b"]', 80],
    ]);
  });

  test("outputs are followed", () => {
    expect(body.get("one").target()?.to.address).toBe('module.m["a"].x.r');
    expect(reads(body.get("all"))).toEqual(['module.m["a"].x.r.id', 'module.m["b"].x.r.id']);
    expect(body.get("off").isAbsent).toBe(true);
  });

  test("a remote module is opaque, and a blind spot", () => {
    expect([body.get("far").isOpaque(), body.get("one").isOpaque()]).toEqual([true, false]);
    expect(model.blindSpots).toEqual([{ kind: "remote-module", name: "module.far" }]);
  });

  test("providers are inherited or passed", () => {
    expect(["r", "s"].map((name) => find(model, `module.m["a"].x.${name}`).provider.get("region").literal())).toEqual([
      "west",
      "east",
    ]);
  });
});

test("an override file replaces arguments and whole kinds of block, and merges lifecycle", () => {
  const [resource] = modelOfHcl({
    "a_override.tf":
      'locals { n = 2 }\nresource "x" "a" {\n b = 2\n d { v = 3 }\n lifecycle { prevent_destroy = true }\n}',
    "main.tf": `locals { n = 1 }
      resource "x" "a" {
        a = local.n
        b = 1
        d { v = 1 }
        d { w = 2 }
        lifecycle { create_before_destroy = true }
      }`,
  }).resources;
  expect(resource.body.literal()).toEqual({ a: 2, b: 2, d: [{ v: 3 }] });
  expect(resource.lifecycle).toMatchObject({ createBeforeDestroy: true, preventDestroy: true });
  expect(resource.body.get("b").position).toEqual({ file: "a_override.tf", line: 3 });
});

describe("suppression comments", () => {
  test("cover the block that they are in or above, and all of a module", () => {
    const model = modelOfHcl({
      "main.tf": `# safe-aws:ignore above it is fine
        resource "x" "a" {
          v = "# safe-aws:ignore text not a comment" // safe-aws:ignore inside also fine
        }
        resource "x" "b" {}
        /*
         * safe-aws:ignore call and so on
         */
        module "m" { source = "./m" }`,
      "m/main.tf": 'resource "x" "c" {} /* safe-aws:ignore beside why */\nresource "x" "d" {}',
    });
    const rules = model.resources.map(({ name, suppressions }) => [name, ...suppressions.map(({ rule }) => rule)]);
    expect(rules).toEqual([["c", "beside", "call"], ["d", "call"], ["a", "above", "inside"], ["b"]]);
    expect(find(model, "module.m.x.d").suppressions).toEqual([
      { rule: "call", reason: "and so on", source: { file: "main.tf", line: 7 } },
    ]);
  });

  test.each(["# safe-aws:ignore some-rule", "/* safe-aws:ignore some-rule */", "// safe-aws:ignore"])(
    "%s is refused",
    (comment) => {
      expect(() => modelOfHcl(`\n${comment}\nresource "x" "a" {}`)).toThrow(
        /^main.tf:2: this comment needs .*a reason/,
      );
    },
  );
});

test.each([
  ['resource "x" {}', "main.tf:1: a resource block needs a type and a name"],
  ['resource "x" "a" {}\nresource "x" "a" {}', "main.tf:2: x.a is already declared at main.tf:1"],
  ["a = 1", 'main.tf:1: the argument "a" is outside any block'],
])("refuses %j", (text, message) => {
  expect(() => modelOfHcl(text)).toThrow(message);
});
