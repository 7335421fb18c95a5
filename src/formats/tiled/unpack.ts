import { Gunzip, gunzipSync, Unzlib, unzlibSync } from 'fflate';
import { Decompress } from 'fzstd';

/** The compressions that Tiled writes. */
export const COMPRESSIONS: readonly string[] = ['zlib', 'gzip', 'zstd'];

/** Deflate packs about 1000 to 1 at best, so a piece of this size cannot unpack to more than 16 MB. */
const PIECE_BYTES = 1 << 14;
const ZSTD_MAGIC = 0xfd2fb528;

/** Thrown when data holds more than it should. */
export class Overflow extends Error {}

/**
 * The one zstd frame that a layer is, with its window cut to `size`. The decoder takes the memory that a frame's header
 * asks for, and moves the whole window for each block, so both are checked here first (RFC 8878, section 3.1.1).
 */
function boundedFrame(packed: Uint8Array, size: number): Uint8Array {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  if (view.getUint32(0, true) !== ZSTD_MAGIC) throw new Error('no zstd frame');
  const flags = packed[4];
  const singleSegment = (flags >> 5) & 1;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : singleSegment;
  let at = 6 - singleSegment + [0, 1, 2, 4][flags & 3];
  const stated = packed.subarray(at, at + sizeBytes).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (stated + (sizeBytes === 2 ? 256 : 0) > size) throw new Overflow();
  if (!singleSegment) packed[5] = Math.min(packed[5], Math.max(0, 22 - Math.clz32(size)) << 3);
  at += sizeBytes;
  for (let blocks = 0, last = false; !last; blocks++) {
    if (blocks > 16 + size / 1024) throw new Overflow();
    const header = view.getUint16(at, true) | (view.getUint8(at + 2) << 16);
    const repeatsOneByte = ((header >> 1) & 3) === 1;
    if (header >> 3 > size + 64) throw new Overflow();
    at += 3 + (repeatsOneByte ? 1 : header >> 3);
    last = (header & 1) === 1;
  }
  const end = at + (flags & 4);
  if (end < packed.length) throw new Overflow();
  return packed;
}

/** Unpacks at most `size` bytes. Throws `Overflow` as soon as there are more, and any other error for damaged data. */
export function unpack(packed: Uint8Array, compression: string, size: number): Uint8Array {
  const output = new Uint8Array(size + 1);
  let filled = 0;
  const take = (piece: Uint8Array): void => {
    if (filled + piece.length > size) throw new Overflow();
    output.set(piece, filled);
    filled += piece.length;
  };
  if (compression === 'zstd') {
    new Decompress(take).push(boundedFrame(packed, size), true);
  } else if (packed.length <= PIECE_BYTES) {
    // An infinite map has thousands of small chunks, and a stream's buffers for each would take most of the time.
    filled = (compression === 'gzip' ? gunzipSync : unzlibSync)(packed, { out: output }).length;
    if (filled > size) throw new Overflow();
  } else {
    const stream = compression === 'gzip' ? new Gunzip(take) : new Unzlib(take);
    // Deflate adds a few bytes a block at worst. A stream keeps and copies all that follows its end.
    if (packed.length > size * 1.125 + PIECE_BYTES) throw new Overflow();
    for (let at = 0; at < packed.length; at += PIECE_BYTES) {
      stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
    }
  }
  return output.subarray(0, filled);
}
