import type { Point } from 'gridwits';
import type { Camera } from './camera.js';

/** What a press on the map leads to. Points are in the pane's CSS pixels. */
export interface Drag {
  move(point: Point): void;
  end(): void;
}

export interface GestureTarget {
  readonly camera: Camera;
  /** Starts a stroke, or declines so that the drag pans the map. */
  press(point: Point): Drag | undefined;
  /** A press that was declined, and did not move. */
  tap(point: Point): void;
  hover(point: Point | undefined): void;
}

/** A press that moves fewer pixels than this is a tap. */
const SLACK = 5;

const gap = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);
const middle = (one: Point, other: Point): Point => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });

/** Turns the mouse, a pen and fingers into strokes, taps, pans and zooms. */
export function listenForGestures(canvas: HTMLCanvasElement, target: GestureTarget): void {
  const { camera } = target;
  const pointers = new Map<number, Point>();
  /** A finger is `'undecided'` at first: it must not paint if a second one is about to join it in a pinch. */
  let mode: 'undecided' | 'declined' | 'panning' | Drag = 'panning';
  let start: Point = { x: 0, y: 0 };

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const stop = (): void => {
    if (typeof mode === 'object') mode.end();
    mode = 'panning';
  };

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    stop();
    start = pointOf(event);
    pointers.set(event.pointerId, start);
    if (pointers.size > 1 || event.button !== 0 || event.shiftKey) return;
    mode = event.pointerType === 'touch' ? 'undecided' : (target.press(start) ?? 'declined');
  });

  canvas.addEventListener('pointermove', (event) => {
    const point = pointOf(event);
    const before = pointers.get(event.pointerId);
    if (pointers.size < 2) target.hover(point);
    if (!before) return;
    if ((mode === 'undecided' || mode === 'declined') && gap(point, start) < SLACK) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, point);
    if (mode === 'undecided') mode = target.press(start) ?? 'panning';
    if (typeof mode === 'object') return mode.move(point);
    mode = 'panning';
    camera.pan((point.x - before.x) / pointers.size, (point.y - before.y) / pointers.size);
    if (other) camera.zoom(Math.max(1, gap(point, other)) / Math.max(1, gap(before, other)), middle(point, other));
  });

  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (type === 'pointerup' && mode === 'undecided') mode = target.press(start) ?? 'declined';
      if (type === 'pointerup' && mode === 'declined') target.tap(start);
      stop();
    });
  }
  canvas.addEventListener('pointerleave', () => target.hover(undefined));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a trackpad comes as small turns of the wheel with Ctrl held.
      const turn = Math.max(-0.5, Math.min(0.5, pixels * (event.ctrlKey ? 0.01 : 0.002)));
      camera.zoom(Math.exp(-turn), pointOf(event));
    },
    { passive: false },
  );
}

/** The cells from one to another, the first left out. They share sides, so a wall along them has no leak. */
export function cellsBetween(from: Point, to: Point): Point[] {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const cells: Point[] = [];
  for (let x = 0, y = 0; x < across || y < down; ) {
    if ((x + 0.5) * down < (y + 0.5) * across) x++;
    else y++;
    cells.push({ x: from.x + x * Math.sign(to.x - from.x), y: from.y + y * Math.sign(to.y - from.y) });
  }
  return cells;
}
