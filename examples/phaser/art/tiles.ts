import { TILE } from './frames.js';
import { Picture } from './picture.js';

const tile = (colour: string): Picture => new Picture(TILE, TILE).fill(colour);

const flagstone = (colour: string): Picture =>
  tile('#2b2d45').fill(colour, 0, 0, 15, 15).fill('#3f4362', 0, 0, 15, 1).fill('#3f4362', 0, 0, 1, 15);

function planks(): Picture {
  const picture = tile('#4a3540');
  for (const [row, joint] of [3, 11, 7, 14].entries()) {
    picture.fill(row % 2 ? '#4e3943' : '#46323d', 0, row * 4, TILE, 3);
    picture.fill('#392935', 0, row * 4 + 3, TILE, 1).fill('#392935', joint, row * 4, 1, 3);
  }
  return picture;
}

const cellarFloor = (): Picture =>
  tile('#23363f')
    .fill('#2c434c', 0, 0, 7, 7)
    .fill('#2c434c', 8, 8, 7, 7)
    .fill('#293e48', 8, 0, 7, 7)
    .fill('#293e48', 0, 8, 7, 7);

const wallTop = (): Picture =>
  tile('#7a7fa6').fill('#848ab1', 1, 1, 14, 14).fill('#7a7fa6', 4, 5, 3, 1).fill('#7a7fa6', 10, 11, 2, 1);

function wallFace(): Picture {
  const picture = wallTop().fill('#a6abcd', 0, 5, TILE, 1).fill('#33345a', 0, 6, TILE, 10);
  for (let row = 0; row < 3; row++) {
    for (let x = row % 2 ? -4 : 0; x < TILE; x += 8) picture.fill(row ? '#4f5280' : '#5b5f8e', x, 7 + row * 3, 7, 2);
  }
  return picture;
}

const crate = (): Picture =>
  tile('#3a2420')
    .fill('#c08a4e', 1, 0, 14, 11)
    .fill('#a06c3c', 3, 2, 10, 7)
    .fill('#875833', 6, 2, 1, 7)
    .fill('#875833', 9, 2, 1, 7)
    .fill('#7a4d2e', 1, 11, 14, 4)
    .fill('#5e3a26', 3, 12, 10, 2);

const TORCH = '..o. .oyo oywo .yy. .bb. .bb. .b..';
const BANNER = 'yyyyyyyy .rrrrrr. .rryyrr. .ryrryr. .rryyrr. .rrrrrr. .rr..rr. .r....r.';
const COLOURS = { o: '#ff8a3d', y: '#ffd166', w: '#fff6d8', b: '#3a2420', r: '#b8384e' };

/** In the order of the tileset in vault.tmj. */
export const TILES: readonly Picture[] = [
  flagstone('#363955'),
  flagstone('#333651').stamp('..c. .c.. .cc. c..c', { c: '#2b2d45' }, 8, 6),
  planks(),
  cellarFloor(),
  cellarFloor().stamp('.m..m mm.m. .m...', { m: '#3f6b58' }, 5, 6),
  new Picture(TILE, TILE).fill('#0a081455', 0, 0, TILE, 3).fill('#0a081428', 0, 3, TILE, 3),
  wallTop(),
  wallFace(),
  wallFace().stamp(TORCH, COLOURS, 6, 7),
  wallFace().stamp(BANNER, COLOURS, 4, 7),
  crate(),
];
