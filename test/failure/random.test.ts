import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLog } from '../../src/investigate/failure/read-log.ts';
import { fuzzing } from '../support/fuzzing.ts';

const OUTPUTS = new URL('../toolchain/outputs/', import.meta.url);
const LOGS = [
  ...readdirSync(OUTPUTS).map((name) => readFileSync(new URL(name, OUTPUTS), 'utf8').replaceAll('\r', '')),
  'Traceback (most recent call last):\n  File "a.py", line 2, in f\n    g()\n  [Previous line repeated 9 more times]\nKeyError: 1',
  'panic: no\n\ngoroutine 1 [running]:\nex.com/a.(*B[...]).C(0x1)\n\t/ci/a/b.go:4 +0x1\ncreated by main.d in goroutine 1',
  'java.lang.Error: x\n\tat a.B.lambda$c$0(B.java:4)\nCaused by: a.D\n\tat a.B.<init>(Unknown Source)\n\t... 3 more',
  "thread 'main' panicked at src/a.rs:2:5:\nshut\nstack backtrace:\n   0: <a::B as c::D>::e\n             at ./src/a.rs:2:5",
  '==1==ERROR: AddressSanitizer: SEGV\n    #0 0x1 in a::b<int>(int) /ci/a.cc:3:1\n#1  0x2 in main () at b.c:7',
  'TypeError: x\n    at async A.b [as c] (file:///ci/a.js:1:2)\n    at eval (eval at d (C:\\a.js:3:4))\ne@http://h/a.js:5:6',
];

const realLine = fc.constantFrom(...LOGS.flatMap((log) => log.split('\n')));
const stray = fc.oneof(realLine, fc.string({ unit: 'binary' }), fc.constantFrom('\n', '', '9'.repeat(30), ':0'));
const splice = fc.tuple(fc.nat(), fc.nat(30), stray);

/** A real log with a few parts of it replaced. */
const damaged = fc.tuple(fc.constantFrom(...LOGS), fc.array(splice, { maxLength: 8 })).map(([log, splices]) =>
  splices.reduce((text, [at, cut, put]) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + put + text.slice(start + cut);
  }, log),
);
const shuffled = fc.array(realLine, { maxLength: 40, size: 'max' }).map((lines) => lines.join('\n'));

test('damaged and shuffled logs give sound traces', () => {
  const property = fc.property(fc.oneof(damaged, shuffled), (log) => {
    const { traces, text } = readLog(log);
    const lineCount = text.split('\n').length;
    for (const { frames } of traces) {
      expect(frames.length).toBeGreaterThan(0);
      for (const { logLine, line = 0, column = 0 } of frames)
        expect([logLine < lineCount, Number.isInteger(line), Number.isInteger(column)]).toEqual([true, true, true]);
    }
  });
  fc.assert(property, fuzzing(5, 500));
});

test('Windows line ends and colour codes change no trace', () => {
  const property = fc.property(shuffled, (log) => {
    const dressed = log.split('\n').map((line) => `\x1b[31m${line}\x1b[0m`);
    expect(readLog(dressed.join('\r\n')).traces).toEqual(readLog(log).traces);
  });
  fc.assert(property, fuzzing(5, 200));
});
