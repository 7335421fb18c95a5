import type { Decision } from '../../bodies/contract/behavior.js';
import type { Intent } from '../../bodies/contract/intent.js';
import type { Point } from '../../grid/geometry.js';
import { blockOf, cellSeesCell, nearestCell, stepsBetween } from '../../toolkit/index.js';

/** A checked route of points. */
export interface PatrolRoute {
  readonly points: readonly Point[];
  readonly backAndForth: boolean;
  /** Seconds at each point. */
  readonly pause: number;
}

/** Where a bot is on its route. */
export interface RouteMemory {
  /** Counts round the loop, or out and back. */
  leg: number;
  /** The tick at which its pause ends. */
  restUntil: number;
  /** The tick since which it has been unable to come nearer to its point, or -1. */
  heldSince: number;
}

/** In traffic, a point counts as reached from this many steps away. */
const NEAR_ENOUGH = 2;
/** The seconds that a bot tries for a point that others have gathered round, or that it is stuck on the way to. */
const PATIENCE = 4;

export const newRouteMemory = (): RouteMemory => ({ leg: 0, restUntil: 0, heldSince: -1 });

/** Walks from point to point. A point that walls cut off is passed over until it can be reached again. */
export function walkRoute(
  { bot, world }: Decision<unknown, unknown, unknown>,
  route: PatrolRoute,
  memory: RouteMemory,
): Intent {
  const { points, backAndForth, pause } = route;
  const legs = backAndForth ? Math.max(1, 2 * points.length - 2) : points.length;
  const pointOf = (leg: number): Point => points[leg < points.length ? leg : legs - leg];
  if (world.tick < memory.restUntil) return { doing: 'pausing' };

  const point = pointOf(memory.leg);
  const { cell, state } = bot;
  const steps = stepsBetween(world.grid, cell, point);
  const held = state === 'gathered' || state === 'stuck';
  memory.heldSince = held ? (memory.heldSince < 0 ? world.tick : memory.heldSince) : -1;
  const reached =
    steps === 0 ||
    (!bot.finder.fits(point) && stepsBetween(world.grid, nearestCell(world.grid, blockOf(bot), point), point) === 0) ||
    (steps <= NEAR_ENOUGH && (bot.inTraffic || bot.waitingFor !== undefined) && cellSeesCell(world.grid, cell, point));
  if (legs > 1 && (reached || (held && world.tick - memory.heldSince >= PATIENCE * world.tickRate))) {
    memory.leg = (memory.leg + 1) % legs;
    memory.heldSince = -1;
    if (reached && pause > 0) {
      memory.restUntil = world.tick + Math.round(pause * world.tickRate);
      return { doing: 'pausing' };
    }
  }
  for (let skipped = 0; skipped < legs && !world.canReach(bot, { to: pointOf(memory.leg) }); skipped++) {
    memory.leg = (memory.leg + 1) % legs;
  }
  return { to: pointOf(memory.leg), doing: 'patrolling' };
}
