import { type Path, Pathfinder, type PathOptions } from 'gridwits';
import { expect, test } from 'vitest';
import { type Grid, type MoverOptions, type Point, Random } from '../../src/index.js';
import { SlowMover } from '../support/slow-paths.js';
import { DIAGONALS, randomMap, randomMover } from './random-maps.js';

// For a longer hunt: ROUNDS=50 npx vitest run test/search
const ROUNDS = Number(process.env.ROUNDS ?? 1);
const near = (a: number, b: number) => Math.abs(a - b) <= 1e-9 * Math.max(1, b);
const plain = (path?: Path) => path && { ...path, cells: 'cells' in path ? path.cells() : undefined };

function randomQuery(random: Random, cell: () => Point) {
  const cells = (most: number) => Array.from({ length: random.integer(1, most) }, cell);
  const sometimes = <Value>(value: Value) => (random.chance(0.25) ? value : undefined);
  const options: PathOptions = {
    closest: sometimes(true),
    within: sometimes(random.pick([0, 1, 1.5, Math.sqrt(13), 5])),
    maxCost: sometimes(random.integer(0, 12)),
    avoid: sometimes(cells(8)),
    fewestTurns: sometimes(true),
  };
  return { from: cell(), goals: sometimes(cells(random.pick([4, 40]))) ?? [cell()], options };
}

function cornersOf(cells: Point[]) {
  return cells.filter(({ x, y }, place) => {
    const [before, after] = [cells[place - 1], cells[place + 1]];
    return !before || !after || before.x + after.x !== 2 * x || before.y + after.y !== 2 * y;
  });
}

/** What is wrong with a path, judged by trying every cell of the map as its end. */
function faultOf(path: Path, grid: Grid, mover: MoverOptions, from: Point, goals: Point[], options: PathOptions) {
  const { closest, within, maxCost = Infinity, avoid = [], fewestTurns } = options;
  const body = new SlowMover(grid, mover);
  const slow = new SlowMover(
    grid,
    mover,
    avoid.filter((cell) => !body.covers(from, cell)),
  );
  const unless = (...statuses: string[]) => (statuses.includes(path.status) ? undefined : `not ${statuses}`);
  if (!slow.fits(from)) return unless('start-blocked');
  const gapOf = (at: Point) => {
    const cells = within === undefined ? [at] : slow.body(at);
    const gaps = goals.flatMap((goal) => cells.map(({ x, y }) => Math.sqrt((x - goal.x) ** 2 + (y - goal.y) ** 2)));
    return Math.max(0, Math.min(...gaps) - (within ?? 0));
  };
  const ends = slow.costsFrom(from).map((cost, cell) => {
    const at = { x: cell % grid.width, y: Math.floor(cell / grid.width) };
    return { at, cell, cost, gap: gapOf(at) };
  });
  const affordable = ends.filter(({ cost }) => cost < Infinity && cost <= maxCost + 1e-9);
  const gap = Math.min(...affordable.map((end) => end.gap));
  if (gap > 0 && !closest) {
    const inRange = ends.filter((end) => end.gap === 0 && slow.fits(end.at));
    if (inRange.length === 0) return unless('goal-blocked');
    if (inRange.some(({ cost }) => cost < Infinity)) return unless('too-far');
    const regionsTell = avoid.length === 0 && !ends.some(({ at }) => grid.terrainAt(at.x, at.y).enterFrom.length < 4);
    return maxCost === Infinity || regionsTell ? unless('unreachable') : unless('unreachable', 'too-far');
  }
  if (path.status !== (gap > 0 ? 'partial' : 'found') || !('cost' in path)) return `the gap is ${gap}`;
  const nearest = affordable.filter((end) => end.gap === gap);
  const cost = Math.min(...nearest.map((end) => end.cost));
  const cells = path.cells();
  if (!near(path.cost, cost)) return `the least cost is ${cost}`;
  if (!near(slow.walkCost(cells), cost)) return `its cells cost ${slow.walkCost(cells)}`;
  if (cells[0].x !== from.x || cells[0].y !== from.y || gapOf(cells[cells.length - 1]) !== gap) return 'wrong ends';
  if (JSON.stringify(path.waypoints) !== JSON.stringify(cornersOf(cells))) return 'waypoints are not its turns';
  if (!fewestTurns) return undefined;
  const turnsTo = slow.turnsFrom(from);
  const turns = Math.min(...nearest.filter((end) => near(end.cost, cost)).map((end) => turnsTo[end.cell]));
  return Math.max(0, path.waypoints.length - 2) === turns ? undefined : `${turns} turns are enough`;
}

test('every mix of mover and options, between edits, agrees with Dijkstra; warm equals cold; sliced equals whole', () => {
  const statuses = new Set();
  for (let seed = 0; seed < 350 * ROUNDS; seed++) {
    const random = new Random(seed);
    const { grid, cell, edit } = randomMap(random);
    const mover = { ...randomMover(random), precompute: random.chance(0.3) };
    const warm = new Pathfinder(grid, mover);
    for (let round = 0; round < 10; round++) {
      while (random.chance(0.4)) edit();
      const { from, goals, options } = randomQuery(random, cell);
      const label = JSON.stringify({ seed, round, mover, from, goals, options });
      const path = warm.findPath(from, goals, options);
      statuses.add(path.status);
      expect(faultOf(path, grid, mover, from, goals, options), `${label} ${JSON.stringify(path)}`).toBeUndefined();
      expect(plain(new Pathfinder(grid.clone(), mover).findPath(from, goals, options)), label).toEqual(plain(path));

      const smoothly = { ...options, smooth: true };
      const whole = plain(warm.findPath(from, goals, smoothly));
      const search = warm.startSearch(from, goals, smoothly);
      while (!search.advance(2)) {
        if (random.chance(0.1)) edit();
        if (random.chance(0.2)) warm.findPath(cell(), cell());
      }
      expect(plain(search.advance(1)), label).toEqual(whole);
    }
  }
  expect(statuses.size).toBe(6);
});

test.each(DIAGONALS)('jumps with %s cost the same as steps on larger maps under edits', (diagonals) => {
  for (let seed = 0; seed < 40 * ROUNDS; seed++) {
    const random = new Random(seed);
    const { grid, cell, edit } = randomMap(random, { side: 90, plain: true });
    if (seed % 2) grid.fill({ x: 0, y: 0, width: grid.width, height: grid.height }, 'floor');
    const mover = { diagonals, size: random.pick([1, 1, 2]), precompute: seed % 5 === 0 };
    const finder = new Pathfinder(grid, mover);
    const stepper = new Pathfinder(grid, { ...mover, precompute: false });
    for (let round = 0; round < 40; round++) {
      for (let edits = random.pick([0, 0, 1, 1, 3, 70]); edits > 0; edits--) edit();
      const [from, to] = [cell(), cell()];
      const path = finder.findPath(from, to);
      const stepped = stepper.findPath(from, to, { fewestTurns: true });
      expect(path.status, `seed ${seed}`).toBe(stepped.status);
      if (path.status !== 'found' || stepped.status !== 'found') continue;
      expect(path.cost, `seed ${seed}`).toBeCloseTo(stepped.cost, 8);
      expect(new SlowMover(grid, mover).walkCost(path.cells())).toBeCloseTo(stepped.cost, 8);
      if (round % 8 === 7) expect(new Pathfinder(grid, mover).findPath(from, to)).toEqual(path);
    }
  }
});
