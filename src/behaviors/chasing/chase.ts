import type { Intent } from '../../bodies/contract/intent.js';
import { checkNumber, checkOptions } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { amended } from '../shared/intents.js';
import { checkPursuit, pursue, TARGET_OPTIONS, type TargetOptions, watchOf } from './pursuit.js';
import { newTrail, updateTrail } from './trail.js';

/** The options of `chase`. */
export interface ChaseOptions extends TargetOptions {
  /** Stop this many cells short, in a straight line and in sight of the target. 0 by default. */
  readonly within?: number;
}

/**
 * Goes after a member of a team. Without `sight`, `cone` or senses, it always knows where they all are. It succeeds
 * when it reaches the target, and fails when it loses it. It does not apply while there is no target that it can reach.
 */
export const chase = defineBehavior({
  name: 'chase',
  options(given: ChaseOptions) {
    checkOptions('chase', given, [...TARGET_OPTIONS, 'within']);
    const pursuit = checkPursuit(given, checkNumber('within', given.within ?? 0, 0, 1 << 16));
    // A bot that knows where a whole team is has nothing to decide on the way.
    const isSteady = pursuit.teams.length === 1;
    return isSteady ? { ...pursuit, toTeams: [{ keep: true, ...pursuit.toTeams[0] }] } : pursuit;
  },
  watch: watchOf,
  memory: ({ looks }) => (looks ? newTrail() : undefined),
  notice(context) {
    if (context.options.looks && context.memory?.target === 0) updateTrail(context, context.options, context.memory);
  },
  decide(decision): Intent | undefined {
    const { bot, options, starting, reached } = decision;
    const intent = pursue(decision, options);
    if (!intent) return starting ? undefined : { outcome: 'failure', doing: 'idle' };
    if (intent.to || !reached(intent)) return intent;
    // One that is gathered may only be behind others.
    const isThere = bot.state === 'arrived' || options.teams.includes(bot.waitingFor?.team as string);
    return isThere ? amended(intent, { outcome: 'success' }) : intent;
  },
});
