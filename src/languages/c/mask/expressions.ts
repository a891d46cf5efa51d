// Masks what macros allow in expressions: arguments that are types or statements, words among
// string literals, and list items that bring their own commas.
import { wordSet } from '../../../model/text.ts';
import { maskParameter, maskParameters } from './declarations.ts';
import { type Mask, PLACEHOLDER } from './mask.ts';
import { maskGroup } from './statements.ts';
import { isCloser, isOpener, type Token } from './tokens.ts';
import { looksLikeMacro } from './words.ts';

const STATEMENT_KEYWORDS = wordSet(
  'if else for while do switch case default break continue return goto try throw using',
);
const STARTS_OPERAND = /^(?:[-+*&!~(]|\+\+|--|::|&&)$/;
const ENDS_OPERAND = /^(?:[)\]}]|\+\+|--|\.\.\.)$/;

const isOperand = ({ kind }: Token): boolean => kind === 'word' || kind === 'number' || kind === 'string';
const isTypeWord = ({ kind }: Token): boolean => kind === 'type' || kind === 'qualifier' || kind === 'tag';

export function maskExpression(mask: Mask, from: number, to: number, isList = false): void {
  let followsString = false;
  for (let position = from; position < to; ) {
    const token = mask.at(position);
    let next = mask.after(position);
    if (token.kind === 'word' || (followsString && /^__[A-Za-z_]+__$/.test(token.text))) {
      const open = mask.afterAngles(position + 1);
      next = mask.text(open) === '(' ? mask.after(open) : open;
      const isSuffix = followsString && mask.at(position - 1).end === token.start && mask.isCpp;
      if (!isSuffix && (followsString || (next < to && isStray(mask, position, next, isList)))) {
        mask.hide(position, next - 1);
        position = next;
        continue;
      }
      // The grammar's own rule for `offsetof` takes only the simplest form.
      if (token.text === 'offsetof') mask.overwrite(token.start, '_');
      if (next > open) maskArguments(mask, open);
    } else if (
      token.kind === 'number' &&
      next < to &&
      mask.at(next).kind === 'word' &&
      !isList &&
      looksLikeMacro(mask.text(next))
    ) {
      // A unit, as in `4 KB`.
      mask.hide(next++);
    } else if (token.kind === 'keyword' && /alignof/i.test(token.text)) {
      mask.replace(position, position, 'sizeof');
    } else if (token.text === '->*' || token.text === '.*') {
      mask.replace(position, position, '-');
    } else if (token.kind === 'qualifier' && mask.text(position - 1) === 'new') {
      mask.hide(position);
    } else if (
      token.text === '_Generic' ||
      (token.text === 'decltype' && mask.text(next) === '(' && holdsComma(mask, next))
    ) {
      next = mask.endOfUse(position) + 1;
      mask.replace(position, next - 1, PLACEHOLDER);
    } else if (token.text === '__FILE__' && mask.at(next).kind === 'string') {
      mask.hide(position);
    } else if (token.text === '*' && mask.text(next) === '[' && mask.isCpp) {
      // The grammar lacks `new T*[n]`.
      mask.hide(mask.text(position - 1) === '*' ? position - 1 : position, position);
    } else if (token.text === '(') {
      maskParenthesized(mask, position);
    } else if (token.text === '{') {
      maskBraces(mask, position);
    } else if (token.text === '[') {
      maskExpression(mask, position + 1, next - 1);
      if (mask.isCpp && mask.text(next) === '(' && !endsOperand(mask.at(position - 1))) {
        maskParameters(mask, next);
        next = mask.after(next);
      }
    }
    followsString = token.kind === 'string';
    position = next;
  }
}

function holdsComma(mask: Mask, open: number): boolean {
  return mask.find(',', open + 1, mask.at(open).closer) < mask.at(open).closer;
}

function endsOperand(token: Token): boolean {
  return isOperand(token) || isCloser(token);
}

