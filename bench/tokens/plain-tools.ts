// The tools that every host gives an agent, each in its cheapest usual form. All of them really run.
import { rgPath } from '@vscode/ripgrep';
import { quote } from 'shell-quote';
import type { Attempt } from './facts.ts';
import type { Search, Span } from './job.ts';
import type { Row } from './transcript.ts';
import { checkOf } from './workbench.ts';

const GREP_FLAGS = ['--no-config', '--heading', '--with-filename', '--line-number', '--sort=path', '--max-columns=300'];
const LANGUAGES: Record<string, string> = { django: 'py', gostd: 'go', rxjs: 'ts', effect: 'ts' };

export class PlainTools {
  readonly language: string;

  constructor(
    private readonly attempt: Attempt,
    corpus: string,
  ) {
    this.language = LANGUAGES[corpus] ?? corpus;
  }

  /** The matching lines. A path is printed once for all of its hits, and only source files are searched. */
  grep({ pattern, paths }: Search): Row[] {
    const { bench, transcript } = this.attempt;
    const command = [rgPath, ...GREP_FLAGS, `--type=${this.language}`, '--regexp', pattern, ...(paths ?? ['.'])];
    const result = bench.output(command).replace(/^\.\/|(?<=\n)\n(?:\.\/)?/g, '');
    return transcript.record('grep', { pattern, paths }, result).filter(({ line }) => line > 0);
  }

  /** The whole file, or a range of it. */
  read(file: string, span?: Span): void {
    const { bench, transcript } = this.attempt;
    const first = Math.max(1, span?.[0] ?? 1);
    const lines = bench.lines(file, span && [first, span[1]]).map((text, n) => `${first + n}\t${text}`.trimEnd());
    transcript.record('read', { file, ...(span && { start: first, end: span[1] }) }, lines.join('\n'));
  }

  /** Any number of replacements in one file are one step. Each replaces all its occurrences. */
  edit(file: string, edits: [old: string, replacement: string][]): void {
    const { bench, transcript } = this.attempt;
    const replace = (text: string, [old, replacement]: [string, string]): string => text.split(old).join(replacement);
    bench.write(file, edits.reduce(replace, bench.text(file)));
    transcript.record('edit', { file, edits }, 'Edited.');
  }

  write(file: string, text: string): void {
    this.attempt.bench.write(file, text);
    this.attempt.transcript.record('write', { file, text }, 'Written.');
  }

  /** Runs the language's own checker. */
  check(files: readonly string[]): void {
    const command = checkOf(files);
    this.shell(command, this.attempt.bench.check(command));
  }

  shell(command: string[], output = this.attempt.bench.output(command)): void {
    const typed = command.map((word) => (/^[\w./:=,-]+$/.test(word) ? word : quote([word])));
    this.attempt.transcript.record('shell', { command: typed.join(' ') }, output);
  }
}
