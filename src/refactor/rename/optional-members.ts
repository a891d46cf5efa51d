// A value that stops having a type's optional member still fits the type, so a rename of either one adds no error.
// To find such pairs, the compiler is shown the renamed text with each optional member forbidden under its other name.
import type { Graph } from '../../graph/graph.ts';
import { ownerOf } from '../../graph/symbols.ts';
import type { Replacement } from '../../model/compiling.ts';
import { EditPlan } from '../../model/edit-plan.ts';
import type { Rename, RenameRules } from '../../model/renaming.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { Draft } from '../engine/draft.ts';
import type { Workbench } from '../engine/verify.ts';
import { covers } from './compiler-edits.ts';
import { isMember } from './family.ts';
import { filesMentioning, mentionsIn } from './mentions.ts';
import { fillPlan } from './outcome.ts';

const MAX_FILES = 300;

/** A sentence for each place where a value and a type would come to disagree on the name. */
export async function optionalMemberDoubts(
  { graph, inquiry, plan }: Workbench,
  rules: RenameRules | undefined,
  family: readonly IndexedSymbol[],
  { oldName, newName }: Rename,
  replacements: Replacement[],
): Promise<string[]> {
  const { index } = graph;
  const syntax = rules?.optionalMembers;
  if (!syntax || !family.some(isMember)) return [];
  const isRenamed = (file: IndexedFile, start: number): boolean =>
    replacements.some((edit) => edit.path === file.path && covers(edit, start));
  const optional = index.symbolsNamed(oldName).filter((each) => {
    const nameEnd = each.nameStart + oldName.length;
    return (
      isMember(each) &&
      /^(?:Interface|Type)$/.test(ownerOf(index, each)?.kind ?? '') &&
      syntax.mark.test(index.lines(each.file).text.slice(nameEnd, nameEnd + 20))
    );
  });
  if (optional.length === 0) return [];
  const keeping: IndexedFile[] = [];
  for (const file of (await filesMentioning(graph, oldName)).filter(isParsed)) {
    const mentions = await mentionsIn(graph, file, oldName);
    if (mentions.some(({ medium, start }) => medium !== 'comment' && !isRenamed(file, start))) keeping.push(file);
  }
  if (keeping.length === 0) return [];

  const trial = new EditPlan(plan.textOf);
  for (const { file, start, nameStart } of optional)
    trial.insert(file.path, start, syntax.forbid(isRenamed(file, nameStart) ? oldName : newName));
  fillPlan(graph, trial, { replacements, moves: [] });
  const edited = replacements.flatMap(({ path }) => index.file(path) ?? []);
  const paths = withImporters(graph, [...edited, ...keeping]).map(({ path }) => path);
  const { diagnostics } = await inquiry.diagnose(paths, { draft: new Draft(trial).texts(), isThorough: true });
  const places = diagnostics
    .filter(({ message }) => [oldName, newName].some((name) => syntax.isViolation(message, name)))
    .map(({ path, line }) => `${path}:${line}`);
  return [...new Set(places)].map(
    (place) =>
      `Rename the other ${oldName} too: at ${place} a value is given a type in which it is optional, and only one of the two is renamed.`,
  );
}

/** Nearest first. A value may meet a type in a file that names neither's member. */
function withImporters({ index }: Graph, files: readonly IndexedFile[]): IndexedFile[] {
  const found = new Set(files);
  for (const file of found) {
    if (found.size >= MAX_FILES) break;
    for (const site of index.referencesTo(index.moduleOf(file).key)) found.add(site.file);
  }
  return [...found].slice(0, MAX_FILES);
}
