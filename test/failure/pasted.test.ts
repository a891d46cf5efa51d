import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLog } from '../../src/investigate/failure/read-log.ts';
import { fuzzing } from '../support/fuzzing.ts';
import { project } from '../support/project.ts';

const FILES = {
  'shop/stock.py':
    'def reserve(item):\n    raise KeyError(item)\n\n\ndef charge(card):\n    total = 1\n    raise ValueError(f"card {card} was declined by the bank")\n\n\ndef checkout():\n    charge(1)\n',
  'utils.py': 'def tidy():\n    pass\n',
  'go.mod': 'module example.com/acme/ledger\n',
  'books/book.go':
    'package books\n\nimport "errors"\n\nvar ErrClosed = errors.New("the book is closed")\n\ntype Book struct{ rows []int }\n\nfunc (b *Book) Post(n int) int {\n\treturn b.rows[n]\n}\n\nfunc ledger() {}\n\nfunc Open() error {\n\treturn ErrClosed\n}\n',
  'runtime/panic.go': 'package runtime\n\nfunc goPanicIndex() {\n}\n',
  'src/main/java/com/acme/Orders.java':
    'package com.acme;\n\nclass Orders {\n  void ship(java.util.List<String> all) {\n    all.forEach(each -> {\n      each.length();\n    });\n  }\n}\n',
  'src/main/java/com/acme/Thread.java': 'package com.acme;\n\nclass Thread {\n  void run() {\n  }\n}\n',
  'web/cart.ts':
    'export class Cart {\n  total(): number {\n    return price(1);\n  }\n}\nexport function price(n: number): number {\n  return n;\n}\n',
};

async function investigate(error_text: string, made = project(FILES)) {
  const result = await made.call('investigate_failure', { error_text });
  return { ...result, names: result.suspects.map((suspect) => suspect.qualified_name) };
}

const GROUP = `  + Exception Group Traceback (most recent call last):
  |   File "/ci/work/shop/stock.py", line 11, in checkout
  |     charge(1)
  | ExceptionGroup: checkout (2 sub-exceptions)
  +-+---------------- 1 ----------------
    | Traceback (most recent call last):
    |   File "/ci/work/shop/stock.py", line 2, in reserve
    |     raise KeyError(item)
    | KeyError: 'pen'
    +---------------- 2 ----------------
    | Traceback (most recent call last):
    |   File "/ci/work/shop/stock.py", line 7, in charge
    | shop.Declined: no
    +------------------------------------`;

const GOROUTINES = `panic: runtime error: index out of range [3] with length 0

goroutine 7 gp=0xc000007c00 m=0 mp=0x5a3e40 [running, locked to thread]:
panic({0x4b1f20?, 0xc00001a0f0?})
\t/usr/local/go/src/runtime/panic.go:3 +0x168 fp=0xc00006af00 sp=0xc00006ae50 pc=0x46a5a8
runtime.goPanicIndex(0x3, 0x0)
\t/opt/sdk/src/runtime/panic.go:3 +0x74
example.com/acme/ledger/books.(*Book).Post(0xc000010000?, {0x4c2a1b?, 0x3})
\t/home/runner/work/ledger/books/book.go:10 +0x1d`;

const JVM = `java.lang.NullPointerException: each is null
\tat com.acme.Orders.lambda$ship$0(Orders.java:6) ~[shop-1.2.jar:1.2]
\tat java.base/java.util.ArrayList.forEach(ArrayList.java:1511)
\tat java.lang.Thread.run(java.base@17.0.2/Thread.java:4)`;

