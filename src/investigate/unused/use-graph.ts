// What keeps what in use, over every kind of reference.
import type { EntryPoints } from '../../graph/entry-points.ts';
import type { Graph } from '../../graph/graph.ts';
import { isFileModule } from '../../graph/symbols.ts';
import { append, getOrAdd, groupBy } from '../../model/collections.ts';
import { Flag, isTypeKind, type Role } from '../../model/facts.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { codeSymbols, forEachEdge, openOverrides } from '../../store/whole-graph.ts';

type Edges = Map<number, number[]>;

export class UseGraph {
  readonly symbols: IndexedSymbol[];
  readonly entries: ReturnType<EntryPoints['all']>;
  /** From a symbol to those that its code names. */
  readonly uses: Edges = new Map();
  /** From a symbol to the symbols, mostly files, that import or re-export it. An import alone is no use. */
  readonly importers: Edges = new Map();
  readonly members: Edges = new Map();
  readonly overriders: Edges = new Map();
  readonly overridden: Edges = new Map();
  /** Members that a supertype outside the project may declare. */
  readonly mayOverride: Set<number>;
  /** What must stay if a symbol does, although its code does not name it. */
  private readonly ties: Edges = new Map();
  private readonly callers = new Set<number>();
  private readonly escapes = new Map<number, number[]>();

  constructor(
    private readonly graph: Graph,
    readonly entryPoints: EntryPoints,
  ) {
    const { index } = graph;
    this.symbols = codeSymbols(index);
    this.entries = entryPoints.all(this.symbols);
    this.mayOverride = openOverrides(index);
    forEachEdge(index, (from, to, role) => this.add(from, to, role));
    const contractNames = new Set(this.symbols.filter((each) => this.isContract(each)).map(structuralName));
    for (const symbol of this.symbols) this.place(symbol, contractNames);
    this.tieNamesakes();
  }

  add(from: number, to: number, role: Role): void {
    if (from === to || role === 'belongs') return;
    if (role === 'import') {
      append(this.importers, to, from);
    } else if (role === 'overrides') {
      append(this.overriders, to, from);
      append(this.overridden, from, to);
      append(this.ties, from, to);
    } else if (role === 'declares') {
      append(this.ties, from, to);
      // A prototype that is no symbol is recorded as coming from whatever encloses it.
      if (this.graph.index.symbol(from).name === this.graph.index.symbol(to).name) append(this.ties, to, from);
      else this.reclassifyAsImport(from, to);
    } else {
      append(this.uses, from, to);
      if (role === 'call') this.callers.add(from);
      if (role === 'read') for (const exported of this.escaping(to)) append(this.uses, from, exported);
    }
  }

  /** Adds to `reached` what the starts keep. `keepsWhole` is for code that is left as it is, used or not. */
  flood(
    starts: Iterable<number>,
    reached: Set<number>,
    keepsWhole = false,
    onReach?: (key: number, from: number) => void,
  ): void {
    const pending: number[] = [];
    const reach = (key: number, from?: number): void => {
      if (reached.has(key)) return;
      reached.add(key);
      pending.push(key);
      if (from !== undefined) onReach?.(key, from);
    };
    for (const start of starts) reach(start);
    for (const key of pending) {
      for (const next of this.uses.get(key) ?? []) reach(next, key);
      for (const next of this.ties.get(key) ?? []) reach(next, key);
      // An override runs once both its type and what it overrides are in use.
      for (const next of this.overriders.get(key) ?? []) if (reached.has(this.holderOf(next))) reach(next, key);
      for (const next of this.members.get(key) ?? [])
        if (keepsWhole || this.overridden.get(next)?.some((base) => reached.has(base))) reach(next, key);
    }
  }

  /** The key of its owner, or of its file. */
  holderOf(key: number): number {
    const symbol = this.graph.index.symbol(key);
    return this.entryPoints.ownerOf(symbol)?.key ?? symbol.parentKey ?? key;
  }

  isContract(symbol: IndexedSymbol): boolean {
    if (symbol.kind !== 'Method' || symbol.parentKey === undefined) return false;
    const { kind } = this.graph.index.symbol(symbol.parentKey);
    return kind === 'Interface' || kind === 'Trait' || kind === 'Type' || (symbol.flags & Flag.Abstract) !== 0;
  }

  private reclassifyAsImport(from: number, to: number): void {
    this.ties.get(from)?.pop();
    append(this.importers, to, from);
  }

  /** A module that is read as a value gives away all that it exports, and where privacy is only a convention, the rest too. */
  private escaping(key: number): number[] {
    const symbol = this.graph.index.symbol(key);
    if (symbol.kind !== 'Module') return [];
    return getOrAdd(this.escapes, key, () => {
      const isOpen = this.entryPoints.rulesFor(symbol.file)?.overridesPrivately;
      const own = isOpen ? this.graph.index.symbolsIn(symbol.file).filter(({ parentKey }) => parentKey === key) : [];
      return [...this.entryPoints.exportsOf(symbol), ...own].map((each) => each.key);
    });
  }

  private place(symbol: IndexedSymbol, contractNames: ReadonlySet<string>): void {
    const { key, parentKey } = symbol;
    if (parentKey === undefined) return;
    const holder = this.holderOf(key);
    const owner = this.graph.index.symbol(holder);
    if (!isFileModule(owner)) {
      append(this.members, holder, key);
      append(this.ties, key, holder);
    }
    if (this.goesWithOwner(symbol, owner, contractNames)) {
      // At the top level of a file, test code would otherwise pass for the file's own.
      if (!symbol.isTest || owner.isTest) append(this.ties, holder, key);
    } else if (symbol.kind === 'Variable' && this.callers.has(key) && !symbol.isTest) {
      // Its initializer runs whether or not anything reads it.
      for (const used of this.uses.get(key) ?? []) append(this.ties, parentKey, used);
    }
  }

  /** Whether it cannot be judged, or deleted, apart from what holds it. */
  private goesWithOwner(symbol: IndexedSymbol, owner: IndexedSymbol, contractNames: ReadonlySet<string>): boolean {
    const { key, name, kind, flags, file } = symbol;
    if (kind === 'Field' || kind === 'Module' || name === '_') return true;
    if (flags & (Flag.Inline | Flag.Constructor | Flag.CalledImplicitly)) return true;
    // A member of an object goes wherever the object does.
    if (!isTypeKind(owner.kind)) return kind === 'Method' || (owner.kind !== 'Module' && !(flags & Flag.Enclosed));
    if (
      this.mayOverride.has(key) &&
      this.entryPoints.rulesFor(file)?.implementsOutside?.(this.entryPoints.viewOf(symbol))
    )
      return true;
    const isStructural = this.graph.linkerFor(file)?.rules.conforms !== undefined;
    return isStructural && kind === 'Method' && contractNames.has(structuralName(symbol));
  }

  /** A getter and its setter, a value and its type, or one definition for each platform. Overloads stand alone. */
  private tieNamesakes(): void {
    const named = this.symbols.filter(({ suffix, parentKey }) => parentKey !== undefined && !suffix.startsWith('('));
    for (const [first, ...others] of groupBy(
      named,
      ({ parentKey, qualifiedName }) => `${parentKey} ${qualifiedName}`,
    ).values()) {
      for (const other of others) {
        if (!first || first.isTest !== other.isTest) continue;
        append(this.ties, first.key, other.key);
        append(this.ties, other.key, first.key);
      }
    }
  }
}

function structuralName({ name, file }: IndexedSymbol): string {
  return `${file.language} ${name}`;
}
