import type { GridGraph } from './grid-graph.js';
import type { Regions, Shortcut } from './regions.js';

/** Measuring the way through links stops after about this many pairs of them. */
const MOST_PAIRS = 1 << 15;
/** It also stops at links from which the targets are this many times as far as from the start. */
const FARTHEST_LINK = 3;

/** `Math.max(integer, 0)` without a branch, which the processor would guess wrongly half the time. */
const positive = (integer: number): number => integer & ~(integer >> 31);

/**
 * An admissible heuristic: a cost that no route from a node to any of some targets is below.
 *
 * It starts from the distance to the box round the targets on an empty map: Manhattan, octile or in hexes, and the
 * short way round a seam. That is priced at the cheapest terrain or, if it gives more, at the usual terrain less all
 * that the cheaper cells could save, so that a few cells of road do not weaken it everywhere.
 *
 * A link may cost less than the distance that it spans. So Dijkstra's algorithm first runs backwards over the links
 * alone, and a node's estimate is the least over going straight and going by way of each link in its area.
 */
export class Heuristic {
  /** The box round the targets, as the columns and rows of nodes. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** They must describe the graph as it was when the heuristic was made. */
  regions: Regions | undefined;
  readonly #graph: GridGraph;
  readonly #stride: number;
  readonly #rowsPerNode: number;
  readonly #leastCost: number;
  readonly #usualCost: number;
  readonly #discount: number = 0;
  /** What a diagonal step saves on two straight ones. */
  readonly #saving: number;
  /** Whether the box is all that there is to it: square cells, and no seam or link. */
  readonly #simple: boolean;
  readonly #box: readonly number[];
  /** By area: the links that lead on from it, as three numbers each: a map position, and the least cost from there. */
  readonly #entrances: Map<number, number[]> | undefined;
  readonly #targetAreas: Set<number> | undefined;
  /** No route by way of a link that was left out of `#entrances` costs less than this. */
  #otherLinks = Infinity;

  /**
   * With `regions`, links are taken into account, as far as they matter from `start`. Without them they are ignored.
   */
  constructor(graph: GridGraph, targets: readonly number[], regions?: Regions, start = 0) {
    const { stride, geometry, costs, counts, usualCost } = graph;
    this.#graph = graph;
    this.regions = regions;
    this.#stride = stride;
    this.#rowsPerNode = graph.rowsPerNode;
    this.#leastCost = graph.leastCost;
    this.#usualCost = usualCost;
    this.#saving = graph.diagonals === 'never' ? 0 : 2 - graph.diagonalCost;
    for (let ground = 1; graph.leastCost < usualCost && ground < 256; ground++) {
      if (costs[ground] < usualCost)
        this.#discount += counts[ground] * (usualCost - costs[ground]) * graph.diagonalCost;
    }
    let [left, top] = [stride, graph.nodeCount];
    for (const target of targets) {
      const y = (target / stride) | 0;
      left = Math.min(left, target - y * stride);
      top = Math.min(top, y);
      this.right = Math.max(this.right, target - y * stride);
      this.bottom = Math.max(this.bottom, y);
    }
    this.left = left;
    this.top = top;
    const linked = regions !== undefined && graph.links.all.length > 0 && regions.shortcuts().length > 0;
    this.#box = geometry.hex || geometry.wrap || linked ? this.#measureBox() : [];
    this.#simple = !geometry.hex && !geometry.wrap && !linked;
    if (!linked) return;
    this.#entrances = new Map();
    this.#targetAreas = new Set(targets.map((target) => regions.areaOf(target)));
    this.#measureLinks(regions.shortcuts(), this.#entrances, start);
  }

  estimate(node: number): number {
    const row = (node * this.#rowsPerNode) | 0;
    const column = node - Math.imul(row, this.#stride);
    const across = positive(this.left - column) + positive(column - this.right);
    const down = positive(this.top - row) + positive(row - this.bottom);
    return this.#simple
      ? this.#priced(across + down - this.#saving * (across - positive(across - down)))
      : this.#estimateAnywhere(node, column - 1, row - 1);
  }

  #priced(distance: number): number {
    const cheapest = distance * this.#leastCost;
    return this.#discount === 0 ? cheapest : Math.max(cheapest, distance * this.#usualCost - this.#discount);
  }

  /** The least cost of a walk that covers a difference of map positions, less some room on each axis. */
  #walk(across: number, down: number, roomX: number, roomY: number): number {
    const { geometry } = this.#graph;
    const x = Math.max(0, Math.abs(geometry.shortX(across)) - roomX);
    const y = Math.max(0, Math.abs(geometry.shortY(down)) - roomY);
    return this.#priced(this.#graph.emptyDistance(x, y));
  }

