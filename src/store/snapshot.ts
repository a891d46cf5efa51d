// One generation of the index. Whatever is committed meanwhile, a response reads only this.
import { getOrAdd, type RecentCache } from '../model/collections.ts';
import { ROLES, type Role, USE_ROLES } from '../model/facts.ts';
import { Lines } from '../model/lines.ts';
import type { Catalog, IndexedFile } from './catalog.ts';
import { Contents } from './contents.ts';
import {
  type IndexedReference,
  type IndexedSymbol,
  REFERENCE_COLUMNS,
  type ReferenceRow,
  SYMBOL_COLUMNS,
  type SymbolRow,
  toReference,
  toSymbol,
} from './rows.ts';
import { keyRange, LOST_IMPORT, OPEN_SITE } from './schema.ts';
import { DamagedIndex, type Database, type SqlValue } from './sqlite.ts';

export interface IndexTotals {
  symbols: number;
  /** References that are bound to a project symbol. */
  edges: number;
}

const IN_SOURCE_ORDER = 'ORDER BY parent_key IS NOT NULL, start_offset, end_offset DESC, qualified_name';

export class Snapshot {
  readonly contents: Contents;
  private readonly symbols = new Map<number, IndexedSymbol>();
  private lostImports: IndexedReference[] | undefined;
  private readonly outlines = new Map<number, IndexedSymbol[]>();
  private readonly parents = new Map<number, Set<number>>();
  private readonly children = new Map<number, IndexedSymbol[]>();
  private readonly namesakes = new Map<string, IndexedSymbol[]>();

  constructor(
    /** For the other modules of `store/`. SQL is written nowhere else. */
    readonly database: Database,
    readonly catalog: Catalog,
    private readonly texts: RecentCache<string, Lines>,
    readonly close: () => void,
  ) {
    this.contents = new Contents(database, catalog);
  }

  file(path: string): IndexedFile | undefined {
    return this.catalog.byPath.get(path);
  }

  files(): IndexedFile[] {
    return [...this.catalog.byPath.values()];
  }

  /** Empty for a file whose text the index does not hold. */
  lines(file: IndexedFile): Lines {
    return this.texts.get(file.content ?? '', () => new Lines(this.contents.text(file) ?? ''));
  }

  symbol(key: number): IndexedSymbol {
    const symbol = this.symbols.get(key) ?? this.selectSymbols('SELECT * FROM symbols WHERE key = ?', key)[0];
    if (!symbol) throw new DamagedIndex(`Symbol ${key} is missing`);
    return symbol;
  }

  /** The Module that stands for a parsed file. */
  moduleOf(file: IndexedFile): IndexedSymbol {
    return this.symbol(keyRange(file.id)[0]);
  }

  /** In source order, outer before inner, starting with the file's Module. */
  symbolsIn({ id }: IndexedFile): IndexedSymbol[] {
    const sql = `SELECT * FROM symbols WHERE key BETWEEN ? AND ? ${IN_SOURCE_ORDER}`;
    return getOrAdd(this.outlines, id, () => this.selectSymbols(sql, ...keyRange(id)));
  }

  /** Those of a file's symbols whose qualified name and suffix are exactly this. */
  symbolsQualifiedAs({ id }: IndexedFile, name: string): IndexedSymbol[] {
    const sql = 'SELECT * FROM symbols WHERE key BETWEEN ? AND ? AND qualified_name || suffix = ?';
    return this.selectSymbols(sql, ...keyRange(id), name);
  }

  /** What is declared directly inside it, in source order. Only these rows are built, however large the file. */
  childrenOf({ key, file }: IndexedSymbol): IndexedSymbol[] {
    const range = keyRange(file.id);
    const parents = getOrAdd(this.parents, file.id, () => {
      const sql = 'SELECT json_group_array(DISTINCT parent_key) FROM symbols WHERE key BETWEEN ? AND ?';
      return new Set<number>(JSON.parse(this.database.column<string>(sql, ...range)[0] ?? '[]'));
    });
    if (!parents.has(key)) return [];
    const sql = `SELECT * FROM symbols WHERE key BETWEEN ? AND ? AND parent_key = ? ${IN_SOURCE_ORDER}`;
    return getOrAdd(this.children, key, () => this.selectSymbols(sql, ...range, key));
  }

