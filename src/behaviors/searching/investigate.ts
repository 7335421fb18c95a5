import type { Decision } from '../../bodies/contract/behavior.js';
import type { Intent } from '../../bodies/contract/intent.js';
import type { Point } from '../../grid/geometry.js';
import { checkInteger, checkNumber, checkOptions, directionTo } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { isDoneWalking } from '../shared/intents.js';
import { sidesClockwise } from '../shared/sides.js';
import { hidingPlaces } from './hiding-places.js';

/** How thoroughly to search. */
export interface InvestigateOptions {
  /** How far from the noise or the sighting it searches, as a walking cost. 8 by default. */
  readonly range?: number;
  /** The most hiding places that it looks in. 3 by default. */
  readonly places?: number;
  /** The seconds for which it looks round at each. 1 by default. */
  readonly pause?: number;
}

interface SearchMemory {
  /** The tick of the last thing that it took up. */
  newest: number;
  /** Where it is going, or null if it has nothing to look into. */
  to: Point | null;
  /** The cells that it has looked round from. */
  lookouts: Point[];
  /** While it looks round: the tick at which it began to. Otherwise -1. */
  lookingSince: number;
}

/** It picks at random among this share of the hiding places, nearest first, so that several searchers spread out. */
const NEAREST_SHARE = 0.5;

/** Stands and turns through a full circle, in quarters on squares and in sixths on hexes. */
function lookRound({ world: { grid, tick } }: Decision, since: number, ticks: number): Intent {
  const ways = sidesClockwise(grid);
  return { face: ways[Math.floor(((tick - since) * ways.length) / ticks)], doing: 'looking round' };
}

/**
 * Goes to the latest noise, alert or last sighting, and then searches the places out of sight from there that someone
 * could have walked to. It stares at a body that it sees and has not yet noticed. It does not apply once it has
 * searched.
 */
export const investigate = defineBehavior({
  name: 'investigate',
  options(given: InvestigateOptions) {
    checkOptions('investigate', given, ['range', 'places', 'pause']);
    const { range = 8, places = 3, pause = 1 } = given;
    return {
      range: checkNumber('range', range, 0, 256),
      places: checkInteger('places', places, 0, 1000),
      pause: checkNumber('pause', pause, 0, 1e9),
    };
  },
  memory: (): SearchMemory => ({ newest: -1, to: null, lookouts: [], lookingSince: -1 }),
  decide(decision): Intent | undefined {
    const { bot, world, options, memory, random, starting, resuming } = decision;
    const { awareness } = bot;
    // What it was looking into before another behaviour took the bot is out of date, unless it still suspects
    // something.
    if (starting || (resuming && awareness.length === 0)) memory.to = null;
    if (awareness.length === 0 && !memory.to) return undefined;
    const doubt = awareness.find(({ visible, noticed }) => visible && !noticed);
    if (doubt) return { face: directionTo(world.grid, bot.cell, doubt.cell), target: doubt.body, doing: 'suspecting' };
    for (const { visible, tick, cell } of awareness) {
      if (visible || tick <= memory.newest) continue;
      Object.assign(memory, { newest: tick, to: bot.finder.nearestOpen(cell) ?? null, lookouts: [], lookingSince: -1 });
    }
    const { to, lookouts } = memory;
    if (!to) return undefined;
    if (memory.lookingSince < 0) {
      if (!isDoneWalking(decision, to))
        return { to, closest: true, doing: lookouts.length === 0 ? 'investigating' : 'searching' };
      memory.lookingSince = world.tick;
      lookouts.push(bot.cell);
    }
    const ticks = Math.round(options.pause * world.tickRate);
    if (world.tick - memory.lookingSince < ticks) return lookRound(decision, memory.lookingSince, ticks);
    const sight = bot.senses?.sight || options.range;
    const places =
      lookouts.length > options.places ? [] : hidingPlaces(bot, lookouts[0], options.range, sight, lookouts);
    memory.lookingSince = -1;
    memory.to = places.length > 0 ? places[random.integer(0, Math.floor((places.length - 1) * NEAREST_SHARE))] : null;
    return memory.to ? { to: memory.to, closest: true, doing: 'searching' } : undefined;
  },
});
