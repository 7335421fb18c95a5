import type { GridGraph } from '../../graph/grid-graph.js';
import { ONES } from '../../graph/grid-tables.js';
import { type Boundaries, isFourWay } from './boundaries.js';

/**
 * Where a straight jump has to stop: at a wall, or at a jump point. Each node has a bit for each side, laid out so that
 * a jump in any direction reads consecutive bits, 32 nodes at a time (D. Harabor and A. Grastien, "Improving Jump Point
 * Search", ICAPS 2014).
 *
 * A jump point is a boundary, or a node with a *forced neighbour*: one that a cheapest route can reach only by way of
 * this node, because a wall is in the way of going round. For a jump to the right onto x, f marks them:
 *
 *     corners not cut     corners cut
 *         # f f              . # f
 *         > x .              > x .
 *         . . .              . . .
 */
export class JumpPointBits {
  readonly cutsCorners: boolean;
  readonly fourWay: boolean;
  readonly #graph: GridGraph;
  readonly #boundaries: Boundaries;
  readonly #nodeCount: number;
  readonly #rows: number;
  /** Words in pairs, highest bit first: the stops, then those of them that are jump points. */
  readonly #bits: Int32Array;
  /** By `around`: the sides whose jumps stop there, and above those, the sides for which it is a jump point. */
  readonly #kinds = new Uint8Array(256);
  #seen = -1;

  constructor(graph: GridGraph, boundaries: Boundaries) {
    this.#graph = graph;
    this.#boundaries = boundaries;
    this.#nodeCount = graph.nodeCount;
    this.#rows = graph.grid.height + 2;
    this.fourWay = isFourWay(graph);
    this.cutsCorners = !this.fourWay && graph.diagonals !== 'no-corners';
    this.#bits = new Int32Array((this.#nodeCount >> 2) + 4);
    for (let around = 1; around < 256; around++) {
      for (let side = +this.fourWay; side < 4; side += this.fourWay ? 2 : 1) {
        this.#kinds[around] |= (this.forcedNeighbors(around, side) ? 17 << side : 0) | (~around & (1 << side));
      }
    }
  }

  /** Catches up with the graph and its boundaries, which must themselves be fresh. */
  refresh(): void {
    const { edits } = this.#graph;
    if (this.#seen === edits.version) return;
    for (const { x, y, width, height } of edits.since(this.#seen)) {
      const whole = width * height === this.#graph.grid.codes.length;
      if (whole && this.#seen >= 0) this.#bits.fill(0);
      for (let row = y + 1; row <= y + height; row++) {
        for (let column = x + 1; !whole && column <= x + width; column++) this.#write(column, row, 255, 0);
        this.#markRow(x + 1, x + 1 + width, row);
      }
    }
    this.#seen = edits.version;
  }

  /**
   * The exits of four nodes in a row, lowest byte first. In four directions, where the same corners matter, they get
   * their diagonals as under `'no-corners'`.
   */
  around(node: number): number {
    const { exitWords, stride } = this.#graph;
    const exits = exitWords.getInt32(node, true);
    if (!this.fourWay || exits === 0) return exits;
    const open = exits & (15 * ONES);
    const below = exitWords.getInt32(node + stride, true) & open;
    const above = exitWords.getInt32(node - stride, true) & open;
    return (
      open | ((below & ONES) << 4) | ((below & (4 * ONES)) << 3) | ((above & (4 * ONES)) << 4) | ((above & ONES) << 7)
    );
  }

  /** The sides, as bits, towards which a jump would find forced neighbours at an open node. */
  jumpPointsAt(node: number): number {
    return this.#kinds[this.around(node) & 255] >> 4;
  }

  /** The directions of the forced neighbours, as bits, after a step in `heading` onto a node. */
  forcedNeighbors(around: number, heading: number): number {
    const right = (heading + 1) & 3;
    const back = (heading + 2) & 3;
    const left = (heading + 3) & 3;
    const lacks = (direction: number): number => (~around >> direction) & 1;
    if (this.cutsCorners) {
      // The diagonal that passes a wall at the side, or one behind a diagonal step.
      return (
        around &
        ((heading < 4 ? lacks(right) << (4 + heading) : lacks(back) << (4 + right)) | (lacks(left) << (4 + left)))
      );
    }
    if (heading > 3) return 0;
    // A side that has just opened, and the diagonal between it and straight on.
    return around & ((lacks(4 + right) * ((1 << right) | (16 << heading))) | (lacks(4 + back) * (17 << left)));
  }

  /** The bit of a node for jumps towards a side. Coordinates count the border. */
  bitOf(x: number, y: number, side: number): number {
    const place = side & 1 ? this.#nodeCount + x * this.#rows + y : y * this.#graph.stride + x;
    // Jumps to the left and upwards are the mirror image of the other two.
    return side & 2 ? 4 * this.#nodeCount - 1 - place : place;
  }

  /** Twice the steps from a bit to the next stop, plus 1 if that is a jump point. The first step must be legal. */
  after(bit: number): number {
    const bits = this.#bits;
    let pair = ((bit + 1) >> 5) << 1;
    let stops = bits[pair] & (-1 >>> (bit + 1));
    while (stops === 0) {
      pair += 2;
      stops = bits[pair];
    }
    const place = Math.clz32(stops);
    return (((pair << 4) + place - bit) << 1) | ((bits[pair + 1] << place) >>> 31);
  }

  #markRow(left: number, right: number, y: number): void {
    const row = y * this.#graph.stride;
    for (let first = left; first < right; first += 4) {
      let around = this.around(row + first);
      // Most words lie inside walls or out in the open.
      for (let x = first; around !== 0 && around !== -1 && x < right; x++, around = (around >> 8) & 0xffffff) {
        this.#write(x, y, this.#kinds[around & 255], 1);
      }
    }
    const { count, marks } = this.#boundaries;
    for (let x = left; count > 0 && x < right; x++) if (marks[row + x] !== 0) this.#write(x, y, 255, 1);
  }

  /** Gives a node's bits of the given kinds a value. */
  #write(x: number, y: number, kinds: number, value: number): void {
    const bits = this.#bits;
    for (; kinds !== 0; kinds &= kinds - 1) {
      const kind = 31 - Math.clz32(kinds & -kinds);
      const bit = this.bitOf(x, y, kind);
      const word = ((bit >> 5) << 1) + (kind >> 2);
      bits[word] = (bits[word] & ~(1 << ~bit)) | (value << ~bit);
    }
  }
}
