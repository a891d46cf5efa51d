import { appendFileSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Home } from '../../src/store/home.ts';
import { Conversation } from '../../src/store/hook-conversation.ts';
import { dayOf, hookUsageByDay, KEPT_DAYS, recordHookUsage } from '../../src/store/hook-usage.ts';
import { scratchFolder, writeFiles } from '../support/files.ts';
import { project, type TestProject } from '../support/project.ts';
import { conversation, indexed, metaOf } from './conversation.ts';
import { LEDGER } from './ledger.ts';

const DAY = 24 * 3600 * 1000;
const totalsOf = (shop: TestProject) => JSON.parse(shop.cli(['hook-stats', '--json']).stdout).totals;

test('an outline saves tokens, follow-up reads are taken off, and an override leaves a loss', async () => {
  const shop = await indexed();
  const chat = conversation(shop);
  const { tokens_used, tokens_saved } = metaOf(chat.read());
  expect(tokens_used + tokens_saved).toBe(Math.round(LEDGER.length / 4));
  const saved = totalsOf(shop).net_tokens_saved;
  expect(Math.abs(saved - tokens_saved)).toBeLessThanOrEqual(1);
  const symbol = await shop.text('read_code', { symbol: 'applyRule3' });
  chat.after('mcp__sextant__read_code', { symbol: 'applyRule3' }, symbol);
  chat.read('src/ledger.ts', { limit: 3 });
  const followUps = Math.round(symbol.length / 4) + Math.round(LEDGER.split('\n', 3).join('\n').length / 4);
  expect(totalsOf(shop)).toMatchObject({ overridden: 0, net_tokens_saved: saved - followUps });
  chat.read('src/ledger.ts', { offset: 1, limit: 9_000 });
  chat.read();
  const totals = totalsOf(shop);
  expect(totals).toMatchObject({ calls_seen: 5, substituted: 1, overridden: 1 });
  expect(totals.net_tokens_saved).toBe(saved - followUps - totals.tokens_avoided);
  expect(shop.cli(['hook-stats']).stdout).toMatch(
    /overridden +1 +100%\n[\s\S]*Net tokens saved +-\d+\nTokens are estimates/,
  );
});

test('advice is taken by a call that names its subject, and the export names nothing', async () => {
  const shop = await indexed();
  const chat = conversation(shop);
  chat.shell('rg salesTax');
  chat.after('Bash', { command: 'rg salesTax' }, { stdout: 'hits' });
  chat.shell('rg checkout');
  for (const id of ['other', 'src/tax.ts::salesTax#Function', 'salesTax'])
    chat.after('mcp__sextant__trace', { id }, '');
  recordHookUsage(shop.engine.home, 'codex', { calls_seen: 100 }, Date.now() - 7 * DAY);
  const { stdout } = shop.cli(['hook-stats', '--export-7d']);
  expect(JSON.parse(stdout)).toMatchObject({ days: 7, totals: { calls_seen: 5, advised: 2, advice_taken: 1 } });
  expect(stdout).not.toMatch(new RegExp(`salesTax|src|${basename(shop.root)}|${chat.base.session_id}`));
  expect(totalsOf(shop).calls_seen).toBe(105);
});

test('hook-stats says so when there is nothing, and refuses a bad period', () => {
  const empty = project({}, { ownHome: true });
  expect(empty.cli(['hook-stats'])).toMatchObject({ status: 0, stdout: expect.stringContaining('has not run') });
  expect(empty.cli(['hook-stats', '--days', 'many'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('1 to 400'),
  });
});

test('a day is the UTC date', () => {
  const agrees = (time: number) => dayOf(time) === new Date(time).toISOString().slice(0, 10);
  const nearMidnight = fc.tuple(fc.integer({ min: 1, max: 80_000 }), fc.constantFrom(-1, 0, DAY / 2));
  fc.assert(
    fc.property(nearMidnight, ([day, offset]) => agrees(day * DAY + offset)),
    { seed: 8, numRuns: 5_000 },
  );
});

test("past days are summed without loss, a torn line spoils no other, and a later version's files are left alone", () => {
  const home = new Home(scratchFolder());
  const folder = join(home.path, 'hook', 'usage');
  const start = Date.UTC(2030, 0, 1);
  writeFiles(folder, { '2020-01-01.v2.jsonl': 'later' });
  for (let call = 0; call < 300; call++) {
    recordHookUsage(home, call % 3 ? 'claude' : 'codex', { calls_seen: 1 }, start);
    if (call === 100) appendFileSync(join(folder, '2030-01-01.v1.jsonl'), '\n{"host":"cla');
  }
  const before = hookUsageByDay(home);
  expect(before.map(({ day, host, calls_seen }) => `${day} ${host} ${calls_seen}`)).toEqual([
    '2030-01-01 codex 100',
    '2030-01-01 claude 200',
  ]);
  recordHookUsage(home, 'claude', { calls_seen: 1 }, start + 2 * DAY);
  expect(statSync(join(folder, '2030-01-01.v1.jsonl')).size).toBeLessThan(1_000);
  expect(hookUsageByDay(home).slice(0, 2)).toEqual(before);
  writeFiles(
    folder,
    Object.fromEntries(Array.from({ length: KEPT_DAYS }, (_, day) => [`${dayOf(start, -3 - day)}.v1.jsonl`, ''])),
  );
  recordHookUsage(home, 'claude', { calls_seen: 1 }, start + 500 * DAY);
  expect(readdirSync(folder)).toHaveLength(KEPT_DAYS + 1);
  expect(readFileSync(join(folder, '2020-01-01.v2.jsonl'), 'utf8')).toBe('later');
});

test('conversations are bounded in number, age and size', async () => {
  const shop = await indexed();
  const { home } = shop.engine;
  const folder = join(home.path, 'hook', 'conversations');
  for (let id = 0; id < 360; id++) new Conversation(home, `c${id}`).add({ kind: 'told', key: 'a' });
  expect(readdirSync(folder).length).toBeLessThanOrEqual(350);
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1, 1);
  const chat = conversation(shop);
  chat.start();
  expect(readdirSync(folder)).toHaveLength(1);
  chat.read();
  const notes = new Conversation(home, chat.base.session_id);
  for (let note = 0; note < 400; note++) notes.add({ kind: 'told', key: 'x'.repeat(1_000) });
  expect(statSync(join(folder, readdirSync(folder)[0])).size).toBeLessThan(260 * 1024);
  // It could no longer note the read that ends the guard, so it must not guard.
  expect([chat.shell('rg salesTax'), chat.write()]).toEqual([undefined, undefined]);
});
