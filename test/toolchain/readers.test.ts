// Every file in outputs/ was printed by the tool that it is named after, on a small project at /project.

import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Folder } from '../../src/toolchain/folder.ts';
import { readReport } from '../../src/toolchain/readers/reports.ts';
import { judge } from '../../src/toolchain/run/verdict.ts';
import type { Step } from '../../src/toolchain/step.ts';
import { fuzzing } from '../support/fuzzing.ts';

const OUTPUTS = new URL('outputs/', import.meta.url);
const PATHS = `src/cart.js src/a.ts src/b.js test/jest.test.js test/vitest.test.js test/bun.test.js test/node.test.js
  cart.test.js test/mocha.test.js test/broken.test.js cart.py broken.py unit.py tests/test_cart.py cart/cart.go cart/cart_test.go
  cart_test.go bad/bad.go src/lib.rs src/main/java/shop/Cart.java src/main/java/shop/Bad.java src/main/java/shop/Assert.java
  src/test/java/shop/CartTest.java cart_test.c g.cc bad.c CMakeLists.txt a.ts cart_test.ts test/cart_test.rb
  spec/cart_spec.rb tests/CartTest.php test/cart_test.exs cart.zig test/ava.test.js src/A.svelte`.split(/\s+/);

const sample = (name: string) => readFileSync(new URL(`${name}.txt`, OUTPUTS), 'utf8');

function verdictOn(text: string, { code = 1, task = 'test', isReport = false, paths = PATHS } = {}) {
  const readText = (path: string) => (path === 'cart/cart_test.go' ? `${'\n'.repeat(10)}t.Log("starting")\n` : '');
  const root = new Folder({ root: '/project', paths, stateFolder: '/state', readText });
  const step = { task, cwd: '', command: ['tool'], dependencies: [] } as unknown as Step;
  const evidence = isReport ? { lines: [], report: readReport(text) } : { lines: text.split('\n') };
  return judge(step, root, { ...evidence, code });
}

const placed = ({ failures }) => failures.map(({ path, line, name }) => `${path}${line ? `:${line}` : ''} ${name}`);

test.for(['ava', 'node-tap', 'pytest', 'unittest'])('%s reads the same when a terminal pads its lines', (name) => {
  expect(verdictOn(sample(name).replaceAll('\n', '  \n'))).toEqual(verdictOn(sample(name)));
});

