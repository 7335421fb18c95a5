import { checkCell, type Point } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';

/** The cell nearest to `point` in a straight line at which the body fits: the first in reading order on a tie. */
export function nearestOpen(map: MoveMap, point: Point): Point | undefined {
  checkCell('point', point, map.grid);
  map.refresh();
  const { width, height } = map.grid;
  let best = 0;
  let least = Infinity;
  for (let ring = 0; ring * ring <= least && ring < Math.max(width, height); ring++) {
    for (let y = Math.max(0, point.y - ring); y <= point.y + ring && y < height; y++) {
      const down = Math.abs(y - point.y);
      const whole = down === ring;
      const left = whole ? Math.max(0, point.x - ring) : point.x - ring;
      for (let x = left; x <= point.x + ring && x < width; x += whole ? 1 : 2 * ring) {
        const index = map.indexOf(x, y);
        if (x < 0 || map.ground[index] === 0) continue;
        const squared = (x - point.x) * (x - point.x) + down * down;
        if (squared > least || (squared === least && index > best)) continue;
        least = squared;
        best = index;
      }
    }
  }
  return best === 0 ? undefined : map.pointAt(best);
}
