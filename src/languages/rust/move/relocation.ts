// One move: takes items to other modules in the model, has the mender put the names right, and writes the result.
import type { Stretch } from '../../../model/moving.ts';
import { count, escapeRegExp } from '../../../model/text.ts';
import { holds } from '../../moving/file-editor.ts';
import { beyond, cfgAttribute, conditionsOfScope } from './conditions.ts';
import type { Crates } from './crates.ts';
import { checkCrossing, checkDocumented } from './crossing.ts';
import { docTestsOf } from './doc-tests.ts';
import { allowedIn, isDenied } from './lints.ts';
import { Mender } from './mender.ts';
import {
  type Crate,
  type Item,
  isExported,
  isPrivate,
  lexicalScopes,
  moduleOf,
  namesOf,
  outwards,
  type Place,
  pathText,
  type Scope,
} from './model.ts';
import { Placement } from './placement.ts';
import { publicNames } from './public-names.ts';
import { covers, isOpenToAll, narrower, reachOf, visibilityText } from './reach.ts';
import { ImportWriter, releaseInnerCalls, writePaths, writeVisibilities } from './write-mends.ts';
import type { Writer } from './writer.ts';

interface Departure {
  item: Item;
  scope: Scope;
  /** After the crate's name. */
  names: string[];
  wasPublic: boolean;
  /** Public by that very path, and not only through a re-export. */
  wasOpen: boolean;
}

const MAX_LISTED = 6;

export class Relocation {
  readonly mender: Mender;
  readonly placement: Placement;
  private readonly departures: Departure[] = [];
  private readonly wasPublic: Set<Item>;

  /** `names` are those that the move concerns. */
  constructor(
    private readonly crates: Crates,
    readonly writer: Writer,
    loaded: readonly Crate[],
    names: readonly string[],
  ) {
    this.mender = new Mender(crates, [...loaded, ...loaded.flatMap((crate) => docTestsOf(crates, crate, names))]);
    this.placement = new Placement(crates, writer);
    this.wasPublic = new Set(loaded.flatMap((crate) => [...publicNames(this.mender.resolver, crate).routes.keys()]));
  }

  /** Whether some code is in one of the items, or in a module that one declares. */
  within(items: readonly Item[]): (place: Pick<Place, 'file' | 'start' | 'scope'>) => boolean {
    const [first] = items;
    const source = first?.scope;
    const inner = items.flatMap((item) => item.inner ?? []);
    return ({ file, start, scope }) =>
      (moduleOf(scope) === source && file === first?.file && items.some((item) => holds(item, start))) ||
      (inner.length > 0 && outwards(scope).some((each) => inner.includes(each)));
  }

  /** Has new declarations follow the macros that the items call. */
  followMacrosOf(items: readonly Item[]): void {
    const isMoved = this.within(items);
    for (const { path, targets } of this.mender.uses.paths)
      if (path.space === 'macro' && isMoved(path)) for (const { item } of targets) this.placement.macros.add(item);
  }

  /** Notes the path that an item is about to lose. */
  depart(item: Item): void {
    const { scope, name } = item;
    const wasOpen = item.kind !== 'macro' && isOpenToAll(item);
    this.departures.push({
      item,
      scope,
      names: [...namesOf(scope), name],
      wasPublic: this.wasPublic.has(item),
      wasOpen,
    });
  }

  /** Takes items of one module to another, in the model. */
  carry(items: readonly Item[], target: Scope): void {
    const [first] = items;
    if (!first) return;
    const { uses, ledger, resolver } = this.mender;
    const source = first.scope;
    const [from, to] = [source.crate, target.crate];
    const isMoved = this.within(items);
    const moved = from.items.filter(isMoved);
    const templates = moved.flatMap(({ template }) => template?.paths ?? []);
    const places = [
      ...new Set([
        ...from.paths,
        ...templates,
        ...uses.paths.map(({ path }) => path),
        ...uses.members,
        ...uses.unresolved,
      ]),
    ].filter(isMoved);
    const lost = this.carryConditions(items, source, target);
    const code = [...moved, ...places].map((each) => ({ each, scopes: lexicalScopes(each.scope) }));
    const modules = from.modules.filter((module) =>
      items.some(({ inner }) => inner && outwards(module).includes(inner)),
    );
    for (const { each, scopes } of code) {
      if (scopes.at(-1) === source) each.conditions = [...each.conditions, ...lost];
      for (const scope of scopes.filter((one) => one !== source)) {
        scope.crate = to;
        if (scope.parent === source) scope.parent = target;
      }
      if (each.scope === source) each.scope = target;
    }
    for (const module of modules)
      Object.assign(module, { crate: to, parent: module.parent === source ? target : module.parent });
    source.items = source.items.filter((item) => !items.includes(item));
    target.items.push(...items);
    resolver.forget();
    if (from === to) return;
    [from.items, to.items] = [from.items.filter((item) => !moved.includes(item)), [...to.items, ...moved]];
    [from.modules, to.modules] = [
      from.modules.filter((module) => !modules.includes(module)),
      [...to.modules, ...modules],
    ];
    ledger.crossing = { from, to };
    const arrived = new Set<Place>(places);
    checkCrossing(this.mender, from, to, (place) => arrived.has(place), moved);
  }

