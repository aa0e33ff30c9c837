import { factsOf, type Prerequisite, typesWith } from "../../aws/facts";
import type { Model, Resource, Value } from "../../model/types";
import { argument, inTerms, type Phrase, say, setting } from "../phrase";
import type { Rule } from "../rule";
import { clashesSpreadTo } from "./support/clash";
import { indexBy, instanceKey, keyOf, referencesThrough, rowKey, rowsOf } from "./support/keys";
import { isIdleDeployment, stalePartsOf } from "./support/snapshots";
import { bodiesOf, holds } from "./support/values";
import { addressFrom, nounOf, severityAt, someOf } from "./support/wording";

export const missingOrder: Rule = {
  id: "missing-order",
  summary: "Nothing makes a resource wait for another that AWS needs first",
  *check(model) {
    const unordered = new Map<Resource, { earlier: Resource[]; prerequisite: Prerequisite }[]>();
    for (const [type, prerequisites] of typesWith("after")) {
      for (const prerequisite of prerequisites) {
        for (const [later, earlier] of unorderedPairs(model, type, prerequisite)) {
          unordered.set(later, [...(unordered.get(later) ?? []), { earlier, prerequisite }]);
        }
      }
    }
    const missedBy = (resource: Resource): Resource[] =>
      unordered.get(resource)?.flatMap(({ earlier }) => earlier) ?? [];
    for (const [later, gaps] of unordered) {
      // Ordering one of its dependencies, or putting a part in its triggers, orders this resource too.
      const cured = new Set([...model.dependenciesOf(later).flatMap(missedBy), ...stalePartsOf(model, later)]);
      for (const { prerequisite, ...gap } of gaps) {
        const earlier = gap.earlier.filter((resource) => !cured.has(resource));
        if (earlier.length === 0) continue;
        const awaited = prerequisite.anyOne ? earlier.slice(0, 1) : earlier;
        yield {
          severity: severityAt(later),
          subject: later,
          related: earlier,
          message: `this ${nounOf(later)} ${prerequisite.otherwise}`,
          note: say`nothing makes it wait for ${someOf(awaited)}`,
          fix: [waitFor(later, awaited), model.createFirstVia(later) ? clashesSpreadTo(model, awaited) : []],
        };
      }
    }
  },
};

function* unorderedPairs(model: Model, type: string, prerequisite: Prerequisite): Iterable<[Resource, Resource[]]> {
  const { types, matches, when, where, anyOne } = prerequisite;
  const candidates = model.ofType(...types);
  if (candidates.length === 0 || model.ofType(type).length === 0) return;
  const keysAt = (body: Value, paths: string[]): string[] =>
    paths.length === 0 ? [""] : rowsOf(body, paths).flatMap((row) => (anyOne ? row.flatMap(everyKeyOf) : rowKey(row)));
  const indexes = matches.map((match) => ({
    paths: Object.keys(match),
    index: indexBy(candidates, (body) => (!where || holds(body, where) ? keysAt(body, Object.values(match)) : [])),
  }));

  for (const later of model.ofType(type)) {
    if (isIdleDeployment(model, later)) continue;
    const missed = new Set<Resource>();
    for (const body of bodiesOf(later)) {
      if (when && !holds(body, when)) continue;
      const keys = indexes.flatMap(({ paths, index }) => keysAt(body, paths).map((key) => ({ key, index })));
      const matching = (isCertain: boolean): Resource[] =>
        keys.flatMap(({ key, index }) => (key.startsWith("?") === isCertain ? [] : [...(index.get(key) ?? [])]));
      const isAwaited = (earlier: Resource): boolean => model.dependsOn(later, earlier);
      const certain = matching(true).filter((earlier) => keys[0]?.key !== "" || inSamePlace(later, earlier));
      if (anyOne && (certain.some(isAwaited) || matching(false).some(isAwaited))) continue;
      // Where the order is the reverse, the fix would be a cycle: the two cannot be what they seem.
      for (const earlier of certain) if (!isAwaited(earlier) && !model.dependsOn(earlier, later)) missed.add(earlier);
    }
    if (missed.size > 0) yield [later, [...missed]];
  }
}

/** The value's key, each instance that it may name, and, marked with "?", each resource of which it names some instance. */
function everyKeyOf(value: Value): string[] {
  const named = referencesThrough(value).filter(({ to }) => factsOf(to.type).identity);
  return [
    keyOf(value),
    ...named.flatMap((reference) => [instanceKey(reference) ?? [], `?${reference.to.address}`].flat()),
  ];
}

function inSamePlace(a: Resource, b: Resource): boolean {
  const place = ({ provider, body }: Resource): string => `${provider.identity()} ${body.get("region").identity()}`;
  return place(a) === place(b);
}

function waitFor(later: Resource, earlier: readonly Resource[]): Phrase {
  const addresses = earlier.flatMap((resource) => addressFrom(later, resource) ?? []);
  const inWords = say`add ${someOf(earlier)} to its ${argument("depends_on")}`;
  const acrossModules = say`make it wait for ${someOf(earlier)}, through a module output or the module's ${argument("depends_on")}`;
  const hcl = addresses.length < earlier.length ? acrossModules : say`add ${setting({ depends_on: addresses })}`;
  return inTerms({ hcl, typescript: inWords });
}
