import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';

const PREFIX = '#v1=';
/** Chat programs and mail cut longer links. */
const LONGEST_LINK = 8000;
const MOST_UNPACKED_BYTES = 1 << 21;

/** The `#…` part of a link that carries some JSON. It stays in the browser: no server is sent it. */
export function toFragment(content: object): string {
  const bytes = strToU8(JSON.stringify(content));
  const packed = btoa(strFromU8(deflateSync(bytes, { level: 9 }), true));
  if (packed.length > LONGEST_LINK || bytes.length > MOST_UNPACKED_BYTES) {
    throw new RangeError('This scenario is too large for a link. Save it as a file instead.');
  }
  return PREFIX + packed.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Reads what `toFragment` wrote. */
export function fromFragment(fragment: string): unknown {
  if (!fragment.startsWith(PREFIX)) {
    const newer = /^#v\d+=/.test(fragment);
    throw new RangeError(newer ? 'it was made by a newer Gridwits' : 'it names no scene and carries no scenario');
  }
  const packed = fragment.slice(PREFIX.length);
  if (packed.length > LONGEST_LINK) throw new RangeError(`it is longer than ${LONGEST_LINK} characters`);
  try {
    const bytes = strToU8(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), true);
    return JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_UNPACKED_BYTES) })));
  } catch (cause) {
    throw new RangeError('it is damaged or was cut short', { cause });
  }
}
