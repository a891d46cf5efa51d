import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MAX_NESTING } from '../../src/model/limits.ts';
import { scratchFolder } from '../support/files.ts';
import { needs } from '../support/programs.ts';
import { project, type TestProject } from '../support/project.ts';

async function skipped(target: TestProject) {
  const { skipped } = await target.call('index');
  return Object.fromEntries(skipped.map(({ file_path, reason }) => [file_path, reason]));
}

test('a folder that only sounds like build output is indexed', async () => {
  const source = 'export function ship() {}';
  const { results } = await project({ 'src/deploy/a.ts': source, 'src/build/a.ts': source }, { git: true }).call(
    'search',
    { query: 'ship' },
  );
  expect(results.map(({ file_path }) => file_path).sort()).toEqual(['src/build/a.ts', 'src/deploy/a.ts']);
});

const CALLER = '# café\nfrom lib import work\n\ndef main():\n    work()\n';

test.for([
  ['UTF-16 with a mark', Buffer.from(`\uFEFF${CALLER}`, 'utf16le')],
  ['UTF-16, big-endian', Buffer.from(`\uFEFF${CALLER}`, 'utf16le').swap16()],
  ['UTF-16 without a mark', Buffer.from(CALLER, 'utf16le')],
  ['Latin-1', Buffer.from(CALLER, 'latin1')],
  ['a mark and CRLF', Buffer.from(`\uFEFF${CALLER.replaceAll('\n', '\r\n')}`)],
  ['bare CR', Buffer.from(CALLER.replaceAll('\n', '\r'))],
] as const)('a file saved as %s gives the same references', async ([, bytes]) => {
  const lib = 'def work():\n    pass\n';
  const odd = project({ 'lib.py': lib, 'app.py': bytes });
  expect(await odd.references()).toEqual(await project({ 'lib.py': lib, 'app.py': CALLER }).references());
  expect((await odd.call('search', { query: 'café', mode: 'text' })).results).toMatchObject([
    { file_path: 'app.py', line: 1 },
  ]);
  expect(await odd.call('search', { query: 'work(\\(\\))?$', mode: 'regex' })).toMatchObject({
    total: 2,
    results: [
      { line: 2, text: 'from lib import work' },
      { line: 5, text: 'work()', name: 'main' },
    ],
  });
});

test('source is exact after a mark, CRLF and emoji', async () => {
  const body = 'export function wave() {\r\n  return "👋";\r\n}';
  const read = await project({ 'a.ts': `\uFEFFconst smile = "😀😀";\r\n\r\n${body}\r\n` }).call('read_code', {
    symbol: 'wave',
  });
  expect(read).toMatchObject({ source: body, symbol: { start_line: 3, end_line: 5 } });
});

test.for([
  [
    'a.ts',
    'export function before() {}\nexport function broken() {\n  return (1 +;\n}\nexport function after() { before(); }\n',
  ],
  ['a.py', 'def before(): pass\ndef broken():\n    return 1 + * /\n\ndef after(): before()\n'],
])('a syntax error in %s costs only its declaration, and is reported', async ([path, source]) => {
  const broken = project({ [path]: source });
  expect((await broken.call('trace', { id: 'before' })).callers).toMatchObject([{ name: 'after' }]);
  const [error] = (await broken.call('index')).parse_errors;
  expect(error.start_line).toBeGreaterThanOrEqual(2);
  expect(error.end_line).toBeLessThanOrEqual(4);
  expect((await broken.call('read_code', { symbol: 'after' }))._meta.warnings_v2).toMatchObject([
    { code: 'parse_error' },
  ]);
});

test('bundles, binaries, lockfiles, secrets and links are skipped, each with its reason', async () => {
  const odd = project({
    'ok.ts': 'export const ok = 1;',
    'huge.js': 'function a(){return 1};'.repeat(280_000),
    'packed.js': 'function a(){return 1};'.repeat(5_000),
    'styles.ts': `export const css = '${'a{color:red;}'.repeat(400)}';`,
    'table.ts': `export const rows = [${'{a:1},'.repeat(900)}];`,
    'image.dat': new Uint8Array([1, 0, 2, 0, 0, 0, 3, 4, 5]),
    'package-lock.json': '{}',
    '.env': 'TOKEN=hunter2',
    '.env.example': 'TOKEN=',
    'node_modules/left/index.js': 'exports.left = 1;',
  });
  symlinkSync(odd.root, join(odd.root, 'loop'), 'junction');
  expect(await skipped(odd)).toEqual({
    'huge.js': expect.stringMatching(/bundle|too large/),
    'packed.js': 'generated or minified bundle',
    'image.dat': 'binary file',
    'package-lock.json': 'lockfile',
    '.env': 'may hold secrets',
    'node_modules/': 'installed dependencies',
    loop: 'symbolic link',
  });
  expect((await odd.call('search', { query: 'hunter2', mode: 'text' })).total).toBe(0);
  expect((await odd.call('read_code', { file: '.env' })).error.code).toBe('forbidden');
});

