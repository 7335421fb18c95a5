import { LINK } from '../graph/graph.js';
import type { GridGraph } from '../graph/grid-graph.js';
import type { Point } from '../grid/geometry.js';
import { hexLineCost } from './hex-line-cost.js';
import { squareLineCost } from './square/line-cost.js';

/**
 * Any-angle waypoints for a route, by string pulling (the post-smoothing of A. Botea, M. Müller and J. Schaeffer,
 * Journal of Game Development 1(1), 2004). `legs` are those of a `Trace`.
 *
 * A shortcut is taken where the whole body clears every wall and thin wall, and where it would be no more costly than
 * the steps it replaces even if all of it were as costly as the worst cell that it touches. A diagonal step that cuts a
 * corner, a link and a step over a seam are kept as they are.
 */
export function smooth(graph: GridGraph, legs: readonly number[]): Point[] {
  const line: Point[] = [];
  let total = 1;
  for (let place = 1; place < legs.length; place += 2) total += legs[place] >> 4;
  const nodes = new Array<number>(total);
  const costs = new Array<number>(total);
  nodes[0] = legs[0];
  costs[0] = 0;
  let count = 1;
  for (let place = 1; place < legs.length; place += 2) {
    const direction = legs[place] & 15;
    if (direction === LINK || (legs[place] < 32 && graph.crossesSeam(legs[place - 1], direction))) {
      pullString(graph, nodes, costs, count, line);
      nodes[0] = legs[place + 1];
      count = 1;
      continue;
    }
    // A line is measured by its true length, so the steps that it replaces must be too, whatever `diagonalCost` is.
    const length = graph.geometry.length(graph.geometry.moveX[direction], graph.geometry.moveY[direction]);
    const scale = length / graph.stepFactors[direction];
    const even = graph.uniform;
    for (let steps = legs[place] >> 4, node = legs[place - 1], cost = costs[count - 1]; steps > 0; steps--) {
      cost += even ? graph.leastCost * length : graph.stepCost(node, direction) * scale;
      node = graph.neighbor(node, direction);
      nodes[count] = node;
      costs[count++] = cost;
    }
  }
  pullString(graph, nodes, costs, count, line);
  return line;
}

/**
 * Adds the corners of a stretch of steps to a line. `costs` has the cost of walking to each node. Both lists are used
 * up.
 */
function pullString(graph: GridGraph, nodes: number[], costs: number[], count: number, line: Point[]): void {
  const { geometry } = graph;
  const lineCost = geometry.hex ? hexLineCost : squareLineCost;
  // Doubling and halving the leap finds a long shortcut in few tries. It stops within a sixteenth of the
  // shortcut's end, and can miss one, which the next pass takes.
  for (let before = Infinity; count < before; ) {
    before = count;
    count = 1;
    for (let anchor = 0; anchor < before - 1; count++) {
      const from = anchor++;
      // On squares, steps that are all alike are a line already.
      const step = geometry.hex ? 0 : nodes[anchor] - nodes[from];
      while (anchor < before - 1 && nodes[anchor + 1] - nodes[anchor] === step) anchor++;
      for (
        let leap = 1 + ((anchor - from) >> 2), growing = true;
        leap > (anchor - from) >> 4;
        leap = growing ? leap * 2 : leap >> 1
      ) {
        const to = anchor + leap;
        const clear = to < before && lineCost(graph, nodes[from], nodes[to]) <= (costs[to] - costs[from]) * (1 + 1e-9);
        if (clear) anchor = to;
        else growing = false;
      }
      nodes[count] = nodes[anchor];
      costs[count] = costs[anchor];
    }
  }
  const first = line.length;
  const slopeTo = (from: Point, to: Point): number =>
    (geometry.top(to.x, to.y) - geometry.top(from.x, from.y)) /
    (geometry.left(to.x, to.y) - geometry.left(from.x, from.y));
  for (let place = 0; place < count; place++) {
    const point = graph.pointOf(nodes[place]);
    const last = line.length - 1;
    const straightOn = last > first && slopeTo(line[last - 1], line[last]) === slopeTo(line[last], point);
    line[straightOn ? last : last + 1] = point;
  }
}
