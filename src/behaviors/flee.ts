import { checkChoice, checkName, checkNumber, checkOptions, refuse } from '../arguments.js';
import type { Field } from '../field/field.js';
import { DIRECTIONS, type Point, STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Pathfinder } from '../pathfinder/pathfinder.js';
import type { Decision, Intent } from '../world/contract.js';
import { defineBehavior } from '../world/define.js';
import { fleeByDangerMap } from './danger-map.js';
import { type Escape, findEscapes, HORIZON, threatField, threatOf } from './escapes.js';

/** Whom to run from, and how. */
export interface FleeOptions {
  /** The other side. */
  readonly team: string;
  /** `'look-ahead'` by default. `'danger-map'` is the classic way, which sees only two cells round each pursuer. */
  readonly method?: 'look-ahead' | 'danger-map';
  /** It is safe with no pursuer within this walking cost, or a fifth of it if the nearest stands still. 80 by default. */
  readonly safeDistance?: number;
}

interface Memory {
  /** The pursuer that it watches, where that was at which tick, and its speed as seen, in cells a second. */
  seen: [id: number, x: number, y: number, tick: number, speed: number];
  /** While it stands: the tick at which it looks round again, and whether it is safe until then. */
  lookAt: number;
  safe: boolean;
  /** The tick until which it leaves the way to traffic, because a step failed. */
  crowdedUntil: number;
}

type Threatened = Pick<Escape, 'x' | 'y' | 'threat'>;

const MOST_PURSUERS = 12;
/** The most that a lead is taken to be stretched by running round a loop. */
const MOST_STRETCH = 100;
/** Pursuers faster than this many times the runner cannot be dodged. */
const DODGING_RATIO = 1.1;
/** The lead that wholly open ground is good for. */
const MOST_ROOM = 4;

/**
 * Half the length of the loop on which a cell is the far point: where the ways of one pursuer round the two sides of an
 * obstacle meet. There the neighbours that are nearer to the pursuer form two arcs, not one. Elsewhere it is 0.
 */
function halfLoopAt(grid: Grid, threats: Field, place: Escape): number {
  const nearer = (from: Threatened, direction: number): Threatened | undefined => {
    const x = from.x + STEP_X[direction];
    const y = from.y + STEP_Y[direction];
    const threat = grid.contains(x, y) ? threats.distanceAt(x, y) : Infinity;
    // Ties go by reading order, so that of two cells in a dead heat just one is the meeting place.
    return threat + (y - from.y || x - from.x) * 1e-9 < from.threat ? { x, y, threat } : undefined;
  };
  const sidesOf = (from: Threatened) => [0, 1, 2, 3].map((direction) => nearer(from, direction));
  const sides = sidesOf(place);
  let [one, other] = sides.filter((side, at) => side && !(sides[(at + 1) & 3] && nearer(place, at + 4)));
  // Each way is followed back as near to the other as it can keep. Ways that never join lead to two pursuers.
  while (one && other) {
    if (one.threat < other.threat) [one, other] = [other, one];
    const { x, y } = other;
    const apart = (cell?: Point): number =>
      cell ? (cell.x - x) * (cell.x - x) + (cell.y - y) * (cell.y - y) : Infinity;
    if (apart(one) === 0) return place.threat - one.threat;
    one = sidesOf(one).reduce((best, side) => (apart(side) < apart(best) ? side : best));
  }
  return 0;
}

/**
 * The lead that open ground round a cell is good for: there a runner can draw pursuers aside and go round them. It is
 * measured along the diagonals, so a corridor has none.
 */
function roomAt(finder: Pathfinder, place: Point): number {
  const fits = (x: number, y: number): boolean => finder.grid.contains(x, y) && finder.fits({ x, y });
  let open = 0;
  for (let direction = 4; direction < 8; direction++) {
    const [across, down] = [STEP_X[direction], STEP_Y[direction]];
    let { x, y } = place;
    for (
      let reach = 0;
      reach < MOST_ROOM && fits(x + across, y) && fits(x, y + down) && fits(x + across, y + down);
      reach++
    ) {
      [x, y] = [x + across, y + down];
      open++;
    }
  }
  return Math.sqrt((open * MOST_ROOM) / 4);
}

