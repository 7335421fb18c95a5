import type { Decision } from '../../bodies/contract/behavior.js';
import type { WorldView } from '../../bodies/contract/world-view.js';
import type { Point } from '../../grid/geometry.js';
import { scratchField } from '../shared/scratch-field.js';

/** What a squad knows of one target. */
interface TargetRecord extends Point {
  /** The walking cost that it has earned by waiting with no hunter. */
  credit: number;
  /** Whether it has left the cell where it was first seen. */
  runs: boolean;
}

/** Which hunter goes after which target. Both are named by id. */
export interface Shares {
  /** Each hunter's target. */
  chasing: Record<number, number>;
  /** What is known of each target. */
  quarries: Record<number, TargetRecord>;
  /** By hunter, the tick of the first sharing out since it last hunted. */
  missed: Record<number, number>;
  /** The tick at which the targets were last shared out. */
  at: number;
  /** A summary of both teams then, which changes when a body joins or leaves. */
  cast: string;
}

/** A waiting target comes nearer at this share of a hunter's speed, so none waits for ever. */
const AGEING = 0.2;
/** The cost by which a new pairing must beat an old one. */
const SWITCHING_COST = 3;
/** The most hunters that go after one target that runs. */
const MOST_IN_PACK = 4;
/** More than any walk: a slow runner gets a second hunter only when all other targets have one. */
const SPARE = 1e7;
/** The cells of fields that sharing out may work out in a tick, on average. */
const CELLS_A_TICK = 1 << 15;

export const newShares = (): Shares => ({ chasing: {}, quarries: {}, missed: {}, at: -1e9, cast: '' });

/** The ids of the hunters that are after one target, oldest first. */
export function packOf(world: WorldView, { chasing }: Shares, target: number): readonly number[] {
  // `chasing` is replaced and never changed, so what is worked out from it holds for as long as it is kept.
  const known = world.cache('packs', () => new WeakMap<object, Map<number, number[]>>());
  let packs = known.get(chasing);
  if (!packs) {
    packs = new Map();
    for (const [id, quarry] of Object.entries(chasing)) packs.set(quarry, [...(packs.get(quarry) ?? []), Number(id)]);
    known.set(chasing, packs);
  }
  return packs.get(target) ?? [];
}

/**
 * Pairs hunters with targets, nearest pair first. In each round one field from all open targets tells every free hunter
 * its nearest. A large map can afford few rounds, so there old pairs stand unless those rounds broke them up.
 */
export function shareOut(decision: Decision, team: string, shares: Shares): void {
  const { world, bot } = decision;
  const { grid, tick, tickRate } = world;
  const area = grid.width * grid.height;
  const elapsed = tick - shares.at;
  delete shares.missed[bot.id];
  if (elapsed < (2 * area) / CELLS_A_TICK) return;
  const { squad } = decision;
  const members = world.team(team);
  const cast = `${members.length},${members.at(-1)?.id ?? ''},${squad.length},${squad.at(-1)?.id ?? ''}`;
  if (cast === shares.cast && elapsed < tickRate / 2) return;

  const { chasing: before, quarries: known } = shares;
  const chased = new Set(Object.values(before));
  // A hunter that stands by its target would otherwise leave it for the next, and come back, for ever.
  const hasCaughtUp = squad.every(
    ({ doing, state }) => doing === 'hunting' && (state === 'arrived' || state === 'gathered'),
  );
  const chasing: Shares['chasing'] = {};
  const quarries: Shares['quarries'] = {};
  const own = new Set<unknown>(squad);
  const targets = members
    .filter((body) => body.onMap && !own.has(body))
    .map(({ id, cell, next, speed }) => {
      const quarry = known[id] ?? { x: cell.x, y: cell.y, credit: 0, runs: false };
      if (known[id] && !chased.has(id) && !hasCaughtUp) quarry.credit += (AGEING * bot.speed * elapsed) / tickRate;
      quarry.runs ||= next.x !== quarry.x || next.y !== quarry.y;
      quarries[id] = quarry;
      const inWall = grid.terrainAt(next.x, next.y).cost === Infinity;
      const { x, y } = (inWall && bot.finder.nearestOpen(next)) || next;
      return {
        x,
        y,
        id,
        headStart: Math.min(quarry.credit, SPARE / 2) + (chased.has(id) ? SWITCHING_COST : 0),
        room: quarry.runs ? MOST_IN_PACK : 1,
        // One hunter alone may never catch a runner as fast as itself, so a pack forms before others get their turn.
        slow: speed < bot.speed * 0.9,
      };
    });
  const pair = (id: number, target: (typeof targets)[number] | undefined): void => {
    if (chasing[id] || !target?.room) return;
    chasing[id] = target.id;
    target.room--;
    if (target.slow || target.room < 2) target.headStart -= SPARE;
    else target.headStart += SWITCHING_COST * 4;
  };

  const missed = Object.fromEntries(squad.map(({ id }) => [id, shares.missed[id] ?? tick]));
  // One that is driven or busy with another behaviour must not hold a target.
  const hunters = squad.filter(({ id, speed }) => (tick - missed[id]) * speed < 2 * tickRate && speed > 0);
  const rounds = Math.min(8, Math.ceil((8 * CELLS_A_TICK) / area));
  for (let round = 1; round <= 2 * rounds; round++) {
    const open = targets.filter(({ room }) => room);
    const claims = hunters
      .flatMap(({ id, next: { x, y }, finder }) => {
        if (chasing[id] || open.length === 0) return [];
        const field = scratchField(world, 'targets', finder, open, { within: 0 });
        const target = open[field.goalAt(x, y)];
        return target
          ? { id, target, cost: field.distanceAt(x, y) - (before[id] === target.id ? SWITCHING_COST : 0) }
          : [];
      })
      .sort((one, other) => one.cost - other.cost);
    if (claims.length === 0) break;
    const taken = new Set<unknown>();
    for (const { id, target } of claims) {
      // A hunter that lost its first choice may be the best for its second, so later claims wait if there is time.
      if (!taken.has(target)) pair(id, target);
      else if (round < rounds) break;
      taken.add(target);
    }
    if (round !== rounds) continue;
    const byId = new Map(targets.map((target) => [target.id, target]));
    for (const { id } of claims) pair(id, byId.get(before[id]));
  }
  Object.assign(shares, { chasing, quarries, missed, at: tick, cast });
}
