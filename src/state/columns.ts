import { Column, hashOf } from './hash.js';
import { canonical, toData } from './json.js';

type Numbers = Column['numbers'];

/** A typed array in a field of its owner, which is replaced when it grows. */
export interface NumberColumn {
  /** Undefined for one that is not saved. */
  readonly name: string | undefined;
  readonly owner: Record<string, Numbers>;
  readonly key: string;
}

/** A list with one value, or none, for each slot. */
export interface ValueColumn {
  readonly name: string | undefined;
  readonly values: unknown[];
  /** For values that many slots share: what each is saved as, once. */
  readonly describe?: (value: never) => unknown;
}

/** How a column of shared values is saved: each value once, and for each slot 0 or 1 + its place among them. */
export interface Table<Rows> {
  values: unknown[];
  rows: Rows;
}

/**
 * The state of all bodies, one array for each property and one slot in it for each body. Each part of the world
 * declares the columns that it needs. They are then grown, cleared, saved and hashed together, so that none can be
 * forgotten.
 *
 * A free slot is 0 or undefined in every column. Slot 0 stands for nobody.
 */
export class Columns {
  /** One more than the highest slot in use. */
  count = 1;
  readonly numberColumns: NumberColumn[] = [];
  readonly valueColumns: ValueColumn[] = [];
  /** Each with the hash that it started with. */
  readonly records = new Map<string, { state: object; blank: string }>();
  #capacity = 16;

  /** Makes a column of each public typed array of an object. The `derived` ones are neither saved nor hashed. */
  numbers(owner: object, prefix: string, derived: readonly string[] = []): void {
    for (const [key, value] of Object.entries(owner)) {
      if (!ArrayBuffer.isView(value)) continue;
      const column = { name: derived.includes(key) ? undefined : `${prefix}.${key}`, owner, key } as NumberColumn;
      this.numberColumns.push(column);
      this.#resize(column);
    }
  }

  /**
   * Makes a column of JSON values or, with `describe`, of values that slots share. With no name it is not saved. It
   * takes memory only as far as it is written.
   */
  values<Value>(name?: string, describe?: (value: Value) => unknown): (Value | undefined)[] {
    // V8 takes an array made like this for one that may have holes. If it found that out later, it would throw away all
    // the compiled code that reads a column.
    const values = new Array<Value | undefined>(1).fill(undefined);
    this.valueColumns.push({ name, values, describe });
    return values;
  }

  /** Has one JSON object saved and hashed with the columns. A restore assigns to its keys. */
  record<State extends object>(name: string, state: State): State {
    this.records.set(name, { state, blank: hashOf(state) });
    return state;
  }

  /** Makes room for the slots below `count`. */
  reserve(count: number): void {
    this.count = Math.max(this.count, count);
    if (count <= this.#capacity) return;
    this.#capacity = (count + (count >> 4) + 64) & ~3;
    for (const column of this.numberColumns) this.#resize(column);
  }

  /** Takes everything out of a slot, and gives it as a row for `write`. */
  take(slot: number): unknown[] {
    const row: unknown[] = [];
    for (const { owner, key } of this.numberColumns) {
      row.push(owner[key][slot]);
      owner[key][slot] = 0;
    }
    const rest = this.valueColumns.map(({ values }) => {
      const value = values[slot];
      if (value !== undefined) values[slot] = undefined;
      return value;
    });
    return [row, rest];
  }

  /** Fills a slot with a row from `take`, or with none clears it. */
  write(slot: number, [numbers = [], values = []]: unknown[] = []): void {
    for (const [index, { owner, key }] of this.numberColumns.entries()) {
      owner[key][slot] = (numbers as number[])[index] ?? 0;
    }
    for (const [index, column] of this.valueColumns.entries()) column.values[slot] = (values as unknown[])[index];
  }

  /** The saved columns by name, not copied. Empty ones are left out, so it makes no difference which were ever made. */
  state(): Record<string, Column | Table<Column> | unknown[]> {
    const { count } = this;
    const state: ReturnType<Columns['state']> = {};
    for (const { name, owner, key } of this.numberColumns) {
      const numbers = owner[key];
      let end = count;
      while (end > 1 && numbers[end - 1] === 0) end--;
      if (name && end > 1) state[name] = new Column(numbers.subarray(0, end));
    }
    for (const { name, values, describe } of this.valueColumns) {
      let end = Math.min(count, values.length);
      while (end > 1 && values[end - 1] === undefined) end--;
      if (name && end > 1) state[name] = describe ? tabulate(name, values, end, describe) : values.slice(0, end);
    }
    return state;
  }

  /** The records by name, but for those that are as they started. */
  recordState(): Record<string, object> {
    const changed = [...this.records].filter(([, { state, blank }]) => hashOf(state) !== blank);
    return Object.fromEntries(changed.map(([name, { state }]) => [name, state]));
  }

  #resize({ owner, key }: NumberColumn): void {
    const old = owner[key];
    owner[key] = new (old.constructor as new (length: number) => Numbers)(this.#capacity);
    owner[key].set(old);
  }
}

function tabulate(name: string, column: unknown[], end: number, describe: (value: never) => unknown): Table<Column> {
  const rows = new Int32Array(end);
  const values: unknown[] = [];
  const byValue = new Map<unknown, number>([[undefined, 0]]);
  // Equal values are one after a restore, so they must count as one before it.
  const byText = new Map<string, number>();
  for (let slot = 1; slot < end; slot++) {
    const value = column[slot];
    let row = value === column[slot - 1] ? rows[slot - 1] : byValue.get(value);
    if (row === undefined) {
      const data = describe(value as never);
      const text = (value as { key?: string }).key ?? canonical(toData(data, name));
      row = byText.get(text) ?? values.push(data);
      byText.set(text, row);
      byValue.set(value, row);
    }
    rows[slot] = row;
  }
  return { values, rows: new Column(rows) };
}
