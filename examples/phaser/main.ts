import { readLevel } from 'gridwits/formats';
import Phaser from 'phaser';
import { LEVEL_FILE, Vault } from './vault.js';

const level = await readLevel(LEVEL_FILE, await (await fetch(LEVEL_FILE)).text());

const game = new Phaser.Game({
  parent: 'game',
  width: 1024,
  height: 640,
  pixelArt: true,
  backgroundColor: '#12101c',
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  physics: { default: 'arcade' },
  audio: { noAudio: true },
  scene: new Vault(level),
});

// For the browser's console: try game.scene.scenes[0].ai.world.bots.
Object.assign(window, { game });
