import type { Rect } from './geometry.js';
import type { MoveMap } from './move-map.js';

/**
 * Which positions are connected, one-way rules aside. Only `'always'` lets a diagonal step join what straight steps
 * do not.
 *
 * Each position has a label, and labels are merged in a union-find forest. An opened position merges its neighbours.
 * A closed one floods from all its neighbours at once until at most one flood is still going, so that it costs the
 * way round the new wall, or the smaller part of a split region, and not the map.
 */
export class Regions {
  readonly #map: MoveMap;
  readonly #neighbours: Int32Array;
  /** 0 where the body does not fit. */
  readonly #labels: Int32Array;
  #parents: number[] = [];
  /** By root label: an index that no position of the region comes before. */
  #firsts: number[] = [];
  /** The positions that repairs may yet visit, over all edits, before labelling afresh is the better deal. */
  #allowance = 0;
  #seen = -1;

  constructor(map: MoveMap) {
    this.#map = map;
    this.#neighbours = map.offsets.slice(0, map.diagonals === 'always' ? 8 : 4);
    this.#labels = new Int32Array(map.ground.length);
  }

  /** Catches up with the map, which must itself be fresh. */
  refresh(): void {
    const { edits } = this.#map;
    if (this.#seen === edits.version) return;
    if (!edits.since(this.#seen).every((block) => this.#mend(block))) this.#labelAll();
    this.#seen = edits.version;
  }

  /** A number that connected positions share until the next edit; 0 where the body does not fit. */
  at(index: number): number {
    return this.#root(this.#labels[index]);
  }

  /** The first position of an open position's region, rows first. Unlike `at`, it does not depend on past edits. */
  firstOf(index: number): number {
    const root = this.at(index);
    while (this.at(this.#firsts[root]) !== root) this.#firsts[root]++;
    return this.#firsts[root];
  }

  #root(label: number): number {
    const parents = this.#parents;
    while (parents[label] !== label) {
      parents[label] = parents[parents[label]];
      label = parents[label];
    }
    return label;
  }

  #newLabel(first: number): number {
    this.#firsts.push(first);
    return this.#parents.push(this.#parents.length) - 1;
  }

  /** Merges two labels and gives the root: the older of the two. */
  #merge(one: number, other: number): number {
    const older = Math.min(this.#root(one), this.#root(other));
    const newer = Math.max(this.#root(one), this.#root(other));
    this.#parents[newer] = older;
    this.#firsts[older] = Math.min(this.#firsts[older], this.#firsts[newer]);
    return older;
  }

  #labelAll(): void {
    const { ground, stride } = this.#map;
    this.#parents = [0];
    this.#firsts = [0];
    if (this.#seen >= 0) this.#labels.fill(0);
    for (let row = stride; row < ground.length - stride; row += stride) this.#labelRow(row, row + stride);
    this.#allowance = ground.length;
  }

  /** A row takes over the labels of the row above, so only the places where the two differ need a look. */
  #labelRow(first: number, end: number): void {
    const { ground, groundWords, stride } = this.#map;
    const labels = this.#labels.copyWithin(first, first - stride, first);
    for (let word = first; word < end; word += 4) {
      if (groundWords.getInt32(word, true) === groundWords.getInt32(word - stride, true)) continue;
      for (let index = word; index < word + 4 && index < end; index++) {
        if (ground[index] === 0) labels[index] = 0;
        else if (labels[index] === 0) {
          if (ground[index + 1] === 0) labels[index + 1] = 0;
          this.#open(index);
        }
      }
    }
  }

  /** Applies a block's changes one position at a time. False once the allowance is spent. */
  #mend({ x, y, width, height }: Rect): boolean {
    const map = this.#map;
    const labels = this.#labels;
    if (width * height * 8 > this.#allowance) return false;
    for (let row = y; row < y + height; row++) {
      for (let index = map.indexOf(x, row), end = index + width; index < end; index++) {
        if ((map.ground[index] === 0) === (labels[index] === 0)) continue;
        if (labels[index] === 0) this.#open(index);
        else this.#close(index);
        if (this.#allowance < 0) return false;
      }
    }
    return true;
  }

  #open(index: number): void {
    const labels = this.#labels;
    const neighbours = this.#neighbours;
    let label = 0;
    for (let direction = 0; direction < neighbours.length; direction++) {
      const other = labels[index + neighbours[direction]];
      if (other !== 0 && other !== label) label = this.#merge(label || other, other);
    }
    label ||= this.#newLabel(index);
    labels[index] = label;
    if (index < this.#firsts[label]) this.#firsts[label] = index;
  }

  #close(index: number): void {
    const labels = this.#labels;
    const neighbours = this.#neighbours;
    const old = this.at(index);
    const firstFlood = this.#parents.length;
    const queue: number[] = [];
    /** By flood, at its root: its positions that are still in the queue. */
    const waiting: number[] = [];
    labels[index] = 0;
    for (const offset of neighbours) {
      if (labels[index + offset] === 0) continue;
      labels[index + offset] = this.#newLabel(this.#firsts[old]);
      queue.push(index + offset);
      waiting.push(1);
    }
    let head = 0;
    for (let going = queue.length; going > 1; head++) {
      let flood = this.at(queue[head]);
      for (let direction = 0; direction < neighbours.length; direction++) {
        const next = queue[head] + neighbours[direction];
        if (labels[next] === 0) continue;
        if (labels[next] < firstFlood) {
          labels[next] = flood;
          queue.push(next);
          waiting[flood - firstFlood]++;
        } else if (this.at(next) !== flood) {
          const together = waiting[flood - firstFlood] + waiting[this.at(next) - firstFlood];
          flood = this.#merge(flood, labels[next]);
          waiting[flood - firstFlood] = together;
          going--;
        }
      }
      if (--waiting[flood - firstFlood] === 0) going--;
    }
    // The flood that is still going holds all that kept the old label.
    if (head < queue.length) this.#merge(old, labels[queue[head]]);
    this.#allowance -= 64 + queue.length;
  }
}
