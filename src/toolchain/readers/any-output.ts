// Reads the output of any command. Every reader is tried, because a script may run any tool.
import { readAva } from './ava.ts';
import { readBun } from './bun.ts';
import { readCTest } from './ctest.ts';
import { readGoTest } from './go-test.ts';
import { readMeson } from './meson.ts';
import { readNodeTest } from './node-test.ts';
import { combine, NO_COUNTS, type Reader, type Reading } from './reading.ts';
import { RUNNER_READERS } from './runners.ts';

const READERS: Reader[] = [...RUNNER_READERS, readNodeTest, readAva, readBun, readGoTest];
/** From runners that have no reader: SwiftPM, sbt and clojure.test, and Maven behind a script. */
const RAN_NONE = /^(warning: No matching test cases were run|\[info\] No tests to run|Ran 0 tests containing)/i;
const MAX_TELLING = 20;
const TELLING =
  /\b(errors?|fail(ed|ure|s)?|fatal|panic|exception|assert\w*|cannot|not found|undefined|denied)\b|[a-z]Error\b|[✖✗×]/i;
/** What package managers and build tools add to any failure. */
const BOILERPLATE =
  /^(npm (error|ERR!)|error Command failed|info Visit|\s*ELIFECYCLE|error: script ".*" exited|\[ERROR\] *($|->|To see|Re-run|For more|\[Help)|> \S+@\S+ |\s+at .*node:)/;

export function readTests(lines: string[]): Reading | undefined {
  const reading = readCTest(lines) ?? readMeson(lines) ?? combine(READERS.flatMap((read) => read(lines) ?? []));
  return reading ?? (lines.some((line) => RAN_NONE.test(line)) ? { counts: NO_COUNTS, problems: [] } : undefined);
}

/** For output that no reader knows: the first lines that speak of failure, and the last lines of all. */
export function tellingLines(output: string[]): string[] {
  const all = output.filter((line) => line.trim() !== '');
  const own = all.filter((line) => !BOILERPLATE.test(line));
  const lines = own.length > 0 ? own : all;
  const chosen = new Set<number>();
  for (let index = 0; index < lines.length && chosen.size < MAX_TELLING * 0.7; index++) {
    if (TELLING.test(lines[index] ?? '')) chosen.add(index).add(index + 1);
  }
  for (let index = lines.length - 1; index >= 0 && chosen.size < MAX_TELLING; index--) chosen.add(index);
  return [...chosen].sort((a, b) => a - b).flatMap((index) => lines[index] ?? []);
}

export function isTelling(line: string): boolean {
  return TELLING.test(line);
}
