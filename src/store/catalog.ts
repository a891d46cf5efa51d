// The index's list of files, which every call needs whole and so is kept in memory.
import type { Encoding } from '../model/encoding.ts';
import type { ParseError } from '../model/facts.ts';
import type { Corpus } from '../model/language.ts';
import type { Skip, SkipCode } from '../model/skipping.ts';
import type { Stamp } from '../model/stamp.ts';
import { fileIdOf } from './schema.ts';
import { DamagedIndex, type Database } from './sqlite.ts';

export interface IndexedFile {
  id: number;
  /** A skipped folder ends in a slash. */
  path: string;
  stamp: Stamp;
  /** The stamp alone does not prove that the content is unchanged. */
  isRecent: boolean;
  /** Set for a skipped file too, if its name tells. */
  language: string | undefined;
  corpus: Corpus | undefined;
  /** A hash of the text and its dialect. Undefined when the index does not hold the text. */
  content: string | undefined;
  encoding: Encoding | undefined;
  /** Some line ends in a CR alone, which ripgrep does not count as a line's end. */
  hasLoneCr?: boolean;
  skip: Skip | undefined;
  isTest: boolean;
  lines: number;
  errors: ParseError[];
}

/** Whether the index holds the file's symbols. */
export function isParsed(file: IndexedFile): boolean {
  return file.language !== undefined && file.content !== undefined;
}

/** Never changed once its generation is committed. */
export class Catalog {
  constructor(
    /** Differs after every commit. 0 until a first index has finished. */
    readonly generation = 0,
    readonly byPath = new Map<string, IndexedFile>(),
    readonly byId = new Map<number, IndexedFile>(),
  ) {}

  /** The file that holds the symbol with this key. */
  fileOf(key: number): IndexedFile {
    const file = this.byId.get(fileIdOf(key));
    if (!file) throw new DamagedIndex(`Symbol ${key} has no file`);
    return file;
  }

  set(file: IndexedFile): void {
    this.byPath.set(file.path, file);
    this.byId.set(file.id, file);
  }

  delete({ path, id }: IndexedFile): void {
    this.byPath.delete(path);
    this.byId.delete(id);
  }

  /** A copy for the next generation to change. The clock keeps a rebuilt index from repeating a number. */
  next(): Catalog {
    return new Catalog(Math.max(this.generation + 1, Date.now()), new Map(this.byPath), new Map(this.byId));
  }
}

interface FileRow {
  id: number;
  path: string;
  size: number;
  mtime: number;
  ctime: number;
  inode: number;
  is_recent: number;
  language: string | null;
  corpus: Corpus | null;
  content: string | null;
  encoding: Encoding | null;
  skip: SkipCode | null;
  skip_detail: string | null;
  is_test: number;
  lines: number;
  errors: string | null;
  has_lone_cr: number;
}

export function readMeta<Value>(database: Database, name: string): Value | undefined {
  const exists = database.get("SELECT 1 FROM sqlite_schema WHERE name = 'meta'");
  return exists ? database.column<Value>('SELECT value FROM meta WHERE name = ?', name)[0] : undefined;
}

/** Gives `known` back if it is the generation that this transaction sees. */
export function readCatalog(database: Database, known: Catalog): Catalog {
  const generation = readMeta<number>(database, 'generation') ?? 0;
  if (generation === known.generation) return known;
  const catalog = new Catalog(generation);
  for (const row of generation === 0 ? [] : database.all<FileRow>('SELECT * FROM files')) {
    catalog.set({
      id: row.id,
      path: row.path,
      stamp: { size: row.size, mtimeMs: row.mtime, ctimeMs: row.ctime, ino: row.inode },
      isRecent: row.is_recent === 1,
      language: row.language ?? undefined,
      corpus: row.corpus ?? undefined,
      content: row.content ?? undefined,
      encoding: row.encoding ?? undefined,
      hasLoneCr: row.has_lone_cr === 1,
      skip: row.skip === null ? undefined : { code: row.skip, detail: row.skip_detail ?? undefined },
      isTest: row.is_test === 1,
      lines: row.lines,
      errors: row.errors === null ? [] : JSON.parse(row.errors),
    });
  }
  return catalog;
}

/** Returns the file's id, which is new unless one is given. */
export function writeFileRow(database: Database, id: number | undefined, file: Omit<IndexedFile, 'id'>): number {
  const { size, mtimeMs, ctimeMs, ino } = file.stamp;
  // Not REPLACE, for the reason that `Database.insert` gives.
  if (id !== undefined) database.run('DELETE FROM files WHERE id = ?', id);
  return database.run(
    'INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
    ...[id ?? null, file.path, size, mtimeMs, ctimeMs, ino, Number(file.isRecent)],
    ...[file.language, file.corpus, file.content, file.encoding, file.skip?.code, file.skip?.detail].map(
      (value) => value ?? null,
    ),
    ...[Number(file.isTest), file.lines, file.errors.length > 0 ? JSON.stringify(file.errors) : null],
    Number(file.hasLoneCr ?? false),
  );
}