  /** Gives the items the conditions and the lint allowances that their old module gave them. */
  private carryConditions(items: readonly Item[], source: Scope, target: Scope): string[] {
    const { crates, writer } = this;
    const lost = beyond(conditionsOfScope(source), conditionsOfScope(target));
    const allowed = allowedIn(source).filter(
      (lint) => isDenied(crates.context.before, target, lint) && !allowedIn(target).includes(lint),
    );
    const gained = beyond(conditionsOfScope(target), conditionsOfScope(source));
    for (const item of items.filter(({ wrapper }) => !wrapper)) {
      const { file, start, name, conditions } = item;
      const text = item.inner ? crates.textOf(item.inner.file) : crates.textOf(file).slice(start, item.end);
      const lints = [...new Set(allowed)].filter((lint) => lint !== 'unsafe_code' || /\bunsafe\b/.test(text));
      const isUnsafe = /\bunsafe\s+(?:\{|fn|impl|trait|extern)/.test(text) && !/allow\([^)]*unsafe_code/.test(text);
      const isForbidden = outwards(target).some(({ attributes }) =>
        attributes.some((each) => /forbid\([^)]*unsafe_code/.test(each.text)),
      );
      if (
        isUnsafe &&
        isDenied(crates.context.before, target, 'unsafe_code') &&
        (isForbidden || !lints.includes('unsafe_code'))
      )
        throw crates.blocked('not_movable', item, `this has \`unsafe\` code, which ${target.file} denies.`);
      if (lost.some((each) => each.includes('!')))
        throw crates.blocked(
          'not_movable',
          item,
          `its module is compiled under conditions that cannot be written in ${target.file}.`,
        );
      const [narrowing] = beyond(gained, conditions);
      if (narrowing !== undefined && this.wasPublic.has(item))
        throw crates.blocked(
          'not_movable',
          item,
          `\`${name}\` is public, and ${target.file} is compiled only ${narrowing.includes('!') ? 'in some configurations' : `under \`#[cfg(${narrowing})]\``}.`,
        );
      const attributes = [
        ...cfgAttribute(beyond(lost, conditions)),
        ...(lints.length > 0 && item.kind !== 'call' ? [`#[allow(${lints.join(', ')})]`] : []),
      ];
      writer.insert(file, start, attributes.map((each) => `${each}\n${writer.marginAt(file, start) ?? ''}`).join(''));
    }
    return lost;
  }

  /** A glob that passed an item on from its old module gains an import of it by name. */
  private keepReexports(): void {
    const { resolver, loaded } = this.mender;
    for (const { item, scope: source, names } of this.departures) {
      if (item.name !== names.at(-1) || item.kind === 'macro') continue;
      for (const glob of loaded.flatMap(({ modules }) => modules.flatMap(({ imports }) => imports))) {
        const { scope } = glob.path;
        if (
          !glob.isGlob ||
          isPrivate(glob) ||
          isPrivate(item) ||
          !resolver.sourcesOf(glob).some(({ inner }) => inner === source)
        )
          continue;
        if (resolver.meanings(scope, item.name).some((found) => found.item.kind === item.kind)) continue;
        const reach = narrower(reachOf(glob), reachOf(item));
        if (!covers(reach, scope)) continue;
        for (const { path } of this.mender.importInto(scope, item.name, [{ item, via: [] }], glob.path, reach))
          path.conditions.push(...beyond(glob.path.conditions, path.conditions));
      }
    }
  }

