// Carries out the `project` tool's actions.
import { isFileModule, symbolAtLine } from '../graph/symbols.ts';
import { affectedTests } from '../investigate/changes/affected-tests.ts';
import { SextantError } from '../model/errors.ts';
import { notice } from '../model/notice.ts';
import { clip, quote } from '../model/text.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { planCommands, type Request } from '../toolchain/plan.ts';
import { projectFilesOf } from '../toolchain/project-files.ts';
import { type Run, runSteps, statusOf } from '../toolchain/run/runner.ts';
import { serversOf } from '../toolchain/run/servers.ts';
import { type Failure, lastLines } from '../toolchain/run/verdict.ts';
import { statsOf } from '../workspace/disk.ts';
import type { Arguments } from './kit/parameters.ts';
import { type Answer, type Call, NoAnswer } from './kit/tool.ts';
import type { PROJECT_PARAMETERS } from './project.ts';
import { detectAnswer } from './project-detect.ts';
import { type LocatedFailure, type ProjectResult, planAnswer, runAnswer } from './project-text.ts';

type Given = Arguments<typeof PROJECT_PARAMETERS>;

const APPLIES_TO: Partial<Record<keyof Given, Given['action'][]>> = {
  filter: ['test', 'check'],
  fix: ['lint', 'format', 'check'],
  script: ['run', 'stop'],
};

export async function act(args: Given, call: Call): Promise<Answer<ProjectResult>> {
  const { workspace, record } = call.project();
  const action = args.script !== undefined && call.given.action === undefined ? 'run' : args.action;
  for (const [name, actions] of Object.entries(APPLIES_TO)) {
    if (!call.given[name] || actions.includes(action)) continue;
    call.diagnose(
      notice(
        'ignored_argument',
        `${name} is for ${new Intl.ListFormat('en-GB').format(actions)}, so ${action} ignores it.`,
        {
          argument: name,
        },
      ),
    );
  }
  if (action === 'stop') return stop(call, args);
  const cwd = args.cwd === undefined ? undefined : existingPath(call, 'cwd', args.cwd);
  // pytest prints a test as `path::name`, and takes it back in that form.
  const [typedFile, testName] = action === 'test' ? (args.file?.split(/::(.+)/) ?? []) : [args.file];
  const file = typedFile === undefined ? undefined : existingPath(call, 'file', typedFile, cwd);
  const files = await projectFilesOf(workspace, record.cache);
  const { commands } = workspace.config();
  if (action === 'detect') return detectAnswer(files, commands, file ?? cwd ?? '');

  const { tests, notes } = await chosenTests({ ...args, action }, call, cwd);
  const request: Request = {
    action,
    tests,
    cwd,
    file,
    filter: args.filter ?? testName,
    script: args.script,
    fix: args.fix,
    download: args.download,
  };
  const planned = planCommands(files, commands, request);
  const plan = { ...planned, notes: [...notes, ...planned.notes] };
  if (args.dry_run) return planAnswer(plan);
  call.engine.home.register(record);
  const runs = await runSteps(files, plan.steps, {
    timeoutMs: args.timeout_ms,
    signal: call.signal,
    onProgress: (message, done, total) => call.progress(message, done, total),
    // Only the command line waits without limit, and it exits with its answer.
    keepsServers: Number.isFinite(call.connection.patienceMs),
  });
  const failures = await withSymbols(call, runs);
  const status = statusOf(runs);
  return runAnswer(call, {
    status: status === 'passed' && plan.lacksTests ? 'no_tests' : status,
    runs,
    failures,
    notes: plan.notes,
  });
}

