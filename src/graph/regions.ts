import { CHUNK_BITS, Chunks } from './chunks.js';
import type { GridGraph } from './grid-graph.js';
import type { LinkArcs } from './link-arcs.js';
import { merge, mergePairs } from './union-find.js';

/** One end of a link: its map position and its area. */
export interface LinkEnd {
  readonly x: number;
  readonly y: number;
  readonly area: number;
}

/** One direction of a link that joins two areas, or that may cost less than walking between its ends. */
export interface Shortcut {
  readonly from: LinkEnd;
  readonly to: LinkEnd;
  readonly cost: number;
}

/**
 * Which nodes can reach which, with no search: connected-component labelling on two levels.
 *
 * Each chunk of the map is labelled on its own, and the parts of all chunks are then joined in a union-find forest.
 * What two-way steps join is a *component*. One-way steps and links are arcs between components, and there are few
 * enough to flood. An edit labels its own chunk again, and the parts are joined again only if that chunk's connections
 * changed. So no edit costs more than a pass over the chunks, even one that splits the map in two.
 */
export class Regions {
  readonly #graph: GridGraph;
  readonly #chunks: Chunks;
  /**
   * By chunk, and once more at the end: the place of its first part in the arrays below. Each has room for one part
   * more than it had, so a new part that joins nothing needs no pass over the chunks.
   */
  readonly #starts: Int32Array;
  /** By part: the root of its component, and of all that steps join it to in either direction. */
  #components: Int32Array = new Int32Array(0);
  #areas: Int32Array = this.#components;
  /** The one-way steps and the links, as pairs of components and by the component that they leave. */
  #arcs: number[] = [];
  #arcsFrom = new Map<number, number[]>();
  /** The components that the one last asked about can reach. */
  #source = -1;
  #reachable = new Set<number>();
  /** By part: its region's first node. It is made when asked for. */
  #firsts: Int32Array | undefined;
  #largest = 0;
  #shortcuts: Shortcut[] | undefined;
  #links: LinkArcs | undefined;
  #usualCost = 0;
  #seen = -1;

  constructor(graph: GridGraph) {
    this.#graph = graph;
    this.#chunks = new Chunks(graph);
    this.#starts = new Int32Array(this.#chunks.all.length + 1);
  }

