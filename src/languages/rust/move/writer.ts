// Text edits, and the places for new statements.
import { append, getOrAdd } from '../../../model/collections.ts';
import type { Piece } from '../../../model/edit-plan.ts';
import type { Stretch } from '../../../model/moving.ts';
import { copyOf, FileEditor, holds, type Replacement } from '../../moving/file-editor.ts';
import type { Crates } from './crates.ts';
import type { Item, Scope } from './model.ts';

/** What may stand before a statement on its line: its indentation and, in a doc test, the comment's marks. */
const MARGIN = /^[ \t]*(?:\/\/[/!][ \t]*(?:#[ \t]+)?)?$/;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;

interface Insertion {
  offset: number;
  isEarly: boolean;
  /** Made last, since it may copy text that has edits of its own. */
  pieces: () => Piece[];
}

/** Collects edits by file. One that falls in text which is moved goes into the copy. */
export class Writer {
  private readonly editors = new Map<string, FileEditor>();
  private readonly replacements = new Map<string, Replacement[]>();
  private readonly insertions = new Map<string, Insertion[]>();
  private readonly moved = new Map<string, Stretch[]>();

  constructor(private readonly crates: Crates) {}

  editor(file: string): FileEditor {
    return getOrAdd(this.editors, file, () => new FileEditor(this.crates.context.plan, file));
  }

  replace(file: string, { start, end }: Stretch, text: string): void {
    const known = this.replacements.get(file) ?? [];
    const isRepeat = known.some((each) => each.start === start && each.end === end && each.text === text);
    if (!isRepeat && this.crates.textOf(file).slice(start, end) !== text)
      append(this.replacements, file, { start, end, text });
  }

  insert(file: string, offset: number, text: string): void {
    this.replace(file, { start: offset, end: offset }, text);
  }

  /** After the plain insertions at the same place or, with `isEarly`, before them. */
  place(file: string, offset: number, pieces: () => Piece[], isEarly = false): void {
    append(this.insertions, file, { offset, pieces, isEarly });
  }

  /** Cuts some text, and gives the means to copy it elsewhere. */
  take(file: string, stretch: Stretch): () => Piece[] {
    append(this.moved, file, stretch);
    this.cutLines(file, stretch);
    return () => copyOf(file, stretch, this.replacements.get(file) ?? []);
  }

  /** With its lines, if it is alone on them. */
  remove(file: string, stretch: Stretch): void {
    const editor = this.editor(file);
    const own = editor.ownLines(stretch);
    if (own && !this.isMoved(file, stretch)) this.cutLines(file, stretch);
    else this.replace(file, own ?? this.docLineOf(file, stretch) ?? stretch, '');
  }

  /** An item with its comments. */
  extentOf({ file, gapStart, start, end }: Item): Stretch {
    const { lines } = this.editor(file);
    const { text } = lines;
    let first = start;
    let isAttached = true;
    for (const { index, 0: comment } of [...text.slice(gapStart, start).matchAll(COMMENT)].reverse()) {
      const from = gapStart + index;
      const startsLine = text.slice(lines.startOf(lines.lineAt(from)), from).trim() === '';
      if (/^\/[/*]!/.test(comment)) break;
      isAttached &&= startsLine && lines.lineAt(first) - lines.lineAt(from + comment.length) < 2;
      if (isAttached || /^\/\/\/(?!\/)|^\/\*\*(?![*/])/.test(comment)) first = from;
    }
    const trailing = /^[ \t]*\/\/(?![/!]).*/.exec(text.slice(end, lines.endOf(lines.lineAt(end))));
    return { start: first, end: end + (trailing?.[0].length ?? 0) };
  }

  /** What is before some code on its line, if that is only a margin. */
  marginAt(file: string, offset: number): string | undefined {
    const { lines } = this.editor(file);
    const before = lines.text.slice(lines.startOf(lines.lineAt(offset)), offset);
    return MARGIN.test(before) ? before : undefined;
  }

  /** The place for statements that are to follow an item, and what goes before and after each line of them. */
  after({ file, start, end }: Item): { offset: number; lead: string; trail: string } {
    const { lines } = this.editor(file);
    const margin = this.marginAt(file, start);
    const line = lines.lineAt(end);
    const isLast = /^\s*(?:\/\/.*)?$/.test(lines.text.slice(end, lines.endOf(line)));
    if (margin === undefined || !isLast) return { offset: end, lead: ' ', trail: '' };
    const next = lines.startOf(line + 1);
    const hasBreak = next > lines.endOf(line);
    return { offset: next, lead: hasBreak ? margin : `\n${margin}`, trail: hasBreak ? '\n' : '' };
  }

  /** The same for statements that are to open a module, with the `gap` that parts them from what follows. */
  atTopOf(scope: Scope): { offset: number; lead: string; trail: string; gap: string } {
    const { file } = scope;
    const { lines } = this.editor(file);
    const first = scope.items.find((item) => item.file === file && item.tokens.length > 0 && this.isIn(scope, item));
    if (!first) {
      const end = Math.min(scope.body.end, lines.text.length);
      const lead = end > 0 && lines.text[end - 1] !== '\n' ? '\n' : '';
      return { offset: end, lead, trail: lead ? '' : '\n', gap: '' };
    }
    const { start } = this.extentOf(first);
    const margin = this.marginAt(file, start);
    if (margin === undefined) return { offset: start, lead: '', trail: ' ', gap: '' };
    return { offset: start - margin.length, lead: margin, trail: '\n', gap: margin.includes('/') ? '' : '\n' };
  }

  isMoved(file: string, { start, end }: Stretch): boolean {
    return this.moved.get(file)?.some((each) => holds(each, start) && end <= each.end) ?? false;
  }

  hasInsertionAt(file: string, offset: number): boolean {
    const isPlaced = this.insertions.get(file)?.some((each) => each.isEarly && each.offset === offset);
    return (
      isPlaced || (this.replacements.get(file)?.some(({ start, end }) => start === offset && end === offset) ?? false)
    );
  }

  flush(): void {
    const place = (isEarly: boolean): void => {
      for (const [file, insertions] of this.insertions)
        for (const each of insertions)
          if (each.isEarly === isEarly) this.editor(file).insert(each.offset, ...each.pieces());
    };
    place(true);
    for (const [file, replacements] of this.replacements) {
      const editor = this.editor(file);
      for (const each of replacements.toSorted((a, b) => a.start - b.start)) {
        if (this.isMoved(file, each)) continue;
        // The names in the old text are given up, so this is a cut and not a replacement.
        if (each.end > each.start) editor.cut(each);
        if (each.text !== '') editor.insert(each.start, each.text);
      }
    }
    place(false);
    for (const editor of this.editors.values()) editor.flush();
  }

  private isIn({ body }: Scope, { start }: Item): boolean {
    return body.start <= start && start < body.end;
  }

  private cutLines(file: string, stretch: Stretch): void {
    const editor = this.editor(file);
    const { text } = editor.lines;
    const own = editor.ownLines(stretch);
    const isLast = own && text.slice(own.end).trim() === '';
    const above = own && /\n\s*$/.exec(text.slice(Math.max(0, own.start - 200), own.start))?.[0];
    if (own && isLast && above) editor.cut({ start: own.start - above.length + 1, end: text.length });
    else editor.cut(own ?? stretch);
  }

  private docLineOf(file: string, { start, end }: Stretch): Stretch | undefined {
    const { lines } = this.editor(file);
    const line = lines.lineAt(end);
    const margin = this.marginAt(file, start);
    const isAlone = margin !== undefined && lines.text.slice(end, lines.endOf(line)).trim() === '';
    return isAlone ? { start: start - margin.length, end: lines.startOf(line + 1) } : undefined;
  }
}
