import { ROLES } from '../model/facts.ts';
import type { IndexedReference } from './rows.ts';
import type { Snapshot } from './snapshot.ts';

/** Every import that leads to nothing in the project. No index covers these, so it reads all references. */
export function allUnboundImports(index: Snapshot): IndexedReference[] {
  return index.selectReferences('SELECT * FROM refs WHERE role = ? AND +to_key IS NULL', ROLES.indexOf('import'));
}
