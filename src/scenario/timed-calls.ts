import type { Bot } from '../bodies/contract/bot.js';
import { checkCell, type Point } from '../grid/geometry.js';
import { isSameCell } from '../senses/spacing.js';
import type { World } from '../world/world.js';
import { markersOf, resolveMarkers } from './markers.js';
import type { Scenario } from './schema.js';

/**
 * Makes a world carry out those of a scenario's `noises` and `orders` that are still to come. A restored world may have
 * had those of its present tick already, and does not get them twice.
 */
export function scheduleCalls(world: World, scenario: Scenario): void {
  const cellOf = (at: unknown, place: string): Point => {
    const { point } = resolveMarkers({ point: at }, place, markersOf(scenario)) as { point: Point };
    checkCell(place, point, world.grid);
    return point;
  };
  const noises = (scenario.noises ?? []).map(({ after, at, range }, index) => {
    const cell = cellOf(at, `noises[${index}].at`);
    return { after, isDone: () => world.simulation.senses.isWaiting(cell), call: () => world.noise(cell, { range }) };
  });
  const orders = (scenario.orders ?? []).map(({ after = 0, team, role, to, ...options }, index) => {
    const cell = cellOf(to, `orders[${index}].to`);
    const bots = (): Bot[] =>
      world.bots.filter((bot) => bot.team === team && (role === undefined || bot.role === role));
    const isDone = (): boolean => bots().some((bot) => bot.orders.some((order) => isSameCell(order.cell, cell)));
    return { after, isDone, call: () => world.order(bots(), cell, options) };
  });
  const waiting = [...noises, ...orders]
    .map((entry) => ({ ...entry, tick: Math.round(entry.after * world.tickRate) }))
    .filter(({ tick, isDone }) => tick > world.tick || (tick === world.tick && !isDone()))
    .sort((one, other) => one.tick - other.tick);
  const carryOut = (): void => {
    while (waiting[0]?.tick <= world.tick) waiting.shift()?.call();
  };
  carryOut();
  if (waiting.length > 0) world.on('tick', carryOut);
}
