import type { Bot } from '../../bodies/contract/bot.js';
import type { Collisions } from './collisions.js';
import type { Moves } from './moves.js';
import type { FreeParts } from './parts.js';

/** A push is taken in moves of at most this many cells. */
const LONGEST_MOVE = 0.5;

/**
 * Moves the agents that are being pushed. A wall ends a push. Other bodies slow it, and give way as far as they can.
 */
export class Pushes {
  readonly #parts: FreeParts;
  readonly #collisions: Collisions;
  readonly #moves: Moves;

  constructor(parts: FreeParts, collisions: Collisions, moves: Moves) {
    this.#parts = parts;
    this.#collisions = collisions;
    this.#moves = moves;
  }

  /** A push adds to what is left of an earlier one. */
  start(slot: number, x: number, y: number, ticks: number): void {
    const { agents } = this.#parts;
    agents.pushX[slot] += x;
    agents.pushY[slot] += y;
    agents.pushTicks[slot] = Math.max(agents.pushTicks[slot], ticks);
    agents.vx[slot] = agents.vy[slot] = agents.asleep[slot] = agents.aimUntil[slot] = agents.struck[slot] = 0;
  }

  end(slot: number): void {
    const { agents } = this.#parts;
    agents.pushX[slot] = agents.pushY[slot] = agents.pushTicks[slot] = agents.struck[slot] = 0;
  }

  /** One tick of a push. */
  advance(slot: number): void {
    const { bodies, agents, walls, events } = this.#parts;
    const { motions, geometry } = bodies;
    const { tick } = bodies.clock;
    const { constraints } = this.#collisions;
    const bot = bodies.handle[slot] as Bot;
    const ticks = agents.pushTicks[slot]--;
    const [across, down] = [agents.pushX[slot] / ticks, agents.pushY[slot] / ticks];
    const count = Math.min(
      Math.ceil(geometry.length(across, down) / LONGEST_MOVE),
      bodies.steered[slot] ? 1 : Infinity,
    );
    const line = { x: across / count, y: down / count };
    agents.pushX[slot] -= across;
    agents.pushY[slot] -= down;
    agents.pressure[slot] = agents.flock[slot] = 0;
    [agents.courseX[slot], agents.courseY[slot]] =
      count > 0 ? [across, down].map((part) => part / geometry.length(across, down)) : [0, 0];
    agents.progressAt[slot] = tick;
    for (let done = 0; done < count; done++) {
      const from = { x: motions.toX[slot], y: motions.toY[slot] };
      const wall = walls.cast(slot, from, line, agents.radius[slot]);
      const [x, y] = [line.x * (wall?.share ?? 1), line.y * (wall?.share ?? 1)];
      Object.assign(this.#collisions, {
        stepX: x,
        stepY: y,
        longest: geometry.length(x, y),
        start: tick + done / count,
        end: tick + (done + 1) / count,
      });
      this.#collisions.resolve(slot, true);
      const { blocker } = constraints;
      this.#collisions.wakePressed(slot, from.x + constraints.x, from.y + constraints.y);
      this.#moves.slide(slot, constraints.x, constraints.y, tick + done / count, tick + (done + 1) / count);
      if (blocker > 0 && bodies.id[blocker] !== agents.struck[slot]) {
        agents.struck[slot] = bodies.id[blocker];
        events.emit({ type: 'hit', bot, body: bodies.handle[blocker], wall: undefined });
      }
      if (!wall || blocker > 0) continue;
      events.emit({ type: 'hit', bot, body: undefined, wall: wall.cell });
      this.end(slot);
      break;
    }
    if (ticks === 1) this.end(slot);
  }
}
