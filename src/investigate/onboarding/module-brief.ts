// What a newcomer needs to know about one directory.
import { type EntryPoint, EntryPoints } from '../../graph/entry-points.ts';
import type { Graph } from '../../graph/graph.ts';
import { bySiteOrder, bySourceOrder } from '../../graph/symbols.ts';
import { hasTestName } from '../../languages/registry.ts';
import { statusOf } from '../../model/binding.ts';
import { compareText, groupBy, mostFirst, uniqueBy } from '../../model/collections.ts';
import { Flag, isUse } from '../../model/facts.ts';
import { directoryOf } from '../../model/paths.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import { referencesAcross, unboundImports } from '../../store/whole-graph.ts';

export interface Export {
  symbol: IndexedSymbol;
  /** Uses of it and its members from outside the directory. */
  uses: number;
  isPublicApi: boolean;
}

export interface Traffic {
  /** One for each pair of user and target. The first ones cover as many different folders and targets as they can. */
  sites: IndexedReference[];
  /** The folders at the far end, busiest first. */
  folders: { folder: string; uses: number }[];
}

export interface ModuleBrief {
  entryPoints: EntryPoint[];
  exports: Export[];
  /** Files in each language, most first. */
  languages: [language: string, files: number][];
  lines: number;
  /** Those inside the directory, then those outside that use it. */
  testFiles: string[];
  inbound: Traffic;
  outbound: Traffic;
  /** What it imports from outside the project, most imported first. */
  dependencies: string[];
}

export async function briefOn(graph: Graph, files: readonly IndexedFile[]): Promise<ModuleBrief> {
  const { index } = graph;
  const parsed = files.filter(isParsed);
  const code = parsed.filter(({ corpus }) => corpus === 'code');
  const production = code.filter(({ isTest }) => !isTest);
  const symbols = production.flatMap((file) => index.symbolsIn(file));
  const entryPoints = await EntryPoints.load(graph);
  const into = referencesAcross(index, code, 'inbound').filter(({ role }) => isUse(role));
  const isRealUse = ({ role }: IndexedReference): boolean => isUse(role) && role !== 'import';
  // A folder of tests is described by what its tests use; any other by what its own code does.
  const outOf = referencesAcross(index, code, 'outbound').filter(
    (site) => isRealUse(site) && (production.length === 0 || !site.file.isTest),
  );
  const used = into.filter(isRealUse);
  const outsideTests = mostFirst(
    into.filter(({ file }) => file.isTest),
    ({ file }) => file,
  );
  return {
    entryPoints: entryPoints.startsAmong(symbols),
    exports: exportsAmong(graph, entryPoints, symbols, used),
    languages: mostFirst(parsed, ({ language }) => language ?? '').map(([language, inIt]) => [language, inIt.length]),
    lines: code.reduce((sum, { lines }) => sum + lines, 0),
    testFiles: [
      ...code
        .filter((file) => (file.isTest ? hasTestName(file) : index.symbolsIn(file).some(({ isTest }) => isTest)))
        .map(({ path }) => path)
        .sort(compareText),
      ...outsideTests.flatMap(([file]) => (hasTestName(file) ? file.path : [])),
    ],
    inbound: trafficOf(used, ({ file }) => file),
    outbound: trafficOf(outOf, ({ to = 0 }) => index.catalog.fileOf(to)),
    dependencies: dependenciesOf(graph, production),
  };
}

function exportsAmong(
  { index }: Graph,
  entryPoints: EntryPoints,
  symbols: IndexedSymbol[],
  used: IndexedReference[],
): Export[] {
  const outermost = (symbol: IndexedSymbol): IndexedSymbol => {
    const owner = entryPoints.ownerOf(symbol);
    return owner && owner.kind !== 'Module' ? (entryPoints.ownerOf(owner) ?? owner) : symbol;
  };
  const uses = groupBy(used, ({ to = 0 }) => outermost(index.symbol(to)).key);
  const ranked = symbols
    .filter((symbol) => symbol.kind !== 'Module' && !symbol.isTest && outermost(symbol) === symbol)
    .filter(
      ({ key, kind, flags }) =>
        uses.has(key) || (flags & Flag.Exported && !(flags & Flag.Inline) && kind !== 'Method' && kind !== 'Field'),
    )
    .map((symbol) => {
      const entry = entryPoints.of(symbol);
      const sites = uses.get(symbol.key) ?? [];
      const isPublicApi = entry?.kind === 'public_api' && !entry.isAssumed;
      return { symbol, uses: sites.length, isPublicApi, everywhere: index.countReferencesTo(symbol.key) };
    });
  return ranked.sort(
    (a, b) =>
      b.uses - a.uses ||
      Number(b.isPublicApi) - Number(a.isPublicApi) ||
      b.everywhere - a.everywhere ||
      bySourceOrder(a.symbol, b.symbol),
  );
}

function trafficOf(sites: IndexedReference[], farEnd: (site: IndexedReference) => IndexedFile): Traffic {
  const folders = mostFirst(sites.toSorted(bySiteOrder), (site) => directoryOf(farEnd(site).path));
  const turns = folders.flatMap(([, inFolder]) => {
    const byTarget = mostFirst(inFolder, ({ to }) => to).map(([, toIt]) => uniqueBy(toIt, ({ from }) => from));
    const spread = byTarget
      .flatMap((toIt) => toIt.map((site, turn) => ({ site, turn })))
      .sort((a, b) => a.turn - b.turn);
    return spread.map(({ site }, turn) => ({ site, turn }));
  });
  return {
    sites: turns
      .sort((a, b) => Number(a.site.file.isTest) - Number(b.site.file.isTest) || a.turn - b.turn)
      .map(({ site }) => site),
    folders: folders.map(([folder, inFolder]) => ({ folder: folder || '.', uses: inFolder.length })),
  };
}

/** An import statement names a module and things in it. The module is the quoted name, or else the first. */
function dependenciesOf({ index }: Graph, files: readonly IndexedFile[]): string[] {
  const names = files.flatMap((file) => {
    const sites = unboundImports(index, file).filter(({ evidence }) => statusOf(evidence) === 'external');
    const lines = index.lines(file);
    const modules = [...groupBy(sites, ({ line }) => line)].flatMap(([line, onLine]) => {
      const text = lines.line(line);
      const quoted = onLine.find(({ name }) => /["'<]$/.test(text.slice(0, text.lastIndexOf(name))));
      return (
        quoted?.name ??
        /^\s*(?:\w+\s+)?(?:from|import|use)\s+(?:static\s+)?([\w.]+?)(?:::|\.[A-Z*]|\s*;|\s+(?:import|as)\b|\s*$)/.exec(
          text,
        )?.[1] ??
        []
      );
    });
    return [...new Set(modules)];
  });
  return mostFirst(names.sort(compareText), (name) => name).map(([name]) => name);
}
