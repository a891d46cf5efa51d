import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { Database } from '../../src/store/sqlite.ts';
import { scratchFolder } from '../support/files.ts';
import { CLI, project, type TestProject } from '../support/project.ts';

const MANY = Object.fromEntries([
  ['lib.ts', 'export function work() {}'],
  ...Array.from({ length: 300 }, (_, n) => [
    `user${n}.ts`,
    `import { work } from './lib';\nexport function user${n}() { work(); }`,
  ]),
]);

const indexFile = (target: TestProject) => target.engine.project(target.root).store.file;
const callerCount = (stdout: string) => JSON.parse(stdout).totals.callers;

/** Takes the write lock, as another process in mid-update would. */
function lock(target: TestProject) {
  const holder = new Database(indexFile(target));
  holder.exec('PRAGMA journal_mode = WAL; BEGIN IMMEDIATE');
  return holder;
}

test.for<[string, (file: string) => void]>([
  ['overwritten', (file) => writeFileSync(file, 'not a database '.repeat(1000))],
  ['truncated', (file) => truncateSync(file, Math.floor(statSync(file).size / 3))],
  ['emptied', (file) => truncateSync(file, 0)],
  [
    'zeroed in the middle',
    (file) => writeFileSync(file, readFileSync(file).fill(0, 16_384, statSync(file).size - 16_384)),
  ],
])('an index that was %s is rebuilt', ([, damage]) => {
  const made = project(MANY, { ownHome: true });
  expect(made.cli(['index']).status).toBe(0);
  expect(statSync(indexFile(made)).size).toBeGreaterThan(100_000);
  damage(indexFile(made));
  expect(callerCount(made.cli(['trace', 'work', '--json']).stdout)).toBe(300);
});

test('an index that was killed halfway is never served as complete', async () => {
  const made = project(MANY, { ownHome: true });
  const child = spawn(process.execPath, [CLI, 'index'], { cwd: made.root, env: made.env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  while (child.exitCode === null && !statSync(`${indexFile(made)}-wal`, { throwIfNoEntry: false })) await sleep(2);
  await sleep(60);
  child.kill('SIGKILL');
  await exited;
  expect((await made.call('trace', { id: 'work' })).totals.callers).toBe(300);
});

test('several processes share a project from cold', async () => {
  const made = project(MANY, { ownHome: true });
  const ask = () =>
    promisify(execFile)(process.execPath, [CLI, 'trace', 'work', '--json'], { cwd: made.root, env: made.env });
  const answers = await Promise.all([ask(), ask(), ask(), ask()]);
  expect(answers.map(({ stdout }) => callerCount(stdout))).toEqual([300, 300, 300, 300]);
  const usage = new Database(join(made.engine.home.path, 'usage.db'));
  expect(usage.column("SELECT sum(calls) FROM calls WHERE tool = 'trace' AND tokens_used > 0")).toEqual([4]);
  usage.close();
});

test('a call that finds nothing changed takes no write lock', async () => {
  const made = project({ 'a.ts': 'export const a = 1;' }, { ownHome: true });
  await made.refresh();
  const holder = lock(made);
  const answer = await made.call('search', { query: 'a' });
  holder.close();
  expect(answer._meta.warnings).toBeUndefined();
  expect(answer.results[0].name).toBe('a');
});

test("behind another process's update, a server answers from the old index and says so", async () => {
  const made = project({ 'a.ts': 'export const old = 1;' }, { ownHome: true, connection: { patienceMs: 300 } });
  await made.refresh();
  const holder = lock(made);
  made.write({ 'a.ts': '\n\nexport const fresh = 2;' });
  const stale = await made.call('read_code', { symbol: 'old' });
  expect((await made.call('trace', { id: 'old' })).coverage.complete).toBe(false);
  holder.close();
  expect(stale).toMatchObject({ source: 'export const old = 1;', _meta: { warnings_v2: [{ code: 'stale_index' }] } });
  await made.refresh();
  expect((await made.call('read_code', { symbol: 'fresh' })).start_line).toBe(3);
});

test('a first index that outlasts the wait gives its progress and a step, not a false empty', async () => {
  const made = project({ 'a.ts': 'export const late = 1;' }, { ownHome: true, connection: { patienceMs: 300 } });
  const holder = lock(made);
  const { _meta } = await made.call('search', { query: 'late' });
  holder.close();
  expect(_meta).toMatchObject({
    empty_reason: 'stale_index',
    next_steps: [{ tool: 'search', args: { query: 'late' } }],
  });
  await made.refresh();
  expect((await made.call('search', _meta.next_steps[0].args)).total).toBe(1);
});

test('a store that cannot be written is a clear error', () => {
  const made = project({ 'a.ts': '', 'plain-file': '' });
  const { status, stderr } = made.cli(['index', '.'], { env: { SEXTANT_HOME: join(made.root, 'plain-file', 'home') } });
  expect([status, stderr]).toEqual([1, expect.stringContaining('set SEXTANT_HOME')]);
});

test('the cache of a project that is gone is removed, but not its journal, nor that of one on an absent drive', async () => {
  const made = project({ 'a.ts': 'export const a = 1;' }, { ownHome: true });
  const folder = scratchFolder({ 'gone/b.py': 'def b(): pass', 'drive/away/c.py': 'def c(): pass' });
  const [gone, away] = ['gone', 'drive/away'].map((path) => made.engine.home.recordOf(join(folder, path)));
  await made.call('index', { path: away.root });
  await made.call('edit_symbol', { project: gone.root, symbol: 'b', action: 'replace', source: 'def b(): return' });
  for (const { root } of [gone, away]) await made.engine.closeProject(root);
  for (const path of ['gone', 'drive']) rmSync(join(folder, path), { recursive: true });
  await made.refresh();
  expect([existsSync(gone.cache), existsSync(away.cache)]).toEqual([false, true]);
  expect(readdirSync(join(made.engine.home.path, 'journal'))).toHaveLength(1);
  utimesSync(away.cache, 1, 1);
  await made.call('list');
  expect(existsSync(away.cache)).toBe(false);
});

test('calls on one generation share a connection, which outlasts the first to end and a later commit', async () => {
  const made = project({ 'a.ts': 'export const old = 1;' }, { ownHome: true });
  const { store } = made.engine.project(made.root);
  await made.refresh();
  const [first, second] = [store.snapshot(), store.snapshot()];
  expect(second.database).toBe(first.database);
  first.close();
  first.close();
  made.write({ 'a.ts': 'export const fresh = 2;' });
  await made.refresh();
  const third = store.snapshot();
  expect([second.isDeclared('old'), third.isDeclared('old'), third.isDeclared('fresh')]).toEqual([true, false, true]);
  second.close();
  third.close();
});
