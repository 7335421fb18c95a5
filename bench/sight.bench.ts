import { fieldOfView, Grid, lineOfSight, type Point, Random, visibilityMap } from 'gridwits';
import { FOV } from 'rot-js';
import type { BenchMap } from './maps.js';
import { duration } from './report.js';
import type { BenchContext, Suite } from './suite.js';
import { race } from './timing.js';

const VIEWERS = 500;

function clearCells(grid: Grid, count: number): Point[] {
  const random = new Random(7);
  const cells: Point[] = [];
  while (cells.length < count) {
    const cell = { x: random.integer(0, grid.width - 1), y: random.integer(0, grid.height - 1) };
    if (!grid.terrainAt(cell.x, cell.y).opaque) cells.push(cell);
  }
  return cells;
}

/**
 * The map that rot.js is asked about. Its callbacks are made only once, as in a game, so that the engine can inline
 * them.
 */
const rotMap = { width: 0, height: 0, clear: new Uint8Array(0), fog: new Uint8Array(0) };
const isOnMap = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < rotMap.width && y < rotMap.height;
const rotCaster = new FOV.RecursiveShadowcasting((x, y) => isOnMap(x, y) && rotMap.clear[y * rotMap.width + x] === 1);
const rotMark = (x: number, y: number): void => {
  if (isOnMap(x, y)) rotMap.fog[y * rotMap.width + x] = 1;
};

/** Fog of war by the quicker of rot.js's two kinds of shadow casting. Its range is a circle, as ours is. */
function rotFog(grid: Grid, viewers: readonly Point[], radius: number): () => void {
  const { width, height } = grid;
  const clear = Uint8Array.from({ length: width * height }, (_, cell) => {
    return +!grid.terrainAt(cell % width, Math.floor(cell / width)).opaque;
  });
  const map = { width, height, clear, fog: new Uint8Array(clear.length) };
  return () => {
    Object.assign(rotMap, map).fog.fill(0);
    for (const { x, y } of viewers) rotCaster.compute(x, y, radius, rotMark);
  };
}

function fog(grid: Grid, viewers: readonly Point[], radius: number): () => void {
  const into = new Uint8Array(grid.width * grid.height);
  return () => visibilityMap(grid, viewers, { radius, into });
}

function timeFeatures({ report }: BenchContext, grid: Grid, viewers: readonly Point[], rounds: number): void {
  const { width, height } = grid;
  const cell = (x: number, y: number): string => grid.get(x, y);
  const fenced = (count: number): Grid => {
    const copy = grid.clone();
    for (const at of clearCells(grid, VIEWERS + count).slice(VIEWERS)) copy.setEdge(at, copy.neighbors(at)[0], 'wall');
    return copy;
  };
  const kinds = Object.entries({
    'plain squares': grid,
    'one thin wall': fenced(1),
    '5,000 thin walls': fenced(5000),
    'wrapped both ways': Grid.from({ width, height, cell, wrap: 'both' }),
    hexes: Grid.from({ width, height, cell, layout: 'odd-r' }),
  });
  const ends = viewers.map(({ x, y }, index) => ({ x: Math.abs(x - 12), y: Math.abs(y - (index % 12)) }));
  const look = (map: Grid) => (): void => {
    for (let index = 0; index < VIEWERS; index++) lineOfSight(map, viewers[index], ends[index]);
  };
  const fogs = race(rounds, ...kinds.map(([, map]) => fog(map, viewers, 12)));
  const lines = race(rounds * 10, ...kinds.map(([, map]) => look(map)));
  report.detail('radius 12', 'fog of war', 'one line');
  for (const [index, [name]] of kinds.entries()) {
    report.detail(name, duration(fogs[index]), duration(lines[index] / VIEWERS));
  }
  report.figure('fog of war with one thin wall, against none', fogs[1] / fogs[0], { atMost: 1.2 });
}

function timeFog({ report }: BenchContext, { name, grid }: BenchMap, rounds: number): void {
  const viewers = clearCells(grid, VIEWERS);
  report.detail(`${VIEWERS} viewers on ${name}`, 'fog of war', 'rot.js', 'one fieldOfView');
  for (const radius of [6, 12, 40]) {
    const list = (): unknown => viewers.map((viewer) => fieldOfView(grid, viewer, { radius }).length);
    const [ours, rot, lists] = race(rounds, fog(grid, viewers, radius), rotFog(grid, viewers, radius), list);
    report.detail(`radius ${radius}`, duration(ours), duration(rot), duration(lists / VIEWERS));
    report.figure(`fog of war at radius ${radius} on ${name}, against rot.js`, rot / ours, { atLeast: 2 });
  }
}

const suite: Suite = async (context) => {
  const rounds = context.quick ? 5 : 20;
  const open = await context.maps.gameMap();
  for (const map of [open, await context.maps.dungeonMap()]) timeFog(context, map, rounds);
  timeFeatures(context, open.grid, clearCells(open.grid, VIEWERS), rounds);
};

export default suite;
