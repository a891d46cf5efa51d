// Fields and member types.
import { Meaning } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Lookup,
  MISSING,
  type ObjectValue,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { foundIn } from '../../../model/lookups.ts';
import { JavaFlag } from '../vocabulary.ts';
import { declaredType, foreignType, isCapitalized, isTypeName, packageMember } from './packages.ts';
import {
  ancestorsOf,
  boundOf,
  CLOSED_RESULT,
  captured,
  EXTERNAL_MEMBER,
  type Foreign,
  isClosed,
  isForeign,
  type Outside,
  UNKNOWN_RECEIVER,
} from './values.ts';

/** The prelude's marker for a class that has more members than it lists. */
const PARTIAL = '$Partial';

export function isAccessible({ file, declaration: { flags } }: Entity, from: LinkedFile): boolean {
  if (file === from || file.isPrelude) return true;
  return !(flags & Flag.Private) && (!(flags & JavaFlag.PackagePrivate) || file.sharedScope === from.sharedScope);
}

/** What a member is taken for when none of the ancestors that we can see declares it. */
export function unseenMember(linker: Linker, type: Entity): Lookup {
  let unseen = MISSING;
  for (const { value } of ancestorsOf(linker, type)) {
    if (value.kind === 'external' || (value.kind === 'object' && value.entity.declaration.name === PARTIAL))
      unseen = EXTERNAL_MEMBER;
    else if (value.kind !== 'object') return UNKNOWN_RECEIVER;
  }
  return unseen;
}

export function selectMember(linker: Linker, from: LinkedFile, receiver: Value, name: string, meaning: number): Lookup {
  if (isForeign(receiver)) return foreignMember(linker, from, receiver, name, meaning);
  switch (receiver.kind) {
    case 'scope':
      return packageMember(linker, from, receiver.name, name, meaning);
    case 'parameter':
      return selectMember(linker, from, boundOf(linker, receiver.entity), name, meaning);
    case 'intersection': {
      const lookups = receiver.parts.map((part) => selectMember(linker, from, part, name, meaning));
      const withStatus = (wanted: string): Lookup | undefined => lookups.find(({ status }) => status === wanted);
      return withStatus('found') ?? withStatus('unknown') ?? withStatus('external') ?? MISSING;
    }
    case 'object':
      return objectMember(linker, from, receiver, name, meaning);
    default:
      return UNKNOWN_RECEIVER;
  }
}

function objectMember(linker: Linker, from: LinkedFile, receiver: ObjectValue, name: string, meaning: number): Lookup {
  let found = MISSING;
  for (const namespace of [Meaning.Value, Meaning.Type]) {
    if (meaning & namespace && found.status !== 'found') found = classMember(linker, from, receiver, name, namespace);
  }
  if (found.status !== 'external') return found;
  if (isTypeName(name, meaning)) return foreignType(name, 'external_type');
  const outside: Outside = { ...found, status: 'external', value: isClosed(receiver) ? CLOSED_RESULT : UNKNOWN_VALUE };
  return outside;
}

function foreignMember(linker: Linker, from: LinkedFile, receiver: Foreign, name: string, meaning: number): Lookup {
  if (meaning & Meaning.Type && receiver.name !== '' && isCapitalized(name)) {
    // The receiver may be a package with a capital in its name.
    const declared = declaredType(linker, from, receiver.name, name, 'import');
    if (declared.status !== 'missing') return declared;
    if (isTypeName(name, meaning))
      return foreignType(
        `${receiver.name}.${name}`,
        receiver.kind === 'external' ? 'external_type' : 'unknown_receiver',
      );
  }
  if (receiver.kind === 'unknown') return UNKNOWN_RECEIVER;
  const value = receiver.isClosed ? CLOSED_RESULT : UNKNOWN_VALUE;
  const outside: Outside = { status: 'external', evidence: 'external_type', value };
  return outside;
}

/** `meaning` is a single namespace. */
export function classMember(
  linker: Linker,
  from: LinkedFile,
  receiver: ObjectValue,
  name: string,
  meaning: number,
): Lookup {
  const declaredIn = (holder: Entity): Entity | undefined =>
    linker.childrenNamed(holder, name).find(({ declaration }) => declaration.meaning & meaning);
  const own = declaredIn(receiver.entity);
  if (own) return foundIn(own, 'receiver_type', captured(linker, receiver).bindings);
  for (const { value } of ancestorsOf(linker, receiver.entity)) {
    const member = value.kind === 'object' ? declaredIn(value.entity) : undefined;
    if (!member || member.declaration.flags & Flag.Private || !isAccessible(member, from)) continue;
    const holder = linker.substitute(value, captured(linker, receiver).bindings);
    return foundIn(member, 'receiver_type', holder.kind === 'object' ? captured(linker, holder).bindings : undefined);
  }
  return unseenMember(linker, receiver.entity);
}
