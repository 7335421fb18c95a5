import type { BehaviorContext } from '../../bodies/contract/behavior.js';
import type { Direction, Point } from '../../grid/geometry.js';
import { checkChoice, checkNumber, checkOptions, DIRECTIONS, readCell } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { isDoneWalking } from '../shared/intents.js';
import { checkPursuit, TARGET_OPTIONS, type TargetOptions } from './pursuit.js';
import { type Bounds, followTrail, newTrail, updateTrail } from './trail.js';

/** The options of `guard`. */
export interface GuardOptions extends TargetOptions {
  /** Its post. By default, the cell on which the bot was given its behaviour. */
  readonly home?: Point;
  /** How far from home it follows an intruder, in cells in a straight line. 8 by default. */
  readonly leash?: number;
  /** The way that it faces at its post. By default, the way that it faced at first. */
  readonly facing?: Direction;
}

function boundsOf({ bot, world, options, memory }: BehaviorContext<{ leash: number }, { home?: Point }>): Bounds {
  const has = (cell: Point): boolean => world.grid.distance(cell, memory.home ?? bot.cell) <= options.leash;
  // An intruder is left alone if the way to it leads beyond the leash, or the guard would go to the leash's end and
  // back for ever.
  const leadsTo = (cell: Point): boolean => {
    const path = bot.finder.findPath(bot.cell, bot.finder.nearestOpen(cell) ?? cell);
    return path.status === 'found' && (!has(bot.cell) || path.waypoints.every(has));
  };
  return { has, leadsTo };
}

/** Stands at a post, goes after the intruders that it sees within its leash, and walks back. */
export const guard = defineBehavior({
  name: 'guard',
  options(given: GuardOptions) {
    checkOptions('guard', given, [...TARGET_OPTIONS, 'home', 'leash', 'facing']);
    const { home, leash = 8, facing } = given;
    if (facing !== undefined) checkChoice('facing', facing, DIRECTIONS);
    checkNumber('leash', leash, 0);
    return { view: given.sight ?? 2 * leash, home, leash, facing, ...checkPursuit(given) };
  },
  checkPlaces: ({ home }, grid) => home === undefined || readCell('home', home, grid),
  // With no sight of its own it uses the bot's senses or, if there are none, sees twice as far as its leash.
  watch: ({ teams, looks, view, cone }) => ({
    team: teams,
    sight: view,
    cone,
    fallback: !looks,
  }),
  memory: ({ home, facing }) => ({ ...newTrail(), home, facing }),
  init({ bot, memory }) {
    memory.home ??= bot.cell;
    memory.facing ??= bot.facing;
  },
  notice(context) {
    if (context.memory.target === 0) updateTrail(context, context.options, context.memory, boundsOf(context));
  },
  decide(decision) {
    const { options, memory } = decision;
    const intent = followTrail(decision, options, memory, boundsOf(decision));
    if (intent) return intent;
    const to = memory.home as Point;
    const atHome = isDoneWalking(decision, to);
    return { to, closest: true, face: atHome ? memory.facing : undefined, doing: atHome ? 'guarding' : 'returning' };
  },
});
