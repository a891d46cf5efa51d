// Links files against the index as it now stands, and stores their bindings.
import { getHeapStatistics } from 'node:v8';
import { linkFile } from '../link/link-file.ts';
import { FamilyLinker } from '../link/linker.ts';
import { compareText, groupBy } from '../model/collections.ts';
import type { IndexedFile } from '../store/catalog.ts';
import type { IndexWriter, ReferenceDraft } from '../store/index-writer.ts';
import { linkSourceOf, rulesOf } from './link-source.ts';
import type { Pacer } from './progress.ts';

const LINKER_WEIGHT = { least: 160_000_000, perFile: 8_000, shareOfHeap: 1 / 8 };

/**
 * A linker that has loaded this much is dropped for a new one, which keeps memory flat. In a larger project
 * the files that everything needs weigh more, and must not be loaded over and over.
 */
function weightLimit(files: number): number {
  const { least, perFile, shareOfHeap } = LINKER_WEIGHT;
  return Math.max(least, Math.min(perFile * files, shareOfHeap * getHeapStatistics().heap_size_limit));
}

export async function relink(writer: IndexWriter, files: readonly IndexedFile[], pacer: Pacer): Promise<void> {
  const contents = writer.contents();
  const source = linkSourceOf(contents);
  const limit = weightLimit(writer.catalog.byPath.size);
  let done = 0;
  // In path order, since neighbours need the same files.
  for (const [rules, family] of groupBy(
    files.toSorted((a, b) => compareText(a.path, b.path)),
    rulesOf,
  )) {
    if (!rules) continue;
    let linker = new FamilyLinker(rules, source);
    for (const file of family) {
      await pacer.step('linking', ++done, files.length);
      if (linker.weight > limit) linker = linker.emptied();
      const { bindings, questions } = linkFile(linker, file.path);
      const references = bindings.map(({ name, line, column, role, evidence, from, target }): ReferenceDraft => {
        const targetFile = target && writer.catalog.byPath.get(target.file.path);
        const to = targetFile && contents.keyOf(targetFile, target.index);
        return { name, line, column, role, evidence, from: contents.keyOf(file, from), to };
      });
      writer.replaceReferences(file, references, questions);
    }
  }
}
