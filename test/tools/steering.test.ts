// Every empty reason is produced here, and every kind of next step is sent back as it came.
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/model/assets.ts';
import { Database } from '../../src/store/sqlite.ts';
import { EMPTY_REASONS } from '../../src/tools/kit/empty-reasons.ts';
import { project, type TestProject } from '../support/project.ts';

const times = (length: number, line: (n: number) => string) => Array.from({ length }, (_, n) => line(n)).join('\n');

const FILES = {
  'package.json': JSON.stringify({
    private: true,
    type: 'module',
    main: 'src/main.js',
    scripts: { test: 'node --test' },
  }),
  'src/main.js': `import { total } from './cart.js';\n${times(60, (n) => `export function user${n}() { return total(); }`)}`,
  'src/cart.js': `export function total() {\n  let sum = 0;\n${times(300, (n) => `  sum += ${n};`)}\n  return sum;\n}`,
  'src/till.js': 'export class Till { open() {} }\nexport const poke = (thing) => thing.open();',
  'src/dead.js': 'export function one() {}\nexport function two() {}',
  'src/script.js': 'console.log(1);',
  'test/cart.test.js':
    "import { test } from 'node:test';\nimport { total } from '../src/cart.js';\ntest('total', () => { if (total() < 0) throw new Error('negative'); });",
  'lib/tool.rb': 'def lonely\nend',
  'notes.xyz': 'def jot(a)\n  a\nend',
  'README.md': '# Refunds\n',
  'docs/adr/0001-carts.md': `# 1. Carts\n\n${times(300, (n) => `Reason number ${n}.`)}`,
};

const reasons = new Set<string>();
const kinds = new Set<string>();

async function send(target: TestProject, tool: string, args: object, reason: string | null, then = () => {}) {
  const { _meta } = await target.call(tool, { ...args });
  expect.soft(_meta.empty_reason, `${tool} ${JSON.stringify(args)}`).toBe(reason);
  if (reason) reasons.add(reason);
  then();
  for (const step of _meta.next_steps) {
    const next = await target.call(step.tool, step.args);
    expect([next.error, next._meta.diagnosis_v2], JSON.stringify(step)).toEqual([undefined, undefined]);
    // A step that only brings the same empty answer again has wasted a turn.
    if (reason && step.tool === tool)
      expect(next._meta.empty_reason ?? 'rows', JSON.stringify(step)).not.toBe('query_too_narrow');
    kinds.add(step.why);
  }
}

test('the steps of reading tools', async () => {
  const shop = project(FILES, { git: true });
  const calls: [string, object, string | null][] = [
    ['search', { query: 'user', limit: 5 }, null],
    ['search', { query: 'total', offset: 500 }, 'query_too_narrow'],
    ['search', { query: 'total', kind: 'Class' }, 'query_too_narrow'],
    ['search', { query: 'refunds' }, 'no_results_in_corpus'],
    ['search', { query: 'user', path: 'src/**/*.js', language: 'javascript', max_tokens: 1 }, 'cap_dropped_all'],
    ['read_code', { symbol: 'totl' }, 'target_not_resolved'],
    ['read_code', { file: 'src/crat.js' }, 'target_not_resolved'],
    ['read_code', { file: 'src/script.js' }, 'extractor_emitted_nothing'],
    ['read_code', { symbol: 'total', max_tokens: 300 }, null],
    ['read_code', { file: 'src/cart.js', start_line: 1, max_tokens: 300 }, null],
    ['trace', { id: 'total', direction: 'inbound', max_tokens: 400 }, null],
    ['trace', { id: 'Till.open', direction: 'inbound', precise: false }, 'none_proven'],
    ['trace', { id: 'one' }, 'no_references'],
    ['trace', { id: 'lonely' }, 'same_file_only'],
    ['trace', { id: 'notes.xyz::jot' }, 'unsupported_language'],
    ['navigate', { action: 'references', symbol: 'total', max_tokens: 400 }, null],
    ['navigate', { action: 'references', symbol: 'Till.open', precise: false }, 'none_proven'],
    ['navigate', { action: 'definition', symbol: 'total' }, null],
    [
      'navigate',
      { action: 'call_hierarchy', direction: 'outgoing', symbol: 'jot', file: 'notes.xyz' },
      'unsupported_language',
    ],
    ['context_for_task', { task: 'the total sum of a cart', max_tokens: 600 }, null],
    ['context_for_task', { task: 'zyzzyva' }, 'no_results_in_corpus'],
    ['plan_change', { target: 'total', max_tokens: 400 }, null],
    ['investigate_failure', { error_text: 'Error: negative\n    at total (src/cart.js:3:3)' }, null],
    ['audit_unused', { limit: 1 }, null],
    ['audit_unused', { offset: 99 }, 'query_too_narrow'],
    ['audit_unused', { path: 'src/main.js' }, 'nothing_found'],
    ['onboard_module', { directory: 'scr' }, 'target_not_resolved'],
    ['onboard_module', { directory: 'nothing/like/it' }, 'target_not_resolved'],
    ['architecture', {}, null],
    ['query', { query: 'MATCH (t:Trait) RETURN t.name' }, 'no_results_in_corpus'],
    ['adr', { action: 'get', key: '1', max_tokens: 300 }, null],
    ['changes', {}, 'no_changes'],
    ['index', {}, 'incremental_no_change'],
    ['search', { query: 'total', project: 'unheard-of' }, 'no_project_indexed'],
  ];
  for (const [tool, args, reason] of calls) await send(shop, tool, args, reason);
  shop.write({ 'src/cart.js': 'export function total() {\n  return -1;\n}' });
  await send(shop, 'changes', {}, null);
  await send(shop, 'project', { action: 'test' }, null);
});

