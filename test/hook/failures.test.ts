// Whatever is wrong, the hook exits 0 in silence. `ask` checks that of every call.
import { execFile, spawnSync } from 'node:child_process';
import { readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide } from '../../src/hosts/hook/decide.ts';
import { assetPath } from '../../src/model/assets.ts';
import { Database } from '../../src/store/sqlite.ts';
import { scratchFolder } from '../support/files.ts';
import { project } from '../support/project.ts';
import { conversation, HOOK, indexed } from './conversation.ts';
import { FILES } from './ledger.ts';

const search = (cwd: string, session_id = 's') =>
  JSON.stringify({
    session_id,
    cwd,
    hook_event_name: 'PreToolUse',
    tool_name: 'Grep',
    tool_input: { pattern: 'salesTax' },
  });

test('with no index it builds none, still gives the guide, and its figures say why it was silent', () => {
  const shop = project(FILES, { ownHome: true });
  const chat = conversation(shop);
  expect(chat.start()).toContain('Toolchain: npm, vitest.');
  expect([chat.shell('rg salesTax'), chat.read()]).toEqual([undefined, undefined]);
  expect(readdirSync(shop.engine.home.recordOf(shop.root).cache)).toEqual(['project.json']);
  expect(shop.cli(['hook-stats']).stdout).toContain('It let 2 calls pass for want of a current index (2 with none');
});

test("it reads past a writer's lock, and not from another release's index or a damaged one", async () => {
  const shop = await indexed();
  const { file } = shop.engine.project(shop.root).store;
  const writer = new Database(file);
  writer.exec('BEGIN IMMEDIATE; DELETE FROM symbols');
  expect(conversation(shop).shell('rg salesTax')).toContain('src/tax.ts');
  writer.rollBack();
  writer.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  writer.close();
  await shop.engine.closeProject(shop.root);
  renameSync(file, file.replace(/index-\w+/, 'index-other'));
  expect(conversation(shop).shell('rg salesTax')).toBeUndefined();
  writeFileSync(file, 'not a database'.repeat(1_000));
  const chat = conversation(shop, {}, { mayFail: true });
  expect([chat.shell('rg salesTax'), chat.read()]).toEqual([undefined, undefined]);
});

test('it substitutes nothing when it cannot remember having done so', async () => {
  const shop = await indexed();
  writeFileSync(join(shop.engine.home.path, 'hook'), '');
  expect(conversation(shop, {}, { mayFail: true }).read()).toBeUndefined();
});

test('input that is no payload gets silence, through either command', () => {
  const env = { SEXTANT_HOME: scratchFolder() };
  const inputs = ['', '{', 'null', '[]', '{"hook_event_name":7}', Buffer.from([0, 255, 1]), ' '.repeat(40_000_000)];
  const commands = [[HOOK], [assetPath('bin.cjs'), 'hook-check', '--unknown'], [assetPath('sextant.js'), 'hook-check']];
  for (const [position, input] of inputs.entries()) {
    const { status, stdout, stderr, error } = spawnSync(process.execPath, commands[position % 3], {
      input,
      env,
      encoding: 'utf8',
    });
    expect({ status, stdout, stderr, error }).toEqual({ status: 0, stdout: '', stderr: '' });
  }
});

test('every command answers, with a byte-order mark or in UTF-16 too, and from the store that --home names', async () => {
  const shop = await indexed();
  const runs: [string[], Buffer][] = [
    [[HOOK], Buffer.from(`\uFEFF${search(shop.root, 'a')}\r\n`)],
    [[assetPath('bin.cjs'), 'hook-check'], Buffer.from(`\uFEFF${search(shop.root, 'b')}`, 'utf16le')],
    [[assetPath('sextant.js'), 'hook-check'], Buffer.from(search(shop.root, '../../c'))],
  ];
  for (const [command, input] of runs) {
    const options = { input, env: { SEXTANT_HOME: scratchFolder() }, encoding: 'utf8' } as const;
    expect(spawnSync(process.execPath, [...command, '--home', shop.engine.home.path], options).stdout).toContain(
      'src/tax.ts',
    );
  }
  expect(readdirSync(join(shop.engine.home.path, 'hook', 'conversations'))).toHaveLength(3);
});

test('fields of the wrong type never throw', async () => {
  const shop = await indexed();
  const any = (...usual: unknown[]) =>
    fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 3 }, fc.jsonValue({ maxDepth: 1 }));
  const path = any('src/ledger.ts', 'src', '');
  const payloads = fc.record({
    session_id: any('s'),
    cwd: any(shop.root),
    hook_event_name: any('PreToolUse', 'PostToolUse', 'AfterTool', 'SessionStart', 'constructor'),
    tool_name: any('Read', 'Grep', 'Bash', 'Write', 'read_file', 'grep_search', 'mcp__sextant__read_code'),
    tool_input: fc.oneof(
      any(null),
      fc.record({ file_path: path, path, pattern: any('salesTax'), command: any('cat src/ledger.ts') }),
    ),
    tool_response: any({ stdout: 'text' }),
  });
  const options = { home: shop.engine.home, advisesOnly: false, describeProject: async () => undefined };
  for (const payload of fc.sample(payloads, { seed: 8, numRuns: 400 }))
    expect(JSON.stringify((await decide(payload, options)) ?? {})).not.toContain('"allow"');
});

test('of hooks that run at once, one answers and all are counted', async () => {
  const shop = await indexed();
  const replies = await Promise.all(
    Array.from({ length: 8 }, async () => {
      const running = promisify(execFile)(process.execPath, [HOOK], { env: shop.env });
      running.child.stdin?.end(search(shop.root));
      return (await running).stdout;
    }),
  );
  expect(replies.filter(Boolean)).toHaveLength(1);
  expect(JSON.parse(shop.cli(['hook-stats', '--json']).stdout).totals).toMatchObject({ calls_seen: 8, advised: 1 });
});

test('its compiled code is kept, used, and replaced when damaged', async () => {
  const shop = await indexed();
  const folder = join(shop.engine.home.path, 'hook', 'code');
  const inodeAfterRun = () => {
    expect(conversation(shop).shell('rg salesTax')).toContain('src/tax.ts');
    return statSync(join(folder, readdirSync(folder)[0])).ino;
  };
  const first = inodeAfterRun();
  expect(inodeAfterRun()).toBe(first);
  writeFileSync(join(folder, readdirSync(folder)[0]), 'damaged');
  const replaced = inodeAfterRun();
  expect(replaced).not.toBe(first);
  expect(inodeAfterRun()).toBe(replaced);
});
