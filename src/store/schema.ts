// The index's tables. The file's name carries a hash of the code that writes it, so there is nothing to migrate.
import { EVIDENCE, type Evidence } from '../model/binding.ts';

/** A symbol's key is `file id * SLOTS_PER_FILE + slot`. Slot 0 is the file's Module, and a slot outlives edits. */
export const SLOTS_PER_FILE = 2 ** 20;

export function fileIdOf(key: number): number {
  return Math.floor(key / SLOTS_PER_FILE);
}

/** The first and last key that a file's symbols can have. */
export function keyRange(fileId: number): [number, number] {
  return [fileId * SLOTS_PER_FILE, (fileId + 1) * SLOTS_PER_FILE - 1];
}

export function evidenceCode(evidence: Evidence): number {
  return EVIDENCE.indexOf(evidence);
}

/** Sites with no target that a project symbol might still be behind. The rest are never looked up by name. */
export const OPEN_SITE = `to_key IS NULL AND evidence >= ${evidenceCode('external_type')}`;

export const LOST_IMPORT = `evidence = ${evidenceCode('unresolved_import')} AND instr(name, '/')`;

const SEARCH_COLUMNS = "name, scope, header, body, content='', contentless_delete=1, tokenize='porter unicode61'";

export const TABLES = `
  CREATE TABLE meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
  CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE,
    size REAL NOT NULL, mtime REAL NOT NULL, ctime REAL NOT NULL, inode REAL NOT NULL, is_recent INTEGER NOT NULL,
    language TEXT, corpus TEXT, content TEXT, encoding TEXT, skip TEXT, skip_detail TEXT,
    is_test INTEGER NOT NULL, lines INTEGER NOT NULL, errors TEXT, has_lone_cr INTEGER NOT NULL
  );
  -- By content, not path. Recent versions that no file has any more are kept for a branch switch.
  CREATE TABLE contents (id INTEGER PRIMARY KEY, content TEXT NOT NULL UNIQUE, facts BLOB, text BLOB NOT NULL);
  CREATE TABLE retired (id INTEGER PRIMARY KEY, content TEXT NOT NULL UNIQUE);
  -- The slot of each declaration, for files in which that is not simply its position.
  CREATE TABLE slots (file_id INTEGER PRIMARY KEY, slots BLOB NOT NULL);
  CREATE TABLE links (file_id INTEGER PRIMARY KEY, resolved INTEGER NOT NULL, external INTEGER NOT NULL, unproven INTEGER NOT NULL,
    digest REAL NOT NULL, questions BLOB NOT NULL);
  CREATE TABLE provides (question INTEGER NOT NULL, file_id INTEGER NOT NULL, PRIMARY KEY (question, file_id)) WITHOUT ROWID;
  CREATE TABLE symbols (
    key INTEGER PRIMARY KEY, name TEXT NOT NULL, qualified_name TEXT NOT NULL, suffix TEXT NOT NULL, kind INTEGER NOT NULL,
    flags INTEGER NOT NULL, parent_key INTEGER, start_line INTEGER NOT NULL, end_line INTEGER NOT NULL,
    start_offset INTEGER NOT NULL, end_offset INTEGER NOT NULL, name_offset INTEGER NOT NULL, doc_offset INTEGER,
    signature TEXT NOT NULL, branches INTEGER NOT NULL
  );
  CREATE TABLE refs (
    from_key INTEGER NOT NULL, position INTEGER NOT NULL, role INTEGER NOT NULL, evidence INTEGER NOT NULL,
    name TEXT NOT NULL, line INTEGER NOT NULL, col INTEGER NOT NULL, to_key INTEGER,
    PRIMARY KEY (from_key, position)
  ) WITHOUT ROWID;
  -- Two tables, so that prose and settings do not change how rare a word is in code.
  CREATE VIRTUAL TABLE code_words USING fts5(${SEARCH_COLUMNS});
  -- Megabytes of words are gathered before any are written, which leaves fewer pieces to merge.
  INSERT INTO code_words (code_words, rank) VALUES ('hashsize', ${16 * 2 ** 20});
  CREATE VIRTUAL TABLE prose_words USING fts5(${SEARCH_COLUMNS});
`;

/** Made after a first index's rows are in, which is several times faster than keeping them up meanwhile. */
export const INDEXES = `
  CREATE INDEX IF NOT EXISTS symbols_by_name ON symbols (name COLLATE NOCASE);
  CREATE INDEX IF NOT EXISTS refs_by_target ON refs (to_key) WHERE to_key IS NOT NULL;
  CREATE INDEX IF NOT EXISTS open_sites ON refs (name) WHERE ${OPEN_SITE};
  CREATE INDEX IF NOT EXISTS lost_imports ON refs (evidence) WHERE ${LOST_IMPORT};
`;

export function wordsTable(corpus: string | undefined): 'code_words' | 'prose_words' {
  return corpus === 'code' ? 'code_words' : 'prose_words';
}