/** Whether another operand follows the word at `position` with no operator between them. */
function isStray(mask: Mask, position: number, next: number, isList: boolean): boolean {
  const following = mask.at(next);
  if (following.kind === 'string') return true;
  const startsItem = following.startsLine && /^[.{[]$/.test(following.text) && !mask.isCpp;
  if (
    !isOperand(following) &&
    !(isList && (startsItem || (following.text === '{' && next > position + 1 && mask.text(next - 1) === ')')))
  )
    return false;
  return isList || looksLikeMacro(mask.text(position));
}

function maskParenthesized(mask: Mask, open: number): void {
  const close = mask.at(open).closer;
  const [first, second] = [mask.at(open + 1), mask.at(open + 2)];
  const isType =
    isTypeWord(first) ||
    (first.kind === 'word' &&
      (second.kind === 'word' || isTypeWord(second) || (mask.text(close - 1) === '*' && close > open + 3)));
  if (first.text === '{' && first.closer === close - 1 && !endsOperand(mask.at(open - 1)))
    maskGroup(mask, open + 1, 'block');
  else if (isType && !(mask.isCpp && /^[({]$/.test(second.text) && first.kind === 'type'))
    maskParameter(mask, open + 1, close, 'cast');
  else if (mask.text(open - 1) === ')' && holdsComma(mask, open)) maskArguments(mask, open);
  else maskExpression(mask, open + 1, close);
  // The C++ grammar takes `(a = b, c)` for a fold.
  if (
    mask.isCpp &&
    !endsOperand(mask.at(open - 1)) &&
    mask.find('=', open + 1, close) < close &&
    holdsComma(mask, open)
  ) {
    mask.eachItem(open, (_, to) => to < close && mask.replace(to, to, '|'));
  }
}

/** An initializer list, or the body of a lambda. */
export function maskBraces(mask: Mask, open: number): void {
  const close = mask.at(open).closer;
  if (STATEMENT_KEYWORDS.has(mask.text(open + 1)) || mask.find(';', open + 1, close) < close) {
    maskGroup(mask, open, 'block');
  } else if (close - open > 32 && !mask.tokens.slice(open, close).some(({ kind }) => kind === 'word')) {
    // A table of numbers names nothing, and is slow to parse.
    mask.hide(open + 1, close - 1);
  } else {
    maskExpression(mask, open + 1, close, true);
  }
}

export function maskArguments(mask: Mask, open: number): void {
  let hasArgument = false;
  mask.eachItem(open, (from, to) => {
    if (from === to) {
      if (hasArgument || mask.text(to) === ',') mask.hide(hasArgument ? from - 1 : to);
      return;
    }
    hasArgument = true;
    if (isExpression(mask, from, to)) maskExpression(mask, from, to);
    else mask.replace(from, to - 1, PLACEHOLDER);
  });
}

function isExpression(mask: Mask, from: number, to: number): boolean {
  const [first, last] = [mask.at(from), mask.at(to - 1)];
  if (mask.isCpp && (first.text === '[' || first.text === 'new')) return true;
  if (first.text === '{')
    return (
      mask.isCpp &&
      first.closer === to - 1 &&
      mask.find(';', from + 1, to - 1) === to - 1 &&
      !STATEMENT_KEYWORDS.has(mask.text(from + 1))
    );
  if (first.kind === 'mark' && !STARTS_OPERAND.test(first.text)) return false;
  if (
    first.text === '(' &&
    first.closer === to - 1 &&
    (to === from + 2 || isTypeWord(mask.at(from + 1)) || mask.text(to - 2) === '*')
  )
    return false;
  const hasString = mask.tokens.slice(from, Math.min(to, from + 8)).some(({ kind }) => kind === 'string');
  let position = from;
  let endsInAngles = false;
  if (mask.find(':', from, to) < mask.find('?', from, to)) return false;
  while (position < to) {
    const token = mask.at(position);
    const next = isOpener(token) || token.kind === 'mark' ? mask.after(position) : mask.afterAngles(position + 1);
    const following = mask.at(next);
    if (token.text === ';' || (token.kind === 'keyword' && STATEMENT_KEYWORDS.has(token.text))) return false;
    if (isTypeWord(token) && !(mask.isCpp && token.kind === 'type' && /^[({]$/.test(following.text))) return false;
    if (!hasString && next < to && isOperand(token) && isOperand(following)) return false;
    if (token.kind === 'number' && /[g-km-oqrstvwyz_]/i.test(token.text) && !mask.isCpp) return false;
    endsInAngles = next > position + 1;
    position = next;
  }
  return last.kind !== 'mark' || endsInAngles || (to > from + 1 && ENDS_OPERAND.test(last.text));
}

/** Keeps each enumerator's name and value. A macro may add an attribute, or supply whole items. */
export function maskEnumerators(mask: Mask, open: number): void {
  mask.eachItem(open, (from, to) => {
    const equals = mask.find('=', from, to);
    let name = -1;
    for (let position = from; position < equals; position = mask.endOfUse(position) + 1) {
      const isPlain = mask.at(position).kind === 'word' && mask.endOfUse(position) === position;
      if (isPlain && (name < 0 || mask.at(position).startsLine)) name = position;
    }
    if (name < 0) {
      mask.hide(from, mask.text(to) === ',' ? to : to - 1);
      return;
    }
    mask.hide(from, name - 1);
    mask.hide(name + 1, equals - 1, 'modifier');
    maskExpression(mask, equals + 1, to);
  });
}
