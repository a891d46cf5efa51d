// Whether a way reached a job's facts: in the text that it was shown or, for an edit, in the files that it left.
import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { wholeWord } from '../../src/model/text.ts';
import {
  bareName,
  editedFiles,
  type Job,
  type MoveJob,
  type Place,
  placeOf,
  type RenameJob,
  type Span,
} from './job.ts';
import type { Transcript } from './transcript.ts';
import { checkOf, type Workbench } from './workbench.ts';

/** One way's go at one job. */
export interface Attempt {
  bench: Workbench;
  transcript: Transcript;
}

/** The numbers of the span's lines, other than blank ones, that have not been shown whole. */
export function unseenLines({ bench, transcript }: Attempt, file: string, span: Span): number[] {
  return bench.lines(file, span).flatMap((text, offset) => {
    const line = span[0] + offset;
    return text.trim() === '' || transcript.shows(file, line, text.trim()) ? [] : line;
  });
}

export function isDeclarationSeen({ transcript }: Attempt, { file, line, name }: Place): boolean {
  return transcript.shows(file, line, name);
}

/** The caller's name must be beside the call, or else its heading must have been shown. */
export function isCallerSeen({ transcript }: Attempt, { file, line, name, nameLine = 0 }: Place): boolean {
  const isLabelled = transcript.rows.some(
    (row) =>
      row.file === file && row.line === line && new RegExp(String.raw`^\S* ?\d+ [\w.<>~]*\b${name}\b`).test(row.text),
  );
  return name === undefined || isLabelled || transcript.shows(file, nameLine, name);
}

export function missingFacts(attempt: Attempt, job: Job): string[] {
  const { transcript } = attempt;
  const source = (file: string, span: Span): string[] =>
    unseenLines(attempt, file, span).map((line) => `${file}:${line}`);
  switch (job.kind) {
    case 'read':
    case 'understand':
      return [
        ...source(job.file, job.lines),
        ...(job.callees ?? []).filter((callee) => !isDeclarationSeen(attempt, placeOf(callee))),
      ];
    case 'callers':
      return job.calls.filter((call) => {
        const place = placeOf(call);
        return !transcript.shows(place.file, place.line, bareName(job)) || !isCallerSeen(attempt, place);
      });
    case 'bug':
      return source(job.file, job.lines);
    case 'trace':
      return job.frames.flatMap(({ file, lines }) => source(file, lines));
    case 'test':
      return job.told.filter((text) => !transcript.tells(text));
    case 'rename':
      return [...sitesLeft(attempt.bench, job), ...newErrors(attempt.bench, job)];
    case 'move':
      return [...moveLeft(attempt.bench, job), ...newErrors(attempt.bench, job)];
  }
}

function sitesLeft(bench: Workbench, { sites, newName }: RenameJob): string[] {
  return sites.filter((site) => {
    const { file, line } = placeOf(site);
    return !wholeWord(newName).test(bench.lines(file, [line, line]).join());
  });
}

function moveLeft(bench: Workbench, { name, file, to, users }: MoveJob): string[] {
  if (!existsSync(join(bench.root, to))) return [to];
  const declares = (path: string): boolean => new RegExp(String.raw`(def|function) ${name}\b`).test(bench.text(path));
  const imports = (path: string): boolean =>
    bench.lines(path).some((line) => line.includes(name) && line.includes(parse(to).name));
  return [
    ...(declares(to) && !declares(file) ? [] : [`the declaration in ${to} alone`]),
    ...users.filter((path) => !imports(path)).map((path) => `the import in ${path}`),
  ];
}

function newErrors(bench: Workbench, job: RenameJob | MoveJob): string[] {
  const lines = bench.check(checkOf(editedFiles(job))).split('\n');
  return lines.filter((line) => /error TS|undefined name|invalid syntax/.test(line));
}
