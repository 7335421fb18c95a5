import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bundle } from '../../scripts/bundle.js';
import { findBrowser } from '../support/browser.js';
import { tiledMap, tileLayer, tileset } from './samples.js';

const ROWS = ['11111', '12221', '12121', '11111'];
const launch = findBrowser();

/**
 * Runs in the page. Draws a map whose tile 1 is red and tile 2 green, and gives the colour under a bot on each cell.
 */
async function draw({ map, place, collision, options }) {
  const { tilewidth: width, tileheight: height } = map;
  const art = Object.assign(document.createElement('canvas'), { width: width * 2, height });
  const pen = art.getContext('2d');
  // A small diamond in the middle of each tile, so that only a bot at the very centre stands on it.
  for (const [index, color] of ['#f00', '#0f0'].entries()) {
    const [x, y] = [(index + 0.5) * width, height / 2];
    pen.fillStyle = color;
    pen.fill(new Path2D(`M${x - 5} ${y}L${x} ${y - 5}L${x + 5} ${y}L${x} ${y + 5}Z`));
  }
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.CANVAS,
      width: 600,
      height: 500,
      banner: false,
      audio: { noAudio: true },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  try {
    scene.textures.addCanvas('art', art);
    scene.cache.tilemap.add('map', { format: Phaser.Tilemaps.Formats.TILED_JSON, data: map });
    const tilemap = scene.make.tilemap({ key: 'map' });
    const layer = tilemap.createLayer(0, tilemap.addTilesetImage('art'), place.x, place.y);
    layer
      .setScale(place.scaleX ?? 1, place.scaleY ?? 1)
      .setAngle(place.angle ?? 0)
      .setSkipCull(true);
    if (place.container) scene.add.container(30, 20, [layer]).setScale(place.container);
    if (collision) layer.setCollision(collision);
    const { grid, tileSize, origin, projection } = gridwits.readPhaserLayer(layer, options);
    const world = new gridwits.World(grid, { tileSize, origin, projection });
    await new Promise((resolve) => scene.game.events.once('postrender', resolve));
    const cells = Array.from({ length: grid.height }, (_, y) =>
      Array.from({ length: grid.width }, (_, x) => ({ x, y })),
    );
    const colorAt = (cell) => {
      const { x, y } =
        grid.get(cell.x, cell.y) === 'wall' ? world.projection.cellToPixel(cell) : world.spawn({ at: cell });
      const [red, green] = scene.game.context.getImageData(x, y, 1, 1).data;
      return red > 200 ? 1 : green > 200 ? 2 : 0;
    };
    const rowsBy = (read) => cells.map((row) => row.map(read).join(''));
    return { colors: rowsBy(colorAt), walls: rowsBy(({ x, y }) => (grid.get(x, y) === 'wall' ? 1 : 2)) };
  } catch (error) {
    return { error: error.message };
  } finally {
    scene.game.destroy(true);
  }
}

describe.runIf(launch)('a Phaser layer', () => {
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    const source = `import { World } from 'gridwits'; import { readPhaserLayer } from 'gridwits/formats';
      window.gridwits = { World, readPhaserLayer };`;
    browser = await launch();
    page = await browser.newPage();
    await page.addScriptTag({ content: readFileSync('node_modules/phaser/dist/phaser.min.js', 'utf8') });
    await page.addScriptTag({ content: await bundle(source, 'iife') });
  });
  afterAll(() => browser?.close());

  function show(header, place, more = { collision: [1] }, marks = {}) {
    const { tilewidth = 32, tileheight = 32 } = header;
    const set = {
      ...tileset(marks),
      name: 'art',
      image: 'art.png',
      imagewidth: tilewidth * 2,
      imageheight: tileheight,
      tilewidth,
      tileheight,
      margin: 0,
      spacing: 0,
    };
    const layer = tileLayer('ground', ROWS, { x: 0, y: 0, opacity: 1, visible: true });
    const map = tiledMap([layer], { version: 1.8, ...header, tilewidth, tileheight, tilesets: [set] });
    return page.evaluate(draw, { map, place, ...more });
  }
  const hexagonal = (staggeraxis, staggerindex) => ({
    orientation: 'hexagonal',
    hexsidelength: 12,
    staggeraxis,
    staggerindex,
  });

  test.each([
    ['moved', {}, { x: 37, y: 21 }],
    ['scaled', {}, { x: 10, y: 5, scaleX: 2.5, scaleY: 2.5 }],
    [
      'of tiles that are not square, stretched',
      { tilewidth: 40, tileheight: 16 },
      { x: 3, y: 50, scaleX: 1.5, scaleY: 3 },
    ],
    ['rotated', {}, { x: 200, y: 40, angle: 30 }],
    ['in a scaled container', {}, { x: 10, y: 5, container: 2 }],
    ['isometric', { orientation: 'isometric', tilewidth: 64 }, { x: 200, y: 30, scaleX: 1.5, scaleY: 1.5 }],
    ...['x', 'y'].flatMap((axis) =>
      ['odd', 'even'].map((index) => [
        `hexagonal, ${index} ${axis}`,
        hexagonal(axis, index),
        { x: 60, y: 60, scaleX: 2, scaleY: 2 },
      ]),
    ),
  ])('%s: the cells are where Phaser draws them', async (_, header, place) => {
    expect(await show(header, place)).toEqual({ colors: ROWS, walls: ROWS });
  });

  test('before collision is set, the usual properties or a selection give the walls', async () => {
    expect((await show({}, { x: 0, y: 0 }, {}, { collides: true })).walls).toEqual(ROWS);
    expect((await show({}, { x: 0, y: 0 }, { options: { walls: { tile: 1 } } })).walls).toEqual(ROWS);
  });

  test('with nothing to go by it is refused, and does not open as all floor', async () => {
    expect((await show({}, { x: 0, y: 0 }, {})).error).toMatch(/not known what is wall.*tile: 1/s);
  });
});
