import { Grid, World } from 'gridwits';
import { runChecked } from '../support/validator.js';

/** A world on a drawn map. Letters are floor and name their cells; `~` is water, which stops walking but not sight. */
export function stage(drawing, options = {}) {
  const rows = drawing.trim().split(/\s+/);
  const at = {};
  const plain = rows.map((row, y) =>
    row.replace(/[a-z]/gi, (letter, x) => {
      at[letter] = { x, y };
      return '.';
    }),
  );
  const grid = Grid.fromRows(plain, { legend: { '~': 'water' }, terrains: { water: { cost: Infinity } } });
  return { world: new World(grid, options), grid, at };
}

export const field = (side, options = {}) => stage(`${'.'.repeat(side)}\n`.repeat(side), options).world;
export const same = (one, other) => one.x === other.x && one.y === other.y;
export const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
export const centre = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/** Runs until a bot is on a cell, and says whether it got there. */
export const reaches = (world, bot, cell, seconds = 20) => runChecked(world, seconds, () => same(bot.cell, cell));

/** Runs a world, and gives what `read` returned after each tick, without repeats. */
export function changes(world, seconds, read) {
  const values = [];
  runChecked(world, seconds, () => {
    const value = read();
    if (value !== values.at(-1)) values.push(value);
    return false;
  });
  return values;
}

/** The first steps of a bot that takes at most one a tick, each with the cell that it left. */
export function stepsOf(world, bot, count) {
  const steps = [];
  for (let ticks = 0; steps.length < count && ticks < 20 * count; ticks++) {
    const { moves, next } = bot;
    world.step();
    if (bot.moves > moves) steps.push({ from: next, way: bot.facing, doing: bot.doing });
  }
  return steps;
}

/** The `saw` and `lost` events from now on. */
export function sightings(world) {
  const events = [];
  for (const type of ['saw', 'lost']) world.on(type, ({ target }) => events.push(`${type} ${target?.id}`));
  return events;
}
