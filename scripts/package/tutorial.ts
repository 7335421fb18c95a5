// Follows docs/tutorial.md as a newcomer would: it runs the commands, saves the files, and plays the game after each
// step.
import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { type CodeBlock, codeBlocks, readPage } from '../manual.js';
import { type Server, shell, startServer } from './programs.js';

const PLACEHOLDER = 'git+file:///path/to/gridwits';
const SERVE = 'npx vite\n';

const until = (page: Page, expression: string): Promise<unknown> => page.waitForFunction(expression);
const hears = (page: Page, text: string): Promise<unknown> => page.getByText(text).waitFor();
const put = (page: Page, x: number, y: number): Promise<unknown> =>
  page.evaluate(`world.team('thief')[0].teleport(world.freeCell({ near: { x: ${x}, y: ${y} } }))`);

/** What the page must do after each step that changes it, by the step's number. */
const PLAY: Record<number, (page: Page) => Promise<unknown>> = {
  // The top-left cell is a wall.
  3: (page) => until(page, "document.querySelector('canvas').getContext('2d').getImageData(9, 9, 1, 1).data[3] > 0"),
  async 4(page) {
    await page.keyboard.down('ArrowRight');
    await until(page, "world.team('thief')[0].cell.x >= 2");
    await page.keyboard.up('ArrowRight');
    await until(page, "world.team('thief')[0].vx === 0");
  },
  5: (page) => until(page, "world.team('guards').filter((bot) => bot.doing === 'patrolling' && bot.vx).length === 3"),
  async 6(page) {
    await put(page, 14, 2);
    await hears(page, 'A guard has seen you!');
    await put(page, 1, 12);
    await hears(page, 'The guard has given up.');
  },
  async 7(page) {
    await put(page, 14, 2);
    await hears(page, 'Caught!');
    await put(page, 20, 2);
    await page.keyboard.down('ArrowRight');
    await hears(page, 'You have the gem!');
  },
};

/** Saves a block whose title names a file, or adds it to that file. Returns whether it had such a title. */
export function saveBlock(folder: string, { info, code }: CodeBlock): boolean {
  const [, name, continued] = /title="([\w.]+)(, continued)?"/.exec(info) ?? [];
  if (name) (continued ? appendFileSync : writeFileSync)(join(folder, name), code);
  return name !== undefined;
}

/** Runs the command of a `console` block. It must print every line that the block shows. */
async function checkConsole(folder: string, code: string): Promise<void> {
  const [command, ...lines] = code.trimEnd().split('\n');
  const printed = await shell(command.slice('$ '.length), folder);
  for (const line of lines) assert.ok(line === '…' || printed.includes(line), `${line}\nis not in\n${printed}`);
}

async function play(browser: Browser, address: string, moves: (page: Page) => Promise<unknown>): Promise<void> {
  const page = await browser.newPage();
  const failure = new Promise<never>((_resolve, reject) => page.on('pageerror', reject));
  const game = page
    .goto(address)
    .then(() => until(page, 'window.world?.tick > 0'))
    .then(() => moves(page));
  await Promise.race([game, failure]).finally(() => page.close());
}

/** `folder` is empty. `tarball` is installed where the tutorial names a git URL. */
export async function followTutorial(folder: string, tarball: string, browser: Browser): Promise<void> {
  const steps = readPage('docs/tutorial.md').split(/^## \d+\. /m);
  assert.equal(steps.length - 1, Math.max(...Object.keys(PLAY).map(Number)), 'the last step is not played');
  let server: Server | undefined;
  try {
    for (const [number, step] of steps.entries()) {
      for (const block of codeBlocks(step)) {
        if (saveBlock(folder, block)) continue;
        if (block.info === 'console') await checkConsole(folder, block.code);
        // Without npx in between, the server is a child that can be ended.
        else if (block.code === SERVE)
          server = await startServer(['node_modules/vite/bin/vite.js', '--port=0'], folder);
        else
          for (const line of block.code.trim().split('\n'))
            await shell(line.replace(PLACEHOLDER, `"${tarball}"`), folder);
      }
      if (!(number in PLAY)) continue;
      assert.ok(server, 'the tutorial has started no server');
      await play(browser, server.address, PLAY[number]);
    }
  } finally {
    await server?.stop();
  }
}
