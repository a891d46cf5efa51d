// What about a symbol itself, or its place in its file, keeps it from being safe to delete.
import type { Graph } from '../../graph/graph.ts';
import { subtypesOf } from '../../graph/hierarchy.ts';
import { isTopLevel } from '../../graph/symbols.ts';
import { getOrAdd } from '../../model/collections.ts';
import { Flag } from '../../model/facts.ts';
import { count } from '../../model/text.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { type Doubt, low, medium } from './doubt.ts';
import type { UseGraph } from './use-graph.ts';

const GENERATED = /\bDO NOT EDIT\b|@generated\b|\bauto-?generated\b/i;
const HEADER_LENGTH = 1_500;
const EXPORT_DIRECTIVE = /^\s*(\/\/go:wasmexport\b|\/\*+\s*(exported\b|@(export|public)\b))/;
const MODULE_SYNTAX = /^\s*(import|export)\b|\brequire\(|\bexports\b|\bprocess\.|^#!/m;
const SERVED_FOLDER = /(^|\/)(public|static|assets|www\w*|webapp)\//;
const BROWSER_GLOBAL = /\b(window|document|jQuery|google)\.|\$\(/;

export class Hazards {
  private readonly mixins = new Map<number, boolean>();
  private readonly plainScripts = new Map<IndexedFile, boolean>();
  private readonly byFile = new Map<IndexedFile, Doubt[]>();

  constructor(
    private readonly graph: Graph,
    private readonly web: UseGraph,
    private readonly used: ReadonlySet<number>,
  ) {}

  /** Ways in which code that we cannot see may use it. */
  hints(symbol: IndexedSymbol): Doubt[] {
    const { entryPoints } = this.web;
    const entry = entryPoints.of(symbol);
    const own = entryPoints.rulesFor(symbol.file)?.doubt?.(entryPoints.viewOf(symbol));
    return [
      (symbol.flags & Flag.Decorated) !== 0 && low(this.whyRegistered(symbol)),
      this.isExportedByDirective(symbol) && low('A directive above it exports it.'),
      this.mayOverride(symbol) && low('It may override a member of a type outside the project.'),
      entry?.isAssumed && medium(`Other projects can use it: ${entry.reason}.`),
      own !== undefined && medium(own),
      this.isPageGlobal(symbol) &&
        medium('Its file is a plain script, so it is a global that any script on a page can use.'),
    ].filter((doubt) => !!doubt);
  }

  /** Why cutting its lines may not be enough, or not be safe. */
  obstacles(symbol: IndexedSymbol): Doubt[] {
    return [
      ...this.leftovers(symbol),
      ...this.syntax(symbol),
      ...getOrAdd(this.byFile, symbol.file, () => this.ofFile(symbol.file)),
    ].filter((doubt) => !!doubt);
  }

  /** Python's extractor also marks the nested classes that frameworks read, such as `Meta`. */
  private whyRegistered(symbol: IndexedSymbol): string {
    return symbol.file.language === 'python' && !this.web.entryPoints.viewOf(symbol).head.includes('@')
      ? 'A framework may read it by its name.'
      : 'It has a decorator, annotation or attribute that may register it.';
  }

  private isExportedByDirective({ file, startLine }: IndexedSymbol): boolean {
    return startLine > 1 && EXPORT_DIRECTIVE.test(this.graph.index.lines(file).line(startLine - 1));
  }

  /** An outside library may call back a global by a name of its own choosing. */
  private isPageGlobal(symbol: IndexedSymbol): boolean {
    const { file } = symbol;
    if (!file.path.endsWith('.js') || !isTopLevel(symbol)) return false;
    return getOrAdd(this.plainScripts, file, () => {
      const { text } = this.graph.index.lines(file);
      return !MODULE_SYNTAX.test(text) && (SERVED_FOLDER.test(file.path) || BROWSER_GLOBAL.test(text));
    });
  }

  private mayOverride(symbol: IndexedSymbol): boolean {
    const { graph, web } = this;
    if (symbol.flags & Flag.Private && !web.entryPoints.rulesFor(symbol.file)?.overridesPrivately) return false;
    if (web.mayOverride.has(symbol.key)) return true;
    // A mixin's method overrides whatever its subclasses inherit from elsewhere.
    const owner = symbol.kind === 'Method' ? web.entryPoints.ownerOf(symbol) : undefined;
    if (owner?.kind !== 'Class') return false;
    return getOrAdd(this.mixins, owner.key, () =>
      subtypesOf(graph, owner).some(
        ({ key }) => graph.index.referencesFrom(key).filter(({ role }) => role === 'extends').length > 1,
      ),
    );
  }

  /** Code that would no longer compile without it, although that code does not use it. */
  private leftovers(symbol: IndexedSymbol): (Doubt | false | undefined)[] {
    const { web } = this;
    const { index } = this.graph;
    const importers = [...new Set(web.importers.get(symbol.key)?.map((key) => index.symbol(key).file.path))];
    const apart = (web.members.get(symbol.key) ?? [])
      .map((key) => index.symbol(key))
      .filter((each) => !isInside(each, symbol));
    const [relative] = [...(web.overridden.get(symbol.key) ?? []), ...(web.overriders.get(symbol.key) ?? [])];
    const others = importers.length > 1 ? ` and ${count(importers.length - 1, 'other file')}` : '';
    return [
      importers.length > 0 && medium(`Its import, re-export or prototype in ${importers[0]}${others} must go with it.`),
      apart.length > 0 && medium(`${count(apart.length, 'member')} declared apart from it must go with it.`),
      relative === undefined
        ? web.isContract(symbol) && medium('It is part of a contract, so deleting it changes what satisfies that.')
        : medium(`It shares a contract with ${index.symbol(relative).qualifiedName}.`),
    ];
  }

  private syntax(symbol: IndexedSymbol): (Doubt | false | undefined)[] {
    const { web, used } = this;
    const lines = this.graph.index.lines(symbol.file);
    const [before, after] = [
      lines.text.slice(Math.max(0, symbol.start - 200), symbol.start),
      lines.text.slice(symbol.end, symbol.end + 200),
    ];
    const isListed = symbol.kind === 'Variable' || symbol.kind === 'Function';
    const owner = web.entryPoints.ownerOf(symbol);
    const empties =
      owner &&
      web.entryPoints.rulesFor(symbol.file)?.needsBody &&
      !web.members.get(owner.key)?.some((key) => used.has(key));
    return [
      symbol.kind === 'Variable' &&
        /=[^(`]*[(`]|=\s*(new|await|<-)/.test(lines.text.slice(symbol.nameStart, symbol.end)) &&
        medium('Its initializer may have effects.'),
      isListed &&
        (/^[ \t]*,/.test(after) || (/,\s*$/.test(before) && !/(\/\/|#).*\s*$/.test(before))) &&
        medium('It shares a statement with other declarations.'),
      empties && medium(`Deleting it may leave ${owner.name} with no body.`),
    ];
  }

  private ofFile(file: IndexedFile): Doubt[] {
    const { index } = this.graph;
    const { text } = index.lines(file);
    const rules = this.web.entryPoints.rulesFor(file);
    const [importer] = rules?.computedImport ? (this.web.importers.get(index.moduleOf(file).key) ?? []) : [];
    const isHollow =
      importer !== undefined &&
      !index
        .symbolsIn(file)
        .slice(1)
        .some(({ key }) => this.used.has(key));
    return [
      file.errors.length > 0 && medium('Its file has a syntax error.'),
      GENERATED.test(text.slice(0, HEADER_LENGTH)) && medium('Its file is generated.'),
      rules?.reflection?.test(text) && medium('Its file looks names up at run time.'),
      isHollow && medium(`Nothing in its file is used, but ${index.symbol(importer).file.path} imports the file.`),
    ].filter((doubt) => !!doubt);
  }
}

export function isInside(inner: IndexedSymbol, outer: IndexedSymbol): boolean {
  return inner.file === outer.file && inner.start >= outer.start && inner.end <= outer.end;
}