/** TrailMax (Moldenhauer and Sturtevant, 2009), with a lead counted for more where it can be run off round a loop. */
function lookAhead({
  bot,
  world,
  options,
  memory,
  blocked,
}: Decision<Required<FleeOptions>, Memory>): Intent | undefined {
  const { tick, tickRate, grid } = world;
  const { cell, finder } = bot;
  const stand = (): Intent | undefined => (memory.safe ? undefined : { doing: 'hiding' });
  if (tick < memory.lookAt) return stand();
  const pursuers = world
    .near(cell, options.safeDistance, options.team)
    .filter((body) => body.onMap && body !== bot)
    .slice(0, MOST_PURSUERS);
  const [target] = pursuers;
  memory.safe = true;
  memory.lookAt = tick + Math.floor(tickRate / 10);
  if (!target) return;

  // A tracked object's `speed` is that of one tick, which says little of one that stops and starts.
  const [id, x, y, since, speed] = memory.seen;
  const { bounds } = target;
  if (id !== target.id || tick - since >= tickRate) {
    const lately = ((Math.abs(bounds.x - x) + Math.abs(bounds.y - y)) * tickRate) / (tick - since);
    memory.seen = [
      target.id,
      bounds.x,
      bounds.y,
      tick,
      id === target.id ? Math.max(lately, speed / 2) : bot.speed * 1.5,
    ];
  }
  const pace = Math.max(...pursuers.map((body) => world.bot(body.id)?.speed ?? Math.max(memory.seen[4], bot.speed)));
  const ratio = Math.min(pace / bot.speed || 0, 10);
  // A larger body touches cells on which it cannot stand, so its own field would call them safe.
  const theirs = (bounds.width * bounds.height === 1 && world.bot(target.id)?.finder) || finder;
  const goals = pursuers.map(threatOf).map((goal) => ({ ...goal, ...theirs.nearestOpen(goal) }));
  const threats = threatField(world, theirs, goals);
  const gap = threats.distanceAt(cell.x, cell.y);
  if (gap > options.safeDistance / (memory.seen[4] < 0.5 ? 5 : 1)) return;

  const stretch = ratio / Math.max(ratio - 1, ratio / MOST_STRETCH);
  let best: Escape | undefined;
  let most = -Infinity;
  for (const place of findEscapes(world, bot, cell, threats, ratio)) {
    const lead = Math.max(0, place.threat - place.cost * ratio);
    // The usable lead that would make it the best place so far.
    const needed = (most - place.threat) / (stretch - 1);
    if (needed >= lead) continue;
    const room = needed < MOST_ROOM && ratio < DODGING_RATIO ? roomAt(finder, place) : 0;
    const usable = Math.max(room, place.byWall ? halfLoopAt(grid, threats, place) : 0);
    const worth = place.threat + Math.min(lead, usable) * (stretch - 1);
    if (worth > most) [best, most] = [place, worth];
  }
  memory.safe = false;
  if (!best?.from) {
    memory.lookAt = tick + Math.floor((tickRate * Math.max(0.5, gap / 16)) / Math.max(pace, bot.speed, 1));
    return stand();
  }
  memory.lookAt = 0;
  if (blocked) memory.crowdedUntil = tick + tickRate;
  if (tick < memory.crowdedUntil) return { to: best, doing: 'fleeing', target };
  while (best.from?.from) best = best.from;
  return { step: DIRECTIONS[best.direction], push: true, doing: 'fleeing', target };
}

/**
 * Runs from a team, for the places that it can reach first. It does not apply while it is safe, so on its own it rests,
 * and in `firstOf` the next behaviour has its turn.
 */
export const flee = defineBehavior({
  name: 'flee',
  options(given: FleeOptions): Required<FleeOptions> {
    checkOptions('flee', given, ['team', 'method', 'safeDistance']);
    const { team, method = 'look-ahead', safeDistance = HORIZON / 2 } = given;
    if (method === 'danger-map' && 'safeDistance' in given)
      refuse('safeDistance', safeDistance, 'none with danger-map');
    return {
      team: checkName('team', team),
      method: checkChoice('method', method, ['look-ahead', 'danger-map'] as const),
      safeDistance: checkNumber('safeDistance', safeDistance, 1, HORIZON),
    };
  },
  memory: (): Memory => ({ seen: [0, 0, 0, 0, 0], lookAt: 0, safe: true, crowdedUntil: 0 }),
  decide: (decision) =>
    decision.options.method === 'danger-map' ? fleeByDangerMap(decision, decision.options.team) : lookAhead(decision),
});
