// What the parts of `attack` and `keepDistance` know of their targets.

import type { Decision } from '../../bodies/contract/behavior.js';
import type { Body } from '../../bodies/contract/body.js';
import { blockOf, checkNumber, checkTeams, hasShot, rangeBetween, refuse } from '../../toolkit/index.js';
import type { TargetOptions } from '../chasing/pursuit.js';
import { membersAround } from '../shared/nearby.js';

/** Whom a bot fights, and from how far. */
export interface Reach {
  readonly teams: readonly string[];
  /** The range at which it has a shot, in cells. */
  readonly range: number;
  /** Whether its behaviour has a sight or a cone of its own. */
  readonly looks: boolean;
}

/** Checks what `attack` and `keepDistance` have in common. `rangeName` is their name for the range. */
export function readReach(given: TargetOptions, min: number, rangeName: string, range: number): Reach {
  checkNumber(rangeName, range, 0, 1 << 16);
  if (checkNumber('min', min, 0) > range) refuse('min', min, `no more than ${rangeName}, which is ${range}`);
  return { teams: checkTeams(given.team), range, looks: given.sight !== undefined || given.cone !== undefined };
}

/** The targets within a distance that a bot knows of, nearest first. */
export function targetsNear({ bot, world, options }: Decision<Reach>, distance: number): Body[] {
  const { teams, looks } = options;
  const own = blockOf(bot);
  const near: { body: Body; gap: number }[] = [];
  const consider = (body: Body): void => {
    const gap = rangeBetween(world.grid, own, blockOf(body));
    if (gap <= distance) near.push({ body, gap });
  };
  if (looks || bot.senses) {
    for (const { body, visible, noticed } of bot.awareness) {
      if (body && visible && noticed && teams.includes(body.team)) consider(body);
    }
  } else for (const team of teams) membersAround(world, bot, team, distance).forEach(consider);
  if (near.length > 1) near.sort((one, other) => one.gap - other.gap || one.body.id - other.body.id);
  return near.map(({ body }) => body);
}

/** The targets that a bot knows of and has a shot at from where it stands, nearest first. */
export function targetsInReach(decision: Decision<Reach>): Body[] {
  const { bot, world, options } = decision;
  return targetsNear(decision, options.range).filter((body) => hasShot(world.grid, bot, bot.cell, body, options.range));
}
