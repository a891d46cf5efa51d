// Which files put something into a shared scope, by the key of the question that finds it.
import type { Database, SqlValue } from './sqlite.ts';

const ROWS_PER_BATCH = 4096;

export function providersOf(database: Database, question: number): number[] {
  return database.column<number>('SELECT file_id FROM provides WHERE question = ?', question);
}

/** A first index's, gathered in memory. Keys are hashes, and a table fills many times faster in their order. */
export class FirstProviders {
  /** A file's id, then a key. Sorting them as 64-bit numbers sorts by key. */
  private pairs = new Int32Array(1024);
  private length = 0;
  private isSorted = true;

  add(fileId: number, questions: Iterable<number>): void {
    for (const question of questions) {
      if (this.length === this.pairs.length) {
        const larger = new Int32Array(2 * this.length);
        larger.set(this.pairs);
        this.pairs = larger;
      }
      this.pairs[this.length++] = fileId;
      this.pairs[this.length++] = question;
      this.isSorted = false;
    }
  }

  of(question: number): number[] {
    const pairs = this.sorted();
    let low = 0;
    for (let high = this.length >> 1; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((pairs[2 * middle + 1] as number) < question) low = middle + 1;
      else high = middle;
    }
    const ids: number[] = [];
    for (let i = 2 * low; i < this.length && pairs[i + 1] === question; i += 2) ids.push(pairs[i] as number);
    return ids;
  }

  writeTo(database: Database): void {
    const pairs = this.sorted();
    for (let start = 0; start < this.length; start += 2 * ROWS_PER_BATCH) {
      const rows: SqlValue[] = Array.from(pairs.subarray(start, Math.min(this.length, start + 2 * ROWS_PER_BATCH)));
      database.insert('provides (file_id, question)', 2, rows);
    }
  }

  private sorted(): Int32Array {
    if (!this.isSorted) new BigInt64Array(this.pairs.buffer, 0, this.length >> 1).sort();
    this.isSorted = true;
    return this.pairs;
  }
}
