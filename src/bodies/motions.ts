import type { Geometry } from '../grid/layout.js';
import type { Columns } from '../state/columns.js';
import type { Clock } from './clock.js';

/** The ticks that a step takes at a speed of 0. Unlike Infinity, it can be scaled back when the speed returns. */
export const FOREVER = 1e30;

/**
 * An earlier motion takes this many numbers: fromX, fromY, toX, toY, start, end, and the place of the one before it.
 */
const ENTRY = 7;

function along(from: number, to: number, start: number, end: number, time: number): number {
  return time >= end ? to : time <= start ? from : from + ((to - from) * (time - start)) / (end - start);
}

/**
 * Where bodies are. Each slides in a straight line from `start` to `end`, in ticks, and stands still before and after.
 * A position is worked out when it is asked for, so a body costs nothing in the ticks between two steps.
 *
 * Places are the map positions of centres. Over a seam, `to` is on the map and `from` is off it.
 */
export class Motions {
  readonly fromX = new Float64Array(0);
  readonly fromY = new Float64Array(0);
  readonly toX = new Float64Array(0);
  readonly toY = new Float64Array(0);
  readonly start = new Float64Array(0);
  readonly end = new Float64Array(0);
  /** No place of the body in the latest tick, or later, is further than this from `to` along either axis. */
  readonly travel = new Float32Array(0);
  /** Where in `trails` the motion that it had before is, if that was replaced in the latest tick; else 0. */
  readonly trail = new Int32Array(0);
  /** The motions that were replaced in the latest tick, which contacts and smoothing still need. */
  trails: number[] = [0];
  /** The slots that have a trail. */
  trailed: number[] = [];
  readonly #clock: Clock;
  readonly #geometry: Geometry;

  constructor(columns: Columns, clock: Clock, geometry: Geometry) {
    columns.numbers(this, 'motion', ['travel', 'trail']);
    this.#clock = clock;
    this.#geometry = geometry;
  }

  /** Forgets the trails of the last tick. */
  beginTick(): void {
    for (const slot of this.trailed) this.trail[slot] = 0;
    this.trailed.length = 0;
    this.trails.length = 1;
  }

  /** Has a body leave the place that it has at `start`, and come to (x, y) at `end`, the short way round. */
  slide(slot: number, x: number, y: number, start: number, end: number): void {
    const geometry = this.#geometry;
    const { tick } = this.#clock;
    let fromX = this.xAt(slot, start);
    let fromY = this.yAt(slot, start);
    let before = 0;
    if (start > tick && (this.end[slot] > tick || this.trail[slot] !== 0)) {
      const turned = this.trail[slot] !== 0;
      const isAtEnd = start >= this.end[slot];
      if (turned) before = isAtEnd ? this.travel[slot] : 2 * this.travel[slot];
      else before = Math.max(Math.abs(fromX - this.xAt(slot, tick)), Math.abs(fromY - this.yAt(slot, tick)));
      if (!turned) this.trailed.push(slot);
      this.trails.push(this.fromX[slot], this.fromY[slot], this.toX[slot], this.toY[slot]);
      this.trail[slot] = this.trails.push(this.start[slot], this.end[slot], this.trail[slot]) - ENTRY;
    }
    if (geometry.wrap) {
      fromX = x - geometry.shortX(x - fromX);
      fromY = y - geometry.shortY(y - fromY);
    }
    this.#set(slot, fromX, fromY, x, y, start, end);
    this.travel[slot] = before + Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
  }

  /** Stands a body at (x, y), as if it had been there all through the tick. */
  place(slot: number, x: number, y: number, time: number): void {
    this.#set(slot, x, y, x, y, time, time);
    this.travel[slot] = this.trail[slot] = 0;
  }

  /** Where the present motion has the body at a time. */
  xAt(slot: number, time: number): number {
    return along(this.fromX[slot], this.toX[slot], this.start[slot], this.end[slot], time);
  }

  yAt(slot: number, time: number): number {
    return along(this.fromY[slot], this.toY[slot], this.start[slot], this.end[slot], time);
  }

  /** Where the body was along one axis (0 for x, 1 for y) at a time within the latest tick, turns included. */
  placeAt(slot: number, time: number, axis: number): number {
    let entry = this.trail[slot];
    if (entry === 0 || time >= this.start[slot]) return axis === 0 ? this.xAt(slot, time) : this.yAt(slot, time);
    const { trails } = this;
    while (time < trails[entry + 4] && trails[entry + 6] !== 0) entry = trails[entry + 6];
    return along(trails[entry + axis], trails[entry + 2 + axis], trails[entry + 4], trails[entry + 5], time);
  }

  /**
   * The way that a body went in one tick, the latest, as triples of a time, x and y between which it moved evenly. Over
   * a seam the way goes on past the edge of the map.
   */
  wayIn(slot: number, tick: number): number[] {
    const { trails } = this;
    const entries: number[] = [];
    for (let entry = this.trail[slot]; entry !== 0; entry = trails[entry + 6]) entries.push(entry);
    const way = [tick, this.placeAt(slot, tick, 0), this.placeAt(slot, tick, 1)];
    const add = (time: number, x: number, y: number): void => {
      const last = way.length - 3;
      if (time <= way[last]) return;
      const geometry = this.#geometry;
      way.push(
        time,
        way[last + 1] + geometry.shortX(x - way[last + 1]),
        way[last + 2] + geometry.shortY(y - way[last + 2]),
      );
    };
    // A motion that was cut short ends where the next begins, so its own end is left out.
    for (let place = entries.length - 1; place >= 0; place--) {
      const entry = entries[place];
      const next = place > 0 ? trails[entries[place - 1] + 4] : this.start[slot];
      add(trails[entry + 4], trails[entry], trails[entry + 1]);
      if (trails[entry + 5] <= next) add(trails[entry + 5], trails[entry + 2], trails[entry + 3]);
    }
    for (const moment of [this.start[slot], this.end[slot], Infinity]) {
      const time = Math.min(moment, tick + 1);
      add(time, this.xAt(slot, time), this.yAt(slot, time));
    }
    return way;
  }

  /** Cells a tick along one axis: that of the motion that it is in, or else its mean over the last tick. */
  velocity(slot: number, axis: number): number {
    const { tick } = this.#clock;
    const start = this.start[slot];
    const end = this.end[slot];
    if (start >= end || start > tick || end <= tick - 1 || end - start > FOREVER / 1e15) return 0;
    const change = axis === 0 ? this.toX[slot] - this.fromX[slot] : this.toY[slot] - this.fromY[slot];
    return (change / (end - start)) * (end < tick ? end - Math.max(start, tick - 1) : 1);
  }

  #set(slot: number, fromX: number, fromY: number, toX: number, toY: number, start: number, end: number): void {
    this.fromX[slot] = fromX;
    this.fromY[slot] = fromY;
    this.toX[slot] = toX;
    this.toY[slot] = toY;
    this.start[slot] = start;
    this.end[slot] = end;
  }
}
