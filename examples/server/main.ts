// A server and a client, joined by a socket, play for five seconds. The client is sent only inputs, and stays the same.
import { setTimeout as sleep } from 'node:timers/promises';
import { createArena } from './arena.js';
import { joinServer } from './client.js';
import { KEYS } from './message.js';
import { startServer } from './server.js';

const SECONDS = 5;
const FRAME_MS = 50;

const world = createArena(1);
const server = await startServer(world);
const client = await joinServer(server.port, (tick, hash) => console.log(`tick ${tick}: both have ${hash}`));
console.log(`${world.bots.length} bots, on 127.0.0.1:${server.port}`);

const keys = Object.keys(KEYS);
const player = setInterval(() => client.press(keys[Math.floor(Math.random() * keys.length)]), 300);

for (let before = performance.now(); world.time < SECONDS; ) {
  await sleep(FRAME_MS);
  const now = performance.now();
  server.update(now - before);
  before = now;
}

clearInterval(player);
await Promise.all([server.close(), client.ended]);
console.log(`The client stayed with the server for ${client.world.tick} ticks.`);
