import type { Bodies } from '../../bodies/bodies.js';
import type { Mover } from '../../bodies/mover.js';
import type { GridGraph } from '../../graph/grid-graph.js';
import { SPECIAL } from '../../graph/grid-tables.js';
import type { Point } from '../../grid/geometry.js';
import { resized } from '../../resized.js';

/** The numbers that `collect` gives for each wall. */
export const WALL = 4;

/** `cast` looks for walls again after this many cells. */
const LONGEST_STRIDE = 0.5;

/**
 * The walls near a round body: the cells that it may not enter, and the sides of cells that it may not cross. Those
 * sides are thin walls and the closed sides of one-way cells. They are read from the graph of a one-cell body with the
 * same costs.
 */
export class Walls {
  /**
   * For each wall that was found: its nearest point relative to the place, the distance of that, and 1 unless it is a
   * side that may be crossed from behind. A body that has just done so overlaps it, and that does no harm.
   */
  found = new Float64Array(16 * WALL);
  readonly #bodies: Bodies;
  readonly #graphs = new WeakMap<Mover, GridGraph>();
  #end = 0;

  constructor(bodies: Bodies) {
    this.#bodies = bodies;
  }

  /** Fills `found` with the walls that are nearer to a point than `reach`. Returns how many numbers it wrote. */
  collect(slot: number, x: number, y: number, reach: number): number {
    const graph = this.graphOf(slot);
    const { geometry } = graph;
    const column = Math.floor(x);
    const row = Math.floor(y);
    const own = graph.nodeAt(geometry.wrapX(column), geometry.wrapY(row));
    if (reach <= 1.5 && isInOpen(graph, own)) {
      if (reach <= 1) return 0;
      // The four cells round the nearest corner have all cells within 1.5 of the place beside them.
      const beside = graph.neighbor(own, x - column < 0.5 ? 2 : 0);
      const vertical = y - row < 0.5 ? 3 : 1;
      if (
        isInOpen(graph, beside) &&
        isInOpen(graph, graph.neighbor(own, vertical)) &&
        isInOpen(graph, graph.neighbor(beside, vertical))
      )
        return 0;
    }
    const lastX = Math.floor(x + reach);
    const lastY = Math.floor(y + reach);
    this.#end = 0;
    for (let top = Math.floor(y - reach); top <= lastY; top++) {
      for (let left = Math.floor(x - reach); left <= lastX; left++) {
        const across = left > column ? left - x : left < column ? left + 1 - x : 0;
        const down = top > row ? top - y : top < row ? top + 1 - y : 0;
        if (across * across + down * down >= reach * reach || (left === column && top === row)) continue;
        const cellX = geometry.wrapX(left);
        const cellY = geometry.wrapY(top);
        const node = graph.nodeAt(cellX, cellY);
        const isOnMap = cellX >= 0 && cellY >= 0 && cellX < geometry.width && cellY < geometry.height;
        if (!isOnMap || !graph.fits(node)) this.#add(across, down, true);
        else if (graph.flags[node] & SPECIAL) {
          if (left !== column) this.#addSide(graph, node, left > column ? 2 : 0, across, down);
          if (top !== row) this.#addSide(graph, node, top > row ? 3 : 1, across, down);
        }
      }
    }
    return this.#end;
  }

  /**
   * The distance from a point to the first wall to the right, left, top or bottom. The search stops soon after `most`.
   */
  distanceTo(slot: number, place: Point, side: number, most: number): number {
    const graph = this.graphOf(slot);
    const cell = this.#bodies.cellAt(place.x, place.y);
    const within = side & 1 ? place.y - cell.y : place.x - cell.x;
    let distance = side < 2 ? 1 - within : within;
    for (let node = graph.nodeAt(cell.x, cell.y); distance <= most && (graph.exits[node] >> side) & 1; distance++) {
      node = graph.neighbor(node, side);
    }
    return distance;
  }

