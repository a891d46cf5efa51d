import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { expectMove, refusalOfMove } from '../support/moves.ts';
import { project } from '../support/project.ts';

const tsconfig = (options = {}) =>
  JSON.stringify({ compilerOptions: { strict: true, module: 'preserve', ...options } });

describe('move_symbol', () => {
  test('brings a default import that is named like a global', async () => {
    const made = await expectMove(
      {
        'range.ts': 'export default class Range {\n  size = 1;\n}\n',
        'a.ts': `import Range from "./range"\n\n/** Doc. */\nexport function span(r: Range) {\n  return r\n}\n\nexport const other = 1\n`,
        'use.ts': `import { other, span } from './a';\nconsole.log(other, span);\n`,
      },
      { symbol: 'span', to: 'lib/b.ts' },
      {
        'a.ts': 'export const other = 1\n',
        'lib/b.ts': `import Range from "../range"\n\n/** Doc. */\nexport function span(r: Range) {\n  return r\n}\n`,
        'use.ts': `import { other } from './a';\nimport { span } from './lib/b';\nconsole.log(other, span);\n`,
      },
    );
    const site = (await made.references()).find((each) => each.file_path === 'lib/b.ts' && each.role === 'type');
    expect(site?.to?.file_path).toBe('range.ts');
  });

  test('updates every kind of importer', async () => {
    await expectMove(
      {
        'tsconfig.json': tsconfig({ paths: { '@/*': ['./src/*'] } }),
        'src/a.ts':
          'export function f(x: 1): 1;\nexport function f(x: 2): 2;\nexport function f(x: number) {\n  return x;\n}\nexport const g = 1;\n',
        'src/b.ts': 'export const b = 1;\n',
        'src/alias.ts': `import { f as h } from '@/a';\nh(1);\n`,
        'src/merge.ts': `import { b } from './b.js';\nimport {\n  f,\n  g,\n} from './a.js';\nconsole.log(b, f, g);\n`,
        'src/space.ts': `import * as a from './a';\na.f(a.g);\n`,
        'src/barrel.ts': `export * from './a';\nexport { f as k } from './a';\n`,
        'src/lazy.ts': `export async function run() {\n  const { f, g } = await import('./a');\n  return [f, g, (await import('./a')).f];\n}\n`,
        'src/View.vue': `<script setup lang="ts">\nimport { f } from './a'\n</script>\n<template>{{ f(1) }}</template>\n`,
        'src/Page.astro': `---\nimport { f, g } from './a';\n---\n<p>{f(g)}</p>\n`,
        'src/Box.svelte': `<script>\n  import { f, g } from './a';\n</script>\n{f(g)}\n`,
      },
      { symbol: 'f', to: 'src/b.ts' },
      {
        'src/a.ts': 'export const g = 1;\n',
        'src/alias.ts': `import { f as h } from '@/b';\nh(1);\n`,
        'src/merge.ts': `import { b, f } from './b.js';\nimport {\n  g,\n} from './a.js';\nconsole.log(b, f, g);\n`,
        'src/space.ts': `import * as a from './a';\nimport * as b from './b';\nb.f(a.g);\n`,
        'src/barrel.ts': `export * from './a';\nexport { f } from './b';\nexport { f as k } from './b';\n`,
        'src/lazy.ts': `export async function run() {\n  const { g } = await import('./a');\n  const { f } = await import('./b');\n  return [f, g, (await import('./b')).f];\n}\n`,
        'src/View.vue': `<script setup lang="ts">\nimport { f } from './b'\n</script>\n<template>{{ f(1) }}</template>\n`,
        'src/Page.astro': `---\nimport { g } from './a';\nimport { f } from './b';\n---\n<p>{f(g)}</p>\n`,
        'src/Box.svelte': `<script>\n  import { g } from './a';\n  import { f } from './b';\n</script>\n{f(g)}\n`,
      },
    );
  });

  test('exports what stays behind, and imports types as types', async () => {
    await expectMove(
      {
        'tsconfig.json': tsconfig({ verbatimModuleSyntax: true, module: 'nodenext' }),
        'package.json': '{ "type": "module" }',
        'a.ts':
          'interface Size {\n  n: number;\n}\nconst unit = 2;\nfunction area(s: Size) {\n  return s.n * unit;\n}\nexport const twice = () => area({ n: 2 });\n',
      },
      { symbol: 'area', to: 'b.ts' },
      {
        'a.ts': `import { area } from './b.js';\n\nexport interface Size {\n  n: number;\n}\nexport const unit = 2;\nexport const twice = () => area({ n: 2 });\n`,
        'b.ts': `import type { Size } from './a.js';\nimport { unit } from './a.js';\n\nexport function area(s: Size) {\n  return s.n * unit;\n}\n`,
      },
    );
  });

  test('lands before the code that needs it at load time, and sidesteps a taken name', async () => {
    await expectMove(
      {
        'u.ts': 'export const n = 1;\n',
        'a.ts': `import { n } from './u';\nexport const x = { n }, y = 2;\n`,
        'b.ts': `import { x as z } from './a';\n\nconst n = 5;\nexport const sum = z.n + n;\n`,
      },
      { symbol: 'x', to: 'b.ts' },
      {
        'a.ts': 'export const y = 2;\n',
        'b.ts': `import { n as n2 } from './u';\n\nconst n = 5;\nexport const x = { n: n2 };\n\nexport const sum = x.n + n;\n`,
      },
    );
  });

  test('keeps a default export, and a re-export for a module that is used whole', async () => {
    await expectMove(
      {
        'a.ts': 'export default function f() {}\nexport const g = 1;\n',
        'one.ts': `import f, { g } from './a';\nconsole.log(f, g);\n`,
        'all.ts': `import * as a from './a';\nconsole.log(a);\n`,
      },
      { symbol: 'f', to: 'b.ts' },
      {
        'a.ts': `export { default } from './b';\n\nexport const g = 1;\n`,
        'b.ts': 'export default function f() {}\n',
        'one.ts': `import { g } from './a';\nimport f from './b';\nconsole.log(f, g);\n`,
      },
    );
  });

  test('moves CommonJS, which still runs', async () => {
    const made = await expectMove(
      {
        'a.js': `const path = require('path');\nconst sep = '!';\nfunction f() {\n  return path.basename('x/y') + sep;\n}\nfunction g() {}\nmodule.exports = { f, g };\n`,
        'main.js': `const { f, g } = require('./a');\nconst a = require('./a');\ng();\nconsole.log(f(), a.f(), require('./a').f());\n`,
      },
      { symbol: 'a.js::f', to: 'b.js' },
      { 'a.js': `const sep = '!';\nfunction g() {}\nmodule.exports = { g, sep };\n` },
    );
    expect(execFileSync(process.execPath, ['main.js'], { cwd: made.root, encoding: 'utf8' })).toBe('y! y! y!\n');
  });

  test.for([
    ['return function () {\n    return body();\n  };', undefined],
    ['if (typeof body !== "function") throw 1;\n  return () => body();', undefined],
    ['body();\n  return body;', 'import_cycle'],
  ])('a cycle through a wrapped function is judged by what the wrapper does: %j', async ([code, reason]) => {
    const made = project({
      'wrap.ts': `export const wrap = (body: () => number) => {\n  ${code}\n};\n`,
      'index.ts': `export * from './wrap';\n`,
      'a.ts': `import { wrap } from './index';\nexport const n = 1;\nexport const x = wrap(() => n);\nexport const y = wrap(() => x());\n`,
    });
    expect((await made.call('move_symbol', { symbol: 'x', to: 'b.ts' })).error?.details.reason).toBe(reason);
  });

  test('makes room for a name that the target imports, and for a global that it hides', async () => {
    await expectMove(
      {
        'a.ts': 'export const size = () => new Map();\n',
        'c.ts': 'export const size = 1;\n',
        'b.ts': `import { size } from './c';\nexport class Map {\n  all = { size };\n}\n`,
      },
      { symbol: 'a.ts::size', to: 'b.ts' },
      {
        'a.ts': 'export {};\n',
        'b.ts': `import { size as size2 } from './c';\nexport class Map {\n  all = { size: size2 };\n}\n\nexport const size = () => new globalThis.Map();\n`,
      },
    );
  });

  test.for([
    'class G {}\nfunction f() {\n  return new G();\n}\nconst h = () => f();\nmodule.exports = { f, h };\n',
    'exports.G = class G {};\nexports.f = () => new exports.G();\nexports.h = () => exports.f();\n',
  ])('CommonJS code reaches a sibling that stays when it is called: %j', async (text) => {
    const made = project({ 'a.js': text });
    expect(await made.call('move_symbol', { symbol: 'f', to: 'b.js' })).toMatchObject({ status: 'applied' });
    for (const call of [`require('./a').h()`, `require('./b').f()`])
      expect(execFileSync(process.execPath, ['-p', call], { cwd: made.root, encoding: 'utf8' })).toBe('G {}\n');
  });

  test.for([
    'const Id: unique symbol = Symbol();\nexport type Id = typeof Id;\nexport interface x {\n  [Id]: Id;\n}\n',
    'const n = 1;\nconst x = () => n;\nconst get = () => x();\nexport const api = (() => {\n  const all = { get() {} };\n  all.get = get;\n  return all;\n})();\n',
  ])('moves x out of %j', async (text) => {
    const result = await project({ 'a.ts': text }).call('move_symbol', { symbol: 'x', to: 'b.ts' });
    expect(result.error ?? result.status).toBe('applied');
  });

  test('says that moved code knows its own file', async () => {
    const made = project({ 'a.js': 'exports.f = () => __filename;\n' });
    const result = await made.call('move_symbol', { symbol: 'f', to: 'b.js' });
    expect(result.manual_steps).toEqual([expect.stringContaining('__filename')]);
  });

  test('refuses a move into a barrel that a file which it loads reads the symbol from', async () => {
    const files = {
      'index.ts': `export * from './a';\nexport * from './user';\n`,
      'a.ts': 'export class X {}\n',
      'user.ts': `import { X } from './index';\nexport class Y extends X {}\n`,
    };
    expect(await refusalOfMove(files, { symbol: 'X', to: 'index.ts' })).toBe('import_cycle');
  });

  test('moves an assignment to `exports`, with a JSDoc block that stands apart', async () => {
    const doc = '/**\n * @param {String} text\n */\n\n';
    const made = await expectMove(
      {
        'a.js': `${doc}exports.cut = function (text) {\n  return text.split('');\n};\n\nexports.size = () => exports.cut('ab').length;\n`,
        'main.js': `var cut = require('./a').cut;\nconsole.log(cut('abc').length + require('./a').size());\n`,
      },
      { symbol: 'a.js::cut', to: 'b.js' },
      { 'b.js': `${doc}const cut = function (text) {\n  return text.split('');\n};\n\nmodule.exports = { cut };\n` },
    );
    expect(execFileSync(process.execPath, ['main.js'], { cwd: made.root, encoding: 'utf8' }).trim()).toBe('5');
  });

  test('takes along what it alone uses, where importing that would be a cycle', async () => {
    const [key, rest] = [`// Why.\nconst KEY = 'k';\n`, 'export const all = [id];\n'];
    const made = await expectMove(
      { 'a.mjs': `${key}\nexport const other = 1;\n\nconst id = Symbol.for(KEY);\n\n${rest}` },
      { symbol: 'id', to: 'b.mjs' },
      {
        'a.mjs': `import { id } from './b.mjs';\n\nexport const other = 1;\n\n${rest}`,
        'b.mjs': `${key}\nexport const id = Symbol.for(KEY);\n`,
      },
    );
    for (const file of ['a.mjs', 'b.mjs']) execFileSync(process.execPath, [file], { cwd: made.root });
  });

  test.for(['declaration', 'composite'])('with %s, refuses an export that cannot be declared', async (option) => {
    const files = {
      'tsconfig.json': tsconfig({ [option]: true, isolatedDeclarations: true, noEmit: true }),
      'a.ts': 'const all = new Set([1]);\nexport function x(): boolean {\n  return all.has(1);\n}\n',
    };
    const { error } = await project(files).call('move_symbol', { symbol: 'x', to: 'b.ts' });
    expect(error).toMatchObject({ message: expect.stringContaining('isolatedDeclarations') });
  });

  test('takes one name out of a pattern over a global', async () => {
    await expectMove(
      { 'a.ts': 'const { keys, prototype: x, values } = Object;\nexport const all = [keys, x, values];\n' },
      { symbol: 'x', to: 'b.ts' },
      {
        'a.ts': `import { x } from './b';\n\nconst { keys, values } = Object;\nexport const all = [keys, x, values];\n`,
        'b.ts': 'export const { prototype: x } = Object;\n',
      },
    );
  });

  test('keeps a byte-order mark and CRLF', async () => {
    await expectMove(
      { 'a.ts': '\uFEFF// 🙂\r\n\r\nexport const x = 1;\r\nexport const y = () => x;\r\n' },
      { symbol: 'x', to: 'b' },
      {
        'a.ts': `\uFEFF// 🙂\r\n\r\nimport { x } from './b';\r\n\r\nexport const y = () => x;\r\n`,
        'b.ts': '\uFEFFexport const x = 1;\r\n',
      },
    );
  });

  test.each([
    [
      'import_cycle',
      'export class Base {}\nexport class x extends Base {}\nexport const make = () => new x();\n',
      'b.ts',
    ],
    ['import_cycle', 'export const n = 1;\nexport const x = () => n;\nconst run = () => x();\nrun();\n', 'b.ts'],
    [
      'import_cycle',
      'export const n = 1;\nexport const x = () => n;\nconst run = () => x();\nconst go = run;\ngo();\n',
      'b.ts',
    ],
    [
      'import_cycle',
      'export const n = 1;\nexport const x = () => n;\n(() => {\n  const run = () => x();\n  run();\n})();\n',
      'b.ts',
    ],
    [
      'import_cycle',
      'export const id = Symbol();\nexport class x {\n  [id] = 1;\n}\nexport const make = () => new x();\n',
      'b.ts',
    ],
    [
      'import_cycle',
      'export const on = (..._: unknown[]) => {};\nexport class x {\n  run(@on a: 1) {}\n}\nexport const make = () => new x();\n',
      'b.ts',
    ],
    ['import_cycle', 'const n = 1;\nexport const x = n;\nexport const y = x + n;\n', 'b.ts'],
    ['import_cycle', 'console.time();\nconst n = Date.now();\nexport const x = n;\nexport const y = x;\n', 'b.ts'],
    ['import_cycle', 'export let x = 1;\nexport function bump() {\n  x++;\n}\n', 'b.ts'],
    ['import_cycle', 'let n = 1;\nexport function x() {\n  n++;\n}\n', 'b.ts'],
    ['not_movable', 'export const x: number[] = [];\nx.push(1);\n', 'b.ts'],
    ['not_movable', 'export const { x, ...rest } = console;\n', 'b.ts'],
    ['conflict', 'export const x = 1;\n', 'taken.ts'],
    ['not_top_level', 'export class A {\n  x() {}\n}\n', 'b.ts'],
    ['unsupported_language', 'export const x = 1;\n', 'b.go'],
    ['no_change', 'export const x = 1;\n', 'a.ts'],
    ['outside_project', 'export const x = 1;\n', '../b.ts'],
  ])('refuses with %s: %j', async (reason, source, to) => {
    const files = { 'a.ts': source, 'taken.ts': 'export const x = 2;\n' };
    expect(await refusalOfMove(files, { symbol: 'x', from: 'a.ts', to })).toBe(reason);
  });
});

