// Text edits, and the places for new statements.
import { append, getOrAdd } from '../../../model/collections.ts';
import type { Piece } from '../../../model/edit-plan.ts';
import type { Stretch } from '../../../model/moving.ts';
import { copyOf, FileEditor, holds, type Replacement } from '../../moving/file-editor.ts';
import { renaming } from '../renaming.ts';
import type { Crates } from './crates.ts';
import type { Item, Scope } from './model.ts';

/** What may stand before a statement on its line: its indentation and, in a doc test, the comment's marks. */
const MARGIN = /^[ \t]*(?:\/\/[/!][ \t]*(?:#[ \t]+)?)?$/;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;

/** What lands first at one place. Edits within a line come last, since they belong to the code that follows. */
const STAGES = ['modules', 'imports', 'code', 'inline'] as const;
type Stage = (typeof STAGES)[number];

interface Edit extends Stretch {
  stage: Stage;
  /** A function is called last, since it may copy text that has edits of its own. */
  text: string | (() => Piece[]);
}

/** A place for statements, and what goes before and after each line of them. */
export interface Slot {
  file: string;
  offset: number;
  lead: string;
  trail: string;
  /** The side on which an empty line parts them from other code. */
  gap?: 'above' | 'below';
}

/** Collects edits by file. One that falls in text which is moved goes into the copy. */
export class Writer {
  private readonly editors = new Map<string, FileEditor>();
  private readonly edits = new Map<string, Edit[]>();
  private readonly moved = new Map<string, Stretch[]>();

  constructor(private readonly crates: Crates) {}

  editor(file: string): FileEditor {
    return getOrAdd(this.editors, file, () => new FileEditor(this.crates.context.plan, file));
  }

  replace(file: string, { start, end }: Stretch, text: string, stage: Stage = 'inline'): void {
    const known = this.edits.get(file) ?? [];
    const isRepeat = known.some((each) => each.start === start && each.end === end && each.text === text);
    if (!isRepeat && this.crates.textOf(file).slice(start, end) !== text)
      append(this.edits, file, { start, end, text, stage });
  }

  /** Writes a name again as it is, which frees the engine from following it. */
  release(file: string, { start, end }: Stretch): void {
    const isEdited = this.edits.get(file)?.some((each) => each.start <= start && end <= each.end);
    if (!isEdited)
      append(this.edits, file, { start, end, text: this.crates.textOf(file).slice(start, end), stage: 'inline' });
  }

  insert(file: string, offset: number, text: string): void {
    this.replace(file, { start: offset, end: offset }, text);
  }

  place(file: string, offset: number, stage: Stage, pieces: () => Piece[]): void {
    append(this.edits, file, { start: offset, end: offset, text: pieces, stage });
  }

  addImports(slot: Slot, lines: readonly string[]): void {
    const { file, offset, lead, trail } = slot;
    const text = lines.map((line) => (line === '' ? blankLine(slot) : lead + line + trail)).join('');
    if (text !== '') this.replace(file, { start: offset, end: offset }, spaced(slot, [text]).join(''), 'imports');
  }

  addModule(slot: Slot, declaration: () => Piece[]): void {
    this.place(slot.file, slot.offset, 'modules', () => spaced(slot, [slot.lead, ...declaration(), slot.trail]));
  }

  /** Cuts some text, and gives the means to copy it elsewhere. */
  take(file: string, stretch: Stretch, unindents = false): () => Piece[] {
    append(this.moved, file, stretch);
    this.cutLines(file, stretch);
    return () => {
      const inside = this.editsIn(file).filter((each) => this.isMoved(file, each));
      const edits = inside.flatMap(({ start, end, text }) => (typeof text === 'string' ? { start, end, text } : []));
      const margins = (unindents ? this.marginsIn(file, stretch) : []).filter(
        (margin) => !edits.some(({ start, end }) => start < margin.end && margin.start < end),
      );
      return copyOf(file, stretch, [...edits, ...margins]);
    };
  }

  /** Edits that take the first line's indentation from the others, except within a string. */
  private marginsIn(file: string, { start, end }: Stretch): Replacement[] {
    const editor = this.editor(file);
    const [code, indent] = [editor.lines.text.slice(start, end), editor.indentAt(start)];
    const strings = [...code.matchAll(renaming.prose)]
      .filter(([, comment]) => comment === undefined)
      .map(({ index, 0: text }) => ({ start: index, end: index + text.length }));
    return [...code.matchAll(new RegExp(`\\n${indent}`, 'g'))]
      .filter(({ index }) => !strings.some((each) => holds(each, index)))
      .map(({ index }) => ({ start: start + index + 1, end: start + index + 1 + indent.length, text: '' }));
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

  after({ file, start, end }: Item): Slot {
    const { lines } = this.editor(file);
    const margin = this.marginAt(file, start);
    const line = lines.lineAt(end);
    const isLast = /^\s*(?:\/\/.*)?$/.test(lines.text.slice(end, lines.endOf(line)));
    if (margin === undefined || !isLast) return { file, offset: end, lead: ' ', trail: '' };
    const offset = lines.startOf(line + 1);
    const hasBreak = offset > lines.endOf(line);
    return { file, offset, lead: hasBreak ? margin : `\n${margin}`, trail: hasBreak ? '\n' : '' };
  }

  /** With `isBelowComments`, plain comments stay above, as a licence at the top of a file should. */
  before(item: Item, isBelowComments = false): Slot {
    const { file } = item;
    const isInDocs = this.marginAt(file, item.start)?.includes('/');
    const { start } = isInDocs ? item : this.extentOf(item);
    const hasDocs = /\/\/\/|\/\*\*/.test(this.crates.textOf(file).slice(start, item.start));
    const first = isBelowComments && !hasDocs ? item.start : start;
    const margin = this.marginAt(file, first);
    if (margin === undefined) return { file, offset: first, lead: '', trail: ' ' };
    return { file, offset: first - margin.length, lead: margin, trail: '\n' };
  }

  atTopOf(scope: Scope): Slot {
    const { file } = scope;
    const { text } = this.editor(file).lines;
    const first = scope.items.find((item) => item.file === file && item.tokens.length > 0 && this.isIn(scope, item));
    if (first) return { ...this.before(first, first.kind === 'use'), gap: 'below' };
    const offset = Math.min(scope.body.end, text.length);
    if (offset > 0 && text[offset - 1] !== '\n') return { file, offset, lead: '\n', trail: '' };
    return { file, offset, lead: '', trail: '\n', gap: this.hasStatementsAt(file, offset) ? 'above' : undefined };
  }

  hasStatementsAt(file: string, offset: number): boolean {
    return this.edits.get(file)?.some(({ start, stage }) => start === offset && /modules|imports/.test(stage)) ?? false;
  }

  flush(): void {
    for (const file of this.edits.keys()) {
      const editor = this.editor(file);
      for (const edit of this.editsIn(file).filter((each) => !this.isMoved(file, each))) {
        const { start, end, text } = edit;
        // The names in the old text are given up, so this is a cut and not a replacement.
        if (end > start) editor.cut(edit);
        if (text !== '') editor.insert(start, ...(typeof text === 'string' ? [text] : text()));
      }
    }
    for (const editor of this.editors.values()) editor.flush();
  }

  private editsIn(file: string): Edit[] {
    const rank = ({ stage }: Edit): number => STAGES.indexOf(stage);
    return (this.edits.get(file) ?? []).toSorted((a, b) => a.start - b.start || rank(a) - rank(b));
  }

  /** A statement that is added right above moved text stays behind. */
  private isMoved(file: string, { start, end, stage = 'inline' }: Stretch & { stage?: Stage }): boolean {
    const isInside = (moved: Stretch): boolean =>
      holds(moved, start) && end <= moved.end && (stage === 'inline' || start > moved.start);
    return this.moved.get(file)?.some(isInside) ?? false;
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

function blankLine({ lead, trail }: Slot): string {
  return trail === '\n' ? `${lead.replace(/[\s#]+$/, '')}\n` : '';
}

function spaced(slot: Slot, pieces: Piece[]): Piece[] {
  return [slot.gap === 'above' ? blankLine(slot) : '', ...pieces, slot.gap === 'below' ? blankLine(slot) : ''];
}
