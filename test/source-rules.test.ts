import { expect, test } from 'vitest';
import { findFaults } from '../scripts/source-rules.js';

const faults = (files) => findFaults(new Map(Object.entries(files)));

test('a lower layer may import a higher one', () => {
  expect(faults({ 'src/world/a.ts': "import { b } from '../grid/b.js';\n// Math.random ** Date" })).toEqual([]);
});

test.each([
  ['src/grid/a.ts', "import type { B } from '../world/b.js';", 'may not import'],
  ['src/search/a.ts', "import {\n  b,\n} from '../field/b.js';", 'may not import'],
  ['src/formats/a.ts', "export { b } from '../world/b.js';", 'may not import'],
  ['src/heap.ts', "import { b } from './grid/b.js';", 'may not import'],
  ['src/games/a.ts', "import fs from 'node:fs';", 'may import node:fs'],
  ['src/extra/a.ts', '', 'no layer'],
  ['bench/a.ts', "import { b } from '../src/grid/b.js';", 'public entry point'],
  ['src/world/a.ts', 'const a = Math.hypot(1, 2);', 'every engine'],
  ['src/world/a.ts', 'const a = 2 ** 3;', 'every engine'],
  ['src/world/a.ts', 'const a = Date.now();', 'clock'],
  ['src/world/a.ts', 'let count = 0;', 'module state'],
  ['src/world/a.ts', 'const scratch = new Int32Array(8);', 'module state'],
])('%s may not hold %j', (path, text, reason) => {
  expect(faults({ [path]: text })).toEqual([expect.stringContaining(reason)]);
});

test('a cycle is named', () => {
  const files = { 'src/grid/a.ts': "import './b.js';", 'src/grid/b.ts': "import './a.js';" };
  expect(faults(files)).toEqual(['cycle: src/grid/a.ts -> src/grid/b.ts -> src/grid/a.ts']);
});
