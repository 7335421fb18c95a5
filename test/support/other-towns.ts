import { Grid, Pathfinder, Random } from 'gridwits';
import { TOWN } from './town.js';

/** A town in the style of the fixture: houses, two long walls with a few gates, and routes that cross them. */
export function generateTown(seed, gates = [2, 3, 1, 2]) {
  const random = new Random(seed);
  const grid = Grid.from({ width: 40, height: 40, cell: (x, y) => (x % 39 === 0 || y % 39 === 0 ? 'wall' : 'floor') });
  for (const top of [3, 17, 31]) {
    for (let x = random.integer(3, 5); x < 33; x += random.integer(8, 10)) {
      grid.fill(
        { x, y: top + random.integer(0, 1), width: random.integer(3, 5), height: random.integer(3, 5) },
        'wall',
      );
    }
  }
  let door: object;
  for (const y of [27, 13]) {
    grid.fill({ x: 0, y, width: 40, height: 1 }, 'wall');
    for (const [index, width] of gates.entries()) {
      const gate = { x: 2 + Math.floor((36 * index) / gates.length) + random.integer(0, 4), y, width, height: 1 };
      grid.fill(gate, 'floor');
      if (width === Math.max(...gates)) door = { ...gate, closesAfterSeconds: 40 };
    }
  }
  const finder = new Pathfinder(grid, { size: 2 });
  const pointAt = (y) => Object.values(finder.nearestOpen({ x: random.integer(2, 36), y }));
  const routes = [
    [10, 11, 24, 24],
    [10, 24, 29],
    [29, 15, 10, 29],
    [29, 29, 14],
  ].map((rows) => rows.map(pointAt));
  const rows = Array.from({ length: 40 }, (_, y) =>
    Array.from({ length: 40 }, (_, x) => (grid.get(x, y) === 'wall' ? '#' : '.')).join(''),
  );
  return { ...TOWN, rows, routes, door };
}
