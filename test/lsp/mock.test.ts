// Servers that are missing, slow or broken never turn into a wrong answer.
import { spawn } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { Compilers } from '../../src/compiler/compilers.ts';
import { linkSourceOf } from '../../src/indexer/link-source.ts';
import { ServerPool } from '../../src/lsp/pool.ts';
import { findTool } from '../../src/tools/registry.ts';
import { execute } from '../../src/tools/runtime/execute.ts';
import { compiled, configure, errors, renamed } from '../compiler/asking.ts';
import { scratchFolder, writeFiles } from '../support/files.ts';
import { CLI } from '../support/project.ts';
import { expectEnded } from '../toolchain/liveness.ts';

const MOCK = fileURLToPath(new URL('mock-server.mjs', import.meta.url));
const FILES = {
  'lib.py': 'class Store:\n    def save(self): ...\n\ndef helper(): ...\n',
  'use.py': 'from lib import helper\n\ndef use(thing):\n    helper()\n    thing.save()\n',
};
const QUESTION = { id: 'Store.save', direction: 'inbound', depth: 1 };
const PROVEN = {
  callers: [{ name: 'use', evidence: 'compiler' }],
  coverage: { complete: true, checked_by: ['linker', 'mock'] },
};
const UNPROVEN = { callers: [], unproven: [{ name: 'use' }], coverage: { complete: false, unproven: 1 } };

function mocked(behaviour: string, config: object = {}, files: Record<string, string> = FILES) {
  const log = join(scratchFolder(), 'log');
  const language_servers = { mock: { command: [process.execPath, MOCK, behaviour, log], extensions: ['.py', 'mock'] } };
  const shop = compiled(files, { language_servers, ...config });
  const logged = (word: string) =>
    (existsSync(log) ? readFileSync(log, 'utf8') : '').split('\n').filter((line) => line.startsWith(word));
  const pids = () => logged('start').map((line) => Number(line.split(' ')[1]));
  return { shop, logged, pids };
}

const warning = (code: string, message: RegExp) => ({
  _meta: { warnings_v2: [{ code, message: expect.stringMatching(message) }] },
});

test('a server starts when first needed, is asked once for each generation, and ends with the project', async () => {
  const { shop, logged, pids } = mocked('works');
  await shop.call('trace', { id: 'helper', direction: 'inbound', depth: 1 });
  expect(await shop.call('trace', { ...QUESTION, precise: false })).toMatchObject(UNPROVEN);
  expect(pids()).toEqual([]);
  expect(await shop.call('trace', QUESTION)).toMatchObject(PROVEN);
  const asked = logged('asked').length;
  expect(await shop.call('trace', QUESTION)).toMatchObject(PROVEN);
  expect(logged('asked')).toHaveLength(asked);
  shop.write({ 'lib.py': `\n\n${FILES['lib.py']}` });
  expect(await shop.call('trace', QUESTION)).toMatchObject(PROVEN);
  expect(logged('asked').length).toBeGreaterThan(asked);
  expect(pids()).toHaveLength(1);
  await shop.engine.closeProject(shop.root);
  await expectEnded(pids());
});

test.for(['loads-with-progress', 'loads-silently', 'crashes-once'])(
  'a server that %s gives the whole answer',
  async (behaviour) => {
    expect(await mocked(behaviour).shop.call('trace', QUESTION)).toMatchObject(PROVEN);
  },
);

test.for([
  ['dies-at-start', 'compiler_failed', /status 3 \(fatal error: no licence file\).*check that/],
  ['babbles', 'compiler_failed', /does not speak the protocol/],
  ['crashes', 'compiler_failed', /status 9/],
  ['sees-a-copy', 'compiler_partial', /does not find what the linker proved in use.py/],
  ['hangs', 'compiler_timeout', /within 0.5 s.*compiler_timeout_ms/],
  ['hangs-at-start', 'compiler_timeout', /within 0.5 s/],
] as const)("a server that %s leaves the linker's answer", async ([behaviour, code, message]) => {
  const { shop } = mocked(behaviour, code === 'compiler_timeout' ? { compiler_timeout_ms: 500 } : {});
  expect(await shop.call('trace', QUESTION)).toMatchObject({ ...UNPROVEN, ...warning(code, message) });
});

test('a server that keeps crashing is left alone for a while', async () => {
  const { shop, pids } = mocked('dies-at-start');
  for (let call = 0; call < 5; call++)
    expect(await shop.call('trace', QUESTION)).toMatchObject(warning('compiler_failed', /status 3/));
  expect(pids()).toHaveLength(3);
});

test('a call can be cancelled, and a server is replaced when it hangs and stopped when idle', async () => {
  const { shop, pids, logged } = mocked('hangs-once');
  const held = shop.engine.project(shop.root);
  const use = (times: object) => {
    const pool = new ServerPool({ idleMs: 600_000, hangMs: 600_000, restMs: 0, ...times });
    const compilers = new Compilers(held.record, shop.engine.home, ({ contents }) => linkSourceOf(contents), pool);
    onTestFinished(() => compilers.close());
    Object.assign(held, { compilers });
  };
  use({ hangMs: 0 });
  const cancel = new AbortController();
  const cancelled = execute(shop.engine, shop.connection, findTool('trace'), QUESTION, { signal: cancel.signal });
  await expect.poll(() => logged('asked').length, { timeout: 60_000 }).toBeGreaterThan(0);
  cancel.abort();
  expect((await cancelled).error?.code).toBe('cancelled');
  await expect.poll(() => logged('cancelled').length, { timeout: 60_000 }).toBeGreaterThan(0);
  expect(await shop.call('trace', QUESTION)).toMatchObject(PROVEN);
  await expectEnded(pids().slice(0, 1));

  use({ idleMs: 1 });
  expect(await shop.call('trace', QUESTION)).toMatchObject(PROVEN);
  await expectEnded(pids().slice(2));
  expect(pids()).toHaveLength(3);
});

