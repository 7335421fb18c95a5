import type { Behavior } from '../../bodies/contract/bot.js';
import type { Intent } from '../../bodies/contract/intent.js';
import type { Point } from '../../grid/geometry.js';
import { checkBoolean, checkNumber, checkOptions, checkPoint, isSameCell, readCell } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { amended } from '../shared/intents.js';

/** The options of `goTo`. */
export interface GoToOptions {
  /** Stop this many cells short, in a straight line and in sight of the cell. 0 by default. */
  readonly within?: number;
  /** With `within`: stop even with a wall in between. False by default. */
  readonly throughWalls?: boolean;
  /** If the cell cannot be reached, go as near to it as possible, and do not report `stuck`. False by default. */
  readonly closest?: boolean;
}

export const goToMaker = defineBehavior({
  name: 'goTo',
  options(given: GoToOptions & { readonly point: Point }) {
    checkOptions('goTo', given, ['point', 'within', 'throughWalls', 'closest']);
    checkPoint('point', given.point);
    const { point, within = 0, throughWalls = false, closest = false } = given;
    return {
      to: point,
      within: checkNumber('within', within, 0, 1 << 16),
      throughWalls: checkBoolean('throughWalls', throughWalls),
      closest: checkBoolean('closest', closest),
      keep: true,
    };
  },
  checkPlaces: ({ to }, grid) => readCell('point', to, grid),
  decide({ bot, world, options, starting, reached }): Intent {
    if (reached(options) || (starting && isSameCell(bot.cell, options.to)))
      return amended(options, { outcome: 'success' });
    const mayFail = !options.closest && (starting || bot.stuck === 'unreachable');
    return mayFail && !world.canReach(bot, options) ? amended(options, { outcome: 'failure' }) : options;
  },
});

/** Walks to a cell by a cheapest way, and stays there. It succeeds on arriving, and fails if walls leave no way. */
export function goTo(point: Point, options: GoToOptions = {}): Behavior {
  return goToMaker({ ...options, point });
}
