// Going after a target that a bot knows of only through its senses. A *trail* is what the bot remembers of that target.
//
// While the target is in sight the bot goes straight for it. Once it is hidden, the bot walks to where it last saw it.
// If the target was moving then, the bot goes on to the nearest cell that it could not see from where it stood, and so
// round each bend, until its `memory` runs out.

import type { BehaviorContext, Decision } from '../../bodies/contract/behavior.js';
import type { Body } from '../../bodies/contract/body.js';
import type { Intent } from '../../bodies/contract/intent.js';
import type { Awareness } from '../../bodies/contract/senses.js';
import type { Point } from '../../grid/geometry.js';
import { blockOf, isSameCell, rangeBetween, SIGHT_MARGIN } from '../../toolkit/index.js';
import { hidingPlaces } from '../searching/hiding-places.js';
import { isDoneWalking } from '../shared/intents.js';
import { nearestOnFoot } from '../shared/nearby.js';

/** The checked options of a behaviour that goes after a team. */
export interface Pursuit {
  readonly team: string | readonly string[];
  readonly teams: readonly string[];
  readonly pick: 'nearest' | 'newest' | 'straight-line';
  readonly sight: number;
  readonly cone: number;
  readonly memory: number;
  /** Whether it has a sight or a cone of its own. */
  readonly looks: boolean;
  readonly within: number;
  /** The way to the nearest member of each of `teams`. */
  readonly toTeams: readonly Intent[];
}

/** What a bot remembers of its target. */
export interface Trail {
  /** The target's id, or 0. */
  target: number;
  /** With no target: the id of a body that it has seen and cannot get to, or 0. */
  spotted: number;
  /** Where the target was last known or guessed to be, and the tick at which it was last known. */
  lastSeen: Point | null;
  seenAt: number;
  /** The shortest range that there has been to the target, since that last moved. */
  nearest: number;
  /** Whether it is on its way to `lastSeen`. */
  searching: boolean;
  /**
   * For a target that was moving: the last place that the bot has looked from, and the tick at which guessing ends, or
   * 0.
   */
  lookout: Point | null;
  guessUntil: number;
}

/** Where a bot is willing to go. */
export interface Bounds {
  has(cell: Point): boolean;
  /** Whether the way to a cell keeps to it. */
  leadsTo(cell: Point): boolean;
}

/** A target that has gone out of sight is looked for within this walking cost of where it was. */
const GUESSING_RANGE = 12;

export const newTrail = (): Trail => ({
  target: 0,
  spotted: 0,
  lastSeen: null,
  seenAt: -1,
  nearest: 0,
  searching: false,
  lookout: null,
  guessUntil: 0,
});

type KnownTarget = Awareness & { readonly body: Body };

/** Brings a trail up to date with what the bot senses, and gives the target if that is in sight. */
export function updateTrail(
  context: BehaviorContext,
  pursuit: Pursuit,
  trail: Trail,
  bounds?: Bounds,
): Body | undefined {
  const { bot, world } = context;
  const { awareness } = bot;
  if (awareness.length === 0 && trail.spotted === 0) return undefined;
  const { teams, pick, sight, within, memory } = pursuit;
  const own = blockOf(bot);
  const rangeTo = ({ size }: Body, { x, y }: Point): number =>
    rangeBetween(world.grid, own, { x, y, width: Math.ceil(size.width), height: Math.ceil(size.height) });
  const isRecent = ({ tick }: KnownTarget): boolean => memory > 0 && world.tick - tick <= ticksOf(context, memory);
  const candidates = (awareness as KnownTarget[]).filter((known) => {
    const { body, noticed, cell, visible } = known;
    if (!noticed || !body.onMap || !teams.includes(body.team) || bounds?.has(cell) === false) return false;
    const margin = body.id === (trail.target || trail.spotted) ? SIGHT_MARGIN : 0;
    return visible ? rangeTo(body, cell) <= sight + margin : isRecent(known);
  });
  const byAge = (one: KnownTarget, other: KnownTarget): number => one.body.id - other.body.id;
  // News that the bot has already acted on, or a place that it cannot get to, is of no use.
  const isUseful = ({ body, visible, cell, tick }: KnownTarget): boolean =>
    (visible || tick > trail.seenAt) &&
    (bounds?.leadsTo(cell) ?? world.canReach(bot, visible ? { toBody: body, within } : { to: cell, within }));

  const target = world.body(trail.target);
  const current = candidates.find((known) => known.body === target && isUseful(known));
  if (current) note(current);
  // The way to a target may lead out of sight of it, and past another. Only one that is clearly nearer takes its place.
  const isHeld =
    target && teams.includes(target.team) && (current?.visible || (trail.searching && trail.guessUntil === 0));
  if (isHeld) trail.nearest = Math.min(trail.nearest, rangeTo(target, trail.lastSeen as Point));
  const rivals = candidates.filter(({ body, cell, visible }) => {
    if (body === target || (target && !visible)) return false;
    return !isHeld || (pick === 'newest' ? body.id > target.id : rangeTo(body, cell) <= trail.nearest - SIGHT_MARGIN);
  });
  if (current && rivals.length === 0) return current.visible ? target : undefined;
  const useful = rivals.sort(byAge).filter(isUseful);
  const choices = useful.some(({ visible }) => visible) ? useful.filter(({ visible }) => visible) : useful;
  let chosen = choices.at(-1);
  if (chosen && pick !== 'newest') {
    const cells = [...choices.map(({ cell }) => cell), ...(isHeld ? [trail.lastSeen as Point] : [])];
    const ranges = choices.map(({ body, cell }) => rangeTo(body, cell));
    const onFoot = pick === 'nearest' ? nearestOnFoot(bot, cells) : -1;
    chosen = choices[onFoot >= 0 ? onFoot : ranges.indexOf(Math.min(...ranges))];
  }
  if (chosen) {
    announce(context, trail, chosen.body, 'target');
    note(chosen);
  } else if (trail.target === 0) {
    const spotted =
      candidates.find(({ body }) => body.id === trail.spotted) ?? candidates.sort(byAge).find(({ visible }) => visible);
    announce(context, trail, spotted?.body, 'spotted');
  }
  const known = chosen ?? current;
  return known?.visible ? known.body : undefined;

  function note({ body, cell, tick, moving }: KnownTarget): void {
    if (!trail.lastSeen || !isSameCell(cell, trail.lastSeen)) trail.nearest = rangeTo(body, cell);
    trail.lastSeen = cell;
    trail.seenAt = tick;
    trail.searching = true;
    trail.lookout = moving ? bot.cell : null;
    trail.guessUntil = 0;
  }
}

