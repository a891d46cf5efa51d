import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { Database } from '../../src/store/sqlite.ts';
import { scratchFolder } from '../support/files.ts';
import { connect, REVISIONS, textOf } from '../support/mcp.ts';
import { project, type TestProject } from '../support/project.ts';
import { installRelease } from '../support/releases.ts';

const FILES = { 'a.js': 'export function alpha() {}' };
const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 60_000, interval: 50 });

/** Starts the supervisor with every server that it starts noting its process id and entry. */
async function supervise(target: TestProject, revision?: (typeof REVISIONS)[number], entry?: string) {
  const folder = scratchFolder({
    'note.cjs': `if (process.argv[2] === 'serve' && require('node:worker_threads').isMainThread)
      require('node:fs').appendFileSync(__dirname + '/servers', JSON.stringify([process.pid, process.argv[1]]) + '\\n');`,
    servers: '',
  });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, 'note.cjs'))}` };
  const client = await connect(target, ['supervised'], revision, { entry, env });
  const servers = (): [number, string][] =>
    readFileSync(join(folder, 'servers'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const search = async (query = 'alpha') =>
    JSON.parse(textOf(await client.callTool({ name: 'search', arguments: { query, format: 'json' } })));
  return { client, servers, search, latest: () => servers().at(-1) ?? [0, ''] };
}

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe.for(REVISIONS)('revision %s', (revision) => {
  test('the connection outlives a crash, a call in flight gets an error, and nothing is left running', async () => {
    const app = project(FILES, { ownHome: true });
    const { client, search, latest } = await supervise(app, revision);
    expect((await search('alpha \u2028')).total).toBe(1);

    // The edit waits behind this lock until its server is killed.
    const holder = new Database(app.engine.project(app.root).store.file);
    holder.exec('BEGIN IMMEDIATE');
    app.write({ 'b.js': 'export const beta = 1;' });
    const [first] = latest();
    const lost = await client.callTool(
      { name: 'rename_symbol', arguments: { symbol: 'alpha', newName: 'gamma', format: 'json' } },
      { onprogress: () => isAlive(first) && process.kill(first, 'SIGKILL') },
    );
    holder.close();
    expect([lost.isError, JSON.parse(textOf(lost)).error]).toMatchObject([
      true,
      { code: 'internal', message: expect.stringContaining('not repeated'), details: { reason: 'server_restarted' } },
    ]);

    expect((await search('beta')).total).toBe(1);
    expect((await client.listTools()).tools.length).toBeGreaterThan(20);
    expect(app.read('a.js')).toContain('alpha');
    const [second] = latest();
    expect(second).not.toBe(first);
    await client.close();
    await until(() => !isAlive(second));
  });
});

test('an upgrade in place is taken up by the next call, and a broken one gives an error until it is mended', async () => {
  const app = project(FILES, { ownHome: true });
  const { folder, entry } = installRelease('1.0.0');
  const { client, servers, search } = await supervise(app, undefined, entry);
  let listChanges = 0;
  client.setNotificationHandler('notifications/tools/list_changed', () => void listChanges++);
  await search();

  installRelease('1.1.0', folder);
  expect((await search())._meta.binary_drift_warning).toBeUndefined();
  expect([servers().length, listChanges]).toEqual([2, 1]);
  await until(() => !isAlive(servers()[0][0]));

  installRelease('1.2.0', folder);
  writeFileSync(entry, 'process.exit(3)');
  expect((await search()).error).toMatchObject({
    message: expect.stringContaining('exit status 3'),
    details: { reason: 'server_down' },
  });
  expect(servers().length).toBe(2 + 6);
  installRelease('1.2.1', folder);
  expect((await search()).total).toBe(1);
});

test('a store that a newer release has used gives a warning, and then that release takes over', async () => {
  const app = project(FILES, { ownHome: true });
  const { search, latest } = await supervise(app);
  expect((await search())._meta.binary_drift_warning).toBeUndefined();
  const newer = installRelease('99.0.0');
  execFileSync(process.execPath, [newer.entry, 'list'], { env: app.env });

  expect((await search())._meta.binary_drift_warning).toContain('99.0.0');
  expect((await search())._meta.binary_drift_warning).toBeUndefined();
  expect(latest()[1]).toBe(newer.entry);

  expect(app.cli(['list']).stdout).toContain('"binary_drift_warning":"Sextant 99.0.0');
  rmSync(newer.folder, { recursive: true });
  expect(app.cli(['list']).stdout).not.toContain('binary_drift_warning');
});

test('a newer release is left again if it does not start, is uninstalled or is overtaken', async () => {
  const app = project(FILES, { ownHome: true });
  const own = installRelease('1.0.0');
  const { search, latest } = await supervise(app, undefined, own.entry);
  const answeredBy = async () => [(await search()).total, latest()[1]];
  await search();
  const newer = installRelease('2.0.0');
  execFileSync(process.execPath, [newer.entry, 'list'], { env: app.env });
  writeFileSync(newer.entry, 'process.exit(3)');
  await search();
  expect(await answeredBy()).toEqual([1, own.entry]);

  installRelease('2.0.1', newer.folder);
  expect(await answeredBy()).toEqual([1, newer.entry]);
  rmSync(newer.folder, { recursive: true });
  expect(await answeredBy()).toEqual([1, own.entry]);
  installRelease('2.0.1', newer.folder);
  installRelease('3.0.0', own.folder);
  expect(await answeredBy()).toEqual([1, own.entry]);
});

test('usage history in a newer format is left byte for byte, and the answers still come', async () => {
  const app = project(FILES, { ownHome: true });
  const file = join(app.engine.home.path, 'usage.db');
  const future = new Database(file);
  future.exec('CREATE TABLE something_new (x); PRAGMA user_version = 999');
  future.close();
  const before = readFileSync(file);
  const { search, servers } = await supervise(app);
  for (const answer of [await search(), await search(), await app.call('stats')])
    expect(answer._meta.binary_drift_warning).toContain('Upgrade');
  expect((await search()).total).toBe(1);
  expect([readFileSync(file).equals(before), existsSync(`${file}-wal`), servers().length]).toEqual([true, false, 1]);
});