describe('test runners', () => {
  const go = ['cart/cart_test.go:12 TestAdd/small', 'cart/cart.go:9 TestExplodes'];
  const [thrown, asserted] = ['src/main/java/shop/Cart.java:4', 'src/test/java/shop/CartTest.java:6'];
  const js = (file: string, joint = ' > ') => [
    `test/${file}.test.js:6 cart${joint}adds up`,
    `src/cart.js:3 cart${joint}explodes`,
  ];
  const broken = 'test/broken.test.js:2';

  // The counts are passed, failed and skipped.
  test.for<[string, string, string[], string]>([
    ['vitest', '1 2 1', [`${broken} test/broken.test.js`, ...js('vitest')], 'expected -1 to be 3'],
    ['vitest.xml', '1 3 1', [`${broken} test/broken.test.js`, ...js('vitest')], 'expected -1 to be 3'],
    ['jest', '1 2 1', [...js('jest', ' › '), `${broken} Test suite failed to run`], 'Expected: 3\nReceived: -1'],
    ['jest.json', '1 3 1', [...js('jest'), `${broken} Test suite failed to run`], 'Expected: 3\nReceived: -1'],
    ['bun', '1 3 1', [...js('bun'), 'test/broken.test.js test/broken.test.js'], 'Expected: 3\nReceived: -1'],
    ['mocha', '1 2 1', js('mocha'), '-1 !== 3'],
    ['node-tap', '1 3 1', [`${broken} test/broken.test.js`, ...js('node')], "Cannot find module './absent.js'"],
    ['node-spec', '1 2 1', ['test/node.test.js:6 adds up', 'src/cart.js:3 explodes'], '-1 !== 3'],
    [
      'node24',
      '1 3 1',
      [`${broken} test/broken.test.js`, 'test/node.test.js:6 adds up', 'src/cart.js:3 explodes'],
      'absent.js',
    ],
    ['playwright', '1 1 0', ['cart.test.js:4 adds'], 'Received: -1'],
    ['deno', '1 1 0', ['cart_test.ts:3 adds'], 'no cart'],
    ['deno.xml', '1 1 0', ['cart_test.ts:3 adds'], 'no cart'],
    ['pytest', '1 2 1', ['tests/test_cart.py:9 TestCart.test_adds', 'cart.py:7 test_explodes'], 'assert -1 == 3'],
    [
      'pytest.xml',
      '1 2 1',
      ['tests/test_cart.py:9 TestCart.test_adds', 'cart.py:7 test_explodes'],
      'ValueError: no cart',
    ],
    ['pytest-collect', '0 1 0', ['broken.py:2 ERROR collecting broken.py'], "No module named 'absent'"],
    ['pytest-collect.xml', '0 1 0', ['broken.py:2 broken'], "No module named 'absent'"],
    [
      'unittest',
      '1 2 1',
      ['cart.py:7 test_explodes (unit.CartTest.test_explodes)', 'unit.py:8 test_adds (unit.CartTest.test_adds)'],
      '-1 != 3',
    ],
    ['go', '0 2 0', ['bad/bad.go:3 error', ...go], 'got -1, want 3'],
    ['go-verbose', '1 2 1', go, 'assignment to entry in nil map'],
    ['go-json', '1 2 1', ['bad/bad.go:3 error', ...go], 'undefined: missing'],
    [
      'cargo',
      '1 3 1',
      ['undefined tests::errs', 'src/lib.rs:13 tests::adds', 'src/lib.rs:1 src/lib.rs - add (line 1)'],
      'left: -1',
    ],
    [
      'maven',
      '1 2 1',
      [`${thrown} shop.CartTest.explodes`, `${asserted} shop.CartTest.adds`],
      'expected:<3> but was:<-1>',
    ],
    ['maven.xml', '1 2 1', [`${thrown} CartTest.explodes`, `${asserted} CartTest.adds`], 'expected:<3> but was:<-1>'],
    [
      'gradle',
      '1 2 1',
      ['src/test/java/shop/CartTest.java:8 CartTest > explodes', `${asserted} CartTest > adds`],
      'AssertionError',
    ],
    ['gradle.xml', '1 2 1', [`${thrown} CartTest.explodes`, `${asserted} CartTest.adds`], 'expected:<3> but was:<-1>'],
    ['ctest', '1 2 0', ['cart_test.c:3 adds', 'g.cc:4 suite > Cart.Adds'], '1 - 2 == 3'],
    ['ava', '1 2 1', ['test/ava.test.js:6 adds up', 'src/cart.js:3 explodes'], '- -1\n+ 3'],
    ['gtest', '1 1 0', ['g.cc:4 Cart.Adds'], 'Which is: -1'],
    [
      'minitest',
      '1 2 0',
      ['test/cart_test.rb:8 CartTest#test_explodes', 'test/cart_test.rb:5 CartTest#test_adds'],
      'Actual: -1',
    ],
    ['rspec', '1 1 0', ['spec/cart_spec.rb:4 cart adds'], 'got: -1'],
    ['phpunit', '1 1 0', ['tests/CartTest.php:5 CartTest::testAdds'], '-1 is identical to 3'],
    ['phpunit.xml', '1 1 0', ['tests/CartTest.php:5 CartTest.testAdds'], '-1 is identical to 3'],
    ['exunit', '1 1 0', ['test/cart_test.exs:5 test adds (CartTest)'], 'left:  -1'],
    ['zig', '1 1 0', ['cart.zig:4 cart.test.adds'], 'expected 3, found -1'],
  ])('%s', ([name, counts, failures, message]) => {
    const verdict = verdictOn(sample(name), { isReport: name.includes('.') });
    expect(verdict.status).toBe('failed');
    expect(Object.values(verdict.counts ?? {}).join(' ')).toBe(counts);
    expect(placed(verdict)).toEqual(failures);
    expect(verdict.failures.map((failure) => failure.message).join('\n')).toContain(message);
  });

  test.for<[string, number]>([
    ['vitest-none', 1],
    ['jest-none', 1],
    ['mocha-none', 1],
    ['ava-none', 1],
    ['bun-none', 1],
    ['bun-nofile', 1],
    ['gradle-none', 1],
    ['node22-none', 0],
    ['node24-none', 0],
    ['deno-none', 0],
    ['ctest-none', 0],
  ])('%s is no_tests', ([name, code]) => {
    expect(verdictOn(sample(name), { code }).status).toBe('no_tests');
  });

  test('tests that a filter left out are not counted', () => {
    expect(verdictOn(sample('exunit-only'), { code: 0 })).toMatchObject({ status: 'passed', counts: { passed: 1 } });
  });

  test('a script that hides the exit code does not hide the failures', () => {
    expect(verdictOn(sample('mocha'), { code: 0 }).status).toBe('failed');
  });

  test('each member of a workspace is read from its own folder', () => {
    const prefixed = (member: string) => sample('mocha').replace(/^/gm, `packages/${member} test: `).split('\n');
    const mixed = prefixed('a').flatMap((line, index) => [line, prefixed('b')[index]]);
    const paths = ['a', 'b'].flatMap((member) =>
      ['package.json', ...PATHS].map((path) => `packages/${member}/${path}`),
    );
    expect(placed(verdictOn(mixed.join('\n'), { paths }))).toEqual(
      ['a', 'b'].flatMap((member) => js('mocha').map((failure) => `packages/${member}/${failure}`)),
    );
  });
});

