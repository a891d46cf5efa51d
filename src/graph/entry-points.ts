// Where execution starts and what is offered to outside code, each with its reason.
import { ENTRY_RULES } from '../languages/entry-points.ts';
import { languageNamed } from '../languages/registry.ts';
import { getOrAdd, groupBy } from '../model/collections.ts';
import { ENTRY_KINDS, type Entry, type EntryRules, type FileEntry, type SymbolView } from '../model/entry-rules.ts';
import { Flag, isTypeKind } from '../model/facts.ts';
import { sharedDepth } from '../model/paths.ts';
import { type Catalog, type IndexedFile, isParsed } from '../store/catalog.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import { codeSymbols, detachedMembers, isReferredTo } from '../store/whole-graph.ts';
import type { Graph } from './graph.ts';
import { entityOf, symbolsFor, twinsOf } from './hierarchy.ts';
import { bySourceOrder, isFileModule, ownerOf } from './symbols.ts';

export interface EntryPoint extends Entry {
  symbol: IndexedSymbol;
}

export const VENDORED = /(^|\/)_?(vendor|vendored|third[_-]?party)\//;

const HOOK: Entry = { kind: 'framework', reason: 'used by the runtime' };

/** What manifests and conventions say about one link family. */
interface Declared {
  files: Map<string, FileEntry>;
  exports: Map<number, FileEntry>;
}

/** By family. It holds only paths and keys, and depends on nothing outside the index, so it lasts for a generation. */
const declaredByGeneration = new WeakMap<Catalog, Map<string, Declared>>();

function familyOf({ language }: IndexedFile): string | undefined {
  const known = languageNamed(language ?? '');
  return known?.depth === 'linked' ? known.rules?.family : undefined;
}

/** A declared entry comes before an assumed one. */
export function byStrength(a: Entry, b: Entry): number {
  return (
    Number(a.isAssumed ?? false) - Number(b.isAssumed ?? false) ||
    ENTRY_KINDS.indexOf(a.kind) - ENTRY_KINDS.indexOf(b.kind)
  );
}

function strongest(entries: readonly (Entry | false | undefined)[]): Entry | undefined {
  return entries.filter((entry) => !!entry).sort(byStrength)[0];
}

/** Works each language out on first use, so that asking about one symbol is cheap. */
export class EntryPoints {
  private readonly entries = new Map<number, Entry | undefined>();
  private detached: Map<number, number> | undefined;

  private constructor(
    private readonly graph: Graph,
    private readonly families: Map<string | undefined, IndexedFile[]>,
    private readonly rules: Map<string | undefined, EntryRules>,
  ) {}

  static async load(graph: Graph): Promise<EntryPoints> {
    const families = groupBy(graph.index.files().filter(isParsed), familyOf);
    const rules = new Map<string | undefined, EntryRules>();
    for (const family of families.keys()) {
      const loaded = await ENTRY_RULES[family ?? '']?.();
      if (loaded) rules.set(family, loaded.entryRules);
    }
    return new EntryPoints(graph, families, rules);
  }

  /** Undefined for a language that is not linked across files. */
  rulesFor(file: IndexedFile): EntryRules | undefined {
    return this.rules.get(familyOf(file));
  }

  /** Why the symbol is used from outside, if it is. A file's Module stands for its top-level code. */
  of(symbol: IndexedSymbol): Entry | undefined {
    if (!this.entries.has(symbol.key)) {
      // Set first, since broken code can make a type its own owner.
      this.entries.set(symbol.key, undefined);
      this.entries.set(symbol.key, this.workOut(symbol));
    }
    return this.entries.get(symbol.key);
  }

  /** Every entry point among the symbols, which by default are all of the project's. */
  all(symbols: readonly IndexedSymbol[] = codeSymbols(this.graph.index)): EntryPoint[] {
    this.detached ??= detachedMembers(this.graph.index);
    return symbols.flatMap((symbol) => {
      const entry = this.of(symbol);
      return entry ? { ...entry, symbol } : [];
    });
  }

