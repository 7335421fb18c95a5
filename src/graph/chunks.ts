import type { Rect } from '../grid/geometry.js';
import type { GridGraph } from './grid-graph.js';
import { fitsAt, LINKED, ONES, SPECIAL } from './grid-tables.js';
import { merge } from './union-find.js';

/** A chunk is 16 nodes on a side, so that a place in it, and so a label, fits in a byte. */
export const CHUNK_BITS = 4;
const SIDE = 1 << CHUNK_BITS;

/**
 * What one square of the map is like from outside. A *part* is a set of its nodes that two-way steps join inside it.
 */
export interface Chunk {
  /** By label: the part's first node. */
  readonly firsts: number[];
  /**
   * The steps that leave a part, as pairs: twice its label, plus 1 if the step cannot be taken back, and the id of the
   * part that it enters. The end of a link is listed with minus its node in place of an id.
   */
  steps: number[];
  /** Whether it has a node that is special or linked. */
  readonly flagged: boolean;
}

const NO_CHUNK: Chunk = { firsts: [], steps: [], flagged: false };

/** Connected components within each chunk of a graph. A part's id is 256 × its chunk's index + its label. */
export class Chunks {
  readonly columns: number;
  readonly rows: number;
  readonly all: Chunk[];
  readonly #graph: GridGraph;
  /** By node at which the body fits: its part's label. */
  readonly #labels: Uint8Array;
  /** By place in the current chunk: its new label. While nodes are being joined, its parent in a union-find forest. */
  readonly #places = new Int32Array(SIDE * SIDE);
  /**
   * For each row of the current chunk, a bit for each node: those that no flood has reached, and those that this one
   * has.
   */
  readonly #unreached = new Int32Array(SIDE);
  readonly #reached = new Int32Array(SIDE + 2);
  /** The directions that can join nodes. Only under `'always'` does a diagonal join what straight steps do not. */
  readonly #directions: number;

  constructor(graph: GridGraph) {
    const { geometry } = graph;
    this.#graph = graph;
    this.columns = Math.ceil(geometry.width / SIDE);
    this.rows = Math.ceil(geometry.height / SIDE);
    this.all = new Array(this.columns * this.rows).fill(NO_CHUNK);
    this.#labels = new Uint8Array(graph.nodeCount);
    this.#directions = geometry.hex || graph.diagonals === 'always' ? 255 : 15;
  }

  /** The id of the part that holds a node at which the body fits. */
  idOf(node: number): number {
    const { stride, rowsPerNode } = this.#graph;
    const row = (node * rowsPerNode) | 0;
    const index = ((row - 1) >> CHUNK_BITS) * this.columns + ((node - row * stride - 1) >> CHUNK_BITS);
    return (index << 8) | this.#labels[node];
  }

