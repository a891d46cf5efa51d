// What a reader makes of a tool's output, and the parts that readers are built from.
// Lines arrive without colour codes and cut to a bounded length.
import { clip } from '../../model/text.ts';
import { type Place, placesIn } from './places.ts';

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

/** A failed test or a diagnostic. */
export interface Problem {
  name: string;
  message: string;
  /** Where it may be, likeliest first. The first that is in the project is taken. */
  places: Place[];
  isWarning?: boolean;
  /** It might be any line of a log, so it counts only if its place is in the project. */
  isDoubtful?: boolean;
}

export interface Reading {
  /** Nothing when tests ran but were not counted. All zero when the runner said that it found none. */
  counts?: Counts;
  problems: Problem[];
  /** The runner exits with an error just because it found no tests. */
  foundNone?: boolean;
  /** Names of passing tests that may be whole files, which the runner counts even if they hold no test. */
  wholeFiles?: string[];
}

/** Nothing when the output is not its tool's. */
export type Reader = (lines: string[]) => Reading | undefined;

export const NO_COUNTS: Readonly<Counts> = { passed: 0, failed: 0, skipped: 0 };
/** Beyond this, failures are counted and not read. */
export const MAX_PROBLEMS = 1_000;
const MAX_BLOCK_LINES = 1_000;

export function sumCounts(all: Counts[]): Counts {
  const sum = (key: keyof Counts): number => all.reduce((total, counts) => total + counts[key], 0);
  return { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') };
}

export function combine(readings: Reading[]): Reading | undefined {
  if (readings.length === 0) return undefined;
  const counts = sumCounts(readings.flatMap((reading) => reading.counts ?? []));
  const known = counts.passed + counts.failed > 0 || readings.every((reading) => reading.counts);
  return {
    counts: known ? counts : undefined,
    problems: readings.flatMap(({ problems }) => problems),
    wholeFiles: readings.flatMap(({ wholeFiles = [] }) => wholeFiles),
    foundNone: readings.some(({ foundNone }) => foundNone),
  };
}

const TALLY_WORDS = {
  passed: /^pass(ed|ing)?$/,
  failed: /^(fail(ed|ing|ures?)?|errors?|cancelled|invalid)$/,
  skipped: /^(skip(s|ped)?|pending|ignored|todo|xfailed|incomplete)$/,
  total: /^(total|(doc)?tests?|examples?|runs?)$/,
};

/** Reads a summary such as `2 failed, 1 passed` or `Tests run: 3, Failures: 2`. */
export function tally(summary: string): Counts {
  const labelled = [...summary.matchAll(/\b([a-z]+)(?:: +|=)(\d{1,9})(?![\d ]* [a-z])/gi)];
  const pairs = [
    ...labelled.map(([, word, amount]) => ({ word, amount })),
    ...[...summary.matchAll(/\b(\d{1,9}) ([a-z]+)/gi)].map(([, amount, word]) => ({ word, amount })),
  ];
  const sum = (words: RegExp): number =>
    pairs.reduce((total, { word = '', amount }) => total + (words.test(word.toLowerCase()) ? Number(amount) : 0), 0);
  const [failed, skipped] = [sum(TALLY_WORDS.failed), sum(TALLY_WORDS.skipped)];
  return { passed: sum(TALLY_WORDS.passed) || Math.max(0, sum(TALLY_WORDS.total) - failed - skipped), failed, skipped };
}

export interface Block {
  start: RegExpExecArray;
  body: string[];
}

/** Each line that matches `start`, with those that follow until the next or until `end`. */
export function blocksOf(lines: string[], start: RegExp, end: RegExp): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const line of lines) {
    const match = start.exec(line);
    if (match) {
      // Vitest heads one error with all the tests that it broke. Elsewhere, a block that closed empty held no failure.
      const shared = open?.body.length === 0 ? open.body : undefined;
      if (!shared && blocks.at(-1)?.body.length === 0) blocks.pop();
      if (blocks.length === MAX_PROBLEMS) break;
      open = { start: match, body: shared ?? [] };
      blocks.push(open);
    } else if (end.test(line)) open = undefined;
    else if (open && open.body.length < MAX_BLOCK_LINES) open.body.push(line);
  }
  return blocks;
}

const FRAME =
  /^\s*(at |❯ |# \S+:\d|>? *\d+ ?[|│]|stack ?(back)?trace:|Require stack:|goroutine \d|note: run with|\S+:\d+(:in .*|:\d+: 0x.*)?$)/i;

/** The opening of a failure's text, up to its stack or quoted source. */
export function messageIn(body: string[]): string {
  const lines = body.filter((line) => line.trim() !== '');
  const raised = lines.filter((line) => /^E {2,}/.test(line)).map((line) => line.slice(1));
  if (raised.length > 0) return brief(raised);
  // A Python traceback ends with its message.
  if (lines[0]?.startsWith('Traceback'))
    return brief(lines.slice(lines.findLastIndex((line) => /^ +File "/.test(line))).filter((line) => /^\S/.test(line)));
  const first = Math.max(
    0,
    lines.findIndex((line) => !FRAME.test(line)),
  );
  const end = lines.findIndex((line, index) => index > first && FRAME.test(line));
  return brief(lines.slice(first, end < 0 ? undefined : end));
}

export function brief(lines: string[]): string {
  const kept = lines.map((line) => line.trim()).filter((line) => /[\p{L}\p{N}]/u.test(line));
  // An assertion in a loop says the same thing many times.
  const changing = kept.filter((line, index) => line !== kept[index - 1]);
  return clip(changing.slice(0, 8).join('\n'), 500);
}

export function problemFrom(name: string, body: string[], more: Partial<Problem> = {}): Problem {
  return {
    name: clip(name.trim(), 300),
    message: messageIn(body),
    ...more,
    places: [...placesIn(body), ...(more.places ?? [])],
  };
}
