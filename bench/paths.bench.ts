import { Grid, type Path, Pathfinder, type PathfinderOptions, Random } from 'gridwits';
import PF from 'pathfinding';
import { type BenchMap, type Trip, toMatrix } from './maps.js';
import { easyStar, jumpPointFinder, l1PathFinder, type Peer } from './paths-peers.js';
import { plainFlood } from './plain-flood.js';
import { duration, type Report, rounded } from './report.js';
import type { BenchContext } from './suite.js';
import { geometricMean, median, race, sampleEvenly, sum, timeOnce } from './timing.js';

const FOUR: PathfinderOptions = {};
const EIGHT: PathfinderOptions = { diagonals: 'no-corners' };

/** The costs of some trips, and the mean milliseconds that one took. */
interface Run {
  readonly costs: readonly number[];
  readonly ms: number;
}

const costOf = (path: Path): number => (path.status === 'found' ? path.cost : Infinity);
const repeatsOn = (grid: Grid): number => (grid.width * grid.height < 30_000 ? 20 : 1);
const times = (ratio: number): string => `${rounded(ratio)}×`;

/** One map's trips, run by us and by the peers. */
class Course {
  readonly map: BenchMap;
  readonly trips: readonly Trip[];
  readonly #warmUp: readonly Trip[];
  readonly #report: Report;
  /** On a small map a round is over in a moment, and it takes many to get a steady figure. */
  readonly #repeats: number;

  constructor(map: BenchMap, { report, quick }: BenchContext) {
    this.map = map;
    this.trips = sampleEvenly(map.trips, quick ? 8 : 32);
    const timed = new Set(this.trips);
    this.#warmUp = sampleEvenly(map.trips, 120, 0).filter((trip) => !timed.has(trip));
    this.#report = report;
    this.#repeats = repeatsOn(map.grid);
  }

