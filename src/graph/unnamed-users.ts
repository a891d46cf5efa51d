// The code that runs a symbol with no reference to show it: by a test runner's, a framework's or a build's conventions.
import { SETTINGS_PATH } from '../languages/python/settings-path.ts';
import { groupBy } from '../model/collections.ts';
import { ancestorsOf, baseName, directoryOf, isWithin, joinPath } from '../model/paths.ts';
import { type IndexedFile, isParsed } from '../store/catalog.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { manifestFolderOf } from './packages.ts';
import { isFileModule, isTopLevel, symbolAtLine } from './symbols.ts';

const RUNS_BINARY = /cargo_bin|CARGO_BIN_EXE_|\btrycmd::/g;

/** The test runner runs it before every test near it, although none of them names it. */
export function isFolderSetUp(symbol: IndexedSymbol): boolean {
  return isFileModule(symbol) ? baseName(symbol.file.path) === 'conftest.py' : isFunction(symbol, 'go', 'TestMain');
}

function isFunction(symbol: IndexedSymbol, language: string, name: string): boolean {
  return symbol.file.language === language && symbol.kind === 'Function' && symbol.name === name;
}

export function testFilesBelow(index: Snapshot, folder: string, language: string): IndexedFile[] {
  return index
    .files()
    .filter((file) => file.language === language && file.isTest && isParsed(file) && isWithin(file.path, folder));
}

/** What cannot run without this code running first. */
export function loadedWith(index: Snapshot, symbol: IndexedSymbol): IndexedSymbol[] {
  const { path, language, isTest } = symbol.file;
  const modulesOf = (files: IndexedFile[]): IndexedSymbol[] => files.map((file) => index.moduleOf(file));
  if (isFunction(symbol, 'rust', 'main') && !symbol.isTest) return startersOfBinary(index, path);
  if (language !== 'go')
    return isFolderSetUp(symbol) ? modulesOf(testFilesBelow(index, directoryOf(path), 'python')) : [];
  // A Go package is loaded whole, and its tests run in one process.
  if (!isFolderSetUp(symbol) && !isFunction(symbol, 'go', 'init') && !(isFileModule(symbol) && !isTest)) return [];
  return modulesOf(goFilesIn(index, directoryOf(path)).filter((file) => file.isTest || !isTest));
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

export interface Match {
  /** The innermost one around it. */
  symbol: IndexedSymbol;
  /** The pattern's first group. */
  text: string;
}

export function matchesIn(index: Snapshot, files: IndexedFile[], pattern: RegExp): Match[] {
  return files.flatMap((file) => {
    const lines = index.lines(file);
    return Array.from(lines.text.matchAll(pattern), ({ index: offset, 1: text = '' }) => ({
      symbol: symbolAtLine(index, file, lines.lineAt(offset)) ?? index.moduleOf(file),
      text,
    }));
  });
}

/** A crate's integration tests may run its program as a process. */
function startersOfBinary(index: Snapshot, path: string): IndexedSymbol[] {
  const tests = testFilesBelow(index, manifestFolderOf(index.catalog, path), 'rust');
  return matchesIn(index, tests, RUNS_BINARY).map(({ symbol }) => symbol);
}

/** Django reads its settings itself, so any test of the site may depend on any of them. */
export function testsUnderSettings(index: Snapshot, symbol: IndexedSymbol): IndexedFile[] {
  const { file, name } = symbol;
  const isSetting = isFileModule(symbol) || (isTopLevel(symbol) && /^[A-Z][A-Z\d_]*$/.test(name));
  if (!isSetting || !SETTINGS_PATH.test(file.path)) return [];
  const site = ancestorsOf(file.path).find((folder) => index.file(joinPath(folder, 'manage.py')));
  if (site === undefined && !index.lines(file).text.includes('INSTALLED_APPS')) return [];
  const own = testFilesBelow(index, site ?? '', 'python');
  return own.length > 0 ? own : testFilesBelow(index, '', 'python');
}
