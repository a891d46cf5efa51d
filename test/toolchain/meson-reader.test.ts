import { expect, test } from 'vitest';
import { readMeson } from '../../src/toolchain/readers/meson.ts';

test("Meson's counts are read, and a name that matches nothing is no failure", () => {
  const summary = [
    'Ok:                2   ',
    'Fail:              1   ',
    'Full log written to b/meson-logs/testlog.txt',
  ];
  expect(readMeson(summary)?.counts).toEqual({ passed: 2, failed: 1, skipped: 0 });
  expect(readMeson(summary.slice(0, 2))).toBeUndefined();
  expect(readMeson(['ERROR: *:nope test name does not match any test'])?.foundNone).toBe(true);
});
