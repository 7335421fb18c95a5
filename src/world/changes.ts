import { checkBoolean, checkName, checkNumber, checkOptions } from '../arguments.js';
import { STOPPED } from '../bodies/bodies.js';
import type { Behavior, Bot } from '../bodies/contract/bot.js';
import { type BotChange, directionNumber } from '../bodies/handles.js';
import type { MoverOptions } from '../graph/mover.js';
import { checkCell, type Direction, type Point } from '../grid/geometry.js';
import { checkSenses } from '../senses/options.js';
import { toData } from '../state/json.js';
import { checkBehavior } from './define.js';
import { Hits } from './hits.js';
import { obeys } from './orders/obey.js';
import type { Parts } from './parts.js';
import { checkData, checkFree, checkRole, checkSpeed } from './spawning.js';

const KEYS: readonly string[] =
  'behavior role team speed solid costs layers facing data senses alert drive teleport backTo push stun gaze'.split(
    ' ',
  );

/** Carries out the changes that are made to bots through their handles. Each is checked first, and applies at once. */
export class Changes {
  /** 1 for a bot that is to turn solid as soon as it is clear of solid bodies. */
  readonly solidifying = new Uint8Array(0);
  /** The slots that have had that. */
  readonly #solidifying = new Set<number>();
  readonly hits: Hits;
  readonly #parts: Parts;

  constructor(parts: Parts) {
    parts.bodies.columns.numbers(this, 'changes');
    this.hits = new Hits(parts);
    this.#parts = parts;
  }

  /** Takes in a bot that has been restored. */
  add(slot: number): void {
    if (this.solidifying[slot]) this.#solidifying.add(slot);
    this.hits.add(slot);
  }

  /** A bot that has no data gets an empty object, which is saved as none. */
  dataOf(slot: number): Bot['data'] {
    const { data } = this.#parts.bodies;
    if (data[slot] === undefined) data[slot] = {};
    return data[slot];
  }

  apply(slot: number, change: BotChange): void {
    checkOptions('change', change, KEYS);
    const { bodies, senses } = this.#parts;
    const id = bodies.id[slot];
    if ('behavior' in change && !this.#setBehavior(slot, checkBehavior('behavior', change.behavior as Behavior)))
      return;
    if ('role' in change) bodies.role[slot] = checkRole(change.role);
    if ('facing' in change) bodies.heading[slot] = directionNumber('facing', change.facing as Direction);
    if ('data' in change) bodies.data[slot] = checkData(change.data ?? null);
    if ('team' in change) this.#setTeam(slot, checkName('team', change.team));
    if ('speed' in change) this.#setSpeed(slot, checkSpeed(change.speed));
    if ('solid' in change) this.#setSolid(slot, checkBoolean('solid', change.solid));
    for (const name of ['costs', 'layers'] as const) {
      if (!(name in change)) continue;
      checkOptions(name, change[name]);
      this.#setMover(slot, { [name]: change[name] });
    }
    if ('senses' in change) senses.setOwn(slot, checkSenses(change.senses ?? undefined));
    if ('alert' in change) senses.alert(slot, checkNumber('range', change.alert, 0));
    if ('gaze' in change) bodies.gaze[slot] = change.gaze ?? undefined;
    if ('stun' in change) this.#stun(slot, change.stun as number);
    if (change.push) this.hits.push(slot, change.push);
    if (change.drive) this.#drive(slot, change.drive);
    if ('teleport' in change) this.#teleport(slot, change.teleport as Point);
    if (change.backTo) this.#takeBack(slot, change.backTo);
    // A replay sets the data that the game changed in place, so both must have the same effect.
    if (!('data' in change)) bodies.keeping[slot] = 0;
    const recorded = 'teleport' in change ? { teleport: bodies.handle[slot].cell } : change;
    this.#parts.record(() => ({ type: 'change', id, change: toData(recorded, 'change') }));
  }

  /** Turns solid those that were waiting to, and now can. Call it as a tick begins. */
  solidify(): void {
    if (this.#solidifying.size === 0) return;
    for (const slot of [...this.#solidifying].sort((one, other) => one - other)) {
      if (this.solidifying[slot]) this.#setSolid(slot, true);
      if (!this.solidifying[slot]) this.#solidifying.delete(slot);
    }
  }

  /** Returns false if it is the behaviour that the bot has. */
  #setBehavior(slot: number, behavior: Behavior): boolean {
    const { bodies, minds, orders } = this.#parts;
    const bot = bodies.handle[slot];
    const old = minds.behaviorOf(slot);
    if (old.key === behavior.key && old.definition === behavior.definition) return false;
    const start = minds.prepare(behavior);
    this.#stopOnEntering(slot);
    minds.interrupt(slot);
    if (bot.removed) return true;
    if (!obeys(behavior)) orders.cancel(slot);
    minds.leave(slot);
    start(slot);
    minds.join(slot);
    this.#wake(slot);
    return true;
  }

  #setTeam(slot: number, team: string): void {
    const { bodies, minds } = this.#parts;
    if (team === bodies.team[slot]) return;
    minds.leave(slot);
    bodies.setTeam(slot, team);
    minds.join(slot);
    this.#wake(slot);
  }

  #setSpeed(slot: number, speed: number): void {
    const { bodies, movements } = this.#parts;
    const old = bodies.speed[slot];
    if (bodies.stunnedUntil[slot]) bodies.ownSpeed[slot] = speed;
    if (speed === old || bodies.stunnedUntil[slot]) return;
    if (speed === 0) this.#stopOnEntering(slot);
    bodies.speed[slot] = speed;
    movements.of(slot).retime(slot, old);
    this.#wake(slot);
  }

