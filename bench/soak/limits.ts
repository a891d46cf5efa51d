// Input at the stated limits that are too slow for the tests, and just over them.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { appendFileSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { MAX_CONNECTIONS, REQUEST_TIMEOUT_MS } from '../../src/frontends/http/limits.ts';
import { at } from '../../src/model/collections.ts';
import {
  DEFAULT_LIMITS,
  MAX_ARGUMENT_LENGTH,
  MAX_FILE_BYTES_CEILING,
  MAX_NESTING,
  MAX_SYMBOLS_PER_FILE,
} from '../../src/model/limits.ts';
import { MAX_EDIT_BYTES } from '../../src/refactor/engine/writing.ts';
import { KEPT_CHANGES } from '../../src/store/journal.ts';
import { start } from '../service/servers.ts';
import { Session } from '../session.ts';
import { Capped } from './capped.ts';
import type { Scenario } from './interruptions.ts';
import { FORMATS, sourceOfSize } from './sources.ts';
import { type Subject, USERS } from './subject.ts';

/** Gives the reasons for which any of these files are skipped. The rest of the project must be answered for meanwhile. */
async function skippedAmong(
  subject: Subject,
  capped: Capped,
  files: Record<string, string>,
): Promise<Record<string, string>> {
  for (const [path, text] of Object.entries(files)) writeFileSync(join(subject.root, path), text);
  try {
    const skipped = await capped.skipped();
    assert.equal((await capped.call('search', { query: 'user7', path: 'users' })).error, undefined);
    return skipped;
  } catch (error) {
    throw new Error(`${Object.keys(files).join(', ')}: ${error}`);
  } finally {
    for (const path of Object.keys(files)) rmSync(join(subject.root, path));
  }
}

function raiseFileLimit({ root }: Subject): void {
  writeFileSync(join(root, 'sextant.json'), JSON.stringify({ limits: { max_file_bytes: MAX_FILE_BYTES_CEILING } }));
}

export const largestFiles: Scenario = async (subject) => {
  const capped = new Capped(subject);
  for (const [extension, format] of Object.entries(FORMATS)) {
    const text = sourceOfSize(format, DEFAULT_LIMITS.max_file_bytes);
    const skipped = await skippedAmong(subject, capped, {
      [`at.${extension}`]: text,
      [`over.${extension}`]: `${text}\n`,
    });
    assert.deepEqual(Object.keys(skipped), [`over.${extension}`]);
  }
  return `${Object.keys(FORMATS).length} formats, ${capped.cost}`;
};

export const largestFileAllowed: Scenario = async (subject) => {
  const capped = new Capped(subject);
  raiseFileLimit(subject);
  // Long enough functions that their number stays within its own limit.
  const item = (n: number): string =>
    `export function item${n}(value: number): number {\n${'  value = item0(value + 1_000_000) * 2;\n'.repeat(12)}  return value;\n}\n`;
  const text = sourceOfSize({ item }, MAX_FILE_BYTES_CEILING);
  const skipped = await skippedAmong(subject, capped, { 'at.ts': text, 'over.ts': `${text}\n` });
  assert.deepEqual(Object.keys(skipped), ['over.ts']);
  assert.match(skipped['over.ts'] ?? '', /large/);
  return capped.cost;
};

export const mostDeclarations: Scenario = async (subject) => {
  const capped = new Capped(subject);
  raiseFileLimit(subject);
  const declaring = (count: number): string => Array.from({ length: count }, (_, n) => `let v${n};\n`).join('');
  // Its Module and the scope of its exports count too.
  const files = { 'at.ts': declaring(MAX_SYMBOLS_PER_FILE - 2), 'over.ts': declaring(MAX_SYMBOLS_PER_FILE - 1) };
  assert.deepEqual(Object.keys(await skippedAmong(subject, capped, files)), ['over.ts']);
  return capped.cost;
};

export const deepestNesting: Scenario = async (subject) => {
  const capped = new Capped(subject);
  const bracketed = (depth: number): string => `${'('.repeat(depth)}1${')'.repeat(depth)}`;
  for (const [extension, { holding }] of Object.entries(FORMATS)) {
    if (!holding) continue;
    const own = holding('').split('{').length - 1;
    const skipped = await skippedAmong(subject, capped, {
      [`at.${extension}`]: holding(bracketed(MAX_NESTING - own)),
      [`over.${extension}`]: holding(bracketed(MAX_NESTING - own + 1)),
    });
    assert.deepEqual(Object.keys(skipped), [`over.${extension}`]);
  }
  return capped.cost;
};

/** These nest without brackets, so only the size of a file bounds their depth. */
export const longestChains: Scenario = async (subject) => {
  const capped = new Capped(subject);
  let [files, skipped] = [0, 0];
  for (const [extension, { holding }] of Object.entries(FORMATS).slice(0, 3)) {
    for (const link of ['a + ', 'a().', '- ', 'a ? a : ', 'a = ']) {
      const chain = link.repeat(Math.floor((DEFAULT_LIMITS.max_file_bytes - 100) / link.length));
      const reasons = await skippedAmong(subject, capped, {
        [`chain${files++}.${extension}`]: holding?.(`${chain}a`) ?? '',
      });
      skipped += Object.keys(reasons).length;
    }
  }
  return `${skipped} of ${files} skipped with a reason, ${capped.cost}`;
};

