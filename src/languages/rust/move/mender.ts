// Records what all code names, lets a move change the model, and then makes every name mean the same again.
import { append, groupBy } from '../../../model/collections.ts';
import { anyOf, beyond, conditionsOf, conditionsOfScope, isHidden } from './conditions.ts';
import type { Crates } from './crates.ts';
import { ImportLedger } from './import-ledger.ts';
import { ImportUsers } from './import-users.ts';
import {
  type Crate,
  type Found,
  type Import,
  type Item,
  isPrivate,
  lexicalScopes,
  moduleOf,
  type Place,
  pathText,
  type Reach,
  type Scope,
} from './model.ts';
import { type Need, NeedFinder, traitsAround } from './needs.ts';
import { covers, reachOf } from './reach.ts';
import { Resolver } from './resolver.ts';
import { RivalTraits } from './rival-traits.ts';
import { Routes } from './routes.ts';
import { isSameItem, repeatsPrelude } from './standard.ts';
import { type Use, Uses } from './uses.ts';
import { Widening } from './widening.ts';

/** A wider visibility lets globs bring more names, which can call for another round. */
const MAX_ROUNDS = 5;
const KEYWORD = /^(?:\$?crate|self|super|::)$/;

export class Mender {
  readonly resolver: Resolver;
  readonly uses: Uses;
  readonly needs: Need[];
  readonly ledger: ImportLedger;
  readonly routes: Routes;
  readonly widening: Widening;
  private readonly users: ImportUsers;
  private readonly rivals: RivalTraits;
  private readonly byName = new Map<string, Use[]>();

  constructor(
    readonly crates: Crates,
    readonly loaded: Crate[],
  ) {
    this.resolver = new Resolver(crates);
    this.uses = new Uses(this.resolver, loaded);
    this.needs = new NeedFinder(this.resolver, this.uses, loaded).find();
    this.ledger = new ImportLedger(this.resolver, ({ path }) => this.uses.add(path));
    this.rivals = new RivalTraits(this.resolver, this.uses.members);
    this.routes = new Routes(this.resolver, this.ledger);
    this.widening = new Widening(this.resolver, this.uses, loaded);
    this.users = new ImportUsers(this.resolver, this.uses, this.needs, this.ledger, loaded);
    for (const use of this.uses.paths) for (const name of new Set(use.path.names)) append(this.byName, name, use);
  }

  /** Imports an item under a name. Several are its alternatives under `cfg`. */
  importInto(scope: Scope, name: string, found: readonly Found[], cause: Place, reach?: Reach): Import[] {
    const drafts = found.map((each) => {
      const leaf = this.ledger.draft(scope, name, { reach, cause });
      leaf.path.names = this.routes.to(each, { path: leaf.path, audience: reach ?? scope });
      const alive = each.via.filter((hop) => !this.ledger.removed.has(hop) || hop.path.scope !== scope);
      return { leaf, conditions: beyond([each.item, ...alive].flatMap(conditionsOf), conditionsOfScope(scope)) };
    });
    const groups = [...groupBy(drafts, ({ leaf }) => pathText(leaf.path.names)).values()];
    return groups.flatMap((group) => {
      const conditions = anyOf(group.map((each) => each.conditions));
      if (groups.length > 1 && (conditions.length === 0 || conditions.some((each) => each.includes('!'))))
        throw this.crates.blocked(
          'not_movable',
          cause,
          `\`${name}\` has a meaning for each configuration that no import can repeat.`,
        );
      return group.slice(0, 1).map(({ leaf }) => {
        leaf.path.conditions = conditions.filter((each) => !each.includes('!'));
        return this.ledger.enter(leaf);
      });
    });
  }

