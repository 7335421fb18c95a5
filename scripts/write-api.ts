// Writes docs/api.md from the doc comments, with TypeDoc. With --check it writes nothing, and fails if that page is
// stale. Either way it fails if an exported name, or a method of one, has no doc comment.
//
// TypeDoc needs the programming interface of TypeScript 6, so that is what package.json installs as `typescript`. The
// `tsc` that checks and compiles the project is version 7, from `@typescript/native`.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Application, type ProjectReflection, ReflectionGroup, ReflectionKind, type TypeDocOptions } from 'typedoc';
import type { PluginOptions } from 'typedoc-plugin-markdown';
import { entryPoints } from './entry-points.js';

const PAGE = 'docs/api.md';
const FOLDER = '.tmp/api';
const INTRODUCTION =
  'Written from the doc comments by `npm run docs:api`. The [other pages](../README.md) have the examples.';
const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const entries = entryPoints();

const OPTIONS: TypeDocOptions & PluginOptions = {
  name: 'API reference',
  entryPoints: entries.map(({ file }) => file.replace(/^(\.\/)?dist(.*)\.js$/, 'src$2.ts')),
  sortEntryPoints: false,
  tsconfig: 'tsconfig.build.json',
  skipErrorChecking: true,
  excludeExternals: true,
  excludeInternal: true,
  excludeProtected: true,
  disableSources: true,
  readme: 'none',
  sort: ['source-order'],
  logLevel: 'Error',
  plugin: ['typedoc-plugin-markdown'],
  out: FOLDER,
  router: 'module',
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useCodeBlocks: true,
  parametersFormat: 'table',
  classPropertiesFormat: 'table',
  interfacePropertiesFormat: 'table',
  typeAliasPropertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true },
};

/** The exported names, and the methods of those, that have no doc comment. */
function undocumented(project: ProjectReflection): string[] {
  const exported = (project.children ?? []).flatMap((module) => module.children ?? []);
  const methods = exported.flatMap((item) => item.getChildrenByKind(ReflectionKind.Method));
  return [...exported, ...methods]
    .filter((item) => !item.isReference() && !item.flags.isInherited)
    .filter((item) => ![item, ...(item.signatures ?? [])].some((part) => part.hasComment()))
    .map((item) => item.getFriendlyFullName());
}

/** Turns the modules into sections of one page, and gives a line of contents for each. */
function mergeModules(project: ProjectReflection): string[] {
  const groups = [...(project.children ?? [])].map((module, index) => {
    const group = new ReflectionGroup(entries[index].specifier, project);
    group.children = (module.children ?? []).toSorted((one, other) => one.name.localeCompare(other.name, 'en'));
    project.mergeReflections(module, project);
    return group;
  });
  project.groups = groups;
  return groups.map(({ title }) => `- [${title}](#${title.replace('/', '')})`);
}

/**
 * Points each link at the section of the name that it shows. TypeDoc numbers the anchors of equal headings in another
 * order than GitHub and the site do, and the site drops the HTML anchors of properties.
 */
function relink(markdown: string): string {
  const uses = new Map<string, number>();
  const anchors = new Map<string, string>();
  for (const [, level, name] of markdown.matchAll(/^(#+) (\w+)(?:\\?[()?])*$/gm)) {
    const slug = name.toLowerCase();
    const count = uses.get(slug) ?? 0;
    uses.set(slug, count + 1);
    if (level === '###' && !anchors.has(name)) anchors.set(name, count === 0 ? slug : `${slug}-${count}`);
  }
  return markdown
    .replaceAll(/<a id="[^"]*"><\/a> ?/g, '')
    .replaceAll(/\[(`?(\w+)`?)\]\(#[\w-]+\)/g, (_link, label, name) =>
      anchors.has(name) ? `[${label}](#${anchors.get(name)})` : label,
    );
}

const app = await Application.bootstrapWithPlugins(OPTIONS);
const project = await app.convert();
if (!project) throw new Error('TypeDoc could not read the declarations');
const faults = undocumented(project).map((name) => `${name} has no doc comment`);
const contents = mergeModules(project).join('\n');
await app.generateOutputs(project);
const generated = relink(readFileSync(`${FOLDER}/README.md`, 'utf8'));
const markdown = generated.replace('\n', `\n\n${INTRODUCTION}\n\n${contents}\n`);

if (!check) writeFileSync(PAGE, markdown);
if (!existsSync(PAGE) || readFileSync(PAGE, 'utf8').replaceAll('\r\n', '\n') !== markdown) {
  faults.push(`${PAGE} is stale: run npm run docs:api`);
}

for (const fault of faults) console.error(fault);
console.log(`API reference: ${entries.length} entry points, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
