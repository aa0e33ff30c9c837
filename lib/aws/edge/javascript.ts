/** Parses a function's code as CloudFront runs it. The parser is loaded on first use: most stacks never need it. */
/* eslint-disable @typescript-eslint/no-require-imports */
import type * as Acorn from "acorn";
import type * as Walk from "acorn-walk";
import type * as EslintScope from "eslint-scope";
import type * as Estree from "estree";

export type Node = Acorn.AnyNode;

export interface Script {
  readonly text: string;
  readonly program: Acorn.Program;
  /** Every node with its ancestors, nearest first, in the order of the text. */
  readonly nodes: ReadonlyMap<Node, readonly Node[]>;
  /** The uses of names that the code does not declare. */
  readonly globals: readonly Acorn.Identifier[];
  /** The names declared at the top level, with the nodes that declare them. */
  readonly topLevel: ReadonlyMap<string, readonly Node[]>;
  /** The uses of the variables that a declaration makes. */
  usesOf(declaration: Node): readonly Node[];
}

export interface ParseFailure {
  readonly reason: string;
  readonly line: number;
  readonly offset: number;
  /** The names that were read before the failure. */
  readonly names: readonly string[];
}

export function parseScript(text: string): Script | ParseFailure {
  const { parse, tokTypes } = require("acorn") as typeof Acorn;
  const tokens: Acorn.Token[] = [];
  let program: Acorn.Program;
  try {
    // Always strict, and with `import`, yet no module: a function may be declared twice.
    program = parse(text, {
      ecmaVersion: "latest",
      strict: true,
      allowImportExportEverywhere: true,
      allowAwaitOutsideFunction: true,
      ranges: true,
      onToken: tokens,
    });
  } catch (error) {
    const { message, pos } = error as SyntaxError & { pos?: number };
    if (pos === undefined) throw error;
    if (message.startsWith("Not enough stack space")) throw new RangeError("The code is nested too deeply to read");
    const names = tokens.filter(({ type }) => type === tokTypes.name).map(({ start, end }) => text.slice(start, end));
    return { reason: message.replace(/ \(\d+:\d+\)$/, ""), line: lineAt(text, pos), offset: pos, names };
  }
  return { text, program, nodes: nodesOf(program), ...scopesOf(program) };
}

/** As an editor counts: JavaScript also ends a line at U+2028 and U+2029. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** The name in `a.name` or `a["name"]`, when `object` is the `a`. */
export function memberRead(script: Script, object: Node): string | undefined {
  const parent = script.nodes.get(object)?.[0];
  if (parent?.type !== "MemberExpression" || parent.object !== object) return undefined;
  return !parent.computed && parent.property.type === "Identifier" ? parent.property.name : stringIn(parent.property);
}

export function stringIn(node: Node | undefined): string | undefined {
  if (node?.type === "Literal" && typeof node.value === "string") return node.value;
  const isPlainTemplate = node?.type === "TemplateLiteral" && node.expressions.length === 0;
  return isPlainTemplate ? (node.quasis[0]?.value.cooked ?? undefined) : undefined;
}

function nodesOf(program: Acorn.Program): Script["nodes"] {
  const { fullAncestor } = require("acorn-walk") as typeof Walk;
  const nodes: [Node, Node[]][] = [];
  fullAncestor(program, (node, _, ancestors) => nodes.push([node, ancestors.slice(0, -1).reverse()]));
  return new Map(nodes.sort(([a], [b]) => a.start - b.start));
}

function scopesOf(program: Acorn.Program): Pick<Script, "globals" | "topLevel" | "usesOf"> {
  const { analyze } = require("eslint-scope") as typeof EslintScope;
  const options = { ecmaVersion: 2022, sourceType: "module", ignoreEval: true, fallback: "iteration" } as const;
  const manager = analyze(program as unknown as Estree.Program, options);
  const top = manager.globalScope?.childScopes[0];
  return {
    globals: (top?.through ?? []).map(({ identifier }) => identifier as Acorn.Identifier),
    topLevel: new Map(top?.variables.map(({ name, defs }) => [name, defs.map(({ node }) => node as Node)])),
    usesOf: (declaration) =>
      manager
        .getDeclaredVariables(declaration as unknown as Estree.Node)
        .flatMap(({ references }) => references.map(({ identifier }) => identifier as Node)),
  };
}
