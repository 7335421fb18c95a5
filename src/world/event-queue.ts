import { checkChoice, checkName, refuse } from '../arguments.js';
import type { Pair } from './contacts.js';
import type { Body, WorldEvent, WorldEvents } from './contract.js';

const NAMES: readonly (keyof WorldEvents)[] = [
  'arrived',
  'gathered',
  'stuck',
  'contact',
  'saw',
  'lost',
  'spawned',
  'removed',
  'signal',
  'tick',
];

interface Listener {
  readonly name: keyof WorldEvents;
  readonly teams: readonly string[];
  readonly handler: (event: never) => void;
  active: boolean;
}

/** Holds events until the tick has ended, so that a handler may do anything that code between ticks may. */
export class EventQueue {
  /** What has happened in the present tick. */
  thisTick: WorldEvent[] = [];
  #listeners: readonly Listener[] = [];
  #pending: [Listener, WorldEvent][] = [];
  /** Bodies that a handler has removed: their other contacts in this tick no longer count. */
  readonly #gone = new Set<Body>();
  #delivering = false;

  listen(name: keyof WorldEvents, handler: (event: never) => void, teams: readonly string[] = []): () => void {
    checkChoice('event', name, NAMES);
    for (const team of teams) checkName('team', team);
    if (typeof handler !== 'function') refuse('handler', handler, 'a function');
    const listener = { name, teams, handler, active: true };
    this.#listeners = [...this.#listeners, listener];
    return () => {
      listener.active = false;
      this.#listeners = this.#listeners.filter((other) => other.active);
    };
  }

  emit(event: WorldEvent): void {
    this.thisTick.push(event);
    if (this.#delivering && event.type === 'removed') this.#gone.add(event.body);
    for (const listener of this.#listeners) if (listener.name === event.type) this.#pending.push([listener, event]);
  }

  /** Queues the contacts that someone is listening for. No others are ever worked out. */
  emitContacts(find: (teamA?: string, teamB?: string) => Pair[]): void {
    for (const listener of this.#listeners) {
      if (listener.name !== 'contact') continue;
      for (const [a, b] of find(...listener.teams)) this.#pending.push([listener, { type: 'contact', a, b }]);
    }
  }

  /** Runs the handlers, also for the events that they cause. If one throws, the rest run at the next delivery. */
  deliver(): void {
    if (this.#delivering) return;
    this.#delivering = true;
    let done = 0;
    try {
      while (done < this.#pending.length) {
        const [listener, event] = this.#pending[done++];
        const stale = event.type === 'contact' && (this.#gone.has(event.a) || this.#gone.has(event.b));
        if (listener.active && !stale) listener.handler(event as never);
      }
    } finally {
      if (done > 0) this.#pending = this.#pending.slice(done);
      if (this.#gone.size > 0) this.#gone.clear();
      this.thisTick = [];
      this.#delivering = false;
    }
  }
}
