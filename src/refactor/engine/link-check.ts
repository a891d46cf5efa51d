// Links a draft in memory and checks that every reference keeps its target.
// That one rule catches collisions, shadowing and lost imports in any language.
import { type Binding, linkFile } from '../../link/link-file.ts';
import { statusOf } from '../../model/binding.ts';
import { at, getOrAdd, groupBy } from '../../model/collections.ts';
import { Meaning } from '../../model/expression.ts';
import { type Facts, Flag } from '../../model/facts.ts';
import type { Entity } from '../../model/linking.ts';
import { directoryOf } from '../../model/paths.ts';
import { localId, nameSymbols } from '../../model/symbol-id.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import type { Landing } from './draft.ts';
import type { DraftedProject } from './drafted-project.ts';

/** The place is from before the edit, since a refused edit leaves the files so. */
export interface Finding {
  file_path: string;
  line: number;
  message: string;
}

/** `path` and a declaration's index, afterwards. */
type Successor = `${string}\0${number}`;

function successorName({ file, index }: Entity): Successor {
  return `${file.path}\0${index}`;
}

/** Where a folder's files share a scope, an import is recorded against one of them, and any other will do. */
function isSamePackage({ parentKey, file }: IndexedSymbol, now: readonly Binding[]): boolean {
  const isNeighbour = ({ target }: Binding): boolean =>
    target?.index === 0 && Boolean(target.file.sharedScope) && directoryOf(target.file.path) === directoryOf(file.path);
  return parentKey === undefined && now.some(isNeighbour);
}

export class LinkCheck {
  /** How many references were compared. */
  compared = 0;
  private readonly successors = new Map<number, Successor | undefined>();
  private readonly oldFacts = new Map<IndexedFile, Facts | undefined>();
  private readonly linked = new Map<string, { sited: Map<number, Binding[]>; relations: Binding[] }>();

  constructor(private readonly after: DraftedProject) {}

  run(files: readonly IndexedFile[]): Finding[] {
    return files.flatMap((file) => {
      this.after.graph.signal.throwIfAborted();
      const references = this.after.graph.index.referencesIn(file);
      return [
        ...this.collisions(file),
        ...references.filter(({ line }) => line > 0).flatMap((site) => this.checkSite(site) ?? []),
        ...this.checkOverrides(file, references),
      ];
    });
  }

  /** What a symbol becomes. Undefined if the draft drops it. */
  private successorOf(key: number): Successor | undefined {
    if (!this.successors.has(key)) this.successors.set(key, this.findSuccessor(this.after.graph.index.symbol(key)));
    return this.successors.get(key);
  }

  private findSuccessor(symbol: IndexedSymbol): Successor | undefined {
    const { draft, graph, parsed } = this.after;
    const home = draft.pathOf(symbol.file.path);
    if (symbol.parentKey === undefined) return home === undefined ? undefined : `${home}\0${0}`;
    const landing = draft.landingOf(symbol.file.path, symbol.nameStart);
    if (!landing) return undefined;
    const declarations = parsed.get(landing.path)?.facts.declarations;
    if (!declarations) return `${landing.path}\0${graph.index.contents.declarationIndexOf(symbol.key)}`;
    const there = [...declarations.keys()].filter((index) => {
      const { flags, nameStart } = at(declarations, index);
      return index > 0 && !(flags & Flag.Hidden) && landing.start <= nameStart && nameStart <= landing.end;
    });
    const names = there.length > 1 || landing.how === 'discarded' ? nameSymbols(declarations) : [];
    const same = names.findIndex((name) => name && localId(name) === localId(symbol));
    const isAlike = (index: number): boolean => at(declarations, index).kind === symbol.kind;
    const found =
      landing.how === 'discarded' ? same : there.includes(same) ? same : (there.find(isAlike) ?? there[0] ?? -1);
    return found < 0 ? undefined : `${landing.path}\0${found}`;
  }

  private bindingsOf(path: string): { sited: Map<number, Binding[]>; relations: Binding[] } {
    return getOrAdd(this.linked, path, () => {
      const linker = this.after.linkerFor(path);
      const bindings = linker ? linkFile(linker, path).bindings : [];
      return {
        sited: groupBy(bindings, ({ line }) => line),
        relations: bindings.filter(({ role }) => role === 'overrides'),
      };
    });
  }

