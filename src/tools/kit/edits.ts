// What every editing tool shares: its result, and the way from a plan to a verdict.
import * as z from 'zod/mini';
import { EditPlan } from '../../model/edit-plan.ts';
import type { FileWrite } from '../../model/file-write.ts';
import { notice } from '../../model/notice.ts';
import { count, escapeRegExp } from '../../model/text.ts';
import type { Draft } from '../../refactor/engine/draft.ts';
import type { Finding } from '../../refactor/engine/link-check.ts';
import type { Check, Policy, Verdict, Verified, Workbench } from '../../refactor/engine/verify.ts';
import { reverseOf } from '../../refactor/undo.ts';
import type { Change } from '../../store/journal.ts';
import { flag } from './parameters.ts';
import { type SiteResult, SiteShape } from './shapes.ts';
import { pathLines, section, siteLines } from './text-forms.ts';
import type { Answer, Call } from './tool.ts';

export const EditResultShape = z.object({
  status: z.enum(['applied', 'partial', 'preview']),
  summary: z.string(),
  /** Null for a preview. */
  change_id: z.nullable(z.string()),
  /** A moved file is listed once, under its new path. */
  files_changed: z.array(z.string()),
  edits: z.number(),
  checks: z.array(z.object({ name: z.string(), status: z.enum(['passed', 'failed', 'not_run']), detail: z.string() })),
  remaining: z.array(SiteShape),
  /** What the failed checks found. */
  problems: z.array(z.object({ file_path: z.string(), line: z.number(), message: z.string() })),
  diff: z.optional(z.string()),
  manual_steps: z.optional(z.array(z.string())),
});
export type EditResult = z.infer<typeof EditResultShape>;

const MAX_FAR_MENTIONS = 10;

export const DRY_RUN = flag('Check the edit and show its diff, but write nothing.', { aliases: ['preview'] });

export interface Proposal extends Policy {
  /** `['Renamed', 'Would rename']` */
  verbs: [done: string, previewed: string];
  /** `Ledger to AccountBook` */
  subject: string;
  /** Whole sentences for the summary. They must claim only what the planner checked. */
  claims?: string[];
  /** What still mentions the old name, at its place after the edit. */
  remaining?: (draft: Draft) => SiteResult[] | Promise<SiteResult[]>;
  /** The old name, if other symbols have it too. Mentions far from the edit are then mostly theirs. */
  sharedName?: string;
  /** With any, the result is `partial`. */
  manualSteps?: string[];
  /** Sees the compiler's errors. If it returns true, the edit is planned again instead of refused. */
  learn?: (errors: readonly Finding[]) => Promise<boolean>;
}

/** Runs `work` as the project's only edit, after putting right any that a crash left half done. */
export async function exclusively<T>(call: Call, work: () => Promise<T>): Promise<T> {
  const { journal, record } = call.project();
  const { recover } = await import('../../refactor/engine/writing.ts');
  return journal.exclusively(call.signal, () => {
    for (const warning of recover(record.root, journal)) call.warn(warning);
    return work();
  });
}

/** Plans on a fresh index, checks, and writes unless `isDryRun`. */
export function runEdit(
  call: Call,
  isDryRun: boolean,
  propose: (bench: Workbench) => Promise<Proposal>,
): Promise<Answer<EditResult>> {
  return exclusively(call, async () => {
    const { newErrorsIn, verify } = await import('../../refactor/engine/verify.ts');
    const { linesOf } = await import('../../refactor/engine/file-text.ts');
    const graph = await call.graph({ precise: true });
    const inquiry = call.project().compilers.about(graph);
    const textOf = (path: string): string | undefined => {
      const file = graph.index.file(path);
      const isText = file && (file.content !== undefined || (!file.skip && inquiry.handles(path)));
      return isText ? linesOf(graph, file).text : undefined;
    };
    const attempt = async (): Promise<{ plan: EditPlan; proposal: Proposal; verified: Verified }> => {
      const bench = { graph, plan: new EditPlan(textOf), inquiry, pool: call.engine.pool };
      const proposal = await propose(bench);
      call.progress('Checking the edit');
      try {
        return { plan: bench.plan, proposal, verified: await verify(bench, proposal) };
      } catch (error) {
        if (await proposal.learn?.(newErrorsIn(error))) return attempt();
        throw error;
      }
    };
    const { plan, proposal, verified } = await attempt();
    const { draft } = verified;
    const { verbs, subject, claims = [], manualSteps = [] } = proposal;
    const files = draft.files.map(({ from, to }) => to ?? from ?? '').sort();
    const mentions = (await proposal.remaining?.(draft)) ?? [];
    const isBrief = proposal.sharedName !== undefined && call.given.max_tokens === undefined;
    const remaining = isBrief ? likeliest(mentions, files) : mentions;
    const action = `${verbs[isDryRun ? 1 : 0]} ${subject}`;
    const { id, checks, findings } = isDryRun
      ? { id: null, ...verified }
      : await writeAndConfirm(call, verified, action);
    const result: EditResult = {
      status: isDryRun ? 'preview' : manualSteps.length > 0 ? 'partial' : 'applied',
      summary: [
        `${action}: ${count(plan.size, 'edit')} in ${count(files.length, 'file')}.`,
        ...claims,
        ...checks.flatMap(sentenceFor),
      ].join(' '),
      change_id: id,
      files_changed: files,
      edits: plan.size,
      checks,
      remaining,
      problems: findings,
      ...(isDryRun && { diff: await diffOf(draft) }),
      ...(manualSteps.length > 0 && { manual_steps: manualSteps }),
    };
    if (remaining.length === mentions.length) return editAnswer(result);
    const { sharedName = '' } = proposal;
    const message = `Other symbols are called ${sharedName} too, so ${count(mentions.length - remaining.length, 'mention')} in files that the edit leaves alone went unlisted.`;
    call.warn(notice('mentions_left_out', message, { shown: remaining.length, total: mentions.length }));
    const args = { query: `\\b${escapeRegExp(sharedName)}\\b`, mode: 'regex' };
    return (fit) => ({ ...editAnswer(result)(fit), nextSteps: [{ tool: 'search', args, why: 'every mention' }] });
  });
}

