// What users hold of a body. A handle has no state of its own: it reads the columns, and hands each change to the
// world, which checks and records it.
import { checkChoice, checkNumber, checkOptions, refuse } from '../arguments.js';
import { DIRECTIONS, type Direction, type Point, type Rect, type Size } from '../grid/geometry.js';
import { placeAt } from '../grid/places.js';
import type { Projection } from '../grid/projection.js';
import type { Bodies, Gaze } from './bodies.js';
import type { Body, Tracked } from './contract/body.js';
import type { Behavior, Bot, PushOptions } from './contract/bot.js';
import { facingOf } from './facing.js';
import type { Status } from './status.js';

/** What can be changed about a bot from outside. */
export type BotChange = Partial<
  Pick<Bot, 'behavior' | 'role' | 'team' | 'speed' | 'solid' | 'costs' | 'layers' | 'facing' | 'data'>
> & {
  readonly drive?: Direction | 'stop' | 'release';
  readonly senses?: Bot['senses'] | null;
  readonly alert?: number;
  readonly teleport?: Point;
  readonly push?: Point & PushOptions;
  readonly stun?: number;
  readonly gaze?: Gaze | null;
  /** The cell that it had entered when a handler stopped it. */
  readonly backTo?: Point;
};

/** What a handle needs of its world. */
export interface Host {
  readonly bodies: Bodies;
  readonly status: Status;
  readonly projection: Projection;
  readonly minds: { behaviorOf(slot: number): Behavior; memoriesOf(slot: number): Bot['memories'] };
  readonly senses: {
    readonly own: Bot['senses'][];
    viewsOf(slot: number): readonly { readonly sight: number; readonly cone: number }[];
    awarenessOf(slot: number): Bot['awareness'];
    canSee(slot: number, body: Body): boolean;
  };
  readonly orders: { listOf(slot: number): Bot['orders'] };
  readonly routes: { targetOf(slot: number): Body | undefined; ahead(slot: number, limit: number): Point[] };
  readonly changes: { apply(slot: number, change: BotChange): void; dataOf(slot: number): Bot['data'] };
  readonly movements: {
    readonly kind: readonly Bot['movement'][];
    of(slot: number): { forwardOf?(slot: number): Point | undefined; desiredOf?(slot: number): Point };
  };
  readonly tracking: {
    objectOf(slot: number): Point;
    setObject(slot: number, object: Point): void;
    noteJump(slot: number): void;
  };
}

/** Requires a direction, and gives its number. */
export function directionNumber(name: string, direction: Direction): number {
  const number = DIRECTIONS.indexOf(direction);
  if (number < 0) checkChoice(name, direction, DIRECTIONS);
  return number;
}

/** Requires something to look at, and gives it as data. */
export function readGaze(bodies: Bodies, target: Direction | Point | Body): Gaze {
  if (typeof target === 'string') return directionNumber('lookAt', target);
  if (BodyHandle.slotIn(bodies, target) >= 0) return { id: (target as Body).id };
  if (target instanceof BodyHandle) refuse('lookAt', target, 'a body of this world');
  checkOptions('lookAt', target);
  const [x, y] = [checkNumber('x of lookAt', target.x, -1e9, 1e9), checkNumber('y of lookAt', target.y, -1e9, 1e9)];
  return { x: bodies.geometry.left(x, Math.round(y)) + 0.5, y: bodies.geometry.top(Math.round(x), y) + 0.5 };
}

export abstract class BodyHandle {
  declare readonly id: number;
  readonly #host: Host;
  readonly #slot: number;

  constructor(host: Host, slot: number) {
    Object.defineProperty(this, 'id', { value: host.bodies.id[slot], enumerable: true });
    this.#host = host;
    this.#slot = slot;
  }

