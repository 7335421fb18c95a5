import type { Bodies } from '../bodies/bodies.js';
import type { MovementKind } from '../bodies/contract/bot.js';
import type { SpawnOptions } from '../bodies/contract/spawning.js';
import type { Events } from '../bodies/events.js';
import type { Status } from '../bodies/status.js';
import type { Point, Size } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Routes } from '../routing/routes.js';

/** The parts of a world that a movement works with. */
export interface MovementParts {
  readonly bodies: Bodies;
  readonly status: Status;
  readonly routes: Routes;
  readonly events: Events;
}

/**
 * One way of moving, for all the bots of a world that have it. It owns their motions and nodes, and says when each next
 * decides. The world does the deciding and the routing.
 */
export interface Movement {
  /** A body joins: it was spawned or restored, or something about it has been changed while it was out. */
  add(slot: number): void;
  /** A body leaves, for good or until `add`. */
  remove(slot: number): void;
  /** A tick begins. */
  beginTick(): void;
  /** A bot whose `node` is not its `lastNode` is due. Afterwards they are equal: it has arrived, or has turned back. */
  land(slot: number): void;
  /**
   * These bots have decided and are routed, each at the moment that it is due. Start their moves, and schedule each.
   */
  move(slots: readonly number[]): void;
  /** Every bot that was due in this tick has been moved. */
  finishTick(): void;
  /** A bot has a new destination, or none. Its status is still that of the old one. */
  redirect(slot: number): void;
  /** A bot's speed has changed, perhaps in the middle of a move. */
  retime(slot: number, oldSpeed: number): void;
  /** A bot is to be moved by (x, y) over some ticks, from the start of the next. */
  push(slot: number, x: number, y: number, ticks: number): void;
  /** The unit vector along which a bot looks, if that is not just that of its heading. */
  forwardOf?(slot: number): Point | undefined;
  /** For a bot that the game moves: the velocity that it should have, in cells a second. */
  desiredOf?(slot: number): Point;
  /** A handler has stopped a bot on a node that it entered in the last tick. Returns whether it is there now. */
  takeBack(slot: number, node: number): boolean;
  /** The map has changed near a bot, or its costs have. */
  noticeEdits(slot: number): void;
  /** The oldest solid body, other than `except`, that is on a place or is moving onto it or off it; or 0. */
  occupantOf(x: number, y: number, size: Size, except: number): number;
  /** Whether a bot that is not solid could be, without overlapping a solid body now or in the move that it is in. */
  isClear(slot: number): boolean;
}

/** The definition of a `MovementKind`. A world makes one `Movement` of it, when a bot first has it. */
export interface MovementDefinition {
  readonly name: string;
  /**
   * Gives a bot's options as this way of moving has them. Bots that it shapes may be put on top of others, and then
   * part.
   */
  shape?(settings: unknown, options: SpawnOptions, grid: Grid): SpawnOptions;
  /** `kinds` has each bot's recipe, and `usual` moves those that have none. */
  create(parts: MovementParts, kinds: readonly (MovementKind | undefined)[], usual: Movement): Movement;
}
