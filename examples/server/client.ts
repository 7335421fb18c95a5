import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { restoreWorld, type World } from 'gridwits';
import { applyInputs } from 'gridwits/scenario';
import type { Message } from './message.js';

export interface GameClient {
  /** The client's copy of the world. Read it to draw; only the server's inputs may change it. */
  readonly world: World;
  /** The id of the bot that this client drives. */
  readonly you: number;
  /** Resolves when the server hangs up, and rejects as soon as the copy differs from the server's world. */
  readonly ended: Promise<void>;
  press(key: string): void;
  leave(): void;
}

/** Joins a server on this machine. `onMatch` hears of each hash on which the two agree. */
export async function joinServer(port: number, onMatch?: (tick: number, hash: string) => void): Promise<GameClient> {
  const socket = connect({ host: '127.0.0.1', port, noDelay: true });
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const first = await lines.next();
  const welcome: Message | undefined = first.done ? undefined : JSON.parse(first.value);
  if (welcome?.type !== 'welcome') throw new Error(`The server on port ${port} sent no welcome: it may be full`);
  const world = restoreWorld(welcome.snapshot);

  async function follow(): Promise<void> {
    for await (const line of lines) {
      const { batch, hash }: Extract<Message, { type: 'inputs' }> = JSON.parse(line);
      applyInputs(world, batch);
      if (hash === undefined) continue;
      const own = world.hash();
      if (own !== hash) throw new Error(`At tick ${world.tick} the server has ${hash} and the client ${own}`);
      onMatch?.(world.tick, own);
    }
  }

  return {
    world,
    you: welcome.you,
    ended: follow().finally(() => socket.end()),
    press: (key) => socket.write(key),
    leave: () => socket.end(),
  };
}
