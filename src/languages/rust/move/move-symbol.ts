// Moves an item, with its impls and its alternatives under `cfg`, to another file.
import { type Piece, refusal } from '../../../model/edit-plan.ts';
import type { MoveContext, Stretch, SymbolMove } from '../../../model/moving.ts';
import { isTarget, packageOf } from '../rules/cargo.ts';
import { beyond, conditionsOfScope } from './conditions.ts';
import { Crates, emptyCrate, isInline } from './crates.ts';
import { rewriteIncludes } from './file-paths.ts';
import { levelIn } from './lints.ts';
import type { Crate, Item, Scope } from './model.ts';
import { checkResolved, checkShared, isNamedAt, selectItems } from './movable.ts';
import { isOpenToAll, reachOf } from './reach.ts';
import { Relocation } from './relocation.ts';
import { isForTests } from './routes.ts';
import { Writer } from './writer.ts';

export function moveSymbol(context: MoveContext, move: SymbolMove): void {
  new ItemMove(new Crates(context), move).run();
}

class ItemMove {
  private readonly writer: Writer;
  private readonly loaded: Crate[];
  private readonly relocation: Relocation;

  constructor(
    private readonly crates: Crates,
    private readonly move: SymbolMove,
  ) {
    this.writer = new Writer(crates);
    this.loaded = crates.around([move.from, move.to]);
    this.relocation = new Relocation(crates, this.writer, this.loaded, [move.name]);
  }

  run(): void {
    const { crates, move, relocation } = this;
    const sources = move.symbol.parent ? this.inlineModules() : this.modulesIn(move.from);
    if (sources.length === 0)
      throw refusal('not_a_module', `No \`mod\` declares ${move.from}, so the paths that lead into it are unknown.`);
    const known = this.modulesIn(move.to);
    let written: Item[] = [];
    for (const source of sources) {
      const { named, items } = selectItems(relocation.mender, source, move);
      relocation.followMacrosOf(items);
      const target = known.find(({ crate }) => crate === source.crate) ?? known[0] ?? this.create(source, named, items);
      if (target.crate !== source.crate && sources.length + Math.max(1, known.length) > 2)
        throw refusal(
          'not_movable',
          `${move.from} and ${move.to} are compiled into different sets of crates, such as ${source.crate.path} and ${target.crate.path}.`,
        );
      const others = known.filter(
        ({ crate }) => !sources.some((each) => each.crate === crate) && crate !== target.crate,
      );
      const isAlsoRoot = target.parent !== undefined && isTarget(crates.context.after, move.to) && known.length === 0;
      checkShared(
        relocation,
        items,
        isAlsoRoot ? [[]] : others.map(({ crate }) => crate.modules.map(({ file }) => file)),
        move.to,
      );
      checkResolved(relocation, items, source);
      this.checkFree(named, target);
      this.relocate(named, items, target);
      written = items;
    }
    this.moveText(written, known[0]);
    relocation.finish();
    this.writer.flush();
  }

  private modulesIn(file: string): Scope[] {
    const all = this.loaded.flatMap(({ modules }) => modules);
    return all.filter((module) => module.file === file && module.declaration && !isInline(module.declaration));
  }

  /** The `mod name { … }` that holds the item, once for each crate that compiles it. */
  private inlineModules(): Scope[] {
    const { from, symbol } = this.move;
    const holders = this.loaded
      .flatMap(({ modules }) => modules)
      .filter(({ file, items }) => file === from && items.some((item) => isNamedAt(item, symbol.nameStart)));
    if (holders.length === 0)
      throw refusal('not_top_level', `${symbol.qualifiedName} is not an item of a module. Move what holds it.`);
    return holders;
  }

  private create(source: Scope, named: readonly Item[], items: readonly Item[]): Scope {
    const { crates, move, relocation } = this;
    const { before, after } = crates.context;
    if (
      crates
        .textOf(move.to)
        .replace(/\/\/.*/g, '')
        .trim() !== ''
    )
      throw refusal(
        'not_a_module',
        `No \`mod\` declares ${move.to}, and it has code that would start to be compiled. Declare it first.`,
      );
    const root = isTarget(after, move.to) ? this.createRoot(source, items) : undefined;
    if (root) return root;
    const { placement } = relocation;
    const created = placement.created.length;
    const target = placement.declare(placement.crateFor(move.to, source.crate, this.loaded), move.to);
    const staysOpen = source.parent && named.some(isOpenToAll) && levelIn(before, target, 'missing_docs') === 'allow';
    for (const module of staysOpen ? placement.created.slice(created) : []) module.visibility.reach = 'public';
    const conditions = beyond(conditionsOfScope(source), conditionsOfScope(target));
    if (target.declaration && !conditions.some((each) => each.includes('!')))
      target.declaration.conditions = conditions;
    return target;
  }

