import { Grid, Pathfinder, type Point, Random, type World } from 'gridwits';
import { type BotGroup, inlineLevel, type Scenario } from 'gridwits/scenario';
import { SCENARIO_HEADER } from '../../model/scenarios.js';
import { mainRegion } from '../maps.js';

export const THIEF = 'thief';
export const GUARDS = 'guards';
export const GEMS = 'gems';
export const GRAVEL = 'gravel';

const MUSEUM = [
  '################################',
  '#.......#.............#........#',
  '#.......#..##.....##..#........#',
  '#..##...,..##.....##..,...##...#',
  '#..##...,.............,...##...#',
  '#.......#.............#........#',
  '#.......####...#...####........#',
  '###..####......#......####..####',
  '#..............................#',
  '#...#....#....,,,....#.....#...#',
  '#..............................#',
  '####.#####...........#####..####',
  '#........#..##...##..#.........#',
  '#........#..##...##..#..##.....#',
  '#...##...............,..##.....#',
  '#...##...#...........,.........#',
  '#........#...#####...#.........#',
  '#........#...........#.........#',
  '################################',
];

const cellsOf = (numbers: readonly number[]): Point[] =>
  numbers.flatMap((x, index) => (index % 2 ? [] : { x, y: numbers[index + 1] }));

function heist(grid: Grid, start: Point, gems: readonly Point[], rounds: readonly Point[][]): Scenario {
  const guard = (points: Point[]): BotGroup => ({
    team: GUARDS,
    at: { near: points[0] },
    behavior: {
      do: 'firstOf',
      behaviors: [{ do: 'chase', team: THIEF }, { do: 'investigate' }, { do: 'patrol', points, pause: 1 }],
    },
  });
  return {
    ...SCENARIO_HEADER,
    seed: 1,
    level: inlineLevel(grid),
    teams: { [GUARDS]: { speed: 3, senses: { team: THIEF, sight: 7, cone: 90, hearing: 12, reaction: 1, alert: 10 } } },
    bots: [
      { team: THIEF, at: { near: start }, speed: 4.5, solid: false },
      ...gems.map((near) => ({ team: GEMS, at: { near }, solid: false })),
      ...rounds.map(guard),
    ],
    playground: { stealth: true },
  };
}

export function museum(): Scenario {
  const grid = Grid.fromRows(MUSEUM, { legend: { ',': GRAVEL }, terrains: { [GRAVEL]: {} } });
  const rounds = [
    [26, 8, 6, 8, 6, 10, 26, 10],
    [10, 1, 20, 1, 20, 5, 10, 5],
    [29, 12, 29, 17, 23, 17, 23, 12],
    [19, 17, 19, 11, 11, 11, 11, 17],
  ];
  return {
    ...heist(grid, { x: 1, y: 17 }, cellsOf([1, 1, 15, 3, 30, 1, 27, 14]), rounds.map(cellsOf)),
    name: 'The museum',
  };
}

/** A heist on any level, with the gems and the guards' rounds at seeded places in its largest region. */
export function heistOn(grid: Grid): Scenario {
  const { first, cells } = mainRegion(grid);
  const [finder, random] = [new Pathfinder(grid), new Random(1)];
  const places = (length: number): Point[] =>
    Array.from({ length }, () => finder.randomReachable(first, random) ?? first);
  return heist(
    grid,
    first,
    places(4),
    Array.from({ length: Math.min(24, Math.ceil(cells / 120)) }, () => places(3)),
  );
}

/** The walking distance that a step on gravel is heard from. */
const FOOTSTEP_RANGE = 7;
/** In cells, between centres. Neighbours are 1 apart. */
const TOUCH = 0.9;

/**
 * The rules, which the page applies as each tick ends. They change the world only by calls that a replay holds, and
 * keep nothing of their own but for what the world shows, so a rewind needs no help.
 */
export function referee(world: World): void {
  const [thief] = world.team(THIEF);
  if (!thief) return;
  const { cell, bounds } = thief;
  const touching = (team: string) =>
    world.team(team).filter((other) => Math.hypot(other.bounds.x - bounds.x, other.bounds.y - bounds.y) < TOUCH);
  const isQuiet = !world.noises.some((noise) => noise.cell.x === cell.x && noise.cell.y === cell.y);
  const isWalking = thief.vx !== 0 || thief.vy !== 0;
  if (isWalking && isQuiet && world.grid.get(cell.x, cell.y) === GRAVEL) world.noise(cell, { range: FOOTSTEP_RANGE });
  for (const gem of touching(GEMS)) world.remove(gem);
  if (touching(GUARDS).length > 0) world.remove(thief);
}
