import type { MoveMap } from '../grid/move-map.js';
import { Regions } from '../grid/regions.js';
import { Frontier } from './frontier.js';
import { Jumps } from './jumps.js';
import { type Gauge, Landmarks } from './landmarks.js';

/** What the searches of one mover share. Each part is made when it is first needed, and none affects an answer. */
export class Workshop {
  readonly #map: MoveMap;
  readonly #newGauge: (() => Gauge) | undefined;
  /** For the live map, and for the frozen copies that sliced searches are finishing on. */
  readonly #jumps = new WeakMap<MoveMap, Jumps>();
  #regions: Regions | undefined;
  #landmarks: Landmarks | undefined;
  #spare: Frontier | undefined;

  /** With `newGauge`, searches are guided by landmarks, and all jumps are listed along with those. */
  constructor(map: MoveMap, newGauge?: () => Gauge) {
    this.#map = map;
    this.#newGauge = newGauge;
  }

  regions(): Regions {
    this.#regions ??= new Regions(this.#map);
    this.#regions.refresh();
    return this.#regions;
  }

  jumps(map: MoveMap): Jumps {
    let jumps = this.#jumps.get(map);
    if (!jumps) {
      jumps = new Jumps(map);
      this.#jumps.set(map, jumps);
    }
    return jumps;
  }

  landmarks(): Landmarks | undefined {
    if (this.#newGauge && this.#landmarks?.version !== this.#map.edits.version) {
      this.#landmarks = new Landmarks(this.#map, this.regions(), this.#newGauge());
      if (this.#map.uniform) this.jumps(this.#map).listAll();
    }
    return this.#landmarks;
  }

  /** A clear frontier, for one search alone until it is given back. */
  lend(): Frontier {
    const frontier = this.#spare ?? new Frontier(this.#map.ground.length);
    this.#spare = undefined;
    return frontier;
  }

  takeBack(frontier: Frontier): void {
    frontier.clear();
    this.#spare = frontier;
  }
}
