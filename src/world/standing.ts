import { checkBoolean, checkOptions } from '../arguments.js';
import { defineBehavior } from './define.js';

/** What a bot does when it is given no behaviour: it stands, and makes way unless it holds its ground. */
export const standing = defineBehavior({
  name: 'idle',
  options(given: { readonly hold?: boolean }): { hold: boolean } {
    checkOptions('idle', given, ['hold']);
    return { hold: checkBoolean('hold', given.hold ?? false) };
  },
  decide: ({ options }) => options,
});
