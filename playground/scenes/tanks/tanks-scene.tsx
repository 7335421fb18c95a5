import type { Bot, Point, Side } from 'gridwits';
import { STAGE_NAMES, type Stage, type StageCheckpoint, type TankTeam, viewBattle, writeStage } from 'gridwits/games';
import type { Scenario } from 'gridwits/scenario';
import type { VNode } from 'preact';
import type { Uniform } from '../../art/figures.js';
import { literal, Raw } from '../../code/literal.js';
import { Snippet } from '../../code/snippet.js';
import { SCENARIO_HEADER } from '../../model/setup.js';
import type { Fact } from '../../ui/controls.js';
import type { IconName } from '../../ui/icons.js';
import type { Frame } from '../../view/frame.js';
import type { OverlayName, Subject } from '../overlay-layer.js';
import { type Attempt, Scene, type SceneKind, SELECT_TOOL, type Tool, type Touch } from '../scene.js';
import { drawBattle } from './draw-battle.js';
import { CONTROLS, Driver } from './driver.js';
import {
  erased,
  givenStage,
  stageOf,
  teamNear,
  withBase,
  withCheckpoint,
  withGround,
  withSpawn,
  withStage,
} from './stage-edits.js';
import { BattleCover, Score, TanksPanel } from './tanks-panel.js';

/** The seconds for which a finished battle runs on, so that its last explosion is seen. */
const AFTERMATH = 1.1;
const GROUNDS: readonly (readonly [label: string, icon: IconName, key: string, character: string, hint: string])[] = [
  ['Brick', 'wall', 'B', '#', 'Brick can be shot away.'],
  ['Steel', 'steel', 'T', '@', 'Steel stops tanks and shells.'],
  ['Water', 'water', 'L', '~', 'Water stops tanks, but not shells.'],
  ['Forest', 'forest', 'F', '%', 'Forest hides tanks.'],
  ['Ice', 'ice', 'I', '-', 'Tanks slide on ice.'],
];

function sideTowards(from: Point, to: Point): Side | undefined {
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (across === 0 && down === 0) return undefined;
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? 'right' : 'left';
  return down > 0 ? 'down' : 'up';
}

