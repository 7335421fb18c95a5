import { refuse } from '../arguments.js';
import type { GridGraph } from '../graph/grid-graph.js';
import { MOST_START } from './field-sources.js';
import { Sources } from './sources.js';
import { skipBeaten } from './square/beaten-values.js';

/** A starting value for each cell of a field. An infinite one stands for none, and so does NaN on a wall. */
export class StartValues {
  readonly #graph: GridGraph;
  readonly #values: Float64Array;

  constructor(graph: GridGraph, values: ArrayLike<number>) {
    const { width, height } = graph.grid;
    if (values?.length !== width * height) {
      refuse('the length of values', values?.length, `${width * height}, for ${width}×${height} cells`);
    }
    for (let cell = 0; !ArrayBuffer.isView(values) && cell < values.length; cell++) {
      if (typeof values[cell] !== 'number') refuseValue(cell, values[cell]);
    }
    this.#graph = graph;
    this.#values = new Float64Array(values);
  }

  /**
   * Checks the values, and gives the sources. Unless `all` are wanted, as they are once the graph has been edited, that
   * leaves out walls and the nodes at which a step to a neighbour's value is better.
   */
  sources(all: boolean): Sources {
    const nodes: number[] = [];
    for (let y = 0; y < this.#graph.grid.height; y++) this.#listRow(y, all, nodes);
    return new Sources(this.#startOf, nodes);
  }

  readonly #startOf = (node: number): number => {
    const value = this.#values[this.#graph.cellOf(node)];
    return value > -Infinity ? value + 0 : Infinity;
  };

  #listRow(y: number, all: boolean, nodes: number[]): void {
    const graph = this.#graph;
    const values = this.#values;
    const { width } = graph.grid;
    const skips = !all && !graph.geometry.hex && !graph.layeredCosts;
    const shift = graph.nodeAt(0, y) - y * width;
    for (let cell = y * width, end = cell + width; cell < end; cell++) {
      if (skips) cell = skipBeaten(graph, values, cell, end, shift);
      if (cell === end) break;
      const value = values[cell];
      const fits = graph.fits(cell + shift);
      if (Math.abs(value) <= MOST_START) {
        if (fits || all) nodes.push(cell + shift);
      } else if (!all && Math.abs(value) !== Infinity && (fits || !Number.isNaN(value))) refuseValue(cell, value);
    }
  }
}

function refuseValue(cell: number, value: unknown): never {
  return refuse(`values[${cell}]`, value, `a number from ${-MOST_START} to ${MOST_START}, or Infinity for none`);
}
