import { paintFigure, type TeamStyle } from '../art/figures.js';
import type { Figure } from '../model/stills.js';
import type { Team } from './crowd-layer.js';
import { type Frame, shownAt } from './frame.js';

/** A team of more bots than this is a crowd. */
const FEW = 200;
/**
 * In CSS pixels. The bots of a small team are drawn larger than life where cells are small, so that they can be found.
 */
const LEAST_SIZE = 13;

function drawFigures(frame: Frame, bodies: readonly Figure[], { shape, colorSet }: TeamStyle, least: number): void {
  const { pen, view, sprites, palette, run } = frame;
  const { world } = run;
  for (const body of bodies) {
    const { x, y, width, height } = shownAt(body, world);
    if (x > view.right || y > view.bottom || x + width < view.left || y + height < view.top) continue;
    const { facing } = body;
    const across = Math.round(Math.max(least, width * view.scale));
    const down = Math.round(Math.max(least, height * view.scale));
    const sprite = sprites.get(`${shape} ${colorSet} ${facing}`, across, down, (tile) =>
      paintFigure(tile, shape, palette.colorSets[colorSet], facing),
    );
    const left = Math.round(view.x + (x + width / 2) * view.scale - across / 2);
    pen.drawImage(sprite, left, Math.round(view.y + (y + height / 2) * view.scale - down / 2));
  }
}

function teamsOf({ run, still }: Frame, teamStyles: ReadonlyMap<string, TeamStyle>): Team[] {
  return [...teamStyles].map(([name, teamStyle]) => ({
    teamStyle,
    members: still ? (still.get(name) ?? []) : run.world.team(name),
  }));
}

/** Those of these teams that are too large to draw bot by bot. */
export function crowdsOf(frame: Frame, teamStyles: ReadonlyMap<string, TeamStyle>): Team[] {
  return teamsOf(frame, teamStyles).filter(({ members }) => members.length > FEW);
}

/** Draws the bodies of those of these teams that are not crowds. */
export function drawBodies(frame: Frame, teamStyles: ReadonlyMap<string, TeamStyle>): void {
  const { pen, view } = frame;
  pen.save();
  pen.resetTransform();
  for (const { members, teamStyle } of teamsOf(frame, teamStyles)) {
    if (members.length > FEW) continue;
    // Enlarged solid bodies would seem to overlap, which matters only where single cells can be seen.
    const isTight = view.scale > 6 * view.density && members.some((body) => body.solid);
    drawFigures(frame, members, teamStyle, isTight ? 1 : LEAST_SIZE * view.density);
  }
  pen.restore();
}
