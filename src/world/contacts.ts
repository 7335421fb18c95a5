import type { Bodies } from '../bodies/bodies.js';
import type { Body } from '../bodies/contract/body.js';
import { overlaps, sweep } from '../bodies/overlap.js';

export type Pair = [Body, Body];

/** A way that has more numbers than this is kept while contacts are looked for, since many may come near it. */
const LONG_WAY = 30;

/** Where a way is along one axis (1 for x, 2 for y), at a time in the stretch that ends at the triple `end`. */
function placeOn(way: readonly number[], end: number, time: number, axis: number): number {
  const share = (way[end] - time) / (way[end] - way[end - 3]);
  return way[end + axis] + (way[end - 3 + axis] - way[end + axis]) * share;
}

/** Whether two bodies overlapped during a tick and not before it. No list of touching pairs is needed to tell. */
function beganToTouch(bodies: Bodies, a: number, b: number, wayOf: (slot: number) => number[]): boolean {
  const { motions, geometry, size, placedAt } = bodies;
  const tick = bodies.clock.tick - 1;
  let x = geometry.shortX(motions.placeAt(a, tick, 0) - motions.placeAt(b, tick, 0));
  let y = geometry.shortY(motions.placeAt(a, tick, 1) - motions.placeAt(b, tick, 1));
  const touches = bodies.round[a] | bodies.round[b] ? bodies.touchesRound : undefined;
  if (touches?.(a, b, x, y, 0, 0) ?? overlaps(geometry, size[a], size[b], x, y))
    return placedAt[a] === tick || placedAt[b] === tick;
  const [one, other] = [wayOf(a), wayOf(b)];
  for (let endA = 3, endB = 3; endA < one.length; ) {
    const time = Math.min(one[endA], other[endB]);
    const dx = geometry.shortX(placeOn(one, endA, time, 1) - placeOn(other, endB, time, 1) - x);
    const dy = geometry.shortY(placeOn(one, endA, time, 2) - placeOn(other, endB, time, 2) - y);
    if (one[endA] === time) endA += 3;
    if (other[endB] === time) endB += 3;
    if (touches?.(a, b, x, y, dx, dy) ?? sweep(geometry, size[a], size[b], x, y, dx, dy) < Infinity) return true;
    x = geometry.shortX(x + dx);
    y = geometry.shortY(y + dy);
  }
  return false;
}

/**
 * The pairs that began to touch during the tick that has just ended, in order of id, with the member of `teamA` first.
 * With no teams, all of them. `bumps` are the solid bodies that ran into each other.
 */
export function findContacts(bodies: Bodies, bumps: readonly Pair[], teamA?: string, teamB?: string): Pair[] {
  const { motions, geometry, handle, solid, tracked, round, placedAt } = bodies;
  const tick = bodies.clock.tick - 1;
  const pairs: Pair[] = [];
  const add = (one: Body, other: Body): void => {
    const inOrder = teamA === teamB ? one.id < other.id : one.team === teamA;
    const [a, b] = inOrder ? [one, other] : [other, one];
    const wanted = teamA === undefined || (a.team === teamA && b.team === teamB);
    if (wanted && !a.removed && !b.removed) pairs.push([a, b]);
  };
  for (const [one, other] of bumps) add(one, other);

  const longWays = new Map<number, number[]>();
  const wayOf = (slot: number): number[] => {
    const way = longWays.get(slot) ?? motions.wayIn(slot, tick);
    if (way.length > LONG_WAY) longWays.set(slot, way);
    return way;
  };
  const isStill = (slot: number): boolean => motions.end[slot] <= tick && placedAt[slot] !== tick;
  const look = (slot: number, team: string | undefined, isOwn: boolean): void => {
    // Of two bodies of one group, one that moved looks for the other.
    if (isOwn && isStill(slot)) return;
    const [x, y, reach] = [motions.toX[slot], motions.toY[slot], bodies.reachOf(slot)];
    const keepsOut = solid[slot] === 1 && (tracked[slot] | round[slot]) === 0;
    bodies.visit(x - reach, y - reach, x + reach, y + reach, team, (other) => {
      if (isOwn && other <= slot && !isStill(other)) return;
      if (keepsOut && solid[other] === 1 && (tracked[other] | round[other]) === 0) return;
      const gap = Math.max(
        Math.abs(geometry.shortX(x - motions.toX[other])),
        Math.abs(geometry.shortY(y - motions.toY[other])),
      );
      if (gap < reach + bodies.reachOf(other) && beganToTouch(bodies, slot, other, wayOf))
        add(handle[slot], handle[other]);
    });
  };
  if (teamA === undefined || teamB === undefined) {
    for (let slot = 1; slot < bodies.columns.count; slot++) if (bodies.id[slot] !== 0) look(slot, undefined, true);
  } else {
    const sizeOf = (team: string): number => bodies.teams.get(team)?.size ?? 0;
    const [few, many] = sizeOf(teamA) <= sizeOf(teamB) ? [teamA, teamB] : [teamB, teamA];
    for (const { id } of bodies.teams.get(few)?.items ?? []) look(bodies.slotOf(id), many, few === many);
  }
  pairs.sort((one, other) => one[0].id - other[0].id || one[1].id - other[1].id);
  return pairs.filter(([a, b], place) => a !== pairs[place - 1]?.[0] || b !== pairs[place - 1][1]);
}
