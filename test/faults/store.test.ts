// The store is harmed under a running engine.
import { readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { project, type TestProject } from '../support/project.ts';

const FILES = { 'a.ts': 'export function alpha() {}\nexport function beta() { alpha(); }\n', 'note.txt': 'note' };

function journalOf({ engine: { home } }: TestProject) {
  const [folder = ''] = readdirSync(join(home.path, 'journal'));
  return join(home.path, 'journal', folder);
}

test('a cache that is deleted under an update is built again before the answer', async () => {
  const made = project(FILES, { ownHome: true });
  const { pool } = made.engine;
  const extract = pool.extract.bind(pool);
  vi.spyOn(pool, 'extract').mockImplementationOnce((job) => {
    rmSync(made.engine.home.recordOf(made.root).cache, { recursive: true });
    return extract(job);
  });
  expect((await made.call('trace', { id: 'alpha', precise: false })).callers).toMatchObject([{ name: 'beta' }]);
});

test('of the calls that meet one damaged index, only the first deletes it', async () => {
  const made = project(FILES, { ownHome: true });
  const { store } = made.engine.project(made.root);
  await made.refresh();
  const openedAt = performance.now();
  store.discard(openedAt);
  await made.refresh();
  store.discard(openedAt);
  expect(store.currentCatalog().generation).toBeGreaterThan(0);
});

test.for<[string, (file: string) => void]>([
  ['truncated', (file) => truncateSync(file, statSync(file).size / 2)],
  ['overwritten', (file) => writeFileSync(file, 'not a database '.repeat(1000))],
])('a record of edits that was %s is named, reading goes on, and the fix works', async ([, damage]) => {
  const made = project(FILES, { ownHome: true });
  await made.call('move_file', { from: 'note.txt', to: 'one.txt' });
  await made.engine.closeProject(made.root);
  const file = join(journalOf(made), 'changes.db');
  damage(file);
  const move = () => made.call('move_file', { from: 'one.txt', to: 'two.txt' });
  for (const { error } of [await move(), await made.call('undo')])
    expect(error).toMatchObject({ code: 'storage', message: expect.stringContaining(`${file} is damaged`) });
  expect((await made.call('search', { query: 'beta' })).total).toBe(1);
  rmSync(journalOf(made), { recursive: true });
  expect((await move()).status).toBe('applied');
});

test('a damaged usage history costs no answer, and stats names it', async () => {
  const made = project(FILES, { ownHome: true });
  writeFileSync(join(made.engine.home.path, 'usage.db'), 'not a database '.repeat(1000));
  expect(await made.call('search', { query: 'beta' })).toMatchObject({
    total: 1,
    _meta: { warnings_v2: [{ code: 'usage_not_recorded' }] },
  });
  expect((await made.call('stats')).error.message).toContain('usage.db');
});
