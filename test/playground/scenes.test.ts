import { describe, expect, test } from 'vitest';
import { findBrowser } from '../support/browser.js';
import { scenarioWith, YARD } from './levels.js';
import { usePlayground } from './page.js';

const launch = findBrowser();
const open = usePlayground(launch);

async function openYard() {
  const user = await open();
  await user.drop({ 'yard.json': YARD });
  await user.until((world) => world.grid.width === 12);
  return user;
}

describe.runIf(launch)('the playground in a browser', () => {
  test('opens on a named level that is already moving, and draws every overlay of every scene', async () => {
    const user = await open();
    expect(await user.title()).toBe('Market town');
    for (const scene of ['Hunt', 'Paths', 'Tanks', 'Crowd', 'Stealth']) {
      await user.press(scene);
      await user.until((world) => world.bots.some((bot) => bot.moves > 0));
      await user.page.evaluate(() => {
        for (const chip of document.querySelectorAll('.chips [aria-pressed="false"]')) chip.click();
      });
      await user.page.getByRole('list', { name: 'Legend' }).getByText('connected regions').waitFor();
      await user.page.keyboard.press('n');
      await user.page.getByRole('region', { name: 'Inspector' }).waitFor();
      await user.pointOf({ x: 0, y: 0 });
      const unlabelled = await user.page.evaluate(() =>
        [...document.querySelectorAll('button, input, select')]
          .filter((control) => !(control.ariaLabel || control.labels[0]?.textContent || control.textContent))
          .map((control) => control.outerHTML),
      );
      expect(unlabelled).toEqual([]);
    }
    expect(await user.page.getByRole('alert').count()).toBe(0);
  });

  test('a target placed with a click is in the centre of its cell, and is caught', async () => {
    const user = await openYard();
    await user.press('Pause');
    await user.click({ x: 10, y: 5 });
    expect(await user.read((world) => world.team('targets').map(({ x, y }) => [x, y]))).toEqual([[10.5, 5.5]]);
    await user.press('Play');
    await user.until((world) => world.metrics.caught === 1);
    await user.page.locator('.figures div', { hasText: 'Caught' }).getByText('1', { exact: true }).waitFor();
  });

  test('a painted wall changes the route; undo and redo change it back and forth; the inspector says why', async () => {
    const user = await openYard();
    const route = () => user.read((world) => world.bots[0].route());
    await user.press('Pause');
    await user.click({ x: 10, y: 3 });
    await user.press('Step forward');
    expect((await route()).every(({ y }) => y === 3)).toBe(true);

    await user.page.keyboard.press('w');
    await user.drag({ x: 6, y: 0 }, { x: 6, y: 5 });
    expect(await route()).toContainEqual({ x: 6, y: 6 });
    await user.page.keyboard.press('Control+z');
    expect(await route()).toContainEqual({ x: 6, y: 3 });
    await user.press('Redo');
    expect(await route()).toContainEqual({ x: 6, y: 6 });

    await user.press('Select');
    await user.click({ x: 1, y: 3 });
    const inspector = user.page.getByRole('region', { name: 'Inspector' });
    expect(await inspector.innerText()).toMatch(/Behaviour\s+Chase[\s\S]*Target\s+targets #2 at 10, 3/);
  });

  test('rewinding gives the same hash, across edits and in both panes, and so does playing on', async () => {
    const user = await open();
    const hashes = () => user.read((_, __, { session }) => session.runs.map(({ world }) => world.hash()));
    const runTo = async (tick) => {
      await user.press('Play');
      await user.until((world, wanted) => world.tick >= wanted, tick);
      await user.press('Pause');
      return { tick: await user.read((world) => world.tick), hashes: await hashes() };
    };
    await user.press('Pause');
    await user.page.getByLabel('Compare two behaviours').check();
    await user.page.getByLabel('Speed of play').selectOption('5');
    const early = await runTo(130);
    await user.press('Step forward');
    await user.press('Wall');
    await user.drag({ x: 12, y: 6 }, { x: 20, y: 6 });
    const late = await runTo(early.tick + 60);
    expect(late.hashes[0]).not.toBe(late.hashes[1]);

    await user.seek(early.tick + 1);
    await user.press('Step back');
    await user.until((world, tick) => world.tick === tick, early.tick);
    expect(await hashes()).toEqual(early.hashes);
    await user.page.getByText(early.hashes[0]).waitFor();
    await runTo(late.tick + 1);
    await user.seek(late.tick);
    expect(await hashes()).toEqual(late.hashes);
  });

  test('in Paths, the goal is dragged, and costs, the body and the corner rule change the answer', async () => {
    const user = await open('#paths');
    const cost = () => user.page.locator('.figures dd').first();
    const expectAnswer = (text) => cost().getByText(text, { exact: true }).waitFor();
    await user.press('Clear the map');
    await user.drag({ x: 20, y: 2 }, { x: 5, y: 17 });
    await expectAnswer((4 * Math.SQRT2).toFixed(2));
    await user.page.getByLabel('Corner rule').selectOption('never');
    await expectAnswer('8.00');
    await user.press('Cost');
    await user.drag({ x: 0, y: 19 }, { x: 21, y: 19 });
    await expectAnswer('12.00');
    await user.page.getByRole('list', { name: 'Legend' }).getByText('cost 5').waitFor();
    await user.press('Wall');
    await user.drag({ x: 1, y: 19 }, { x: 21, y: 19 });
    await expectAnswer('14.00');
    await user.page.getByLabel('Body width').fill('2');
    await expectAnswer('The body is too large to get through');
  });

  test('on hexes, a fence, a portal and danger each change the route, and the eraser takes them away', async () => {
    const user = await open('#paths');
    const { keyboard } = user.page;
    await user.press('Hexes');
    await user.until((world) => world.bots[0].state === 'arrived');
    await user.press('Clear the map');
    await user.figure('Cost', '24.00');
    await keyboard.press('f');
    await user.drag({ x: 18, y: 10 }, { x: -1, y: 10 });
    await user.drag({ x: 17, y: 10 }, { x: 19, y: 10 });
    await user.figure('Route', 'No way through');
    await keyboard.press('o');
    await user.click({ x: 5, y: 17 });
    await user.click({ x: 15, y: 1 });
    await user.figure('Cost', '7.00');
    await keyboard.press('d');
    await user.click({ x: 5, y: 17 });
    // The route now crosses extra costs of 2, 4 and 6.
    await user.figure('Cost', '19.00');
    await user.page.reload();
    await user.page.getByLabel('Fear of danger').fill('2');
    await user.figure('Cost', '31.00');
    await keyboard.press('e');
    await user.click({ x: 15, y: 1 });
    await user.figure('Route', 'No way through');
    await user.click({ x: 9, y: 10 });
    await user.page.locator('.figures').getByText('Turns').waitFor();
  });

  test('a tank drives and shoots by keyboard', async () => {
    const user = await open('#tanks');
    const { keyboard } = user.page;
    // Red has a long way round, and a wall to dig through, before it can disturb the range.
    const stage = [
      'RR..rr',
      'RR..rr',
      `${'@'.repeat(58)}##`,
      `${'@'.repeat(58)}##`,
      '',
      '',
      'bb...##.BB',
      'bb...##.BB',
    ].map((row) => row.padEnd(60, '.'));
    await user.drop({
      'range.json': scenarioWith({
        level: { stage },
        game: { name: 'tanks', stock: 1, shield: 3600, baseArmor: 1000, red: { role: 'defender', reaction: 60 } },
      }),
    });
    await user.until((world) => world.grid.width === 60);
    await user.press('Pause');
    await user.press('Start again');
    await keyboard.down('ArrowRight');
    await user.until((world) => world.team('blue')[0].cell.x === 3);
    await keyboard.up('ArrowRight');
    expect(await user.read((world) => [world.team('blue')[0].cell, world.grid.get(5, 6)])).toEqual([
      { x: 3, y: 6 },
      'brick',
    ]);
    expect(await user.read((world) => world.metrics.blueShots)).toBe(0);
    await keyboard.press('Space');
    await user.until((world) => world.grid.get(5, 6) === 'floor');
    expect(await user.read((world) => [world.metrics.blueShots > 0, world.team('blue')[0].doing])).toEqual([
      true,
      'driven',
    ]);
    await keyboard.press('Escape');
    await user.until((world) => world.team('blue')[0].doing !== 'driven');
  });

  test('a stage and its checkpoints are edited, an edit that spoils it is refused, and a battle has a winner', async () => {
    const user = await open('#tanks');
    await user.drop({ 'field.txt': ['RR..rr', 'RR..rr', ...Array(6).fill('......'), 'bb..BB', 'bb..BB'].join('\r\n') });
    await user.until((world) => world.grid.width === 6);
    await user.press('Checkpoint');
    await user.page.getByLabel('For team').selectOption('red');
    await user.drag({ x: 2, y: 2 }, { x: 0, y: 2 });
    await user.press('Steel');
    await user.drag({ x: 0, y: 5 }, { x: 3, y: 5 });
    await user.click({ x: 4, y: 5 });
    await user.problem(/spoil the stage: .* cannot reach/);
    const { text } = await user.save('Stage');
    expect(text).toContain('\n@@@@..\n');
    expect(text).toContain('checkpoint 2 2 left red');

    await user.page.getByRole('group', { name: 'Red', exact: true }).getByLabel('Difficulty').selectOption('hard');
    await user.page.getByLabel('Tanks a team').fill('1');
    await user.page.getByLabel('Speed of play').selectOption('25');
    await user.press('Play');
    const banner = await user.page.locator('.banner h3').textContent();
    expect(banner.toLowerCase()).toBe(
      await user.read(({ metrics: { winner } }) => (winner ? `${winner} wins` : 'a draw')),
    );
  });

  test('in Stealth the thief walks, a stone draws a guard, the inspector shows its plan, and a catch ends it', async () => {
    const user = await open('#stealth');
    const { page } = user;
    await user.rest();
    await page.keyboard.press('ArrowUp');
    await user.until((world) => world.team('thief')[0].cell.y === 16);
    await user.rest();
    await page.keyboard.press('t');
    await user.click({ x: 22, y: 8 });
    await user.until((world) => world.team('guards')[0].running.includes('investigate'));
    await page.keyboard.press('p');
    await user.click(await user.read((world) => world.cellAt(world.team('guards')[0])));
    await page.getByRole('region', { name: 'Inspector' }).getByText('Chase · ▶ INVESTIGATE · Patrol').waitFor();

    const bots = (gem) => [
      { team: 'thief', at: { x: 0, y: 0 }, speed: 20, solid: false },
      { team: 'gems', at: { x: gem, y: 0 }, solid: false },
      { team: 'guards', at: { x: 4, y: 0 } },
    ];
    for (const [gem, ending] of [
      [2, 'You have them all'],
      [6, 'Caught'],
    ]) {
      await user.drop({
        'hall.json': scenarioWith({
          name: `${gem}`,
          level: { rows: ['........'] },
          bots: bots(gem),
          playground: { stealth: true },
        }),
      });
      await expect.poll(user.title).toBe(`${gem}`);
      await page.keyboard.press('s');
      await user.click({ x: 7, y: 0 });
      await page.locator('.banner').getByText(ending).waitFor();
    }
  });

  test('bots in a box are ordered into a line, and the others stay', async () => {
    const user = await open('#crowd');
    const bots = [1, 2, 3, 7].map((y) => ({ at: { x: 1, y }, speed: 20 }));
    await user.drop({ 'squad.json': scenarioWith({ level: { rows: Array(9).fill('.'.repeat(14)) }, bots }) });
    await user.until((world) => world.bots.length === 4);
    await user.page.getByLabel('Formation').selectOption('line');
    await user.page.keyboard.press('o');
    await user.drag({ x: 3, y: 4 }, { x: 0, y: 0 });
    await user.click({ x: 11, y: 2 });
    await user.until((world) => world.bots.map(({ cell }) => cell.x).join() === '11,11,11,1');
  });

  test('the horde follows the pointer, moves freely, and is knocked back', async () => {
    const user = await open('#crowd');
    await user.press('Horde');
    await user.page.getByLabel('Bots', { exact: true }).fill('300');
    await user.page.getByLabel('Speed of play').selectOption('25');
    await user.page.mouse.move(...(await user.pointOf({ x: 2, y: 157 })));
    await user.until((world) => world.near({ x: 2, y: 157 }, 30, 'horde').length > 100);

    await user.page.getByLabel('Move freely').check();
    await user.page.mouse.move(...(await user.pointOf({ x: 2, y: 157 })));
    // The spot is in a corner of the map. Those between it and the sides have nowhere to be thrown, so they do not
    // count.
    const crowded = (world) =>
      world.near({ x: 2, y: 157 }, 6, 'horde').filter(({ cell }) => cell.x > 2 && cell.y < 157).length;
    await expect.poll(() => user.read(crowded), { timeout: 20_000 }).toBeGreaterThan(20);
    await user.page.keyboard.press('p');
    await user.page.getByLabel('Speed of play').selectOption('0.25');
    const [before, tick] = [await user.read(crowded), await user.read((world) => world.tick)];
    await user.page.keyboard.press('b');
    await user.click({ x: 2, y: 157 });
    await user.step(25);
    await user.seek(tick + 20);
    expect(await user.read(crowded)).toBeLessThan(before / 2);
  });

  test('a crowd is drawn on the cells of its bots and on no other, as dots and as faces', async () => {
    const user = await open('#crowd', { deviceScaleFactor: 2 });
    const level = {
      rows: Array(120).fill('.'.repeat(200)),
      tileSize: { width: 32, height: 16 },
      projection: 'isometric',
    };
    await user.drop({ 'still.json': scenarioWith({ level, bots: [{ count: 1500 }, { count: 300, size: 2 }] }) });
    await user.until((world) => world.bots.length === 1800);
    for (const zoom of [1, 3, 3]) {
      await user.read((_, factor, { camera }) => camera.zoom(factor), zoom);
      await user.pointOf({ x: 0, y: 0 });
      const [taken, wrong] = await user.read((world, _, { camera }) => {
        const canvas = document.querySelectorAll('.canvases canvas')[1];
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
        const view = camera.project(2);
        const along = (start, place) => Math.floor(((start + (place + 0.5) * view.scale) * canvas.width) / view.width);
        const counts = [0, 0];
        for (let y = view.top + 1; y < view.bottom - 1; y++) {
          for (let x = view.left + 1; x < view.right - 1; x++) {
            const isTaken = !world.isFree({ x, y });
            const isPainted = data[4 * (along(view.y, y) * canvas.width + along(view.x, x)) + 3] > 127;
            counts[0] += isTaken;
            counts[1] += isTaken !== isPainted;
          }
        }
        return counts;
      });
      expect([taken > 10, wrong]).toEqual([true, 0]);
    }
  });
});
