/** The globals, modules and stores that a function's code reaches for. */
import type { Occurrence } from "./code-problems";
import {
  EXPORT_GLOBALS,
  GLOBALS,
  MODULES,
  RESTRICTED_GLOBALS,
  RUNTIME_2_GLOBALS,
  RUNTIME_2_MODULES,
} from "./environment";
import { memberRead, stringIn, type Node, type Script } from "./javascript";
import { RUNTIME_1, RUNTIME_2 } from "./limits";

export const USE_RUNTIME_2 = `set the runtime to ${RUNTIME_2}`;

interface GlobalUse {
  readonly name: string;
  readonly node: Node;
}

/** Leaves out the names that the code tests with `typeof`, as code that also runs in Node does. */
function unguardedGlobals(script: Script): GlobalUse[] {
  const parentOf = (node: Node): Node | undefined => script.nodes.get(node)?.[0];
  const uses = script.globals.flatMap((node): GlobalUse[] => {
    const name = node.name === "globalThis" ? memberRead(script, node) : undefined;
    const isRestricted = name !== undefined && RESTRICTED_GLOBALS.has(name);
    return [isRestricted ? { name, node: parentOf(node) ?? node } : { name: node.name, node }];
  });
  const isTested = ({ node }: GlobalUse): boolean => {
    const parent = parentOf(node);
    return parent?.type === "UnaryExpression" && parent.operator === "typeof";
  };
  const tested = new Set(uses.filter(isTested).map(({ name }) => name));
  return uses.filter(({ name }) => !tested.has(name));
}

function callOf(script: Script, callee: Node): (Node & { type: "CallExpression" | "NewExpression" }) | undefined {
  const parent = script.nodes.get(callee)?.[0];
  const isCall = parent?.type === "CallExpression" || parent?.type === "NewExpression";
  return isCall && parent.callee === callee ? parent : undefined;
}

export function* globalProblems(script: Script, isRuntime1: boolean): Iterable<Occurrence> {
  const setOnGlobal = script.globals.filter(({ name }) => name === "globalThis").map((use) => memberRead(script, use));
  for (const { name, node } of unguardedGlobals(script)) {
    // `Function.prototype` is there; only the constructor throws.
    const restriction = name === "Function" && !callOf(script, node) ? undefined : RESTRICTED_GLOBALS.get(name);
    const at = { kind: "global", isCertain: true, node } as const;
    if (restriction) {
      yield {
        ...at,
        problem: `uses \`${name}\`, but CloudFront Functions ${restriction.reason}`,
        fix: restriction.fix,
      };
    } else if (RUNTIME_2_GLOBALS.includes(name)) {
      if (isRuntime1)
        yield { ...at, problem: `uses \`${name}\`, which ${RUNTIME_1} does not have`, fix: USE_RUNTIME_2 };
    } else if (![...GLOBALS, ...EXPORT_GLOBALS, ...setOnGlobal, "handler"].includes(name)) {
      const problem = `uses \`${name}\`, which it does not declare and AWS does not list as a global`;
      const fix = MODULES.includes(name) ? `add \`var ${name} = require("${name}");\`` : "declare it, or do without it";
      yield { ...at, isCertain: false, problem, fix };
    }
  }
}

export function* exportProblems(script: Script): Iterable<Occurrence> {
  const statements = [...script.nodes.keys()].filter(({ type }) => /^Export\w+Declaration$/.test(type));
  const uses = unguardedGlobals(script).filter(({ name }) => EXPORT_GLOBALS.includes(name));
  for (const { name, node } of [...statements.map((node) => ({ name: "export", node })), ...uses]) {
    const problem = `uses \`${name}\`, but a CloudFront Function exports nothing`;
    const fix = "remove it, and declare a plain `function handler(event) { ... }` at the top level";
    yield { kind: "module", isCertain: true, node, problem, fix };
  }
}

/** Each `import` and `require`, with the name of its module where that is written out. */
function moduleLoads(script: Script): { readonly name: string | undefined; readonly node: Node }[] {
  const imports = script.program.body.filter((node) => node.type === "ImportDeclaration");
  const requires = script.globals.filter(({ name }) => name === "require").flatMap((use) => callOf(script, use) ?? []);
  return [
    ...imports.map((node) => ({ name: stringIn(node.source), node })),
    ...requires.map((node) => ({ name: stringIn(node.arguments[0]), node })),
  ];
}

export function* moduleProblems(script: Script, isRuntime1: boolean): Iterable<Occurrence> {
  const at = (node: Node) => ({ kind: "module", isCertain: true, node }) as const;
  for (const node of script.nodes.keys()) {
    if (node.type !== "ImportExpression") continue;
    yield { ...at(node), problem: "uses `import()`, which CloudFront Functions do not have", fix: "use `require`" };
  }
  for (const { name, node } of moduleLoads(script)) {
    if (name === undefined || MODULES.includes(name)) continue;
    const loads = `loads the module ${JSON.stringify(name)}`;
    if (!RUNTIME_2_MODULES.includes(name)) {
      const fix = `use only ${[...MODULES, ...RUNTIME_2_MODULES].join(", ")}, without "node:", and copy other code in`;
      yield { ...at(node), problem: `${loads}, which CloudFront Functions do not have`, fix };
    } else if (isRuntime1 && node.type !== "ImportDeclaration") {
      yield { ...at(node), problem: `${loads}, which ${RUNTIME_1} does not have`, fix: USE_RUNTIME_2 };
    }
  }
}

/** The `kvs` in `import { kvs }` or `const { kvs } =`. */
function takesKvs(node: Node): boolean {
  const key = node.type === "ImportSpecifier" ? node.imported : node.type === "Property" ? node.key : undefined;
  return key?.type === "Identifier" && key.name === "kvs";
}

/** Each `cf.kvs`, under whatever name the module was loaded. It is a problem only for a function without a store. */
export function* storeUses(script: Script): Iterable<Occurrence> {
  const unpacked = (use: Node): Node[] => {
    const parent = script.nodes.get(use)?.[0];
    const isUnpacked = parent?.type === "VariableDeclarator" && parent.init === use;
    return isUnpacked && parent.id.type === "ObjectPattern" ? parent.id.properties : [];
  };
  for (const { name, node: load } of moduleLoads(script)) {
    if (name !== "cloudfront") continue;
    const parent = script.nodes.get(load)?.[0];
    const uses = [load, ...script.usesOf(parent?.type === "VariableDeclarator" ? parent : load)];
    const named = [...(load.type === "ImportDeclaration" ? load.specifiers : []), ...uses.flatMap(unpacked)];
    for (const node of [...uses.filter((use) => memberRead(script, use) === "kvs"), ...named.filter(takesKvs)]) {
      const problem = "opens a key value store, but the function has none";
      yield { kind: "store-use", isCertain: true, node, problem, fix: "associate a store" };
    }
  }
}