  #stun(slot: number, seconds: number): void {
    this.hits.stun(slot, seconds);
    if (seconds > 0) this.#stopOnEntering(slot);
    this.#wake(slot);
  }

  #setSolid(slot: number, solid: boolean): void {
    const { bodies, movements } = this.#parts;
    const movement = movements.of(slot);
    const mustWait = solid && !bodies.solid[slot] && !movement.isClear(slot);
    this.solidifying[slot] = +mustWait;
    this.add(slot);
    if (mustWait || +solid === bodies.solid[slot]) return;
    movement.remove(slot);
    bodies.solid[slot] = +solid;
    movement.add(slot);
    bodies.clock.stamp++;
    this.#wake(slot);
  }

  #setMover(slot: number, options: MoverOptions): void {
    const { bodies, movements, routes } = this.#parts;
    const old = bodies.mover[slot];
    const mover = bodies.movers.get({ ...old.options, ...options });
    if (mover === old) return;
    mover.graph.refresh();
    old.users--;
    mover.users++;
    bodies.mover[slot] = mover;
    bodies.clock.stamp++;
    routes.reset(slot);
    movements.of(slot).noticeEdits(slot);
  }

  #drive(slot: number, drive: Direction | 'stop' | 'release'): void {
    const { driven } = this.#parts.bodies;
    const value = drive === 'release' ? 0 : drive === 'stop' ? STOPPED : directionNumber('direction', drive) + 1;
    if (value === driven[slot]) return;
    this.#stopOnEntering(slot);
    driven[slot] = value;
    this.#wake(slot);
  }

  #teleport(slot: number, cell: Point): void {
    const { bodies, movements, routes, status, events } = this.#parts;
    const { clock } = bodies;
    const shape = {
      mover: bodies.mover[slot],
      size: bodies.size[slot],
      solid: bodies.solid[slot] > bodies.round[slot],
    };
    const node = checkFree(this.#parts, 'cell', cell, shape, slot);
    const movement = movements.of(slot);
    movement.remove(slot);
    bodies.place(slot, node, clock.now);
    bodies.placedAt[slot] = clock.tick;
    movement.add(slot);
    routes.reset(slot);
    movement.redirect(slot);
    status.unstick(slot);
    if (events.current?.type === 'entered' && events.current.bot === bodies.handle[slot])
      events.stop(events.current.bot);
    clock.stamp++;
    this.#wake(slot);
  }

  /**
   * A bot has left the cell of an `entered` event by the time that the handler runs. One that this stops is put back.
   */
  #stopOnEntering(slot: number): void {
    const { bodies, events } = this.#parts;
    const event = events.current;
    const wasPlaced = bodies.placedAt[slot] === bodies.clock.tick;
    if (event?.type !== 'entered' || event.bot !== bodies.handle[slot] || wasPlaced || bodies.clock.inside) return;
    this.apply(slot, { backTo: { x: event.cell.x, y: event.cell.y } });
  }

  #takeBack(slot: number, cell: Point): void {
    const { bodies, movements, events } = this.#parts;
    const mover = bodies.mover[slot];
    checkCell('backTo', cell, bodies.grid);
    if (movements.of(slot).takeBack(slot, mover.graph.nodeAt(cell.x, cell.y))) events.stop(bodies.handle[slot]);
    bodies.clock.stamp++;
  }

  /**
   * Within a tick it waits for the next, or two behaviours that change each other's bots would never let the tick end.
   */
  #wake(slot: number): void {
    const { schedule, clock } = this.#parts.bodies;
    schedule.wake(slot, clock.deciding ? clock.tick + 1 : clock.tick);
  }
}