export const mostFiles: Scenario = async (subject) => {
  const capped = new Capped(subject);
  for (let n = 0; n < DEFAULT_LIMITS.max_files - USERS - 1; n++) {
    const folder = join(subject.root, 'notes', String(Math.floor(n / 1_000)));
    if (n % 1_000 === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${n}.txt`), '');
  }
  assert.equal((await capped.call('search', { query: 'return', mode: 'text' })).total, USERS + 1);
  assert.equal((await capped.call('context_for_task', { task: 'what does work return' })).error, undefined);
  writeFileSync(join(subject.root, 'over.txt'), '');
  assert.equal((await capped.call('search', { query: 'work' })).error?.code, 'limit_exceeded');
  return capped.cost;
};

const TEXT_ARGUMENTS: [tool: string, name: string, others?: Record<string, string>][] = [
  ['context_for_task', 'task'],
  ['investigate_failure', 'error_text'],
  ['trace', 'id'],
  ['read_code', 'file'],
  ['search', 'path', { query: 'work' }],
  ['changes', 'scope'],
  ['why_empty', 'reason'],
  ['onboard_module', 'directory'],
  ['adr', 'key', { action: 'get' }],
  ['rename_symbol', 'newName', { symbol: 'user7', dry_run: 'true' }],
  ['move_file', 'to', { from: 'lib.ts', dry_run: 'true' }],
  ['edit_symbol', 'source', { symbol: 'user7', action: 'replace', dry_run: 'true' }],
  ['project', 'filter', { action: 'test', dry_run: 'true' }],
];

export const longestArguments: Scenario = async (subject) => {
  const capped = new Capped(subject);
  for (const [tool, name, others] of TEXT_ARGUMENTS) {
    const room = MAX_ARGUMENT_LENGTH - `${[...Object.entries(others ?? {}).flat(), name].join(' ')}  `.length;
    const isOverLimit = async (text: string): Promise<boolean> =>
      /arguments are over/.test((await capped.call(tool, { ...others, [name]: text })).error?.message ?? '');
    for (const filler of ['a', '    at work (lib.ts:2:3)\n'])
      assert.equal(await isOverLimit(''.padEnd(room, filler)), false, tool);
    assert.equal(await isOverLimit('a'.repeat(room + 1)), true, tool);
  }
  return `${TEXT_ARGUMENTS.length} tools, ${capped.cost}`;
};

export const largestEdit: Scenario = async (subject) => {
  const capped = new Capped(subject);
  const file = join(subject.root, 'data', 'large.zip');
  mkdirSync(join(subject.root, 'data'));
  writeFileSync(file, Buffer.alloc(MAX_EDIT_BYTES, 1));
  assert.equal((await capped.call('move_file', { from: 'data', to: 'moved' })).error, undefined);
  assert.equal(existsSync(file), false);
  assert.equal((await capped.call('undo')).error, undefined);
  assert.equal(statSync(file).size, MAX_EDIT_BYTES);
  appendFileSync(file, '1');
  assert.match((await capped.call('move_file', { from: 'data', to: 'moved' })).error?.message ?? '', /256 MiB/);
  return capped.cost;
};

export const oldestUndo: Scenario = async (subject) => {
  const session = await Session.open(subject);
  const ids: string[] = [];
  try {
    for (let n = 0; n <= KEPT_CHANGES; n++) {
      writeFileSync(join(subject.root, `${n}.txt`), 'note');
      ids.push(
        (await session.json<{ change_id: string }>('move_file', { from: `${n}.txt`, to: `${n}.text` })).change_id,
      );
    }
    await assert.rejects(session.call('undo', { change_id: at(ids, 0) }), new RegExp(`${KEPT_CHANGES}`));
    await session.call('undo', { change_id: at(ids, 1) });
    assert.ok(existsSync(join(subject.root, '1.txt')));
  } finally {
    await session.close();
  }
  return 'the oldest kept edit was undone, and the one before it refused';
};

export const slowConnections: Scenario = async ({ command, root, env }) => {
  const { url, child, exited } = await start([...command, 'serve', '--http', '--port', '0', '--root', root], env);
  const { hostname, port, host } = new URL(url);
  const open = async (): Promise<Socket> => {
    const socket = connect(Number(port), hostname);
    await once(socket, 'connect');
    return socket.on('error', () => undefined);
  };
  const replyOn = (socket: Socket): Promise<string> =>
    new Promise((resolve) => socket.once('data', (data) => resolve(String(data))).once('close', () => resolve('')));
  try {
    const startedAt = performance.now();
    const replies: Promise<string>[] = [];
    for (let n = 0; n < MAX_CONNECTIONS; n++) {
      const socket = await open();
      socket.write(`GET /v1/health HTTP/1.1\r\nHost: ${host}\r\n`);
      replies.push(replyOn(socket));
    }
    assert.equal(await replyOn(await open()), '');
    await Promise.race(replies);
    assert.ok(performance.now() - startedAt >= REQUEST_TIMEOUT_MS);
    for (const reply of await Promise.all(replies)) assert.match(reply, /^HTTP\/1.1 408/);
    assert.ok((await fetch(`${url}/v1/health`)).ok);
  } finally {
    child.kill();
    await exited;
  }
  return 'one more was closed, the rest got 408, and the server went on';
};
