import { MAX_LINKS_AT_CELL } from '../grid/links.js';

/** The direction of an arc that is a link. Steps to a neighbour have the directions 0 to 7. */
export const LINK = 8;

/** There is room for the arcs that leave a node and those that enter it together. */
const MOST_ARCS = 2 * (8 + MAX_LINKS_AT_CELL);

/** Room for the arcs of one node. Whoever asks a graph owns one, so that asking allocates nothing. */
export class Arcs {
  /** The node at the other end of each arc. */
  readonly nodes: Int32Array;
  readonly costs: Float64Array;
  /** The direction in which each arc is walked, or `LINK`. */
  readonly directions: Uint8Array;

  constructor() {
    const buffer = new ArrayBuffer(13 * MOST_ARCS);
    this.costs = new Float64Array(buffer, 0, MOST_ARCS);
    this.nodes = new Int32Array(buffer, 8 * MOST_ARCS, MOST_ARCS);
    this.directions = new Uint8Array(buffer, 12 * MOST_ARCS, MOST_ARCS);
  }
}

/**
 * What a mover can do: a directed graph whose arcs cost more than 0. Nodes are numbers from 1 up to `nodeCount`, and 0
 * stands for none. The order of a node's arcs depends on the map alone, never on how it was edited.
 */
export interface Graph {
  readonly nodeCount: number;
  /** No arc costs less than this. */
  readonly leastArc: number;
  /** The range in which the costs of nearly all straight steps lie. Queues are laid out by it. */
  readonly leastCost: number;
  readonly mostCost: number;
  /** Whether a mover can be at a node. One at which it cannot has no arcs. */
  fits(node: number): boolean;
  /** Writes the arcs that leave a node, and gives their number. */
  successors(node: number, arcs: Arcs): number;
  /** Writes the arcs that enter a node, and gives their number. */
  predecessors(node: number, arcs: Arcs): number;
}
