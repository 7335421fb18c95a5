import { Random } from 'gridwits';
import { inlineLevel, ReplayPlayer, startScenario } from 'gridwits/scenario';
import { afterEach, expect, test, vi } from 'vitest';
import { writeRecording } from '../../playground/model/recording.js';
import { gridOf, panesOf, SCENE_NAMES, withSettings } from '../../playground/model/scenarios.js';
import { newWork } from '../../playground/model/work.js';
import { Playground } from '../../playground/playground.js';
import { countOf } from '../../playground/scenes/hunt/sides.js';
import { SCENES } from '../../playground/scenes/kinds.js';
import { islands } from '../../playground/scenes/paths/examples.js';
import { run, seek, stroke } from './model.js';

const TURNS = 50;
const asJson = (value) => JSON.parse(JSON.stringify(value));

/** Gives `Playground` the little of a browser that it needs. */
function stubBrowser(hash) {
  for (const name of ['localStorage', 'sessionStorage']) {
    const items = new Map();
    vi.stubGlobal(name, {
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, text) => items.set(key, text),
      removeItem: (key) => items.delete(key),
    });
  }
  vi.stubGlobal('location', { href: 'http://localhost/', hash });
  vi.stubGlobal('history', { replaceState: (_, __, next) => (location.hash = next) });
  vi.stubGlobal('matchMedia', () => ({ matches: false }));
}
afterEach(() => vi.unstubAllGlobals());

/**
 * Holds that the worlds on the screen are those which the scenario and the inputs give, and that a reload keeps the
 * work.
 */
function expectAgreement({ scene, notice }) {
  const { timeline, scenario, runs } = scene.session;
  expect(notice?.tone).not.toBe('problem');
  const { replays } = asJson(timeline.record());
  for (const [pane, { world }] of runs.entries()) {
    const player = new ReplayPlayer(replays[pane]);
    expect([player.seek(timeline.tick).hash(), player.difference]).toEqual([world.hash(), undefined]);
    if (timeline.tick === 0) expect(startScenario(asJson(panesOf(scenario)[pane])).hash()).toBe(world.hash());
    if (scene.name !== 'tanks') expect(inlineLevel(world.grid)).toEqual(inlineLevel(gridOf(scenario)));
    if (scene.name === 'hunt') expect(world.team('hunters')).toHaveLength(countOf(scenario, 'hunters'));
  }
  expect(runs).toHaveLength(panesOf(scenario).length);
  expect(asJson(new Playground().scene.session.timeline.latest.scenario)).toEqual(asJson(timeline.latest.scenario));
}

const cases = SCENE_NAMES.flatMap((name) => (name === 'hunt' ? [1, 2, 3, 4] : [1, 2]).map((seed) => [name, seed]));

test.each(cases)('in %s, with seed %i, the screen, the scenario and the stored work agree', async (name, seed) => {
  stubBrowser(`#${name}`);
  const random = new Random(seed);
  let page = new Playground();
  // Even seeds play on hexes with portals, fences and danger.
  const hexes = seed % 2 === 0 && SCENES[name].onLevel?.(page.scene.session.scenario, gridOf(islands()));
  if (hexes) page.present(newWork({ scenario: { ...hexes, name: 'Hexes' } }), 'hexes');
  const anyCell = () => ({ x: random.integer(0, 18), y: random.integer(0, 18) });
  const openText = (text) => page.opener.openFiles(new Map([['saved.json', async () => text]]));
  const keepsScenario = async (action) => {
    const before = asJson(page.scene.session.scenario);
    await action(before);
    expect(asJson(page.scene.session.scenario)).toEqual(before);
  };
  const draw = (scene, from = anyCell(), to = anyCell()) =>
    page.attempt(() => stroke(scene, random.pick(scene.tools.slice(1)).label, from, to));
  const actions = {
    draw,
    drawOnBot: (scene) => draw(scene, ...Array(2).fill(random.pick(scene.session.world.bots).cell)),
    run: (scene) => run(scene, random.integer(1, 20)),
    rewind: (scene) => seek(scene, random.integer(0, scene.playback.tick)),
    undo: ({ session }) => session.undo(),
    redo: ({ session }) => session.redo(),
    restart: ({ session }) => session.restart(),
    reseed: ({ session }) => session.amend({ seed: random.integer(0, 99) }),
    compare: ({ session }) =>
      session.amend(withSettings(session.scenario, name === 'hunt' ? { rival: { do: 'wander' } } : { smooth: true })),
    steer(scene) {
      scene.pointer = anyCell();
      scene.key(random.pick(['ArrowUp', 'ArrowLeft', 'Space']), random.chance(0.7));
    },
    saveScenario: () => keepsScenario((scenario) => openText(JSON.stringify(scenario))),
    async saveReplay({ session: { timeline, world } }) {
      const [{ tick }, hash] = [world, world.hash()];
      await keepsScenario(async () => {
        await openText(writeRecording(timeline.record(), timeline.latest.scenario));
        seek(page.scene, tick);
      });
      expect(page.scene.session.world.hash()).toBe(hash);
    },
    link: () =>
      keepsScenario(() => {
        location.hash = new URL(page.link()).hash;
        page.followLink();
      }),
    reload: () => (page = new Playground()),
  };
  const often = ['draw', 'draw', 'drawOnBot', 'run', 'run', 'run', 'run', 'rewind', 'undo', 'undo', 'redo', 'steer'];
  const done = [];
  for (let turn = 0; turn < TURNS; turn++) {
    done.push(random.pick([...often, ...Object.keys(actions)]));
    await actions[done.at(-1)](page.scene);
    if (page.notice?.tone === 'refusal') expect(page.notice.text).toMatch(/spoil the stage|portal needs open ground/);
    try {
      expectAgreement(page);
    } catch (cause) {
      throw new Error(`after ${done.join(', ')}`, { cause });
    }
  }
});

test.each(SCENE_NAMES)('in %s, undoing every edit gives the first work back', (name) => {
  stubBrowser(`#${name}`);
  const random = new Random(1);
  const { scene, attempt } = new Playground();
  const { session } = scene;
  const first = session.work;
  const anyCell = () => ({ x: random.integer(0, 18), y: random.integer(0, 18) });
  for (let turn = 0; turn < 12; turn++) {
    run(scene, 5);
    seek(scene, random.integer(0, 8 * turn));
    attempt(() => stroke(scene, random.pick(scene.tools.slice(1)).label, anyCell(), anyCell()));
  }
  expect(session.work).not.toBe(first);
  while (session.history.canUndo) session.undo();
  expect(session.timeline.latest).toBe(first);
});