describe('compilers, linters and formatters', () => {
  const tsc = ['src/a.ts:1 TS2322', 'src/a.ts:2 TS7006', 'src/a.ts:4 TS2304'];
  test.for<[string, string[], string]>([
    ['tsc', tsc, "Type 'string' is not assignable to type 'number'."],
    ['tsc-pretty', tsc, "Type 'string' is not assignable to type 'number'."],
    ['eslint', ['src/b.js:2 no-undef'], "'missing' is not defined"],
    [
      'biome',
      ['src/a.ts:3 lint/suspicious/noDebugger', 'src/a.ts:4 lint/suspicious/noDoubleEquals'],
      'This is an unexpected use',
    ],
    ['svelte-check', ['src/A.svelte:2 error'], "Type 'string' is not assignable"],
    ['oxlint', ['src/a.ts:3 eslint(no-debugger)'], '`debugger` statement is not allowed'],
    ['deno-check', ['a.ts:1 TS2322'], "Type 'string'"],
    ['deno-lint', ['a.ts:2 no-unused-vars'], '`b` is never used'],
    ['ruff', ['cart.py:1 I001', 'cart.py:1 F401'], 'Import block is un-sorted'],
    ['flake8', ['cart.py:1 F401', 'cart.py:3 E302', 'cart.py:6 E302', 'cart.py:9 E305'], "'os' imported but unused"],
    ['mypy', ['cart.py:9 assignment'], 'Incompatible types in assignment'],
    ['pyright', ['cart.py:9 error'], 'is not assignable to declared type'],
    ['clippy', ['src/lib.rs:5 error'], 'unneeded `return` statement'],
    ['go-vet', ['bad/bad.go:3 error', 'cart/cart.go:12 error', 'cart/cart.go:12 error'], 'undefined: missing'],
    ['gcc', ['bad.c:3 error'], '‘missing’ undeclared'],
    ['cmake', ['CMakeLists.txt:11 error'], 'Unknown CMake command'],
    ['maven-compile', ['src/main/java/shop/Bad.java:1 error'], 'cannot find symbol; symbol: variable missing'],
    ['prettier', ['src/a.ts format', 'src/b.js format'], 'Not formatted.'],
    ['biome-format', ['src/b.js format'], 'Not formatted.'],
    ['black', ['cart.py format'], 'Not formatted.'],
    ['ruff-format', ['cart.py:3 unformatted'], 'File would be reformatted'],
    ['rustfmt', ['src/lib.rs:13 format'], 'Not formatted.'],
  ])('%s', ([name, failures, message]) => {
    const verdict = verdictOn(sample(name), { task: 'lint' });
    expect(placed(verdict)).toEqual(failures);
    expect(verdict.failures[0].message).toContain(message);
  });

  test('an unknown tool gives its telling lines', () => {
    const noise = Array.from({ length: 500 }, (_, index) => `step ${index}`);
    const verdict = verdictOn([...noise, 'Fatal: the widget broke (src/cart.js:7)', ...noise].join('\n'), {
      task: 'build',
    });
    expect(verdict.output).toHaveLength(20);
    expect(verdict.failures).toMatchObject([
      { path: 'src/cart.js', line: 7, message: 'Fatal: the widget broke (src/cart.js:7)' },
    ]);
  });
});

