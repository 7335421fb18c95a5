import { refuse } from '../arguments.js';
import type { Point, Rect, Size } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Geometry } from '../grid/layout.js';
import { Heap } from '../heap.js';
import { Columns } from '../state/columns.js';
import type { Clock } from './clock.js';
import type { Body, Tracked } from './contract/body.js';
import type { Bot } from './contract/bot.js';
import { IdTable } from './id-table.js';
import { Members } from './members.js';
import { Motions } from './motions.js';
import { type Mover, Movers } from './mover.js';
import { PlaceIndex } from './place-index.js';
import { Schedule } from './schedule.js';

/** The most bots and tracked objects that a world holds. */
export const MAX_BODIES = 1 << 18;

/**
 * The values of `offLane`. A bot on a link waits at its entrance, and one that is aside stands or slides off a node.
 */
export const ON_LINK = 1;
export const ASIDE = 2;

/** The value of `driven` for a bot that was told to stop. */
export const STOPPED = 9;

/** What a bot looks at, as data: a direction's number, a map position, or the id of a body. */
export type Gaze = number | Point | { readonly id: number };

const same = <Value>(value: Value): Value => value;

/** The bots and tracked objects of a world, as columns by slot. Users see them through handles. */
export class Bodies {
  readonly id = new Int32Array(0);
  /** 1 for an object that the game moves. */
  readonly tracked = new Uint8Array(0);
  /**
   * 1 for a bot that the game moves. It counts as a bot, with `tracked` 0, but is listed among the tracked objects too.
   */
  readonly steered = new Uint8Array(0);
  readonly solid = new Uint8Array(0);
  /** 1 for a bot that moves freely. It is a circle as wide as its size. */
  readonly round = new Uint8Array(0);
  /** Cells a second: a bot's own, or the most that is plausible for a tracked object (0 to judge by its moves). */
  readonly speed = new Float64Array(0);
  /** The tick at which its stun ends, or 0. Until then its speed is 0, and `ownSpeed` has the one that it gets back. */
  readonly stunnedUntil = new Int32Array(0);
  /** The number of the direction in which it last moved or turned. */
  readonly heading = new Uint8Array(0);
  readonly spawnedAt = new Int32Array(0);
  /** The tick in which it appears at a place without having travelled there. */
  readonly placedAt = new Int32Array(0);
  /** The node that a bot stands on or steps to, and the one that it last reached. */
  readonly node = new Int32Array(0);
  readonly lastNode = new Int32Array(0);
  /** 0 if its motion ends at the centre of `node`, and otherwise `ON_LINK` or `ASIDE`. */
  readonly offLane = new Uint8Array(0);
  /** The steps that it has begun. */
  readonly moves = new Int32Array(0);

  // What its behaviour or its driver last asked for. A direction is kept as 1 + its number, so that 0 is none.
  readonly driven = new Uint8Array(0);
  readonly wantedStep = new Uint8Array(0);
  readonly holding = new Uint8Array(0);
  readonly pushing = new Uint8Array(0);
  /** 1 if it need not be asked again while it is on its way. */
  readonly keeping = new Uint8Array(0);
  /** The most cells a second that it is to go at, or 0 for its full speed. */
  readonly speedLimit = new Float32Array(0);
  /** The id of the body that it is after. */
  readonly target = new Int32Array(0);

  readonly columns = new Columns();
  readonly size = this.columns.values<Size>('body.size', same) as Size[];
  readonly team = this.columns.values<string>('body.team', same) as string[];
  readonly role = this.columns.values<string>('body.role', same);
  readonly doing = this.columns.values<string>('body.doing', same);
  readonly mover = this.columns.values<Mover>('body.mover', ({ options }) => options) as Mover[];
  readonly ownSpeed = this.columns.values<number>('body.ownSpeed');
  /** What it looks at whichever way it walks, by `bot.lookAt` and by its last intent. */
  readonly gaze = this.columns.values<Gaze>('body.gaze');
  readonly glance = this.columns.values<Gaze>('body.glance');
  /** The user's own JSON. */
  readonly data = this.columns.values<unknown>('body.data');
  readonly handle = this.columns.values<Body>() as Body[];

