import { Bodies } from '../bodies/bodies.js';
import { BotHandle, TrackedBotHandle } from '../bodies/bot-handle.js';
import type { Clock } from '../bodies/clock.js';
import type { Body } from '../bodies/contract/body.js';
import type { WorldView } from '../bodies/contract/world-view.js';
import { Events } from '../bodies/events.js';
import { type Host, TrackedHandle } from '../bodies/handles.js';
import { Status } from '../bodies/status.js';
import type { Grid } from '../grid/grid.js';
import type { Projection } from '../grid/projection.js';
import { GridMovement } from '../movement/grid/grid-movement.js';
import { Movements } from '../movement/movements.js';
import { TurnMovement } from '../movement/turns/turn-movement.js';
import type { Random } from '../random.js';
import { MapChanges } from '../routing/map-changes.js';
import { repairRoutes } from '../routing/repair.js';
import { Routes } from '../routing/routes.js';
import { Senses } from '../senses/senses.js';
import { Changes } from './changes.js';
import { findContacts, type Pair } from './contacts.js';
import { decide, land } from './deciding.js';
import type { Game, Rules } from './define.js';
import type { Input, Recorder } from './input.js';
import { Minds } from './minds.js';
import { Orders } from './orders/orders.js';
import type { Parts } from './parts.js';
import { Tracking } from './tracking.js';

/** The ticks between two checks for cached fields and movers that are no longer needed. */
const TIDY_TICKS = 16;

/** The parts of a world, and the tick that runs them. `World` is the user's handle on it. */
export class Simulation implements Parts, Host {
  readonly clock: Clock;
  readonly projection: Projection;
  readonly events = new Events();
  readonly bodies: Bodies;
  readonly status: Status;
  readonly routes: Routes;
  readonly movements: Movements;
  readonly turns: TurnMovement | undefined;
  readonly senses: Senses;
  readonly orders: Orders;
  readonly minds: Minds;
  readonly changes: Changes;
  readonly tracking: Tracking;
  random: Random;
  rules: { readonly recipe: Rules; state: unknown } | undefined;
  /** A copy of the map as the bots last took it in, and the map's version then. */
  seen: Grid;
  seenVersion: number;
  recorder: Recorder | undefined;
  readonly #world: WorldView;

  constructor(world: WorldView, clock: Clock, projection: Projection, random: Random, turnBased: boolean) {
    this.#world = world;
    this.clock = clock;
    this.projection = projection;
    this.random = random;
    this.seen = world.grid.clone();
    this.seenVersion = world.grid.version;
    this.bodies = new Bodies(world.grid, clock);
    this.status = new Status(this.bodies, this.events);
    this.routes = new Routes(this.bodies, this.status);
    this.turns = turnBased ? new TurnMovement(this) : undefined;
    this.movements = new Movements(this, this.turns ?? new GridMovement(this));
    this.senses = new Senses(this, (slot) => this.minds.mind[slot].tell(slot, 'notice'));
    this.orders = new Orders(this);
    this.minds = new Minds(this, world);
    this.changes = new Changes(this);
    this.tracking = new Tracking(this, projection);
  }

