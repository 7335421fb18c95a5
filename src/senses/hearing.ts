import type { Bodies } from '../bodies/bodies.js';
import type { Mover } from '../bodies/mover.js';
import type { Point } from '../grid/geometry.js';
import { Earshot } from './earshot.js';
import { blockOf, distance, nearestCell } from './spacing.js';

/** Finds the bots that a sound reaches. */
export class Hearing {
  readonly #bodies: Bodies;
  readonly #earshots = new WeakMap<Mover, Earshot>();

  constructor(bodies: Bodies) {
    this.#bodies = bodies;
  }

  /**
   * The slots of the bots within a walking distance of a cell, in order, each with that distance. `reachOf` says how
   * far a body can hear this sound from, or gives 0.
   */
  listeners(cell: Point, range: number, reachOf: (slot: number) => number): [slot: number, distance: number][] {
    const bodies = this.#bodies;
    const { grid } = bodies;
    const byMover = new Map<Mover, [slot: number, ear: Point][]>();
    // A sound may come out of a link anywhere.
    const hasLinks = grid.links.length > 0;
    const far = hasLinks ? 1e9 : Math.min(range, 1e9) + 2;
    bodies.visit(cell.x - far, cell.y - far, cell.x + far, cell.y + far, undefined, (slot) => {
      const reach = reachOf(slot);
      if (reach === 0) return;
      const ear = nearestCell(grid, blockOf(bodies.handle[slot]), cell);
      if (!hasLinks && distance(grid, ear, cell) > Math.min(range, reach)) return;
      const mover = this.#smallest(bodies.mover[slot]);
      byMover.set(mover, byMover.get(mover) ?? []);
      byMover.get(mover)?.push([slot, ear]);
    });
    const found: [number, number][] = [];
    for (const [mover, ears] of byMover) {
      const earshot = this.#earshots.get(mover) ?? new Earshot(mover.graph);
      this.#earshots.set(mover, earshot);
      earshot.begin(
        cell,
        Math.min(
          range,
          ears.reduce((most, [slot]) => Math.max(most, reachOf(slot)), 0),
        ),
      );
      for (const [slot, ear] of ears) {
        const walk = earshot.distanceAt(ear);
        if (walk < Infinity && walk <= reachOf(slot)) found.push([slot, walk]);
      }
    }
    return found.sort((one, other) => one[0] - other[0]);
  }

  /** A large bot hears through a door that it cannot pass. */
  #smallest(mover: Mover): Mover {
    const { width, height } = mover.size;
    return width * height === 1 ? mover : this.#bodies.movers.get({ ...mover.options, size: 1 });
  }
}
