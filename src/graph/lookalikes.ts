// Ways to reach a symbol that leave no site with its name.
import { languageNamed } from '../languages/registry.ts';
import { Flag, isUse } from '../model/facts.ts';
import { type Notice, notice } from '../model/notice.ts';
import { count } from '../model/text.ts';
import type { IndexedReference, IndexedSymbol } from '../store/rows.ts';
import type { Graph } from './graph.ts';
import { closure, overriddenBy, supertypesOf } from './hierarchy.ts';
import { isTopLevel, membersOf, ownerOf } from './symbols.ts';

/** Unresolved imports that may mean the file of a symbol which importers take under a name of their own, such as a default export. */
export function unresolvedImportsOf(graph: Graph, symbol: IndexedSymbol): IndexedReference[] {
  const { file, name, flags } = symbol;
  if (!isTopLevel(symbol) || !(flags & Flag.Exported)) return [];
  const stem = /([^/]+?)(?:\/index)?\.[^./]+$/.exec(file.path)?.[1] ?? '';
  const imports = graph.index
    .unresolvedImports()
    .filter((site) => site.name.replace(/\.\w+$/, '').endsWith(`/${stem}`));
  const facts = imports.length > 0 ? graph.index.contents.facts(file) : undefined;
  const isExportedByName = facts?.declarations.some((each) => each.parent === facts.exportScope && each.name === name);
  return isExportedByName ? [] : imports;
}

/** Where types are structural, a class can stand in for an interface that it never names. Whether it ever does is not known. */
export function structuralFitWarning(graph: Graph, method: IndexedSymbol): Notice | undefined {
  const { index } = graph;
  const owner =
    method.kind === 'Method' && languageNamed(method.file.language ?? '')?.isStructural
      ? ownerOf(index, method)
      : undefined;
  if (!owner || owner.kind === 'Interface') return undefined;
  const named = overriddenBy(graph, method);
  const has = new Set(
    [owner, ...closure(owner, (type) => supertypesOf(graph, type))].flatMap((type) =>
      membersOf(index, type).map(({ name }) => name),
    ),
  );
  for (const member of index.symbolsNamed(method.name).slice(0, 200)) {
    const contract = member.name === method.name && !named.includes(member) ? ownerOf(index, member) : undefined;
    if (contract?.kind !== 'Interface' || contract.file.language !== method.file.language) continue;
    if (!membersOf(index, contract).every(({ name, signature }) => has.has(name) || signature.includes(`${name}?`)))
      continue;
    const uses = index.referencesTo(member.key).filter(({ role }) => isUse(role)).length;
    if (uses === 0) continue;
    const message = `${owner.name} also has the shape of ${contract.name} without naming it, so ${count(uses, 'use')} of ${member.id} may reach it.`;
    return notice('structural_fit', message, { id: member.id, uses });
  }
  return undefined;
}

/** Words in code that did not parse, which an import of the symbol in the same file may have made another name for it. */
export function aliasesInBrokenCode({ index }: Graph, uses: readonly IndexedReference[]): IndexedReference[] {
  return uses
    .filter(({ role, file }) => role === 'import' && file.errors.length > 0)
    .flatMap(({ file, line, column, name }) => {
      const alias = /^\s*(?:as\s|:)\s*([\p{L}\p{M}\p{N}_$]+)/u.exec(
        index
          .lines(file)
          .line(line)
          .slice(column - 1 + name.length),
      )?.[1];
      return index.referencesIn(file).filter((site) => site.evidence === 'syntax_error' && site.name === alias);
    });
}
