// Gathers all that the static site shows in site/.tmp, from which Rspress builds it. The pages are written to be read
// in the repository, so each source file that they link to becomes a page too.
import { cpSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, posix } from 'node:path';
import { FILE_LINK, listPages, readIndex, readPage, resolveLink } from './manual.js';

const STAGE = 'site/.tmp';
const pages = listPages();

function write(path: string, text: string): void {
  mkdirSync(dirname(`${STAGE}/${path}`), { recursive: true });
  writeFileSync(`${STAGE}/${path}`, text);
}

/** Where the site keeps a file of the project. */
function stagedPath(file: string): string {
  if (file === 'README.md') return 'index.md';
  if (pages.includes(file) || file.startsWith('docs/images/')) return file;
  return `source/${file.replaceAll('.', '-')}.md`;
}

/** A folder becomes a list of its files. */
function stageSource(file: string): void {
  const text = statSync(file).isDirectory() ? `${readdirSync(file).join('\n')}\n` : readPage(file);
  const extension = extname(file).slice(1);
  const language = { '': 'text', tmj: 'json', tmx: 'xml' }[extension] ?? extension;
  const head = '---\nsearch: false\noutline: false\n---';
  write(`pages/${stagedPath(file)}`, `${head}\n\n# ${file}\n\n\`\`\`\`${language}\n${text}\`\`\`\`\n`);
}

function stagePage(page: string): void {
  const text = readPage(page).replace(FILE_LINK, (target) => {
    const file = resolveLink(page, target);
    if (stagedPath(file).startsWith('source/')) stageSource(file);
    return `./${posix.relative(posix.dirname(page), stagedPath(file))}`;
  });
  // A search should lead to the page that explains a name, not to the release that added it.
  const head = page === 'CHANGELOG.md' ? '---\nsearch: false\n---\n\n' : '';
  write(`pages/${stagedPath(page)}`, head + text);
}

rmSync(STAGE, { recursive: true, force: true });
cpSync('site/pages', `${STAGE}/pages`, { recursive: true });
cpSync('docs/images', `${STAGE}/pages/docs/images`, { recursive: true });
cpSync('dist/playground', `${STAGE}/pages/public/playground`, { recursive: true });
for (const page of pages) stagePage(page);

const sidebar = readIndex().map((group) => ({
  text: group.title,
  items: group.pages.map(({ title, path }) => ({ text: title, link: `/${path.replace(/\.md$/, '')}` })),
}));
write('sidebar.json', JSON.stringify([{ text: 'Overview', link: '/' }, ...sidebar]));
