import type { Decision } from '../../bodies/contract/behavior.js';
import type { Body } from '../../bodies/contract/body.js';
import type { Intent } from '../../bodies/contract/intent.js';
import type { Point } from '../../grid/geometry.js';
import { Pathfinder } from '../../pathfinder/pathfinder.js';
import {
  checkChoice,
  checkName,
  checkNumber,
  checkOptions,
  distanceMoved,
  isSameCell,
  rangeOf,
  readCell,
  refuse,
} from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { nearestMembers } from '../shared/nearby.js';
import { fleeByDangerMap } from './danger-map.js';
import { type Escape, findEscapes, HORIZON, threatField, threatOf } from './escapes.js';
import { halfLoopAt, MOST_ROOM, roomsFor } from './room.js';

/** The options of `flee`. */
export interface FleeOptions {
  /** The team to run from. */
  readonly team: string;
  /** `'look-ahead'` by default. `'danger-map'` is the classic way, which sees only two cells round each pursuer. */
  readonly method?: 'look-ahead' | 'danger-map';
  /**
   * It stops fleeing when no pursuer is within this walking cost, or within a fifth of it if the nearest stands still.
   * 80 by default.
   */
  readonly safeDistance?: number;
  /**
   * Run only from pursuers that it has seen, up to this many cells away. By default it uses the bot's senses, if it has
   * any.
   */
  readonly sight?: number;
  /** Keep within this many cells of home, in a straight line. No limit by default. */
  readonly leash?: number;
  /** The middle of the leash. By default, the cell on which the bot was given its behaviour. */
  readonly home?: Point;
}

type Settings = FleeOptions & Required<Omit<FleeOptions, 'sight' | 'home'>>;

interface Memory {
  /** The pursuer that it watches, where that was at which tick, and its speed as seen, in cells a second. */
  seen: [id: number, x: number, y: number, tick: number, speed: number];
  /** While it stands: the tick at which it looks round again, and whether it is safe until then. */
  lookAt: number;
  safe: boolean;
  /** The tick until which it leaves the way to traffic, because a step failed. */
  crowdedUntil: number;
  home?: Point;
  /** For a bot that uses its senses: the pursuers that it ran from last, and where they were. */
  feared?: [id: number, cell: Point][];
}

/** The most pursuers that it allows for, nearest first. */
const MOST_PURSUERS = 12;
/**
 * The most time that one cell of lead can buy by running round a loop, in steps. Equal speeds would make it infinite.
 */
const MOST_STRETCH = 100;
/** Pursuers faster than this many times the runner cannot be dodged. */
const DODGING_RATIO = 1.1;

/** A tracked pursuer is taken to be at least this share as fast as the runner, however slow it has been so far. */
const LEAST_RATIO = 0.5;
/** How far a tracked pursuer may be from the centre of its cell: half a diagonal. */
const OFF_CENTRE = 0.7;
/** The seconds for which it goes on running from a pursuer that it no longer sees. */
const FRIGHT_TIME = 3;

/**
 * The pursuers that a bot knows of, nearest first. It keeps in mind those that stand still, or it would run to and fro.
 */
function pursuersOf({ bot, world, options, memory }: Decision<Settings, Memory>): Body[] {
  const { team, sight, safeDistance } = options;
  if (sight === undefined && !bot.senses) return nearestMembers(world, bot, team, safeDistance, MOST_PURSUERS);
  const seen = bot.awareness.filter(
    ({ noticed, tick }) => noticed && world.tick - tick <= FRIGHT_TIME * world.tickRate,
  );
  const feared = memory.safe ? [] : (memory.feared ?? []).map(([id, cell]) => ({ body: world.body(id), cell }));
  const pursuers = [
    ...new Set(
      [...seen, ...feared.filter(({ body, cell }) => body && isSameCell(body.cell, cell))].map(({ body }) => body),
    ),
  ]
    .flatMap((body) => (body?.team === team && body.onMap ? body : []))
    .sort((one, other) => rangeOf(world.grid, bot, one) - rangeOf(world.grid, bot, other) || one.id - other.id)
    .slice(0, MOST_PURSUERS);
  memory.feared = pursuers.map(({ id, cell }) => [id, cell]);
  return pursuers;
}

/** The pathfinder that says where a pursuer can get to. One that the game moves may go at any angle. */
function finderFor({ bot, world }: Decision, pursuer: Body): Pathfinder {
  const { grid } = world;
  const { costs } = bot;
  const other = world.bot(pursuer.id);
  // A larger body touches cells on which it cannot stand, so its own field would call them safe.
  if (other) return Math.max(other.size.width, other.size.height) <= 1 ? other.finder : bot.finder;
  if (grid.layout !== 'square' || bot.diagonals !== 'never') return bot.finder;
  const key = `any-angle finder ${JSON.stringify(Object.entries(costs).map(String))}`;
  return world.cache(key, () => new Pathfinder(grid, { diagonals: 'no-corners', costs }));
}

