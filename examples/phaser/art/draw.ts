// Draws the pictures in public/. Run it after changing the art: npx tsx examples/phaser/art/draw.ts
import { writeFileSync } from 'node:fs';
import { FRAMES } from './frames.js';
import { Picture } from './picture.js';
import { SPRITES, WARDEN_SPRITE } from './sprites.js';
import { TILES } from './tiles.js';

const frames: Picture[] = [];
for (const [name, picture] of Object.entries(SPRITES)) frames[FRAMES[name as keyof typeof FRAMES]] = picture;

const pictures = { tiles: Picture.row(TILES), sprites: Picture.row(frames), warden: WARDEN_SPRITE };
for (const [name, picture] of Object.entries(pictures)) {
  writeFileSync(new URL(`../public/${name}.png`, import.meta.url), picture.toPng());
}
