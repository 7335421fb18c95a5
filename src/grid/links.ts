import { refuse } from '../arguments.js';
import type { Point } from './geometry.js';

/** What a link costs, and who may take it. */
export interface LinkOptions {
  /** The whole cost of the step, whatever the terrain at its ends. 1 by default. */
  readonly cost?: number;
  /** Whether it leads only from `from` to `to`. False by default. */
  readonly oneWay?: boolean;
  /** Only movers that can enter this terrain take it. */
  readonly terrain?: string;
}

/** A step between any two cells: stairs, a ladder, a portal or a jump. */
export interface Link {
  readonly from: Point;
  readonly to: Point;
  readonly cost: number;
  readonly oneWay: boolean;
  readonly terrain?: string;
}

/** The most links of a grid, and the most that end on one cell. */
const MAX_LINKS = 1 << 16;
export const MAX_LINKS_AT_CELL = 256;

const keyOf = ({ x, y }: Point): number => (y << 15) | x;

/** The links of a grid. Between two cells there is one two-way link, or a one-way link for each direction. */
export class LinkTable {
  /** By cell: the links that have an end there. */
  readonly #byCell = new Map<number, Link[]>();
  readonly #all = new Set<Link>();
  #list: readonly Link[] | undefined;

  /** Every link, in the reading order of `from` and then of `to`. It is a new list after each change. */
  get list(): readonly Link[] {
    this.#list ??= Object.freeze(
      [...this.#all].sort((one, other) => keyOf(one.from) - keyOf(other.from) || keyOf(one.to) - keyOf(other.to)),
    );
    return this.#list;
  }

  /** The links that join two cells, in either direction. */
  between(one: Point, other: Point): Link[] {
    const ends = keyOf(one) + keyOf(other);
    return this.#at(one).filter(({ from, to }) => keyOf(from) + keyOf(to) === ends);
  }

  /** Adds a link, in place of any that leads the same way between its ends. */
  add(link: Link): void {
    const { from, to, oneWay } = link;
    const replaced = this.between(from, to).filter((old) => !oneWay || !old.oneWay || keyOf(old.from) === keyOf(from));
    if (replaced.length === 0) {
      if (this.#all.size === MAX_LINKS) refuse('the number of links', MAX_LINKS + 1, `at most ${MAX_LINKS}`);
      for (const end of [from, to]) {
        if (this.#at(end).length < MAX_LINKS_AT_CELL) continue;
        refuse(`the number of links at (${end.x}, ${end.y})`, MAX_LINKS_AT_CELL + 1, `at most ${MAX_LINKS_AT_CELL}`);
      }
    }
    for (const old of replaced) this.remove(old);
    for (const end of [from, to]) this.#byCell.set(keyOf(end), [...this.#at(end), link]);
    this.#all.add(link);
    this.#list = undefined;
  }

  remove(link: Link): void {
    for (const end of [link.from, link.to]) {
      const others = this.#at(end).filter((other) => other !== link);
      if (others.length > 0) this.#byCell.set(keyOf(end), others);
      else this.#byCell.delete(keyOf(end));
    }
    this.#all.delete(link);
    this.#list = undefined;
  }

  #at(cell: Point): Link[] {
    return this.#byCell.get(keyOf(cell)) ?? [];
  }
}
