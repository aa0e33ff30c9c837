/** What is wrong with a function's code, as far as its text is known. */
import { lineAt, memberRead, parseScript, type Node, type ParseFailure, type Script } from "./javascript";
import { RUNTIME_1 } from "./limits";
import { USE_RUNTIME_2, exportProblems, globalProblems, moduleProblems, storeUses } from "./name-problems";
import { misplacedSyntax, runtime2Syntax, unlistedSyntax } from "./syntax";

export interface CodeProblem {
  readonly kind: "syntax" | "unlisted-syntax" | "handler" | "global" | "module" | "store-use";
  /** False when the guide merely does not list the thing, so that it may work. */
  readonly isCertain: boolean;
  /** What the code does. It never quotes more of the code than a name. */
  readonly problem: string;
  readonly fix: string;
  /** Each line with this problem, in order. */
  readonly lines: readonly number[];
}

/** A problem at one place. */
export type Occurrence = Omit<CodeProblem, "lines"> & { readonly node: Node };

/** Stand-ins for text that only Terraform knows: one value, or anything at all. */
const UNKNOWN_VALUE = "$$unknownValue$$";
const UNKNOWN_CODE = "$$unknownCode$$";

/**
 * `pieces` is the code, with undefined for each unknown part. An unknown runtime counts as the newer one.
 * `constants` are the names that a construct declared in front of the user's code.
 */
export function codeProblems(
  pieces: readonly (string | undefined)[],
  runtime: string | undefined,
  constants: readonly string[] = [],
): CodeProblem[] {
  const text = pieces.map((piece, index) => piece ?? standIn(pieces[index - 1], pieces[index + 1])).join("");
  try {
    const script = parseScript(text);
    if ("reason" in script) return parseProblems(script, text, constants);
    // Unlike `const`, runtime 1.0's `var` lets the code replace a constant without a word.
    const redeclared = constants.flatMap((name) =>
      (script.topLevel.get(name) ?? []).slice(1).map((node) => ({ ...redeclaration(name), node })),
    );
    return grouped([...redeclared, ...occurrences(script, runtime === RUNTIME_1)], text);
  } catch (error) {
    // Code nested too deeply to walk is unknown to us.
    if ((error as Error).name === "RangeError") return [];
    throw error;
  }
}

function standIn(before = "", after = ""): string {
  const isValue = /[=(:,[]$/.test(before.trimEnd()) && /^[ \t]*[;,)\]}\r\n]/.test(after);
  return isValue ? UNKNOWN_VALUE : UNKNOWN_CODE;
}

function redeclaration(name: string): Omit<CodeProblem, "lines"> {
  const problem = `declares \`${name}\`, which is also one of its constants`;
  return { kind: "syntax", isCertain: true, problem, fix: "remove the declaration, or rename one of them" };
}

function parseProblems(failure: ParseFailure, text: string, constants: readonly string[]): CodeProblem[] {
  const { reason, line, offset, names } = failure;
  const culprit = /^[\w$]*/.exec(text.slice(offset))?.[0] ?? "";
  const isInDoubt = [...names, culprit].some((name) => name.includes(UNKNOWN_CODE)) || culprit.includes(UNKNOWN_VALUE);
  if (isInDoubt || reason.includes("$$unknown")) return [];
  if (reason.includes("already been declared") && constants.includes(culprit)) {
    return [{ ...redeclaration(culprit), lines: [line] }];
  }
  const problem = `has a syntax error: ${reason.replace(/(regular expression): \/.*\/:/s, "$1:")}`;
  const isAwait = [culprit, ...names.slice(-2)].includes("await");
  const fix = `correct it; ${isAwait ? "`await` needs an async function" : "the code is JavaScript in strict mode"}`;
  return [{ kind: "syntax", isCertain: true, problem, fix, lines: [line] }];
}

