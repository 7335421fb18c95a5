import { canonical } from './recipe.js';

/** Sixteen hex digits that change when any part of the data does. It finds accidents, and is no defence against forgery. */
export function hashOf(data: unknown): string {
  const text = canonical(data);
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
