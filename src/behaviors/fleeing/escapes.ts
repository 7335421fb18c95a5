import type { Body } from '../../bodies/contract/body.js';
import type { Bot } from '../../bodies/contract/bot.js';
import type { WorldView } from '../../bodies/contract/world-view.js';
import type { Field } from '../../field/field.js';
import type { FieldGoal } from '../../field/field-sources.js';
import type { Direction, Point } from '../../grid/geometry.js';
import type { Grid } from '../../grid/grid.js';
import type { Pathfinder } from '../../pathfinder/pathfinder.js';
import { directionsOf, isSameCell, neighborOf, restOfStep, type Step, stepsFrom } from '../../toolkit/index.js';
import { scratchField } from '../shared/scratch-field.js';

/** A cell that a runner reaches before any pursuer. */
export interface Escape extends Point {
  /** The runner's walking cost to it, and the nearest pursuer's. */
  readonly cost: number;
  readonly threat: number;
  /** The cell before it on the way, and the direction of the step from there, unless that is a link. */
  from: Escape | undefined;
  direction: Direction | undefined;
  /** How good that step is: straight first, and then far from the pursuers. */
  merit: number;
  /** For the caller to count up: the cells that lie beyond it, itself included. */
  beyond: number;
  /** Whether a neighbour is one that the runner cannot stand on. */
  byWall: boolean;
}

/** No field here looks further than this, which bounds the work of a decision on any map. */
export const HORIZON = 160;
/** A search for escapes ends once it has found this many cells. */
const MOST_ESCAPES = 2000;

/** A pursuer as the goal of a field: the cell that it is stepping to, less what is left of the step. */
export function threatOf(grid: Grid, body: Body): FieldGoal {
  const { next, size } = body;
  return { x: next.x, y: next.y, headStart: Math.max(size.width, size.height, 1) - 1 - restOfStep(grid, body) };
}

export function threatField(world: WorldView, finder: Pathfinder, goals: readonly FieldGoal[]): Field {
  return scratchField(world, 'threat', finder, goals, { maxCost: HORIZON });
}

/**
 * The cells that a runner with a bot's body and moves can get to with no pursuer touching it on the way, its own first.
 * The pursuers take `ratio` steps to each of its own.
 */
export function findEscapes(
  world: WorldView,
  { finder, diagonals }: Bot,
  start: Point,
  threats: Field,
  ratio: number,
  isAllowed?: (cell: Point) => boolean,
): Escape[] {
  const { grid } = world;
  const own = scratchField(world, 'runner', finder, [start], { maxCost: HORIZON });
  const first = newEscape(start, 0, threats.distanceAt(start.x, start.y));
  const escapes = [first];
  // By cell, its place in `escapes`. An entry that an earlier call left is told by the cell that it leads to.
  const places = world.cache('places of escapes', () => new Uint16Array(grid.width * grid.height));
  const directions = directionsOf(grid, diagonals);
  for (const from of escapes) {
    if (escapes.length >= MOST_ESCAPES) break;
    const steps = stepsFrom(finder, from);
    from.byWall = isByWall(grid, from, directions, steps);
    for (const step of steps) {
      const { x, y } = step;
      const cost = own.distanceAt(x, y);
      const rise = (cost - from.cost) / step.length;
      if (!(rise > 0 && rise < HORIZON) || isAllowed?.(step) === false) continue;
      const threat = Math.min(threats.distanceAt(x, y), HORIZON);
      // Even a doomed runner gains time by stepping away.
      if (threat - cost * ratio < 1 && !(from === first && threat > first.threat)) continue;
      let place = escapes[Math.min(places[y * grid.width + x], escapes.length - 1)];
      if (!isSameCell(place, step)) {
        place = newEscape(step, cost, threat);
        places[y * grid.width + x] = escapes.push(place) - 1;
      }
      const merit = rise * 1e4 + from.threat;
      if (merit <= place.merit) continue;
      place.from = from;
      place.direction = step.direction;
      place.merit = merit;
    }
  }
  return escapes;
}

function newEscape({ x, y }: Point, cost: number, threat: number): Escape {
  return { x, y, cost, threat, from: undefined, direction: undefined, merit: -Infinity, beyond: 1, byWall: false };
}

/** Whether one of the directions leads to a cell of the map and is not among the steps, which are in the same order. */
function isByWall(grid: Grid, cell: Point, directions: readonly Direction[], steps: readonly Step[]): boolean {
  let open = 0;
  for (const direction of directions) {
    if (open < steps.length && steps[open].direction === direction) open++;
    else if (neighborOf(grid, cell, direction)) return true;
  }
  return false;
}
