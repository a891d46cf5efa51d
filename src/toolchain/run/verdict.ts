// Judges a finished command by its exit code, its reports and its output.
import { sep } from 'node:path';
import { uniqueBy } from '../../model/collections.ts';
import { clip } from '../../model/text.ts';
import type { Lack } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { looksLikeTest } from '../patterns.ts';
import { isTelling, readTests, tellingLines } from '../readers/any-output.ts';
import { readDiagnostics } from '../readers/diagnostics.ts';
import { unwrapGoEvents } from '../readers/go-test.ts';
import { type Counts, combine, NO_COUNTS, type Problem, problemFrom, type Reading } from '../readers/reading.ts';
import type { Step } from '../step.ts';
import { showCommand } from '../words.ts';
import { type Location, Locator } from './locate.ts';
import { lackIn } from './missing.ts';
import { sectionsOf } from './sections.ts';

export type Status = 'passed' | 'failed' | 'no_tests' | 'missing_tool' | 'timeout' | 'running' | 'stopped';

export interface Failure extends Partial<Location> {
  name: string;
  message: string;
  /** Its stack within the project, innermost first. */
  frames: Location[];
}

export interface Verdict {
  status: Status;
  /** Nothing when the output gave none. */
  counts?: Counts;
  failures: Failure[];
  warnings?: number;
  /** Lines worth reading, where the failures do not tell the story. */
  output: string[];
  lack?: Lack;
}

export interface Evidence {
  lines: string[];
  /** Null if it was killed. */
  code: number | null;
  /** From the report files, if the command wrote any. */
  report?: Reading;
}

const MAX_LINE = 2_000;

export function judge(step: Step, root: Folder, { lines: raw, code, report }: Evidence): Verdict {
  const lines = unwrapGoEvents(raw).map((line) => line.slice(0, MAX_LINE).trimEnd());
  const output = new Output(step, root, lines);
  const tests = step.task === 'test' || step.task === undefined ? output.tests() : undefined;
  const excused = onlyLacksTests(lines);
  const counts = (report ?? tests)?.counts ?? (excused ? NO_COUNTS : undefined);
  const executed = counts && counts.passed + counts.failed;
  const isEmpty = step.task === 'test' && executed === 0;
  const unformatted = output.listedFiles();
  if ((code === 0 || excused) && !counts?.failed && unformatted.length === 0) {
    const warnings = step.task?.startsWith('lint') ? readDiagnostics(lines).filter((each) => each.isWarning) : [];
    const status = isEmpty ? 'no_tests' : 'passed';
    return { status, counts, failures: [], warnings: warnings.length, output: step.task ? [] : lastLines(lines) };
  }
  const failures = [...output.failures(report), ...unformatted];
  const missing = lackIn(step, output.unprefixed, Boolean(executed));
  if (missing) {
    const { lack, line } = missing;
    return { status: 'missing_tool', counts, lack, failures: counts?.passed ? failures : [], output: excerpt([line]) };
  }
  if (failures.length > 0) return { status: 'failed', counts, failures, output: [] };
  // Exit code 5 is how pytest and unittest say that they found nothing, and make passes it on in words.
  if (isEmpty && (tests?.foundNone || code === 5 || lines.at(-1)?.endsWith('] Error 5'))) {
    return { status: 'no_tests', counts, failures, output: [] };
  }
  const telling = excerpt(tellingLines(lines));
  const message = telling.find((line) => /^\w*(Error|Exception)\b/.test(line)) ?? telling.find(isTelling)?.trim();
  const whole = problemFrom(showCommand(step.command), telling, {
    message: message ?? (code === null ? 'It was killed.' : `It exited with ${code}.`),
  });
  return { status: 'failed', counts, output: telling, failures: output.placed([whole], step.cwd) };
}

export function lastLines(lines: string[]): string[] {
  return excerpt(lines.filter((line) => line.trim() !== '').slice(-40));
}

function excerpt(lines: string[]): string[] {
  return lines.map((line) => clip(line, 300));
}

