import { describe, expect, test } from 'vitest';
import { readLevel, WallRuleError } from '../../src/formats/index.js';
import { Random } from '../../src/random.js';
import {
  objectLayer,
  open,
  pack,
  properties,
  rowsOf,
  tiledMap,
  tileLayer,
  tileset,
  tilesOf,
  tmx,
  zstdBlock,
  zstdFrame,
} from './samples.js';

const ROWS = ['#..', '.##'];
const rows = async (map, options) => rowsOf(await open('maps/a.tmj', map, options));

describe('tile data', () => {
  // A flip bit with no tile is no tile.
  const tiles = [0x80000001, 0x10000000, 0, 0, 0xf0000001, 1];

  test.each(['', 'zlib', 'gzip', 'zstd'])('base64 packed with "%s"', async (compression) => {
    const data = pack(tiles, compression);
    expect(await rows(tiledMap([tileLayer('walls', ROWS, { data, compression, encoding: 'base64' })]))).toEqual(ROWS);
    const xml = `<layer name="walls"><data encoding="base64" compression="${compression}">\n ${data}\n</data></layer>`;
    expect(await rows(tmx(3, 2, xml))).toEqual(ROWS);
  });

  test('CSV and XML', async () => {
    expect(
      await rows(tmx(3, 2, `<layer name="walls"><data encoding="csv">${tiles.join(',\r\n')}</data></layer>`)),
    ).toEqual(ROWS);
    const cells = '<tile gid="2147483649"/><tile/><tile gid="0"></tile>\n<tile /><tile gid=\'1\' /><tile gid="1"/>';
    expect(await rows(`\uFEFF\n${tmx(3, 2, `<layer name="walls"><data>${cells}</data></layer>`)}`)).toEqual(ROWS);
  });

  test.each(['zlib', 'gzip'])('a layer that is streamed in several pieces of %s', async (compression) => {
    const random = new Random(1);
    const many = Array.from({ length: 200 * 200 }, () => (random.chance(0.5) ? 0 : random.integer(1, 900)));
    const layer = {
      type: 'tilelayer',
      name: 'walls',
      width: 200,
      height: 200,
      compression,
      data: pack(many, compression),
    };
    expect(layer.data.length).toBeGreaterThan(50_000);
    expect((await rows(tiledMap([layer]))).join('')).toBe(many.map((tile) => (tile ? '#' : '.')).join(''));
  });
});

describe('where the grid lies', () => {
  test('an infinite map covers its tiles, whatever its header says', async () => {
    const chunks = [
      { x: -4, y: -2, width: 4, height: 2, data: tilesOf(['....', '..#.']) },
      { x: 0, y: 0, width: 4, height: 2, data: tilesOf(['#...', '....']) },
    ];
    const layers = [
      { type: 'tilelayer', name: 'walls', chunks, offsetx: 3 },
      objectLayer('things', [{ x: -12, y: 5 }]),
    ];
    const level = await open('a.tmj', tiledMap(layers, { infinite: true, width: 90000, height: 90000 }));
    expect(rowsOf(level)).toEqual(['#..', '..#']);
    expect(level).toMatchObject({
      offset: { x: -2, y: -1 },
      origin: { x: -17, y: -10 },
      markers: [{ cell: { x: 0, y: 1 } }],
    });
  });

  test('groups add up their offsets, and a hidden layer counts', async () => {
    const group = {
      type: 'group',
      name: 'logic',
      visible: false,
      offsetx: 20,
      layers: [tileLayer('Collision', ROWS, { offsetx: 5, offsety: -3 })],
    };
    const level = await open(
      'a.tmj',
      tiledMap([tileLayer('art', ['###', '###'], { offsetx: 1 }), group], { tileheight: 8 }),
    );
    expect(rowsOf(level)).toEqual(ROWS);
    expect(level).toMatchObject({
      origin: { x: 25, y: -3 },
      offset: { x: 0, y: 0 },
      tileSize: { width: 10, height: 8 },
    });
    expect(level.layers[1]).toEqual({
      name: 'Collision',
      path: 'logic/Collision',
      kind: 'tiles',
      visible: false,
      count: 3,
    });
  });

  test('a staggered map is refused', () =>
    expect(rows(tiledMap([tileLayer('walls', ROWS)], { orientation: 'staggered' }))).rejects.toThrow(
      'it is a staggered map',
    ));
});

