import type { Decision } from '../../bodies/contract/behavior.js';
import type { Body } from '../../bodies/contract/body.js';
import type { Intent } from '../../bodies/contract/intent.js';
import { checkName, checkNumber, checkOptions, distanceMoved, isSameCell, rangeOf } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { facing } from '../shared/intents.js';
import { nearestMember } from '../shared/nearby.js';
import { isInPassage, type MakingWay, makeWay } from './make-way.js';

/** The options of `follow`. */
export interface FollowOptions {
  /** The leader's team. The bot picks the nearest member and stays with it. In its own team, it picks the oldest. */
  readonly team: string;
  /** How far behind it keeps, in cells in a straight line. 2 by default. */
  readonly distance?: number;
}

interface Following extends MakingWay {
  leader: number;
  /** Where the leader was at which tick, and its speed since the time before that, in cells a second. */
  seen: [x: number, y: number, tick: number, speed: number];
}

/**
 * The seconds over which the leader's speed is measured. That of one tick says little of a player who stops and starts.
 */
const MEASURING_TIME = 0.25;
/** The share by which its speed changes when it is one cell too near or too far. */
const EASING = 0.35;
/** The cells a second that it adds for each further cell that it lags. */
const CATCHING_UP = 1.5;

function findLeader({
  bot,
  world,
  options: { team },
  memory,
}: Decision<Required<FollowOptions>, Following>): Body | undefined {
  const kept = world.body(memory.leader);
  if (kept?.onMap && kept.team === team) return kept;
  const leader = team === bot.team ? world.team(team).find(({ onMap }) => onMap) : nearestMember(world, bot, team);
  if (!leader || leader === bot) return undefined;
  memory.leader = leader.id;
  memory.seen = [leader.bounds.x, leader.bounds.y, world.tick, 0];
  return leader;
}

/**
 * Keeps near a leader at the leader's own pace, and gets out of its way. It does not apply while it has no way to one.
 */
export const follow = defineBehavior({
  name: 'follow',
  options(given: FollowOptions): Required<FollowOptions> {
    checkOptions('follow', given, ['team', 'distance']);
    return { team: checkName('team', given.team), distance: checkNumber('distance', given.distance ?? 2, 1, 1 << 16) };
  },
  memory: (): Following => ({ leader: 0, seen: [0, 0, 0, 0], aside: null, madeWayAt: null }),
  decide(decision): Intent | undefined {
    const { bot, world, options, memory } = decision;
    const { grid, tick, tickRate } = world;
    const leader = findLeader(decision);
    if (!leader) return undefined;
    const [x, y, since] = memory.seen;
    if (tick - since >= MEASURING_TIME * tickRate) {
      const { bounds } = leader;
      memory.seen = [bounds.x, bounds.y, tick, (distanceMoved(grid, leader, { x, y }) * tickRate) / (tick - since)];
    }
    const pace = memory.seen[3];
    const aside = bot.solid ? makeWay(decision, leader, pace) : undefined;
    if (aside) return aside;
    const gap = rangeOf(grid, bot, leader);
    // In a passage it leaves its leader room for one step, or a player whom it blocks could not show which way they
    // want to go.
    const least = bot.solid && isInPassage(bot, bot.cell) ? 2 : 1;
    const within = Math.max(least, options.distance);
    if (!world.canReach(bot, { toBody: leader, within })) return undefined;
    const doing = 'following';
    // Once it has made way it stays there until the leader moves on, or it would only come back into the way.
    if (memory.madeWayAt && isSameCell(memory.madeWayAt, leader.cell)) return facing(decision, leader, doing);
    memory.madeWayAt = null;
    if (pace === 0 || world.turnBased || gap < within - 1) {
      const isThere = decision.reached({ toBody: leader, within });
      return { toBody: leader, within, doing, ...(isThere && facing(decision, leader, doing)) };
    }
    // Behind a walking leader it aims nearer than it wants to be, and keeps its distance by its speed alone.
    const lag = gap - within;
    const speed = pace * (1 + EASING * Math.min(1, lag)) + CATCHING_UP * Math.max(0, lag - 1);
    return {
      toBody: leader,
      within: Math.max(least, within - 1),
      speed: Math.max(speed, bot.speed / 16, 0.001),
      doing,
    };
  },
});