/** All that may be code or lie in an edited file, and the first few of the rest. */
function likeliest(mentions: readonly SiteResult[], edited: readonly string[]): SiteResult[] {
  const isNear = ({ evidence, file_path }: SiteResult): boolean =>
    evidence === 'unproven' || evidence === 'code' || edited.includes(file_path);
  const leftOut = new Set(mentions.filter((mention) => !isNear(mention)).slice(MAX_FAR_MENTIONS));
  return mentions.filter((mention) => !leftOut.has(mention));
}

async function writeAndConfirm(
  call: Call,
  { writes, confirm, ...verdict }: Verified,
  summary: string,
): Promise<Verdict & { id: string }> {
  call.signal.throwIfAborted();
  const change = await write(call, writes, summary);
  try {
    return {
      ...(confirm ? await confirm(call.project().compilers.about(await call.graph())) : verdict),
      id: change.id,
    };
  } catch (error) {
    const { record, journal } = call.project();
    await write(call, reverseOf(record.root, journal, change), `Withdrew ${change.id}`, change);
    throw error;
  }
}

export async function write(
  call: Call,
  writes: readonly FileWrite[],
  summary: string,
  undoes?: Change,
): Promise<Change> {
  const { commitWrites } = await import('../../refactor/engine/writing.ts');
  const { record, journal, indexer } = call.project();
  const change = commitWrites(record.root, journal, writes, summary, undoes);
  call.connection.changeIds?.push(change.id);
  // The edit stands whatever happens to the index, which the next call would bring up to date anyway.
  await indexer.refresh().catch(() => undefined);
  return change;
}

function sentenceFor({ name, status, detail }: Check): string[] {
  if (name !== 'diagnostics') return status === 'failed' ? [`Check failed: ${detail}.`] : [];
  // What a compiler did check comes first in the detail.
  const extent = /^[^;:]+ on [\d,]+ files?\b/.test(detail) ? ' in full' : '';
  if (status === 'not_run') return [`Not type-checked${extent}: ${detail.replace(/\.$/, '')}.`];
  return [
    status === 'passed' ? `No new type errors (${detail.replace(/\.$/, '')}).` : `It adds type errors (${detail}).`,
  ];
}

async function diffOf({ files }: Draft): Promise<string> {
  const { structuredPatch } = await import('diff');
  return files
    .flatMap(({ from, to, before = '', after = '' }) => [
      `--- ${from === undefined ? '/dev/null' : `a/${from}`}`,
      `+++ ${to === undefined ? '/dev/null' : `b/${to}`}`,
      ...structuredPatch('', '', before, after, '', '', { context: 1 }).hunks.flatMap(
        ({ oldStart, oldLines, newStart, newLines, lines }) => [
          `@@ -${oldLines === 0 ? oldStart - 1 : oldStart},${oldLines} +${newLines === 0 ? newStart - 1 : newStart},${newLines} @@`,
          ...lines,
        ],
      ),
    ])
    .join('\n');
}

export function editAnswer(result: EditResult): Answer<EditResult> {
  const diffLines = result.diff?.split('\n');
  return (fit) => {
    const files_changed = fit.take('files', result.files_changed, { weight: 4 });
    const problems = fit.take('problems', result.problems, { weight: 0.5 });
    const remaining = fit.take('remaining mentions', result.remaining, { weight: 0.3 });
    const steps = result.manual_steps && fit.take('manual steps', result.manual_steps);
    const diff = diffLines && fit.take('lines of the diff', diffLines, { weight: 2 });
    return {
      payload: {
        ...result,
        files_changed,
        problems,
        remaining,
        ...(steps && { manual_steps: steps }),
        ...(diff && { diff: `${diff.join('\n')}\n` }),
      },
      text: [
        result.summary,
        ...problems.map(({ file_path, line, message }) => `${file_path}:${line}: ${message.split('\n', 1)[0]}`),
        ...(diff?.map((line) => line.replace(/\r$/, '')) ?? pathLines(files_changed)),
        ...section('left to do', steps?.length ?? 0, result.manual_steps?.length ?? 0, steps ?? []),
        ...section('still mentioned', remaining.length, result.remaining.length, siteLines(remaining)),
        result.change_id !== null && `change_id: ${result.change_id}`,
      ],
    };
  };
}
