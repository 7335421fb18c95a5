import { checkChoice, checkNumber, checkOptions, refuse } from '../arguments.js';
import { checkCell, DIRECTIONS, type Direction, type Point, STEP_X, STEP_Y } from './geometry.js';
import type { Grid } from './grid.js';

/** How far and which way a viewer looks. */
export interface ViewOptions {
  /** The greatest straight-line distance in cells. No limit by default. */
  readonly radius?: number;
  /** The middle of the cone: a direction's name, or a vector of any length. */
  readonly facing?: Direction | Point;
  /** The full angle of the cone in degrees, edges included. It needs `facing`, and is 90 by default where that is given. */
  readonly cone?: number;
}

/**
 * Whether two cells see each other: the line between their centres enters no opaque cell on the way, and does not pass
 * between two that meet at a corner. An opaque cell is also seen where the clear cell before one of its faces is.
 */
export function lineOfSight(grid: Grid, from: Point, to: Point): boolean {
  checkCell('from', from, grid);
  checkCell('to', to, grid);
  if (isClear(grid, from.x, from.y, to.x, to.y)) return true;
  const fromOpaque = isOpaque(grid, from.x, from.y);
  if (fromOpaque === isOpaque(grid, to.x, to.y)) return false;
  return fromOpaque ? seesFace(grid, to, from) : seesFace(grid, from, to);
}

/** The cells in range to which `lineOfSight` holds, in reading order. They include `from` and the walls that it sees. */
export function fieldOfView(grid: Grid, from: Point, options: ViewOptions = {}): Point[] {
  checkCell('from', from, grid);
  checkOptions('options', options, ['radius', 'facing', 'cone']);
  const { radius = Infinity, facing, cone = facing === undefined ? 360 : 90 } = options;
  checkNumber('radius', radius, 0);
  checkNumber('cone', cone, 0, 360);
  const ahead = toVector(facing ?? (cone === 360 ? 'right' : undefined));
  const seen: number[] = [];
  const see = (x: number, y: number): void => {
    const across = x - from.x;
    const down = y - from.y;
    const inRange = Math.sqrt(across * across + down * down) <= radius;
    if (inRange && inCone(ahead.x, ahead.y, across, down, cone)) seen.push(y * grid.width + x);
  };
  const outwardness = (x: number, y: number, side: number): number =>
    (x - from.x) * STEP_X[side] + (y - from.y) * STEP_Y[side];
  const seesFaces = !isOpaque(grid, from.x, from.y);
  const reach = (x: number, y: number): void => {
    see(x, y);
    if (!seesFaces || isOpaque(grid, x, y)) return;
    for (let side = 0; side < 4; side++) {
      const nextX = x + STEP_X[side];
      const nextY = y + STEP_Y[side];
      if (outwardness(x, y, side) >= 0 && grid.contains(nextX, nextY) && isOpaque(grid, nextX, nextY))
        see(nextX, nextY);
    }
  };
  cast(grid, from, radius, reach);
  // A viewer in an opaque cell sees whoever sees one of that cell's faces.
  for (let side = 0; side < 4 && !seesFaces; side++) {
    const before = { x: from.x + STEP_X[side], y: from.y + STEP_Y[side] };
    if (!grid.contains(before.x, before.y) || isOpaque(grid, before.x, before.y)) continue;
    cast(grid, before, radius, (x, y) => {
      if (outwardness(x, y, side) > 0 && !isOpaque(grid, x, y)) see(x, y);
    });
  }
  const cells: Point[] = [];
  let last = -1;
  for (const cell of new Int32Array(seen).sort()) {
    if (cell !== last) cells.push({ x: cell % grid.width, y: Math.floor(cell / grid.width) });
    last = cell;
  }
  return cells;
}

/** Whether the offset (dx, dy) lies in a cone of `cone` degrees in all about the facing. The edges and the tip do. */
export function inCone(facingX: number, facingY: number, dx: number, dy: number, cone: number): boolean {
  if (cone >= 360) return true;
  // The cosine of half the cone by its series, since engines round their own differently.
  const half = (cone * Math.PI) / 360;
  let cosine = 1;
  for (let term = 26; term > 0; term -= 2) cosine = 1 - cosine * ((half * half) / (term * (term - 1)));
  const lengths = Math.sqrt((facingX * facingX + facingY * facingY) * (dx * dx + dy * dy));
  return facingX * dx + facingY * dy >= (cosine - 1e-12) * lengths;
}

