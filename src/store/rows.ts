// Symbols and references as the rest of Sextant sees them.
import { EVIDENCE, type Evidence } from '../model/binding.ts';
import { at } from '../model/collections.ts';
import { Flag, KINDS, ROLES, type Role } from '../model/facts.ts';
import { type SymbolName, symbolId } from '../model/symbol-id.ts';
import type { Catalog, IndexedFile } from './catalog.ts';

interface SymbolFields extends SymbolName {
  name: string;
  flags: number;
  startLine: number;
  endLine: number;
  /** Offsets into the text that the index holds for the file. */
  start: number;
  end: number;
  nameStart: number;
  docStart: number | undefined;
  signature: string;
  branches: number;
}

export interface SymbolDraft extends SymbolFields {
  /** Declaration indexes, of itself and of the nearest enclosing symbol. */
  index: number;
  parent: number;
  /** What search finds it by: its name, its path and enclosing names, its comment and signature, and its own code. */
  words: [name: string, scope: string, header: string, body: string];
}

export interface IndexedSymbol extends SymbolFields {
  key: number;
  id: string;
  file: IndexedFile;
  /** Undefined only for a file's own Module. */
  parentKey: number | undefined;
  isTest: boolean;
}

export interface IndexedReference {
  file: IndexedFile;
  from: number;
  to: number | undefined;
  role: Role;
  evidence: Evidence;
  name: string;
  /** Both 0 for a relation that has no site. */
  line: number;
  column: number;
}

export const SYMBOL_COLUMNS = `key, name, qualified_name, suffix, kind, flags, parent_key, start_line, end_line,
  start_offset, end_offset, name_offset, doc_offset, signature, branches`;

export type SymbolRow = [
  key: number,
  name: string,
  qualifiedName: string,
  suffix: string,
  kind: number,
  flags: number,
  parentKey: number | null,
  startLine: number,
  endLine: number,
  start: number,
  end: number,
  nameStart: number,
  docStart: number | null,
  signature: string,
  branches: number,
];

export const REFERENCE_COLUMNS = 'from_key, to_key, role, evidence, name, line, col';

export type ReferenceRow = [
  from: number,
  to: number | null,
  role: number,
  evidence: number,
  name: string,
  line: number,
  column: number,
];

export function toSymbol(row: SymbolRow, catalog: Catalog): IndexedSymbol {
  const [key, name, qualifiedName, suffix, kindCode, flags, parentKey, startLine, endLine, start, end] = row;
  const file = catalog.fileOf(key);
  const kind = at(KINDS, kindCode);
  return {
    key,
    id: symbolId(file.path, { qualifiedName, suffix, kind }),
    name,
    qualifiedName,
    suffix,
    kind,
    file,
    flags,
    parentKey: parentKey ?? undefined,
    isTest: file.isTest || (flags & Flag.Test) !== 0,
    startLine,
    endLine,
    start,
    end,
    nameStart: row[11],
    docStart: row[12] ?? undefined,
    signature: row[13],
    branches: row[14],
  };
}

export function toReference(
  [from, to, role, evidence, name, line, column]: ReferenceRow,
  catalog: Catalog,
): IndexedReference {
  const file = catalog.fileOf(from);
  return {
    file,
    from,
    to: to ?? undefined,
    role: at(ROLES, role),
    evidence: at(EVIDENCE, evidence),
    name,
    line,
    column,
  };
}
