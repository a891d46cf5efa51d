import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recordHookUsage } from '../../src/store/hook-usage.ts';
import { Database } from '../../src/store/sqlite.ts';
import { MAX_USAGE_ROWS } from '../../src/store/usage-store.ts';
import { scratchFolder } from '../support/files.ts';
import { project, TestProject } from '../support/project.ts';

const FILES = { 'a.js': `export function alpha() {}\n${'// Words that nobody asked for.\n'.repeat(200)}` };

test('the figures are the sums of what each answer said, and outlive the process', async () => {
  const app = project(FILES, { ownHome: true });
  const answers = [
    ['read_code', 'alpha'],
    ['search', 'alpha'],
    ['search', ' '],
  ].map((words) => JSON.parse(app.cli([...words, '--json']).stdout)._meta);
  recordHookUsage(app.engine.home, 'claude', { calls_seen: 3, substituted: 1, tokens_avoided: 900, tokens_spent: 100 });
  const { totals, by_tool, by_day, hook_by_day } = await app.call('stats');
  const sum = (name) => answers.reduce((total, meta) => total + meta[name], 0);
  expect(totals).toMatchObject({
    calls: 3,
    errors: 1,
    tokens_used: sum('tokens_used'),
    tokens_saved: sum('tokens_saved'),
  });
  expect(totals.tokens_saved).toBeGreaterThan(1_000);
  expect(totals.latency_ms.mean).toBeCloseTo(sum('latency_ms') / 3, 0);
  expect(by_tool.map(({ tool, calls }) => [tool, calls])).toEqual([
    ['search', 2],
    ['read_code', 1],
  ]);
  expect(by_day.reduce((total, { calls }) => total + calls, 0)).toBe(3);
  expect(hook_by_day).toMatchObject([{ calls_seen: 3, substituted: 1, net_tokens_saved: 800 }]);
});

test('percentiles follow the slow calls, and a project or a server sees only its own', async () => {
  const app = project(FILES, { ownHome: true });
  const other = scratchFolder(FILES);
  const call = { tool: 'search', failed: false, tokensUsed: 1, tokensSaved: 0 };
  for (let n = 0; n < 100; n++) app.engine.usage.record({ ...call, project: other, latencyMs: n < 90 ? 10 : 900 });
  expect((await app.call('stats', { project: other })).totals).toMatchObject({
    calls: 100,
    latency_ms: { mean: 99, p50: 10, p95: 900 },
  });
  const confined = new TestProject(app.root, app.engine, { roots: [app.root] });
  expect(await confined.call('stats')).toMatchObject({
    all_time: { calls: 0 },
    _meta: { empty_reason: 'nothing_recorded' },
  });
});

test('the history is bounded, and no call drops out of the all-time totals', async () => {
  const app = project(FILES, { ownHome: true });
  await app.call('list');
  const usage = new Database(join(app.engine.home.path, 'usage.db'));
  usage.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${MAX_USAGE_ROWS})
    INSERT INTO calls SELECT date('2001-01-01', (i / 50) || ' days'), 'p' || (i % 50), 'search', 1, 2, 0, 10, 5, 2 FROM n`);
  await app.call('why_empty', { reason: 'stale_index' });
  expect(usage.column('SELECT count(*) FROM calls')[0]).toBeLessThan(MAX_USAGE_ROWS * 0.9);
  usage.close();
  expect(await app.call('stats')).toMatchObject({
    totals: { calls: 2 },
    all_time: { calls: 2 * MAX_USAGE_ROWS + 2, tokens_saved: 5 * MAX_USAGE_ROWS },
  });
});

test('a damaged history is named and kept, and other tools answer on', async () => {
  const app = project(FILES, { ownHome: true });
  writeFileSync(join(app.engine.home.path, 'usage.db'), 'not a database '.repeat(100));
  expect((await app.call('stats')).error).toMatchObject({
    code: 'storage',
    message: expect.stringContaining('usage.db'),
  });
  expect(await app.call('search', { query: 'alpha' })).toMatchObject({
    total: 1,
    _meta: { warnings_v2: [{ code: 'usage_not_recorded' }] },
  });
});
