// Searches files on disk with ripgrep. It is given the exact files, so it sees what the index sees.
import { execFile } from 'node:child_process';
import { at, groupBy } from '../model/collections.ts';
import { SextantError } from '../model/errors.ts';
import { Lines } from '../model/lines.ts';
import { onDisk, readTextFile } from './disk.ts';

export interface TextQuery {
  pattern: string;
  isRegex: boolean;
  /** By default, case matters only if the pattern has a capital. */
  matchCase?: boolean;
  wholeWord?: boolean;
}

export interface SearchedFile {
  path: string;
  /** As the index decoded it, if it did. */
  encoding?: string;
  hasLoneCr?: boolean;
}

export interface TextHit {
  path: string;
  line: number;
  text: string;
}

const COMMAND_LINE_LENGTH = process.platform === 'win32' ? 24_000 : 200_000;
const TIMEOUT_MS = 30_000;
const LINE_FLAGS = ['--line-number', '--max-columns=2000', '--max-columns-preview'];
/** Ripgrep works out only UTF-8 and byte-order marks by itself. */
const STATED_ENCODINGS: Record<string, string> = { latin1: 'latin1', utf16le: 'utf-16le', utf16be: 'utf-16be' };

/** The number of matching lines in each file that has any. */
export async function countMatches(
  root: string,
  files: readonly SearchedFile[],
  query: TextQuery,
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  const output = await ripgrep(root, files, query, ['--count'], signal);
  const counts = new Map(
    [...output.matchAll(/([^\0]+)\0(\d+)\r?\n/g)].map(([, path = '', lines]) => [path, Number(lines)]),
  );
  for (const [path, hits] of await matchesPastLoneCrs(root, files, query, signal)) counts.set(path, hits.length);
  return counts;
}

/** Matching lines, at most `perFile` from each file, in no particular order of files. */
export async function findMatches(
  root: string,
  files: readonly SearchedFile[],
  query: TextQuery,
  perFile: number,
  signal?: AbortSignal,
): Promise<TextHit[]> {
  const output = await ripgrep(root, files, query, [...LINE_FLAGS, `--max-count=${perFile}`], signal);
  const others = [...(await matchesPastLoneCrs(root, files, query, signal)).values()];
  return [...hitsIn(output), ...others.flatMap((hits) => hits.slice(0, perFile))];
}

function hitsIn(output: string): TextHit[] {
  return [...output.matchAll(/([^\0]+)\0(\d+):([^\n]*)\n/g)].map(([, path = '', line, text = '']) => ({
    path,
    line: Number(line),
    text,
  }));
}

/** Ripgrep ends a line only at LF, so files with a lone CR are piped to it as one text, with their breaks rewritten. */
async function matchesPastLoneCrs(
  root: string,
  files: readonly SearchedFile[],
  query: TextQuery,
  signal?: AbortSignal,
): Promise<Map<string, TextHit[]>> {
  const rows = files
    .filter(({ hasLoneCr }) => hasLoneCr)
    .flatMap(({ path }) => {
      const lines = new Lines(readTextFile(onDisk(root, path)) ?? '');
      return lines.range(1, lines.count).map((text, index) => ({ path, line: index + 1, text }));
    });
  if (rows.length === 0) return new Map();
  const input = rows.map(({ text }) => `${text}\n`).join('');
  const output = await run([...flagsFor(query), ...LINE_FLAGS, '--', '-'], root, signal, input);
  const hits = hitsIn(output).map(({ line, text }) => ({ ...at(rows, line - 1), text }));
  return groupBy(hits, ({ path }) => path);
}

async function ripgrep(
  root: string,
  files: readonly SearchedFile[],
  query: TextQuery,
  flags: string[],
  signal?: AbortSignal,
): Promise<string> {
  let output = '';
  for (const { encoding, paths } of batches(files.filter(({ hasLoneCr }) => !hasLoneCr)))
    output += await run([...flagsFor(query), ...flags, `--encoding=${encoding}`, '--', ...paths], root, signal);
  return output;
}

function flagsFor({ pattern, isRegex, matchCase, wholeWord }: TextQuery): string[] {
  return [
    ...['--no-config', '--no-messages', '--no-heading', '--with-filename', '--null', '--text', '--crlf'],
    '--path-separator=/',
    matchCase ? '--case-sensitive' : '--smart-case',
    isRegex ? '--engine=auto' : '--fixed-strings',
    ...(wholeWord ? ['--word-regexp'] : []),
    `--regexp=${pattern}`,
  ];
}

function batches(files: readonly SearchedFile[]): { encoding: string; paths: string[] }[] {
  const all: { encoding: string; paths: string[]; length: number }[] = [];
  for (const file of files) {
    // To ripgrep this name means standard input.
    if (file.path === '-') continue;
    const encoding = STATED_ENCODINGS[file.encoding ?? ''] ?? 'auto';
    let batch = all.findLast((each) => each.encoding === encoding);
    if (!batch || batch.length > COMMAND_LINE_LENGTH) {
      batch = { encoding, paths: [], length: 0 };
      all.push(batch);
    }
    batch.paths.push(file.path);
    batch.length += file.path.length + 3;
  }
  return all;
}

async function run(args: string[], cwd: string, signal?: AbortSignal, input?: string): Promise<string> {
  const { rgPath } = await import('@vscode/ripgrep');
  return new Promise((resolve, reject) => {
    const child = execFile(
      rgPath,
      args,
      { cwd, signal, timeout: TIMEOUT_MS, maxBuffer: 2 ** 28, windowsHide: true },
      (error, stdout, stderr) => {
        // 1 is no match. 2 with no message is a file that vanished.
        if (!error || error.code === 1 || (error.code === 2 && stderr === '')) resolve(stdout);
        else if (error.code === 2) reject(badPattern(stderr));
        else if (error.killed && !signal?.aborted)
          reject(
            new SextantError('timeout', 'The search took too long. Narrow it with `path`, or simplify the pattern.'),
          );
        else reject(error);
      },
    );
    child.stdin?.on('error', () => undefined).end(input);
  });
}

function badPattern(stderr: string): SextantError {
  const cause = /^error: (.+)/m.exec(stderr)?.[1] ?? stderr.replace(/^rg: /, '').trim().split('\n')[0];
  return new SextantError(
    'invalid_argument',
    `The pattern is not a valid regular expression: ${cause}. Use mode "text" to search for it literally.`,
  );
}
