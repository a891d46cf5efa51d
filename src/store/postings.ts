// The search tables read term by term, for a ranker that does its own scoring.
import { wordsOf } from '../model/words.ts';
import type { IndexedSymbol } from './rows.ts';
import type { Snapshot } from './snapshot.ts';
import { Database } from './sqlite.ts';

/** The order of the search tables' columns. */
export const COLUMN = { name: 0, scope: 1, header: 2, body: 3 } as const;

let scratch: Database | undefined;

/** Each word as the index stores it. SQLite does the stemming, so that the two cannot disagree. */
export function stemsOf(words: Iterable<string>): Map<string, string> {
  if (!scratch) {
    scratch = new Database(':memory:');
    scratch.exec(`CREATE VIRTUAL TABLE words USING fts5(word, content='', tokenize='porter unicode61');
      CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)`);
  }
  const distinct = [...new Set(words)];
  scratch.exec('BEGIN');
  try {
    scratch.run('INSERT INTO words (rowid, word) SELECT key, value FROM json_each(?)', JSON.stringify(distinct));
    const [pairs = '[]'] = scratch.column<string>('SELECT json_group_array(json_array(doc, term)) FROM stems');
    return new Map(
      (JSON.parse(pairs) as [number, string][]).map(([position, stem]) => [distinct[position] ?? '', stem]),
    );
  } finally {
    scratch.exec('ROLLBACK');
  }
}

export class Postings {
  constructor(private readonly index: Snapshot) {
    index.database.exec(`CREATE VIRTUAL TABLE IF NOT EXISTS temp.code_terms USING fts5vocab(main, code_words, row);
      CREATE VIRTUAL TABLE IF NOT EXISTS temp.code_instances USING fts5vocab(main, code_words, instance)`);
  }

  symbolCount(): number {
    return this.index.database.column<number>('SELECT count(*) FROM code_words_docsize')[0] ?? 0;
  }

  /** How many symbols have the stem. */
  frequency(stem: string): number {
    return this.index.database.column<number>('SELECT doc FROM code_terms WHERE term = ?', stem)[0] ?? 0;
  }

  /** `key * 4 + column` for each occurrence, in key order. */
  occurrences(stem: string): number[] {
    const column = "CASE col WHEN 'body' THEN 3 WHEN 'header' THEN 2 WHEN 'scope' THEN 1 ELSE 0 END";
    return this.list(`SELECT json_group_array(doc * 4 + ${column}) FROM code_instances WHERE term = ?`, stem);
  }

  /** The symbols whose own text has these words in a row. */
  withPhrase(phrase: string, most: number): number[] {
    const sql = 'SELECT json_group_array(rowid) FROM (SELECT rowid FROM code_words WHERE code_words MATCH ? LIMIT ?)';
    return this.list(sql, `{header body}: "${wordsOf(phrase).join(' ')}"`, most);
  }

  /** Each symbol, with the number of words that are indexed for it. */
  measured(keys: Iterable<number>): { symbol: IndexedSymbol; words: number }[] {
    const list = JSON.stringify([...keys]);
    const sizes = this.index.database.all<{ id: number; sz: Uint8Array }>(
      'SELECT id, sz FROM code_words_docsize WHERE id IN (SELECT value FROM json_each(?))',
      list,
    );
    const words = new Map(sizes.map(({ id, sz }) => [id, sumOfVarints(sz)]));
    const symbols = this.index.selectSymbols(
      'SELECT * FROM symbols WHERE key IN (SELECT value FROM json_each(?))',
      list,
    );
    return symbols.map((symbol) => ({ symbol, words: words.get(symbol.key) ?? 0 }));
  }

  /** The number of bound references to each symbol, counted no further than `most`. */
  referenceCounts(keys: readonly number[], most: number): number[] {
    const count = 'SELECT count(*) FROM (SELECT 1 FROM refs WHERE to_key = wanted.value LIMIT ?)';
    return this.list(`SELECT json_group_array((${count})) FROM json_each(?) AS wanted`, most, JSON.stringify(keys));
  }

  private list(sql: string, ...values: (string | number)[]): number[] {
    return JSON.parse(this.index.database.column<string>(sql, ...values)[0] ?? '[]');
  }
}

function sumOfVarints(bytes: Uint8Array): number {
  let [sum, value] = [0, 0];
  for (const byte of bytes) {
    value = value * 128 + (byte & 127);
    if (byte >= 128) continue;
    sum += value;
    value = 0;
  }
  return sum;
}
