/** Which requests a rule matches, and what earlier rules leave of them. */
import { EVERY_ADDRESS, parseCidr, type AddressRange } from "./cidr";
import type { Alternative, Condition, Conditions } from "./conditions";
import { hardestTexts, matches, overlap, parseGlob, rooted, singlesIn, type Glob } from "./glob";

/** A header or a query parameter. A request can repeat either. */
interface Field<Text> {
  readonly isHeader: boolean;
  readonly name: Text;
  readonly value: Text;
}

/** A request matches when it meets one member of every list. An undefined list asks for nothing. */
export interface Matcher {
  readonly hosts?: readonly Glob[];
  readonly paths?: readonly Glob[];
  readonly methods?: readonly Glob[];
  readonly sources?: readonly AddressRange[];
  readonly fields: readonly (readonly Field<Glob>[])[];
  /** The most `?` in any one pattern. */
  readonly singles: number;
}

interface Request {
  readonly host: string;
  readonly path: string;
  readonly method: string;
  readonly source: bigint;
  readonly fields: readonly Field<string>[];
}

const ANYTHING = parseGlob("*");
/** Far above what five values and six wildcards can need in practice. */
const MOST_REQUESTS = 20_000;

/** Undefined when a value is unknown, a regular expression, or invalid: such a rule says nothing. */
export function matcherOf({ list, isWhole }: Conditions): Matcher | undefined {
  const isKnown = ({ value, key, isRegex }: Alternative): boolean =>
    !isRegex && value.string() !== undefined && (!key || key.isAbsent || key.string() !== undefined);
  const isPlain = ({ isWhole, alternatives, headerName }: Condition): boolean =>
    isWhole && alternatives.every(isKnown) && (!headerName || headerName.string() !== undefined);
  if (!isWhole || list.length === 0 || !list.every(isPlain)) return undefined;

  const single = list.filter(({ kind }) => kind !== "http_header" && kind !== "query_string");
  if (new Set(single.map(({ kind }) => kind)).size < single.length) return undefined;
  const texts = (kind: Condition["kind"]): string[] | undefined =>
    single.find((condition) => condition.kind === kind)?.alternatives.map(({ value }) => value.string() ?? "");
  const sources = texts("source_ip")?.map(parseCidr);
  if (sources && !sources.every((range) => range !== undefined)) return undefined;

  const hosts = texts("host_header")?.map((host) => parseGlob(host.toLowerCase()));
  const paths = texts("path_pattern")?.map((path) => parseGlob(path));
  const fields = list.filter((condition) => !single.includes(condition)).map(fieldsOf);
  const globs = [...(hosts ?? []), ...(paths ?? []), ...fields.flat().flatMap(({ name, value }) => [name, value])];
  const methods = texts("http_request_method") as Glob[] | undefined;
  return { hosts, paths, methods, sources, fields, singles: Math.max(0, ...globs.map(singlesIn)) };
}

function fieldsOf({ headerName, alternatives }: Condition): Field<Glob>[] {
  const glob = (text = ""): Glob => parseGlob(text.toLowerCase(), { escapes: !headerName });
  return alternatives.map(({ key, value }) => ({
    isHeader: headerName !== undefined,
    name: glob((headerName ?? key)?.string() || "*"),
    value: glob(value.string()),
  }));
}

/**
 * The earlier rules that between them take every request of this one, or undefined when a request gets through.
 * It tries only the requests that are hardest for them to take, and stops at the first that none takes.
 */
export function shadowsOver<T extends { readonly matcher: Matcher }>(
  rule: Matcher,
  earlier: readonly T[],
): T[] | undefined {
  const takers = new Set<T>();
  let tried = 0;
  for (const request of hardestRequests(rule, earlier)) {
    const taker = earlier.find(({ matcher }) => accepts(matcher, request));
    if (!taker || ++tried > MOST_REQUESTS) return undefined;
    takers.add(taker);
  }
  return takers.size > 0 ? earlier.filter((candidate) => takers.has(candidate)) : undefined;
}

/** Whether some request matches both. Headers and query parameters never prevent it, since a request can repeat them. */
export function canBothMatch(a: Matcher, b: Matcher): boolean {
  const meet = <T>(
    xs: readonly T[] | undefined,
    ys: readonly T[] | undefined,
    test: (x: T, y: T) => boolean,
  ): boolean => !xs || !ys || xs.some((x) => ys.some((y) => test(x, y)));
  return (
    meet(a.methods, b.methods, (x, y) => x === y) &&
    meet(a.sources, b.sources, (x, y) => x.first <= y.last && y.first <= x.last) &&
    meet(a.hosts, b.hosts, overlap) &&
    meet(a.paths?.flatMap(rooted), b.paths, overlap)
  );
}

function accepts({ hosts, paths, methods, sources, fields }: Matcher, request: Request): boolean {
  const isSent = (wanted: Field<Glob>): boolean =>
    request.fields.some(
      ({ isHeader, name, value }) =>
        isHeader === wanted.isHeader && matches(wanted.name, name) && matches(wanted.value, value),
    );
  return (
    (paths?.some((path) => matches(path, request.path)) ?? true) &&
    (hosts?.some((host) => matches(host, request.host)) ?? true) &&
    (methods?.some((method) => method === request.method) ?? true) &&
    (sources?.some(({ first, last }) => first <= request.source && request.source <= last) ?? true) &&
    fields.every((alternatives) => alternatives.some(isSent))
  );
}

function* hardestRequests(rule: Matcher, earlier: readonly { readonly matcher: Matcher }[]): Generator<Request> {
  const longestRun = 1 + earlier.reduce((most, { matcher }) => Math.max(most, matcher.singles), 0);
  function* texts(globs: readonly Glob[]): Generator<string> {
    for (const glob of globs) yield* hardestTexts(glob, longestRun);
  }
  function* fieldSets([alternatives, ...rest]: Matcher["fields"]): Generator<Field<string>[]> {
    if (!alternatives) yield [];
    for (const field of alternatives ?? [])
      for (const name of texts([field.name]))
        for (const value of texts([field.value]))
          for (const others of fieldSets(rest)) yield [{ isHeader: field.isHeader, name, value }, ...others];
  }
  // The lowest address that no earlier rule takes is the first of a range, or follows the last of one of theirs.
  function* addresses(): Generator<bigint> {
    for (const { first, last } of rule.sources ?? [EVERY_ADDRESS]) {
      yield first;
      for (const { matcher } of earlier)
        for (const theirs of matcher.sources ?? [])
          if (first <= theirs.last && theirs.last < last) yield theirs.last + 1n;
    }
  }
  for (const host of texts(rule.hosts ?? [ANYTHING]))
    for (const path of texts((rule.paths ?? [ANYTHING]).flatMap(rooted)))
      for (const method of rule.methods ?? [""])
        for (const source of addresses())
          for (const fields of fieldSets(rule.fields)) yield { host, path, method, source, fields };
}
