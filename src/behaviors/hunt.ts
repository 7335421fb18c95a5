import { checkName, checkOptions } from '../arguments.js';
import { defineBehavior } from '../world/define.js';

/** Whom to hunt. */
export interface HuntOptions {
  /** The other side. */
  readonly team: string;
}

/** Goes for the nearest member of a team. */
export const hunt = defineBehavior({
  name: 'hunt',
  options(given: HuntOptions) {
    checkOptions('hunt', given, ['team']);
    return { team: checkName('team', given.team) };
  },
  decide: ({ bot, world, options: { team } }) => (world.nearest(bot, team) ? { toTeam: team } : undefined),
});