describe('what is wall', () => {
  const ground = tileLayer('ground', ['1234']);

  test.each([{ collides: true }, { Solid: 'true' }, { ge_collide: 1 }])('the usual property %j', async (values) => {
    const level = await open('a.tmj', tiledMap([ground], { tilesets: [tileset({ solid: 'false' }, values)] }));
    expect(rowsOf(level)).toEqual(['.#..']);
    expect(level.walls.source).toBe('convention');
    expect(level.walls.description).toContain(Object.keys(values)[0].toLowerCase());
  });

  test('a collision layer comes before a layer of walls, which is mentioned', async () => {
    const level = await open('a.tmj', tiledMap([tileLayer('Walls', ['##.']), tileLayer('COLLISIONS', ['#..'])]));
    expect(rowsOf(level)).toEqual(['#..']);
    expect(level.warnings).toEqual([expect.stringContaining('"Walls"')]);
  });

  test('solid objects add to a collision layer', async () => {
    const door = { x: 25, y: 5, properties: properties({ solid: true }) };
    expect(await rows(tiledMap([tileLayer('collision', ['#...']), objectLayer('doors', [door])]))).toEqual(['#.#.']);
  });

  test('names may hold any character', async () => {
    expect(
      await rows(tmx(1, 1, '<!--🧱--><layer name="🧱 é"><data encoding="csv">1</data></layer>'), { wallLayer: '🧱 é' }),
    ).toEqual(['#']);
  });

  test('tile properties as Tiled wrote them before 1.2', async () => {
    const tilesets = [
      { firstgid: 1, tileproperties: { 2: { collides: 'true' } }, tiles: { 0: { objectgroup: { objects: [{}] } } } },
    ];
    expect(await rows(tiledMap([ground], { tilesets }))).toEqual(['..#.']);
    expect(await rows(tiledMap([ground], { tilesets }), { wallShapes: true })).toEqual(['#...']);
  });

  test('named rules add up', async () => {
    const layers = [
      ground,
      tileLayer('rocks', ['...4']),
      tileLayer('lid', ['4...'], { properties: properties({ heavy: true }) }),
    ];
    const map = tiledMap(layers, { tilesets: [tileset({ kind: 'grass' }, { kind: 'water' })] });
    expect(await rows(map, { wallLayer: 'Rocks', wallProperty: ['kind=water', 'heavy'] })).toEqual(['##.#']);
  });

  test('a path picks among namesakes, and a group stands for its layers', async () => {
    const group = (name, row) => ({ type: 'group', name, layers: [tileLayer('rock', [row])] });
    const map = tiledMap([group('up', '#..'), group('down', '..#')], { width: 3, height: 1 });
    expect(await rows(map, { wallLayer: 'rock' })).toEqual(['#.#']);
    expect(await rows(map, { wallLayer: 'up/rock' })).toEqual(['#..']);
    expect(await rows(map, { wallLayer: 'down' })).toEqual(['..#']);
  });

  test('with no rule, the error offers choices that all work', async () => {
    const map = tiledMap([ground, tileLayer('walls', ['....'])], {
      tilesets: [tileset({ blocked: true, collides: false })],
    });
    const error = await rows(map).catch((error) => error);
    expect(error).toBeInstanceOf(WallRuleError);
    expect(error.message).toMatch(/wallLayer: "ground".*wallProperty: "blocked"/s);
    const results = await Promise.all(error.choices.map(({ options }) => rows(map, options)));
    expect(results).toEqual([['####'], ['....'], ['#...'], ['#...'], ['.#..'], ['..#.'], ['...#']]);
    expect((await open('a', map, { wallLayer: 'walls' })).warnings).toEqual([
      expect.stringContaining('no cell is wall'),
    ]);
  });

  test.each([
    [{ wallLayer: 'grund' }, 'no layer of tiles or objects called "grund"'],
    [{ wallProperty: 'blocks' }, 'has the property "blocks"'],
    [{ wallLayer: 'ground', costProperty: 'slow' }, 'has the property "slow"'],
    [{ wallShapes: true }, 'no tile has a collision shape'],
    [{ level: 'Cave' }, 'level does not apply to a Tiled map'],
  ])('refuses %j', (options, message) => expect(rows(tiledMap([ground]), options)).rejects.toThrow(message));

  test('the costliest tile of a cell gives its cost, and tiles shut sides', async () => {
    const tilesets = [
      tileset(
        { ge_collide: true },
        { ge_cost: 3, slow: '0.5' },
        { ge_cost: 7, ge_cost_up: 2 },
        { ge_collide_down: true },
      ),
    ];
    const map = tiledMap([tileLayer('low', ['1232.']), tileLayer('high', ['3.244'])], { tilesets });
    const { grid, warnings } = await open('a.tmj', map);
    expect([0, 1, 2, 3, 4].map((x) => grid.terrainAt(x, 0).cost)).toEqual([Infinity, 3, 7, 3, 1]);
    expect([2, 3, 4].map((x) => grid.terrainAt(x, 0).enterFrom.includes('down'))).toEqual([true, false, false]);
    expect(warnings).toEqual([expect.stringContaining('"ge_cost_up" is not applied')]);
    expect((await open('a.tmj', map, { costProperty: 'slow' })).grid.terrainAt(1, 0).cost).toBe(0.5);
    await expect(rows({ ...map, tilesets: [tileset({ solid: true }, { ge_cost: -1 })] })).rejects.toThrow(
      '"ge_cost" of tile 2 is -1',
    );
  });
});

