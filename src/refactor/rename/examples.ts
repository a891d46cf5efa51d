// Examples in documentation that the language's tests compile or run. No compiler that Sextant runs reads them.
import type { Graph } from '../../graph/graph.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Replacement } from '../../model/compiling.ts';
import { baseName } from '../../model/paths.ts';
import type { Rename, RenameRules } from '../../model/renaming.ts';
import { linesOf } from '../engine/file-text.ts';
import { covers } from './compiler-edits.ts';
import { filesMentioning, mentionsIn } from './mentions.ts';

/** A sentence for each file whose examples may use the symbol. */
export async function exampleDoubts(
  graph: Graph,
  { examples }: RenameRules,
  rename: Rename,
  edits: readonly Replacement[],
  verb: string,
): Promise<string[]> {
  if (!examples) return [];
  const language = graph.index.file(rename.path)?.language;
  const isIncluded = async (path: string): Promise<boolean> =>
    examples.includes !== undefined &&
    (await filesMentioning(graph, baseName(path))).some(
      (file) => file.language === language && examples.includes?.(linesOf(graph, file).text, file.path, path),
    );
  const doubts: string[] = [];
  for (const file of await filesMentioning(graph, rename.oldName)) {
    if (file.language !== language && !(file.corpus === 'docs' && (await isIncluded(file.path)))) continue;
    const lines = linesOf(graph, file);
    const uses = (await mentionsIn(graph, file, rename.oldName)).filter(
      ({ start, medium }) =>
        medium !== 'code' &&
        !edits.some((edit) => edit.path === file.path && covers(edit, start)) &&
        examples.mayUse({ source: lines.text, start, end: start + rename.oldName.length }, file.path, rename),
    );
    const numbers = uniqueBy(
      uses.map(({ start }) => lines.lineAt(start)),
      String,
    );
    if (numbers.length > 0)
      doubts.push(
        `${verb} ${rename.oldName} at ${file.path}:${numbers.join(', ')} if it means this one: it is in a doc test.`,
      );
  }
  return doubts;
}
