import type { Decision } from '../../bodies/contract/behavior.js';
import type { Bot } from '../../bodies/contract/bot.js';
import type { Field } from '../../field/field.js';
import type { Point, Rect } from '../../grid/geometry.js';
import type { Pathfinder } from '../../pathfinder/pathfinder.js';
import { scratchField } from '../shared/scratch-field.js';

/** The cell at which a hunter waits while it has no target. */
export interface Post extends Point {
  /**
   * Its territory, if that is a rectangle. Otherwise it has the cells that are nearer on foot to its post than to any
   * other.
   */
  readonly ground?: Rect;
}

/** A squad's posts: the cells from which the mean walk to anywhere on the map is short. */
export interface Posts {
  /** The bots' ids, and their posts in the same order. Both lists are replaced, never changed. */
  ids: number[];
  cells: Point[];
  /** The walking cost to all samples when the last batch of tries began, and the tries that are left of it. */
  total: number;
  tries: number;
  /** The tick at which they were last worked on, and whether that was to deal them out. */
  at: number;
  dealt: boolean;
}

/** The sample cells that were last taken for a finder, with the grid's version then and the number of cells tried. */
interface Samples {
  readonly version: number;
  readonly count: number;
  readonly cells: readonly Point[];
}

/** The cells of fields that placing the posts may work out in a tick, and in a batch of tries. */
const CELLS_A_TICK = 1 << 15;
const CELLS_A_BATCH = 1 << 23;
/** A batch has this many tries times the square of the number of posts, since several posts get in each other's way. */
const TRIES = 30;
const MOST_TRIES = 500;
/** A change of this share in the walking cost earns a whole batch, and a smaller one a part. */
const GREAT_CHANGE = 0.05;
/** A try moves one post for every this many, so that the moves seldom affect each other. */
const POSTS_A_MOVE = 6;

export const newPosts = (): Posts => ({ ids: [], cells: [], total: 0, tries: 0, at: -1e9, dealt: false });

/**
 * Open cells that stand for the map: all of a small one, or an even sequence that falls in with no lattice of walls.
 */
function sampleCells({ world, squad }: Decision): readonly Point[] {
  const { finder } = squad[0];
  const { width, height, version } = finder.grid;
  const count = 1000 + 12 * squad.length;
  const known = world.cache('samples for posts', () => new WeakMap<Pathfinder, Samples>());
  const last = known.get(finder);
  if (last?.version === version && last.count === count) return last.cells;
  const cells: Point[] = [];
  for (let index = 0; index < Math.min(count, width * height); index++) {
    const cell =
      count < width * height
        ? { x: Math.floor(((index * 0.7548776662) % 1) * width), y: Math.floor(((index * 0.569840291) % 1) * height) }
        : { x: index % width, y: Math.floor(index / width) };
    if (finder.fits(cell)) cells.push(cell);
  }
  known.set(finder, { version, count, cells });
  return cells;
}

/** A bot's place in `ids`, or -1. */
function placeOf({ world, bot }: Decision, { ids }: Posts): number {
  const known = world.cache('places of posts', () => new WeakMap<object, Map<number, number>>());
  let places = known.get(ids);
  if (!places) {
    places = new Map(ids.map((id, place) => [id, place]));
    known.set(ids, places);
  }
  return places.get(bot.id) ?? -1;
}

/** The field to a squad's posts, in which `goalAt` says whose ground a cell is. */
export function postField({ world, squad, bot, options }: Decision, { cells }: Posts): Field {
  return scratchField(world, `posts ${bot.team}${JSON.stringify(options)}`, squad[0].finder, cells);
}

/** Gives each bot a post that it can reach: the one that it had, unless it is on the ground of another that is away. */
function deal(decision: Decision, posts: Posts, samples: readonly Point[]): void {
  const { squad } = decision;
  const { finder } = squad[0];
  const places = new Map(posts.ids.map((id, index) => [id, index]));
  // Those that stay keep their order, so that the field stands while nothing changes.
  const place = ({ id }: Bot): number => places.get(id) ?? places.size;
  const bots = [...squad].sort((one, other) => place(one) - place(other));
  const cells = bots.map((bot, index) => {
    const from = finder.fits(bot.cell) ? bot.cell : (finder.nearestOpen(bot.cell) ?? bot.cell);
    const choices = [posts.cells[place(bot)], samples[Math.floor(((index + 0.5) * samples.length) / bots.length)]];
    return choices.find((post) => post && finder.canReach(from, post)) ?? from;
  });
  if (JSON.stringify(cells) !== JSON.stringify(posts.cells)) posts.cells = cells;

  const field = postField(decision, posts);
  const ground = bots.map(({ cell }) => field.goalAt(cell.x, cell.y));
  const holders = bots.map((_, index) => index);
  const held = holders.slice();
  ground.forEach((post, index) => {
    if (post < 0 || ground[holders[post]] === post) return;
    holders[held[index]] = holders[post];
    held[holders[post]] = held[index];
    holders[post] = index;
    held[index] = post;
  });
  posts.ids = holders.map((index) => bots[index].id);
}

