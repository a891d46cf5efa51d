import { unpackNumbers } from './blobs.ts';
import type { Catalog, IndexedFile } from './catalog.ts';
import type { Database } from './sqlite.ts';

/** The files whose bindings rest on any of these questions. */
export function askersOf(database: Database, catalog: Catalog, changed: ReadonlySet<number>): IndexedFile[] {
  // Most questions fail this table, which is far cheaper to ask than the set.
  const filter = new Uint8Array(1 << 16);
  for (const question of changed) filter[question & 0xffff] = 1;
  const asksAny = (questions: Int32Array): boolean => {
    for (let i = 0; i < questions.length; i++) {
      const question = questions[i] as number;
      if (filter[question & 0xffff] === 1 && changed.has(question)) return true;
    }
    return false;
  };
  const askers: IndexedFile[] = [];
  const page = 'SELECT file_id, questions FROM links WHERE file_id > ? ORDER BY file_id LIMIT 512';
  for (let after = 0; changed.size > 0; ) {
    const rows = database.all<{ file_id: number; questions: Uint8Array }>(page, after);
    if (rows.length === 0) break;
    for (const { file_id, questions } of rows) {
      after = file_id;
      const file = catalog.byId.get(file_id);
      if (file && asksAny(unpackNumbers(questions))) askers.push(file);
    }
  }
  return askers;
}
