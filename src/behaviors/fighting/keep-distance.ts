import type { Intent } from '../../bodies/contract/intent.js';
import { checkOptions } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { chase } from '../chasing/chase.js';
import { TARGET_OPTIONS, type TargetOptions } from '../chasing/pursuit.js';
import { amended, facing, failure, ongoing } from '../shared/intents.js';
import { backOff } from './back-off.js';
import { readReach, targetsInReach } from './reach.js';

/** The options of `keepDistance`. */
export interface KeepDistanceOptions extends TargetOptions {
  /** It backs off from any target that is nearer than this, in cells. */
  readonly min: number;
  /** It closes in until it has a clear line to a target that is no further than this. */
  readonly max: number;
}

/**
 * Stays between two distances from a team, with a line of sight, and faces its target. It succeeds while it is there or
 * is cornered. It does not apply while there is no target, or no way to such a place.
 */
export const keepDistance = defineBehavior({
  name: 'keepDistance',
  options(given: KeepDistanceOptions) {
    checkOptions('keepDistance', given, [...TARGET_OPTIONS, 'min', 'max']);
    const { min, max, ...target } = given;
    const reach = readReach(target, min, 'max', max);
    return { retreat: backOff({ ...reach, min }), approach: chase({ ...target, within: max }), ...reach };
  },
  uses: ({ retreat, approach }) => [retreat, approach],
  decide(decision): Intent | undefined {
    const { options, starting, ask } = decision;
    // It is asked even in position, so that it keeps track of its target.
    const chasing = ask(options.approach);
    const retreat = ask(options.retreat);
    if (retreat) return retreat;
    const [target] = targetsInReach(decision);
    if (target) return amended(facing(decision, target, 'in position'), { outcome: 'success' });
    if (chasing && chasing.outcome !== 'failure') return ongoing(chasing);
    return starting ? undefined : failure();
  },
});
