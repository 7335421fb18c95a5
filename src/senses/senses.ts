import { refuse } from '../arguments.js';
import type { Bodies } from '../bodies/bodies.js';
import type { Body } from '../bodies/contract/body.js';
import type { Bot } from '../bodies/contract/bot.js';
import type { Awareness, Noise } from '../bodies/contract/senses.js';
import type { Events } from '../bodies/events.js';
import { BodyHandle } from '../bodies/handles.js';
import type { Point } from '../grid/geometry.js';
import { Hearing } from './hearing.js';
import { Looking, MOST_KNOWN, type Sighting } from './looking.js';
import { checkSenses, type OwnSenses, type View } from './options.js';
import { sees } from './sight.js';
import { blockOf, isSameCell, rangeBetween } from './spacing.js';

/** An `Awareness` as it is saved: the body is its id, or 0. */
type Known = { -readonly [Key in Exclude<keyof Awareness, 'body'>]: Awareness[Key] } & { id: number };

/** A noise or, with `news`, an alert. `source` is an id, or 0. */
interface Sound extends Noise {
  readonly source: number;
  readonly news?: Known;
  /** Whose alert it is, kept because the caller may be removed before it is heard. */
  readonly team?: string;
}

/** A bot looks at every decision, and this many times a second in between, however slowly it walks. */
const LOOKS_A_SECOND = 20;
const NOISE_SUSPICION = 0.5;
/** A suspicion this low is only a rounding error. */
const FADED = 1e-9;
const NOTHING: readonly Awareness[] = Object.freeze([]);

const bySuspicion = (one: Known, other: Known): number =>
  other.suspicion - one.suspicion || other.tick - one.tick || one.id - other.id;

/** What each bot sees, hears and is told, and how suspicious that makes it. */
export class Senses {
  /** The tick of its last look. */
  readonly lookedAt = new Int32Array(0);
  readonly own: (OwnSenses | undefined)[];
  /** The most suspicious first. */
  readonly #known: (Known[] | undefined)[];
  /** What its behaviours watch, and all that it looks through. A bot with no senses at all has no `views`. */
  readonly #watched: (readonly View[] | undefined)[];
  readonly #views: (readonly View[] | undefined)[];
  /** The sounds that have yet to be heard, and the noises of the last second. */
  readonly #sounds: { waiting: Sound[]; recent: Noise[] };
  readonly #bodies: Bodies;
  readonly #events: Events;
  readonly #looking: Looking;
  readonly #hearing: Hearing;
  readonly #onNotice: (slot: number) => void;
  /** For a bot that only has the eyes of its behaviours. */
  readonly #usual = checkSenses({}) as OwnSenses;
  /** The ticks between looks. */
  readonly #interval: number;

  constructor({ bodies, events }: { bodies: Bodies; events: Events }, onNotice: (slot: number) => void) {
    const { columns } = bodies;
    columns.numbers(this, 'senses');
    this.own = columns.values<OwnSenses>('senses.own', (own) => own);
    this.#known = columns.values('senses.known');
    this.#watched = columns.values();
    this.#views = columns.values();
    this.#sounds = columns.record('sounds', { waiting: [], recent: [] });
    this.#bodies = bodies;
    this.#events = events;
    this.#looking = new Looking(bodies);
    this.#hearing = new Hearing(bodies);
    this.#onNotice = onNotice;
    this.#interval = Math.max(1, Math.floor(bodies.clock.tickRate / LOOKS_A_SECOND));
  }

  get noises(): Noise[] {
    return this.#sounds.recent.map((noise) => ({ ...noise, cell: { ...noise.cell } }));
  }

