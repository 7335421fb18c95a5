import { checkChoice, checkNumber, checkOptions } from '../arguments.js';
import { checkCell, DIRECTIONS, type Direction, type Point } from '../grid/geometry.js';
import { defineBehavior } from '../world/define.js';
import { type ChaseOptions, checkPursuit, giveUp, hasReached, newTrail, PURSUIT_OPTIONS, pursue } from './pursuit.js';
import { blockOf, distance, nearestCell } from './spacing.js';

/** What to guard, and from whom. */
export interface GuardOptions extends ChaseOptions {
  /** Its post. By default, the cell on which it takes up this behaviour. */
  readonly home?: Point;
  /** How far from home it follows an intruder, in cells in a straight line. 8 by default. */
  readonly leash?: number;
  /** The way that it faces at its post. By default, the way that it faced at first. */
  readonly facing?: Direction;
}

/** Stands at a post, goes after the intruders that it sees within its leash, and walks back. */
export const guard = defineBehavior({
  name: 'guard',
  options(given: GuardOptions) {
    checkOptions('guard', given, [...PURSUIT_OPTIONS, 'home', 'leash', 'facing']);
    const { home, leash = 8, facing } = given;
    if (facing !== undefined) checkChoice('facing', facing, DIRECTIONS);
    // Unless told otherwise it sees from one end of its ground to the other.
    return { ...checkPursuit({ sight: 2 * checkNumber('leash', leash, 0), ...given }), home, leash, facing };
  },
  checkPlaces: ({ home }, grid) => home === undefined || checkCell('home', home, grid),
  memory: ({ home, facing }) => ({ ...newTrail(), home, facing, recalled: false }),
  decide(decision) {
    const { bot, world, options, memory } = decision;
    const { leash } = options;
    memory.home ??= bot.cell;
    memory.facing ??= bot.facing;
    const { home, facing } = memory;
    // While it has a target, its state tells of that journey and not of the one home.
    const atHome = memory.target === 0 && (hasReached(bot, home) || bot.state === 'arrived');
    if (atHome) memory.recalled = false;
    // Where the way to an intruder leads off its ground it goes right home, or it would dither at the leash's end.
    if (memory.target !== 0 && distance(bot.cell, home) > leash) {
      giveUp(bot, world, memory);
      memory.recalled = true;
    }
    const intent = memory.recalled
      ? undefined
      : pursue(decision, options, memory, (body) => distance(nearestCell(blockOf(body), home), home) <= leash);
    const face = atHome ? facing : undefined;
    return intent ?? { to: home, closest: true, face, doing: atHome ? 'guarding' : 'returning' };
  },
});