  /** Finds a chunk's parts afresh, and says whether any node has another label than it had. */
  label(index: number): boolean {
    const { stride } = this.#graph;
    const box = this.#boxOf(index);
    const corner = this.#graph.nodeAt(box.x, box.y);
    const before = this.all[index];
    const chunk = { firsts: [], steps: before.steps, flagged: this.#readRows(corner, box) };
    this.all[index] = chunk;
    this.#places.fill(0);
    if (!chunk.flagged) this.#floodRows(chunk, corner, box);
    // Diagonals that pass between walls, and hexes, join more than a flood finds. That changes nothing if it found one
    // part.
    if (chunk.flagged || (this.#directions !== 15 && chunk.firsts.length > 1)) this.#joinNodes(chunk, box);
    // In a chunk of one part, all labels are 0.
    if (before.firsts.length < 2 && chunk.firsts.length < 2) return false;
    const labels = this.#labels;
    const places = this.#places;
    let changes = 0;
    for (let y = 0; y < box.height; y++) {
      for (let x = 0, node = corner + y * stride; x < box.width; x++, node++) {
        changes |= labels[node] ^ places[y * SIDE + x];
        labels[node] = places[y * SIDE + x];
      }
    }
    return changes !== 0;
  }

  /** Lists the steps out of a chunk's parts afresh, and says whether they differ. All chunks must be labelled. */
  listSteps(index: number): boolean {
    const graph = this.#graph;
    const chunk = this.all[index];
    const { x: left, y: top, width, height } = this.#boxOf(index);
    const corner = graph.nodeAt(left, top);
    const steps: number[] = [];
    // A two-way step is listed by the end from which it leads in direction 0, 1, 4 or 5, and so is one off a plain
    // side.
    if (chunk.flagged || (this.#directions !== 15 && chunk.firsts.length > 0)) {
      for (let y = 0; y < height; y++) {
        const stride = chunk.flagged || y === height - 1 ? 1 : Math.max(1, width - 1);
        for (let x = 0; x < width; x += stride)
          this.#listFrom(corner + y * graph.stride + x, this.#directions, index, steps);
      }
    } else if (chunk.firsts.length > 0) {
      this.#listAlong(corner + width - 1, graph.stride, height, 1, index, steps);
      this.#listAlong(corner + (height - 1) * graph.stride, 1, width, 2, index, steps);
    }
    const same = steps.length === chunk.steps.length && steps.every((value, place) => value === chunk.steps[place]);
    chunk.steps = steps;
    return !same;
  }

  #boxOf(index: number): Rect {
    const { width, height } = this.#graph.geometry;
    const x = (index % this.columns) * SIDE;
    const y = ((index / this.columns) | 0) * SIDE;
    return { x, y, width: Math.min(SIDE, width - x), height: Math.min(SIDE, height - y) };
  }

  /** Gives each node at which the body fits a bit in `#unreached`, and says whether any node is special or linked. */
  #readRows(corner: number, { width, height }: Rect): boolean {
    const { groundWords, flagWords, stride, specialCount, links } = this.#graph;
    const mayBeFlagged = specialCount + links.all.length > 0;
    let flags = 0;
    for (let y = 0; y < height; y++) {
      let row = 0;
      for (let x = 0, node = corner + y * stride; x < width; x += 4, node += 4) {
        if (mayBeFlagged) flags |= flagWords.getInt32(node, true);
        // The product gathers the lowest bits of the four bytes.
        row |= (Math.imul(fitsAt(groundWords, node), 0x01020408) >> 24) << x;
      }
      this.#unreached[y] = row & ((1 << width) - 1);
    }
    return (flags & (ONES * (SPECIAL | LINKED))) !== 0;
  }

  /** Finds the parts of a chunk that has only plain straight steps, by flooding a whole row at a time. */
  #floodRows({ firsts }: Chunk, corner: number, { height }: Rect): void {
    const unreached = this.#unreached;
    const reached = this.#reached;
    for (let top = 0; top < height; top++) {
      while (unreached[top] !== 0) {
        const label = firsts.push(corner + top * this.#graph.stride + lowestBit(unreached[top])) - 1;
        // Row y is at y + 1 here, and the flood comes in from above the first node.
        reached.fill(0)[top] = unreached[top] & -unreached[top];
        for (let rowsToDo = 1 << top; rowsToDo !== 0; ) {
          const y = lowestBit(rowsToDo);
          const open = unreached[y];
          let row = (reached[y] | reached[y + 2]) & open;
          rowsToDo ^= 1 << y;
          if (row === 0) continue;
          for (let before = 0; row !== before && row !== open; row = (row | (row << 1) | (row >> 1)) & open)
            before = row;
          unreached[y] ^= row;
          reached[y + 1] |= row;
          rowsToDo |= ((5 << y) >> 1) & ((1 << height) - 1) & (-1 << top);
          for (; label > 0 && row !== 0; row &= row - 1) this.#places[y * SIDE + lowestBit(row)] = label;
        }
      }
    }
  }

  /** Finds the parts of any chunk, by joining each node to the earlier ones that are a two-way step away. */
  #joinNodes({ firsts }: Chunk, box: Rect): void {
    const graph = this.#graph;
    const places = this.#places;
    firsts.length = 0;
    const forEachNode = (visit: (node: number, x: number, y: number) => void): void => {
      graph.forEachIn([box], (node, x, y) => graph.fits(node) && visit(node, x - box.x, y - box.y));
    };
    forEachNode((node, x, y) => {
      const place = y * SIDE + x;
      places[place] = place;
      for (let open = graph.exits[node] & this.#directions; open !== 0; open &= open - 1) {
        const direction = lowestBit(open);
        const column = x + graph.geometry.stepX(box.y + y, direction);
        const other = (y + graph.geometry.stepY(box.x + x, direction)) * SIDE + column;
        if (other < 0 || other > place || column < 0 || column >= box.width) continue;
        if ((graph.exits[graph.neighbor(node, direction)] >> (direction ^ 2)) & 1) merge(places, place, other);
      }
    });
    // A parent never comes after its child, so it has been given its label by then.
    forEachNode((node, x, y) => {
      const parent = places[y * SIDE + x];
      places[y * SIDE + x] = parent === y * SIDE + x ? firsts.push(node) - 1 : places[parent];
    });
  }

  /**
   * Lists the steps off one plain side. Those beside each other join the same two parts, so the first stands for all.
   */
  #listAlong(first: number, step: number, length: number, exit: number, index: number, steps: number[]): void {
    const { exits } = this.#graph;
    for (let node = first, before = 0; node < first + step * length; node += step) {
      if ((exits[node] & exit & ~before) !== 0) this.#listFrom(node, exit, index, steps);
      before = exits[node];
    }
  }

  #listFrom(node: number, directions: number, index: number, steps: number[]): void {
    const graph = this.#graph;
    const label = this.#labels[node];
    if (graph.hasLinks(node) && graph.fits(node)) steps.push(2 * label, -node);
    for (let open = graph.exits[node] & directions; open !== 0; open &= open - 1) {
      const direction = lowestBit(open);
      const next = graph.neighbor(node, direction);
      const twoWay = (graph.exits[next] >> (direction ^ 2)) & 1;
      if (twoWay && direction & 2) continue;
      const from = 2 * label + 1 - twoWay;
      const to = this.idOf(next);
      if (to === ((index << 8) | label)) continue;
      // Looking a few entries back finds nearly every repeat, and one that stays does no harm.
      let place = steps.length - 2;
      const earliest = Math.max(0, place - 16);
      while (place >= earliest && (steps[place] !== from || steps[place + 1] !== to)) place -= 2;
      if (place < earliest) steps.push(from, to);
    }
  }
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);
