import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** A scratch folder with these files, and a way to run the built command in it under a cap on memory and time. */
export function commandIn(files) {
  const folder = mkdtempSync(join(tmpdir(), 'gridwits-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  /** The words of `line`, and then `more` as they are. */
  const run = (line, ...more) => {
    const words = ['--max-old-space-size=256', MAIN, ...line.split(' '), ...more];
    const { status, stdout, stderr } = spawnSync(process.execPath, words, {
      cwd: folder,
      encoding: 'utf8',
      timeout: 100_000,
    });
    return { status, stdout, stderr };
  };
  return { folder, run, json: (line, ...more) => JSON.parse(run(line, ...more, '--json').stdout) };
}
