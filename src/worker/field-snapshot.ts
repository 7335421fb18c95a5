import { checkCoordinates, type Point, type Size, STEP_X, STEP_Y } from '../grid/geometry.js';

/** A whole field as it crosses between threads. Each array has a number for each cell, rows first. */
export interface FieldCells {
  readonly distances: Float64Array;
  /** The direction of the next step, or -1. */
  readonly steps: Int8Array;
  readonly goals: Int32Array;
}

/** A whole field as it was when it was asked for. It is read like a `Field`, but does not follow edits. */
export class FieldSnapshot {
  readonly #size: Size;
  readonly #cells: FieldCells;

  /** @internal */
  constructor(size: Size, cells: FieldCells) {
    this.#size = size;
    this.#cells = cells;
  }

  /** The cost of walking from a cell to the nearest goal, less that goal's head start. Infinity if there is no way. */
  distanceAt(x: number, y: number): number {
    return this.#cells.distances[this.#indexOf(x, y)];
  }

  /** The neighbour to step to; undefined where the walk ends, or where no goal can be reached. */
  next(x: number, y: number): Point | undefined {
    const direction = this.#cells.steps[this.#indexOf(x, y)];
    return direction < 0 ? undefined : { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
  }

  /** The place of a cell's nearest goal in the list that was given, or -1. */
  goalAt(x: number, y: number): number {
    return this.#cells.goals[this.#indexOf(x, y)];
  }

  /** A copy of every cell's distance, rows first. */
  distances(): Float64Array {
    return this.#cells.distances.slice();
  }

  #indexOf(x: number, y: number): number {
    checkCoordinates('the cell', x, y, this.#size);
    return y * this.#size.width + x;
  }
}
