const VERSION = 1;

/**
 * `'browser'` is shared by all tabs and outlives them. `'tab'` survives only a reload, but no other tab can touch it.
 */
export type Place = 'browser' | 'tab';

const keyOf = (name: string): string => `gridwits.playground.${name}`;
const storageOf = (place: Place): Storage => (place === 'tab' ? sessionStorage : localStorage);

/** The text under a name. A browser that forbids storage has none; `write` says so at the first edit. */
export function read(place: Place, name: string): string | undefined {
  try {
    return storageOf(place).getItem(keyOf(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores text, or with none removes it. Returns false if the browser has no room, or forbids it. */
export function write(place: Place, name: string, text: string | undefined): boolean {
  try {
    if (text === undefined) storageOf(place).removeItem(keyOf(name));
    else storageOf(place).setItem(keyOf(name), text);
    return true;
  } catch {
    return false;
  }
}

export const encode = (content: object): string => JSON.stringify({ version: VERSION, ...content });

/** Throws if the text is damaged, or was stored by a newer release. */
export function decode<Content>(text: string): Partial<Content> {
  const stored = JSON.parse(text);
  if (stored?.version !== VERSION) throw new RangeError(`it has version ${stored?.version}; expected ${VERSION}`);
  return stored;
}

/** Settings, which are not worth a complaint if they cannot be read. */
export function recall<Content>(name: string): Partial<Content> {
  try {
    return decode(read('browser', name) ?? '');
  } catch {
    return {};
  }
}

/** Changes some of the settings under a name. */
export function remember(name: string, changes: object): void {
  write('browser', name, encode({ ...recall(name), ...changes }));
}
