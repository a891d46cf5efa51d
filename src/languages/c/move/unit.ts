// One C or C++ file, read as tokens: its includes, and the blocks and conditions that stand around its code.
import { Lines } from '../../../model/lines.ts';
import type { Stretch } from '../../../model/moving.ts';
import { extensionOf } from '../../../model/paths.ts';
import { holds } from '../../moving/file-editor.ts';
import { type Prepared, prepare } from '../mask/prepare.ts';
import { type Directive, isInclude, positionAt, type Token } from '../mask/tokens.ts';

export interface Include extends Stretch {
  /** With its opening `<` or `"`. */
  specifier: string;
  /** The path between the marks. */
  path: Stretch;
}

/** A namespace, a linkage block or a branch of an `#if`. Its stretch is what it holds. */
export interface Wrapper extends Stretch {
  /** Where its opening text starts. */
  from: number;
  opening: string;
  closing: string;
  /** The same for blocks that mean the same. */
  key: string;
}

export const ANONYMOUS = 'namespace';
const OPENS_BLOCK = /^(?:(?:inline )?namespace(?: \w+(?: :: (?:inline )?\w+)*)?|extern "C(?:\+\+)?")$/;
const MAX_OPENING_TOKENS = 24;

export class Unit {
  readonly lines: Lines;
  readonly includes: Include[];
  private readonly prepared: Prepared;
  private found: Wrapper[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.lines = new Lines(text);
    this.prepared = prepare(text, extensionOf(path));
    this.includes = includesAmong(text, this.prepared.directives);
  }

  get isCpp(): boolean {
    return this.prepared.mask.isCpp;
  }

  /** Outermost first. */
  get wrappers(): Wrapper[] {
    this.found ??= [...this.blocks(), ...this.conditions(), ...this.macroBlocks()].sort((a, b) => a.from - b.from);
    return this.found;
  }

  wrappersAt(offset: number): Wrapper[] {
    return this.wrappers.filter((each) => holds(each, offset));
  }

  areExclusive(a: number, b: number): boolean {
    return this.prepared.branches.areExclusive(a, b);
  }

  tokensIn({ start, end }: Stretch): Token[] {
    const { code } = this.prepared;
    return code.slice(positionAt(code, start), positionAt(code, end));
  }

  /** The `#endif` of the include guard. */
  get guardEnd(): number | undefined {
    const { directives, code, branches } = this.prepared;
    const last = directives.at(-1);
    const isLast = last?.tokens[0]?.text === 'endif' && last.position === code.length;
    return isLast && !branches.all.some(({ end }) => end === last.start) ? last.start : undefined;
  }

  isGuard({ start }: Stretch): boolean {
    return this.guardEnd !== undefined && this.prepared.directives[1]?.start === start;
  }

  /** The constants of an enum with no name are symbols of the file, but stand inside its braces. */
  isInList({ start }: Stretch): boolean {
    const { code } = this.prepared;
    const before = code[positionAt(code, start) - 1];
    return before?.text === ',' || (before?.text === '{' && !this.wrappers.some((each) => each.start === before.end));
  }

  /** Macros such as `_GNU_SOURCE`, which are defined first so as to configure the headers. */
  get featureMacros(): Stretch[] {
    const limit = this.includes.findLast(({ start }) => start < (this.prepared.code[0]?.start ?? this.text.length));
    return this.prepared.directives.filter(
      ({ tokens: [keyword, name], start }) =>
        keyword?.text === 'define' &&
        start < (limit?.start ?? 0) &&
        !/_H(PP|XX|H)?_*$|_INCLUDED/i.test(name?.text ?? ''),
    );
  }

  private spell(tokens: readonly Token[]): string {
    return tokens.map(({ start, end }) => this.text.slice(start, end)).join(' ');
  }

  private blocks(): Wrapper[] {
    const { code, branches } = this.prepared;
    const blocks: Wrapper[] = [];
    const open: (Wrapper | undefined)[] = [];
    code.forEach((token, position) => {
      if (token.state === 'hidden' && branches.at(token.start)) return;
      if (token.text === '}') {
        const block = open.pop();
        if (block) block.end = token.start;
      }
      if (token.text !== '{') return;
      const before = code.slice(Math.max(0, position - MAX_OPENING_TOKENS), position);
      const keyword = before.findLastIndex(({ text }) => text === 'namespace' || text === 'extern');
      const head = keyword < 0 ? [] : before.slice(before[keyword - 1]?.text === 'inline' ? keyword - 1 : keyword);
      const block = OPENS_BLOCK.test(this.spell(head)) ? this.blockOf(head, token) : undefined;
      open.push(block);
      if (block) blocks.push(block);
    });
    return blocks;
  }

  private blockOf(head: readonly Token[], brace: Token): Wrapper {
    const key = this.spell(head).replaceAll(' :: ', '::');
    const block = { from: head[0]?.start ?? brace.start, start: brace.end, end: this.text.length, key };
    if (!key.startsWith('extern'))
      return { ...block, opening: `${key} {`, closing: `}  // ${key.replace('inline ', '')}` };
    const branch = this.prepared.branches.at(brace.start);
    const isForCpp = branch && this.tokensIn({ start: brace.end, end: branch.end }).length === 0;
    const forCpp = (text: string): string => (isForCpp ? `#ifdef __cplusplus\n${text}\n#endif` : text);
    return { ...block, opening: forCpp(`${key} {`), closing: forCpp('}') };
  }

  /** A later branch is reached through the tests of those before it. */
  private conditions(): Wrapper[] {
    const { directives, branches } = this.prepared;
    const heads = new Map(directives.map((directive) => [directive.end, directive]));
    return branches.all.map(({ start, end, group }) => {
      const tests = branches.all.flatMap(
        (each) => (each.group === group && each.start <= start && heads.get(each.start)) || [],
      );
      const opening = tests.map((test) => this.text.slice(test.start, test.end)).join('\n');
      const key = tests.map(({ tokens }) => `#${this.spell(tokens)}`).join(' ');
      return { from: tests[0]?.start ?? start, start, end, opening, closing: '#endif', key };
    });
  }

  /** `LIB_BEGIN_NAMESPACE` up to `LIB_END_NAMESPACE`. */
  private macroBlocks(): Wrapper[] {
    const { code } = this.prepared;
    return code.flatMap(({ text, start, end, startsLine }, position) => {
      if (!startsLine || !/^(?=\w*BEGIN)\w*(NAMESPACE|DECLS|EXTERN_C)\w*$/.test(text)) return [];
      const closing = text.replace('BEGIN', 'END');
      const closer = code.slice(position).find((each) => each.text === closing);
      return closer && code[position + 1]?.startsLine
        ? { from: start, start: end, end: closer.start, opening: text, closing, key: text }
        : [];
    });
  }
}

export function includesAmong(text: string, directives: readonly Directive[]): Include[] {
  return directives.flatMap((directive) => {
    const operand = directive.tokens[1];
    if (!isInclude(directive) || operand?.kind !== 'string') return [];
    const path = { start: operand.start + 1, end: operand.end - 1 };
    const specifier = text.slice(operand.start, path.end).replaceAll('\\', '/');
    return { start: directive.start, end: directive.end, specifier, path };
  });
}
