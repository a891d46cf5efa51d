// One SQLite API over two drivers. Use it on the main thread only: ending a worker mid-query aborts the process.
import { setTimeout as sleep } from 'node:timers/promises';
import { getOrAdd } from '../model/collections.ts';
import { systemCode } from '../model/errors.ts';
import { type Connection, type Driver, loadDriver, type SqlValue, type Statement } from './driver.ts';

export type { SqlValue };

const LOCK_POLL_MS = 25;
const MAX_CACHED_STATEMENTS = 400;
let driver: Driver | undefined;

export class Database {
  private readonly connection: Connection;
  private readonly statements = new Map<string, Statement>();

  constructor(file: string, busyTimeoutMs = 5_000, { readOnly = false } = {}) {
    driver ??= loadDriver();
    this.connection = new driver(file, { readOnly });
    this.exec(`PRAGMA busy_timeout = ${busyTimeoutMs}`);
  }

  exec(sql: string): void {
    this.connection.exec(sql);
  }

  /** Adds an SQL function, which takes as many arguments as `implementation` declares. */
  define(name: string, implementation: (...values: SqlValue[]) => SqlValue): void {
    this.connection.function(name, implementation);
  }

  /** Switching a new file over is the one step for which SQLite does not wait its turn. */
  useWriteAheadLog(): void {
    for (let attempt = 1; ; attempt++) {
      try {
        this.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
        return;
      } catch (error) {
        if (!isBusy(error) || attempt === 100) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      }
    }
  }

  /** Returns the last inserted row's id. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.writing(sql).run(...values).lastInsertRowid);
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: SqlValue[]): Value[] {
    return this.all<Record<string, Value>>(sql, ...values).map((row) => Object.values(row)[0] as Value);
  }

  /** These columns of each row. A driver builds a wide row several times more slowly than JSON does. */
  tuples<Row extends unknown[]>(columns: string, sql: string, ...values: SqlValue[]): Row[] {
    const statement = this.cached(sql + columns, () =>
      this.connection.prepare(`SELECT json_array(${columns}) AS tuple FROM (${sql})`),
    );
    return (statement.all(...values) as { tuple: string }[]).map(({ tuple }) => JSON.parse(tuple));
  }

  /**
   * Inserts rows, given one after another in `values`, many to a statement. A failure must roll the transaction back:
   * a statement that could be undone alone would be journalled, and would make FTS5 write out all that it has pending.
   */
  insert(target: string, width: number, values: readonly SqlValue[]): void {
    let done = 0;
    for (const rows of [64, 8, 1]) {
      const size = rows * width;
      if (values.length - done < size) continue;
      const statement = this.writing(
        `${rows} ${target}`,
        () => `INSERT OR FAIL INTO ${target} VALUES ${Array(rows).fill(`(${Array(width).fill('?')})`)}`,
      );
      for (; values.length - done >= size; done += size) statement.run(...values.slice(done, done + size));
    }
  }

  /** Begins a write transaction, waiting for its turn without holding up the thread. The busy timeout must be 0. */
  async lock(signal?: AbortSignal, onBlocked?: () => void): Promise<void> {
    for (;;) {
      try {
        this.exec('BEGIN IMMEDIATE');
        return;
      } catch (error) {
        if (!isBusy(error)) throw error;
      }
      onBlocked?.();
      await sleep(LOCK_POLL_MS, undefined, { signal });
    }
  }

  transaction(work: () => void): void {
    this.exec('BEGIN IMMEDIATE');
    try {
      work();
      this.exec('COMMIT');
    } catch (error) {
      this.rollBack();
      throw error;
    }
  }

  get version(): number {
    return this.column<number>('PRAGMA user_version')[0] ?? 0;
  }

  /**
   * Step n takes the file from version n to n + 1. Add steps; never change one that has been released.
   * False, with nothing touched, if a newer release wrote the file.
   */
  migrate(steps: readonly string[]): boolean {
    if (this.version >= steps.length) return this.version === steps.length;
    this.transaction(() => {
      // Read again under the lock, since another process may have got there first.
      for (let next = this.version; next < steps.length; next++)
        this.exec(`${steps[next]}; PRAGMA user_version = ${next + 1}`);
    });
    return this.version === steps.length;
  }

  /** Ends the transaction, if one is open. A failed statement may have ended it already. */
  rollBack(): void {
    try {
      this.exec('ROLLBACK');
    } catch {
      // There was none.
    }
  }

  /** The fallback driver lets go only when its statements are collected, so locks and memory are given up first. */
  close(): void {
    this.rollBack();
    try {
      this.exec('PRAGMA shrink_memory');
    } finally {
      this.statements.clear();
      this.connection.close();
    }
  }

  /** FTS5 inserts rows of its own with ids past 2^53, and Node's driver throws rather than round the last such id. */
  private writing(key: string, sqlOf?: () => string): Statement {
    return this.cached(key, () => {
      const statement = this.connection.prepare(sqlOf?.() ?? key);
      statement.setReadBigInts(true);
      return statement;
    });
  }

  private statement(sql: string): Statement {
    return this.cached(sql, () => this.connection.prepare(sql));
  }

  private cached(key: string, prepare: () => Statement): Statement {
    if (this.statements.size > MAX_CACHED_STATEMENTS) this.statements.clear();
    return getOrAdd(this.statements, key, prepare);
  }
}

/** The fallback driver gives some errors only SQLite's standard message. */
const CODES_BY_MESSAGE: [RegExp, number][] = [
  [/database( table)? is locked/, 5],
  [/readonly database/, 8],
  [/disk I\/O error/, 10],
  [/malformed|corrupt|vtable constructor failed|invalid fts5 file format/, 11],
  [/disk is full/, 13],
  [/unable to open database/, 14],
  [/not a database/, 26],
];

/** SQLite's primary result code, if the error is SQLite's. */
function resultCode(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  const { errcode, sqliteCode } = error as { errcode?: number; sqliteCode?: number };
  const code = errcode ?? sqliteCode;
  if (code !== undefined && code !== 1) return code & 0xff;
  if (code === undefined && !systemCode(error)?.includes('SQLITE')) return undefined;
  return CODES_BY_MESSAGE.find(([message]) => message.test(error.message))?.[1];
}

export function isBusy(error: unknown): boolean {
  return [5, 6, 15].includes(resultCode(error) ?? 0);
}

/** Stored bytes that do not decode. */
export class DamagedIndex extends Error {}

/** A file that was cut short under an open connection shows as an I/O error, so a rebuild is worth one try for that too. */
export function isDamage(error: unknown): boolean {
  return error instanceof DamagedIndex || [10, 11, 26].includes(resultCode(error) ?? 0);
}

/** Read-only, an I/O error, a full disk, or a file that cannot be opened. */
export function isStorageFailure(error: unknown): boolean {
  return [3, 8, 10, 13, 14].includes(resultCode(error) ?? 0);
}
