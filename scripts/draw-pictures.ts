// Draws the manual's pictures into docs/images, in Chromium. Run it after a change to the overlays, a scene or the
// tutorial.
import { cpSync, readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { browserLauncher } from '../test/support/browser.js';
import { codeBlocks, readPage } from './manual.js';
import { saveBlock } from './package/tutorial.js';
import { drawPlayground } from './pictures/playground.js';

const FOLDER = '.tmp/pictures';
const STYLE = `<!doctype html><style>
  body { display: grid; gap: 14px 18px; width: max-content; margin: 0; padding: 16px }
  body { background: #10141d; color: #e9eefb; font: 14px sans-serif; text-align: center }
  body:has(figure + figure) { grid-template-columns: auto auto }
  figure { margin: 0 }
  canvas { display: block; margin: 0 auto 6px }
</style>`;

const launch = browserLauncher();
if (typeof launch === 'string') throw new Error(launch);
const browser = await launch();
const page = await browser.newPage({ deviceScaleFactor: 2 });

function bundle(entry: string, format: 'iife' | 'esm'): string {
  const options = { bundle: true, write: false, tsconfig: 'tsconfig.json', define: { 'process.argv': '[]' } } as const;
  return buildSync({ ...options, entryPoints: [entry], format }).outputFiles[0].text;
}

async function drawScenes(): Promise<void> {
  await page.addScriptTag({ content: bundle('scripts/pictures/scenes.ts', 'iife') });
  for (const name of await page.evaluate<string[]>('Object.keys(scenes)')) {
    await page.setContent(STYLE);
    await page.evaluate(`scenes['${name}']()`);
    await page.locator('body').screenshot({ path: `docs/images/${name}.png` });
  }
}

/** The tutorial's finished game, after half a second. Its files are answered from here, with no server. */
async function drawTutorial(): Promise<void> {
  cpSync('examples/tutorial', FOLDER, { recursive: true });
  for (const block of codeBlocks(readPage('docs/tutorial.md'))) saveBlock(FOLDER, block);
  await page.route('**', (route) => {
    const path = FOLDER + new URL(route.request().url()).pathname;
    if (!path.endsWith('.js')) return route.fulfill({ body: readFileSync(path) });
    return route.fulfill({ body: bundle(path, 'esm'), contentType: 'text/javascript' });
  });
  await page.goto('http://localhost/index.html');
  await page.waitForFunction('window.world?.tick > 30');
  await page.locator('canvas').screenshot({ path: 'docs/images/tutorial.png' });
}

await drawScenes()
  .then(drawTutorial)
  .then(() => drawPlayground(browser, 'docs/images/playground.png'))
  .finally(() => browser.close());