  #toTargets(x: number, y: number): number {
    const box = this.#box;
    return this.#walk(x - box[0], y - box[1], box[2], box[3]);
  }

  /** The box round the targets in map positions: its middle, and how far it reaches on each axis. */
  #measureBox(): number[] {
    const { geometry } = this.#graph;
    const [left, top] = [this.left - 1, this.top - 1];
    // A box of hexes that has several rows or columns holds both shifted and unshifted ones.
    const ragged = geometry.hex && (geometry.pointed ? this.bottom > this.top : this.right > this.left);
    const roomX = (this.right - this.left + (ragged && geometry.pointed ? 0.5 : 0)) / 2;
    const roomY = (this.bottom - this.top + (ragged && !geometry.pointed ? 0.5 : 0)) / 2;
    return [
      (ragged ? left : geometry.left(left, top)) + roomX,
      (ragged ? top : geometry.top(left, top)) + roomY,
      roomX,
      roomY,
    ];
  }

  #estimateAnywhere(node: number, cellX: number, cellY: number): number {
    const { geometry } = this.#graph;
    const x = geometry.left(cellX, cellY);
    const y = geometry.top(cellX, cellY);
    if (this.#entrances) return this.#byLinks((this.regions as Regions).areaOf(node), x, y);
    if (geometry.wrap) return this.#toTargets(x, y);
    // What is left is a plain map of hexes. The sums are in half cells, so that they are integers and need no branches.
    const box = this.#box;
    const across = positive((2 * (Math.abs(x - box[0]) - box[2])) | 0);
    const down = positive((2 * (Math.abs(y - box[1]) - box[3])) | 0);
    const lines = geometry.pointed ? down : across;
    return this.#priced((2 * lines + positive(2 * (across + down) - 3 * lines)) / 4);
  }

  #byLinks(area: number, x: number, y: number): number {
    let least = this.#targetAreas?.has(area) ? Math.min(this.#toTargets(x, y), this.#otherLinks) : this.#otherLinks;
    const entrances = this.#entrances?.get(area);
    // They are in the order of their costs, so the rest can be no better.
    for (let place = 0; entrances && place < entrances.length && entrances[place + 2] < least; place += 3) {
      least = Math.min(least, entrances[place + 2] + this.#walk(x - entrances[place], y - entrances[place + 1], 0, 0));
    }
    return least;
  }

  #measureLinks(shortcuts: readonly Shortcut[], entrances: Map<number, number[]>, start: number): void {
    const waiting = [...shortcuts];
    /** For each of `waiting`: the least cost yet of taking it and going on to a target. */
    const totals = waiting.map(({ to, cost }) => cost + this.#byLinks(to.area, to.x, to.y));
    for (let pairs = 0; waiting.length > 0; pairs += waiting.length) {
      let next = 0;
      for (let place = 1; place < waiting.length; place++) if (totals[place] < totals[next]) next = place;
      const { from } = waiting[next];
      const total = totals[next];
      if (pairs > MOST_PAIRS || total >= FARTHEST_LINK * this.estimate(start)) {
        this.#otherLinks = total;
        return;
      }
      waiting[next] = waiting[waiting.length - 1];
      totals[next] = totals[waiting.length - 1];
      waiting.pop();
      if (total >= this.#byLinks(from.area, from.x, from.y)) continue;
      if (!entrances.get(from.area)?.push(from.x, from.y, total)) entrances.set(from.area, [from.x, from.y, total]);
      for (let place = 0; place < waiting.length; place++) {
        const { to, cost } = waiting[place];
        if (to.area !== from.area || cost + total >= totals[place]) continue;
        totals[place] = Math.min(totals[place], cost + this.#walk(to.x - from.x, to.y - from.y, 0, 0) + total);
      }
    }
  }
}