  /** Where a newcomer should start reading: programs, then published files. Runtime hooks and a file's exports are left out. */
  startsAmong(symbols: readonly IndexedSymbol[]): EntryPoint[] {
    const isOwnEntry = (entry: EntryPoint): boolean =>
      (isFileModule(entry.symbol) && !this.isBlank(entry.symbol)) ||
      (entry.kind !== 'public_api' &&
        entry.symbol.kind !== 'Field' &&
        entry.reason !== 'lifecycle method' &&
        !('covers' in entry) &&
        entry.reason !== HOOK.reason);
    const depthOf = ({ symbol }: EntryPoint): number => symbol.file.path.split('/').length;
    return this.all(symbols)
      .filter((entry) => entry.kind !== 'test' && entry.kind !== 'foreign' && isOwnEntry(entry))
      .sort((a, b) => byStrength(a, b) || depthOf(a) - depthOf(b) || bySourceOrder(a.symbol, b.symbol));
  }

  /** Why other projects may depend on the symbol, on another declaration of it, or for a file on anything in it. */
  publicApi(symbol: IndexedSymbol): Entry | undefined {
    const parts = isFileModule(symbol)
      ? this.graph.index.symbolsIn(symbol.file)
      : [symbol, ...twinsOf(this.graph, symbol)];
    return strongest(parts.map((part) => this.of(part)).filter((entry) => entry?.kind === 'public_api'));
  }

  /** What code that holds a module as a value can reach. */
  exportsOf(module: IndexedSymbol): IndexedSymbol[] {
    const { graph } = this;
    const [rules, linker] = [this.rulesFor(module.file), graph.linkerFor(module.file)];
    const entity = rules?.exportsOf && entityOf(graph, module);
    if (rules?.exportsOf && linker && entity) return symbolsFor(graph, rules.exportsOf(entity, linker));
    return graph.index
      .symbolsIn(module.file)
      .filter(({ parentKey, flags }) => parentKey === module.key && flags & Flag.Exported);
  }

  /** The type, function or namespace that it is a member of. Undefined at the top level. */
  ownerOf(symbol: IndexedSymbol): IndexedSymbol | undefined {
    const { index } = this.graph;
    if (isFileModule(symbol)) return undefined;
    const owner = this.detached
      ? index.symbol(this.detached.get(symbol.key) ?? symbol.parentKey ?? symbol.key)
      : ownerOf(index, symbol);
    return owner && !isFileModule(owner) && owner !== symbol ? owner : undefined;
  }

  viewOf(symbol: IndexedSymbol): SymbolView {
    return new View(this.graph, this, symbol);
  }

  /** Such as an `__init__.py` that only marks its folder as a package. */
  private isBlank({ file }: IndexedSymbol): boolean {
    return file.lines <= 1 && this.graph.index.lines(file).text.trim() === '';
  }

  private workOut(symbol: IndexedSymbol): Entry | undefined {
    const { file, flags } = symbol;
    if (file.corpus !== 'code') return undefined;
    if (symbol.isTest) return { kind: 'test', reason: flags & Flag.Test ? 'test' : 'in a test file' };
    if (VENDORED.test(file.path)) return { kind: 'foreign', reason: 'vendored code' };
    const { files, exports } = this.declaredFor(file);
    const ofFile = files.get(file.path);
    if (ofFile?.covers === 'everything') return ofFile;
    if (isFileModule(symbol)) return this.ofTopLevel(symbol, ofFile);
    const [rules, linker, owner] = [this.rulesFor(file), this.graph.linkerFor(file), this.ownerOf(symbol)];
    const isExported = (flags & Flag.Exported) !== 0;
    const isScoped = !owner || owner.kind === 'Module';
    const ofOwner =
      isExported && owner && (isTypeKind(owner.kind) || owner.kind === 'Variable') ? this.of(owner) : undefined;
    return strongest([
      (flags & Flag.EntryPoint) !== 0 && startedByRuntime(symbol),
      exports.get(symbol.key),
      isExported && isScoped && !rules?.exportsOf && ofFile?.covers === 'exports' && ofFile,
      ofOwner?.kind === 'public_api' && ofOwner,
      linker && rules?.symbol?.(this.viewOf(symbol), linker),
    ]);
  }

