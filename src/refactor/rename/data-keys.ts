// Names that are also keys in data: fields that are encoded or filled by name, and parameters that are.
import type { Graph } from '../../graph/graph.ts';
import { closure } from '../../graph/hierarchy.ts';
import { membersOf, ownerOf, symbolAtLine } from '../../graph/symbols.ts';
import { uniqueBy } from '../../model/collections.ts';
import { Flag, isTypeKind } from '../../model/facts.ts';
import type { Rename, RenameRules } from '../../model/renaming.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { textOf, wordsNaming } from './mentions.ts';

/** A sentence for each reason to think that data depends on the field's name. */
export function dataDoubts(graph: Graph, rules: RenameRules, field: IndexedSymbol, rename: Rename): string[] {
  const owner = field.kind === 'Field' ? ownerOf(graph.index, field) : undefined;
  if (!owner) return [];
  const keep = `Keep the key ${rename.oldName} if data depends on it`;
  if (rules.isSerialized?.(textOf(graph, field), textOf(graph, owner), rename))
    return [`${keep}: ${owner.name} is serialized by its fields' names.`];
  const { data } = rules;
  if (!data || data.hasOwnKey?.(textOf(graph, field), rename)) return [];
  const carriers = [owner, ...closure(owner, (type) => holdersOf(graph, type))];
  const filled = carriers
    .flatMap((type) => wordsNaming(graph, type))
    .filter(({ word }) => data.fills?.(word))
    .map(({ path, line }) => `${keep}: ${path}:${line} fills ${owner.name} from data.`);
  const encoder = encoderOf(graph, data, carriers);
  return encoder
    ? [...filled, `${keep}: ${encoder.name} (${encoder.file.path}:${encoder.startLine}) may serialize ${owner.name}.`]
    : filled;
}

/** For a local that may be a parameter: the calls of its function that take their keywords from data. */
export function keywordDoubts(
  graph: Graph,
  rules: RenameRules | undefined,
  file: IndexedFile,
  start: number,
  name: string,
): string[] {
  const { index } = graph;
  const lines = index.lines(file);
  const holder = symbolAtLine(index, file, lines.lineAt(start));
  if (!holder || !rules?.data?.takesKeyword?.(lines.text.slice(holder.nameStart, start))) return [];
  const made = holder.flags & Flag.Constructor ? ownerOf(index, holder) : undefined;
  return (made ? [holder, made] : [holder])
    .flatMap((callee) => wordsNaming(graph, callee))
    .filter(({ word }) => rules.data?.fills?.(word))
    .map(({ path, line }) => `Check ${path}:${line}: it takes keywords from data, which may have the key ${name}.`);
}

/** Where structs with the same fields convert to each other, only a compiler sees that the names must match. */
export function conversionDoubts(graph: Graph, field: IndexedSymbol): string[] {
  const { index } = graph;
  const shapeOf = (type: IndexedSymbol): string =>
    membersOf(index, type)
      .flatMap(({ kind, name }) => (kind === 'Field' ? name : []))
      .join();
  const owner = field.kind === 'Field' ? ownerOf(index, field) : undefined;
  if (!owner) return [];
  const alike = index
    .symbolsNamed(field.name)
    .flatMap((each) => (each.file.language === field.file.language && ownerOf(index, each)) || [])
    .filter((type) => shapeOf(type) === shapeOf(owner));
  const other = alike.find(({ key }) => key !== owner.key);
  return (other ? alike : [])
    .flatMap((type) => wordsNaming(graph, type))
    .filter(({ word: { source, end } }) => /^\)?\(/.test(source.slice(end, end + 2)))
    .map(
      ({ path, line }) =>
        `Check ${path}:${line}: it may convert between ${owner.name} and ${other?.name}, whose fields must then match.`,
    );
}

/** The types that have a value of this type in them, or extend it. */
function holdersOf({ index }: Graph, type: IndexedSymbol): IndexedSymbol[] {
  return index.referencesTo(type.key).flatMap(({ from, role }) => {
    const user = index.symbol(from);
    const holder = user.kind === 'Field' ? ownerOf(index, user) : user;
    return holder && isTypeKind(holder.kind) && (role === 'type' || role === 'extends') ? holder : [];
  });
}

/** Code that has one of the types in hand, and encodes something itself or through a helper that takes anything. */
function encoderOf(
  graph: Graph,
  { encodes, takesAnything }: NonNullable<RenameRules['data']>,
  carriers: readonly IndexedSymbol[],
): IndexedSymbol | undefined {
  if (!encodes) return undefined;
  const { index } = graph;
  const usersOf = ({ key }: IndexedSymbol): IndexedSymbol[] =>
    index.referencesTo(key).map(({ from }) => index.symbol(from));
  const handlers = carriers.flatMap((type) =>
    usersOf(type).flatMap((user) => [user, ...(user.signature.includes(type.name) ? usersOf(user) : [])]),
  );
  const isEncoder = (symbol: IndexedSymbol): boolean => encodes.test(textOf(graph, symbol));
  const helpersOf = ({ key }: IndexedSymbol): IndexedSymbol[] =>
    index
      .referencesFrom(key)
      .flatMap(({ role, to }) => (role === 'call' && to !== undefined ? index.symbol(to) : []))
      .filter(({ signature }) => takesAnything?.test(signature));
  return uniqueBy(handlers, ({ key }) => key).find(
    (each) => each.kind !== 'Module' && [each, ...closure(each, helpersOf)].some(isEncoder),
  );
}
