// What a change to some symbols reaches: their users, those users' callers, and the tests.
import { Accounting, type Coverage } from '../graph/accounting.ts';
import type { Graph } from '../graph/graph.ts';
import { type ReachingTest, testsReaching } from '../graph/reaching-tests.ts';
import { isFileModule } from '../graph/symbols.ts';
import { type Step, trace } from '../graph/trace.ts';
import { uniqueBy } from '../model/collections.ts';
import { notice } from '../model/notice.ts';
import type { IndexedReference, IndexedSymbol } from '../store/rows.ts';

export interface Impact {
  steps: Step[];
  /** Imports and re-exports of the symbols themselves. */
  imports: IndexedReference[];
  unproven: Step[];
  tests: ReachingTest[];
  coverage: Coverage;
}

export interface ImpactOptions {
  depth: number;
  /** Symbols that are affected although no reference leads from them to a start, such as the users of a deleted name. */
  alsoAffected?: readonly IndexedSymbol[];
  /** How many symbols the search for tests may visit. */
  testSearch?: number;
}

export async function impactOf(
  graph: Graph,
  starts: readonly IndexedSymbol[],
  { depth, alsoAffected = [], testSearch = 3_000 }: ImpactOptions,
): Promise<Impact> {
  const accounting = new Accounting(graph);
  const follows = ({ role }: IndexedReference, target: IndexedSymbol): boolean =>
    role !== 'import' || isFileModule(target);
  const { steps, otherUses, unproven } = await trace(graph, accounting, starts, {
    direction: 'inbound',
    depth,
    follows,
    // The users of a test's helper are tests, which have their own list.
    expands: ({ isTest }) => !isTest,
  });
  // The walk to the tests keeps to the linker, so it is also started from what the compiler added or could not rule out.
  const beyondLinker = [
    ...steps.filter(({ evidence }) => evidence === 'compiler'),
    ...unproven.filter((site) => site.depth === 1 && site.role !== 'import'),
  ];
  const direct = testsReaching(graph, [...starts, ...alsoAffected], testSearch);
  const indirect = testsReaching(
    graph,
    beyondLinker.map(({ from }) => graph.index.symbol(from)),
    testSearch,
  );
  if (!direct.isWhole || !indirect.isWhole) {
    graph.warn(
      notice(
        'test_search_limit',
        `Over ${testSearch} symbols depend on this, so only the nearest tests are listed. Run the whole suite.`,
      ),
    );
  }
  const all = [...direct.tests, ...indirect.tests.map((test) => ({ ...test, distance: test.distance + 1 }))].sort(
    (a, b) => a.distance - b.distance,
  );
  const tests = uniqueBy(all, ({ symbol }) => symbol.key);
  return { steps, imports: otherUses, unproven, tests, coverage: accounting.coverage(unproven.length) };
}

/** Nearest first. */
export function testFilesOf(tests: readonly ReachingTest[]): string[] {
  return [...new Set(tests.map(({ symbol }) => symbol.file.path))];
}