  /** Each round has a new finder, warmed on other trips, so that none is ever timed on a trip that it has seen. */
  ours(options: PathfinderOptions, rounds = 5): Run {
    let costs: number[] = [];
    let least = Infinity;
    for (let round = 0; round < rounds * this.#repeats; round++) {
      const finder = new Pathfinder(this.map.grid, options);
      for (const { from, to } of this.#warmUp) finder.findPath(from, to);
      const ms = timeOnce(() => {
        costs = this.trips.map(({ from, to }) => costOf(finder.findPath(from, to)));
      });
      least = Math.min(least, ms);
    }
    return { costs, ms: least / this.trips.length };
  }

  /** A peer gets each trip's best time over the rounds. */
  theirs(peer: Peer, rounds: number): Run {
    const answers = Array.from({ length: rounds * this.#repeats }, () => this.trips.map(peer));
    const least = this.trips.map((_, trip) => Math.min(...answers.map((round) => round[trip].ms)));
    return { costs: answers[0].map(({ cost }) => cost), ms: sum(least) / least.length };
  }

  /** Checks our costs against a peer's, prints both times, and gives how many times faster ours is. */
  compare(label: string, ours: Run, theirs: Run): number {
    this.check(label, ours, theirs.costs, 1e-6);
    this.#report.detail(this.map.name, label, duration(ours.ms), duration(theirs.ms), times(theirs.ms / ours.ms));
    return theirs.ms / ours.ms;
  }

  check(label: string, { costs }: Run, expected: readonly (number | undefined)[], tolerance: number): void {
    costs.forEach((cost, place) => {
      const right = expected[place] ?? cost;
      const what = `${this.map.name}, ${label}, ${JSON.stringify(this.trips[place])}: ${cost}, not ${right}`;
      this.#report.check(cost === right || Math.abs(cost - right) <= tolerance, what);
    });
  }
}

function raceEightWays(course: Course): { plain: number; precomputed: number } {
  const peer = course.theirs(jumpPointFinder(toMatrix(course.map.grid)), 1);
  const plain = course.ours(EIGHT);
  const lengths = course.trips.map(({ length }) => length);
  course.check('known length', plain, lengths, 0.011);
  return {
    plain: course.compare('8, JumpPointFinder', plain, peer),
    precomputed: course.compare('8 precomputed, the same', course.ours({ ...EIGHT, precompute: true }), peer),
  };
}

function raceFourWays(course: Course): { plain: number; precomputed: number } {
  const matrix = toMatrix(course.map.grid);
  const precomputed = course.ours({ precompute: true });
  return {
    plain: course.compare('4, easystarjs', course.ours(FOUR), course.theirs(easyStar(matrix), 1)),
    precomputed: course.compare('4 precomputed, l1', precomputed, course.theirs(l1PathFinder(matrix), 6)),
  };
}

/** How many times longer a 2×2 body takes, on the trips that it can make. Undefined if it can make too few. */
function largeBodyRatio(map: BenchMap, options: PathfinderOptions, context: BenchContext): number | undefined {
  const large = new Pathfinder(map.grid, { ...options, size: 2 });
  const trips = map.trips.filter(({ from, to }) => large.canReach(from, to));
  if (trips.length < 12) return undefined;
  const course = new Course({ ...map, trips }, context);
  const run = course.ours({ ...options, size: 2 }, 3);
  const few = course.trips.map(({ from, to }, place) =>
    place % 11 ? undefined : large.field(to).distanceAt(from.x, from.y),
  );
  course.check('2×2', run, few, 1e-6);
  return run.ms / course.ours(options, 3).ms;
}

/** The time of one edit and a query over that of the same query alone: the median of each. */
function editRatio({ name, grid: original, trips }: BenchMap, options: PathfinderOptions, report: Report): number {
  const grid = original.clone();
  const finder = new Pathfinder(grid, options);
  const random = new Random(1);
  const sample = sampleEvenly(trips, 200);
  for (const { from, to } of sampleEvenly(trips, 200, 0)) finder.findPath(from, to);
  const alone = sample.map(({ from, to }) => timeOnce(() => finder.findPath(from, to)));
  const edited = sample.map(({ from, to }) => {
    const [x, y] = [random.integer(0, grid.width - 1), random.integer(0, grid.height - 1)];
    const terrain = grid.terrainAt(x, y).cost < Infinity ? 'wall' : 'floor';
    return timeOnce(() => {
      grid.set(x, y, terrain);
      finder.findPath(from, to);
    });
  });
  const cold = new Pathfinder(grid, options);
  const agrees = ({ from, to }: Trip): boolean => costOf(finder.findPath(from, to)) === costOf(cold.findPath(from, to));
  report.check(sample.every(agrees), `${name}: an edited finder differs from a new one`);
  return median(edited) / median(alone);
}

/** The time to precompute, in plain floods. */
function precomputeFloods({ grid, trips }: BenchMap, options: PathfinderOptions): number {
  const { from } = trips[trips.length - 1];
  const flood = plainFlood(grid);
  const [ours] = race(repeatsOn(grid), () =>
    new Pathfinder(grid, { ...options, precompute: true }).findPath(from, from),
  );
  return ours / race(10, () => flood(from))[0];
}

function raceSetUp({ grid, trips }: BenchMap, options: PathfinderOptions, report: Report): number {
  const matrix = toMatrix(grid);
  const [{ from, to }] = sampleEvenly(trips, 1);
  // Medians, as collecting its garbage is a part of what each side costs.
  const rounds = Array.from({ length: 31 }, () =>
    race(
      1,
      () => new Pathfinder(Grid.fromMatrix(matrix), options).findPath(from, to),
      () => new PF.Grid(matrix),
    ),
  );
  const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  report.detail(`set-up, ${options.diagonals ?? 'never'}`, "pathfinding's Grid", duration(ours), duration(theirs));
  return theirs / ours;
}

/** What a grid and its finder hold once they have run many trips. */
function bytesPerCell({ grid, trips }: BenchMap, options: PathfinderOptions, collect: () => void): number {
  const used = (): number => {
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = used();
  const finder = new Pathfinder(grid.clone(), options);
  for (const { from, to } of sampleEvenly(trips, 150)) finder.findPath(from, to);
  return (used() - before) / (finder.grid.width * finder.grid.height);
}

/** A copy of the map with square patches of every cost from 1 to 9, also as `easyStar` takes it. */
function withCostPatches(map: BenchMap): { map: BenchMap; matrix: number[][] } {
  const PATCH = 16;
  const random = new Random(9);
  const { width, height } = map.grid;
  const costs = Array.from({ length: height }, () =>
    Array.from({ length: width }, () => random.pick([0, 2, 3, 4, 5, 6, 7, 8, 9])),
  );
  const matrix = toMatrix(map.grid).map((row, y) =>
    row.map((wall, x) => wall || costs[Math.floor(y / PATCH)][Math.floor(x / PATCH)]),
  );
  const grid = Grid.from({ width, height, cell: (x, y) => ['floor', 'wall'][matrix[y][x]] ?? String(matrix[y][x]) });
  return { map: { ...map, grid }, matrix };
}

export default async function paths(context: BenchContext): Promise<void> {
  const { maps, report } = context;
  const speedSet = await maps.speedSet();
  const gameMap = await maps.gameMap();
  const scattered = await maps.scatteredMap();
  const courses = speedSet.map((map) => new Course(map, context));
  const both = [FOUR, EIGHT];
  // The first map is not to be timed on code that the engine has yet to compile.
  for (const options of both)
    for (const precompute of [false, true]) new Course(gameMap, context).ours({ ...options, precompute }, 1);

  report.detail('map', 'directions, peer', 'ours', 'peer', 'ratio');
  const eight = courses.map(raceEightWays);
  report.figure('8 directions, over JumpPointFinder', geometricMean(eight.map(({ plain }) => plain)), { atLeast: 150 });
  report.figure('8 directions, precomputed', geometricMean(eight.map(({ precomputed }) => precomputed)), {
    atLeast: 300,
  });
  report.figure(`8 directions, ${scattered.name}`, raceEightWays(new Course(scattered, context)).plain, { atLeast: 4 });

  const four = courses.map(raceFourWays);
  report.figure('4 directions, over easystarjs', geometricMean(four.map(({ plain }) => plain)), { atLeast: 100 });
  report.figure(
    '4 directions, precomputed, over l1-path-finder',
    geometricMean(four.map(({ precomputed }) => precomputed)),
    { atLeast: 1.5 },
  );

  const patched = withCostPatches(gameMap);
  const weighted = new Course(patched.map, context);
  const overEasyStar = weighted.compare(
    '4 with costs, easystarjs',
    weighted.ours(FOUR, 2),
    weighted.theirs(easyStar(patched.matrix), 1),
  );
  report.figure('patches of costs 1 to 9, over easystarjs', overEasyStar, { atLeast: 4 });

  const setUp = both.map((options) => raceSetUp(gameMap, options, report));
  report.figure("set-up and first query, over pathfinding's Grid", Math.min(...setUp), { atLeast: 1 });

  /** Measures each map in 4 and in 8 directions, and gives all the values. */
  const survey = (
    surveyed: BenchMap[],
    measure: (map: BenchMap, options: PathfinderOptions) => number | undefined,
  ): number[] => {
    report.detail('map', '4 directions', '8 directions');
    return surveyed.flatMap((map) => {
      const values = both.map((options) => measure(map, options));
      report.detail(map.name, ...values.map((value) => (value === undefined ? 'no trips' : rounded(value))));
      return values.filter((value) => value !== undefined);
    });
  };
  const bodies = survey(speedSet, (map, options) => largeBodyRatio(map, options, context));
  report.figure('a 2×2 body, in times of a 1×1', geometricMean(bodies), { atMost: 2 });
  const edits = survey(speedSet, (map, options) =>
    median(Array.from({ length: repeatsOn(map.grid) }, () => editRatio(map, options, report))),
  );
  report.figure('an edit and a query, worst map', Math.max(...edits), { atMost: 4 }, ' queries');
  report.figure('precomputing, worst map', Math.max(...survey(speedSet, precomputeFloods)), { atMost: 300 }, ' floods');
  const { gc } = globalThis;
  if (!gc) return report.detail('memory', 'needs --expose-gc');
  const large = [gameMap, scattered, { ...patched.map, name: 'with costs' }];
  const bytes = survey(large, (map, options) => bytesPerCell(map, options, gc));
  report.figure('memory, worst map', Math.max(...bytes), { atMost: 48 }, ' bytes a cell');
}
