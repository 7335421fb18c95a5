import type { Point } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import { Heap } from '../heap.js';
import { type Path, TurnRoute } from './path.js';
import type { PathOptions } from './query.js';

/** A query that is answered a little at a time. */
export interface Search {
  /** The number of nodes expanded so far. */
  readonly work: number;
  /** Expands up to `work` more nodes. Gives the path once it is known, and until then `undefined`. */
  advance(work: number): Path | undefined;
  /** Stops the search and frees its memory. */
  cancel(): void;
  /** The cells that the search has touched, for drawing. */
  visited(): Point[];
}

export function startSearch(map: MoveMap, from: Point, goals: readonly Point[], options: PathOptions): Search {
  const { width, height } = map.size;
  const { closest, within, maxCost = Infinity, avoid = [] } = options;
  const start = map.indexOf(from.x, from.y);
  const costs = new Map([[start, 0]]);
  const parents = new Map<number, number>();
  const closed = new Set<number>();
  const blocked = new Set<number>();
  for (const { x, y } of avoid) {
    if (x >= from.x && x < from.x + width && y >= from.y && y < from.y + height) continue;
    for (let top = Math.max(0, y - height + 1); top <= y; top++)
      for (let left = Math.max(0, x - width + 1); left <= x; left++) blocked.add(map.indexOf(left, top));
  }
  const fits = (index: number): number => Number(map.ground[index] !== 0 && !blocked.has(index));
  const gap = (index: number): number => {
    const { x, y } = map.pointAt(index);
    let least = Infinity;
    for (const goal of goals) {
      const across = Math.max(x - goal.x, goal.x - x - (within === undefined ? 0 : width - 1), 0);
      const down = Math.max(y - goal.y, goal.y - y - (within === undefined ? 0 : height - 1), 0);
      least = Math.min(least, Math.sqrt(across * across + down * down));
    }
    return least;
  };
  const route = (status: 'found' | 'partial', end: number): Path => {
    const turns: Point[] = [];
    let step = 0;
    for (let index: number | undefined = end; index !== undefined; index = parents.get(index)) {
      const next = index - (parents.get(index) ?? Number.NaN);
      if (next !== step) turns.push(map.pointAt(index));
      step = next;
    }
    return new TurnRoute(status, costs.get(end) ?? 0, turns.reverse(), closed.size);
  };
  const heap = new Heap();
  heap.push(start, 0);
  let nearest = start;
  let cut = false;
  let result: Path | undefined;
  const run = (work: number): Path | undefined => {
    if (!fits(start)) return { status: 'start-blocked', work: 0 };
    if (!closest && within === undefined && !goals.some(({ x, y }) => fits(map.indexOf(x, y))))
      return { status: 'goal-blocked', work: 0 };
    for (let left = work; heap.size > 0; left--) {
      if (left <= 0) return undefined;
      const index = heap.pop();
      if (closed.has(index)) continue;
      closed.add(index);
      if (gap(index) <= (within ?? 0)) return route('found', index);
      if (gap(index) < gap(nearest)) nearest = index;
      for (let direction = 0; direction < 8; direction++) {
        const next = index + map.offsets[direction];
        if (!(map.exits[index] & (1 << direction)) || blocked.has(next)) continue;
        const sides = fits(index + map.offsets[direction & 3]) + fits(index + map.offsets[(direction + 1) & 3]);
        if (direction > 3 && sides < ['always', 'one-corner', 'no-corners'].indexOf(map.diagonals)) continue;
        const cost = (costs.get(index) ?? 0) + map.costs[map.ground[next]] * (direction > 3 ? Math.SQRT2 : 1);
        cut ||= cost > maxCost;
        if (cost > maxCost || cost >= (costs.get(next) ?? Infinity) - 1e-9) continue;
        costs.set(next, cost);
        parents.set(next, index);
        heap.push(next, cost);
      }
    }
    return closest ? route('partial', nearest) : { status: cut ? 'too-far' : 'unreachable', work: closed.size };
  };
  return {
    get work(): number {
      return closed.size;
    },
    advance(work: number): Path | undefined {
      map.refresh();
      result ??= run(work);
      return result;
    },
    cancel(): void {
      heap.size = 0;
    },
    visited: (): Point[] => [...costs.keys()].map((index) => map.pointAt(index)),
  };
}
