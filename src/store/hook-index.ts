// The few rows of an index that the hook reads. It loads no catalog, writes nothing and never waits for a lock.
import { existsSync } from 'node:fs';
import { at } from '../model/collections.ts';
import { Flag, KINDS, type Kind, ROLES, type Role } from '../model/facts.ts';
import type { Stamp } from '../model/stamp.ts';
import { readMeta } from './catalog.ts';
import { indexFileOf, type ProjectRecord } from './home.ts';
import { keyRange, SLOTS_PER_FILE } from './schema.ts';
import { Database } from './sqlite.ts';

export interface CitedFile extends Stamp {
  id: number;
  path: string;
  /** 1 when the stamp alone does not prove that the content is unchanged. */
  isRecent: number;
  isTest: number;
  hasErrors: number;
  lines: number;
}

export interface SourceFile extends CitedFile {
  /** Of its text, in characters. */
  length: number;
  symbols: number;
}

export interface CitedSymbol {
  key: number;
  /** 0 at the top level. */
  parentKey: number;
  name: string;
  qualifiedName: string;
  kind: Kind;
  flags: number;
  startLine: number;
  endLine: number;
  /** In characters, with its leading comment. */
  length: number;
  signature: string;
}

export interface CitedUse {
  fileId: number;
  line: number;
  /** Undefined in a file's top-level code. */
  from: string | undefined;
}

const FILE = `id, path, size, mtime AS mtimeMs, ctime AS ctimeMs, inode AS ino, is_recent AS isRecent,
  is_test AS isTest, errors IS NOT NULL AS hasErrors, lines`;
const IS_CODE = "corpus = 'code' AND content IS NOT NULL";
/** A field that a method assigns, as Python's are, is part of that method's code. */
const IN_OUTLINE = `NOT (kind = ${KINDS.indexOf('Field')} AND flags & ${Flag.Inline})`;
const LENGTH = 'end_offset - coalesce(min(doc_offset, start_offset), start_offset)';
const SYMBOL = `json_array(key, iif(parent_key % ${SLOTS_PER_FILE}, parent_key, 0), name, qualified_name, kind, flags,
  start_line, end_line, ${LENGTH}, substr(signature, 1, 200))`;

type SymbolTuple = [number, number, string, string, number, number, number, number, number, string];

export class HookIndex {
  private constructor(
    readonly root: string,
    private readonly database: Database,
  ) {}

  /** Undefined unless this release has finished an index of the project. All reads see one generation. */
  static open(record: ProjectRecord): HookIndex | undefined {
    const file = indexFileOf(record);
    if (!existsSync(file)) return undefined;
    const database = new Database(file, 0, { readOnly: true });
    database.exec('BEGIN');
    if (readMeta(database, 'generation')) return new HookIndex(record.root, database);
    database.close();
    return undefined;
  }

  close(): void {
    this.database.close();
  }

  sourceFile(path: string): SourceFile | undefined {
    const sql = `SELECT ${FILE}, max(end_offset) AS length, count(*) - 1 AS symbols
      FROM files JOIN symbols ON key BETWEEN id * ${SLOTS_PER_FILE} AND (id + 1) * ${SLOTS_PER_FILE} - 1
      WHERE path = ? AND ${IS_CODE} AND ${IN_OUTLINE} GROUP BY path`;
    return this.database.get(sql, path);
  }

  sourceFiles(ids: number[]): Map<number, CitedFile> {
    const sql = `SELECT ${FILE} FROM files WHERE id IN (${[...new Set(ids)].map(Number)}) AND ${IS_CODE}`;
    return new Map(this.database.all<CitedFile>(sql).map((file) => [file.id, file]));
  }

  /** Whether the path is a source file, or a folder with one in it. */
  holdsSource(path: string): boolean {
    const sql = `SELECT 1 FROM files WHERE path >= ?1 AND path < ?1 || '0' AND (path = ?1 OR path > ?1 || '/') AND ${IS_CODE}`;
    return path === '' || this.database.get(sql, path) !== undefined;
  }

  /** The hash of the bytes that were indexed. */
  hashOf({ id }: CitedFile): string | undefined {
    return this.database.column<string>('SELECT content FROM files WHERE id = ?', id)[0]?.split(' ')[0];
  }

  /** Longest first, so a symbol comes after the one that holds it. */
  longestSymbols({ id }: CitedFile, most: number): CitedSymbol[] {
    const [first, last] = keyRange(id);
    const where = `key BETWEEN ? AND ? AND ${IN_OUTLINE} ORDER BY ${LENGTH} DESC, key LIMIT ?`;
    return this.symbols(where, first + 1, last, most);
  }

  /** In any case. With `qualifier`, those that have it in their qualified name come first. */
  symbolsNamed(name: string, qualifier: string, most: number): CitedSymbol[] {
    const where = 'name = ? COLLATE NOCASE AND parent_key IS NOT NULL';
    if (qualifier === '') return this.symbols(`${where} LIMIT ?`, name, most);
    return this.symbols(`${where} ORDER BY instr(lower(qualified_name), lower(?)) = 0 LIMIT ?`, name, qualifier, most);
  }

  /** Counted no further than `most`. */
  countUses(key: number, most: number): number {
    const sql = 'SELECT count(*) FROM (SELECT 1 FROM refs WHERE to_key = ? LIMIT ?)';
    return this.database.column<number>(sql, key, most)[0] ?? 0;
  }

  /** Sites that are bound to the symbol, outside its own code. */
  uses(key: number, roles: readonly Role[], most: number): CitedUse[] {
    const sql = `SELECT json_group_array(json_array(from_key, line, (SELECT qualified_name FROM symbols WHERE key = from_key)))
      FROM (SELECT from_key, line FROM refs WHERE to_key = ?1 AND from_key <> ?1
        AND role IN (${roles.map((role) => ROLES.indexOf(role))}) LIMIT ?2)`;
    return this.list<[number, number, string]>(sql, key, most).map(([from, line, name]) => ({
      fileId: Math.floor(from / SLOTS_PER_FILE),
      line,
      from: from % SLOTS_PER_FILE === 0 ? undefined : name,
    }));
  }

  private symbols(where: string, ...values: (string | number)[]): CitedSymbol[] {
    const sql = `SELECT json_group_array(${SYMBOL}) FROM (SELECT * FROM symbols WHERE ${where})`;
    return this.list<SymbolTuple>(sql, ...values).map(
      ([key, parentKey, name, qualifiedName, kind, flags, startLine, endLine, length, signature]) => ({
        key,
        parentKey,
        name,
        qualifiedName,
        kind: at(KINDS, kind),
        flags,
        startLine,
        endLine,
        length,
        signature,
      }),
    );
  }

  /** One JSON value crosses from the driver several times faster than its rows would. */
  private list<Row>(sql: string, ...values: (string | number)[]): Row[] {
    return JSON.parse(this.database.column<string>(sql, ...values)[0] ?? '[]');
  }
}
