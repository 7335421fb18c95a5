import type { Rect } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import { Frontier } from './frontier.js';

/** A walk's end: the distance that it starts the wave with, and the place of its goal in the field's list. */
export interface Arrival {
  readonly start: number;
  readonly place: number;
}

/**
 * Dijkstra's search backwards from the goals, which can stop anywhere and be mended after edits.
 *
 * A position's distance is the least of its own start value and, over its exits, the neighbour's distance plus the
 * step. Rounded addition keeps order, so those equations have one solution even in floating point, and every order of
 * work ends on the same bits. Mending forgets the distances that no exit bears out any more, then spreads into the gap
 * from its rim. It does badly where one door carries most of the map, and there it starts again instead.
 */
export class Wave {
  /** By position. Those up to `settled` are final; the rest are too high or Infinity. */
  readonly distances: Float64Array;
  settled = -Infinity;
  /** Positions looked at so far. */
  work = 0;
  readonly #map: MoveMap;
  readonly #limit: number;
  readonly #frontier: Frontier;
  /** The best goal of each position at which a walk may end. */
  starts: ReadonlyMap<number, Arrival> = new Map();
  /** Positions whose distance may have lost its support, and those that may have a better one to gain. */
  #suspects: number[] = [];
  #gaps: number[] = [];
  /** Positions spread from since the start, and how many more a mending may forget before starting again is cheaper. */
  #spread = 0;
  #patience = 0;
  /** The furthest distance spread from and the cheapest step since the start, which bound the area written to. */
  #furthest = -Infinity;
  #cheapest = Infinity;

  constructor(map: MoveMap, limit: number) {
    this.#map = map;
    this.#limit = Math.min(limit, Number.MAX_VALUE);
    this.distances = new Float64Array(map.ground.length).fill(Infinity);
    this.#frontier = new Frontier(this.distances);
  }

  /** Forgets everything and begins at the given positions. */
  restart(starts = this.starts): void {
    this.#erase();
    this.starts = starts;
    this.#frontier.clear();
    this.#suspects = [];
    this.#gaps = [];
    this.#spread = 0;
    this.settled = this.#furthest = -Infinity;
    this.#cheapest = Infinity;
    for (const index of starts.keys()) this.#seed(index);
  }

  /** Notes the blocks in which the map changed. The mending is done by `run`. */
  mend(blocks: readonly Rect[]): void {
    this.settled = -Infinity;
    this.#patience = 64 + Math.min(this.#spread, this.distances.length) / 8;
    if (blocks.reduce((area, { width, height }) => area + width * height, 0) > 4 * this.#patience) {
      this.restart();
      return;
    }
    for (const { x, y, width, height } of blocks) {
      for (let row = y; row < y + height; row++) {
        for (let index = this.#map.indexOf(x, row), end = index + width; index < end; index++) {
          this.#suspects.push(index);
          this.#gaps.push(index);
        }
      }
    }
  }

