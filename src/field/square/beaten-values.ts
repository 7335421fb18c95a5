import type { GridGraph } from '../../graph/grid-graph.js';
import { MOST_START } from '../field-sources.js';

/**
 * Skips the cells of a row that cannot be sources: those with no value, and those at which it is better to take a plain
 * step onto the usual terrain and end the walk there. In a flee map that is nearly all. It gives the first other cell,
 * or `end`. `shift` turns a cell into its node, and the mover must weigh no layer.
 */
export function skipBeaten(graph: GridGraph, values: Float64Array, cell: number, end: number, shift: number): number {
  const { stride, ground, flags, usualGround, usualCost } = graph;
  const width = stride - 2;
  for (; cell < end; cell++) {
    const value = values[cell];
    if (value === -Infinity || value === Infinity) continue;
    const node = (cell + shift) | 0;
    // A value that is out of range has to be refused, whatever beats it.
    if (flags[node] !== 0 || !(Math.abs(value) <= MOST_START)) break;
    if (ground[node + 1] === usualGround && isBelow(values[cell + 1] + usualCost, value)) continue;
    if (ground[node - 1] === usualGround && isBelow(values[cell - 1] + usualCost, value)) continue;
    if (ground[node + stride] === usualGround && isBelow(values[cell + width] + usualCost, value)) continue;
    if (ground[node - stride] === usualGround && isBelow(values[cell - width] + usualCost, value)) continue;
    break;
  }
  return cell;
}

const isBelow = (other: number, value: number): boolean => other < value && other > -Infinity;
