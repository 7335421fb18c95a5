import type { Direction, Point } from '../../grid/geometry.js';
import type { Body } from './body.js';

/** How a behaviour ended. */
export type Outcome = 'success' | 'failure';

/** Somewhere to go. Give one of `to`, `toBody` and `toTeam`. */
export interface Destination {
  /** A cell, or the nearest of several. */
  readonly to?: Point | readonly Point[];
  /** A body, wherever it moves. */
  readonly toBody?: Body;
  /** Whichever member of a team is nearest on foot. */
  readonly toTeam?: string;
  /** Stop this many cells short, in a straight line and in sight of it. */
  readonly within?: number;
  /** With `within`: arrive even if there is a wall in between. */
  readonly throughWalls?: boolean;
}

/** What a behaviour wants. With neither a destination nor a `step`, the bot stands. */
export interface Intent extends Destination {
  /** If the destination cannot be reached, go as near to it as possible. */
  readonly closest?: boolean;
  /** One step. If it fails, the next decision is told that it was `blocked`. */
  readonly step?: Direction;
  /** Never make way for others. */
  readonly hold?: boolean;
  /** With `step`: ask a bot that is in the way to move. */
  readonly push?: boolean;
  /** The way to face while standing. */
  readonly face?: Direction;
  /** Go no faster than this, in cells a second. */
  readonly speed?: number;
  /**
   * Says that the answer stays the same until the bot arrives, is stuck or has a property other than `data` set. A
   * crowd that shares the destination is then not asked at every step, which makes it cheaper. It has no effect in a
   * plan.
   */
  readonly keep?: boolean;
  /**
   * Says that the behaviour has ended. The rest of the intent is carried out unless a plan goes on to something else.
   */
  readonly outcome?: Outcome;
  /** A direction, a cell or a body to face whichever way it walks. */
  readonly lookAt?: Direction | Point | Body;
  /** Shown as `bot.doing`. The behaviour's name by default. */
  readonly doing?: string;
  /** Shown as `bot.target`. */
  readonly target?: Body;
}
