// The `project` tool's answers about planned and finished runs.
import type * as z from 'zod/mini';
import { isTestPath, languageOf } from '../languages/registry.ts';
import { groupBy } from '../model/collections.ts';
import { clip, count, wholeWord } from '../model/text.ts';
import type { Plan } from '../toolchain/plan.ts';
import { type Counts, NO_COUNTS, sumCounts } from '../toolchain/readers/reading.ts';
import type { Run } from '../toolchain/run/runner.ts';
import type { Failure, Status } from '../toolchain/run/verdict.ts';
import type { Step } from '../toolchain/step.ts';
import { showCommand } from '../toolchain/words.ts';
import { nameInId } from './kit/text-forms.ts';
import type { Answer, Call, NextStep } from './kit/tool.ts';
import type { ProjectResultShape } from './project.ts';

export type ProjectResult = z.infer<typeof ProjectResultShape>;
type RunResult = ProjectResult['runs'][number];

export interface LocatedFailure extends Failure {
  run: Run;
  symbol?: string;
}

interface Outcome {
  status: Status;
  runs: Run[];
  failures: LocatedFailure[];
  notes: string[];
}

export function plannedResult(runs: RunResult[], total: number, notes: string[]): ProjectResult {
  return { status: 'planned', runs, counts: NO_COUNTS, failures: [], totals: { runs: total, failures: 0 }, notes };
}

export function plannedRuns({ toolchain, before, command, cwd, source, task }: Step): RunResult[] {
  return [...before, command].map((each) => ({
    toolchain,
    command: each,
    cwd: cwd || '.',
    log_path: null,
    status: 'planned',
    source,
    task,
  }));
}

export function planAnswer({ steps, notes }: Plan): Answer<ProjectResult> {
  const all = steps.flatMap(plannedRuns);
  return (fit) => {
    const runs = fit.take('commands', all);
    const lines = runs.map(
      ({ command, cwd, source }) => `${commandLine(command, cwd)}${source && ` (from ${source})`}`,
    );
    return {
      payload: plannedResult(runs, all.length, notes),
      text: [all.length > 0 && 'Would run:', ...lines, ...notes],
    };
  };
}

export function runAnswer(call: Call, { status, runs, failures, notes: planNotes }: Outcome): Answer<ProjectResult> {
  const counts = sumCounts(runs.flatMap((run) => run.counts ?? []));
  const allNotes = [...planNotes, ...runs.flatMap((run) => run.notes)];
  // What went wrong comes first, so that it is the last to be cut.
  const ordered = status === 'passed' ? runs : [...runs.filter((run) => !isQuiet(run)), ...runs.filter(isQuiet)];
  // One fault often breaks many tests in the same way, and those must not crowd out another fault.
  const causes = [...groupBy(failures, (failure) => causeOf(failure, runs)).values()];
  const distinctFirst = [...causes.flatMap((same) => same.slice(0, 1)), ...causes.flatMap((same) => same.slice(1))];
  return (fit) => {
    const shownRuns = fit.take('runs', ordered, { weight: 0.5, first: 3 });
    const shownFailures = fit.take('failures', distinctFirst, { weight: 0.5 });
    const shown = new Set(shownFailures);
    const notes = fit.take('notes', allNotes, { weight: 0.25, first: 3 });
    const results = shownRuns.map((run) => toRunResult(run, fit.take('output lines', run.output, { isExtra: true })));
    const sections = shownRuns.flatMap((run, index) => [
      runLine(run),
      ...causes.flatMap(([first, ...same]) =>
        first?.run === run && shown.has(first) ? [...failureLines(first), ...alsoLine(same, shown)] : [],
      ),
      ...(results[index]?.output ?? []).map((line) => `  | ${line}`),
      !isQuiet(run) && run.logPath !== undefined && `Log: ${run.logPath}`,
    ]);
    const passLine = (): string =>
      `passed: ${[countsText(counts), `${count(runs.length, 'command')}`].filter(Boolean).join(' in ')} (${clip([...new Set(runs.map(({ step }) => showCommand(step.command)))].join('; '), 200)})`;
    return {
      payload: {
        status,
        runs: results,
        counts,
        failures: shownFailures.map(({ name, path, line, message, symbol }) => ({
          name,
          file_path: path ?? null,
          line: line ?? null,
          message,
          symbol: symbol ?? null,
        })),
        totals: { runs: runs.length, failures: failures.length },
        notes,
      },
      text:
        status === 'passed' && runs.length > 1
          ? [passLine(), ...notes]
          : [
              (runs.length !== 1 || runs[0]?.status !== status) &&
                [status, countsText(counts)].filter(Boolean).join(': '),
              ...sections,
              ...notes,
            ],
      failed: !['passed', 'running', 'stopped'].includes(status),
      nextSteps: nextSteps(call, runs, failures),
    };
  };
}

function isQuiet({ status }: Run): boolean {
  return status === 'passed' || status === 'no_tests';
}

function toRunResult(
  { step, command, status, logPath, exitCode, durationMs, pid, lack }: Run,
  output: string[],
): RunResult {
  return {
    toolchain: step.toolchain,
    command,
    cwd: step.cwd || '.',
    log_path: logPath ?? null,
    status,
    source: step.source,
    task: step.task,
    exit_code: exitCode,
    duration_ms: durationMs,
    pid,
    missing: lack?.what,
    fix: lack?.fix,
    output: output.length > 0 ? output : undefined,
  };
}

