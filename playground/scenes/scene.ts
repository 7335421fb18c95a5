import type { Bot, Grid, Point, Rect, World } from 'gridwits';
import type { Scenario } from 'gridwits/scenario';
import type { ComponentChildren } from 'preact';
import { drawFencesAndPortals } from '../art/features.js';
import type { TeamStyle } from '../art/figures.js';
import type { Palette } from '../art/palette.js';
import type { Pen } from '../art/pen.js';
import { Playback, type PlaybackHooks } from '../model/playback.js';
import { RecentTimings } from '../model/recent-timings.js';
import type { Run } from '../model/run.js';
import type { SceneName } from '../model/scenarios.js';
import { Session } from '../model/session.js';
import type { Work } from '../model/work.js';
import type { Fact } from '../ui/controls.js';
import type { IconName } from '../ui/icons.js';
import { nameOf } from '../ui/wording.js';
import { drawBodies } from '../view/bodies.js';
import { Camera } from '../view/camera.js';
import { type Frame, shownAt } from '../view/frame.js';
import { TopView } from '../view/top-view.js';
import { groundLegend } from './ground-legend.js';
import { describeOverlay, OverlayLayer, type OverlayName, type Subject } from './overlay-layer.js';

/** One move of a stroke. */
export interface Touch {
  /** The cells crossed since the last move, in order. */
  readonly cells: readonly Point[];
  /** Where the stroke began. */
  readonly from: Point;
  /** The places of the pointer: then, at the last move, and now. */
  readonly pressed: Point;
  readonly before: Point;
  readonly place: Point;
  readonly phase: 'press' | 'move' | 'release';
  readonly pane: number;
}

export interface Tool {
  readonly label: string;
  readonly icon: IconName;
  readonly key: string;
  readonly hint: string;
  /** Without it, a drag pans and a tap chooses a bot. */
  readonly apply?: (touch: Touch) => void;
  /** Whether it hears of every move and of the release, and not only of new cells. */
  readonly isFine?: boolean;
  /** A tap on a bot then chooses it, rather than put another on top. */
  readonly placesBots?: boolean;
  /** The side of the block that it changes, if that is not the brush's. */
  readonly side?: number;
}

/** A line of the legend. `paint` draws its picture in a square from 0 to 1. */
export interface LegendEntry {
  readonly label: string;
  paint(pen: Pen, palette: Palette): void;
}

/** The words above a pane. */
export interface Caption {
  readonly title: string;
  readonly detail: string;
}

/** Runs an edit, and shows the reason if it is refused. */
export type Attempt = (edit: () => void) => void;

export const SELECT_TOOL: Tool = {
  label: 'Select',
  icon: 'select',
  key: 'V',
  hint: 'Click a bot to see what it is thinking. Drag to pan.',
};

const TEAM_STYLES: readonly TeamStyle[] = [
  { shape: 'square', colorSet: 'amber' },
  { shape: 'round', colorSet: 'teal' },
  { shape: 'diamond', colorSet: 'pink' },
  { shape: 'hexagon', colorSet: 'violet' },
  { shape: 'triangle', colorSet: 'green' },
];

/** What the scenes share: a session with its timeline, a camera, tools, overlays and a chosen bot. */
export abstract class Scene implements PlaybackHooks {
  abstract readonly name: SceneName;
  abstract readonly tools: readonly Tool[];
  abstract shown: Set<OverlayName>;
  readonly session: Session;
  readonly playback: Playback;
  readonly camera = new Camera();
  toolIndex = 1;
  /** The side of the block that painting changes. */
  brush = 1;
  selection: { readonly pane: number; readonly id: number } | undefined;
  /** The cell under the pointer. */
  pointer: Point | undefined;
  /** Rises whenever the picture may have changed. */
  revision = 0;
  /** What drawing a frame takes. */
  readonly drawMs = new RecentTimings();
  protected readonly layers = [0, 1].map(() => new OverlayLayer(() => this.playback.playing));
  #waiting: { runs: readonly Run[]; action(world: World): void } | undefined;
  #teamStyles: { runs: readonly Run[]; teams: Map<string, TeamStyle> } | undefined;

