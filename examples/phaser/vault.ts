import type { Point } from 'gridwits';
import type { Level, Marker } from 'gridwits/formats';
import Phaser from 'phaser';
import { startAi } from './ai.js';
import { FRAMES, TILE } from './art/frames.js';
import { Controls } from './controls.js';
import { GuardsView } from './guards-view.js';

type Sprite = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;

export const LEVEL_FILE = 'vault.tmj';
/** Sizes are in pixels, and speeds in pixels a second. */
const PLAYER = { size: 10, speed: 92 };
const SLIME = { size: 12, speed: 36 };

/** The game: take every gem and get back to the stairs. */
export class Vault extends Phaser.Scene {
  ai!: ReturnType<typeof startAi>;
  player!: Sprite;
  slime!: Sprite;
  door!: Phaser.GameObjects.TileSprite;
  /** The slime sleeps until the player first moves. */
  slimeAwake = false;
  outcome: 'guard' | 'slime' | 'escaped' | undefined;
  readonly #level: Level;
  #gems!: Phaser.Physics.Arcade.StaticGroup;
  #controls!: Controls;
  #guards!: GuardsView;

  constructor(level: Level) {
    super('vault');
    this.#level = level;
  }

  preload(): void {
    this.load.tilemapTiledJSON('map', LEVEL_FILE);
    this.load.image('tiles', 'tiles.png');
    this.load.spritesheet('sprites', 'sprites.png', { frameWidth: TILE, frameHeight: TILE });
    this.load.image('warden', 'warden.png');
  }

  create(): void {
    this.outcome = undefined;
    this.slimeAwake = false;
    const map = this.make.tilemap({ key: 'map' });
    map.addTilesetImage('vault', 'tiles');
    const [, , walls] = ['Floor', 'Shadows', 'Walls'].map((name) => map.createLayer(name, 'vault'));
    // Gridwits takes its walls from the same tile property.
    walls.setCollisionByProperty({ collides: true });
    this.cameras.main.setZoom(2).centerOn(map.widthInPixels / 2, map.heightInPixels / 2);

    const stairs = this.physics.add.staticImage(...this.#centreOf('stairs'), 'sprites', FRAMES.stairs);
    this.#addGems();
    this.#addDoor();
    this.player = this.#addBody('stairs', FRAMES.thief, PLAYER.size);
    this.slime = this.#addBody('slime', FRAMES.slimeAsleep, SLIME.size);
    this.physics.add.collider([this.player, this.slime], walls);
    this.physics.add.collider([this.player, this.slime], this.door);
    this.physics.add.overlap(this.player, this.slime, () => this.#end('slime', 'The slime got you.'));
    this.physics.add.overlap(this.player, this.#gems, (_player, gem) => this.#take(gem as Phaser.GameObjects.Image));
    this.physics.add.overlap(this.player, stairs, () => {
      if (this.#gems.getLength() === 0) this.#end('escaped', `Out in ${this.ai.world.time.toFixed(1)} seconds!`);
    });

    this.ai = startAi(this.#level, this.player, SLIME.size);
    this.ai.world.onContact('guards', 'player', () => this.#end('guard', 'A guard caught you.'));
    this.#setDoor(false);
    this.#guards = new GuardsView(this, this.ai.world);
    this.#controls = new Controls(this, this.door, () => this.#act());
    show('banner', '');
    this.#showGems();
  }

  override update(_time: number, delta: number): void {
    if (this.outcome) return;
    const heading = this.#controls.heading(this.player);
    move(this.player, heading, PLAYER.speed);
    this.slimeAwake ||= heading.x !== 0 || heading.y !== 0;
    if (this.slimeAwake) move(this.slime.setFrame(FRAMES.slime), this.ai.wayToPlayer(this.slime), SLIME.speed);
    this.ai.world.update({ ms: delta });
    this.#guards.draw();
  }

  #markers(type: string): Marker[] {
    const markers = this.#level.markers.filter((marker) => marker.type === type);
    if (markers.length === 0) throw new Error(`${LEVEL_FILE} needs an object of the class "${type}"`);
    return markers;
  }

  #centreOf(type: string): [x: number, y: number] {
    return centreOf(this.#markers(type)[0]);
  }

  #addBody(type: string, frame: number, size: number): Sprite {
    const sprite = this.physics.add.sprite(...this.#centreOf(type), 'sprites', frame);
    sprite.body.setSize(size, size);
    return sprite.setDepth(2);
  }

  #addGems(): void {
    this.#gems = this.physics.add.staticGroup();
    for (const marker of this.#markers('gem')) {
      const gem = this.#gems.create(...centreOf(marker), 'sprites', FRAMES.gem);
      this.tweens.add({ targets: gem, y: '-=2', duration: 600, yoyo: true, repeat: -1, ease: 'Sine.easeInOut' });
    }
  }

  #addDoor(): void {
    const { width, height } = this.#markers('door')[0].rect;
    this.door = this.add.tileSprite(...this.#centreOf('door'), width * TILE, height * TILE, 'sprites');
    this.physics.add.existing(this.door, true);
  }

  #setDoor(shut: boolean): void {
    this.door.setFrame(shut ? FRAMES.doorShut : FRAMES.doorOpen).setState(shut ? 'shut' : 'open');
    (this.door.body as Phaser.Physics.Arcade.StaticBody).enable = shut;
    this.ai.setDoor(this.#markers('door')[0].rect, shut);
  }

  /** The one button: it works the door, or starts again. */
  #act(): void {
    if (this.outcome) this.scene.restart();
    else if (this.door.state === 'shut') this.#setDoor(false);
    else if (this.#isDoorwayClear()) this.#setDoor(true);
    else this.cameras.main.shake(80, 0.001);
  }

  #isDoorwayClear(): boolean {
    const { x, y, width, height } = this.door.getBounds();
    const guards = this.ai.world.inside(this.#markers('door')[0].rect, 'guards');
    return guards.length === 0 && this.physics.overlapRect(x + 1, y + 1, width - 2, height - 2).length === 0;
  }

  #take(gem: Phaser.GameObjects.Image): void {
    this.tweens.killTweensOf(gem);
    gem.destroy();
    this.#showGems();
  }

  #showGems(): void {
    const left = this.#gems.getLength();
    show('goal', left > 0 ? `Gems left: ${left}` : 'Back to the stairs!');
  }

  #end(outcome: Vault['outcome'], message: string): void {
    if (this.outcome) return;
    this.outcome = outcome;
    this.physics.pause();
    this.#controls.anyTapActs = true;
    show('banner', `${message}\nPress Space or tap to play again.`);
  }
}

function centreOf({ rect }: Marker): [x: number, y: number] {
  return [(rect.x + rect.width / 2) * TILE, (rect.y + rect.height / 2) * TILE];
}

function move(sprite: Sprite, { x, y }: Point, speed: number): void {
  sprite.setVelocity(x * speed, y * speed);
  if (Math.abs(x) > 0.1) sprite.setFlipX(x < 0);
}

function show(id: string, text: string): void {
  document.getElementById(id)?.replaceChildren(text);
}
