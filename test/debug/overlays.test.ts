import { fileURLToPath } from 'node:url';
import { Grid, Projection } from 'gridwits';
import { Overlays } from 'gridwits/debug';
import type { Browser, Page } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findBrowser } from '../support/browser.js';

const launch = findBrowser();
const ROWS = ['....#..', '.#..#..', '....#..'];

describe.runIf(launch)('overlays on a real canvas', () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    const lib = { entry: fileURLToPath(new URL('library.ts', import.meta.url)), name: 'library', formats: ['iife'] };
    const [{ output }] = await build({
      configFile: false,
      logLevel: 'silent',
      build: { lib, write: false, minify: false },
    });
    browser = await launch();
    page = await browser.newPage();
    await page.addScriptTag({ content: output[0].code });
  });
  afterAll(() => browser?.close());

  /**
   * Draws under a camera, on tiles that are not square and not at the origin. Gives the map with a letter for each
   * colour that the middles of its cells then have, and requires that the context and the world are as they were.
   */
  async function picture(draw, rows = ROWS) {
    const { letters, untouched } = await page.evaluate(
      ([source, rows]) => {
        const grid = library.Grid.fromRows(rows);
        const world = new library.World(grid, { tileSize: { width: 20, height: 16 }, origin: { x: 30, y: -8 } });
        const bot = world.spawn({ at: { x: 0, y: 0 }, speed: 0.1, behavior: library.goTo({ x: 3, y: 0 }) });
        world.checkpoints.add({ at: { x: 5, y: 1 }, direction: 'down', role: 'scout' });
        world.step();
        const context = new OffscreenCanvas(400, 200).getContext('2d', { willReadFrequently: true });
        context.setTransform(2, 0, 0, 2, -40, 24);
        const state = () =>
          [context.getTransform(), context.globalAlpha, context.fillStyle, context.lineWidth, world.hash()].join();
        const before = state();
        const given = {
          ...library,
          overlays: new library.Overlays(context, world),
          grid,
          world,
          bot,
          finder: bot.finder,
        };
        new Function(`return ${source}`)()(given);
        const colors = ['0,0,0,0'];
        const letterAt = (x, y) => {
          const color = context.getImageData(40 + 40 * x, 24 + 32 * y, 1, 1).data.join();
          if (!colors.includes(color)) colors.push(color);
          return '.abcdefghijklmnop'[colors.indexOf(color)];
        };
        return {
          letters: rows.map((row, y) => [...row].map((_, x) => letterAt(x, y)).join('')),
          untouched: state() === before,
        };
      },
      [`${draw}`, rows],
    );
    expect(untouched).toBe(true);
    return letters;
  }
  const marked = async (draw, rows) => (await picture(draw, rows)).map((row) => row.replace(/\w/g, '*'));

  test('cones stop at walls, and a noise goes round them', async () => {
    const paint = (name) => `({ overlays, grid, World }) => {
      const world = new World(grid);
      world.spawn({ at: { x: 0, y: 1 }, facing: 'right', senses: { sight: 5, cone: 60, hearing: 9 } });
      world.noise({ x: 0, y: 0 }, { range: 3 });
      world.step();
      overlays.${name}(${name === 'noises' ? 'world' : 'world.bots'});
    }`;
    const rows = ['.#.....', '...#...', '.#.....'];
    expect(await marked(paint('cones'), rows)).toEqual(['...**..', '***....', '...**..']);
    expect(await marked(paint('noises'), rows)).toEqual(['*......', '***....', '*......']);
  });

  test('the cone of a bot that moves freely lies along its true angle', async () => {
    const paint = `({ overlays, grid, World, freeMovement }) => {
      const world = new World(grid);
      const bot = world.spawn({ at: { x: 0, y: 0 }, movement: freeMovement(), senses: { sight: 9, cone: 2 } });
      bot.lookAt({ x: 6, y: 2 });
      overlays.cones(world.bots);
    }`;
    expect(await marked(paint, ['.......', '.......', '.......'])).toEqual(['*......', '...*...', '......*']);
  });

  test('walls and expensive ground', async () => {
    expect(await picture(({ overlays }) => overlays.walls(), ['.#5...', '5.#...'])).toEqual(['.ab...', 'b.a...']);
  });

  test('heat has a colour for each distance, as far as the limit', async () => {
    const heat = ({ overlays, finder }) => overlays.heat(finder.field({ x: 0, y: 0 }), { limit: 3 });
    expect(await picture(heat)).toEqual(['abcd...', 'b.d....', 'cd.....']);
  });

  test('regions are those of the body, and territories those of the goals', async () => {
    expect(await picture(({ overlays, finder }) => overlays.regions(finder))).toEqual([
      'aaaa.bb',
      'a.aa.bb',
      'aaaa.bb',
    ]);
    const large = ({ overlays, grid, Pathfinder }) => overlays.regions(new Pathfinder(grid, { size: 2 }));
    expect(await picture(large)).toEqual(['..a..b.', '..a..b.', '.......']);
    const owners = ({ overlays, finder }) =>
      overlays.territories(
        finder.field([
          { x: 0, y: 0 },
          { x: 3, y: 0 },
        ]),
      );
    expect(await picture(owners)).toEqual(['aabb...', 'a.bb...', 'aabb...']);
  });

  test('danger falls off in squares', async () => {
    const danger = ({ overlays, world, dangerMap }) => {
      const dangers = dangerMap(world, 'bots');
      overlays.danger((x, y) => dangers[y * world.grid.width + x]);
    };
    expect(await picture(danger)).toEqual(['abc....', 'bbc....', 'ccc....']);
  });

  test('sight stops at walls', async () => {
    const sight = ({ overlays }) => overlays.sight({ x: 0, y: 0 });
    expect(await marked(sight, ['..#...', '###...'])).toEqual(['**....', '......']);
  });

  test('routes, paths, bodies and checkpoints lie on their cells', async () => {
    expect(await marked(({ overlays, bot }) => overlays.routes([bot]))).toEqual(['****...', '.......', '.......']);
    const path = ({ overlays, finder }) => overlays.path(finder.findPath({ x: 0, y: 0 }, { x: 0, y: 2 }));
    expect(await marked(path)).toEqual(['*......', '*......', '*......']);
    const none = ({ overlays, finder }) => overlays.path(finder.findPath({ x: 0, y: 0 }, { x: 6, y: 2 }));
    expect(await marked(none)).toEqual(['.......', '.......', '.......']);
    const both = ({ overlays, world }) => [overlays.bodies(world.bots), overlays.checkpoints(world.checkpoints)];
    expect(await marked(both)).toEqual(['*......', '.....*.', '.......']);
    const wide = ({ overlays, world }) => overlays.checkpoints(world.checkpoints, { size: { width: 3, height: 1 } });
    expect(await marked(wide)).toEqual(['.......', '......*', '.......']);
  });

  /** Draws on a new canvas with 40 pixels to a cell, and tells for each of some pixels whether it was painted. */
  const painted = (shape, placing, draw, pixels) =>
    page.evaluate(
      ([shape, placing, source, pixels]) => {
        const grid = library.Grid.from({ width: 5, height: 4, ...shape });
        const context = new OffscreenCanvas(300, 200).getContext('2d', { willReadFrequently: true });
        const overlays = new library.Overlays(context, { grid, tileSize: 40, ...placing });
        new Function(`return ${source}`)()({ ...library, overlays, grid });
        return pixels.map(([x, y]) => context.getImageData(x, y, 1, 1).data[3] > 0);
      },
      [shape, placing, `${draw}`, pixels],
    );

  test.each([
    [{ layout: 'odd-r' }, {}],
    [{ layout: 'even-q' }, {}],
    [{ layout: 'even-r' }, { tileSize: { width: 48, height: 36 }, hexSide: 8 }],
    [{}, { projection: 'isometric', tileSize: { width: 60, height: 30 }, origin: { x: 130, y: 0 } }],
  ])('on %j with %j, a tint covers just the pixels that the projection gives to its cell', async (shape, placing) => {
    const projection = new Projection(Grid.from({ width: 5, height: 4, ...shape }), { tileSize: 40, ...placing });
    const isInside = (x, y) => `${Object.values(projection.pixelToCell({ x, y }))}` === '1,1';
    const isSure = ([x, y]) =>
      [-1, 2].every((dx) => [-1, 2].every((dy) => isInside(x + dx, y + dy) === isInside(x, y)));
    const pixels = Array.from({ length: 2400 }, (_, at) => [(at % 60) * 3, Math.floor(at / 60) * 3]).filter(isSure);
    const wall = ({ overlays, grid }) => [grid.set(1, 1, 'wall'), overlays.walls()];
    expect(await painted(shape, placing, wall, pixels)).toEqual(pixels.map(([x, y]) => isInside(x, y)));
  });

  test('small hexes are tinted as shifted bricks', async () => {
    const wall = ({ overlays, grid }) => [grid.set(1, 1, 'wall'), overlays.walls()];
    const row = [9, 13, 18, 22].map((x) => [x, 11]);
    expect(await painted({ layout: 'odd-r' }, { tileSize: 8 }, wall, row)).toEqual([false, true, true, false]);
  });

  test('thin walls lie on their edges, on both sides of a seam, and a cost layer on its cells', async () => {
    const draw = ({ overlays, grid }) => {
      grid.setEdge({ x: 1, y: 1 }, { x: 1, y: 2 }, 'wall');
      grid.setEdge({ x: 4, y: 0 }, { x: 0, y: 0 }, 'wall');
      grid.costLayer('threat').set(3, 3, 2);
      overlays.walls();
      overlays.costLayer('threat');
    };
    const pixels = [
      [60, 80],
      [2, 20],
      [197, 20],
      [140, 140],
      [60, 60],
      [80, 60],
      [2, 60],
    ];
    expect(await painted({ wrap: 'x' }, {}, draw, pixels)).toEqual([true, true, true, true, false, false, false]);
  });

  test('a path is not drawn across the map where it takes a seam or a link', async () => {
    const pixels = [
      [2, 60],
      [100, 60],
      [197, 60],
    ];
    const path = ({ overlays, grid, Pathfinder }) => {
      if (!grid.wrap) grid.link({ x: 0, y: 1 }, { x: 4, y: 1 });
      overlays.path(new Pathfinder(grid).findPath({ x: 0, y: 1 }, { x: 4, y: 1 }));
    };
    expect(await painted({ wrap: 'x' }, {}, path, pixels)).toEqual([true, false, true]);
    expect(await painted({}, {}, path, pixels)).toEqual([false, false, false]);
    const links = ({ overlays, grid }) => [grid.link({ x: 0, y: 1 }, { x: 4, y: 1 }), overlays.links()];
    expect(
      await painted({}, {}, links, [
        [100, 45],
        [100, 60],
        [20, 70],
      ]),
    ).toEqual([true, false, true]);
  });

  test('arrows point to the goal, numbers are distances, and only the cells in view are read', async () => {
    const seen = await page.evaluate(() => {
      const grid = library.Grid.from({ width: 1024, height: 1024 });
      const context = new OffscreenCanvas(60, 20).getContext('2d');
      const [texts, tips, reads] = [[], [], new Set()];
      context.fillText = (text) => texts.push(text);
      context.lineTo = (x, y) => tips.push([x, y]);
      context.setTransform(20, 0, 0, 20, -10_000, -10_000);
      const overlays = new library.Overlays(context, { grid });
      const field = new library.Pathfinder(grid).field({ x: 501, y: 500 });
      overlays.numbers(field);
      overlays.arrows(field);
      overlays.danger((x, y) => reads.add(`${x},${y}`).size);
      return { texts, tips: tips.filter(([, y]) => y === 500.5).map(([x]) => x.toFixed(2)), reads: [...reads] };
    });
    expect(seen).toEqual({
      texts: ['1', '0', '1'],
      tips: ['500.61', '502.39'],
      reads: ['500,500', '501,500', '502,500'],
    });
  });
});

test('misuse is named', () => {
  const [context, grid] = [{ getTransform() {} }, Grid.fromRows(ROWS)];
  expect(() => new Overlays(null, { grid })).toThrow(/context is null/);
  expect(() => new Overlays(context, grid)).toThrow(/map is .*expected a world, a level/);
  expect(() => new Overlays(context, { grid, tileSize: 0 })).toThrow(/tileSize is 0/);
  expect(() => new Overlays(context, { grid }, { theme: 'blue' })).toThrow(/theme is "blue"/);
  expect(() => new Overlays(context, { grid }).costLayer('threat')).toThrow(/name is "threat".*it has none/);
  expect(() => new Overlays(context, { grid }).heat(undefined, { max: 3 })).toThrow(/no option "max"/);
});
