/** A whole number with its thousands set apart. */
export const count = (value: number): string => Math.round(value).toLocaleString('en-US');

/** Milliseconds, in the unit that reads best. */
export function duration(ms: number): string {
  if (ms >= 1) return `${ms.toFixed(ms < 100 ? 1 : 0)} ms`;
  return `${(ms * 1000).toFixed(ms < 0.01 ? 1 : 0)} µs`;
}

export const seconds = (value: unknown): string => (typeof value === 'number' ? `${value.toFixed(2)} s` : '–');

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Seconds as on a clock: `1:05`. */
export const clock = (time: number): string =>
  `${Math.floor(time / 60)}:${`${Math.floor(time % 60)}`.padStart(2, '0')}`;

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
