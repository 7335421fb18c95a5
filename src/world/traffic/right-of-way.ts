import { overlaps } from '../motion.js';
import type { Presence } from '../presence.js';
import { Walker } from '../walker.js';

/** The steps' time that a bot counts as older for each step into a corridor. */
const CORRIDOR_WEIGHT = 4;
/** In seconds. */
const FROZEN_AFTER = 3;
/** Taken off a time to put it before every other rank. */
const LONG_AGO = 1e12;

/** Whether a body is the one that a bot is after. */
export function seeks(bot: Walker, body: Presence): boolean {
  return bot.journey?.guide.seeks(body) ?? false;
}

/** Whether two bots want the same place, so that one should queue behind the other rather than push it off. */
export function areFellows(bot: Walker, other: Presence): other is Walker {
  if (!(other instanceof Walker) || !bot.journey || !other.journey) return false;
  const { guide } = bot.journey;
  if (guide.key === other.journey.guide.key) return true;
  if (other.state !== 'arrived' || guide.goals.length !== 1) return false;
  return overlaps(bot.size, other.size, guide.goals[0].x - other.motion.toX, guide.goals[0].y - other.motion.toY);
}

/** Whether a body is at its goal, or as near as it will get. */
export function isSettled(body: Presence): boolean {
  return body instanceof Walker && (body.state === 'arrived' || body.state === 'gathered');
}

/** Whether a bot is playing its part in the solution of a jam, which nothing overrules. */
export function hasFirmPlan({ planKind, plan }: Walker): boolean {
  return planKind === 'firm' && plan.length > 0;
}

/** Whether a bot has stood for so long that its fellows should let it in. */
export function isStarving({ clock, motion, pace }: Walker): boolean {
  return clock.now - motion.end > Math.max(clock.tickRate, 4 * pace);
}

/** The ticks for which a bot that wants to go on has not stirred. */
export function timeStood(bot: Walker): number {
  const { journey, clock, motion } = bot;
  return journey && !isSettled(bot) ? clock.now - Math.max(motion.end, journey.since) : 0;
}

/** Whether a bot has stood for so long that everyone should let it go. */
export function isFrozen(bot: Walker): boolean {
  return timeStood(bot) > Math.max(FROZEN_AFTER * bot.clock.tickRate, 8 * bot.pace);
}

/**
 * When a bot set out, or Infinity if it has nowhere to go just now. The way that it has come along a corridor makes it
 * count as older, so that the side with less to lose backs out, and a column leaves before the other side enters.
 */
function urgency(bot: Walker): number {
  const { journey, stuckReason } = bot;
  if (!journey || isSettled(bot) || stuckReason === 'unreachable' || stuckReason === 'blocked') return Infinity;
  return isFrozen(bot) ? bot.motion.end - LONG_AGO : journey.since - journey.depth * bot.pace * CORRIDOR_WEIGHT;
}

function placeInQueue(bot: Walker, ageing: boolean): number {
  return ageing && isStarving(bot) ? bot.motion.end - LONG_AGO : (bot.journey?.remaining as number);
}

/**
 * Whether `other` goes before `bot`. Among fellows the nearer does, unless one is starving. Otherwise the older journey
 * does, so a bot's priority grows as it is held up and stays put while two pass each other.
 */
export function outranks(other: Walker, bot: Walker): boolean {
  if (hasFirmPlan(other)) return true;
  const fellows = areFellows(bot, other);
  const ageing = !isSettled(other) && !isSettled(bot);
  const theirs = fellows ? placeInQueue(other, ageing) : urgency(other);
  const ours = fellows ? placeInQueue(bot, ageing) : urgency(bot);
  return theirs === ours ? (fellows || theirs < Infinity) && other.id < bot.id : theirs < ours;
}