/** Goes after a target that is in sight, then to where it was last seen, and then on the way that it must have gone. */
export function followTrail(decision: Decision, pursuit: Pursuit, trail: Trail, bounds?: Bounds): Intent | undefined {
  const { bot, world, resuming } = decision;
  const { memory, within } = pursuit;
  const toBody = updateTrail(decision, pursuit, trail, bounds);
  if (toBody) return { toBody, within, doing: 'chasing' };
  if (trail.target === 0) return undefined;
  const target = world.body(trail.target);
  let to =
    target && pursuit.teams.includes(target.team) && memory > 0 && bot.finder.nearestOpen(trail.lastSeen as Point);
  if (to && world.canReach(bot, { to })) {
    const isFresh = world.tick - trail.seenAt < memory * world.tickRate;
    const isThere = isDoneWalking(decision, to);
    // A trail goes cold while another behaviour has the bot.
    if (isThere || (resuming && !isFresh)) trail.searching = false;
    if (isThere && trail.lookout && !bot.awareness.some(({ body, visible }) => visible && body === target)) {
      trail.guessUntil ||= world.tick + Math.ceil(ticksOf(decision, memory));
      const guess = world.tick < trail.guessUntil ? guessFrom(decision, pursuit, trail.lookout, to, bounds) : undefined;
      Object.assign(trail, { lookout: guess ? to : null, lastSeen: guess ?? to, searching: guess !== undefined });
      to = guess ?? to;
    }
    if (isFresh || trail.searching) return { to, target, doing: 'searching' };
  }
  announce(decision, trail, undefined, 'target');
  return undefined;
}

/** The nearest place out of sight that a target can have gone on to from a cell, seen from `lookout`. */
function guessFrom(
  { bot }: Decision,
  pursuit: Pursuit,
  lookout: Point,
  cell: Point,
  bounds?: Bounds,
): Point | undefined {
  const sight = Math.min(pursuit.sight, bot.senses?.sight || Infinity);
  const among = (lookouts: Point[]): Point | undefined =>
    hidingPlaces(bot, cell, GUESSING_RANGE, sight, lookouts, [lookout]).find((place) => !bounds || bounds.has(place));
  // With no such place it still walks on round the corner, since a bot with a cone has yet to look there.
  return among([lookout, cell]) ?? among([lookout]);
}

/** A bot only acts on what it knows when its step ends, so its memory is never shorter than a step. */
function ticksOf({ bot, world }: BehaviorContext, seconds: number): number {
  return Math.max(seconds, bot.speed > 0 ? 1.5 / bot.speed : 0) * world.tickRate;
}

/** Changes the body that a bot attends to, and reports that. One with senses of its own has its events from those. */
function announce(
  { bot, world }: BehaviorContext,
  trail: Trail,
  body: Body | undefined,
  as: 'target' | 'spotted',
): void {
  const before = trail.target || trail.spotted;
  trail.target = trail.spotted = 0;
  trail[as] = body?.id ?? 0;
  trail.lastSeen = null;
  trail.searching = false;
  if (before === (body?.id ?? 0) || bot.senses) return;
  if (before !== 0) world.emit({ type: 'lost', bot, target: world.body(before) });
  if (body) world.emit({ type: 'saw', bot, target: body });
}