describe('other files', () => {
  const tsx =
    '<tileset tilewidth="10"><tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>';
  const tilesets = [
    { firstgid: 1, source: '..\\sets\\a.tsx' },
    { firstgid: 3, source: 'b.tsj' },
  ];
  const files = { 'sets/a.tsx': tsx, 'maps/b.tsj': tileset({ collides: true }) };
  const map = tiledMap([tileLayer('ground', ['1234'])], { tilesets });

  test('tilesets of both forms are found from the folder of the map', async () => {
    const level = await open('maps/a.tmj', map, { files });
    expect(rowsOf(level)).toEqual(['.##.']);
    expect(level.files).toEqual(['maps/a.tmj', 'sets/a.tsx', 'maps/b.tsj']);
  });

  test.each([
    ['https://game.example/maps/a.tmj?v=1/2', 'https://game.example/sets/a.tsx'],
    ['/a.tmj', '/sets/a.tsx'],
    ['a.tmj', '../sets/a.tsx'],
    ['C:\\game\\maps\\a.tmj', 'C:/game/sets/a.tsx'],
  ])('from %s', async (name, path) => {
    expect((await open(name, map, { files: { [path]: tsx }, wallLayer: 'ground' })).files).toEqual([name, path]);
  });

  test('a missing tileset is named, unless the rule does not need it', async () => {
    const some = { 'sets/a.tsx': tsx };
    await expect(rows(map, { files: some })).rejects.toThrow('maps/a.tmj: cannot read its tileset "b.tsj"');
    await expect(readLevel('a.tmj', JSON.stringify(map))).rejects.toThrow('pass the option load');
    const level = await open('maps/a.tmj', map, { files: some, wallLayer: 'ground' });
    expect(level.warnings).toContainEqual(expect.stringContaining('"b.tsj"'));
    expect(await rows({ ...map, layers: [tileLayer('ground', ['1221'])] }, { files: some })).toEqual(['.##.']);
    expect(await rows({ ...map, layers: [tileLayer('walls', ['1..4'])] })).toEqual(['#..#']);
  });

  test('a file that is no tileset is neither listed nor quoted, and an address is never loaded', async () => {
    const sources = ['notes.txt', 'settings.json', 'https://game.example/a.tsx', '\\\\server\\a.tsx'];
    const asked = [];
    const load = (path) => asked.push(path) && (path === 'notes.txt' ? 'private words' : '{"key": "private words"}');
    const level = await open(
      'a.tmj',
      { ...map, tilesets: sources.map((source) => ({ source })) },
      { load, wallLayer: 'ground' },
    );
    expect([level.files, asked]).toEqual([['a.tmj'], sources.slice(0, 2)]);
    expect(level.warnings.join()).not.toContain('private');
  });

  test('an object takes from its template, and that from its own tileset', async () => {
    const template =
      '<template><tileset firstgid="5" source="../sets/a.tsx"/><object name="rock" class="prop" gid="6" width="20" height="10"><properties><property name="hp" type="int" value="3"/><property name="loot" value="gem"/></properties></object></template>';
    const objects = [{ template: '../t/rock.tx', x: 10, y: 20, properties: properties({ hp: 9 }) }];
    const withRock = tiledMap([objectLayer('things', objects)], { width: 4, height: 2 });
    const level = await open('maps/a.tmj', withRock, { files: { ...files, 't/rock.tx': template } });
    expect(rowsOf(level)).toEqual(['....', '.##.']);
    expect(level.markers).toMatchObject([
      { name: 'rock', type: 'prop', properties: { hp: 9, loot: 'gem', collides: true } },
    ]);
    await expect(rows(withRock, { files: { 't/rock.tx': template } })).rejects.toThrow(
      't/rock.tx: cannot read its tileset',
    );
    await expect(rows(withRock, { wallLayer: 'things' })).rejects.toThrow('cannot read its template "../t/rock.tx"');
  });

  test('templates that refer to each other are refused', async () => {
    const circle = { 'a.tj': { object: { template: 'b.tj' } }, 'b.tj': { object: { template: './a.tj' } } };
    const level = open('a.tmj', tiledMap([objectLayer('walls', [{ template: 'a.tj' }])]), { files: circle });
    await expect(level).rejects.toThrow('in a circle: a.tj → b.tj → a.tj');
  });
});

