import type { OverlayTheme } from 'gridwits/debug';
import { type Level, type WallChoice, WallRuleError } from 'gridwits/formats';
import { huntMap } from 'gridwits/games';
import { inlineLevel, type ReplayPlayer, type Scenario } from 'gridwits/scenario';
import { Changes } from './model/changes.js';
import { fromFragment, toFragment } from './model/link.js';
import { baseName, candidatesAmong, type Files, openSource, type Source, titleOf } from './model/opening.js';
import { checkSetup, SCENE_NAMES, type SceneName, type Setup, sceneFor } from './model/setup.js';
import { recall, remember } from './model/storage.js';
import { CROWD } from './scenes/crowd/crowd-scene.js';
import { HUNT } from './scenes/hunt/hunt-scene.js';
import { OVERLAYS, type OverlayName } from './scenes/overlay-layer.js';
import { PATHS } from './scenes/paths/paths-scene.js';
import type { Attempt, Scene, SceneKind } from './scenes/scene.js';
import { withStage } from './scenes/tanks/stage-edits.js';
import { TANKS } from './scenes/tanks/tanks-scene.js';

export const SCENES: Readonly<Record<SceneName, SceneKind>> = { hunt: HUNT, paths: PATHS, tanks: TANKS, crowd: CROWD };

/** What the page is asking or showing in front of all else. */
export type Question =
  | { readonly kind: 'help' | 'code' | 'save' | 'link' }
  | { readonly kind: 'file'; readonly files: Files; readonly paths: readonly string[] }
  | {
      readonly kind: 'walls';
      readonly source: Source;
      readonly problem?: string;
      /** Why the last answer would not do. */
      readonly refusal?: string;
      readonly choices: readonly WallChoice[];
    };

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
const sceneNamed = (name: unknown): SceneName | undefined => SCENE_NAMES.find((known) => known === name);

/** The whole page's state: its scenes, and all that comes into them from files, links and storage. */
export class Playground {
  /** Reports what the user did. */
  readonly changes = new Changes();
  /** Reports a few times a second, for the numbers that change as a world runs. */
  readonly pulse = new Changes();
  scene: Scene;
  theme: OverlayTheme = matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark';
  notice: { readonly text: string; readonly isProblem: boolean } | undefined;
  question: Question | undefined;
  /** The level file that was last opened, for as long as the page lives, so that it can be read in another way. */
  opened: { readonly source: Source; readonly level: Level } | undefined;
  /** A file that could not be read, which the next drop may supply with what it lacks. */
  #waiting: Source | undefined;
  readonly #scenes = new Map<SceneName, Scene>();
  /** What storage holds for each scene, so that it is written only when that changes. */
  readonly #stored = new Map<SceneName, { setup: Setup; shown: string }>();

