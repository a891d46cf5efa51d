// Cuts JSDoc comments into tags.
import type { Comment } from 'oxc-parser';
import type { Name } from './syntax.ts';

export interface Tag {
  tag: string;
  start: number;
  /** All that follows the tag's word, with the margin's stars blanked. */
  body: Name;
  /** The text between its braces. */
  type?: Name;
  /** The word after the type. */
  id?: Name;
  /** Set once its type's references are recorded. */
  isRead?: boolean;
}

export interface Doc {
  start: number;
  end: number;
  tags: Tag[];
}

const TAG = /(?<=^|\s)@([a-zA-Z]+)/g;
const WORD = /^[\s[]*([\p{L}_$][\p{L}\p{M}\p{N}_$.]*)/u;

export class DocComments {
  readonly all: Doc[] = [];
  private readonly byTarget = new Map<number, Doc>();
  private readonly casts = new Map<number, Tag>();

  constructor(source: string, comments: readonly Comment[]) {
    const space = /\s*/y;
    const after = (offset: number): number => {
      space.lastIndex = offset;
      space.test(source);
      return space.lastIndex;
    };
    for (const { type, value, start, end } of comments) {
      if (type !== 'Block' || !value.startsWith('*') || !value.includes('@')) continue;
      const doc = { start, end, tags: tagsIn(value, start + 2) };
      this.all.push(doc);
      // These describe a type of their own, not the code below.
      if (doc.tags.some(({ tag }) => tag === 'typedef' || tag === 'callback')) continue;
      const target = after(end);
      this.byTarget.set(target, doc);
      const cast = source[target] === '(' ? this.typeTagAt(target) : undefined;
      if (cast) this.casts.set(after(target + 1), cast);
    }
  }

  /** The comment that stands right before an offset. */
  at(offset: number): Doc | undefined {
    return this.all.length === 0 ? undefined : this.byTarget.get(offset);
  }

  typeTagAt(offset: number): Tag | undefined {
    return this.at(offset)?.tags.find(({ tag, type }) => tag === 'type' && type);
  }

  /** The tag of a cast whose parentheses open right before an offset. */
  castAt(offset: number): Tag | undefined {
    return this.casts.size === 0 ? undefined : this.casts.get(offset);
  }
}

function tagsIn(value: string, offset: number): Tag[] {
  const text = value.replace(/^[ \t]*\*/gm, (margin) => ' '.repeat(margin.length));
  const matches = [...text.matchAll(TAG)];
  return matches.map(({ index, 0: word, 1: tag = '' }, position) => {
    const start = offset + index + word.length;
    const body = text.slice(index + word.length, matches[position + 1]?.index);
    const open = /^\s*\{/.exec(body)?.[0].length ?? 0;
    const close = open === 0 ? -1 : closingBrace(body, open);
    const id = WORD.exec(body.slice(close + 1));
    return {
      tag,
      start: offset + index,
      body: { name: body, start },
      type: close < 0 ? undefined : { name: body.slice(open, close), start: start + open },
      id: id?.[1] ? { name: id[1], start: start + close + 1 + id[0].length - id[1].length } : undefined,
    };
  });
}

function closingBrace(text: string, from: number): number {
  let depth = 1;
  for (let i = from; i < text.length; i++) {
    if (text[i] === '{') depth++;
    else if (text[i] === '}' && --depth === 0) return i;
  }
  return -1;
}
