import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { World } from 'gridwits';
import { InputFeed } from 'gridwits/scenario';
import { KEYS, type Message } from './message.js';

const MOST_PLAYERS = 16;
/** A client with this many bytes still unread is dropped. */
const LONGEST_BACKLOG = 1 << 20;

export interface GameServer {
  readonly port: number;
  /** Runs a frame's ticks, and sends their inputs to every client. */
  update(ms: number): void;
  /** Sends the last inputs with the last hash, and hangs up. */
  close(): Promise<void>;
}

/** Serves a world on a free port of this machine. Each client drives a bot in it. */
export async function startServer(world: World): Promise<GameServer> {
  const feed = new InputFeed(world);
  const clients = new Set<Socket>();
  let hashedAt = world.tick;

  function broadcast(withHash: boolean): void {
    const batch = feed.take();
    const hash = withHash ? world.hash() : undefined;
    if (withHash) hashedAt = world.tick;
    for (const client of clients) send(client, { type: 'inputs', batch, hash });
  }

  function welcome(client: Socket): void {
    const player = world.spawn({ team: 'players', speed: 6 });
    // The snapshot must fall between two batches, or the newcomer would apply some inputs twice.
    broadcast(false);
    send(client, { type: 'welcome', snapshot: world.snapshot(), you: player.id });
    clients.add(client);
    client.on('data', (keys) => {
      const direction = KEYS[String(keys).slice(-1)];
      if (direction) player.drive(direction);
    });
    client.on('error', () => client.destroy());
    client.on('close', () => {
      clients.delete(client);
      world.remove(player);
    });
  }

  const server = createServer({ noDelay: true }, welcome).listen(0, '127.0.0.1');
  server.maxConnections = MOST_PLAYERS;
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    update(ms) {
      // A hash reads the whole world, so one a second is sent.
      if (world.update({ ms }) > 0) broadcast(world.tick - hashedAt >= world.tickRate);
    },
    async close() {
      broadcast(true);
      feed.stop();
      for (const client of clients) client.end();
      await once(server.close(), 'close');
    },
  };
}

function send(client: Socket, message: Message): void {
  if (client.writableLength > LONGEST_BACKLOG) client.destroy();
  else client.write(`${JSON.stringify(message)}\n`);
}