describe('any output', () => {
  const texts = readdirSync(OUTPUTS).map((name) => sample(name.replace(/\.txt$/, '')));
  const realLine = fc.constantFrom(...texts.flatMap((text) => text.split('\n')));
  const line = fc.oneof(
    { arbitrary: realLine, weight: 6 },
    fc.string({ unit: 'binary' }),
    fc.tuple(realLine, fc.nat(80), realLine).map(([a, cut, b]) => a.slice(0, cut) + b.slice(cut)),
    fc
      .tuple(realLine, fc.nat(40), fc.integer({ min: 1, max: 4 }))
      .map(([a, at, n]) => a.slice(0, at) + a.slice(at, at + n).repeat(3_000)),
  );

  function expectSound(verdict: ReturnType<typeof verdictOn>) {
    for (const amount of Object.values(verdict.counts ?? {}))
      expect(Number.isSafeInteger(amount) && amount >= 0).toBe(true);
    for (const { path, message } of verdict.failures) {
      expect(path === undefined || PATHS.includes(path)).toBe(true);
      expect(message.length).toBeLessThanOrEqual(500);
    }
    if (verdict.status === 'failed') expect(verdict.failures.length).toBeGreaterThan(0);
  }

  test('shuffled, spliced and random lines give a sound verdict', () => {
    const property = fc.property(fc.array(line, { maxLength: 80, size: 'max' }), fc.nat(1), (lines, code) => {
      expectSound(verdictOn(lines.join('\n'), { code }));
    });
    fc.assert(property, fuzzing(7, 300));
  });

  test('output and reports that were cut anywhere give a sound verdict', () => {
    const property = fc.property(fc.constantFrom(...texts), fc.nat(6_000), fc.boolean(), (text, cut, isReport) => {
      const verdict = verdictOn(text.slice(0, cut), { isReport });
      expectSound(verdict);
      expect(verdict.status).not.toBe('passed');
    });
    fc.assert(property, fuzzing(7, 300));
  });

  test('a huge output is counted in full, and only its first failures are read', () => {
    const failures = Array.from({ length: 50_000 }, (_, n) => `--- FAIL: Test${n} (0.00s)\n    cart_test.go:3: no`);
    const verdict = verdictOn(`${failures.join('\n')}\nFAIL\texample.com/shop\t1s`);
    expect(verdict.counts?.failed).toBe(50_000);
    expect(verdict.failures).toHaveLength(1_000);
    expect(placed(verdict)[0]).toBe('cart_test.go:3 Test0');
  });
});

// These follow the formats that the tools' own manuals and reporters give.
test.for([
  ['RuboCop', 'a.rb:2:5: C: [Correctable] Style/Not: Use `!`.', 'a.rb:2 Style/Not', 'Use `!`.'],
  ['Credo', 'a.ex:2:5: R: Add a @moduledoc.', 'a.ex:2 error', 'Add a @moduledoc.'],
  ['HLint', 'A.hs:2:5-19: Warning: Use map', 'A.hs:2 hint', 'Use map'],
  ['HLint over lines', 'A.hs:(2,5)-(3,9): Suggestion: Use if', 'A.hs:2 hint', 'Use if'],
  ['Sorbet', 'a.rb:2: No method https://srb.help/7003\n    a.rb:2: Replace with `b`', 'a.rb:2 7003', 'No method'],
  ['PHPCS', '/project/a.php:2:5: error - Missing comment', 'a.php:2 error', 'Missing comment'],
  ['Psalm', '/project/a.php:2:5:error - NullReference: No', 'a.php:2 error', 'NullReference: No'],
  ['PHP CS Fixer', '   1) a.php', 'a.php format', 'Not formatted.'],
  ['Checkstyle', '[ant:checkstyle] [ERROR] /project/A.java:2:5: No tabs.', 'A.java:2 error', 'No tabs.'],
])('%s', ([, output, place, message]) => {
  const verdict = verdictOn(output, { task: 'lint', paths: ['a.rb', 'a.ex', 'A.hs', 'a.php', 'A.java'] });
  expect([placed(verdict), verdict.failures[0]?.message]).toEqual([[place], message]);
});

test('a line that a loop repeats is given once', () => {
  const output = `--- FAIL: TestAdd (0.00s)\n${'    cart_test.go:3: wrong sum\n'.repeat(5)}FAIL\tshop\t0.1s`;
  expect(verdictOn(output).failures.map(({ message }) => message)).toEqual(['wrong sum']);
});

test("a program that a workspace's member lacks is missing_tool", () => {
  const verdict = verdictOn('packages/a build: sh: 1: tsup: not found', { paths: ['packages/a/package.json'] });
  expect(verdict).toMatchObject({ status: 'missing_tool', lack: { what: 'tsup' } });
});

test("a Go subtest's panic is one failure, under the subtest's name", () => {
  const output =
    '=== RUN   TestAdd\n=== RUN   TestAdd/empty\n--- FAIL: TestAdd/empty (0.00s)\n--- FAIL: TestAdd (0.00s)\npanic: no rows\nFAIL\tshop\t0.1s';
  expect(verdictOn(output).failures).toMatchObject([{ name: 'TestAdd/empty', message: 'panic: no rows' }]);
});
