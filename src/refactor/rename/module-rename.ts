// Renames a module that is a file, by moving the file.
import { isFileModule } from '../../graph/symbols.ts';
import { renameRulesFor } from '../../languages/renaming.ts';
import { refusal } from '../../model/edit-plan.ts';
import { baseName } from '../../model/paths.ts';
import type { Workbench } from '../engine/verify.ts';
import { viewOf } from '../move/context.ts';
import { type FileMove, planFileMove } from '../move/move-file.ts';
import type { Located } from './locate.ts';
import { checkNewName } from './outcome.ts';

/** Undefined unless what was found is a file, or the name of one, in a language that knows modules by their file. */
export async function planModuleRename(
  bench: Workbench,
  found: Located,
  newName: string,
): Promise<FileMove | undefined> {
  const { index } = bench.graph;
  const named =
    'symbol' in found
      ? [found.symbol]
      : found.candidates.flatMap(({ references }) =>
          references.flatMap(({ to }) => (to === undefined ? [] : index.symbol(to))),
        );
  const moves = new Map<string, string>();
  for (const { file } of named.filter(isFileModule)) {
    const rules = await renameRulesFor(file.language);
    const move = rules?.moduleMove?.(file.path, newName);
    const oldName = baseName(move?.from ?? '').replace(/\.\w+$/, '');
    if (!move || ('name' in found && found.name !== oldName)) continue;
    checkNewName(rules, { oldName, newName, path: file.path }, []);
    moves.set(move.from, move.to);
  }
  if (moves.size > 1)
    throw refusal(
      'ambiguous',
      `Several modules have that name: ${[...moves.keys()].join(', ')}. Use move_file on one.`,
      { candidates: [...moves.keys()] },
    );
  const [[from, to] = []] = moves;
  if (from === undefined || to === undefined) return undefined;
  // The move would go into a folder that exists.
  if (viewOf(bench).hasDirectory(to)) throw refusal('conflict', `${to} already exists.`);
  return planFileMove(bench, from, to);
}
