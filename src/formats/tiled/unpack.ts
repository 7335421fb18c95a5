import { Decompress } from 'fzstd';
import { Inflate } from 'pako';
import xxhash from 'xxhash-wasm';

/** The compressions that Tiled writes. */
export const COMPRESSIONS: readonly string[] = ['zlib', 'gzip', 'zstd'];

const PIECE_BYTES = 1 << 16;
const ZSTD_MAGIC = 0xfd2fb528;
/** The flag of a zstd frame that ends with the low four bytes of its content's XXH64 hash. */
const HAS_CHECKSUM = 4;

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
  const end = at + (flags & HAS_CHECKSUM ? 4 : 0);
  if (end < packed.length) throw new Overflow();
  return packed;
}

/** Decompresses the layers of one level, and checks their checksums. */
export class Unpacker {
  /** Started only for a zstd frame that has a checksum, which Tiled itself does not write. */
  #hasher: ReturnType<typeof xxhash> | undefined;

  /**
   * Unpacks at most `size` bytes. Throws `Overflow` as soon as there are more, and any other error for damaged data.
   */
  async unpack(packed: Uint8Array, compression: string, size: number): Promise<Uint8Array> {
    const output = new Uint8Array(size);
    let filled = 0;
    const take = (piece: Uint8Array): void => {
      if (filled + piece.length > size) throw new Overflow();
      output.set(piece, filled);
      filled += piece.length;
    };
    if (compression !== 'zstd') {
      const stream = new Inflate({ chunkSize: Math.min(size + 1, PIECE_BYTES) });
      stream.onData = take;
      if (!stream.push(packed, true)) throw new Error(stream.msg);
      return output.subarray(0, filled);
    }
    new Decompress(take).push(boundedFrame(packed, size), true);
    const bytes = output.subarray(0, filled);
    if (packed[4] & HAS_CHECKSUM) {
      this.#hasher ??= xxhash();
      const stated = new DataView(packed.buffer, packed.byteOffset).getUint32(packed.length - 4, true);
      if (Number((await this.#hasher).h64Raw(bytes) & 0xffffffffn) !== stated) throw new Error('wrong checksum');
    }
    return bytes;
  }
}
