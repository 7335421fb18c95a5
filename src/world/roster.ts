import type { Rect, Size } from '../grid/geometry.js';
import type { Presence } from './presence.js';

/** A set that hands out lists which never change, so that a caller may add and remove while going through one. */
export class Members<Item extends { readonly id: number }> {
  readonly #items = new Set<Item>();
  #list: readonly Item[] | undefined;

  get size(): number {
    return this.#items.size;
  }

  /** Oldest first. */
  get list(): readonly Item[] {
    this.#list ??= [...this.#items].sort((one, other) => one.id - other.id);
    return this.#list;
  }

  add(item: Item): void {
    this.#items.add(item);
    this.#list = undefined;
  }

  delete(item: Item): void {
    this.#items.delete(item);
    this.#list = undefined;
  }
}

interface Team {
  readonly members: Members<Presence>;
  /** The members by the square of the map that they are stepping to. */
  readonly squares: Map<number, Presence[]>;
  /** No part of a member is further than this from its square during a tick. Too high a value only costs time. */
  reach: number;
  /** The same for tracked objects, which is taken afresh at each tick. */
  leap: number;
}

const SQUARE_SHIFT = 3;

/** Every body, by id, by team and by place. */
export class Roster {
  readonly byId = new Map<number, Presence>();
  readonly teams = new Map<string, Team>();
  readonly #map: Size;

  constructor(map: Size) {
    this.#map = map;
  }

  add(body: Presence): void {
    const team = this.teams.get(body.team) ?? { members: new Members(), squares: new Map(), reach: 0, leap: 0 };
    this.teams.set(body.team, team);
    this.byId.set(body.id, body);
    team.members.add(body);
    this.widen(body, 0);
    this.file(body);
  }

  remove(body: Presence): void {
    const team = this.#teamOf(body);
    this.#unfile(team, body);
    this.byId.delete(body.id);
    team.members.delete(body);
    if (team.members.size === 0) this.teams.delete(body.team);
  }

  members(team: string): readonly Presence[] {
    return this.teams.get(team)?.members.list ?? [];
  }

  /** Allows for a body that covers up to `travel` cells in a tick. */
  widen(body: Presence, travel: number): void {
    const team = this.#teamOf(body);
    team.reach = Math.max(team.reach, Math.max(body.size.width, body.size.height) + travel + 1);
  }

  /** Allows for a tracked object that covered `travel` cells in this tick. */
  leap(body: Presence, travel: number): void {
    const team = this.#teamOf(body);
    team.leap = Math.max(team.leap, travel);
  }

  /** Files a body under its motion's end. */
  file(body: Presence): void {
    const square =
      this.#squareOf(body.motion.toX, this.#map.width) + (this.#squareOf(body.motion.toY, this.#map.height) << 15);
    if (square === body.square) return;
    const team = this.#teamOf(body);
    this.#unfile(team, body);
    body.square = square;
    const others = team.squares.get(square);
    body.placeInSquare = others ? others.push(body) - 1 : 0;
    if (!others) team.squares.set(square, [body]);
  }

  /** Visits, in no set order, at least those bodies that were in a block at some time in the latest tick. */
  visit(block: Rect, teamName: string | undefined, visit: (body: Presence) => void): void {
    const { width, height } = this.#map;
    for (const team of teamName === undefined ? this.teams.values() : [this.teams.get(teamName)]) {
      if (!team) continue;
      const reach = team.reach + team.leap;
      const left = this.#squareOf(block.x - reach, width);
      const right = this.#squareOf(block.x + block.width + reach, width);
      const top = this.#squareOf(block.y - reach, height);
      const bottom = this.#squareOf(block.y + block.height + reach, height);
      if ((right - left + 1) * (bottom - top + 1) > team.members.size) {
        team.members.list.forEach(visit);
        continue;
      }
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) team.squares.get(x + (y << 15))?.forEach(visit);
      }
    }
  }

  #teamOf(body: Presence): Team {
    return this.teams.get(body.team) as Team;
  }

  #squareOf(place: number, cells: number): number {
    return Math.max(0, Math.min(cells, place)) >> SQUARE_SHIFT;
  }

  #unfile(team: Team, body: Presence): void {
    const square = team.squares.get(body.square);
    const last = square?.pop();
    if (!square || !last) return;
    if (last !== body) {
      square[body.placeInSquare] = last;
      last.placeInSquare = body.placeInSquare;
    } else if (square.length === 0) team.squares.delete(body.square);
  }
}