  private ofTopLevel(module: IndexedSymbol, ofFile: FileEntry | undefined): Entry | undefined {
    const { index } = this.graph;
    const rules = this.rulesFor(module.file);
    const isMarked = (module.flags & Flag.EntryPoint) !== 0;
    // In a language with no rules for importing by file, a file is no unit that could be started or published.
    const declared = rules?.exportsOf && !ofFile?.isAssumed && ofFile;
    const entry = strongest([declared, isMarked && { kind: 'script', reason: 'has a #! line or a main guard' }]);
    if (entry || !rules?.computedImport || isReferredTo(index, module.file, { byTests: false })) return entry;
    const runsCode = index.referencesFrom(module.key).some(({ role }) => role === 'call');
    return runsCode ? { kind: 'script', reason: 'runs code, and no file imports it', isAssumed: true } : undefined;
  }

  private declaredFor(file: IndexedFile): Declared {
    const family = familyOf(file);
    const { index } = this.graph;
    const byFamily = declaredByGeneration.get(index.catalog) ?? new Map<string, Declared>();
    declaredByGeneration.set(index.catalog, byFamily);
    return getOrAdd(byFamily, family ?? '', () => {
      const declared: Declared = { files: new Map(), exports: new Map() };
      const [rules, linker] = [this.rules.get(family), this.graph.linkerFor(file)];
      if (!rules || !linker) return declared;
      const paths = (this.families.get(family) ?? []).filter(({ isTest }) => !isTest).map(({ path }) => path);
      const isImported = (path: string): boolean => {
        const imported = index.file(path);
        return imported !== undefined && isReferredTo(index, imported, { byTests: false });
      };
      const walked = new Set<string>();
      for (const entry of rules.files({ paths, linker, isImported }).sort(byStrength)) {
        const named = index.file(entry.path);
        if (!named || !isParsed(named) || familyOf(named) !== family) continue;
        if (entry.covers === 'everything' || !declared.files.has(entry.path)) declared.files.set(entry.path, entry);
        if (entry.covers === 'nothing' || entry.kind === 'foreign' || !rules.exportsOf || walked.has(entry.path))
          continue;
        walked.add(entry.path);
        for (const { key, file: home } of this.exportsOf(index.moduleOf(named))) {
          // Of several files that export it, the nearest gives the best reason.
          const known = declared.exports.get(key);
          const isNearer = known && sharedDepth(entry.path, home.path) > sharedDepth(known.path, home.path);
          if (!known || (isNearer && byStrength(entry, known) === 0)) declared.exports.set(key, entry);
        }
      }
      return declared;
    });
  }
}

function startedByRuntime({ name }: IndexedSymbol): Entry {
  return /main$/i.test(name) ? { kind: 'main', reason: 'main function' } : HOOK;
}

class View implements SymbolView {
  readonly name: string;
  readonly kind: SymbolView['kind'];
  readonly flags: number;
  readonly path: string;

  constructor(
    private readonly graph: Graph,
    private readonly entryPoints: EntryPoints,
    private readonly symbol: IndexedSymbol,
  ) {
    this.name = symbol.name;
    this.kind = symbol.kind;
    this.flags = symbol.flags;
    this.path = symbol.file.path;
  }

  get owner(): SymbolView | undefined {
    const owner = this.entryPoints.ownerOf(this.symbol);
    return owner && this.entryPoints.viewOf(owner);
  }

  get fileText(): string {
    return this.graph.index.lines(this.symbol.file).text;
  }

  get head(): string {
    return this.fileText.slice(this.symbol.start, this.symbol.nameStart);
  }

  get isFlush(): boolean {
    return /^\S/.test(this.graph.index.lines(this.symbol.file).line(this.symbol.startLine));
  }
}
