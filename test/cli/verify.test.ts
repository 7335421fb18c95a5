import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sharedFolder } from '../support/shared-files.js';
import { commandIn } from './command.js';

const row = (map, rest) => `0\tmaps/x/${map}\t${rest.replaceAll(' ', '\t')}\n`;
const { folder, run, json } = commandIn({
  'a.map': 'type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n',
  'good.scen': `version 1\n${row('a.map', '4 2 0 0 1 1 1.41')}`,
  'bad.scen': `version 1\n${row('a.map', '4 2 0 0 1 1 1.43')}${row('a.map', '4 2 0 0 3 0 3')}${row('a.map', '4 2 0 0 0 0 0')}`,
  'lost.scen': `version 1\n${row('b.map', '4 2 0 0 1 0 1')}`,
  'misfit.scen': `version 1\n${row('a.map', '5 2 0 0 1 0 1')}`,
});

test('it passes right lengths, and fails on wrong ones by line', () => {
  expect(run('verify good.scen')).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining('1 of 1 query'),
  });
  const { status, stdout } = run('verify good.scen bad.scen');
  expect(status).toBe(1);
  expect(stdout).toContain('line 2: 0,0 to 1,1 should cost 1.43; got 1.41421');
  expect(stdout).toContain('line 3: 0,0 to 3,0 should cost 3; got unreachable');
  expect(json('verify bad.scen')).toMatchObject({ ok: false, queries: 3, passed: 1, failed: 2 });
});

test('a missing or different map is named', () => {
  expect(run('verify lost.scen').stderr).toContain('lost.scen, line 2: its map "maps/x/b.map" is not beside it');
  expect(run('verify lost.scen --map a.map').status).toBe(0);
  expect(run('verify misfit.scen').stderr).toContain('line 2: the row is for a map of 5×2, but a.map is 4×2');
});

const maps = sharedFolder('maps');
if (maps) {
  test('the benchmark scenarios pass: every row, or every 50th where a map gives a search nothing to jump over', () => {
    const names = readdirSync(maps).filter((name) => name.endsWith('.scen'));
    const slow = names.filter((name) => /^(maze\d+-1-|random)/.test(name));
    const result = json('verify', ...names.filter((name) => !slow.includes(name)).map((name) => `${maps}/${name}`));
    expect([result.ok, result.failed, result.files.length]).toEqual([true, 0, names.length - slow.length]);
    for (const name of slow) {
      const lines = readFileSync(`${maps}/${name}`, 'utf8').split('\n');
      writeFileSync(`${folder}/${name}`, lines.filter((_, line) => line % 50 === 0).join('\n'));
      expect(json(`verify ${name} --map`, `${maps}/${name.replace('.scen', '')}`)).toMatchObject({ ok: true });
    }
  });
}
