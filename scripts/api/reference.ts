import type { EntryPoint } from '../entry-points.js';
import { type Description, describe } from './describe.js';
import { type Declared, Module } from './modules.js';

/** The API reference, and what it lacks. */
export interface Reference {
  readonly markdown: string;
  /** Exported names, and their methods, that have no doc comment. */
  readonly undocumented: readonly string[];
}

interface Topic extends Description {
  readonly name: string;
  readonly declared: Declared;
}

interface Section {
  readonly title: string;
  readonly topics: readonly Topic[];
  /** Names that an earlier section describes. */
  readonly repeated: readonly Declared[];
}

const GROUPS = { class: 'Classes', function: 'Functions', constant: 'Constants', type: 'Types' };
const INTRODUCTION = `# API reference

Written from the doc comments by \`npm run docs:api\`. The [other pages](../README.md) have the examples.`;
const UNEXPORTED = 'Types that are named above but not exported';

/** The package's own types that a topic's signatures name. */
function typesIn({ declared, signature, members }: Topic): Declared[] {
  const found = [{ signature, module: declared.module }, ...members].flatMap(({ signature, module }) =>
    (signature.replace(/'[^']*'/g, '').match(/\b[A-Z][a-z]\w*/g) ?? []).flatMap((word) => module.find(word) ?? []),
  );
  return [...new Set(found)].filter((other) => other !== declared);
}

/** The types that the topics mention and that no entry point exports, and those that they mention in turn. */
function mentionedTypes(topics: readonly Topic[], topicOf: (declared: Declared) => Topic): Topic[] {
  const all = new Map(topics.map((topic) => [topic.declared, topic]));
  for (const topic of all.values()) {
    for (const found of typesIn(topic)) if (!all.has(found)) all.set(found, topicOf(found));
  }
  return [...all.values()].slice(topics.length);
}

function inOrder(topics: readonly Topic[]): Topic[] {
  const sorted = topics.toSorted((one, other) => one.name.localeCompare(other.name, 'en'));
  return Object.keys(GROUPS).flatMap((kind) => sorted.filter((topic) => topic.kind === kind));
}

/** The anchor that GitHub gives each heading: a later namesake gets a number. */
function anchorsOf(sections: readonly Section[]): Map<Section | Declared, string> {
  const uses = new Map<string, number>();
  const anchor = (heading: string): string => {
    const slug = heading
      .toLowerCase()
      .replaceAll(' ', '-')
      .replace(/[^\w-]/g, '');
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    return earlier === 0 ? `#${slug}` : `#${slug}-${earlier}`;
  };
  const anchors = new Map<Section | Declared, string>();
  for (const section of sections) {
    anchors.set(section, anchor(section.title));
    for (const { name, declared } of section.topics) anchors.set(declared, anchor(name));
  }
  return anchors;
}

function topicText({ name, declared, signature, members }: Topic): string[] {
  const code = (text: string): string => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);
  const saysNothing = /^((class|interface|type) )?\w+$/.test(signature);
  const list = members.map(({ signature, doc }) => `- ${code(signature)}${doc && `: ${doc.replace(/\s+/g, ' ')}`}`);
  return [`### ${name}`, ...(saysNothing ? [] : signature.split('\n').map(code)), declared.doc, list.join('\n')];
}

function pageOf(sections: readonly Section[]): string {
  const anchors = anchorsOf(sections);
  const links = (names: readonly Declared[]): string =>
    names.map((declared) => `[${declared.name}](${anchors.get(declared)})`).join(', ');
  const contents = sections.map((section) => `- [${section.title}](${anchors.get(section)})`);
  const body = sections.flatMap(({ title, topics, repeated }) => {
    const index = Object.entries(GROUPS).map(([kind, label]): [string, readonly Declared[]] => [
      label,
      topics.filter((topic) => topic.kind === kind).map(({ declared }) => declared),
    ]);
    index.push(['Also exports', repeated]);
    const lines = index.filter(([, names]) => names.length > 0).map(([label, names]) => `- ${label}: ${links(names)}`);
    const seeAlso = (types: readonly Declared[]): string => (types.length > 0 ? `See ${links(types)}.` : '');
    return [
      `## ${title}`,
      lines.join('\n'),
      ...topics.flatMap((topic) => [...topicText(topic), seeAlso(typesIn(topic))]),
    ];
  });
  return `${[INTRODUCTION, contents.join('\n'), ...body].filter(Boolean).join('\n\n')}\n`;
}

/** Makes the reference from the `.d.ts` file beside each entry point's file. */
export function referenceOf(entries: readonly EntryPoint[]): Reference {
  const opened = new Map<string, Module>();
  const exported = entries.map(({ file }) => [...Module.open(file, opened).exports()]);
  const homeOf = (declared: Declared): number =>
    exported.findIndex((names) => names.some(([, other]) => other === declared));
  const topicOf = (declared: Declared, name = declared.name): Topic => ({
    name,
    declared,
    ...describe(declared, (other) => homeOf(other) >= 0),
  });

  const sections: Section[] = exported.map((names, place) => ({
    title: entries[place].specifier,
    topics: inOrder(names.filter(([, one]) => homeOf(one) === place).map(([name, one]) => topicOf(one, name))),
    repeated: names.map(([, one]) => one).filter((one) => homeOf(one) < place),
  }));
  const undocumented = sections.flatMap(({ title, topics }) =>
    topics.flatMap(({ name, declared, members }) => [
      ...(declared.doc ? [] : [`${title}: ${name}`]),
      ...members.filter(({ isMethod, doc }) => isMethod && !doc).map((member) => `${title}: ${name}.${member.name}`),
    ]),
  );
  const publicTopics = sections.flatMap(({ topics }) => topics);
  const mentioned = inOrder(mentionedTypes(publicTopics, topicOf));
  if (mentioned.length > 0) sections.push({ title: UNEXPORTED, topics: mentioned, repeated: [] });
  return { markdown: pageOf(sections), undocumented };
}