/** Moves some posts, and keeps each move that shortened the walks round it. One field tests them all. */
function tryMoves(decision: Decision, posts: Posts, samples: readonly Point[]): void {
  const { world, squad, random } = decision;
  const { finder } = squad[0];
  const field = postField(decision, posts);
  const moved = [...posts.cells];
  let index = 0;
  for (let moves = 0; moves < moved.length / POSTS_A_MOVE; moves++) {
    // Mostly a post goes part of the way to a cell of its own ground. Sometimes any post leaps there.
    const way = [random.pick(samples)];
    index = field.goalAt(way[0].x, way[0].y);
    if (index < 0 || random.chance(0.3)) index = random.integer(0, moved.length - 1);
    else for (let cell: Point | undefined = way[0]; cell; cell = field.next(cell.x, cell.y)) way.push(cell);
    const to = way[Math.floor(Math.sqrt(random.float()) * (way.length - 1))];
    if (finder.canReach(moved[index], to)) moved[index] = to;
  }
  const trial = scratchField(world, 'trial', finder, moved);
  const gains = moved.map(() => 0);
  for (const { x, y } of samples) {
    const gain = field.distanceAt(x, y) - trial.distanceAt(x, y);
    if (gain) gains[moved.length > POSTS_A_MOVE ? (gain > 0 ? trial : field).goalAt(x, y) : index] += gain;
  }
  if (gains.some((gain) => gain > 0)) posts.cells = posts.cells.map((post, at) => (gains[at] > 0 ? moved[at] : post));
}

/**
 * Keeps a squad's posts good, a little at a time, and gives the bot's, unless it has only just joined. This is the
 * k-median problem, by local search. Whatever changes the walking cost, be it a wall, a bot or the last batch of tries,
 * earns a batch in proportion, so the work ends when it stops paying.
 */
export function keepPosts(decision: Decision, posts: Posts): Point | undefined {
  const { world } = decision;
  const area = world.grid.width * world.grid.height;
  const elapsed = world.tick - posts.at;
  let place = placeOf(decision, posts);
  const joined = place < 0;
  if (elapsed > area / CELLS_A_TICK && (joined || posts.tries > 0 || elapsed >= world.tickRate / 2)) {
    const { squad } = decision;
    const samples = sampleCells(decision);
    posts.at = world.tick;
    // Dealing and trying take turns, since each needs a field over the whole map.
    posts.dealt = joined || !posts.dealt || posts.tries === 0 || samples.length === 0;
    if (posts.dealt) deal(decision, posts, samples);
    for (let cells = 0; !posts.dealt && posts.tries > 0 && cells < CELLS_A_TICK; cells += area + 2000) {
      tryMoves(decision, posts, samples);
      posts.tries--;
    }
    if (posts.dealt && posts.tries === 0) {
      const field = postField(decision, posts);
      const costs = samples.map(({ x, y }) => field.distanceAt(x, y));
      const total = costs.reduce((sum, cost) => (cost < Infinity ? sum + cost : sum), 1);
      const batch = Math.min(TRIES * squad.length * squad.length, MOST_TRIES, CELLS_A_BATCH / area);
      posts.tries = Math.ceil(batch * Math.min(1, Math.abs(total - posts.total) / total / GREAT_CHANGE));
      posts.total = total;
    }
    place = placeOf(decision, posts);
  }
  return posts.cells[place];
}

/** Returns the post that a bot with `hunt` or `territory` had at its last decision, for drawing. */
export function postOf(bot: Bot): Post | undefined {
  return bot.memories.map(({ memory }) => (memory as { post?: Post } | undefined)?.post).find(Boolean);
}
