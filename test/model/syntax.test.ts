import { InputError } from "../../lib/model/input-error";
import { parseHcl } from "../../lib/model/syntax/hcl";
import { parseJsonText } from "../../lib/model/syntax/json-text";
import { BROKEN, KNOWN } from "./expressions";
import { valueOf } from "./support";

test.each(KNOWN)("%j", (expression, expected) => {
  expect(valueOf(expression).literal()).toEqual(expected);
});

test.each(BROKEN)("refuses %j", (text, line, words) => {
  const parse = () => parseHcl(text, "main.tf");
  expect(parse).toThrow(InputError);
  expect(parse).toThrow(`main.tf:${line}: `);
  expect(parse).toThrow(words);
});

test("blocks, arguments and comments have their lines", () => {
  const file = parseHcl('# one\na "b" c {\n  /* three\n  four */ d = <<E\n# text\nE\n  e { f = 1 } // seven\n}', "f");
  expect(file.blocks).toMatchObject([
    { type: "a", labels: ["b", "c"], line: 2, endLine: 8, attributes: [{ line: 4 }], blocks: [{ type: "e", line: 7 }] },
  ]);
  expect(file.comments.map(({ line, endLine }) => `${line}-${endLine}`)).toEqual(["1-1", "3-4", "7-7"]);
});

test("a provider's function is a call", () => {
  expect([...valueOf("provider::aws::arn_parse(x.a.arn).region").calls()]).toEqual(["provider::aws::arn_parse"]);
});

describe("JSON text", () => {
  test("reads what JSON.parse reads", () => {
    const text = '{"a": [1, -2.5e3, true, null, {}], "__proto__": "\\u00e9\\n\\/", "": []}';
    expect(JSON.stringify(parseJsonText(text, "f").json)).toBe(JSON.stringify(JSON.parse(text)));
  });

  test.each([
    ['{\n"a": 1,\n}', "f:3: expected a name in double quotes"],
    ['{"a" 1}', 'f:1: expected ":"'],
    ['{"a": "b\n"}', "f:1: expected valid JSON text or a closing quote"],
    ["{}\n{}", "f:2: expected the end"],
    ["", "f:1: expected a JSON value, but the text ends"],
  ])("refuses %j", (text, message) => {
    expect(() => parseJsonText(text, "f")).toThrow(message);
  });
});