  /** Works until the distance of `target` is final, or `work` reaches `until`. Position 0 is final last of all. */
  run(target: number, until: number): void {
    const { leastCost, mostCost, oneWay } = this.#map;
    const frontier = this.#frontier;
    for (; this.#suspects.length + this.#gaps.length > 0; this.work++) {
      if (this.work >= until) return;
      if (this.#suspects.length > 0) this.#doubt(this.#suspects.pop() as number);
      else this.#refill(this.#gaps.pop() as number);
    }
    frontier.fit(leastCost, mostCost);
    this.#cheapest = Math.min(this.#cheapest, leastCost);
    const plain = leastCost === 1 && mostCost === 1 && !oneWay;
    while (frontier.seek()) {
      const { level, taken, mask } = frontier;
      this.settled = (level + 1) / frontier.scale;
      if (this.distances[target] <= this.settled || this.work >= until) return;
      const end = Math.min(frontier.counts[level & mask], taken + until - this.work) | 0;
      const list = frontier.lists[level & mask];
      if (plain && level + 3 < this.#limit) this.#spreadPlain(list, taken, end);
      else this.#spreadAny(list, taken, end);
      frontier.taken = end;
      this.work += end - taken;
      this.#spread += end - taken;
      if (this.settled > this.#furthest) this.#furthest = this.settled;
    }
    this.settled = Infinity;
  }

  /** The distance of a position if it leaves in the given direction. */
  through(index: number, direction: number): number {
    const { exits, offsets, costs, ground } = this.#map;
    if (((exits[index] >> direction) & 1) === 0) return Infinity;
    const next = index + offsets[direction];
    return this.distances[next] + costs[ground[next]] * (direction < 4 ? 1 : Math.SQRT2);
  }

  /** The distance of a position if the walk ends there. */
  startOf(index: number): number {
    return this.#map.ground[index] === 0 ? Infinity : (this.starts.get(index)?.start ?? Infinity);
  }

  #seed(index: number): void {
    const start = this.startOf(index);
    if (start >= this.distances[index] || start > this.#limit) return;
    this.#frontier.rewind();
    this.distances[index] = start;
    this.#frontier.add(index, start);
  }

  #doubt(index: number): void {
    const { distances } = this;
    const distance = distances[index];
    if (distance === Infinity) return;
    for (let direction = 0; direction < 8; direction++) if (this.through(index, direction) <= distance) return;
    if (this.startOf(index) <= distance) return;
    this.#frontier.rewind();
    distances[index] = Infinity;
    this.#gaps.push(index);
    const { offsets, exits } = this.#map;
    for (let direction = 0; direction < 8; direction++) {
      const before = index - offsets[direction];
      if ((exits[before] >> direction) & 1 && distances[before] > distance) this.#suspects.push(before);
    }
    if (--this.#patience < 0) this.restart();
  }

  /** Has the wave spread again from each neighbour that would improve a position: a later edit may take the best away. */
  #refill(index: number): void {
    this.#seed(index);
    for (let direction = 0; direction < 8; direction++) {
      if (this.through(index, direction) >= this.distances[index]) continue;
      const source = index + this.#map.offsets[direction];
      this.#frontier.rewind();
      this.#frontier.add(source, this.distances[source]);
    }
  }

  /** A small wave on a large map is wiped in a box round each start, not by a pass over the whole array. */
  #erase(): void {
    const { distances } = this;
    const { stride } = this.#map;
    let spare = distances.length;
    for (const [index, { start }] of this.starts) {
      const steps = start < this.#furthest ? Math.ceil((this.#furthest - start) / this.#cheapest) + 1 : 0;
      spare -= (2 * steps + 1) * (2 * steps + 32);
      if (spare < 0) {
        distances.fill(Infinity);
        return;
      }
      for (let middle = index - steps * stride; middle <= index + steps * stride; middle += stride) {
        distances.fill(Infinity, Math.max(0, middle - steps), Math.max(0, middle + steps + 1));
      }
    }
  }

  #spreadAny(list: number[], start: number, end: number): void {
    const { distances } = this;
    const { exits, stride, costs, ground, oneWay } = this.#map;
    const frontier = this.#frontier;
    const { lists, counts, mask, scale, level } = frontier;
    const floor = level / scale;
    const ceiling = Math.min(this.#limit, (level + mask + 1) / scale);
    for (let item = start; item < end; item++) {
      const index = list[item];
      const here = distances[index];
      // It was improved after it was listed, and has been spread from.
      if (here < floor) continue;
      const cost = costs[ground[index]];
      const open = oneWay ? this.#entrances(index) : exits[index];
      const straight = here + cost;
      const diagonal = here + cost * Math.SQRT2;
      if (diagonal >= ceiling) {
        this.#spreadFar(index, open, straight, diagonal);
        continue;
      }
      let slot = Math.floor(straight * scale) & mask;
      counts[slot] = offer(distances, lists[slot], counts[slot], index, open, straight, 1, stride);
      if (open < 16) continue;
      slot = Math.floor(diagonal * scale) & mask;
      counts[slot] = offer(distances, lists[slot], counts[slot], index, open >> 4, diagonal, stride + 1, stride - 1);
    }
  }

  /** For steps that may land beyond the ring or the limit. */
  #spreadFar(index: number, open: number, straight: number, diagonal: number): void {
    for (let direction = 0; open >> direction !== 0; direction++) {
      const before = index + this.#map.offsets[direction];
      const distance = direction < 4 ? straight : diagonal;
      if (((open >> direction) & 1) === 0 || distance >= this.distances[before] || distance > this.#limit) continue;
      this.distances[before] = distance;
      this.#frontier.add(before, distance);
    }
  }

  /** The same as `#spreadAny`, where every position costs 1 and every step can be taken back. */
  #spreadPlain(list: number[], start: number, end: number): void {
    const { distances } = this;
    const { exits, stride } = this.#map;
    const { lists, counts, level } = this.#frontier;
    const near = lists[(level + 1) & 3];
    const far = lists[(level + 2) & 3];
    let nearCount = counts[(level + 1) & 3];
    let farCount = counts[(level + 2) & 3];
    for (let item = start; item < end; item++) {
      const index = list[item];
      const here = distances[index];
      const open = exits[index];
      nearCount = offer(distances, near, nearCount, index, open, here + 1, 1, stride);
      if (open < 16) continue;
      const diagonal = here + Math.SQRT2;
      if (diagonal < level + 2) {
        nearCount = offer(distances, near, nearCount, index, open >> 4, diagonal, stride + 1, stride - 1);
      } else {
        farCount = offer(distances, far, farCount, index, open >> 4, diagonal, stride + 1, stride - 1);
      }
    }
    counts[(level + 1) & 3] = nearCount;
    counts[(level + 2) & 3] = farCount;
  }

  /** Bit `d` is set if the neighbour in direction `d` may step here. */
  #entrances(index: number): number {
    const { exits, offsets } = this.#map;
    let open = 0;
    for (let direction = 0; direction < 8; direction++) {
      open |= ((exits[index + offsets[direction]] >> (direction ^ 2)) & 1) << direction;
    }
    return open;
  }
}

/**
 * Offers a distance to the four neighbours at `+first`, `+second`, `-first` and `-second`, as the low bits of `open`
 * allow. Those that take it join the list, whose new count is returned. The innermost loop, so it is unrolled.
 */
function offer(
  distances: Float64Array,
  list: number[],
  count: number,
  index: number,
  open: number,
  distance: number,
  first: number,
  second: number,
): number {
  if (distance < distances[index + first] && open & 1) {
    distances[index + first] = distance;
    list[count++] = index + first;
  }
  if (distance < distances[index - first] && open & 4) {
    distances[index - first] = distance;
    list[count++] = index - first;
  }
  if (distance < distances[index + second] && open & 2) {
    distances[index + second] = distance;
    list[count++] = index + second;
  }
  if (distance < distances[index - second] && open & 8) {
    distances[index - second] = distance;
    list[count++] = index - second;
  }
  return count;
}
