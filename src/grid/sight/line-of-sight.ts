import { checkCell, type Point } from '../geometry.js';
import { checkGrid, type Grid } from '../grid.js';
import { isClearLine } from './clear-line.js';
import { hasOpaqueEdge, indexAt, isInFront, isOpaque, isRoomCorner, stepU, stepV } from './obstacles.js';

/** `lineOfSight` for whole cells only. A game that uses just this one does not ship the casting of rays. */
export function cellSeesCell(grid: Grid, from: Point, to: Point): boolean {
  const { geometry, width, height } = checkGrid(grid);
  checkCell('from', from, grid);
  checkCell('to', to, grid);
  if (!geometry.hex && !geometry.wrap)
    return sees(grid, 2 * from.x, 2 * from.y, 2 * (to.x - from.x), 2 * (to.y - from.y));
  const u = (2 * geometry.left(from.x, from.y)) | 0;
  const v = (2 * geometry.top(from.x, from.y)) | 0;
  const du = (2 * geometry.shortX(geometry.left(to.x, to.y) - u / 2)) | 0;
  const dv = (2 * geometry.shortY(geometry.top(to.x, to.y) - v / 2)) | 0;
  // Half way round the map, both ways are as short, and either will do.
  const eitherX = geometry.wrapsX && Math.abs(du) === width;
  const eitherY = geometry.wrapsY && Math.abs(dv) === height;
  return (
    sees(grid, u, v, du, dv) ||
    (eitherX && sees(grid, u, v, -du, dv)) ||
    (eitherY && sees(grid, u, v, du, -dv)) ||
    (eitherX && eitherY && sees(grid, u, v, -du, -dv))
  );
}

function sees(grid: Grid, u: number, v: number, du: number, dv: number): boolean {
  if (isClearLine(grid, u, v, du, dv)) return true;
  const fromOpaque = isOpaque(grid, indexAt(grid, u, v));
  if (fromOpaque === isOpaque(grid, indexAt(grid, u + du, v + dv))) return false;
  return fromOpaque ? seesWall(grid, u + du, v + dv, -du, -dv) : seesWall(grid, u, v, du, dv);
}

/** Whether a clear cell sees a face of an opaque one, or sees it as the corner of a room. */
function seesWall(grid: Grid, u: number, v: number, du: number, dv: number): boolean {
  const { geometry } = grid;
  for (const side of geometry.sides) {
    const frontU = du + stepU(geometry, side);
    const frontV = dv + stepV(geometry, side);
    if (!isInFront(geometry, frontU, frontV, du, dv)) continue;
    const front = indexAt(grid, u + frontU, v + frontV);
    if (isOpaque(grid, front) || hasOpaqueEdge(grid, front, side ^ 2)) continue;
    if (isClearLine(grid, u, v, frontU, frontV)) return true;
  }
  if (geometry.hex || du === 0 || dv === 0) return false;
  const backU = du > 0 ? -2 : 2;
  const backV = dv > 0 ? -2 : 2;
  return (
    isRoomCorner(grid, u + du, v + dv, backU, backV) &&
    !isOpaque(grid, indexAt(grid, u + du + backU, v + dv + backV)) &&
    isClearLine(grid, u, v, du + backU, dv + backV)
  );
}
