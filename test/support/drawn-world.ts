import { Grid, goTo, World } from 'gridwits';

/** A world from rows in which letters mark floor cells. `at.a` is where the `a` is. */
export function drawnWorld(rows, options = {}) {
  const at = {};
  for (const [y, row] of rows.entries()) {
    for (const match of row.matchAll(/[a-z]/gi)) at[match[0]] = { x: match.index, y };
  }
  const world = new World(Grid.fromRows(rows.map((row) => row.replace(/[a-z]/gi, '.'))), options);
  const events = [];
  for (const type of ['arrived', 'gathered', 'stuck', 'contact', 'removed']) {
    world.on(type, (event) => events.push({ type, tick: world.tick, ...event }));
  }
  const send = (from, to, more = {}) => world.spawn({ at: at[from], behavior: goTo(at[to]), ...more });
  return { world, at, send, of: (type) => events.filter((event) => event.type === type) };
}

export const allArrived = (bots) => () => bots.every((bot) => bot.state === 'arrived');
