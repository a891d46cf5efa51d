// What the two moving tools share: from a planned move to its proposal.
import { uniqueBy } from '../../model/collections.ts';
import { clip } from '../../model/text.ts';
import type { Workbench } from '../../refactor/engine/verify.ts';
import type { MoveReport } from '../../refactor/move/context.ts';
import type { Proposal } from './edits.ts';

/** A move that may leave errors is never called complete. */
const UNCONFIRMED =
  'Build the project. No include or build file was found to need a change, but its macros and link steps are not followed.';

/** `from` is set when a file or folder moves. */
export async function proposalOf(
  { graph, plan }: Workbench,
  { from, retired, claims, manualSteps, onBreakage }: MoveReport & { from?: string },
  subject: string,
): Promise<Proposal> {
  const { Draft } = await import('../../refactor/engine/draft.ts');
  const { mentionsOfNames, mentionsOfPath } = await import('../../refactor/move/mentions.ts');
  const draft = new Draft(plan);
  const names = await mentionsOfNames(graph, draft, [...retired.keys()]);
  const paths = from === undefined ? [] : await mentionsOfPath(graph, draft, from);
  const respellings = names
    .filter(({ isProse }) => !isProse)
    .map(
      ({ path, line, spelling }) => `${path}:${line} still spells ${spelling}, which is now ${retired.get(spelling)}.`,
    );
  const steps = [...new Set([...manualSteps, ...respellings])];
  return {
    verbs: ['Moved', 'Would move'],
    subject,
    claims,
    manualSteps: steps.length === 0 && onBreakage === 'report' ? [UNCONFIRMED] : steps,
    onBreakage,
    remaining: () =>
      uniqueBy([...names, ...paths], ({ path, line }) => `${path}:${line}`).map(({ id, name, path, line, text }) => ({
        id,
        name,
        file_path: path,
        line,
        text: clip(text, 200),
        evidence: 'text',
      })),
  };
}