describe('bad input', () => {
  const withLayer = (more, header) => tiledMap([tileLayer('walls', ROWS, more)], header);
  const packed = (compression, data) => withLayer({ compression, data, encoding: 'base64' });
  const chunk = (x, y) => ({ x, y, width: 1, height: 1, data: [1] });
  const huge = { type: 'tilelayer', name: 'walls', width: 4096, height: 4096, data: '' };
  const zeros = (count) => new Uint32Array(count);
  const zstd = (...frames) => packed('zstd', Buffer.concat(frames).toString('base64'));
  let nested = tileLayer('walls', ROWS);
  for (let depth = 0; depth < 100; depth++) nested = { type: 'group', layers: [nested] };

  test.each([
    ['too few cells', withLayer({ data: [1, 0] }), 'the layer "walls" has 2 cells, but its size calls for 6'],
    ['too many cells', withLayer({ data: '1,1,1,1,1,1,1', encoding: 'csv' }), 'has 7 cells'],
    ['too few packed cells', packed('zlib', pack([1], 'zlib')), 'has 1 cells'],
    ['a word for a tile', withLayer({ data: [1, 0, 'x', 0, 0, 0] }), 'has "x" in cell 2'],
    ['a header that disagrees', withLayer({}, { width: 4 }), 'is 3×2, but the map is 4×2'],
    ['a header with no size', withLayer({}, { tilewidth: undefined }), 'tilewidth of the map is missing'],
    ['an unknown compression', packed('lz4', 'AAAA'), 'unknown compression "lz4"'],
    ['an unknown encoding', withLayer({ encoding: 'hex' }), 'unknown encoding "hex"'],
    ['damaged data', packed('gzip', 'AAAA'), 'damaged gzip data'],
    ['a huge header', withLayer({}, { width: 30000, height: 30000 }), 'expected at most 16777216'],
    [
      'far chunks',
      withLayer({ chunks: [chunk(-9000, 0), chunk(9000, 9000)] }, { infinite: true }),
      'its chunks spread over 18001×9001',
    ],
    ['many huge layers', tiledMap(Array(5).fill(huge)), 'the limit is 67108864'],
    ['a small zlib bomb', packed('zlib', pack(zeros(1000), 'zlib')), 'unpacks to more than the 6 cells'],
    [
      'a large gzip bomb',
      tiledMap([{ ...huge, width: 200, height: 200, compression: 'gzip', data: pack(zeros(1e7), 'gzip') }]),
      'unpacks to more',
    ],
    [
      'a zstd bomb',
      zstd(zstdFrame(...Array(9000).fill(zstdBlock([0], false, 1 << 17)), zstdBlock([], true))),
      'unpacks to more',
    ],
    [
      'a zstd header that asks for gigabytes',
      zstd(Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0x70, 1, 0, 0])),
      'unpacks to more',
    ],
    ['a second zstd frame', zstd(zstdFrame(zstdBlock([], true)), zstdFrame(zstdBlock([], true))), 'unpacks to more'],
    ['deep groups', tiledMap([nested], { width: 3, height: 2 }), 'nested more than 64 deep'],
    ['deep XML', tmx(1, 1, `${'<group>'.repeat(50000)}${'</group>'.repeat(50000)}`), 'nested too deeply'],
    ['cut XML', tmx(1, 1, '<layer>').slice(0, -8), 'a.tmj, line 3: it is not whole, valid XML'],
    ['entities', '<!DOCTYPE map [<!ENTITY a SYSTEM "notes.txt">]><map>&a;</map>', 'not whole, valid XML'],
    ['a tileset for a map', tileset(), 'it is a Tiled tileset'],
  ])('%s', (_, map, message) => expect(rows(map)).rejects.toThrow(message));
});

