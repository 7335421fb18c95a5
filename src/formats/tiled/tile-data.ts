import { show } from '../../arguments.js';
import type { LayerData } from './schema.js';
import { COMPRESSIONS, Overflow, type Unpacker } from './unpack.js';

/** What is left of a cell's number without the four bits that flip and turn its tile. */
export const TILE_BITS = 0x0fffffff;

type Fail = (problem: string) => never;

function checkCount(found: number, cells: number, fail: Fail): void {
  if (found !== cells) fail(`has ${found} cells, but its size calls for ${cells}`);
}

function fromList(list: readonly unknown[], cells: number, fail: Fail): Uint32Array {
  checkCount(list.length, cells, fail);
  const tiles = new Uint32Array(cells);
  for (let cell = 0; cell < cells; cell++) {
    const value = list[cell];
    if (typeof value !== 'number' || (value >>> 0 !== value && (value | 0) !== value) || value === -1) {
      fail(`has ${show(value)} in cell ${cell}; expected a tile's number`);
    }
    tiles[cell] = value;
  }
  return tiles;
}

function fromCsv(text: string, cells: number, fail: Fail): Uint32Array {
  const tiles = new Uint32Array(Math.min(cells, text.length));
  let count = 0;
  let value = -1;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    if (code >= 48 && code <= 57) {
      value = value < 0 ? code - 48 : value * 10 + code - 48;
    } else if ((code !== 44 && code > 32) || value > 0xffffffff) {
      fail(`has ${value > 0xffffffff ? value : show(text[at])} in cell ${count}; expected a tile's number`);
    } else if (value >= 0) {
      tiles[count++] = value;
      value = -1;
    }
  }
  checkCount(count, cells, fail);
  return tiles;
}

async function fromBase64(
  text: string,
  compression: string,
  cells: number,
  unpacker: Unpacker,
  fail: Fail,
): Promise<Uint32Array> {
  if (compression !== '' && !COMPRESSIONS.includes(compression)) {
    fail(`has the unknown compression ${show(compression)}; expected ${COMPRESSIONS.join(', ')} or none`);
  }
  let bytes: Uint8Array;
  try {
    const binary = atob(text.trim());
    bytes = new Uint8Array(binary.length);
    for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
    if (compression !== '') bytes = await unpacker.unpack(bytes, compression, cells * 4);
  } catch (error) {
    if (error instanceof Overflow) fail(`unpacks to more than the ${cells} cells that its size calls for`);
    fail(`has damaged ${compression || 'base64'} data`);
  }
  checkCount(bytes.length / 4, cells, fail);
  const view = new DataView(bytes.buffer);
  const tiles = new Uint32Array(bytes.buffer, 0, cells);
  for (let cell = 0; cell < cells; cell++) tiles[cell] = view.getUint32(cell * 4, true);
  return tiles;
}

/**
 * The tile numbers of a layer or one of its chunks, rows first, with their flip bits. `fail` is given what is wrong.
 */
export function decodeTiles(
  layer: LayerData,
  data: string | unknown[],
  cells: number,
  unpacker: Unpacker,
  fail: Fail,
): Promise<Uint32Array> | Uint32Array {
  const { compression, encoding = typeof data === 'string' ? 'base64' : 'csv' } = layer;
  if (encoding !== 'csv' && encoding !== 'base64')
    fail(`has the unknown encoding ${show(encoding)}; expected csv or base64`);
  if (typeof data !== 'string') return fromList(data, cells, fail);
  return encoding === 'csv' ? fromCsv(data, cells, fail) : fromBase64(data, compression, cells, unpacker, fail);
}
