import { overlaps, sweeps } from './motion.js';
import type { Presence } from './presence.js';
import type { Roster } from './roster.js';

export type Pair = [Presence, Presence];

/** The times within a tick between which a body moves in a straight line. */
function turnsOf({ motion, trail, trailTick }: Presence, tick: number): number[] {
  const times = trailTick === tick ? trail.filter((_, index) => index % 3 === 0) : [];
  return [...times, motion.start, motion.end].filter((time) => time > tick && time < tick + 1);
}

/** Whether two bodies overlapped during a tick and not before it. No list of touching pairs is needed to tell. */
function beganToTouch(a: Presence, b: Presence, tick: number): boolean {
  const apart = (time: number, axis: number): number => a.placeAt(time, axis) - b.placeAt(time, axis);
  let x = apart(tick, 0);
  let y = apart(tick, 1);
  if (overlaps(a.size, b.size, x, y)) return a.placedAt === tick || b.placedAt === tick;
  for (const time of [...turnsOf(a, tick), ...turnsOf(b, tick), tick + 1].sort((one, other) => one - other)) {
    if (sweeps(a.size, b.size, x, y, apart(time, 0), apart(time, 1))) return true;
    x = apart(time, 0);
    y = apart(time, 1);
  }
  return false;
}

/** The cells that a body can have covered in a tick, along either axis. */
const travelOf = (body: Presence): number => {
  const { motion, trail } = body;
  let travel = 1;
  for (let knot = 0; knot < trail.length && body.trailTick >= body.clock.tick - 1; knot += 3) {
    travel = Math.max(travel, Math.abs(trail[knot + 1] - motion.toX), Math.abs(trail[knot + 2] - motion.toY));
  }
  return travel;
};

/**
 * The pairs that began to touch during a tick, in order of id, with the member of `teamA` first. With no teams, all
 * of them. `bumps` are the solid bodies that ran into each other.
 */
export function findContacts(
  roster: Roster,
  bumps: readonly Pair[],
  tick: number,
  teamA?: string,
  teamB?: string,
): Pair[] {
  const pairs = new Map<string, Pair>();
  const add = (one: Presence, other: Presence): void => {
    const inOrder = teamA === teamB ? one.id < other.id : one.team === teamA;
    const [a, b] = inOrder ? [one, other] : [other, one];
    const wanted = teamA === undefined || (a.team === teamA && b.team === teamB);
    if (wanted && !a.removed && !b.removed) pairs.set(`${a.id} ${b.id}`, [a, b]);
  };
  for (const [one, other] of bumps) add(one, other);

  const sizeOf = (team = ''): number => roster.teams.get(team)?.members.size ?? 0;
  const [few, many] = sizeOf(teamA) <= sizeOf(teamB) ? [teamA, teamB] : [teamB, teamA];
  for (const body of few === undefined ? roster.byId.values() : roster.members(few)) {
    const { toX, toY, width, height } = body.motion;
    const travel = travelOf(body);
    const block = { x: toX - travel, y: toY - travel, width: width + 2 * travel, height: height + 2 * travel };
    roster.visit(block, many, (other) => {
      if (few === many && other.id <= body.id) return;
      const near = overlaps(block, other.size, block.x - other.motion.toX, block.y - other.motion.toY, travelOf(other));
      if (near && beganToTouch(body, other, tick)) add(body, other);
    });
  }
  return [...pairs.values()].sort((one, other) => one[0].id - other[0].id || one[1].id - other[1].id);
}
