// Compiler extensions that may stand almost anywhere, and that the grammars accept in few places.
import { at } from '../../../model/collections.ts';
import { wordSet } from '../../../model/text.ts';
import { findCloser, type Token } from './tokens.ts';
import { looksLikeMacro } from './words.ts';

const ATTRIBUTES = wordSet('__attribute__ __attribute __declspec _Pragma __pragma');
const WITH_OPERANDS = wordSet('asm __asm __asm__ alignas _Alignas');
const UNPARSED_QUALIFIERS = wordSet(`_Complex _Noreturn _Thread_local __thread __inline __inline__ __forceinline
  __restrict __restrict__ __const __volatile__ __volatile __signed__ __extension__`);
/** These make the toolchain call or keep a symbol that no code names. */
const REGISTERING = /^_*(?:constructor|destructor|used|section|interrupt|dllexport)_*$/;

/** Hides them, and returns the offsets of those that register their declaration. */
export function hideAttributes(tokens: readonly Token[]): number[] {
  const registering: number[] = [];
  for (let position = 0; position < tokens.length; position++) {
    const last = endOfAttribute(tokens, position);
    if (last === undefined) continue;
    const holdsCode = WITH_OPERANDS.has(at(tokens, position).text);
    for (let inner = position; inner <= last; inner++) {
      const token = at(tokens, inner);
      if (token.state === 'shown') token.state = 'modifier';
      if (holdsCode || token.kind !== 'word') continue;
      if (REGISTERING.test(token.text)) registering.push(token.start);
      const isName =
        /^_*cleanup_*$/.test(tokens[inner - 2]?.text ?? '') || looksLikeMacro(token.text.replace(/^__/, ''));
      if (!isName) token.kind = 'keyword';
    }
    position = last;
  }
  return registering;
}

function endOfAttribute(tokens: readonly Token[], position: number): number | undefined {
  const { kind, text } = at(tokens, position);
  if (kind === 'qualifier') return UNPARSED_QUALIFIERS.has(text) ? position : undefined;
  if (text === '[' && tokens[position + 1]?.text === '[') return findCloser(tokens, position);
  if (text === '@' && /^(?:interface|protocol|implementation)$/.test(tokens[position + 1]?.text ?? '')) {
    return endOfObjectiveC(tokens, position);
  }
  if (kind !== 'keyword' || !(ATTRIBUTES.has(text) || WITH_OPERANDS.has(text))) return undefined;
  let open = position + 1;
  while (tokens[open] && /^(?:qualifier|keyword|word)$/.test(at(tokens, open).kind) && open < position + 3) open++;
  return tokens[open]?.text === '(' || tokens[open]?.text === '{' ? findCloser(tokens, open) : position;
}

/** Objective-C shares the `.h` extension. */
function endOfObjectiveC(tokens: readonly Token[], start: number): number {
  let position = start + 1;
  while (position < tokens.length - 1 && !(tokens[position - 1]?.text === '@' && tokens[position]?.text === 'end')) {
    position++;
  }
  return position;
}
