// One project's index file: its connections, its write lock, and starting afresh when it is damaged.
import { existsSync, statSync } from 'node:fs';
import { RecentCache } from '../model/collections.ts';
import { messageOf, SextantError } from '../model/errors.ts';
import type { Lines } from '../model/lines.ts';
import { Catalog, readCatalog } from './catalog.ts';
import { type Home, indexFileOf, type ProjectRecord } from './home.ts';
import { removeDatabase, tidyCaches } from './housekeeping.ts';
import { IndexWriter } from './index-writer.ts';
import { inodeOf } from './kept-database.ts';
import { Snapshot } from './snapshot.ts';
import { Database } from './sqlite.ts';

const IDLE_CONNECTIONS = 4;
const BUSY_TIMEOUT_MS = 5_000;
const CACHED_TEXT_LENGTH = 24_000_000;
/** The next process to open the index would have to read a longer log through. */
const LOG_LIMIT_BYTES = 256 * 1024;
/** Emptying a log waits for the disk, so up to this size the answer goes out first. */
const DEFERRED_LOG_BYTES = 4 * 2 ** 20;
const CHECKPOINT_DELAY_MS = 250;
const EMPTY_LOG = 'PRAGMA wal_checkpoint(TRUNCATE)';

export { indexFileOf };

export interface WriteOptions {
  signal?: AbortSignal;
  /** Called each time that another process is found to hold the lock. */
  onBlocked?: () => void;
}

/** A read transaction, shared by all the snapshots of its generation. */
interface Reading {
  database: Database;
  pool: Database[];
  catalog: Catalog;
  snapshots: number;
}

export class IndexStore {
  readonly file: string;
  private catalog = new Catalog();
  private idle: Database[] = [];
  private discardedAt = 0;
  private reading: Reading | undefined;
  private checkpoint: NodeJS.Timeout | undefined;
  /** Of the file that the open connections are to. Another process may have replaced it. */
  private inode: number | undefined;
  private readonly texts = new RecentCache<string, Lines>(CACHED_TEXT_LENGTH, ({ text }) => text.length + 100);

  constructor(
    private readonly home: Home,
    readonly record: ProjectRecord,
  ) {
    this.file = indexFileOf(record);
  }

  /** Takes no lock and never waits for a writer. Its generation is 0 if no index has been finished. */
  snapshot(): Snapshot {
    const reading = this.read();
    reading.snapshots++;
    let isOpen = true;
    return new Snapshot(reading.database, reading.catalog, this.texts, () => {
      if (!isOpen) return;
      isOpen = false;
      if (--reading.snapshots > 0) return;
      if (this.reading === reading) this.reading = undefined;
      this.giveBack(reading.database, reading.pool);
    });
  }

  /** Whether a finished index was there when last looked at. */
  get hasGeneration(): boolean {
    return this.catalog.generation > 0;
  }

  currentCatalog(): Catalog {
    const snapshot = this.snapshot();
    snapshot.close();
    return snapshot.catalog;
  }

  /** Commits if `work` returns true. The lock is SQLite's own, so it dies with its owner. */
  async write(
    work: (writer: IndexWriter) => Promise<boolean>,
    { signal, onBlocked }: WriteOptions = {},
  ): Promise<void> {
    const database = this.connect();
    const pool = this.idle;
    try {
      database.exec('PRAGMA busy_timeout = 0');
      await database.lock(signal, onBlocked);
      const writer = new IndexWriter(database, readCatalog(database, this.catalog));
      if (!(await work(writer))) return;
      writer.seal();
      database.exec('COMMIT');
      this.catalog = writer.catalog;
      const logBytes = statSync(`${this.file}-wal`, { throwIfNoEntry: false })?.size ?? 0;
      if (logBytes > DEFERRED_LOG_BYTES) database.exec(EMPTY_LOG);
      else if (logBytes > LOG_LIMIT_BYTES)
        this.checkpoint ??= setTimeout(() => this.emptyLog(), CHECKPOINT_DELAY_MS).unref();
    } finally {
      database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
      this.giveBack(database, pool);
    }
  }

  /** Deletes the index, unless another call or process has replaced it since the damaged one was opened, at `since`. */
  discard(since: number): void {
    if (this.discardedAt > since) return;
    this.discardedAt = performance.now();
    const isSame = this.inode === undefined || this.inode === inodeOf(this.file);
    this.close();
    try {
      if (isSame) removeDatabase(this.file);
    } catch (error) {
      // Windows does not delete a file that is open.
      throw new SextantError(
        'storage',
        `The index is damaged and cannot be replaced (${messageOf(error)}). Stop Sextant and delete ${this.file}.`,
      );
    }
  }

  close(): void {
    if (this.checkpoint) this.emptyLog();
    for (const database of this.idle) database.close();
    this.idle = [];
    this.reading = undefined;
    this.inode = undefined;
  }

  private emptyLog(): void {
    clearTimeout(this.checkpoint);
    this.checkpoint = undefined;
    const database = this.inode === inodeOf(this.file) ? this.idle.at(-1) : undefined;
    try {
      database?.exec(`PRAGMA busy_timeout = 0; ${EMPTY_LOG}`);
    } catch {
      // The log is still valid, and the next update meets the same fault and reports it.
    } finally {
      database?.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /** With a connection for each call, a busy server would fill as many page caches, and reopen the file all the time. */
  private read(): Reading {
    const database = this.connect();
    try {
      database.exec('BEGIN');
      this.catalog = readCatalog(database, this.catalog);
    } catch (error) {
      database.close();
      throw error;
    }
    if (this.reading?.catalog === this.catalog) this.giveBack(database, this.idle);
    else this.reading = { database, pool: this.idle, catalog: this.catalog, snapshots: 0 };
    return this.reading;
  }

  private giveBack(database: Database, pool: Database[]): void {
    database.rollBack();
    if (pool === this.idle && pool.length < IDLE_CONNECTIONS) pool.push(database);
    else database.close();
  }

  private connect(): Database {
    if (this.inode !== inodeOf(this.file)) this.close();
    const idle = this.idle.pop();
    if (idle) return idle;
    if (!existsSync(this.file)) {
      this.home.register(this.record);
      tidyCaches(this.home, this.record);
    }
    const database = new Database(this.file, BUSY_TIMEOUT_MS);
    this.inode = inodeOf(this.file);
    try {
      database.exec('PRAGMA page_size = 8192');
      database.useWriteAheadLog();
      database.exec(`PRAGMA journal_size_limit = ${LOG_LIMIT_BYTES}; PRAGMA cache_size = -16384`);
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  }
}
