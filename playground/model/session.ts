import type { Grid, Point, World } from 'gridwits';
import { type ReplayPlayer, type Scenario, startScenario } from 'gridwits/scenario';
import { Changes } from './changes.js';
import { History } from './history.js';
import { Run } from './run.js';
import { gridOf, type Setup, withGrid, withLooseBots } from './setup.js';

/** An edit under way, which will be one step to undo. */
interface Stroke {
  readonly before: Setup;
  /** The level with the cells painted so far. Writing it into the scenario waits for the stroke's end. */
  grid?: Grid;
}

/** Whether two setups differ in their cells alone. */
function differInCells(one: Setup, other: Setup): boolean {
  const rest = ({ scenario, rival }: Setup): string => JSON.stringify([{ ...scenario, level: 0 }, rival]);
  return one.scenario.game?.name !== 'tanks' && rest(one) === rest(other);
}

/** One scene's setup, the worlds that run it, and the edits that keep the two in step. */
export class Session {
  /** Reports a new setup or new runs. */
  readonly changes = new Changes();
  readonly history = new History<Setup>();
  /** One for each scenario that the setup stands for. */
  runs: readonly Run[] = [];
  /** Whether the runs came from a replay file and have not been taken over. */
  isReplay = false;
  #setup: Setup;
  /** The setup from each tick on, so that taking over in the past drops the later edits from it too. */
  #marks: { tick: number; setup: Setup }[] = [];
  #stroke: Stroke | undefined;
  readonly #scenariosOf: (setup: Setup) => Scenario[];

  constructor(setup: Setup, scenariosOf: (setup: Setup) => Scenario[]) {
    this.#scenariosOf = scenariosOf;
    this.#setup = setup;
    this.restart(setup);
  }

  get setup(): Setup {
    return this.#setup;
  }

  get scenario(): Scenario {
    return this.#setup.scenario;
  }

  /** The world of the first pane. */
  get world(): World {
    return this.runs[0].world;
  }

  get isEditing(): boolean {
    return this.#stroke !== undefined;
  }

  /** Starts from tick 0. If the setup cannot be started, this throws and nothing has changed. */
  restart(setup = this.#setup, file?: string): void {
    this.#begin(
      setup,
      this.#scenariosOf(setup).map((scenario) => new Run(startScenario(scenario, { file }))),
      false,
    );
  }

  /** Starts another setup, as a step that can be undone. */
  replace(setup: Setup, file?: string): void {
    const before = this.#setup;
    this.restart(setup, file);
    this.#noteStep(before);
  }

  /** `replace`, for a change to some entries of the scenario. */
  amend(changes: Partial<Scenario>): void {
    this.replace({ ...this.#setup, scenario: { ...this.scenario, ...changes } });
  }

  openReplay(player: ReplayPlayer, scenario: Scenario): void {
    const before = this.#setup;
    this.#begin({ scenario }, [new Run(player)], true);
    this.#noteStep(before);
  }

  /** The worlds, ready to be changed. What the timeline held after the present tick is dropped. */
  takeOver(): World[] {
    if (this.runs[0].player) {
      this.#marks = this.#marks.filter(({ tick }) => tick <= this.world.tick);
      const before = this.#setup;
      this.#setup = this.#marks[this.#marks.length - 1].setup;
      this.isReplay = false;
      for (const run of this.runs) run.takeOver(this.scenario);
      this.#noteStep(before);
    }
    return this.runs.map(({ world }) => world);
  }

  beginStroke(): void {
    this.#stroke = { before: this.#setup };
  }

  /** Notes in the scenario what the caller has done to the worlds from `takeOver`. It is part of a stroke. */
  note(scenario: Scenario): void {
    this.#mark({ ...this.#setup, scenario });
  }

  /** Changes cells in the running worlds and in the level. It is part of a stroke. */
  paint(cells: readonly Point[], terrain: string): void {
    const changed = cells.filter(({ x, y }) => this.world.grid.get(x, y) !== terrain);
    if (!this.#stroke || changed.length === 0) return;
    const grids = this.takeOver().map(({ grid }) => grid);
    this.#stroke.grid ??= gridOf(this.scenario);
    for (const grid of [...grids, this.#stroke.grid]) for (const { x, y } of changed) grid.set(x, y, terrain);
  }

  /** With `afresh`, the worlds start again from the edited setup; if they cannot, the stroke is dropped. */
  endStroke(afresh = false): void {
    if (!this.#stroke) return;
    const { before, grid } = this.#stroke;
    this.#stroke = undefined;
    if (grid) this.note(withLooseBots(withGrid(this.scenario, grid), grid));
    try {
      if (afresh && this.#setup !== before) this.restart();
    } catch (error) {
      this.restart(before);
      throw error;
    }
    this.#noteStep(before);
  }

  undo(): void {
    if (!this.#stroke) this.#goTo(this.history.undo(this.#setup));
  }

  redo(): void {
    if (!this.#stroke) this.#goTo(this.history.redo(this.#setup));
  }

  /** Walls come and go while the worlds run on. Any other change starts them again. */
  #goTo(setup: Setup | undefined): void {
    if (!setup) return;
    const live = !this.runs[0].player && this.world.tick > 0 && differInCells(setup, this.#setup);
    const [from, to] = live ? [gridOf(this.scenario), gridOf(setup.scenario)] : [];
    const layout = ({ width, height, terrains }: Grid): string => JSON.stringify([width, height, terrains]);
    if (!from || !to || layout(from) !== layout(to)) {
      this.restart(setup);
      return;
    }
    for (let y = 0; y < to.height; y++) {
      for (let x = 0; x < to.width; x++) {
        if (from.get(x, y) !== to.get(x, y)) for (const { world } of this.runs) world.grid.set(x, y, to.get(x, y));
      }
    }
    this.#mark(setup);
    this.changes.report();
  }

  #begin(setup: Setup, runs: readonly Run[], isReplay: boolean): void {
    this.runs = runs;
    this.isReplay = isReplay;
    this.#marks = [];
    this.#mark(setup);
    this.changes.report();
  }

  #mark(setup: Setup): void {
    const { tick } = this.world;
    this.#setup = setup;
    this.#marks = [...this.#marks.filter((mark) => mark.tick < tick), { tick, setup }];
  }

  #noteStep(before: Setup): void {
    if (this.#stroke) return;
    if (before !== this.#setup) this.history.add(before);
    this.changes.report();
  }
}
