// From pasted output to its traces and its error messages.
import { stripVTControlCharacters } from 'node:util';
import { TRACE_READERS } from '../../languages/frames.ts';
import { at, uniqueBy } from '../../model/collections.ts';
import type { Frame, Trace } from '../../model/frames.ts';
import { unwrapGoEvents } from '../../toolchain/readers/go-test.ts';
import { readDiagnostics } from './diagnostics.ts';

export interface Log {
  /** In the order of the log, each once. */
  traces: Trace[];
  /** Traces beyond the most that are read. */
  leftOut: number;
  messages: string[];
  /** Without colour codes and prefixes. */
  text: string;
}

const MAX_LINE_LENGTH = 600;
const MAX_TRACES = 60;
const MAX_FRAMES = 120;
const MAX_MESSAGES = 6;

/** Each takes one space after it and no more, since indentation means something in a trace. */
const PREFIXES = [
  // GitHub Actions' job and step
  /[^\t]+\t[^\t]+\t(?=\d{4}-)/,
  /\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?(?: std(?:out|err) [FP])?/,
  /\[?\d\d:\d\d:\d\d(?:[.,]\d+)?\]?/,
  // syslog
  /[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d \S+ [^\s:]+:/,
  // Docker Compose, then a Docker build
  /[\w.-]*[A-Za-z][\w.-]* +\|/,
  /#\d+ \d+\.\d+/,
  /##\[\w+\]|\[(?:INFO|ERROR|DEBUG|pod\/[^\]]+)\]/,
];
const PREFIX = new RegExp(`^(?:(?:${PREFIXES.map(({ source }) => source).join('|')}) ?){1,4}`);
/** A colour code whose escape character was lost or spelled out on the way. */
const SPELLED_COLOUR = /(?:\\u001b|\\x1b|\\033|\^\[|␛)\[[\d;]*m/gi;
const TROUBLE = /error|exception|panic|fatal|fail|cannot|invalid/i;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '' };

/** A structured logger writes a whole trace as one JSON string. */
function unescaped(line: string): string[] {
  if (!/\\n(?:\\t| {2})/.test(line)) return [line];
  return line
    .replace(/\\(["\\ntr])|"/g, (_, letter?: string) => (letter === undefined ? '\n' : (ESCAPES[letter] ?? letter)))
    .split('\n');
}

function cleanLines(text: string): string[] {
  const lines = stripVTControlCharacters(text)
    .replace(SPELLED_COLOUR, '')
    .replaceAll('\u00a0', ' ')
    .split(/\r*\n|\r/);
  return unwrapGoEvents(lines)
    .flatMap(unescaped)
    .map((line) =>
      line
        .slice(0, MAX_LINE_LENGTH)
        .replace(/^\ufeff/, '')
        .replace(PREFIX, '')
        .trimEnd()
        .toWellFormed(),
    );
}

/** The first failure is often the cause, and the last is what ended the run. */
function bothEnds<Item>(items: Item[], most: number): Item[] {
  return items.length <= most ? items : [...items.slice(0, most / 2), ...items.slice(-most / 2)];
}

function placeOf({ path, line }: Frame): string {
  return `${path}:${line}`;
}

export function readLog(text: string): Log {
  const lines = cleanLines(text);
  const unclaimed = [...lines];
  const stacks = TRACE_READERS.flatMap((read) => {
    const traces = read(unclaimed);
    for (const { frames } of traces) for (const { logLine } of frames) unclaimed[logLine] = '';
    return traces;
  });
  // A runtime may print a trace's innermost place once more, above it.
  const framed = new Set(stacks.flatMap(({ frames }) => frames.map(placeOf)));
  const found = [...stacks, ...readDiagnostics(unclaimed).filter(({ frames }) => !framed.has(placeOf(at(frames, 0))))];
  const distinct = uniqueBy(
    found
      .map((trace) => ({
        ...trace,
        frames: uniqueBy(trace.frames, ({ path, line, column, names }) => `${path}:${line}:${column}:${names}`),
      }))
      .sort((a, b) => at(a.frames, 0).logLine - at(b.frames, 0).logLine),
    ({ error, frames }) => error.replace(/\d+/g, '') + frames.map(placeOf).join(),
  );
  // A long log's warnings and stray paths must not crowd out its errors.
  const errors = distinct.filter(({ role }) => role !== 'aside');
  const kept = bothEnds(distinct.length > MAX_TRACES && errors.length > 0 ? errors : distinct, MAX_TRACES);
  const written = unclaimed.filter((line) => line.trim() !== '');
  const loose = written.length <= MAX_MESSAGES ? written : written.filter((line) => TROUBLE.test(line));
  const stated = kept.flatMap(({ error, role }) => (role !== 'aside' && error) || []);
  return {
    traces: kept.map((trace) => ({ ...trace, frames: bothEnds(trace.frames, MAX_FRAMES) })),
    leftOut: distinct.length - kept.length,
    messages: bothEnds(
      uniqueBy(stated.length > 0 ? stated : loose, (message) => message.replace(/\d+/g, '')),
      MAX_MESSAGES,
    ),
    text: lines.join('\n'),
  };
}
