import type { Point } from '../grid/geometry.js';
import type { Goal } from './goal.js';
import type { Goals } from './goals.js';
import type { SearchQueue } from './search-queue.js';

/**
 * The values of the column `way`: no destination, waiting for a search, down a shared field, or along its own route.
 */
export const NONE = 0;
export const PENDING = 1;
export const FIELD = 2;
export const ROUTE = 3;

/**
 * The values of the column `detoured`, besides 0: it has asked for a detour, is on one, or has found that there is
 * none.
 */
export const ASKED = 1;
export const FOUND = 2;
export const BLOCKED = 3;

/** The part of `Routes` that the answer to a search is written to. */
export interface WayColumns {
  readonly way: Uint8Array;
  readonly remaining: Float64Array;
  readonly signature: Int32Array;
  readonly closest: Uint8Array;
  readonly detoured: Uint8Array;
  readonly goal: (Goal | undefined)[];
  readonly route: (number[] | undefined)[];
  readonly avoid: (Point[] | undefined)[];
  readonly goals: Goals;
  readonly queue: SearchQueue;
  setWay(slot: number, way: number): void;
  endDetour(slot: number): void;
}