  /** Cargo takes the file for a crate. Undefined if it can as well be a module of the old one. */
  private createRoot(source: Scope, items: readonly Item[]): Scope | undefined {
    const { crates, move, relocation, loaded } = this;
    const owner = packageOf(crates.context.before, move.to);
    const crate = emptyCrate(move.to, owner, owner?.library.path === move.to);
    if (!crate.isLibrary && !isForTests(crate))
      throw refusal(
        'not_a_module',
        `Cargo would take ${move.to} for a program, which needs a \`main\`. Choose a file in a module's folder.`,
      );
    const isMoved = relocation.within(items);
    const isUsed = relocation.mender.uses.paths.some(
      ({ path, targets }) => !isMoved(path) && targets.some(({ item }) => items.includes(item)),
    );
    if (!crate.isLibrary && isUsed && source.crate.root.directory === crate.root.directory) return undefined;
    crates.adopt(crate);
    loaded.push(crate);
    relocation.mender.loaded.push(crate);
    return crate.root;
  }

  private checkFree(named: readonly Item[], target: Scope): void {
    const { resolver } = this.relocation.mender;
    const spaces = named.flatMap(({ kind }) =>
      kind === 'macro' ? [] : /^(?:fn|const|static)$/.test(kind) ? ['item' as const] : (['item', 'qualifier'] as const),
    );
    const rivals = [
      ...spaces.flatMap((space) => resolver.member(target, this.move.name, space)),
      ...target.items.flatMap((item) =>
        item.kind === 'macro' && item.name === this.move.name && spaces.length === 0 ? { item, via: [] } : [],
      ),
    ];
    const rival = rivals.find(
      ({ item, via: [leaf] }) => !named.includes(item) && !leaf?.isGlob && item.kind !== 'made',
    );
    if (rival)
      throw this.crates.blocked(
        'conflict',
        rival.via[0]?.path ?? rival.item,
        `\`${this.move.name}\` already means something else here.`,
      );
  }

  private relocate(named: readonly Item[], items: readonly Item[], target: Scope): void {
    const { relocation, move } = this;
    const { mender } = relocation;
    const [first] = named;
    if (!first) return;
    const source = first.scope;
    const wasOpen = named.some(isOpenToAll);
    const oldReach = reachOf(first);
    const hasAlternatives = mender.uses.paths.some(
      ({ targets }) =>
        targets.some(({ item }) => named.includes(item)) &&
        targets.some(({ item }) => item.kind === first.kind && item.scope !== source),
    );
    for (const item of named) relocation.depart(item);
    const landing = this.landingIn(target, first.kind === 'macro')?.order ?? this.crates.textOf(move.to).length + 2;
    for (const [position, item] of items.entries()) item.order = landing - 1 + (position + 1) / (items.length + 1);
    relocation.carry(items, target);
    const keepsPath = wasOpen && target.crate === source.crate && (!source.parent || !named.some(isOpenToAll));
    if (first.kind === 'macro' || !(keepsPath || hasAlternatives)) return;
    const found = named.map((item) => ({ item, via: [] }));
    const cause = { ...first, scope: source, holder: undefined, top: undefined, medium: 'code' as const };
    for (const leaf of mender.importInto(source, move.name, found, cause, oldReach)) leaf.isForwarder = true;
  }

  /** The item before which the code lands: the tests or, for a macro, the first that could call it. */
  private landingIn(target: Scope | undefined, isMacro: boolean): Item | undefined {
    const own =
      target?.items.filter(({ file, wrapper, tokens }) => file === target.file && !wrapper && tokens.length > 0) ?? [];
    if (isMacro) return own.find((item) => !/^(?:use|crate|mod|macro)$/.test(item.kind) || isInline(item));
    const last = own.findLastIndex(
      (item) => !(item.kind === 'mod' && isInline(item) && item.conditions.includes('test')),
    );
    return own[last + 1];
  }

  private moveText(items: readonly Item[], target: Scope | undefined): void {
    const { crates, writer, move } = this;
    const text = crates.textOf(move.from);
    const extents: Stretch[] = [];
    for (const item of items.filter(({ wrapper }) => !wrapper)) {
      const [extent, last] = [writer.extentOf(item), extents.at(-1)];
      if (last && text.slice(last.end, extent.start).trim() === '') last.end = extent.end;
      else extents.push(extent);
    }
    for (const extent of extents) rewriteIncludes(crates, writer, { ...extent, file: move.from, home: move.to });
    const copies = extents.map((extent) => writer.take(move.from, extent, move.symbol.parent !== undefined));
    const code = (): Piece[] => copies.flatMap((copy, position) => [position > 0 ? '\n\n' : '', ...copy()]);
    const next = this.landingIn(target, move.symbol.kind === 'Macro');
    if (next) {
      writer.place(move.to, writer.extentOf(next).start, 'code', () => [...code(), '\n\n']);
      return;
    }
    const end = crates.textOf(move.to).length;
    const gap = (): string => writer.editor(move.to).gapAtEnd(1) || (writer.hasStatementsAt(move.to, end) ? '\n' : '');
    writer.place(move.to, end, 'code', () => [gap(), ...code(), '\n']);
  }
}