  /** In any case. */
  symbolsNamed(name: string): IndexedSymbol[] {
    const sql = 'SELECT * FROM symbols WHERE name = ? COLLATE NOCASE';
    return [...getOrAdd(this.namesakes, name, () => this.selectSymbols(sql, name))];
  }

  isDeclared(name: string): boolean {
    const sql = 'SELECT 1 FROM symbols WHERE name = ? COLLATE NOCASE AND name = ? AND parent_key IS NOT NULL';
    return this.database.get(sql, name, name) !== undefined;
  }

  /** Distinct symbol names of about this length, for suggestions. */
  namesOfLength(least: number, most: number): string[] {
    const sql =
      'SELECT json_group_array(name) FROM (SELECT DISTINCT name FROM symbols WHERE length(name) BETWEEN ? AND ?)';
    return JSON.parse(this.database.column<string>(sql, least, most)[0] ?? '[]');
  }

  /** Uses and relations that are bound to the symbol. */
  referencesTo(key: number): IndexedReference[] {
    return this.selectReferences('SELECT * FROM refs WHERE to_key = ?', key);
  }

  /** The symbols that stand in this relation to the symbol: its overriders, say. */
  sourcesOf(key: number, role: Role): number[] {
    return this.database.column(
      'SELECT DISTINCT from_key FROM refs WHERE to_key = ? AND role = ?',
      key,
      ROLES.indexOf(role),
    );
  }

  /** The symbols that it stands in this relation to: what it overrides, say. */
  targetsOf(key: number, role: Role): number[] {
    const sql = 'SELECT DISTINCT to_key FROM refs WHERE from_key = ? AND role = ? AND +to_key IS NOT NULL';
    return this.database.column(sql, key, ROLES.indexOf(role));
  }

  /** The number of bound references to it, counted no further than `most`. */
  countReferencesTo(key: number, most = 1_000_000): number {
    return (
      this.database.column<number>(
        'SELECT count(*) FROM (SELECT 1 FROM refs WHERE to_key = ? LIMIT ?)',
        key,
        most,
      )[0] ?? 0
    );
  }

  /** What the symbol's own code refers to, in source order. Nested symbols have their own. */
  referencesFrom(key: number): IndexedReference[] {
    return this.selectReferences('SELECT * FROM refs WHERE from_key = ? ORDER BY position', key);
  }

  referencesIn({ id }: IndexedFile): IndexedReference[] {
    return this.selectReferences(
      'SELECT * FROM refs WHERE from_key BETWEEN ? AND ? ORDER BY position',
      ...keyRange(id),
    );
  }

  /** Sites spelled `name` that are unproven, or bound to a member of an external type. */
  openSites(name: string): IndexedReference[] {
    const sql = `SELECT * FROM refs INDEXED BY open_sites WHERE name = ? AND ${OPEN_SITE} AND role < ${USE_ROLES.length}`;
    return this.selectReferences(sql, name);
  }

  /** Imports whose specifier is a path that leads to no file. */
  unresolvedImports(): IndexedReference[] {
    const sql = `SELECT * FROM refs INDEXED BY lost_imports WHERE ${LOST_IMPORT}`;
    this.lostImports ??= this.selectReferences(sql);
    return this.lostImports;
  }

  totals(): IndexTotals {
    const sql = `SELECT (SELECT count(*) FROM symbols) - (SELECT count(*) FROM files WHERE language IS NOT NULL AND content IS NOT NULL) AS symbols,
      (SELECT coalesce(sum(resolved), 0) FROM links) AS edges`;
    return { symbols: 0, edges: 0, ...this.database.get<IndexTotals>(sql) };
  }

  /** For SQL in `store/` that selects whole rows of `symbols`. */
  selectSymbols(sql: string, ...values: SqlValue[]): IndexedSymbol[] {
    return this.database
      .tuples<SymbolRow>(SYMBOL_COLUMNS, sql, ...values)
      .map((row) => getOrAdd(this.symbols, row[0], () => toSymbol(row, this.catalog)));
  }

  /** For SQL in `store/` that selects whole rows of `refs`. */
  selectReferences(sql: string, ...values: SqlValue[]): IndexedReference[] {
    return this.database
      .tuples<ReferenceRow>(REFERENCE_COLUMNS, sql, ...values)
      .map((row) => toReference(row, this.catalog));
  }
}
