import type { Bodies } from '../bodies/bodies.js';
import type { Destination } from '../bodies/contract/intent.js';
import type { Mover } from '../bodies/mover.js';
import type { Field } from '../field/field.js';
import type { FieldGoal } from '../field/field-sources.js';
import { isInRange } from '../graph/nearness.js';
import type { Point } from '../grid/geometry.js';
import type { DistantField } from './distant-field.js';

/** A field pays for itself once there is a bot for this many cells of the map. Fewer bots each search a route. */
const CELLS_PER_USER = 8192;
/** Up to this many cells, asking the regions about each is quicker than making a field. */
const FEW_CELLS = 16;

/** A destination as data: a body is named by its id. */
export interface Aim {
  readonly points: readonly Point[];
  readonly body: number;
  readonly team: string;
  readonly within: number;
  readonly throughWalls: boolean;
}

export function keyOf({ points, body, within, throughWalls, team }: Aim): string {
  return `${points.map(({ x, y }) => `${x} ${y}`)}|${body}|${within}|${throughWalls}|${team}`;
}

function areSame(points: readonly Point[], others: readonly Point[]): boolean {
  return points.length === others.length && points.every(({ x, y }, at) => others[at]?.x === x && others[at].y === y);
}

/**
 * One destination for one mover, shared by the bots that go there. It follows from the world's state, and is not saved.
 */
export class Goal {
  readonly aim: Aim;
  readonly mover: Mover;
  /** Whether it leads to bodies, which may move. */
  readonly moves: boolean;
  /** The options with which a search or a field arrives at `cells`. */
  readonly arrival: { within?: number; throughWalls?: boolean };
  /** The bots that are on their way there, and those of them that follow its field. */
  users = 0;
  readers = 0;
  usedAt = 0;
  /** The cells that count as being there or, with `within`, that range is measured from. */
  cells: Point[] = [];
  /** For a body or a team: the id of the body that each of `cells` belongs to. */
  owners: number[] = [];
  /** Changes when `cells` do. */
  signature = 0;
  distant: DistantField | undefined;
  readonly #bodies: Bodies;
  #key: string | undefined;
  #field: Field | undefined;
  /** Gives the field new goals, which its own `setGoals` refuses to. */
  #setGoals: ((goals: readonly FieldGoal[]) => void) | undefined;
  #fieldIsStale = false;
  #stamp = -1;
  #version = -1;

  constructor(aim: Aim, mover: Mover, bodies: Bodies) {
    this.aim = aim;
    this.mover = mover;
    this.moves = aim.body !== 0 || aim.team !== '';
    this.arrival = aim.within > 0 ? { within: aim.within, throughWalls: aim.throughWalls } : {};
    this.#bodies = bodies;
  }

  /** Equal for goals with the same destination, whatever their movers. */
  get key(): string {
    this.#key ??= keyOf(this.aim);
    return this.#key;
  }

  /** Whether enough bots are going there to share a field. */
  get popular(): boolean {
    return this.aim.team !== '' || this.users * CELLS_PER_USER >= this.#bodies.grid.codes.length;
  }

  get hasField(): boolean {
    return this.#field !== undefined;
  }

