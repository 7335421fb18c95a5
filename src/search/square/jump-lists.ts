import { LINK } from '../../graph/graph.js';
import type { GridGraph } from '../../graph/grid-graph.js';
import { STEP_X, STEP_Y } from '../../grid/geometry.js';
import { resized } from '../../resized.js';
import type { Boundaries } from './boundaries.js';
import { JumpPointBits } from './jump-point-bits.js';
import { unprunedSteps } from './pruning.js';

/** Places in a list. */
const KEY = 0;
const SIBLING = 1;
const VERSION = 2;
export const END = 3;
export const TOP_LEFT = 4;
export const BOTTOM_RIGHT = 5;
export const JUMPS = 6;

/**
 * The jumps from each node and heading. A jump is a sweep along a diagonal (in four directions, along a row) and then a
 * straight run, up to a jump point. They depend on the map alone, so they are listed when a search first needs them,
 * and listed again only after an edit inside the box that they scanned.
 *
 * A list is a header, then two words for each jump: `node << 3 | heading` and `sweep << 16 | run`, in steps. The
 * corners of the box are `y << 16 | x`, counting the border. A boundary has no jumps, and its list has one word: its
 * unpruned steps.
 */
export class JumpLists {
  words = new Int32Array(1024);
  readonly #graph: GridGraph;
  readonly #boundaries: Uint8Array;
  readonly #bits: JumpPointBits;
  /** For every four nodes: their latest list, to which their others are chained. */
  readonly #latest: Int32Array;
  #used = 1;
  /** The list that is being written: its end, and how far it has scanned towards each side. */
  #end = 0;
  readonly #scanned = new Int32Array(4);

  constructor(graph: GridGraph, boundaries: Boundaries) {
    this.#graph = graph;
    this.#boundaries = boundaries.marks;
    this.#bits = new JumpPointBits(graph, boundaries);
    this.#latest = new Int32Array(graph.nodeCount >> 2);
  }