  /** `arrivals` are the items that are in another module than before. */
  mend(arrivals: readonly Item[]): void {
    this.resolver.forget();
    this.widening.reinterpret();
    this.dropImportsOfOwn(arrivals);
    for (let round = 0; this.mendOnce(round); round++);
    this.checkConditions();
    this.users.tidy();
    const [contest] = this.rivals.contested();
    if (contest)
      throw this.crates.blocked(
        'conflict',
        contest.call,
        `\`${contest.trait}\` would be in scope, and could take over this call of \`${contest.call.name}\`. Name its trait first, as in \`Trait::${contest.call.name}(…)\`.`,
      );
  }

  private get alive(): Use[] {
    return this.uses.paths.filter(({ path }) => !this.ledger.isGone(path));
  }

  private mendOnce(round: number): boolean {
    // Paths come before lone names, so that none comes to lead through an import that is added for those.
    const rank = ({ path, targets, tail }: Use): number =>
      (path.leaf ? 0 : path.names.length - tail > 1 ? 1000 : 2000 + conditionsOfScope(path.scope).length * 100) +
      (targets[0]?.via.length ?? 0);
    let isChanged = false;
    for (const use of this.alive.sort((a, b) => rank(a) - rank(b))) {
      if (this.ledger.isGone(use.path) || this.isIntact(use)) continue;
      if (round >= MAX_ROUNDS) throw this.lost(use);
      this.fix(use);
      isChanged = true;
    }
    for (const need of this.needs) if (round < MAX_ROUNDS && this.meet(need)) isChanged = true;
    const isWidened = this.widening.widenFor(this.alive);
    return isChanged || isWidened;
  }

  private dropImportsOfOwn(arrivals: readonly Item[]): void {
    for (const { path, targets, tail } of this.alive) {
      const { leaf, scope } = path;
      const own = targets.filter(
        ({ item }) => arrivals.includes(item) && item.scope === scope && item.name === leaf?.name,
      );
      if (!leaf || path.macro || tail > 0 || own.length === 0) continue;
      if (own.length < targets.length) continue;
      for (const { item } of own) if (item.kind !== 'macro') this.widening.widen(item, reachOf(leaf), path);
      this.ledger.remove(leaf);
    }
  }

  private audienceOf({ path, isReexport, isPublic }: Use): Reach {
    return isPublic ? 'public' : isReexport && path.leaf ? reachOf(path.leaf) : path.scope;
  }

  private isIntact(use: Use): boolean {
    const { path, targets, tail, before } = use;
    const steps = this.resolver.resolve(path);
    const anchor = path.names.length - 1 - tail;
    const now = steps[anchor] ?? [];
    const isRedundant = ({ item }: Found): boolean => repeatsPrelude(item, path.names[0] ?? '', path.space === 'macro');
    if (targets.length === 0) return anchor > 0 || now.every(isRedundant);
    if (now.length === 0)
      return (
        anchor === 0 &&
        path.space === 'macro' &&
        !path.leaf &&
        targets.every((each) => isRedundant(each) && !each.item.name.startsWith('alloc'))
      );
    const isKept = (old: readonly Found[], found: Found): boolean =>
      old.some(({ item }) => isSameItem(item, found.item));
    const kept = now.filter((found) => isKept(targets, found));
    const isSame =
      path.space === 'any' && tail === 0
        ? kept.length > 0
        : kept.length === now.length && targets.every((old) => isKept(now, old));
    const isAsWritten = pathText(path.names) === pathText(path.segments.map(({ name }) => name));
    const keepsQualifiers =
      !isAsWritten || steps.slice(0, anchor).every((step, i) => step.some((found) => isKept(before[i] ?? [], found)));
    if (!isSame || !keepsQualifiers) return false;
    if (anchor > 0 && this.isNeedlessDetour(use, kept)) return false;
    if (path.macro && !path.call && !use.isPublic) return true;
    const isOpen =
      (audience: Reach) =>
      ({ via }: Found) =>
        via.every((leaf) => covers(reachOf(leaf), audience));
    const wasOpen = this.widening.wasOpen(use);
    const route = [...steps.slice(0, anchor), kept];
    const isClosed = !kept.some(isOpen(this.audienceOf(use))) || !route.every((step) => step.some(isOpen(path.scope)));
    return !(wasOpen && isClosed) && route.every((step) => this.missingConditions(step, path, use.known).length === 0);
  }