  private bindingsAt({ path, start, end }: Landing): Binding[] {
    const lines = this.after.lines(path);
    const found: Binding[] = [];
    for (let line = lines.lineAt(start); line <= lines.lineAt(end); line++) {
      for (const binding of this.bindingsOf(path).sited.get(line) ?? []) {
        const offset = lines.offsetAt(binding);
        if (start <= offset && offset <= end) found.push(binding);
      }
    }
    return found;
  }

  private checkSite(site: IndexedReference): Finding | undefined {
    const { index } = this.after.graph;
    const landing = this.after.draft.landingOf(site.file.path, index.lines(site.file).offsetAt(site));
    if (!landing || landing.how === 'discarded') return undefined;
    // Import lists are rebuilt freely. Whether they came out right shows in the uses.
    if (landing.how === 'replaced' && site.role === 'import') return undefined;
    this.compared++;
    const now = this.bindingsAt(landing);
    if (site.role === 'import' && site.to !== undefined && isSamePackage(index.symbol(site.to), now)) return undefined;
    const problem =
      site.to === undefined ? this.captureOf(site, now, landing) : this.lossOf(index.symbol(site.to), now);
    return problem === undefined
      ? undefined
      : { file_path: site.file.path, line: site.line, message: `\`${site.name}\` ${problem}` };
  }

  private lossOf(target: IndexedSymbol, now: Binding[]): string | undefined {
    const expected = this.successorOf(target.key);
    if (now.some((binding) => binding.target && successorName(binding.target) === expected)) return undefined;
    const other = now.findLast((binding) => binding.target)?.target;
    if (other) return `would mean ${this.describe(other)}, not ${target.id}`;
    return now.length === 0
      ? `would be hidden by a local name, and no longer mean ${target.id}`
      : `would no longer lead to ${target.id}`;
  }

  /** A site that led outside the project must still do so, and by the same route. */
  private captureOf(site: IndexedReference, now: Binding[], { how }: Landing): string | undefined {
    if (statusOf(site.evidence) !== 'external') return undefined;
    if (now.some(({ evidence }) => evidence === site.evidence)) return undefined;
    const captor = now.find((binding) => binding.target)?.target;
    if (captor) return `would mean ${this.describe(captor)}, not the external name that it means now`;
    if (now.length === 0) return how === 'exact' ? 'would be hidden by a local name' : undefined;
    return site.evidence === 'external_type' || now.some(({ evidence }) => evidence === 'external_type')
      ? undefined
      : 'would no longer mean the same external name';
  }

  private checkOverrides(file: IndexedFile, references: IndexedReference[]): Finding[] {
    const { index } = this.after.graph;
    const before = groupBy(
      references.filter(({ role, to }) => role === 'overrides' && to !== undefined),
      ({ from }) => from,
    );
    return index.symbolsIn(file).flatMap((member) => {
      const successor = member.kind === 'Method' || member.kind === 'Field' ? this.successorOf(member.key) : undefined;
      // A computed key is its value, which a new spelling does not change.
      if (successor === undefined || member.name.startsWith('[')) return [];
      const [path = '', position] = successor.split('\0');
      const now = this.bindingsOf(path).relations.flatMap(
        ({ from, target }) => (from === Number(position) && target) || [],
      );
      const old = (before.get(member.key) ?? []).flatMap(({ to }) => to ?? []);
      const gained = now.find((target) => !old.some((key) => this.successorOf(key) === successorName(target)));
      const lost = old.find((key) => !now.some((target) => this.successorOf(key) === successorName(target)));
      const change = gained
        ? `would come to override ${this.describe(gained)}`
        : lost && `would no longer override ${index.symbol(lost).id}`;
      return change
        ? [{ file_path: file.path, line: member.startLine, message: `${member.qualifiedName} ${change}` }]
        : [];
    });
  }

