import { DIRECTIONS, type Direction, type Point, type Rect, type Size } from '../grid/geometry.js';
import type { Clock } from './clock.js';
import type { Body } from './contract.js';
import { Motion } from './motion.js';

/**
 * A body's place in space and time. Its position is worked out from its motion when asked for, so a body costs
 * nothing in the ticks between two steps.
 */
export abstract class Presence implements Body {
  readonly id: number;
  readonly team: string;
  readonly size: Size;
  readonly solid: boolean;
  readonly clock: Clock;
  readonly motion: Motion<Presence>;
  spawnedAt: number;
  /** The tick in which it appears at a place without having travelled there. */
  placedAt: number;
  removed = false;
  cellX = 0;
  cellY = 0;
  heading = 1;
  /** Where it went during tick `trailTick` before its present motion: triples of time, x and y. */
  trail: number[] = [];
  trailTick = -1;
  /** Its square of the roster's index, and its place in that square's list. */
  square = -1;
  placeInSquare = 0;

  constructor(clock: Clock, id: number, team: string, size: Size, solid: boolean) {
    this.id = id;
    this.team = team;
    this.size = size;
    this.solid = solid;
    this.clock = clock;
    this.motion = new Motion(this, size);
    this.spawnedAt = clock.tick;
    this.placedAt = clock.tick;
  }

  abstract get speed(): number;
  abstract get next(): Point;
  abstract get onMap(): boolean;

  get cell(): Point {
    return { x: this.cellX, y: this.cellY };
  }

  get facing(): Direction {
    return DIRECTIONS[this.heading];
  }

  get bounds(): Rect {
    return { x: this.placeAt(this.clock.tick, 0), y: this.placeAt(this.clock.tick, 1), ...this.size };
  }

  get x(): number {
    const { tick, lag, origin, tileSize } = this.clock;
    return origin.x + (this.placeAt(tick - lag, 0) + this.size.width / 2) * tileSize.width;
  }

  get y(): number {
    const { tick, lag, origin, tileSize } = this.clock;
    return origin.y + (this.placeAt(tick - lag, 1) + this.size.height / 2) * tileSize.height;
  }

  get vx(): number {
    return this.#velocity(0) * this.clock.tileSize.width;
  }

  get vy(): number {
    return this.#velocity(1) * this.clock.tileSize.height;
  }

  /** Its top-left corner along one axis (0 for x, 1 for y), at a time within the latest tick. */
  placeAt(time: number, axis: number): number {
    const { motion, trail } = this;
    if (time < motion.start && time >= this.trailTick && time < this.trailTick + 1) {
      for (let knot = 3; knot < trail.length; knot += 3) {
        if (time >= trail[knot]) continue;
        const before = trail[knot - 2 + axis];
        return (
          before + ((trail[knot + 1 + axis] - before) * (time - trail[knot - 3])) / (trail[knot] - trail[knot - 3])
        );
      }
    }
    return axis === 0 ? motion.xAt(time) : motion.yAt(time);
  }

  /** Keeps the way that it has come in this tick, up to now. Call it before replacing the motion. */
  markTrail(): void {
    const { motion, trail } = this;
    const { tick, now } = this.clock;
    if (now === tick) return;
    if (this.trailTick !== tick) {
      this.trailTick = tick;
      trail.length = 0;
      trail.push(tick, motion.xAt(tick), motion.yAt(tick));
    }
    if (motion.end > trail[trail.length - 3] && motion.end < now) trail.push(motion.end, motion.toX, motion.toY);
    trail.push(now, motion.xAt(now), motion.yAt(now));
  }

  /** Cells a second along one axis: that of the step that it is in, or else its mean over the last tick. */
  #velocity(axis: number): number {
    const { tick, tickRate } = this.clock;
    const { start, end, fromX, fromY, toX, toY } = this.motion;
    if (start < tick && tick <= end) return ((axis === 0 ? toX - fromX : toY - fromY) / (end - start)) * tickRate;
    return (this.placeAt(tick, axis) - this.placeAt(tick - 1, axis)) * tickRate;
  }
}
