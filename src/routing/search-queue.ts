import type { Bodies } from '../bodies/bodies.js';
import type { Point } from '../grid/geometry.js';
import type { Path } from '../search/path.js';
import type { PathOptions } from '../search/query.js';
import type { Search } from '../search/search.js';

/**
 * The work that routing may do in a tick, in nodes expanded. Past it, bots wait their turn. When many wait, the budget
 * rises towards `MOST_WORK`, just enough to serve them all within `RUSH_SECONDS`.
 */
const USUAL_WORK = 10_000;
const MOST_WORK = 24_000;
const RUSH_SECONDS = 1.7;
/**
 * The first searches on a map also build its tables, which is not counted as work. So a new world's budget is lower, by
 * one unit for every `CELLS_PER_COLD_WORK` cells, though not below `LEAST_WORK`. It gains one unit back for every
 * `WARMING_WORK` units that it has done.
 */
const CELLS_PER_COLD_WORK = 8;
const LEAST_WORK = 1500;
const WARMING_WORK = 8;
/** The part of the budget that may go to routes which can still be walked, and might only have a shortcut now. */
const WORK_FOR_IMPROVEMENTS = 6000;
/** What it costs to start a search, and to take in each cell of its answer. */
const WORK_PER_SEARCH = 200;
const WORK_PER_CELL = 2;
/**
 * The work that a field really takes depends on what has been asked before, so it has a fixed price instead. These are
 * the cells that its wave may cover, and the cells of memory that it may take, for one unit of work.
 */
const CELLS_PER_WORK = 4;
const MEMORY_PER_WORK = 128;

/** The price of a field that has to reach a bot from so far away. */
export function priceOfField(cells: number, distance: number): number {
  return Math.ceil(Math.min(cells, 8 * distance * distance) / CELLS_PER_WORK + cells / MEMORY_PER_WORK);
}

/** A search as data, so that one which is under way can be saved. */
export interface Query {
  readonly from: Point;
  readonly to: readonly Point[];
  readonly options: PathOptions;
}

/** What the queue needs of the routes that it serves. */
export interface Customer {
  /** What a bot needs now that its turn has come: a search, a new field at some price, or nothing. */
  need(slot: number): Query | number | undefined;
  /** Its work will take more than a tick. */
  delay(slot: number): void;
  /** Works out a part of the field that it waits for, so that no single tick has to do all of it. */
  prepareField(slot: number, cells: number): void;
  /** Its work is done. A field has no path. */
  serve(slot: number, path?: Path): void;
}

/** The work at the head of the queue. */
interface Job {
  readonly slot: number;
  readonly query: Query | number;
  readonly urgent: boolean;
  spent: number;
  /** How often an edit has made it start again. Each time doubles its budget, so that edits cannot starve it. */
  readonly restarts: number;
}

/**
 * Has bots take turns at searching, within a budget of work for each tick. One search is under way at a time, and is
 * carried over to the next tick when the budget ends. It is saved as its query and the work spent on it: a search has
 * no history, so doing that much work again brings it to the same point.
 */
export class SearchQueue {
  /** All the work done, for tests and benchmarks. */
  totalWork = 0;
  /** The work done in this tick. */
  spentInTick = 0;
  /** The slots that wait, first come first: those with no good way, and those that may have a better one. */
  readonly urgent = new Set<number>();
  readonly improving = new Set<number>();
  job: Job | undefined;
  /** The work done so far while it still matters, and the ticks, searches and work of the present rush. */
  readonly counts: { warmth: number; ticks: number; searches: number; work: number };
  readonly #bodies: Bodies;
  readonly #customer: Customer;
  #search: Search | undefined;
  #budget = 0;

  constructor(bodies: Bodies, customer: Customer) {
    this.#bodies = bodies;
    this.#customer = customer;
    this.counts = bodies.columns.record('budget', { warmth: 0, ticks: 0, searches: 0, work: 0 });
  }

  get state(): { urgent: number[]; improving: number[]; job: Job | undefined } {
    return { urgent: [...this.urgent], improving: [...this.improving], job: this.job };
  }

  /** Whether a bot waits for a way that it needs. */
  isUrgent(slot: number): boolean {
    return this.urgent.has(slot) || (this.job?.slot === slot && this.job.urgent);
  }

  request(slot: number, urgent: boolean): void {
    if (urgent) this.improving.delete(slot);
    if (!this.urgent.has(slot)) (urgent ? this.urgent : this.improving).add(slot);
  }

