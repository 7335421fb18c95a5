import type { Intent } from '../../bodies/contract/intent.js';
import { checkInteger, checkNumber, checkOptions } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { chase } from '../chasing/chase.js';
import { TARGET_OPTIONS, type TargetOptions } from '../chasing/pursuit.js';
import { amended, facing, failure, ongoing } from '../shared/intents.js';
import { backOff } from './back-off.js';
import { readReach, targetsInReach } from './reach.js';
import { strike } from './strike.js';
import { surround } from './surround.js';

/** The options of `attack`. */
export interface AttackOptions extends TargetOptions {
  /** How far it can strike, in cells and with a line of sight. 1.5 by default, which reaches all eight neighbours. */
  readonly range?: number;
  /** Between blows it backs off to this distance, as `keepDistance` does. 0 by default. */
  readonly min?: number;
  /** The seconds for which it stands before a blow. A target that is out of range by then is missed. 0.3 by default. */
  readonly windup?: number;
  /** The seconds from a blow to the next wind-up. 1 by default. */
  readonly cooldown?: number;
  /** Succeed after this many blows. By default it goes on for as long as it has a target. */
  readonly times?: number;
}

/**
 * Closes in on a team, winds up, strikes and cools down. A blow is an `attack` event, and what it does is up to the
 * game. It does not apply while there is no target or no way to one.
 */
export const attack = defineBehavior({
  name: 'attack',
  options(given: AttackOptions) {
    checkOptions('attack', given, [...TARGET_OPTIONS, 'range', 'min', 'windup', 'cooldown', 'times']);
    const { range = 1.5, min = 0, windup = 0.3, cooldown = 1, times, ...target } = given;
    const reach = readReach(target, min, 'range', checkNumber('range', range, 1));
    const timing = {
      windup: checkNumber('windup', windup, 0, 1e9),
      cooldown: checkNumber('cooldown', cooldown, 0, 1e9),
    };
    return {
      times: times === undefined ? Infinity : checkInteger('times', times, 1),
      blow: strike({ ...reach, ...timing }),
      retreat: backOff({ ...reach, min }),
      approach: chase({ ...target, within: range }),
      wayRound: surround(reach),
      ...reach,
    };
  },
  uses: ({ blow, retreat, approach, wayRound }) => [blow, retreat, approach, wayRound],
  once: ({ times }) => times < Infinity,
  memory: () => ({ blows: 0 }),
  decide(decision): Intent | undefined {
    const { bot, options, memory, starting, ask } = decision;
    if (starting) memory.blows = 0;
    // It is asked even during a blow, so that it keeps track of its target. A tower has no use for it.
    const chasing = bot.speed > 0 ? ask(options.approach) : undefined;
    const blow = ask(options.blow);
    if (blow) return blow.outcome && ++memory.blows >= options.times ? { ...blow } : ongoing(blow);
    const retreat = ask(options.retreat);
    if (retreat) return retreat;
    const approach = chasing && chasing.outcome !== 'failure' ? ongoing(chasing) : undefined;
    const [victim] = targetsInReach(decision);
    // It keeps its destination, so that it can be asked to move along for others that want a place.
    if (victim) return amended(approach, facing(decision, victim, 'cooling down'));
    if (approach) return ask(options.wayRound) ?? approach;
    return starting || options.times === Infinity ? undefined : failure();
  },
});
