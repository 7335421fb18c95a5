// How round bodies meet each other, and the boxes that grid bots and tracked objects are.
import type { Bodies } from '../../bodies/bodies.js';
import type { Size } from '../../grid/geometry.js';

/** The gap between a circle and another body whose centres are (x, y) apart. It is below 0 if they overlap. */
export function gapTo(radius: number, other: Size, isRound: boolean, x: number, y: number): number {
  if (isRound) return Math.sqrt(x * x + y * y) - radius - other.width / 2;
  const across = Math.max(0, Math.abs(x) - other.width / 2);
  const down = Math.max(0, Math.abs(y) - other.height / 2);
  return Math.sqrt(across * across + down * down) - radius;
}

/** The gap between a round body and another, at the ends of their moves. */
export function gapBetween({ motions, geometry, size, round }: Bodies, slot: number, other: number): number {
  const x = geometry.shortX(motions.toX[other] - motions.toX[slot]);
  const y = geometry.shortY(motions.toY[other] - motions.toY[slot]);
  return gapTo(size[slot].width / 2, size[other], round[other] === 1, x, y);
}

/** Solid bodies never quite overlap, so they count as touching when the gap is at most this many cells. */
const TOUCHING = 0.02;

/**
 * Whether two bodies, at least one of them round, touch while the difference of their centres starts at (x, y) and
 * changes evenly by (dx, dy).
 */
export function touchesOnTheWay(
  bodies: Bodies,
  a: number,
  b: number,
  x: number,
  y: number,
  dx: number,
  dy: number,
): boolean {
  const { size, round, solid } = bodies;
  const [circle, other] = round[a] ? [a, b] : [b, a];
  const radius = size[circle].width / 2 + (solid[a] & solid[b] ? TOUCHING : 0);
  const touchesAt = (share: number): boolean => {
    const within = Math.max(0, Math.min(1, share));
    return gapTo(radius, size[other], round[other] === 1, x + dx * within, y + dy * within) < 0;
  };
  const square = dx * dx + dy * dy;
  if (square === 0) return touchesAt(0);
  // A line comes nearest to a box at one of its ends, or where it comes nearest to the centre or to a corner.
  const nearestTo = (pointX: number, pointY: number): number => ((pointX - x) * dx + (pointY - y) * dy) / square;
  if (touchesAt(nearestTo(0, 0))) return true;
  const [right, bottom] = [size[other].width / 2, size[other].height / 2];
  const corners = [
    nearestTo(right, bottom),
    nearestTo(-right, bottom),
    nearestTo(right, -bottom),
    nearestTo(-right, -bottom),
  ];
  return !round[other] && [0, 1, ...corners].some(touchesAt);
}

/** The square of the distance from the origin to the line between two points. */
export function squareToLine(fromX: number, fromY: number, toX: number, toY: number): number {
  const across = toX - fromX;
  const down = toY - fromY;
  const share = Math.max(0, Math.min(1, -(fromX * across + fromY * down) / (across * across + down * down + 1e-18)));
  return (fromX + across * share) * (fromX + across * share) + (fromY + down * share) * (fromY + down * share);
}

/** How far along a move by (dx, dy), from 0 to 1, a box whose centre starts at (x, y) comes nearest to the origin. */
export function nearestShare({ width, height }: Size, x: number, y: number, dx: number, dy: number): number {
  let [best, least] = [0, Infinity];
  // The nearest point is level with the centre or, on a diagonal move, may be on the way of a corner or at an end.
  for (let point = 0; point < (dx * dy === 0 ? 1 : 7); point++) {
    const pointX = point === 0 ? x : x + (point & 1 ? width : -width) / 2;
    const pointY = point === 0 ? y : y + (point & 2 ? height : -height) / 2;
    const along = point > 4 ? point - 5 : -(pointX * dx + pointY * dy) / (dx * dx + dy * dy + 1e-18);
    const share = Math.max(0, Math.min(1, along));
    const across = Math.max(0, Math.abs(x + dx * share) - width / 2);
    const down = Math.max(0, Math.abs(y + dy * share) - height / 2);
    if (across * across + down * down < least) [best, least] = [share, across * across + down * down];
  }
  return best;
}
