import type { GridGraph } from '../graph/grid-graph.js';
import type { Point } from '../grid/geometry.js';

/** The fractional parts of its multiples are spread more evenly than those of any other number. */
const GOLDEN_RATIO = 0.6180339887498949;

const CLOSE = 4;

/**
 * Of several equally good directions, gives the one that keeps a bot on the straight line from its node to a cell.
 *
 * That line is a mix of the two directions nearest to it, so each is taken in its share of the steps. `count` must rise
 * by 1 with each step. Nothing else is remembered, so the cell may move. Gives -1 if the cell is too close for a line
 * to show.
 */
export function directionTowards(
  graph: GridGraph,
  node: number,
  cell: Point,
  directions: number,
  count: number,
): number {
  const { geometry } = graph;
  const { moveX, moveY } = geometry;
  const x = graph.xOf(node);
  const y = graph.yOf(node);
  const across = geometry.shortX(geometry.left(cell.x, cell.y) - geometry.left(x, y));
  const down = geometry.shortY(geometry.top(cell.x, cell.y) - geometry.top(x, y));
  if (Math.abs(across) + Math.abs(down) <= CLOSE) return -1;
  // The nearest direction on each side of the line, and how far a step in it leaves the line.
  let left = -1;
  let right = -1;
  let leftDrift = Infinity;
  let rightDrift = Infinity;
  for (let open = directions; open !== 0; open &= open - 1) {
    const direction = 31 - Math.clz32(open & -open);
    const drift = moveX[direction] * down - moveY[direction] * across;
    if (drift >= 0 && drift < leftDrift) {
      left = direction;
      leftDrift = drift;
    } else if (drift < 0 && -drift < rightDrift) {
      right = direction;
      rightDrift = -drift;
    }
  }
  if (left < 0 || right < 0) return Math.max(left, right);
  const phase = count * GOLDEN_RATIO;
  return (phase - Math.floor(phase)) * (leftDrift + rightDrift) < rightDrift ? left : right;
}