  finish(): void {
    const { mender, writer } = this;
    mender.resolver.forget();
    this.keepReexports();
    mender.mend(this.departures.map(({ item }) => item));
    const nowPublic = new Map(mender.loaded.flatMap((crate) => [...publicNames(mender.resolver, crate).routes]));
    const exposed = [...nowPublic.keys()].filter((item) => !this.wasPublic.has(item) && item.tokens.length > 0);
    const members = [...mender.widening.widened].filter(({ owner }) => owner);
    checkDocumented(
      mender,
      [...exposed, ...members].filter(({ scope }) => scope.crate.isLibrary),
    );
    this.placement.write();
    writePaths(mender, writer);
    releaseInnerCalls(mender, writer);
    writeVisibilities(mender, writer);
    new ImportWriter(mender, writer).write();
    const notes = [
      this.describeModules(),
      this.describeWidening(),
      ...this.departures.map((each) => this.describePath(each, nowPublic)),
      this.describeDoubts(),
    ];
    for (const note of new Set(notes)) if (note) this.crates.context.note(note);
    for (const departure of this.departures) this.rewriteDocLinks(departure);
  }

  private describeModules(): string | undefined {
    const declared = new Set(this.placement.created.map(({ name, scope }) => `\`mod ${name}\` in ${scope.file}`));
    return declared.size > 0 ? `Declared ${[...declared].join(' and ')}.` : undefined;
  }

  private describeWidening(): string | undefined {
    const widened = [...this.mender.widening.widened].filter(({ tokens }) => tokens.length > 0);
    const all = [
      ...new Set(
        widened.map(
          (item) => `${this.mender.widening.titleOf(item)} to \`${visibilityText(reachOf(item), item.scope)}\``,
        ),
      ),
    ];
    const more = all.length > MAX_LISTED ? ` and ${all.length - MAX_LISTED} more` : '';
    return all.length > 0 ? `Widened ${all.slice(0, MAX_LISTED).join(', ')}${more}.` : undefined;
  }

  private describePath(
    { item, scope, names, wasPublic, wasOpen }: Departure,
    routes: ReadonlyMap<Item, string[]>,
  ): string | undefined {
    const spell = ({ crate }: Scope, route: readonly string[]): string =>
      pathText([crate.owner?.library.name ?? 'crate', ...route]);
    const route = !isExported(item) && isOpenToAll(item) ? [...namesOf(item.scope), item.name] : routes.get(item);
    const [old, now] = [spell(scope, names), route && spell(item.scope, route)];
    if (!wasOpen) return now && !wasPublic ? `It becomes public, as \`${now}\`.` : undefined;
    if (scope.imports.some((leaf) => leaf.isForwarder))
      return `${scope.file} re-exports it, so \`${old}\` still works.`;
    if (
      this.mender.resolver
        .meanings(scope, names.at(-1) ?? '')
        .some((found) => found.item === item && found.via.every((leaf) => reachOf(leaf) === 'public'))
    )
      return undefined;
    if (now && scope.crate.owner) this.crates.context.retire(old, now);
    return now ? `Its public path changes from \`${old}\` to \`${now}\`.` : `\`${old}\` is no longer public.`;
  }

  private describeDoubts(): string | undefined {
    const { uses, ledger } = this.mender;
    const doubtful = uses.paths.flatMap(({ path }) => (path.leaf?.isDoubtful && !ledger.isGone(path) ? path : []));
    const names = [...new Set(doubtful.map(({ names: each, scope }) => `\`${each.at(-1)}\` in ${scope.file}`))];
    if (names.length === 0) return undefined;
    return `${count(names.length, 'import')} may be unused, where a method's trait could not be told: ${names.slice(0, MAX_LISTED).join(', ')}.`;
  }

  /** ``[`crate::a::Item`]`` and `[text](crate::a::Item)` */
  private rewriteDocLinks({ item, scope, names }: Departure): void {
    if (scope.crate !== item.scope.crate || item.kind === 'macro' || scope.imports.some((leaf) => leaf.isForwarder))
      return;
    const old = pathText(['crate', ...names]);
    const link = new RegExp(`(?<=^[ \\t]*//[/!].*(?:\\[\`?|\\]\\(|\\]: +))${escapeRegExp(old)}(?!\\w)`, 'gm');
    for (const file of new Set(scope.crate.modules.map((module) => module.file))) {
      const text = this.crates.textOf(file);
      for (const { index } of text.includes(old) ? text.matchAll(link) : []) {
        const stretch: Stretch = { start: index, end: index + old.length };
        this.writer.replace(file, stretch, pathText(['crate', ...namesOf(item.scope), item.name]));
      }
    }
  }
}
