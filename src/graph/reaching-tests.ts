// The tests from which some chain of references leads to a symbol.
import { hasTestName, languageNamed } from '../languages/registry.ts';
import { compareText, groupBy } from '../model/collections.ts';
import { Flag, isUse } from '../model/facts.ts';
import { baseName, directoryOf, isWithin } from '../model/paths.ts';
import { type IndexedFile, isParsed } from '../store/catalog.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import type { Snapshot } from '../store/snapshot.ts';
import type { Graph } from './graph.ts';
import { routesTo } from './references.ts';
import { isFileModule, isInvocable, ownerOf } from './symbols.ts';

export interface ReachingTest {
  /** A test function, or the Module of a file whose tests are callbacks. */
  symbol: IndexedSymbol;
  /** The number of references between it and the nearest start. */
  distance: number;
}

/** Nearest first. `isWhole` is false if the walk stopped after `mostVisited` symbols. */
export function testsReaching(
  graph: Graph,
  starts: readonly IndexedSymbol[],
  mostVisited: number,
): { tests: ReachingTest[]; isWhole: boolean } {
  const distances = new Map(starts.map(({ key }) => [key, 0]));
  const tests: ReachingTest[] = [];
  let visited = 0;
  for (const [key, distance] of distances) {
    const symbol = graph.index.symbol(key);
    if (isRunnableTest(graph, symbol)) tests.push({ symbol, distance });
    if (++visited > mostVisited) continue;
    for (const user of dependantsOf(graph, symbol)) if (!distances.has(user)) distances.set(user, distance + 1);
  }
  tests.sort((a, b) => a.distance - b.distance || compareText(a.symbol.id, b.symbol.id));
  return { tests, isWhole: visited <= mostVisited };
}

function isRunnableTest({ index }: Graph, symbol: IndexedSymbol): boolean {
  if (!symbol.isTest || symbol.file.corpus !== 'code') return false;
  if (isFolderSetUp(symbol)) return false;
  if (isFileModule(symbol)) return hasTestName(symbol.file) && !isSampleModule(index, symbol.file);
  const parent = index.symbol(symbol.parentKey ?? symbol.key);
  return (symbol.flags & Flag.Test) !== 0 && isInvocable(symbol) && !isInvocable(parent);
}

/** A Python file among tests that has none, and is not named for them. Handing it to the runner would import it. */
function isSampleModule(index: Snapshot, file: IndexedFile): boolean {
  if (file.language !== 'python' || languageNamed('python')?.testPaths?.test(file.path)) return false;
  return !index.symbolsIn(file).some(({ flags }) => flags & Flag.Test);
}

/** The test runner runs it before every test near it, although none of them names it. */
function isFolderSetUp(symbol: IndexedSymbol): boolean {
  return isFileModule(symbol) ? baseName(symbol.file.path) === 'conftest.py' : isGoFunction(symbol, 'TestMain');
}

function isGoFunction({ file, kind, name }: IndexedSymbol, wanted: string): boolean {
  return file.language === 'go' && kind === 'Function' && name === wanted;
}

/** The files that cannot run without this code running first, with no import to show it. */
function loadedWith({ index }: Graph, symbol: IndexedSymbol): IndexedFile[] {
  const { path, language, isTest } = symbol.file;
  if (language !== 'go') {
    if (!isFolderSetUp(symbol)) return [];
    const isBelow = (file: IndexedFile): boolean => isWithin(file.path, directoryOf(path));
    return index.files().filter((file) => file.language === language && file.isTest && isParsed(file) && isBelow(file));
  }
  // A Go package is loaded whole, and its tests run in one process.
  if (!isFolderSetUp(symbol) && !isGoFunction(symbol, 'init') && !(isFileModule(symbol) && !isTest)) return [];
  return goFilesIn(index, directoryOf(path)).filter((file) => file.isTest || !isTest);
}

const goPackages = new WeakMap<Snapshot, Map<string, IndexedFile[]>>();

function goFilesIn(index: Snapshot, folder: string): IndexedFile[] {
  const byFolder =
    goPackages.get(index) ??
    groupBy(
      index.files().filter((file) => file.language === 'go' && isParsed(file)),
      ({ path }) => directoryOf(path),
    );
  goPackages.set(index, byFolder);
  return byFolder.get(folder) ?? [];
}

function dependantsOf(graph: Graph, symbol: IndexedSymbol): number[] {
  const { index } = graph;
  // An import runs a file's top-level code, but does not use the names that it brings.
  const users = routesTo(graph, symbol)
    .flatMap((route) =>
      index
        .referencesTo(route.symbol.key)
        .filter(({ role }) => isUse(role) && (route.callsOnly ? role === 'call' : true)),
    )
    .filter(({ role }) => role !== 'import' || isFileModule(symbol))
    .map(({ from }) => from);
  const owner = ownerOf(index, symbol);
  // What nothing names is run by what holds it: a hook, an operator, a nested function, a test's set-up.
  const isRunByOwner =
    owner &&
    (isFileModule(owner)
      ? symbol.isTest && users.length === 0 && !(symbol.flags & Flag.Test)
      : users.length === 0 || isInvocable(owner));
  return [
    ...users,
    ...(isRunByOwner && !isRunnableTest(graph, symbol) ? [owner.key] : []),
    ...loadedWith(graph, symbol).map((file) => index.moduleOf(file).key),
  ];
}
