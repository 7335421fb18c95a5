import { defineBehavior, type Side } from '../../../index.js';
import { ENEMY, stepsBetween, type TankTeam } from '../ground.js';
import { battleOf, type Tank } from '../state.js';
import { descend, waveFor } from './advance.js';
import { canSee, wallAhead } from './sights.js';

/** A defender that has strayed into the enemy's half drives back to within this share of the way between the bases. */
const HOME = 0.4;

/** Goes for the intruder nearest to its base, or else back to its own half. At home and in peace it does not apply. */
export const defend = defineBehavior({
  name: 'tank-defend',
  /** `range` is the steps from the base within which an enemy is an intruder. */
  options: (given: { readonly range: number }) => given,
  memory: () => ({ returning: false }),
  decide(decision) {
    const { bot, world, options, memory } = decision;
    const { armies, tanks } = battleOf(world);
    const { cell } = bot;
    const team = bot.team as TankTeam;
    const home = armies[team].base;
    let intruder: Tank | undefined;
    for (const tank of tanks) {
      if (tank.team === team || !canSee(cell, tank)) continue;
      if (stepsBetween(tank, home) < (intruder ? stepsBetween(intruder, home) : options.range)) intruder = tank;
    }
    const target = intruder && world.bot(intruder.id);
    const chase = target && descend(decision, world.fieldTo(bot, { toBody: target }), 'intercepting');
    if (chase) return { target, ...chase };

    const away = armies[ENEMY[team]].base;
    const strayed = stepsBetween(cell, home);
    memory.returning = strayed > (memory.returning ? HOME * stepsBetween(home, away) : stepsBetween(cell, away));
    if (!memory.returning) return undefined;
    // The enemy's wave leads to this tank's own base.
    const back = descend(decision, waveFor(world, ENEMY[team]), 'returning');
    const atOwnWall = back?.face && wallAhead(world.grid, { team }, cell, back.face as Side).what === 'own';
    return atOwnWall ? undefined : back;
  },
});