function* occurrences(script: Script, isRuntime1: boolean): Iterable<Occurrence> {
  const isStandIn = (node: Node): boolean => script.text.slice(node.start, node.end).includes("$$unknown");
  for (const [node, ancestors] of script.nodes) {
    const misplaced = misplacedSyntax(node, ancestors);
    const newer = isRuntime1 ? runtime2Syntax(node) : undefined;
    const unlisted = unlistedSyntax(node, ancestors, script);
    if (misplaced) {
      yield {
        kind: "syntax",
        isCertain: true,
        node,
        problem: `has a syntax error: ${misplaced}`,
        fix: "move it there",
      };
    } else if (newer) {
      const problem = `uses ${newer}, which ${RUNTIME_1} does not have`;
      yield { kind: "syntax", isCertain: true, node, problem, fix: USE_RUNTIME_2 };
    } else if (unlisted && !(node.type === "Property" && isStandIn(node.key))) {
      const problem = `uses ${unlisted}, which AWS does not list for CloudFront Functions`;
      const fix = "write it in ES 5.1, or try the function in CloudFront's console and then suppress this rule";
      yield { kind: "unlisted-syntax", isCertain: false, node, problem, fix };
    }
  }
  const exported = [...exportProblems(script)];
  yield* exported;
  yield* [...moduleProblems(script, isRuntime1)].filter(({ node }) => !isStandIn(node));
  yield* storeUses(script);
  // Unknown code may declare any name.
  const isStandInName = (node: Node): boolean => node.type === "Identifier" && node.name.includes(UNKNOWN_CODE);
  const topLevelNames = [...script.topLevel.keys()];
  if (script.globals.some(isStandInName) || topLevelNames.some((name) => name.includes(UNKNOWN_CODE))) return;
  yield* [...globalProblems(script, isRuntime1)].filter(({ node }) => !isStandIn(node));
  // The finding about an exported handler already says how to declare it.
  if (exported.length === 0) yield* handlerProblems(script);
}

const NOT_FUNCTIONS: readonly string[] = ["Literal", "TemplateLiteral", "ObjectExpression", "ArrayExpression"];

/** A variable that starts as a plain value, or as nothing, and that no other code touches. */
function holdsNoFunction(script: Script, declarations: readonly Node[]): boolean {
  const isPlain = (node: Node): boolean =>
    node.type === "VariableDeclarator" &&
    node.id.type === "Identifier" &&
    (!node.init || NOT_FUNCTIONS.includes(node.init.type)) &&
    script.usesOf(node).every((use) => use === node.id);
  return declarations.every(isPlain);
}

function* handlerProblems(script: Script): Iterable<Occurrence> {
  const fix = "declare `function handler(event) { ... }` outside any other function or block";
  const declarations = script.topLevel.get("handler") ?? [];
  const declaration = declarations.at(-1);
  const isSetOnGlobal = script.globals.some(
    (use) => use.name === "globalThis" && memberRead(script, use) === "handler",
  );
  if (declaration && !isSetOnGlobal && holdsNoFunction(script, declarations)) {
    yield { kind: "handler", isCertain: true, node: declaration, problem: "has a `handler` that is no function", fix };
  } else if (!declaration && !isSetOnGlobal) {
    const nested = [...script.nodes.keys()].find((node) => node.type === "Identifier" && node.name === "handler");
    const node = nested ?? script.program.body.find(({ type }) => type === "FunctionDeclaration") ?? script.program;
    yield { kind: "handler", isCertain: true, node, problem: "has no top-level function named `handler`", fix };
  }
}

function grouped(all: Iterable<Occurrence>, text: string): CodeProblem[] {
  const problems = new Map<string, CodeProblem>();
  for (const { node, ...found } of all) {
    const lines = new Set([...(problems.get(found.problem)?.lines ?? []), lineAt(text, node.start)]);
    problems.set(found.problem, { ...found, lines: [...lines].sort((a, b) => a - b) });
  }
  return [...problems.values()];
}
