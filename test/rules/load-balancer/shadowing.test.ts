import fc from "fast-check";
import { readConditions } from "../../../lib/aws/load-balancer/conditions";
import { canBothMatch, matcherOf } from "../../../lib/aws/load-balancer/matching";
import { shadowsAmong } from "../../../lib/aws/load-balancer/shadowing";
import { modelOfJson } from "../../../lib/model";

interface Spec {
  paths?: string[];
  hosts?: string[];
  methods?: string[];
  sources?: string[];
}

function textsUpTo(length: number): string[] {
  return length === 0
    ? [""]
    : ["", ...textsUpTo(length - 1).flatMap((rest) => [..."abz"].map((first) => first + rest))];
}

/** Every request that the generated rules can tell apart. `z` is in no pattern. */
const universe = {
  paths: textsUpTo(5).map((rest) => `/${rest}`),
  hosts: ["a.com", "a.a.com", "z.a.com", "z.com", "z"],
  methods: ["GET", "PUT", "OTHER"],
  sources: ["10.0.0.0", "10.0.0.1", "10.0.0.2", "10.0.0.3", "11.0.0.0"],
};

function hits(kind: keyof Spec, pattern: string, text: string) {
  if (kind !== "sources")
    return new RegExp(`^${pattern.replaceAll(".", "\\.").replaceAll("?", ".").replaceAll("*", ".*")}$`).test(text);
  const [base, bits] = pattern.split("/");
  const block = (address: string) =>
    address.split(".").reduce((sum, part) => sum * 256 + Number(part), 0) >>> (32 - Number(bits));
  return block(base) === block(text);
}

/** The requests that a rule matches, as one bit each. */
function bruteForce(spec: Spec): bigint {
  let [bits, width] = [1n, 1n];
  for (const kind of ["sources", "methods", "hosts", "paths"] as const) {
    const inner = bits;
    bits = 0n;
    for (const text of universe[kind]) {
      bits = (bits << width) | ((spec[kind]?.some((pattern) => hits(kind, pattern, text)) ?? true) ? inner : 0n);
    }
    width *= BigInt(universe[kind].length);
  }
  return bits;
}

function ours({ paths, hosts, methods, sources }: Spec, rank: number) {
  const kinds = { path_pattern: paths, host_header: hosts, http_request_method: methods, source_ip: sources };
  const condition = Object.entries(kinds).flatMap(([kind, values]) => (values ? [{ [kind]: { values } }] : []));
  const [rule] = modelOfJson({ resource: { aws_lb_listener_rule: { it: { condition } } } }).resources;
  return { rank, matcher: matcherOf(readConditions(rule.body))! };
}

const some = (value: fc.Arbitrary<string>) => fc.uniqueArray(value, { minLength: 1, maxLength: 2 });
const sometimes = (...values: string[]) => fc.option(some(fc.constantFrom(...values)), { nil: undefined, freq: 2 });
const spec = fc.record({
  paths: some(
    fc
      .tuple(fc.constantFrom("/", "/", "*"), fc.string({ unit: fc.constantFrom(..."ab**?"), maxLength: 2 }))
      .map((parts) => parts.join("")),
  ),
  hosts: sometimes("a.com", "*.a.com", "*.com"),
  methods: sometimes("GET", "PUT"),
  sources: sometimes("10.0.0.0/30", "10.0.0.0/31", "10.0.0.2/31", "10.0.0.3/32"),
});

test("shadowing and overlap agree with a brute-force matcher", () => {
  let shadowed = 0;
  const agrees = (rule: Spec, earlier: Spec[]) => {
    const [wanted, matchers, sets] = [bruteForce(rule), earlier.map(ours), earlier.map(bruteForce)];
    const last = ours(rule, earlier.length);
    const shadows = shadowsAmong([...matchers, last]).get(last);
    const leftBy = (takers: bigint[]) => takers.reduce((left, taken) => left & ~taken, wanted);
    expect(shadows !== undefined).toBe(leftBy(sets) === 0n);
    expect(canBothMatch(last.matcher, matchers[0].matcher)).toBe((wanted & sets[0]) !== 0n);
    if (!shadows) return;
    shadowed++;
    expect(leftBy(shadows.map((shadow) => sets[matchers.indexOf(shadow)]))).toBe(0n);
  };
  fc.assert(fc.property(spec, fc.array(spec, { minLength: 3, maxLength: 8 }), agrees), { seed: 4, numRuns: 120 });
  expect(shadowed).toBeGreaterThan(15);
});