  readonly grid: Grid;
  readonly geometry: Geometry;
  readonly clock: Clock;
  readonly movers: Movers;
  readonly motions: Motions;
  readonly schedule: Schedule;
  readonly index: PlaceIndex;
  readonly bots: Members<Bot>;
  readonly trackedObjects: Members<Tracked>;
  readonly teams = new Map<string, Members<Body>>();
  lastId = 0;
  /**
   * Whether two bodies, not both boxes, touch while (x, y) between them changes by (dx, dy). Free movement supplies it.
   */
  touchesRound: ((a: number, b: number, x: number, y: number, dx: number, dy: number) => boolean) | undefined;
  readonly #ids = new IdTable(this.columns, this);
  /** The free slots below `columns.count`, and perhaps some above it. */
  readonly #free = new Heap();
  /** What the columns held for each removed body whose handle is still about, and which one slot 0 holds. */
  readonly #remains = new WeakMap<Body, unknown[]>();
  #shown: Body | undefined;

  constructor(grid: Grid, clock: Clock) {
    const { columns } = this;
    const isHere = (body: Body): boolean => !body.removed;
    columns.numbers(this, 'body');
    this.grid = grid;
    this.geometry = grid.geometry;
    this.clock = clock;
    this.movers = new Movers(grid, clock);
    this.motions = new Motions(columns, clock, grid.geometry);
    this.schedule = new Schedule(columns, clock, this.motions);
    this.index = new PlaceIndex(columns, grid.geometry);
    this.bots = new Members<Bot>(clock, isHere);
    this.trackedObjects = new Members<Tracked>(clock, isHere);
  }

  get count(): number {
    return this.#ids.size;
  }

  /** The slot of the body with an id, or 0. */
  slotOf(id: number): number {
    return this.#ids.slotOf(id);
  }

  /** The body with an id, unless it has been removed. */
  find(id: number): Body | undefined {
    const slot = this.#ids.slotOf(id);
    return slot === 0 ? undefined : this.handle[slot];
  }

  /** The cells a second that a bot goes at on ordinary ground. */
  paceOf(slot: number): number {
    return Math.min(this.speed[slot], this.speedLimit[slot] || Infinity);
  }

  /** Requires room for one more body. */
  checkRoom(): void {
    if (this.count >= MAX_BODIES) refuse('the number of bodies', MAX_BODIES + 1, `at most ${MAX_BODIES}`);
  }

  /** Takes the lowest free slot for a new body. Fill its columns, and then call `add`. */
  allocate(team: string, size: Size, solid: boolean): number {
    const { columns } = this;
    let slot = columns.count;
    while (this.#free.size > 0 && slot === columns.count) {
      const free = this.#free.pop();
      if (free < columns.count && this.id[free] === 0) slot = free;
    }
    columns.reserve(slot + 1);
    this.id[slot] = ++this.lastId;
    this.team[slot] = team;
    this.size[slot] = size;
    this.solid[slot] = +solid;
    this.spawnedAt[slot] = this.placedAt[slot] = this.clock.tick;
    return slot;
  }

  /** Enters a filled slot in the lists and the index. */
  add(slot: number, handle: Body): void {
    this.handle[slot] = handle;
    this.#ids.add(slot);
    if (this.tracked[slot] | this.steered[slot]) this.trackedObjects.add(handle as Tracked);
    if (!this.tracked[slot]) {
      this.bots.add(handle as Bot);
      this.mover[slot].users++;
    }
    this.#joinTeam(slot);
    this.file(slot);
    this.clock.stamp++;
  }

  /** Marks a slot below `columns.count` as free. */
  release(slot: number): void {
    this.#free.push(slot, slot);
  }

  remove(slot: number): void {
    const { columns, motions, clock } = this;
    const handle = this.handle[slot];
    const team = this.team[slot];
    const members = this.tracked[slot] ? this.trackedObjects : this.bots;
    const shownAt = clock.tick - clock.lag;
    this.#ids.remove(slot);
    if (!this.tracked[slot]) this.mover[slot].users--;
    if (this.steered[slot]) this.trackedObjects.noteLeaving();
    this.index.remove(slot);
    motions.place(slot, motions.placeAt(slot, shownAt, 0), motions.placeAt(slot, shownAt, 1), 0);
    this.#remains.set(handle, columns.take(slot));
    members.noteLeaving();
    this.#leaveTeam(team);
    this.release(slot);
    while (columns.count > 1 && this.id[columns.count - 1] === 0) columns.count--;
    clock.stamp++;
  }

