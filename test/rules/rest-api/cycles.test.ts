import fc from "fast-check";
import { knotsOf, shortestWay } from "../../../lib/rules/rest-api/cycles";

const nodes = [0, 1, 2, 3, 4, 5, 6];

test("two nodes share a knot exactly when each reaches the other", () => {
  const graphs = fc.tuple(...nodes.map(() => fc.array(fc.constantFrom(...nodes), { maxLength: 2 })));
  const property = fc.property(graphs, (edges) => {
    const edgesOf = (node: number) => edges[node]!;
    const reached = nodes.map((start) => {
      const seen = new Set(edgesOf(start));
      for (const node of seen) edgesOf(node).forEach((next) => seen.add(next));
      return seen;
    });
    const knots = knotsOf(nodes, edgesOf);
    const pairs = nodes.flatMap((a) => nodes.slice(a + 1).map((b) => [a, b]));
    expect(pairs.filter(([a, b]) => knots.some((knot) => knot.has(a) && knot.has(b)))).toEqual(
      pairs.filter(([a, b]) => reached[a].has(b) && reached[b].has(a)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a very long cycle does not overflow the stack", () => {
  const ring = Array.from({ length: 20_000 }, (_, index) => index);
  const edgesOf = (node: number) => [(node + 1) % ring.length];
  const [knot] = knotsOf(ring, edgesOf);
  expect(shortestWay(0, ring.length - 1, knot!, edgesOf).join()).toBe(ring.join());
});
