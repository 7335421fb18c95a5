// Cheapest ways all hug the same corners, so a group that only followed them would walk in single file. Each bot keeps
// to a lane of its own instead, across as much of the group's width as the walls allow.
import type { Mover } from '../../bodies/mover.js';
import type { Point } from '../../grid/geometry.js';
import { cellSeesCell } from '../../grid/sight/line-of-sight.js';
import { offsetBetween } from '../../senses/spacing.js';

/** A line across a group's way, from its left end to its right. The right end may lie past a side that wraps. */
export type Gate = [leftX: number, leftY: number, rightX: number, rightY: number];

/** The cells from one gate to the next. */
export const GATE_SPACING = 8;

/** The unit vector that points to the right of a way, at one of its cells. */
export function rightOf({ graph: { grid } }: Mover, way: readonly Point[], place: number): Point {
  const [before, after] = [Math.max(0, place - GATE_SPACING), Math.min(way.length - 1, place + GATE_SPACING)];
  const { x, y } = offsetBetween(grid, way[before], way[after]);
  const length = Math.sqrt(x * x + y * y) || 1;
  return { x: -y / length, y: x / length };
}

/** Gates of up to some width along a way. One that meets a wall, or costlier ground, slides away from that. */
export function gatesAlong(mover: Mover, way: readonly Point[], width: number): Gate[] {
  const { graph } = mover;
  const { geometry } = graph;
  const gates: Gate[] = [];
  for (let place = GATE_SPACING; place < way.length; place += GATE_SPACING) {
    const { x, y } = way[place];
    const right = rightOf(mover, way, place);
    const cost = graph.costAt(graph.nodeAt(x, y));
    const isOpen = (along: number): boolean => {
      const cell = {
        x: geometry.wrapX(Math.round(x + right.x * along)),
        y: geometry.wrapY(Math.round(y + right.y * along)),
      };
      if (!mover.fits(cell.x, cell.y) || graph.costAt(graph.nodeAt(cell.x, cell.y)) > 2 * cost) return false;
      return cellSeesCell(graph.grid, way[place], cell);
    };
    const [toLeft, toRight] = [-1, 1].map((sign) => {
      let room = 0;
      while (room < width && isOpen(sign * (room + 1))) room++;
      return room;
    });
    const from = -Math.min(toLeft, Math.max(width / 2, width - toRight));
    const to = Math.min(toRight, from + width);
    gates.push([x + right.x * from, y + right.y * from, x + right.x * to, y + right.y * to]);
  }
  return gates;
}

/**
 * The cell of a gate for a lane from 0 to 1. A body that does not fit there takes the nearest lane towards the middle.
 */
export function cellOnGate(mover: Mover, [leftX, leftY, rightX, rightY]: Gate, lane: number): Point | undefined {
  const { size, graph } = mover;
  for (const share of [1, 0.8, 0.6, 0.3, 0]) {
    const along = 0.5 + (lane - 0.5) * share;
    const x = graph.geometry.wrapX(Math.round(leftX + (rightX - leftX) * along - (size.width - 1) / 2));
    const y = graph.geometry.wrapY(Math.round(leftY + (rightY - leftY) * along - (size.height - 1) / 2));
    if (mover.fits(x, y)) return { x: x + 0, y: y + 0 };
  }
  return undefined;
}
