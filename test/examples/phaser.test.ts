import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Pathfinder } from 'gridwits';
import { loadLevel } from 'gridwits/node';
import type { Browser, Page } from 'playwright-core';
import { build, type PreviewServer, preview } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { findBrowser } from '../support/browser.js';

const launch = findBrowser();

test('the AI code is under 25 lines', () => {
  expect(readFileSync('examples/phaser/ai.ts', 'utf8').trimEnd().split('\n').length).toBeLessThan(25);
});

test('with the door shut, every gem and every point of a beat can still be reached', async () => {
  const { grid, markers } = await loadLevel('examples/phaser/public/vault.tmj');
  const [stairs, door] = ['stairs', 'door'].map((type) => markers.find((marker) => marker.type === type));
  grid.fill(door.rect, 'wall');
  const cutOff = markers.flatMap(({ type, points, properties }) => {
    const finder = new Pathfinder(grid, { size: properties.size ?? 1 });
    const from = type === 'guard' ? points[0] : stairs.cell;
    return type === 'door' ? [] : points.filter((point) => !finder.canReach(from, point));
  });
  expect(cutOff).toEqual([]);
});

/** Runs in the page. Frames are stepped by hand and not drawn, so that a minute of play is quick on any machine. */
function takeOver() {
  game.loop.stop();
  let time = game.loop.time;
  window.vault = game.scene.scenes[0];
  window.play = (seconds, done) => {
    for (let frame = 0; frame < seconds * 60; frame++) {
      time += 1000 / 60;
      game.headlessStep(time, 1000 / 60);
      if (done?.()) return frame / 60;
    }
  };
  window.put = (sprite, x, y) => sprite.body.reset(x * 16 + 8, y * 16 + 8);
  window.keepGuards = (...kept) => {
    const { world } = vault.ai;
    for (const [place, bot] of world.bots.entries()) if (!kept.includes(place)) world.remove(bot);
    return world.bots;
  };
}

