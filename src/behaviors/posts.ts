import type { Field } from '../field/field.js';
import type { Point, Rect } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Bot, Decision } from '../world/contract.js';
import { lender } from './scratch-field.js';

/** Where a bot waits, and what it guards. */
export interface Post extends Point {
  /** Its ground, if that is a rectangle. Otherwise its ground is what lies nearer on foot to its post than to any other. */
  readonly ground?: Rect;
}

/** A squad's posts: the cells from which the mean walk to anywhere on the map is short. */
export interface Posts {
  /** The bots' ids, and their posts in the same order. `cells` is replaced, never changed. */
  ids: number[];
  cells: Point[];
  /** The walking cost to all samples when last measured. Anything else means that the map has changed. */
  total: number;
  /** The tries at moving posts that are still to come, and the tick of the next. */
  tries: number;
  dueAt: number;
}

/** The cells of wave that posts may cost in a tick, and in all after a change. */
const CELLS_A_TICK = 1 << 15;
const CELLS_IN_ALL = 1 << 24;
const MOST_TRIES = 400;

export const newPosts = (): Posts => ({ ids: [], cells: [], total: 0, tries: 0, dueAt: 0 });

/** The cells of a sequence that covers any map evenly, however few are taken, and falls in with no lattice of walls. */
export function sampleCell({ width, height }: Grid, index: number): Point {
  return { x: Math.floor(((index * 0.7548776662) % 1) * width), y: Math.floor(((index * 0.569840291) % 1) * height) };
}

/** The field to a squad's posts, in which `goalAt` says whose ground a cell is. */
export function postField({ world, squad, bot, options }: Decision, { cells }: Posts): Field {
  return lender(world, `posts ${bot.team}${JSON.stringify(options)}`)(squad[0].finder, cells);
}

/**
 * Keeps a squad's posts good, a little in each tick, and gives the bot's. This is the k-median problem, by local
 * search: move some posts, and keep each move that shortened the walks round it. One wave tests all the moves of a
 * try, so a try costs the same for four bots as for hundreds.
 */
export function keepPosts(decision: Decision, posts: Posts): Point {
  const { world, squad, bot, random } = decision;
  const { grid, tick } = world;
  if (tick >= posts.dueAt || !posts.ids.includes(bot.id)) {
    const { finder } = squad[0];
    const area = grid.width * grid.height;
    const samples = Array.from({ length: 1000 + 16 * squad.length }, (_, index) => sampleCell(grid, index)).filter(
      (cell) => finder.fits(cell),
    );
    const costsIn = (field: Field): number[] => samples.map(({ x, y }) => Math.min(field.distanceAt(x, y), area * 9));
    const before = posts.cells;
    // Those that stay keep their order, so that the field stands while nothing changes.
    const place = ({ id }: Bot): number => posts.ids.indexOf(id) >>> 0;
    const bots = [...squad].sort((one, other) => place(one) - place(other));
    const kept = bots.map(({ id, cell }, index) => {
      const from = finder.nearestOpen(cell) ?? cell;
      const choices = [before[posts.ids.indexOf(id)], samples[index % samples.length]];
      return choices.find((post) => post && finder.canReach(from, post)) ?? from;
    });
    if (`${kept.map(({ x, y }) => [x, y])}` !== `${before.map(({ x, y }) => [x, y])}`) posts.cells = kept;
    const total = (): number => costsIn(postField(decision, posts)).reduce((sum, cost) => sum + cost, squad.length);
    if (total() !== posts.total) posts.tries = Math.min(MOST_TRIES, Math.ceil(CELLS_IN_ALL / area));

    for (let cells = 0; cells < CELLS_A_TICK && posts.tries > 0 && samples.length > 0; cells += area + 2000) {
      posts.tries--;
      const field = postField(decision, posts);
      const moved = [...posts.cells];
      for (let moves = 0; moves < squad.length / 6; moves++) {
        // Mostly a post goes part of the way to a cell of its own ground. Sometimes any post leaps there.
        const way = [random.pick(samples)];
        let index = field.goalAt(way[0].x, way[0].y);
        if (index < 0) continue;
        if (random.chance(0.3)) index = random.integer(0, squad.length - 1);
        else for (let cell: Point | undefined = way[0]; cell; cell = field.next(cell.x, cell.y)) way.push(cell);
        const to = way[Math.floor(Math.sqrt(random.float()) * (way.length - 1))];
        if (finder.canReach(moved[index], to)) moved[index] = to;
      }
      const trial = lender(world, 'trial')(finder, moved);
      const gains = moved.map(() => 0);
      for (const { x, y } of samples) {
        const gain = field.distanceAt(x, y) - trial.distanceAt(x, y);
        if (gain) gains[(gain > 0 ? trial : field).goalAt(x, y)] += gain;
      }
      if (gains.some((gain) => gain > 0))
        posts.cells = posts.cells.map((post, at) => (gains[at] > 0 ? moved[at] : post));
    }
    posts.total = total();
    posts.dueAt = tick + (posts.tries > 0 ? Math.ceil(area / CELLS_A_TICK) : world.tickRate / 2);

    // A bot on the ground of another that is away takes that post over, which saves both a walk.
    const field = postField(decision, posts);
    const ground = bots.map(({ cell }) => field.goalAt(cell.x, cell.y));
    const holders = squad.map((_, index) => index);
    ground.forEach((post, index) => {
      if (post < 0 || ground[holders[post]] === post) return;
      holders[holders.indexOf(index)] = holders[post];
      holders[post] = index;
    });
    posts.ids = holders.map((index) => bots[index].id);
  }
  return posts.cells[posts.ids.indexOf(bot.id)];
}

/** The post of a bot that has `hunt` or `territory`, as of its last decision: for drawing. */
export function postOf(bot: Bot): Post | undefined {
  return bot.memories.map(({ memory }) => (memory as { post?: Post } | undefined)?.post).find(Boolean);
}
