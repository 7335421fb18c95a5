import { type FRAMES, TILE } from './frames.js';
import { Picture } from './picture.js';

const PALETTE = {
  '#': '#12101c',
  _: '#0a081460',
  w: '#ffffff',
  f: '#f5c9a0',
  c: '#7df0ff',
  b: '#2fb5d9',
  B: '#1d74a8',
  s: '#dfe3f2',
  S: '#8f96b8',
  r: '#e8485c',
  R: '#9c2a48',
  y: '#ffd166',
  g: '#8be05a',
  G: '#45a548',
};

const sprite = (rows: string, left = 0, top = 0): Picture => new Picture(TILE, TILE).stamp(rows, PALETTE, left, top);

const THIEF = `
  ....####....
  ..##bbbb##..
  .#bbccbbbb#.
  .#bcbbbbbb#.
  #Bbb######b#
  #Bb##w##w#b#
  #Bb#ffffff#.
  .#Bb#ffff#..
  .#yyyyyyyy#.
  #yBbbbbbbbb#
  #BBbbbbbb#f#
  .#BBBBBBB##.
  .__##__##__.
  ..________..`;

const GUARD = `
  ....#rr#......
  ...#rr###.....
  ..##ssss##....
  .#Ssswssss#...
  .#Ssssssss#...
  .#SS######S#..
  .#SSff#ff#f#..
  ..#Sfffffff#..
  .#SRrrrrrr#.#.
  #SsRrryyrrf#S#
  #SsRrryyrr##y#
  .##RRRRRRR#ywy
  ..#SS##SS#.#y#
  .__##__##__.#.
  ..________....`;

const SLIME = `
  ....######....
  ..##gggggg##..
  .#ggwwgggggg#.
  .#gwggggggggg#
  #Ggggw#ggw#gg#
  #Gggg##gg##gg#
  #Gggggggggggg#
  #GGgggg##gggG#
  #GGGGGGGGGGGG#
  _############_
  .____________.`;

const SLIME_ASLEEP = `
  ..........www.
  ...........w..
  ..........www.
  ..............
  ...########...
  .##gwwggggg##.
  #Gggggggggggg#
  #Gggg##gg##gg#
  #GGGGGGGGGGGG#
  _############_
  .____________.`;

const GEM = `
  ..######..
  .#wwcccb#.
  #wccwcbbB#
  #cccbbbBB#
  .#ccbbBB#.
  ..#cbBB#..
  ...#bB#...
  ....##....`;

/** The left half: it is drawn mirrored. */
const WARDEN = `
  ................
  .......##.......
  ......#yy#..####
  ......#yy###ssss
  .......#yy#sswss
  ........##Ssssss
  .........#Ssssss
  .........#S#####
  ....#####.#S#rr#
  ..##sssss##SS###
  .#sswwssss#SSS#s
  .#sssssssS##SS#s
  #SssssssSS#R####
  #SSSSSSSS#Rrrrrr
  .#yyyyyy#Rrrrrry
  ..#SSSS#RRrrrryy
  ..#Sss##RRrrryyw
  ..#Sss##RRrrrryy
  .#SSSSS#RRrrrrry
  .#sssss#RRRrrrrr
  .#sswss#########
  .#SsssS#SSSSSSyy
  ..#####.########
  .......#RRrrrR#R
  .......#RRRRRR##
  .......#SSsss#..
  .......#SSsss#..
  .....__#SSSSS#__
  ...___#Sssssss#_
  ...___#########_
  .....___________`;

function stairs(): Picture {
  const picture = new Picture(TILE, TILE).fill(PALETTE['#']);
  for (const [step, colour] of ['#fff6d8', '#e6d3a3', '#b39f84', '#7d7068'].entries()) {
    picture.fill(colour, 1, step * 4, 14, 3);
  }
  return picture;
}

function door(height: number): Picture {
  const picture = new Picture(TILE, TILE);
  for (let x = 1; x < TILE; x += 4) {
    picture.fill(PALETTE['#'], x + 1, 0, 2, height).fill(PALETTE.y, x, 0, 2, height);
    picture.fill(PALETTE['#'], x, 14, 2, 2);
  }
  for (let y = 0; y < height - 2; y += 9) picture.fill('#c08a4e', 0, y, TILE, 2);
  return picture;
}

export const SPRITES: Record<keyof typeof FRAMES, Picture> = {
  thief: sprite(THIEF, 2, 1),
  guard: sprite(GUARD, 2, 1),
  slime: sprite(SLIME, 1, 4),
  slimeAsleep: sprite(SLIME_ASLEEP, 1, 4),
  gem: sprite(GEM, 3, 5),
  stairs: stairs(),
  doorOpen: door(4),
  doorShut: door(15),
  alarm: sprite('.##. #rr# #rr# #rr# #rr# .##. #rr# #rr# .##.', 6, 4),
  puzzled: sprite('.####. #yyyy# .##yy# .#yy#. .#yy#. ..##.. .#yy#. .#yy#. ..##..', 5, 4),
};

export const WARDEN_SPRITE = new Picture(2 * TILE, 2 * TILE).stamp(
  WARDEN.replace(/\S+/g, (half) => half + [...half].reverse().join('')),
  PALETTE,
);
