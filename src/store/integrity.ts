import { existsSync } from 'node:fs';
import { Database, isDamage } from './sqlite.ts';

/** Reads the whole file. One that is absent is sound. */
export function isDatabaseSound(file: string): boolean {
  if (!existsSync(file)) return true;
  let database: Database | undefined;
  try {
    database = new Database(file, 1_000, { readOnly: true });
    return database.column<string>('PRAGMA quick_check(1)')[0] === 'ok';
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  } finally {
    try {
      database?.close();
    } catch {
      // Closing a damaged file reports the damage again.
    }
  }
}