  /** The slot of a body of this world, 0 if it has been removed, and -1 for anything else. */
  static slotIn(bodies: Bodies, body: unknown): number {
    if (!(body instanceof BodyHandle) || body.#host.bodies !== bodies) return -1;
    return bodies.id[body.#slot] === body.id ? body.#slot : 0;
  }

  static hostOf(body: BodyHandle): Host {
    return body.#host;
  }

  /** The slot to read from: its own or, once it has been removed, the one that shows what is left of it. */
  static slotOf(body: BodyHandle): number {
    const { bodies } = body.#host;
    return bodies.id[body.#slot] === body.id ? body.#slot : bodies.show(body as unknown as Body);
  }

  get removed(): boolean {
    return this.#host.bodies.id[this.#slot] !== this.id;
  }

  get onMap(): boolean {
    return !this.removed && this.#host.bodies.isOnMap(this.#slot);
  }

  get team(): string {
    return this.#host.bodies.team[BodyHandle.slotOf(this)];
  }

  get size(): Size {
    return this.#host.bodies.size[BodyHandle.slotOf(this)];
  }

  get solid(): boolean {
    return this.#host.bodies.solid[BodyHandle.slotOf(this)] === 1;
  }

  get facing(): Direction {
    return DIRECTIONS[facingOf(this.#host.bodies, BodyHandle.slotOf(this))];
  }

  get spawnedAt(): number {
    return this.#host.bodies.spawnedAt[BodyHandle.slotOf(this)];
  }

  get cell(): Point {
    const { bodies } = this.#host;
    const slot = BodyHandle.slotOf(this);
    return bodies.cellOf(slot, bodies.lastNode[slot]);
  }

  get next(): Point {
    const { bodies } = this.#host;
    const slot = BodyHandle.slotOf(this);
    return bodies.cellOf(slot, bodies.node[slot]);
  }

  get bounds(): Rect {
    const { width, height } = this.size;
    return { x: this.#center(0, 0) - width / 2, y: this.#center(1, 0) - height / 2, width, height };
  }

  get center(): Point {
    return placeAt(this.#host.bodies.grid, this.#center(0, 0), this.#center(1, 0));
  }

  get x(): number {
    const { projection, bodies } = this.#host;
    const { zeroX, xPerU, xPerV } = projection;
    const { lag } = bodies.clock;
    return zeroX + this.#center(0, lag) * xPerU + (xPerV === 0 ? 0 : this.#center(1, lag) * xPerV);
  }

  get y(): number {
    const { projection, bodies } = this.#host;
    const { zeroY, yPerU, yPerV } = projection;
    const { lag } = bodies.clock;
    return zeroY + (yPerU === 0 ? 0 : this.#center(0, lag) * yPerU) + this.#center(1, lag) * yPerV;
  }

  get vx(): number {
    return this.#velocity(this.#host.projection.xPerU, this.#host.projection.xPerV);
  }

  get vy(): number {
    return this.#velocity(this.#host.projection.yPerU, this.#host.projection.yPerV);
  }

  /** The map position of its centre along one axis, some part of a tick ago. */
  #center(axis: number, lag: number): number {
    const { motions, clock, geometry } = this.#host.bodies;
    const place = motions.placeAt(BodyHandle.slotOf(this), clock.tick - lag, axis);
    return axis === 0 ? geometry.wrapX(place) : geometry.wrapY(place);
  }

  #velocity(perU: number, perV: number): number {
    const { motions, clock } = this.#host.bodies;
    const slot = BodyHandle.slotOf(this);
    return (motions.velocity(slot, 0) * perU + motions.velocity(slot, 1) * perV) * clock.tickRate + 0;
  }
}

export class TrackedHandle extends BodyHandle implements Tracked {
  get speed(): number {
    const { motions, geometry, clock } = BodyHandle.hostOf(this).bodies;
    const slot = BodyHandle.slotOf(this);
    return geometry.length(motions.velocity(slot, 0), motions.velocity(slot, 1)) * clock.tickRate;
  }

  get object(): Point {
    return BodyHandle.hostOf(this).tracking.objectOf(BodyHandle.slotOf(this));
  }

  set object(object: Point) {
    if (!this.removed) BodyHandle.hostOf(this).tracking.setObject(BodyHandle.slotOf(this), object);
  }

  teleported(): void {
    if (!this.removed) BodyHandle.hostOf(this).tracking.noteJump(BodyHandle.slotOf(this));
  }
}