export function commandLine(command: string[], cwd: string): string {
  return `${clip(showCommand(command), 300)}${cwd === '' || cwd === '.' ? '' : ` in ${cwd}`}`;
}

function countsText(counts: Counts | undefined): string {
  const kinds = ['failed', 'passed', 'skipped'] as const;
  return kinds.flatMap((kind) => (counts?.[kind] ? `${counts[kind]} ${kind}` : [])).join(', ');
}

function runLine(run: Run): string {
  const time = run.durationMs === undefined ? '' : `, ${(run.durationMs / 1000).toFixed(1)} s`;
  const said = account(run);
  return `${run.status}${said && `: ${said}`} (${commandLine(run.step.command, run.step.cwd)}${time})`;
}

function account({ status, step, counts, failures, warnings, lack, pid, logPath, exitCode }: Run): string {
  const warned = warnings ? count(warnings, 'warning') : '';
  switch (status) {
    case 'passed':
      return step.task === 'test' && !counts
        ? 'it exited with 0, and gave no test counts'
        : countsText(counts) || warned;
    case 'failed': {
      const counted = counts?.failed ? '' : count(failures.length, 'problem');
      const hidden = exitCode === 0 && counts?.failed ? 'although it exited with 0' : '';
      return [counted, countsText(counts), hidden].filter(Boolean).join(', ');
    }
    case 'no_tests':
      return ['no test ran', countsText(counts)].filter(Boolean).join(', ');
    case 'missing_tool': {
      const remedy = lack?.fix ? `Run \`${lack.fix}\`` : 'Install it and put it on PATH';
      return `${lack?.what} is missing. ${remedy}${lack?.fetchable ? ', or pass download' : ''}.`;
    }
    case 'timeout':
      return logPath
        ? 'it reached the time limit, and all its processes were ended'
        : 'not started, since the time was used up';
    case 'running':
      return `it is still up as process ${pid}, until action "stop" or until Sextant exits`;
    case 'stopped':
      return 'it kept running, and has been stopped';
  }
}

function failureLines({ name, path, line, message, symbol, run }: LocatedFailure): string[] {
  // This failure stands for the command as a whole, whose output follows.
  if (run.output.length > 0 && path === undefined) return [];
  const place = path === undefined ? '' : `${path}${line === undefined ? '' : `:${line}`} `;
  const own = symbol && !symbol.endsWith('#Module') ? nameInId(symbol) : '';
  const within = own && !wholeWord(own.replace(/.*\./, '')).test(name) ? ` in ${own}` : '';
  const [first, ...rest] = message.split('\n');
  return [`${place}${name}${within}: ${first}`, ...rest.map((each) => `  ${each}`)];
}

function causeOf({ run, name, path, line, message }: LocatedFailure, runs: Run[]): string {
  // A linter's rules are different causes, and so are failures that have no place to share.
  const isShared = run.counts?.failed && line !== undefined;
  // Where the code under test throws, a number in the message is only each test's own input.
  const isThrown = isShared && path !== undefined && !isTestPath(path, languageOf(path));
  const text = isThrown ? message.replace(/\d+/g, '') : message;
  return JSON.stringify([runs.indexOf(run), path, line, text, isShared ? '' : name]);
}

function alsoLine(same: LocatedFailure[], shown: Set<LocatedFailure>): string[] {
  if (same.length === 0) return [];
  const names = same.filter((failure) => shown.has(failure)).map(({ name }) => name);
  return [
    `  The same in ${count(same.length, 'more test')}${names.length > 0 ? `: ${clip(names.join(', '), 200)}` : ''}`,
  ];
}

function nextSteps({ given }: Call, runs: Run[], [first]: LocatedFailure[]): (NextStep | false | undefined)[] {
  const has = (status: Status): boolean => runs.some((run) => run.status === status);
  const again = (args: Record<string, unknown>, why: string): NextStep => ({
    tool: 'project',
    args: { ...given, ...args },
    why,
  });
  const other = runs.flatMap(({ step, status }) =>
    status === 'no_tests' ? (step.otherTests ?? []).map((script) => ({ script, cwd: step.cwd || undefined })) : [],
  );
  return [
    first &&
      first.run.step.task !== 'format' && {
        tool: 'investigate_failure',
        args: { error_text: errorText(first) },
        why: 'find the cause',
      },
    !given.fix &&
      runs.some(({ step, status }) => step.task === 'format' && status === 'failed') &&
      again({ fix: true }, 'format these files'),
    runs.some(({ lack }) => lack?.fetchable) && again({ download: true }, 'let it fetch what is missing'),
    has('timeout') &&
      again({ timeout_ms: Math.min(86_400_000, 3 * Number(given.timeout_ms ?? 600_000)) }, 'allow more time'),
    other[0] && { tool: 'project', args: { action: 'run', ...other[0] }, why: 'run the other test task' },
  ];
}

/** The message and the project's own frames: enough to find suspects, and cheap to send back. */
function errorText({ message, path, line, frames }: Failure): string {
  const places = frames.length > 0 ? frames : path === undefined ? [] : [{ path, line }];
  const stack = places.map((place) => `    at ${place.path}:${place.line ?? 1}`);
  return [clip(message.split('\n')[0] ?? '', 200), ...stack].join('\n');
}
