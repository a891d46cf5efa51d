// What the link rules of several languages build their answers from.
import type { Evidence } from './binding.ts';
import { type Entity, type Linker, type Lookup, NO_BINDINGS, type TypeBindings, type Value } from './linking.ts';

export function foundIn(entity: Entity, evidence: Evidence, bindings: TypeBindings = NO_BINDINGS): Lookup {
  return { status: 'found', matches: [{ entity, bindings }], evidence };
}

/** For a name that has a value and no declaration. */
export function valued(value: Value): Lookup {
  return { status: 'value', value };
}

/** A declaration's own type parameters. A Rust trait's last one is `Self`. */
export function parametersOf(linker: Linker, entity: Entity): Entity[] {
  return linker.inspect(entity).typeParameters?.map((index) => linker.entity(entity.file, index)) ?? [];
}
