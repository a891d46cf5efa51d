// One update of the index, as one transaction. Until it commits, readers see the generation before.
import { createHash } from 'node:crypto';
import { type Evidence, statusOf } from '../model/binding.ts';
import { at } from '../model/collections.ts';
import { isUse, KINDS, ROLES, type Role } from '../model/facts.ts';
import { localId } from '../model/symbol-id.ts';
import { askersOf } from './askers.ts';
import { packNumbers } from './blobs.ts';
import { type Catalog, type IndexedFile, writeFileRow } from './catalog.ts';
import { Contents, storedBlob } from './contents.ts';
import { FirstProviders } from './providers.ts';
import type { SymbolDraft } from './rows.ts';
import { evidenceCode, INDEXES, keyRange, SLOTS_PER_FILE, TABLES, wordsTable } from './schema.ts';
import type { Database, SqlValue } from './sqlite.ts';

export interface ReferenceDraft {
  from: number;
  to: number | undefined;
  role: Role;
  evidence: Evidence;
  name: string;
  line: number;
  column: number;
}

/** How many replaced file versions are kept: this many, or as many as there are files. */
const RETIRED_VERSIONS = 2_000;

export class IndexWriter {
  readonly catalog: Catalog;
  private readonly isFirst: boolean;
  private readonly firstProviders: FirstProviders | undefined;

  constructor(
    private readonly database: Database,
    readonly previous: Catalog,
  ) {
    this.catalog = previous.next();
    this.isFirst = previous.generation === 0;
    this.firstProviders = this.isFirst ? new FirstProviders() : undefined;
    if (this.isFirst) database.exec(TABLES);
  }

  /** Reads what has been written so far. Take a new one after writing symbols. */
  contents(): Contents {
    return new Contents(this.database, this.catalog, this.firstProviders);
  }

  cachedFacts(content: string): Uint8Array | undefined {
    return storedBlob(this.database, 'facts', content);
  }

  putContent(content: string, text: Uint8Array, facts: Uint8Array | undefined): void {
    this.database.run('DELETE FROM contents WHERE content = ?', content);
    this.database.insert('contents (content, facts, text)', 3, [content, facts ?? null, text]);
  }

  putFile(fields: Omit<IndexedFile, 'id'>): IndexedFile {
    const old = this.catalog.byPath.get(fields.path);
    if (old && old.content !== fields.content) this.retire(old);
    const file = { ...fields, id: writeFileRow(this.database, old?.id, fields) };
    this.catalog.set(file);
    return file;
  }

  removeFile(file: IndexedFile): void {
    this.retire(file);
    this.clear(file);
    this.database.run('DELETE FROM files WHERE id = ?', file.id);
    this.catalog.delete(file);
  }

  /** A symbol that was there before keeps its key, so references to it from other files stay right. */
  replaceSymbols(file: IndexedFile, symbols: readonly SymbolDraft[]): void {
    const old = this.previous.byId.get(file.id);
    const slots = this.assignSlots(old, symbols);
    if (old) this.clear(old);
    const keyOf = (index: number): number => file.id * SLOTS_PER_FILE + at(slots, index);
    const rows: SqlValue[] = [];
    const addWords = `INSERT INTO ${wordsTable(file.corpus)} (rowid, name, scope, header, body) VALUES (?, ?, ?, ?, ?)`;
    for (const symbol of symbols) {
      const { index, parent, name, qualifiedName, suffix, kind, flags, startLine, endLine, start, end, nameStart } =
        symbol;
      rows.push(
        keyOf(index),
        name,
        qualifiedName,
        suffix,
        KINDS.indexOf(kind),
        flags,
        parent < 0 ? null : keyOf(parent),
      );
      rows.push(startLine, endLine, start, end, nameStart, symbol.docStart ?? null, symbol.signature, symbol.branches);
      this.database.run(addWords, keyOf(index), ...symbol.words);
    }
    if (slots.some((slot, index) => slot >= 0 && slot !== index)) {
      this.database.run('INSERT INTO slots VALUES (?, ?)', file.id, packNumbers(slots));
    }
    this.database.insert('symbols', 15, rows);
  }

  replaceProvided(file: IndexedFile, before: Iterable<number>, after: Iterable<number>): void {
    if (this.firstProviders) {
      this.firstProviders.add(file.id, after);
      return;
    }
    for (const question of before)
      this.database.run('DELETE FROM provides WHERE question = ? AND file_id = ?', question, file.id);
    this.database.insert(
      'provides',
      2,
      [...after].flatMap((question) => [question, file.id]),
    );
  }

