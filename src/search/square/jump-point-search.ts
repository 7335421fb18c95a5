import { LINK } from '../../graph/graph.js';
import type { GridGraph } from '../../graph/grid-graph.js';
import type { Heuristic } from '../../graph/heuristic.js';
import { type AStar, BELOW, DIRECTION, type Expander, JUMPED } from '../a-star.js';
import { takeSteps } from '../onward-steps.js';
import { type Boundaries, isFourWay } from './boundaries.js';
import { BOTTOM_RIGHT, END, JUMPS, JumpLists, TOP_LEFT } from './jump-lists.js';
import { stretchesOf } from './jump-shape.js';

/**
 * Jump point search (JPS), the fast path of A* on square grids (D. Harabor and A. Grastien, AAAI 2011), with the stops
 * for uneven ground of weighted JPS (M. Carlson and others, AAAI 2023).
 *
 * Rank the last step of a route: straight above diagonal, and in four directions vertical above horizontal. A step from
 * a node is *pruned* if the node before it has another way there that is cheaper, or as cheap with a last step of
 * higher rank. Of the cheapest ways into any node, the one whose last step ranks highest is never pruned, so the search
 * stays exact. On even ground the steps that are left form long lines, which it jumps along without queueing the nodes
 * between.
 *
 * Jumps stop at boundaries, where it takes single steps and works the pruning out from the costs. So mud, thin walls
 * and links cost in proportion to their outline. The gain is least among scattered walls, where nearly every node is a
 * corner.
 */
export class JumpPointSearch implements Expander {
  readonly lists: JumpLists;
  /** The box round the targets of the current search. */
  #left = 0;
  #top = 0;
  #right = 0;
  #bottom = 0;
  /** The cost of every node if they are all alike and none is a boundary, which spares two look-ups. Otherwise 0. */
  #evenCost = 0;
  readonly #graph: GridGraph;
  readonly #boundaries: Uint8Array;
  /** What a step of a jump's first stretch costs, in straight steps. */
  readonly #sweepFactor: number;
  readonly #allBoundaries: Boundaries;

  constructor(graph: GridGraph, boundaries: Boundaries) {
    this.#graph = graph;
    this.#boundaries = boundaries.marks;
    this.lists = new JumpLists(graph, boundaries);
    this.#allBoundaries = boundaries;
    this.#sweepFactor = isFourWay(graph) ? 1 : graph.diagonalCost;
  }

  /** How wide the open list's buckets are best made. Single steps need narrower ones than jumps do. */
  get bucketWidth(): number {
    return this.#graph.usualCost / (this.#allBoundaries.count * 64 > this.#graph.openCount ? 4 : 1);
  }

  /** Prepares for a search. It must be called again once any other search has run. */
  aimAt(targets: Heuristic): void {
    this.#left = targets.left;
    this.#top = targets.top;
    this.#right = targets.right;
    this.#bottom = targets.bottom;
    this.#evenCost = this.#graph.uniform && this.#allBoundaries.count === 0 ? this.#graph.leastCost : 0;
  }

  expand(search: AStar, record: number, node: number): void {
    const { open, targets } = search;
    const heading = open.marks[record] & DIRECTION;
    if (this.#evenCost === 0 && this.#boundaries[node] !== 0) {
      const list = heading === LINK ? 0 : this.lists.listAt(node, heading);
      takeSteps(this.#graph, search, record, node, list === 0 ? 255 : this.lists.words[list + JUMPS]);
      return;
    }
    // Trying for the only target at once is far cheaper than sweeping from the start, and often nothing can beat it.
    if (heading === LINK && targets.length === 1) {
      this.#jumpTo(search, record, node, targets[0]);
      if (search.found !== 0 && search.estimator.estimate(node) > open.limit) return;
    }
    const list = this.lists.listAt(node, heading);
    const { words } = this.lists;
    const low = words[list + TOP_LEFT];
    const high = words[list + BOTTOM_RIGHT];
    // All four differences are 0 or more if the box that the list scanned meets the box round the targets.
    if (
      ((this.#bottom - (low >>> 16)) |
        ((high >>> 16) - this.#top) |
        (this.#right - (low & 0xffff)) |
        ((high & 0xffff) - this.#left)) >=
      0
    ) {
      this.#jumpToTargets(search, record, node, low, high);
    }
    const { best } = open;
    const here = open.costs[record];
    const runCost = this.#evenCost === 0 ? this.#graph.costAt(node) : this.#evenCost;
    const sweepCost = runCost * this.#sweepFactor;
    for (let jump = list + JUMPS, end = words[list + END]; jump < end; jump += 2) {
      const next = words[jump] >> 3;
      const cost = here + (words[jump + 1] >> 16) * sweepCost + (words[jump + 1] & 0xffff) * runCost;
      if (cost >= open.costs[best[next]] * BELOW) continue;
      open.offer[0] = cost;
      search.reach(next, record, (words[jump] & 7) | JUMPED);
    }
  }

  /**
   * Lists know nothing of targets, so the last jump of a route is tried for itself, to each target in the scanned box.
   */
  #jumpToTargets(search: AStar, record: number, node: number, low: number, high: number): void {
    const { stride, rowsPerNode } = this.#graph;
    for (const target of search.targets) {
      const y = (target * rowsPerNode) | 0;
      const x = target - y * stride;
      if (y >= low >>> 16 && y <= high >>> 16 && x >= (low & 0xffff) && x <= (high & 0xffff)) {
        this.#jumpTo(search, record, node, target);
      }
    }
  }

  #jumpTo(search: AStar, record: number, node: number, target: number): void {
    const graph = this.#graph;
    const [sweep, run] = stretchesOf(graph, node, target);
    const cost = search.open.costs[record] + ((sweep >> 4) * this.#sweepFactor + (run >> 4)) * graph.costAt(node);
    if (cost > search.open.limit || this.#walk(this.#walk(node, sweep), run) !== target) return;
    search.open.offer[0] = cost;
    search.reach(target, record, JUMPED);
  }

  /** The node at the end of a stretch, or 0 if a step of it is not legal or starts at a boundary. */
  #walk(node: number, stretch: number): number {
    const { exits, offsets } = this.#graph;
    const exit = 1 << (stretch & 7);
    const offset = offsets[stretch & 7];
    for (let steps = stretch >> 4; steps > 0; steps--, node += offset) {
      if ((exits[node] & exit) === 0 || this.#boundaries[node] !== 0) return 0;
    }
    return node;
  }
}