  /**
   * Where in `words` to read the jumps from a node that was reached in `heading`. With the heading
   * `LINK`, every direction is tried. The answer holds until the next call.
   */
  listAt(node: number, heading: number): number {
    const { words } = this;
    let list = this.#latest[node >> 2];
    while (list !== 0 && words[list + KEY] !== ((node << 4) | heading)) list = words[list + SIBLING];
    if (list !== 0 && words[list + VERSION] === (this.#graph.edits.version | 0)) return list;
    return list !== 0 && this.#stillHolds(list, node) ? list : this.#write(node, heading);
  }

  /** Lists the jumps from every corner of a wall now, and not when a search first comes to it. */
  listAll(): void {
    const { exits } = this.#graph;
    this.#bits.refresh();
    for (let node = 0; node < exits.length; node++) {
      const open = exits[node];
      if (open === 0 || this.#boundaries[node] !== 0) continue;
      for (let sides = this.#bits.jumpPointsAt(node), side = 0; sides !== 0; sides >>= 1, side++) {
        if (sides & (open >> (side ^ 2)) & 1) this.listAt(node, side);
      }
    }
  }

  #stillHolds(list: number, node: number): boolean {
    const { words } = this;
    const { edits } = this.#graph;
    const low = words[list + TOP_LEFT] - 0x10001;
    const high = words[list + BOTTOM_RIGHT] - 0x10001;
    const age = (edits.version - words[list + VERSION]) >>> 0;
    words[list + VERSION] = edits.version;
    if (!edits.touches(edits.version - age, low & 0xffff, low >>> 16, high & 0xffff, high >>> 16)) return true;
    this.#latest[node >> 2] = 0;
    return false;
  }

  #write(node: number, heading: number): number {
    const { exits, stride, edits } = this.#graph;
    const bits = this.#bits;
    bits.refresh();
    // Lists may take 16 bytes a node. Past that all are dropped, and written again as they are needed.
    if (this.#used > 4 * exits.length) {
      this.#latest.fill(0);
      this.#used = 1;
    }
    const list = this.#used;
    const y = (node / stride) | 0;
    const x = node - y * stride;
    this.#end = list + JUMPS;
    const scanned = this.#scanned;
    scanned[0] = scanned[1] = scanned[2] = scanned[3] = 0;
    let directions = 0;
    if (this.#boundaries[node] === 0) directions = exits[node] & this.#directionsAfter(node, heading);
    else this.#writeSteps(node, x, y, heading);
    for (let direction = 0; directions >> direction !== 0; direction++) {
      if ((directions & (1 << direction)) === 0) continue;
      const straight = bits.fourWay ? direction & 1 : direction < 4;
      if (straight) this.#run(node, bits.bitOf(x, y, direction), direction, 0, 0);
      else this.#sweep(node, x, y, direction);
    }
    this.#makeRoom();
    const { words } = this;
    words[list + KEY] = (node << 4) | heading;
    words[list + SIBLING] = this.#latest[node >> 2];
    words[list + VERSION] = edits.version;
    words[list + END] = this.#end;
    words[list + TOP_LEFT] = ((y - scanned[3]) << 16) | (x - scanned[2]);
    words[list + BOTTOM_RIGHT] = ((y + scanned[1]) << 16) | (x + scanned[0]);
    // A start can be anywhere, so its list is not worth keeping.
    if (heading !== LINK) {
      this.#latest[node >> 2] = list;
      this.#used = this.#end;
    }
    return list;
  }

  #writeSteps(node: number, x: number, y: number, heading: number): void {
    const { geometry, exits } = this.#graph;
    // Pruning reads two steps away. Past a seam that is outside the box, where an edit would go unnoticed.
    const nearSeam =
      (geometry.wrapsX && (x < 3 || x > geometry.width - 2)) || (geometry.wrapsY && (y < 3 || y > geometry.height - 2));
    this.#makeRoom();
    this.words[this.#end++] = nearSeam ? exits[node] : unprunedSteps(this.#graph, node, heading);
    this.#scanned.fill(2);
    this.#scanned[2] = Math.min(2, x - 1);
    this.#scanned[3] = Math.min(2, y - 1);
  }

  /** The natural and the forced directions, as bits. */
  #directionsAfter(node: number, heading: number): number {
    const bits = this.#bits;
    if (heading === LINK || (bits.fourWay && heading > 3)) return bits.fourWay ? 15 : 255;
    if (bits.fourWay && (heading & 1) === 0) return 15 & ~(1 << (heading ^ 2));
    const sides = heading < 4 ? 0 : (1 << (heading & 3)) | (1 << ((heading + 1) & 3));
    return ((1 << heading) | sides | bits.forcedNeighbors(bits.around(node), heading)) & (bits.fourWay ? 15 : 255);
  }

  #sweep(node: number, x: number, y: number, direction: number): void {
    const { exits, offsets } = this.#graph;
    const boundaries = this.#boundaries;
    const bits = this.#bits;
    const slant = direction >> 2;
    const one = slant ? direction & 3 : 1;
    const other = slant ? (direction + 1) & 3 : 3;
    const oneBit = bits.bitOf(x, y, one);
    const otherBit = bits.bitOf(x, y, other);
    const oneStep = bits.bitOf(x + STEP_X[direction], y + STEP_Y[direction], one) - oneBit;
    const otherStep = bits.bitOf(x + STEP_X[direction], y + STEP_Y[direction], other) - otherBit;
    let steps = 0;
    for (let open = exits[node]; open & (1 << direction); ) {
      steps++;
      node += offsets[direction];
      open = exits[node];
      if (boundaries[node] !== 0 || (bits.cutsCorners && bits.forcedNeighbors(open, direction) !== 0)) {
        this.#add(node, direction, steps, 0);
        break;
      }
      if (open & (1 << one)) this.#run(node, oneBit + steps * oneStep, one, steps, slant * steps);
      if (open & (1 << other)) this.#run(node, otherBit + steps * otherStep, other, steps, slant * steps);
    }
    this.#noteScan(slant ? one : direction, steps);
    this.#noteScan(other, slant * steps);
  }

  /**
   * Runs straight to the next stop, and lists it if it is a jump point. The sweep has already `gained` steps that way.
   */
  #run(node: number, bit: number, side: number, swept: number, gained: number): void {
    const stop = this.#bits.after(bit);
    const steps = stop >> 1;
    if (stop & 1) this.#add(node + steps * this.#graph.offsets[side], side, swept, steps);
    this.#noteScan(side, gained + steps);
  }

  #noteScan(side: number, steps: number): void {
    if (steps > this.#scanned[side]) this.#scanned[side] = steps;
  }

  #add(node: number, heading: number, sweep: number, run: number): void {
    this.#makeRoom();
    this.words[this.#end++] = (node << 3) | heading;
    this.words[this.#end++] = (sweep << 16) | run;
  }

  #makeRoom(): void {
    if (this.#end + 2 > this.words.length) this.words = resized(this.words, this.#end + (this.#end >> 2));
  }
}
