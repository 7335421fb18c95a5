import { Grid, Pathfinder, type Point, Random, type Size } from 'gridwits';

/** Open ground strewn with buildings and long walls, all with room to walk between them. */
export function generateRuins({ width, height }: Size, seed: number): Grid {
  const grid = Grid.from({ width, height });
  const random = new Random(seed);
  const unit = Math.max(1, Math.round(Math.min(width, height) / 50));
  const gap = unit + 1;
  const taken: (Point & Size)[] = [];
  for (let tries = 0; tries < 900; tries++) {
    const [long, short] = random.chance(0.45)
      ? [random.integer(5, 14), 1]
      : [random.integer(2, 6), random.integer(2, 4)];
    const [across, down] = (random.chance(0.5) ? [long, short] : [short, long]).map((side) => side * unit);
    if (across + 2 * gap > width || down + 2 * gap > height) continue;
    const [x, y] = [random.integer(gap, width - across - gap), random.integer(gap, height - down - gap)];
    const room = gap + unit;
    const isClear = (other: Point & Size): boolean =>
      x >= other.x + other.width + room ||
      y >= other.y + other.height + room ||
      other.x >= x + across + room ||
      other.y >= y + down + room;
    if (!taken.every(isClear)) continue;
    taken.push({ x, y, width: across, height: down });
    grid.fill(taken[taken.length - 1], 'wall');
  }
  return grid;
}

/** A grid of another size, with the cells that still fit. */
export function resized(grid: Grid, { width, height }: Size): Grid {
  const terrains = Object.fromEntries(grid.terrains.map(({ name, ...options }) => [name, options]));
  return Grid.from({ width, height, terrains, cell: (x, y) => (grid.contains(x, y) ? grid.get(x, y) : 'floor') });
}

/** The cells of a level's largest region: how many, the first and the last. */
export function mainRegion(grid: Grid): { cells: number; first: Point; last: Point } {
  const finder = new Pathfinder(grid);
  const regions = new Map<number, { cells: number; first: Point; last: Point }>();
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const last = { x, y };
      const number = finder.regionAt(last);
      if (number < 0) continue;
      const region = regions.get(number) ?? { cells: 0, first: last, last };
      region.cells++;
      region.last = last;
      regions.set(number, region);
    }
  }
  if (regions.size === 0) throw new RangeError('Every cell of this level is wall.');
  return [...regions.values()].reduce((one, other) => (other.cells > one.cells ? other : one));
}
