// Widens visibilities just as far as the code that could see an item before needs.
import { groupBy } from '../../../model/collections.ts';
import { sidesOfImpl } from './headers.ts';
import { definitionsOf, flatten } from './macros.ts';
import { type Crate, type Import, type Item, type MemberUse, moduleOf, type Place, type Reach } from './model.ts';
import { covers, isAccessible, joined, narrower, reachOf, scopeOf, writtenReach } from './reach.ts';
import type { Resolver } from './resolver.ts';
import type { Use, Uses } from './uses.ts';

/** A type in an item's signature. It must be as visible as the item, or values of it cannot be used. */
interface Exposure {
  type: Item;
  holder: Item;
  place: Place;
  /** Its old reach, if that was narrower than the item's even then. */
  limit: Reach;
}

const TYPE = /^(?:struct|enum|union|trait|type|made)$/;

export class Widening {
  /** What has been widened. */
  readonly widened = new Set<Item>();
  private readonly restricted: [Item | Import, Reach][];
  private readonly open = new Map<Use, boolean>();
  private readonly accesses: [member: Item, place: Place, isMeant: () => boolean][] = [];
  private readonly exposures: Exposure[] = [];
  /** The project's types and traits in each impl's header. */
  readonly subjects: Map<Item | undefined, Item[]>;

  constructor(
    private readonly resolver: Resolver,
    private readonly uses: Uses,
    crates: readonly Crate[],
  ) {
    const items = crates.flatMap((crate) => crate.items);
    const imports = crates.flatMap(({ modules }) => modules.flatMap((module) => module.imports));
    this.restricted = [...items.filter(({ kind }) => kind !== 'use'), ...imports]
      .filter(({ visibility }) => /\b(?:in|super)\b/.test(visibility.text))
      .map((binder) => [binder, reachOf(binder)]);
    const named = uses.paths.flatMap((use) => use.targets.map(({ item }) => ({ use, item, holder: use.path.holder })));
    const types = named.filter(({ item, use }) => TYPE.test(item.kind) && !use.path.leaf);
    const inHeaders = types.filter(({ holder, use }) => holder?.kind === 'impl' && isInSignature(use.path, holder));
    this.subjects = new Map(
      [...groupBy(inHeaders, ({ holder }) => holder)].map(([impl, list]) => [impl, list.map(({ item }) => item)]),
    );
    for (const use of uses.paths)
      this.open.set(
        use,
        use.before.every((step) => step.some((found) => isAccessible(found, use.path.scope))),
      );
    for (const { use, item: type, holder } of types) {
      if (!holder || holder.kind === 'impl' || use.path.macro || !isInSignature(use.path, holder)) continue;
      const wasCovered = covers(reachOf(type), this.effectiveReach(holder));
      this.exposures.push({ type, holder, place: use.path, limit: wasCovered ? 'public' : reachOf(type) });
    }
    this.findAccesses(items);
    for (const { use, item } of types)
      for (const field of item.members[0]?.name === '0' ? item.members : [])
        this.access(field, use.path, () => use.tail === 0 && this.isConstruction(use));
  }

  /** Code that could not see its target before is none of our business. */
  wasOpen(use: Use): boolean {
    return this.open.get(use) ?? true;
  }

  /** `pub(in …)` keeps its module, wherever that now is, and `pub(super)` means nothing in a crate's root. */
  reinterpret(): void {
    for (const [binder, old] of this.restricted) {
      const now = writtenReach(binder);
      const module = moduleOf(scopeOf(binder));
      const isSettled = now !== undefined && (now === old || !/\bin\b/.test(binder.visibility.text));
      const isNear = old !== 'public' && old.crate === module.crate;
      if (!isSettled) binder.visibility.reach = isNear ? joined(old, module) : module.crate.root;
    }
    this.resolver.forget();
  }

  /** Returns whether anything changed. */
  widenFor(uses: readonly Use[]): boolean {
    let isChanged = false;
    const require = (item: Item, reach: Reach, place: Place): void => {
      if (this.widen(item, reach, place)) isChanged = true;
    };
    for (const use of uses) {
      const { path, targets, isReexport } = use;
      if (!this.wasOpen(use) || (path.macro && !path.call)) continue;
      for (const step of this.resolver.resolve(path).slice(0, path.names.length - 1 - use.tail))
        for (const { item } of step) require(item, path.scope, path);
      const audience = isReexport && path.leaf ? reachOf(path.leaf) : path.scope;
      const isMet =
        path.space === 'any' &&
        targets.some(({ item }) => covers(reachOf(item), audience) && item.kind !== targets[0]?.item.kind);
      for (const { item } of isMet ? [] : targets) require(item, audience, path);
    }
    for (const [member, place, isMeant] of this.accesses)
      if (!covers(reachOf(member), place.scope) && isMeant()) require(member, place.scope, place);
    for (const { type, holder, place, limit } of this.exposures)
      require(type, narrower(this.effectiveReach(holder), limit), place);
    if (isChanged) this.resolver.forget();
    return isChanged;
  }

