// Runs a query against the generation that a call has open.
import { LANGUAGES } from '../../languages/registry.ts';
import { at, uniqueBy } from '../../model/collections.ts';
import { SextantError } from '../../model/errors.ts';
import { EDGE_KINDS, QueryError } from '../../model/query.ts';
import { type CompiledQuery, compileQuery } from '../../store/query/compile.ts';
import { MAX_DOUBTS } from '../../store/query/doubts.ts';
import type { Type } from '../../store/query/scope.ts';
import type { QueryRequest } from '../../store/query/session.ts';
import { type IndexedReference, toReference } from '../../store/rows.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import { DamagedIndex } from '../../store/sqlite.ts';
import { couldName, placeOf } from '../accounting.ts';
import type { Graph } from '../graph.ts';
import { derive } from './derived.ts';
import { parseQuery } from './parse.ts';
import { runInChild } from './runner.ts';

export type Cell = string | number | boolean | null | Cell[];

export interface QueryResult {
  columns: string[];
  rows: Cell[][];
  total: number;
  /** Unproven sites that could add an edge which the query looks at. */
  doubts: IndexedReference[];
  hasMoreDoubts: boolean;
}

export function prepareQuery(text: string): CompiledQuery {
  return compileQuery(
    parseQuery(text),
    LANGUAGES.map(({ name }) => name),
  );
}

function decode(index: Snapshot, value: unknown, type: Type): Cell {
  if (value === null) return null;
  if (typeof type === 'object')
    return JSON.parse(String(value)).map((item: unknown) => decode(index, item, type.listOf));
  if (type === 'boolean') return value === 1;
  if (type === 'node') return index.symbol(Number(value)).id;
  if (type !== 'edge') return value as Cell;
  const [from, to, kind] = JSON.parse(String(value));
  return `${index.symbol(from).id} ${at(EDGE_KINDS, kind)} ${index.symbol(to).id}`;
}

/** Undefined if the index in `file` has moved on from the graph's generation. */
export async function runQuery(
  graph: Graph,
  file: string,
  query: CompiledQuery,
  deadlineMs: number,
): Promise<QueryResult | undefined> {
  const { index, signal } = graph;
  const request: QueryRequest = { file, generation: index.catalog.generation, query, derived: {} };
  let reply = await runInChild(request, deadlineMs, signal);
  if (reply.status === 'lacking') {
    for (const name of query.derived) request.derived[name] = await derive(graph, name);
    reply = await runInChild(request, deadlineMs, signal);
  }
  if (reply.status === 'damaged') throw new DamagedIndex(reply.message);
  if (reply.status === 'too_big')
    throw new QueryError(0, `The query is beyond what SQLite can run (${reply.message}). Simplify it.`);
  if (reply.status === 'failed')
    throw new SextantError('internal', `The query failed: ${reply.message}. This is a bug.`);
  if (reply.status !== 'done') return undefined;
  const doubts = reply.doubts.flat().flatMap(([candidate, ...row]) => {
    const site = toReference(row, index.catalog);
    return couldName(site, index.symbol(candidate)) ? site : [];
  });
  return {
    columns: query.columns.map(({ name }) => name),
    rows: reply.rows.map((row) => query.columns.map(({ type }, column) => decode(index, row[column], type))),
    total: reply.total,
    doubts: uniqueBy(doubts, placeOf),
    hasMoreDoubts: reply.doubts.some(({ length }) => length === MAX_DOUBTS),
  };
}
