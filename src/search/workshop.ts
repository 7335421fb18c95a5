import type { MoveMap } from '../grid/move-map.js';
import { Regions } from '../grid/regions.js';
import { Frontier } from './frontier.js';
import { Jumps } from './jumps.js';
import { Landmarks, type Measure } from './landmarks.js';
import type { TurnRoute } from './path.js';
import type { Query } from './query.js';

type Finish = (route: TurnRoute, map: MoveMap, query: Query) => void;

/** What the searches of one mover share. Each part is made when it is first needed, and none affects an answer. */
export class Workshop {
  readonly #map: MoveMap;
  /** Has the last word on a route, given the map that it was found on. */
  readonly finish: Finish;
  readonly #measurer: ((map: MoveMap) => Measure) | undefined;
  /** For the live map, and for the frozen copies that sliced searches are finishing on. */
  readonly #jumps = new WeakMap<MoveMap, Jumps>();
  #regions: Regions | undefined;
  #landmarks: Landmarks | undefined;
  #spare: Frontier | undefined;

  /** With a `measurer`, searches are guided by landmarks, and all jumps are listed along with those. */
  constructor(map: MoveMap, finish: Finish, measurer?: (map: MoveMap) => Measure) {
    this.#map = map;
    this.finish = finish;
    this.#measurer = measurer;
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
    if (this.#measurer && this.#landmarks?.version !== this.#map.edits.version) {
      this.#landmarks = new Landmarks(this.#map, this.regions(), this.#measurer(this.#map));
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
