import { type Grid, Pathfinder, type PathfinderOptions, type PathOptions, type Point } from 'gridwits';
import { Course, EIGHT, FOUR, times } from './course.js';
import { floorCells, paintRoundPatches } from './map-features.js';
import type { BenchMap, Trip } from './maps.js';
import { duration } from './report.js';
import type { BenchContext } from './suite.js';
import { median, race, sampleEvenly, timeOnce } from './timing.js';

/** Something added to a plain map or a plain query, and how many times as long it may make the query take. */
interface Feature {
  readonly name: string;
  readonly most: number;
  readonly edit?: (grid: Grid, cell: () => Point) => void;
  readonly mover?: PathfinderOptions;
  readonly query?: (grid: Grid) => (trip: Trip) => PathOptions;
}

function setOne(grid: Grid, { x, y }: Point, terrain: Parameters<Grid['defineTerrain']>[1]): void {
  grid.defineTerrain('odd', terrain);
  grid.set(x, y, 'odd');
}

/** Gives each trip 20 cells to avoid, which its seed decides. */
function avoiding(grid: Grid, seedOf: (trip: Trip) => number): (trip: Trip) => PathOptions {
  return (trip) => {
    const { from } = trip;
    const cells = Array.from({ length: 20 }, floorCells(grid, seedOf(trip)));
    return { avoid: cells.filter(({ x, y }) => x !== from.x || y !== from.y) };
  };
}

const FEATURES: readonly Feature[] = [
  { name: 'one costly cell', most: 2, edit: (grid, cell) => setOne(grid, cell(), { cost: 5 }) },
  { name: 'one cell of road', most: 2, edit: (grid, cell) => setOne(grid, cell(), { cost: 0.5 }) },
  { name: 'one one-way cell', most: 2, edit: (grid, cell) => setOne(grid, cell(), { enterFrom: ['left'] }) },
  { name: '20 cells in avoid', most: 2, query: (grid) => avoiding(grid, () => 1) },
  {
    name: 'another 20 for each trip',
    most: 2,
    query: (grid) => avoiding(grid, ({ from, to }) => from.x + 1000 * to.y),
  },
  {
    name: '20 thin walls',
    most: 2,
    edit(grid, cell) {
      for (const [place, at] of Array.from({ length: 20 }, cell).entries()) {
        grid.setEdge(at, grid.neighbors(at)[place % 2], 'wall');
      }
    },
  },
  {
    name: '4 links',
    most: 5,
    edit(grid, cell) {
      for (let count = 0; count < 4; count++) grid.link(cell(), cell());
    },
  },
  {
    name: '5% patches, terrain',
    most: 10,
    edit: (grid) => paintRoundPatches(grid, (x, y, cost) => grid.set(x, y, `${cost}`)),
  },
  {
    name: '5% patches, layer',
    most: 10,
    edit: (grid) => paintRoundPatches(grid, (x, y, cost) => grid.costLayer('mud').set(x, y, cost - 1)),
    mover: { layers: { mud: 1 } },
  },
  { name: 'smooth', most: 2, query: () => () => ({ smooth: true }) },
  { name: 'fewestTurns', most: 20, query: () => () => ({ fewestTurns: true }) },
];

/** The time of trips with a feature, over that of the same trips without it. */
function slowdown(map: BenchMap, mover: PathfinderOptions, feature: Feature, context: BenchContext): number {
  const grid = map.grid.clone();
  feature.edit?.(grid, floorCells(map.grid, 1));
  const course = new Course({ ...map, grid }, context);
  const options = { ...mover, ...feature.mover };
  const query = feature.query?.(grid);
  const run = course.ours(options, query);
  course.checkByFields(feature.name, run, options, query);
  return run.ms / new Course(map, context).ours(mover).ms;
}

/**
 * How much longer it takes to learn that goals are cut off by one-way cells or by `avoid` than by walls: the worst of
 * three.
 */
