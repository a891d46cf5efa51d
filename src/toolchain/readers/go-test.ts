// `go test`, as events from -json or as text.
import { append, getOrAdd } from '../../model/collections.ts';
import { textAt } from '../manifest.ts';
import { brief, type Counts, combine, MAX_PROBLEMS, type Problem, problemFrom, type Reading } from './reading.ts';

interface Test {
  result?: string;
  output: string[];
}

const PACKAGE_END = /^(ok {2}|FAIL|\? {3})\t(\S+)/;
const PANIC = /^(panic|fatal error): /;
const LOGGED = /^\s+([^\s:]+\.go):(\d+):(?: |$)/;

/** Turns events back into `go test -v` text, one package after another, with each line under its own test. */
export function unwrapGoEvents(lines: string[]): string[] {
  if (!lines.some(isEvent)) return lines;
  const chunks = new Map<string, string[]>();
  const current = new Map<string, string>();
  for (const line of lines) {
    const event = isEvent(line) ? parsed(line) : { Output: `${line}\n` };
    const [owner = '', test = '', output] = ['Package', 'Test', 'Output'].map((key) => textAt(event, key));
    if (output === undefined) continue;
    if (test !== '' && test !== current.get(owner) && !/^\s*(===|---) /.test(output))
      append(chunks, owner, `=== NAME  ${test}\n`);
    current.set(owner, test);
    append(chunks, owner, output);
  }
  return [...chunks.values()].flatMap((texts) =>
    texts
      .join('')
      .split('\n')
      .map((line) => line.slice(0, 2_000)),
  );
}

function isEvent(line: string): boolean {
  return line.startsWith('{"Time":') || line.startsWith('{"ImportPath":');
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export function readGoTest(lines: string[]): Reading | undefined {
  const readings: Reading[] = [];
  let start = 0;
  for (const [index, line] of lines.entries()) {
    const [, verdict, name = ''] = PACKAGE_END.exec(line) ?? [];
    if (verdict === undefined) continue;
    const reading = readPackage(name, lines.slice(start, index), verdict === 'FAIL' && !line.endsWith(' failed]'));
    // Without -v, a package that passed says nothing of its tests.
    const uncounted =
      verdict.startsWith('ok') &&
      !line.includes('[no tests to run]') &&
      !lines.slice(start, index).some((each) => each.startsWith('--- '));
    readings.push(uncounted ? { problems: [] } : reading);
    start = index + 1;
  }
  return combine(readings);
}

function readPackage(name: string, lines: string[], failed: boolean): Reading {
  const tests = new Map<string, Test>();
  let current: Test | undefined;
  for (const line of lines) {
    const [, result, test] = /^\s*(?:=== [A-Z]+ +|--- (PASS|FAIL|SKIP): )(\S+)/.exec(line) ?? [];
    if (test === undefined) current?.output.push(line);
    else current = getOrAdd(tests, test, () => ({ output: [] }));
    if (current && result) current.result = result;
  }
  givePanicToSubtest(tests);
  const parents = new Set([...tests.keys()].map((test) => test.slice(0, Math.max(0, test.lastIndexOf('/')))));
  const withFailedChild = new Set(
    [...tests].flatMap(([test, { result }]) => (result === 'FAIL' ? test.replace(/\/?[^/]*$/, '') : [])),
  );
  const counts: Counts = { passed: 0, failed: 0, skipped: 0 };
  const problems: Problem[] = [];
  for (const [test, { result, output }] of tests) {
    const panicked = output.some((line) => PANIC.test(line));
    if (result === 'PASS' || result === 'SKIP') {
      if (!parents.has(test)) counts[result === 'PASS' ? 'passed' : 'skipped']++;
    } else if (
      panicked ||
      (result === 'FAIL' && (!withFailedChild.has(test) || output.some((line) => LOGGED.test(line))))
    ) {
      if (counts.failed++ < MAX_PROBLEMS) problems.push(failureOf(name, test, output.slice(0, 1_000)));
    }
  }
  if (failed && problems.length === 0) problems.push(failureOf(name, name, lines.slice(-200)));
  return { counts, problems };
}

/** Go prints a subtest's panic under the outermost test. The one that panicked is the last to have started, and failed. */
function givePanicToSubtest(tests: Map<string, Test>): void {
  for (const [name, { output }] of tests) {
    const start = output.findIndex((line) => PANIC.test(line));
    const last = start < 0 ? undefined : [...tests].findLast(([other]) => other.startsWith(`${name}/`))?.[1];
    if (last?.result === 'FAIL') last.output = last.output.concat(output.splice(start));
  }
}

function failureOf(importPath: string, name: string, output: string[]): Problem {
  const text = output.filter((line) => !/^(FAIL$|exit status \d|=== )/.test(line));
  const panic = text.findIndex((line) => PANIC.test(line));
  if (panic >= 0) return problemFrom(name, text.slice(panic));
  // Errors and mere logging are printed alike, so the source has to tell them apart.
  const logged = text.flatMap((line) => {
    const [, file, number] = LOGGED.exec(line) ?? [];
    return file
      ? [{ path: `${importPath}/${file}`, line: Number(number), isQualified: true, unless: /\.Logf?\(/ }]
      : [];
  });
  const problem = problemFrom(name, text, { message: brief(text.map((line) => line.replace(LOGGED, '')).slice(-8)) });
  return logged.length > 0 ? { ...problem, places: logged } : problem;
}
