import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { build, createServer, type InlineConfig, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../support/browser.js';

const GAME = `
  import { Grid } from 'gridwits';
  import { WorkerPathfinder } from 'gridwits/worker';

  async function play() {
    const grid = Grid.from({ width: 400, height: 400, cell: (x, y) => String(2 + ((x * 7 + y * y) % 8)) });
    const finder = new WorkerPathfinder(grid);
    const [from, to] = [{ x: 0, y: 0 }, { x: 399, y: 399 }];
    const before = await finder.findPath(from, to);
    const endless = finder.findPaths(Array(20000).fill({ from, to }), { signal: AbortSignal.timeout(200) });
    const aborted = await endless.catch((error) => error.name);
    grid.fill({ x: 1, y: 0, width: 1, height: 400 }, 'wall');
    const after = await finder.findPath(from, to);
    const field = await finder.field(from);
    return [before.cells().at(-1), aborted, after.status, field.next(0, 1)];
  }
  play().catch(String).then((result) => (document.body.textContent = JSON.stringify(result)));`;
const PLAYED = '[{"x":399,"y":399},"TimeoutError","unreachable",{"x":0,"y":0}]';

const launch = findBrowser();

describe.runIf(launch)('a game that has the package installed', () => {
  const local = { host: '127.0.0.1', port: 0 };
  let config: InlineConfig;
  let browser: Browser;

  beforeAll(async () => {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'gridwits-vite-')));
    config = { root, configFile: false, logLevel: 'error', server: local, preview: local };
    mkdirSync(join(root, 'node_modules/gridwits'), { recursive: true });
    const install = (from, to) => cpSync(from, join(root, 'node_modules', to), { recursive: true, dereference: true });
    for (const part of ['package.json', 'dist']) install(part, `gridwits/${part}`);
    for (const name of ['comlink', 'pure-rand', 'valibot']) install(`node_modules/${name}`, name);
    writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
    writeFileSync(join(root, 'index.html'), '<script type="module" src="/game.js"></script>');
    writeFileSync(join(root, 'game.js'), GAME);
    browser = await launch();
  });

  afterAll(async () => {
    await browser?.close();
    rmSync(config.root, { recursive: true, force: true });
  });

  async function play(server, prepare) {
    const page = await browser.newPage();
    onTestFinished(() => page.close().then(() => server.close()));
    await prepare?.(page);
    await page.goto(server.resolvedUrls.local[0]);
    return (await page.waitForFunction(() => document.body.textContent, null, { timeout: 60_000 })).jsonValue();
  }

  test("works under Vite's dev server, with no configuration", async () => {
    expect(await play(await (await createServer(config)).listen())).toBe(PLAYED);
  });

  test('works when built by Vite', async () => {
    await build(config);
    expect(await play(await preview(config))).toBe(PLAYED);
  });

  test('has its calls rejected if the worker cannot be loaded', async () => {
    await build(config);
    const loseFile = (page) => page.route('**/thread-browser*', (route) => route.fulfill({ status: 404 }));
    expect(await play(await preview(config), loseFile)).toContain('The pathfinding worker could not be loaded');
  });
});
