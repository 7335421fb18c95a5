import { Random } from 'gridwits';
import { writeTextRows } from 'gridwits/formats';
import { checkScenario, ReplayPlayer, startScenario } from 'gridwits/scenario';
import { expect, test } from 'vitest';
import { fromFragment, toFragment } from '../../playground/model/link.js';
import { gridOf } from '../../playground/model/setup.js';
import { SCENES } from '../../playground/playground.js';
import { cellsBetween } from '../../playground/view/gestures.js';

function stroke(scene, label, from, to = from) {
  scene.toolIndex = scene.tools.findIndex((tool) => tool.label === label);
  scene.beginStroke();
  try {
    for (const cells of [[from], cellsBetween(from, to)])
      if (cells.length > 0) scene.tool.apply({ cells, from, pane: 0 });
  } finally {
    scene.endStroke();
  }
}

function seek({ transport, session }, tick) {
  transport.seek(tick);
  do transport.advance(0);
  while (session.world.tick !== transport.tick);
}

const create = (name) => SCENES[name].create(SCENES[name].initial());

test.each(['hunt', 'paths', 'tanks', 'crowd'])('in %s, random edits, rewinds and undos keep all in step', (name) => {
  for (const seed of [1, 2]) {
    const random = new Random(seed);
    const scene = create(name);
    const { session, transport } = scene;
    const first = session.setup;
    const anyCell = () => ({ x: random.integer(0, 21), y: random.integer(0, 21) });
    const edit = () => {
      try {
        stroke(scene, random.pick(scene.tools.slice(1)).label, anyCell(), anyCell());
      } catch (error) {
        expect(error.message).toMatch(/spoil the stage/);
      }
    };
    const run = () =>
      Array.from({ length: random.integer(1, 12) }, () => seek(scene, Infinity) ?? transport.stepForward());
    const rewind = () => seek(scene, random.integer(0, session.world.tick));
    for (let turn = 0; turn < 30; turn++) {
      random.pick([edit, edit, run, run, rewind, () => session.undo(), () => session.redo()])();
      if (name === 'tanks' || session.runs[0].player) continue;
      expect(writeTextRows(session.world.grid)).toBe(writeTextRows(gridOf(session.scenario)));
    }
    startScenario(checkScenario(JSON.parse(JSON.stringify(session.scenario))));
    seek(scene, Infinity);
    const player = new ReplayPlayer(JSON.parse(JSON.stringify(session.runs[0].replay())));
    expect([player.seek(player.endTick).hash(), player.difference]).toEqual([session.world.hash(), undefined]);
    expect(session.setup).not.toBe(first);
    while (session.history.canUndo) session.undo();
    expect(session.setup).toBe(first);
  }
});

test('an edit in the past drops the later edits, and undo brings them back', () => {
  const scene = create('hunt');
  const { session, transport } = scene;
  const walls = () => [12, 13].map((x) => gridOf(session.scenario).get(x, 6));
  for (let tick = 0; tick < 5; tick++) transport.stepForward();
  stroke(scene, 'Wall', { x: 12, y: 6 });
  seek(scene, 2);
  stroke(scene, 'Wall', { x: 13, y: 6 });
  expect([walls(), session.runs[0].endTick]).toEqual([['floor', 'wall'], 2]);
  session.undo();
  expect(walls()).toEqual(['wall', 'floor']);
});

test('erasing takes a hunter out of the world and of the scenario, and a wall on one does not spoil it', () => {
  const scene = create('hunt');
  const { session } = scene;
  const [first, second] = session.world.team('hunters');
  stroke(scene, 'Erase', first.cell);
  stroke(scene, 'Wall', second.cell);
  expect([session.world, startScenario(session.scenario)].map((world) => world.team('hunters').length)).toEqual([3, 3]);
});

test('a change that cannot be started leaves the session as it was', () => {
  const { session } = create('hunt');
  const { setup, world } = session;
  expect(() => session.amend({ level: { rows: ['##'] } })).toThrow(/no room/);
  expect([session.setup === setup, session.world === world, session.history.canUndo]).toEqual([true, true, false]);
});

test('a link gives back what it carries, and says why when it cannot', () => {
  const setup = { ...SCENES.hunt.initial(), rival: { do: 'wander' }, note: 'naïve 猫' };
  const fragment = toFragment(setup);
  expect(fragment).toMatch(/^#v1=[\w-]{100,1500}$/);
  expect(fromFragment(fragment)).toEqual(setup);
  for (let length = 4; length < fragment.length - 4; length += 37) {
    expect(() => fromFragment(fragment.slice(0, length))).toThrow(/damaged or was cut short/);
  }
  const random = new Random(1);
  expect(() => toFragment(Array.from({ length: 2000 }, () => random.float()))).toThrow(/too large for a link/);
});

test('a fast stroke leaves no gap, even for a diagonal step', () => {
  const cells = [{ x: 5, y: 1 }, ...cellsBetween({ x: 5, y: 1 }, { x: 0, y: 9 })];
  expect(cells.at(-1)).toEqual({ x: 0, y: 9 });
  for (const [index, { x, y }] of cells.slice(1).entries()) {
    expect(Math.abs(x - cells[index].x) + Math.abs(y - cells[index].y)).toBe(1);
  }
});
