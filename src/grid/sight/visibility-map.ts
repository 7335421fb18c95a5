import { checkBoolean, checkInteger, checkNumber, checkOptions, refuse } from '../../arguments.js';
import { checkCell, type Point } from '../geometry.js';
import { checkGrid, type Grid } from '../grid.js';
import { Cone } from './cone.js';
import { VIEW_OPTIONS, type ViewOptions } from './field-of-view.js';
import { QuadrantCaster } from './quadrant-casting.js';
import { ShadowCaster } from './shadow-casting.js';

/** A cell that someone looks from. Its own `radius`, `facing` and `cone` override those of the call. */
export interface Viewer extends Point, ViewOptions {}

/** How the viewers look, and where the answer goes. */
export interface VisibilityOptions extends ViewOptions {
  /** An array to fill in place of a new one, with a byte for each cell. */
  readonly into?: Uint8Array;
  /** If true, the cells of `into` that nobody sees keep their values. By default they are set to 0. */
  readonly keep?: boolean;
  /** What is written for a cell that is seen, from 0 to 255. 1 by default. */
  readonly value?: number;
}

const OPTIONS: readonly string[] = [...VIEW_OPTIONS, 'into', 'keep', 'value'];

/** Checks the arguments of `visibilityMap`, and fills in the defaults of what it writes. */
export function readVisibility(
  grid: Grid,
  viewers: readonly Viewer[],
  options: VisibilityOptions,
): { keep: boolean; value: number } {
  if (!Array.isArray(viewers)) refuse('viewers', viewers, 'a list of points');
  checkOptions('options', options, OPTIONS);
  const { width, height } = grid;
  const { into, keep = false, value = 1, radius = Infinity, facing, cone: degrees } = options;
  if (into !== undefined && !ArrayBuffer.isView(into)) refuse('into', into, 'a Uint8Array');
  if (into && into.length !== width * height) {
    refuse('the length of into', into.length, `${width * height}, for ${width}×${height} cells`);
  }
  checkNumber('radius', radius, 0);
  const cone = new Cone(grid.geometry);
  for (let index = 0; index < viewers.length; index++) {
    const viewer = viewers[index];
    try {
      checkCell('the cell', viewer, grid);
      checkNumber('radius', viewer.radius ?? radius, 0);
      cone.aim(viewer.facing ?? facing, viewer.cone ?? degrees);
    } catch (error) {
      (error as Error).message = `viewers[${index}]: ${(error as Error).message}`;
      throw error;
    }
  }
  return { keep: checkBoolean('keep', keep), value: checkInteger('value', value, 0, 255) };
}

/**
 * Works out what a group of viewers sees, for fog of war. Returns a byte for each cell, row by row, which is 1 if the
 * cell is in any viewer's `fieldOfView` and 0 if not.
 */
export function visibilityMap(grid: Grid, viewers: readonly Viewer[], options: VisibilityOptions = {}): Uint8Array {
  // Every viewer is checked first, so that a mistake leaves the array as it was.
  const { keep, value } = readVisibility(checkGrid(grid), viewers, options);
  const { into = new Uint8Array(grid.width * grid.height), radius = Infinity, facing, cone: degrees } = options;
  const cone = new Cone(grid.geometry);
  if (!keep && options.into) into.fill(0);
  const caster = new ShadowCaster(grid, into, value);
  const fastPath = new QuadrantCaster(grid, into, value);
  for (const viewer of viewers) {
    const filter = cone.aim(viewer.facing ?? facing, viewer.cone ?? degrees);
    const reach = viewer.radius ?? radius;
    if (filter || !fastPath.markView(viewer.x, viewer.y, reach)) caster.cast(viewer.x, viewer.y, reach, filter);
  }
  return into;
}
