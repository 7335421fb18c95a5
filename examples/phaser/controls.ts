import type { Point } from 'gridwits';
import Phaser from 'phaser';

/** The player stops this many pixels from a held pointer, so as not to shake about it. */
const NEAR_POINTER = 3;

/** Keyboard and pointer, as a heading and one button. */
export class Controls {
  /** Whether a tap anywhere presses the button. Otherwise only one on the door does. */
  anyTapActs = false;
  readonly #scene: Phaser.Scene;
  readonly #keys: Record<string, Phaser.Input.Keyboard.Key | undefined>;
  #walking = false;

  constructor(scene: Phaser.Scene, door: Phaser.GameObjects.GameObject, act: () => void) {
    const { input } = scene;
    this.#scene = scene;
    this.#keys = { ...input.keyboard?.addKeys('W,A,S,D,UP,LEFT,DOWN,RIGHT,SPACE') };
    this.#keys.SPACE?.on('down', act);
    door.setInteractive({ useHandCursor: true });
    input.on('pointerdown', (_pointer: Phaser.Input.Pointer, under: Phaser.GameObjects.GameObject[]) => {
      this.#walking = !this.anyTapActs && !under.includes(door);
      if (!this.#walking) act();
    });
  }

  /** A unit vector, or (0, 0) to stand. */
  heading(player: Point): Point {
    const pointer = this.#scene.input.activePointer;
    if (this.#walking && pointer.isDown) {
      const way = new Phaser.Math.Vector2(pointer.worldX - player.x, pointer.worldY - player.y);
      return way.length() > NEAR_POINTER ? way.normalize() : way.reset();
    }
    const held = (...names: string[]): number => Number(names.some((name) => this.#keys[name]?.isDown));
    const across = held('D', 'RIGHT') - held('A', 'LEFT');
    const down = held('S', 'DOWN') - held('W', 'UP');
    return new Phaser.Math.Vector2(across, down).normalize();
  }
}