test('a layer of walls is not warned of when all its cells are wall already', async () => {
  const byProperty = tiledMap([tileLayer('Walls', ROWS)], { tilesets: [tileset({ collides: true })] });
  const byLayer = tiledMap([tileLayer('Walls', ['#..', '..#']), tileLayer('Collision', ROWS)]);
  for (const map of [byProperty, byLayer]) expect((await open('a.tmj', map)).warnings).toEqual([]);
});

describe('checksums', () => {
  const read = (compression, bytes) =>
    rows(tiledMap([tileLayer('walls', ROWS, { compression, data: bytes.toString('base64') })]));
  const PACKED = {
    zlib: Buffer.from(pack(tilesOf(ROWS), 'zlib'), 'base64'),
    gzip: Buffer.from(pack(tilesOf(ROWS), 'gzip'), 'base64'),
    // As the zstd command writes it, with a checksum.
    zstd: Buffer.from('KLUv/QRYhQAAUAEAAQAAAAEAAAABADLAApG97Cc=', 'base64'),
  };

  test.each(Object.entries(PACKED))('no changed bit of %s data gives other walls', async (compression, bytes) => {
    expect(await read(compression, bytes)).toEqual(ROWS);
    for (let bit = 0; bit < bytes.length * 8; bit++) {
      const damaged = Buffer.from(bytes);
      damaged[bit >> 3] ^= 1 << (bit & 7);
      expect(await read(compression, damaged).catch((error) => (error.name === 'LevelError' ? ROWS : error))).toEqual(
        ROWS,
      );
    }
    await expect(read(compression, bytes.subarray(0, -2))).rejects.toThrow(`damaged ${compression} data`);
  });
});
