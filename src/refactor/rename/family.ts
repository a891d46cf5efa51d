// The declarations that must share a name, and so are renamed as one.
import type { Graph } from '../../graph/graph.ts';
import { closure, overriddenBy, overridersOf, twinsOf } from '../../graph/hierarchy.ts';
import { isTopLevel, membersOf, ownerOf } from '../../graph/symbols.ts';
import { Flag, isTypeKind } from '../../model/facts.ts';
import { around, type RenameRules } from '../../model/renaming.ts';
import { isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';

export function isMember({ kind }: IndexedSymbol): boolean {
  return kind === 'Method' || kind === 'Field';
}

/** The symbol comes first. */
export function familyOf(graph: Graph, rules: RenameRules | undefined, symbol: IndexedSymbol): IndexedSymbol[] {
  const relatives = (each: IndexedSymbol): IndexedSymbol[] =>
    [
      ...twinsOf(graph, each),
      ...(isMember(each) ? [...overriddenBy(graph, each), ...overridersOf(graph, each)] : []),
      ...construction(graph, each),
      ...namesakes(graph, rules, each),
      ...alternatives(graph, rules, each),
      ...passersOn(graph, rules, each),
    ].filter(({ name }) => name === symbol.name);
  return [symbol, ...closure(symbol, relatives)];
}

/** A type and its constructors, for a language that gives them one name. */
function construction({ index }: Graph, symbol: IndexedSymbol): IndexedSymbol[] {
  if (isTypeKind(symbol.kind)) return membersOf(index, symbol).filter(({ flags }) => flags & Flag.Constructor);
  const owner = symbol.flags & Flag.Constructor ? ownerOf(index, symbol) : undefined;
  return owner ? [owner] : [];
}

/** Namesakes between which one scope chooses by a build's conditions. Its code has one name for both. */
function alternatives({ index }: Graph, rules: RenameRules | undefined, symbol: IndexedSymbol): IndexedSymbol[] {
  const imports = rules?.conditionalImports;
  if (!imports || !isTopLevel(symbol)) return [];
  const importsOf = (key: number): { from: number; before: string; after: string }[] =>
    index.referencesTo(key).flatMap((site) => {
      if (site.role !== 'import' || site.line === 0) return [];
      const lines = index.lines(site.file);
      const start = lines.offsetAt(site);
      const [before, after] = around({ source: lines.text, start, end: start + site.name.length });
      return imports.alias.test(after) ? [] : { from: site.from, before, after };
    });
  const replaces = (chosen: IndexedSymbol, usual: IndexedSymbol): boolean => {
    const globs = importsOf(index.moduleOf(usual.file).key).filter(({ after }) => imports.wildcard.test(after));
    const scopes = new Set([...importsOf(usual.key), ...globs].map(({ from }) => from));
    return importsOf(chosen.key).some(({ from, before }) => scopes.has(from) && imports.condition.test(before));
  };
  return index
    .symbolsNamed(symbol.name)
    .filter(
      (other) => other.file !== symbol.file && isTopLevel(other) && isTypeKind(other.kind) === isTypeKind(symbol.kind),
    )
    .filter((other) => replaces(other, symbol) || replaces(symbol, other));
}

/** Re-exports that are written as assignments. */
function passersOn({ index }: Graph, rules: RenameRules | undefined, symbol: IndexedSymbol): IndexedSymbol[] {
  if (!rules?.passesOn || !isTopLevel(symbol)) return [];
  const sites = index.referencesTo(symbol.key);
  return index.symbolsNamed(symbol.name).filter((other) => {
    const { file, start, end, startLine, endLine, name } = other;
    const isUser = sites.some((site) => site.file === file && startLine <= site.line && site.line <= endLine);
    return isUser && isTopLevel(other) && rules.passesOn?.(index.lines(file).text.slice(start, end), name);
  });
}

/** A getter's setter, a type's value, a stub's declaration. */
function namesakes(graph: Graph, rules: RenameRules | undefined, symbol: IndexedSymbol): IndexedSymbol[] {
  if (!rules?.mergesNamesakes) return [];
  const { index } = graph;
  const companions = (rules.companionsOf?.(symbol.file.path) ?? []).flatMap((path) => index.file(path) ?? []);
  // Members of two object literals can share a qualified name and nothing else.
  const declaredIn = ({ file, key }: IndexedSymbol): number | undefined =>
    graph.linkerFor(file)?.file(file.path)?.facts.declarations[index.contents.declarationIndexOf(key)]?.parent;
  const isBeside = (other: IndexedSymbol): boolean =>
    other.file !== symbol.file ||
    (declaredIn(other) === declaredIn(symbol) && !(symbol.flags & Flag.Enclosed && isInsideCode(graph, symbol)));
  return [symbol.file, ...companions]
    .filter(isParsed)
    .flatMap((file) => index.symbolsIn(file))
    .filter(
      (other) =>
        other.qualifiedName === symbol.qualifiedName &&
        !((other.flags ^ symbol.flags) & Flag.Static) &&
        isBeside(other),
    );
}

/** Indented namesakes may be in different blocks. */
function isInsideCode({ index }: Graph, symbol: IndexedSymbol): boolean {
  return !isMember(symbol) && /^\s/.test(index.lines(symbol.file).line(symbol.startLine));
}
