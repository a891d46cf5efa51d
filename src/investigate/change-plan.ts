// What would have to be looked at if a symbol or a file changed.
import type { Graph } from '../graph/graph.ts';
import { implementersOf, overriddenBy, overridersOf } from '../graph/hierarchy.ts';
import { packageOf } from '../graph/packages.ts';
import { bySiteOrder, isFileModule, isInvocable, membersOf, withNested } from '../graph/symbols.ts';
import { uniqueBy } from '../model/collections.ts';
import { isTypeKind } from '../model/facts.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import { type Impact, impactOf } from './impact.ts';

export interface ChangePlan extends Impact {
  target: IndexedSymbol;
  /** The files that only import or re-export it. */
  importers: string[];
  /** The target and its members. */
  parts: IndexedSymbol[];
  /** What overrides or implements the target. */
  implementers: IndexedSymbol[];
  /** What the target overrides or implements, whose contract it has to keep. */
  overrides: IndexedSymbol[];
  /** The users and implementers that sit in another package, each with its package. */
  crossPackage: { symbol: IndexedSymbol; folder: string }[];
}

export async function planChange(graph: Graph, target: IndexedSymbol, depth: number): Promise<ChangePlan> {
  const { index } = graph;
  const isType = isTypeKind(target.kind);
  const parts = isInvocable(target)
    ? [target]
    : uniqueBy([...withNested(index, target), ...(isType ? membersOf(index, target) : [])], ({ key }) => key);
  const implementers = isType ? implementersOf(graph, target) : isFileModule(target) ? [] : overridersOf(graph, target);
  const impact = await impactOf(graph, parts, { depth, alsoAffected: implementers });
  // A class's or a file's use of its own members is part of the change, not of its radius.
  const inside = new Set(parts.length > 1 ? parts.map(({ key }) => key) : []);
  // An import of a file says nothing beside a use of what it brings.
  const using = new Set(
    impact.steps.flatMap(({ depth, role, file }) => (depth === 1 && role !== 'import' ? file : [])),
  );
  const steps = impact.steps
    .filter(({ from, role, file }) => !inside.has(from) && !(role === 'import' && using.has(file)))
    .sort(
      (a, b) => a.depth - b.depth || Number(a.via !== undefined) - Number(b.via !== undefined) || bySiteOrder(a, b),
    );
  const home = packageOf(index.catalog, target.file);
  const crossPackage = uniqueBy([...implementers, ...steps.map(({ from }) => index.symbol(from))], ({ key }) => key)
    .map((symbol) => ({ symbol, folder: packageOf(index.catalog, symbol.file) }))
    .filter(({ symbol, folder }) => folder !== home && !symbol.isTest);
  const overrides = isType || isFileModule(target) ? [] : overriddenBy(graph, target);
  const listed = new Set(steps.flatMap((step) => (step.depth === 1 ? step.file : [])));
  const importers = [...new Set(impact.imports.flatMap(({ file }) => (listed.has(file) ? [] : file.path)))];
  return { ...impact, target, importers, steps, parts, implementers, overrides, crossPackage };
}
