import { booleanOf, compareText, jsonText, numberOf, setOf, stringOf } from "../convert";
import {
  checkedSize,
  choice,
  type Datum,
  eachOption,
  isNull,
  list,
  NULL,
  object,
  primitive,
  reading,
  traced,
  unknown,
} from "../datum";
import { basisOf, failure, mayBeCollection, memberOf, membersOf, possibleValues } from "../members";
import { areEqual } from "../operators";
import { provenanceOf } from "../provenance";
import { computedFrom, itemsOf, overNumbers, type TerraformFunction } from "./function";

/** A function of one collection, applied to each option of a choice. */
function ofCollection(name: string, apply: (collection: Datum) => Datum | undefined): TerraformFunction {
  return ([collection]) => collection && eachOption(collection, (option) => apply(option) ?? unknown(name, [option]));
}

/** A result that depends on which members a collection has, and not on what they are. */
function fromStructure(result: Datum, collection: Datum): Datum {
  return traced(result, reading(basisOf(collection)));
}

function lengthOf({ shape }: Datum): number | undefined {
  if (shape.kind === "list") return shape.open ? undefined : shape.items.length;
  return shape.kind === "object" && !shape.open ? shape.entries.size : undefined;
}

function concat(lists: readonly Datum[]): Datum {
  if (!lists.every(mayBeCollection)) return failure(...lists);
  checkedSize(lists.reduce((sum, { shape }) => sum + shape.size, 0));
  const open = lists.some((each) => lengthOf(each) === undefined);
  return list(lists.flatMap(possibleValues), { open, basis: lists.flatMap(basisOf) });
}

function flatten(outer: Datum): Datum | undefined {
  if (outer.shape.kind !== "list") return undefined;
  const [items, basis]: [Datum[], Datum[]] = [[], []];
  let open = false;
  const add = (datum: Datum): void => {
    const { shape, trail } = datum;
    const mayBeList = shape.kind === "unknown" || (shape.kind === "reference" && shape.steps.length > 0);
    const holdsLists = shape.kind === "choice" && shape.options.some(mayBeCollection);
    open ||= mayBeList || holdsLists || (shape.kind === "list" && shape.open === true);
    if (shape.kind !== "list" && !holdsLists) return void items.push(datum);
    for (const decider of shape.kind === "list" ? basisOf(datum) : shape.basis) basis.push(decider);
    for (const inner of shape.kind === "list" ? shape.items : shape.options) add(traced(inner, trail));
  };
  add(outer);
  return list(items, { open, basis });
}

function merge(maps: readonly Datum[]): Datum {
  const entries = new Map<string, Datum>();
  const others: Datum[] = [];
  let open = false;
  for (const map of maps) {
    const { shape, trail } = map;
    if (isNull(map)) continue;
    if (!mayBeCollection(map)) return failure(map);
    if (lengthOf(map) === undefined) {
      open = true;
      for (const [key, earlier] of entries) entries.set(key, eitherOf(memberOf(map, primitive(key)), earlier, map));
      for (const value of shape.kind === "object" ? (shape.others ?? []) : possibleValues(map)) others.push(value);
    }
    if (shape.kind === "object") for (const [key, value] of shape.entries) entries.set(key, traced(value, trail));
  }
  return object(entries, { open, others, basis: maps.flatMap(basisOf) });
}

/** What a key holds after a map that may or may not have it is merged in. */
function eitherOf(later: Datum, earlier: Datum, map: Datum): Datum {
  if (later.shape.kind === "error") return earlier;
  const options = later.shape.kind === "choice" ? later.shape.options : [later];
  return choice([earlier, ...options.filter(({ shape }) => shape.kind !== "error")], basisOf(map));
}

/** Keeps the members that pass. `keeps` gives undefined when it cannot tell. */
function filter(collection: Datum, keeps: (item: Datum) => boolean | undefined): Datum | undefined {
  const { shape, trail } = collection;
  if (shape.kind !== "list") return undefined;
  const verdicts = shape.items.map(keeps);
  const items = shape.items.filter((_, index) => verdicts[index] !== false);
  return traced(list(items, { open: shape.open || verdicts.includes(undefined), basis: shape.basis }), trail);
}

function distinct(collection: Datum): Datum | undefined {
  const seen = new Set<string>();
  return filter(collection, (item) => (item.shape.known ? seen.size < seen.add(jsonText(item)).size : undefined));
}

/** -1 when it is not there; undefined when only an apply can tell. */
function positionIn(collection: Datum | undefined, wanted: Datum | undefined): number | undefined {
  if (collection?.shape.kind !== "list" || collection.shape.open || !wanted) return undefined;
  const { items } = collection.shape;
  const index = items.findIndex((item) => areEqual(item, wanted) !== false);
  return index < 0 || areEqual(items[index] as Datum, wanted) ? index : undefined;
}

/** `index(local.stages, var.stage)` numbers a setting, and not the members that something walks. */
function isSettingAmong(collection: Datum | undefined, wanted: Datum | undefined): boolean {
  const inputs = wanted ? [...provenanceOf([wanted]).inputs] : [];
  if (!collection || inputs.length === 0 || inputs.some((input) => /^(each|count|for)\./.test(input))) return false;
  const listed = provenanceOf([collection]).inputs;
  return !inputs.some((input) => listed.has(input));
}

