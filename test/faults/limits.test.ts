// Input at each limit that the docs state, and just over it. The slow ones are in the soak benchmark.
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { conversation, indexed } from '../hook/conversation.ts';
import { PATIENTLY, serve } from '../support/http.ts';
import { project } from '../support/project.ts';

const MIB = 2 ** 20;
const FILES = { 'a.ts': 'export function alpha() {}\nexport function beta() { alpha(); }\n' };
const times = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n));

const MATCH = 'MATCH (f:Function)';
const ARGUMENTS: [tool: string, what: string, limit: number, args: (size: number) => object, code: string][] = [
  ['search', 'characters', 4_000, (size) => ({ query: 'alpha beta '.repeat(400).slice(0, size) }), 'limit_exceeded'],
  [
    'search',
    'regex characters',
    4_000,
    (size) => ({ query: 'a'.padEnd(size, '|b?'), mode: 'regex' }),
    'limit_exceeded',
  ],
  ['symbol', 'ids', 100, (size) => ({ ids: times(size, () => 'alpha') }), 'limit_exceeded'],
  ['adr', 'characters', 500_000, (size) => ({ action: 'set', key: 'k', value: 'x'.repeat(size) }), 'limit_exceeded'],
  ['query', 'characters', 20_000, (size) => ({ query: `${MATCH} RETURN f`.padEnd(size) }), 'invalid_query'],
  [
    'rename_symbol',
    'characters',
    2_000,
    (size) => ({ symbol: 'v', newName: 'n'.repeat(size), dry_run: true }),
    'invalid_argument',
  ],
  ['query', 'hops', 10, (size) => ({ query: `${MATCH}-[:CALLS*1..${size}]->(g) RETURN g` }), 'invalid_query'],
  [
    'query',
    'nested brackets',
    24,
    (size) => ({ query: `${MATCH} RETURN ${'('.repeat(size)}1${')'.repeat(size)}` }),
    'invalid_query',
  ],
  [
    'query',
    'words and signs',
    1_500,
    (size) => ({ query: `${MATCH} RETURN ${size % 2 ? '-' : ''}1${' + 1'.repeat((size - 8) >> 1)}` }),
    'invalid_query',
  ],
];

test.for(ARGUMENTS)('%s takes as many %s as %i, and no more', async ([tool, , limit, args, code]) => {
  const made = project({ ...FILES, 'b.ts': 'export const v = 1;' });
  expect((await made.call(tool, { ...args(limit) })).error).toBeUndefined();
  expect((await made.call(tool, { ...args(limit + 1) })).error).toMatchObject({
    code,
    message: expect.stringContaining(String(limit)),
  });
});

test("a task's first 16,000 and last 8,000 characters are read", async () => {
  const made = project({
    'a.ts': 'export function opening() {}\nexport function middle() {}\nexport function ending() {}',
  });
  const blank = (length: number) => '\n'.repeat(length);
  const task = `x${blank(15_990)}opening()${blank(5)}middle()${blank(5)}ending()${blank(7_991)}x`;
  const { seeds } = await made.call('context_for_task', { task, max_seeds: 2 });
  expect(seeds.map(({ name }) => name).sort()).toEqual(['ending', 'opening']);
});

test('a query reads 5,000 rows, and still counts the rest', async () => {
  const made = project({ 'a.py': times(5_001, (n) => `v${n} = 1\n`).join('') });
  const query = 'MATCH (v:Variable) RETURN 1';
  const { rows, total } = await made.call('query', { query, max_tokens: 100_000 });
  expect([rows.length, total]).toEqual([5_000, 5_001]);
});

test.for([
  [2_000, false],
  [2_001, true],
] as const)('a trace through %i symbols is partial: %s', async ([callers, isPartial]) => {
  const source = `export function work() {}\n${times(callers, (n) => `function f${n}() { work(); }\n`).join('')}`;
  const traced = await project({ 'a.ts': source }).call('trace', { id: 'work', direction: 'inbound', precise: false });
  expect(traced.totals.callers).toBe(callers);
  expect(traced._meta.warnings_v2.some(({ code }) => code === 'trace_limit')).toBe(isPartial);
});

test('a file of 4 MiB is parsed, and a longer one is only searched', async () => {
  const sized = (name: string, bytes: number) => `export const ${name} = 1; //`.padEnd(bytes);
  const made = project({ 'at.ts': sized('fits', 4 * MIB), 'over.ts': sized('spills', 4 * MIB + 1) });
  expect((await made.call('index')).skipped).toMatchObject([{ file_path: 'over.ts' }]);
  expect((await made.call('search', { query: 'fits' })).total).toBe(1);
  expect((await made.call('search', { query: 'spills', mode: 'text' })).total).toBe(1);
});

test.for([
  ['max_file_bytes', 64 * MIB],
  ['max_files', 5_000_000],
] as const)('limits.%s can be raised to %i', async ([name, most]) => {
  const made = project({ ...FILES, 'sextant.json': JSON.stringify({ limits: { [name]: most } }) });
  expect((await made.call('index')).error).toBeUndefined();
  made.write({ 'sextant.json': JSON.stringify({ limits: { [name]: most + 1 } }) });
  expect((await made.call('index')).error.message).toContain(`from 1 to ${most}`);
});

test.for([false, true])('one file too many is an error that passes with the file (git: %s)', async (git) => {
  const made = project({ ...FILES, 'sextant.json': '{ "limits": { "max_files": 2 } }' }, { git });
  expect((await made.call('search', { query: 'beta' })).total).toBe(1);
  made.write({ 'b.ts': '' });
  expect((await made.call('search', { query: 'beta' })).error).toMatchObject({ details: { limit: 2 } });
  made.remove('b.ts');
  expect((await made.call('search', { query: 'beta' })).total).toBe(1);
});

test('a settings file over 64 MiB is named, not read', async () => {
  const made = project({ ...FILES, 'sextant.json': '{}' });
  truncateSync(join(made.root, 'sextant.json'), 64 * MIB + 1);
  expect((await made.call('index')).error.message).toMatch(/sextant\.json: it is not a readable text file/);
});

test('the hook answers 32 MiB of input, and lets more pass in silence', async () => {
  const shop = await indexed();
  const saidTo = (bytes: number) => {
    const payload = JSON.stringify({ ...conversation(shop).base, hook_event_name: 'SessionStart', source: 'startup' });
    const { status, stdout } = shop.cli(['hook-check'], { input: payload.padEnd(bytes) });
    return [status, stdout !== ''];
  };
  expect([saidTo(32 * MIB), saidTo(32 * MIB + 1)]).toEqual([
    [0, true],
    [0, false],
  ]);
});

describe('over HTTP', () => {
  test('256 clients are remembered', async () => {
    const { service } = (await serve(project(FILES))).server;
    const client = (n: number) =>
      service.connectionFor(new Request('http://localhost', { headers: { 'x-session-id': `${n}` } }));
    const [first, second] = times(256, client);
    expect(client(0)).toBe(first);
    client(256);
    expect(client(1)).not.toBe(second);
  });

  test('a reader resumes from any of the last 256 events', async () => {
    const { http, server } = await serve(project(FILES));
    await http.call('index');
    const events = await http.events();
    for (let n = 0; n < 257; n++) server.service.engine.events.publish({ type: 'drift', message: `${n}` });
    await expect.poll(() => events.at(-1)?.message, PATIENTLY).toBe('256');
    const resumes = async (back: number) =>
      (await http.events({ 'last-event-id': String(events.at(-back)?.id) }))[0]?.resumed;
    expect([await resumes(256), await resumes(257)]).toEqual([true, false]);
  });
});
