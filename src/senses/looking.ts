import type { Bodies } from '../bodies/bodies.js';
import type { Rect } from '../grid/geometry.js';
import type { View } from './options.js';
import { sees } from './sight.js';
import { blockOf, rangeBetween } from './spacing.js';

/** The most bodies that a bot keeps track of: the nearest that it sees, and then those that it suspects most. */
export const MOST_KNOWN = 16;
/** A body that has been noticed stays in sight for this many cells beyond a bot's `sight`, so that nothing flickers. */
export const SIGHT_MARGIN = 2;
/** Up to this many teams, or members of one, are quicker to go through than to look up by place. */
const FEW = 8;

/** A body in sight. */
export interface Sighting {
  readonly slot: number;
  readonly block: Rect;
  /** Its distance, and the share of the viewer's sight that this is. */
  readonly range: number;
  share: number;
}

/**
 * What a viewer already knows of a body. It keeps its eyes on one that is visible and noticed, whichever way it faces.
 */
interface KnownBody {
  readonly id: number;
  readonly visible: boolean;
  readonly noticed: boolean;
}

/** Finds the bodies that a bot has in sight. Most looks find nobody near, and those allocate nothing. */
export class Looking {
  readonly #bodies: Bodies;
  #viewer = 0;
  /** The viewer's block, once it has been needed. */
  #own: Rect | undefined;
  /** How far the present view follows a body, and how far apart along an axis their centres can then be. */
  #range = 0;
  #reach = 0;
  #near: Sighting[] = [];

  constructor(bodies: Bodies) {
    this.#bodies = bodies;
  }

  /** The bodies in sight, nearest first. */
  look(slot: number, views: readonly View[], known?: readonly KnownBody[]): Sighting[] | undefined {
    const { id } = this.#bodies;
    this.#viewer = slot;
    this.#own = undefined;
    for (const view of views) this.#gather(slot, view);
    const near = this.#near;
    if (near.length === 0) return undefined;
    this.#near = [];
    if (near.length > 1) near.sort((one, other) => one.range - other.range || id[one.slot] - id[other.slot]);
    const seen: Sighting[] = [];
    for (let place = 0; place < near.length && seen.length < MOST_KNOWN; place++) {
      const sighting = near[place];
      if (place > 0 && sighting.slot === near[place - 1].slot) continue;
      const entry = known?.find((each) => each.id === id[sighting.slot]);
      const view = this.#viewOf(sighting, views, entry?.visible === true && entry.noticed);
      if (!view) continue;
      sighting.share = Math.min(1, sighting.range / view.sight || 0);
      seen.push(sighting);
    }
    return seen;
  }

  /** The first view that takes in a body, if any does. */
  #viewOf({ slot, block, range }: Sighting, views: readonly View[], isFollowed: boolean): View | undefined {
    const { grid, handle, team } = this.#bodies;
    const viewer = this.#viewer;
    for (const view of views) {
      const isWatched = view.team ? view.team.includes(team[slot]) : team[slot] !== team[viewer];
      if (!isWatched || range > view.sight + (isFollowed ? SIGHT_MARGIN : 0)) continue;
      if (sees(grid, handle[viewer], this.#own as Rect, block, isFollowed ? 360 : view.cone)) return view;
    }
    return undefined;
  }

  #gather(slot: number, { team, sight }: View): void {
    const { teams, size, team: teamOf } = this.#bodies;
    this.#range = sight + SIGHT_MARGIN;
    // Ranges are between the cells that bodies last reached, which are up to a step from where their motions end.
    this.#reach = Math.min(sight, 1e9) + SIGHT_MARGIN + 2 + Math.max(size[slot].width, size[slot].height) / 2;
    if (team) for (const name of team) this.#gatherTeam(name);
    else if (teams.size > FEW) this.#visit(undefined);
    else for (const name of teams.keys()) if (name !== teamOf[slot]) this.#gatherTeam(name);
  }

  #gatherTeam(name: string): void {
    const bodies = this.#bodies;
    const members = bodies.teams.get(name);
    if (members && members.size > FEW) this.#visit(name);
    else if (members) for (const { id } of members.items) this.#consider(bodies.slotOf(id));
  }

  #visit(team: string | undefined): void {
    const bodies = this.#bodies;
    const [x, y, reach] = [bodies.motions.toX[this.#viewer], bodies.motions.toY[this.#viewer], this.#reach];
    bodies.visit(x - reach, y - reach, x + reach, y + reach, team, this.#consider);
  }

  readonly #consider = (other: number): void => {
    const bodies = this.#bodies;
    const { motions, geometry, size } = bodies;
    const viewer = this.#viewer;
    if (Math.abs(geometry.shortX(motions.toX[other] - motions.toX[viewer])) > this.#reach + size[other].width / 2)
      return;
    if (Math.abs(geometry.shortY(motions.toY[other] - motions.toY[viewer])) > this.#reach + size[other].height / 2)
      return;
    if (other === viewer || !bodies.isOnMap(other)) return;
    this.#own ??= blockOf(bodies.handle[viewer]);
    const block = blockOf(bodies.handle[other]);
    const range = rangeBetween(bodies.grid, this.#own, block);
    if (range <= this.#range) this.#near.push({ slot: other, block, range, share: 0 });
  };
}
