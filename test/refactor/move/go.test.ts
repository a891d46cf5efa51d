import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { dedent, scratchFolder } from '../../support/files.ts';
import { needs } from '../../support/programs.ts';
import { GO_CASES } from './go-cases.ts';
import { expectMove, expectRefusal, move, sideOf } from './moves.ts';

const MODULE = '//- go.mod\nmodule example.com/app\n\ngo 1.21\n';
const inModule = (files: string) => MODULE + dedent(files);

/** Each file is in the package that is named after its folder, unless it has a clause. */
function packages(files: Record<string, string>) {
  const texts = Object.entries(files).map(([path, code]) => {
    const clause = /^package /m.test(code) || !path.endsWith('.go') ? '' : `package ${path.split('/').at(-2)}\n\n`;
    return `//- ${path}\n${clause}${code}\n`;
  });
  return MODULE + texts.join('');
}

describe('moves', () => {
  for (const { name, files, args } of GO_CASES)
    test(name, async () => {
      await expectMove(inModule(files), args);
    });

  test('what they leave passes go vet and gofmt', { timeout: 240_000 }, (context) => {
    needs(context, 'go', ['version']);
    for (const { name, files } of GO_CASES) {
      const options = { cwd: scratchFolder(sideOf(inModule(files), 2)), encoding: 'utf8' } as const;
      expect(spawnSync('go', ['vet', '-atomic', './...'], options).stderr, name).toBe('');
      expect(spawnSync('gofmt', ['-d', '.'], options).stdout, name).toBe('');
    }
  });

  test('keep a byte-order mark and CRLF, and can be undone', async () => {
    const text =
      '\uFEFFpackage app\r\n\r\nimport (\r\n\t"fmt"\r\n\t"os"\r\n)\r\n\r\n// 😀\r\nvar A = os.Args\r\n\r\nvar B = fmt.Sprint()\r\n';
    const { made } = await move({ ...sideOf(MODULE, 1), 'a.go': text }, { symbol: 'A', to: 'b.go' });
    expect(made.read('a.go')).toBe('\uFEFFpackage app\r\n\r\nimport (\r\n\t"fmt"\r\n)\r\n\r\nvar B = fmt.Sprint()\r\n');
    expect(made.read('b.go')).toBe('\uFEFFpackage app\r\n\r\nimport "os"\r\n\r\n// 😀\r\nvar A = os.Args\r\n');
    await made.call('undo');
    expect(made.read('a.go')).toBe(text);
  });

  test('leave a build flag that spells the old import path to do', async () => {
    const files = packages({
      'a/a.go': 'var V string',
      Makefile: 'FLAGS = -X example.com/app/a.V=1',
      'README.md': 'example.com/app/a',
    });
    const { result } = await move(sideOf(files, 1), { from: 'a', to: 'b' });
    expect(result).toMatchObject({
      status: 'partial',
      manual_steps: ['Makefile:1 still spells example.com/app/a, which is now example.com/app/b.'],
      remaining: [{ file_path: 'Makefile' }, { file_path: 'README.md' }],
    });
  });
});

