// The ground that a formation covers, and the choice of a place on it.
import type { Formation } from '../../bodies/contract/orders.js';
import type { Mover } from '../../bodies/mover.js';
import type { Point, Size } from '../../grid/geometry.js';
import { cellsOf, offsetBetween } from '../../senses/spacing.js';

/** A cell of a formation, and how far it is on foot from where the group comes. Spare cells have a negative depth. */
export type Spot = [x: number, y: number, depth: number];

export const FORMATIONS: readonly Formation[] = ['block', 'line', 'loose'];

/** A line is at most twice this long. A larger group stands in several ranks. */
const LONGEST_WING = 48;
/** A bot takes a place one cell less deep if that saves it a little over three cells of walking. */
const NEARNESS = 0.3;
/** It also gives up half a cell of depth for each cell that it need not go sideways, across the ways of the others. */
const ASIDE = 0.5;

/** The cells that a body takes up in a formation. A loose one leaves a cell free beside each. */
export function roomOf({ width, height }: Size, formation: Formation): Size {
  const gap = Number(formation === 'loose');
  return { width: width + gap, height: height + gap };
}

/**
 * The ground for bodies of some sizes round a cell, for a group that comes from `origin`. Cells are taken by their
 * distance in the formation's own measure, plus the detour that walls force on the way to them. So the shape bends to
 * fit the walls, and never reaches through one.
 */
export function layOut(mover: Mover, cell: Point, origin: Point, formation: Formation, sizes: readonly Size[]): Spot[] {
  const { finder, graph } = mover;
  const { grid, geometry } = graph;
  const rooms = sizes.map((size) => roomOf(size, formation));
  const area = rooms.reduce((sum, { width, height }) => sum + width * height, 0);
  const heading = offsetBetween(grid, origin, cell);
  const isAcross = geometry.hex ? !geometry.pointed : Math.abs(heading.x) > Math.abs(heading.y);
  const length = rooms.reduce((sum, { width, height }) => sum + (isAcross ? height : width), 0);
  const wing = formation === 'line' ? Math.min(LONGEST_WING, length / 2) : 0;
  const wanted = 2 * area + 8;
  const unit = graph.costAt(graph.nodeAt(cell.x, cell.y));
  let budget = Math.max(wing, Math.sqrt(wanted)) + 2;
  let reached = finder.cellsWithin(cell, budget * unit);
  for (let before = 0; reached.length < wanted && reached.length > before; ) {
    before = reached.length;
    budget *= 2;
    reached = finder.cellsWithin(cell, budget * unit);
  }
  const rankOf = (place: Point & { cost: number }): number => {
    const { x, y } = offsetBetween(grid, cell, place);
    const detour = Math.max(0, place.cost / unit - graph.emptyDistance(Math.abs(x), Math.abs(y)));
    const [ahead, aside] = isAcross ? [x * Math.sign(heading.x || 1), y] : [y * Math.sign(heading.y || 1), x];
    // The ranks of a line stand behind its first.
    if (formation === 'line') return Math.abs(aside) + detour + (ahead > 0 ? 4 * ahead : -ahead) * (wing + 1);
    if (formation === 'loose' || geometry.hex) return geometry.length(x, y) + detour;
    // Off-centre, so that a block grows by one side at a time and can have sides of any length.
    return Math.max(Math.abs(x + 0.2), Math.abs(y + 0.3)) + detour + (Math.abs(x) + Math.abs(y)) / 1e4;
  };
  const ranked = reached
    .map((place) => ({ place, rank: rankOf(place) }))
    .sort((one, other) => one.rank - other.rank)
    .slice(0, wanted);
  const depths = finder.field(origin);
  const count = formation === 'line' && length <= 2 * LONGEST_WING ? length : area;
  return ranked.map(({ place: { x, y } }, index) => {
    const depth = depths.distanceAt(x, y) / unit;
    return [x, y, index < count ? (depth < Infinity ? depth : 0) : -1 - (index - count) / Math.sqrt(area)];
  });
}

/**
 * The place for a bot that is coming up to a formation. It takes a deep one, so that those who come later need not pass
 * it. `taken` holds the indices of the cells that are spoken for.
 */
export function choosePlace(
  mover: Mover,
  from: Point,
  right: Point,
  spots: readonly Spot[],
  formation: Formation,
  taken: ReadonlySet<number>,
): Point | undefined {
  const { grid, geometry } = mover.graph;
  const room = roomOf(mover.size, formation);
  let best: Point | undefined;
  let most = -Infinity;
  for (const [x, y, depth] of spots) {
    if (taken.has(geometry.indexOf(x, y))) continue;
    const aside = Math.abs(geometry.shortX(x - from.x) * right.x + geometry.shortY(y - from.y) * right.y);
    const worth = (depth < 0 ? depth - 1e6 : depth) - NEARNESS * geometry.between(from.x, from.y, x, y) - ASIDE * aside;
    if (worth <= most || !mover.fits(x, y) || !mover.finder.canReach(from, { x, y })) continue;
    if (cellsOf(grid, { x, y, ...room }).some((cell) => taken.has(geometry.indexOf(cell.x, cell.y)))) continue;
    [best, most] = [{ x, y }, worth];
  }
  return best;
}
