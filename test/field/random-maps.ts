import { Grid } from 'gridwits';
import { DIAGONALS } from '../../src/grid/move-map.js';
import { Random } from '../../src/random.js';

const TERRAINS = {
  road: { cost: 0.3 },
  rail: { cost: 0.001 },
  lava: { cost: 5000 },
  ledge: { enterFrom: ['up'] },
  gate: { enterFrom: ['left', 'up', 'down'] },
};
const PALETTES = [
  ['wall'],
  ['wall'],
  ['wall', '2', '9'],
  ['wall', 'road', '3'],
  ['wall', 'ledge', 'gate'],
  ['wall', 'road', 'rail', 'lava', 'ledge', '5'],
];

/** A seeded map with a mover, a way to pick cells and a way to make edits. */
export function randomScene(seed, longestSide = 14) {
  const random = new Random(seed);
  const width = random.integer(1, longestSide);
  const height = random.integer(2, longestSide);
  const palette = random.pick(PALETTES);
  const size = random.pick([1, 1, 1, 2, { width: 1, height: 2 }, { width: 3, height: 2 }]);
  const clutter = random.float() * (size === 1 ? 0.45 : 0.15);
  const cell = () => (random.chance(clutter) ? random.pick(palette) : 'floor');
  const grid = Grid.from({ width, height, terrains: TERRAINS, cell });
  const options = { diagonals: random.pick(DIAGONALS), size, costs: random.chance(0.1) ? { floor: 2.5 } : {} };
  const point = () => ({ x: random.integer(0, width - 1), y: random.integer(0, height - 1) });
  const edit = () => {
    const { x, y } = point();
    const terrain = random.pick(random.chance(0.05) ? Object.keys(TERRAINS) : ['floor', ...palette]);
    if (random.chance(0.02)) grid.defineTerrain('road', { cost: random.pick([0.3, 0.7, 4]) });
    else if (random.chance(0.8)) grid.set(x, y, terrain);
    else grid.fill({ x, y, width: Math.min(3, width - x), height: Math.min(2, height - y) }, terrain);
  };
  const cells = Array.from({ length: width * height }, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
  return { random, grid, options, point, edit, cells };
}

export const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
