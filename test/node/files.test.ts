import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { writeWholeFile } from '../../src/node/files.js';
import { loadLevel } from '../../src/node/index.js';
import { rowsOf, tiledMap, tileLayer, tileset } from '../formats/samples.js';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'gridwits-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

test('a level is loaded by path or URL, with its tileset', async () => {
  mkdirSync(join(folder, 'my maps'));
  const path = join(folder, 'my maps', 'a.tmj');
  writeFileSync(path, JSON.stringify(tiledMap([tileLayer('ground', ['12'])], { tilesets: [{ source: '../a.tsj' }] })));
  await expect(loadLevel(path)).rejects.toThrow(/a\.tmj: cannot read its tileset "..\/a.tsj".*no such file/);
  writeFileSync(join(folder, 'a.tsj'), JSON.stringify(tileset({ collides: true })));
  expect(rowsOf(await loadLevel(path))).toEqual(['#.']);
  expect((await loadLevel(pathToFileURL(path))).files).toHaveLength(2);
});

test('a missing file, a folder and a huge file are refused by name', async () => {
  const path = join(folder, 'a.txt');
  await expect(loadLevel(path)).rejects.toThrow('a.txt: no such file or directory');
  await expect(loadLevel(folder)).rejects.toThrow('it is a folder');
  writeFileSync(path, '');
  truncateSync(path, 200e6);
  await expect(loadLevel(path)).rejects.toThrow('a.txt: it has 200000000 bytes');
});

test('a failed write leaves the old file and nothing else', async () => {
  const path = join(folder, 'a.svg');
  await writeWholeFile(path, 'old');
  await expect(writeWholeFile(path, ['half', 7])).rejects.toThrow('cannot write');
  await expect(writeWholeFile(join(folder, 'none', 'a.svg'), 'new')).rejects.toThrow('no such file or directory');
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['a.svg'], 'old']);
});

test.skipIf(process.platform === 'win32')('writing keeps a link a link', async () => {
  const [path, link] = [join(folder, 'a.svg'), join(folder, 'link.svg')];
  writeFileSync(path, 'old');
  symlinkSync(path, link);
  await writeWholeFile(link, 'new');
  expect([lstatSync(link).isSymbolicLink(), readFileSync(path, 'utf8')]).toEqual([true, 'new']);
});
