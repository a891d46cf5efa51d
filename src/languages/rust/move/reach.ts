// How far a visibility reaches.
import {
  type Found,
  type Import,
  type Item,
  isExported,
  moduleOf,
  namesOf,
  outwards,
  pathText,
  type Reach,
  type Scope,
} from './model.ts';

export function scopeOf(binder: Item | Import): Scope {
  return 'isGlob' in binder ? binder.path.scope : binder.scope;
}

export function reachOf(binder: Item | Import): Reach {
  if (binder.visibility.reach) return binder.visibility.reach;
  if (!('isGlob' in binder)) {
    if (binder.kind === 'macro') return isExported(binder) ? 'public' : binder.scope.crate.root;
    if (binder.owner && (binder.kind === 'variant' || binder.owner.kind === 'trait')) return reachOf(binder.owner);
  }
  return writtenReach(binder) ?? scopeOf(binder).crate.root;
}

/** Undefined if the text names no module around the item. */
export function writtenReach(binder: Item | Import): Reach | undefined {
  const { text } = binder.visibility;
  if (text === 'pub') return 'public';
  const own = moduleOf(scopeOf(binder));
  const names = text.match(/[\p{XIDC}#]+/gu)?.filter((name) => name !== 'pub' && name !== 'in') ?? [];
  const around = outwards(own).filter(({ declaration }) => declaration);
  let module: Scope | undefined = /^(?:self|super)$/.test(names[0] ?? 'self') ? own : own.crate.root;
  for (const name of names.filter((each) => each !== 'self' && each !== 'crate')) {
    const position: number = module ? around.indexOf(module) : Number.NaN;
    module = around[name === 'super' ? position + 1 : position - 1];
    if (name !== 'super' && module?.declaration?.name !== name) return undefined;
  }
  return module;
}

export function covers(reach: Reach, other: Reach): boolean {
  return reach === 'public' || (other !== 'public' && outwards(other).includes(reach));
}

/** The least that covers both. */
export function joined(reach: Reach, other: Reach): Reach {
  if (reach === 'public') return reach;
  return outwards(reach).find((each) => each.declaration && covers(each, other)) ?? 'public';
}

export function narrower(reach: Reach, other: Reach): Reach {
  return covers(reach, other) ? other : reach;
}

export function isAccessible({ item, via }: Found, from: Reach): boolean {
  return [item, ...via].every((binder) => covers(reachOf(binder), from));
}

/** Whether other crates can name it by the path on which it is declared. */
export function isOpenToAll(item: Item): boolean {
  const modules = outwards(item.scope).flatMap(({ declaration }) => declaration ?? []);
  return item.scope.crate.isLibrary && [item, ...modules].every((each) => reachOf(each) === 'public');
}

/** For what one place declares in each of the crates that its file is in. */
export function widestVisibility(twins: readonly Item[]): string {
  const texts = new Set(twins.map((item) => visibilityText(reachOf(item), item.scope)));
  if (texts.size > 1) texts.delete('');
  return texts.size === 1 ? [...texts].join('') : texts.has('pub') ? 'pub' : 'pub(crate)';
}

/** As it is written on something in `scope`. */
export function visibilityText(reach: Reach, scope: Scope): string {
  const module = moduleOf(scope);
  if (reach === 'public') return 'pub';
  if (reach === module) return '';
  if (!reach.parent) return 'pub(crate)';
  return module.parent === reach ? 'pub(super)' : `pub(in ${pathText(['crate', ...namesOf(reach)])})`;
}
