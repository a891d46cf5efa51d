import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/project.ts';

const today = () => new Date().toISOString().slice(0, 10);

test('the first record is set, listed, read, revised and deleted, and no text is lost', async () => {
  const made = project({ 'a.ts': '' });
  expect((await made.call('adr'))._meta.empty_reason).toBe('nothing_recorded');
  await made.call('adr', { action: 'set', key: 'use-sqlite', value: 'One file, no server.' });
  expect(made.read('docs/adr/0001-use-sqlite.md')).toBe(
    `# 1. Use sqlite\n\nDate: ${today()}\n\n## Status\n\nAccepted\n\n## Decision\n\nOne file, no server.\n`,
  );
  expect((await made.call('adr', { action: 'list' })).records).toMatchObject([
    { key: '0001-use-sqlite', title: 'Use sqlite', status: 'Accepted' },
  ]);
  const { backup_path } = await made.call('adr', { action: 'set', key: '1', value: '## Status\n\nSuperseded' });
  expect(readFileSync(backup_path, 'utf8')).toContain('Accepted');
  expect((await made.call('adr', { action: 'get', key: 'Use SQLite' })).record).toMatchObject({
    status: 'Superseded',
    value: expect.stringContaining('One file'),
  });
  await made.call('adr', { action: 'delete', key: 'use-sqlite' });
  expect((await made.call('adr', { action: 'get', key: 'use-sqlite' })).error.code).toBe('not_found');
});

test.for([
  [
    'doc/adr/ADR-007_queue.md',
    '# ADR-007: Queue\r\n\r\n* Status: accepted\r\n* Date: 2020-01-01\r\n\r\n## Context\r\n\r\nOld.\r\n',
    'doc/adr/ADR-008_drop_the_cache.md',
    '# ADR-008: Drop the cache\r\n\r\n* Status: accepted\r\n* Date: TODAY\r\n\r\n## Decision\r\n\r\nIt was stale.\r\n',
  ],
  [
    'docs/decisions/0012-queue.md',
    '---\nstatus: proposed\ndate: 2020-01-01\ndeciders: the team\n---\n# Queue\n\n## Decision Outcome\n\nOld.\n',
    'docs/decisions/0013-drop-the-cache.md',
    '---\nstatus: accepted\ndate: TODAY\n---\n\n# Drop the cache\n\n## Decision Outcome\n\nIt was stale.\n',
  ],
])('a new record follows the style of %s', async ([oldPath, oldText, path, text]) => {
  const made = project({ [oldPath]: oldText, [oldPath.replace(/[^/]+$/, 'template.md')]: '# Template' });
  expect(
    (await made.call('adr', { action: 'set', key: 'Drop the cache', value: 'It was stale.' })).record.file_path,
  ).toBe(path);
  expect(made.read(path)).toBe(text.replace('TODAY', today()));
  expect((await made.call('adr')).total).toBe(2);
});

test('a key is never a path out of the folder, and a misspelt argument writes nothing', async () => {
  const made = project({ 'a.ts': '' });
  expect((await made.call('adr', { action: 'set', key: '../../escape', value: 'x' })).record.file_path).toBe(
    'docs/adr/0001-escape.md',
  );
  expect((await made.call('adr', { action: 'set', key: '///', value: 'x' })).error.code).toBe('invalid_argument');
  expect((await made.call('adr', { action: 'delete', key: 'escape', dry_run: true })).error.code).toBe(
    'invalid_argument',
  );
  expect((await made.call('adr')).total).toBe(1);
});

test("records in categories are read, and a new one takes its place in the site's navigation", async () => {
  const made = project({
    'docs/decisions/0004-toc.md': '---\nparent: Decisions\nnav_order: 4\ndeciders: team\n---\n# Own TOC\n',
    'docs/decisions/0003-tools.md': '# Own tools\n',
    'docs/decisions/ui/0001-colours.md': '# Colours\n',
    'docs/decisions/ui/notes.md': '# Notes\n',
  });
  expect((await made.call('adr')).total).toBe(3);
  await made.call('adr', { action: 'set', key: 'Use Rust', value: 'For speed.' });
  expect(made.read('docs/decisions/0005-use-rust.md')).toMatch(
    /^---\nparent: Decisions\nnav_order: 5\n---\n\n# Use Rust/,
  );
});
