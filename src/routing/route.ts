// A route is a list of nodes with its end first, so that the bot's own node is last and is dropped as it walks.
import type { Mover } from '../bodies/mover.js';
import type { Arcs } from '../graph/graph.js';
import type { Rect } from '../grid/geometry.js';

type Graph = Mover['graph'];

/** How far ahead a bot that traffic took off its route looks for a way back onto it, before it searches again. */
const REJOIN_NODES = 16;

/** Fills `arcs` with those that leave `from`, and gives the place of the cheapest that leads to `to`, or -1. */
export function findArc(graph: Graph, arcs: Arcs, from: number, to: number): number {
  let best = -1;
  for (let arc = graph.successors(from, arcs); arc-- > 0; ) {
    if (arcs.nodes[arc] === to && (best < 0 || arcs.costs[arc] <= arcs.costs[best])) best = arc;
  }
  return best;
}

/** Infinity where there is no such arc. */
export function arcCost(graph: Graph, arcs: Arcs, from: number, to: number): number {
  const arc = findArc(graph, arcs, from, to);
  return arc < 0 ? Infinity : arcs.costs[arc];
}

/**
 * Makes a route start at a node that is on it, or one step from it, near its start. Gives the change in its cost, or
 * Infinity if the node is neither.
 */
export function rejoin(graph: Graph, arcs: Arcs, route: number[], node: number): number {
  const first = Math.max(0, route.length - REJOIN_NODES);
  let place = route.length - 1;
  while (place >= first && route[place] !== node) place--;
  let change = 0;
  const isOnIt = place >= first;
  if (!isOnIt) {
    const neighbors = arcs.nodes.subarray(0, graph.successors(node, arcs));
    for (place = first; place < route.length && !neighbors.includes(route[place]); ) place++;
    if (place === route.length) return Infinity;
    change = arcCost(graph, arcs, node, route[place]);
  }
  while (route.length > place + 1) change -= arcCost(graph, arcs, route.pop() as number, route[route.length - 1]);
  if (!isOnIt) route.push(node);
  return change;
}

/** A route whose first few steps are taken one step to the side, as far as that is possible. */
export function shifted(graph: Graph, arcs: Arcs, route: readonly number[], side: number, steps: number): number[] {
  const lane: number[] = [];
  let place = route.length - 1;
  for (; place >= 0 && lane.length <= steps; place--) {
    const node = graph.neighbor(route[place], side);
    const isLegal = lane.length === 0 || arcCost(graph, arcs, lane[0], node) <= graph.costAt(route[place]) * 2;
    if (!isLegal || arcCost(graph, arcs, node, route[place]) === Infinity) break;
    lane.unshift(node);
  }
  return lane.length > 1 ? [...route.slice(0, place + 2), ...lane, route[route.length - 1]] : [...route];
}

/** The cells between a place and a block along each axis, the short way round. */
export function gapsTo({ geometry }: Graph, x: number, y: number, block: Rect): [across: number, down: number] {
  const halfWidth = (block.width - 1) / 2;
  const halfHeight = (block.height - 1) / 2;
  return [
    Math.max(0, Math.abs(geometry.shortX(x - block.x - halfWidth)) - halfWidth),
    Math.max(0, Math.abs(geometry.shortY(y - block.y - halfHeight)) - halfHeight),
  ];
}

/**
 * Whether a route has a node in a block. Without links it cannot get there in fewer steps than the gap, so those are
 * skipped.
 */
export function passesThrough(graph: Graph, route: readonly number[], block: Rect): boolean {
  const hasLinks = graph.grid.links.length > 0;
  for (let place = 0; place < route.length; ) {
    const gap = Math.max(...gapsTo(graph, graph.xOf(route[place]), graph.yOf(route[place]), block));
    if (gap === 0) return true;
    place += hasLinks ? 1 : gap;
  }
  return false;
}

/** Cuts off the part of a route that can no longer be walked to, and gives the cost of what is left. */
export function trimToWalkable(graph: Graph, arcs: Arcs, route: number[]): number {
  let total = 0;
  for (let place = route.length - 1; place > 0; place--) {
    const cost = arcCost(graph, arcs, route[place], route[place - 1]);
    if (cost === Infinity) {
      route.splice(0, place);
      break;
    }
    total += cost;
  }
  return total;
}
