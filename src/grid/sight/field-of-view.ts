import { checkNumber, checkOptions } from '../../arguments.js';
import { checkCell, type Direction, type Point } from '../geometry.js';
import { checkGrid, type Grid } from '../grid.js';
import { Cone } from './cone.js';
import { ShadowCaster } from './shadow-casting.js';

/** How far and which way a viewer looks. */
export interface ViewOptions {
  /** The greatest distance in cells, as `grid.distance` measures it. No limit by default. */
  readonly radius?: number;
  /** The middle of the cone: a direction's name, or a vector of any length. */
  readonly facing?: Direction | Point;
  /**
   * The full angle of the cone in degrees, edges included. It needs `facing`, and is 90 by default where that is given.
   */
  readonly cone?: number;
}

/** The keys of `ViewOptions`. */
export const VIEW_OPTIONS: readonly string[] = ['radius', 'facing', 'cone'];

/** Lists the cells in range that have a line of sight to `from`, row by row. They include `from` and visible walls. */
export function fieldOfView(grid: Grid, from: Point, options: ViewOptions = {}): Point[] {
  const { geometry, width } = checkGrid(grid);
  checkCell('from', from, grid);
  checkOptions('options', options, VIEW_OPTIONS);
  const { radius = Infinity, facing, cone } = options;
  const caster = new ShadowCaster(grid);
  caster.cast(from.x, from.y, checkNumber('radius', radius, 0), new Cone(geometry).aim(facing, cone));

  // A bit for each cell from the first to the last puts them in order and drops the repeats, quicker than a sort.
  const { cells, count } = caster;
  let first = cells[0];
  let last = first;
  for (let place = 1; place < count; place++) {
    first = Math.min(first, cells[place]);
    last = Math.max(last, cells[place]);
  }
  const words = new Int32Array(((last - first) >> 5) + 1);
  for (let place = 0; place < count; place++) words[(cells[place] - first) >> 5] |= 1 << (cells[place] - first);
  const seen: Point[] = [];
  for (let word = 0; word < words.length; word++) {
    for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
      const cell = first + 32 * word + 31 - Math.clz32(bits & -bits);
      const y = (cell / width) | 0;
      seen.push({ x: cell - y * width, y });
    }
  }
  return seen;
}
