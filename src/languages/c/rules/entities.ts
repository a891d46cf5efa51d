// Small questions about declarations, and the lookups that the rules give back.
import type { Evidence } from '../../../model/binding.ts';
import { at } from '../../../model/collections.ts';
import { nodeAt, Op } from '../../../model/expression.ts';
import type { Entity, FunctionValue, Linker, Lookup, Match, Value } from '../../../model/linking.ts';
import { NO_BINDINGS } from '../../../model/linking.ts';

export const AMBIGUOUS: Lookup = { status: 'unknown', evidence: 'ambiguous' };
export const UNKNOWN_NAME: Lookup = { status: 'unknown', evidence: 'unknown_name' };
export const UNKNOWN_RECEIVER: Lookup = { status: 'unknown', evidence: 'unknown_receiver' };
export const DEPENDENCY: Lookup = { status: 'external', evidence: 'dependency' };

export function has({ declaration }: Entity, flags: number): boolean {
  return (declaration.flags & flags) !== 0;
}

export function isFunction({ declaration: { kind } }: Entity): boolean {
  return kind === 'Function' || kind === 'Method';
}

export function isRecord({ declaration: { kind } }: Entity): boolean {
  return kind === 'Class' || kind === 'Struct' || kind === 'Enum';
}

export function found(entities: readonly Entity[], evidence: Evidence): Lookup {
  return { status: 'found', matches: entities.map((entity) => ({ entity, bindings: NO_BINDINGS })), evidence };
}

/** Keeps the items that pass, unless none does. */
export function preferring<T>(items: readonly T[], test: (item: T) => boolean): readonly T[] {
  if (items.length < 2) return items;
  const passing = items.filter(test);
  return passing.length > 0 ? passing : items;
}

export function parentOf(linker: Linker, { file, declaration }: Entity): Entity {
  return linker.entity(file, Math.max(0, declaration.parent));
}

/** The dotted path of the nearest namespace around a declaration. */
export function namespaceOf({ file, declaration }: Entity): string {
  const { declarations } = file.facts;
  let outer = declaration.parent;
  while (outer > 0 && at(declarations, outer).kind !== 'Module') outer = at(declarations, outer).parent;
  return outer > 0 ? (at(declarations, outer).qualifier ?? '') : '';
}

/** What an out-of-line definition's qualifier names. */
export function ownerValueOf(linker: Linker, entity: Entity): Value | undefined {
  const owner = entity.declaration.owner === undefined ? undefined : linker.inspect(entity).owner;
  return owner === undefined ? undefined : linker.evaluate(entity.file, owner);
}

/** The class that an owner or qualifier stands for, seen through a typedef. */
export function classOf(linker: Linker, value: Value | undefined): Entity | undefined {
  const instance = value?.kind === 'object' && value.side === 'static' ? linker.instanceOf(value) : value;
  return instance?.kind === 'object' ? instance.entity : undefined;
}

/** A function's parameter types as written, or a macro's use of its parameters. */
export function labelOf(linker: Linker, entity: Entity): string {
  const { type } = linker.inspect(entity);
  const node = type === undefined ? undefined : nodeAt(entity.file.facts, type);
  return node?.op === Op.Named ? node.name : '';
}

export function signatureOf(linker: Linker, match: Match): FunctionValue | undefined {
  const value = linker.valueOf({ status: 'found', matches: [match], evidence: 'scope' });
  return value.kind === 'function' ? value : undefined;
}

export function parameterCount({ file, expr }: FunctionValue): number {
  return nodeAt(file.facts, expr).operands.length - 2;
}
