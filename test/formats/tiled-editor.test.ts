import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Grid } from 'gridwits';
import { writeTiledImage, writeTiledMap } from 'gridwits/formats';
import { loadLevel } from 'gridwits/node';
import { expect, onTestFinished, test } from 'vitest';
import { objectLayer, open, properties, tiledMap } from './samples.js';

const cellsOf = (grid) =>
  Array.from({ length: grid.height }, (_, y) => Array.from({ length: grid.width }, (_, x) => grid.terrainAt(x, y)));

test('Tiled itself opens a written map, and saves it with nothing lost', async ({ skip }) => {
  const grid = Grid.fromRows(['.#3~..', '>..#..', '......', '##..9.'], {
    legend: { '~': 'water', '>': 'gate' },
    terrains: { water: { cost: Infinity }, gate: { cost: 0.5, enterFrom: ['left'] } },
  });
  const objects = [
    { name: 'hero', x: 12, y: 23, point: true, properties: properties({ lives: 3, brave: true, cry: '<ho>' }) },
    { type: 'den', x: 10, y: 10, width: 30, height: 20 },
  ];
  const { markers } = await open('a', tiledMap([objectLayer('walls', objects)]));
  const options = { markers, tileSize: 16, image: 'tiles.svg' };
  const folder = mkdtempSync(join(tmpdir(), 'gridwits-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'ours.tmj'), writeTiledMap(grid, options));
  writeFileSync(join(folder, 'tiles.svg'), writeTiledImage(grid, options));

  const { error, status, stderr } = spawnSync('tiled', ['--export-map', 'tmx', 'ours.tmj', 'saved.tmx'], {
    cwd: folder,
    env: { ...process.env, QT_QPA_PLATFORM: 'offscreen', XDG_CONFIG_HOME: folder },
    encoding: 'utf8',
    timeout: 60_000,
  });
  skip(error?.code === 'ENOENT' && process.env.CI !== 'true', 'tiled is not installed');
  expect(status, error?.message ?? stderr).toBe(0);
  const saved = await loadLevel(join(folder, 'saved.tmx'));
  expect([cellsOf(saved.grid), saved.markers, saved.tileSize]).toEqual([cellsOf(grid), markers, 16]);
});
