import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { test } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const FLAGS = ['--disable-background-networking', '--disable-component-update', '--disable-sync'];

function candidates(): string[] {
  const { CHROMIUM_PATH, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (CHROMIUM_PATH) return [CHROMIUM_PATH];
  return [
    ...PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    '/opt/google/chrome/chrome',
    ...[PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].flatMap((folder) =>
      folder ? [join(folder, 'Google/Chrome/Application/chrome.exe')] : [],
    ),
  ];
}

/** A function that launches the user's own Chromium or Chrome, headless; or else the reason why there is none. */
export function browserLauncher(): (() => Promise<Browser>) | string {
  const executablePath = candidates().find((path) => existsSync(path));
  if (executablePath) return () => chromium.launch({ executablePath, args: FLAGS });
  return process.env.CHROMIUM_PATH
    ? `CHROMIUM_PATH is ${process.env.CHROMIUM_PATH}, and there is no such file`
    : 'no Chromium or Chrome was found: install one, or set CHROMIUM_PATH';
}

/**
 * The launcher, for tests. Where there is none, this registers a skipped test that says so (a failing one with
 * CI=true) and returns undefined. Call it at the top of a test file:
 *
 *     const launch = findBrowser();
 *     test.runIf(launch)('the page loads', async () => { const browser = await launch(); … });
 */
export function findBrowser(): (() => Promise<Browser>) | undefined {
  const found = browserLauncher();
  if (typeof found !== 'string') return found;
  test('tests in a browser', (context) => {
    if (process.env.CI === 'true') throw new Error(found);
    console.warn(`Skipped: ${found}`);
    context.skip(found);
  });
  return undefined;
}
