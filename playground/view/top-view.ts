import { Grid, type Point, Projection, type Rect, type Size } from 'gridwits';

/** A stroke is sampled at this spacing, which is fine enough to miss no corner or hex. */
const SAMPLE = 0.125;

/** Two cells that share an edge. */
export type CellPair = readonly [Point, Point];

export const isSame = (one: Point, other: Point): boolean => one.x === other.x && one.y === other.y;
const gap = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);
const middle = (one: Point, other: Point): Point => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
const isNear = (one: Point, other: Point): boolean => gap(one, other) < 1e-6;
const nearestTo = (place: Point, points: readonly Point[]): Point =>
  points.reduce((one, other) => (gap(other, place) < gap(one, place) ? other : one));

/** Places along a line, both ends included. */
function placesAlong(from: Point, to: Point): Point[] {
  const steps = Math.max(1, Math.ceil(gap(from, to) / SAMPLE));
  const places = Array.from({ length: steps }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / steps,
    y: from.y + ((to.y - from.y) * step) / steps,
  }));
  // The end is exact, so that the next part of a stroke goes on from the same corner.
  return [...places, to];
}

/**
 * A grid as the page draws it: from above, as squares or regular hexes, with the centres of neighbours 1 apart. A
 * *place* is a point in these units, so on squares it is a cell with fractions.
 */
export class TopView implements Size {
  static readonly #topViews = new WeakMap<Grid, TopView>();
  readonly width: number;
  readonly height: number;
  readonly isHex: boolean;
  readonly #grid: Grid;
  readonly #projection: Projection;

  private constructor(grid: Grid) {
    this.#grid = grid;
    // Only one copy of a map that wraps is drawn, so the projection is that of a map which does not.
    this.#projection = new Projection(Grid.from({ width: 1, height: 1, layout: grid.layout }));
    this.isHex = grid.layout !== 'square';
    const last = this.cellsOf({ x: grid.width - 2, y: grid.height - 2, width: 2, height: 2 });
    const corners = last.flatMap((cell) => this.cornersOf(cell));
    this.width = Math.max(...corners.map(({ x }) => x));
    this.height = Math.max(...corners.map(({ y }) => y));
  }

  static of(grid: Grid): TopView {
    const topView = TopView.#topViews.get(grid) ?? new TopView(grid);
    TopView.#topViews.set(grid, topView);
    return topView;
  }

  centreOf(cell: Point): Point {
    return this.#projection.cellToPixel(cell);
  }

  /** Clockwise. */
  cornersOf(cell: Point): Point[] {
    return this.#projection.corners(cell);
  }

  /** The cell under a place, unless that is off the map. */
  cellAt(place: Point): Point | undefined {
    const cell = this.#projection.pixelToCell(place);
    return this.#grid.contains(cell.x, cell.y) ? cell : undefined;
  }

  /** Those of a block's cells that are on the map. */
  cellsOf({ x, y, width, height }: Rect): Point[] {
    const cells = Array.from({ length: width * height }, (_, at) => ({
      x: x + (at % width),
      y: y + Math.floor(at / width),
    }));
    return cells.filter((cell) => this.#grid.contains(cell.x, cell.y));
  }

  /** A block of cells that covers all the places between two. */
  blockOver(first: Point, last: Point): Rect {
    const origin = this.centreOf({ x: 0, y: 0 });
    const far = this.centreOf({ x: 2, y: 2 });
    const [across, down] = [(far.x - origin.x) / 2, (far.y - origin.y) / 2];
    const [x, y] = [first.x / across, first.y / down].map((value) => Math.max(0, Math.floor(value) - 1));
    const width = Math.min(this.#grid.width, Math.ceil(last.x / across) + 1) - x;
    const height = Math.min(this.#grid.height, Math.ceil(last.y / down) + 1) - y;
    return { x, y, width: Math.max(0, width), height: Math.max(0, height) };
  }

  /** The cells of the map that a line enters, in order. They share sides, so a wall along them has no leak. */
  cellsAlong(from: Point, to: Point): Point[] {
    const cells: Point[] = [];
    let last = this.cellAt(from);
    for (const place of placesAlong(from, to)) {
      const cell = this.cellAt(place);
      if (cell && last && !this.isHex && cell.x !== last.x && cell.y !== last.y) cells.push({ x: cell.x, y: last.y });
      if (cell && !(last && isSame(cell, last))) cells.push(cell);
      last = cell;
    }
    return cells;
  }

  /** The ends of the edge between two neighbours, on the outline of the first. */
  edgeBetween([one, other]: CellPair): [Point, Point] {
    const [centre, beyond] = [this.centreOf(one), this.centreOf(other)];
    // Neighbours across the seam of a map that wraps lie at its opposite sides.
    const short = (step: number): number => (Math.abs(step) > 1.1 ? -Math.sign(step) : step);
    const towards = { x: centre.x + short(beyond.x - centre.x), y: centre.y + short(beyond.y - centre.y) };
    const [first, second] = this.cornersOf(one).sort((a, b) => gap(a, towards) - gap(b, towards));
    return [first, second];
  }

  /** The two cells on either side of the edge that is nearest to a place. */
  edgeNear(place: Point): CellPair | undefined {
    const cell = this.cellAt(place);
    if (!cell) return undefined;
    const sides = this.#grid.neighbors(cell).map((other): CellPair => [cell, other]);
    const gapTo = (side: CellPair): number => gap(middle(...this.edgeBetween(side)), place);
    return sides.sort((one, other) => gapTo(one) - gapTo(other))[0];
  }

  /** The edges that follow a line most closely, from corner to corner with no break. */
  edgesAlong(from: Point, to: Point): CellPair[] {
    const edges: CellPair[] = [];
    let corner: Point | undefined;
    for (const place of placesAlong(from, to)) {
      const next = nearestTo(place, this.cornersOf(this.#projection.pixelToCell(place)));
      while (corner && !isNear(corner, next)) {
        const step = nearestTo(next, this.#cornersBeside(corner));
        const edge = this.#cellsBeside(corner, step);
        if (edge) edges.push(edge);
        corner = gap(step, next) < gap(corner, next) ? step : next;
      }
      corner = next;
    }
    return edges;
  }

  /** The corners that one edge leads to from a corner. */
  #cornersBeside(corner: Point): Point[] {
    const { x, y } = this.#projection.pixelToCell(corner);
    const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => ({ x: x + across, y: y + down })));
    return around.flatMap((cell) => {
      const corners = this.cornersOf(cell);
      const index = corners.findIndex((other) => isNear(other, corner));
      return index < 0 ? [] : [corners.at(index - 1) as Point, corners[(index + 1) % corners.length]];
    });
  }

  /** The cells on the two sides of an edge. One on the map's rim has none. */
  #cellsBeside(one: Point, other: Point): CellPair | undefined {
    const { x, y } = middle(one, other);
    const [left, right] = [0.4, -0.4].map((way) =>
      this.cellAt({ x: x + way * (other.y - one.y), y: y - way * (other.x - one.x) }),
    );
    return left && right && [left, right];
  }
}
