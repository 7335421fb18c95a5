import type { Mover } from '../bodies/mover.js';
import type { Point, Rect } from '../grid/geometry.js';
import type { Goal } from './goal.js';
import { CHEAPER, COSTLIER, type MapChanges } from './map-changes.js';
import { gapsTo, passesThrough } from './route.js';
import type { Routes } from './routes.js';
import { FIELD } from './way-columns.js';

/** A route counts as costlier, or a way as shorter, only by more than this share. */
const TOLERANCE = 1e-9;

/** The blocks of positions whose arcs a change of cells can reach. */
function blocksFor({ size: { width, height } }: Mover, changes: MapChanges): Rect[] {
  return changes.blocks.map((block) => ({
    x: block.x - width,
    y: block.y - height,
    width: block.width + width + 1,
    height: block.height + height + 1,
  }));
}

/** A cost that no walk from a cell to a block is below, on a map without links. */
function leastWalk({ graph }: Mover, { x, y }: Point, block: Rect): number {
  const [across, down] = gapsTo(graph, x, y, block);
  const diagonal = graph.geometry.hex ? 1 : graph.diagonals === 'never' ? 2 : graph.diagonalCost;
  return (Math.max(across, down) + (diagonal - 1) * Math.min(across, down)) * graph.leastCost;
}

/** Whether a way through a block could cost less than a route does, from its start to its goal. */
function couldShorten({ mover, cells, aim }: Goal, start: number, cost: number, block: Rect): boolean {
  const { graph, size } = mover;
  if (graph.grid.links.length > 0) return true;
  const range = aim.within > 0 ? 2 * (aim.within + Math.max(size.width, size.height)) * graph.leastCost : 0;
  const spare = cost * (1 - TOLERANCE) + range - leastWalk(mover, graph.pointOf(start), block);
  return cells.some((cell) => leastWalk(mover, cell, block) < spare);
}

/** Whether a change may have altered which cells are in sight and range of a goal. */
function isInRange({ mover, cells, aim }: Goal, block: Rect): boolean {
  if (aim.within === 0 || aim.throughWalls) return false;
  return cells.some(({ x, y }) => Math.max(...gapsTo(mover.graph, x, y, block)) <= aim.within + 1);
}

/**
 * Queues a search for each route that some changes can affect, and for no other: one that has become costlier or is
 * cut, and one that a way through a cheaper block could beat. Fields mend themselves.
 */
export function repairRoutes(routes: Routes, changes: MapChanges): void {
  const known = new Map<Mover, { effect: number; blocks: Rect[] }>();
  for (let slot = 1; slot < routes.route.length; slot++) {
    const route = routes.route[slot];
    if (!route) continue;
    const goal = routes.goal[slot] as Goal;
    const { mover } = goal;
    const { effect, blocks } = known.get(mover) ?? {
      effect: changes.effectOn(mover),
      blocks: blocksFor(mover, changes),
    };
    if (!known.has(mover)) known.set(mover, { effect, blocks });
    if (effect === 0) continue;
    goal.refresh();
    const { length } = route;
    const before = routes.remaining[slot];
    const isTouched = blocks.some((block) => passesThrough(mover.graph, route, block));
    if (routes.way[slot] === FIELD) {
      if (isTouched || effect & CHEAPER) routes.route[slot] = undefined;
      continue;
    }
    if (isTouched) routes.follow(slot, route);
    const cost = routes.remaining[slot];
    if (route.length < length || blocks.some((block) => isInRange(goal, block))) routes.queue.request(slot, true);
    else if (effect & COSTLIER && cost > before * (1 + TOLERANCE)) routes.queue.request(slot, false);
    else if (effect & CHEAPER) {
      // A route that ends short of its goal, or that there is none of, may be bettered from anywhere.
      const fallsShort = length === 0 || (routes.closest[slot] === 1 && !endsAtGoal(goal, route[0]));
      if (fallsShort || blocks.some((block) => couldShorten(goal, route[length - 1], cost, block))) {
        routes.queue.request(slot, false);
      }
    }
  }
  routes.queue.noticeEdits();
}

function endsAtGoal({ cells, mover }: Goal, end: number): boolean {
  return cells.some(({ x, y }) => mover.graph.nodeAt(x, y) === end);
}
