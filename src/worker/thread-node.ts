import { setImmediate } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { Thread } from './thread.js';

expose(new Thread(setImmediate), workerData);
