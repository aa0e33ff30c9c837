/** What is wrong with a function's code, as far as its text is known. */
import { lineOf, memberRead, parseScript, type Node, type ParseFailure, type Script } from "./javascript";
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

/** `pieces` is the code, with undefined for each unknown part. An unknown runtime counts as the newer one. */
export function codeProblems(pieces: readonly (string | undefined)[], runtime: string | undefined): CodeProblem[] {
  const text = pieces.map((piece, index) => piece ?? standIn(pieces[index - 1], pieces[index + 1])).join("");
  try {
    const script = parseScript(text);
    return "reason" in script ? parseProblems(script, text) : grouped(occurrences(script, runtime === RUNTIME_1));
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

function parseProblems({ reason, line, offset, names }: ParseFailure, text: string): CodeProblem[] {
  const culprit = /^[\w$]*/.exec(text.slice(offset))?.[0] ?? "";
  const isInDoubt = [...names, culprit].some((name) => name.includes(UNKNOWN_CODE)) || culprit.includes(UNKNOWN_VALUE);
  if (isInDoubt || reason.includes("$$unknown")) return [];
  const problem = `has a syntax error: ${reason.replace(/(regular expression): \/.*\/:/s, "$1:")}`;
  const fix = "correct it; the code is JavaScript in strict mode, and `await` needs an async function";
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

function* handlerProblems(script: Script): Iterable<Occurrence> {
  const fix = "declare `function handler(event) { ... }` outside any other function or block";
  const declaration = script.topLevel.get("handler")?.at(-1);
  const isSetOnGlobal = script.globals.some(
    (use) => use.name === "globalThis" && memberRead(script, use) === "handler",
  );
  if (declaration?.type === "VariableDeclarator" && NOT_FUNCTIONS.includes(declaration.init?.type ?? "")) {
    yield { kind: "handler", isCertain: true, node: declaration, problem: "has a `handler` that is no function", fix };
  } else if (!declaration && !isSetOnGlobal) {
    const nested = [...script.nodes.keys()].find((node) => node.type === "Identifier" && node.name === "handler");
    const node = nested ?? script.program.body.find(({ type }) => type === "FunctionDeclaration") ?? script.program;
    yield { kind: "handler", isCertain: true, node, problem: "has no top-level function named `handler`", fix };
  }
}

function grouped(all: Iterable<Occurrence>): CodeProblem[] {
  const problems = new Map<string, CodeProblem>();
  for (const { node, ...found } of all) {
    const lines = new Set([...(problems.get(found.problem)?.lines ?? []), lineOf(node)]);
    problems.set(found.problem, { ...found, lines: [...lines].sort((a, b) => a - b) });
  }
  return [...problems.values()];
}