function quantifier(decisive: boolean): TerraformFunction {
  return (args) => {
    const verdicts = itemsOf(args[0])?.map(booleanOf);
    if (verdicts?.includes(decisive)) return computedFrom(args, decisive);
    return verdicts && !verdicts.includes(undefined) ? computedFrom(args, !decisive) : undefined;
  };
}

function range(...args: number[]): number[] | undefined {
  const [start = 0, end = 0, step = start <= end ? 1 : -1] = args.length === 1 ? [0, ...args] : args;
  const length = Math.ceil((end - start) / step);
  // Terraform's own limit.
  return length >= 0 && length <= 1024 ? Array.from({ length }, (_, index) => start + index * step) : undefined;
}

export const collectionFunctions: Record<string, TerraformFunction> = {
  concat,
  merge,
  flatten: ofCollection("flatten", flatten),
  distinct: ofCollection("distinct", distinct),
  toset: ofCollection("toset", (value) => (isNull(value) ? value : setOf(value))),
  tomap: ([map]) => map,
  tolist: ofCollection("tolist", (value) => filter(value, () => true) ?? value),
  alltrue: quantifier(false),
  anytrue: quantifier(true),
  range: overNumbers(range),
  compact: ofCollection("compact", (collection) =>
    filter(collection, (item) => {
      if (isNull(item) || stringOf(item) === "") return false;
      return areEqual(item, primitive("")) === false ? true : undefined;
    }),
  ),
  length: ofCollection("length", (value) => {
    if (isNull(value)) return failure(value);
    const text = stringOf(value);
    const length = text === undefined ? lengthOf(value) : [...text].length;
    return length === undefined ? undefined : fromStructure(primitive(length), value);
  }),
  keys: ofCollection("keys", (map) => {
    const keys = map.shape.kind === "object" ? membersOf(map)?.map(({ key }) => key) : undefined;
    return isNull(map) ? failure(map) : keys && list(keys, { basis: basisOf(map) });
  }),
  values: ofCollection("values", (map) => {
    if (map.shape.kind !== "object") return isNull(map) ? failure(map) : undefined;
    const values = membersOf(map)?.map(({ value }) => value);
    return list(values ?? possibleValues(map), { open: !values, basis: basisOf(map) });
  }),
  one: ofCollection("one", (collection) => {
    if (collection.shape.kind !== "list") return undefined;
    const items = possibleValues(collection);
    if (collection.shape.open) return choice([...items, NULL], basisOf(collection));
    return items.length > 1 ? failure(collection) : (items[0] ?? fromStructure(NULL, collection));
  }),
  element([collection, index]) {
    if (!collection || !index) return undefined;
    const [length, position] = [lengthOf(collection), numberOf(index)];
    if (!length || position === undefined) return memberOf(collection, index);
    return memberOf(collection, traced(primitive(((position % length) + length) % length), index.trail));
  },
  contains(args) {
    const position = positionIn(args[0], args[1]);
    return position === undefined ? undefined : computedFrom(args, position >= 0);
  },
  index(args) {
    const position = positionIn(args[0], args[1]);
    if (position === -1) return failure(...args);
    const result = computedFrom(args, position) ?? unknown("index", args);
    return isSettingAmong(args[0], args[1]) ? result : traced(result, { input: "for.index" });
  },
  sort(args) {
    const texts = itemsOf(args[0])?.map(stringOf);
    return texts?.every((text) => text !== undefined) ? computedFrom(args, texts.sort(compareText)) : undefined;
  },
  reverse([collection]) {
    const items = itemsOf(collection);
    return items && list(items.reverse());
  },
  slice([collection, from, to]) {
    const [items, start, end] = [itemsOf(collection), numberOf(from), numberOf(to)];
    if (!items || start === undefined || end === undefined) return undefined;
    return start < 0 || start > end || end > items.length
      ? failure()
      : list(items.slice(start, end), { basis: [from, to] as Datum[] });
  },
  zipmap([keys, values]) {
    const [names, items] = [itemsOf(keys)?.map(stringOf), itemsOf(values)];
    if (!keys || !items || names?.length !== items.length || !names.every((name) => name !== undefined))
      return undefined;
    return object(new Map(names.map((name, index) => [name, items[index] as Datum])), { basis: [keys] });
  },
  setunion: (sets) => setOf(concat(sets)),
  setsubtract([from, removed]) {
    if (!from?.shape.known || !removed?.shape.known) return undefined;
    const unwanted = new Set(possibleValues(removed).map(jsonText));
    return setOf(traced(filter(from, (item) => !unwanted.has(jsonText(item))) ?? from, reading([removed])));
  },
  setproduct(args, scope) {
    const factors = args.map(itemsOf);
    if (!factors.every((factor) => factor !== undefined)) return undefined;
    let rows: Datum[][] = [[]];
    for (const factor of factors) {
      scope.environment.evaluation.spend(checkedSize(rows.length * factor.length * factors.length));
      rows = rows.flatMap((row) => factor.map((item) => [...row, item]));
    }
    const product = list(rows.map((row) => list(row)));
    return args.some(({ shape }) => shape.kind === "list" && shape.isSet) ? setOf(product) : product;
  },
};
