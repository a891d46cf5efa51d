// What a set of changes reaches, including code that still names something that is gone.
import { canRefer, placeOf } from '../../graph/accounting.ts';
import type { Graph } from '../../graph/graph.ts';
import { closure, supertypesOf } from '../../graph/hierarchy.ts';
import { bySiteOrder, isFileModule, membersOf } from '../../graph/symbols.ts';
import type { Step } from '../../graph/trace.ts';
import { testsUnderSettings } from '../../graph/unnamed-users.ts';
import { statusOf } from '../../model/binding.ts';
import { groupBy, uniqueBy } from '../../model/collections.ts';
import { Flag, isUse } from '../../model/facts.ts';
import { directoryOf } from '../../model/paths.ts';
import { wholeWord } from '../../model/text.ts';
import { isParsed } from '../../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import { type Impact, type ImpactOptions, impactOf } from '../impact.ts';
import type { ChangedSymbol, ChangeSet } from './changed-symbols.ts';
import { importsOfLostFiles } from './lost-files.ts';
import { addsOnlyModules, changesWhatRuns } from './top-level.ts';

export interface ChangeImpact extends Impact {
  /** Sites that name a deleted, renamed or moved symbol or file and now lead nowhere. */
  dangling: IndexedReference[];
  /** Sites with such a name whose receiver is unknown. */
  maybeDangling: IndexedReference[];
}

export async function impactOfChanges(
  graph: Graph,
  { files, symbols, rebound }: ChangeSet,
  options: ImpactOptions,
): Promise<ChangeImpact> {
  const { index } = graph;
  const code = symbols.filter(({ isCode }) => isCode);
  const orphans = uniqueBy([...orphanedSites(graph, code), ...importsOfLostFiles(graph, files)], placeOf).sort(
    bySiteOrder,
  );
  const isDoubtful = ({ evidence }: IndexedReference): boolean =>
    evidence === 'unknown_receiver' || evidence === 'ambiguous';
  const dangling = uniqueBy(
    orphans.filter((site) => !isDoubtful(site)),
    ({ file, line }) => `${file.id} ${line}`,
  );
  const maybeDangling = orphans.filter(isDoubtful);
  const redirected = redirectedSites(graph, rebound);
  const bereft = code.flatMap((change) => lossOf(graph, change) ?? []);
  const starts = [
    ...startsOf(code),
    ...redirected.map(({ from }) => index.symbol(from)),
    ...bereft.flatMap(({ inherited }) => inherited),
  ];
  // Nothing in a file works once one of its imports is broken, and a moved file's code is loaded from a new place.
  const wholeFiles = new Set([
    ...dangling.filter(({ role }) => role === 'import').map(({ file }) => file),
    ...code.flatMap(({ change, symbol }) => (change === 'moved' && symbol && isFileModule(symbol) ? symbol.file : [])),
  ]);
  const alsoAffected = [
    ...orphans.map(({ from }) => index.symbol(from)),
    ...bereft.map(({ holder }) => holder),
    ...[...wholeFiles].flatMap((file) => index.symbolsIn(file)),
  ];
  const impact = await impactOf(
    graph,
    uniqueBy(starts, ({ key }) => key),
    { ...options, alsoAffected },
  );
  const unproven = impact.coverage.unproven + maybeDangling.length;
  return {
    ...impact,
    steps: [...redirected, ...impact.steps],
    dangling,
    maybeDangling,
    coverage: { ...impact.coverage, unproven, complete: impact.coverage.complete && unproven === 0 },
  };
}

/** A file's importers count when what it runs on loading changed, or when nothing else in it did. */
function startsOf(changes: readonly ChangedSymbol[]): IndexedSymbol[] {
  return [...groupBy(changes, ({ shown }) => shown.path).values()].flatMap((inFile) =>
    inFile.flatMap((change) => {
      const { symbol } = change;
      if (!symbol) return [];
      if (!isFileModule(symbol) || symbol.isTest || changesWhatRuns(change)) return symbol;
      return inFile.length === 1 && !addsOnlyModules(change) ? symbol : [];
    }),
  );
}

/** Uses of a name that is now imported from elsewhere. Their text is the same, and their meaning is not. */
function redirectedSites({ index }: Graph, rebound: ChangeSet['rebound']): Step[] {
  return [...rebound].flatMap(([path, names]) => {
    const file = index.file(path);
    if (!file || !isParsed(file) || names.length === 0) return [];
    // A package's name before a dot has no site of its own, so the line is searched.
    const patterns = names.map((name) => wholeWord(name));
    const lines = index.lines(file);
    return index
      .referencesIn(file)
      .filter(({ role, line }) => isUse(role) && role !== 'import' && line > 0)
      .filter(({ line }) => patterns.some((pattern) => lines.line(line).search(pattern) >= 0))
      .map((site) => ({ ...site, depth: 1, origin: index.moduleOf(file) }));
  });
}

/**
 * A deleted override, operator or hook leaves no site dangling. What held it behaves differently,
 * and its callers now reach what that inherits.
 */
function lossOf(
  graph: Graph,
  { change, before }: ChangedSymbol,
): { holder: IndexedSymbol; inherited: IndexedSymbol[] } | undefined {
  if (!before || (change !== 'deleted' && change !== 'renamed')) return undefined;
  const { index } = graph;
  const { name, qualifiedName, kind, flags } = before.draft;
  if (kind !== 'Method' && kind !== 'Field') {
    const file = index.file(before.path);
    if (!file || !isParsed(file)) return undefined;
    const holder = index.moduleOf(file);
    const ranOnLoading = flags & (Flag.EntryPoint | Flag.Decorated) || testsUnderSettings(index, holder).length > 0;
    return ranOnLoading ? { holder, inherited: [] } : undefined;
  }
  const ownerName = qualifiedName.slice(0, -name.length - 1);
  const owners = index
    .symbolsNamed(ownerName.split('.').at(-1) ?? '')
    .filter((each) => each.qualifiedName === ownerName && directoryOf(each.file.path) === directoryOf(before.path));
  const holder = owners.find(({ file }) => file.path === before.path) ?? owners[0];
  if (!holder) return undefined;
  const inherited = closure(holder, (type) => supertypesOf(graph, type))
    .flatMap((type) => membersOf(index, type))
    .filter((member) => member.name === name);
  return { holder, inherited };
}

function orphanedSites({ index }: Graph, changes: readonly ChangedSymbol[]): IndexedReference[] {
  const sites: IndexedReference[] = [];
  for (const { change, before, language } of changes) {
    if (!before || change === 'modified' || before.draft.index === 0) continue;
    const { name, kind } = before.draft;
    const isMember = kind === 'Method' || kind === 'Field';
    const home = index.file(before.path);
    // In its own file, a name that nothing declares any more may be taken for a built-in.
    const local =
      home && !isMember
        ? index
            .referencesIn(home)
            .filter((site) => site.name === name && site.evidence === 'builtin' && isUse(site.role))
        : [];
    const open = index
      .openSites(name)
      .filter((site) => statusOf(site.evidence) === 'unproven' && canRefer(site.file, { ...site.file, language }));
    for (const site of [...local, ...open.filter(({ evidence }) => isMember || evidence !== 'unknown_receiver')])
      sites.push(site);
  }
  return sites;
}
