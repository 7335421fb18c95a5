import { Motion } from '../motion.js';
import type { Presence } from '../presence.js';
import type { Walker } from '../walker.js';
import { distancesFor } from './local-distances.js';
import type { Road } from './road.js';

const MOST_CELLS = 40;

/**
 * A few steps over free cells to one that is nearer the goal, for a bot that is queueing behind its fellows. It widens
 * queues and rounds crowds off. Each bypass ends strictly nearer, so a crowd comes to rest.
 */
export function findBypass(bot: Walker, road: Road): Motion<Presence>[] | undefined {
  const { map, probe } = bot.mover;
  const distances = distancesFor(bot, road);
  const { now } = road.clock;
  const indices = [bot.index];
  const parents = [0];
  const directions = [0];
  const toBeat = distances(bot.index) - map.leastCost / 4;
  for (let at = 0; at < indices.length && at < MOST_CELLS; at++) {
    const { x, y } = map.pointAt(indices[at]);
    road.work++;
    for (let direction = 0; direction < 8; direction++) {
      const next = indices[at] + map.offsets[direction];
      if (!((map.exits[indices[at]] >> direction) & 1) || indices.includes(next)) continue;
      const step = probe.set(x, y, direction, now, bot.pace).own(bot);
      if (road.blockerOf(step) || road.ahead(road.plans, step) > 0) continue;
      indices.push(next);
      parents.push(at);
      directions.push(direction);
      if (distances(next) >= toBeat) continue;
      const turns: number[] = [];
      for (let back = indices.length - 1; back > 0; back = parents[back]) turns.unshift(directions[back]);
      let last = new Motion<Presence>(bot, bot.size).set(bot.motion.toX, bot.motion.toY, -1, now, 0);
      return turns.map((turn) => {
        last = new Motion<Presence>(bot, bot.size).set(last.toX, last.toY, turn, last.end, bot.pace);
        return last;
      });
    }
  }
  return undefined;
}
