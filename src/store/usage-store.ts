// What calls cost and saved. This is user data: it is versioned, and never rebuilt or discarded.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, SextantError } from '../model/errors.ts';
import type { Home } from './home.ts';
import { KeptDatabase } from './kept-database.ts';
import { Database } from './sqlite.ts';

export interface CallRecord {
  tool: string;
  /** The project's root, or empty. */
  project: string;
  failed: boolean;
  tokensUsed: number;
  tokensSaved: number;
  latencyMs: number;
}

/** The sums for one tool on one day, among calls whose latency is within a factor of two. */
export interface UsageRow {
  /** In UTC, as `2026-01-31`. Empty for what was folded together to bound the file. */
  day: string;
  tool: string;
  latency_bucket: number;
  calls: number;
  errors: number;
  tokens_used: number;
  tokens_saved: number;
  latency_ms: number;
}

const MIGRATIONS = [
  `CREATE TABLE calls (
     day TEXT NOT NULL, project TEXT NOT NULL, tool TEXT NOT NULL, latency_bucket INTEGER NOT NULL,
     calls INTEGER NOT NULL, errors INTEGER NOT NULL, tokens_used INTEGER NOT NULL, tokens_saved INTEGER NOT NULL, latency_ms REAL NOT NULL,
     PRIMARY KEY (day, project, tool, latency_bucket)
   ) WITHOUT ROWID`,
];

export const USAGE_VERSION = MIGRATIONS.length;
export const MAX_USAGE_ROWS = 50_000;

const MEASURES = ['calls', 'errors', 'tokens_used', 'tokens_saved', 'latency_ms'];
const SUMS = MEASURES.map((name) => `sum(${name}) AS ${name}`).join(', ');
const OR_ADD = `ON CONFLICT DO UPDATE SET ${MEASURES.map((name) => `${name} = ${name} + excluded.${name}`).join(', ')}`;

export class UsageStore {
  private readonly kept: KeptDatabase;

  constructor(home: Home) {
    this.kept = new KeptDatabase(join(home.path, 'usage.db'), connect);
  }

  record({ tool, project, failed, tokensUsed, tokensSaved, latencyMs }: CallRecord): void {
    const database = this.kept.get();
    if (!database.migrate(MIGRATIONS)) return;
    const [calls] = database.column<number>(
      `INSERT INTO calls VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?) ${OR_ADD} RETURNING calls`,
      ...[new Date().toISOString().slice(0, 10), project, tool, Math.ceil(Math.log2(Math.max(1, latencyMs)))],
      ...[Number(failed), tokensUsed, tokensSaved, latencyMs],
    );
    if (calls === 1) foldOldest(database);
  }

  /** Oldest first, and summed over the projects, which by default are all. Empty if a newer release wrote the file. */
  rows(projects?: readonly string[]): UsageRow[] {
    const sql = `SELECT day, tool, latency_bucket, ${SUMS} FROM calls
      WHERE ?1 = 'null' OR project IN (SELECT value FROM json_each(?1)) GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`;
    try {
      const database = this.kept.get();
      return database.migrate(MIGRATIONS) ? database.all(sql, JSON.stringify(projects ?? null)) : [];
    } catch (error) {
      throw new SextantError(
        'storage',
        `Cannot read the usage history in ${this.kept.file}: ${messageOf(error)}. Restore the file, or move it away to start afresh.`,
      );
    }
  }

  isFromNewerRelease(): boolean {
    try {
      return this.kept.get().version > USAGE_VERSION;
    } catch {
      return false;
    }
  }

  close(): void {
    this.kept.close();
  }
}

function connect(file: string): Database {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const database = new Database(file, 1_000);
  try {
    if (database.version <= USAGE_VERSION) database.useWriteAheadLog();
    database.exec('PRAGMA wal_autocheckpoint = 32; PRAGMA journal_size_limit = 131072');
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Past the limit, the oldest fifth lose their day and project. Every call still counts in the all-time totals. */
function foldOldest(database: Database): void {
  if ((database.column<number>('SELECT count(*) FROM calls')[0] ?? 0) <= MAX_USAGE_ROWS) return;
  const oldest = `(day, project) IN (SELECT day, project FROM calls WHERE day > '' ORDER BY 1, 2 LIMIT ${MAX_USAGE_ROWS / 5})`;
  database.transaction(() => {
    database.run(
      `INSERT INTO calls SELECT '', '', tool, latency_bucket, ${SUMS} FROM calls WHERE ${oldest} GROUP BY 3, 4 ${OR_ADD}`,
    );
    database.run(`DELETE FROM calls WHERE ${oldest}`);
  });
}
