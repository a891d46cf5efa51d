// Which impl's member stands behind a trait's item, once `Self` and the trait's arguments are known.
import { type Entity, type Linker, type Lookup, type Match, UNKNOWN_VALUE } from '../../../model/linking.ts';
import { parametersOf } from '../../../model/lookups.ts';
import { selfParameter, viewsOf } from './bounds.ts';
import { AMBIGUOUS, found, parentOf, UNKNOWN_RECEIVER } from './entities.ts';
import { type Applied, bestImpls, Fit, implsOf, membersOfImpl } from './impls.ts';
import { normalize } from './projections.ts';
import { isAbstract, isForeign, isReference } from './types.ts';

export function isTraitItem(linker: Linker, entity: Entity): boolean {
  return parentOf(linker, entity).declaration.kind === 'Trait';
}

export function dispatch(linker: Linker, { entity: item, bindings }: Match): Lookup {
  const trait = parentOf(linker, item);
  const itself = found([item], 'receiver_type');
  const self = normalize(linker, bindings.get(selfParameter(linker, trait)) ?? UNKNOWN_VALUE);
  const traitArguments = parametersOf(linker, trait)
    .slice(0, -1)
    .map((parameter) => bindings.get(parameter) ?? UNKNOWN_VALUE);
  // A project trait's item is what the code names, whichever impl runs. A standard trait's may hide ours.
  if (self.kind === 'unknown' || self.kind === 'nothing') return trait.file.isPrelude ? UNKNOWN_RECEIVER : itself;
  if (self.kind === 'external') return trait.file.isPrelude && !traitArguments.every(isForeign) ? AMBIGUOUS : itself;
  if (isAbstract(self) && viewsOf(linker, self, trait).length > 0) return itself;

  const impls = bestImpls(implsOf(linker, self, trait, bindings));
  // Our impls are for other arguments. A macro may have written this one, or we have an argument's type wrong.
  const isUnmatched = traitArguments.length > 0 && impls.every(({ fit }) => fit === Fit.Unlisted);
  const isOurs = ({ impl }: Applied): boolean => !impl.file.isPrelude;
  if (isUnmatched && ![self, ...traitArguments].every(isForeign) && implsOf(linker, self, trait).some(isOurs))
    return AMBIGUOUS;
  const { name, meaning } = item.declaration;
  const members = impls.flatMap(({ impl }) => {
    const own = membersOfImpl(linker, impl, name, meaning);
    return own.length > 0 ? own : [item];
  });
  if (members.every(({ file }) => file.isPrelude)) return itself;
  // A standard type has more impls of a standard trait than the prelude lists.
  const isStandard =
    trait.file.isPrelude && !(self.kind === 'object' && (!self.entity.file.isPrelude || isReference(self)));
  if (isStandard && traitArguments.length > 0 && impls.some(({ fit }) => fit !== Fit.Yes)) return AMBIGUOUS;
  return found([...new Set(members)], 'receiver_type');
}
