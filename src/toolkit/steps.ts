// Single steps of one kind of mover, by cells and names, for searches and rules that a behaviour makes for itself.
import { refuse } from '../arguments.js';
import type { GridGraph } from '../graph/grid-graph.js';
import { checkCell, DIRECTIONS, type Direction, type Point } from '../grid/geometry.js';
import type { Pathfinder } from '../pathfinder/pathfinder.js';
import { numberOf } from './directions.js';

/** A legal step. `x` and `y` are the cell that it leads to. */
export interface Step extends Point {
  /** Undefined for a step along a link. */
  readonly direction: Direction | undefined;
  /** What it adds to the cost of a path. */
  readonly cost: number;
  /** What it would cost on plain floor: 1, or more for a diagonal. For a link, its own cost. */
  readonly length: number;
}

/** Checks the arguments, brings the finder's graph up to date with the grid, and gives the cell's node. */
function nodeOf(finder: Pathfinder, cell: Point): number {
  const graph = finder?.graph ?? refuse('finder', finder, 'a Pathfinder, such as bot.finder');
  checkCell('cell', cell, graph.grid);
  graph.refresh();
  return graph.nodeAt(cell.x, cell.y);
}

function stepOf(graph: GridGraph, node: number, direction: number): Step {
  const next = graph.neighbor(node, direction);
  const cost = graph.stepCost(node, direction);
  return {
    x: graph.xOf(next),
    y: graph.yOf(next),
    direction: DIRECTIONS[direction],
    cost,
    length: graph.stepFactors[direction],
  };
}

/** The step that a finder's mover can take from a cell in a direction, unless walls or terrain forbid it. */
export function stepFrom(finder: Pathfinder, cell: Point, direction: Direction): Step | undefined {
  const node = nodeOf(finder, cell);
  const number = numberOf(direction);
  return (finder.graph.exits[node] >> number) & 1 ? stepOf(finder.graph, node, number) : undefined;
}

/** Every step that a finder's mover can take from a cell, in the order of `DIRECTIONS` and then along links. */
export function stepsFrom(finder: Pathfinder, cell: Point): Step[] {
  const node = nodeOf(finder, cell);
  const { graph } = finder;
  const steps: Step[] = [];
  for (let direction = 0, open = graph.exits[node]; open !== 0; direction++, open >>= 1) {
    if (open & 1) steps.push(stepOf(graph, node, direction));
  }
  if (!graph.hasLinks(node) || !graph.fits(node)) return steps;
  for (const { from, to, cost } of graph.links.at(node)) {
    if (from !== node || !graph.fits(to)) continue;
    steps.push({ x: graph.xOf(to), y: graph.yOf(to), direction: undefined, cost, length: cost });
  }
  return steps;
}

/**
 * What a straight step onto a cell costs a finder's mover, with its own costs and layers. Infinity if it does not fit.
 */
export function costAt(finder: Pathfinder, cell: Point): number {
  const node = nodeOf(finder, cell);
  return finder.graph.fits(node) ? finder.graph.costAt(node) : Infinity;
}
