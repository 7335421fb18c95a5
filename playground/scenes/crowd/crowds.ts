import { Grid, Pathfinder, type Point, Random } from 'gridwits';
import { type BotGroup, inlineLevel, type Scenario } from 'gridwits/scenario';
import { SCENARIO_HEADER } from '../../model/scenarios.js';
import { generateRuins, mainRegion } from '../maps.js';

const TOWN_ROWS = [
  '########################################',
  '#......................................#',
  '#......................................#',
  '#.................####.................#',
  '#...######..#####.####...#####..####...#',
  '#...######..#####.####...#####..####...#',
  '#...######..#####.####...#####..####...#',
  '#...######..#####.####...#####..####...#',
  '#...######..#####.####..........####...#',
  '#...............................####...#',
  '#......................................#',
  '#......................................#',
  '#......................................#',
  '######..###########...######.######..###',
  '#......................................#',
  '#......................................#',
  '#........................######........#',
  '#...#####..####..........######..####..#',
  '#...#####..####..........######..####..#',
  '#...#####..####...###....######..####..#',
  '#...#####..####...###............####..#',
  '#...#####..####...###............####..#',
  '#..........####............###.........#',
  '#..........................###.........#',
  '#......................................#',
  '#......................................#',
  '#......................................#',
  '###...#########.######..#########....###',
  '#......................................#',
  '#......................................#',
  '#......................................#',
  '#...######.####...........####.........#',
  '#...######.####...#####...####..####...#',
  '#...######.####...#####...####..####...#',
  '#...######.####...#####...####..####...#',
  '#...######.####...#####...####..####...#',
  '#......................................#',
  '#......................................#',
  '#......................................#',
  '########################################',
];

/** Each team's round of the town, as x, y, x, y… */
const ROUNDS = {
  watch: [2, 10, 36, 11, 35, 24, 5, 24],
  porters: [22, 10, 16, 24, 23, 29],
  traders: [30, 29, 22, 15, 9, 10, 2, 29],
  pilgrims: [36, 29, 7, 29, 13, 14],
};

/** The town's widest gate. */
export const GATE: readonly Point[] = [19, 20, 21].map((x) => ({ x, y: 13 }));
export const TOWN_NAME = 'The town';

export const ROOMS_NAME = 'The rooms';

export const LURE = 'pointer';
export const HORDE = 'horde';
export const MOST_IN_HORDE = 10_000;

/** Fifty solid bots, ten of them 2×2, whose rounds cross at a few gates. */
export function townScenario(): Scenario {
  const rounds = Object.entries(ROUNDS).map(([team, numbers]) => {
    const points = numbers.flatMap((x, index) => (index % 2 ? [] : { x, y: numbers[index + 1] }));
    return [team, { speed: 3, behavior: { do: 'patrol', points } }] as const;
  });
  const groups = (size: number, counts: readonly number[]): BotGroup[] =>
    rounds.map(([team], index) => ({ team, size, count: counts[index] }));
  return {
    ...SCENARIO_HEADER,
    name: TOWN_NAME,
    seed: 1,
    level: { rows: TOWN_ROWS },
    teams: Object.fromEntries(rounds),
    bots: [...groups(2, [3, 3, 2, 2]), ...groups(1, [10, 10, 10, 10])],
  };
}

/** Twenty-four rooms with narrow doors, and 200 solid bots whose rounds cross the whole map. */
export function roomsScenario(): Scenario {
  const [across, down, side] = [6, 4, 8];
  const random = new Random(3);
  const isWall = (x: number, y: number): boolean => x % side === 0 || y % side === 0;
  const grid = Grid.from({
    width: across * side + 1,
    height: down * side + 1,
    cell: (x, y) => (isWall(x, y) ? 'wall' : 'floor'),
  });
  for (let y = 0; y < down * side; y += side) {
    for (let x = 0; x < across * side; x += side) {
      if (x > 0) grid.fill({ x, y: y + random.integer(1, side - 2), width: 1, height: random.integer(1, 2) }, 'floor');
      if (y > 0) grid.fill({ x: x + random.integer(1, side - 2), y, width: random.integer(1, 2), height: 1 }, 'floor');
    }
  }
  const inRoom = (rooms: number): number => random.integer(0, rooms - 1) * side + random.integer(2, side - 2);
  const bots = Array.from({ length: 50 }, (): BotGroup => {
    const points = Array.from({ length: 3 }, () => ({ x: inRoom(across), y: inRoom(down) }));
    return { team: 'couriers', count: 4, speed: 4, behavior: { do: 'patrol', points } };
  });
  return { ...SCENARIO_HEADER, name: ROOMS_NAME, seed: 1, level: inlineLevel(grid), bots };
}

/**
 * A horde after one lure, which patrols whenever the pointer is not leading it. It fills at most half of the ground.
 */
export function hordeScenario(wanted: number, grid: Grid = generateRuins({ width: 256, height: 160 }, 7)): Scenario {
  const { cells, first } = mainRegion(grid);
  const finder = new Pathfinder(grid);
  const points = [1, 2, 3, 4, 5].map((seed) => finder.randomReachable(first, seed) ?? first);
  const speed = Math.min(10, Math.max(3, Math.round(grid.width / 12)));
  return {
    ...SCENARIO_HEADER,
    name: 'The ruins',
    seed: 1,
    level: inlineLevel(grid),
    bots: [
      { team: LURE, at: { near: points[4] }, speed: speed * 2, solid: false, behavior: { do: 'patrol', points } },
      {
        team: HORDE,
        count: Math.min(wanted, cells >> 1),
        at: { reachableFrom: first },
        speed,
        behavior: { do: 'chase', team: LURE },
      },
    ],
  };
}
