/**
 * Syntax beyond ES 5.1, held against "JavaScript runtime 1.0 features" and "JavaScript runtime 2.0 features" in
 * CloudFront's guide. Both runtimes have `**`, template literals, arrow functions, rest parameters and named groups.
 */
import type { Node, Script } from "./javascript";

const isFunction = (node: Node): boolean => /^(Arrow)?Function(Declaration|Expression)$/.test(node.type);

/** The feature that a node uses, if runtime 2.0 brought it. */
export function runtime2Syntax(node: Node): string | undefined {
  if (node.type === "VariableDeclaration" && (node.kind === "const" || node.kind === "let")) return `\`${node.kind}\``;
  if (isFunction(node) && "async" in node && node.async) return "`async`";
  if (node.type === "ImportDeclaration") return "`import`";
  const hasSeparator = node.type === "Literal" && typeof node.value === "number" && node.raw?.includes("_");
  return hasSeparator ? "a numeric separator" : undefined;
}

/** What the parser was told to let through, so that the message can name it. No runtime takes it. */
export function misplacedSyntax(node: Node, ancestors: readonly Node[]): string | undefined {
  if (node.type === "ImportDeclaration" && ancestors.length > 1) return "`import` is allowed only at the top level";
  const isAwait = node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
  return isAwait && !ancestors.some(isFunction) ? "`await` is allowed only inside an async function" : undefined;
}

const UNLISTED_TYPES: Readonly<Partial<Record<Node["type"], string>>> = {
  ClassDeclaration: "`class`",
  ClassExpression: "`class`",
  ForOfStatement: "`for...of`",
  ObjectPattern: "destructuring",
  ArrayPattern: "destructuring",
  SpreadElement: "spread (`...`)",
  ChainExpression: "`?.`",
  TaggedTemplateExpression: "a tagged template",
};

/** The feature that a node uses, if the guide lists it for neither runtime. */
export function unlistedSyntax(node: Node, ancestors: readonly Node[], script: Script): string | undefined {
  switch (node.type) {
    case "LogicalExpression":
    case "AssignmentExpression":
      return ["??", "??=", "||=", "&&="].includes(node.operator) ? `\`${node.operator}\`` : undefined;
    case "AssignmentPattern":
      return ancestors[0] && isFunction(ancestors[0]) ? "a default parameter" : undefined;
    case "CatchClause":
      return node.param ? undefined : "`catch` without a variable";
    case "VariableDeclaration":
      return node.kind.includes("using") ? "`using`" : undefined;
    case "Property":
      if (ancestors[0]?.type !== "ObjectExpression") return undefined;
      if (node.computed) return "a computed property name";
      return node.method ? "a method in an object literal" : node.shorthand ? "a shorthand property" : undefined;
    case "MetaProperty":
      return node.meta.name === "new" ? "`new.target`" : "`import.meta`";
    case "ImportDeclaration":
      if (node.specifiers.some(({ type }) => type === "ImportNamespaceSpecifier")) return "`import *`";
      return node.specifiers.every(({ type }) => type === "ImportDefaultSpecifier") ? undefined : "a named `import`";
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      if (node.generator) return "a generator";
      return node.async && ancestors.some(isFunction) ? "an async function inside a function" : undefined;
    case "AwaitExpression":
      return isInArguments(node, ancestors) ? "`await` in the arguments of a call" : undefined;
    case "Literal":
      return unlistedLiteral(node, script.text.slice(node.start, node.end));
    default:
      return UNLISTED_TYPES[node.type];
  }
}

function unlistedLiteral(node: Node & { type: "Literal" }, raw: string): string | undefined {
  if (node.bigint !== undefined) return "a BigInt";
  if (typeof node.value === "number") return /^0[bo]/i.test(raw) ? "a binary or octal number" : undefined;
  const flag = /[^gimy]/.exec(node.regex?.flags ?? "")?.[0];
  if (flag) return `the regular expression flag \`${flag}\``;
  const escapes = typeof node.value === "string" ? raw.match(/\\u\{|\\./gs) : null;
  return escapes?.includes("\\u{") ? "a `\\u{...}` escape" : undefined;
}

function isInArguments(node: Node, ancestors: readonly Node[]): boolean {
  const body = ancestors.slice(0, ancestors.findIndex(isFunction));
  return body.some(
    (outer) => (outer.type === "CallExpression" || outer.type === "NewExpression") && node.start >= outer.callee.end,
  );
}
