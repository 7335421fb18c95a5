import { checkBoolean, checkOptions } from '../arguments.js';
import type { Behavior } from '../world/contract.js';
import { defineBehavior } from '../world/define.js';
import { checkSpan, type Span } from './counter.js';
import { checkBehaviors } from './first-of.js';

/** When to switch, and to what. */
export interface SwitchOptions {
  /** How long a turn lasts. From 3 to 8 by default. */
  readonly seconds?: Span;
  /** Draw each turn's behaviour at random, rather than take them in order. False by default. */
  readonly random?: boolean;
}

export const switchBetweenMaker = defineBehavior({
  name: 'switchBetween',
  options(given: SwitchOptions & { readonly behaviors: readonly Behavior[] }) {
    checkOptions('switchBetween', given, ['behaviors', 'seconds', 'random']);
    const { behaviors, seconds = [3, 8], random = false } = given;
    return {
      behaviors: checkBehaviors(behaviors),
      seconds: checkSpan('seconds', seconds, true),
      shuffled: checkBoolean('random', random),
    };
  },
  memory: () => ({ turn: -1, until: 0 }),
  decide({ world, options: { behaviors, seconds, shuffled }, memory, random, ask }) {
    const { length } = behaviors;
    if (world.tick >= memory.until) {
      const [least, most] = seconds.map((time) => Math.max(1, Math.round(time * world.tickRate)));
      memory.turn = shuffled ? random.integer(0, length - 1) : (memory.turn + 1) % length;
      memory.until = world.tick + random.integer(least, most);
    }
    for (let later = 0; later < length; later++) {
      const intent = ask(behaviors[(memory.turn + later) % length]);
      if (intent) return intent;
    }
    return undefined;
  },
});

/** Gives behaviours turns on a counter. While the one whose turn it is does not apply, the next stands in. */
export function switchBetween(behaviors: readonly Behavior[], options: SwitchOptions = {}): Behavior {
  checkOptions('the options of switchBetween', options, ['seconds', 'random']);
  return switchBetweenMaker({ ...options, behaviors: checkBehaviors(behaviors) });
}
