import { type Bodies, MAX_BODIES, ON_LINK } from '../../bodies/bodies.js';
import { overlaps, SLACK, sweep } from '../../bodies/overlap.js';
import type { Size } from '../../grid/geometry.js';
import { resized } from '../../resized.js';

/** A body that slides in a straight line from `start` to `end`, and then stands for ever. */
interface Slide {
  slot: number;
  size: Size;
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
  start: number;
  end: number;
}

/**
 * Where solid bodies are: for each cell, a linked list of those whose motion passes over it.
 *
 * Safety rests on one rule: a step is granted only if it hits nobody, supposing that everyone finishes the step that
 * they are in and then stands for ever. A bot that is off its lane also keeps its node, to which it will come.
 */
export class Occupancy {
  readonly #bodies: Bodies;
  /** Each cell's first entry. Entry 0 ends a list. Made with the first solid body. */
  #heads = new Int32Array(0);
  readonly #tilesAcross: number;
  /** An entry takes two numbers: the place of the next in its list, and a slot. */
  #entries = new Int32Array(128);
  #used = 2;
  #free = 0;
  /** The cells that `#cover` has listed. */
  readonly #cells: number[] = [];
  readonly #slide: Slide;

  constructor(bodies: Bodies) {
    this.#bodies = bodies;
    this.#tilesAcross = (bodies.geometry.width + 3) >> 2;
    this.#slide = { slot: 0, size: bodies.geometry, fromX: 0.5, fromY: 0.5, toX: 0.5, toY: 0.5, start: 0.5, end: 0.5 };
  }

