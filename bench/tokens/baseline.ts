// An agent without Sextant. It reads whole files, or else is careful: ranges, quiet flags, one command for a rename.
// Like Sextant's script, it stops as soon as it has the facts, and follows the right lead whenever one is in view.
import { dirname, parse } from 'node:path';
import { at, groupBy } from '../../src/model/collections.ts';
import { type Attempt, isCallerSeen, isDeclarationSeen, unseenLines } from './facts.ts';
import {
  type BugJob,
  bareName,
  type CallersJob,
  editedFiles,
  filesOf,
  type Job,
  type MoveJob,
  placeOf,
  type ReadJob,
  type RenameJob,
  type Span,
  type Subject,
  type TraceJob,
} from './job.ts';
import { PlainTools } from './plain-tools.ts';
import type { Row } from './transcript.ts';

/** Lines in a ranged read. An agent does not know where a function ends until it has seen it. */
const WINDOW = 40;
const IMPORT_LINES = 15;
const NOT_A_CALL = /^\d+:\s*(\/\/|\/?\*|#|(async )?def |func |(export )?function )/;

/** The range that a careful agent reads for a hit or a frame: mostly what leads up to it. */
export function rangeAround(line: number): Span {
  return [Math.max(1, line - 20), line + 5];
}

function declaring(language: string, names: readonly string[]): string {
  const name = `(${[...new Set(names)].join('|')})`;
  if (language === 'go') return String.raw`^(func|type) (\(.*\) )?${name}\b`;
  return language === 'py' ? String.raw`(def|class) ${name}\b` : String.raw`(function\*?|const|class) ${name}\b`;
}

export class Baseline {
  private readonly tools: PlainTools;
  private readonly opened = new Set<string>();

  constructor(
    private readonly attempt: Attempt,
    corpus: string,
    private readonly isCareful: boolean,
  ) {
    this.tools = new PlainTools(attempt, corpus);
  }

  do(job: Job): void {
    if (job.kind === 'callers') this.findCallers(job);
    else if (job.kind === 'bug') this.locateBug(job);
    else if (job.kind === 'trace') this.readFrames(job);
    else if (job.kind === 'rename') this.rename(job);
    else if (job.kind === 'move') this.move(job);
    else if (job.kind === 'test') this.tools.shell([...job.command, ...(this.isCareful ? job.quietFlags : [])]);
    else this.understand(job);
  }

  /** The range, or else its whole file, which is never read twice. */
  private open(file: string, span: Span): void {
    if (this.isCareful) this.tools.read(file, span);
    else if (!this.opened.has(file)) this.tools.read(file);
    this.opened.add(file);
  }

  private readThrough(file: string, [first, last]: Span): void {
    for (let start = first; start <= last; start += WINDOW) this.open(file, [start, start + WINDOW - 1]);
  }

  private findUses(job: Subject): Row[] {
    const name = bareName(job);
    const pattern = job.name === name ? String.raw`\b${name}\b` : String.raw`\.${name}\b`;
    return (job.searches ?? [{ pattern }]).flatMap((search) => this.tools.grep(search));
  }

  private findDeclaration(job: ReadJob): void {
    const { tools } = this;
    const [name, owner] = job.name.split('.').reverse();
    if (owner === undefined) tools.grep({ pattern: declaring(tools.language, [job.name]) });
    else if (tools.language === 'go') tools.grep({ pattern: String.raw`^func .*${owner}\) ${name}\(` });
    else {
      tools.grep({ pattern: declaring(tools.language, [owner]) });
      if (this.isCareful) tools.grep({ pattern: String.raw`^\s+(def )?${name}\b`, paths: [job.file] });
    }
  }

  private understand(job: ReadJob): void {
    const { tools, attempt } = this;
    this.findDeclaration(job);
    this.readThrough(job.file, job.lines);
    const unseen = (job.callees ?? []).map(placeOf).filter((callee) => !isDeclarationSeen(attempt, callee));
    if (unseen.length === 0) return;
    const [files, names] = [filesOf(unseen), unseen.map(({ name = '' }) => name)];
    const isGo = tools.language === 'go';
    // The imports say which files to search. In Go a name's qualifier does.
    if (this.isCareful && !isGo) {
      const words = new Set([...names, ...files.map((file) => parse(file).name)]);
      tools.grep({ pattern: String.raw`^(import|from) .*\b(${[...words].join('|')})\b`, paths: [job.file] });
    }
    tools.grep({ pattern: declaring(tools.language, names), paths: isGo ? [dirname(job.file)] : files });
  }

  private findCallers(job: CallersJob): void {
    const { attempt } = this;
    const calls = job.calls.map(placeOf);
    const looksLikeCall = ({ text }: Row): boolean =>
      new RegExp(String.raw`\b${bareName(job)}(<.*>)?\(`).test(text) &&
      !NOT_A_CALL.test(text) &&
      !(job.dismissed !== undefined && new RegExp(job.dismissed).test(text));
    const hits = this.findUses(job).filter(looksLikeCall);
    for (const [file, inFile] of groupBy(hits, (hit) => hit.file))
      for (const span of joined(inFile.map(({ line }) => rangeAround(line)))) this.open(file, span);
    // For a call far below its function's heading, listing the file's headings is cheaper than reading upwards.
    const unnamed = filesOf(calls.filter((call) => !isCallerSeen(attempt, call)));
    if (unnamed.length > 0) this.tools.grep({ pattern: HEADINGS[this.tools.language] ?? '', paths: unnamed });
  }

  private locateBug({ search, file, lines }: BugJob): void {
    const distance = ({ line }: Row): number => Math.abs(line - lines[0]);
    const hits = this.tools.grep(search).filter((hit) => hit.file === file);
    const [nearest] = hits.sort((a, b) => distance(a) - distance(b));
    if (!nearest) return;
    const start = Math.min(nearest.line - 10, lines[0]);
    this.readThrough(file, [start, lines[1]]);
  }

  private readFrames({ frames }: TraceJob): void {
    for (const [file, inFile] of groupBy(frames, (frame) => frame.file))
      for (const span of joined(inFile.map(({ lines }) => rangeAround(lines[1])))) this.open(file, span);
  }

  private rename(job: RenameJob): void {
    const { name, newName, before = String.raw`(?<![/\w])` } = job;
    const { tools, attempt } = this;
    const files = editedFiles(job);
    this.findUses(job);
    if (this.isCareful) tools.shell(['perl', '-pi', '-e', String.raw`s#(${before})${name}\b#$1${newName}#g`, ...files]);
    else {
      const renamed = (text: string): string => text.replace(new RegExp(`(${before})${name}\\b`, 'gm'), `$1${newName}`);
      for (const file of files) {
        tools.read(file);
        const text = attempt.bench.text(file);
        const lines = new Set(text.split('\n').flatMap((line) => (renamed(line) === line ? [] : line.trim())));
        const isEverywhere = text.replaceAll(name, newName) === renamed(text);
        tools.edit(file, isEverywhere ? [[name, newName]] : [...lines].map((line) => [line, renamed(line)]));
      }
    }
    tools.check(files);
  }

  private move(job: MoveJob): void {
    const { file, lines, to, header, edits } = job;
    const { tools, attempt } = this;
    this.findUses(job);
    this.readThrough(file, lines);
    if (unseenLines(attempt, file, [1, IMPORT_LINES]).length > 0) this.open(file, [1, IMPORT_LINES]);
    const source = `${attempt.bench.lines(file, lines).join('\n')}\n`;
    tools.write(to, header + source);
    for (const [path, inFile] of groupBy([[file, source, ''], ...edits], (edit) => at(edit, 0))) {
      // The careful agent edits an import from the line that grep showed.
      if (!this.isCareful) this.open(path, lines);
      tools.edit(
        path,
        inFile.map((edit) => [at(edit, 1), at(edit, 2)]),
      );
    }
    tools.check(editedFiles(job));
  }
}

const HEADINGS: Record<string, string> = {
  go: '^func ',
  py: String.raw`^\s*(async )?def `,
  ts: String.raw`^(export )?(function|const) |^  (private |public |protected )?\w+\(.*\{$`,
};

/** Ranges that overlap are one read. */
export function joined(spans: readonly Span[]): Span[] {
  const reads: Span[] = [];
  for (const [first, last] of spans.toSorted((a, b) => a[0] - b[0])) {
    const previous = reads.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else reads.push([first, last]);
  }
  return reads;
}
