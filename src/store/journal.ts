// One project's edits, byte for byte, for undo and for recovery after a crash. This is user data.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, SextantError } from '../model/errors.ts';
import type { FileState, FileWrite } from '../model/file-write.ts';
import type { Home, ProjectRecord } from './home.ts';
import { KeptDatabase } from './kept-database.ts';
import { Database, isDamage, isStorageFailure } from './sqlite.ts';

export interface Change {
  id: string;
  summary: string;
  /** The id of the change that this one reverses. */
  undoes: string | undefined;
  /** The folders that it made, deepest first. */
  folders: string[];
}

interface ChangeRow {
  id: string;
  summary: string;
  undoes: string | null;
  folders: string;
}

interface WriteRow {
  path: string;
  before: Uint8Array | null;
  before_mode: number | null;
  after: Uint8Array | null;
  after_mode: number | null;
}

export const KEPT_CHANGES = 200;

/** A stored file has one byte in front, since the driver takes an empty blob for NULL. */
const MIGRATIONS = [
  `CREATE TABLE changes (
     position INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, made_at TEXT NOT NULL, summary TEXT NOT NULL,
     undoes TEXT, folders TEXT NOT NULL, is_done INTEGER NOT NULL
   );
   CREATE TABLE writes (
     change_id TEXT NOT NULL, path TEXT NOT NULL, before BLOB, before_mode INTEGER, after BLOB, after_mode INTEGER, UNIQUE (change_id, path)
   )`,
];

export class Journal {
  private readonly folder: string;
  private readonly marker: string;
  private readonly kept: KeptDatabase;

  constructor(
    private readonly home: Home,
    { cache }: ProjectRecord,
  ) {
    this.folder = join(home.path, 'journal', basename(cache));
    this.marker = join(this.folder, 'writing');
    this.kept = new KeptDatabase(join(this.folder, 'changes.db'), (file) => new Database(file));
  }

  /** Whether files are being written, or were when a process died. Every call asks, so it costs one `stat`. */
  get isMidWrite(): boolean {
    return existsSync(this.marker);
  }

  /** Runs `work` with no other edit of the project under way, in this process or another. The lock dies with its owner. */
  async exclusively<T>(signal: AbortSignal, work: () => Promise<T> | T): Promise<T> {
    this.makeFolder();
    const holder = new Database(join(this.folder, 'lock'), 0);
    try {
      await holder.lock(signal);
      return await work();
    } finally {
      holder.close();
    }
  }

  /** Records a change durably, before any of its files is touched. */
  begin(fields: Omit<Change, 'id'>, writes: readonly FileWrite[]): Change {
    const change = { ...fields, id: randomBytes(4).toString('hex') };
    const pack = (state: FileState | undefined): [Uint8Array | null, number | null] => [
      state ? Buffer.concat([Buffer.of(0), state.bytes]) : null,
      state?.mode ?? null,
    ];
    this.transaction((database) => {
      writeFileSync(this.marker, '');
      const values = [
        change.id,
        new Date().toISOString(),
        change.summary,
        change.undoes ?? null,
        JSON.stringify(change.folders),
      ];
      database.run(
        'INSERT INTO changes (id, made_at, summary, undoes, folders, is_done) VALUES (?, ?, ?, ?, ?, 0)',
        ...values,
      );
      for (const { path, before, after } of writes)
        database.run('INSERT INTO writes VALUES (?, ?, ?, ?, ?, ?)', change.id, path, ...pack(before), ...pack(after));
    });
    return change;
  }

  /** The moment at which the change takes effect. */
  finish({ id }: Change): void {
    this.use((database) => database.run('UPDATE changes SET is_done = 1 WHERE id = ?', id));
    this.tidy();
  }

  /** Forgets changes that were not finished, once their files are back, and the oldest beyond the limit. */
  tidy(): void {
    this.transaction((database) => {
      database.run(
        'DELETE FROM changes WHERE NOT is_done OR position <= (SELECT max(position) FROM changes) - ?',
        KEPT_CHANGES,
      );
      database.run('DELETE FROM writes WHERE change_id NOT IN (SELECT id FROM changes)');
    });
    rmSync(this.marker, { force: true });
  }

  /** Newest first. */
  changes(which: 'done' | 'unfinished'): Change[] {
    const sql = 'SELECT * FROM changes WHERE is_done = ? ORDER BY position DESC';
    return this.use((database) => database.all<ChangeRow>(sql, Number(which === 'done'))).map(
      ({ id, summary, undoes, folders }) => ({
        id,
        summary,
        undoes: undoes ?? undefined,
        folders: JSON.parse(folders),
      }),
    );
  }

  writesOf({ id }: Change): FileWrite[] {
    const unpack = (blob: Uint8Array | null, mode: number | null): FileState | undefined =>
      blob ? { bytes: blob.subarray(1), mode: mode ?? undefined } : undefined;
    const sql = 'SELECT * FROM writes WHERE change_id = ? ORDER BY path';
    return this.use((database) => database.all<WriteRow>(sql, id)).map((row) => ({
      path: row.path,
      before: unpack(row.before, row.before_mode),
      after: unpack(row.after, row.after_mode),
    }));
  }

  close(): void {
    this.kept.close();
  }

  private makeFolder(): void {
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw this.home.failure(error);
    }
  }

  private transaction(work: (database: Database) => void): void {
    this.use((database) => database.transaction(() => work(database)));
  }

  /** Damage is named here, or it would be taken for the index's, which unlike this can be rebuilt. */
  private use<T>(work: (database: Database) => T): T {
    this.makeFolder();
    try {
      const database = this.kept.get();
      if (database.migrate(MIGRATIONS)) return work(database);
    } catch (error) {
      if (isStorageFailure(error)) throw this.home.failure(error);
      if (!isDamage(error)) throw error;
      const unfinished = this.isMidWrite ? ' An edit may be half written, so check the working tree.' : '';
      throw new SextantError(
        'storage',
        `The record of edits in ${this.kept.file} is damaged: ${messageOf(error)}.${unfinished} Restore the file, or move its folder away to go on without undo for earlier edits.`,
      );
    }
    throw new SextantError(
      'storage',
      `${this.kept.file} was written by a newer release of Sextant. Upgrade this one to make or undo edits.`,
    );
  }
}
