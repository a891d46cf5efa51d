// How `isinstance`, descriptors and decorators change what is known of a value.
import { type Entity, type Linker, NOTHING_VALUE, UNKNOWN_VALUE, type Value } from '../../../model/linking.ts';
import { resultType } from '../../../model/signature.ts';
import { intersection, isProjectObject, union } from '../../../model/values.ts';
import { Access } from '../vocabulary.ts';
import { lineageOf } from './hierarchy.ts';
import { ENUM_CLASS, OPAQUE_CLASS } from './prelude.ts';

export function partsOf(value: Value): readonly Value[] {
  return value.kind === 'union' ? value.parts : [value];
}

export function narrowed(value: Value, types: Value, linker: Linker): Value {
  const parts = partsOf(value);
  const narrowedTo = (type: Value): Value => {
    if (type.kind === 'unknown') return value;
    const fitting = parts.filter((part) => isInstance(part, type, linker));
    const hasWider = parts.some((part) => !fitting.includes(part) && isInstance(type, part, linker));
    if (fitting.length > 0 && !hasWider) return union(fitting);
    if (hasWider || !isProjectObject(value)) return type;
    // Only a subclass of both can pass the test, and it has the members of each.
    return isProjectObject(type) ? intersection([type, value]) : value;
  };
  return union(partsOf(types).map(narrowedTo));
}

export function excluded(value: Value, types: Value, linker: Linker): Value {
  if (value.kind !== 'union') return value;
  const rest = value.parts.filter((part) => !partsOf(types).some((type) => isInstance(part, type, linker)));
  return rest.length > 0 ? union(rest) : UNKNOWN_VALUE;
}

function isInstance(value: Value, type: Value, linker: Linker): boolean {
  if (value.kind === 'intersection') return value.parts.some((part) => isInstance(part, type, linker));
  if (value.kind !== 'object' || type.kind !== 'object' || value.side !== type.side) return false;
  return type.entity.declaration.name !== OPAQUE_CLASS && lineageOf(value.entity, linker).includes(type.entity);
}

export function attributeValue(value: Value, self: Value, linker: Linker): Value {
  if (value.kind === 'function') return value;
  const isEnum = ({ file, declaration }: Entity): boolean => file.isPrelude && declaration.name === ENUM_CLASS;
  if (self.kind === 'object' && lineageOf(self.entity, linker).some(isEnum)) return { ...self, form: undefined };
  return descriptorValue(value, linker) ?? value;
}

function descriptorValue(value: Value, linker: Linker): Value | undefined {
  if (value.kind !== 'object' || value.side !== 'instance') return undefined;
  const declaresGet = lineageOf(value.entity, linker).some((type) => linker.childrenNamed(type, '__get__').length > 0);
  if (!declaresGet) return undefined;
  const result = resultOf(linker.valueOf(linker.member(value, '__get__', Access.Value)), linker);
  return result.kind === 'nothing' ? UNKNOWN_VALUE : result;
}

/** As in type checkers, a decorator whose result is not known is taken to keep the function's own. */
export function decoratedValue(original: Value, decorated: Value, linker: Linker): Value {
  if (decorated.kind === 'object') return descriptorValue(decorated, linker) ?? decorated;
  const result = decorated.kind === 'function' ? resultOf(decorated, linker) : NOTHING_VALUE;
  return result.kind === 'object' && !isVague(result) ? decorated : original;
}

/** A container or coroutine of something unknown, which is how a wrapper's result looks from outside. */
function isVague(value: Value & { kind: 'object' }): boolean {
  return value.entity.file.isPrelude && [...value.bindings.values()].some(({ kind }) => kind === 'unknown');
}

function resultOf(callable: Value, linker: Linker): Value {
  const results = linker.signatures(callable).map((signature) => resultType(linker, signature));
  return results.length > 0 ? union(results) : UNKNOWN_VALUE;
}
