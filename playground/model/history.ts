const MOST_STEPS = 200;

/** What there is to undo and redo. Values never change, so those in it share most of their memory. */
export class History<Value> {
  readonly #past: Value[] = [];
  #future: Value[] = [];

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Notes the value that an edit replaced. */
  add(replaced: Value): void {
    if (this.#past.push(replaced) > MOST_STEPS) this.#past.shift();
    this.#future = [];
  }

  undo(present: Value): Value | undefined {
    if (this.canUndo) this.#future.push(present);
    return this.#past.pop();
  }

  redo(present: Value): Value | undefined {
    if (this.canRedo) this.#past.push(present);
    return this.#future.pop();
  }
}
