/** Our parser against HashiCorp's, which @cdktf/hcl2json carries as WebAssembly. */
import { getExpressionAst, parse } from "@cdktf/hcl2json";
import fc from "fast-check";
import type { Expression } from "../../lib/model/syntax/ast";
import { parseBareExpression, parseHcl } from "../../lib/model/syntax/hcl";
import { BROKEN, KNOWN } from "./expressions";
import { damaged, expression } from "./generated";

const runs = { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 100) };

async function theirs(text: string) {
  return parse("main.tf", text).catch(() => undefined);
}

function ours(text: string) {
  try {
    return parseHcl(text, "main.tf");
  } catch {
    return undefined;
  }
}

test("both refuse what is broken, and read what is not", async () => {
  for (const [text] of BROKEN) expect([text, await theirs(text)]).toEqual([text, undefined]);
  expect(await theirs(KNOWN.map(([value], index) => `a${index} = ${value}\n`).join(""))).toBeDefined();
});

test("both accept the same damaged text", async () => {
  const texts = damaged(expression.map((value) => `a "b" {\n  c = ${value}\n  d { e = 1 }\n}\n`));
  for (const text of fc.sample(texts, runs)) {
    expect([text, ours(text) !== undefined]).toEqual([text, (await theirs(text)) !== undefined]);
  }
});

test("strings and heredocs hold the same text", async () => {
  const line = fc.array(fc.constantFrom(" ", "  ", "\t", "a", "é", "#", "\\\\", "\\n", "\\u00e9", "E ", "}"), {
    maxLength: 5,
  });
  const lines = fc.array(line.map((pieces) => pieces.join("")).filter((text) => text.trim() !== "E"));
  const values = fc
    .sample(lines, runs)
    .flatMap((text) => [
      `"${text.join("")}"`,
      ...["<<", "<<-"].map((start) => [`${start}E`, ...text, "  E"].join("\n")),
    ]);
  const file = values.map((value, index) => `a${index} = ${value}\n`).join("");
  const read = ours(file)?.attributes.map(({ name, value }) => [name, value.kind === "literal" && value.value]);
  expect(Object.fromEntries(read ?? [])).toEqual(await theirs(file));
});

test("operators group in the same way", async () => {
  type Tree = Awaited<ReturnType<typeof getExpressionAst>>;
  const groupedByThem = (node: Tree): string => {
    if (node?.type === "scopeTraversal") return node.meta.value;
    const parts = node?.children.map(groupedByThem) ?? [];
    return node?.type === "templateWrap" ? parts.join("") : `(${parts.join(" ")})`;
  };
  const groupedByUs = (node: Expression): string => {
    if (node.kind === "operation") return node.operands.map(groupedByUs).reduce((left, right) => `(${left} ${right})`);
    if (node.kind === "conditional") return `(${[node.test, node.yes, node.no].map(groupedByUs).join(" ")})`;
    return node.kind === "unary" ? `(${groupedByUs(node.operand)})` : node.kind === "variable" ? node.name : "";
  };
  const link = fc.constantFrom(..."+,-,*,/,%,==,!=,<,<=,>,>=,&&,||,? y :,&& !,* -".split(","));
  for (const links of fc.sample(fc.array(link, { minLength: 2, maxLength: 6 }), {
    ...runs,
    numRuns: runs.numRuns / 2,
  })) {
    const text = `a${links.map((operator, index) => ` ${operator} b${index}`).join("")}`;
    const tree = await getExpressionAst("main.tf", `"\${${text}}"`);
    expect([text, groupedByUs(parseBareExpression(text, "", 1))]).toEqual([text, groupedByThem(tree)]);
  }
});
