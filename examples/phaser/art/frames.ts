/** The side of a tile, and of a frame of sprites.png, in pixels. */
export const TILE = 16;

/** Each picture's place in sprites.png. */
export const FRAMES = {
  thief: 0,
  guard: 1,
  slime: 2,
  slimeAsleep: 3,
  gem: 4,
  stairs: 5,
  doorOpen: 6,
  doorShut: 7,
  alarm: 8,
  puzzled: 9,
} as const;
