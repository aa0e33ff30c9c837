export interface Vertex<T> {
  readonly index: number;
  /** Undefined for a vertex that only passes dependencies on. */
  readonly item: T | undefined;
  readonly dependencies: Vertex<T>[];
  readonly dependents: Vertex<T>[];
  /** Its edges may not exist. Only `reaches` follows them. */
  isGuess: boolean;
}

const TARGETS_PER_PASS = 32;

/** A directed graph that may have cycles and very long chains. Build it whole before asking about it. */
export class Graph<T> {
  private readonly vertices: Vertex<T>[] = [];
  private readonly byItem = new Map<T, Vertex<T>>();
  private order: readonly Vertex<T>[] | undefined;
  private readonly reach = new Map<number, Int32Array>();

  add(item: T | undefined): Vertex<T> {
    const vertex = { index: this.vertices.length, item, dependencies: [], dependents: [], isGuess: false };
    this.vertices.push(vertex);
    if (item !== undefined) this.byItem.set(item, vertex);
    return vertex;
  }

  link(from: Vertex<T>, dependencies: readonly Vertex<T>[]): void {
    for (const to of new Set(dependencies)) {
      from.dependencies.push(to);
      to.dependents.push(from);
    }
  }

  /** The nearest items that `stopsAt` accepts. The search passes through all other vertices. */
  neighbours(item: T, direction: "dependencies" | "dependents", stopsAt: (item: T) => boolean): T[] {
    const found: T[] = [];
    const seen = new Set(this.byItem.get(item)?.[direction]);
    for (const vertex of seen) {
      if (vertex.item !== undefined && stopsAt(vertex.item)) found.push(vertex.item);
      else if (!vertex.isGuess) for (const next of vertex[direction]) seen.add(next);
    }
    return found;
  }

  reaches(from: T, to: T): boolean {
    const [start, target] = [this.byItem.get(from), this.byItem.get(to)];
    if (!start || !target) return false;
    if (start.dependencies.length <= TARGETS_PER_PASS && start.dependencies.includes(target)) return true;
    const group = Math.floor(target.index / TARGETS_PER_PASS);
    const masks = this.reach.get(group) ?? this.reachOf(group);
    return (((masks[start.index] ?? 0) >>> (target.index % TARGETS_PER_PASS)) & 1) === 1;
  }

  /** For each vertex, one bit for each of a group of targets that it reaches. */
  private reachOf(group: number): Int32Array {
    const masks = new Int32Array(this.vertices.length);
    this.order ??= this.dependenciesFirst();
    // One pass settles a graph without cycles.
    for (let changed = true; changed;) {
      changed = false;
      for (const { index, dependencies } of this.order) {
        let mask = 0;
        for (const next of dependencies) {
          mask |= masks[next.index] ?? 0;
          if (Math.floor(next.index / TARGETS_PER_PASS) === group) mask |= 1 << (next.index % TARGETS_PER_PASS);
        }
        changed ||= mask !== masks[index];
        masks[index] = mask;
      }
    }
    this.reach.set(group, masks);
    return masks;
  }

  private dependenciesFirst(): Vertex<T>[] {
    const order: Vertex<T>[] = [];
    const nextEdge = new Int32Array(this.vertices.length).fill(-1);
    for (const root of this.vertices) {
      if (nextEdge[root.index] !== -1) continue;
      nextEdge[root.index] = 0;
      const path = [root];
      for (let vertex; (vertex = path.at(-1));) {
        const edge = nextEdge[vertex.index] ?? 0;
        const next = vertex.dependencies[edge];
        nextEdge[vertex.index] = edge + 1;
        if (!next) {
          order.push(vertex);
          path.pop();
        } else if (nextEdge[next.index] === -1) {
          nextEdge[next.index] = 0;
          path.push(next);
        }
      }
    }
    return order;
  }

  /** Everything that the sources depend on, each with the item before it on a shortest way from a source. */
  spread(sources: readonly T[]): Map<T, T | undefined> {
    const before = new Map<Vertex<T>, T | undefined>();
    for (const source of sources) before.set(this.byItem.get(source) as Vertex<T>, undefined);
    const reached = new Map<T, T | undefined>();
    for (const [vertex, previous] of before) {
      if (vertex.item !== undefined) reached.set(vertex.item, previous);
      if (vertex.isGuess) continue;
      for (const next of vertex.dependencies) if (!before.has(next)) before.set(next, vertex.item ?? previous);
    }
    return reached;
  }
}
