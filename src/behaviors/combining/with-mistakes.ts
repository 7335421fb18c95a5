import type { Behavior } from '../../bodies/contract/bot.js';
import { checkBehavior, checkNumber, checkOptions } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { openDirections } from '../shared/open-directions.js';
import { countMoves, newCourse } from '../walking/counter.js';

export const withMistakesMaker = defineBehavior({
  name: 'withMistakes',
  options(given: { readonly behavior: Behavior; readonly dial: number }) {
    checkOptions('withMistakes', given, ['behavior', 'dial']);
    const dial = checkNumber('dial', given.dial, 0, 1);
    // A blunder lasts two moves on average, so at this chance of starting one, `dial` is the share of moves lost to
    // them.
    return { behavior: checkBehavior('behavior', given.behavior), chance: dial / (2 - dial) };
  },
  memory: newCourse,
  decide(decision) {
    const { bot, options, memory, random, ask } = decision;
    // It is asked even during a blunder, so that it goes on seeing and counting.
    const intent = ask(options.behavior);
    if (!intent || options.chance === 0) return intent;
    const moved = countMoves(decision, memory);
    const going = intent.step ?? intent.to ?? intent.toBody ?? intent.toTeam;
    if (!going || bot.state === 'arrived' || bot.state === 'gathered' || bot.state === 'stuck') {
      memory.counter = 0;
      return intent;
    }
    if (memory.direction && memory.counter > 0 && !openDirections(decision).includes(memory.direction))
      memory.counter = 0;
    if (memory.counter === 0 && moved && random.chance(options.chance)) {
      const open = openDirections(decision);
      if (open.length === 0) return intent;
      memory.direction = random.pick(open);
      memory.counter = random.integer(1, 3);
    }
    const step = memory.counter > 0 && memory.direction;
    return step ? { step, target: intent.target ?? intent.toBody, doing: 'blundering' } : intent;
  },
});

/**
 * Makes any behaviour take wrong turns. `dial` is roughly the share of its moves that are wrong, from 0 to 1. A bot
 * that has chosen to stand still makes no mistakes.
 */
export function withMistakes(behavior: Behavior, dial: number): Behavior {
  return withMistakesMaker({ behavior: checkBehavior('behavior', behavior), dial });
}
