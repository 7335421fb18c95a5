import { expose } from 'comlink';
import { Thread } from './thread.js';

// A message to itself lets others through without the wait that browsers add to a timer.
const { port1, port2 } = new MessageChannel();
const listen = (): Promise<unknown> =>
  new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });

expose(new Thread(listen));