describe('move_file', () => {
  test('updates imports into and out of a folder, and lists other mentions', async () => {
    const files = {
      'tsconfig.json': tsconfig({ paths: { '@/*': ['./src/*'] } }),
      'package.json': '{ "scripts": { "go": "tsx src/ui/index.ts" } }\n',
      'src/base.ts': 'export const base = 1;\n',
      'src/ui/look.css': 'p {}\n',
      'src/ui/part.ts': `import { base } from '../base.js';\nexport const part = base;\n`,
      'src/ui/index.ts': `export * from './part';\n`,
      'src/main.ts': `import { part } from './ui';\nimport './ui/look.css';\nconsole.log(part, import("@/ui/part"));\n`,
    };
    const made = await expectMove(
      files,
      { from: 'src/ui', to: 'src/deep/view' },
      {
        'src/deep/view/part.ts': `import { base } from '../../base.js';\nexport const part = base;\n`,
        'src/deep/view/index.ts': files['src/ui/index.ts'],
        'src/main.ts': `import { part } from './deep/view';\nimport './deep/view/look.css';\nconsole.log(part, import("@/deep/view/part"));\n`,
      },
    );
    await made.call('undo');
    expect(made.read('src/main.ts')).toBe(files['src/main.ts']);
    const preview = await made.call('move_file', { from: 'src/ui', to: 'src/view', dry_run: true });
    expect(preview.remaining).toMatchObject([{ file_path: 'package.json', line: 1 }]);
  });

  test.each([
    ['conflict', 'a.ts', 'b.ts'],
    ['not_found', 'c.ts', 'd.ts'],
    ['conflict', 'pkg', 'pkg/inner'],
  ])('refuses with %s: %s to %s', async (reason, from, to) => {
    const files = { 'a.ts': 'export {};\n', 'b.ts': 'export {};\n', 'pkg/a.go': 'package pkg\n' };
    expect(await refusalOfMove(files, { from, to })).toBe(reason);
  });
});

test.for([
  ['mark', 'partial'],
  ['mark, other', 'applied'],
])('an import for its effects is reported if an importer stops loading it: %s', async ([names, status]) => {
  const made = project({
    'polyfill.ts': 'export {};\n',
    'a.ts': "import './polyfill';\nexport const mark = 1;\nexport const other = 2;\n",
    'use.ts': `import { ${names} } from './a';\nexport const all = [${names}];\n`,
  });
  const result = await made.call('move_symbol', { symbol: 'mark', to: 'b.ts' });
  expect(result.status).toBe(status);
  expect(result.manual_steps ?? []).toEqual(status === 'partial' ? [expect.stringContaining('./polyfill')] : []);
});
