// A function or a class can be asked for its name, so a registry or a test may depend on how it is spelled.
import type { Graph } from '../../graph/graph.ts';
import type { RenameRules } from '../../model/renaming.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { filesMentioning, mentionsIn, textOf, wordsNaming } from './mentions.ts';

type OwnNames = NonNullable<RenameRules['ownNames']>;

/** The first place where code picks something by the name of a function or a class, as `path:line`. */
export async function placeKeyedByName(graph: Graph, { attribute, isKey }: OwnNames): Promise<string | undefined> {
  for (const file of await filesMentioning(graph, attribute))
    for (const { start, medium } of file.corpus === 'code' ? await mentionsIn(graph, file, attribute) : []) {
      const lines = graph.index.lines(file);
      if (medium !== 'comment' && isKey({ source: lines.text, start, end: start + attribute.length }))
        return `${file.path}:${lines.lineAt(start)}`;
    }
  return undefined;
}

/** The project's functions that decorate the symbol. */
export function decoratorsOf(graph: Graph, { file, start, nameStart }: IndexedSymbol): IndexedSymbol[] {
  const { index } = graph;
  const lines = index.lines(file);
  if (!lines.text.slice(start, nameStart).includes('@')) return [];
  return index.referencesIn(file).flatMap((site) => {
    const offset = site.line > 0 ? lines.offsetAt(site) : -1;
    const isDecorator = start <= offset && offset < nameStart && /@[\w.]*$/.test(lines.text.slice(start, offset));
    const target = isDecorator && site.to !== undefined ? index.symbol(site.to) : undefined;
    return target && target.kind !== 'Module' ? target : [];
  });
}

/** What files the symbol under its own name: a decorator, or a function that it is handed to. */
export function registrarOf(graph: Graph, rules: OwnNames, symbol: IndexedSymbol): IndexedSymbol | undefined {
  const { index } = graph;
  const takers = wordsNaming(graph, symbol).flatMap(({ path, word: { source, start, end } }) => {
    const callee = /(\w+)\(\s*$/.exec(source.slice(Math.max(0, start - 100), start));
    const file = index.file(path);
    if (!callee || !file || !/^\s*[,)]/.test(source.slice(end, end + 20))) return [];
    const { line, column } = index.lines(file).positionAt(start - callee[0].length);
    const to = index.referencesIn(file).find((site) => site.line === line && site.column === column)?.to;
    return to === undefined ? [] : index.symbol(to);
  });
  return [...decoratorsOf(graph, symbol), ...takers].find(
    (each) => each.kind !== 'Class' && rules.filesByName(textOf(graph, each)),
  );
}
