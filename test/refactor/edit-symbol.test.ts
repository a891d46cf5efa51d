import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/project.ts';
import { projectFor, sideOf, textsOf } from './rename/renames.ts';

const CART = `export class Cart {
\t/** The sum. */
\ttotal(): number {
\t\treturn 1;
\t}

\tunused() {}
}
export const price: number = new Cart().total();
`;

const PYTHON =
  'class Cart:\n    def total(self):\n        return 1\n\n    def last(self):\n        pass\n\n\ndef free():\n    pass\n';

test.for([
  ['at the margin', 'total(): number {\n    return 2;\n}'],
  ['as read_code shows it', '\ttotal(): number {\n\t\treturn 2;\n\t}\n'],
  ['cut at its first character', 'total(): number {\n\t\treturn 2;\n\t}'],
])('replace takes source %s, and keeps the comment', async ([, source]) => {
  const made = project({ 'a.ts': CART });
  const result = await made.call('edit_symbol', { symbol: 'Cart.total', action: 'replace', source });
  expect(made.read('a.ts')).toBe(CART.replace('return 1', 'return 2'));
  expect(result).toMatchObject({ status: 'applied', files_changed: ['a.ts'], edits: 1, _meta: { next_steps: [] } });
  expect(result.checks.map(({ status }) => status)).toEqual(['passed', 'passed', 'passed']);
});

test('insertions follow the spacing around them, and leave the inside of a string alone', async () => {
  const made = project({ 'a.py': PYTHON });
  await made.call('edit_symbol', {
    symbol: 'total',
    action: 'insert_after',
    source: 'def note(self):\n    return """a\nb"""',
  });
  await made.call('edit_symbol', { symbol: 'free', action: 'insert_before', source: '    def first():\n        pass' });
  expect(made.read('a.py')).toBe(
    PYTHON.replace('    def last', '    def note(self):\n        return """a\nb"""\n\n    def last').replace(
      'def free',
      'def first():\n    pass\n\n\ndef free',
    ),
  );
});

test('an edit keeps the mark, CRLF, emoji and mode, and undo restores the bytes from another process', async () => {
  const bytes = Buffer.from(`\uFEFF// 😀\n\n${CART}`.replaceAll('\n', '\r\n'));
  const made = project({ 'a.ts': bytes }, { git: true });
  const file = join(made.root, 'a.ts');
  chmodSync(file, 0o755);
  const { mode } = statSync(file);
  await made.call('edit_symbol', { symbol: 'total', action: 'replace', source: 'total(): number {\n\treturn 2;\n}' });
  expect([made.read('a.ts'), statSync(file).mode]).toEqual([bytes.toString().replace('return 1', 'return 2'), mode]);
  expect(made.git('diff', '--cached', '--name-only')).toBe('');
  expect(made.cli(['undo']).stdout).toMatch(/^Undid \w+ \(Replaced Cart.total\)/);
  expect(readFileSync(file)).toEqual(bytes);
  expect((await made.call('undo')).error.code).toBe('not_found');
});

test('replace refuses a syntax error, and reports a new type error without undoing', async () => {
  const made = project({ 'a.ts': CART, 'old.ts': 'export const wrong: string = 1;' });
  const broken = await made.call('edit_symbol', {
    symbol: 'total',
    action: 'replace',
    source: 'total() { return (; }',
  });
  expect([broken.error.details.reason, made.read('a.ts')]).toEqual(['syntax_error', CART]);
  const retyped = await made.call('edit_symbol', {
    symbol: 'total',
    action: 'replace',
    source: "total() { return 'one'; }",
  });
  expect(retyped).toMatchObject({
    status: 'applied',
    problems: [{ file_path: 'a.ts', line: 7 }],
    summary: expect.stringContaining('It adds type errors'),
  });
});

test('delete refuses while a reference or an unproven site remains', async () => {
  const made = project({ 'a.ts': CART, 'b.py': `${PYTHON}\n\ndef use(thing):\n    thing.last()\n` });
  const reasonFor = async (symbol: string) =>
    (await made.call('edit_symbol', { symbol, action: 'delete' })).error?.details.reason;
  expect([
    await reasonFor('a.ts::total'),
    await reasonFor('last'),
    await reasonFor('Cart'),
    await reasonFor('unused'),
  ]).toEqual(['has_references', 'unproven', 'ambiguous', undefined]);
  expect(made.read('a.ts')).toBe(CART.replace('\n\tunused() {}\n', ''));
});

test('a dry run gives a diff that git can apply, and writes nothing', async () => {
  const made = project({ 'a.py': PYTHON }, { git: true });
  const { status, diff, change_id } = await made.call('edit_symbol', {
    symbol: 'Cart.total',
    action: 'delete',
    dryRun: true,
  });
  expect([status, change_id, made.read('a.py')]).toEqual(['preview', null, PYTHON]);
  made.write({ 'edit.patch': diff });
  made.git('apply', 'edit.patch');
  expect(made.read('a.py')).toBe(PYTHON.replace('    def total(self):\n        return 1\n\n', ''));
});

test('a misspelt dry_run, an unknown symbol and an edit that changes nothing are errors', async () => {
  const made = project({ 'a.ts': CART });
  const codeOf = async (args: object) =>
    (await made.call('edit_symbol', { symbol: 'unused', action: 'delete', ...args })).error.code;
  expect([
    await codeOf({ dry_rn: true }),
    await codeOf({ symbol: 'unusd' }),
    await codeOf({ action: 'replace', source: 'unused() {}' }),
  ]).toEqual(['invalid_argument', 'not_found', 'refused']);
  expect(made.read('a.ts')).toBe(CART);
});

