import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { referencePages } from '../scripts/reference.ts';

test.for(Object.entries(referencePages()))('%s is current; if not, run `npm run docs`', ([path, text]) => {
  expect(readFileSync(path, 'utf8')).toBe(text);
});

function anchorsIn(page: string) {
  const headings = readFileSync(page, 'utf8').match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link between pages leads somewhere, and the README lists every page', () => {
  const pages = readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);
  for (const page of ['README.md', ...pages]) {
    for (const [, path, anchor] of readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([\w-]+))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(target), `${page} links to ${path}`).toBe(true);
      if (anchor) expect(anchorsIn(target), `${page} links to ${path}#${anchor}`).toContain(anchor);
    }
  }
  for (const page of pages) expect(readFileSync('README.md', 'utf8')).toContain(`(${page})`);
});