  /** Two declarations of one name clash even if nothing uses either. */
  private collisions(file: IndexedFile): Finding[] {
    const { graph, draft } = this.after;
    if (!draft.files.some(({ from }) => from === file.path)) return [];
    const arrivals = new Map<Successor, IndexedSymbol>();
    for (const symbol of graph.index.symbolsIn(file).slice(1)) {
      const successor = this.successorOf(symbol.key);
      if (successor !== undefined) arrivals.set(successor, symbol);
    }
    return [...arrivals].flatMap(([successor, symbol]) => {
      const [path = '', position] = successor.split('\0');
      const linker = this.after.linkerFor(path);
      const linked = linker?.file(path);
      if (!linker || !linked) return [];
      const entity = linker.entity(linked, Number(position));
      const { name, parent, overload, sharedAs, flags, owner } = entity.declaration;
      // A file that moves whole, and stays in its shared scope, has the neighbours that it had.
      const oldFacts = getOrAdd(this.oldFacts, file, () => graph.index.contents.facts(file));
      const keepsScope =
        oldFacts !== undefined && linker.rules.sharedScope?.(file.path, oldFacts) === linked.sharedScope;
      if (name === symbol.name && (path === file.path || (path === draft.pathOf(file.path) && keepsScope))) return [];
      const meaning = this.meaningOf(entity, symbol);
      const shared =
        sharedAs !== undefined && linked.sharedScope !== undefined ? linker.shared(linked.sharedScope, sharedAs) : [];
      const rival = [
        ...(owner === undefined ? linker.childrenNamed(linker.entity(linked, parent), name) : []),
        ...shared,
      ].find((other) => {
        const wasNamesake = arrivals.get(successorName(other))?.name === symbol.name || this.wasNamesake(other, symbol);
        const isApart = linker.rules.separateStatics && (other.declaration.flags ^ flags) & Flag.Static;
        // Under its old name, it cannot newly clash with what moves along with it, or with a forward declaration.
        const wasBeside =
          name === symbol.name &&
          (other.file === linked ? path === draft.pathOf(file.path) : other.declaration.flags & Flag.Hidden);
        return (
          other !== entity &&
          !wasNamesake &&
          !isApart &&
          !wasBeside &&
          (this.meaningOf(other, arrivals.get(successorName(other))) & meaning) !== 0 &&
          other.declaration.overload === overload &&
          (linker.rules.clashes?.(entity, other, linker) ?? true)
        );
      });
      return rival
        ? [
            {
              file_path: file.path,
              line: symbol.startLine,
              message: `${symbol.qualifiedName} would clash with ${this.describe(rival)}`,
            },
          ]
        : [];
    });
  }

  /** A clash can itself change a meaning, where a later definition supersedes an earlier. So the old one counts too. */
  private meaningOf({ file, declaration }: Entity, predecessor: IndexedSymbol | undefined): number {
    const { index } = this.after.graph;
    const home = predecessor?.file ?? index.file(file.path);
    const old = (home && getOrAdd(this.oldFacts, home, () => index.contents.facts(home))?.declarations) ?? [];
    const before = predecessor
      ? old[index.contents.declarationIndexOf(predecessor.key)]
      : old.find(
          ({ name, kind, flags, parent }) =>
            name === declaration.name &&
            kind === declaration.kind &&
            flags === declaration.flags &&
            parent === declaration.parent,
        );
    return (declaration.meaning || Meaning.Any) | (before?.meaning ?? 0);
  }

  /** Whether they are twins that already shared a name and a scope, such as a prototype and its definition. */
  private wasNamesake(other: Entity, symbol: IndexedSymbol): boolean {
    const { index } = this.after.graph;
    // Several forms of one name all lead to the first, and not to each other.
    const firsts = index.targetsOf(symbol.key, 'declares');
    const twins = [...firsts, ...[symbol.key, ...firsts].flatMap((key) => index.sourcesOf(key, 'declares'))];
    const renamedToo =
      other.declaration.name === symbol.name ? [] : index.symbolsNamed(symbol.name).map(({ key }) => key);
    return [...twins, ...renamedToo].some((key) => this.successorOf(key) === successorName(other));
  }

  private describe({ file, declaration: { name, flags, kind, nameStart } }: Entity): string {
    if (flags & Flag.Hidden) return `the \`${name}\` that ${file.path} imports or declares`;
    return `the ${kind.toLowerCase()} \`${name}\` at ${file.path}:${this.after.lines(file.path).lineAt(nameStart)}`;
  }
}

/** Syntax errors beyond those that the files had. Here the place is in the edited text. */
export function newSyntaxErrors({ draft, parsed, graph }: DraftedProject): Finding[] {
  return draft.files.flatMap(({ from, to = '' }) => {
    const errors = parsed.get(to)?.facts.errors ?? [];
    const old = graph.index.file(from ?? '')?.errors ?? [];
    const fresh = errors.filter(
      ({ startLine, endLine }) => !old.some((each) => each.endLine - each.startLine === endLine - startLine),
    );
    return (errors.length > old.length && fresh.length === 0 ? errors : fresh).map(({ startLine, message }) => ({
      file_path: to,
      line: startLine,
      message,
    }));
  });
}
