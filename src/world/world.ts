import { checkBoolean, checkChoice, checkNumber, checkOptions, refuse } from '../arguments.js';
import { Clock } from '../bodies/clock.js';
import type { Body, Tracked } from '../bodies/contract/body.js';
import type { Bot, TrackedBot } from '../bodies/contract/bot.js';
import type { Checkpoints } from '../bodies/contract/checkpoints.js';
import type { WorldEvent, WorldEvents } from '../bodies/contract/events.js';
import type { Destination } from '../bodies/contract/intent.js';
import type { OrderOptions } from '../bodies/contract/orders.js';
import type { Noise } from '../bodies/contract/senses.js';
import type { Placement, SpawnOptions } from '../bodies/contract/spawning.js';
import type { WorldView } from '../bodies/contract/world-view.js';
import { BodyHandle } from '../bodies/handles.js';
import type { Field } from '../field/field.js';
import type { MoverOptions } from '../graph/mover.js';
import {
  checkCell,
  checkPointKeys,
  checkPosition,
  type Point,
  type Rect,
  readCell,
  type Size,
} from '../grid/geometry.js';
import { checkGrid, type Grid } from '../grid/grid.js';
import { PROJECTION_OPTIONS, Projection, type ProjectionOptions } from '../grid/projection.js';
import { Random } from '../random.js';
import { copyOf, toData } from '../state/json.js';
import { checkRecipe } from '../state/recipe.js';
import { CheckpointLayer } from './checkpoint-layer.js';
import type { Metrics, Rules } from './define.js';
import { idle } from './idle.js';
import { obey, obeys } from './orders/obey.js';
import { Placer } from './placement.js';
import { Simulation } from './simulation.js';
import { Saver, type Snapshot } from './snapshot.js';
import { checkFree, isFree, prepareBot, SPAWN_OPTIONS, shapeOf } from './spawning.js';
import type { TrackBotOptions, TrackOptions } from './tracking.js';
import { bodiesInside, bodiesNear } from './whereabouts.js';

/** The options of a `World`. */
export interface WorldOptions extends ProjectionOptions {
  /** Decides every random choice. 1 by default. */
  readonly seed?: number;
  /** Ticks a second, 60 by default. */
  readonly tickRate?: number;
  /** Makes each `step` one turn, in which bots make whole moves. Times are then in turns. False by default. */
  readonly turnBased?: boolean;
  /** The rules of a game that runs inside the tick. */
  readonly rules?: Rules;
}

/** The most time that one `update` makes up, so that a tab coming back from the background does not freeze. */
const LONGEST_FRAME_MS = 250;

/** Bots on a grid. The same seed and inputs give the same world, bit for bit, in every JavaScript engine. */
export class World implements WorldView {
  declare readonly grid: Grid;
  declare readonly checkpoints: Checkpoints;
  /** Converts between cells and world units. */
  declare readonly projection: Projection;
  /** @internal */
  declare readonly simulation: Simulation;
  /** @internal The ticks' worth of time that `update` has been given and has not yet run. */
  leftover = 0;
  readonly #placer: Placer;
  readonly #saver: Saver;
  readonly #idle = idle();
  readonly #obey = obey();
  readonly #cache = new Map<string, unknown>();
  #stepping = false;

  constructor(grid: Grid, options: WorldOptions = {}) {
    checkGrid(grid);
    checkOptions('World', options, ['seed', 'tickRate', 'turnBased', 'rules', ...PROJECTION_OPTIONS]);
    const { seed = 1, turnBased = false, tickRate = turnBased ? 1 : 60, rules, ...view } = options;
    if (checkBoolean('turnBased', turnBased) && tickRate !== 1) refuse('tickRate', tickRate, 'none with turnBased');
    const clock = new Clock(checkNumber('tickRate', tickRate, 1, 1000));
    const projection = Object.freeze(new Projection(grid, view)) as Projection;
    const fix = (name: string, value: unknown): unknown =>
      Object.defineProperty(this, name, { value, enumerable: name !== 'simulation' });
    fix('grid', grid);
    fix('projection', projection);
    const simulation = new Simulation(this, clock, projection, new Random(seed), turnBased);
    fix('simulation', simulation);
    fix('checkpoints', new CheckpointLayer(this, (input) => simulation.record(input)));
    this.#placer = new Placer(simulation);
    this.#saver = new Saver(simulation, this.checkpoints, view);
    if (rules === undefined) return;
    checkRecipe('rules', rules, 'start', 'rules made with defineRules');
    simulation.rules = { recipe: rules, state: rules.definition.start(this, rules.settings) };
  }

