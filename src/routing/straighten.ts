import type { GridGraph } from '../graph/grid-graph.js';

/** Sums of the same costs in another order differ by less than this share. */
const ROUNDING = 1e-12;

/** The direction of the step from one node to another, or -1 if only a link joins them. */
export function directionOf(graph: GridGraph, from: number, to: number): number {
  for (let open = graph.exits[from]; open !== 0; open &= open - 1) {
    const direction = 31 - Math.clz32(open & -open);
    if (graph.neighbor(from, direction) === to) return direction;
  }
  return -1;
}

/**
 * Reorders the steps of a route so that it keeps to straight lines, wherever that costs no more. A stretch that uses
 * two directions has them spread evenly, as in Bresenham's line. If something is in the way of that, each half is
 * tried.
 */
export function straighten(
  graph: GridGraph,
  route: number[],
  stepCost = (from: number, direction: number): number => graph.stepCost(from, direction),
): void {
  /** By place in the route: the direction of the step that leads there. */
  const directions = route.slice(1).map((from, place) => directionOf(graph, from, route[place]));
  const line: number[] = [];
  const spread = (end: number, start: number): void => {
    const length = start - end;
    const one = directions[end];
    let other = -1;
    let others = 0;
    for (let place = end; place < start; place++) {
      if (directions[place] === one) continue;
      other = directions[place];
      others++;
    }
    if (others === 0 || length < 3) return;
    const share = others / length;
    let spare = 0;
    for (let place = end; place < start; place++)
      spare += stepCost(route[place + 1], directions[place]) * (1 + ROUNDING);
    for (let step = 0, node = route[start]; step < length && spare >= 0; step++) {
      const direction = Math.round((step + 1) * share) > Math.round(step * share) ? other : one;
      const cost = (graph.exits[node] >> direction) & 1 ? stepCost(node, direction) : Infinity;
      spare = cost < Infinity ? spare - cost : -1;
      node = graph.neighbor(node, direction);
      line[step] = node;
    }
    if (spare >= 0) for (let step = 0; step < length; step++) route[start - 1 - step] = line[step];
    else {
      spread(end, (end + start) >> 1);
      spread((end + start) >> 1, start);
    }
  };
  for (let end = 0, start = 0; end < directions.length; end = Math.max(start, end + 1)) {
    let other = -1;
    for (start = end; start < directions.length && directions[start] >= 0; start++) {
      if (directions[start] === directions[end] || directions[start] === other) continue;
      if (other >= 0) break;
      other = directions[start];
    }
    spread(end, start);
  }
}
