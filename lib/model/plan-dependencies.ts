/** The order that a plan shows. Addresses here have no keys, as in Terraform's own graph. */
import { withoutKeys, isAttributes, type Fields } from "./state-fields";
import type { Json } from "./types";

/** Whether Terraform orders `later` after `earlier`, directly or not. */
export type DependsOn = (later: string, earlier: string) => boolean;

/**
 * The prior state has every dependency of what already exists. For what is new there is only the configuration,
 * from which a plan leaves out locals and dynamic blocks.
 */
export function dependenciesIn(plan: Fields): DependsOn {
  const edges = new Map<string, Set<string>>();
  const add = (from: string, targets: readonly string[]): void => {
    const known = edges.get(from) ?? new Set();
    for (const target of targets) known.add(target);
    edges.set(from, known);
  };

  const readState = (module: Fields): void => {
    for (const each of module.objects("resources")) add(withoutKeys(each.text("address")), each.texts("depends_on"));
    module.objects("child_modules").forEach(readState);
  };
  readState(plan.object("prior_state").object("values").object("root_module"));

  const readModule = (module: Fields, prefix: string, inherited: readonly string[]): void => {
    for (const resource of module.objects("resources")) {
      const mentions = [...resource.texts("depends_on"), ...referencesIn(resource.raw.expressions)];
      add(prefix + resource.text("address"), [...inherited, ...targetsOf(mentions, prefix)]);
    }
    const calls = module.object("module_calls");
    for (const name of Object.keys(calls.raw)) {
      const call = calls.object(name);
      const waits = [...inherited, ...targetsOf(call.texts("depends_on"), prefix)];
      readModule(call.object("module"), `${prefix}module.${name}.`, waits);
    }
  };
  readModule(plan.object("configuration").object("root_module"), "", []);

  const reachedFrom = new Map<string, Set<string>>();
  return (later, earlier) => {
    const reached = reachedFrom.get(later) ?? closure(later, edges);
    reachedFrom.set(later, reached);
    // Depending on a module is depending on all that is in it.
    const steps = earlier.split(".");
    return steps.some((_, index) => reached.has(steps.slice(0, index + 1).join(".")));
  };
}

function closure(start: string, edges: ReadonlyMap<string, ReadonlySet<string>>): Set<string> {
  const reached = new Set(edges.get(start));
  for (const address of reached) for (const next of edges.get(address) ?? []) reached.add(next);
  return reached;
}

function referencesIn(expression: Json | undefined): string[] {
  if (Array.isArray(expression)) return (expression as readonly Json[]).flatMap(referencesIn);
  if (!isAttributes(expression) || "constant_value" in expression) return [];
  const { references } = expression;
  if (Array.isArray(references)) return references.filter((reference) => typeof reference === "string");
  return Object.values(expression).flatMap(referencesIn);
}

function targetsOf(mentions: readonly string[], prefix: string): string[] {
  return mentions.map((mention) => {
    const steps = withoutKeys(mention).split(".");
    return prefix + steps.slice(0, steps[0] === "data" ? 3 : 2).join(".");
  });
}