describe('stack traces', () => {
  test('each error of an exception group has its own suspect', async () => {
    const { suspects } = await investigate(GROUP);
    expect(suspects.map(({ name, error }) => [name, error])).toEqual([
      ['charge', 'shop.Declined: no'],
      ['reserve', "KeyError: 'pen'"],
      ['checkout', 'ExceptionGroup: checkout (2 sub-exceptions)'],
    ]);
  });

  test('a goroutine dump names the method, and neither the runtime nor a look-alike', async () => {
    expect((await investigate(GOROUTINES)).names).toEqual(['books.Book.Post']);
  });

  test('a Java lambda is its method, and JDK frames are external', async () => {
    const { names, frames } = await investigate(JVM);
    expect(names).toEqual(['Orders.ship']);
    expect(frames.filter(({ external }) => external).map(({ name }) => name)).toEqual([
      'ArrayList.forEach',
      'Thread.run',
    ]);
  });

  test.each([
    ['a timestamp and colours', (line) => `2026-01-02T03:04:05.678Z \x1b[31m${line}\x1b[0m\r`],
    ['a CI job', (line) => `build\tRun tests\t2026-01-02T03:04:05.6780000Z ${line}`],
    ['a container', (line) => `api-1  | ${line}`],
    ['an unknown logger', (line) => `<worker 3> ${line}`],
  ])('%s before each line changes nothing', async (_, dress) => {
    const made = project(FILES);
    for (const trace of [GROUP, GOROUTINES, JVM]) {
      const dressed = await investigate(trace.split('\n').map(dress).join('\n'), made);
      expect(dressed.suspects).toEqual((await investigate(trace, made)).suspects);
    }
  });

  test.each([
    [
      'Firefox',
      'TypeError: n is null\nprice@http://localhost:5173/web/cart.ts?t=17:7:3\ntotal@http://localhost:5173/web/cart.ts:3:12',
      'price',
    ],
    ['webpack', 'Error: no\n    at Cart.total (webpack-internal:///./web/cart.ts:3:12)', 'Cart.total'],
    ['Windows', 'Error: no\n    at price (D:\\a\\my shop\\web\\cart.ts:7:3)', 'price'],
    [
      'a bundle with no map',
      'Error: no\n    at Cart.total (https://example.com/assets/app-4f2.js:1:9000)',
      'Cart.total',
    ],
    ['Vitest', 'Error: no\n ❯ price web/cart.ts:7:3', 'price'],
    ['a JSON log', JSON.stringify({ level: 50, stack: 'Error: no\n    at price (/app/web/cart.ts:7:3)' }), 'price'],
    ['tsc', "web/cart.ts(7,3): error TS2322: Type 'string' is not assignable", 'price'],
    ['ESLint', '/ci/web/cart.ts\n  7:3  error  Unexpected  no-undef', 'price'],
    ['Maven', '[ERROR] /ci/src/main/java/com/acme/Orders.java:[6,11] cannot find symbol', 'Orders.ship'],
    [
      'IPython',
      'File ~/env/site-packages/shop/stock.py:2, in reserve(item)\n      1 def reserve(item):\n----> 2     raise KeyError(item)\n\nKeyError: 1',
      'reserve',
    ],
  ])('reads %s', async (_, text, name) => {
    const { names, _meta } = await investigate(text);
    expect([names[0], _meta.warnings]).toEqual([name, undefined]);
  });

  test("pytest's output keeps its error when it is pasted indented", async () => {
    const { suspects } = await investigate(
      '  shop/stock.py:2: in reserve\n      raise KeyError(item)\n  E   KeyError: 1',
    );
    expect(suspects).toMatchObject([{ name: 'reserve', line: 2, error: 'KeyError: 1' }]);
  });

  test('drifted lines are found by the quoted code, or else by name', async () => {
    const { frames } = await investigate(
      'File "/old/shop/stock.py", line 2, in checkout\n    charge(1)\n  File "/old/shop/stock.py", line 1, in charge\n    gone()\nOSError: x',
    );
    expect(frames).toMatchObject([
      { name: 'charge', mapped_by: 'name' },
      { name: 'checkout', line: 11, mapped_by: 'quoted_source' },
    ]);
  });

  test("another project's file of the same name is external", async () => {
    const { frames } = await investigate(
      '  File "/env/site-packages/other/utils.py", line 2, in tidy\n  File "/home/me/utils.py", line 2, in parse\nOSError: x\n' +
        'Error: no\n    at price (/app/node_modules/lib/web/cart.ts:7:3)',
    );
    expect(frames.map(({ external }) => external)).toEqual([true, true, true]);
  });

  test('an uncommitted edit moves a frame up, and says so', async () => {
    const made = project(FILES, { git: true });
    const trace = 'Error: no\n    at price (/app/web/cart.ts:7:3)\n    at Cart.total (/app/web/cart.ts:3:12)';
    expect((await investigate(trace, made)).names).toEqual(['price', 'Cart.total']);
    made.write({ 'web/cart.ts': FILES['web/cart.ts'].replace('price(1)', 'price(-1)') });
    expect((await investigate(trace, made)).suspects[0]).toMatchObject({
      name: 'total',
      evidence: ['1 frame out', 'has uncommitted changes'],
    });
    made.commit('Refund');
    const text = await made.text('investigate_failure', { error_text: trace });
    expect(text).toContain('(innermost project frame; file changed in the last day by "Refund"; 1 caller)');
    expect(text).toContain('>7\t  return n;');
  });
});