  /**
   * Slides a round body along a line until it touches a wall. Gives the share of the line that is clear, and the cell
   * behind the point that it touches; or undefined if it touches none.
   */
  cast(slot: number, from: Point, line: Point, radius: number): { share: number; cell: Point } | undefined {
    const length = Math.sqrt(line.x * line.x + line.y * line.y);
    const [unitX, unitY] = [line.x / length, line.y / length];
    for (let done = 0; done < length; done += LONGEST_STRIDE) {
      const [x, y] = [from.x + unitX * done, from.y + unitY * done];
      let clear = Math.min(LONGEST_STRIDE, length - done);
      let touch: Point | undefined;
      for (let at = this.collect(slot, x, y, radius + clear); at > 0; ) {
        at -= WALL;
        const [pointX, pointY, distance] = this.found.subarray(at);
        const way = wayToBox(pointX, pointY, unitX, unitY, Math.min(radius, distance));
        if (way >= clear) continue;
        clear = way;
        touch = { x: x + pointX + Math.sign(pointX) / 2, y: y + pointY + Math.sign(pointY) / 2 };
      }
      if (!touch) continue;
      const { geometry } = this.#bodies;
      const cell = { x: geometry.wrapX(Math.floor(touch.x)), y: geometry.wrapY(Math.floor(touch.y)) };
      return { share: (done + clear) / length, cell };
    }
    return undefined;
  }

  /** The graph of a one-cell body with an agent's costs. */
  graphOf(slot: number): GridGraph {
    const { mover, movers } = this.#bodies;
    const own = mover[slot];
    if (own.size.width === 1 && own.options.diagonals !== 'never') return own.graph;
    let graph = this.#graphs.get(own);
    if (!graph) {
      graph = movers.get({ ...own.options, size: 1, diagonals: 'no-corners' }).graph;
      this.#graphs.set(own, graph);
    }
    graph.refresh();
    return graph;
  }

  /** Adds the side of a node that lies in a direction, if a body may not come in through it. */
  #addSide(graph: GridGraph, node: number, side: number, across: number, down: number): void {
    const before = graph.neighbor(node, side);
    if (!graph.fits(before) || (graph.exits[before] >> (side ^ 2)) & 1) return;
    this.#add(across, down, ((graph.exits[node] >> side) & 1) === 0);
  }

  #add(across: number, down: number, isSolid: boolean): void {
    const distance = Math.sqrt(across * across + down * down);
    if (distance === 0) return;
    if (this.#end === this.found.length) this.found = resized(this.found, 2 * this.#end);
    const { found } = this;
    found[this.#end++] = across;
    found[this.#end++] = down;
    found[this.#end++] = distance;
    found[this.#end++] = isSolid ? 1 : 0;
  }
}

/** Whether a body may step from a node in all eight directions, with no thin wall or one-way cell there. */
function isInOpen(graph: GridGraph, node: number): boolean {
  return graph.exits[node] === 255 && (graph.specialCount === 0 || graph.flags[node] === 0);
}

/** A line that misses a wall by less than this many cells slides along it. */
const GRAZE = 1e-7;

/** How far a circle at the origin goes along a unit vector until it touches a box whose nearest point is (x, y). */
function wayToBox(x: number, y: number, unitX: number, unitY: number, radius: number): number {
  const ahead = x * unitX + y * unitY;
  const aside = x * unitY - y * unitX;
  const isHit = ahead > 0 && Math.abs(aside) < radius - GRAZE;
  const toCorner = isHit ? ahead - Math.sqrt(radius * radius - aside * aside) : Infinity;
  return Math.max(0, Math.min(toCorner, wayToFace(x, y, unitX, unitY, radius), wayToFace(y, x, unitY, unitX, radius)));
}

/** The same for the face of that box that lies across the first axis. */
function wayToFace(face: number, corner: number, unit: number, otherUnit: number, radius: number): number {
  if (face * unit <= GRAZE * GRAZE || Math.abs(face) < radius - GRAZE) return Infinity;
  const way = (Math.abs(face) - radius) / Math.abs(unit);
  return (way * otherUnit - corner) * corner >= 0 ? way : Infinity;
}
