import { checkBoolean, checkName, checkNumber, checkOptions, refuse } from '../arguments.js';
import type { Behavior, MovementKind } from '../bodies/contract/bot.js';
import type { SpawnOptions } from '../bodies/contract/spawning.js';
import { checkBodySize } from '../bodies/mover.js';
import { checkPosition, type Point, type Size } from '../grid/geometry.js';
import type { Projection } from '../grid/projection.js';
import { cellSeesCell } from '../grid/sight/line-of-sight.js';
import type { Parts } from './parts.js';
import { prepareBot, SPAWN_OPTIONS } from './spawning.js';

/** How the world should see an object that the game moves. */
export interface TrackOptions {
  /** `'tracked'` by default. */
  readonly team?: string;
  /** In cells, fractions allowed, centred on the object's `x` and `y`. 1 by default. */
  readonly size?: number | Size;
  /** Whether solid bots keep out of it. False by default. */
  readonly solid?: boolean;
  /**
   * In cells a second. A faster move is a jump, which touches nothing on the way. By default a jump is a sudden move of
   * more than 4 cells in a tick.
   */
  readonly maxSpeed?: number;
}

/** A tracked object that has a behaviour: it takes the options of `spawn`, except `at`. */
export interface TrackBotOptions extends Omit<SpawnOptions, 'at'> {
  /** `freeMovement()`, which gives it its radius and works out its desired velocity. */
  readonly movement: MovementKind;
}

/** A move is never taken for a jump if it is this short, in cells, or this slow, in cells a second. */
const PLAUSIBLE_CELLS = 4;
const PLAUSIBLE_SPEED = 30;

/** One of the game's objects. */
export interface Followed {
  object: { x: number; y: number };
  /** Whether its next move is a jump. */
  jumping: boolean;
  /** Whether `object` only stands in for the live one, which a restored world has yet to be given. */
  awaited?: boolean;
}

/**
 * PixiJS sets `destroyed`, and Phaser `isDestroyed`. Some engines throw when the position of such an object is read.
 */
function isDestroyed(object: Point & { destroyed?: unknown; isDestroyed?: unknown }): boolean {
  try {
    void (object.x + object.y);
  } catch {
    return true;
  }
  return (
    typeof (object as { destroy?: unknown }).destroy === 'function' && (object.destroyed ?? object.isDestroyed) === true
  );
}

/** Reads the objects that the game moves. */
export class Tracking {
  /** By slot, oldest first. */
  readonly followed = new Map<number, Followed>();
  /** The slots of each object that has ever been tracked. */
  readonly #slots = new WeakMap<object, Set<number>>();
  readonly #objects: (Point | undefined)[];
  readonly #parts: Parts;
  readonly #projection: Projection;

  constructor(parts: Parts, projection: Projection) {
    this.#objects = parts.bodies.columns.values();
    this.#parts = parts;
    this.#projection = projection;
  }

  /** Checks an object and its options, and fills a slot with them. */
  fill(object: Point, options: TrackOptions): number {
    const { bodies } = this.#parts;
    checkPosition('the tracked object', object);
    checkOptions('track', options, ['team', 'size', 'solid', 'maxSpeed']);
    const { team = 'tracked', size = 1, solid = false, maxSpeed } = options;
    if (maxSpeed !== undefined) checkNumber('maxSpeed', maxSpeed, 0.001);
    const slot = bodies.allocate(checkName('team', team), checkBodySize(size), checkBoolean('solid', solid));
    const { x, y } = this.#placeOf(object);
    bodies.tracked[slot] = bodies.heading[slot] = 1;
    bodies.speed[slot] = maxSpeed ?? 0;
    bodies.schedule.due[slot] = Infinity;
    bodies.motions.place(slot, x, y, bodies.clock.tick);
    this.setObject(slot, object);
    return slot;
  }