  /** Puts what is left of a removed body in slot 0, so that its handle reads as it last did. With none, clears that. */
  show(handle?: Body): number {
    if (handle !== this.#shown) this.columns.write(0, handle && this.#remains.get(handle));
    this.#shown = handle;
    return 0;
  }

  setTeam(slot: number, team: string): void {
    const old = this.team[slot];
    this.team[slot] = team;
    this.#leaveTeam(old);
    this.#joinTeam(slot);
    this.clock.stamp++;
  }

  /** Keeps the index right. Call it after each change of a body's motion. */
  file(slot: number): void {
    const { motions } = this;
    this.index.file(slot, motions.toX[slot], motions.toY[slot], this.reachOf(slot));
  }

  /** How far from the end of its motion any part of a body has been in the latest tick, or will be. */
  reachOf(slot: number): number {
    const { width, height } = this.size[slot];
    return Math.max(width, height) / 2 + this.motions.travel[slot] + 0.01;
  }

  /** Stands a bot on a node, as one that has not travelled there. */
  place(slot: number, node: number, time: number): void {
    const mover = this.mover[slot];
    this.node[slot] = this.lastNode[slot] = node;
    this.offLane[slot] = 0;
    this.motions.place(slot, mover.centerX(node), mover.centerY(node), time);
    this.file(slot);
  }

  /** The top-left cell of a bot on a node or, for a tracked object, the nearest one on the map. */
  cellOf(slot: number, node: number): Point {
    if (!this.tracked[slot]) return this.mover[slot].graph.pointOf(node);
    const { width, height } = this.size[slot];
    return this.cellAt(
      this.motions.toX[slot] - (Math.ceil(width) - 1) / 2,
      this.motions.toY[slot] - (Math.ceil(height) - 1) / 2,
    );
  }

  /** The cell of the map that is nearest to a map position. */
  cellAt(u: number, v: number): Point {
    const { geometry } = this;
    const x = geometry.wrapX(Math.floor(u - geometry.left(0, Math.floor(v))));
    const y = geometry.wrapY(Math.floor(v - geometry.top(Math.floor(u), 0)));
    return { x: Math.max(0, Math.min(geometry.width - 1, x)), y: Math.max(0, Math.min(geometry.height - 1, y)) };
  }

  /** False while a tracked object's centre is off the map. */
  isOnMap(slot: number): boolean {
    if (!(this.tracked[slot] | this.steered[slot])) return true;
    const { geometry } = this;
    const u = this.motions.toX[slot];
    const v = this.motions.toY[slot];
    return (
      geometry.indexOf(
        Math.floor(u - geometry.left(0, Math.floor(v))),
        Math.floor(v - geometry.top(Math.floor(u), 0)),
      ) >= 0
    );
  }

  /** Visits once, in no set order, at least those bodies of a team, or of any, that reach into a block. */
  visit(
    left: number,
    top: number,
    right: number,
    bottom: number,
    team: string | undefined,
    visit: (slot: number) => void,
  ): void {
    const members = team === undefined ? undefined : this.teams.get(team);
    if (team !== undefined && !members) return;
    // The index has about one square for every 16 cells, and other teams' bodies are in them too.
    if ((members?.size ?? this.count) * 16 > (right - left + 8) * (bottom - top + 8)) {
      this.index.visit(left, top, right, bottom, members ? (slot) => this.team[slot] === team && visit(slot) : visit);
    } else if (members) {
      for (const { id } of members.items) visit(this.slotOf(id));
    } else {
      for (const { id } of [...this.bots.items, ...this.trackedObjects.items]) visit(this.slotOf(id));
    }
  }

  /** The bots that are on some blocks of cells or beside them, or are stepping there, in order of slot. */
  botsNear(blocks: readonly Rect[]): number[] {
    const { motions, geometry } = this;
    const slots = new Set<number>();
    for (const { x, y, width, height } of blocks) {
      this.visit(x - 2, y - 2, x + width + 2, y + height + 2, undefined, (slot) => {
        const across =
          Math.abs(geometry.shortX(motions.toX[slot] - x - width / 2)) - (width + this.size[slot].width) / 2;
        const down =
          Math.abs(geometry.shortY(motions.toY[slot] - y - height / 2)) - (height + this.size[slot].height) / 2;
        if (!this.tracked[slot] && Math.max(across, down) < 1.5) slots.add(slot);
      });
    }
    return [...slots].sort((one, other) => one - other);
  }

  #joinTeam(slot: number): void {
    const name = this.team[slot];
    let members = this.teams.get(name);
    if (!members) {
      members = new Members(this.clock, (body) => !body.removed && body.team === name);
      this.teams.set(name, members);
    }
    members.add(this.handle[slot]);
  }

  #leaveTeam(name: string): void {
    const members = this.teams.get(name) as Members<Body>;
    members.noteLeaving();
    if (members.size === 0) this.teams.delete(name);
  }
}
