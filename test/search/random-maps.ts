import { Grid, type MoverOptions, type Point, type Random } from '../../src/index.js';

export const DIAGONALS = ['never', 'no-corners', 'one-corner', 'always'] as const;

const TERRAINS = {
  road: { cost: 0.3 },
  water: { cost: Infinity },
  ledge: { enterFrom: ['up', 'left'] },
  chute: { cost: 2, enterFrom: ['down'] },
} as const;

/** A random small map, with the means to pick cells on it and to edit it in its own style. */
export function randomMap(random: Random, { side = 14, plain = random.chance(0.5) } = {}) {
  const open = plain
    ? ['floor']
    : random.pick([['floor', 'floor', '3', 'road'], ['floor', 'floor', 'floor', 'ledge', 'chute', 'water'], ['road']]);
  const walls = random.pick([0.03, 0.1, 0.2, 0.35]);
  const terrain = () => (random.chance(walls) ? 'wall' : random.pick(open));
  const [width, height] = [random.integer(1, side), random.integer(1, side)];
  const grid = Grid.from({ width, height, cell: terrain, terrains: TERRAINS });
  const cell = (): Point => ({ x: random.integer(0, width - 1), y: random.integer(0, height - 1) });
  const edit = () => {
    const { x, y } = cell();
    const extent = (room: number) => (random.chance(0.7) ? 1 : random.integer(1, Math.min(room, 6)));
    grid.fill({ x, y, width: extent(width - x), height: extent(height - y) }, random.chance(0.3) ? 'wall' : terrain());
  };
  return { grid, cell, edit };
}

export function randomMover(random: Random): MoverOptions {
  return {
    diagonals: random.pick(DIAGONALS),
    size: random.pick([1, 1, 1, 2, { width: 1, height: 2 }, { width: 3, height: 2 }]),
    costs: random.pick<Record<string, number>>([{}, {}, {}, { water: 1.5, 3: Infinity }, { floor: 0.7 }, { 3: 5000 }]),
  };
}