/** The tank battle's screen, and its stage editor. */
class TanksScene extends Scene {
  readonly name = 'tanks';
  shown = new Set<OverlayName>(['checkpoints']);
  readonly tools: readonly Tool[] = [
    { ...SELECT_TOOL, hint: 'Press Drive or an arrow key to take a tank. Click one to see what it is thinking.' },
    ...GROUNDS.map(([label, icon, key, character, hint]) => ({
      label,
      icon,
      key,
      hint: `${hint} An edit starts the battle again.`,
      apply: ({ cells }: Touch) => this.#edit(withGround(this.stage, this.brushed(cells), character)),
    })),
    {
      ...this.eraseTool(),
      hint: 'Drag to erase ground, checkpoints and spawn points.',
      apply: ({ cells }) => this.#edit(erased(this.stage, this.brushed(cells))),
    },
    {
      label: 'Checkpoint',
      icon: 'checkpoint',
      key: 'C',
      side: 2,
      hint: 'Click where a tank should turn, or drag from there the way that it should go.',
      apply: ({ cells, from }) => {
        const direction = sideTowards(from, cells[cells.length - 1]) ?? this.checkpoint.direction;
        this.#edit(withCheckpoint(this.stage, { ...this.checkpoint, at: this.#corner(from), direction }));
      },
    },
    this.#placeTool({ label: 'Base', icon: 'base', key: 'H', hint: 'Click to move the nearer base.' }, withBase),
    this.#placeTool(
      { label: 'Spawn', icon: 'spawn', key: 'G', hint: 'Click to give the nearer base a spawn point.' },
      withSpawn,
    ),
  ];
  readonly driver = new Driver();
  /** What the checkpoint tool places. */
  checkpoint: Omit<StageCheckpoint, 'at'> = { direction: 'up' };
  override toolIndex = 0;
  protected override readonly editsAtStart = true;
  #stage: { scenario: Scenario; stage: Stage } | undefined;

  get stage(): Stage {
    const { scenario } = this.session;
    if (this.#stage?.scenario !== scenario) this.#stage = { scenario, stage: stageOf(scenario) };
    return this.#stage.stage;
  }

  override get hint(): string {
    return this.driver.team && !this.tool.apply
      ? 'Arrows or W A S D drive, Space fires, P pauses, Esc lets go.'
      : super.hint;
  }

  /** Hands the user a tank of a team, the chosen one if it is theirs; or with no team, takes it back. */
  drive(team: TankTeam | undefined): void {
    Object.assign(this.driver, { team, preferred: this.selected?.id });
    this.driver.letGo();
    if (!team) return;
    this.selection = undefined;
    this.toolIndex = 0;
    this.session.takeOver();
    if (!this.transport.playing) this.transport.toggle();
  }

  override key(code: string, down: boolean): boolean {
    const { driver } = this;
    if (code === 'Escape' && down) this.drive(undefined);
    const control = CONTROLS.get(code);
    if (!control || (!driver.team && (control === 'fire' || !down))) return false;
    if (!driver.team) this.drive((this.selected?.team as TankTeam | undefined) ?? 'blue');
    driver.press(control, down);
    return true;
  }

  override blur(): void {
    this.driver.letGo();
  }

  override advance(ms: number): void {
    if (this.transport.playing && !this.session.runs[0].player) this.driver.steer(this.session.world);
    super.advance(ms);
  }

  panel(attempt: Attempt): VNode {
    return <TanksPanel scene={this} attempt={attempt} />;
  }

  readout(attempt: Attempt): VNode {
    return <Score scene={this} attempt={attempt} />;
  }

  override cover(attempt: Attempt): VNode {
    return <BattleCover scene={this} attempt={attempt} finished={this.isFinished()} />;
  }

  override factsOf({ id }: Bot): Fact[] {
    const tank = viewBattle(this.session.world).tanks.find((one) => one.id === id);
    return tank ? [['Tank', `${tank.kind}, armour ${tank.armor}${tank.hidden ? ', hidden' : ''}`]] : [];
  }

  code(): string {
    const { scenario } = this.session;
    const { seed, tickRate, bots, checkpoints, edits } = scenario;
    const snippet = new Snippet();
    const use = (name: string): string => snippet.use(name, 'gridwits/games');
    if (bots || checkpoints || edits) {
      snippet.addScenario(scenario);
    } else {
      const given = givenStage(scenario);
      const { name: _, ...rules } = scenario.game ?? {};
      if (typeof given !== 'string') {
        const lines = writeStage(given).trimEnd().split('\n');
        snippet.add(`const stage = ${use('readStage')}(${literal(lines)}.join('\\n'));`, '');
      }
      const stage = new Raw(typeof given === 'string' ? snippet.call(use('stageNamed'), given) : 'stage');
      snippet.add(`const world = ${snippet.call(use('createTankBattle'), { ...rules, stage, seed, tickRate })};`);
    }
    snippet.add(
      '',
      '// In a game, call world.update({ ms }) each frame and draw viewBattle(world).',
      'while (!world.over) world.step();',
      'console.log(world.metrics);',
    );
    return snippet.toString();
  }

  protected override isFinished(): boolean {
    const { world } = this.session;
    return world.over && world.time >= Number(world.metrics.duration) + AFTERMATH;
  }

  protected override fixedUniforms(): [string, Uniform][] {
    return [
      ['red', { shape: 'triangle', livery: 'red' }],
      ['blue', { shape: 'round', livery: 'blue' }],
    ];
  }

  protected override drawBodies(frame: Frame): void {
    drawBattle(frame, viewBattle(frame.run.world), this.stage);
  }

  /** The field is the wave that leads the chosen tank's team, or else the user's or blue, to the enemy base. */
  protected override subjectOf(pane: number): Subject {
    const { red, blue } = viewBattle(this.session.world).teams;
    const isRed = (this.selected?.team ?? this.driver.team) === 'red';
    const owners = (x: number, y: number): number => {
      const [toRed, toBlue] = [red.wave.distanceAt(x, y), blue.wave.distanceAt(x, y)];
      return Math.min(toRed, toBlue) === Infinity ? -1 : Number(toRed < toBlue);
    };
    const threat = isRed ? 'blue' : 'red';
    return { ...super.subjectOf(pane), field: () => (isRed ? blue : red).wave, threat, owners, size: 2 };
  }

  #corner(cell: Point): Point {
    const { x, y } = this.footprint(cell);
    return { x, y };
  }

  #placeTool(tool: Tool, change: (stage: Stage, team: TankTeam, at: Point) => Stage): Tool {
    const apply = ({ cells, from }: Touch): void => {
      if (cells[0] === from) this.#edit(change(this.stage, teamNear(this.stage, from), this.#corner(from)));
    };
    return { ...tool, side: 2, apply };
  }

  #edit(stage: Stage): void {
    if (JSON.stringify(stage) === JSON.stringify(this.stage)) return;
    this.session.replace({ scenario: withStage(this.session.scenario, stage) });
  }
}

export const TANKS: SceneKind = {
  title: 'Tanks',
  create: (setup) => new TanksScene(setup),
  initial: () => ({ scenario: withStage({ ...SCENARIO_HEADER, seed: 1 }, STAGE_NAMES[0]) }),
};