describe('text with no frames', () => {
  test('leads to the code that raises the message', async () => {
    const made = project(FILES);
    expect((await investigate('ValueError: card 4242 was declined by the bank', made)).suspects).toMatchObject([
      { name: 'charge', line: 7 },
    ]);
    expect((await investigate('sync failed: the book is closed', made)).names).toEqual([
      'books.Open',
      'books.ErrClosed',
    ]);
  });

  test('falls back on shared words, with a warning', async () => {
    const { names, _meta } = await investigate('checkout hangs');
    expect([names[0], _meta.warnings_v2[0].code]).toEqual(['checkout', 'weak_match']);
  });

  test('says when nothing matches, and refuses empty text', async () => {
    const made = project(FILES);
    expect((await investigate('zzyzx', made))._meta.empty_reason).toBe('no_results_in_corpus');
    expect((await made.call('investigate_failure', { error_text: ' \n' })).error.code).toBe('invalid_argument');
  });
});

describe('any text', () => {
  const pieces = [
    GROUP,
    GOROUTINES,
    JVM,
    'at x (../../a.js:0:0)\nstack backtrace:\n 0: <a as b>::c\n#0 f a.c:1',
  ].flatMap((text) => text.split(/(?=[\n(:])/));

  test('gives an answer', async () => {
    const made = project(FILES);
    const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' })), { maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(text, async (parts) => {
        expect((await made.run('investigate_failure', { error_text: `x${parts.join('')}` })).error).toBeUndefined();
      }),
      fuzzing(5, 40),
    );
  });

  test('a trace is found in a megabyte of log', async () => {
    const noise = Array.from(
      { length: 9_000 },
      (_, n) => `12:00:00 INFO server.go:${n}: served request ${n} in 3 ms`,
    ).join('\n');
    expect((await investigate(`${noise}\n${JVM}\n${noise}`)).names).toEqual(['Orders.ship']);
  });

  // A pattern that backtracks would outlast the test's time limit.
  test.each(['a', ' ', 'at ', 'a.', 'a/', '(', '_', 'a.go:1 ', '#1 a ', 'a.py:', '\x1b['])(
    'a megabyte of %j is read',
    (unit) => {
      const line = `${unit.repeat(1_000 / unit.length)}!\n`;
      expect(readLog(line.repeat(500) + unit.repeat(500_000 / unit.length)).traces.length).toBeLessThan(3);
    },
  );
});

test('the source that Vitest quotes neither ends a trace nor becomes its message', () => {
  const log = 'Error: no\n ❯ price web/cart.ts:7:3\n      7|   return n;\n       |   ^\n ❯ web/cart.ts:3:12';
  expect(readLog(log)).toMatchObject({ messages: ['Error: no'], traces: [{ frames: [{ line: 7 }, { line: 3 }] }] });
});

test('the events of `go test -json` are read as the text that they carry', () => {
  const log = [
    'panic: no rows',
    '',
    'goroutine 9 [running]:',
    'example.com/acme/ledger/books.(*Book).Post(0x32)',
    '\t/ci/books/book.go:10 +0x165',
  ].map((line) => JSON.stringify({ Time: '', Action: 'output', Package: 'books', Test: 'T', Output: `${line}\n` }));
  expect(readLog(log.join('\n')).traces).toMatchObject([
    { error: 'panic: no rows', role: 'failure', frames: [{ path: '/ci/books/book.go', line: 10 }] },
  ]);
});

test('the frame that words the error comes before the helper that throws it, and no other code with those words', async () => {
  const made = project({
    'fail.py': 'def fail(text):\n    raise ValueError(text)\n',
    'json_in.py': 'from fail import fail\n\ndef read_json():\n    fail("Missing closing value")\n',
    'xml_in.py': 'from fail import fail\n\ndef read_xml():\n    fail("Missing closing value")\n',
  });
  const error_text = `Traceback (most recent call last):
  File "json_in.py", line 4, in read_json
  File "fail.py", line 2, in fail
ValueError: Missing closing value`;
  const { suspects } = await made.call('investigate_failure', { error_text });
  expect(suspects.map(({ name }) => name)).toEqual(['read_json', 'fail']);
});

test("a call's arguments are not a line number", () => {
  const log = 'panic: no\n\ngoroutine 1 [running]:\nmain.share(0xc0, 0x64?)\n\t/app/main.go:9 +0x65\ntime.sleep(5)';
  expect(readLog(log).traces).toMatchObject([{ frames: [{ path: '/app/main.go' }] }]);
  for (const line of [
    'a.cs(3,1,3,9): error CS1: no',
    'a.cs(3, 1): [CS1] no',
    'a.cs(3, 1) Error: no',
    'a.cs(3) : error',
  ])
    expect(readLog(line).traces, line).toMatchObject([{ frames: [{ path: 'a.cs', line: 3 }] }]);
});
