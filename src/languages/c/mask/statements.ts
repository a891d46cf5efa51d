// Walks statements and declarations, masking the macros that stand where the grammar allows none.
import { wordSet } from '../../../model/text.ts';
import { maskDeclaration } from './declarations.ts';
import { maskExpression } from './expressions.ts';
import { isModifier, type Setting } from './heads.ts';
import { type Mask, PLACEHOLDER } from './mask.ts';
import { NO_TOKEN } from './tokens.ts';
import { looksLikeLoop, looksLikeMacro } from './words.ts';

const ACCESS = wordSet('public private protected');
const QT_SECTIONS = wordSet('signals slots Q_SIGNALS Q_SLOTS');
const AFTER_PARAMETERS = wordSet('const volatile noexcept throw try requires override final');

export function maskGroup(mask: Mask, open: number, setting: Setting, recordName = ''): void {
  maskStatements(mask, open + 1, mask.at(open).closer, setting, recordName);
}

export function maskStatements(mask: Mask, from: number, to: number, setting: Setting, recordName = ''): void {
  for (let position = from; position < to; ) {
    const next =
      maskOpening(mask, position, to, setting) ??
      maskLoneMacro(mask, position, setting, recordName) ??
      maskDeclaration(mask, position, to, setting, recordName);
    position = Math.max(next, position + 1);
  }
}

/** Passes over a keyword or label that leads into a statement. Returns where to go on. */
function maskOpening(mask: Mask, start: number, to: number, setting: Setting): number | undefined {
  const { kind, text } = mask.at(start);
  const next = mask.text(start + 1);
  if (kind === 'word') {
    if (next !== ':' || (setting !== 'block' && !QT_SECTIONS.has(text))) return undefined;
    // A label is not a name that anything else can use, and may precede a declaration or a `}`.
    mask.at(start).kind = 'keyword';
    mask.hide(start, start + 1);
    return start + 2;
  }
  if (kind === 'keyword' && ACCESS.has(text)) {
    const colon = mask.find(':;', start, to);
    mask.hide(start + 1, colon - 1);
    return colon + 1;
  }
  switch (text) {
    case ';':
      if (setting === 'record') mask.hide(start);
      return start + 1;
    case '{':
      // At the top it is a row of a table, in a file that is included in the middle of one.
      if (setting === 'file' && mask.text(mask.after(start)) === ',') mask.hide(start, mask.after(start));
      else maskGroup(mask, start, 'block');
      return mask.after(start);
    case 'do':
      // In `do {...} while_each(a, b);` a macro supplies the `while`.
      if (next === '{' && mask.at(mask.after(start + 1)).kind === 'word') mask.hide(start);
      return start + 1;
    case 'else':
    case 'try':
      return start + 1;
    case 'for':
    case 'catch':
    case 'if':
    case 'while':
    case 'switch': {
      const open = next === 'constexpr' ? start + 2 : start + 1;
      if (mask.text(open) !== '(') return start + 1;
      if (text === 'for') maskGroup(mask, open, 'block');
      else if (text !== 'catch') maskExpression(mask, open + 1, mask.at(open).closer);
      return mask.after(open);
    }
    case 'case':
    case 'default':
      return maskCase(mask, start, to);
    case 'template':
      return maskTemplateParameters(mask, start + 1);
    case 'inline':
      return next === 'namespace' ? start + 1 : undefined;
    case 'namespace':
      return maskNamespace(mask, start, to);
    case 'extern':
      if (next === 'template') mask.hide(start);
      if (mask.at(start + 1).kind !== 'string') return next === 'template' ? start + 1 : undefined;
      if (mask.text(start + 2) !== '{') return start + 2;
      maskGroup(mask, start + 2, 'file');
      return mask.after(start + 2);
    case 'using':
      return maskUsing(mask, start, to);
    case '__label__':
      mask.hide(start, mask.find(';', start, to) - 1);
      return mask.find(';', start, to);
    default:
      return undefined;
  }
}

/** Only their names matter, and the grammar fails on many of their types and defaults. */
function maskTemplateParameters(mask: Mask, open: number): number {
  const after = mask.afterAngles(open);
  for (let from = open + 1; from < after - 1; ) {
    const to = mask.find(',', from, after - 1);
    const equals = mask.find('=', from, to);
    const isType = /^(?:typename|class)$/.test(mask.text(from))
      ? equals - from < 3 || mask.text(from + 1) === '...'
      : mask.text(from) === 'template';
    const isNamed = equals > from + 1 && mask.at(equals - 1).kind === 'word' && mask.text(equals - 2) !== '::';
    if (!isType && equals > from) mask.replace(from, equals - (isNamed ? 2 : 1), PLACEHOLDER);
    mask.hide(equals, to - 1);
    from = to + 1;
  }
  return after;
}