test('the step after a rename that lists only some mentions', async () => {
  const get = 'export function get() {}';
  const app = project({ 'a.js': get, 'b.js': get, 'notes.md': times(30, () => 'You get it.') });
  await send(app, 'rename_symbol', { symbol: 'a.js::get', newName: 'read', dry_run: true }, null);
});

test('the steps of a project with nothing in it', async () => {
  const bare = project({ 'blob.js': Buffer.alloc(64) });
  await send(bare, 'architecture', {}, 'all_files_blocked');
  await send(bare, 'adr', {}, 'nothing_recorded');
});

test('the step after an index that is not ready', async () => {
  const late = project({ 'a.js': 'export const late = 1;' }, { ownHome: true, connection: { patienceMs: 300 } });
  const holder = new Database(late.engine.project(late.root).store.file);
  holder.exec('PRAGMA journal_mode = WAL; BEGIN IMMEDIATE');
  await send(late, 'search', { query: 'late' }, 'stale_index', () => holder.close());
});

test('the steps after a run that needs another try', async () => {
  const scripts = {
    'format:check': 'node -e "process.exit(1)"',
    format: 'node -e 0',
    build: 'node -e "setTimeout(() => {}, 9000)"',
  };
  const app = project({ 'package.json': JSON.stringify({ scripts }) });
  await send(app, 'project', { action: 'build', timeout_ms: 1_000 }, null);
  await send(app, 'project', { action: 'format' }, null);
  expect([...kinds]).toEqual(expect.arrayContaining(['allow more time', 'format these files']));
});

test('the steps of a Gradle build that is not downloaded, and keeps its tests in another task', async () => {
  const wrapper = 'gradle/wrapper/gradle-wrapper.properties';
  const app = project({
    'build.gradle': "plugins { id 'java' }\ntasks.register('integrationTest', Test) {}",
    [wrapper]: 'distributionUrl=https://example.invalid/gradle-0.1-bin.zip',
    gradlew: '#!/usr/bin/env node\nconsole.log("> Task :test NO-SOURCE");',
    'gradlew.bat': '@echo ^> Task :test NO-SOURCE',
  });
  chmodSync(join(app.root, 'gradlew'), 0o755);
  await send(app, 'project', { action: 'test' }, null);
  await send(app, 'project', { action: 'test', download: true }, null);
  expect([...kinds]).toContain('let it fetch what is missing');
});

test('no reason and no kind of step was left out', () => {
  expect([...reasons].sort()).toEqual(Object.keys(EMPTY_REASONS).sort());
  const folder = join(packageRoot(), 'src', 'tools');
  const declared = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) =>
      [...readFileSync(join(folder, path), 'utf8').matchAll(/\bwhy: '([^']+)'/g)].map(([, why]) => why),
    );
  expect(declared.length).toBeGreaterThan(20);
  expect(declared.filter((why) => !kinds.has(why))).toEqual([]);
});
