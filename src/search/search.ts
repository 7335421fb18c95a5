import { checkNumber } from '../arguments.js';
import type { Point } from '../grid/geometry.js';
import type { Hold, MoveMap } from '../grid/move-map.js';
import type { AStar } from './a-star.js';
import type { Path } from './path.js';

/**
 * A query that is answered a little at a time. It gives what `findPath` would have given when it was started: edits
 * made since then neither slow it nor change its answer.
 */
export class Search {
  readonly #hold: Hold;
  readonly #version: number;
  readonly #aStar: AStar;
  #visited: number[] | undefined;
  #path: Path | undefined;

  /** @internal */
  constructor(map: MoveMap, aStar: AStar) {
    this.#hold = map.hold();
    this.#version = map.grid.version;
    this.#aStar = aStar;
  }

  /** The number of nodes expanded so far. */
  get work(): number {
    return this.#aStar.work;
  }

  /** Whether the grid has been edited since the search was started, so that its answer may no longer hold. */
  get outdated(): boolean {
    return this.#hold.map.grid.version !== this.#version;
  }

  /** Expands up to `work` more nodes. Gives the path once it is known, and until then `undefined`. */
  advance(work: number): Path | undefined {
    checkNumber('work', work, 1);
    if (!this.#visited) {
      // After an edit this swaps the held map for a copy.
      this.#hold.map.refresh();
      this.#path = this.#aStar.advance(this.#hold.map, Math.floor(work));
      if (this.#path) this.cancel();
    } else if (!this.#path) throw new Error('the search was cancelled');
    return this.#path;
  }

  /** Stops a search that is under way, and frees its memory. It cannot advance after that. */
  cancel(): void {
    if (this.#visited) return;
    this.#visited = this.#aStar.frontier.reached();
    this.#aStar.release();
    this.#hold.holders--;
  }

  /** The cells that the search has reached, for drawing. Where it jumps, those are the corners of walls. */
  visited(): Point[] {
    return (this.#visited ?? this.#aStar.frontier.reached()).map((index) => this.#hold.map.pointAt(index));
  }
}
