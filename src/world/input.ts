import type { Point } from '../grid/geometry.js';
import type { Json } from '../state/json.js';

/** A call from outside the tick that changed a world, as JSON. Calls from behaviours and rules are not inputs. */
export type Input =
  | { type: 'spawn'; options: Json }
  | { type: 'track'; at: Point; options: Json }
  | { type: 'remove'; id: number }
  | { type: 'change'; id: number; change: Json }
  | { type: 'checkpoint'; checkpoint: Json }
  | { type: 'clear-checkpoints'; cell: Point }
  | { type: 'noise'; cell: Point; range: Json; source: number }
  | { type: 'order'; ids: number[]; cell: Point; options: Json }
  | { type: 'turn'; ids: number[] }
  | { type: 'send'; message: Json };

/**
 * Watches what reaches a world from outside. Grid edits, draws of random numbers and the moves of tracked objects make
 * no call: a recorder finds them by comparing, in `beforeChange`, with what it saw in the last `afterChange`.
 */
export interface Recorder {
  /** The world is about to run a tick, or to hand its rules a message. */
  beforeChange(cause: 'tick' | 'message'): void;
  /** That has ended. No event handler has run yet. */
  afterChange(cause: 'tick' | 'message'): void;
  /**
   * A call has succeeded. A message is reported between `beforeChange` and `afterChange`; nothing else edits the grid.
   */
  input(input: Input): void;
}
