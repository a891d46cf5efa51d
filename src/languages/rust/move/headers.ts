// The start of an item, read from tokens so that items inside macros are seen too.
import { wordSet } from '../../../model/renaming.ts';
import type { Token } from '../extract/tokens.ts';
import type { Attribute, ItemKind, Visibility } from './model.ts';

export interface Header {
  kind: ItemKind;
  name: Token | undefined;
  visibility: Visibility;
  /** Positions among the tokens: after the visibility, after the name, and after the item. */
  first: number;
  rest: number;
  end: number;
}

const QUALIFIERS = wordSet('async unsafe safe default auto');
const NAMED = wordSet('mod struct union enum trait fn const static type');
const ENDED_BY_SEMICOLON = wordSet('const static type use crate');

export function isName(token: Token | undefined): boolean {
  return token?.kind === 'word' || token?.kind === 'variable';
}

/** The attribute at a position, with the number of tokens that it takes. */
export function attributeAt(
  source: string,
  tokens: readonly Token[],
  position: number,
): { attribute: Attribute; isInner: boolean; length: number } | undefined {
  const hash = tokens[position];
  if (hash?.text !== '#') return undefined;
  const isInner = tokens[position + 1]?.text === '!';
  const group = tokens[position + (isInner ? 2 : 1)];
  if (group?.text !== '[') return undefined;
  const { children, end } = group;
  const attribute = { start: hash.start, end, name: children[0]?.text ?? '', tokens: children };
  return { attribute: { ...attribute, text: source.slice(hash.start, end) }, isInner, length: isInner ? 3 : 2 };
}

export function visibilityAt(source: string, tokens: readonly Token[], position: number): [Visibility, next: number] {
  const [first, second] = [tokens[position], tokens[position + 1]];
  const start = first?.start ?? 0;
  if (first?.text !== 'pub') return [{ start, end: start, text: '' }, position];
  const [word, more] = second?.text === '(' ? second.children : [];
  // In `struct A(pub (B, C))`, the brackets are a type.
  const isRestricted = word?.text === 'in' || (!more && /^(?:crate|self|super)$/.test(word?.text ?? ''));
  const end = isRestricted && second ? second.end : first.end;
  return [{ start, end, text: source.slice(start, end) }, position + (isRestricted ? 2 : 1)];
}

export function headerAt(source: string, tokens: readonly Token[], position: number): Header | undefined {
  const [visibility, first] = visibilityAt(source, tokens, position);
  const text = (index: number): string => tokens[index]?.text ?? '';
  const header = (kind: ItemKind, rest: number, name?: Token): Header => {
    return { kind, name, visibility, first, rest, end: endOf(tokens, rest, kind) };
  };
  let i = first;
  while (QUALIFIERS.has(text(i)) || (text(i) === 'const' && /^(?:fn|async|unsafe|extern)$/.test(text(i + 1)))) i++;
  if (text(i) === 'extern') {
    if (text(i + 1) === 'crate') return header('crate', i + 2);
    i += tokens[i + 1]?.kind === 'string' ? 2 : 1;
    if (text(i) === '{') return header('foreign', i);
  }
  const keyword = text(i);
  if (keyword === 'impl' || keyword === 'use') return header(keyword, i + 1);
  if (keyword === 'macro_rules' && text(i + 1) === '!') return header('macro', i + 3, tokens[i + 2]);
  if (keyword === 'static' && /^(?:mut|ref)$/.test(text(i + 1))) i++;
  return NAMED.has(keyword) && isName(tokens[i + 1]) ? header(keyword as ItemKind, i + 2, tokens[i + 1]) : undefined;
}

/** `name! { … }` or `a::name!(…);` */
export function macroCallAt(source: string, tokens: readonly Token[], position: number): Header | undefined {
  let i = tokens[position]?.text === '::' ? position + 1 : position;
  while (isName(tokens[i]) && tokens[i + 1]?.text === '::') i += 2;
  if (!isName(tokens[i]) || tokens[i + 1]?.text !== '!' || tokens[i + 2]?.kind !== 'group') return undefined;
  const [visibility] = visibilityAt(source, tokens, position);
  return { kind: 'call', name: tokens[i], visibility, first: position, rest: i + 2, end: endOf(tokens, i + 2, 'call') };
}

function endOf(tokens: readonly Token[], from: number, kind: ItemKind): number {
  if (kind === 'macro' || kind === 'call') return from + (tokens[from + 1]?.text === ';' ? 2 : 1);
  for (let i = from; i < tokens.length; i++) {
    const text = tokens[i]?.text;
    const isConstantArgument = tokens[i - 1]?.text === '<' || tokens[i + 1]?.text === '>';
    if (text === ';' || (text === '{' && !ENDED_BY_SEMICOLON.has(kind) && !isConstantArgument)) return i + 1;
  }
  return tokens.length;
}

/** The runs between the commas that are outside `<…>`. */
export function splitFields(tokens: readonly Token[]): Token[][] {
  const runs: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (token.text === '<') depth++;
    else if (token.text === '>') depth = Math.max(0, depth - 1);
    if (token.text === ',' && depth === 0) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}

/** The position after the `<…>` that starts at one, or that position if none does. */
export function afterGenerics(tokens: readonly Token[], from: number): number {
  let depth = 0;
  for (let i = from; i < tokens.length; i++) {
    if (tokens[i]?.text === '<') depth++;
    else if (depth === 0) return i;
    else if (tokens[i]?.text === '>') depth--;
  }
  return tokens.length;
}

/** The trait, which is empty for an inherent impl, and the type. */
export function sidesOfImpl(tokens: readonly Token[]): { trait: Token[]; type: Token[] } {
  const start = afterGenerics(tokens, tokens.findIndex(({ text }) => text === 'impl') + 1);
  const where = tokens.findIndex(({ text }) => text === 'where');
  const header = tokens.slice(start, where < 0 ? -1 : where);
  const split = header.findIndex(({ text }, i) => text === 'for' && header[i + 1]?.text !== '<');
  return { trait: header.slice(0, Math.max(0, split)), type: header.slice(split + 1) };
}
