import type { Direction, Snapshot } from 'gridwits';
import type { InputBatch } from 'gridwits/scenario';

/** From server to client, as a line of JSON. After the welcome, no bot's position is ever sent. */
export type Message =
  { type: 'welcome'; snapshot: Snapshot; you: number } | { type: 'inputs'; batch: InputBatch; hash?: string };

/** From client to server, as one character each. */
export const KEYS: Readonly<Record<string, Direction | 'stop'>> = {
  w: 'up',
  a: 'left',
  s: 'down',
  d: 'right',
  ' ': 'stop',
};
