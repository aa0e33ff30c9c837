import { readFileSync } from "node:fs";
import { join } from "node:path";
import { modelOfJson } from "../../lib/model";
import { Cell, Evaluation } from "../../lib/model/evaluate/evaluation";
import { InputError } from "../../lib/model/input-error";
import { formatLimit, LIMITS } from "../../lib/model/limits";
import { modelOfHcl } from "../support/model";
import { exercise, find, reads, valueOf } from "./support";

const times = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");
/** `local.l0` is made from `local.l1`, and so on down to the seed. */
const chain = (length: number, step: string, seed: string) =>
  `locals {\n${times(length, (n) => `l${n} = ${step.replaceAll("@", `local.l${n + 1}`)}`)}\nl${length} = ${seed}\n}`;
const using = (value: string, more = "") => `resource "x" "it" {\n v = ${value}\n}\n${more}`;

describe("long input that must work", () => {
  test("3,000 locals in a chain", () => {
    expect(valueOf("local.l0", chain(3000, "@ + 1", "0")).literal()).toBe(3000);
    const unknown = valueOf("local.l0", chain(3000, "md5(@)", "x.a.id"));
    expect([reads(unknown), unknown.inputs().size]).toEqual([["x.a.id"], 3002]);
    expect(unknown.identity().length).toBeLessThan(300);
  });

  test("3,000 resources in a chain", () => {
    const link = (n: number) => `resource "x" "r${n}" { count = length(x.r${n + 1}) }`;
    const first = 'resource "x" "a" {\n v = x.r0[0].id\n lifecycle { create_before_destroy = true }\n}';
    const model = modelOfHcl(`${first}\n${times(3000, link)}\nresource "x" "r3000" { count = 1 }`);
    const last = find(model, "x.r3000");
    expect(model.createFirstVia(last)).toHaveLength(3002);
    expect([model.dependsOn(find(model, "x.a"), last), find(model, "x.r0").instances()?.length]).toEqual([true, 1]);
  });

  test("a sum of 20,000 terms, and empty lists that double", () => {
    expect(valueOf(`0${" + 1".repeat(20_000)}`).literal()).toBe(20_000);
    expect(valueOf("local.l0", chain(100, "concat(@, @)", "[]")).literal()).toEqual([]);
  });

  test.each([1, 500])("a cycle of %i locals is unknown", (length) => {
    const value = valueOf("local.l0", chain(length, "upper(@)", "local.l0"));
    expect([value.literal(), value.isOpaque()]).toEqual([undefined, true]);
  });
});

const fanOut = Object.fromEntries(
  Array.from({ length: 30 }, (_, n) => [`${"m/".repeat(n)}main.tf`, 'module "m" {\n source = "./m"\n count = 200\n}']),
);

test.each<[string, string | Record<string, string>, RegExp]>([
  ["brackets", using("[".repeat(10_000)), /^main.tf:2: .*nested more than 200/],
  ["templates", using('"${'.repeat(10_000)), /^main.tf:2: .*nested more than 200/],
  ["directives", using(`"${"%{if true}".repeat(10_000)}"`), /^main.tf:2: .*nested more than 200/],
  ["negations", using("!".repeat(10_000)), /nested more than 200/],
  ["conditionals", using("a ? b : ".repeat(10_000)), /nested more than 200/],
  ["splats", using(`a${"[*]".repeat(10_000)}`), /nested more than 200/],
  ["blocks", "a {\n".repeat(10_000), /^main.tf:201: .*nested more than 200/],
  ["JSON", { "a.tf.json": "[".repeat(10_000) }, /^a.tf.json:1: .*nested more than 200/],
  ["values", using("local.l0", chain(1000, "[@]", "1")), /value is nested more than 400/],
  ["lists that double", using("local.l0", chain(60, "[@, @]", "1")), /more than 2,000,000 members/],
  ["text that doubles", using("local.l0", chain(60, '"${@}${@}"', '"a"')), /more than 2,000,000 members/],
  ["text encoded again and again", using("local.l0", chain(60, "jsonencode(@)", '"a"')), /more than 2,000,000 members/],
  [
    "loops in loops",
    using("[for a in local.r : [for b in local.r : local.r]]", "locals { r = range(1000) }"),
    /2,000,000 members/,
  ],
  ["a product", using("setproduct(range(999), range(999), range(999))"), /more than 2,000,000 members/],
  ["a count", 'resource "x" "a" {\n count = 1e9\n}', /^main.tf:2: .*more than 50,000 instances/],
  ["modules that fan out", fanOut, /more than 10,000 instances of modules/],
  [
    "a module that calls itself",
    { "main.tf": 'module "a" { source = "./a" }', "a/a.tf": 'module "b" { source = "../" }' },
    /^a\/a.tf:1: .*itself/,
  ],
  [
    "a template that renders itself",
    { "main.tf": using('templatefile("t", {})'), t: '${templatefile("t", {})}' },
    /too deeply/,
  ],
])("refuses %s", (_, source, message) => {
  let refusal: unknown;
  try {
    exercise(modelOfHcl(source));
  } catch (error) {
    refusal = error;
  }
  expect(refusal).toBeInstanceOf(InputError);
  expect((refusal as InputError).message).toMatch(message);
});

test("evaluation stops when its steps are spent", () => {
  const evaluation = new Evaluation(true);
  const spend = (steps: number) =>
    new Cell(
      evaluation,
      { file: "a.tf", line: 3 },
      () => evaluation.spend(steps),
      () => {},
    ).get();
  spend(LIMITS.steps);
  expect(() => spend(1)).toThrow("a.tf:3: the configuration takes more than 3,000,000 steps");
});

test("the manual states every limit", () => {
  const manual = readFileSync(join(__dirname, "../../docs/reading-terraform.md"), "utf8");
  const { fileBytes, ...counts } = LIMITS;
  for (const limit of [`${fileBytes / 2 ** 20} MB`, ...Object.values(counts).map(formatLimit)])
    expect(manual).toContain(`| ${limit} |`);
});

test("at synth, what passes a limit is unknown", () => {
  const [resource] = modelOfJson({ resource: { x: { a: { count: 1e9, v: 1 } } } }).resources;
  expect([resource.instances(), resource.body.literal()]).toEqual([undefined, { v: 1 }]);
});
