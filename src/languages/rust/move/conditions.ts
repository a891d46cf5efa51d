// `#[cfg]` predicates, compared as text. A list of them means that all hold.
import { type Attribute, type Import, type Item, outwards, type Scope } from './model.ts';

/** Stands for whatever a macro around some items may require. It cannot be written down. */
export function hiddenCondition(macro: string): string {
  return `${macro}!`;
}

export function isHidden(condition: string): boolean {
  return condition.endsWith('!');
}

export function conditionsIn(attributes: readonly Attribute[]): string[] {
  return attributes.flatMap(({ name, text, tokens, start }) => {
    if (name === 'test' || name === 'bench' || /^#\[\w+::test\b/.test(text)) return 'test';
    const group = name === 'cfg' ? tokens[1] : undefined;
    if (!group) return [];
    const predicate = text.slice(group.start + 1 - start, group.end - 1 - start).replace(/\/\/.*/g, '');
    const tidy = predicate.trim().replace(/\s+/g, ' ').replace(/\( /g, '(');
    return tidy.replace(/,? \)/g, ')').replace(/\s*=\s*/g, ' = ');
  });
}

/** Of the modules around a scope. */
export function conditionsOfScope(scope: Scope): string[] {
  return outwards(scope).flatMap((each) => [...(each.declaration?.conditions ?? []), ...conditionsIn(each.attributes)]);
}

export function conditionsOf(code: Pick<Item, 'scope' | 'conditions'> | Import): string[] {
  const { scope, conditions } = 'isGlob' in code ? code.path : code;
  return [...conditionsOfScope(scope), ...conditions];
}

/** The conditions that do not follow from the known ones. */
export function beyond(conditions: readonly string[], known: readonly string[]): string[] {
  const facts = new Set(known.flatMap((each) => [each, ...operandsOf('all', each)]));
  const follows = (condition: string): boolean =>
    facts.has(condition) || operandsOf('any', condition).some((each) => facts.has(each));
  return [...new Set(conditions)].filter((each) => !follows(each));
}

function operandsOf(operator: string, condition: string): string[] {
  if (!condition.startsWith(`${operator}(`)) return [];
  const operands = [''];
  let depth = 0;
  for (const character of condition.slice(operator.length + 1, -1)) {
    depth += character === '(' ? 1 : character === ')' ? -1 : 0;
    if (character === ',' && depth === 0) operands.push('');
    else operands[operands.length - 1] += character;
  }
  return operands.map((each) => each.trim());
}

/** What holds whenever one of the alternatives does. */
export function anyOf(alternatives: readonly (readonly string[])[]): string[] {
  const shared = (alternatives[0] ?? []).filter((each) => alternatives.every((other) => other.includes(each)));
  const rests = alternatives.map((each) => each.filter((condition) => !shared.includes(condition)));
  if (rests.length === 0 || rests.some((each) => each.length === 0)) return shared;
  const distinct = [...new Set(rests.map(allOf))];
  const isExhaustive = distinct.some((each) => distinct.includes(`not(${each})`));
  return isExhaustive ? shared : [...shared, `any(${distinct.join(', ')})`];
}

function allOf(conditions: readonly string[]): string {
  return conditions.length === 1 ? conditions.join('') : `all(${conditions.join(', ')})`;
}

export function cfgAttribute(conditions: readonly string[]): string[] {
  return conditions.length === 0 ? [] : [`#[cfg(${allOf(conditions)})]`];
}
