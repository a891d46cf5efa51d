// Finds the paths and the members that a run of tokens names.
import { at } from '../../../model/collections.ts';
import { wordSet } from '../../../model/renaming.ts';
import { captureNames } from '../extract/format-strings.ts';
import { contentOf, split, type Token, tokenize } from '../extract/tokens.ts';
import { isCapitalized } from '../vocabulary.ts';
import { conditionsIn } from './conditions.ts';
import { attributeAt, isName } from './headers.ts';
import type { Attribute, Item, MemberUse, Path, Place, Segment } from './model.ts';
import { segmentOf } from './use-trees.ts';

export interface Frame extends Omit<Place, 'start'> {
  /** The macro whose body this is. */
  macro?: Item;
  /** The macro call or `extern` block whose items these are. */
  wrapper?: Item;
  /** Directly inside `{…}`, where a lone word may be a field. */
  isBraced?: boolean;
  beforeBrace?: Token;
  isInArguments?: boolean;
}

const KEYWORDS = wordSet(`_ as async await break const continue dyn else enum extern false fn for if impl in let loop
  match mod move mut pub ref return static struct trait true type unsafe use where while`);
const ROOTED = wordSet('crate $crate ::');
/** Their arguments name nothing. */
const INERT_ATTRIBUTES = wordSet(`cfg allow warn deny forbid expect repr inline deprecated must_use path macro_use
  macro_export link link_name export_name link_section target_feature should_panic ignore feature rustfmt clippy`);
const INERT_MACROS = wordSet('cfg stringify quote quote_spanned parse_quote');
/** Options, of serde and its like, whose string is code. */
const CODE_OPTION = /^(?:default|getter|(?:try_)?from|into|remote|bound|as|(?:\w+_)?with|skip_serializing_if)$/;

export class Scanner {
  constructor(
    private readonly source: string,
    private readonly readBlock: (group: Token, frame: Frame) => void,
  ) {}

  scan(tokens: readonly Token[], outer: Frame): void {
    let frame = outer;
    for (let i = 0; i < tokens.length; i++) {
      const token = tokens[i];
      const found = attributeAt(this.source, tokens, i);
      if (!token) continue;
      if (found) {
        frame = { ...frame, conditions: [...frame.conditions, ...conditionsIn([found.attribute])] };
        this.scanAttribute(found.attribute, frame);
        i += found.length - 1;
      } else if (token.kind === 'group') {
        if (token.text === '{') this.readBlock(token, { ...frame, beforeBrace: tokens[i - 1] });
        else if (tokens[i - 1]?.text !== 'pub') this.scan(token.children, { ...frame, isBraced: false });
      } else if (token.kind === 'string') {
        if (frame.isInArguments) this.scanCaptures(token, frame);
      } else if (token.text === '.') {
        i += this.scanMember(tokens, i + 1, frame);
      } else if (token.text === '..') {
        if (frame.isBraced && isName(tokens[i + 1])) this.use(token, 'rest', frame, frame.beforeBrace);
      } else if (token.text === '::' || (isName(token) && !KEYWORDS.has(token.text))) {
        i = this.scanPath(tokens, i, frame);
      }
      if (token.text === ',') frame = outer;
    }
  }

  scanMacroName(name: readonly Token[], group: Token, frame: Frame): void {
    const segments = name.filter((token, i) => isName(token) || (i === 0 && token.text === '::')).map(segmentOf);
    this.record(segments, 'macro', frame).arguments = group;
    const last = name.at(-2);
    if (last && /^write(?:ln)?$/.test(last.text)) {
      const [receiver, comma] = group.children;
      this.use({ ...last, text: 'write_fmt' }, 'call', frame, comma?.text === ',' ? receiver : undefined);
    }
  }

  scanAttribute({ tokens }: Pick<Attribute, 'tokens'>, frame: Frame): void {
    const end = tokens.findIndex((token) => !isName(token) && token.text !== '::');
    const [name, rest] = end < 0 ? [tokens, []] : [tokens.slice(0, end), tokens.slice(end)];
    const pieces = split(rest[0]?.children ?? []);
    const first = name[0]?.text ?? '';
    if (first === 'cfg_attr') {
      const [predicate = [], ...attributes] = pieces;
      const [start, stop] = [predicate[0]?.start, predicate.at(-1)?.end];
      const conditions = [...frame.conditions, this.source.slice(start, stop).replace(/\s+/g, ' ')];
      for (const each of attributes) this.scanAttribute({ tokens: each }, { ...frame, conditions });
    } else if (first === 'derive') {
      for (const each of pieces) this.record(each.filter(isName).map(segmentOf), 'macro', frame).isBound = true;
    } else if (first === 'doc') {
      if (rest[0]?.text === '=') this.scan(rest, frame);
    } else if (first !== '' && !INERT_ATTRIBUTES.has(first)) {
      this.record(name.filter(isName).map(segmentOf), 'macro', frame);
      for (const piece of pieces) this.scanOption(piece, { ...frame, medium: 'loose', isBraced: false });
    }
  }

