// How a bot goes after a team. `chase` and `guard` share it.

import type { Decision } from '../../bodies/contract/behavior.js';
import type { Body } from '../../bodies/contract/body.js';
import type { Bot } from '../../bodies/contract/bot.js';
import type { Intent } from '../../bodies/contract/intent.js';
import type { SightOptions } from '../../bodies/contract/senses.js';
import type { WorldView } from '../../bodies/contract/world-view.js';
import type { Point } from '../../grid/geometry.js';
import { checkChoice, checkNumber, checkTeams, isSameCell } from '../../toolkit/index.js';
import { nearestMember, nearestOf, nearestOnFoot } from '../shared/nearby.js';
import { followTrail, newTrail, type Pursuit, type Trail } from './trail.js';

/** How a behaviour picks its target, and what the bot can see. */
export interface TargetOptions {
  /** The team to go after, or several. */
  readonly team: string | readonly string[];
  /**
   * Which target to pick: the `'nearest'` on foot (the default), the `'newest'`, or the nearest in a `'straight-line'`.
   */
  readonly pick?: 'nearest' | 'newest' | 'straight-line';
  /**
   * Notice only targets in line of sight, up to this many cells away. By default it uses the bot's senses, if it has
   * any.
   */
  readonly sight?: number;
  /** Notice only targets in a cone of this many degrees about the way it faces. 360 by default. */
  readonly cone?: number;
  /**
   * The minimum number of seconds for which it looks for a target that is out of sight. 2 by default. Unless this is 0,
   * it always walks to where it last saw the target, however long that takes.
   */
  readonly memory?: number;
}

export const TARGET_OPTIONS = ['team', 'pick', 'sight', 'cone', 'memory'];

export function checkPursuit(given: TargetOptions, within = 0): Pursuit {
  const { team, pick = 'nearest', sight = Infinity, cone = 360, memory = 2 } = given;
  const teams = checkTeams(team);
  return {
    team,
    teams,
    pick: checkChoice('pick', pick, ['nearest', 'newest', 'straight-line'] as const),
    sight: checkNumber('sight', sight, 0),
    cone: checkNumber('cone', cone, 0, 360),
    memory: checkNumber('memory', memory, 0),
    looks: given.sight !== undefined || given.cone !== undefined,
    within,
    // Made once, because a whole horde returns one at every step.
    toTeams: teams.map((toTeam) => ({ toTeam, within, doing: 'chasing' })),
  };
}

/** The `watch` of a behaviour that pursues. */
export function watchOf({ looks, teams, sight, cone }: Pursuit): SightOptions | undefined {
  return looks ? { team: teams, sight, cone } : undefined;
}

/** Whether a bot knows only of the targets that it senses. */
const usesSenses = (bot: Bot, { looks }: Pursuit): boolean => looks || bot.senses !== undefined;

/** The way to a bot's target, if it has one that it can get to. A trail is only made once it is needed. */
export function pursue(decision: Decision, pursuit: Pursuit): Intent | undefined {
  const { bot, world } = decision;
  const { teams, pick, within, toTeams } = pursuit;
  const senses = usesSenses(bot, pursuit);
  // A team's shared field would lead one of its own members to itself.
  if (!senses && pick === 'nearest' && !teams.includes(bot.team)) {
    if (teams.length === 1) return world.canReach(bot, toTeams[0]) ? toTeams[0] : undefined;
    const { x, y } = bot.cell;
    const costs = toTeams.map((destination) => world.fieldTo(bot, destination).distanceAt(x, y));
    const least = Math.min(...costs);
    return least < Infinity ? toTeams[costs.indexOf(least)] : undefined;
  }
  if (senses && !decision.memory && bot.awareness.length === 0) return undefined;
  const trail = (decision.memory ?? decision.remember(newTrail())) as Trail;
  if (senses) return followTrail(decision, pursuit, trail);
  const toBody = pickFromAll(world, bot, pursuit, trail);
  return toBody && world.canReach(bot, { toBody, within }) ? { toBody, within, doing: 'chasing' } : undefined;
}

/** The target of a bot that knows where everyone is. */
function pickFromAll(world: WorldView, bot: Bot, { teams, pick }: Pursuit, trail: Trail): Body | undefined {
  const isOther = (body: Body): boolean => body.onMap && body !== bot;
  if (pick === 'nearest') {
    const bodies = teams.flatMap((team) => world.team(team).filter(isOther));
    return bodies[
      nearestOnFoot(
        bot,
        bodies.map(({ cell }) => cell),
      )
    ];
  }
  const firsts = teams
    .map((team) => (pick === 'newest' ? world.team(team).findLast(isOther) : nearestMember(world, bot, team)))
    .filter((body) => body !== undefined)
    .sort((one, other) => one.id - other.id);
  if (pick === 'newest') return firsts.at(-1);
  const { body, range } = nearestOf(world, bot, firsts);
  const held = world.body(trail.target);
  // The way to a target may lead past another. Only one that is nearer than the target has ever been takes its place.
  const isStill = held?.onMap && teams.includes(held.team) && isSameCell(held.cell, trail.lastSeen as Point);
  if (isStill && held !== body && range >= trail.nearest) return held;
  trail.nearest = isStill ? Math.min(range, trail.nearest) : range;
  trail.target = body?.id ?? 0;
  trail.lastSeen = body?.cell ?? null;
  return body;
}
