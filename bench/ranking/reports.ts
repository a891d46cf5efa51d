// Tasks whose right answers are known: bug reports with their fixes, and questions.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

export interface Place {
  file: string;
  name: string;
}

export interface Named {
  qualifiedName: string;
  file: { path: string };
}

export interface Report {
  instance_id: string;
  /** `owner/name` */
  repo: string;
  base_commit: string;
  problem_statement: string;
  /** What the fix changed. All of it has to be found. */
  gold_files: string[];
  gold_symbols?: Place[];
  /** For a question: any one of `gold_symbols` answers it. */
  any_of?: boolean;
  /** The row of the results that it counts in. */
  set: string;
}

export function readReports(file: string): Report[] {
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '');
  return lines.map((line) => ({ ...JSON.parse(line), set: basename(file, '.jsonl') }));
}

/** The report's first line alone, which is as much as an agent often sends. Nothing if it has no more than that. */
export function titleOf(report: Report): Report[] {
  const [title = '', ...rest] = report.problem_statement.trim().split('\n');
  return rest.length === 0 ? [] : [{ ...report, problem_statement: title, set: `${report.set}, titles only` }];
}

export function isAt({ file, qualifiedName }: Named, place: Place): boolean {
  return place.name === qualifiedName && place.file === file.path;
}
