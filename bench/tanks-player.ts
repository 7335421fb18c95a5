// A child process of the tanks benchmark: it answers each list of trials with their results.
import { play, type Trial } from './tanks-trials.js';

process.on('message', (trials) => process.send?.((trials as Trial[]).map(play)));
