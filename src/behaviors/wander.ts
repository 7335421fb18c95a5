import { checkChoice, checkNumber, checkOptions, refuse } from '../arguments.js';
import { checkCell, DIRECTIONS, type Direction, type Point, SIDES, STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Decision } from '../world/contract.js';
import { defineBehavior } from '../world/define.js';
import {
  type Course,
  checkSpan,
  countMoves,
  drawCount,
  drawIndex,
  newCourse,
  openDirections,
  type Span,
  signposted,
} from './counter.js';
import { distance } from './spacing.js';

/** How a wanderer chooses its next step. */
export type WanderStyle = 'jitter' | 'open' | 'straight' | 'momentum' | 'explore' | 'timed';

/** How and where to wander. */
export interface WanderOptions {
  /** `'explore'` by default. */
  readonly style?: WanderStyle;
  /** Keep within this many cells of home, in a straight line. No limit by default. */
  readonly leash?: number;
  /** The middle of the leash. By default, the cell on which it takes up this behaviour. */
  readonly home?: Point;
  /** For `'timed'`: the moves for which it keeps a direction. From 2 to half the map's shorter side by default. */
  readonly counter?: Span;
}

interface Wandering extends Course {
  home: Point | undefined;
  /** For `'explore'`: the ways that were open at the last cell. */
  wasOpen?: Direction[];
  /** For `'momentum'`: how much each direction has been taken of late. */
  habits?: number[];
}

const STYLES: readonly WanderStyle[] = ['jitter', 'open', 'straight', 'momentum', 'explore', 'timed'];
/** The chance that `'momentum'` leaves to every open direction. */
const FLOOR = 0.05;

/** Roams with no goal. Every style obeys checkpoints. */
export const wander = defineBehavior({
  name: 'wander',
  options(given: WanderOptions) {
    checkOptions('wander', given, ['style', 'leash', 'home', 'counter']);
    const { style = 'explore', leash = Infinity, home, counter } = given;
    checkChoice('style', style, STYLES);
    if (home !== undefined && given.leash === undefined) refuse('leash', given.leash, 'a number, as home is given');
    if (counter !== undefined && style !== 'timed') refuse('style', style, '"timed", as counter is given');
    const span = counter === undefined ? counter : checkSpan('counter', counter);
    return { style, leash: checkNumber('leash', leash, 0), home, span };
  },
  checkPlaces: ({ home }, grid) => home === undefined || checkCell('home', home, grid),
  memory: ({ home }): Wandering => ({ ...newCourse(), home }),
  decide(decision) {
    const { bot, world, options, memory, blocked, random } = decision;
    const { style, leash, span } = options;
    const { cell } = bot;
    memory.home ??= cell;
    const { home } = memory;
    const strayed = distance(cell, home) > leash;
    if (strayed && world.canReach(bot, { to: home })) return { to: home, doing: 'returning' };
    const allowed = (bot.diagonals === 'never' ? SIDES : DIRECTIONS).filter(
      (_, way) => strayed || distance({ x: cell.x + STEP_X[way], y: cell.y + STEP_Y[way] }, home) <= leash,
    );
    const open = openDirections(decision, allowed);
    if (open.length === 0) return { doing: 'wandering' };

    const moved = countMoves(decision, memory);
    const ahead = blocked ? undefined : open.find((way) => way === memory.direction);
    let step = signposted(decision, open);
    if (style === 'timed') {
      if (step || !ahead || memory.counter === 0) memory.counter = drawCount(decision, span);
      else step = ahead;
    }
    // Asked again on one cell, it stands by its choice.
    if (!moved || style === 'straight') step ??= ahead;
    if (style === 'explore') {
      if (ahead) step ??= random.pick(open.filter((way) => way === ahead || opensAside(way, ahead, memory)));
      memory.wasOpen = allowed.filter((way) => bot.canStep(way));
    }
    if (style === 'momentum') step ??= followHabit(decision, open, memory);
    if (style === 'jitter') step ??= random.pick(allowed);
    memory.direction = step ?? random.pick(open);
    return { step: memory.direction, push: open.length === 1, doing: 'wandering' };
  },
});

function opensAside(way: Direction, ahead: Direction, { wasOpen }: Wandering): boolean {
  const one = DIRECTIONS.indexOf(way);
  const other = DIRECTIONS.indexOf(ahead);
  return STEP_X[one] * STEP_X[other] + STEP_Y[one] * STEP_Y[other] >= 0 && !wasOpen?.includes(way);
}

/** Each open direction has the floor, and the rest of the chance is shared out by habit. */
function followHabit({ random }: Decision, open: readonly Direction[], memory: Wandering): Direction {
  const habits = memory.habits ?? DIRECTIONS.map(() => 25);
  const weights = open.map((way) => habits[DIRECTIONS.indexOf(way)]);
  const step = random.chance(FLOOR * open.length) ? random.pick(open) : open[drawIndex(random, weights)];
  memory.habits = habits.map((habit, way) => Math.max(1, (3 * habit) >> 2) + (DIRECTIONS[way] === step ? 25 : 0));
  return step;
}
