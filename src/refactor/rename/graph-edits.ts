// The edits that the graph calls for, with every same-named site accounted for.

import type { Accounting } from '../../graph/accounting.ts';
import type { Graph } from '../../graph/graph.ts';
import { groupBy, uniqueBy } from '../../model/collections.ts';
import type { Replacement } from '../../model/compiling.ts';
import { type Role, referencesOf } from '../../model/facts.ts';
import type { Rename, RenameRules } from '../../model/renaming.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import type { Finding } from '../engine/link-check.ts';

export interface Site {
  file: IndexedFile;
  start: number;
  /** As the index has it spelled. */
  name: string;
  role: Role;
}

export function siteOf({ index }: Graph, reference: IndexedReference): Site {
  const { file, name, role } = reference;
  return { file, start: index.lines(file).offsetAt(reference), name, role };
}

export function findingAt({ index }: Graph, { file, start }: Pick<Site, 'file' | 'start'>): Finding {
  const line = index.lines(file).lineAt(start);
  return { file_path: file.path, line, message: index.lines(file).line(line).trim() };
}

function declarationOf({ file, nameStart, name }: IndexedSymbol): Site {
  return { file, start: nameStart, name, role: 'declares' };
}

/** The family's declarations, and the sites that the linker or a compiler bound to them. */
export function provenSites(graph: Graph, accounting: Accounting, family: readonly IndexedSymbol[]): Site[] {
  const keys = new Set(family.map(({ key }) => key));
  const bound = family.flatMap(({ key }) => graph.index.referencesTo(key));
  const settled = family
    .flatMap((symbol) => accounting.doubtsAbout(symbol))
    .filter((site) => accounting.settlementOf(site)?.targets.some((key) => keys.has(key)));
  // A variable that holds the symbol has a name of its own, even if it is the same word.
  const spelled = [...bound, ...settled].filter(({ line, evidence }) => line > 0 && evidence !== 'alias');
  return [...family.map(declarationOf), ...spelled.map((site) => siteOf(graph, site))];
}

/** `unplaced` are sites whose text is not the name that the index has for them. */
export function graphEdits(
  graph: Graph,
  rules: RenameRules | undefined,
  sites: readonly Site[],
  rename: Rename,
): { edits: Replacement[]; unplaced: Site[] } {
  const [edits, unplaced]: [Replacement[], Site[]] = [[], []];
  for (const [file, inFile] of groupBy(sites, (site) => site.file)) {
    const lines = graph.index.lines(file);
    const source = lines.text;
    const facts = graph.index.contents.facts(file);
    const written = groupBy(facts ? referencesOf(facts) : [], (each) => lines.offsetAt(each));
    for (const site of uniqueBy(inFile, ({ start, name }) => `${start} ${name}`)) {
      const { role } = site;
      // A site may start at a quote or a prefix.
      const shift = source.slice(site.start, site.start + site.name.length + 2).indexOf(site.name);
      const start = site.start + Math.max(0, shift);
      const name =
        shift < 0 ? (/^[\p{L}\p{M}\p{N}_$-]+/u.exec(source.slice(start, start + 200))?.[0] ?? '') : site.name;
      const text = name === rename.oldName ? rename.newName : rules?.variant?.(name, rename);
      if (text === undefined) {
        if (site.name === rename.oldName) unplaced.push(site);
        continue;
      }
      const [path, end] = [file.path, start + name.length];
      const spelling = { path, source, start, end, role, text, references: written.get(site.start)?.length ?? 0 };
      edits.push(...(rules?.respell?.(spelling, rename) ?? [{ path, start, end, text }]));
    }
  }
  return { edits: uniqueBy(edits, ({ path, start }) => `${start}:${path}`), unplaced };
}
