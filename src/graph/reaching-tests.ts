// The tests from which some chain of references leads to a symbol.
import { hasTestName, languageNamed } from '../languages/registry.ts';
import { compareText } from '../model/collections.ts';
import { Flag, isUse } from '../model/facts.ts';
import type { IndexedFile } from '../store/catalog.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import type { Snapshot } from '../store/snapshot.ts';
import type { Graph } from './graph.ts';
import { routesTo } from './references.ts';
import { testsOfHandler, testsOfRoute } from './route-tests.ts';
import { isFileModule, isInvocable, ownerOf, withNested } from './symbols.ts';
import { isFolderSetUp, loadedWith, testsUnderSettings } from './unnamed-users.ts';

export interface ReachingTest {
  /** A test function, or the Module of a file whose tests are callbacks. */
  symbol: IndexedSymbol;
  /** The number of references between it and the nearest start. */
  distance: number;
}

/** The distance of a test that only shares its settings with a start, which lists it after any that a chain leads from. */
const REMOTE = 1_000;
const SET_UP = /^(async)?(set_?up|tear_?down)/i;

/** Nearest first. `isWhole` is false if the walk stopped after `mostVisited` symbols. */
export function testsReaching(
  graph: Graph,
  starts: readonly IndexedSymbol[],
  mostVisited: number,
): { tests: ReachingTest[]; isWhole: boolean } {
  const distances = new Map(starts.map(({ key }) => [key, 0]));
  const tests: ReachingTest[] = [];
  const remote = new Set<IndexedSymbol>();
  let visited = 0;
  for (const [key, distance] of distances) {
    const symbol = graph.index.symbol(key);
    if (isRunnableTest(graph, symbol)) tests.push({ symbol, distance });
    if (++visited > mostVisited) continue;
    for (const user of dependantsOf(graph, symbol)) if (!distances.has(user)) distances.set(user, distance + 1);
    for (const file of testsUnderSettings(graph.index, symbol)) remote.add(graph.index.moduleOf(file));
  }
  for (const symbol of remote)
    if (!distances.has(symbol.key) && isRunnableTest(graph, symbol)) tests.push({ symbol, distance: REMOTE });
  tests.sort((a, b) => a.distance - b.distance || compareText(a.symbol.id, b.symbol.id));
  return { tests, isWhole: visited <= mostVisited };
}

function isRunnableTest({ index }: Graph, symbol: IndexedSymbol): boolean {
  if (!symbol.isTest || symbol.file.corpus !== 'code') return false;
  if (isFolderSetUp(symbol)) return false;
  if (isFileModule(symbol)) return hasTestName(symbol.file) && !isSampleModule(index, symbol.file);
  const parent = index.symbol(symbol.parentKey ?? symbol.key);
  if (!(symbol.flags & Flag.Test) || !isInvocable(symbol) || isInvocable(parent)) return false;
  const heading = languageNamed(symbol.file.language ?? '')?.testHeading;
  return !heading || heading.test(index.lines(symbol.file).text.slice(symbol.start, symbol.nameStart) + symbol.name);
}

/** A Python file among tests that has none, and is not named for them. Handing it to the runner would import it. */
function isSampleModule(index: Snapshot, file: IndexedFile): boolean {
  if (file.language !== 'python' || languageNamed('python')?.testPaths?.test(file.path)) return false;
  return !index.symbolsIn(file).some(({ flags }) => flags & Flag.Test);
}

function dependantsOf(graph: Graph, symbol: IndexedSymbol): number[] {
  const { index } = graph;
  // An import runs a file's top-level code, but does not use the names that it brings.
  const sites = routesTo(graph, symbol)
    .flatMap((route) =>
      index
        .referencesTo(route.symbol.key)
        .filter(({ role }) => isUse(role) && (route.callsOnly ? role === 'call' : true)),
    )
    .filter(({ role }) => role !== 'import' || isFileModule(symbol));
  const owner = ownerOf(index, symbol);
  // What nothing names is run by what holds it: a hook, an operator, a nested function, a test's set-up.
  const isRunByOwner =
    owner &&
    (isFileModule(owner)
      ? symbol.isTest && sites.length === 0 && !(symbol.flags & Flag.Test)
      : sites.length === 0 || isInvocable(owner) || (symbol.isTest && SET_UP.test(symbol.name)));
  const unnamed = [
    ...(isRunByOwner && !isRunnableTest(graph, symbol) ? [owner] : []),
    ...testsGroupedBy(graph, symbol),
    ...loadedWith(index, symbol),
    ...testsOfHandler(index, symbol),
    ...sites.flatMap((site) => testsOfRoute(index, site)),
  ];
  return [...sites.map(({ from }) => from), ...unnamed.map(({ key }) => key)];
}

/** The tests of a test class or module. A class that only inherits its tests is run with its file. */
function testsGroupedBy(graph: Graph, symbol: IndexedSymbol): IndexedSymbol[] {
  const { flags, kind, file } = symbol;
  if (!(flags & Flag.Test) || isFileModule(symbol) || (kind !== 'Class' && kind !== 'Module')) return [];
  const own = withNested(graph.index, symbol).filter((each) => isRunnableTest(graph, each));
  return own.length === 0 && file.isTest ? [graph.index.moduleOf(file)] : own;
}