/** The tests that `files` or `affected` name. Nothing when neither was given. */
async function chosenTests(
  { action, files, affected, fix }: Given,
  call: Call,
  cwd: string | undefined,
): Promise<{ tests?: Request['tests']; notes: string[] }> {
  if (!affected && files.length === 0) return { notes: [] };
  // Ignoring them could let a fix rewrite far more than was meant.
  if (fix || (action !== 'test' && action !== 'check')) {
    throw new SextantError(
      'invalid_argument',
      'affected and files choose tests, so they go with test or check, and not with fix. For one path, use file.',
    );
  }
  const named = files.map((typed) => ({ file: existingPath(call, 'file', typed, cwd) }));
  if (!affected) return { tests: named, notes: [] };
  const found = await affectedTests(await call.graph(), call.engine.pool);
  if (!found) {
    throw new SextantError(
      'invalid_argument',
      'affected needs git and a repository to compare with. Leave it out to run every test.',
    );
  }
  const reached = found.tests.map(({ symbol }) => ({
    file: symbol.file.path,
    name: isFileModule(symbol) ? undefined : symbol.name,
  }));
  const { untraced } = found;
  const notes = [
    ...(reached.length === 0 ? ['No uncommitted change reaches a test.'] : []),
    ...(untraced.length > 0
      ? [
          `Which tests depend on these changed files is not known, so run the whole suite for them: ${clip(untraced.join(', '), 300)}`,
        ]
      : []),
  ];
  return { tests: [...named, ...reached], notes };
}

/** A `file` is relative to the root, or failing that to `cwd`. */
function existingPath(call: Call, argument: 'file' | 'cwd', typed: string, cwd?: string): string {
  const { workspace } = call.project();
  const candidates = [typed, ...(cwd ? [`${cwd}/${typed}`] : [])];
  for (const path of candidates.map((each) => workspace.confine(each))) {
    const stats = statsOf(workspace.onDisk(path));
    if (stats && (argument === 'file' || stats.isDirectory())) return path;
  }
  const kind = argument === 'file' ? 'file' : 'folder';
  throw new SextantError(
    'not_found',
    `There is no ${kind} ${quote(typed)}. Give ${argument} relative to ${workspace.root}.`,
    { argument },
  );
}

async function stop(call: Call, { script, dry_run }: Given): Promise<Answer<ProjectResult>> {
  const servers = serversOf(call.project().workspace.root).filter(
    ({ step }) => script === undefined || step.script === script,
  );
  if (servers.length === 0) {
    throw new SextantError(
      'not_found',
      `No script${script ? ` called ${quote(script)}` : ''} is still running from this server.`,
    );
  }
  if (dry_run) return planAnswer({ steps: servers.map(({ step }) => step), notes: ['These would be stopped.'] });
  await Promise.all(servers.map((server) => server.stop()));
  const runs = servers.map(({ step, logPath, capture }): Run => {
    return {
      step,
      logPath,
      command: step.command,
      status: 'stopped',
      failures: [],
      output: lastLines(capture.lines),
      notes: [],
    };
  });
  return runAnswer(call, { status: 'stopped', runs, failures: [], notes: [] });
}

async function withSymbols(call: Call, runs: Run[]): Promise<LocatedFailure[]> {
  const failures = runs.flatMap((run) => run.failures.map((failure) => ({ ...failure, run })));
  if (failures.length === 0) return [];
  try {
    const { index } = await call.graph();
    return failures.map((failure) => {
      const symbol = symbolFor(index, failure);
      return {
        ...failure,
        symbol: symbol?.id,
        path: failure.path ?? symbol?.file.path,
        line: failure.line ?? symbol?.startLine,
      };
    });
  } catch (error) {
    // The failures are worth more than their symbols.
    if (error instanceof NoAnswer) return failures;
    throw error;
  }
}

/** A test that failed without a position is found by its name, if only one symbol has it. */
function symbolFor(index: Snapshot, { path, line, name, run }: Failure & { run: Run }): IndexedSymbol | undefined {
  if (path !== undefined) {
    const file = index.file(path);
    return file && line !== undefined ? symbolAtLine(index, file, line) : undefined;
  }
  const own = run.counts?.failed ? /^(?:\w+(?:::|\.))*(\w+)$/.exec(name)?.[1] : undefined;
  const named =
    own === undefined ? [] : index.symbolsNamed(own).filter(({ kind }) => kind === 'Function' || kind === 'Method');
  return named.length === 1 ? named[0] : undefined;
}