  /** The same for an object that is to have a behaviour. */
  fillBot(object: Point, options: TrackBotOptions, usual: Behavior): number {
    const { bodies } = this.#parts;
    checkPosition('the tracked object', object);
    checkOptions(
      'track',
      options,
      SPAWN_OPTIONS.filter((name) => name !== 'at'),
    );
    const { mover, fill, squeezes } = prepareBot(this.#parts, options, usual);
    if (!squeezes)
      refuse('movement', options.movement?.name, 'freeMovement(), since the tracked object has a behaviour');
    const { x, y } = this.#placeOf(object);
    const cell = bodies.cellAt(x - (mover.size.width - 1) / 2, y - (mover.size.height - 1) / 2);
    const slot = fill(mover.graph.nodeAt(cell.x, cell.y));
    bodies.steered[slot] = 1;
    bodies.motions.place(slot, x, y, bodies.clock.tick);
    this.setObject(slot, object);
    return slot;
  }

  remove(slot: number): void {
    this.#slots.get(this.objectOf(slot))?.delete(slot);
    this.followed.delete(slot);
  }

  /** The slots that follow an object. Undefined for one that was never tracked. */
  slotsOf(object: object): number[] | undefined {
    const slots = this.#slots.get(object);
    return slots && [...slots];
  }

  objectOf(slot: number): Point {
    return this.#objects[slot] as Point;
  }

  setObject(slot: number, object: Point): void {
    checkPosition('object', object);
    this.#slots.get(this.objectOf(slot))?.delete(slot);
    this.#slots.set(object, (this.#slots.get(object) ?? new Set<number>()).add(slot));
    this.#objects[slot] = object;
    this.followed.set(slot, { object, jumping: this.followed.get(slot)?.jumping ?? false });
  }

  noteJump(slot: number): void {
    (this.followed.get(slot) as Followed).jumping = true;
  }

  /** Requires every object to be fit to read, before anything in a tick has changed. */
  check(): void {
    for (const [slot, { object, awaited }] of this.followed) {
      const destroyed = isDestroyed(object);
      if (!awaited && !destroyed && Number.isFinite(object.x) && Number.isFinite(object.y)) continue;
      const { id, team } = this.#parts.bodies;
      const name = `tracked object ${id[slot]}`;
      if (awaited) {
        throw new Error(
          `${name} of team ${team[slot]} is only a stand-in since the world was restored; give restoreWorld the live object, as in { tracked: { ${id[slot]}: sprite } }, or ask for { tracked: 'stand-ins' }`,
        );
      }
      if (destroyed) {
        throw new Error(
          `${name} of team ${team[slot]}, a ${object.constructor?.name}, has been destroyed; call world.remove with it`,
        );
      }
      checkPosition(name, object);
    }
  }

  /** Takes each object's position as where it is at the end of this tick. */
  follow(): void {
    const { bodies, movements } = this.#parts;
    const { motions, geometry, clock } = bodies;
    for (const [slot, followed] of this.followed) {
      const { x, y } = this.#placeOf(followed.object);
      const across = geometry.shortX(x - motions.toX[slot]);
      const down = geometry.shortY(y - motions.toY[slot]);
      const saidSo = followed.jumping;
      followed.jumping = false;
      if (across === 0 && down === 0) continue;
      const jumps = saidSo || this.#isImplausible(slot, across, down);
      // The movement of a bot finds out for itself that the game has moved it.
      const movement = bodies.tracked[slot] ? movements.of(slot) : undefined;
      movement?.remove(slot);
      motions.slide(slot, x, y, clock.tick, jumps ? clock.tick : clock.tick + 1);
      movement?.add(slot);
      if (jumps) {
        bodies.placedAt[slot] = clock.tick;
        motions.travel[slot] = 0;
      }
      if (movement) bodies.heading[slot] = Math.abs(across) >= Math.abs(down) ? (across > 0 ? 0 : 2) : down > 0 ? 1 : 3;
      bodies.file(slot);
    }
  }

  /** A sudden long move, or one through a wall, is a respawn or a portal, whether or not the game said so. */
  #isImplausible(slot: number, across: number, down: number): boolean {
    const { bodies } = this.#parts;
    const { motions, geometry, clock, grid } = bodies;
    const [x, y] = [motions.toX[slot], motions.toY[slot]];
    const length = geometry.length(across, down);
    const maxSpeed = bodies.speed[slot] * bodies.tracked[slot];
    // A fast object goes on much as it went in the last tick.
    const change = geometry.length(across - x + motions.fromX[slot], down - y + motions.fromY[slot]);
    const isSudden = motions.end[slot] < clock.tick - 1 || change > length / 2;
    const most = Math.max(PLAUSIBLE_CELLS, PLAUSIBLE_SPEED / clock.tickRate);
    if (maxSpeed > 0 ? length * clock.tickRate > maxSpeed * (1 + 1e-9) : isSudden && length > most) return true;
    return length > 2 && !cellSeesCell(grid, bodies.cellAt(x, y), bodies.cellAt(x + across, y + down));
  }

  #placeOf(object: Point): Point {
    const { geometry } = this.#parts.bodies;
    const { x, y } = this.#projection.toMap(object.x, object.y);
    return { x: geometry.wrapX(x), y: geometry.wrapY(y) };
  }
}