/** Gradle fails each task in which a filter matches nothing, even if it matched in another. */
function onlyLacksTests(lines: string[]): boolean {
  const causes = lines.flatMap((line, index) => (line === '* What went wrong:' ? (lines[index + 2] ?? '') : []));
  return causes.length > 0 && causes.every((line) => line.startsWith('> No tests found for given includes'));
}

/** A command's output, read package by package and tied to the project's files. */
class Output {
  private readonly sections: { cwd: string; text: string[]; reading: Reading | undefined }[];
  private readonly locator: Locator;

  constructor(
    private readonly step: Step,
    private readonly root: Folder,
    private readonly lines: string[],
  ) {
    this.locator = new Locator(root.project);
    this.sections = [...sectionsOf(lines, root.at(step.cwd))].map(([cwd, text]) => ({
      cwd,
      text,
      reading: readTests(text),
    }));
  }

  /** Without the member's name that a workspace's runner puts before each line. */
  get unprefixed(): string[] {
    return this.sections.flatMap(({ text }) => text);
  }

  tests(): Reading | undefined {
    const all = combine(this.sections.flatMap(({ reading }) => reading ?? []));
    if (!all?.counts) return all;
    const hollow = this.sections.flatMap(
      ({ cwd, reading }) => reading?.wholeFiles?.filter((path) => this.isHollow(path, cwd)) ?? [],
    );
    return { ...all, counts: { ...all.counts, passed: Math.max(0, all.counts.passed - hollow.length) } };
  }

  failures(report: Reading | undefined): Failure[] {
    const tests = report?.problems.length
      ? this.placed(report.problems, this.step.cwd)
      : this.sections.flatMap(({ cwd, reading }) => this.placed(reading?.problems ?? [], cwd));
    // Beside failed tests, other positions are noise unless a Go package also failed to compile.
    if (tests.length > 0 && !this.lines.some((line) => line.endsWith(' [build failed]'))) return tests;
    const diagnostics = this.sections
      .flatMap(({ cwd, text }) =>
        this.placed(readDiagnostics(tests.length > 0 ? text.filter((line) => /^\S/.test(line)) : text), cwd),
      )
      .filter(({ path, isDoubtful }) => path !== undefined || !isDoubtful);
    const errors = diagnostics.filter(({ isWarning }) => !isWarning);
    // A linter that fails on warnings alone was told to.
    const counted = errors.length === 0 && this.step.task?.startsWith('lint') ? diagnostics : errors;
    return [
      ...uniqueBy(counted, ({ name, path, line, message }) => JSON.stringify([name, path, line, message])),
      ...tests,
    ];
  }

  listedFiles(): Failure[] {
    const { listsFiles, cwd } = this.step;
    const paths = listsFiles ? this.lines.filter((line) => line !== '' && this.root.at(cwd).has(`./${line}`)) : [];
    return this.placed(
      paths.map((path) => problemFrom('format', ['Not formatted.'], { places: [{ path }] })),
      cwd,
    );
  }

  placed(problems: Problem[], cwd: string): (Failure & Problem)[] {
    const shortened = (text: string): string => text.replaceAll(this.root.project.root + sep, '');
    return problems.map((problem) => {
      const found = this.locator.locate(problem.places, cwd);
      const frames = found.filter(({ line }) => line !== undefined).slice(0, 6);
      return { ...problem, ...found[0], frames, name: shortened(problem.name), message: shortened(problem.message) };
    });
  }

  /** A file that passed as a whole is a test only if it is a plain script of assertions, run with no filter. */
  private isHollow(printed: string, cwd: string): boolean {
    const [file] = this.locator.locate([{ path: printed }], cwd);
    if (!file || !looksLikeTest(file.path)) return false;
    if (this.step.command.some((word) => word.startsWith('--test-name-pattern'))) return true;
    const text = this.root.project.readText(file.path) ?? '';
    return text.includes('node:test') || !/assert|expect|throw|exit|require|import/.test(text);
  }
}
