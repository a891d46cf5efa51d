// `macro_rules`: where one is in scope, and what a call of one may declare.
import { getOrAdd } from '../../../model/collections.ts';
import type { Token } from '../extract/tokens.ts';
import { isCapitalized } from '../vocabulary.ts';
import { type Item, newItem, type Place, type Scope, unwritten } from './model.ts';
import { preludePath } from './standard.ts';

const DECLARING = /^(?:struct|enum|union|trait|type|fn|const|static|mod)$/;

export function passesMacrosOn({ attributes, inner }: Item): boolean {
  return [...attributes, ...(inner?.attributes ?? [])].some(({ text }) => /\bmacro_use\b/.test(text));
}

/** The definitions that are above some code, in its file or in those around it. */
export function textualMacros(place: Pick<Place, 'scope' | 'start' | 'top'>, name: string): Item[] {
  let { start } = place;
  let order = place.top?.order ?? start;
  for (let scope: Scope | undefined = place.scope; scope; scope = scope.parent) {
    const found = macrosAbove(scope, scope.declaration ? order : start, name);
    if (found.length > 0) return found;
    if (scope.declaration) start = order = scope.declaration.order;
  }
  return [];
}

function macrosAbove(scope: Scope, limit: number, name: string): Item[] {
  const found = scope.items
    .filter((item) => item.order <= limit && (item.kind === 'macro' ? item.name === name : item.inner))
    .sort((a, b) => a.order - b.order)
    .flatMap((item) => {
      if (!item.inner) return item;
      return item.order < limit && passesMacrosOn(item) ? macrosAbove(item.inner, Number.POSITIVE_INFINITY, name) : [];
    });
  return found.slice(
    Math.max(
      0,
      found.findLastIndex(({ conditions }) => conditions.length === 0),
    ),
  );
}

/** The definitions of the macro that a `call` item calls. None if it is a dependency's. */
export function definitionsOf(call: Item): Item[] {
  const above = textualMacros({ scope: call.scope, start: call.start, top: call }, call.name);
  return above.length > 0
    ? above
    : call.scope.crate.items.filter(({ kind, name }) => kind === 'macro' && name === call.name);
}

export function flatten(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => [token, ...flatten(token.children)]);
}

/** Guesses the items that a module's macro calls declare. Only names that nothing else declares are asked for. */
export class MacroMade {
  private readonly byCall = new Map<Item, Map<string, Item>>();

  named(scope: Scope, name: string): Item | undefined {
    for (const call of scope.items) {
      const made = call.kind === 'call' && getOrAdd(this.byCall, call, () => madeBy(call)).get(name);
      if (made) return made;
    }
    return undefined;
  }
}

function madeBy(call: Item): Map<string, Item> {
  const made = new Map<string, Item>();
  const add = (name: string, visibility: string): void => {
    if (made.has(name) || preludePath(name)) return;
    const { start, end, conditions } = call;
    const details = { start, end, conditions, wrapper: call, visibility: unwritten(visibility) };
    made.set(name, { ...newItem('made', name, call.scope), ...details });
  };
  const given = flatten(call.tokens.find(({ kind }) => kind === 'group')?.children ?? []);
  const definitions = definitionsOf(call);
  const declarations = definitions.flatMap(declarationsIn);
  for (const { name, visibility } of declarations) if (name.kind === 'word') add(name.text, visibility);
  const open = declarations.filter(({ name }) => name.kind === 'variable');
  const visibilities = new Set(open.map(({ visibility }) => visibility));
  const shared = visibilities.size === 1 ? [...visibilities].join('') : '';
  const hasItems = given.some(({ text }) => DECLARING.test(text));
  if (definitions.length > 0 ? open.length === 0 : hasItems) return made;
  for (const [i, { kind, text }] of given.entries()) {
    const isPart = /^(?:::|\.|:|<|->|&)$/.test(given[i - 1]?.text ?? '') || /^(?:::|!)$/.test(given[i + 1]?.text ?? '');
    const isPlausible = isCapitalized(text) || open.some(({ keyword }) => keyword === 'fn' || keyword === 'mod');
    if (kind === 'word' && !isPart && isPlausible) add(text, given[i - 1]?.text === 'pub' ? 'pub' : shared);
  }
  return made;
}

/** The items at the top of a macro's bodies. */
function declarationsIn({ tokens }: Item): { keyword: string; name: Token; visibility: string }[] {
  const rules = tokens.find(({ kind }) => kind === 'group')?.children ?? [];
  const unrolled = (run: readonly Token[]): Token[] =>
    run.flatMap((token, i) => (token.text === '(' && run[i - 1]?.text === '$' ? unrolled(token.children) : token));
  const body = unrolled(rules.flatMap((token, i) => (rules[i - 1]?.text === '=>' ? token.children : [])));
  return body.flatMap(({ text: keyword }, i) => {
    const name = body[i + 1];
    if (!name || !DECLARING.test(keyword) || DECLARING.test(name.text)) return [];
    let before = i - 1;
    while (/^(?:const|async|unsafe)$/.test(body[before]?.text ?? '')) before--;
    const isRestricted = body[before]?.text === '(' && body[before - 1]?.text === 'pub';
    const restriction = body[before]?.children.map(({ text }) => text).join(' ');
    return {
      keyword,
      name,
      visibility: isRestricted ? `pub(${restriction})` : body[before]?.text === 'pub' ? 'pub' : '',
    };
  });
}
