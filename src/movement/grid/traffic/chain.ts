import type { Bodies } from '../../../bodies/bodies.js';
import { overlaps } from '../../../bodies/overlap.js';
import { LINK } from '../../../graph/graph.js';
import type { Move } from './parts.js';

/** What a move runs into. */
export type Outcome =
  /** Nothing. */
  | 'free'
  /** A bot that stands, and has to be pushed. */
  | 'push'
  /** A bot that is in a step. */
  | 'follow'
  /** The claim of a bot with more priority, or the other side's turn at a corridor. */
  | 'give-way'
  /** A bot that is nearer to the same goal. */
  | 'queue'
  /** The body that the bot is after. */
  | 'target'
  /** A body that holds its ground. */
  | 'obstacle';

/** A list of bots that stand in the way of moves. */
export interface Push {
  readonly slot: number;
  readonly move: ChainMove;
  readonly next: Push | undefined;
}

/**
 * A move in a chain, in which each bot makes room for an earlier one. The first is that of the bot whose turn it is.
 */
export interface ChainMove extends Move {
  /**
   * The move that it makes room for, and the one before it in the chain. They differ where a move pushes several bots.
   */
  readonly pusher: ChainMove | undefined;
  readonly before: ChainMove | undefined;
  /** The pushes that the chain up to here has yet to see to. */
  pushes: Push | undefined;
  /** The cost of the chain up to here, roughly in steps of delay. */
  cost: number;
  /** Undefined until the search has looked. */
  outcome: Outcome | undefined;
  blocker: number;
  /** Whether it leaves the bot's way to pass a slower bot. It is of use only if it can be taken at once. */
  readonly overtakes: boolean;
}

/** Whether a bot has a move in a chain. */
export function isIn(chain: ChainMove | undefined, slot: number): boolean {
  return chain !== undefined && (chain.slot === slot || isIn(chain.before, slot));
}

/** Whether a bot on a node would be in the way of a move. */
export function isInTheWay({ geometry, mover, size }: Bodies, slot: number, node: number, move: Move): boolean {
  const own = mover[slot];
  const theirs = mover[move.slot];
  const isDiagonal = move.direction > 3 && move.direction !== LINK && !geometry.hex;
  if (!isDiagonal && own.size.width * own.size.height * theirs.size.width * theirs.size.height === 1) {
    return node === move.node;
  }
  const x = geometry.shortX(own.centerX(node) - theirs.centerX(move.node));
  const y = geometry.shortY(own.centerY(node) - theirs.centerY(move.node));
  if (overlaps(geometry, size[slot], size[move.slot], x, y)) return true;
  if (!isDiagonal) return false;
  // Halfway along, a diagonal step covers the cells on both of its sides.
  const halfX = geometry.moveX[move.direction] / 2;
  return overlaps(geometry, size[slot], size[move.slot], x + halfX, y + geometry.moveY[move.direction] / 2);
}
