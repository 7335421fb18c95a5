// The built-in behaviours and the games must be programs that a user could have written. So each of those folders is
// compiled as a user's code is: against the entry points' declarations, from which the internal members are stripped.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';

const ROOT = resolve(import.meta.dirname, '..');
const ENTRY_POINTS = ['index.js', 'toolkit/index.js', 'formats/index.js'];
let work = '';

const tsc = (...args) => {
  const { stdout, stderr, status } = spawnSync('npx', ['tsc', ...args], { cwd: ROOT, encoding: 'utf8' });
  return status === 0 ? '' : stdout + stderr || 'tsc failed';
};

beforeAll(() => {
  mkdirSync(join(ROOT, '.tmp'), { recursive: true });
  work = mkdtempSync(join(ROOT, '.tmp', 'public-names-'));
  expect(tsc('-p', 'tsconfig.build.json', '--emitDeclarationOnly', '--outDir', join(work, 'dist'))).toBe('');
  writeFileSync(join(work, 'public.ts'), ENTRY_POINTS.map((file) => `export * from './dist/${file}';`).join('\n'));
});

afterAll(() => rmSync(work, { recursive: true }));

/**
 * The compiler's errors for a folder of `src` and some extra files, when every import that leaves it leads to the entry
 * points.
 */
function errorsAsUserCode(name, extraFiles = {}) {
  const folder = join(mkdtempSync(join(work, 'user-')), name);
  cpSync(join(ROOT, 'src', name), folder, { recursive: true });
  for (const [file, text] of Object.entries(extraFiles)) writeFileSync(join(folder, file), text);
  for (const file of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.ts'))) {
    const path = join(folder, file);
    const text = readFileSync(path, 'utf8').replace(/(?<=from ')\.[^']*/g, (target) =>
      resolve(dirname(path), target).startsWith(folder + sep)
        ? target
        : relative(dirname(path), join(work, 'public.js')),
    );
    writeFileSync(path, text);
  }
  const config = {
    extends: join(ROOT, 'tsconfig.build.json'),
    compilerOptions: { noEmit: true, rootDir: work },
    include: ['.'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  return tsc('-p', folder);
}

test.each(['behaviors', 'games'])('src/%s uses only names and members that users have', (name) => {
  expect(errorsAsUserCode(name)).toBe('');
});

test('an internal name and an internal member are both found', () => {
  const errors = errorsAsUserCode('behaviors', {
    'name.ts': "export { Arcs } from '../graph/graph.js';",
    'member.ts':
      "import type { Grid } from '../grid/grid.js';\nexport const isHex = ({ geometry }: Grid) => geometry.hex;",
  });
  expect(errors).toMatch(/name\.ts.*Arcs/);
  expect(errors).toMatch(/member\.ts.*geometry/);
});
