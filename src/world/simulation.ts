import { checkBoolean, checkName, checkNumber, checkOptions, refuse } from '../arguments.js';
import { checkCell, checkExtent, MAX_BODY_SIDE, type Point } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Random } from '../random.js';
import type { Clock } from './clock.js';
import type { Behavior, Body, Destination, SpawnOptions, WorldView } from './contract.js';
import { checkBehavior } from './define.js';
import { EventQueue } from './event-queue.js';
import type { Input, Recorder } from './input.js';
import { Legs } from './legs.js';
import { Mind, type Squad } from './mind.js';
import { type Machinery, Movement } from './movement.js';
import { type Guide, type Mover, Navigation } from './navigation.js';
import type { Presence } from './presence.js';
import { toData } from './recipe.js';
import { Members, Roster } from './roster.js';
import { standing } from './standing.js';
import { checkPosition, Tracker, type TrackOptions } from './tracker.js';
import { Road } from './traffic/road.js';
import { Traffic } from './traffic/traffic.js';
import { type BotChange, directionNumber, type Host, NOT_DRIVEN, STOPPED, Walker } from './walker.js';

/** The most bots and tracked objects that a world holds. */
export const MAX_BODIES = 1 << 18;
const MAX_SPEED = 1e6;
export const SPAWN_OPTIONS = 'at team role size speed solid diagonals costs facing behavior'.split(' ');

/** The bodies of a world and the machinery that moves them. `World` is the user's handle on it. */
export class Simulation implements Host, Machinery {
  readonly grid: Grid;
  readonly clock: Clock;
  readonly roster: Roster;
  readonly navigation: Navigation;
  readonly road: Road;
  readonly legs: Legs;
  readonly traffic: Traffic;
  readonly movement: Movement;
  readonly events = new EventQueue();
  readonly walkers = new Members<Walker>();
  readonly trackers = new Members<Tracker>();
  readonly squads = new Map<string, Squad>();
  random: Random;
  lastId = 0;
  /** The grid's version when the bots last took it in. */
  seenVersion: number;
  /** Whether behaviours or rules are running, as opposed to the user's own code. */
  inside = false;
  recorder: Recorder | undefined;
  readonly #view: WorldView;

  constructor(view: WorldView, grid: Grid, clock: Clock, random: Random) {
    this.#view = view;
    this.grid = grid;
    this.clock = clock;
    this.random = random;
    this.seenVersion = grid.version;
    this.roster = new Roster(grid);
    this.navigation = new Navigation(grid, clock, this.roster);
    this.road = new Road(grid, clock);
    this.legs = new Legs(clock, this.roster, this.road, this.events);
    this.traffic = new Traffic(this.road, this.legs, this.roster);
    this.movement = new Movement(this);
    this.legs.obstaclesFor = (bot) => this.traffic.jams.obstaclesFor(bot);
  }

  record(input: () => Input): void {
    if (!this.inside) this.recorder?.input(input());
  }

  body(id: number): Presence | undefined {
    return this.roster.byId.get(id);
  }

  /** Requires a body that was made by this world. */
  own(name: string, body: Body): Presence {
    return (body as Presence)?.clock === this.clock ? (body as Presence) : refuse(name, body, 'a body of this world');
  }

  guide(bot: Walker, destination: Destination): Guide {
    const guide = bot.journey?.guide;
    if (!guide?.leadsTo(destination)) return this.navigation.guide(bot.mover, this.navigation.aimOf(destination));
    guide.refresh();
    return guide;
  }

  nearest(bot: Walker, team: string): Body | undefined {
    const { field, owners } = this.guide(bot, { toTeam: team });
    return owners[field.goalAt(bot.motion.toX | 0, bot.motion.toY | 0)];
  }

  isFree(cell: Point, mover: Mover, solid: boolean): boolean {
    return mover.fits(cell.x, cell.y) && !(solid && this.road.occupantOf(cell, mover.map.size));
  }

  /** Requires a cell on which a body fits and, if it is solid, meets no other. */
  checkFree(name: string, cell: Point, mover: Mover, solid: boolean, except?: Presence): void {
    checkCell(name, cell, this.grid);
    const { size } = mover.map;
    const place = `${name} is the point (${cell.x}, ${cell.y})`;
    if (!mover.fits(cell.x, cell.y))
      throw new RangeError(
        `${place}, where a wall or the map's edge leaves no room for a ${size.width}×${size.height} body`,
      );
    const other = solid && this.road.occupantOf(cell, size, except);
    if (other) throw new RangeError(`${place}, which solid body ${other.id} of team ${other.team} is on`);
  }

  /** Checks a bot's options and makes it, without changing the world. */
  createBot(id: number, options: SpawnOptions): Walker {
    checkOptions('spawn', options, SPAWN_OPTIONS);
    const { team = 'bots', role = '', speed = 4, solid = true, facing = 'down', behavior = standing() } = options;
    const bot = new Walker(
      this,
      id,
      checkName('team', team),
      checkBoolean('solid', solid),
      this.navigation.mover(options),
    );
    bot.ownRole = checkRole(role);
    this.#setSpeed(bot, speed);
    bot.heading = directionNumber('facing', facing);
    bot.mind = this.#mindFor(bot, behavior);
    bot.doing = behavior.name;
    bot.due = this.clock.now;
    return bot;
  }