describe('refusals', () => {
  const B = { 'b/b.go': 'func Other() {}' };
  test.for<[string, string, RegExp, Record<string, string>, string?]>([
    [
      'an unexported name that stays',
      'not_exported',
      /a\/a.go:3 uses `low`/,
      { 'a/a.go': 'func X() { low() }\nfunc low() {}' },
    ],
    [
      'an unexported field',
      'not_exported',
      /a\/a.go:4 uses the unexported `n`/,
      { 'a/a.go': 'type X struct{ n int }\nvar Y = X{}.n' },
    ],
    [
      'an unexported field of an unknown receiver',
      'not_exported',
      /may use the unexported `n`/,
      { 'a/a.go': 'import "x.org/ext"\ntype X struct{ n int }\nvar Y = ext.Same(X{}).n' },
    ],
    [
      'a field of an anonymous struct',
      'not_exported',
      /unexported `n`/,
      { 'a/a.go': 'var X struct{ n int }\nvar Y = X.n' },
    ],
    ['a literal without keys', 'not_exported', /a\/a.go:4 fills/, { 'a/a.go': 'type X struct{ n int }\nvar Y = X{1}' }],
    [
      'rows without keys',
      'not_exported',
      /a\/a.go:5 fills/,
      { 'a/a.go': 'type X struct{ n int }\ntype Xs []*X\nvar Y = Xs{{1}, {2},\n}' },
    ],
    [
      'a sealed interface',
      'not_exported',
      /unexported method `seal`/,
      { 'a/a.go': 'type I interface{ seal() }\ntype X int\nfunc (X) seal() {}' },
    ],
    [
      'a method without its type',
      'not_movable',
      /same package as its type T/,
      { 'a/a.go': 'type T int\nfunc (T) X() {}' },
    ],
    [
      'a type whose alias has methods',
      'not_movable',
      /same package as its type X/,
      { 'a/a.go': 'type X int\ntype A = X\nfunc (A) M() {}' },
    ],
    [
      'an import cycle',
      'import_cycle',
      /b\/b.go imports example.com\/app\/a/,
      { 'a/a.go': 'func X() { Y() }\nfunc Y() { X() }' },
    ],
    [
      'an import cycle through a test',
      'import_cycle',
      /a_test.go imports/,
      { 'a/a.go': 'func X() { Y() }\nfunc Y() {}', 'a/a_test.go': 'var _ = X' },
    ],
    [
      'an internal package',
      'not_importable',
      /internal to example.com\/app\/b/,
      { 'a/a.go': 'func X() {}\nvar _ = X' },
      'b/internal/c/c.go',
    ],
    [
      'a program',
      'not_importable',
      /main cannot be imported/,
      { 'a/a.go': 'func X() {}\nvar _ = X', 'b/b.go': 'package main' },
    ],
    [
      'a module that lacks a dependency',
      'not_importable',
      /go.mod does not provide/,
      { 'a/a.go': 'import "x.org/ext"\nvar X = ext.Y', 'b/go.mod': 'module example.com/b' },
    ],
    ['a name that is taken', 'conflict', /already has a `X`/, { 'a/a.go': 'func X() {}', 'b/c.go': 'var X int' }],
    [
      'a predeclared name that the target hides',
      'conflict',
      /own `min`/,
      { 'a/a.go': 'var X = min(1, 2)', 'b/c.go': 'func min() {}' },
    ],
    [
      'a test file that others need',
      'build_constraint',
      /a\/a.go:4 uses `X`/,
      { 'a/a.go': 'func X() {}\nvar _ = X' },
      'a/a_test.go',
    ],
    [
      'a platform that others need',
      'build_constraint',
      /only with `windows`/,
      { 'a/a.go': 'func X() {}\nvar _ = X' },
      'a/a_windows.go',
    ],
    [
      'code that needs a test helper',
      'build_constraint',
      /uses `y`/,
      { 'a/a_test.go': 'func X() { y() }\nfunc y() {}' },
      'a/x.go',
    ],
    [
      'code that needs its platform',
      'build_constraint',
      /uses syscall/,
      { 'a/a_linux.go': 'import "syscall"\nvar X = syscall.Gettid()', 'a/x.go': '' },
      'a/x.go',
    ],
    [
      'an embed in another folder',
      'not_movable',
      /embeds files/,
      { 'a/a.go': 'import _ "embed"\n//go:embed x.txt\nvar X string' },
    ],
    [
      'C code in a preamble',
      'not_movable',
      /header first/,
      { 'a/a.go': '// static int n;\nimport "C"\nvar X = C.n' },
      'a/x.go',
    ],
    [
      'one of two dot imports',
      'not_movable',
      /os or strings/,
      { 'a/a.go': 'import . "os"\nimport . "strings"\nvar X, Y = Args, 1\nvar Z = ToUpper' },
      'a/x.go',
    ],
  ])('%s', async ([, reason, message, files, to = 'b/b.go']) => {
    await expectRefusal(
      packages({ ...B, ...files }),
      { symbol: 'X', from: Object.keys(files)[0], to },
      reason,
      message,
    );
  });

  test.for<[string, string, RegExp, Record<string, string>, string]>([
    [
      'a file that shares an unexported name',
      'not_exported',
      /a\/y.go:3 uses `x`/,
      { 'a/a.go': 'func x() {}', 'a/y.go': 'var _ = x' },
      'b/',
    ],
    ['a file with an init', 'not_movable', /`init`/, { 'a/a.go': 'func init() {}', 'a/y.go': 'var Y int' }, 'b/'],
    [
      'a file renamed for one platform',
      'build_constraint',
      /a\/y.go:3/,
      { 'a/a.go': 'func x() {}', 'a/y.go': 'var _ = x' },
      'a/a_linux.go',
    ],
    [
      'a file that leaves what it embeds',
      'not_movable',
      /embeds x.txt/,
      { 'a/a.go': 'import _ "embed"\n//go:embed x.txt\nvar X string', 'a/x.txt': 'x' },
      'b/',
    ],
  ])('%s', async ([, reason, message, files, to]) => {
    await expectRefusal(packages({ ...B, ...files }), { from: 'a/a.go', to }, reason, message);
  });
});
