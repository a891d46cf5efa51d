// From the place where a compiler says that a name is declared to our symbol.
import { statusOf } from '../model/binding.ts';
import { getOrAdd, groupBy, uniqueBy } from '../model/collections.ts';
import { ELSEWHERE, type Location, type Sources } from '../model/compiling.ts';
import { Flag } from '../model/facts.ts';
import type { LanguageServer } from '../model/language-server.ts';
import { ancestorsOf } from '../model/paths.ts';
import type { OpenSite } from '../model/settling.ts';
import { sameStamp } from '../model/stamp.ts';
import { type IndexedFile, isParsed } from '../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../store/rows.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { statsOf } from '../workspace/disk.ts';
import { dependencyFolderOf } from '../workspace/skip-rules.ts';

/** `local`: declared in the project, but not as a symbol. `unknown`: it may be any of the others. */
export type Verdict = IndexedSymbol[] | 'external' | 'local' | 'unknown';

export class Declarations {
  private readonly references = new Map<number, Map<number, IndexedReference[]>>();
  private readonly unchanged = new Map<number, boolean>();

  constructor(
    private readonly index: Snapshot,
    private readonly sources: Sources,
    private readonly server: LanguageServer,
  ) {}

  /** A compiler reads the disk, which may have moved on from the generation that its positions are mapped to. */
  isAsIndexed({ id, path, stamp }: IndexedFile): boolean {
    return getOrAdd(this.unchanged, id, () => sameStamp(statsOf(this.sources.onDisk(path)), stamp));
  }

  judge(site: OpenSite, locations: readonly Location[] | undefined): Verdict {
    const verdicts = (locations ?? []).map((location) => this.declaredAt(location));
    const symbols = verdicts.flatMap((verdict) => (Array.isArray(verdict) ? verdict : []));
    if (symbols.some((symbol) => this.hasUnprovenDefinition(symbol))) return 'unknown';
    if (symbols.length > 0) {
      const named = symbols.map((symbol) => this.named(site, this.defined(this.implemented(symbol))));
      return oneOfEachAccessor(
        site,
        uniqueBy(named, ({ key }) => key),
      );
    }
    if (verdicts.length === 0 || verdicts.includes('unknown')) return 'unknown';
    return verdicts.includes('local') ? 'local' : 'external';
  }

  private declaredAt({ file: place, line, column }: Location): Verdict {
    if (place === ELSEWHERE.file) return 'unknown';
    const { index } = this;
    const path = this.sources.pathOf(place);
    if (path === undefined || this.isInstalled(path)) return 'external';
    const file = index.file(path);
    // What the index leaves out may be build output, which describes the project's own symbols.
    if (!file || file.skip || !this.isAsIndexed(file)) return 'unknown';
    if (!isParsed(file)) return 'local';
    if (line === 0) return [index.moduleOf(file)];
    const symbols = index.symbolsIn(file).slice(1);
    const lines = index.lines(file);
    const offset = lines.offsetAt({ line, column });
    // A byte-order mark is one column to some servers, and three to others.
    for (const shift of line === 1 && file.encoding === 'utf8-bom' ? [0, 1, 3] : [0]) {
      const exact = symbols.find(({ nameStart }) => nameStart === offset - shift);
      if (exact) return [exact];
    }
    const here = this.referencesOn(file, line).filter((each) => each.column === column);
    // A C compiler takes the call of an unknown function for its declaration.
    if (here.some(({ role }) => role === 'call')) return 'unknown';
    const echo = here.find(({ role }) => role === 'declares' || role === 'import' || role === 'write');
    if (echo?.to !== undefined) return [index.symbol(echo.to)];
    if (echo && echo.role !== 'write') return statusOf(echo.evidence) === 'external' ? 'external' : 'unknown';
    const word = /^[#~]?[\p{L}\p{M}\p{N}_$]*/u.exec(lines.text.slice(offset, offset + 200))?.[0];
    // A declaration with no name is given by its start, and so is any declaration by some servers.
    const whole = symbols.find(({ start }) => start === offset);
    if (whole) return [whole];
    const mayBeMissed =
      symbols.some(({ name, start, end }) => start <= offset && offset < end && name === word) ||
      file.errors.some(({ startLine, endLine }) => startLine <= line && line <= endLine);
    return mayBeMissed ? 'unknown' : 'local';
  }

  isInstalled(path: string): boolean {
    const isSkippedAsInstalled = (folder: string): boolean =>
      this.index.file(`${folder}/`)?.skip?.code === 'dependencies';
    if (this.index.file(path)) return false;
    return dependencyFolderOf(path) !== undefined || ancestorsOf(path).some(isSkippedAsInstalled);
  }

  private referencesOn(file: IndexedFile, line: number): IndexedReference[] {
    const byLine = getOrAdd(this.references, file.id, () =>
      groupBy(this.index.referencesIn(file), (each) => each.line),
    );
    return byLine.get(line) ?? [];
  }

  /** The code that a stub's declaration describes. */
  private implemented(symbol: IndexedSymbol): IndexedSymbol {
    for (const path of this.server.implementationsOf?.(symbol.file.path) ?? []) {
      const file = this.index.file(path);
      const twins = file && isParsed(file) ? this.index.symbolsIn(file) : [];
      const namesakes = twins.filter(({ qualifiedName }) => qualifiedName === symbol.qualifiedName);
      const twin = namesakes.find(({ suffix }) => suffix === symbol.suffix) ?? namesakes[0];
      if (twin) return twin;
    }
    return symbol;
  }

  /** A prototype with a definition for each platform, say. Reaching it rules none of them out. */
  private hasUnprovenDefinition({ file, flags, nameStart }: IndexedSymbol): boolean {
    if (!(flags & Flag.Abstract)) return false;
    const { line, column } = this.index.lines(file).positionAt(nameStart);
    return this.referencesOn(file, line).some(
      (each) => each.column === column && each.role === 'declares' && statusOf(each.evidence) === 'unproven',
    );
  }

  /** The definition that a prototype stands for. */
  private defined(symbol: IndexedSymbol): IndexedSymbol {
    const targets = symbol.flags & Flag.Abstract ? this.index.targetsOf(symbol.key, 'declares') : [];
    const namesakes = targets.map((key) => this.index.symbol(key)).filter(({ name }) => name === symbol.name);
    return namesakes.length === 1 ? (namesakes[0] ?? symbol) : symbol;
  }

  /** A construction's target is the class. Only a site that spells the constructor's own name means the constructor. */
  private named(site: OpenSite, symbol: IndexedSymbol): IndexedSymbol {
    if (!(symbol.flags & Flag.Constructor) || symbol.parentKey === undefined) return symbol;
    const owner = this.index.symbol(this.index.targetsOf(symbol.key, 'belongs')[0] ?? symbol.parentKey);
    return site.name !== symbol.name || owner.name === symbol.name ? owner : symbol;
  }
}

/** A write means the setter, and anything else the getter. */
function oneOfEachAccessor({ role }: OpenSite, symbols: IndexedSymbol[]): IndexedSymbol[] {
  const properties = groupBy(symbols, ({ flags, file, qualifiedName, key }) =>
    flags & Flag.Accessor ? `${file.id} ${qualifiedName}` : key,
  );
  return [...properties.values()].flatMap((accessors) => {
    const ordered = accessors.toSorted((a, b) => a.start - b.start);
    return (role === 'write' ? ordered[1] : undefined) ?? ordered[0] ?? [];
  });
}
