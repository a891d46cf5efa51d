// Accounts for the sites that the linker did not bind: each is ruled out, settled by a compiler, or unproven.
import { languageNamed } from '../languages/registry.ts';
import { statusOf } from '../model/binding.ts';
import { getOrAdd } from '../model/collections.ts';
import { Flag, isUse } from '../model/facts.ts';
import { notice } from '../model/notice.ts';
import { directoryOf } from '../model/paths.ts';
import type { Settlement } from '../model/settling.ts';
import { describeSkip, SKIP_REASONS } from '../model/skipping.ts';
import { count } from '../model/text.ts';
import type { IndexedFile } from '../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../store/rows.ts';
import { countMatches } from '../workspace/text-search.ts';
import type { Graph } from './graph.ts';
import { mayOverrideAnyNamesake, mayOverrideExternal } from './hierarchy.ts';
import { structuralFitWarning } from './lookalikes.ts';
import { isTopLevel } from './symbols.ts';

export interface Coverage {
  complete: boolean;
  unproven: number;
  checked_by: string[];
}

/** Whether code in one file's language can use symbols of another's. */
export function canRefer(from: IndexedFile, to: IndexedFile): boolean {
  if (from.language === to.language) return true;
  const [user, used] = [languageNamed(from.language ?? ''), languageNamed(to.language ?? '')];
  if (!user || !used) return false;
  const familyOf = ({ depth, rules, name }: typeof user): string => (depth === 'linked' && rules ? rules.family : name);
  return familyOf(user) === familyOf(used) || (user.callsInto?.includes(familyOf(used)) ?? false);
}

/** The account of one answer. */
export class Accounting {
  private readonly checkedBy = new Set(['linker']);
  private readonly settlements = new Map<string, Settlement>();
  private readonly openByName = new Map<string, IndexedReference[]>();
  private readonly unreadSeen = new Set<string>();
  private readonly calledImplicitly = new Set<number>();
  private hasStarted = false;
  private unreadMentions = 0;
  private unreadFiles: IndexedFile[] | undefined;

  constructor(private readonly graph: Graph) {}

  /** Sites with the symbol's name that the linker could neither bind nor rule out. */
  doubtsAbout(symbol: IndexedSymbol): IndexedReference[] {
    const { index } = this.graph;
    const sites = getOrAdd(this.openByName, symbol.name, () => index.openSites(symbol.name));
    const open = sites.filter((site) => statusOf(site.evidence) === 'unproven' && couldName(site, symbol));
    return open.concat(this.mayDispatchTo(symbol));
  }

  /** Uses that are bound to a namesake, and may reach this method as its override. */
  private mayDispatchTo(symbol: IndexedSymbol): IndexedReference[] {
    const { index } = this.graph;
    if (!mayOverrideAnyNamesake(this.graph, symbol)) return [];
    return index
      .symbolsNamed(symbol.name)
      .filter(({ key, kind, flags }) => key !== symbol.key && kind === 'Method' && !(flags & Flag.Private))
      .flatMap(({ key }) => index.referencesTo(key))
      .filter((site) => isUse(site.role) && canRefer(site.file, symbol.file))
      .map((site) => ({ ...site, to: undefined, evidence: 'unknown_receiver' }));
  }

  /** Asks the compiler about those of the sites that it has not been asked about. */
  async settle(sites: readonly IndexedReference[], isExhaustive = false): Promise<void> {
    const { settler } = this.graph;
    const fresh = [...new Map(sites.map((site) => [questionAt(site), site]))].filter(
      ([place]) => !this.settlements.has(place),
    );
    if (!settler || fresh.length === 0) return;
    const { settlements, checkedBy, problems } = await settler.settle(
      fresh.map(([, { file, line, column, name, role }]) => ({ path: file.path, line, column, name, role })),
      isExhaustive,
    );
    for (const [position, [place, { evidence }]] of fresh.entries()) {
      // What a compiler makes of code that does not parse is a guess, and rules nothing out.
      const settlement = settlements[position];
      const isGuess = evidence === 'syntax_error';
      this.settlements.set(
        place,
        isGuess && settlement
          ? settlement.targets.length > 0
            ? { ...settlement, isPartial: true }
            : undefined
          : settlement,
      );
    }
    for (const compiler of checkedBy) this.checkedBy.add(compiler);
    for (const problem of problems) this.graph.warn(problem);
  }

  settlementOf(site: IndexedReference): Settlement {
    return this.settlements.get(questionAt(site));
  }