function maskCase(mask: Mask, start: number, to: number): number {
  const colon = mask.find(':;', start, to);
  for (let position = start; position < colon; position++) {
    if (mask.text(position) === '...') mask.replace(position, position, '-');
  }
  maskExpression(mask, start + 1, colon);
  return colon + 1;
}

function maskNamespace(mask: Mask, start: number, to: number): number {
  const end = mask.find('{;', start, to);
  if (mask.text(end) !== '{') return end + 1;
  let position = start + 1;
  while (mask.text(position + 1) === '::') position += 2;
  mask.hide(mask.text(position + 1) === '(' ? position : position + 1, end - 1);
  maskGroup(mask, end, 'file');
  return mask.after(end);
}

function maskUsing(mask: Mask, start: number, to: number): number {
  const end = mask.find(';', start, to);
  const equals = mask.find('=', start, end);
  if (equals < end) mask.hide(start + 2, equals - 1, 'modifier');
  return end + 1;
}

/** A macro that is a statement or a loop's head by itself, with no semicolon. */
function maskLoneMacro(mask: Mask, start: number, setting: Setting, recordName: string): number | undefined {
  const { kind, text } = mask.at(start);
  if (kind !== 'word' || text === recordName) return undefined;
  const last = mask.endOfUse(start);
  const next = mask.at(last + 1);
  if (next.kind === 'mark' && next !== NO_TOKEN && next.text !== '{' && next.text !== '}' && !next.startsLine)
    return undefined;
  if (setting === 'block' ? !isLoneInBlock(mask, start, last) : !isLoneAmongDeclarations(mask, start, last))
    return undefined;
  if (setting !== 'block') {
    mask.hide(start, last, isModifier(mask, start) && next.text !== '}' ? 'modifier' : 'hidden');
  } else if (last > start && next.start > mask.at(last).end) {
    maskExpression(mask, start, last + 1);
    mask.overwrite(mask.at(last).end, ';');
  } else {
    mask.replace(start, last, next.text === 'while' || next.text === '}' || next.text === 'else' ? ';' : '');
  }
  return last + 1;
}

function isLoneInBlock(mask: Mask, start: number, last: number): boolean {
  const name = mask.text(start);
  const next = mask.at(last + 1);
  const isMacro = looksLikeMacro(name);
  if (last === start) {
    const startsStatement = next.kind === 'keyword' || /^(?:[{}*]|\+\+|--)$/.test(next.text);
    return isMacro && (startsStatement || (next.startsLine && next.kind !== 'mark' && !declaresName(mask, last + 1)));
  }
  if (next.text === '{' || next.kind === 'keyword')
    return isMacro || next.text === '{' || !next.startsLine || name.includes('_');
  if (next.kind === 'mark' && !/^(?:[}(*]|\+\+|--)$/.test(next.text)) return false;
  if (looksLikeLoop(name)) return true;
  return (isMacro || name.includes('_')) && (next.startsLine || next.text === '}' || !declaresName(mask, last + 1));
}

function declaresName(mask: Mask, position: number): boolean {
  const following = mask.text(position + 1);
  return /^[;,]$/.test(following) || (!mask.at(position).startsLine && /^[=[]$/.test(following));
}

function isLoneAmongDeclarations(mask: Mask, start: number, last: number): boolean {
  const next = mask.at(last + 1);
  if (next === NO_TOKEN || next.text === '}') return last > start || looksLikeMacro(mask.text(start));
  if (next.kind === 'keyword') return next.text !== 'operator' && !AFTER_PARAMETERS.has(next.text);
  if (!next.startsLine || (last > start && isOldStyleDefinition(mask, start + 1))) return false;
  if (next.kind === 'qualifier') return last > start || next.text !== 'const';
  if (next.kind === 'type' || next.kind === 'tag') return true;
  const isMacro = (position: number): boolean => looksLikeMacro(mask.text(position));
  const isUse = next.kind === 'word' && mask.text(last + 2) === '(';
  return isUse && ((isMacro(start) && isMacro(last + 1)) || next.text === mask.text(start));
}

/** The position of the body of a definition such as `f(a, b) int a; char *b; {`, or 0. */
export function bodyOfOldStyleDefinition(mask: Mask, open: number): number {
  const close = mask.at(open).closer;
  if (mask.isCpp || mask.at(close + 1).kind === 'mark' || (close - open) % 2 === 1) return 0;
  for (let position = open + 1; position < close; position += 2) {
    if (mask.at(position).kind !== 'word' || !/^[,)]$/.test(mask.text(position + 1))) return 0;
  }
  let position = close + 1;
  for (let names = (close - open) / 2; names > 0; names--) {
    position = mask.find(';{=', position, mask.tokens.length) + 1;
    if (mask.text(position - 1) !== ';') return 0;
    if (mask.text(position) === '{') return position;
  }
  return 0;
}

function isOldStyleDefinition(mask: Mask, open: number): boolean {
  return !looksLikeMacro(mask.text(open - 1)) && bodyOfOldStyleDefinition(mask, open) > 0;
}
