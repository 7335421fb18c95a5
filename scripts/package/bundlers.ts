// One program, which uses the worker, is built in each way that users build theirs. All must come to the same hash.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import type { Browser } from 'playwright-core';
import { build, preview } from 'vite';
import webpack from 'webpack';
import { visit } from './checks.js';
import { node } from './programs.js';

/** A folder in which the package is installed, and the hash that the program gives in Node. */
export interface Trial {
  readonly folder: string;
  readonly browser: Browser;
  readonly hash: string;
}

const PAGE_SOURCES = ['in-page.ts', 'page.ts', 'shared.ts'];

const viteConfig = (root: string) => ({ root, configFile: false, logLevel: 'error' }) as const;

/** Serves a folder as plain files while `use` runs. */
async function serve(root: string, outDir: string, use: (address: string) => Promise<void>): Promise<void> {
  const options = { host: '127.0.0.1', port: 0, cors: true };
  const server = await preview({ ...viteConfig(root), appType: 'mpa', build: { outDir }, preview: options });
  await use(server.resolvedUrls?.local[0] ?? '').finally(() => server.close());
}

const resultAt = (browser: Browser, address: string): Promise<unknown> => visit(browser, address, 'window.result');

function writePage(folder: string, script: string): void {
  writeFileSync(join(folder, 'index.html'), `<link rel="icon" href="data:,">${script}`);
}

/** The page's sources as JavaScript, in a folder of their own. */
async function stripTypes(folder: string, outdir: string): Promise<void> {
  await esbuild.build({ absWorkingDir: folder, entryPoints: PAGE_SOURCES, outdir, format: 'esm' });
}

/** Bundles the server with the package left outside, and then with the package and its thread inside. */
export async function hashInNode(folder: string): Promise<string> {
  await build({ ...viteConfig(folder), build: { ssr: 'in-node.ts', outDir: 'for-node' } });
  const hash = await node(['for-node/in-node.js'], folder);
  assert.match(hash, /^[0-9a-f]{16}$/);
  const entryPoints = { server: 'in-node.ts', thread: 'gridwits/worker-thread.js' };
  const options = { absWorkingDir: folder, bundle: true, platform: 'node', format: 'esm' } as const;
  await esbuild.build({ ...options, entryPoints, outdir: 'whole-server' });
  assert.equal(await node(['whole-server/server.js', join(folder, 'whole-server/thread.js')], folder), hash);
  return hash;
}

export async function checkVite({ folder, browser, hash }: Trial): Promise<void> {
  await build(viteConfig(folder));
  await serve(folder, 'dist', async (address) => assert.equal(await resultAt(browser, address), hash));
}

export async function checkWebpack({ folder, browser, hash }: Trial): Promise<void> {
  await stripTypes(folder, 'plain');
  const path = join(folder, 'by-webpack');
  const compiler = webpack({
    mode: 'production',
    context: folder,
    entry: './plain/in-page.js',
    output: { path },
    performance: false,
  });
  const stats = await promisify(compiler.run.bind(compiler))();
  assert.ok(stats && !stats.hasErrors() && !stats.hasWarnings(), stats?.toString('errors-warnings'));
  writePage(path, '<script src="main.js"></script>');
  await serve(folder, path, async (address) => assert.equal(await resultAt(browser, address), hash));
}

/**
 * esbuild leaves a worker's file behind, so the page hands over its address. Without that, the error says what to do.
 */
export async function checkEsbuild({ folder, browser, hash }: Trial): Promise<void> {
  for (const format of ['esm', 'iife'] as const) {
    const outdir = join(folder, `by-esbuild-${format}`);
    const entryPoints = { game: 'in-page.ts', thread: 'gridwits/worker-thread.js' };
    await esbuild.build({ absWorkingDir: folder, entryPoints, bundle: true, format, outdir, logLevel: 'error' });
    writePage(outdir, `<script ${format === 'esm' ? 'type="module" ' : ''}src="game.js"></script>`);
    await serve(folder, outdir, async (address) => {
      assert.equal(await resultAt(browser, `${address}?worker=thread.js`), hash);
      const page = await browser.newPage();
      await page.goto(address);
      assert.match(String(await (await page.waitForFunction('window.result')).jsonValue()), /as the option 'url'/);
      await page.close();
    });
  }
}

/** The browser builds, from the page's own site and from another, as from a CDN. */
export async function checkNoBundler({ folder, browser, hash }: Trial): Promise<void> {
  const site = join(folder, 'unbundled');
  await serve(folder, '.', (own) =>
    serve(folder, '.', async (other) => {
      for (const host of [own, other]) {
        await stripTypes(folder, site);
        for (const path of PAGE_SOURCES.map((name) => join(site, name.replace('.ts', '.js')))) {
          const toUrl = (_: string, name = 'gridwits') => `"${host}node_modules/gridwits/dist/browser/${name}.js"`;
          writeFileSync(path, readFileSync(path, 'utf8').replace(/"gridwits(?:\/(\w+))?"/g, toUrl));
        }
        writePage(site, '<script type="module" src="in-page.js"></script>');
        assert.equal(await resultAt(browser, `${own}unbundled/`), hash);
      }
    }),
  );
}