  /** Source that was too large or unreadable to index may still use the symbols. */
  async allowForUnreadFiles(symbols: readonly IndexedSymbol[]): Promise<void> {
    const { index, workspace, signal } = this.graph;
    this.unreadFiles ??= index
      .files()
      .filter(({ skip, corpus }) => skip && SKIP_REASONS[skip.code].hidesCode && corpus === 'code');
    for (const symbol of this.unreadFiles.length > 0 ? symbols : []) {
      const files = this.unreadFiles.filter((file) => canRefer(file, symbol.file) && !(symbol.flags & Flag.Enclosed));
      if (files.length === 0 || this.unreadSeen.has(symbol.name)) continue;
      this.unreadSeen.add(symbol.name);
      const query = { pattern: symbol.name, isRegex: false, matchCase: true, wholeWord: true };
      const counts = await countMatches(workspace.root, files, query, signal);
      for (const { path, skip } of files) {
        const isSealed = skip?.code === 'unreadable' || skip?.code === 'bad_name';
        const mentions = counts.get(path) ?? (isSealed ? 1 : 0);
        if (mentions === 0 || !skip) continue;
        this.unreadMentions += mentions;
        this.graph.warn(
          notice('unindexed_mention', `${path} is not indexed (${describeSkip(skip)}) and may use ${symbol.name}.`, {
            file_path: path,
          }),
        );
      }
    }
  }

  /** An operator's uses do not spell its name, so no list of sites is known to be whole. */
  allowForImplicitCalls(symbols: readonly IndexedSymbol[]): void {
    const fresh = symbols.filter(({ key, flags }) => flags & Flag.CalledImplicitly && !this.calledImplicitly.has(key));
    for (const { key } of fresh) this.calledImplicitly.add(key);
    const [first] = fresh;
    if (!first) return;
    const others = fresh.length > 1 ? ` The same holds for ${count(fresh.length - 1, 'other')}.` : '';
    const message = `The language also calls \`${first.qualifiedName}\` without naming it, which counts as one unproven site.${others}`;
    this.graph.warn(notice('implicit_calls', message, { name: first.name, ids: fresh.map(({ id }) => id) }));
  }

  /** Only for the symbol that an answer starts from, since it would hold for many that a trace passes through. */
  noteOutsideCallers(symbols: readonly IndexedSymbol[]): void {
    const [symbol] = this.hasStarted || symbols.length > 1 ? [] : symbols;
    this.hasStarted = true;
    const structural = symbol && structuralFitWarning(this.graph, symbol);
    if (structural) this.graph.warn(structural);
    if (!symbol || !mayOverrideExternal(this.graph, symbol)) return;
    const sites = this.graph.index
      .openSites(symbol.name)
      .filter((site) => site.role === 'call' && canRefer(site.file, symbol.file))
      .filter((site) => statusOf(site.evidence) === 'external' || this.settlementOf(site)?.targets.length === 0);
    const [first] = sites;
    const also = first
      ? ` So may ${count(sites.length, 'call')} made on outside types, as at ${first.file.path}:${first.line}.`
      : '';
    const message = `${symbol.qualifiedName} may override a member of a supertype that Sextant cannot see into, so code outside the project may call it.${also}`;
    this.graph.warn(notice('external_override', message, { id: symbol.id, calls_on_external_types: sites.length }));
  }

  coverage(unprovenSites: number): Coverage {
    const unproven = unprovenSites + this.unreadMentions + this.calledImplicitly.size;
    return { complete: unproven === 0 && !this.graph.isStale, unproven, checked_by: [...this.checkedBy] };
  }
}

export function placeOf({ file, line, column }: IndexedReference): string {
  return `${file.id}:${line}:${column}`;
}

/** A shorthand property is two sites in one place. */
export function questionAt(site: IndexedReference): string {
  return `${placeOf(site)} ${site.role}`;
}

/** Whether scoping leaves any way for an unproven site to mean this symbol. */
export function couldName(site: IndexedReference, symbol: IndexedSymbol): boolean {
  if (!canRefer(site.file, symbol.file) || isPrivateFrom(site.file, symbol)) return false;
  if (!(symbol.flags & Flag.Enclosed)) return true;
  // The linker saw every use of an enclosed name, unless the code around it did not parse or was ambiguous.
  const isBlind = site.evidence === 'syntax_error' || site.evidence === 'ambiguous';
  return isBlind && (site.file === symbol.file || (isTopLevel(symbol) && site.evidence === 'ambiguous'));
}

function isPrivateFrom({ path }: IndexedFile, { flags, file }: IndexedSymbol): boolean {
  const scope = flags & Flag.Private ? languageNamed(file.language ?? '')?.privateScope : undefined;
  return scope === 'file' ? path !== file.path : scope === 'folder' && directoryOf(path) !== directoryOf(file.path);
}
