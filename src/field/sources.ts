/** Sources are sorted into at most this many bins. */
const MOST_BINS = 1 << 14;

/**
 * The nodes at which Dijkstra's algorithm begins, each with a distance of its own. They are sorted roughly, into bins
 * of equal width, so that a whole map of them can be handed over bin by bin as the search comes to them.
 */
export class Sources {
  /** The distance that a node begins with. It is Infinity for a node that is no source. */
  readonly startOf: (node: number) => number;
  /** The greatest of the starts. */
  readonly latest: number;
  /** The nodes, bin after bin. */
  readonly nodes: Int32Array;
  /** By bin: the place in `nodes` at which it ends, and its lowest start. */
  readonly ends: Int32Array;
  readonly leasts: Float64Array;

  /** `startOf` may know of more sources than `nodes`, provided that a walk to one of `nodes` beats each of those. */
  constructor(startOf: (node: number) => number, nodes: readonly number[]) {
    const count = nodes.length;
    const starts = new Float64Array(count);
    let least = Infinity;
    let most = -Infinity;
    for (let place = 0; place < count; place++) {
      const start = startOf(nodes[place]);
      starts[place] = start;
      if (start < least) least = start;
      if (start > most) most = start;
    }
    const bins = most > least ? Math.min(count, MOST_BINS) : 1;
    const scale = most > least ? Math.min((bins - 1) / (most - least), 1e9) : 0;
    const ends = new Int32Array(bins + 1);
    const leasts = new Float64Array(bins + 1).fill(Infinity);
    const sorted = new Int32Array(count);
    for (let place = 0; place < starts.length; place++) {
      const start = starts[place];
      const bin = ((start - least) * scale) | 0;
      ends[bin + 1]++;
      if (start < leasts[bin]) leasts[bin] = start;
    }
    for (let bin = 1; bin <= bins; bin++) ends[bin] += ends[bin - 1];
    // An empty bin takes the lowest start of the next, so that the search can skip to it.
    for (let bin = bins - 1; bin >= 0; bin--) leasts[bin] = Math.min(leasts[bin], leasts[bin + 1]);
    for (let place = 0; place < starts.length; place++) {
      sorted[ends[((starts[place] - least) * scale) | 0]++] = nodes[place];
    }
    this.startOf = startOf;
    this.latest = most;
    this.nodes = sorted;
    this.ends = ends;
    this.leasts = leasts;
  }

  /** Sources from their starts by node. */
  static of(starts: ReadonlyMap<number, number>): Sources {
    const startOf = (node: number): number => starts.get(node) ?? Infinity;
    return new Sources(startOf, [...starts.keys()]);
  }
}