  private scanOption(tokens: readonly Token[], frame: Frame): void {
    const [key, second, value] = tokens;
    if (key?.kind === 'word' && second?.text === '=') {
      if (value?.kind !== 'string') this.scan(tokens.slice(2), frame);
      else if (CODE_OPTION.test(key.text)) {
        const code = tokenize(this.source, contentOf(value));
        // `with` names a module.
        if (key.text === 'with') this.record(code.filter(isName).map(segmentOf), 'any', frame);
        else this.scan(code, frame);
      }
    } else if (key?.kind === 'word' && second?.text === '(' && tokens.length === 2 && !isCapitalized(key.text)) {
      for (const piece of split(second.children)) this.scanOption(piece, frame);
    } else if (tokens.length > 1 || isCapitalized(key?.text ?? '')) {
      this.scan(tokens, frame);
    } else if (key?.kind === 'string') {
      this.scanCaptures(key, frame, isCapitalized);
    }
  }

  record(segments: Segment[], space: Path['space'], frame: Frame): Path {
    const names = segments.map(({ name }) => name);
    const { macro } = frame;
    const path = { ...placeOf(frame, segments[0]?.start ?? 0), segments, names, space, macro };
    const [head] = names;
    if (head !== undefined) macro?.template?.paths.push(path);
    if (head !== undefined && (!macro || ROOTED.has(head))) frame.scope.crate.paths.push(path);
    return path;
  }

  private scanCaptures(literal: Token, frame: Frame, isWanted: (name: string) => boolean = () => true): void {
    for (const { name, start } of captureNames(literal))
      if (isWanted(name)) this.record([{ name, start, end: start + name.length }], 'item', frame).isCapture = true;
  }

  /** Returns the number of tokens that it took. */
  private scanMember(tokens: readonly Token[], position: number, frame: Frame): number {
    const [name, next] = [tokens[position], tokens[position + 1]?.text];
    if (!name || (name.kind !== 'word' && name.kind !== 'literal')) return 0;
    const receiver = tokens[position - 3]?.text === '.' ? undefined : tokens[position - 2];
    const isFraction = receiver?.kind === 'literal' && name.kind === 'literal';
    if (!isFraction) this.use(name, next === '(' || next === '::' ? 'call' : 'field', frame, receiver);
    return 1;
  }

  /** Returns the position of its last token. */
  private scanPath(tokens: readonly Token[], first: number, frame: Frame): number {
    const [previous, head] = [tokens[first - 1], tokens[first]];
    let last = head?.text === '::' ? first + 1 : first;
    if (!head || !isName(tokens[last])) return first;
    while (tokens[last + 1]?.text === '::' && isName(tokens[last + 2])) last += 2;
    const written = tokens.slice(first, last + 1);
    const words = written.filter(isName);
    const [next, group] = [tokens[last + 1], tokens[last + 2]];
    if (next?.text === '!' && group?.kind === 'group') {
      this.scanMacroName([...written, next], group, frame);
      const inner = { ...frame, isInArguments: true, wrapper: undefined };
      if (!INERT_MACROS.has(words.at(-1)?.text ?? '')) this.scan([group], inner);
      return last + 2;
    }
    const followsType = head.text === '::' && previous?.text === '>' && previous.end === head.start;
    const isOfType = followsType || head.text === 'Self' || (head.kind === 'variable' && head.text !== '$crate');
    for (const [i, word] of words.entries())
      if (i > 0 ? isOfType || i === words.length - 1 : followsType) this.use(word, 'path', frame, words[i - 1]);
    if (head.text === 'Self' && next?.text === '(') this.use(head, 'rest', frame, head);
    if (isOfType || (written.length === 1 && !this.mayBeItem(tokens, first, frame))) return last;
    const segments = (head.text === '::' ? [head, ...words] : words).map(segmentOf);
    const path = this.record(segments, next?.text === '::' && group?.text !== '<' ? 'qualifier' : 'item', frame);
    if (next?.text === '(') path.arguments = next;
    path.isBound = isBound(tokens, first, last, frame);
    return last;
  }

  private mayBeItem(tokens: readonly Token[], position: number, frame: Frame): boolean {
    const [previous, word, next] = [tokens[position - 1], at(tokens, position), tokens[position + 1]];
    const isFirst = !previous || /^(?:,|ref|mut|\[)$/.test(previous.text);
    if (frame.isBraced && isFirst && (!next || next.text === ',' || next.text === ':'))
      this.use(word, 'field', frame).isLabel = true;
    if (/^(?:self|super|crate|\$crate)$/.test(word.text)) return false;
    if (next?.text === '=' && (previous?.text === '<' || previous?.text === ',')) return false;
    return next?.text !== ':' || tokens.some(({ text }, i) => text === 'where' && i < position);
  }

  private use({ text: name, start }: Token, form: MemberUse['form'], frame: Frame, receiver?: Token): MemberUse {
    const use = { ...placeOf(frame, start), name, form, receiver: receiver?.text };
    (frame.macro?.template ?? frame.scope.crate).members.push(use);
    return use;
  }
}

function placeOf({ file, scope, conditions, holder, top, medium }: Frame, start: number): Place {
  return { file, start, scope, conditions, holder, top, medium };
}

/** After `dyn`, `impl`, `+` or `T:`, before `for`, or among a trait's supertraits. */
function isBound(tokens: readonly Token[], first: number, last: number, { holder }: Frame): boolean {
  const [previous = '', subject = ''] = [tokens[first - 1]?.text, tokens[first - 2]?.text];
  if (previous === ':') return holder?.kind === 'trait' || (holder?.kind !== 'const' && /^[A-Z>]/.test(subject));
  if (previous === 'as') return tokens[last + 1]?.text === '>';
  const isBeforeFor = holder?.kind === 'impl' && tokens.slice(last).some(({ text }) => text === 'for');
  return /^(?:dyn|impl|\+)$/.test(previous) || (isBeforeFor && (previous === '' || previous === '>'));
}
