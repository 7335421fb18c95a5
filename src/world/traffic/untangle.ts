import { Heap } from '../../heap.js';
import { hits, Motion, overlaps } from '../motion.js';
import type { Presence } from '../presence.js';
import type { Walker } from '../walker.js';
import { distancesFor } from './local-distances.js';
import { isMovable, obstructs, type Road } from './road.js';

const MOST_NODES = 6000;
/** The first bot must get this many steps beyond its best, or arrive. */
const GAIN = 3;

interface Arrangement {
  /** Each bot's position. */
  readonly indices: readonly number[];
  readonly moves: number;
  /** The move that led here. */
  readonly mover: number;
  readonly direction: number;
  readonly parent: Arrangement | undefined;
}

/**
 * Solves a jam as a sliding puzzle: a search over the positions of a few bots, moved one at a time, until the first
 * has got past. It finds what no bot's own plan can, such as both backing out of a dead end to swap places.
 *
 * Returns a plan for each bot; `'hopeless'` if every arrangement was tried and no other bot had a part in it; and
 * otherwise undefined.
 */
export function untangle(group: readonly Walker[], road: Road): Motion<Presence>[][] | 'hopeless' | undefined {
  const [first] = group;
  const { map } = first.mover;
  const distances = distancesFor(first, road);
  const unit = map.costs[map.ground[first.index]];
  const toReach = Math.max(0, Math.min(first.journey?.best ?? 0, distances(first.index)) - GAIN * unit);
  const steps = group.map((bot) => new Motion<Presence>(bot, bot.size));
  const nodes: Arrangement[] = [
    { indices: group.map(({ index }) => index), moves: 0, mover: 0, direction: 0, parent: undefined },
  ];
  const seen = new Set([`${nodes[0].indices}`]);
  const open = new Heap();
  let metOthers = false;

  const isClear = (step: Motion<Presence>): boolean => {
    let clear = true;
    for (let count = road.bodies.collect(step); count-- > 0; ) {
      const body = road.bodies.found[count];
      if (group.includes(body.owner as Walker) || !obstructs(body, step)) continue;
      metOthers ||= isMovable(body.owner);
      clear = false;
    }
    return clear && steps.every((other) => other === step || !hits(step, other));
  };

  for (open.push(0, 0); open.size > 0 && nodes.length < MOST_NODES; road.work += group.length) {
    const node = nodes[open.pop()];
    if (distances(node.indices[0]) <= toReach) return schedule(group, node, road.clock.now);
    const places = node.indices.map((index) => map.pointAt(index));
    for (const [at, { x, y }] of places.entries()) steps[at].set(x, y, -1, 0, 0);
    for (const [mover, { x, y }] of places.entries()) {
      for (let direction = 0; direction < 8; direction++) {
        if (!((group[mover].mover.map.exits[node.indices[mover]] >> direction) & 1)) continue;
        const indices = node.indices.map((index, at) => (at === mover ? index + map.offsets[direction] : index));
        if (seen.has(`${indices}`) || !isClear(steps[mover].set(x, y, direction, road.clock.now, 1))) continue;
        seen.add(`${indices}`);
        // Beyond the little field round a route nothing is known, but the first bot may still have to back out there.
        const distance = Math.min(distances(indices[0]), distances(first.index) + 40 * unit);
        open.push(nodes.length, node.moves + (2 * distance) / unit);
        nodes.push({ indices, moves: node.moves + 1, mover, direction, parent: node });
      }
      steps[mover].set(x, y, -1, 0, 0);
    }
  }
  return open.size === 0 && !metOthers ? 'hopeless' : undefined;
}

/** Gives the moves their times: each starts once its bot is ready and the earlier moves over the same cells are done. */
function schedule(group: readonly Walker[], solved: Arrangement, now: number): Motion<Presence>[][] {
  const order: Arrangement[] = [];
  for (let node = solved; node.parent; node = node.parent) order.push(node);
  const start = Math.max(now, ...group.map(({ motion }) => motion.end));
  const plans = group.map((): Motion<Presence>[] => []);
  const timed: Motion<Presence>[] = [];
  const waitUntil = (at: number, time: number): Motion => {
    const bot = group[at];
    const last = plans[at].at(-1) ?? bot.motion;
    const from = Math.max(now, last.end);
    const wait = new Motion<Presence>(bot, bot.size).set(last.toX, last.toY, -1, from, 0);
    wait.end = time;
    if (time > from) plans[at].push(wait);
    return wait;
  };
  for (const { mover, direction } of order.reverse()) {
    const bot = group[mover];
    const { toX, toY } = plans[mover].at(-1) ?? bot.motion;
    const step = new Motion<Presence>(bot, bot.size).set(toX, toY, direction, 0, 1);
    const time = timed.reduce(
      (latest, other) => (shareCells(step, other) ? Math.max(latest, other.end) : latest),
      start,
    );
    waitUntil(mover, time);
    plans[mover].push(step.set(toX, toY, direction, time, bot.pace));
    timed.push(step);
  }
  const end = timed.reduce((latest, step) => Math.max(latest, step.end), start);
  for (const at of group.keys()) waitUntil(at, end);
  return plans;
}

function shareCells(one: Motion, other: Motion): boolean {
  const [a, b] = [one, other].map(({ fromX, fromY, toX, toY, width, height }) => ({
    x: Math.min(fromX, toX),
    y: Math.min(fromY, toY),
    width: width + Math.abs(toX - fromX),
    height: height + Math.abs(toY - fromY),
  }));
  return overlaps(a, b, a.x - b.x, a.y - b.y);
}
