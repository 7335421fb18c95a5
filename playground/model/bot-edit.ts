import type { Bot, SpawnOptions, World } from 'gridwits';

function optionsOf({ team, role, cell, size, speed, solid, diagonals, facing, behavior }: Bot): SpawnOptions {
  return { team, role, at: { near: cell }, size, speed, solid, diagonals, facing, behavior };
}

/**
 * A bot that the user has placed in the running worlds or erased from them, which undo and redo take out and put back.
 */
export class BotEdit {
  /** The id that it first had. Bots are in the scenario in this order. */
  readonly rank: number;
  /** Its id in each pane, while it is in the worlds. */
  #ids: readonly (number | undefined)[] | undefined;
  #options: readonly (SpawnOptions | undefined)[];

  /** `bots` has the bot in each pane's world, where it is there. */
  constructor(bots: readonly (Bot | undefined)[]) {
    this.rank = bots.find((bot) => bot)?.id ?? 0;
    this.#ids = bots.map((bot) => bot?.id);
    this.#options = bots.map((bot) => bot && optionsOf(bot));
  }

  isOf(pane: number, { id }: Bot): boolean {
    return this.#ids?.[pane] === id;
  }

  /** Takes it out if it is in the worlds, and otherwise puts it back where it last was. */
  toggle(worlds: readonly World[]): void {
    const ids = this.#ids;
    if (!ids) {
      this.#ids = this.#options.map((options, pane) => options && worlds[pane].spawn(options).id);
      return;
    }
    this.#ids = undefined;
    this.#options = worlds.map((world, pane) => {
      const bot = world.bot(ids[pane] ?? 0);
      if (!bot) return this.#options[pane];
      const options = optionsOf(bot);
      world.remove(bot);
      return options;
    });
  }
}