  createTracker(id: number, object: Point, options: TrackOptions): Tracker {
    checkPosition('the tracked object', object);
    checkOptions('track', options, ['team', 'size', 'solid']);
    const { team = 'tracked', size = 1, solid = false } = options;
    const own = checkExtent('size', size, 0.001, MAX_BODY_SIDE);
    return new Tracker(this.clock, this.grid, id, checkName('team', team), own, checkBoolean('solid', solid), object);
  }

  checkRoom(): void {
    if (this.roster.byId.size >= MAX_BODIES) refuse('the number of bodies', MAX_BODIES + 1, `at most ${MAX_BODIES}`);
  }

  add(body: Presence): void {
    this.lastId = body.id;
    this.clock.stamp++;
    this.roster.add(body);
    this.legs.put(body);
    if (body instanceof Walker) {
      this.walkers.add(body);
      body.mover.users++;
      this.legs.agenda.add(body);
      if (body.finishing) this.legs.finishing.add(body);
      this.roster.widen(body, 1 + 1 / body.pace);
      body.mind.enlist(true);
    } else {
      this.trackers.add(body as Tracker);
    }
  }

  remove(body: Presence): void {
    body.removed = true;
    this.clock.stamp++;
    this.legs.lift(body);
    this.roster.remove(body);
    if (body instanceof Walker) {
      this.walkers.delete(body);
      body.mover.users--;
      this.legs.agenda.remove(body);
      this.legs.leaveQueue(body);
      this.legs.wakeQueue(body);
      this.road.release(body);
      this.movement.setJourney(body, undefined);
      body.mind.enlist(false);
    } else {
      this.trackers.delete(body as Tracker);
    }
  }

  /** Stands a bot that is in no index on a cell. */
  place(bot: Walker, { x, y }: Point): void {
    bot.motion.set(x, y, -1, this.clock.now, 0);
    bot.cellX = x;
    bot.cellY = y;
    bot.trail = [];
    bot.placedAt = this.clock.tick;
  }

  change(bot: Walker, change: BotChange): void {
    if (bot.removed) return;
    const { behavior, role, speed, facing, drive, teleport } = change;
    if ('behavior' in change) {
      const mind = this.#mindFor(bot, behavior as Behavior);
      bot.mind.enlist(false);
      bot.mind = mind;
      mind.enlist(true);
    }
    if ('role' in change) bot.ownRole = checkRole(role);
    if ('facing' in change) bot.heading = directionNumber('facing', facing as never);
    if ('speed' in change) {
      this.#setSpeed(bot, speed);
      this.roster.widen(bot, 1 + 1 / bot.pace);
      this.road.release(bot);
    }
    if (drive)
      bot.driven = drive === 'release' ? NOT_DRIVEN : drive === 'stop' ? STOPPED : directionNumber('direction', drive);
    if ('teleport' in change) {
      this.checkFree('cell', teleport as Point, bot.mover, bot.solid, bot);
      this.legs.lift(bot);
      this.road.release(bot);
      this.place(bot, teleport as Point);
      this.legs.put(bot);
      this.legs.wakeQueue(bot);
      bot.journey?.reset();
      this.clock.stamp++;
    }
    // A label is no reason to decide again.
    if (role === undefined && facing === undefined) this.legs.agenda.wake(bot);
    this.record(() => ({
      type: 'change',
      id: bot.id,
      change: toData(teleport ? { teleport: bot.cell } : change, 'change'),
    }));
  }

  beginTick(): void {
    this.clock.stamp++;
    this.traffic.beginTick();
    this.events.thisTick = [];
  }

  /** Reads where the tracked objects are now. */
  followTrackers(): void {
    for (const team of this.roster.teams.values()) team.leap = 0;
    for (const tracker of this.trackers.list) {
      this.legs.lift(tracker);
      tracker.follow();
      this.legs.put(tracker);
      this.roster.leap(tracker, tracker.travel);
    }
  }

  noticeEdits(): void {
    if (this.seenVersion === this.grid.version) return;
    this.seenVersion = this.grid.version;
    for (const bot of this.walkers.list) this.movement.noticeEdits(bot);
  }

  #setSpeed(bot: Walker, speed: unknown): void {
    bot.ownSpeed = checkNumber('speed', speed, 0, MAX_SPEED);
    bot.pace = Math.min(this.clock.tickRate / bot.ownSpeed, 1e15);
  }

  #mindFor(bot: Walker, behavior: Behavior): Mind {
    checkBehavior('behavior', behavior);
    return new Mind(behavior, bot, this.#view, this.squads);
  }
}

function checkRole(role: unknown): string {
  return role === '' ? role : checkName('role', role);
}