  /** Catches up with the graph, which must itself be fresh. */
  refresh(): void {
    const { edits, links, usualCost } = this.#graph;
    if (this.#seen === edits.version) return;
    const chunks = this.#chunks;
    const { columns, rows } = chunks;
    const edited = new Set<number>();
    for (const { x, y, width, height } of edits.since(this.#seen)) {
      for (let row = y >> CHUNK_BITS; row <= (y + height - 1) >> CHUNK_BITS; row++) {
        for (let column = x >> CHUNK_BITS; column <= (x + width - 1) >> CHUNK_BITS; column++) {
          edited.add(row * columns + column);
        }
      }
    }
    let changed = this.#links !== links;
    for (const index of [...edited]) {
      const relabelled = chunks.label(index);
      changed ||= chunks.all[index].firsts.length > this.#starts[index + 1] - this.#starts[index];
      // The steps of the chunks around it name its labels.
      for (let near = 0; relabelled && edited.size < columns * rows && near < 9; near++) {
        const row = (Math.floor(index / columns) + Math.floor(near / 3) + rows - 1) % rows;
        edited.add(row * columns + ((index + (near % 3) + columns - 1) % columns));
      }
    }
    for (const index of edited) if (chunks.listSteps(index)) changed = true;
    if (changed) this.#join();
    this.#firsts = undefined;
    if (changed || this.#usualCost !== usualCost) this.#shortcuts = undefined;
    this.#usualCost = usualCost;
    this.#links = links;
    this.#seen = edits.version;
  }

  /** Whether there is a route from one node to another. */
  canReach(from: number, to: number): boolean {
    if (!this.#graph.fits(from) || !this.#graph.fits(to)) return false;
    const source = this.#components[this.#partOf(from)];
    const target = this.#components[this.#partOf(to)];
    if (source === target || this.#arcs.length === 0) return source === target;
    if (source !== this.#source) {
      this.#source = source;
      this.#reachable = new Set([source]);
      for (const component of this.#reachable) {
        for (const next of this.#arcsFrom.get(component) ?? []) this.#reachable.add(next);
      }
    }
    return this.#reachable.has(target);
  }

  /** By node at which the body fits: a number that it shares with all that steps join it to. Links do not count. */
  areaOf(node: number): number {
    return this.#areas[this.#partOf(node)];
  }

  /** The links that a heuristic has to know of. Any other is as good as a walk. */
  shortcuts(): readonly Shortcut[] {
    const graph = this.#graph;
    const { geometry } = graph;
    const endAt = (node: number): LinkEnd => {
      const { x, y } = graph.pointOf(node);
      return { x: geometry.left(x, y), y: geometry.top(x, y), area: this.areaOf(node) };
    };
    this.#shortcuts ??= graph.links.all
      .filter(({ from, to }) => graph.fits(from) && graph.fits(to))
      .map(({ from, to, cost }) => ({ from: endAt(from), to: endAt(to), cost }))
      .filter(({ from, to, cost }) => {
        const span = graph.emptyDistance(
          Math.abs(geometry.shortX(to.x - from.x)),
          Math.abs(geometry.shortY(to.y - from.y)),
        );
        return from.area !== to.area || cost < span * graph.usualCost;
      });
    return this.#shortcuts;
  }

  /** The first node, rows first, of all that steps and links join a node to, whichever way they lead. */
  firstOf(node: number): number {
    return this.#survey()[this.#partOf(node)];
  }

  /** The first node of the region that has the most parts, or 0 if the body fits nowhere. */
  largest(): number {
    this.#survey();
    return this.#largest;
  }

  #partOf(node: number): number {
    const id = this.#chunks.idOf(node);
    return this.#starts[id >> 8] + (id & 255);
  }

  #join(): void {
    const graph = this.#graph;
    const starts = this.#starts;
    const chunks = this.#chunks.all;
    let count = 0;
    for (let index = 0; index < chunks.length; index++) {
      count += chunks[index].firsts.length + 1;
      starts[index + 1] = count;
    }
    const parts = new Int32Array(count);
    for (let part = 0; part < count; part++) parts[part] = part;
    const arcs: number[] = [];
    for (let index = 0; index < chunks.length; index++) {
      const { steps } = chunks[index];
      for (let place = 0; place < steps.length; place += 2) {
        if (steps[place + 1] < 0) continue;
        const from = starts[index] + (steps[place] >> 1);
        const to = starts[steps[place + 1] >> 8] + (steps[place + 1] & 255);
        if (steps[place] & 1) arcs.push(from, to);
        else merge(parts, from, to);
      }
    }
    const components = mergePairs(parts, []);
    this.#components = components;
    this.#areas = arcs.length > 0 ? mergePairs(components.slice(), arcs) : components;
    for (const { from, to } of graph.links.all) {
      if (graph.fits(from) && graph.fits(to)) arcs.push(this.#partOf(from), this.#partOf(to));
    }
    this.#source = -1;
    this.#arcs = [];
    this.#arcsFrom = new Map();
    for (let place = 0; place < arcs.length; place += 2) {
      const from = components[arcs[place]];
      const to = components[arcs[place + 1]];
      if (from === to) continue;
      this.#arcs.push(from, to);
      if (!this.#arcsFrom.get(from)?.push(to)) this.#arcsFrom.set(from, [to]);
    }
  }

  #survey(): Int32Array {
    if (this.#firsts) return this.#firsts;
    const regions = mergePairs(this.#components.slice(), this.#arcs);
    const firsts = new Int32Array(regions.length).fill(this.#graph.nodeCount);
    const sizes = new Int32Array(regions.length);
    let largest = 0;
    for (const [index, chunk] of this.#chunks.all.entries()) {
      let part = this.#starts[index];
      for (const first of chunk.firsts) {
        const region = regions[part++];
        firsts[region] = Math.min(firsts[region], first);
        if (++sizes[region] > sizes[largest]) largest = region;
      }
    }
    this.#largest = sizes[largest] > 0 ? firsts[largest] : 0;
    for (let part = 0; part < regions.length; part++) firsts[part] = firsts[regions[part]];
    this.#firsts = firsts;
    return firsts;
  }
}
