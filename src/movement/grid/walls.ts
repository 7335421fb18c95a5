import type { Bodies } from '../../bodies/bodies.js';
import type { Point } from '../../grid/geometry.js';

/**
 * In cells: on hexes a body keeps this far from the centre of a cell that it may not step to. A step passes at √3/2.
 */
const HEX_GAP = 0.85;

/**
 * The cell that stops a grid bot which is moved a short way off its lane, from (fromX, fromY) to (x, y): a wall, a cell
 * past the map's edge, or the one behind a thin wall or a one-way side. Undefined if there is none.
 */
export function wallAt(
  bodies: Bodies,
  slot: number,
  fromX: number,
  fromY: number,
  x: number,
  y: number,
): Point | undefined {
  const { geometry } = bodies;
  const mover = bodies.mover[slot];
  const { graph, size } = mover;
  const { width, height } = bodies.size[slot];
  const cell = bodies.cellAt(fromX - (size.width - 1) / 2, fromY - (size.height - 1) / 2);
  const node = graph.nodeAt(cell.x, cell.y);
  const across = geometry.shortX(x - mover.centerX(node));
  const down = geometry.shortY(y - mover.centerY(node));
  const isOpen = (from: number, side: number): boolean => ((graph.exits[from] >> side) & 1) === 1;
  const behind = (stepX: number, stepY: number): Point => ({
    x: geometry.wrapX(cell.x + (stepX > 0 ? size.width : stepX)),
    y: geometry.wrapY(cell.y + (stepY > 0 ? size.height : stepY)),
  });
  if (geometry.hex) {
    const isHit = (side: number): boolean => {
      const [offX, offY] = [across - geometry.moveX[side], down - geometry.moveY[side]];
      const gap = geometry.length(offX, offY);
      return !isOpen(node, side) && gap < HEX_GAP && gap < geometry.length(offX + fromX - x, offY + fromY - y);
    };
    const side = geometry.sides.find(isHit);
    return side === undefined ? side : behind(geometry.stepX(cell.y, side), geometry.stepY(cell.x, side));
  }
  // These say on which sides it sticks out of the cells of its node, at either end of the way.
  const sticksOut = (offset: number, spare: number): number =>
    Math.abs(offset) > spare / 2 + 1e-9 ? Math.sign(offset) : 0;
  const stepsX = [across, across + fromX - x].map((offset) => sticksOut(offset, size.width - width));
  const stepsY = [down, down + fromY - y].map((offset) => sticksOut(offset, size.height - height));
  if (stepsX[0] * (x - fromX) > 0 && !isOpen(node, 1 - stepsX[0])) return behind(stepsX[0], 0);
  if (stepsY[0] * (y - fromY) > 0 && !isOpen(node, 2 - stepsY[0])) return behind(0, stepsY[0]);
  for (const stepX of stepsX) {
    for (const stepY of stepsY) {
      const [sideways, upright] = [1 - stepX, 2 - stepY];
      const isClear =
        isOpen(graph.neighbor(node, sideways), upright) && isOpen(graph.neighbor(node, upright), sideways);
      if (stepX * stepY !== 0 && !isClear) return behind(stepX, stepY);
    }
  }
  return undefined;
}
