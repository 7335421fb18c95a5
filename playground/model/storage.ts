const VERSION = 1;
const keyOf = (name: string): string => `gridwits.playground.${name}`;

/** What was stored under a name, if anything was. Throws if it cannot be read. */
export function recall(name: string): Record<string, unknown> | undefined {
  let text: string | null;
  try {
    text = localStorage.getItem(keyOf(name));
  } catch {
    // A browser that forbids storage has nothing to recall; `remember` says so at the first edit.
    return undefined;
  }
  if (text === null) return undefined;
  const stored = JSON.parse(text);
  if (stored?.version !== VERSION) throw new RangeError(`it has version ${stored?.version}; expected ${VERSION}`);
  return stored;
}

/** Stores something for the next visit. Returns false if the browser has no room, or forbids it. */
export function remember(name: string, content: object): boolean {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify({ version: VERSION, ...content }));
    return true;
  } catch {
    return false;
  }
}
