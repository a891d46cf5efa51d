// Runs compiled queries on a connection of its own, and only ever on the generation that was asked for.
import { existsSync } from 'node:fs';
import { messageOf } from '../../model/errors.ts';
import { readMeta } from '../catalog.ts';
import { REFERENCE_COLUMNS, type ReferenceRow } from '../rows.ts';
import { Database, isDamage } from '../sqlite.ts';
import type { CompiledQuery } from './compile.ts';
import { NameScan } from './name-scan.ts';
import type { Derived } from './scope.ts';
import { TEXT_FUNCTIONS } from './text-functions.ts';

/** An unproven site, after the symbol that it may mean. */
type Doubt = [candidate: number, ...site: ReferenceRow];

export interface QueryRequest {
  file: string;
  generation: number;
  query: CompiledQuery;
  /** Sent once the session has said that it is `lacking` some. */
  derived: Partial<Record<Derived, [number, number][]>>;
}

export type QueryReply =
  | { status: 'done'; rows: unknown[][]; total: number; doubts: Doubt[][] }
  | { status: 'other_generation' }
  | { status: 'lacking' }
  | { status: 'damaged' | 'too_big' | 'failed'; message: string };

export const MAX_ROWS = 5_000;
const BEYOND_LIMITS =
  /too (?:many|large|big|deep|complex)|at most \d+ tables|overflow|recursion limit|out of memory|is full/i;

export class QuerySession {
  private open: { name: string; database: Database; loaded: Set<string>; scan: NameScan } | undefined;

  answer(request: QueryRequest): QueryReply {
    try {
      return this.run(request);
    } catch (error) {
      this.close();
      const message = messageOf(error);
      return { status: isDamage(error) ? 'damaged' : BEYOND_LIMITS.test(message) ? 'too_big' : 'failed', message };
    } finally {
      this.open?.database.rollBack();
    }
  }

  private run({ file, generation, query, derived }: QueryRequest): QueryReply {
    if (!existsSync(file)) return { status: 'other_generation' };
    const name = `${generation} ${file}`;
    if (this.open?.name !== name) this.close();
    if (!this.open) {
      const database = connect(file);
      this.open = { name, database, loaded: new Set(), scan: new NameScan(database) };
    }
    const { database, loaded, scan } = this.open;
    for (const [table, pairs] of Object.entries(derived)) {
      if (!loaded.has(table)) load(database, `derived_${table}`, pairs);
      loaded.add(table);
    }
    if (query.derived.some((table) => !loaded.has(table))) return { status: 'lacking' };
    database.exec('BEGIN');
    if (readMeta(database, 'generation') !== generation) return { status: 'other_generation' };
    for (const column of query.scanned) scan.load(column);
    const { sql, values } = query.statement;
    const rows = database.all<object>(`SELECT * FROM (${sql}) LIMIT ${MAX_ROWS}`, ...values).map(Object.values);
    if (rows.some((row) => row.some((cell) => typeof cell === 'bigint' || Math.abs(cell) === Infinity)))
      return { status: 'too_big', message: 'a number is too large' };
    const [total = 0] =
      rows.length < MAX_ROWS ? [rows.length] : database.column<number>(`SELECT count(*) FROM (${sql})`, ...values);
    return {
      status: 'done',
      rows,
      total,
      doubts: query.doubts.map((each) =>
        database.tuples<Doubt>(`candidate, ${REFERENCE_COLUMNS}`, each.sql, ...each.values),
      ),
    };
  }

  private close(): void {
    const database = this.open?.database;
    this.open = undefined;
    database?.close();
  }
}

function connect(file: string): Database {
  const database = new Database(file);
  database.exec('PRAGMA cache_size = -65536');
  for (const [name, implementation] of Object.entries(TEXT_FUNCTIONS)) database.define(name, implementation);
  return database;
}

/** A temporary table takes no lock on the index. */
function load(database: Database, table: string, pairs: [number, number][]): void {
  database.exec(`CREATE TEMP TABLE ${table} (from_key INTEGER, to_key INTEGER, PRIMARY KEY (from_key, to_key)) WITHOUT ROWID;
    CREATE INDEX ${table}_by_target ON ${table} (to_key)`);
  database.run(
    `INSERT OR IGNORE INTO ${table} SELECT value ->> 0, value ->> 1 FROM json_each(?)`,
    JSON.stringify(pairs),
  );
}
