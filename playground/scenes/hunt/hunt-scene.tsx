import type { Point } from 'gridwits';
import { huntMap } from 'gridwits/games';
import { behaviorFrom, inlineLevel } from 'gridwits/scenario';
import type { VNode } from 'preact';
import type { Uniform } from '../../art/figures.js';
import { disc, ring } from '../../art/pen.js';
import { Snippet } from '../../code/snippet.js';
import { describeBehavior } from '../../model/behaviors.js';
import { SCENARIO_HEADER, type Setup } from '../../model/setup.js';
import { Figures } from '../../ui/controls.js';
import { count, seconds } from '../../ui/wording.js';
import type { Frame } from '../../view/frame.js';
import type { OverlayName, Subject } from '../overlay-layer.js';
import { type Attempt, type Caption, Scene, type SceneKind, SELECT_TOOL, type Tool, type Touch } from '../scene.js';
import { HuntPanel } from './hunt-panel.js';
import { countOf, type Side, scenariosOf, traitsOf, withCount, withSideAsIn } from './sides.js';

const SIDES: readonly Side[] = ['hunters', 'targets'];
const CATCH_SECONDS = 0.5;

/** The classic testbed: hunters, targets, and a map that can be edited while they run. */
class HuntScene extends Scene {
  readonly name = 'hunt';
  shown = new Set<OverlayName>(['routes', 'heat']);
  readonly tools: readonly Tool[] = [
    SELECT_TOOL,
    this.#botTool('targets', { label: 'Target', icon: 'target', key: 'T', hint: 'Click to place a target.' }),
    this.#botTool('hunters', { label: 'Hunter', icon: 'hunter', key: 'H', hint: 'Click or drag to place hunters.' }),
    this.wallTool('Drag to build walls. The hunters find new routes as you draw.'),
    { ...this.eraseTool(), hint: 'Drag to erase walls and bots.', apply: (touch) => this.#erase(touch) },
  ];

  constructor(setup: Setup) {
    super(setup, scenariosOf);
  }

  panel(attempt: Attempt): VNode {
    return <HuntPanel scene={this} attempt={attempt} />;
  }

  readout(): VNode | undefined {
    if (this.paneCount > 1) return undefined;
    const { caught, waiting, meanWait, longestWait } = this.session.world.metrics;
    return (
      <Figures
        facts={[
          ['Caught', count(Number(caught))],
          ['Waiting', count(Number(waiting))],
          ['Mean wait', seconds(meanWait)],
          ['Longest wait', seconds(longestWait)],
        ]}
      />
    );
  }

  /** What the hunters of a pane do. */
  titleOf(pane: number): string {
    const { scenario, rival } = this.session.setup;
    return describeBehavior((pane > 0 && rival) || traitsOf(scenario, 'hunters').behavior);
  }

  override caption(pane: number): Caption | undefined {
    if (this.paneCount === 1) return undefined;
    const { caught, meanWait } = this.runOf(pane).world.metrics;
    return { title: this.titleOf(pane), detail: `${caught} caught · mean wait ${seconds(meanWait)}` };
  }

  code(): string {
    const snippet = new Snippet();
    snippet.addWorld(this.session.scenario);
    snippet.add(
      '',
      '// In a game, call world.update({ ms }) each frame and draw world.bots.',
      'while (world.time < 30) world.step();',
      'console.log(world.metrics);',
    );
    return snippet.toString();
  }

  override draw(frame: Frame): void {
    super.draw(frame);
    const { pen, run, palette } = frame;
    const { main } = palette.liveries.green;
    for (const { name, tick, data } of run.signals) {
      const age = (run.world.tick - tick) / run.world.tickRate / CATCH_SECONDS;
      if (name !== 'caught' || age >= 1) continue;
      const { x, y } = (data as { cell: Point }).cell;
      const reach = 0.5 + Math.sqrt(age);
      pen.globalAlpha = 1 - age;
      ring(pen, main, x + 0.5, y + 0.5, reach, 0.12);
      for (let spark = 0; spark < 8; spark++) {
        const angle = (spark * Math.PI) / 4;
        disc(pen, main, x + 0.5 + Math.cos(angle) * reach * 1.3, y + 0.5 + Math.sin(angle) * reach * 1.3, 0.1);
      }
      pen.globalAlpha = 1;
    }
  }

  protected override fixedUniforms(): [string, Uniform][] {
    return [
      ['targets', { shape: 'round', livery: 'green' }],
      ['hunters', { shape: 'square', livery: 'amber' }],
    ];
  }

  protected override subjectOf(pane: number): Subject {
    const { world } = this.runOf(pane);
    const { width, height } = world.grid;
    const common = { threat: 'hunters', far: (width + height) * 0.35 };
    if (this.selection?.pane === pane && this.selected) return { ...super.subjectOf(pane), ...common };
    const bots = world.bots.filter(({ team }) => team === 'hunters');
    const goals = world.team('targets').map(({ cell }) => cell);
    const [bot] = bots;
    return { ...common, bot, bots, field: () => bot && this.layers[pane].goalField.to(bot.finder, goals) };
  }

  #botTool(side: Side, tool: Tool): Tool {
    return { ...tool, side: 1, placesBots: true, apply: (touch) => this.#place(side, touch) };
  }

  #place(team: Side, { cells, pane }: Touch): void {
    const { session } = this;
    const worlds = session.takeOver();
    const all = scenariosOf(session.setup).map((scenario) => traitsOf(scenario, team));
    // A bot joins every pane or none, so that the panes stay a fair comparison.
    const suits = (at: Point): boolean =>
      worlds.every((world, index) => world.isFree(at, { size: all[index].size, solid: all[index].solid })) &&
      worlds[pane].inside({ ...at, width: 1, height: 1 }, team).length === 0;
    for (const at of cells) {
      if (!suits(at)) continue;
      for (const [index, world] of worlds.entries()) {
        world.spawn({ ...all[index], team, at, behavior: behaviorFrom(all[index].behavior) });
      }
      session.note(withSideAsIn(session.scenario, team, worlds[0]));
    }
  }

  #erase({ cells, pane }: Touch): void {
    const { session } = this;
    const touched = cells.flatMap((cell) => this.runOf(pane).world.inside(this.footprint(cell)));
    for (const side of SIDES.filter((team) => touched.some((body) => body.team === team))) {
      for (const world of session.takeOver()) {
        for (const body of world.team(side).filter(({ id }) => touched.some((other) => other.id === id))) {
          world.remove(body);
        }
      }
      session.note(withSideAsIn(session.scenario, side, session.world));
    }
    session.paint(this.brushed(cells), 'floor');
  }
}

export const HUNT: SceneKind = {
  title: 'Hunt',
  create: (setup) => new HuntScene(setup),
  initial: () => ({
    scenario: {
      ...SCENARIO_HEADER,
      name: 'Market town',
      seed: 1,
      level: inlineLevel(huntMap()),
      game: {
        name: 'hunt',
        hunters: { count: 4, speed: 7, behavior: { do: 'hunt', team: 'targets' } },
        targets: { count: 6, speed: 4, behavior: { do: 'flee', team: 'hunters' } },
        interval: 1,
      },
    },
  }),
  onLevel({ scenario, rival }, grid) {
    const placed = SIDES.reduce((next, side) => withCount(next, side, countOf(scenario, side)), scenario);
    // A start distance that suited the old level may be more than the new one has room for.
    const { startDistance: _, ...game } = { ...placed.game, name: 'hunt' as const, startDistance: 0 };
    return { rival, scenario: { ...SCENARIO_HEADER, seed: scenario.seed, level: inlineLevel(grid), game } };
  },
};
