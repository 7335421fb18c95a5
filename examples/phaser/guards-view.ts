import { type Bot, fieldOfView, type Point, type World } from 'gridwits';
import type Phaser from 'phaser';
import { EYES } from './ai.js';
import { FRAMES, TILE } from './art/frames.js';

const MOODS: Record<string, { light: number; frame?: number } | undefined> = {
  chasing: { light: 0xff4d5e, frame: FRAMES.alarm },
  searching: { light: 0xff8a3d, frame: FRAMES.puzzled },
};
const CALM_LIGHT = 0xffc24a;

/** Draws the guards, their moods and what they can see. It only reads the world. */
export class GuardsView {
  readonly #world: World;
  readonly #light: Phaser.GameObjects.Graphics;
  readonly #figures: { bot: Bot; body: Phaser.GameObjects.Image; mood: Phaser.GameObjects.Image }[];

  constructor(scene: Phaser.Scene, world: World) {
    this.#world = world;
    this.#light = scene.add.graphics().setDepth(1).setBlendMode('ADD');
    this.#figures = world.bots.map((bot) => {
      const body =
        bot.size.width > 1 ? scene.add.image(0, 0, 'warden') : scene.add.image(0, 0, 'sprites', FRAMES.guard);
      body.setDisplaySize(bot.size.width * TILE, bot.size.height * TILE).setDepth(3);
      return { bot, body, mood: scene.add.image(0, 0, 'sprites').setDepth(4) };
    });
  }

  draw(): void {
    this.#light.clear();
    for (const { bot, body, mood } of this.#figures) {
      const { light = CALM_LIGHT, frame } = MOODS[bot.doing] ?? {};
      const bob = bot.state === 'moving' ? Math.abs(Math.sin(this.#world.time * 9 + bot.id)) : 0;
      body.setPosition(bot.x, bot.y - bob);
      if (bot.vx !== 0) body.setFlipX(bot.vx < 0);
      mood.setPosition(bot.x, bot.y - body.displayHeight / 2 - 6).setVisible(frame !== undefined);
      if (frame !== undefined) mood.setFrame(frame);
      for (const { x, y } of this.#seenBy(bot)) {
        const distance = Math.hypot(x + 0.5 - bot.x / TILE, y + 0.5 - bot.y / TILE);
        this.#light.fillStyle(light, 0.34 - 0.03 * distance).fillRect(x * TILE, y * TILE, TILE, TILE);
      }
    }
  }

  /** The floor that a guard sees from the corners of its body. */
  #seenBy({ cell, size, facing }: Bot): Point[] {
    const { grid } = this.#world;
    const seen = new Map<number, Point>();
    for (const y of new Set([cell.y, cell.y + size.height - 1])) {
      for (const x of new Set([cell.x, cell.x + size.width - 1])) {
        const view = fieldOfView(grid, { x, y }, { radius: EYES.sight, cone: EYES.cone, facing });
        for (const at of view) seen.set(at.y * grid.width + at.x, at);
      }
    }
    return [...seen.values()].filter(({ x, y }) => !grid.terrainAt(x, y).opaque);
  }
}
