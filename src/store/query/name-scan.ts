// Finds symbols by part of a name. No index can, and a list in memory is searched ten times faster than the table.
import type { Database, SqlValue } from '../sqlite.ts';

export const SCANNED_COLUMNS = ['name', 'qualified_name'] as const;
export type ScannedColumn = (typeof SCANNED_COLUMNS)[number];

/** For one generation of the index. It adds the SQL function `keys_with(column, text)`, which gives a JSON array. */
export class NameScan {
  private readonly lists = new Map<SqlValue, [keys: number[], names: string[]]>();

  constructor(private readonly database: Database) {
    database.define('keys_with', (column, text) => {
      const [keys = [], names = []] = this.lists.get(column) ?? [];
      const part = String(text);
      return JSON.stringify(keys.filter((_, position) => names[position]?.includes(part)));
    });
  }

  /** Call it before a statement that scans the column. */
  load(column: ScannedColumn): void {
    if (this.lists.has(column)) return;
    const sql = `SELECT json_array(json_group_array(key), json_group_array(${column})) FROM symbols`;
    this.lists.set(column, JSON.parse(this.database.column<string>(sql)[0] ?? '[]'));
  }
}