  widen(item: Item, reach: Reach, cause: Place): boolean {
    if (item.kind === 'variant' && item.owner) return this.widen(item.owner, reach, cause);
    if (item.kind === 'macro' || covers(reachOf(item), reach)) return false;
    const wrapper = (item.owner ?? item).wrapper;
    if (wrapper?.kind === 'call' && (item.kind === 'made' || !takesVisibility(wrapper))) {
      const { crates } = this.resolver;
      const message = `\`${item.name}\` is declared by \`${wrapper.name}!\` at ${crates.where(wrapper)}, so it cannot be made visible here.`;
      throw crates.blocked('not_visible', cause, message);
    }
    item.visibility.reach = joined(reachOf(item), reach);
    this.widened.add(item);
    return true;
  }

  titleOf({ owner, name }: Item): string {
    const type = owner?.kind === 'impl' ? this.subjects.get(owner)?.[0] : owner;
    return type ? `${type.name}.${name}` : name;
  }

  private effectiveReach(item: Item): Reach {
    const { owner } = item;
    if (owner?.kind !== 'impl') return owner ? narrower(reachOf(item), reachOf(owner)) : reachOf(item);
    const isOfTrait = sidesOfImpl(owner.tokens).trait.length > 0;
    // The signatures in a trait's impl are the trait's, but for its associated types.
    if (isOfTrait && item.kind !== 'type') return moduleOf(item.scope);
    return (this.subjects.get(owner) ?? []).map(reachOf).reduce(narrower, isOfTrait ? 'public' : reachOf(item));
  }

  private findAccesses(items: readonly Item[]): void {
    const byName = groupBy(this.uses.members, ({ form, name }) => (form === 'rest' ? '..' : name));
    for (const member of items) {
      const { owner, kind } = member;
      const isInherent = owner?.kind === 'impl' && sidesOfImpl(owner.tokens).trait.length === 0;
      if (!owner || (kind !== 'field' && !isInherent) || member.visibility.text === 'pub') continue;
      for (const use of byName.get(member.name) ?? [])
        if ((use.form === 'field') === (kind === 'field')) this.access(member, use, () => this.mayMean(use, member));
      for (const use of kind === 'field' ? (byName.get('..') ?? []) : [])
        if (typeNameAt(use) === owner.name) this.access(member, use, () => true);
    }
  }

  private access(member: Item, place: Place, isMeant: () => boolean): void {
    if (covers(reachOf(member), place.scope)) this.accesses.push([member, place, isMeant]);
  }

  /** What the linker cannot rule out counts. */
  private mayMean(use: MemberUse, member: Item): boolean {
    const { items } = member.scope.crate;
    const isOrTwin = (path: string, nameStart: number): boolean =>
      path === member.file &&
      (nameStart === member.nameStart ||
        (member.conditions.length > 0 &&
          items.some((each) => each.file === path && each.nameStart === nameStart && each.conditions.length > 0)));
    const sites = this.uses.sitesAt(use);
    if (sites.length === 0) {
      // The linker has no record of a tuple's fields, nor of what is in a macro's body.
      const isOfOther = use.receiver === 'self' && use.form === 'field' && this.isOtherStruct(use, member);
      const owners =
        member.owner?.kind === 'impl' ? (this.subjects.get(member.owner)?.slice(0, 1) ?? []) : [member.owner ?? member];
      return (
        (use.medium === 'loose' || !use.isLabel) &&
        !isOfOther &&
        owners.every((owner) => covers(reachOf(owner), use.scope))
      );
    }
    return sites.some(({ status, target }) =>
      target
        ? isOrTwin(target.path, target.nameStart) ||
          (target.path === member.file && member.start <= target.nameStart && target.nameStart < member.end)
        : status === 'unproven',
    );
  }

  /** Whether `self` is another type, with such a field of its own. */
  private isOtherStruct({ holder, name }: MemberUse, { owner }: Item): boolean {
    const types = this.subjects.get(holder?.owner) ?? [];
    const isOwnField = (type: Item): boolean =>
      type.kind === 'struct' && type.members.some((each) => each.name === name);
    return !types.some((type) => type === owner) && types.some(isOwnField);
  }

  private isConstruction({ path }: Use): boolean {
    if (path.arguments) return true;
    const sites = this.uses.sitesAt({ ...path, start: path.segments.at(-1)?.start ?? path.start });
    return sites.some(({ role }) => role === 'read' || role === 'call');
  }
}

function isInSignature({ start }: Place, { kind, tokens, visibility, scope }: Item): boolean {
  const ending = kind === 'const' || kind === 'static' ? '=' : kind === 'variant' ? undefined : '{';
  const end = tokens.find(({ text }) => text === ending)?.start ?? Number.POSITIVE_INFINITY;
  return kind !== 'call' && scope.declaration !== undefined && start >= visibility.start && start < end;
}

/** The type of a literal with `..base`, or of `Self(…)`. */
function typeNameAt({ receiver, holder }: MemberUse): string | undefined {
  if (receiver !== 'Self' || holder?.owner?.kind !== 'impl') return receiver;
  const { type } = sidesOfImpl(holder.owner.tokens);
  const generics = type.findIndex(({ text }) => text === '<');
  return type.at(generics < 0 ? -1 : generics - 1)?.text;
}

/** A dependency's macro is taken to. */
function takesVisibility(call: Item): boolean {
  return definitionsOf(call).every(({ tokens }) => flatten(tokens).some(({ text }) => /^(?:vis|item|tt)$/.test(text)));
}
