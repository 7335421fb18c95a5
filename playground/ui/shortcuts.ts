import { SCENE_NAMES } from '../model/setup.js';
import { SPEEDS } from '../model/transport.js';
import type { Playground } from '../playground.js';
import { ZOOM_STEP } from '../view/camera.js';
import { pickFiles } from './incoming.js';

interface Shortcut {
  /** As the help shows them. */
  readonly keys: readonly string[];
  readonly label: string;
  /** `which` is the place in `keys` of the one that was pressed. */
  act(playground: Playground, which: number): void;
}

const PAN = 80;

export const SHORTCUTS: readonly Shortcut[] = [
  {
    keys: ['1', '2', '3', '4'],
    label: 'Hunt, Paths, Tanks, Crowd',
    act: (page, which) => page.show(SCENE_NAMES[which]),
  },
  { keys: ['Space', 'P'], label: 'Play or pause', act: ({ scene }) => scene.transport.toggle() },
  {
    keys: [',', '.'],
    label: 'One tick back, or on',
    act: ({ scene: { transport } }, which) => (which ? transport.stepForward() : transport.seek(transport.tick - 1)),
  },
  {
    keys: ['[', ']'],
    label: 'Slower, or faster',
    act({ scene: { transport } }, which) {
      transport.speed = SPEEDS[SPEEDS.indexOf(transport.speed) + (which ? 1 : -1)] ?? transport.speed;
    },
  },
  { keys: ['R'], label: 'Start again', act: ({ scene }) => scene.session.restart() },
  { keys: ['N'], label: 'Inspect the next bot', act: ({ scene }) => scene.selectNext() },
  {
    keys: ['Escape'],
    label: 'Close the inspector and any message',
    act: (page) => (page.scene.selection = page.notice = undefined),
  },
  {
    keys: ['←', '→', '↑', '↓'],
    label: 'Pan; in Tanks, drive',
    act: ({ scene }, which) => scene.camera.pan([PAN, -PAN, 0, 0][which], [0, 0, PAN, -PAN][which]),
  },
  {
    keys: ['+', '-', '0'],
    label: 'Zoom in, out, or to fit',
    act: ({ scene: { camera } }, which) =>
      which === 2 ? camera.fit() : camera.zoom(which ? 1 / ZOOM_STEP : ZOOM_STEP),
  },
  { keys: ['Ctrl+Z'], label: 'Undo', act: ({ scene }) => scene.session.undo() },
  { keys: ['Ctrl+Y', 'Ctrl+Shift+Z'], label: 'Redo', act: ({ scene }) => scene.session.redo() },
  { keys: ['Ctrl+O'], label: 'Open', act: pickFiles },
  { keys: ['Ctrl+S'], label: 'Save', act: (page) => (page.question = { kind: 'save' }) },
  { keys: ['?'], label: 'This help', act: (page) => (page.question = { kind: 'help' }) },
];

const NAMES: Readonly<Record<string, string>> = {
  ' ': 'Space',
  '=': '+',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

function nameOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const name = NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  // Ctrl and Alt together are how many layouts type a bracket.
  if (ctrlKey && altKey) return name;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : altKey ? `Alt+${name}` : name;
}

/** Gives each key to the control that has the focus if that needs it, then to the scene, then to a tool or shortcut. */
export function listenForKeys(playground: Playground): void {
  addEventListener('keydown', (event) => {
    const { scene } = playground;
    const name = nameOf(event);
    const isIn = (selector: string): boolean => event.target instanceof Element && event.target.matches(selector);
    if (playground.question || isIn('input[type="text"], input[type="number"]')) return;
    if (isIn('select') && !name.startsWith('Ctrl+')) return;
    if (isIn('input[type="range"]') && event.key.startsWith('Arrow')) return;
    if (!/^(Ctrl|Alt)\+/.test(name) && scene.key(event.code, true)) {
      event.preventDefault();
      if (!event.repeat) playground.changes.report();
      return;
    }
    if (name === 'Space' && isIn('button, summary, input[type="checkbox"]')) return;
    const tool = scene.tools.findIndex(({ key }) => key === name);
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(name));
    if ((tool < 0 && !shortcut) || scene.session.isEditing) return;
    event.preventDefault();
    playground.attempt(() => {
      if (shortcut) shortcut.act(playground, shortcut.keys.indexOf(name));
      else scene.toolIndex = tool;
    });
  });
  addEventListener('keyup', (event) => {
    if (!playground.question && playground.scene.key(event.code, false)) event.preventDefault();
  });
  addEventListener('blur', () => playground.scene.blur());
  // A button that was clicked gives the focus up, so that Space then pauses rather than click it again.
  addEventListener('click', ({ detail, target }) => {
    if (detail > 0 && target instanceof Element && !target.closest('dialog')) {
      target.closest<HTMLElement>('button, summary')?.blur();
    }
  });
}
