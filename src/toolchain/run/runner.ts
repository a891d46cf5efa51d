// Runs a plan's steps one after another, under one time limit.
import { setTimeout as sleep } from 'node:timers/promises';
import { clip } from '../../model/text.ts';
import { Folder, type ProjectFiles } from '../folder.ts';
import type { Step } from '../step.ts';
import { showCommand } from '../words.ts';
import { type Ending, Execution } from './execution.ts';
import { newLogPath } from './logs.ts';
import { ReportFiles } from './report-files.ts';
import { keepServer, serversOf } from './servers.ts';
import { judge, lastLines, type Status, type Verdict } from './verdict.ts';

export interface RunOptions {
  timeoutMs?: number;
  signal?: AbortSignal;
  onProgress?(message: string, done: number, total: number): void;
  /** Sextant will still be there after this call, so a dev server can be left up. */
  keepsServers?: boolean;
}

export interface Run extends Verdict {
  step: Step;
  /** As it was started, with any flags for reports. */
  command: string[];
  logPath?: string;
  exitCode?: number;
  pid?: number;
  durationMs?: number;
  notes: string[];
}

export const DEFAULT_TIMEOUT_MS = 600_000;
const TICK_MS = 250;
const SERVER_NAME = /(^|[:_-])(dev|start|serve|server|watch|preview|storybook)($|[:_-])/;
/** How long a script with a server's name has to say that it is up. */
const STARTUP_MS = 10_000;
/** The first that any run has is the status of them all. */
const PRECEDENCE: Status[] = ['failed', 'timeout', 'missing_tool', 'running', 'stopped'];

/** Rejects with the signal's reason if cancelled, once the processes have ended. */
export async function runSteps(project: ProjectFiles, steps: Step[], options: RunOptions = {}): Promise<Run[]> {
  const deadline = performance.now() + (options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const runs: Run[] = [];
  for (const step of steps) {
    options.signal?.throwIfAborted();
    const idle = { step, command: step.command, failures: [], output: [] };
    const lack = step.lacks();
    if (lack) runs.push({ ...idle, status: 'missing_tool', lack, notes: [] });
    else if (runs.length > 0 && performance.now() >= deadline) runs.push({ ...idle, status: 'timeout', notes: [] });
    else {
      const progress = (message: string): void => options.onProgress?.(message, runs.length, steps.length);
      const logs = [...runs, ...serversOf(project.root)].flatMap(({ logPath }) => logPath ?? []);
      const logPath = newLogPath(project.stateFolder, step.task?.replace(':', '-') ?? 'run', logs);
      runs.push(await runStep(new Folder(project), step, { ...options, deadline, logPath, progress }));
    }
  }
  return runs;
}

export function statusOf(runs: Run[]): Status {
  const worst = PRECEDENCE.find((status) => runs.some((run) => run.status === status));
  if (worst) return worst;
  const tests = runs.filter(({ step }) => step.task === 'test');
  return (tests.length > 0 ? tests : runs).some(({ status }) => status === 'passed') ? 'passed' : 'no_tests';
}

interface StepOptions extends RunOptions {
  deadline: number;
  logPath: string;
  progress(message: string): void;
}

async function runStep(root: Folder, step: Step, options: StepOptions): Promise<Run> {
  const { logPath, keepsServers } = options;
  const notes: string[] = [];
  for (const earlier of serversOf(root.project.root)) {
    if (earlier.step.cwd !== step.cwd || String(earlier.step.command) !== String(step.command)) continue;
    await earlier.stop();
    notes.push('Its earlier run was stopped first.');
  }
  const startedAt = performance.now();
  const reports = new ReportFiles(root.project.root, step.report, logPath.replace(/log$/, 'report'));
  const command = step.reporting(reports.path);
  const execution = new Execution(step, root.at(step.cwd), command, logPath);
  const ending = await watch(execution, options);
  const finish = (verdict: Verdict, more: Partial<Run> = {}): Run => ({
    ...verdict,
    step,
    command,
    logPath,
    notes,
    durationMs: Math.round(performance.now() - startedAt),
    ...more,
  });
  if (ending === 'up' && keepsServers) {
    const evicted = await keepServer(root.project.root, execution);
    if (evicted) notes.push(`\`${showCommand(evicted.step.command)}\` was stopped to make room.`);
    return finish(
      { status: 'running', failures: [], output: lastLines(execution.capture.lines) },
      { pid: execution.pid },
    );
  }
  const before = typeof ending === 'string' ? execution.capture.lines : undefined;
  await execution.stop();
  const lines = before ?? execution.capture.lines;
  const code = typeof ending === 'object' && 'code' in ending ? ending.code : null;
  const report = reports.collect(lines, code === 0);
  options.signal?.throwIfAborted();
  if (typeof ending === 'string') {
    const isServer =
      ending === 'up' ||
      (step.script !== undefined && (execution.listeningAt !== undefined || SERVER_NAME.test(step.script)));
    return finish({
      status: isServer ? 'stopped' : 'timeout',
      failures: [],
      output: lastLines(lines).slice(isServer ? 0 : -15),
    });
  }
  if ('lack' in ending) {
    const verdict: Verdict = { status: 'missing_tool', failures: [], output: [], lack: ending.lack };
    return finish(verdict, lines.length === 0 ? { logPath: undefined } : {});
  }
  const { dropped } = execution.capture;
  if (dropped > 0) notes.push(`${dropped} lines from the middle of the output were not kept, so counts may be low.`);
  return finish(judge(step, root, { lines, code, report }), { exitCode: code ?? undefined });
}

/** Waits for the end, for a server to be up, or until the caller's time or interest runs out. */
async function watch(execution: Execution, options: StepOptions): Promise<Ending | 'up' | 'cut'> {
  const { deadline, signal, progress, timeoutMs } = options;
  const { step, capture } = execution;
  const startedAt = performance.now();
  let ending: Ending | undefined;
  const over = new AbortController();
  execution.ending.finally(() => over.abort()).catch(() => {});
  for (let tick = 0; ending === undefined; tick++) {
    if (tick % 4 === 0) progress(clip(`${showCommand(step.command)}${capture.latest && `: ${capture.latest}`}`, 200));
    await sleep(TICK_MS, undefined, { signal: over.signal }).catch(() => {});
    const now = performance.now();
    if (over.signal.aborted) ending = await execution.ending;
    else if (signal?.aborted || now >= deadline) return 'cut';
    else if (step.script !== undefined && isUp(execution, now - startedAt, timeoutMs === undefined)) return 'up';
  }
  return ending;
}

/** A script with another name may be a test that starts a server, so it gets longer, and all of a limit that was given. */
function isUp({ step, listeningAt, lastOutputAt }: Execution, elapsed: number, mayGuess: boolean): boolean {
  const now = performance.now();
  if (!SERVER_NAME.test(step.script ?? ''))
    return mayGuess && listeningAt !== undefined && now - lastOutputAt > STARTUP_MS;
  return listeningAt === undefined ? mayGuess && elapsed > STARTUP_MS : now - listeningAt > 2 * TICK_MS;
}
