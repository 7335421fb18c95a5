// Plays the pinned worlds from a minified build in V8, SpiderMonkey and JavaScriptCore. Run it after a build.
import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { bundle, ROOT } from './bundle.js';

const MARK = 'hashes: ';
const TIMEOUT_MS = 180_000;
/** Firefox lets the page write to the terminal, takes as long as it needs, and looks up no host. */
const PREFERENCES = {
  'browser.dom.window.dump.enabled': true,
  'dom.max_script_run_time': 0,
  'network.dns.disabled': true,
};
const PROGRAM = `
  import { playPinned } from ${JSON.stringify(join(ROOT, 'test/engines/pinned.ts'))};
  let result;
  try { result = playPinned(); } catch (error) { result = { error: String(error) }; }
  (globalThis.dump ?? globalThis.print ?? console.log)('${MARK}' + JSON.stringify(result) + '\\n');`;

/** Runs a program until it has printed its hashes. */
function hashesFrom(command: string, parts: readonly string[]): Promise<Record<string, string>> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, parts, { stdio: ['ignore', 'pipe', 'ignore'], timeout: TIMEOUT_MS });
    let hashes: Record<string, string> | undefined;
    createInterface(child.stdout).on('line', (line) => {
      if (!line.startsWith(MARK)) return;
      hashes = JSON.parse(line.slice(MARK.length));
      child.kill();
    });
    child.on('error', () =>
      reject(new Error(`${command} could not be started; install it, or set FIREFOX_PATH or JSC_PATH`)),
    );
    child.on('close', () => (hashes ? resolve(hashes) : reject(new Error(`${command} printed no hashes`))));
  });
}

const pinned: Record<string, string> = JSON.parse(readFileSync(join(ROOT, 'test/engines/hashes.json'), 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'gridwits-engines-'));
try {
  const [script, page] = [join(folder, 'pinned.js'), join(folder, 'pinned.html')];
  const preferences = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(script, await bundle(PROGRAM, 'iife'));
  writeFileSync(page, '<!doctype html><meta charset="utf-8"><script src="pinned.js"></script>');
  writeFileSync(join(folder, 'user.js'), preferences.join(''));
  const { FIREFOX_PATH = 'firefox-esr', JSC_PATH = 'jsc' } = process.env;
  const engines: [string, string, string[]][] = [
    ['V8', process.execPath, [script]],
    ['SpiderMonkey', FIREFOX_PATH, ['--headless', '--no-remote', '--profile', folder, pathToFileURL(page).href]],
    ['JavaScriptCore', JSC_PATH, [script]],
  ];
  for (const [engine, command, parts] of engines) {
    const hashes = await hashesFrom(command, parts).catch((error: Error): typeof pinned => ({ error: error.message }));
    const wrong = Object.keys(pinned).filter((name) => hashes[name] !== pinned[name]);
    const faults = hashes.error ?? wrong.map((name) => `${name} is ${hashes[name]}, not ${pinned[name]}`).join('; ');
    console.log(`${engine}: ${faults ? `FAILED: ${faults}` : `as pinned: ${Object.keys(pinned).join(', ')}`}`);
    if (faults) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