  get tick(): number {
    return this.simulation.clock.tick;
  }

  get tickRate(): number {
    return this.simulation.clock.tickRate;
  }

  get turnBased(): boolean {
    return this.simulation.turns !== undefined;
  }

  get time(): number {
    return this.tick / this.tickRate;
  }

  /** The width and height of a cell, in world units. */
  get tileSize(): Size {
    return this.projection.tileSize;
  }

  /** Where the top-left corner of cell (0, 0) is, in world units. */
  get origin(): Point {
    return this.projection.origin;
  }

  /**
   * How far the drawn positions are behind `tick`, from 0 to 1 ticks. Use it to interpolate what your own rules move.
   */
  get lag(): number {
    return this.simulation.clock.lag;
  }

  get random(): Random {
    return this.simulation.random;
  }

  get bots(): readonly Bot[] {
    return this.simulation.bodies.bots.list;
  }

  /** Every tracked object, oldest first. */
  get tracked(): readonly Tracked[] {
    return this.simulation.bodies.trackedObjects.list;
  }

  get noises(): readonly Noise[] {
    return this.simulation.senses.noises;
  }

  get game(): unknown {
    return this.simulation.rules?.state;
  }

  /** What the game's rules have measured so far. */
  get metrics(): Metrics {
    return this.simulation.rules?.recipe.definition.metrics?.(this.simulation.game) ?? {};
  }

  /** Whether the game's rules say that it has ended. */
  get over(): boolean {
    return this.simulation.rules?.recipe.definition.over?.(this.simulation.game) ?? false;
  }

  /** Runs one tick. In a turn-based world that is a turn, which can be given to `only` one bot or some. */
  step(options?: { readonly only?: Bot | Iterable<Bot> }): void {
    const { simulation } = this;
    if (this.#stepping || simulation.clock.inside) {
      throw new Error('step and update may not be called from a behaviour, rules or an event handler');
    }
    simulation.tracking.check();
    // A timer or an engine that is handed this method calls it with a number.
    if (typeof options === 'object') this.#chooseMovers(options);
    this.#stepping = true;
    try {
      simulation.run('tick', () => simulation.tick());
      simulation.events.deliver();
    } finally {
      this.#stepping = false;
    }
  }

  /**
   * Runs as many ticks as fit into a frame's time, and interpolates `bot.x` and `bot.y`. Returns the number of ticks.
   */
  update(frame: { readonly ms: number }): number {
    checkOptions('the argument of update', frame, ['ms']);
    // A browser's first frame may be stamped a little before the game last read the clock.
    const given =
      typeof frame.ms === 'number' && frame.ms > -LONGEST_FRAME_MS
        ? frame.ms
        : refuse('ms', frame.ms, 'the milliseconds since the last frame');
    const ms = Math.min(Math.max(0, given), Math.max(LONGEST_FRAME_MS, 1000 / this.tickRate));
    const owed = this.leftover + (ms * this.tickRate) / 1000;
    // Frames of 1000 / 60 ms run one tick each, however that rounds.
    const ticks = Math.floor(owed + 1e-9);
    for (let done = 0; done < ticks; done++) this.step();
    this.leftover = Math.max(0, owed - ticks);
    this.simulation.clock.lag = 1 - this.leftover;
    return ticks;
  }