test("undo refuses after a later change, keeps to the connection's own edits, and can itself be undone", async () => {
  const made = project({ 'a.ts': CART }, { connection: { changeIds: [] } });
  expect(made.cli(['edit_symbol', 'unused', 'delete']).status).toBe(0);
  const edited = made.read('a.ts');
  const { error } = await made.call('undo');
  const [, id] = /change_id: (\w+)/.exec(error.message) ?? [];
  made.write({ 'a.ts': `${edited}// later\n` });
  expect((await made.call('undo', { change_id: id })).error.details.reason).toBe('changed');
  made.write({ 'a.ts': edited });
  const undone = await made.call('undo', { change_id: id });
  expect(made.read('a.ts')).toBe(CART);
  await made.call('undo', { change_id: undone.change_id });
  expect(made.read('a.ts')).toBe(edited);
});

test('in a worktree nested inside the main checkout, an edit concerns the worktree', () => {
  const text = 'export const limit = 1;\n';
  const main = project({ 'a.ts': text }, { git: true });
  main.git('worktree', 'add', '--quiet', 'trees/feature');
  const { status, stdout } = main.cli(['rename_symbol', 'limit', 'most'], { cwd: join(main.root, 'trees/feature') });
  expect(status, stdout).toBe(0);
  expect([main.read('a.ts'), main.read('trees/feature/a.ts')]).toEqual([text, 'export const most = 1;\n']);
});

test.for([
  ['a.py', 'first = second = 3\n'],
  ['a.py', 'first, second = 1, 2\n'],
  ['a.go', 'package a\n\nvar first, second = 1, 2\n'],
])('delete leaves a statement that declares another name too: %s %j', async ([path, text]) => {
  const made = project({ [path]: text });
  const result = await made.call('edit_symbol', { symbol: 'first', action: 'delete' });
  expect([result.error?.details.reason, made.read(path)]).toEqual(['shared_line', text]);
});

test('deleting a method that a library may call is partial', async (context) => {
  const files = '//- a.go\npackage a\n\ntype E struct{}\n\nfunc (E) Unwrap() error { return nil }\n';
  const made = projectFor(context, 'without a server', files);
  expect((await made.call('edit_symbol', { symbol: 'Unwrap', action: 'delete' })).status).toBe('partial');
});

test('delete takes the last of a list with the comma before it', async () => {
  const made = project({ 'a.ts': 'export const a = 1, b = 2;\n' });
  await made.call('edit_symbol', { symbol: 'b', action: 'delete' });
  expect(made.read('a.ts')).toBe('export const a = 1;\n');
});

test('replace names a decorator that the new source drops', async (context) => {
  const made = projectFor(context, 'without a server', '//- a.py\n@route("/")\n@cache\ndef view():\n    pass\n');
  const source = '@cache\ndef view():\n    return 1';
  const { summary } = await made.call('edit_symbol', { symbol: 'view', action: 'replace', source });
  expect(summary.match(/does not have its \S+/g)).toEqual(['does not have its @route.']);
});

test.for([
  [
    'a class its only member',
    'A.f',
    '//- a.py\nclass A:\n    «def f(self):\n        return 1|pass»\n\nb = 1',
    'applied',
  ],
  ['a class one of two members', 'A.f', '//- a.py\nclass A:\n«    f = 1\n|»    g = 2', 'applied'],
  [
    'a header its prototype',
    'a.c::f',
    '//- a.h\n«int f(void);\n|»int g(void);\n//- a.c\n#include "a.h"\n«int f(void) { return 1; }\n|»int g(void) { return 2; }',
    'applied',
  ],
  [
    'a registry an entry',
    'f',
    '//- a.py\nALL = []\ndef add(job):\n    ALL.append(job)\n«@add\ndef f(): pass\n|»b = 1',
    'partial',
  ],
  ['a lookup its target', 'A.f_x', '//- a.py\nclass A:\n«    f_x = 1\n|»    g = 2\ngetattr(b, "f_" + c)', 'partial'],
])('delete takes from %s', async ([, symbol, files = '', status], context) => {
  const made = projectFor(context, 'without a server', files);
  const result = await made.call('edit_symbol', { symbol, action: 'delete' });
  expect(result.error ?? result.status).toBe(status);
  expect(textsOf(made, sideOf(files, 2))).toEqual(sideOf(files, 2));
});

test.for([
  ['A', 'A = 3', 'export const A = 3, B = 2;\n'],
  ['B', 'B = 3', 'export const A = 1, B = 3;\n'],
  ['A', 'export const A = 3;', 'export const A = 3, B = 2;\n'],
  ['B', 'const B = 3;', 'export const A = 1, B = 3;\n'],
  ['B', 'export const A = 1, B = 3;', 'export const A = 1, B = 3;\n'],
])('replace of %s in a list takes `%s`', async ([symbol, source, after], context) => {
  const made = projectFor(context, 'without a server', '//- a.ts\nexport const A = 1, B = 2;');
  const result = await made.call('edit_symbol', { symbol, action: 'replace', source });
  expect(result.error ?? made.read('a.ts')).toBe(after);
});
