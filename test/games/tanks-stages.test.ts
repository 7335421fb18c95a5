import { Random } from 'gridwits';
import {
  checkStage,
  createTankBattle,
  looksLikeStage,
  readStage,
  STAGE_NAMES,
  StageError,
  stageNamed,
  writeStage,
} from 'gridwits/games';
import { describe, expect, test } from 'vitest';
import { runChecked } from '../support/validator.js';

const SMALL = `name Yard
RR..rr..
RR..rr..
..##%%--
..@@~~..
........
........
..bb..BB
..bb..BB
checkpoint 0 2 down red attacker
checkpoint 0 4 right
`;

test('a stage is read as plain data', () => {
  expect(readStage(SMALL)).toStrictEqual({
    version: 1,
    name: 'Yard',
    rows: ['........', '........', '..##%%--', '..@@~~..', '........', '........', '........', '........'],
    bases: { red: { x: 0, y: 0 }, blue: { x: 6, y: 6 } },
    spawns: { red: [{ x: 4, y: 0 }], blue: [{ x: 2, y: 6 }] },
    checkpoints: [
      { at: { x: 0, y: 2 }, direction: 'down', team: 'red', role: 'attacker' },
      { at: { x: 0, y: 4 }, direction: 'right' },
    ],
  });
});

test.each([
  ['Windows line ends and a byte-order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['old Mac line ends', (text) => text.replaceAll('\n', '\r')],
  ['indents and empty lines', (text) => text.replaceAll('\n', ' \n\n\t')],
  ['a title', (text) => `My first stage\n${text}`],
  ['comments', (text) => `# The yard\n${text.replace('--\n', '-- ; ice\n// more\n')}`],
  ['spaces between cells', (text) => text.replace(/^\S{8}$/gm, (row) => [...row].join(' '))],
  ['capitals and punctuation', (text) => text.replace('checkpoint 0 2 down red', 'Checkpoint: (0, 2) DOWN, Red')],
  ['one letter for a place', (text) => text.replace('RR..rr..\nRR..rr..', 'R...r...\n........')],
  ['a stated base', (text) => `${text.replaceAll('BB', '..')}base blue 6 6`],
])('%s make no difference', (_, change) => {
  expect(readStage(change(SMALL))).toEqual(readStage(SMALL));
});

test.each([
  ['one base', (text) => text.replaceAll('BB', '..'), 2, 1, 'this red base is the only one'],
  ['two red bases', (text) => text.replace('........', '....R...'), 6, 5, 'a second red base'],
  ['a spawn point by a wall', (text) => text.replace('..##%%', '.r##%%'), 4, 2, 'no tank fits on this red spawn point'],
  ['a spawn point at the edge', (text) => text.replace('........', '.......b'), 6, 8, 'the edge of the map'],
  ['a checkpoint in a wall', (text) => `${text}checkpoint 2 3 up`, 12, 12, 'steel is in the way'],
  ['a checkpoint off the map', (text) => `${text}checkpoint 40 3 up`, 12, 12, 'the edge of the map'],
  ['an unknown team', (text) => text.replace('red', 'green'), 10, 21, 'expected a team or a role'],
  ['two teams', (text) => text.replace('attacker', 'blue'), 10, 25, 'a checkpoint has one team'],
  ['no direction', (text) => text.replace(' right', ''), 11, 15, 'not the end of the line'],
  [
    'a base beyond steel',
    (text) => text.replace('..@@~~..', '@@@@~~~~').replace(/check.*/g, ''),
    8,
    7,
    'even by digging',
  ],
  ['a strange cell', (text) => text.replace('%%', '%X'), 4, 6, '"X" is not a cell'],
  ['a short first row', (text) => text.replace('RR..rr..', 'RR..rr.'), 2, 8, 'has 7 cells; the others have 8'],
  ['a misspelt keyword', (text) => `chekpoint 0 4 up\n${text}`, 1, 1, 'starts with none of'],
  ['a newer version', (text) => `version 2\n${text}`, 1, 9, 'version 2 is not known'],
  ['no map', () => '', 1, 1, 'it has no map'],
  ['a huge map', () => `${'.'.repeat(200)}\n`.repeat(200), 1, 1, 'each side must be from 6 to 128'],
  ['a huge file', () => '.'.repeat(2e6), 1, 1, 'the limit is'],
])('a stage with %s is refused with its line and column', (_, change, line, column, problem) => {
  const read = () => readStage(change(SMALL), 'yard.txt');
  expect(read).toThrow(StageError);
  expect(read).toThrow(`yard.txt, line ${line}, column ${column}: `);
  expect(read).toThrow(problem);
});

test.each(['yard.txt', 'stages/yard.txt', 'C:\\Users\\me\\yard.txt'])('%s gives the same name and hash', (file) => {
  const stage = readStage(SMALL.replace('name Yard', ''), file);
  expect(stage.name).toBe('yard.txt');
  expect(createTankBattle({ stage }).hash()).toBe(createTankBattle({ stage: readStage(SMALL) }).hash());
});

test('a stage given as data is checked too', () => {
  const stage = readStage(SMALL);
  const checkpoints = [{ at: { x: 0, y: 4 }, direction: 'up', team: 'green' }];
  expect(() => checkStage({ ...stage, checkpoints })).toThrow(`line 5, column 1: this checkpoint's team is "green"`);
  const spawns = { ...stage.spawns, blue: [] };
  expect(() => createTankBattle({ stage: { ...stage, spawns } })).toThrow('the blue base has no spawn point');
  expect(() => checkStage({ ...stage, bases: { red: stage.bases.red } })).toThrow('stage.bases.blue is undefined');
});

test('writing keeps the ground under a spawn point, and a name stays one line', () => {
  const stage = readStage(`${SMALL}spawn red 6 1`);
  expect(readStage(writeStage(stage))).toEqual(stage);
  expect(readStage(writeStage({ ...stage, name: 'a\ncheckpoint 0 4 up' })).checkpoints).toEqual(stage.checkpoints);
});

test.each(STAGE_NAMES)('%s is 26×26, is written as it is read, and is the same for both teams', (name) => {
  const stage = stageNamed(name);
  const { rows, bases, spawns, checkpoints } = stage;
  const turn = ({ x, y }) => ({ x: 24 - x, y: 24 - y });
  const other = { up: 'down', down: 'up', left: 'right', right: 'left', red: 'blue', blue: 'red' };
  expect([rows.length, rows[0].length]).toEqual([26, 26]);
  expect(readStage(writeStage(stage))).toEqual(stage);
  expect(rows.map((row) => [...row].reverse().join('')).reverse()).toEqual(rows);
  expect([turn(bases.red), spawns.red.map(turn).reverse()]).toEqual([bases.blue, spawns.blue]);
  expect(checkpoints.length).toBeGreaterThan(0);
  for (const { at, direction, team, role } of checkpoints) {
    expect(checkpoints).toContainEqual({ at: turn(at), direction: other[direction], team: other[team], role });
  }
});

describe("a fan remake's stage", () => {
  /** Random 2×2 blocks, with the top row and the sides left open to digging. */
  function fanStage(seed, withFort) {
    const random = new Random(seed);
    const blocks = Array.from({ length: 13 }, (_, y) =>
      Array.from({ length: 13 }, (_, x) => random.pick([...(x % 12 && y % 12 ? '....####@%~-' : '..#')])),
    );
    const rows = Array.from({ length: 26 }, (_, y) => blocks[y >> 1].map((block) => block + block).join(''));
    const fort = withFort ? ['####', '#..#', '#..#'] : [];
    for (const [at, cells] of fort.entries())
      rows[23 + at] = rows[23 + at].slice(0, 11) + cells + rows[23 + at].slice(15);
    return rows.join('\n');
  }

  test('gets a walled base and two spawn points at each end', () => {
    const { rows, bases, spawns } = readStage(`${'.'.repeat(26)}\n`.repeat(26));
    expect([bases.red, ...spawns.red].map(({ x, y }) => `${x} ${y}`)).toEqual(['12 0', '8 0', '16 0']);
    expect([bases.blue, ...spawns.blue].map(({ x, y }) => `${x} ${y}`)).toEqual(['12 24', '16 24', '8 24']);
    expect([0, 1, 2, 23, 24, 25].map((y) => rows[y].slice(10, 16)).join(' ')).toBe(
      '.#..#. .#..#. .####. .####. .#..#. .#..#.',
    );
  });

  test('that is all brick has its spawn points cleared', () => {
    expect(readStage(`${'#'.repeat(26)}\n`.repeat(26)).rows[0]).toBe('########..##..##..########');
  });

  test('that water cuts in two is refused', () => {
    const half = `${'.'.repeat(26)}\n`.repeat(12);
    const text = half + `${'~'.repeat(26)}\n`.repeat(2) + half;
    expect(() => readStage(text)).toThrow('line 25, column 13: red tanks cannot reach the blue base');
  });

  test.each([1, 2, 3, 4])('number %i opens and is fought to a win', (seed) => {
    const world = createTankBattle({ stage: readStage(fanStage(seed, seed % 2)), seed, stock: 8 });
    runChecked(world, 300, () => world.over);
    expect(['red', 'blue']).toContain(world.metrics.winner);
  });
});

test('a stage is told from a plain level by its marks', () => {
  for (const name of STAGE_NAMES) expect(looksLikeStage(writeStage(stageNamed(name)))).toBe(true);
  for (const level of [
    '..#\n.3.',
    '0,1\n1,0',
    'type octile\nheight 1\nwidth 2\nmap\n.@',
    '["@"]',
    '<map name="RR"/>',
  ]) {
    expect(looksLikeStage(level)).toBe(false);
  }
});
