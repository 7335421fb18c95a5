import type { Scenario } from 'gridwits/scenario';
import { decode, encode, read, recall, write } from './storage.js';
import { newId, scenarioIn, type Work } from './work.js';

/** Work as it is stored. That of version 0.1.0 has only `setup`. */
interface Stored extends Omit<Work, 'scenario'> {
  readonly setup: { readonly scenario: Scenario };
  /** The visit to the page that wrote it. */
  readonly writer: string;
  readonly savedAt: number;
}

/** Stored work that other work has replaced. */
export interface EarlierWork {
  readonly name: string | undefined;
  readonly savedAt: number | undefined;
  /** Throws if it cannot be read. */
  load(): Work | undefined;
}

const MOST_EARLIER = 10;

function workIn(text: string): Work | undefined {
  const { setup, id = 'first', file, recording, aside } = decode<Stored>(text);
  return setup && { id, scenario: scenarioIn(setup), file, recording, aside };
}

function peek(text: string): Partial<Stored> {
  try {
    return decode(text);
  } catch {
    return {};
  }
}

/**
 * Keeps one scene's work. Each tab has a copy of its own, which a reload brings back whatever other tabs have done. A
 * new tab opens the work that was last edited in any. That is written over only by an edit of itself: otherwise it
 * joins a list of earlier work.
 */
export class WorkStore {
  readonly #name: string;
  readonly #listName: string;
  readonly #writer = newId();
  /** The text that this tab last read or wrote. */
  #seen: string | undefined;

  constructor(scene: string) {
    this.#name = scene;
    this.#listName = `${scene}.earlier`;
  }

  /** Throws if there is work that cannot be read. */
  load(): Work | undefined {
    const text = read('tab', this.#name) ?? read('browser', this.#name);
    const work = text === undefined ? undefined : workIn(text);
    if (work) this.#keepInTab(text);
    return work;
  }

  /** Returns false if the browser will not keep it. With `inTabOnly`, new tabs go on opening the work before it. */
  save(work: Work, inTabOnly = false): boolean {
    const seen = this.#seen;
    // The user still has a replay and a level as files, so those go first where room is short.
    const light = { ...work, recording: undefined, file: work.file && { ...work.file, packed: undefined } };
    return [work, light].some(({ scenario, ...rest }) => {
      const text = encode({ ...rest, setup: { scenario }, writer: this.#writer, savedAt: Date.now() } satisfies Stored);
      const isInTab = this.#keepInTab(text);
      return inTabOnly ? isInTab : this.#share(text, work.id, seen);
    });
  }

  /** Newest first. Work that another tab has stored since is among it. */
  earlier(): EarlierWork[] {
    return [read('browser', this.#name), ...this.#earlierTexts()].flatMap((text) => {
      const { setup, savedAt } = text === undefined || text === this.#seen ? ({} as Partial<Stored>) : peek(text);
      return setup ? { name: setup.scenario?.name, savedAt, load: () => workIn(text as string) } : [];
    });
  }

  #earlierTexts(): string[] {
    return recall<{ texts: string[] }>(this.#listName).texts ?? [];
  }

  #keepInTab(text: string | undefined): boolean {
    this.#seen = text;
    // An older copy must not be left to win over the shared one.
    if (write('tab', this.#name, text)) return true;
    write('tab', this.#name, undefined);
    return false;
  }

  #share(text: string, id: string, seen: string | undefined): boolean {
    const present = read('browser', this.#name);
    const isEdited = present === undefined || (present === seen && (peek(present).id ?? 'first') === id);
    if (isEdited && write('browser', this.#name, text)) return true;
    const before = this.#earlierTexts();
    write('browser', this.#listName, undefined);
    const isKept = write('browser', this.#name, text);
    const keyOf = (one: string): string => (peek(one).id ? `${peek(one).id} ${peek(one).writer}` : one);
    const own = keyOf(text);
    const texts = isKept ? [...(isEdited ? [] : [present]), ...before].filter((one) => keyOf(one) !== own) : before;
    texts.splice(MOST_EARLIER);
    while (texts.length > 0 && !write('browser', this.#listName, encode({ texts }))) texts.pop();
    return isKept;
  }
}
