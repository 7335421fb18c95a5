import { checkNumber, checkOptions, refuse } from '../arguments.js';
import type { Field } from '../field/field.js';
import type { GridGraph } from '../graph/grid-graph.js';
import { checkExtent, checkPosition, type Point, type Size } from '../grid/geometry.js';
import { Pathfinder } from '../pathfinder/pathfinder.js';
import { legKind } from '../search/leg-kinds.js';
import type { Path, Route, TakenLink } from '../search/path.js';
import { findShortcut } from './shortcut.js';
import { isSweepClear } from './sweep.js';

/** How the game's pixels lie on the grid, and how large the body is. */
export interface SteeringOptions {
  /** A cell's size in pixels. 1 by default. */
  readonly tileSize?: number | Size;
  /** Where the top-left corner of the grid lies, in pixels. (0, 0) by default. */
  readonly origin?: Point;
  /** The body's box in pixels: at most the pathfinder's `size` in tiles, which is also the default. */
  readonly body?: number | Size;
}

/** What a body follows: a path, a field, or a worker's snapshot of a field. */
export type Guide = Path | Pick<Field, 'distanceAt' | 'next'>;

/** A link that a body is ready to take. */
export interface SteeredLink extends Omit<TakenLink, 'index'> {
  /** Where to put the body's centre, in pixels. */
  readonly exit: Point;
}

/**
 * The line that a body is to get onto and follow, in cells. Past a seam it lies beside the body, and so off the map.
 */
interface Leg {
  readonly from: Point;
  readonly to: Point;
  /** The link that starts at `to`, if the body is to take it. */
  readonly link?: Omit<TakenLink, 'index'>;
}

/** How many steps ahead in a field it looks for a cell that the body can reach in a straight line. */
const LOOK_AHEAD = 6;
/** A body that is more than this many cells off its path gets a new route to the path's end. */
const LEASH = 0.75;
/** How far, in cells, physics may leave a body inside a wall. */
const SINK = 0.02;
/** The limits of a size in pixels. */
const LEAST_SIZE = 1e-6;
const MOST_SIZE = 1e9;
const STILL: Point = Object.freeze({ x: 0, y: 0 });

/**
 * Gives directions to a body that the game's physics moves. It keeps no state between calls, so one instance serves all
 * bodies of the same size, and a body that is pushed or teleported needs no reset.
 */
export class Steering {
  readonly #finder: Pathfinder;
  readonly #graph: GridGraph;
  readonly #tile: Size;
  /**
   * The body's centre, in pixels, when it is on cell (0, 0): centred in the tiles that the pathfinder's body covers.
   */
  readonly #zero: Point;
  /** The cells to spare on each side of the body. */
  readonly #slack: Point;