function toVector(facing: Direction | Point | undefined): Point {
  if (typeof facing !== 'object' || facing === null) {
    const direction = DIRECTIONS.indexOf(checkChoice('facing', facing, DIRECTIONS));
    return { x: STEP_X[direction], y: STEP_Y[direction] };
  }
  const length = Math.abs(facing.x) + Math.abs(facing.y);
  if (!(length > 0 && length < Infinity)) refuse('the length of facing', length, 'a finite number above 0');
  return { x: facing.x / length, y: facing.y / length };
}

function isOpaque(grid: Grid, x: number, y: number): boolean {
  return grid.terrains[grid.codes[y * grid.width + x]].opaque;
}

function seesFace(grid: Grid, from: Point, { x, y }: Point): boolean {
  const beforeX = x + Math.sign(from.x - x);
  const beforeY = y + Math.sign(from.y - y);
  return (
    (!isOpaque(grid, beforeX, y) && isClear(grid, from.x, from.y, beforeX, y)) ||
    (!isOpaque(grid, x, beforeY) && isClear(grid, from.x, from.y, x, beforeY))
  );
}

/** Whether nothing opaque lies between the centres of two cells. Integers only, so it is the same from either end. */
function isClear(grid: Grid, fromX: number, fromY: number, toX: number, toY: number): boolean {
  const { codes, terrains, width } = grid;
  const across = Math.abs(toX - fromX);
  const down = Math.abs(toY - fromY);
  const stepX = toX < fromX ? -1 : 1;
  const stepY = toY < fromY ? -width : width;
  const end = toY * width + toX;
  // Above 0 where the line leaves the cell through its side, below 0 through its top or bottom.
  let lead = across - down;
  for (let cell = fromY * width + fromX; cell !== end; ) {
    const side = lead;
    if (side === 0 && terrains[codes[cell + stepX]].opaque && terrains[codes[cell + stepY]].opaque) return false;
    if (side >= 0) {
      cell += stepX;
      lead -= 2 * down;
    }
    if (side <= 0) {
      cell += stepY;
      lead += 2 * across;
    }
    if (cell !== end && terrains[codes[cell]].opaque) return false;
  }
  return true;
}

/** Reports the cells for which `isClear` holds, up to `radius` away on each axis, some of them twice. */
function cast(grid: Grid, from: Point, radius: number, reach: (x: number, y: number) => void): void {
  reach(from.x, from.y);
  for (let octant = 0; octant < 8; octant++) castOctant(grid, from, octant, radius, reach);
}

/**
 * Shadow casting over one eighth of the view. It keeps the ranges of slopes
 * that are still lit. A centre on the very edge of a range may lie behind a seam, so its line is walked.
 */
function castOctant(
  grid: Grid,
  from: Point,
  octant: number,
  radius: number,
  reach: (x: number, y: number) => void,
): void {
  const forward = octant & 3;
  const sideways = (forward + (octant < 4 ? 1 : 3)) & 3;
  let lit = [0, 1];
  for (let depth = 1; depth <= radius && lit.length > 0; depth++) {
    const stillLit: number[] = [];
    for (let range = 0; range < lit.length; range += 2) {
      const low = lit[range];
      const high = lit[range + 1];
      let start = low;
      const last = Math.min(depth, Math.ceil(high * (depth + 0.5)));
      for (let offset = Math.floor(low * (depth - 0.5)); offset <= last; offset++) {
        const x = from.x + depth * STEP_X[forward] + offset * STEP_X[sideways];
        const y = from.y + depth * STEP_Y[forward] + offset * STEP_Y[sideways];
        const onMap = grid.contains(x, y);
        const slope = offset / depth;
        const onEdge = slope === low || slope === high;
        if (onMap && (onEdge ? isClear(grid, from.x, from.y, x, y) : slope > low && slope < high)) reach(x, y);
        if (onMap && !isOpaque(grid, x, y)) continue;
        const end = Math.min(high, (offset - 0.5) / (depth + 0.5));
        if (start <= end) stillLit.push(start, end);
        start = Math.max(start, (offset + 0.5) / (depth - 0.5));
      }
      if (start <= high) stillLit.push(start, high);
    }
    lit = stillLit;
  }
}