  /** Has a bot look for what its behaviours watch, besides using its own senses. */
  watch(slot: number, watched: readonly View[]): void {
    const own = this.own[slot];
    if (!own && watched.length === 0 && !this.#views[slot]) return;
    const views = own ? [...(own.sight > 0 ? [own] : []), ...watched.filter(({ isFallback }) => !isFallback)] : watched;
    this.#watched[slot] = watched;
    this.#views[slot] = own || views.length > 0 ? views : undefined;
    if (!this.#views[slot]) this.#known[slot] = undefined;
  }

  setOwn(slot: number, own: OwnSenses | undefined): void {
    this.own[slot] = own;
    this.watch(slot, this.#watched[slot] ?? []);
  }

  /** All that a bot looks through. */
  viewsOf(slot: number): readonly View[] {
    return this.#views[slot] ?? [];
  }

  awarenessOf(slot: number): readonly Awareness[] {
    const known = this.#known[slot];
    if (!known) return NOTHING;
    const list: Awareness[] = [];
    for (const { id, cell, tick, sense, visible, moving, suspicion, noticed } of known) {
      const body = this.#bodies.find(id);
      if (body || id === 0)
        list.push({ body, cell: { x: cell.x, y: cell.y }, tick, sense, visible, moving, suspicion, noticed });
    }
    return list;
  }

  canSee(slot: number, body: Body): boolean {
    const bodies = this.#bodies;
    const { grid } = bodies;
    if (BodyHandle.slotIn(bodies, body) < 0) refuse('body', body, 'a bot or a tracked object of this world');
    if (slot === 0 || !body.onMap) return false;
    const bot = bodies.handle[slot];
    const [own, other] = [blockOf(bot), blockOf(body)];
    const range = rangeBetween(grid, own, other);
    const views = this.#views[slot] ?? [{ sight: Infinity, cone: 360 }];
    return views.some(({ sight, cone }) => range <= sight && sees(grid, bot, own, other, cone));
  }

  noise(cell: Point, range: number, source: number): void {
    this.#sounds.waiting.push({ cell: { ...cell }, range, tick: 0, source });
  }

  /** Whether a noise has been made at a cell and has yet to be heard. */
  isWaiting(cell: Point): boolean {
    return this.#sounds.waiting.some((sound) => !sound.news && isSameCell(sound.cell, cell));
  }

  alert(slot: number, range: number, news = this.#known[slot]?.[0]): void {
    const { id, cell, team } = this.#bodies.handle[slot];
    if (news) this.#sounds.waiting.push({ cell, range, tick: 0, source: id, team, news: { ...news } });
  }

  /** Has a bot know of a body that it saw, as a snapshot that was made before there were senses says. */
  recall(slot: number, id: number, cell: Point, tick: number, visible: boolean): void {
    Object.assign(this.#entryOf(slot, id, { ...cell }), { tick, visible, suspicion: 1, noticed: true });
  }

  /** The phase of a tick. The bots that decide in this tick look then instead. */
  update(): void {
    const { clock, schedule } = this.#bodies;
    const { tick, tickRate } = clock;
    const sounds = this.#sounds;
    if (sounds.recent[0]?.tick <= tick - tickRate)
      sounds.recent = sounds.recent.filter((noise) => noise.tick > tick - tickRate);
    if (sounds.waiting.length > 0) for (const sound of sounds.waiting.splice(0)) this.#spread(sound);
    const interval = this.#interval;
    for (let slot = 1 + (tick % interval); slot < this.#views.length; slot += interval) {
      if (schedule.due[slot] >= tick + 1) this.look(slot);
    }
  }

  look(slot: number): void {
    const views = this.#views[slot];
    if (!views) return;
    const { tick, tickRate } = this.#bodies.clock;
    const seconds = Math.min(tick + 1 - this.lookedAt[slot], 2 * this.#interval) / tickRate;
    const known = this.#known[slot];
    const seen = this.#looking.look(slot, views, known);
    this.lookedAt[slot] = tick + 1;
    if (known || seen?.length) this.#takeIn(slot, seen ?? [], seconds);
  }

  #takeIn(slot: number, seen: readonly Sighting[], seconds: number): void {
    const bodies = this.#bodies;
    const { handle, motions, clock } = bodies;
    const own = this.own[slot];
    const { reaction, memory, alert } = own ?? this.#usual;
    const wereVisible = this.#known[slot]?.filter(({ visible }) => visible) ?? [];
    let hasNews = false;
    for (const entry of wereVisible) entry.visible = false;
    for (const { slot: other, block, share } of seen) {
      const target = handle[other];
      const cell = { x: block.x, y: block.y };
      const entry = this.#entryOf(slot, target.id, cell);
      const hasMoved =
        entry.sense === 'sight' && clock.tick - entry.tick <= this.#interval && !isSameCell(cell, entry.cell);
      const isSliding = motions.end[other] > Math.max(clock.tick - 1, motions.start[other]);
      entry.cell = cell;
      entry.tick = clock.tick;
      entry.sense = 'sight';
      entry.visible = true;
      entry.moving = hasMoved || isSliding;
      const gain = entry.noticed || reaction === 0 ? 1 : (seconds * (2 - share)) / reaction;
      entry.suspicion = Math.min(1, entry.suspicion + gain);
      if (entry.suspicion < 1 || (entry.noticed && wereVisible.includes(entry))) continue;
      if (own && !entry.noticed) this.#events.emit({ type: 'saw', bot: handle[slot] as Bot, target });
      entry.noticed = hasNews = true;
      if (alert > 0) this.alert(slot, alert, entry);
    }
    for (const entry of this.#known[slot] ?? []) {
      if (entry.id !== 0 && bodies.slotOf(entry.id) === 0) entry.suspicion = -1;
      else if (!entry.visible) entry.suspicion -= memory === 0 ? 1 : seconds / memory;
    }
    this.#tidy(slot);
    if (hasNews) this.#onNotice(slot);
  }

  #spread({ cell, range, source, news, team }: Sound): void {
    const bodies = this.#bodies;
    const { tick } = bodies.clock;
    const from = bodies.find(source);
    if (!news) this.#sounds.recent.push({ cell, range, tick });
    const reachOf = (slot: number): number => {
      const own = this.own[slot];
      if (news) return bodies.team[slot] === team && bodies.id[slot] !== source && this.#views[slot] ? Infinity : 0;
      const isWatched = !from || (own?.team ? own.team.includes(from.team) : from.team !== bodies.team[slot]);
      return own && isWatched && bodies.id[slot] !== source ? own.hearing : 0;
    };
    const listeners = this.#hearing.listeners(cell, range, reachOf);
    for (const [bot, distance] of listeners.map(([slot, walk]) => [bodies.handle[slot] as Bot, walk] as const)) {
      if (bot.removed) continue;
      if (news) this.#tell(bot, news, from as Bot | undefined);
      else {
        const slot = bodies.slotOf(bot.id);
        const entry = this.#entryOf(slot, from?.id ?? 0, cell);
        if (!entry.visible) Object.assign(entry, { cell, tick, sense: 'hearing' });
        entry.suspicion = Math.max(entry.suspicion, NOISE_SUSPICION);
        this.#events.emit({ type: 'heard', bot, cell: { ...cell }, source: from, distance });
        this.#tidy(slot);
      }
    }
  }

  /** Only what is newer than a bot knows counts, so that an alert cannot go round a team for ever. */
  #tell(bot: Bot, news: Known, by: Bot | undefined): void {
    const slot = this.#bodies.slotOf(bot.id);
    const target = this.#bodies.find(news.id);
    if (news.id !== 0 && (!target || target === bot)) return;
    const entry = this.#entryOf(slot, news.id, news.cell);
    if (entry.tick >= news.tick && (entry.noticed || !news.noticed)) return;
    if (entry.tick < news.tick)
      Object.assign(entry, { cell: news.cell, tick: news.tick, moving: news.moving, sense: 'alert' });
    entry.suspicion = Math.max(entry.suspicion, news.suspicion);
    entry.noticed ||= news.noticed;
    this.#events.emit({ type: 'alerted', bot, by, target, cell: { ...news.cell } });
    this.#tidy(slot);
    if (news.noticed) this.#onNotice(slot);
  }

  #entryOf(slot: number, id: number, cell: Point): Known {
    this.#known[slot] ??= [];
    const known = this.#known[slot];
    const entry = known.find((other) => other.id === id);
    if (entry) return entry;
    known.push({ id, cell, tick: -1, sense: 'sight', visible: false, moving: false, suspicion: 0, noticed: false });
    return known[known.length - 1];
  }

  /** Sorts what a bot knows, and has it forget what has faded or does not fit. */
  #tidy(slot: number): void {
    const bodies = this.#bodies;
    const known = this.#known[slot] as Known[];
    // Most looks change nothing, and a sort takes much longer than finding that out.
    if (known.some((entry, place) => place > 0 && bySuspicion(known[place - 1], entry) > 0)) known.sort(bySuspicion);
    if (known.length <= MOST_KNOWN && known.every(({ suspicion }) => suspicion > FADED)) return;
    let room = MOST_KNOWN - known.filter(({ visible }) => visible).length;
    const kept = known.filter(({ id, visible, suspicion, noticed }) => {
      if (visible ? suspicion >= 0 : suspicion > FADED && room-- > 0) return true;
      if (noticed && this.own[slot])
        this.#events.emit({ type: 'lost', bot: bodies.handle[slot] as Bot, target: bodies.find(id) });
      return false;
    });
    this.#known[slot] = kept.length > 0 ? kept : undefined;
  }
}
