// What several composites add around their answer: uncommitted work, decision records, tests and the toolchain.
import * as z from 'zod/mini';
import type { Graph } from '../../graph/graph.ts';
import { type ChangedSymbol, changedSymbols } from '../../investigate/changes/changed-symbols.ts';
import type { DecisionRecord } from '../../investigate/decisions/records.ts';
import type { RelatedRecord } from '../../investigate/decisions/related.ts';
import { groupBy } from '../../model/collections.ts';
import { symbolId } from '../../model/symbol-id.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { projectFilesOf } from '../../toolchain/project-files.ts';
import type { Project } from '../runtime/project.ts';
import { SymbolShape } from './shapes.ts';
import { lineSpan, nameInId } from './text-forms.ts';
import type { Call, NextStep } from './tool.ts';

export const ChangeShape = z.extend(SymbolShape, {
  change: z.enum(['added', 'modified', 'deleted', 'renamed', 'moved']),
  /** For one that was renamed or moved. */
  previous_id: z.optional(z.string()),
  /** When the signature changed. */
  previous_signature: z.optional(z.string()),
});
export type ChangeResult = z.infer<typeof ChangeShape>;

/** A deleted symbol's lines are those that it had. */
export function toChangeResult({
  change,
  shown: { path, draft },
  before,
  after,
  language,
}: ChangedSymbol): ChangeResult {
  const [id, previousId] = [symbolId(path, draft), before && symbolId(before.path, before.draft)];
  const { name, qualifiedName, kind, startLine, endLine, signature } = draft;
  return {
    ...{
      id,
      name,
      qualified_name: qualifiedName,
      kind,
      language,
      file_path: path,
      start_line: startLine,
      end_line: endLine,
      signature,
      change,
    },
    ...(previousId !== undefined && previousId !== id && { previous_id: previousId }),
    ...(change === 'modified' &&
      before &&
      after &&
      before.draft.signature !== signature && { previous_signature: before.draft.signature }),
  };
}

export function changeLines(changes: readonly ChangeResult[]): string[] {
  return [...groupBy(changes, ({ file_path }) => file_path)].flatMap(([path, inFile]) => [
    path,
    ...inFile.map(({ id, change, start_line, end_line, previous_id, previous_signature, signature }) => {
      const name = nameInId(id).startsWith('<') ? 'top level' : `${nameInId(id)} ${lineSpan(start_line, end_line)}`;
      const from =
        previous_id === undefined
          ? ''
          : ` from ${previous_id.startsWith(`${path}::`) ? nameInId(previous_id) : previous_id}`;
      return ` ${change} ${name}${from}${previous_signature === undefined ? '' : `: now ${signature}, was ${previous_signature}`}`;
    }),
  ]);
}

/** Uncommitted changes to these symbols or to what is inside them, and any in the files of `wholeFiles`. */
export async function uncommittedAmong(
  call: Call,
  graph: Graph,
  symbols: readonly IndexedSymbol[],
  wholeFiles: readonly IndexedSymbol[] = [],
): Promise<ChangedSymbol[]> {
  if (symbols.length + wholeFiles.length === 0) return [];
  const byPath = groupBy(symbols, ({ file }) => file.path);
  const paths = new Set(wholeFiles.map(({ file }) => file.path));
  const changes = await changedSymbols(graph, call.engine.pool, { kind: 'all' }, new Set([...byPath.keys(), ...paths]));
  const isAmong = ({ symbol, shown }: ChangedSymbol): boolean =>
    (byPath.get(shown.path) ?? []).some(
      (outer) => symbol?.key === outer.key || shown.draft.qualifiedName.startsWith(`${outer.qualifiedName}.`),
    );
  const all = changes?.symbols ?? [];
  return [...all.filter(isAmong), ...all.filter((change) => !isAmong(change) && paths.has(change.shown.path))];
}

export const RecordShape = z.object({
  key: z.string(),
  title: z.string(),
  status: z.string(),
  date: z.string(),
  file_path: z.string(),
  /** Why it bears on the answer. */
  reason: z.optional(z.string()),
  /** Its Markdown. */
  value: z.optional(z.string()),
});
export type RecordResult = z.infer<typeof RecordShape>;

export function toRecordResult({ key, title, status, date, path }: DecisionRecord): RecordResult {
  return { key, title, status, date, file_path: path };
}

export function toRelatedResult({ record, reason }: RelatedRecord): RecordResult {
  return { ...toRecordResult(record), reason };
}

export function recordLine({ file_path, title, status, reason }: RecordResult): string {
  const notes = [status, reason].filter(Boolean).join('; ');
  return `${file_path}: ${title}${notes ? ` (${notes})` : ''}`;
}

const TEST_FILES_IN_A_STEP = 6;

/** The `project` call that runs the first of these test files, which are nearest first. */
export function runTestsStep(files: readonly string[]): NextStep | undefined {
  const [file] = files;
  if (file === undefined) return undefined;
  if (files.length === 1) return { tool: 'project', args: { action: 'test', file }, why: 'runs its tests' };
  const why = files.length > TEST_FILES_IN_A_STEP ? 'runs the nearest tests' : 'runs its tests';
  return { tool: 'project', args: { action: 'test', files: files.slice(0, TEST_FILES_IN_A_STEP) }, why };
}

/** Such as `bun, vitest, biome`. Empty when nothing is recognised. */
export async function toolchainOf({ workspace, record }: Project, directory = ''): Promise<string> {
  // Its manifest parsers are too heavy to load for every tool.
  const [files, { toolchainSummary }] = await Promise.all([
    projectFilesOf(workspace, record.cache),
    import('../../toolchain/summary.ts'),
  ]);
  return toolchainSummary(files, directory);
}
