import { checkOptions } from '../arguments.js';
import type { Placement } from '../bodies/contract/spawning.js';
import { checkRect, type Point, type Rect, readCell } from '../grid/geometry.js';
import type { Random } from '../random.js';
import type { Parts } from './parts.js';
import { isFree, type Shape } from './spawning.js';

/** The random cells that are tried before all the suitable ones are listed. */
const RANDOM_TRIES = 64;
/** The most spirals that are remembered. */
const MOST_KEPT = 64;

/** How far a search for the free cell nearest to some cell has come. All that it has passed are taken. */
interface Spiral {
  /** The cells of the ring that it is in, the nearest last. */
  cells: Point[];
  /** The outer radius of that ring. */
  radius: number;
}

/**
 * Finds cells for new bodies. While bodies only arrive, no cell becomes free, so a search goes on from where the last
 * one ended. That keeps filling a place linear, and changes no answer.
 */
export class Placer {
  readonly #parts: Parts;
  readonly #spirals = new Map<string, Spiral>();
  /** Cells that can be walked to from one, kept for as long as the map stays as it is. */
  #room: { key: string; cells: Point[] } | undefined;
  /** What stays the same while bodies only arrive, and the map is not edited. */
  #epoch = '';

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  find(placement: Placement, shape: Shape, random: Random): Point | undefined {
    const { grid } = this.#parts.bodies;
    const { finder, graph, size, number } = shape.mover;
    checkOptions('at', placement, ['near', 'inside', 'reachableFrom']);
    const { inside = { x: 0, y: 0, width: grid.width, height: grid.height } } = placement;
    checkRect('inside', inside, grid);
    const near = placement.near === undefined ? undefined : readCell('near', placement.near, grid);
    const from =
      placement.reachableFrom === undefined ? near : readCell('reachableFrom', placement.reachableFrom, grid);
    // A place near a cell is no use if it is on the other side of a wall.
    const source = from && finder.nearestOpen(from);
    const start = source ? graph.nodeAt(source.x, source.y) : 0;
    const corners = {
      x: inside.x,
      y: inside.y,
      width: inside.width - size.width + 1,
      height: inside.height - size.height + 1,
    };
    if (corners.width < 1 || corners.height < 1) return undefined;
    const suits = (cell: Point): boolean =>
      holds(corners, cell) &&
      isFree(this.#parts, cell, shape) &&
      (!source || finder.regions.canReach(start, graph.nodeAt(cell.x, cell.y)));
    if (near)
      return this.#nearest(near, JSON.stringify([number, shape.size, shape.solid, near, start, corners]), suits);

    const draw = (pick: () => Point): Point | undefined => {
      for (let tries = 0; tries < RANDOM_TRIES; tries++) {
        const cell = pick();
        if (suits(cell)) return cell;
      }
      return undefined;
    };
    const anywhere = draw(() => ({
      x: corners.x + random.integer(0, corners.width - 1),
      y: corners.y + random.integer(0, corners.height - 1),
    }));
    if (anywhere) return anywhere;
    // Few cells suit, so list those that might: a small room is quicker to walk than a large map is to go through.
    const cells = source && !placement.inside ? this.#roomOf(shape, source) : cellsOf(corners);
    const drawn = cells.length > 0 ? draw(() => random.pick(cells)) : undefined;
    const free = drawn ? [drawn] : cells.filter(suits);
    return free.length > 0 ? { ...random.pick(free) } : undefined;
  }

  #roomOf({ mover }: Shape, source: Point): Point[] {
    const key = `${[mover.number, source.x, source.y, this.#parts.bodies.grid.version]}`;
    if (this.#room?.key !== key) {
      this.#room = { key, cells: mover.finder.cellsWithin(source, Infinity).map(({ x, y }) => ({ x, y })) };
    }
    return this.#room.cells;
  }

  #nearest(near: Point, key: string, suits: (cell: Point) => boolean): Point | undefined {
    const { grid, clock, lastId } = this.#parts.bodies;
    // Each arrival raises both the stamp and the last id by one.
    const epoch = `${clock.stamp - lastId} ${grid.version}`;
    if (epoch !== this.#epoch || this.#spirals.size > MOST_KEPT) this.#spirals.clear();
    this.#epoch = epoch;
    const spiral = this.#spirals.get(key) ?? { cells: [], radius: -1 };
    this.#spirals.set(key, spiral);
    for (;;) {
      const cell = spiral.cells.at(-1);
      if (cell && suits(cell)) return { ...cell };
      if (cell) spiral.cells.pop();
      else if (spiral.radius > grid.width + grid.height) return undefined;
      else this.#widen(spiral, near, suits);
    }
  }

  /** Moves a spiral on to its next ring. Of cells that are equally near, the first in reading order comes first. */
  #widen(spiral: Spiral, near: Point, suits: (cell: Point) => boolean): void {
    const { geometry } = this.#parts.bodies;
    const inner = spiral.radius;
    const radius = Math.max(1, Math.ceil(inner * 1.5));
    const span = (middle: number, cells: number, wraps: boolean): number[] =>
      wraps && 2 * radius < cells
        ? [middle - radius, middle + radius]
        : wraps
          ? [0, cells - 1]
          : [Math.max(0, middle - radius), Math.min(cells - 1, middle + radius)];
    const [left, right] = span(near.x, geometry.width, geometry.wrapsX);
    const [top, bottom] = span(near.y, geometry.height, geometry.wrapsY);
    const ring: (Point & { distance: number })[] = [];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const [x, y] = [geometry.wrapX(column), geometry.wrapY(row)];
        const distance = geometry.between(near.x, near.y, x, y);
        if (distance > inner && distance <= radius && suits({ x, y })) ring.push({ x, y, distance });
      }
    }
    ring.sort((one, other) => other.distance - one.distance || other.y - one.y || other.x - one.x);
    spiral.cells = ring.map(({ x, y }) => ({ x, y }));
    spiral.radius = radius;
  }
}

function holds(block: Rect, { x, y }: Point): boolean {
  return x >= block.x && y >= block.y && x < block.x + block.width && y < block.y + block.height;
}

function cellsOf({ x, y, width, height }: Rect): Point[] {
  return Array.from({ length: width * height }, (_, place) => ({
    x: x + (place % width),
    y: y + Math.floor(place / width),
  }));
}
