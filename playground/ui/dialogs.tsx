import { type WallChoice, type WallOptions, writeCsv, writeTextRows } from 'gridwits/formats';
import { writeStage } from 'gridwits/games';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { gridOf } from '../model/setup.js';
import type { Playground, Question } from '../playground.js';
import { stageOf } from '../scenes/tanks/stage-edits.js';
import { Button, Dialog, Facts, Switch } from './controls.js';
import { download } from './download.js';
import { pickFiles } from './incoming.js';
import { SHORTCUTS } from './shortcuts.js';

interface Props {
  playground: Playground;
  close(): void;
}

/** The page shows no more of a snippet than this; all of it is copied. */
const MOST_SHOWN = 20_000;

/** Copies text at once, and shows it in case the browser will not. */
function CopyDialog({
  title,
  about,
  text,
  close,
}: {
  title: string;
  about: string;
  text: string;
  close(): void;
}): VNode {
  const [outcome, setOutcome] = useState('');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied.');
    } catch {
      setOutcome('The browser would not copy it: select it here.');
    }
  };
  useEffect(() => void copy(), []);
  const isCut = text.length > MOST_SHOWN && outcome === 'Copied.';
  return (
    <Dialog title={title} onClose={close}>
      <p class="faint">{about}</p>
      {text.includes('\n') ? (
        <pre>{isCut ? `${text.slice(0, MOST_SHOWN)}…` : text}</pre>
      ) : (
        <input
          type="text"
          aria-label={title}
          readOnly
          value={text}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      <div class="row">
        <span role="status">{outcome}</span>
        <Button label="Copy" look="primary" onClick={copy} />
      </div>
    </Dialog>
  );
}

function LinkDialog({ playground, close }: Props): VNode {
  const about = 'It carries the map, the bots and the seed, and opens wherever this page is served.';
  try {
    return <CopyDialog title="Link" about={about} text={playground.link()} close={close} />;
  } catch (error) {
    return (
      <Dialog title="Link" onClose={close}>
        <p role="alert">{(error as Error).message}</p>
      </Dialog>
    );
  }
}

function SaveDialog({ playground, close }: Props): VNode {
  const { name: scene, session } = playground.scene;
  const { scenario, runs } = session;
  const { name } = scenario;
  const kinds: [label: string, about: string, ending: string, write: () => string][] = [
    [
      'Scenario',
      'The map, the bots and the seed. Also for gridwits run and compare.',
      '.scenario.json',
      () => `${JSON.stringify(scenario, null, 2)}\n`,
    ],
    [
      'Replay',
      'The whole timeline, with your edits and key presses. Also for gridwits replay.',
      '.replay.json',
      () => JSON.stringify({ ...runs[0].replay(), name, scenario }),
    ],
  ];
  if (scene === 'tanks')
    kinds.push(['Stage', 'The ground, bases and checkpoints, as text.', '.txt', () => writeStage(stageOf(scenario))]);
  else {
    kinds.push(
      ['Map as text', 'Rows of . and #, for Grid.fromRows.', '.txt', () => writeTextRows(gridOf(scenario))],
      ['Map as CSV', 'Rows of 0 and 1, as the classic simulator saves them.', '.csv', () => writeCsv(gridOf(scenario))],
    );
  }
  const save = (ending: string, write: () => string): void => {
    close();
    playground.attempt(() => download(name, ending, write()));
  };
  return (
    <Dialog title="Save" onClose={close}>
      <div class="choices">
        {kinds.map(([label, about, ending, write]) => (
          <button key={label} type="button" onClick={() => save(ending, write)}>
            {label}
            <small>{about}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}

/** The options under which a cell is wall if any of the choices says so. */
function merged(choices: readonly WallChoice[]): WallOptions {
  const all = <Key extends 'wallLayer' | 'wallProperty' | 'wallValues'>(key: Key) => {
    const values = [...new Set(choices.flatMap(({ options }) => [options[key] ?? []].flat()))];
    return (values.length > 1 || key === 'wallValues' ? values.length > 0 && values : values[0]) as
      | WallOptions[Key]
      | false;
  };
  const entries = (['wallLayer', 'wallProperty', 'wallValues'] as const).map((key) => [key, all(key)]);
  const shapes = ['wallShapes', choices.some(({ options }) => options.wallShapes)];
  return Object.fromEntries([...entries, shapes].filter(([, value]) => value !== false && value !== undefined));
}

function WallsDialog({
  playground,
  close,
  question,
}: Props & { question: Extract<Question, { kind: 'walls' }> }): VNode {
  const { source, problem, refusal, choices } = question;
  const [chosen, setChosen] = useState<readonly WallChoice[]>([]);
  const { wallLayer: _, wallProperty: __, wallShapes: ___, wallValues: ____, ...kept } = source.options;
  return (
    <Dialog title="What is wall?" onClose={close}>
      <p class="faint">
        {problem && `${source.path}: ${problem}. `}A cell is wall if any of those that you switch on says so.
      </p>
      <div class="choices">
        {choices.map((choice, index) => (
          <Switch
            key={index}
            label={choice.description}
            value={chosen.includes(choice)}
            onChange={(on) => setChosen(on ? [...chosen, choice] : chosen.filter((other) => other !== choice))}
          />
        ))}
      </div>
      {refusal && (
        <p role="alert" class="red">
          {refusal}
        </p>
      )}
      <div class="row">
        {problem && <Button label="Add its tilesets" look="outlined" onClick={() => pickFiles(playground)} />}
        <Button
          label="Open the level"
          look="primary"
          disabled={chosen.length === 0}
          onClick={() => playground.open({ ...source, options: { ...kept, ...merged(chosen) } })}
        />
      </div>
    </Dialog>
  );
}

function HelpDialog({ playground, close }: Props): VNode {
  const keys = (names: readonly string[]): VNode => <>{names.map((name) => [<kbd key={name}>{name}</kbd>, ' '])}</>;
  const { tools } = playground.scene;
  return (
    <Dialog title="Keys and gestures" onClose={close}>
      <Facts
        facts={[
          ...SHORTCUTS.map((shortcut) => [shortcut.label, keys(shortcut.keys)] as const),
          ['Tools', tools.map(({ key, label }) => [keys([key]), `${label.toLowerCase()} `])],
          ['Pan', 'Drag with Shift, the right button or two fingers'],
          ['Zoom', 'Turn the wheel, or pinch'],
        ]}
      />
    </Dialog>
  );
}

export function Dialogs({ playground }: { playground: Playground }): VNode | null {
  const { question, scene } = playground;
  const code = useMemo(() => (question?.kind === 'code' ? scene.code() : ''), [question]);
  const close = (): void => playground.attempt(() => (playground.question = undefined));
  switch (question?.kind) {
    case 'code':
      return (
        <CopyDialog
          title="Copy as code"
          about="A whole program: save it as demo.mjs where gridwits is installed, and run it with Node."
          text={code}
          close={close}
        />
      );
    case 'link':
      return <LinkDialog playground={playground} close={close} />;
    case 'save':
      return <SaveDialog playground={playground} close={close} />;
    case 'help':
      return <HelpDialog playground={playground} close={close} />;
    case 'walls':
      return <WallsDialog playground={playground} close={close} question={question} />;
    case 'file':
      return (
        <Dialog title="Which one?" onClose={close}>
          <div class="choices">
            {question.paths.map((path) => (
              <Button
                key={path}
                label={path}
                onClick={() => playground.open({ files: question.files, path, options: {} })}
              />
            ))}
          </div>
        </Dialog>
      );
    default:
      return null;
  }
}
