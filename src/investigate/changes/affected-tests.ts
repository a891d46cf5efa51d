import type { Graph } from '../../graph/graph.ts';
import type { ReachingTest } from '../../graph/reaching-tests.ts';
import type { ExtractionPool } from '../../indexer/extraction-pool.ts';
import { impactOfChanges } from './change-impact.ts';
import { type ChangeSet, changedSymbols } from './changed-symbols.ts';

export interface AffectedTests {
  tests: ReachingTest[];
  /** Changed files that are not code, such as settings and templates. No reference says which tests they affect. */
  untraced: string[];
}

/** Undefined where there is no git. */
export async function affectedTests(graph: Graph, pool: ExtractionPool): Promise<AffectedTests | undefined> {
  const changes = await changedSymbols(graph, pool, { kind: 'all' });
  if (!changes) return undefined;
  const { tests } = await impactOfChanges(graph, changes, { depth: 1, testSearch: 200_000 });
  return { tests, untraced: untracedFiles(graph, changes) };
}

export function untracedFiles({ index }: Graph, { files, symbols }: ChangeSet): string[] {
  const traced = new Set(symbols.filter(({ isCode }) => isCode).map(({ shown }) => shown.path));
  return files.map(({ path }) => path).filter((path) => !traced.has(path) && index.file(path)?.corpus !== 'docs');
}
