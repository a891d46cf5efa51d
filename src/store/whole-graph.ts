// Bulk reads, for questions about the whole project at once.
import { at } from '../model/collections.ts';
import { Flag, ROLES, type Role, USE_ROLES } from '../model/facts.ts';
import type { IndexedFile } from './catalog.ts';
import type { IndexedReference, IndexedSymbol } from './rows.ts';
import { keyRange, SLOTS_PER_FILE } from './schema.ts';
import type { Snapshot } from './snapshot.ts';

const ROLE_SLOTS = 16;

/** The symbols of every source file, without settings and sections. */
export function codeSymbols(index: Snapshot): IndexedSymbol[] {
  return index.selectSymbols(
    `SELECT symbols.* FROM files CROSS JOIN symbols
     WHERE corpus = 'code' AND key BETWEEN id * ${SLOTS_PER_FILE} AND (id + 1) * ${SLOTS_PER_FILE} - 1`,
  );
}

/** Visits each distinct bound edge. They leave SQLite packed, since a row apiece costs several times more. */
export function forEachEdge(index: Snapshot, visit: (from: number, to: number, role: Role) => void): void {
  const sql = `SELECT from_key AS source, json_group_array(DISTINCT to_key * ${ROLE_SLOTS} + role) AS edges
    FROM refs WHERE +to_key IS NOT NULL GROUP BY from_key`;
  for (const { source, edges } of index.database.all<{ source: number; edges: string }>(sql)) {
    for (const edge of JSON.parse(edges) as number[])
      visit(source, Math.floor(edge / ROLE_SLOTS), at(ROLES, edge % ROLE_SLOTS));
  }
}

/** The target of each bound reference that leaves the file, outside its inline tests. */
export function targetsBeyond(index: Snapshot, { id }: IndexedFile): { imported: number[]; used: number[] } {
  const isImport = `role = ${ROLES.indexOf('import')}`;
  const sql = `SELECT json_object('imported', json_group_array(to_key) FILTER (WHERE ${isImport}),
      'used', json_group_array(to_key) FILTER (WHERE NOT ${isImport}))
    FROM refs WHERE from_key BETWEEN ? AND ? AND +to_key NOT BETWEEN ? AND ? AND role < ${USE_ROLES.length}
      AND +from_key NOT IN (SELECT key FROM symbols WHERE key BETWEEN ? AND ? AND flags & ${Flag.Test})`;
  const range = keyRange(id);
  return JSON.parse(at(index.database.column<string>(sql, ...range, ...range, ...range), 0));
}

/** The members that a supertype outside the project may declare too. */
export function openOverrides(index: Snapshot): Set<number> {
  const sql = 'SELECT from_key FROM refs WHERE role = ? AND to_key IS NULL';
  return new Set(index.database.column<number>(sql, ROLES.indexOf('overrides')));
}

/** The members that are declared apart from their types, each with its type. */
export function detachedMembers(index: Snapshot): Map<number, number> {
  const sql = 'SELECT from_key AS member, to_key AS owner FROM refs WHERE role = ? AND +to_key IS NOT NULL';
  const rows = index.database.all<{ member: number; owner: number }>(sql, ROLES.indexOf('belongs'));
  return new Map(rows.map(({ member, owner }) => [member, owner]));
}

/** Whether another file is bound to the file or to a symbol in it. */
export function isReferredTo(index: Snapshot, { id }: IndexedFile, { byTests }: { byTests: boolean }): boolean {
  const sql = `SELECT 1 FROM refs INDEXED BY refs_by_target CROSS JOIN files ON files.id = from_key / ${SLOTS_PER_FILE}
    WHERE to_key BETWEEN ? AND ? AND files.id != ? AND is_test <= ? LIMIT 1`;
  return index.database.get(sql, ...keyRange(id), id, Number(byTests)) !== undefined;
}

/** A file's references with these names, and all its imports. */
export function referencesNamed(index: Snapshot, { id }: IndexedFile, names: Iterable<string>): IndexedReference[] {
  const sql = `SELECT * FROM refs WHERE from_key BETWEEN ? AND ?
    AND (role = ${ROLES.indexOf('import')} OR +name IN (SELECT value FROM json_each(?)))`;
  return index.selectReferences(sql, ...keyRange(id), JSON.stringify([...names]));
}

/** The bound references that lead into a set of files from outside it, or out of it. */
export function referencesAcross(
  index: Snapshot,
  files: readonly IndexedFile[],
  direction: 'inbound' | 'outbound',
): IndexedReference[] {
  const [near, far] = direction === 'inbound' ? ['to_key', 'from_key'] : ['from_key', 'to_key'];
  const sql = `SELECT refs.* FROM json_each(?) AS inside CROSS JOIN refs
    WHERE ${near} BETWEEN inside.value * ${SLOTS_PER_FILE} AND (inside.value + 1) * ${SLOTS_PER_FILE} - 1
      AND ${far} / ${SLOTS_PER_FILE} NOT IN (SELECT value FROM json_each(?))`;
  const ids = JSON.stringify(files.map(({ id }) => id));
  return index.selectReferences(sql, ids, ids).filter(({ to }) => to !== undefined);
}

/** A file's imports that lead to no project symbol. */
export function unboundImports(index: Snapshot, { id }: IndexedFile): IndexedReference[] {
  const sql = 'SELECT * FROM refs WHERE from_key BETWEEN ? AND ? AND role = ? AND +to_key IS NULL';
  return index.selectReferences(sql, ...keyRange(id), ROLES.indexOf('import'));
}