  replaceReferences(file: IndexedFile, references: readonly ReferenceDraft[], questions: Int32Array): void {
    const rows: SqlValue[] = [];
    const counts = { resolved: 0, external: 0, unproven: 0 };
    references.forEach(({ from, to, role, evidence, name, line, column }, position) => {
      rows.push(from, position, ROLES.indexOf(role), evidenceCode(evidence), name, line, column, to ?? null);
      if (isUse(role)) counts[statusOf(evidence)]++;
    });
    // Most files that are linked again come out as they were.
    const digest = digestOf(rows);
    const [known] = this.isFirst ? [] : this.database.column('SELECT digest FROM links WHERE file_id = ?', file.id);
    if (known !== digest) {
      if (known !== undefined)
        this.database.run('DELETE FROM refs WHERE from_key BETWEEN ? AND ?', ...keyRange(file.id));
      this.database.insert('refs', 8, rows);
    }
    const { resolved, external, unproven } = counts;
    this.database.run(
      'INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?, ?)',
      file.id,
      resolved,
      external,
      unproven,
      digest,
      packNumbers(questions),
    );
  }

  askersOf(changed: ReadonlySet<number>): IndexedFile[] {
    return askersOf(this.database, this.catalog, changed);
  }

  /** The last step before the commit. */
  seal(): void {
    this.firstProviders?.writeTo(this.database);
    if (this.isFirst) this.database.exec(INDEXES);
    else this.dropOldVersions();
    this.database.run("INSERT OR REPLACE INTO meta VALUES ('generation', ?)", this.catalog.generation);
  }

  /** -1 for a declaration that is not a symbol. */
  private assignSlots(old: IndexedFile | undefined, symbols: readonly SymbolDraft[]): Int32Array {
    const slots = new Int32Array((symbols.at(-1)?.index ?? -1) + 1).fill(-1);
    const rows = old
      ? this.database.all<{ key: number; qualifiedName: string; suffix: string; kind: number }>(
          'SELECT key, qualified_name AS qualifiedName, suffix, kind FROM symbols WHERE key BETWEEN ? AND ?',
          ...keyRange(old.id),
        )
      : [];
    const known = new Map(
      rows.map((row) => [localId({ ...row, kind: at(KINDS, row.kind) }), row.key % SLOTS_PER_FILE]),
    );
    const taken = new Set(known.values());
    let free = 0;
    for (const symbol of symbols) {
      while (taken.has(free)) free++;
      slots[symbol.index] = known.size === 0 ? symbol.index : (known.get(localId(symbol)) ?? free++);
    }
    return slots;
  }

  private clear({ id, corpus }: IndexedFile): void {
    const range = keyRange(id);
    this.database.run(
      `DELETE FROM ${wordsTable(corpus)} WHERE rowid IN (SELECT key FROM symbols WHERE key BETWEEN ? AND ?)`,
      ...range,
    );
    this.database.run('DELETE FROM symbols WHERE key BETWEEN ? AND ?', ...range);
    this.database.run('DELETE FROM refs WHERE from_key BETWEEN ? AND ?', ...range);
    this.database.run('DELETE FROM slots WHERE file_id = ?', id);
    this.database.run('DELETE FROM links WHERE file_id = ?', id);
  }

  private retire({ content }: IndexedFile): void {
    if (content !== undefined) this.database.run('INSERT OR REPLACE INTO retired (content) VALUES (?)', content);
  }

  private dropOldVersions(): void {
    const kept = Math.max(RETIRED_VERSIONS, this.catalog.byId.size);
    const [cutoff] = this.database.column<number>('SELECT id FROM retired ORDER BY id DESC LIMIT 1 OFFSET ?', kept);
    if (cutoff === undefined) return;
    this.database.run(
      `DELETE FROM contents WHERE content IN (SELECT content FROM retired WHERE id <= ?)
       AND content NOT IN (SELECT content FROM files WHERE content IS NOT NULL)`,
      cutoff,
    );
    this.database.run('DELETE FROM retired WHERE id <= ?', cutoff);
  }
}

/** 48 bits of a hash of the numbers. A name follows from its site, or else from its target. */
function digestOf(rows: readonly SqlValue[]): number {
  const numbers = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const value = rows[i];
    numbers[i] = typeof value === 'number' ? value : -1;
  }
  return createHash('sha1').update(numbers).digest().readUIntLE(0, 6);
}
