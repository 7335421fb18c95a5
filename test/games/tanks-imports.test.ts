import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import * as core from 'gridwits';
import * as formats from 'gridwits/formats';
import { expect, test } from 'vitest';

const GAME = resolve(import.meta.dirname, '../../src/games/tanks');
/** These only word the errors for bad options, and give a game no power that a user lacks. */
const ARGUMENT_CHECKS = resolve(GAME, '../../arguments.js');

test('the tank battle takes from the library only what its entry points give to users', () => {
  const taken = new Set();
  for (const file of readdirSync(GAME, { recursive: true }).filter((name) => name.endsWith('.ts'))) {
    const path = join(GAME, file);
    for (const [, names, from] of readFileSync(path, 'utf8').matchAll(/^import (?!type )([^']+) from '(.+)';/gm)) {
      const target = resolve(path, '..', from);
      if (!relative(GAME, target).startsWith('..') || target === ARGUMENT_CHECKS) continue;
      for (const name of names.replace(/type \w+/g, '').match(/\w+/g)) taken.add(name);
    }
  }
  expect(taken).toContain('defineRules');
  expect([...taken].filter((name) => !(name in core || name in formats))).toEqual([]);
});