  get field(): Field {
    if (this.#field && !this.#fieldIsStale) return this.#field;
    this.#fieldIsStale = false;
    if (this.#field) this.#setGoals?.(this.cells);
    else {
      const field = this.mover.finder.field(this.cells, this.arrival);
      this.#field = field;
      this.#setGoals = field.setGoals.bind(field);
      field.setGoals = field.setValues = () => {
        throw new Error('the field from fieldTo is shared, so its goals cannot be set; make one with bot.finder.field');
      };
    }
    return this.#field;
  }

  /** The field that a reader on a node follows. */
  fieldAt(node: number): Field {
    const distant = this.distant?.at(node);
    // For a bot that is walled in, the exact field would have to be finished at each step of the target.
    return distant && (distant.distanceOf(node) < Infinity || !this.isReachableFrom(node)) ? distant : this.field;
  }

  dropField(): void {
    this.#field = this.#setGoals = undefined;
  }

  leadsTo({ to, toBody, toTeam = '', within = 0, throughWalls = false }: Destination): boolean {
    const { aim } = this;
    const { points } = aim;
    if (toTeam !== aim.team || (toBody?.id ?? 0) !== aim.body) return false;
    if (within !== aim.within || throughWalls !== aim.throughWalls) return false;
    if (to === undefined) return this.moves;
    if (Array.isArray(to)) return !this.moves && areSame(points, to);
    return points.length === 1 && points[0].x === (to as Point)?.x && points[0].y === (to as Point).y;
  }

  isReachableFrom(node: number): boolean {
    const { cells, mover } = this;
    const { graph, finder } = mover;
    const isMany = cells.length > FEW_CELLS;
    if (!this.distant && (this.readers > 0 || isMany)) return this.field.distanceOf(node) < Infinity;
    graph.refresh();
    for (let at = Math.min(cells.length, FEW_CELLS); at-- > 0; ) {
      if (finder.regions.canReach(node, graph.nodeAt(cells[at].x, cells[at].y))) return true;
    }
    if (!isMany && (this.aim.within === 0 || cells.length === 0)) return false;
    if (this.distant) return this.field.distanceOf(node) < Infinity;
    return finder.findPath(graph.pointOf(node), cells, this.arrival).status === 'found';
  }

  /** The distance from a node to the nearest of `cells`, through any walls. */
  distanceFrom(node: number): number {
    const { x, y } = this.mover.graph.pointOf(node);
    const { geometry } = this.#bodies;
    return this.cells.reduce((least, cell) => Math.min(least, geometry.between(x, y, cell.x, cell.y)), Infinity);
  }

  /** Whether a bot on a node has arrived. */
  contains(node: number): boolean {
    const { graph, size } = this.mover;
    const { within, throughWalls } = this.aim;
    // Reading the field of targets that have just moved would have it worked out again.
    const mostCells = within > 0 ? 1 : FEW_CELLS * 4;
    if (this.readers > 0 && this.cells.length > mostCells) return this.fieldAt(node).distanceOf(node) === 0;
    for (const cell of this.cells) {
      const isThere =
        within > 0
          ? isInRange(graph.grid, size, graph.pointOf(node), cell, within, throughWalls)
          : graph.nodeAt(cell.x, cell.y) === node;
      if (isThere) return true;
    }
    return false;
  }

  /**
   * The one of `cells` that a reader of the field walks to from a node. Of a few, the nearest in a straight line will
   * do.
   */
  nearestCell(node: number): Point | undefined {
    const { cells } = this;
    if (cells.length === 1) return cells[0];
    const { graph } = this.mover;
    const [x, y] = [graph.xOf(node), graph.yOf(node)];
    if (cells.length > FEW_CELLS) return cells[this.fieldAt(node).goalAt(x, y)];
    let [nearest, least] = [cells[0], Infinity];
    for (const cell of cells) {
      const distance = graph.geometry.between(x, y, cell.x, cell.y);
      if (distance < least) [nearest, least] = [cell, distance];
    }
    return nearest;
  }

  /** Whether the body in a slot is what the bots are after. */
  seeks(slot: number): boolean {
    return this.#bodies.id[slot] === this.aim.body || this.#bodies.team[slot] === this.aim.team;
  }

  /** Follows the map and, once a tick, the bodies that it leads to. */
  refresh(): void {
    const { grid, clock } = this.#bodies;
    const { version } = grid.edits;
    const stamp = this.moves ? clock.stamp : 0;
    if (stamp === this.#stamp && version === this.#version) return;
    this.#stamp = stamp;
    this.#version = version;
    this.#findCells();
  }

  #findCells(): void {
    const bodies = this.#bodies;
    const { aim, mover } = this;
    const before = this.cells;
    this.cells = [];
    this.owners = [];
    for (const point of aim.points) {
      if (aim.within > 0 || mover.fits(point.x, point.y)) this.cells.push(point);
      else this.#cover(point, 1, 1);
    }
    for (const { id } of aim.team ? (bodies.teams.get(aim.team)?.items ?? []) : [{ id: aim.body }]) {
      const slot = bodies.slotOf(id);
      if (slot === 0 || !bodies.isOnMap(slot)) continue;
      this.#meet(slot);
      while (this.owners.length < this.cells.length) this.owners.push(id);
    }
    this.#fieldIsStale ||= !areSame(this.cells, before);
    this.distant?.follow(this.cells);
    this.signature = this.cells.reduce((sum, { x, y }) => (Math.imul(sum, 31) + (y << 15) + x + 1) & 0x3fffffff, 0);
  }

  /** A body in a wall, or in a gap too narrow for the mover, is met where it sticks out, or else as near as may be. */
  #meet(slot: number): void {
    const bodies = this.#bodies;
    const { width, height } = bodies.size[slot];
    const next = bodies.cellOf(slot, bodies.node[slot]);
    if (this.#cover(next, width, height)) return;
    const left = bodies.motions.toX[slot] - width / 2;
    const top = bodies.motions.toY[slot] - height / 2;
    const corner = { x: Math.floor(left), y: Math.floor(top) };
    if (!bodies.geometry.hex && this.#cover(corner, left + width - corner.x, top + height - corner.y)) return;
    const beside = this.mover.finder.nearestOpen(next);
    if (beside) this.cells.push(beside);
  }

  /** Adds the positions at which the mover's body overlaps a block or, with `within`, the block's own cells. */
  #cover(corner: Point, width: number, height: number): boolean {
    const { mover, cells } = this;
    const { grid, geometry } = this.#bodies;
    const ranged = this.aim.within > 0;
    const count = cells.length;
    for (let top = ranged ? corner.y : corner.y - mover.size.height + 1; top < corner.y + height; top++) {
      for (let left = ranged ? corner.x : corner.x - mover.size.width + 1; left < corner.x + width; left++) {
        const x = geometry.wrapX(left);
        const y = geometry.wrapY(top);
        if (ranged ? grid.contains(x, y) : mover.fits(x, y)) cells.push({ x, y });
      }
    }
    return cells.length > count;
  }
}
