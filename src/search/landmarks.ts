import type { Point } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import type { Regions } from '../grid/regions.js';

const COUNT = 12;
const FARTHEST = 0xffff;

/** Measures the cost from every position to the nearest of some goals. A field is one. */
export interface Gauge {
  setGoals(goals: Point[]): void;
  advance(work: number): boolean;
  distanceAtIndex(index: number): number;
}

/**
 * The cost from every position to a few far-flung ones. A position that is 90 from a landmark is at least 70 from one
 * that is 20 from it, whatever walls lie between, and that is a far better estimate than a straight line.
 *
 * Each region has landmarks of its own, each as far as can be from those before it. Costs are rounded down to 16 bits.
 */
export class Landmarks {
  /** The version of the map that they describe. */
  readonly version: number;
  readonly #table: Uint16Array;
  /** The cost that 1 stands for in the table: the least cost times a power of two. */
  #unit: number;
  /** Whether a route costs the same both ways. */
  readonly #symmetric: boolean;
  /** 1 if rounding lost anything, else 0. */
  #slack = 0;

  constructor(map: MoveMap, regions: Regions, gauge: Gauge) {
    const { ground } = map;
    this.version = map.edits.version;
    this.#symmetric = map.uniform;
    this.#unit = map.leastCost / 1024;
    this.#table = new Uint16Array(ground.length * COUNT);
    const regionOf = new Int32Array(ground.length).map((_, index) => regions.at(index));
    const apart = new Float32Array(ground.length).fill(Infinity);
    /** By region: its latest landmark. */
    const sources: number[] = [];
    regionOf.forEach((region, index) => {
      sources[region] ??= index;
    });
    // The first round only finds where each region ends, and how large costs get.
    for (let landmark = -1; landmark < COUNT; landmark++) {
      gauge.setGoals(sources.filter((index) => index > 0).map((index) => map.pointAt(index)));
      gauge.advance(Infinity);
      const farthest = new Float64Array(sources.length);
      for (let index = 0; index < ground.length; index++) {
        const region = regionOf[index];
        if (region === 0) continue;
        let cost = gauge.distanceAtIndex(index);
        if (landmark < 0) {
          while (cost < Infinity && 2 * cost > this.#unit * FARTHEST) this.#unit *= 2;
        } else {
          const units = Math.min(cost / this.#unit, FARTHEST);
          this.#table[index * COUNT + landmark] = units;
          if (units !== (units | 0)) this.#slack = 1;
          cost = apart[index] = Math.min(apart[index], cost);
        }
        if (cost > farthest[region] && cost < Infinity) {
          farthest[region] = cost;
          sources[region] = index;
        }
      }
    }
  }

  /** For each landmark, the least and the most that it is from any of the targets. */
  rangesOf(targets: readonly number[]): number[] {
    const ranges: number[] = [];
    for (let landmark = 0; landmark < COUNT; landmark++) {
      let least = FARTHEST;
      let most = 0;
      for (const target of targets) {
        least = Math.min(least, this.#table[target * COUNT + landmark]);
        most = Math.max(most, this.#table[target * COUNT + landmark]);
      }
      ranges.push(this.#symmetric ? least : 0, most);
    }
    return ranges;
  }

  /** A cost that no route from a position to any of those targets is below. */
  estimate(index: number, ranges: readonly number[]): number {
    const table = this.#table;
    let units = 0;
    for (let landmark = 0; landmark < COUNT; landmark++) {
      const here = table[index * COUNT + landmark];
      // The greatest of three, without branches.
      const nearer = ranges[2 * landmark] - here - units;
      const farther = here - ranges[2 * landmark + 1] - units;
      units += (nearer & ~(nearer >> 31)) | (farther & ~(farther >> 31));
    }
    return (units - this.#slack) * this.#unit;
  }
}