function cutOffSlowdown({ grid: plain, trips }: BenchMap, mover: PathfinderOptions, { report }: BenchContext): number {
  const far = trips.filter(({ from, to }) => plain.distance(from, to) > 3);
  const sample = sampleEvenly(far, 32);
  const ringOf = (cell: Point): Point[] =>
    plain.neighbors(cell, { diagonals: true }).filter(({ x, y }) => plain.get(x, y) === 'floor');
  const [walled, oneWay] = ['wall', 'shut'].map((terrain) => {
    const grid = plain.clone();
    grid.defineTerrain('shut', { enterFrom: [] });
    for (const { x, y } of sample.flatMap(({ to }) => ringOf(to))) grid.set(x, y, terrain);
    return new Pathfinder(grid, mover);
  });
  const open = new Pathfinder(plain, mover);
  const rings = sample.map(({ to }) => ({ avoid: ringOf(to) }));
  const isCutOff = (finder: Pathfinder, { from, to }: Trip, options?: PathOptions): void =>
    report.check(finder.findPath(from, to, options).status !== 'found', 'a goal that is cut off was reached');
  const [askWalls, askOneWay, walls, oneWays, avoided] = race(
    200,
    ...[walled, oneWay].map((finder) => () => sample.filter(({ from, to }) => finder.canReach(from, to))),
    ...[walled, oneWay].map((finder) => () => sample.map((trip) => isCutOff(finder, trip))),
    () => sample.map((trip, place) => isCutOff(open, trip, rings[place])),
  ).map((ms) => ms / sample.length);
  report.detail('  cut off by walls, one-way, avoid', ...[walls, oneWays, avoided].map(duration));
  return Math.max(askOneWay / askWalls, oneWays / walls, avoided / walls);
}

/** The time to ask whether one more tower would block a trip, over that of the trip's query. */
function wouldBlockQueries(map: BenchMap, mover: PathfinderOptions, context: BenchContext): number {
  const course = new Course(map, context);
  const finder = new Pathfinder(map.grid, mover);
  const cell = floorCells(map.grid, 2);
  const asked = course.theirs(({ from, to }) => {
    const tower = cell();
    return { ms: timeOnce(() => finder.wouldBlock([tower], from, to)), cost: 0 };
  });
  return asked.ms / course.ours(mover).ms;
}

/** With `precompute`: the median time of an edit and a query, as a share of the time to build. */
function repairShare({ grid: original, trips }: BenchMap, mover: PathfinderOptions, { report }: BenchContext): number {
  const grid = original.clone();
  const options = { ...mover, precompute: true };
  const cell = floorCells(original, 5);
  const sample = sampleEvenly(trips, 60);
  const [build] = race(3, () => new Pathfinder(grid, options).findPath(sample[0].from, sample[0].to));
  const finder = new Pathfinder(grid, options);
  const repairs = sample.map(({ from, to }) => {
    const { x, y } = cell();
    return timeOnce(() => {
      grid.set(x, y, 'wall');
      finder.findPath(from, to);
    });
  });
  const cold = new Pathfinder(grid, options);
  const same = ({ from, to }: Trip): boolean =>
    JSON.stringify(finder.findPath(from, to)) === JSON.stringify(cold.findPath(from, to));
  report.check(sample.every(same), 'repaired landmarks differ from new ones');
  report.detail('  build, edit and query', duration(build), duration(median(repairs)));
  return median(repairs) / build;
}

export default async function features(context: BenchContext): Promise<void> {
  const { maps, report } = context;
  const both = [await maps.gameMap(), await maps.dungeonMap()];
  const cases = both.flatMap((map) => [FOUR, EIGHT].map((mover) => ({ map, mover })));
  const row = (name: string, most: number, measure: (map: BenchMap, mover: PathfinderOptions) => number): void => {
    const values = cases.map(({ map, mover }) => measure(map, mover));
    report.detail(name, ...values.map(times));
    report.figure(`${name}, worst of ${both.map((map) => map.name).join(' and ')}`, Math.max(...values), {
      atMost: most,
    });
  };
  // The first rows are not to be timed on code that the engine has yet to compile.
  for (const { map, mover } of cases) slowdown(map, mover, FEATURES[7], context);
  report.detail('times a plain query', ...cases.map(({ map, mover }) => `${map.name}, ${mover === FOUR ? 4 : 8}`));
  for (const feature of FEATURES)
    row(feature.name, feature.most, (map, mover) => slowdown(map, mover, feature, context));
  row('wouldBlock', 3, (map, mover) => wouldBlockQueries(map, mover, context));
  row('a goal cut off, against walls', 10, (map, mover) => cutOffSlowdown(map, mover, context));
  row('precompute after an edit, against a build', 0.05, (map, mover) => repairShare(map, mover, context));
}