test('a server dies with Sextant', async () => {
  const { shop, pids, logged } = mocked('hangs');
  const child = spawn(process.execPath, [CLI, 'trace', 'Store.save'], {
    cwd: shop.root,
    env: shop.env,
    stdio: 'ignore',
  });
  await expect.poll(() => logged('asked').length, { timeout: 60_000 }).toBeGreaterThan(0);
  child.kill('SIGKILL');
  await expectEnded(pids());
});

test('no program in the repository is run, and the repository cannot name one', async () => {
  const settings = JSON.stringify({ language_servers: { own: { command: ['bin/own-server'], extensions: ['.py'] } } });
  const shop = compiled({
    ...FILES,
    'bin/own-server': '#!/bin/sh\ntouch "$0.ran"\n',
    'sextant.json': settings,
    'config.json': settings,
  });
  chmodSync(join(shop.root, 'bin/own-server'), 0o755);
  const PATH = [join(shop.root, 'bin'), 'bin', process.env.PATH].join(delimiter);
  const codes = (more: object) =>
    JSON.parse(
      shop.cli(['call', 'trace', JSON.stringify(QUESTION)], { env: { PATH, ...more } }).stdout,
    )._meta.warnings_v2.map(({ code }) => code);
  for (const program of ['own-server', 'bin/own-server', join(shop.root, 'bin/own-server')]) {
    configure(shop, { language_servers: { own: { command: program, extensions: ['.py'] } } });
    expect(codes({})).toEqual(['unknown_setting', 'compiler_missing']);
  }
  expect(codes({ SEXTANT_HOME: shop.root })).toContain('bad_config');
  expect(existsSync(join(shop.root, 'bin/own-server.ran'))).toBe(false);
});

test.for([
  ['{ "language_servers": ', 'bad_config', /config.json: .* at line 1/],
  ['{ "language_servers": { "zls": { "command": [] } } }', 'bad_config', /"language_servers.zls.command" must be/],
  ['{ "language_servers": { "zls": { "command": "zls" } } }', 'bad_config', /needs "command" and "extensions"/],
  ['{ "run_build_scripts": ["relative"] }', 'bad_config', /absolute folders/],
  ['{ "compiler_timeout_ms": "soon" }', 'bad_config', /must be a number/],
  ['\uFEFF{ "language_servers": { "pyright": false } } // mine', 'compiler_off', /pyright is turned off/],
  [
    '{ "language_servers": { "pyright": { "command": "no-such-server" } } }',
    'compiler_missing',
    /check that no-such-server runs/,
  ],
] as const)('the settings %s are explained', async ([text, code, message]) => {
  const shop = compiled(FILES);
  writeFiles(shop.engine.home.path, { 'config.json': text });
  expect(await shop.call('trace', QUESTION)).toMatchObject({ ...UNPROVEN, ...warning(code, message) });
  expect((await shop.call('health')).findings[0]).toMatchObject({ fix: expect.stringMatching(/\w/) });
});

test("what the linker proved is renamed although the server's edit leaves it out", async () => {
  const { shop } = mocked('works');
  expect(Object.keys((await renamed(shop, 'helper', 'aide')).texts)).toEqual(['lib.py']);
  const { files_changed } = await shop.call('rename_symbol', { symbol: 'helper', newName: 'aide', dry_run: true });
  expect(files_changed).toEqual(['lib.py', 'use.py']);
});

test('published diagnostics are awaited, and silence is not a clean result', async () => {
  const { shop } = mocked('works');
  expect(await errors(shop, ['use.py'])).toEqual([]);
  expect(await errors(shop, ['use.py'], { 'use.py': '\noops' })).toEqual(['use.py:2 A slip']);
  const silent = mocked('never-checks', { compiler_timeout_ms: 1_000 }).shop;
  expect(await errors(silent, ['use.py'])).toEqual([expect.stringMatching(/^use.py unchecked, compiler_timeout/)]);
});

test('a language that is not parsed is navigated through its server', async () => {
  const { shop } = mocked('works', {}, { 'a.mock': 'def greet\n', 'b.mock': 'greet()\n; greet is kind\noops\n' });
  const ask = (action: string, args: object = { symbol: 'greet' }) => shop.call('navigate', { action, ...args });
  expect(await ask('definition')).toMatchObject({
    backend: 'language_server',
    locations: [{ file_path: 'a.mock', line: 1 }],
  });
  expect(await ask('references')).toMatchObject({
    locations: [{ file_path: 'b.mock', line: 1 }],
    unproven: [{ line: 2 }],
    coverage: { complete: false, checked_by: ['mock'] },
  });
  expect(await ask('type_info')).toMatchObject({ type_info: 'about greet' });
  expect(await ask('outline', { file: 'a.mock' })).toMatchObject({ locations: [{ name: 'declared' }] });
  expect(await ask('diagnostics', { file: 'b.mock' })).toMatchObject({
    locations: [{ line: 3, message: 'A slip', code: '7' }],
  });
});

test('uses under another name are sought behind an import that only the server can follow', async () => {
  const { shop } = mocked('works', {}, { ...FILES, 'use.py': 'from .made import helper as aide\ndef use(): aide()\n' });
  // This server finds the import but not the alias, so the call must be left in doubt.
  expect(await shop.call('trace', { ...QUESTION, id: 'helper' })).toMatchObject({
    unproven: [{ name: 'use', line: 2 }],
    coverage: { complete: false },
  });
});
