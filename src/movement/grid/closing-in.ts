import { ASIDE, type Bodies } from '../../bodies/bodies.js';
import type { Status } from '../../bodies/status.js';
import type { Routes } from '../../routing/routes.js';
import { FIELD } from '../../routing/way-columns.js';
import type { MovementParts } from '../movement.js';
import type { Occupancy } from './occupancy.js';
import type { Steps } from './steps.js';

/** A part of a step that is shorter than this, in cells, is not worth taking. */
const LEAST_SLIDE = 0.005;

/**
 * Takes a solid bot the part of a step that brings it up against a body, so that a contact is a real touch. The bot
 * keeps its node meanwhile. It finishes the step once the way is free, or walks back if it no longer wants to.
 */
export class ClosingIn {
  /** For a bot that is aside: 1 + the direction of the step that it has partly taken. */
  readonly direction = new Uint8Array(0);
  readonly #bodies: Bodies;
  readonly #status: Status;
  readonly #routes: Routes;
  readonly #steps: Steps;
  readonly #occupancy: Occupancy;

  constructor({ bodies, status, routes }: MovementParts, steps: Steps, occupancy: Occupancy) {
    bodies.columns.numbers(this, 'closing');
    this.#bodies = bodies;
    this.#status = status;
    this.#routes = routes;
    this.#steps = steps;
    this.#occupancy = occupancy;
  }

  /**
   * For a bot whose step is barred by what it seeks, or whose one step is barred: it goes up to that body, or waits
   * there.
   */
  approach(slot: number, direction: number, other: number, time: number): void {
    const bodies = this.#bodies;
    const isOneStep = bodies.wantedStep[slot] !== 0;
    // One that only asked for a step does not edge after a bot that is about to leave its way.
    const worthIt = !isOneStep || bodies.tracked[other] === 1 || bodies.motions.end[other] <= time;
    this.#status.bump(slot, other, time);
    if (worthIt && this.#slideUpTo(slot, direction, other, time)) return;
    if (isOneStep) this.#steps.fail(slot, other);
    else {
      this.#steps.wait(slot, bodies.clock.tick + 1, other);
      this.#status.gather(slot);
    }
  }

  /** Moves a bot that stands aside from the centre of its node. */
  resume(slot: number, time: number): void {
    const bodies = this.#bodies;
    const routes = this.#routes;
    const steps = this.#steps;
    const direction = this.direction[slot] - 1;
    const node = bodies.node[slot];
    const mover = bodies.mover[slot];
    const isOneStep = bodies.wantedStep[slot] !== 0;
    const goesOn = isOneStep
      ? 1 << (bodies.wantedStep[slot] - 1)
      : routes.way[slot] >= FIELD
        ? routes.downhill(slot)
        : 0;
    if (direction >= 0 && ((goesOn & mover.graph.exits[node]) >> direction) & 1) {
      const other = bodies.solid[slot] ? steps.blockerOf(slot, direction, time) : 0;
      if (other === 0) steps.begin(slot, direction, time);
      else if (isOneStep || routes.goal[slot]?.seeks(other)) this.approach(slot, direction, other, time);
      if (other === 0 || isOneStep || routes.goal[slot]?.seeks(other)) return;
    }
    this.stepBack(slot, time);
  }

  /** Has a bot that stands aside walk back to the centre of its node, or wait until it can. */
  stepBack(slot: number, time: number): void {
    const bodies = this.#bodies;
    const steps = this.#steps;
    const node = bodies.node[slot];
    const [x, y] = [bodies.mover[slot].centerX(node), bodies.mover[slot].centerY(node)];
    const end = steps.endOfSlide(slot, x, y, node, time);
    const other = bodies.solid[slot] ? this.#occupancy.blockerOfSlide(slot, x, y, time, end) : 0;
    if (other !== 0) steps.wait(slot, bodies.clock.tick + 1, other);
    else steps.slideAside(slot, x, y, time, end);
  }

  #slideUpTo(slot: number, direction: number, other: number, time: number): boolean {
    const { mover, motions, geometry, heading, offLane } = this.#bodies;
    const steps = this.#steps;
    const next = steps.neighbor(slot, direction);
    const [nextX, nextY] = [mover[slot].centerX(next), mover[slot].centerY(next)];
    const whole = steps.endOfSlide(slot, nextX, nextY, next, time);
    const hit = this.#occupancy.timeOfHit(slot, nextX, nextY, time, whole, other);
    if (hit >= whole) return false;
    // It stops a hair short, so that rounding cannot make the two overlap.
    const share = (hit - time) / (whole - time) - 1e-5;
    const across = geometry.shortX(nextX - motions.toX[slot]) * share;
    const down = geometry.shortY(nextY - motions.toY[slot]) * share;
    const [x, y] = [geometry.wrapX(motions.toX[slot] + across), geometry.wrapY(motions.toY[slot] + down)];
    const end = time + (whole - time) * share;
    if (share <= 0 || geometry.length(across, down) < LEAST_SLIDE) return false;
    if (this.#occupancy.blockerOfSlide(slot, x, y, time, end) !== 0) return false;
    if (offLane[slot] !== ASIDE) this.#status.move(slot);
    steps.slideAside(slot, x, y, time, end);
    heading[slot] = direction;
    this.direction[slot] = direction + 1;
    return true;
  }
}