describe.runIf(launch)('the Phaser game', () => {
  const problems = [];
  let outDir: string;
  let server: PreviewServer;
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    outDir = mkdtempSync(join(tmpdir(), 'gridwits-phaser-'));
    const config = { root: 'examples/phaser', logLevel: 'error', build: { outDir, minify: false } };
    await build(config);
    server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    browser = await launch();
    page = await browser.newPage();
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('pageerror', (error) => problems.push(error.message));
    await page.goto(server.resolvedUrls.local[0]);
    const hasRun = () => page.evaluate(() => window.game?.scene.scenes[0]?.ai?.world.tick > 5);
    await vi.waitUntil(() => problems.length > 0 || hasRun(), { timeout: 90_000 });
    expect(problems).toEqual([]);
    await page.evaluate(takeOver);
  });

  beforeEach(() =>
    page.evaluate(() => {
      vault.scene.restart();
      play(0.05);
    }),
  );

  afterEach(() => expect(problems.splice(0)).toEqual([]));

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(outDir, { recursive: true, force: true });
  });

  async function hold(key, seconds) {
    await page.keyboard.down(key);
    await page.evaluate((seconds) => play(seconds), seconds);
    await page.keyboard.up(key);
    await page.evaluate(() => play(0.05));
  }

  test('the keys move the player, and walls stop it', async () => {
    await hold('ArrowUp', 1);
    await hold('d', 2);
    expect(await page.evaluate(() => [vault.player.body.top, vault.player.body.right])).toEqual([15 * 16, 7 * 16]);
  });

  test('a held pointer moves the player', async () => {
    // A new camera cannot place the pointer until it has drawn a frame.
    await page.evaluate(() => game.step(game.loop.time, 0));
    const box = await page.locator('canvas').boundingBox();
    await page.mouse.move(box.x + (3.5 / 32) * box.width, box.y + (15.5 / 20) * box.height);
    await page.mouse.down();
    await page.evaluate(() => play(1));
    await page.mouse.up();
    expect(await page.evaluate(() => vault.ai.world.cellAt(vault.player))).toEqual({ x: 3, y: 15 });
  });

  test('the guards patrol, and leave alone a player whom they cannot see', async () => {
    const guards = await page.evaluate(() => {
      play(30);
      return vault.ai.world.bots.map(({ size, moves }) => ({ size: size.width, busy: moves > 50 }));
    });
    expect(guards).toEqual([2, 2, 1, 1, 1].map((size) => ({ size, busy: true })));
    expect(await page.textContent('#banner')).toBe('');
  });

  test.each([
    { size: 2, guard: 0, x: 18, y: 6 },
    { size: 1, guard: 3, x: 18, y: 15 },
  ])('a guard of size $size sees the player beside its beat, and reaches them', async (place) => {
    const result = await page.evaluate(({ guard, x, y }) => {
      const [bot] = keepGuards(guard);
      put(vault.player, x, y);
      play(20, () => vault.outcome);
      return { outcome: vault.outcome, size: bot.size.width, doing: bot.doing };
    }, place);
    expect(result).toEqual({ outcome: 'guard', size: place.size, doing: 'chasing' });
    expect(await page.textContent('#banner')).toContain('A guard caught you');
    await hold('Space', 0.1);
    expect(await page.textContent('#banner')).toBe('');
  });

  test('a guard gives up on a player who gets away', async () => {
    const story = await page.evaluate(() => {
      const [bot] = keepGuards(3);
      put(vault.player, 18, 15);
      return ['chasing', 'searching', 'patrolling'].filter((doing) => {
        const happened = play(10, () => bot.doing === doing) !== undefined;
        put(vault.player, 1, 17);
        return happened;
      });
    });
    expect(story).toEqual(['chasing', 'searching', 'patrolling']);
  });

  test.each([
    [1, 17],
    [30, 18],
    [9, 15],
    [26, 6],
  ])('physics takes the slime round the corners to (%i, %i) without snagging', async (x, y) => {
    const { outcome, slowest } = await page.evaluate(
      ([x, y]) => {
        keepGuards();
        put(vault.player, x, y);
        vault.slimeAwake = true;
        const trail = [];
        play(40, () => trail.push([vault.slime.x, vault.slime.y]) && vault.outcome);
        // Pixels a second, over each quarter of a second.
        const speeds = trail.slice(15).map(([x, y], frame) => 4 * Math.hypot(x - trail[frame][0], y - trail[frame][1]));
        return { outcome: vault.outcome, slowest: Math.min(...speeds) };
      },
      [x, y],
    );
    expect(outcome).toBe('slime');
    expect(slowest).toBeGreaterThan(36 * 0.6);
  });

  test('shutting the door sends the warden and the slime another way', async () => {
    const crossings = () =>
      page.evaluate(() => {
        const [warden] = keepGuards(0);
        play(30, () => warden.cell.y === 7);
        keepGuards();
        put(vault.player, 16, 12);
        put(vault.slime, 14, 2);
        vault.slimeAwake = true;
        play(30, () => vault.slime.y > 7.5 * 16);
        const columns = { warden: warden.cell.x, slime: Math.floor(vault.slime.x / 16) };
        vault.scene.restart();
        play(0.05);
        return columns;
      });
    expect(await crossings()).toEqual({ warden: 15, slime: expect.toBeOneOf([15, 16]) });
    await hold('Space', 0.05);
    expect(await crossings()).toEqual({ warden: 28, slime: 3 });
  });

  test('the door stops the player, and does not shut on anyone', async () => {
    const state = () => page.evaluate(() => vault.door.state);
    await page.evaluate(() => play(10, () => vault.ai.world.bots[0].cell.y === 6));
    await hold('Space', 0.05);
    expect(await state()).toBe('open');
    await page.evaluate(() => keepGuards() && put(vault.player, 15, 7));
    await hold('Space', 0.05);
    expect(await state()).toBe('open');
    await hold('ArrowDown', 0.4);
    await hold('Space', 0.05);
    await hold('ArrowUp', 1);
    expect(await page.evaluate(() => vault.player.body.top)).toBe(8 * 16);
  });

  test('taking every gem to the stairs wins', async () => {
    const { layers } = JSON.parse(readFileSync('examples/phaser/public/vault.tmj', 'utf8'));
    const things = (type) => layers.at(-1).objects.filter((object) => object.type === type);
    await page.evaluate(
      (places) => {
        keepGuards();
        for (const { x, y } of places) {
          vault.player.body.reset(x, y);
          play(0.1);
        }
      },
      [...things('gem'), ...things('stairs')],
    );
    expect(await page.textContent('#banner')).toMatch(/^Out in/);
  });
});
