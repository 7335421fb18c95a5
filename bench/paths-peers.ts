import { createRequire } from 'node:module';
import EasyStar from 'easystarjs';
import ndarray from 'ndarray';
import PF from 'pathfinding';
import type { Trip } from './maps.js';
import { sum, timeOnce } from './timing.js';

/** What a peer made of one trip. */
export interface Answer {
  readonly cost: number;
  readonly ms: number;
}

/** Another library, set up for one map. */
export type Peer = (trip: Trip) => Answer;

/**
 * `pathfinding`'s JumpPointFinder, without corner cutting. It needs a clone of its grid per query, which is not timed.
 * It is given the octile estimate: its default one is faster, but misses the cheapest route.
 */
export function jumpPointFinder(matrix: number[][]): Peer {
  const grid = new PF.Grid(matrix);
  const finder = PF.JumpPointFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  return ({ from, to }) => {
    const clone = grid.clone();
    let cells: number[][] = [];
    const ms = timeOnce(() => {
      cells = finder.findPath(from.x, from.y, to.x, to.y, clone);
    });
    return { ms, cost: sum(cells.slice(1).map(([x, y], step) => Math.hypot(x - cells[step][0], y - cells[step][1]))) };
  };
}

/** `easystarjs`, synchronous, in four directions. In the matrix 1 is wall, 0 costs 1, and 2 to 9 cost that much. */
export function easyStar(matrix: number[][]): Peer {
  const costs = [2, 3, 4, 5, 6, 7, 8, 9].filter((cost) => matrix.some((row) => row.includes(cost)));
  const finder = new EasyStar.js();
  finder.setGrid(matrix);
  finder.setAcceptableTiles([0, ...costs]);
  for (const cost of costs) finder.setTileCost(cost, cost);
  finder.enableSync();
  return ({ from, to }) => {
    let cells: { x: number; y: number }[] = [];
    const ms = timeOnce(() => {
      finder.findPath(from.x, from.y, to.x, to.y, (found) => {
        cells = found ?? [];
      });
      finder.calculate();
    });
    return { ms, cost: sum(cells.slice(1).map(({ x, y }) => matrix[y][x] || 1)) };
  };
}

interface L1Planner {
  search(fromX: number, fromY: number, toX: number, toY: number, turns: number[]): number;
}

/** `l1-path-finder`, which precomputes a graph and landmarks, in four directions. It gives the turns of its route. */
export function l1PathFinder(matrix: number[][]): Peer {
  const createPlanner: (cells: ndarray.NdArray) => L1Planner = createRequire(import.meta.url)('l1-path-finder');
  const planner = createPlanner(ndarray(Uint8Array.from(matrix.flat()), [matrix.length, matrix[0].length]));
  return ({ from, to }) => {
    const start = performance.now();
    const cost = planner.search(from.y, from.x, to.y, to.x, []);
    return { ms: performance.now() - start, cost };
  };
}
