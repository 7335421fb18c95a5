import type { Field } from '../../field/field.js';
import type { MoverOptions } from '../../graph/mover.js';
import type { Point, Rect } from '../../grid/geometry.js';
import type { Grid } from '../../grid/grid.js';
import type { Random } from '../../random.js';
import type { Body } from './body.js';
import type { Bot } from './bot.js';
import type { Checkpoints } from './checkpoints.js';
import type { WorldEvent } from './events.js';
import type { Destination } from './intent.js';
import type { OrderOptions } from './orders.js';
import type { Noise } from './senses.js';
import type { Placement, SpawnOptions } from './spawning.js';

/** The world, as behaviours and a game's rules use it. */
export interface WorldView {
  /** The map. Edit it at any time. */
  readonly grid: Grid;
  /** The number of ticks that have ended. */
  readonly tick: number;
  /** Ticks a second. */
  readonly tickRate: number;
  /** Whether each tick is one turn. */
  readonly turnBased: boolean;
  /** `tick` in seconds. */
  readonly time: number;
  /** The world's seeded random numbers. Drawing one changes the world. */
  readonly random: Random;
  /** Every bot, oldest first. The list is yours: sort it, or remove bots as you go through it. */
  readonly bots: readonly Bot[];
  /** The cells that tell bots which way to go. */
  readonly checkpoints: Checkpoints;
  /** The state of the game's rules, if the world has any. Only the rules may change it. */
  readonly game: unknown;
  /** The bots and tracked objects of a team, oldest first. */
  team(name: string): readonly Body[];
  /** The body with this id, unless it has been removed. */
  body(id: number): Body | undefined;
  /** The bot with this id, unless it has been removed. */
  bot(id: number): Bot | undefined;
  /**
   * The bodies whose centres are within `radius` cells of a cell's centre, nearest first. The cell may have fractions.
   */
  near(cell: Point, radius: number, team?: string): Body[];
  /** The bodies that overlap a rectangle, oldest first. The rectangle is in cells, and may have fractions. */
  inside(rect: Rect, team?: string): Body[];
  /**
   * Walking costs to a destination for bots like this one. The field is shared, so read it now. Its goals cannot be
   * set.
   */
  fieldTo(bot: Bot, destination: Destination): Field;
  /** Whether walls and terrain leave the bot a way to a destination. */
  canReach(bot: Bot, destination: Destination): boolean;
  /** The member of a team that is nearest to a bot on foot, if it can reach any. */
  nearest(bot: Bot, team: string): Body | undefined;
  /** Whether a body fits at a cell, clear of walls and, unless `solid` is false, of solid bodies. */
  isFree(cell: Point, body?: MoverOptions & { readonly solid?: boolean }): boolean;
  /** A cell on which such a body could be spawned, if there is one. Without `near`, it draws random numbers. */
  freeCell(placement?: Placement, body?: MoverOptions & { readonly solid?: boolean }): Point | undefined;
  /** Adds a bot. */
  spawn(options?: SpawnOptions): Bot;
  /** Removes a bot, or stops tracking an object, given that or its body. Removing it again does nothing. */
  remove(body: Body | Point): void;
  /**
   * Makes a noise that carries for a walking distance. Bots hear it in the next tick. With a `source`, only the bots
   * that watch that body's team hear it.
   */
  noise(cell: Point, options: { readonly range: number; readonly source?: Body }): void;
  /** The noises of the last second, for display. */
  readonly noises: readonly Noise[];
  /**
   * Sends bots to a cell as a group. Each gets the behaviour `obey()`, unless that is a part of the one that it has.
   */
  order(bots: Iterable<Bot>, cell: Point, options?: OrderOptions): void;
  /** Sends an event. Handlers are called when the tick has ended. */
  emit(event: Extract<WorldEvent, { type: 'saw' | 'lost' | 'attack' | 'signal' }>): void;
  /**
   * Stores values that a behaviour can work out again, such as scratch arrays and tables about the map. The cache is
   * not saved, so no decision may depend on whether a value was already there.
   */
  cache<Value>(key: string, create: () => Value): Value;
}
