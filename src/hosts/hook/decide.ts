// The hook's one decision: say nothing, add context, replace a result, or stop an overwrite.
import { escapeRegExp } from '../../model/text.ts';
import type { Home } from '../../store/home.ts';
import { recordHookUsage } from '../../store/hook-usage.ts';
import { DIALECTS } from './dialects/index.ts';
import { ownTokens, sourceTokens } from './estimate.ts';
import type { Action, HookEvent, Payload, Verdict } from './event.ts';
import { HookRun } from './hook-run.ts';
import { chargeFor, guardOverwrite, onRead } from './large-read.ts';
import { answerSearch } from './search-answer.ts';
import { oneLine } from './wording.ts';

export interface HookOptions {
  home: Home;
  advisesOnly: boolean;
  /** Undefined outside any project. Detection is in a higher layer, and too heavy to load for every call. */
  describeProject(cwd: string): Promise<{ root: string; toolchain: string } | undefined>;
}

const GUIDE = [
  "Sextant's tools answer questions about this repository in one call. Start a task with context_for_task.",
  'Prefer search and navigate to grep, read_code to reading whole files, and project for tests and builds.',
];

/** The host's reply, or undefined to let the call proceed. */
export async function decide(payload: Payload, options: HookOptions): Promise<object | undefined> {
  const dialect = DIALECTS.find((each) => each.recognises(payload));
  const event = dialect?.read(payload);
  if (!dialect || !event) return undefined;
  const run = new HookRun(options.home, dialect, event, options.advisesOnly);
  try {
    if (event.moment === 'compacted' || (event.moment === 'start' && event.hasForgotten))
      run.conversation.add({ kind: 'compacted', key: '' });
    const verdict = event.moment === 'start' ? await greet(run, options) : onCall(run);
    if (verdict && !verdict.isSource) run.count('tokens_spent', ownTokens(verdict.text));
    return verdict && dialect.reply(verdict, payload);
  } finally {
    record(run);
    run.close();
  }
}

function record({ home, dialect, counts }: HookRun): void {
  try {
    if (Object.keys(counts).length > 0) recordHookUsage(home, dialect.host, counts);
  } catch {
    // The conversation already says that the verdict was given, so a lost count must not hold it back.
  }
}

async function greet(run: HookRun, { describeProject }: HookOptions): Promise<Verdict | undefined> {
  const project = await describeProject(run.event.cwd);
  if (!project) return undefined;
  const isFirst = run.conversation.claim({ kind: 'told', key: project.root });
  if (!isFirst && run.event.conversation !== '') return undefined;
  run.conversation.removeOldOnes();
  run.count('conversations');
  const toolchain = project.toolchain === '' ? [] : [`Toolchain: ${oneLine(project.toolchain)}.`];
  return { kind: 'context', text: [...toolchain, ...GUIDE].join('\n') };
}

function onCall(run: HookRun): Verdict | undefined {
  const { moment, actions } = run.event;
  if (moment === 'compacted') return undefined;
  // A host may show the hook a call twice, before it runs and after. It is counted once.
  const isDeciding = moment === decidingMoment(run, actions[0]);
  if (isDeciding) run.count('calls_seen');
  let verdict: Verdict | undefined;
  for (const action of actions.length === 0 || run.conversation.isFull ? [] : actions) {
    const own = onAction(run, action, verdict === undefined);
    verdict ??= own;
  }
  if (verdict) run.counts.calls_seen = 1;
  else if (!isDeciding) for (const name of ['no_index', 'stale'] as const) delete run.counts[name];
  return verdict;
}

function decidingMoment({ dialect, substitutes, event }: HookRun, action: Action | undefined): HookEvent['moment'] {
  // For Sextant's own tools, the hook is installed at one moment only.
  if (action?.kind === 'sextant' && !action.isCommand) return event.moment;
  if (action?.kind === 'overwrite') return 'before';
  return action?.kind === 'read' && substitutes ? 'after' : dialect.showsContext[0];
}

function onAction(run: HookRun, action: Action, maySpeak: boolean): Verdict | undefined {
  const { moment } = run.event;
  switch (action.kind) {
    case 'search':
      return maySpeak && run.canAddContext ? answerSearch(run, action) : undefined;
    case 'read':
      return (run.substitutes ? moment === 'after' : run.canAddContext) ? onRead(run, action, maySpeak) : undefined;
    case 'overwrite':
      return run.substitutes && moment === 'before' ? guardOverwrite(run, action.file, action.length) : undefined;
    case 'sextant':
      return void onSextantCall(run, action.tool, action.words);
  }
}

/** Advice counts as taken when a later call of Sextant names its symbol or file. */
function onSextantCall(run: HookRun, tool: string, words: string): void {
  const { conversation, event } = run;
  const named = new Set([...words.split(/[^\w\u0080-\uffff]+/), ...words.split(/[\s/\\:]+/)]);
  const reads = conversation.notes('read');
  for (const { key, subject } of [...conversation.notes('told'), ...reads]) {
    if (subject !== undefined && named.has(subject) && conversation.claim({ kind: 'taken', key }))
      run.count('advice_taken');
  }
  if (event.moment !== 'after' || !/^(?:read[_-]code|symbol|context)$/.test(tool)) return;
  // These tools begin with the file's path, and number the lines of its source. A host may pass that on as JSON.
  const output = event.output ?? '';
  if (!/(?:\n|\\n)\d+(?:\t|\\t)/.test(output)) return;
  const head = output.slice(0, 400).replaceAll('\\n', '\n');
  const isShown = (path: string): boolean => new RegExp(`(?:^|[\\s">])${escapeRegExp(path)}[: ]`).test(head);
  const shown = reads.find(({ outlined }) => outlined !== undefined && isShown(outlined));
  if (shown) chargeFor(run, shown, sourceTokens(output.length));
}
