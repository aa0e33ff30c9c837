/** Random valid HCL. */
import fc from "fast-check";

const one = fc.constantFrom;
const spell = (parts: TemplateStringsArray, ...pieces: fc.Arbitrary<string>[]) =>
  fc.tuple(...pieces).map((values) => String.raw({ raw: parts }, ...values));
const several = (item: fc.Arbitrary<string>, separator: string) =>
  fc.array(item, { maxLength: 3 }).map((items) => items.join(separator));

const FUNCTIONS = (
  "try can lookup merge concat flatten coalesce coalescelist length toset tolist keys values element one format " +
  "formatlist join split jsonencode jsondecode range index contains compact distinct zipmap setproduct slice substr " +
  "replace tostring upper md5 templatefile provider::p::f"
).split(" ");
const name = one("a", "b", "é-1", "_c");
const words = one("", "a", " b ", "#", "é", "{}", "/*");
const gap = one("", " ", "\t", " /* c */ ");
const operator = one(..."+ - * / % == != < <= > >= && ||".split(" "));

export const { expression } = fc.letrec<{ expression: string; term: string }>((tie) => {
  const [any, term] = [tie("expression"), tie("term")];
  const limit = { maxDepth: 3, depthIdentifier: "hcl" };
  return {
    term: fc.oneof(
      limit,
      one("0", "1", "2.5", "true", "false", "null", '"a"', '"1"', "var.u", "local.m", "local.l", "x.a.id", "x.n", "v"),
      spell`(${gap}${any}\n)`,
      spell`[${several(any, ", # c\n")}]`,
      spell`{${several(spell`${name}${one(" = ", ": ")}${any}`, "\n")}}`,
      spell`${one(...FUNCTIONS)}(${several(any, ",")})`,
      spell`"${words}\${${one("", "~")}(${any})${one("", " ~")}}${words}"`,
      spell`"%{ if (${any}) }${words}%{ else }${words}%{ endif }"`,
      spell`[for k, v in ${any} : ${any}${one("", " if k != 1")}]`,
      spell`{ for k, v in ${any} : k => ${any} ${one("", "...")} }`,
      spell`(${any})${one(".a", "[0]", ".0", '["b"]', "[*].a", ".*.a", "[var.u]")}`,
    ),
    expression: fc.oneof(
      limit,
      term,
      term,
      spell`${one("!", "-")}${term}`,
      spell`${term} ${operator} ${gap}${term} ${operator} ${term}`,
      spell`${term} ? ${term} : ${any}`,
    ),
  };
});

export function configurationWith(value: string): string {
  return `variable "u" {}
locals {
  m = { a = [1, x.a.arn], b = "b" }
  l = [{ a = 1 }, { a = var.u }]
}
resource "x" "a" {}
resource "x" "n" { count = 2 }
resource "x" "it" {
  v = ${value}
  dynamic "d" {
    for_each = ${value}
    content { w = d.value }
  }
}
`;
}

/** Valid text with one or two slips of the keyboard. */
export function damaged(valid: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const slip = fc.tuple(fc.nat(), fc.nat(2), one("", ...'"{}[](),.:=?*~\\\n#$%<', "${", "%{", "...", "<<E\n", "for "));
  return fc.tuple(valid, fc.array(slip, { minLength: 1, maxLength: 2 })).map(([text, slips]) =>
    slips.reduce((result, [at, cut, put]) => {
      const offset = at % (result.length + 1);
      return result.slice(0, offset) + put + result.slice(offset + cut);
    }, text),
  );
}