  get game(): Game {
    return { world: this.#world, options: this.rules?.recipe.settings, state: this.rules?.state };
  }

  /** Runs one tick, up to the delivery of its events. */
  tick(): void {
    const { schedule } = this.bodies;
    const end = this.clock.tick + 1;
    this.#begin();
    const edits = this.#readEdits();
    this.tracking.follow();
    this.#noticeEdits(edits);
    this.#applyChanges();
    this.routes.goals.update();
    this.senses.update();
    this.orders.update();
    // A bot that is due again within the tick, as a fast one is, takes part in another round.
    let due = schedule.dueBefore(end, this.bodies.id, this.bodies.columns.count);
    do {
      const decided = decide(this, due);
      this.#route(decided);
      this.movements.move(decided);
      due = schedule.dueAgain(end, this.bodies.id);
    } while (due.length > 0);
    this.#finishMoves();
    this.#touch();
    this.#playRules();
    this.#end();
  }

  record(input: () => Input): void {
    if (!this.clock.inside) this.recorder?.input(input());
  }

  /**
   * Runs a tick, or the rules' handling of a message. Calls made meanwhile are not recorded as inputs, and positions
   * are not interpolated.
   */
  run(cause: 'tick' | 'message', action: () => void): void {
    const { clock, recorder } = this;
    const { lag } = clock;
    recorder?.beforeChange(cause);
    clock.inside = true;
    clock.lag = 0;
    try {
      action();
    } finally {
      clock.inside = clock.deciding = false;
      this.events.thisTick = undefined;
      clock.now = clock.tick;
      if (cause === 'message') clock.lag = lag;
      clock.stamp++;
    }
    recorder?.afterChange(cause);
  }

  asBehavior(action: () => void): void {
    const { clock } = this;
    const wasInside = clock.inside;
    if (!wasInside) this.recorder?.beforeChange('message');
    clock.inside = true;
    try {
      action();
    } finally {
      clock.inside = wasInside;
    }
    if (!wasInside) this.recorder?.afterChange('message');
  }

  /** Brings a filled slot into the world, and gives its handle. */
  add(slot: number): Body {
    const { bodies } = this;
    const isBot = bodies.tracked[slot] === 0;
    const handle = new (bodies.steered[slot] ? TrackedBotHandle : isBot ? BotHandle : TrackedHandle)(this, slot);
    bodies.add(slot, handle);
    this.movements.of(slot).add(slot);
    if (isBot) {
      this.changes.add(slot);
      this.minds.join(slot);
    }
    return handle;
  }

  remove(slot: number): void {
    const { bodies } = this;
    const body = bodies.handle[slot];
    this.minds.interrupt(slot);
    if (body.removed) return;
    this.movements.of(slot).remove(slot);
    if (bodies.tracked[slot] | bodies.steered[slot]) this.tracking.remove(slot);
    if (!bodies.tracked[slot]) {
      this.routes.setGoal(slot, undefined);
      this.minds.leave(slot);
    }
    bodies.remove(slot);
  }

  readonly #contacts = (teamA?: string, teamB?: string): Pair[] =>
    findContacts(this.bodies, this.status.bumps, teamA, teamB);

  #begin(): void {
    const { bodies, clock } = this;
    clock.stamp++;
    clock.deciding = true;
    bodies.show();
    bodies.motions.beginTick();
    this.routes.queue.beginTick();
    this.status.bumps = [];
    this.events.thisTick = this.rules && [];
  }

  /**
   * Finds what differs on the map since the bots last took it in, if anything does, and brings their graphs up to date.
   */
  #readEdits(): MapChanges | undefined {
    const { grid, movers } = this.bodies;
    const changes = this.seenVersion === grid.version ? undefined : new MapChanges(grid, this.seen, this.seenVersion);
    const differs = changes !== undefined && changes.blocks.length > 0;
    this.seenVersion = grid.version;
    if (differs) this.routes.queue.releaseGraph();
    movers.refresh();
    return differs ? changes : undefined;
  }

  /** Tells routes, and the bots nearby, of changes to the map. */
  #noticeEdits(changes: MapChanges | undefined): void {
    const { bodies } = this;
    if (!changes) return;
    repairRoutes(this.routes, changes);
    for (const slot of bodies.botsNear(changes.blocks)) this.movements.of(slot).noticeEdits(slot);
  }

  /** Carries out what was changed about bots and could not take effect there and then. */
  #applyChanges(): void {
    this.changes.hits.recover();
    for (const movement of this.movements.all) movement.beginTick();
    this.changes.solidify();
  }

  #route(slots: readonly number[]): void {
    // A behaviour may have edited the map.
    if (this.seenVersion !== this.bodies.grid.version) this.#noticeEdits(this.#readEdits());
    this.routes.plan(slots);
  }

  /** A move that ends with the tick is reported in it. */
  #finishMoves(): void {
    const { bodies, clock } = this;
    const end = clock.tick + 1;
    for (const movement of this.movements.all) movement.finishTick();
    const { node, lastNode } = bodies;
    const { due } = bodies.schedule;
    clock.now = end;
    for (let slot = 1, { count } = bodies.columns; slot < count; slot++) {
      if (due[slot] === end && node[slot] !== lastNode[slot]) land(this, slot);
    }
    clock.tick = end;
    clock.deciding = false;
    clock.stamp++;
  }

  #touch(): void {
    this.events.emitContacts(this.#contacts);
  }

  #playRules(): void {
    const events = this.events.thisTick ?? [];
    this.events.thisTick = undefined;
    const { world, options, state } = this.game;
    this.rules?.recipe.definition.tick({ world, options, state, events, contacts: this.#contacts });
  }

  #end(): void {
    const { tick } = this.clock;
    if (tick % TIDY_TICKS === 0) {
      this.routes.goals.tidy();
      this.bodies.movers.tidy();
    }
    this.events.emit({ type: 'tick', tick });
  }
}
