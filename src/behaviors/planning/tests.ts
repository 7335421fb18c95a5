// The ready-made tests for `when` and for checkpoints.

import type { Test } from '../../bodies/contract/checkpoints.js';
import type { SightOptions } from '../../bodies/contract/senses.js';
import type { Point } from '../../grid/geometry.js';
import type { Maker } from '../../state/recipe.js';
import {
  blockOf,
  checkName,
  checkNumber,
  checkOptions,
  checkTeams,
  checkTest,
  isSameJson,
  passes,
  rangeBetween,
  rangeOf,
  readCell,
  refuse,
  SIGHT_MARGIN,
} from '../../toolkit/index.js';
import { defineTest } from '../../world/define.js';
import { membersAround } from '../shared/nearby.js';

/** What a bot has to be near. Give one of `team` and `point`. */
export interface WithinOptions {
  /** In cells, in a straight line and through any walls. */
  readonly distance: number;
  /** Any other member of this team, or of these. */
  readonly team?: string | readonly string[];
  readonly point?: Point;
}

/** What a value in `bot.data` has to be. With only a `key`, it has to be truthy. */
export interface DataTestOptions {
  readonly key: string;
  /** Equal to this JSON. */
  readonly is?: unknown;
  /** A number that is less than this. */
  readonly below?: number;
  /** A number that is more than this. */
  readonly above?: number;
}

/** Passes while a bot has in sight a body that it has noticed. With no `sight` or `cone`, it uses the bot's senses. */
export const sees: Maker<SightOptions, Test> = defineTest({
  name: 'sees',
  options(given: SightOptions) {
    checkOptions('sees', given, ['team', 'sight', 'cone']);
    const { team, sight = Infinity, cone = 360 } = given;
    return {
      team: team === undefined ? team : checkTeams(team),
      sight: checkNumber('sight', sight, 0),
      cone: checkNumber('cone', cone, 0, 360),
      fallback: given.sight === undefined && given.cone === undefined,
    };
  },
  watch: (view) => view,
  passes: (bot, { grid }, { team, sight }) =>
    bot.awareness.some(({ body, visible, noticed }) => {
      if (!body || !visible || !noticed || !(team ? team.includes(body.team) : body.team !== bot.team)) return false;
      return rangeOf(grid, bot, body) <= sight + SIGHT_MARGIN;
    }),
});

/**
 * Passes for some `seconds` after a bot has heard a noise: by default, until the suspicion that this raised has faded.
 */
export const hears: Maker<{ readonly seconds?: number }, Test> = defineTest({
  name: 'hears',
  options(given: { readonly seconds?: number }) {
    checkOptions('hears', given, ['seconds']);
    return { seconds: checkNumber('seconds', given.seconds ?? Infinity, 0) };
  },
  passes: (bot, world, { seconds }) =>
    bot.awareness.some(({ sense, tick }) => sense === 'hearing' && world.tick - tick <= seconds * world.tickRate),
});

/** Passes while `bot.suspicion` is above 0, and is at least `level` if that is given. */
export const suspects: Maker<{ readonly level?: number }, Test> = defineTest({
  name: 'suspects',
  options(given: { readonly level?: number }) {
    checkOptions('suspects', given, ['level']);
    return { level: checkNumber('level', given.level ?? 0, 0, 1) };
  },
  passes: ({ suspicion }, _, { level }) => suspicion > 0 && suspicion >= level,
});

/** Passes while a bot is within a distance of a cell or of a team's member, whether or not it can see that. */
export const isWithin: Maker<WithinOptions, Test> = defineTest({
  name: 'isWithin',
  options(given: WithinOptions) {
    checkOptions('isWithin', given, ['distance', 'team', 'point']);
    const { distance, team, point } = given;
    const places = Number(team !== undefined) + Number(point !== undefined);
    if (places !== 1) refuse('the number of team and point in isWithin', places, '1');
    return { distance: checkNumber('distance', distance, 0), teams: team === undefined ? [] : checkTeams(team), point };
  },
  checkPlaces: ({ point }, grid) => point === undefined || readCell('point', point, grid),
  passes(bot, world, { distance, teams, point }) {
    const { grid } = world;
    if (point) return rangeBetween(grid, blockOf(bot), { x: point.x, y: point.y, width: 1, height: 1 }) <= distance;
    return teams.some((team) =>
      membersAround(world, bot, team, distance).some((body) => rangeOf(grid, bot, body) <= distance),
    );
  },
});

/** Passes while a value in `bot.data` is as the options say. */
export const hasData: Maker<DataTestOptions, Test> = defineTest({
  name: 'hasData',
  options(given: DataTestOptions) {
    checkOptions('hasData', given, ['key', 'is', 'below', 'above']);
    checkName('key', given.key);
    const above = checkNumber('above', given.above ?? -Infinity, -Infinity);
    checkNumber('below', given.below ?? Infinity, above);
    return given;
  },
  passes({ data }, _, { key, is, below, above }) {
    const value = data !== null && Object.hasOwn(data, key) ? data[key] : undefined;
    if (below === undefined && above === undefined) return is === undefined ? !!value : isSameJson(value, is);
    const isBetween = typeof value === 'number' && value < (below ?? Infinity) && value > (above ?? -Infinity);
    return isBetween && (is === undefined || value === is);
  },
});

export const notMaker: Maker<{ readonly test: Test }, Test> = defineTest({
  name: 'not',
  options(given: { readonly test: Test }) {
    checkOptions('not', given, ['test']);
    return { test: checkTest('test', given.test) };
  },
  passes: (bot, world, { test }) => !passes(test, bot, world),
});

/** Passes while another test does not. */
export function not(test: Test): Test {
  return notMaker({ test: checkTest('test', test) });
}