/** TrailMax (Moldenhauer and Sturtevant, 2009), with a lead counted for more where it can be run off round a loop. */
function lookAhead(decision: Decision<Settings, Memory>): Intent | undefined {
  const { bot, world, options, memory, blocked } = decision;
  const { tick, tickRate, grid } = world;
  const { cell, finder } = bot;
  const stand = (): Intent | undefined => (memory.safe ? undefined : { doing: 'hiding' });
  if (tick < memory.lookAt) return stand();
  const pursuers = pursuersOf(decision);
  const [target] = pursuers;
  memory.safe = true;
  memory.lookAt = tick + Math.floor(tickRate / 10);
  if (!target) return;

  // A tracked object's `speed` is that of one tick, which says little of one that stops and starts.
  const [id, x, y, since, speed] = memory.seen;
  const { bounds } = target;
  if (id !== target.id || tick - since >= tickRate) {
    const lately = (distanceMoved(grid, target, { x, y }) * tickRate) / (tick - since);
    memory.seen = [
      target.id,
      bounds.x,
      bounds.y,
      tick,
      id === target.id ? Math.max(lately, speed / 2) : bot.speed * 1.5,
    ];
  }
  const pace = Math.max(
    ...pursuers.map((body) => world.bot(body.id)?.speed ?? Math.max(memory.seen[4], LEAST_RATIO * bot.speed)),
  );
  const ratio = Math.min(pace / bot.speed || 0, 10);
  const theirs = finderFor(decision, target);
  const goals = pursuers.map((body) => {
    const goal = threatOf(grid, body);
    // A body that the game moves is seldom on the centre of its cell, and can touch a runner corner to corner.
    return {
      ...goal,
      ...theirs.nearestOpen(goal),
      headStart: (goal.headStart ?? 0) + (world.bot(body.id) ? 0 : OFF_CENTRE),
    };
  });
  const threats = threatField(world, theirs, goals);
  const gap = threats.distanceAt(cell.x, cell.y);
  if (gap > options.safeDistance / (memory.seen[4] < 0.5 ? 5 : 1)) return;

  const stretch = ratio / Math.max(ratio - 1, ratio / MOST_STRETCH);
  const roomAt = roomsFor(world, finder);
  let best: Escape | undefined;
  let most = -Infinity;
  const { home = cell } = memory;
  // A bot that is already beyond its leash may run anywhere that is no further off.
  const leash = Math.max(options.leash, grid.distance(cell, home));
  const isAllowed = leash < Infinity ? (place: Point) => grid.distance(place, home) <= leash : undefined;
  for (const place of findEscapes(world, bot, cell, threats, ratio, isAllowed)) {
    const lead = Math.max(0, place.threat - place.cost * ratio);
    // The usable lead that would make it the best place so far.
    const needed = (most - place.threat) / (stretch - 1);
    if (needed >= lead) continue;
    const room = needed < MOST_ROOM && ratio < DODGING_RATIO ? roomAt(place) : 0;
    const usable = Math.max(room, place.byWall ? halfLoopAt(theirs, threats, place) : 0);
    const worth = place.threat + Math.min(lead, usable) * (stretch - 1);
    if (worth > most) [best, most] = [place, worth];
  }
  memory.safe = false;
  // Another runner has already come to rest in the way, and could not be pushed on.
  const ahead = bot.waitingFor && world.bot(bot.waitingFor.id);
  if (!best?.from || (ahead?.team === bot.team && ahead.state === 'idle')) {
    memory.lookAt = tick + Math.floor((tickRate * Math.max(0.5, gap / 16)) / Math.max(pace, bot.speed, 1));
    return stand();
  }
  memory.lookAt = 0;
  if (blocked) memory.crowdedUntil = tick + tickRate;
  if (tick < memory.crowdedUntil) return { to: best, doing: 'fleeing', target };
  while (best.from?.from) best = best.from;
  if (!best.direction) return { to: best, doing: 'fleeing', target };
  return { step: best.direction, push: true, doing: 'fleeing', target };
}

/**
 * Runs from a team, towards places that it can reach before they do. It does not apply while it is safe: on its own the
 * bot then rests, and in `firstOf` the next behaviour runs.
 */
export const flee = defineBehavior({
  name: 'flee',
  options(given: FleeOptions): Settings {
    checkOptions('flee', given, ['team', 'method', 'safeDistance', 'sight', 'leash', 'home']);
    const { team, method = 'look-ahead', safeDistance = HORIZON / 2, sight, leash = Infinity, home } = given;
    const stray = (['safeDistance', 'sight', 'leash', 'home'] as const).find((key) => key in given);
    if (method === 'danger-map' && stray) refuse(stray, given[stray], 'none with danger-map');
    if (home !== undefined && given.leash === undefined) refuse('leash', given.leash, 'a number, as home is given');
    return {
      team: checkName('team', team),
      method: checkChoice('method', method, ['look-ahead', 'danger-map'] as const),
      safeDistance: checkNumber('safeDistance', safeDistance, 1, HORIZON),
      sight: sight === undefined ? sight : checkNumber('sight', sight, 0),
      leash: checkNumber('leash', leash, 0),
      home,
    };
  },
  checkPlaces: ({ home }, grid) => home === undefined || readCell('home', home, grid),
  watch: ({ team, sight }) => (sight === undefined ? undefined : { team, sight }),
  memory: (): Memory => ({ seen: [0, 0, 0, 0, 0], lookAt: 0, safe: true, crowdedUntil: 0 }),
  init({ bot, options, memory }) {
    if (options.leash < Infinity) memory.home ??= { ...(options.home ?? bot.cell) };
  },
  decide: (decision) =>
    decision.options.method === 'danger-map' ? fleeByDangerMap(decision, decision.options.team) : lookAhead(decision),
});
