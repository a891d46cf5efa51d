// What may still use a deleted symbol, though no reference shows it.
import type { Graph } from '../graph/graph.ts';
import { renameRulesFor } from '../languages/renaming.ts';
import type { RenameRules } from '../model/renaming.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import { lookupDoubts } from './rename/lookups.ts';
import { textOf } from './rename/mentions.ts';
import { renameOf } from './rename/outcome.ts';
import { decoratorsOf } from './rename/own-names.ts';

/** A sentence for each thing to check. */
export async function unseenUsersOf(graph: Graph, symbol: IndexedSymbol): Promise<string[]> {
  const { file, start, end, name, qualifiedName } = symbol;
  const rules = await renameRulesFor(file.language);
  if (!rules) return [];
  const registrar = registrarOf(graph, rules, symbol);
  if (registrar) return [`Check that nothing needs ${qualifiedName}: ${registrar} registers it.`];
  const cut = [{ path: file.path, start, end, text: '' }];
  return [
    ...(mayServeOutside(graph, rules, symbol)
      ? [`Build and test: ${qualifiedName} may implement an interface outside the project, whose calls are not seen.`]
      : []),
    ...(await lookupDoubts(graph, rules, [symbol], renameOf(graph, symbol, name), cut, 'Remove')),
  ];
}

function registrarOf(graph: Graph, rules: RenameRules, symbol: IndexedSymbol): string | undefined {
  const head = textOf(graph, symbol).slice(0, symbol.nameStart - symbol.start);
  const own = decoratorsOf(graph, symbol).find((each) => rules.storesArgument?.(textOf(graph, each)));
  return own ? `@${own.name}` : rules.registeringDecorator?.(head);
}

function mayServeOutside({ index }: Graph, rules: RenameRules, { key, kind, name }: IndexedSymbol): boolean {
  const isOpen = index.referencesFrom(key).some(({ role, to }) => role === 'overrides' && to === undefined);
  return kind === 'Method' && Boolean(rules.contractMethods?.has(name) || (isOpen && rules.namesItsContract));
}
