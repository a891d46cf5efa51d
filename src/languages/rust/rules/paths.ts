// Qualified paths in expressions and types.

import { type ExprNode, Meaning, nodeAt, Op, UNKNOWN } from '../../../model/expression.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Lookup,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { instance } from '../../../model/values.ts';
import { GLOBAL, isCapitalized, SHARED_SCOPE, sharedName } from '../vocabulary.ts';
import { withSelf, writtenBounds } from './bounds.ts';
import { AMBIGUOUS, declaredBy, entitiesOf, found, parentOf, UNKNOWN_MEMBER } from './entities.ts';
import { membersFiledUnder } from './impls.ts';
import { afterGlobal, membersOf, ROUNDS } from './imports.ts';
import { findAssociated, type Search, searchFor } from './methods.ts';
import { normalize } from './projections.ts';
import { spellingOf } from './trait-scope.ts';
import { headEntity, instantiate, isTraitView, traitItems, typeOf } from './types.ts';

export function resolvePath(linker: Linker, file: LinkedFile, { name, meaning, operands }: ExprNode): Lookup {
  const [left = UNKNOWN, site] = operands;
  const written = nodeAt(file.facts, left);
  const query = { name, meaning, rounds: ROUNDS };
  if (written.op === Op.Name && written.name === GLOBAL) return afterGlobal(linker, file, query);
  const qualifier = linker.resolve(file, left, Meaning.Type);
  if (entitiesOf(qualifier)[0]?.declaration.kind === 'Module') return membersOf(linker, qualifier, query);
  if (qualifier.status === 'unknown') return qualifier;
  if (qualifier.status === 'external' && !isCapitalized(spellingOf(file, left))) return qualifier;

  const type = instantiate(linker, qualifier, file, [], meaning !== Meaning.Type);
  const direct = ownItem(linker, type, name, meaning);
  if (direct) return direct;
  const search = searchFor(linker, declaredBy(linker, file, site), name, meaning);
  if (type.kind !== 'external') return findAssociated(search, type);
  return mayReachOurs(search, spellingOf(file, left)) ? AMBIGUOUS : findAssociated(search, type);
}

/** Whether `External::name` could run a member of one of our impls, for that type or of that trait. */
function mayReachOurs({ linker, name, meaning }: Search, spelling: string): boolean {
  if (meaning === Meaning.Type) return false;
  const isOurs = ({ file }: Entity): boolean => !file.isPrelude;
  if (linker.shared(SHARED_SCOPE, sharedName.implOf(spelling)).some(isOurs)) return true;
  return membersFiledUnder(linker, spelling, name).some((member) => {
    const type = typeOf(linker, member.file, linker.inspect(parentOf(linker, member)).type);
    return isOurs(member) && type.kind !== 'object';
  });
}

/** A variant, a trait's item, or an associated type of a type parameter: what needs no impl. */
function ownItem(linker: Linker, given: Value, name: string, meaning: number): Lookup | undefined {
  if (given.kind === 'parameter' && meaning === Meaning.Type) {
    // Only the heads of the bounds are read, since their arguments may be this very path.
    const { entity } = given;
    const traits = writtenBounds(linker, entity, true).flatMap((bound) => headEntity(linker, entity.file, bound) ?? []);
    const [item] = traitItems(linker, traits, name, meaning);
    return item && found([item], 'receiver_type', withSelf(linker, instance(parentOf(linker, item)), given));
  }
  const type = normalize(linker, given);
  if (isTraitView(type) && type === given) return itemOfTrait(linker, type, UNKNOWN_VALUE, name, meaning);
  if (type.kind !== 'object' || type.entity.declaration.kind !== 'Enum') return undefined;
  const variants = withTwins(linker, type.entity).flatMap((each) => linker.childrenNamed(each, name));
  return variants.length > 0 ? found(variants, 'receiver_type', type.bindings) : undefined;
}

function itemOfTrait(linker: Linker, view: Value, self: Value, name: string, meaning: number): Lookup | undefined {
  if (!isTraitView(view)) return undefined;
  const items = traitItems(linker, [view.entity], name, meaning);
  const [first] = items;
  return (
    first && found(items, 'receiver_type', withSelf(linker, instance(parentOf(linker, first), view.bindings), self))
  );
}

/** `<T as Trait>::name`. */
export function resolveTraitItem(linker: Linker, file: LinkedFile, { name, meaning, operands }: ExprNode): Lookup {
  const [self, view] = [typeOf(linker, file, operands[0]), typeOf(linker, file, operands[1])];
  const item = itemOfTrait(linker, view, self, name, meaning);
  if (item) return item;
  if (isTraitView(view) && !view.entity.file.isPrelude) return UNKNOWN_MEMBER;
  const search = {
    linker,
    site: declaredBy(linker, file, operands[2]),
    name,
    meaning,
    traitItems: [],
    traitName: spellingOf(file, operands[1] ?? UNKNOWN),
  };
  return findAssociated(search, self, true);
}

/** A type and the declarations that repeat it for other configurations. */
export function withTwins(linker: Linker, type: Entity): Entity[] {
  const { name, kind } = type.declaration;
  return linker.childrenNamed(parentOf(linker, type), name).filter(({ declaration }) => declaration.kind === kind);
}