  /** The crate's own code does not need the re-export that keeps an old path for others. */
  private isNeedlessDetour({ path, targets, isPublic }: Use, found: readonly Found[]): boolean {
    const isDirect = found.every(
      ({ via: [leaf, next] }) => leaf?.isForwarder && !next && leaf.path.scope.crate === path.scope.crate,
    );
    return isDirect && !isPublic && new Set(targets.map(({ item }) => item.scope)).size === 1;
  }

  /** What the imports on the way require that the code does not. */
  private missingConditions(found: readonly Found[], place: Place, known: readonly string[]): string[] {
    const facts = [...conditionsOf(place), ...known];
    const required = found.map(({ item, via }) => beyond(via.flatMap(conditionsOf), [...facts, ...conditionsOf(item)]));
    return anyOf(required);
  }

  private fix(use: Use): void {
    const { path, before, tail } = use;
    const [name = ''] = path.names;
    const [head = []] = before;
    const isRenamed = head.some(({ item }) => item.inner && item.name !== name && this.isRenamed(item, use));
    const isAsWritten = name === path.segments[0]?.name && path.names.length === path.segments.length;
    const restHolds = path.names.length - tail === 1 || this.holdsBelow(use);
    const canImport = !path.leaf && head.length > 0 && !KEYWORD.test(name) && isAsWritten && restHolds && !isRenamed;
    if (!(canImport && this.provide(use, name, head))) this.respell(use);
  }

  /** Whether the code called the module by its own name, and not by an alias. */
  private isRenamed({ nameStart, file }: Item, { path }: Use): boolean {
    return this.crates.textOf(file).startsWith(path.names[0] ?? '', nameStart);
  }

  /** Whether the path would resolve if its first name did. */
  private holdsBelow({ path, before, tail }: Use): boolean {
    const audience = path.scope;
    return before
      .slice(1, path.names.length - tail)
      .every((step, i) =>
        step.every(({ item }) =>
          (before[i] ?? []).some(({ item: { inner } }) =>
            (inner ? this.resolver.meanings(inner, path.names[i + 1] ?? '') : []).some(
              (now) =>
                now.item === item && now.via.every((leaf) => !leaf.isForwarder && covers(reachOf(leaf), audience)),
            ),
          ),
        ),
      );
  }

  /** Imports the name, unless that would take it from other code. */
  private provide(use: Use, name: string, found: readonly Found[]): boolean {
    const { path } = use;
    const origin = found[0]?.via[0]?.path.scope;
    const scope = origin && lexicalScopes(path.scope).includes(origin) ? origin : moduleOf(path.scope);
    const bystanders = (this.byName.get(name) ?? []).filter(
      (each) => !this.ledger.isGone(each.path) && this.isIntact(each),
    );
    const explicit = this.resolver.meanings(scope, name).filter(({ via: [leaf] }) => !leaf?.isGlob);
    const isFound = ({ item }: Found): boolean => found.some((each) => isSameItem(each.item, item));
    const space = path.names.length > 1 ? 'qualifier' : path.space === 'any' ? 'item' : path.space;
    const rivals = explicit.filter((each) => !isFound(each) && mayClash(each.item, found, space === 'macro'));
    if (rivals.length > 0) return false;
    // The same import is there, but for fewer configurations.
    const narrow = [...new Set(explicit.filter(isFound).flatMap(({ via }) => via.slice(0, 1)))];
    if (!narrow.every(isPrivate)) return false;
    for (const leaf of narrow) this.ledger.remove(leaf);
    const contests = this.rivals.contested().length;
    const added = this.importInto(scope, name, found, path);
    const isHarmless =
      this.rivals.contested().length <= contests && [use, ...bystanders].every((each) => this.isIntact(each));
    if (narrow.length > 0 || isHarmless) return true;
    for (const leaf of added) this.ledger.remove(leaf);
    return false;
  }

