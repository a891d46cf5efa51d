// A file editor that takes whole declarations away, and leaves their neighbours spaced as a formatter would.
import type { Piece } from '../../model/edit-plan.ts';
import type { Stretch } from '../../model/moving.ts';
import { FileEditor } from './file-editor.ts';

const TRAILING_COMMENT = /^[ \t]*;?[ \t]*(?:\/\/.*|\/\*(?:(?!\*\/).)*\*\/)?[ \t]*$/;
const LICENCE = /copyright|licen[cs]e/i;

/** The comments that open a file, if they are a licence that a new file should carry too. With a blank line after. */
export function licenceOf(text: string): string {
  const [opening = ''] = /^\s*(?:\/\*[\s\S]*?\*\/|(?:\/\/(?!go:|\s*\+build).*\r?\n)+)/.exec(text) ?? [];
  const standsApart = /^[ \t\r]*\n\s*\n|^\s*(?:package\s[\w.]+;|#)/.test(text.slice(opening.trimEnd().length));
  return standsApart && LICENCE.test(opening) ? `${opening.trim()}\n\n` : '';
}

export class LineEditor extends FileEditor {
  private readonly removed: { first: number; last: number }[] = [];
  private appended: Piece[] = [];

  /** With the comment that follows it on its last line. */
  withTrailer({ start, end }: Stretch): Stretch {
    const rest = this.lines.text.slice(end, this.lines.endOf(this.lines.lineAt(end)));
    return { start, end: TRAILING_COMMENT.test(rest) ? end + rest.trimEnd().length : end };
  }

  remove(stretch: Stretch): void {
    const { lines } = this;
    if (!this.ownLines(stretch)) this.cutStatement(stretch);
    else this.removed.push({ first: lines.lineAt(stretch.start), last: lines.lineAt(stretch.end) });
  }

  /** Adds a paragraph at the end. */
  append(...pieces: Piece[]): void {
    this.appended = pieces;
  }

  override flush(): void {
    const { lines } = this;
    const runs: { first: number; last: number }[] = [];
    for (const { first, last } of this.removed.toSorted((a, b) => a.first - b.first)) {
      const open = runs.at(-1);
      if (open && open.last + this.blanksFrom(open.last, 1) + 1 >= first) open.last = Math.max(open.last, last);
      else runs.push({ first, last });
    }
    for (const { first, last } of runs) {
      const [above, below] = [this.blanksFrom(first, -1), this.blanksFrom(last, 1)];
      const closes = last + below >= lines.count || /^\s*[)}]/.test(lines.line(last + below + 1));
      const opens = first - above === 1 || /[({]\s*$/.test(lines.line(first - above - 1));
      const [up, down] = closes ? [above, 0] : [0, opens ? below : Math.min(above, below)];
      this.cut({ start: lines.startOf(first - up), end: lines.startOf(last + down + 1) });
    }
    const endsInCut = runs.some(({ last }) => last + this.blanksFrom(last, 1) >= lines.count);
    if (this.appended.length > 0)
      this.insert(lines.text.length, endsInCut ? '\n' : this.gapAtEnd(1), ...this.appended, '\n');
    super.flush();
  }

  private blanksFrom(line: number, step: 1 | -1): number {
    const { lines } = this;
    let blanks = 0;
    for (let next = line + step; next >= 1 && next <= lines.count && lines.line(next).trim() === ''; next += step)
      blanks++;
    return blanks;
  }
}
