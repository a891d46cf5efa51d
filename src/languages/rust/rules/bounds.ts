// What is known of a type parameter, a trait object or an associated type: the traits that it implements.

import { type Expr, nodeAt, Op, UNKNOWN } from '../../../model/expression.ts';
import type { Entity, Linker, ObjectValue, TypeBindings, Value } from '../../../model/linking.ts';
import { parametersOf } from '../../../model/lookups.ts';
import { instance, substitute } from '../../../model/values.ts';
import { remember } from './remember.ts';
import { isProjection, isTraitView, typeOf } from './types.ts';

const MAX_BOUNDS = 64;

/** The bounds written for a type parameter. With `inMethods`, also those that only some method adds. */
export function writtenBounds(linker: Linker, parameter: Entity, inMethods: boolean): Expr[] {
  const { type = UNKNOWN, interfaces = [] } = linker.inspect(parameter);
  const { op, operands } = nodeAt(parameter.file.facts, type);
  const own = op === Op.Intersection ? operands : type === UNKNOWN ? [] : [type];
  return inMethods ? [...own, ...interfaces] : own;
}

/** Each bound and all supertraits: trait views, functions, and external or unknown values. */
export function boundsOf(linker: Linker, type: Value): readonly Value[] {
  if (type.kind === 'parameter') {
    const { entity } = type;
    const compute = (): Value[] =>
      elaborate(
        linker,
        type,
        writtenBounds(linker, entity, true).map((bound) => typeOf(linker, entity.file, bound)),
      );
    return remember(linker, ['bounds', entity], compute) ?? [{ kind: 'unknown' }];
  }
  if (!isProjection(type)) return elaborate(linker, type, [type]);
  const { entity, bindings } = type;
  const written = linker.inspect(entity).bases ?? [];
  return elaborate(
    linker,
    type,
    written.map((bound) => substitute(typeOf(linker, entity.file, bound), bindings)),
  );
}

function elaborate(linker: Linker, self: Value, bounds: Value[]): Value[] {
  const all: Value[] = [];
  for (const bound of bounds) {
    if (bound.kind === 'intersection') bounds.push(...bound.parts);
    else all.push(bound);
    if (!isTraitView(bound) || bounds.length > MAX_BOUNDS) continue;
    const { bases = [] } = linker.inspect(bound.entity);
    if (bases.length === 0) continue;
    const bindings = withSelf(linker, bound, self);
    // `Sub<Item = T>` may fix an associated type of a supertrait.
    const associated = [...bound.bindings].filter(
      ([key]) => linker.entity(key.file, key.declaration.parent) !== bound.entity,
    );
    for (const base of bases) {
      const supertrait = substitute(typeOf(linker, bound.entity.file, base), bindings);
      const isExtended = associated.length > 0 && isTraitView(supertrait);
      bounds.push(
        isExtended ? instance(supertrait.entity, new Map([...associated, ...supertrait.bindings])) : supertrait,
      );
    }
  }
  return all;
}

export function selfParameter(linker: Linker, trait: Entity): Entity {
  return parametersOf(linker, trait).at(-1) ?? trait;
}

/** What a trait's parameters, `Self` among them, stand for when `self` is seen as `view`. */
export function withSelf(linker: Linker, view: ObjectValue, self: Value): TypeBindings {
  const parameters = parametersOf(linker, view.entity);
  const bindings = new Map<Entity, Value>();
  for (const parameter of parameters) {
    bindings.set(
      parameter,
      parameter === parameters.at(-1) ? self : (view.bindings.get(parameter) ?? { kind: 'unknown' }),
    );
  }
  return bindings;
}

export function viewsOf(linker: Linker, type: Value, trait: Entity): ObjectValue[] {
  return boundsOf(linker, type).filter((bound): bound is ObjectValue => isTraitView(bound) && bound.entity === trait);
}