  private respell(use: Use): void {
    const { path, targets, tail, isPublic } = use;
    const { leaf } = path;
    const last = targets[0]?.item;
    if (leaf && last?.inner && tail === 0) this.followRename(leaf, last);
    const staysQualified =
      path.segments[0]?.name === 'crate' &&
      use.before.some((step) => step[0]?.item.inner === last?.scope && last?.scope.parent);
    const asker = { path, audience: this.audienceOf(use), isPublic, staysQualified };
    const routes =
      targets.length > 0 ? targets.map((found) => this.routes.to(found, asker)) : [this.routes.toPrelude(path)];
    // An import may name a module and a function at once. The one that is left out is imported where it is used.
    const [route] = routes;
    const isOne =
      (leaf && tail === 0 && path.space === 'any' && new Set(targets.map(({ item }) => item.kind)).size > 1) ||
      new Set(routes.map(String)).size === 1;
    if (!route || !isOne || path.isCapture) throw this.lost(use);
    // The paths that a macro's calls share have one list of names.
    path.names.splice(0, path.names.length - tail, ...route);
    this.resolver.forget();
  }

  private followRename(leaf: Import, { name }: Item): void {
    const { scope, names } = leaf.path;
    const isTaken = this.resolver
      .member(scope, name, 'qualifier')
      .some(({ item }) => item.name !== name || !item.inner);
    if (
      !leaf.isGlob &&
      isPrivate(leaf) &&
      leaf.name === names.at(-1) &&
      !isTaken &&
      !scope.imports.some((each) => each.name === name) &&
      !scope.items.some((each) => each.name === name)
    )
      leaf.name = name;
  }

  private meet({ place, found, known }: Need): boolean {
    const { item } = found;
    const present = traitsAround(this.resolver, place.scope).filter((each) => isSameItem(each.item, item));
    if (present.length > 0 && this.missingConditions(present, place, known).length === 0) return false;
    const scope = moduleOf(place.scope);
    const name = item.name.split('::').at(-1) ?? '';
    const isFree =
      this.resolver.meanings(scope, name).length === 0 &&
      !(this.byName.get(name) ?? []).some(
        ({ path, targets }) => targets.length === 0 && path.scope.crate === scope.crate,
      );
    const keepsName = name === '*' || (isFree && found.via[0]?.name !== '_');
    this.importInto(scope, keepsName ? name : '_', [found], place);
    return true;
  }

  private checkConditions(): void {
    for (const { path, targets, known } of this.alive) {
      const facts = [...conditionsOf(path), ...known];
      const [missing] =
        path.leaf && this.ledger.added.has(path.leaf)
          ? []
          : anyOf(targets.map(({ item }) => beyond(conditionsOf(item), facts)));
      if (missing === undefined) continue;
      const condition = isHidden(missing) ? 'where a macro allows' : `under \`#[cfg(${missing})]\``;
      const name = targets[0]?.item.name;
      throw this.crates.blocked('not_movable', path, `\`${name}\` is used here, and would exist only ${condition}.`);
    }
  }

  private lost({ path }: Use): Error {
    const name = pathText(path.segments.map((each) => each.name)) || pathText(path.names);
    return this.crates.blocked(
      'conflict',
      path,
      `\`${name}\` would mean something else here, and no path can take its place.`,
    );
  }
}

/** A function and a module can share a name, and a macro can share one with anything. */
function mayClash(rival: Item, found: readonly Found[], isMacro: boolean): boolean {
  return found.some(({ item }) => {
    if (rival.kind === 'external' || item.kind === 'external') return !(isMacro && rival.kind === 'fn');
    const kinds = [rival.kind, item.kind];
    if (kinds.includes('macro')) return rival.kind === item.kind;
    return !(kinds.includes('mod') && kinds.includes('fn'));
  });
}
