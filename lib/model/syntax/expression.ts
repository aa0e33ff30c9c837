import { type Expression, literal, NO_STEPS, type ObjectExpression, type Step } from "./ast";
import type { Scanner } from "./scanner";
import { parseHeredoc, parseQuoted } from "./template";

const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const DIGITS = /\d+/y;
const OPERATOR = /\|\||&&|[=!<>]=|[<>+*/%-]/y;
const LEVELS = [["||"], ["&&"], ["==", "!="], ["<", ">", "<=", ">="], ["+", "-"], ["*", "/", "%"]];
const PRECEDENCE = new Map(LEVELS.flatMap((operators, level) => operators.map((operator) => [operator, level])));
const KEYWORDS = new Map([true, false, null].map((value) => [String(value), literal(value)]));

export function parseExpression(scanner: Scanner): Expression {
  const test = parseOperation(scanner, 0);
  if (!scanner.accept("?")) return test;
  const outer = scanner.enter();
  const yes = parseExpression(scanner);
  scanner.expect(":");
  const no = parseExpression(scanner);
  scanner.leave(outer);
  return { kind: "conditional", test, yes, no };
}

function nextOperator(scanner: Scanner): string {
  if (!"|&=!<>+*/%-".includes(scanner.peek())) return "";
  const operator = scanner.match(OPERATOR) ?? "";
  scanner.offset -= operator.length;
  return operator;
}

function parseOperation(scanner: Scanner, lowest: number): Expression {
  let left = parseUnary(scanner);
  let operator = nextOperator(scanner);
  for (let level; (level = PRECEDENCE.get(operator) ?? -1) >= lowest;) {
    const operators = [];
    const operands = [left];
    for (; PRECEDENCE.get(operator) === level; operator = nextOperator(scanner)) {
      scanner.offset += operator.length;
      operators.push(operator);
      const outer = scanner.enter();
      operands.push(parseOperation(scanner, level + 1));
      scanner.leave(outer);
    }
    left = { kind: "operation", operators, operands };
  }
  return left;
}

function parseUnary(scanner: Scanner): Expression {
  const operator = scanner.peek();
  if (operator === "-" || operator === "!") {
    scanner.offset++;
    const outer = scanner.enter();
    const operand = parseUnary(scanner);
    scanner.leave(outer);
    return { kind: "unary", operator, operand };
  }
  const source = parseTerm(scanner, operator);
  const steps = parseSteps(scanner);
  if (steps.length === 0) return source;
  if (source.kind === "variable" && source.steps.length === 0) return { kind: "variable", name: source.name, steps };
  return { kind: "traversal", source, steps };
}

function parseSteps(scanner: Scanner): readonly Step[] {
  let next = scanner.peek();
  if (next !== "." && next !== "[") return NO_STEPS;
  const steps: Step[] = [];
  for (; next === "[" || (next === "." && !scanner.sees("...")); next = scanner.peek()) {
    scanner.offset++;
    if (next === ".") {
      steps.push(scanner.accept("*") ? parseLegacySplat(scanner) : parseAttributeStep(scanner));
      continue;
    }
    const outer = scanner.enter(true);
    const index = scanner.accept("*") ? undefined : parseExpression(scanner);
    scanner.expect("]");
    scanner.skipsNewlines = outer;
    steps.push(index ?? { kind: "splat", steps: parseSteps(scanner) });
    scanner.leave(outer);
  }
  return steps;
}

/** `.*` takes only the attributes after it; an index applies to its result. */
function parseLegacySplat(scanner: Scanner): Step {
  const steps = [];
  while (!scanner.sees("...") && scanner.accept(".")) steps.push(parseAttributeStep(scanner));
  return { kind: "splat", steps };
}

function parseAttributeStep(scanner: Scanner): Step {
  return scanner.identifier() ?? literal(Number(scanner.match(DIGITS) ?? scanner.expected("an attribute's name")));
}

