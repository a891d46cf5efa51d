// The index as a mover sees it: places as offsets, and symbols as objects.
import { statusOf } from '../../model/binding.ts';
import { getOrAdd } from '../../model/collections.ts';
import type { Declared, Links, Site } from '../../model/moving.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import type { Snapshot } from '../../store/snapshot.ts';

export class IndexLinks implements Links {
  private readonly symbols = new Map<number, Declared>();
  private readonly sites = new Map<string, Site[]>();

  constructor(private readonly index: Snapshot) {}

  declared(key: number): Declared {
    return getOrAdd(this.symbols, key, () => this.describe(this.index.symbol(key)));
  }

  declaredIn(path: string): Declared[] {
    const file = this.index.file(path);
    return file ? this.withinFiles(this.index.symbolsIn(file)) : [];
  }

  declaredAs(name: string): Declared[] {
    return this.withinFiles(this.index.symbolsNamed(name));
  }

  sitesIn(path: string): Site[] {
    const file = this.index.file(path);
    return getOrAdd(this.sites, path, () => (file ? this.index.referencesIn(file) : []).map((each) => this.site(each)));
  }

  usesOf({ key }: Declared): Site[] {
    return this.index.referencesTo(key).map((each) => this.site(each));
  }

  unproven(name: string): Site[] {
    const open = this.index.openSites(name).map((each) => this.site(each));
    return open.filter(({ status }) => status === 'unproven');
  }

  private withinFiles(symbols: readonly IndexedSymbol[]): Declared[] {
    return symbols.flatMap(({ key, parentKey }) => (parentKey === undefined ? [] : this.declared(key)));
  }

  private describe({ file, parentKey, ...symbol }: IndexedSymbol): Declared {
    const isNested = parentKey !== undefined && parentKey !== this.index.moduleOf(file).key;
    return { ...symbol, path: file.path, parent: isNested ? this.declared(parentKey) : undefined };
  }

  private site(reference: IndexedReference): Site {
    const { file, line, from, to, name, role, evidence } = reference;
    return {
      path: file.path,
      start: line > 0 ? this.index.lines(file).offsetAt(reference) : this.index.symbol(from).nameStart,
      name,
      role,
      status: statusOf(evidence),
      target: to === undefined ? undefined : this.declared(to),
    };
  }
}
