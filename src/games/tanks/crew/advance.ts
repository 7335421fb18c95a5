import { type Decision, defineBehavior, type Field, type Intent, type Side, type WorldView } from '../../../index.js';
import { AHEAD, ENEMY, SIDES, type TankTeam } from '../ground.js';
import { createWave } from '../stage/stage.js';
import { battleOf } from '../state.js';

/** What a tank is `doing` while it stands and shoots at a wall in its way. The gunner reads it. */
export const DIGGING = 'digging';
const WAVE_KEYS = { red: 'tank-battle red wave', blue: 'tank-battle blue wave' };

/** The one wave that leads all of a team's tanks to the enemy base. It is repaired as bricks fall. */
export function waveFor(world: WorldView, team: TankTeam): Field {
  return world.cache(WAVE_KEYS[team], () => {
    const { armies, digCost } = battleOf(world);
    return createWave(world.grid, team, armies[ENEMY[team]].base, digCost);
  });
}

/**
 * The next move down a field: a step, or a turn to the wall that it leads through. Ties go straight on, or else at
 * random, because any fixed order of directions would favour one end of a stage.
 */
export function descend({ bot, world, blocked, random }: Decision, field: Field, doing: string): Intent | undefined {
  const { x, y } = bot.cell;
  const { facing } = bot;
  const { digCost } = battleOf(world);
  const here = field.distanceAt(x, y);
  let best: Side[] = [];
  let least = Infinity;
  for (const side of SIDES) {
    const ahead = AHEAD[side];
    if (!world.grid.contains(x + ahead.x, y + ahead.y)) continue;
    const there = field.distanceAt(x + ahead.x, y + ahead.y);
    if (there >= here) continue;
    const cost = there + (bot.canStep(side) ? 1 : digCost) + (blocked && side === facing ? digCost : 0);
    if (cost < least - 1e-9) [best, least] = [[side], cost];
    else if (cost < least + 1e-9) best.push(side);
  }
  if (best.length === 0) return undefined;
  const side = best.find((way) => way === facing) ?? random.pick(best);
  return bot.canStep(side) ? { step: side, doing } : { face: side, hold: true, doing: DIGGING };
}

/** The fifth direction: follows the wave to the enemy base, digging where it leads through brick. */
export const advance = defineBehavior({
  name: 'tank-advance',
  decide: (decision) => descend(decision, waveFor(decision.world, decision.bot.team as TankTeam), 'following the wave'),
});
