/** Something that the page draws, and that says when it has changed. */
export class Changes {
  readonly #listeners = new Set<() => void>();

  /** Returns a function that stops listening. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  report(): void {
    for (const listener of this.#listeners) listener();
  }
}