  constructor() {
    let last: SceneName | undefined;
    this.#guard('The page’s settings could not be read', () => {
      const { theme, scene } = recall('page') ?? {};
      if (theme === 'light' || theme === 'dark') this.theme = theme;
      last = sceneNamed(scene);
    });
    this.scene = this.#sceneNamed(sceneNamed(location.hash.slice(1)) ?? last ?? 'hunt');
  }

  /** Runs something that the user asked for. If it is refused, the page shows why. */
  readonly attempt: Attempt = (edit) => {
    this.#guard('', edit);
    this.scene.revision++;
    this.changes.report();
  };

  tell(text: string, isProblem = false): void {
    this.notice = { text, isProblem };
    this.changes.report();
  }

  show(name: SceneName): void {
    this.scene.blur();
    this.scene = this.#sceneNamed(name);
    history.replaceState(null, '', `#${name}`);
    remember('page', { ...this.#settings(), scene: name });
    this.changes.report();
  }

  switchTheme(): void {
    this.theme = this.theme === 'dark' ? 'light' : 'dark';
    remember('page', { ...this.#settings(), theme: this.theme });
  }

  switchOverlay(name: OverlayName): void {
    if (!this.scene.shown.delete(name)) this.scene.shown.add(name);
    this.#store(this.scene);
  }

  /** A link that opens the present scene's setup. */
  link(): string {
    return new URL(toFragment(this.scene.session.setup), location.href).href;
  }

  /** Opens the scene that the address names, or the setup that it carries. */
  followLink(): void {
    const { hash } = location;
    const named = sceneNamed(hash.slice(1));
    if (hash === '') return;
    if (!named)
      this.#guard('The link cannot be opened', () => this.#openSetup(checkSetup(fromFragment(hash)), 'its scenario'));
    // The setup leaves the address, so that a reload keeps the edits made since.
    this.show(named ?? this.scene.name);
  }

  /** Opens what the user dropped or picked. */
  async openFiles(files: Files): Promise<void> {
    const paths = await candidatesAmong(files);
    if (paths.length === 1) return this.open({ files, path: paths[0], options: {} });
    const earlier = this.#waiting ?? this.opened?.source;
    if (paths.length > 1) this.attempt(() => (this.question = { kind: 'file', files, paths }));
    else if (earlier) await this.open({ ...earlier, files: new Map([...earlier.files, ...files]) });
    else this.tell(`${baseName([...files.keys()][0] ?? 'That')} is not a level. Drop it together with its map.`, true);
  }

  async open(source: Source): Promise<void> {
    const file = baseName(source.path);
    const asked = this.question;
    this.question = this.notice = this.#waiting = undefined;
    try {
      const opened = await openSource(source, this.scene.name === 'tanks');
      if (opened.kind === 'level') this.#openLevel(source, opened.level);
      else if (opened.kind === 'scenario') this.#openSetup({ scenario: opened.scenario }, file);
      else if (opened.kind === 'replay') this.#openReplay(opened.player, opened.scenario, file);
      else {
        const { seed, game } = this.#sceneNamed('tanks').session.scenario;
        const scenario = withStage({ ...TANKS.initial().scenario, seed, game }, opened.stage);
        this.#openSetup({ scenario: { ...scenario, name: titleOf(opened.stage.name) } }, file);
      }
    } catch (error) {
      this.#waiting = source;
      if (error instanceof WallRuleError && error.choices.length > 0) {
        this.question = { kind: 'walls', source, problem: error.problem, choices: error.choices };
      } else if (asked?.kind === 'walls' && asked.source.files === source.files) {
        this.question = { ...asked, refusal: messageOf(error) };
      } else this.tell(messageOf(error), true);
    }
    this.changes.report();
  }

  #openLevel(source: Source, level: Level): void {
    const { name, session } = this.scene.name === 'tanks' ? this.#sceneNamed('hunt') : this.scene;
    const setup = SCENES[name].onLevel?.(session.setup, level.grid) as Setup;
    const title = titleOf(source.path) + (level.levels.length > 1 ? ` · ${level.level}` : '');
    this.#openSetup({ ...setup, scenario: { ...setup.scenario, name: title } }, baseName(source.path));
    this.opened = { source, level };
    this.tell([`Opened ${title}. Taken as wall: ${level.walls.description}.`, ...level.warnings].join('\n'));
  }

  #openSetup({ scenario, rival }: Setup, file: string): void {
    // A hunt may leave its map out, but the editor needs one to write into.
    const level = scenario.level ?? (scenario.game?.name === 'hunt' ? inlineLevel(huntMap()) : undefined);
    const scene = this.#sceneNamed(sceneFor(scenario));
    scene.session.replace({ scenario: { ...scenario, level }, rival }, file);
    this.#present(scene);
  }

  #openReplay(player: ReplayPlayer, scenario: Scenario, file: string): void {
    const scene = this.#sceneNamed(sceneFor(scenario));
    scene.session.openReplay(player, scenario);
    this.#present(scene);
    if (player.otherRules) this.tell(`${file} was recorded under other rules, and may play differently now.`, true);
  }

  #present(scene: Scene): void {
    this.opened = scene.selection = undefined;
    scene.transport.playing = true;
    scene.camera.fit();
    this.show(scene.name);
  }

  #sceneNamed(name: SceneName): Scene {
    const kind = SCENES[name];
    let scene = this.#scenes.get(name);
    if (scene) return scene;
    this.#guard(`Your stored work in ${kind.title} could not be read`, () => {
      const stored = recall(name);
      if (!stored) return;
      const setup = stored.setup ? checkSetup(stored.setup) : kind.initial();
      if (sceneFor(setup.scenario) !== name) throw new RangeError('it is of another scene');
      scene = kind.create(setup);
      scene.shown = new Set((stored.overlays as OverlayName[]).filter((overlay) => Object.hasOwn(OVERLAYS, overlay)));
    });
    const made = scene ?? kind.create(kind.initial());
    this.#scenes.set(name, made);
    this.#stored.set(name, { setup: made.session.setup, shown: [...made.shown].join() });
    made.session.changes.subscribe(() => {
      this.#store(made);
      this.changes.report();
    });
    return made;
  }

  #store({ name, session: { setup, isEditing }, shown }: Scene): void {
    const before = this.#stored.get(name);
    if (isEditing || (before?.setup === setup && before.shown === [...shown].join())) return;
    this.#stored.set(name, { setup, shown: [...shown].join() });
    if (remember(name, { setup, overlays: [...shown] })) return;
    this.tell('The browser will not store this work, so a reload would lose it. Save it as a file.', true);
  }

  #settings(): object {
    try {
      return recall('page') ?? {};
    } catch {
      return {};
    }
  }

  #guard(context: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      this.tell(context ? `${context}: ${messageOf(error)}` : messageOf(error).replace(/^scenario: /, ''), true);
    }
  }
}
