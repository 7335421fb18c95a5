import type { Grid } from '../../grid/grid.js';
import type { Random } from '../../random.js';
import type { Behavior, Bot } from './bot.js';
import type { Destination, Intent, Outcome } from './intent.js';
import type { SightOptions } from './senses.js';
import type { WorldView } from './world-view.js';

/** What each part of a behaviour works with. */
export interface BehaviorContext<Options = unknown, Memory = unknown> {
  readonly bot: Bot;
  readonly world: WorldView;
  readonly options: Options;
  /** This bot's own memory. Change it in place, and keep it JSON. */
  readonly memory: Memory;
}

/**
 * What `decide` is given. A bot decides each time that it reaches a cell, and in each tick while it chooses to stand.
 */
export interface Decision<Options = unknown, Memory = unknown, Shared = unknown>
  extends BehaviorContext<Options, Memory> {
  /** Whether the behaviour starts from its beginning with this decision. */
  readonly starting: boolean;
  /** Whether the behaviour is continuing after another one had control of the bot. */
  readonly resuming: boolean;
  /** What the bot's orders ask of it now, if it has been given any. */
  readonly order: Intent | undefined;
  /** Whether the bot is heading for this destination, and has arrived or is as near as the other bots there allow. */
  readonly reached: (destination: Destination) => boolean;
  /**
   * Replaces the bot's memory, and returns the new one. With this, a behaviour for hordes need not make a memory until
   * it needs one.
   */
  readonly remember: <Kept>(memory: Kept) => Kept;
  /** How a behaviour that has just been asked ended, unless it is still running. */
  readonly outcomeOf: (behavior: Behavior) => Outcome | undefined;
  /** A memory like `memory`, for the whole `squad`. */
  readonly shared: Shared;
  /** With `shared`: the bots of this team that have this behaviour with these options, oldest first. */
  readonly squad: readonly Bot[];
  /** The world's seeded random numbers. */
  readonly random: Random;
  /** Whether the `step` that the bot last asked for failed. */
  readonly blocked: boolean;
  /**
   * Asks a nested behaviour, which must be among the options or in `uses`, for its intent. It has a memory of its own.
   */
  readonly ask: (behavior: Behavior) => Intent | undefined;
  /** Resets the memory of a nested behaviour. */
  readonly forget: (behavior: Behavior) => void;
}

/** The parts of a behaviour. */
export interface BehaviorDefinition<Given, Options, Memory, Shared> {
  /** The name by which snapshots and scenario files refer to it. */
  readonly name: string;
  /** Checks the options that the user gave, and fills in defaults. They are JSON, and may hold other behaviours. */
  options?(given: Given): Options;
  /** Lists the behaviours that `options` made itself, such as a plan, so that `decide` may `ask` them. */
  uses?(options: Options): readonly Behavior[];
  /** Checks the options against the map, when a bot is given the behaviour. */
  checkPlaces?(options: Options, grid: Grid): void;
  /** Returns a bot's memory at the start. */
  memory?(options: Options): Memory;
  /** Returns a squad's shared memory at the start. */
  shared?(options: Options): Shared;
  /** What the bot has to look for, beyond its own senses. A `fallback` is only for a bot that has none. */
  watch?(options: Options): (SightOptions & { readonly fallback?: boolean }) | undefined;
  /** Whether, as a bot's outermost behaviour, it is over for good once it has ended. By default it starts again. */
  once?(options: Options): boolean;
  /** Fills in a fresh memory from the bot, before its next decision, whether or not this behaviour is asked in that. */
  init?(context: BehaviorContext<Options, Memory>): void;
  /** Runs before `decide` whenever the behaviour is not running. */
  start?(context: BehaviorContext<Options, Memory>): void;
  /**
   * Returns what the bot wants now, or undefined if this behaviour does not apply. That counts as a failure if the
   * behaviour was just starting, and otherwise as a success, because it has nothing left to do.
   */
  decide(decision: Decision<Options, Memory, Shared>): Intent | undefined;
  /** Runs once for each `start`: when the behaviour ends, or loses the bot to another, or the bot is removed. */
  stop?(context: BehaviorContext<Options, Memory>, outcome: Outcome | 'interrupted'): void;
  /** Runs as soon as the bot notices a body, also in the middle of a step. */
  notice?(context: BehaviorContext<Options, Memory>): void;
}