  /** Enters a solid body. Its motion and node must not change until it is removed. */
  add(slot: number): void {
    if (this.#heads.length === 0)
      this.#heads = new Int32Array(this.#cellAt(0, (this.#bodies.geometry.height + 3) & ~3));
    for (let count = this.#coverBody(slot); count-- > 0; ) this.#link(slot, this.#cells[count]);
  }

  remove(slot: number): void {
    for (let count = this.#coverBody(slot); count-- > 0; ) this.#unlink(slot, this.#cells[count]);
  }

  /**
   * Takes bots off the cells that they have left, where their last motion was a plain step that ended before this tick.
   * A plain step is one to a side, by a body of at most one cell, between the centres of square cells, and not over a
   * seam.
   */
  leaveBehind(slots: readonly number[]): void {
    const { motions, clock, solid, offLane, mover } = this.#bodies;
    const { fromX, fromY, toX, toY, end } = motions;
    for (const slot of slots) {
      if (end[slot] > clock.tick || solid[slot] === 0 || offLane[slot] !== 0 || !mover[slot].takesPlainSteps) continue;
      if (!this.#leaveLastCell(slot)) continue;
      fromX[slot] = toX[slot];
      fromY[slot] = toY[slot];
    }
  }

  /**
   * Does the work of `remove` and `add` for a bot that is about to take a plain step. Returns false, and does nothing,
   * if its last motion was not that simple.
   */
  noteStep(slot: number, across: number, down: number): boolean {
    const { toX, toY } = this.#bodies.motions;
    if (!this.#leaveLastCell(slot)) return false;
    this.#link(slot, this.#cellAt((toX[slot] + across) | 0, (toY[slot] + down) | 0));
    return true;
  }

  /** `blockerOfSlide` for a plain step onto the node `next`. Most others there are settled by where they are going. */
  blockerOfStep(slot: number, direction: number, next: number, start: number, end: number, all?: number[]): number {
    const bodies = this.#bodies;
    const { motions, geometry, size, offLane, tracked, node, mover } = bodies;
    const across = geometry.moveX[direction];
    const down = geometry.moveY[direction];
    const x = motions.toX[slot] + across;
    const y = motions.toY[slot] + down;
    if (bodies.touchesRound) return this.blockerOfSlide(slot, x, y, start, end, all);
    const entries = this.#entries;
    let blocker = 0;
    // Only a body that does not fill its cell can have another in that same cell in front of it.
    for (let back = size[slot].width * size[slot].height === 1 ? 0 : 1; back >= 0; back--) {
      const cell = this.#cellAt((x - back * across) | 0, (y - back * down) | 0);
      for (let entry = this.#heads[cell]; entry !== 0; entry = entries[entry]) {
        const other = entries[entry + 1];
        if (other === slot || other === blocker) continue;
        const isSmall = (offLane[other] | tracked[other]) === 0 && mover[other].takesPlainSteps;
        if (!isSmall || node[other] !== next) {
          if (isSmall && motions.end[other] <= start) continue;
          const isInLine =
            isSmall &&
            node[other] === 2 * next - node[slot] &&
            motions.fromX[other] === x &&
            motions.fromY[other] === y;
          if (isInLine && motions.start[other] <= start && motions.end[other] <= end) continue;
          if (this.timeOfHit(slot, x, y, start, end, other) === Infinity) continue;
        }
        if (blocker !== 0) return this.blockerOfSlide(slot, x, y, start, end, all);
        blocker = other;
      }
    }
    if (blocker !== 0) all?.push(blocker);
    return blocker;
  }

  /**
   * The oldest body that a bot would hit if it slid from where it is at `start` to (x, y); or 0. Each is put in `all`.
   */
  blockerOfSlide(slot: number, x: number, y: number, start: number, end: number, all?: number[]): number {
    return this.#firstHitBy(this.#slideOf(slot, x, y, start, end), all);
  }

  /** The time at which such a slide would hit one body. Infinity if it would not. */
  timeOfHit(slot: number, x: number, y: number, start: number, end: number, other: number): number {
    return this.#hit(this.#slideOf(slot, x, y, start, end), other);
  }

  /** The oldest body, other than `except`, that is on a place at `time`, or will pass over it; or 0. */
  occupantOf(x: number, y: number, size: Size, except: number, time: number, all?: number[]): number {
    const slide = this.#slide;
    slide.slot = except;
    slide.size = size;
    slide.fromX = slide.toX = x;
    slide.fromY = slide.toY = y;
    slide.start = slide.end = time;
    return this.#firstHitBy(slide, all);
  }

  /** Whether a bot would overlap a round body if it stood at (x, y), whoever else is there. */
  hasRoundBodyAt(slot: number, x: number, y: number, time: number): boolean {
    const others: number[] = [];
    this.occupantOf(x, y, this.#bodies.size[slot], slot, time, others);
    return others.some((other) => this.#bodies.round[other]);
  }

  /** The other bodies that have a cell in common with one that has been added, in order of slot. */
  sharing(slot: number): number[] {
    return this.#listed(slot, this.#coverBody(slot));
  }

  /** The other bodies that stand within a cell of one that has been added, in order of slot. */
  beside(slot: number): number[] {
    const { motions, size } = this.#bodies;
    const [x, y] = [motions.toX[slot], motions.toY[slot]];
    return this.#listed(slot, this.#cover(size[slot], x - 1, y - 1, x + 1, y + 1, 0));
  }

  /**
   * A body that stands where a bot would be on a node, or 0. Those that hold their ground come before the others. This
   * is a quick look for planning: it goes by whole cells.
   */
  standingIn(slot: number, node: number): number {
    if (this.#heads.length === 0) return 0;
    const { mover, size, motions, clock, tracked, holding, speed, geometry } = this.#bodies;
    const own = mover[slot];
    const isOneCell = own.size.width * own.size.height === 1 && !geometry.hex;
    if (isOneCell) this.#cells[0] = this.#cellAt(own.graph.xOf(node), own.graph.yOf(node));
    if (isOneCell && this.#heads[this.#cells[0]] === 0) return 0;
    const x = own.centerX(node);
    const y = own.centerY(node);
    let found = 0;
    for (let count = isOneCell ? 1 : this.#cover(size[slot], x, y, x, y, 0); count-- > 0; ) {
      for (let entry = this.#heads[this.#cells[count]]; entry !== 0; entry = this.#entries[entry]) {
        const other = this.#entries[entry + 1];
        const isFixed = tracked[other] === 1 || speed[other] === 0;
        if (other === slot || (!isFixed && motions.end[other] > clock.tick)) continue;
        const across = geometry.shortX(x - motions.toX[other]);
        if (!overlaps(geometry, size[slot], size[other], across, geometry.shortY(y - motions.toY[other]))) continue;
        const rank = isFixed || holding[other] ? other + MAX_BODIES * 2 : other;
        found = Math.max(found, rank);
      }
    }
    return found % (MAX_BODIES * 2);
  }

  /** Neighbours mostly share a line of the processor's cache, because cells are stored in tiles of 4×4. */
  #cellAt(x: number, y: number): number {
    return (((y >> 2) * this.#tilesAcross + (x >> 2)) << 4) | ((y & 3) << 2) | (x & 3);
  }

  /** Returns false, and does nothing, unless a small body's motion is a plain step or a stand. */
  #leaveLastCell(slot: number): boolean {
    const { fromX, fromY, toX, toY } = this.#bodies.motions;
    const { width, height } = this.#bodies.geometry;
    const x = fromX[slot];
    const y = fromY[slot];
    const length = Math.abs(x - toX[slot]) + Math.abs(y - toY[slot]);
    if (length === 0) return true;
    if (length !== 1 || x - (x | 0) !== 0.5 || x > width || y > height || y < 0) return false;
    this.#unlink(slot, this.#cellAt(x | 0, y | 0));
    return true;
  }

  #link(slot: number, cell: number): void {
    let entry = this.#free;
    if (entry !== 0) this.#free = this.#entries[entry];
    else {
      entry = this.#used;
      this.#used += 2;
      if (entry === this.#entries.length) this.#entries = resized(this.#entries, entry + 2 * (entry >> 3));
    }
    this.#entries[entry] = this.#heads[cell];
    this.#entries[entry + 1] = slot;
    this.#heads[cell] = entry;
  }

  #unlink(slot: number, cell: number): void {
    const entries = this.#entries;
    let before = 0;
    let entry = this.#heads[cell];
    for (; entries[entry + 1] !== slot; entry = entries[entry]) before = entry;
    if (before === 0) this.#heads[cell] = entries[entry];
    else entries[before] = entries[entry];
    entries[entry] = this.#free;
    this.#free = entry;
  }

  #listed(slot: number, cells: number): number[] {
    const others: number[] = [];
    for (let count = cells; count-- > 0; ) {
      for (let entry = this.#heads[this.#cells[count]]; entry !== 0; entry = this.#entries[entry]) {
        const other = this.#entries[entry + 1];
        if (other !== slot && !others.includes(other)) others.push(other);
      }
    }
    return others.sort((one, other) => one - other);
  }

  #slideOf(slot: number, x: number, y: number, start: number, end: number): Slide {
    const { motions, size, geometry } = this.#bodies;
    const slide = this.#slide;
    slide.slot = slot;
    slide.size = size[slot];
    slide.fromX = x - geometry.shortX(x - motions.xAt(slot, start));
    slide.fromY = y - geometry.shortY(y - motions.yAt(slot, start));
    slide.toX = x;
    slide.toY = y;
    slide.start = start;
    slide.end = end;
    return slide;
  }

  #firstHitBy(slide: Slide, all?: number[]): number {
    const { id } = this.#bodies;
    const { size, fromX, fromY, toX, toY } = slide;
    let first = 0;
    for (let count = this.#heads.length === 0 ? 0 : this.#cover(size, fromX, fromY, toX, toY, 0); count-- > 0; ) {
      for (let entry = this.#heads[this.#cells[count]]; entry !== 0; entry = this.#entries[entry]) {
        const other = this.#entries[entry + 1];
        if (other === slide.slot || other === first || this.#hit(slide, other) === Infinity) continue;
        if (first === 0 || id[other] < id[first]) first = other;
        if (all && !all.includes(other)) all.push(other);
      }
    }
    return this.#bodies.touchesRound ? this.#roundHitBy(slide, first, all) : first;
  }

  /**
   * Bots that move freely are in no lists here, since they move all the time. They count as boxes, and after the
   * others.
   */
  #roundHitBy(slide: Slide, box: number, all?: number[]): number {
    const bodies = this.#bodies;
    const { size, fromX, fromY, toX, toY } = slide;
    const reach = (Math.max(size.width, size.height) + Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY))) / 2;
    const [x, y] = [(fromX + toX) / 2, (fromY + toY) / 2];
    const hit: number[] = [];
    bodies.index.visit(x - reach, y - reach, x + reach, y + reach, (other) => {
      if (bodies.round[other] & bodies.solid[other] && other !== slide.slot && this.#hit(slide, other) < Infinity)
        hit.push(other);
    });
    hit.sort((one, other) => one - other);
    all?.push(...hit);
    return box || (hit[0] ?? 0);
  }

  /** When a slide first overlaps another body or, if it only ends on a node that the other keeps, its end. */
  #hit({ size, fromX, fromY, toX, toY, start, end }: Slide, other: number): number {
    const bodies = this.#bodies;
    const { geometry, motions } = bodies;
    const otherSize = bodies.size[other];
    // A tracked object is taken to stand where it was last read, and a round bot where its short move ends.
    const isStill = bodies.tracked[other] | bodies.round[other];
    const otherEnd = isStill ? -1 : motions.end[other];
    const otherStart = isStill ? -1 : motions.start[other];
    let x = geometry.shortX(fromX - (otherEnd < 0 ? motions.toX[other] : motions.xAt(other, start)));
    let y = geometry.shortY(fromY - (otherEnd < 0 ? motions.toY[other] : motions.yAt(other, start)));
    if (overlaps(geometry, size, otherSize, x, y)) {
      // The game may put a tracked object on top of a bot, which is then free to move away.
      const isAway = otherEnd < 0 && (toX - fromX) * x + (toY - fromY) * y >= -SLACK && end > start;
      // On a narrow map that wraps, the way out on one side may be the way in on the other.
      const after = geometry.length(geometry.shortX(x + toX - fromX), geometry.shortY(y + toY - fromY));
      return isAway && after >= geometry.length(x, y) - SLACK ? Infinity : start;
    }
    // Both move evenly between the moments at which either starts or stops.
    for (let time = start; time < end || time < otherEnd; ) {
      let until = time < end ? end : otherEnd;
      if (otherEnd > time && otherEnd < until) until = otherEnd;
      if (otherStart > time && otherStart < until) until = otherStart;
      const share = time < end ? (until - time) / (end - start) : 0;
      const dx = (toX - fromX) * share - (time < otherEnd ? motions.xAt(other, until) - motions.xAt(other, time) : 0);
      const dy = (toY - fromY) * share - (time < otherEnd ? motions.yAt(other, until) - motions.yAt(other, time) : 0);
      const hit = sweep(geometry, size, otherSize, x, y, dx, dy);
      if (hit < Infinity) return time + hit * (until - time);
      x += dx;
      y += dy;
      time = until;
    }
    if (bodies.offLane[other] === 0) return Infinity;
    const node = bodies.node[other];
    x = geometry.shortX(fromX - bodies.mover[other].centerX(node));
    y = geometry.shortY(fromY - bodies.mover[other].centerY(node));
    // One that comes out of a link may do so at any time, so nobody may even pass its exit.
    const share = bodies.offLane[other] === ON_LINK ? 0 : 1;
    const [dx, dy] = [toX - fromX, toY - fromY];
    const hit = sweep(geometry, size, otherSize, x + dx * share, y + dy * share, dx * (1 - share), dy * (1 - share));
    return hit < Infinity ? end : Infinity;
  }

  #coverBody(slot: number): number {
    const { motions, size, tracked, offLane, mover, node } = this.#bodies;
    const toX = motions.toX[slot];
    const toY = motions.toY[slot];
    if (tracked[slot]) return this.#cover(size[slot], toX, toY, toX, toY, 0);
    const count = this.#cover(size[slot], motions.fromX[slot], motions.fromY[slot], toX, toY, 0);
    if (offLane[slot] === 0) return count;
    const [x, y] = [mover[slot].centerX(node[slot]), mover[slot].centerY(node[slot])];
    return this.#cover(size[slot], x, y, x, y, count);
  }

  /** Lists the unit squares of map positions that a slide passes over, after the first `count`. Gives the new count. */
  #cover({ width, height }: Size, fromX: number, fromY: number, toX: number, toY: number, count: number): number {
    const { geometry } = this.#bodies;
    const cells = this.#cells;
    const halfWidth = (geometry.hex ? Math.max(width, height) : width) / 2 - SLACK / 2;
    const halfHeight = (geometry.hex ? Math.max(width, height) : height) / 2 - SLACK / 2;
    let left = Math.floor(Math.min(fromX, toX) - halfWidth);
    let top = Math.floor(Math.min(fromY, toY) - halfHeight);
    let right = Math.floor(Math.max(fromX, toX) + halfWidth);
    let bottom = Math.floor(Math.max(fromY, toY) + halfHeight);
    if (!geometry.wrapsX) {
      left = Math.max(left, 0);
      right = Math.min(right, geometry.width - 1);
    }
    if (!geometry.wrapsY) {
      top = Math.max(top, 0);
      bottom = Math.min(bottom, geometry.height - 1);
    }
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) cells[count++] = this.#cellAt(geometry.wrapX(x), geometry.wrapY(y));
    }
    return count;
  }
}
