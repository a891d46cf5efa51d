import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, writeFiles } from '../support/files.ts';
import { project, TestProject } from '../support/project.ts';

async function twoProjects() {
  const here = project(
    { 'a.ts': 'export function retryLater() {}\nexport function retryNow() {}\nexport function retrying() {}' },
    { ownHome: true },
  );
  const other = scratchFolder({ 'b.py': 'def retry():\n    pass\n\ndef retry_twice():\n    pass\n' });
  await here.call('index', { path: other });
  return { here, other };
}

test('every indexed project is searched as it is now, and the next step names the right one', async () => {
  const { here, other } = await twoProjects();
  const { results, total, _meta } = await here.call('search', { query: 'retry', project: '*' });
  expect([results[0].name, results[0].project, total]).toEqual(['retry', basename(other), 5]);
  expect((await here.call('read_code', _meta.next_steps[0].args)).source).toContain('def retry()');
  writeFiles(other, { 'b.py': 'def zebra():\n    pass\n' });
  expect((await here.call('search', { query: 'zebra', mode: 'text', project: '*' })).results).toMatchObject([
    { file_path: 'b.py', line: 1, project: basename(other) },
  ]);
});

test.for(['symbol', 'text'])('pages of a %s search join up', async (mode) => {
  const { here } = await twoProjects();
  const search = async (page) => (await here.call('search', { query: 'retry', mode, project: '*', ...page })).results;
  const pages = [];
  for (const offset of [0, 2, 4]) pages.push(...(await search({ limit: 2, offset })));
  expect(pages).toHaveLength(5);
  expect(pages).toEqual(await search({}));
});

test('a filter that empties it is named', async () => {
  const { here } = await twoProjects();
  expect((await here.call('search', { query: 'retry', kind: 'Class', project: '*' }))._meta).toMatchObject({
    empty_reason: 'query_too_narrow',
    next_steps: [{ args: { project: '*', query: 'retry' } }],
  });
});

test('a broken project is left out with a warning, and one that is gone in silence', async () => {
  const { here, other } = await twoProjects();
  writeFiles(other, { 'sextant.json': '{' });
  const broken = await here.call('search', { query: 'retry', project: '*' });
  expect([broken.total, broken._meta.warnings_v2[0].code]).toEqual([3, 'project_skipped']);
  rmSync(other, { recursive: true });
  const gone = await here.call('search', { query: 'retry', project: '*' });
  expect([gone.total, gone._meta.warnings]).toEqual([3, undefined]);
});

test('a server with fixed roots searches only those', async () => {
  const { here } = await twoProjects();
  const confined = new TestProject(here.root, here.engine, { roots: [here.root] });
  expect((await confined.call('search', { query: 'retry', project: '*' })).total).toBe(3);
});