function parseTerm(scanner: Scanner, first: string): Expression {
  if (first === '"') return parseQuoted(scanner);
  if (first === "<" && scanner.sees("<<")) return parseHeredoc(scanner);
  if (first >= "0" && first <= "9") return literal(Number(scanner.match(NUMBER)));
  if (first === "(" || first === "[" || first === "{") return parseBrackets(scanner, first);

  let name = scanner.identifier() ?? scanner.expected("a value");
  if (!scanner.sees("(") && !scanner.sees("::")) {
    return KEYWORDS.get(name) ?? { kind: "variable", name, steps: NO_STEPS };
  }
  while (scanner.accept("::")) name += `::${scanner.name()}`;
  scanner.expect("(");
  const outer = scanner.enter(true);
  const args = parseItems(scanner, ")");
  const spread = scanner.accept("...");
  if (!scanner.accept(")")) scanner.expected('"," or ")"');
  scanner.leave(outer);
  return { kind: "call", name, args, spread };
}

function parseBrackets(scanner: Scanner, opening: string): Expression {
  scanner.offset++;
  const outer = scanner.enter(true);
  let result: Expression;
  if (opening === "(") result = parseExpression(scanner);
  else if (scanner.keyword("for")) result = parseFor(scanner, opening === "{");
  else if (opening === "[") result = { kind: "tuple", items: parseItems(scanner, "]") };
  else result = parseObject(scanner);
  const closing = opening === "(" ? ")" : opening === "[" ? "]" : "}";
  if (!scanner.accept(closing)) scanner.expected(result.kind === "tuple" ? `"," or "${closing}"` : `"${closing}"`);
  scanner.leave(outer);
  return result;
}

function parseItems(scanner: Scanner, closing: string): Expression[] {
  const items = [];
  while (scanner.peek() !== closing) {
    items.push(parseExpression(scanner));
    if (!scanner.accept(",")) break;
    if (scanner.sees("...")) scanner.expected("a value");
  }
  return items;
}

function parseObject(scanner: Scanner): ObjectExpression {
  scanner.skipsNewlines = false;
  const members = [];
  for (let first; (first = scanner.peek(true)) !== "}" && first !== "";) {
    const line = scanner.lineAt();
    const key = keyOf(parseExpression(scanner), first);
    if (!scanner.accept("=") && !scanner.accept(":")) scanner.expected('"=" after the key');
    members.push({ key, value: parseExpression(scanner), line });
    const next = scanner.peek();
    if (next === ",") scanner.offset++;
    else if (next !== "\n" && next !== "}") scanner.expected('",", a new line or "}"');
  }
  return { kind: "object", file: scanner.file, members };
}

/** A bare name is the key itself, unless it is in parentheses. */
function keyOf(key: Expression, first: string): Expression {
  if (first === "(") return key;
  if (key.kind === "variable" && key.steps.length === 0) return literal(key.name);
  return key.kind === "literal" && typeof key.value !== "string" ? literal(String(key.value)) : key;
}

/** What follows `for`, up to the end of the collection. */
export function parseLoopHead(scanner: Scanner): {
  keyName: string | undefined;
  valueName: string;
  collection: Expression;
} {
  const first = scanner.name();
  const second = scanner.accept(",") ? scanner.name() : undefined;
  if (!scanner.keyword("in")) scanner.expected('"in"');
  const collection = parseExpression(scanner);
  return { keyName: second === undefined ? undefined : first, valueName: second ?? first, collection };
}

function parseFor(scanner: Scanner, makesObject: boolean): Expression {
  const head = parseLoopHead(scanner);
  scanner.expect(":");
  const key = makesObject ? parseExpression(scanner) : undefined;
  if (makesObject) scanner.expect("=>");
  const value = parseExpression(scanner);
  const grouped = makesObject && scanner.accept("...");
  const filter = scanner.keyword("if") ? parseExpression(scanner) : undefined;
  return { kind: "for", ...head, key, value, grouped, filter };
}
