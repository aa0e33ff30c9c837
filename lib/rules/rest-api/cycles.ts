/** Cycles in a graph, without recursion: a chain of dependencies can be thousands long. */

type Edges<Node> = (node: Node) => readonly Node[];

/** The groups of two or more nodes that all reach each other, by Tarjan's algorithm. */
export function knotsOf<Node>(nodes: readonly Node[], edgesOf: Edges<Node>): Set<Node>[] {
  const order = new Map<Node, number>();
  const settled = new Set<Node>();
  const pending: Node[] = [];
  const knots: Set<Node>[] = [];
  const enter = (node: Node): { node: Node; edges: Iterator<Node, undefined>; index: number; low: number } => {
    const index = pending.push(node) - 1;
    order.set(node, index);
    return { node, edges: edgesOf(node).values(), index, low: index };
  };

  for (const root of nodes) {
    const trail = order.has(root) ? [] : [enter(root)];
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const { done, value: next } = step.edges.next();
      if (!done) {
        const index = order.get(next);
        if (index === undefined) trail.push(enter(next));
        else if (!settled.has(next)) step.low = Math.min(step.low, index);
        continue;
      }
      trail.pop();
      const parent = trail.at(-1);
      if (parent) parent.low = Math.min(parent.low, step.low);
      if (step.low !== step.index) continue;
      const group = pending.splice(step.index);
      for (const node of group) settled.add(node);
      if (group.length > 1) knots.push(new Set(group));
    }
  }
  return knots;
}

/** The shortest way within a knot, with both ends. */
export function shortestWay<Node>(from: Node, to: Node, knot: ReadonlySet<Node>, edgesOf: Edges<Node>): Node[] {
  const cameFrom = new Map<Node, Node | undefined>([[from, undefined]]);
  for (const [node] of cameFrom) {
    if (cameFrom.has(to)) break;
    for (const next of edgesOf(node)) if (knot.has(next) && !cameFrom.has(next)) cameFrom.set(next, node);
  }
  const way: Node[] = [];
  for (let node: Node | undefined = to; node !== undefined; node = cameFrom.get(node)) way.push(node);
  return way.reverse();
}
