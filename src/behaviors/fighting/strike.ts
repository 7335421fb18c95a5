import type { Intent } from '../../bodies/contract/intent.js';
import { hasShot } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { amended, facing } from '../shared/intents.js';
import { type Reach, targetsInReach } from './reach.js';

/**
 * Winds up, strikes and succeeds. It does not apply until it has cooled down and has a target in reach. It keeps to the
 * target of its last blow for as long as that is in reach.
 */
export const strike = defineBehavior({
  name: 'strike',
  options: (given: Reach & { readonly windup: number; readonly cooldown: number }) => given,
  // The times are in ticks.
  memory: () => ({ victim: 0, strikeAt: 0, readyAt: 0 }),
  decide(decision): Intent | undefined {
    const { bot, world, options, memory, starting, resuming } = decision;
    const { teams, range, windup, cooldown } = options;
    const { tick, tickRate } = world;
    if (tick < memory.readyAt) return undefined;
    let victim = world.body(memory.victim);
    if (starting || resuming || !victim?.onMap || !teams.includes(victim.team)) {
      const inReach = targetsInReach(decision);
      victim = inReach.find((body) => body === victim) ?? inReach[0];
      if (!victim) return undefined;
      memory.victim = victim.id;
      memory.strikeAt = tick + Math.round(windup * tickRate);
    }
    const stance = amended(facing(decision, victim, 'winding up'), { hold: true });
    if (tick < memory.strikeAt) return stance;
    memory.readyAt = tick + Math.max(1, Math.round(cooldown * tickRate));
    if (hasShot(world.grid, bot, bot.cell, victim, range)) world.emit({ type: 'attack', bot, target: victim });
    return amended(stance, { doing: 'striking', outcome: 'success' });
  },
});