  /** With `editsAtStart`, an edit pauses the scene and starts it again, rather than change the running world. */
  constructor(work: Work, editsAtStart = false) {
    this.session = new Session(work, editsAtStart);
    this.playback = new Playback(this.session, this);
    this.session.changes.subscribe(() => {
      if (editsAtStart && this.session.isEditing) this.playback.playing = false;
      this.revision++;
      for (const timings of [this.drawMs, this.playback.tickMs]) timings.clear();
    });
  }

  /** The scene's own sections of the side panel. */
  abstract panel(attempt: Attempt): ComponentChildren;
  /** The live numbers above the map. */
  abstract readout(attempt: Attempt): ComponentChildren;
  /** A program that does what is on the screen. */
  abstract code(): string;

  get tool(): Tool {
    return this.tools[this.toolIndex];
  }

  get hint(): string {
    return this.tool.hint;
  }

  get selected(): Bot | undefined {
    return this.selection && this.runOf(this.selection.pane).world.bot(this.selection.id);
  }

  get topView(): TopView {
    return TopView.of(this.session.world.grid);
  }

  get paneCount(): number {
    return this.session.runs.length;
  }

  /** Each team's look, in the order of drawing. */
  get teamStyles(): ReadonlyMap<string, TeamStyle> {
    const { runs, world } = this.session;
    if (this.#teamStyles?.runs !== runs) this.#teamStyles = { runs, teams: new Map(this.fixedTeamStyles()) };
    const { teams } = this.#teamStyles;
    const styled = [...teams.keys()].reduce((sum, team) => sum + world.team(team).length, 0);
    if (styled === world.bots.length + world.tracked.length) return teams;
    for (const { team } of [...world.bots, ...world.tracked]) {
      if (!teams.has(team)) teams.set(team, TEAM_STYLES[teams.size % TEAM_STYLES.length]);
    }
    return teams;
  }

  runOf(pane: number): Run {
    return this.session.runs[pane] ?? this.session.runs[0];
  }

  caption(_pane: number): Caption | undefined {
    return undefined;
  }

  /** What lies over the panes. */
  cover(_attempt: Attempt): ComponentChildren {
    return undefined;
  }

  /** The scene's own lines in the inspector. */
  factsOf(_bot: Bot): Fact[] {
    return [];
  }

  /** A drag that starts on this cell whatever the tool. */
  grab(_cell: Point): Tool['apply'] {
    return undefined;
  }

  /** Returns whether the scene has taken a key for itself. */
  key(_code: string, _down: boolean): boolean {
    return false;
  }

  /** The buttons that stand in for the scene's keys on a touch screen. */
  pad(): ComponentChildren {
    return undefined;
  }

  /** The scene's own lines in the legend. */
  legend(): LegendEntry[] {
    return groundLegend(this.session.world.grid);
  }

  /** Why a bot that has nowhere to go is standing, if the scene knows. */
  whyStanding(_bot: Bot): string | undefined {
    return undefined;
  }

  /** What a bot's behaviour is called, if the scene has better words than the names of its parts. */
  behaviorOf(_bot: Bot): string | undefined {
    return undefined;
  }

  /** Lets go of every key and of the stroke under way, as the page will not hear of their end. */
  blur(): void {
    this.session.endStroke();
  }

  isFinished(): boolean {
    return false;
  }

  afterTick(): void {
    const { runs, action } = this.#waiting ?? {};
    this.#waiting = undefined;
    if (runs === this.session.runs) action?.(this.session.world);
  }

  /**
   * Plays on from the tick that is shown, and does something to the world as the next tick ends. The replay holds it.
   */
  act(action: (world: World) => void): void {
    this.session.goLive();
    this.playback.playing = true;
    this.#waiting = { runs: this.session.runs, action };
  }

  /** Shows other work from its start. If it cannot be started, this throws and nothing has changed. */
  open(work: Work, file?: string): void {
    this.session.open(work, file);
    this.selection = undefined;
    this.playback.playing = true;
    this.camera.fit();
    // A stray click must not cut a replay short.
    if (work.recording) this.toolIndex = 0;
  }

  /** Whose an overlay is, and what it shows of them. */
  describeOverlay(name: OverlayName): string {
    const texts = this.session.runs.map((_, pane) => describeOverlay(name, this.subjectOf(pane)));
    return [...new Set(texts)].join(' | ');
  }

  /** Does a frame's ticks. */
  advance(ms: number): void {
    if (this.playback.advance(ms)) this.revision++;
  }

  draw(frame: Frame): void {
    this.layers[frame.pane].draw(frame, this.shown, this.subjectOf(frame.pane));
    this.drawFeatures(frame);
    this.drawBodies(frame);
  }

  /** The block that the present tool changes when it is used on a cell. `_place` is where in that the pointer is. */
  footprint(cell: Point, _place?: Point): Rect {
    const { width, height } = this.session.world.grid;
    const side = Math.min(width, height, this.tool.side ?? this.brush);
    const place = (middle: number, most: number): number => Math.max(0, Math.min(most, middle - ((side - 1) >> 1)));
    return {
      x: place(cell.x, width - side),
      y: place(cell.y, height - side),
      width: side,
      height: side,
    };
  }

  /** The bot nearest to a place, if it is within `reach` cells of the bot's edge. */
  botAt(pane: number, place: Point, reach: number): Bot | undefined {
    const { world } = this.runOf(pane);
    const gapTo = (bot: Bot): number => {
      const { x, y, width, height } = shownAt(bot, world);
      return Math.max(x - place.x, place.x - x - width, y - place.y, place.y - y - height);
    };
    const [first, last] = [-reach, reach].map((way) => ({ x: place.x + way, y: place.y + way }));
    const block = this.topView.blockOver(first, last);
    const near = world.inside(block).flatMap(({ id }) => world.bot(id) ?? []);
    return near.filter((bot) => gapTo(bot) <= reach).sort((one, other) => gapTo(one) - gapTo(other))[0];
  }

  select(pane: number, place: Point, reach: number): void {
    const bot = this.botAt(pane, place, reach);
    this.selection = bot && { pane, id: bot.id };
    this.revision++;
  }

  /** Chooses the bot after the chosen one, for those who use no pointer. */
  selectNext(): void {
    const { pane = 0, id = 0 } = this.selection ?? {};
    const { bots } = this.runOf(pane).world;
    const bot = bots.find((other) => other.id > id) ?? bots[0];
    this.selection = bot && { pane, id: bot.id };
  }

  protected fixedTeamStyles(): [string, TeamStyle][] {
    return [];
  }

  protected drawFeatures({ pen, palette, run, view, overlays }: Frame): void {
    const isInView = ({ x, y }: Point): boolean =>
      x >= view.left - 1 && x <= view.right + 1 && y >= view.top - 1 && y <= view.bottom + 1;
    pen.globalAlpha = 0.45;
    overlays.links();
    pen.globalAlpha = 1;
    drawFencesAndPortals(pen, palette, run.world.grid, isInView);
  }

  protected drawBodies(frame: Frame): void {
    drawBodies(frame, this.teamStyles);
  }

  /** The chosen bot if there is one, and otherwise all, with the field of the first. */
  protected subjectOf(pane: number): Subject {
    const { world } = this.runOf(pane);
    const chosen = this.selection?.pane === pane ? this.selected : undefined;
    const bot = chosen ?? world.bots.at(-1);
    const field = () => {
      const goal = bot?.target?.cell ?? bot?.route(4096).at(-1);
      return bot && goal && this.layers[pane].goalField.to(bot.finder, [goal]);
    };
    const trip = `from ${bot ? nameOf(bot) : 'a bot'} to ${bot?.target ? nameOf(bot.target) : 'its goal'}`;
    return { bot, bots: chosen ? [chosen] : world.bots, who: chosen ? nameOf(chosen) : 'all bots', trip, field };
  }

  /** Every cell that the brush covers along a stroke. */
  protected brushed(cells: readonly Point[]): Point[] {
    return cells.flatMap((cell) => this.topView.cellsOf(this.footprint(cell)));
  }

  protected wallTool(hint: string): Tool {
    return {
      label: 'Wall',
      icon: 'wall',
      key: 'W',
      hint,
      apply: ({ cells }) => this.session.paint(this.brushed(cells), 'wall'),
    };
  }

  protected eraseTool(): Tool {
    const apply = ({ cells }: Touch): void => this.session.paint(this.brushed(cells), 'floor');
    return { label: 'Erase', icon: 'erase', key: 'E', hint: 'Drag to clear the ground.', apply };
  }
}

/** How to make a scene, and the scenarios that it starts from. */
export interface SceneKind {
  readonly title: string;
  create(work: Work): Scene;
  initial(): Scenario;
  /** The present scenario on the user's own level. */
  onLevel?(scenario: Scenario, grid: Grid): Scenario;
}
