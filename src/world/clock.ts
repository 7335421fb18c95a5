import type { Point, Size } from '../grid/geometry.js';

/** A world's time and scale, which its bodies read to say where they are. */
export class Clock {
  readonly tickRate: number;
  readonly tileSize: Size;
  readonly origin: Point;
  /** The number of ticks that have ended. */
  tick = 0;
  /** The moment within the tick that is being worked out, in ticks; `tick` between ticks. */
  now = 0;
  /** How far behind `tick` positions are shown, from 0 to 1, so that they move smoothly between ticks. */
  lag = 0;
  /** Rises whenever bodies may have come, gone or moved. Only its changing means anything, so it is not saved. */
  stamp = 0;

  constructor(tickRate: number, tileSize: Size, origin: Point) {
    this.tickRate = tickRate;
    this.tileSize = tileSize;
    this.origin = origin;
  }
}
