// The shape of a whole project, or of one directory in it.
import { type EntryPoint, EntryPoints, VENDORED } from '../../graph/entry-points.ts';
import type { Graph } from '../../graph/graph.ts';
import { compareText, groupBy, mostFirst, sumOf } from '../../model/collections.ts';
import { directoryOf, isWithin } from '../../model/paths.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { Commit } from '../../workspace/history.ts';
import { type Cycle, DependencyMap } from './dependencies.ts';
import { isAside, type Package, partition } from './partition.ts';

export interface Overview {
  /** Every source file, tests and vendored code included. */
  code: IndexedFile[];
  languages: { language: string; files: number; lines: number }[];
  packages: Package[];
  dependencies: DependencyMap;
  importCycles: Cycle<IndexedFile>[];
  entryPoints: EntryPoint[];
}

export async function overviewOf(graph: Graph, scope: string): Promise<Overview> {
  const { index } = graph;
  const code = index
    .files()
    .filter((file) => isParsed(file) && file.corpus === 'code' && isWithin(file.path, scope))
    .sort((a, b) => compareText(a.path, b.path));
  const own = code.filter(({ path, isTest }) => !isTest && !VENDORED.test(path.slice(scope.length)));
  // A folder of nothing but tests is described by those.
  const mapped = own.length > 0 ? own : code;
  const packages = partition(index.catalog, mapped, scope);
  const dependencies = new DependencyMap(graph, packages);
  const entryPoints = await EntryPoints.load(graph);
  // Only where importing a file runs it can a cycle of imports do harm.
  const runOnImport = mapped.filter((file) => entryPoints.rulesFor(file)?.computedImport && !isAside(file.path, scope));
  return {
    code,
    languages: languagesOf(code),
    packages,
    dependencies,
    importCycles: dependencies.importCycles(runOnImport),
    entryPoints: own.length > 0 ? startsOf(graph, entryPoints, packages, scope) : [],
  };
}

/** The first rows are shared out among packages and kinds by size, so that no one package's routes crowd out the rest. */
function startsOf({ index }: Graph, entryPoints: EntryPoints, packages: Package[], scope: string): EntryPoint[] {
  // A program's `main`, or a script such as `manage.py`, often sits in its smallest package.
  const average = sumOf(packages, ({ lines }) => lines) / packages.length;
  const claims = packages.flatMap(({ files, lines }) => {
    const starts = entryPoints.startsAmong(files.flatMap((file) => index.symbolsIn(file)));
    return [...groupBy(starts, ({ kind }) => kind).values()].flatMap((ofKind) =>
      ofKind.map((entry, turn) => {
        const isChief = (entry.kind === 'main' || entry.kind === 'public_api') && !entry.isAssumed;
        const isAtRoot = entry.kind === 'script' && !entry.isAssumed && directoryOf(entry.symbol.file.path) === scope;
        const size = (isChief && entry.kind === 'main') || isAtRoot ? Math.max(lines, average) : lines;
        return {
          entry,
          claim: isAside(entry.symbol.file.path, scope) ? 0 : size / (turn + 1) / (isChief || isAtRoot ? 1 : 8),
        };
      }),
    );
  });
  return claims.sort((a, b) => b.claim - a.claim).map(({ entry }) => entry);
}

/** The one with the most lines first. */
export function languagesOf(files: readonly IndexedFile[]): Overview['languages'] {
  return [...groupBy(files, ({ language }) => language ?? '')]
    .map(([language, inIt]) => ({ language, files: inIt.length, lines: sumOf(inIt, ({ lines }) => lines) }))
    .sort((a, b) => b.lines - a.lines);
}

const RECENT_COMMITS = 500;

/** How often each file changed in the latest commits that touched any of them. */
export function churnAmong(
  files: readonly IndexedFile[],
  history: readonly Commit[],
): { commits: number; files: { file_path: string; commits: number }[] } {
  const paths = new Set(files.map(({ path }) => path));
  const touched = history
    .map((commit) => commit.files.filter((path) => paths.has(path)))
    .filter(({ length }) => length > 0)
    .slice(0, RECENT_COMMITS);
  return {
    commits: touched.length,
    files: mostFirst(touched.flat(), (path) => path).map(([path, each]) => ({ file_path: path, commits: each.length })),
  };
}
