import type { GridGraph } from '../../graph/grid-graph.js';
import { LINKED, ONES } from '../../graph/grid-tables.js';

/** Whether a mover's cheapest routes on even ground need no diagonals, because it has none or they save nothing. */
export const isFourWay = (graph: GridGraph): boolean => graph.diagonals === 'never' || graph.diagonalCost > 2 - 1e-7;

/**
 * The nodes of a square grid at which even ground ends: those beside another cost, near a thin wall, a one-way cell or
 * a seam, or at or beside the end of a link. Round any other node, the eight neighbours are walls or cost what it does.
 */
export class Boundaries {
  /** By node: 1 for a boundary, else 0. */
  readonly marks: Uint8Array;
  readonly words: DataView;
  count = 0;
  readonly #graph: GridGraph;
  /** Whether a diagonal between two walls is a boundary, as it is where jumps leave diagonals out. */
  readonly #squeezes: boolean;
  #seen = -1;

  constructor(graph: GridGraph) {
    this.#graph = graph;
    this.words = new DataView(new ArrayBuffer(graph.nodeCount + 4));
    this.marks = new Uint8Array(this.words.buffer, 0, graph.nodeCount);
    this.#squeezes = graph.diagonals === 'always' && isFourWay(graph);
  }

  /** Catches up with the graph, which must itself be fresh. */
  refresh(): void {
    const graph = this.#graph;
    if (this.#seen === graph.edits.version) return;
    if (this.count > 0 || !graph.uniform || this.#squeezes) {
      for (const { x, y, width, height } of graph.edits.since(this.#seen)) {
        for (let row = y; row < y + height; row++) this.#markRow(graph.nodeAt(x, row), graph.nodeAt(x + width, row));
      }
    }
    this.#seen = graph.edits.version;
  }

  #markRow(first: number, end: number): void {
    const { groundWords: ground, flagWords, stride, layeredCosts } = this.#graph;
    const { marks } = this;
    const byWords = !layeredCosts && !this.#squeezes;
    for (let word = first; word < end; word += 4) {
      if (byWords && (flagWords.getInt32(word, true) | this.words.getInt32(word, true)) === 0) {
        let kinds = 0;
        for (let row = word - stride; row <= word + stride; row += stride) {
          kinds |= ground.getInt32(row - 1, true) | ground.getInt32(row + 1, true);
          kinds |= (flagWords.getInt32(row - 1, true) | flagWords.getInt32(row + 1, true)) & (LINKED * ONES);
        }
        // These four nodes have only floor and wall round them.
        if ((kinds & ~ONES) === 0) continue;
      }
      for (let node = word; node < word + 4 && node < end; node++) {
        const mark = +this.#isBoundary(node);
        this.count += mark - marks[node];
        marks[node] = mark;
      }
    }
  }

  #isBoundary(node: number): boolean {
    const graph = this.#graph;
    if (!graph.fits(node)) return false;
    if (graph.flags[node] !== 0) return true;
    const cost = graph.costAt(node);
    for (let direction = 0; direction < 8; direction++) {
      const next = node + graph.offsets[direction];
      if (graph.fits(next) && (graph.costAt(next) !== cost || graph.hasLinks(next))) return true;
    }
    const open = graph.exits[node];
    return this.#squeezes && ((open >> 4) & ~(open | ((open & 15) >> 1) | (open << 3))) !== 0;
  }
}
