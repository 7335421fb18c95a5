import { checkDepth, checkSimple, isPlain, Saveable } from './json.js';

/** Two lanes of multiply and shift. Values are read where they lie, with no text made of them. */
class Hasher {
  /** Kept in an array, since an object would box numbers of 32 bits in some engines. */
  readonly lanes = Int32Array.of(0x811c9dc5, 0x9e3779b9);
  readonly #float = new Float64Array(1);
  readonly #halves = new Int32Array(this.#float.buffer);

  /** Values that JSON does not tell apart count the same: 0 and -0, null and undefined, and any order of keys. */
  add(value: unknown, depth: number): void {
    if (typeof value === 'number') this.#addNumber(value);
    else if (typeof value === 'string') {
      for (let index = 0; index < value.length; index++) this.#addWord(value.charCodeAt(index));
      this.#addWord(-1 - value.length);
    } else if (value === undefined || value === null || typeof value === 'boolean') {
      this.#addWord(value ? 0x7ff80001 : value === false ? 0x7ff80002 : 0x7ff80003);
    } else if (Array.isArray(value)) {
      checkDepth('a value', depth);
      for (let index = 0; index < value.length; index++) this.add(value[index], depth + 1);
      this.#addWord(0x7ff90000 ^ value.length);
    } else if (isPlain(value)) this.#addObject(value, depth);
    else if (value instanceof Saveable) this.add(value.data, depth);
    else if (value instanceof Column) this.#addColumn(value.numbers);
    else checkSimple(value, 'a value');
  }

  #addWord(word: number): void {
    const { lanes } = this;
    const low = Math.imul(lanes[0] ^ word, 0x9e3779b1);
    const high = Math.imul(lanes[1] ^ low, 0x85ebca6b);
    lanes[0] = low ^ (low >>> 15);
    lanes[1] = high ^ (high >>> 13);
  }

  #addNumber(value: number): void {
    if ((value | 0) === value) this.#addWord(value | 0);
    else if (Number.isNaN(value)) this.#addWord(0x7ff80000);
    else {
      this.#float[0] = value;
      this.#addWord(this.#halves[0]);
      this.#addWord(this.#halves[1]);
    }
  }

  #addObject(object: Record<string, unknown>, depth: number): void {
    checkDepth('a value', depth);
    const { lanes } = this;
    let low = lanes[0];
    let high = lanes[1];
    for (const key in object) {
      if (object[key] === undefined) continue;
      lanes[0] = lanes[1] = 1;
      this.add(key, depth);
      this.add(object[key], depth + 1);
      low = (low + lanes[0]) | 0;
      high = (high + lanes[1]) | 0;
    }
    lanes[0] = low;
    lanes[1] = high;
    this.#addWord(0x7ffa0000);
  }

  /** Reads whole words, so a column of bytes must be padded to a multiple of four. */
  #addColumn(numbers: Column['numbers']): void {
    const words = new Int32Array(numbers.buffer, 0, (numbers.byteLength + 3) >> 2);
    const { lanes } = this;
    let low = lanes[0];
    let high = lanes[1];
    for (let index = 0; index < words.length; index++) {
      // This word is the sign of -0, and counts as that of 0.
      low = Math.imul(low ^ (words[index] === -0x80000000 ? 0 : words[index]), 0x9e3779b1);
      high = Math.imul(high ^ low, 0x85ebca6b);
      low ^= low >>> 15;
      high ^= high >>> 13;
    }
    lanes[0] = low;
    lanes[1] = high;
  }
}

/** The start of a typed array whose rest is zero, which is hashed as it lies in memory. */
export class Column {
  readonly numbers: Float64Array | Float32Array | Int32Array | Uint16Array | Uint8Array | Int8Array;

  constructor(numbers: Column['numbers']) {
    this.numbers = numbers;
  }
}

/**
 * Sixteen hex digits that change when any part of the data does. It finds accidents, and is no defence against forgery.
 */
export function hashOf(data: unknown): string {
  const hasher = new Hasher();
  hasher.add([data], -8);
  return Array.from(hasher.lanes, (lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}
