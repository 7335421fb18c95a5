import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { referenceOf } from '../../scripts/api/reference.js';

function reference(files, entries = ['index']) {
  const folder = mkdtempSync(join(tmpdir(), 'gridwits-api-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, `${name}.d.ts`), text);
  return referenceOf(entries.map((name) => ({ specifier: name, file: join(folder, `${name}.js`) })));
}

const DOORS = `
  /** Turns 2×2 wards. */
  interface Key { readonly wards: number }
  declare class Hinged {
    constructor(secret: string);
    /** Swings it. */
    swing(key: Key): void;
  }
  /** Can be locked. */
  export interface Lockable {
    /** Locks it. */
    lock(): void;
  }
  /**
   * A door.
   */
  export declare class Door extends Hinged implements Lockable {
    #private;
    private constructor();
    get open(): boolean;
    lock(): void;
    slam(): void;
  }
  export declare function door(options: {
    wide: boolean;
  }): Door;
  /** Not in any entry point. */
  export declare const SPARE = 1;`;
const FILES = {
  doors: DOORS,
  some: "export { Door, door, type Lockable } from './doors.js';",
  index: "export * from './some.js';",
};

test('it lists what users can reach, with inherited members and comments', () => {
  const { markdown } = reference(FILES);
  expect(markdown).toContain(
    [
      'A door.\n',
      '- `readonly open: boolean`',
      '- `lock(): void`: Locks it.',
      '- `slam(): void`',
      '- `swing(key: Key): void`: Swings it.\n',
      'See [Lockable](#lockable), [Key](#key).\n',
      '### door\n',
      '`door(options: { wide: boolean }): Door`',
    ].join('\n'),
  );
  expect(markdown).toContain('### Key\n\nTurns 2×2 wards.');
  expect(markdown).not.toMatch(/SPARE|secret|private/);
});

test('it names the exports and methods that have no comment', () => {
  expect(reference(FILES).undocumented).toEqual(['index: Door.slam', 'index: door']);
});

test('a name in two entry points is described once, and namesakes get their own links', () => {
  const { markdown } = reference(FILES, ['index', 'some']);
  expect(markdown.match(/### Door/g)).toHaveLength(1);
  expect(markdown).toContain('Also exports: [Door](#door), [door](#door-1), [Lockable](#lockable)');
});

test('makers read as functions, and an object type keeps the comments of its fields', () => {
  const { markdown } = reference({
    far: 'export interface Far { cells: number }',
    index: `
      export declare const run: Maker<import("./far.js").Far, Behavior>;
      interface Near { within?: number }
      interface Whom extends Near { team: string }
      export declare const roam: Maker<Near, Behavior>;
      export declare const follow: Maker<Whom, Behavior>;
      export type Score = {
        /** In seconds. */
        wait: number;
      };`,
  });
  expect(markdown).toContain('`run(options: Far): Behavior`');
  expect(markdown).toContain('`roam(options?: Near): Behavior`');
  expect(markdown).toContain('`follow(options: Whom): Behavior`\n\nSee [Whom](#whom).');
  expect(markdown).toContain('### Score\n\n- `wait: number`: In seconds.');
});

test('an export whose declaration was stripped is an error', () => {
  expect(() => reference({ ...FILES, doors: 'export {};' })).toThrow('exports Door, which has no declaration');
});