test('a FIFO is skipped without being opened', async (context) => {
  needs(context, 'mkfifo');
  const odd = project({ 'ok.py': 'x = 1' });
  execFileSync('mkfifo', [join(odd.root, 'pipe.py')]);
  expect(await skipped(odd)).toEqual({ 'pipe.py': 'not a regular file' });
  expect((await odd.call('read_code', { file: 'pipe.py' })).error.code).toBe('not_found');
});

test('links that lead to each other are skipped, in a folder with spaces and other scripts', async () => {
  const made = project({ 'naïve 项目 #1/a.ts': "import './x';\nexport function work() {}" });
  const root = join(made.root, 'naïve 项目 #1');
  onTestFinished(() => made.engine.closeProject(root));
  symlinkSync('y.ts', join(root, 'x.ts'));
  symlinkSync('x.ts', join(root, 'y.ts'));
  const call = (tool: string, args = {}) => made.call(tool, { project: root, ...args });
  expect((await call('index')).skipped).toMatchObject([{ file_path: 'x.ts' }, { file_path: 'y.ts' }]);
  expect((await call('search', { query: 'work', mode: 'text' })).results).toMatchObject([{ line: 2 }]);
  expect((await call('read_code', { file: 'x.ts' })).error.message).toContain('symbolic link');
});

test('nesting up to the limit is parsed, and beyond it is skipped', async () => {
  const nested = (depth: number) => `x = ${'(\n'.repeat(depth)}1${')\n'.repeat(depth)}`;
  const deep = project({
    'at.ts': `export const ${nested(MAX_NESTING)}`,
    'at.py': nested(MAX_NESTING),
    'over.ts': `export const ${nested(MAX_NESTING + 1)}`,
    'sum.ts': `export const x = ${'1 +\n'.repeat(30_000)} 1;`,
  });
  expect(await skipped(deep)).toEqual({ 'over.ts': 'brackets nested too deeply' });
  expect((await deep.call('search', { query: 'x', kind: 'Variable' })).total).toBe(3);
});

test('source that is too large to index keeps an answer from claiming to be complete', async () => {
  const files = {
    'lib.ts': 'export function work() {}',
    'big.ts': `import { work } from './lib';\nwork();\n${'// padding\n'.repeat(200)}`,
  };
  const large = project({ ...files, 'sextant.json': '{ "limits": { "max_file_bytes": 1000 } }' });
  const before = await large.call('trace', { id: 'work' });
  expect(before.coverage).toMatchObject({ complete: false });
  expect(before._meta.warnings_v2).toMatchObject([{ code: 'unindexed_mention' }]);
  large.remove('sextant.json');
  expect(await large.call('trace', { id: 'work' })).toMatchObject({
    coverage: { complete: true },
    callers: [{ file_path: 'big.ts' }],
  });
});

test('odd names, and a script with no extension', async () => {
  const odd = project(
    {
      'a folder/é [x] $(y).ts': 'export function odd() {}',
      '-rf.ts': 'odd;',
      'bin/tool': '#!/usr/bin/env python3\ndef run(): pass\n',
    },
    { git: true },
  );
  expect((await odd.call('read_code', { symbol: 'a folder/é [x] $(y).ts::odd#Function' })).source).toBe(
    'export function odd() {}',
  );
  expect((await odd.call('search', { query: 'odd', mode: 'text' })).total).toBe(2);
  expect((await odd.call('read_code', { symbol: 'run' })).symbol).toMatchObject({
    language: 'python',
    file_path: 'bin/tool',
  });
});

test('a path outside the root is refused, also through a link', async () => {
  const outside = scratchFolder({ 'private.ts': 'export const hidden = 1;' });
  const inside = project({ 'a.ts': 'export const a = 1;' });
  symlinkSync(outside, join(inside.root, 'out'), 'junction');
  for (const file of ['../x.ts', join(outside, 'private.ts'), 'out/private.ts']) {
    expect((await inside.call('read_code', { file })).error.code).toBe('outside_project');
    expect((await inside.call('trace', { id: `${file}::hidden` })).error.code).toBe('outside_project');
  }
  expect((await inside.call('search', { query: 'hidden', mode: 'text' })).total).toBe(0);
});

test('a lone CR ends a comment', async () => {
  const made = project({ 'A.java': '// note\rclass A {\r  int total() { return 1; }\r}\r' });
  expect((await made.call('read_code', { symbol: 'total' })).start_line).toBe(3);
});
