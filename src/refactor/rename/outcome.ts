// What a planned rename comes to, and how it becomes a plan.
import { MAX_NAME_LENGTH } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTopLevel, ownerOf } from '../../graph/symbols.ts';
import type { Renaming } from '../../model/compiling.ts';
import { type EditPlan, refusal } from '../../model/edit-plan.ts';
import { SextantError } from '../../model/errors.ts';
import { isWithin } from '../../model/paths.ts';
import type { Rename, RenameRules } from '../../model/renaming.ts';
import { quote } from '../../model/text.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Site } from './graph-edits.ts';

export interface PlannedRename extends Renaming {
  rename: Rename;
  /** Every declaration that takes the new name. Empty for a local. */
  family: IndexedSymbol[];
  /** The compiler that gave edits, if one did. */
  compiler: string | undefined;
  /** Sites that may mean the symbol, and are left alone. */
  unproven: Site[];
  /** Sentences on what else could not be ruled out. */
  doubts: string[];
}

export function renameOf({ index }: Graph, symbol: IndexedSymbol, newName: string): Rename {
  const { kind, flags, name, file } = symbol;
  const owner = ownerOf(index, symbol);
  const facts = { kind, flags, isTopLevel: isTopLevel(symbol), ownerKind: owner?.kind, ownerName: owner?.name };
  return { oldName: name, newName, path: file.path, symbol: facts };
}

/** `users` are the files that the rename would edit. */
export function checkNewName(rules: RenameRules | undefined, rename: Rename, users: readonly string[]): void {
  const { oldName, newName } = rename;
  const invalid = (why: string): Error =>
    new SextantError('invalid_argument', `${quote(newName)} ${why}. Choose another \`newName\`.`, {
      reason: 'invalid_name',
    });
  if (newName === oldName) throw refusal('no_change', `It is already called ${oldName}.`);
  if (newName.length > MAX_NAME_LENGTH) throw invalid(`is over ${MAX_NAME_LENGTH} characters`);
  if (!(rules?.identifier ?? /^[^\s"`(){}[\],;]+$/u).test(newName)) throw invalid('is not a valid identifier');
  if (rules?.keywords.has(newName)) throw invalid('is a keyword');
  const objection = rules?.objection?.(rename, users);
  if (objection !== undefined) throw refusal('conflict', objection);
}

export function fillPlan({ index }: Graph, plan: EditPlan, { replacements, moves }: Renaming): void {
  for (const { path, start, end, text } of replacements) plan.replace(path, start, end, text);
  for (const { from, to } of moves) {
    const inside = index.file(from) ? [from] : index.files().flatMap(({ path }) => (isWithin(path, from) ? path : []));
    for (const path of inside) plan.move(path, to + path.slice(from.length));
  }
}
