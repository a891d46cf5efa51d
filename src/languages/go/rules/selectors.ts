// `x.f`: the field or method at the shallowest depth of embedding.
import { at } from '../../../model/collections.ts';
import { type Expr, Meaning, nodeAt, Op, UNKNOWN } from '../../../model/expression.ts';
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
import { substitute } from '../../../model/values.ts';
import { ALIAS, GoFlag, isExported, Operation } from '../encoding.ts';
import { importedMember } from './names.ts';
import { asInstance, declaredType, isOpaque, seenFrom, underlying } from './underlying.ts';
import { AMBIGUOUS, chooseVariant } from './variants.ts';

const UNKNOWN_RECEIVER: Lookup = { status: 'unknown', evidence: 'unknown_receiver' };
const EXTERNAL_MEMBER: Lookup = { status: 'external', evidence: 'external_type' };

interface Query {
  linker: Linker;
  from: LinkedFile;
  name: string;
  /** For an unexported name, the only package whose members can have it. */
  home: string | undefined;
}

/** `spelledIn` is the file whose package an unexported name belongs to. */
export function selectMember(
  linker: Linker,
  from: LinkedFile,
  receiver: Value,
  name: string,
  spelledIn = from,
): Lookup {
  switch (receiver.kind) {
    case 'scope':
      return importedMember(linker, receiver.name, name, from);
    case 'external':
      return EXTERNAL_MEMBER;
    case 'unknown':
      return receiver.evidence ? { status: 'unknown', evidence: receiver.evidence } : UNKNOWN_RECEIVER;
    case 'parameter':
      return selectMember(linker, from, linker.boundOf(receiver.entity), name, spelledIn);
    default: {
      const home = isExported(name) ? undefined : spelledIn.sharedScope;
      return searchByDepth({ linker, from, name, home }, asInstance(linker, receiver));
    }
  }
}

function searchByDepth(query: Query, receiver: Value): Lookup {
  const { linker, from, home } = query;
  const seen = new Set<Entity>();
  // What the answer is if a type that we cannot see into has the member.
  let hidden: Lookup | undefined;
  for (let level = [receiver]; level.length > 0; ) {
    const isShadowed = hidden !== undefined;
    const next: Value[] = [];
    for (const each of level) {
      const type = seenFrom(linker, from, each);
      if (type.kind === 'object' && seen.has(type.entity)) continue;
      const structure = underlying(linker, from, type);
      // Two members at one depth do not compile, unless both are an interface's and so the same.
      const member = (type.kind === 'object' && methodOf(query, type)) || fieldOf(query, structure);
      if (member) return isShadowed ? shadowed(member, hidden) : member;
      if (type.kind === 'object') seen.add(type.entity);
      if (structure.kind === 'unknown') hidden = UNKNOWN_RECEIVER;
      else if (structure.kind === 'external' && home === undefined) hidden ??= EXTERNAL_MEMBER;
      else if (structure.kind === 'object' && isOpaque(structure) && home === undefined)
        hidden = opaqueMember(structure);
      // An interface's embedded methods are its own.
      else if (structure.kind === 'object')
        (isInterface(structure) ? level : next).push(...embeddedIn(linker, structure));
    }
    level = next;
  }
  return hidden ?? MISSING;
}

/** A member that a nearer type may hide. That makes no difference if neither is the project's. */
function shadowed(member: Lookup, hider: Lookup | undefined): Lookup {
  const isSketched = member.status === 'found' && at(member.matches, 0).entity.file.isPrelude;
  return isSketched && hider ? hider : AMBIGUOUS;
}

export function isInterface({ entity }: ObjectValue): boolean {
  return entity.declaration.kind === 'Interface';
}

function opaqueMember({ entity }: ObjectValue): Lookup {
  return { status: 'value', value: UNKNOWN_VALUE, via: entity };
}

export function embeddedIn(linker: Linker, { entity, bindings }: ObjectValue): Value[] {
  if (!(entity.declaration.flags & GoFlag.HasEmbedded)) return [];
  return linker
    .children(entity)
    .filter(({ declaration }) => declaration.flags & GoFlag.Embedded)
    .map((member) => substitute(declaredType(linker, member), bindings));
}

/** A method declared on the type itself, in any file of its package. */
function methodOf({ linker, from, name, home }: Query, { entity, bindings }: ObjectValue): Lookup | undefined {
  const { sharedAs, kind } = entity.declaration;
  const scope = entity.file.sharedScope ?? '';
  if (sharedAs === undefined || kind === 'Interface' || (home !== undefined && home !== scope)) return undefined;
  if (kind === 'Struct' && linker.childrenNamed(entity, name).length > 0) return undefined;
  let methods = linker.shared(scope, `${sharedAs}.${name}`);
  if (methods.length === 0) {
    const aliases = linker.shared(scope, `${sharedAs}.${ALIAS}`);
    methods = aliases.flatMap(({ declaration }) => linker.shared(scope, `${declaration.name}.${name}`));
  }
  const method = chooseVariant(methods, from);
  return method === 'ambiguous' ? AMBIGUOUS : method && foundIn(method, 'receiver_type', bindings);
}

/** A struct's own field, or an interface's own method. */
export function fieldOf({ linker, name, home }: Query, structure: Value): Lookup | undefined {
  if (structure.kind !== 'object') return undefined;
  const { entity, bindings } = structure;
  if (home !== undefined && home !== entity.file.sharedScope) return undefined;
  const [member] = linker.childrenNamed(entity, name);
  if (!member) return undefined;
  if (!(member.declaration.flags & GoFlag.Embedded)) return foundIn(member, 'receiver_type', bindings);
  // An embedded field has no name but its type's, so renaming the type renames this use too.
  const value = substitute(declaredType(linker, member), bindings);
  const type = linker.resolve(member.file, typeNameIn(member.file, member.declaration.type ?? UNKNOWN), Meaning.Value);
  if (type.status !== 'found') return type.status === 'external' && !isOpaque(value) ? EXTERNAL_MEMBER : type;
  return { status: 'value', value, via: at(type.matches, 0).entity, evidence: 'receiver_type' };
}

/** The `T` or `pkg.T` in `*pkg.T[int]`. */
function typeNameIn(file: LinkedFile, type: Expr): Expr {
  const { op, detail, operands } = nodeAt(file.facts, type);
  const isWrapper = op === Op.Named || op === Op.Instance || (op === Op.Custom && detail === Operation.Index);
  return isWrapper ? typeNameIn(file, at(operands, 0)) : type;
}