  cancel(slot: number): void {
    this.urgent.delete(slot);
    this.improving.delete(slot);
    if (this.job?.slot === slot) this.#drop();
  }

  /** Sets the tick's budget. */
  beginTick(): void {
    const { counts, urgent } = this;
    const { grid, clock } = this.#bodies;
    if (urgent.size > 0) counts.ticks++;
    else counts.ticks = counts.searches = counts.work = 0;
    const backlog = (urgent.size * counts.work) / Math.max(1, counts.searches);
    const needed = backlog / Math.max(1, RUSH_SECONDS * clock.tickRate - counts.ticks);
    const cold = Math.max(LEAST_WORK, MOST_WORK - grid.codes.length / CELLS_PER_COLD_WORK);
    this.#budget = Math.ceil(
      Math.min(Math.max(USUAL_WORK, cold, needed), MOST_WORK, cold + counts.warmth / WARMING_WORK),
    );
    this.spentInTick = 0;
  }

  /**
   * Call it before `noticeEdits`, and before graphs catch up, which would otherwise copy the old one for the search.
   */
  releaseGraph(): void {
    this.#search?.cancel();
    this.#search = undefined;
  }

  /** Has the search that is under way start again, because the map is no longer the one that it began on. */
  noticeEdits(): void {
    const { job } = this;
    if (!job || typeof job.query === 'number') return;
    this.#drop();
    // One that had only the end of a tick's budget has not been starved.
    this.#start(job.slot, job.urgent, job.restarts + Number(job.spent >= WORK_FOR_IMPROVEMENTS));
  }

  /** Serves bots until none waits or the tick's budget is spent. */
  run(): void {
    // A new iterator for each bot would have to skip all those that have been taken out before it.
    const heads = [this.improving.values(), this.urgent.values()];
    for (;;) {
      const urgent = this.urgent.size > 0 || this.job?.urgent === true;
      const budget =
        Math.min(this.#budget, urgent ? Infinity : WORK_FOR_IMPROVEMENTS) * (1 << (this.job?.restarts ?? 0));
      if (this.spentInTick >= budget) return;
      if (this.job) this.#advance(this.job, budget - this.spentInTick);
      else {
        const line = urgent ? this.urgent : this.improving;
        if (line.size === 0) return;
        const slot = heads[+urgent].next().value as number;
        line.delete(slot);
        this.#start(slot, urgent, 0);
      }
    }
  }

  #start(slot: number, urgent: boolean, restarts: number): void {
    const query = this.#customer.need(slot);
    if (query && restarts === 0) this.counts.searches++;
    if (query) this.job = { slot, query, urgent, spent: 0, restarts };
    if (typeof query === 'object') this.#spend(WORK_PER_SEARCH + query.to.length + (query.options.avoid?.length ?? 0));
  }

  #advance(job: Job, allowance: number): void {
    const { slot, query, spent } = job;
    let path: Path | undefined;
    if (typeof query === 'number') {
      job.spent = Math.min(query, spent + allowance);
      if (spent > 0 || job.spent < query) this.#customer.prepareField(slot, allowance * CELLS_PER_WORK);
    } else {
      if (!this.#search) {
        this.#search = this.#bodies.mover[slot].finder.startSearch(query.from, query.to, query.options);
        if (spent > 0) this.#search.advance(spent);
      }
      path = this.#search.advance(allowance);
      job.spent = this.#search.work;
    }
    if (path || job.spent === query) {
      this.#spend(job.spent - spent + (path && 'cost' in path ? WORK_PER_CELL * lengthOf(path.waypoints) : 0));
      this.#drop();
      this.#customer.serve(slot, path);
    } else {
      this.#spend(Math.max(allowance, job.spent - spent));
      if (spent > 0) this.#customer.delay(slot);
    }
  }

  #spend(work: number): void {
    this.spentInTick += work;
    this.totalWork += work;
    this.counts.work += work;
    this.counts.warmth = Math.min(this.counts.warmth + work, MOST_WORK * WARMING_WORK);
  }

  #drop(): void {
    this.releaseGraph();
    this.job = undefined;
  }
}

/** About the number of cells along a line. */
function lengthOf(line: readonly Point[]): number {
  let length = 0;
  for (let place = 1; place < line.length; place++) {
    length += Math.max(Math.abs(line[place].x - line[place - 1].x), Math.abs(line[place].y - line[place - 1].y));
  }
  return length;
}
