// Checks a plan before anything is written. A verdict is made only from checks that ran.
import type { Inquiry } from '../../compiler/inquiry.ts';
import type { Graph } from '../../graph/graph.ts';
import type { ExtractionPool } from '../../indexer/extraction-pool.ts';
import { type EditPlan, refusal } from '../../model/edit-plan.ts';
import { SextantError } from '../../model/errors.ts';
import type { FileWrite } from '../../model/file-write.ts';
import { clip, count } from '../../model/text.ts';
import { takeBaseline } from './compiler-check.ts';
import { Draft } from './draft.ts';
import { DraftedProject } from './drafted-project.ts';
import { type Finding, LinkCheck, newSyntaxErrors } from './link-check.ts';
import { writesOf } from './writing.ts';

/** What a planner works with. */
export interface Workbench {
  graph: Graph;
  inquiry: Inquiry;
  pool: ExtractionPool;
  /** Empty, and bound to the text in `graph`. */
  plan: EditPlan;
}

export interface Check {
  name: string;
  status: 'passed' | 'failed' | 'not_run';
  detail: string;
}

export interface Policy {
  /** `refuse` is for an edit that must not change what the code means. A syntax error is always refused. */
  onBreakage: 'refuse' | 'report';
  /** Files for the compiler to check besides those that the linker finds affected. */
  alsoCheck?: readonly string[];
  /** Turns an old error's message into what it would say after the edit, such as with a new name. */
  reword?: (message: string) => string;
}

export interface Verdict {
  checks: Check[];
  /** What the failed checks found. */
  findings: Finding[];
}

export interface Verified extends Verdict {
  draft: Draft;
  writes: FileWrite[];
  /** Set when the compiler can judge the edit only on disk. It gives the final verdict, or throws the refusal. */
  confirm?: (inquiry: Inquiry) => Promise<Verdict>;
}

export function describeFinding({ file_path, line, message }: Finding): string {
  return `${file_path}:${line}: ${clip(message.replace(/\s+/g, ' '), 300)}`;
}

export function refusalOver(reason: string, heading: string, findings: readonly Finding[]): Error {
  const more = findings.length > 5 ? [`and ${findings.length - 5} more.`] : [];
  const lines = [heading, ...findings.slice(0, 5).map(describeFinding), ...more];
  const error = refusal(reason, '', { problems: findings.slice(0, 50), total: findings.length });
  error.message = `${lines.join('\n')}\n${error.message.trim()}`;
  return error;
}

/** What the compiler faulted, if that is why an edit was refused. */
export function newErrorsIn(error: unknown): Finding[] {
  const isOurs = error instanceof SextantError && error.details?.reason === 'new_errors';
  return isOurs ? (error.details?.problems as Finding[]) : [];
}

/** The checks that need no compiler, for a planner that must choose between plans. */
export async function keepsTargets(graph: Graph, pool: ExtractionPool, plan: EditPlan): Promise<boolean> {
  const after = await DraftedProject.of(graph, pool, new Draft(plan));
  return newSyntaxErrors(after).length === 0 && new LinkCheck(after).run(after.affectedFiles()).length === 0;
}

export async function verify(
  { graph, inquiry, pool, plan }: Workbench,
  { onBreakage, alsoCheck = [], reword = String }: Policy,
): Promise<Verified> {
  const draft = new Draft(plan);
  const writes = writesOf(graph, draft);
  if (writes.length === 0) throw refusal('no_change', 'The edit would change nothing.');
  const after = await DraftedProject.of(graph, pool, draft);
  const syntaxErrors = newSyntaxErrors(after);
  if (syntaxErrors.length > 0) throw refusalOver('syntax_error', 'The edited text does not parse:', syntaxErrors);

  const affected = after.affectedFiles();
  const linkCheck = new LinkCheck(after);
  const broken = linkCheck.run(affected);
  if (broken.length > 0 && onBreakage === 'refuse')
    throw refusalOver('conflict', 'The edit would change what the code means:', broken);

  const isLinked = [...after.parsed.values()].some(({ rules }) => rules) || linkCheck.compared > 0;
  const checks: Check[] = [
    after.parsed.size > 0
      ? { name: 'syntax', status: 'passed', detail: `no new syntax error in ${count(after.parsed.size, 'file')}` }
      : { name: 'syntax', status: 'not_run', detail: 'no edited file is in a language that Sextant parses' },
    broken.length > 0
      ? { name: 'references', status: 'failed', detail: `${count(broken.length, 'reference')} changed meaning` }
      : {
          name: 'references',
          status: isLinked ? 'passed' : 'not_run',
          detail: isLinked
            ? `${count(linkCheck.compared, 'reference')} in ${count(affected.length, 'file')} keep their targets`
            : 'no linked code is affected',
        },
  ];

  const baseline = await takeBaseline(inquiry, after, [...alsoCheck, ...affected.map(({ path }) => path)], reword);
  const judge = async (asked: Inquiry, isWritten: boolean): Promise<Verdict> => {
    const { errors, isWhole, detail } = await baseline.compare(asked, isWritten);
    if (errors.length > 0 && onBreakage === 'refuse')
      throw refusalOver('new_errors', `The edit would add ${count(errors.length, 'error')}:`, errors);
    const status = errors.length > 0 ? 'failed' : isWhole ? 'passed' : 'not_run';
    return { checks: [...checks, { name: 'diagnostics', status, detail }], findings: [...errors, ...broken] };
  };
  if (baseline.canJudgeDraft) return { draft, writes, ...(await judge(inquiry, false)) };
  const postponed: Check = {
    name: 'diagnostics',
    status: 'not_run',
    detail: 'the language server can check new files only once they are written',
  };
  return { draft, writes, checks: [...checks, postponed], findings: broken, confirm: (asked) => judge(asked, true) };
}
