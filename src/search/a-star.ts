import { type Arcs, type Graph, LINK } from '../graph/graph.js';
import type { OpenList } from './open-list.js';

/** A record's marks. The low bits hold the direction of its last step, which is `LINK` at the start. */
export const DIRECTION = 15;
/** It was reached by a jump over several nodes, and not by one arc. */
export const JUMPED = 16;
const TARGET = 32;
export const EXPANDED = 64;
/** Its key has had the second estimate. */
const CHECKED = 128;

/** Costs this close, relatively, differ only by the order in which they were added up. */
export const BELOW = 1 - 1e-11;
export const ABOVE = 1 + 1e-11;

/** Gives lower bounds on the cost from nodes to the nearest target. A bound must be 0 at a target. */
export interface Estimator {
  estimate(node: number): number;
}

/** A faster way to expand a node, which need only `reach` enough nodes to keep one cheapest route. */
export interface Expander {
  expand(search: AStar, record: number, node: number): void;
}

/** Counts work, and says at what count to pause. */
export interface Meter {
  work: number;
  until: number;
}

/**
 * A* on any graph (P. Hart, N. Nilsson and B. Raphael, IEEE Transactions on Systems Science and Cybernetics 4(2),
 * 1968).
 *
 * It expands nodes in the order of their cost so far plus an estimate of the rest. The estimate is never too high, so
 * once no waiting node can beat the best route to a target, that route is a cheapest one. With no targets and an
 * estimate of 0 it finds the cheapest way to all that lies within the limit. It can pause after any node, so a whole
 * search and a sliced one are the same loop.
 */
export class AStar {
  readonly open: OpenList;
  readonly targets: readonly number[];
  /** Where an expander puts the arcs to be relaxed. Their directions become the marks of the new records. */
  readonly arcs: Arcs;
  /** A better estimate that costs more to make. It is asked only when a node is about to be expanded (lazy A*). */
  second: Estimator | undefined;
  /** The record of the best route to a target so far, or 0. */
  found = 0;
  readonly estimator: Estimator;
  /** Nodes expanded since the buckets were laid out, and how many of those have since been improved. */
  #expanded = 0;
  #reopened = 0;
  #narrowings = 0;

  constructor(open: OpenList, arcs: Arcs, estimator: Estimator, targets: readonly number[], maxCost: number) {
    this.open = open;
    this.arcs = arcs;
    this.estimator = estimator;
    this.targets = targets;
    open.limit = Math.min(maxCost * ABOVE, Number.MAX_VALUE);
  }

  /** Puts the start in the queue. A wider bucket is faster, unless it leads to nodes being expanded again. */
  begin(start: number, bucketWidth: number, second?: Estimator): void {
    this.second = second;
    for (const target of this.targets) this.open.add(target, Infinity, 0, TARGET);
    this.open.begin(Math.max(this.estimator.estimate(start), second?.estimate(start) ?? 0), bucketWidth);
    this.open.offer[0] = 0;
    this.reach(start, 0, LINK);
  }

  /** Expands nodes until the search is over, which gives true, or until the meter says to pause. */
  advance(graph: Pick<Graph, 'successors'>, expander: Expander | undefined, meter: Meter): boolean {
    const { open } = this;
    for (let { work } = meter; work < meter.until; ) {
      const record = open.pop();
      if (record === 0) return true;
      const node = open.nodes[record];
      if (open.best[node] !== record) continue;
      if (this.second !== undefined && this.#putOff(record, node, this.second)) continue;
      open.marks[record] |= EXPANDED;
      meter.work = ++work;
      if (expander) expander.expand(this, record, node);
      else this.relax(record, graph.successors(node, this.arcs));
      if (this.#reopened > 32 + (++this.#expanded >> 2)) this.#narrow();
    }
    return false;
  }

  /** Takes up each of the first `count` of `arcs` that is a better way to its node, and can lead to a route of use. */
  relax(parent: number, count: number): void {
    const { open } = this;
    const { nodes, costs, directions } = this.arcs;
    const here = open.costs[parent];
    // The last to be queued wins a tie, so going backwards prefers straight steps to diagonals and links.
    for (let arc = count - 1; arc >= 0; arc--) {
      const cost = here + costs[arc];
      if (cost >= open.costs[open.best[nodes[arc]]] * BELOW) continue;
      open.offer[0] = cost;
      this.reach(nodes[arc], parent, directions[arc]);
    }
  }

  /** Records a better way to a node, at the cost in `open.offer`, unless it cannot lead to a route of use. */
  reach(node: number, parent: number, direction: number): void {
    const { open } = this;
    const cost = open.offer[0];
    const estimate = this.estimator.estimate(node);
    if (cost + estimate > open.limit) return;
    const marks = open.marks[open.best[node]];
    const record = open.add(node, cost, parent, direction | (marks & TARGET));
    this.#reopened += (marks & EXPANDED) >> 6;
    if ((marks & TARGET) === 0) open.push(record, cost + estimate);
    else {
      this.found = record;
      open.limit = cost > 0 ? cost * BELOW : -1;
    }
  }

  /** Queues a record again, and gives true, if the second estimate puts it in a later bucket. */
  #putOff(record: number, node: number, second: Estimator): boolean {
    const { open } = this;
    if (open.marks[record] & CHECKED) return false;
    open.marks[record] |= CHECKED;
    const key = open.costs[record] + second.estimate(node);
    if (key > open.limit) return true;
    if (open.isDue(key)) return false;
    open.push(record, key);
    return true;
  }

  /** Costs that differ by less than a bucket is wide would have the same nodes expanded over and over. */
  #narrow(): void {
    const { open } = this;
    this.#expanded = this.#reopened = 0;
    if (this.#narrowings++ >= 8) return;
    open.narrow(16, (record) => {
      open.marks[record] &= ~CHECKED;
      return open.costs[record] + this.estimator.estimate(open.nodes[record]);
    });
  }
}
