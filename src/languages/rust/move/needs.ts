// Imports that code needs without naming them: the traits of the methods that it calls, and a dependency's globs.
import { getOrAdd } from '../../../model/collections.ts';
import type { Declared } from '../../../model/moving.ts';
import { isCapitalized } from '../vocabulary.ts';
import { conditionsOf } from './conditions.ts';
import { sidesOfImpl } from './headers.ts';
import { type Crate, type Found, type Item, lexicalScopes, type MemberUse, type Place, type Scope } from './model.ts';
import type { Resolver } from './resolver.ts';
import { EVERYDAY_METHODS, isStandard, PRIMITIVE, STANDARD_MACROS, standardMethods } from './standard.ts';
import type { Uses } from './uses.ts';

export interface Need {
  place: Place;
  found: Found;
  /** The conditions under which it was met. */
  known: string[];
  isCertain: boolean;
}

type Answer = 'yes' | 'maybe' | 'no';

export function traitsAround(resolver: Resolver, scope: Scope): Found[] {
  return lexicalScopes(scope).flatMap((each) => resolver.traitsIn(each));
}

export class NeedFinder {
  private readonly members = new Map<string, Item>();
  /** The trait that each impl is of. */
  private readonly contracts = new Map<Item, Item>();
  /** Whether each external name that the code spells is ever where only a trait can be. */
  private readonly isBound = new Map<Item, boolean>();
  private readonly standard = new Map<Item, ReturnType<typeof standardMethods>>();

  constructor(
    private readonly resolver: Resolver,
    private readonly uses: Uses,
    crates: readonly Crate[],
  ) {
    for (const item of crates.flatMap(({ items }) => items))
      if (item.owner) this.members.set(`${item.file} ${item.nameStart}`, item);
    for (const { path, before } of uses.paths) {
      if (path.leaf) continue;
      for (const { item } of before[0] ?? [])
        if (item.kind === 'external') this.isBound.set(item, this.isBound.get(item) || path.isBound === true);
      const { holder, start } = path;
      const named = before.at(-1)?.[0]?.item;
      if (named && holder?.kind === 'impl' && sidesOfImpl(holder.tokens).trait[0]?.start === start)
        this.contracts.set(holder, named);
    }
  }

  find(): Need[] {
    const { resolver, uses } = this;
    const needs: Need[] = [];
    const add = (place: Place, found: Found, answer: Answer): void => {
      if (answer === 'no') return;
      needs.push({
        place,
        found,
        known: [found.item, ...found.via].flatMap(conditionsOf),
        isCertain: answer === 'yes',
      });
    };
    for (const use of uses.members) {
      const { form, receiver = 'T' } = use;
      const isOfType = form === 'path' && (isCapitalized(receiver.replace('$', 'T')) || PRIMITIVE.test(receiver));
      for (const found of form === 'call' || isOfType ? traitsAround(resolver, use.scope) : [])
        add(use, found, this.gives(found.item, use));
    }
    const globsAround = (scope: Scope): Found[] =>
      traitsAround(resolver, scope).filter(({ item }) => item.name.endsWith('::*'));
    for (const path of uses.unresolved) {
      const globs = STANDARD_MACROS.has(path.names[0] ?? '') ? [] : globsAround(path.scope);
      const isSure = globs.length === 1 && path.space !== 'macro' && path.medium === 'code';
      for (const found of globs) add(path, found, isSure ? 'yes' : 'maybe');
    }
    // `super::Name` may come from a glob there.
    for (const { path, targets, tail } of uses.paths)
      for (const scope of targets.flatMap(({ item }) => (tail > 0 && item.inner) || []))
        for (const found of globsAround(scope)) add({ ...path, scope, top: undefined }, found, 'maybe');
    return needs;
  }

  private gives(trait: Item, use: MemberUse): Answer {
    const { name, holder, receiver } = use;
    const isWithin = holder?.owner && (holder.owner === trait || this.contracts.get(holder.owner) === trait);
    if (use.form === 'path' && trait.name.split('::').at(-1) === receiver) return 'no';
    if (isWithin || !this.mayHave(trait, use)) return 'no';
    const [site] = this.uses.sitesAt(use);
    const owner = site?.name === name && site.target ? this.ownerOf(site.target) : undefined;
    if (owner === trait) return 'maybe';
    if (owner) return this.contracts.get(owner) === trait ? 'yes' : this.isOtherwiseKnown(owner) ? 'no' : 'maybe';
    if (name.startsWith('write') && receiver && this.isFormatter(use, receiver)) return 'no';
    const isOnlySource =
      isStandard(trait) && /^(?:write_all|write_fmt|from_str|read_to_\w+|read_exact|try_into|from_iter)$/.test(name);
    return isOnlySource ? 'yes' : 'maybe';
  }

  private ownerOf({ path, nameStart }: Declared): Item | undefined {
    return this.members.get(`${path} ${nameStart}`)?.owner;
  }

  private isOtherwiseKnown(owner: Item): boolean {
    return owner.kind !== 'impl' || this.contracts.has(owner) || sidesOfImpl(owner.tokens).trait.length === 0;
  }

  private mayHave(trait: Item, { name }: MemberUse): boolean {
    if (trait.kind === 'trait')
      return (
        trait.members.some((each) => each.name === name) ||
        trait.tokens.at(-1)?.children.some(({ text }) => text === '!') === true
      );
    const isPlausible = !EVERYDAY_METHODS.has(name) && !/^\p{Lu}.*\p{Ll}/u.test(name);
    if (!isStandard(trait)) return isPlausible && (this.isBound.get(trait) !== false || trait.name.endsWith('Ext'));
    const methods = getOrAdd(this.standard, trait, () => standardMethods(trait.name.split('::')));
    return methods === 'unlisted' ? isPlausible : methods?.has(name) === true;
  }

  /** It has `write_str` and `write_fmt` of its own. */
  private isFormatter({ holder }: MemberUse, receiver: string): boolean {
    const parameters = holder?.tokens.find(({ text }) => text === '(')?.children ?? [];
    const first = parameters.findIndex(({ text }) => text === receiver);
    const type = parameters.slice(first, first + 9).map(({ text }) => text);
    return first >= 0 && /^\w+:&mut(?:\w*::)*Formatter/.test(type.join(''));
  }
}
