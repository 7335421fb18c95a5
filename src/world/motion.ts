import { type Size, STEP_X, STEP_Y } from '../grid/geometry.js';

/** Rounding in times (ticks) and places (cells) stays far below this. */
export const SLACK = 1e-7;

/** A box that slides in a straight line from `start` to `end`, in ticks, and stands still before and after. */
export class Motion<Owner = unknown> {
  owner: Owner;
  readonly width: number;
  readonly height: number;
  // Declared with no value, so that V8 keeps the usual whole numbers in the object and does not box each one.
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
  start: number;
  end: number;
  /** The direction of a step, or -1 for a wait. */
  direction = -1;

  constructor(owner: Owner, size: Size) {
    this.owner = owner;
    this.width = size.width;
    this.height = size.height;
    this.fromX = this.fromY = this.toX = this.toY = this.start = this.end = 0;
  }

  /** Makes this one step, or one wait. `pace` is the ticks that a straight step takes. */
  set(x: number, y: number, direction: number, start: number, pace: number): this {
    const end = start + (direction > 3 ? pace * Math.SQRT2 : pace);
    const whole = Math.round(end);
    this.fromX = x;
    this.fromY = y;
    this.toX = direction < 0 ? x : x + STEP_X[direction];
    this.toY = direction < 0 ? y : y + STEP_Y[direction];
    this.start = start;
    // Seven steps of 60/7 ticks end on the tick, not a rounding error after it.
    this.end = Math.abs(end - whole) < 1e-10 ? whole : end;
    this.direction = direction;
    return this;
  }

  own(owner: Owner): this {
    this.owner = owner;
    return this;
  }

  xAt(time: number): number {
    return this.fromX + (this.toX - this.fromX) * this.#progress(time);
  }

  yAt(time: number): number {
    return this.fromY + (this.toY - this.fromY) * this.#progress(time);
  }

  #progress(time: number): number {
    return time >= this.end ? 1 : time <= this.start ? 0 : (time - this.start) / (this.end - this.start);
  }
}

/** Whether box `a`, whose corner is (x, y) from that of box `b`, overlaps it. A `margin` above 0 lets touching count. */
export function overlaps(a: Size, b: Size, x: number, y: number, margin = -SLACK): boolean {
  return x > -a.width - margin && x < b.width + margin && y > -a.height - margin && y < b.height + margin;
}

/** Whether box `a` overlaps box `b` at any moment while its corner slides from (x0, y0) to (x1, y1), measured from b's. */
export function sweeps(a: Size, b: Size, x0: number, y0: number, x1: number, y1: number): boolean {
  let enter = 0;
  let leave = 1;
  for (let axis = 0; axis < 2; axis++) {
    const from = axis === 0 ? x0 : y0;
    const change = (axis === 0 ? x1 : y1) - from;
    const low = SLACK - (axis === 0 ? a.width : a.height) - from;
    const high = (axis === 0 ? b.width : b.height) - SLACK - from;
    if (change === 0) {
      if (low >= 0 || high <= 0) return false;
    } else {
      enter = Math.max(enter, (change > 0 ? low : high) / change);
      leave = Math.min(leave, (change > 0 ? high : low) / change);
    }
  }
  return enter < leave;
}

function meetBetween(a: Motion, b: Motion, from: number, to: number): boolean {
  return sweeps(
    a,
    b,
    a.xAt(from) - b.xAt(from),
    a.yAt(from) - b.yAt(from),
    a.xAt(to) - b.xAt(to),
    a.yAt(to) - b.yAt(to),
  );
}

/** Whether two planned motions overlap during the time that they share. */
export function clash(a: Motion, b: Motion): boolean {
  const from = Math.max(a.start, b.start);
  const to = Math.min(a.end, b.end);
  return to - from > SLACK && meetBetween(a, b, from, to);
}

/** Whether `step` runs into a body that finishes the motion it is in and then stands for ever. */
export function hits(step: Motion, body: Motion): boolean {
  if (overlaps(step, body, step.toX - body.toX, step.toY - body.toY)) return true;
  if (body.end <= step.start) {
    return sweeps(step, body, step.fromX - body.toX, step.fromY - body.toY, step.toX - body.toX, step.toY - body.toY);
  }
  const first = Math.min(step.end, body.end);
  return meetBetween(step, body, step.start, first) || meetBetween(step, body, first, Math.max(step.end, body.end));
}
