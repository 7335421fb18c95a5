import { Gauge } from './gauge.js';
import type { Session } from './session.js';

export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 5, 10, 25];

/** The time that a frame may spend on ticks after its first. A world that cannot keep up runs slower. */
const BUDGET_MS = 9;
const LONGEST_FRAME_MS = 100;

/** Plays, pauses, steps and seeks the worlds of a session together. */
export class Transport {
  playing = true;
  speed = 1;
  readonly tickMs = new Gauge();
  /** A far seek takes several frames, so that the page stays alive. */
  #sought: { tick: number; runs: Session['runs'] } | undefined;
  readonly #session: Session;
  readonly #isFinished: () => boolean;

  constructor(session: Session, isFinished: () => boolean) {
    this.#session = session;
    this.#isFinished = isFinished;
  }

  /** The tick that is shown, or that soon will be. */
  get tick(): number {
    return this.#sought?.tick ?? this.#session.world.tick;
  }

  toggle(): void {
    const { runs, isReplay, world } = this.#session;
    if (!this.playing && world.tick === runs[0].endTick) {
      if (isReplay) this.seek(runs[0].startTick);
      else if (this.#isFinished()) this.#session.restart();
    }
    this.playing = !this.playing;
  }

  /** Pauses at a tick of the timeline. */
  seek(tick: number): void {
    const { runs } = this.#session;
    this.playing = false;
    this.#sought = { tick: Math.max(runs[0].startTick, Math.min(runs[0].endTick, tick)), runs };
  }

  /** Pauses one tick later, past the end of the timeline too. */
  stepForward(): void {
    const session = this.#session;
    if (this.tick < session.runs[0].endTick) {
      this.seek(this.tick + 1);
      return;
    }
    this.playing = false;
    if (!this.#sought) for (const world of session.takeOver()) world.step();
  }

  /** Does a frame's ticks. Returns whether anything may have moved. */
  advance(ms: number): boolean {
    const session = this.#session;
    if (this.#sought?.runs !== session.runs) this.#sought = undefined;
    if (!this.#sought && !this.playing) return false;
    const began = performance.now();
    const hasTime = (): boolean => performance.now() - began < BUDGET_MS;
    if (this.#sought) {
      this.#seekOn(this.#sought.tick, hasTime);
      return true;
    }
    const { tick, tickRate } = session.world;
    let left = Math.min(ms, LONGEST_FRAME_MS) * this.speed;
    while (left > 0 && this.#canGoOn()) {
      const slice = Math.min(left, 1000 / tickRate);
      for (const run of session.runs) run.pass(slice);
      left = hasTime() ? left - slice : 0;
    }
    const ticks = session.world.tick - tick;
    if (ticks > 0) this.tickMs.add((performance.now() - began) / ticks);
    return true;
  }

  #seekOn(tick: number, hasTime: () => boolean): void {
    const { runs } = this.#session;
    for (const run of runs) run.approach(tick);
    while (runs[0].world.tick < tick) {
      for (const run of runs) run.step();
      if (!hasTime()) return;
    }
    this.#sought = undefined;
  }

  /** A rewound run goes on live when it catches up. A replay file stops at its end, and so does a finished game. */
  #canGoOn(): boolean {
    const session = this.#session;
    if (session.world.tick < session.runs[0].endTick) return true;
    if (session.isReplay || this.#isFinished()) this.playing = false;
    else session.takeOver();
    return this.playing;
  }
}