  constructor(finder: Pathfinder, options: SteeringOptions = {}) {
    if (!(finder instanceof Pathfinder)) refuse('finder', finder, 'a Pathfinder');
    checkOptions('Steering', options, ['tileSize', 'origin', 'body']);
    const { diagonals, size, geometry } = finder.graph;
    if (geometry.hex)
      refuse("the grid's layout", geometry.layout, '"square", since Steering moves boxes among square tiles');
    if (diagonals !== 'never' && diagonals !== 'no-corners') {
      refuse("the finder's diagonals", diagonals, '"never" or "no-corners", since a solid body cannot cut a corner');
    }
    const tile = checkExtent('tileSize', options.tileSize ?? 1, LEAST_SIZE, MOST_SIZE);
    const room = { width: size.width * tile.width, height: size.height * tile.height };
    const body = checkExtent('body', options.body ?? room, LEAST_SIZE, Infinity);
    if (body.width > room.width || body.height > room.height) {
      const expected = `at most ${room.width}×${room.height} pixels; give the Pathfinder a larger size`;
      refuse('body', `${body.width}×${body.height}`, expected);
    }
    const origin = checkPosition('origin', options.origin ?? STILL);
    this.#finder = finder;
    this.#graph = finder.graph;
    this.#tile = tile;
    this.#zero = { x: origin.x + room.width / 2, y: origin.y + room.height / 2 };
    this.#slack = {
      x: Math.min(0.45, (room.width - body.width) / tile.width / 2),
      y: Math.min(0.45, (room.height - body.height) / tile.height / 2),
    };
  }

  /** The nearest cell at which a body centred here fits. Use it as the start or the goal of a path or field. */
  cellAt(position: Point): Point {
    const { geometry } = this.#graph;
    const { x, y } = this.#placeOf(checkPosition('position', position));
    const cell = {
      x: Math.max(0, Math.min(geometry.width - 1, geometry.wrapX(Math.round(x)))),
      y: Math.max(0, Math.min(geometry.height - 1, geometry.wrapY(Math.round(y)))),
    };
    return this.#finder.nearestOpen(cell) ?? cell;
  }

  /**
   * Returns the unit vector that takes a body centred at `position` along a path or down a field. It is (0, 0) where
   * there is no way, and within `step` of the end or of a link to take. `step` is how many pixels the body moves in a
   * frame, and is a quarter of a tile by default. Pass the true value to line the body up exactly with doors.
   */
  direction(position: Point, guide: Guide, step = this.#usualStep()): Point {
    const leg = this.#legFor(position, guide, step);
    return leg ? this.#alongLeg(position, leg, step) : STILL;
  }

  /**
   * Returns the link that the body should take now, if its guide leads through one and it is within `step` of the
   * entrance. Play your animation, and then put the body at `exit`.
   */
  linkAt(position: Point, guide: Guide, step = this.#usualStep()): SteeredLink | undefined {
    const leg = this.#legFor(position, guide, step);
    if (!leg?.link || this.#alongLeg(position, leg, step) !== STILL) return undefined;
    const { from, to, cost, terrain } = leg.link;
    return { from, to, cost, ...(terrain !== undefined && { terrain }), exit: this.#centreOf(to) };
  }

  #usualStep(): number {
    return Math.min(this.#tile.width, this.#tile.height) / 4;
  }

  #legFor(position: Point, guide: Guide, step: number): Leg | undefined {
    const cell = this.cellAt(position);
    const place = this.#placeOf(position);
    checkNumber('step', step, 0, Number.MAX_SAFE_INTEGER);
    if (typeof guide === 'object' && guide !== null) {
      if ('distanceAt' in guide) return this.#downField(place, cell, guide);
      if ('waypoints' in guide) return this.#alongPath(place, cell, guide);
      if (typeof guide.status === 'string') return undefined;
    }
    return refuse('guide', guide, 'a path or a field');
  }

  #downField(place: Point, cell: Point, field: Exclude<Guide, Path>): Leg | undefined {
    if (field.distanceAt(cell.x, cell.y) === Infinity) return undefined;
    const here = this.#beside(place, cell);
    const first = field.next(cell.x, cell.y) ?? cell;
    const link = this.#linkTaken(cell, first);
    if (link) return { from: here, to: here, link };
    const cost = this.#costAt(first);
    const ahead = [this.#beside(here, first)];
    for (let last = first; ahead.length <= LOOK_AHEAD; ) {
      const next = field.next(last.x, last.y);
      if (!next || this.#costAt(next) !== cost || this.#linkTaken(last, next)) break;
      ahead.push(this.#beside(ahead[ahead.length - 1], next));
      last = next;
    }
    const steps = findShortcut(this.#graph, place, ahead, ahead.length, this.#slack, cost);
    const aim = steps > 0 ? ahead[steps] : undefined;
    return { from: aim ?? here, to: aim ?? ahead[0] };
  }

  #alongPath(place: Point, cell: Point, route: Route): Leg | undefined {
    const { waypoints } = route;
    const reach = { x: 1 - this.#slack.x - SINK, y: 1 - this.#slack.y - SINK };
    const isInReach = ({ from, to }: Leg): boolean => {
      const nearest = nearestOnLeg(place, from, to);
      const near = lengthOf(nearest.x - place.x, nearest.y - place.y) <= LEASH;
      return near && isSweepClear(this.#graph, place, nearest, reach, Infinity);
    };
    // The last leg in reach wins, so that a body never turns back for a waypoint that it passed at a distance.
    for (let end = waypoints.length - 1; end > 0; end--) {
      const leg = this.#legOf(place, route, end);
      if (leg.link) {
        const exit = this.#beside(place, leg.link.to);
        if (isInReach({ from: exit, to: exit })) return { from: exit, to: exit };
      }
      if (isInReach(leg)) return leg;
    }
    const detour = this.#finder.findPath(cell, waypoints[waypoints.length - 1]);
    if (detour.status !== 'found') return undefined;
    const here = this.#beside(place, cell);
    return detour.waypoints.length > 1 ? this.#legOf(place, detour, 1) : { from: here, to: here };
  }

  /**
   * The leg that ends at a waypoint. On a map that wraps, it is the copy nearest to `place`. For a link it is just the
   * entrance.
   */
  #legOf(place: Point, route: Route, end: number): Leg {
    const { geometry } = this.#graph;
    const from = route.waypoints[end - 1];
    const to = route.waypoints[end];
    const kind = legKind(geometry, route, end);
    if (kind === 'link') {
      const entrance = this.#beside(place, from);
      const link = route.links.find((taken) => taken.from.x === from.x && taken.from.y === from.y);
      return { from: entrance, to: entrance, link };
    }
    if (!geometry.wrap) return { from, to };
    const { x, y } = kind === 'seam' ? this.#beside(from, to) : to;
    const start = this.#beside({ x: place.x - (x - from.x) / 2, y: place.y - (y - from.y) / 2 }, from);
    return { from: start, to: { x: start.x + x - from.x, y: start.y + y - from.y } };
  }

  /** The link by which a field leads from one cell to the next, unless a step does so as cheaply. */
  #linkTaken(from: Point, to: Point): Leg['link'] {
    const graph = this.#graph;
    const start = graph.nodeAt(from.x, from.y);
    const end = graph.nodeAt(to.x, to.y);
    const link = graph.hasLinks(start) ? graph.linkBetween(start, end) : undefined;
    for (let direction = 0; link && direction < 8; direction++) {
      if (graph.stepCost(start, direction) <= link.cost && graph.neighbor(start, direction) === end) return undefined;
    }
    return link && { ...link, from, to };
  }

  /** The copy of a cell that is nearest to a place, where the map wraps. */
  #beside(place: Point, cell: Point): Point {
    const { geometry } = this.#graph;
    if (!geometry.wrap) return cell;
    return {
      x: Math.round(place.x + geometry.shortX(cell.x - place.x)),
      y: Math.round(place.y + geometry.shortY(cell.y - place.y)),
    };
  }

  /** Uses as much of the step as it needs to get onto the leg, and the rest to go along it. */
  #alongLeg(position: Point, { from, to }: Leg, step: number): Point {
    const start = this.#centreOf(from);
    const end = this.#centreOf(to);
    if (lengthOf(end.x - position.x, end.y - position.y) <= step) return STILL;
    const nearest = nearestOnLeg(position, start, end);
    let x = nearest.x - position.x;
    let y = nearest.y - position.y;
    const off = lengthOf(x, y);
    if (off < step || off === 0) {
      const forward = (step > 0 ? Math.sqrt(step * step - off * off) : 1) / lengthOf(end.x - start.x, end.y - start.y);
      x += (end.x - start.x) * forward;
      y += (end.y - start.y) * forward;
    }
    const length = lengthOf(x, y);
    return { x: x / length, y: y / length };
  }

  #costAt({ x, y }: Point): number {
    return this.#graph.costAt(this.#graph.nodeAt(x, y));
  }

  #placeOf({ x, y }: Point): Point {
    return { x: (x - this.#zero.x) / this.#tile.width, y: (y - this.#zero.y) / this.#tile.height };
  }

  #centreOf({ x, y }: Point): Point {
    return { x: this.#zero.x + x * this.#tile.width, y: this.#zero.y + y * this.#tile.height };
  }
}

function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

function nearestOnLeg(point: Point, start: Point, end: Point): Point {
  const across = end.x - start.x;
  const down = end.y - start.y;
  const share = ((point.x - start.x) * across + (point.y - start.y) * down) / (across * across + down * down);
  if (!(share > 0)) return start;
  return share < 1 ? { x: start.x + share * across, y: start.y + share * down } : end;
}