  spawn(options: SpawnOptions = {}): Bot {
    const { simulation } = this;
    const prepared = prepareBot(simulation, options, this.#idle);
    const { at = {} } = options;
    checkOptions('at', at);
    simulation.bodies.checkRoom();
    const { state } = this.random;
    const isCell = !('near' in at || 'inside' in at || 'reachableFrom' in at) && ('x' in at || 'y' in at);
    if (isCell) checkPointKeys('at', at as Point);
    const cell = isCell ? (at as Point) : this.#placer.find(at as Placement, prepared, this.random);
    if (!cell) {
      simulation.random = new Random(state);
      throw new RangeError(`at leaves no free cell for a ${prepared.size.width}×${prepared.size.height} body`);
    }
    const bot = simulation.add(prepared.fill(checkFree(simulation, 'at', cell, prepared))) as Bot;
    simulation.record(() => ({
      type: 'spawn',
      options: toData({ ...options, at: bot.cell, size: bot.size }, 'spawn'),
    }));
    this.#report({ type: 'spawned', body: bot });
    return bot;
  }

  /** Lets bots see, chase and touch an object that the game moves: anything with a live `x` and `y` in world units. */
  track(object: { x: number; y: number }, options?: TrackOptions): Tracked;
  /** With `movement`, the object is a bot too, and has a `desiredVelocity` for the game's physics to give it. */
  track(object: { x: number; y: number }, options: TrackBotOptions): TrackedBot;
  track(object: Point, options: TrackOptions | TrackBotOptions = {}): Tracked {
    const { simulation } = this;
    simulation.bodies.checkRoom();
    checkOptions('track', options);
    const { tracking } = simulation;
    const isBot = 'movement' in options || 'behavior' in options;
    const slot = isBot
      ? tracking.fillBot(object, options as TrackBotOptions, this.#idle)
      : tracking.fill(object, options);
    const body = simulation.add(slot) as Tracked;
    simulation.record(() => ({
      type: 'track',
      at: { x: object.x, y: object.y },
      options: toData({ ...options, size: body.size }, 'track'),
    }));
    this.#report({ type: 'spawned', body });
    return body;
  }

  remove(body: Body | Point): void {
    const { simulation } = this;
    const { bodies } = simulation;
    const slots = simulation.tracking.slotsOf(body) ?? [BodyHandle.slotIn(bodies, body)];
    if (slots[0] < 0) refuse('body', body, 'a body of this world');
    for (const own of slots.filter(Boolean).map((slot) => bodies.handle[slot])) {
      if (own.removed) continue;
      simulation.remove(bodies.slotOf(own.id));
      simulation.record(() => ({ type: 'remove', id: own.id }));
      this.#report({ type: 'removed', body: own });
    }
  }

  noise(cell: Point, options: { readonly range: number; readonly source?: Body }): void {
    const { simulation } = this;
    checkOptions('noise', options, ['range', 'source']);
    const { range, source } = options;
    const at = readCell('cell', cell, this.grid);
    if (source !== undefined && BodyHandle.slotIn(simulation.bodies, source) < 0)
      refuse('source', source, 'a bot or a tracked object of this world');
    const id = source && !source.removed ? source.id : 0;
    simulation.senses.noise(at, checkNumber('range', range, 0), id);
    simulation.record(() => ({ type: 'noise', cell: at, range: toData(range, 'range'), source: id }));
  }

  order(bots: Iterable<Bot>, cell: Point, options: OrderOptions = {}): void {
    const { simulation } = this;
    const group = this.#readBots('bots', bots);
    const at = readCell('cell', cell, this.grid);
    const ids = group.map(({ id }) => id);
    simulation.asBehavior(() => {
      simulation.orders.give(ids, at, options);
      for (const bot of group) if (!obeys(bot.behavior)) bot.behavior = this.#obey;
    });
    simulation.record(() => ({ type: 'order', ids, cell: at, options: toData(options, 'options') }));
  }

  /** Hands a message, such as a player's key press, to the game's rules. It is JSON, so that replays can hold it. */
  send(message: unknown): void {
    const definition = this.simulation.rules?.recipe.definition;
    if (!definition?.receive) throw new Error('send needs a world whose rules have a receive function');
    const data = toData(message, 'message');
    const receive = (): void => definition.receive?.(this.simulation.game, copyOf(message, 'message'));
    if (this.simulation.clock.inside) {
      receive();
      return;
    }
    this.simulation.run('message', () => {
      receive();
      this.simulation.recorder?.input({ type: 'send', message: data });
    });
    this.simulation.events.deliver();
  }

  /** Listens for an event. Returns a function that stops listening. */
  on<Name extends keyof WorldEvents>(event: Name, handler: (event: WorldEvents[Name]) => void): () => void {
    return this.simulation.events.listen(event, handler);
  }

  /** Listens for members of two teams beginning to touch. Returns a function that stops listening. */
  onContact(teamA: string, teamB: string, handler: (a: Body, b: Body) => void): () => void {
    if (typeof handler !== 'function') refuse('handler', handler, 'a function');
    return this.simulation.events.listen('contact', ({ a, b }: WorldEvents['contact']) => handler(a, b), [
      teamA,
      teamB,
    ]);
  }

  emit(event: Extract<WorldEvent, { type: 'saw' | 'lost' | 'attack' | 'signal' }>): void {
    checkChoice('event.type', event?.type, ['saw', 'lost', 'attack', 'signal']);
    this.#report(event);
  }

  team(name: string): readonly Body[] {
    return this.simulation.bodies.teams.get(name)?.list ?? [];
  }

  body(id: number): Body | undefined {
    return this.simulation.bodies.find(id);
  }

  bot(id: number): Bot | undefined {
    const { bodies } = this.simulation;
    const slot = bodies.slotOf(id);
    return slot === 0 || bodies.tracked[slot] ? undefined : (bodies.handle[slot] as Bot);
  }

  near(cell: Point, radius: number, team?: string): Body[] {
    return bodiesNear(this.simulation.bodies, cell, radius, team);
  }

  inside(rect: Rect, team?: string): Body[] {
    return bodiesInside(this.simulation.bodies, rect, team);
  }

  /** The cell under a position in world units, or undefined off the map. */
  cellAt(position: Point): Point | undefined {
    checkPosition('position', position);
    const cell = this.projection.pixelToCell(position);
    return this.grid.contains(cell.x, cell.y) ? cell : undefined;
  }

  fieldTo(bot: Bot, destination: Destination): Field {
    return this.simulation.routes.goalFor(this.#slotOf(bot), destination).field;
  }

  canReach(bot: Bot, destination: Destination): boolean {
    const { routes, bodies } = this.simulation;
    const slot = this.#slotOf(bot);
    return routes.goalFor(slot, destination).isReachableFrom(bodies.node[slot]);
  }

  nearest(bot: Bot, team: string): Body | undefined {
    return this.simulation.routes.nearest(this.#slotOf(bot), team);
  }

  isFree(cell: Point, body: MoverOptions & { readonly solid?: boolean } = {}): boolean {
    checkCell('cell', cell, this.grid);
    checkOptions('body', body, SPAWN_OPTIONS);
    return isFree(this.simulation, cell, shapeOf(this.simulation, body));
  }

  freeCell(placement: Placement = {}, body: MoverOptions & { readonly solid?: boolean } = {}): Point | undefined {
    checkOptions('body', body, SPAWN_OPTIONS);
    return this.#placer.find(placement, shapeOf(this.simulation, body), this.random);
  }

  cache<Value>(key: string, create: () => Value): Value {
    if (!this.#cache.has(key)) this.#cache.set(key, create());
    return this.#cache.get(key) as Value;
  }

  /**
   * Returns sixteen hex digits that cover the whole state. Worlds with the same hash stay the same, given the same
   * inputs.
   */
  hash(): string {
    return this.#saver.hash();
  }

  /** The whole world as JSON, for `restoreWorld`. Event handlers are not part of it. */
  snapshot(): Snapshot {
    return this.#saver.snapshot(this.leftover);
  }

  /** Requires bots of this world, and gives those that are still in it, once each and oldest first. */
  #readBots(name: string, bots: Iterable<Bot>): Bot[] {
    if (typeof bots?.[Symbol.iterator] !== 'function') refuse(name, bots, 'a list of bots');
    const list = [...bots];
    for (const [index, bot] of list.entries()) this.#slotOf(bot, `${name}[${index}]`);
    return [...new Set(list)].filter(({ removed }) => !removed).sort((one, other) => one.id - other.id);
  }

  #chooseMovers(options: { readonly only?: Bot | Iterable<Bot> }): void {
    const { simulation } = this;
    checkOptions('step', options, ['only']);
    const { only } = options;
    if (only === undefined) return;
    const turns = simulation.turns ?? refuse('only', only, 'none in a world that is not turnBased');
    const ids = this.#readBots('only', (only instanceof BodyHandle ? [only] : only) as Bot[]).map(({ id }) => id);
    turns.choose(ids);
    simulation.record(() => ({ type: 'turn', ids }));
  }

  /** The slot to read a bot from. One that has been removed can still be asked about. */
  #slotOf(bot: Bot, name = 'bot'): number {
    const { bodies } = this.simulation;
    const slot = BodyHandle.slotIn(bodies, bot) || bodies.show(bot);
    return slot < 0 || bodies.tracked[slot] ? refuse(name, bot, 'a bot of this world') : slot;
  }

  #report(event: WorldEvent): void {
    const { events, clock } = this.simulation;
    events.emit(event);
    if (!clock.inside) events.deliver();
  }
}
