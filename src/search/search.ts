import { checkNumber } from '../arguments.js';
import type { Point } from '../grid/geometry.js';
import type { Hold, MoveMap } from '../grid/move-map.js';
import { AStar } from './a-star.js';
import type { Frontier } from './frontier.js';
import type { Path } from './path.js';
import type { Query } from './query.js';
import type { Workshop } from './workshop.js';

/** Has the last word on a path, given the map that it was found on. */
export type Finish = (path: Path, map: MoveMap, query: Query) => Path;

/**
 * A query that is answered a little at a time. It gives what `findPath` would have given when it was started: edits
 * made since then neither slow it nor change its answer.
 */
export class Search {
  readonly #hold: Hold;
  readonly #workshop: Workshop;
  readonly #query: Query;
  readonly #finish: Finish;
  readonly #version: number;
  #running: { aStar: AStar; frontier: Frontier } | undefined;
  #work = 0;
  #visited: number[] = [];
  #path: Path | undefined;

  /** @internal */
  constructor(map: MoveMap, workshop: Workshop, query: Query, finish: Finish) {
    const frontier = workshop.lend();
    this.#running = { aStar: new AStar(map, workshop, frontier, query), frontier };
    this.#hold = map.hold();
    this.#workshop = workshop;
    this.#query = query;
    this.#finish = finish;
    this.#version = map.grid.version;
  }

  /** The number of nodes expanded so far. */
  get work(): number {
    return this.#work;
  }

  /** Whether the grid has been edited since the search was started, so that its answer may no longer hold. */
  get outdated(): boolean {
    return this.#hold.map.grid.version !== this.#version;
  }

  /** Expands up to `work` more nodes. Gives the path once it is known, and until then `undefined`. */
  advance(work: number): Path | undefined {
    checkNumber('work', work, 1);
    if (!this.#running) {
      if (!this.#path) throw new Error('the search was cancelled, so it cannot advance');
      return this.#path;
    }
    const { aStar } = this.#running;
    // The copy is made as the live map catches up, which smoothing would otherwise set off half way.
    this.#hold.map.refresh();
    const path = aStar.advance(this.#hold.map, Math.floor(work));
    this.#work = aStar.work;
    if (path) {
      this.#path = this.#finish(path, this.#hold.map, this.#query);
      this.#visited = this.#running.frontier.reached();
      this.cancel();
    }
    return this.#path;
  }

  /** Stops a search that is under way, and frees its memory. */
  cancel(): void {
    if (!this.#running) return;
    this.#workshop.takeBack(this.#running.frontier);
    this.#hold.holders--;
    this.#running = undefined;
  }

  /** The cells that the search has reached, for drawing. Where it jumps, those are the corners of walls. */
  visited(): Point[] {
    return (this.#running?.frontier.reached() ?? this.#visited).map((index) => this.#hold.map.pointAt(index));
  }
}
