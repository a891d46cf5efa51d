export interface Position {
  line: number;
  column: number;
}

/** Text addressed by line. Offsets are UTF-16 units; lines and columns count from 1. */
export class Lines {
  private readonly starts: number[] = [0];

  constructor(readonly text: string) {
    if (text.includes('\r')) {
      for (const end of text.matchAll(/\r\n?|\n/g)) this.starts.push(end.index + end[0].length);
    } else {
      for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) this.starts.push(end + 1);
    }
  }

  /** A final line break does not open another line. */
  get count(): number {
    const { starts, text } = this;
    return starts.length > 1 && starts.at(-1) === text.length ? starts.length - 1 : starts.length;
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    return { line, column: offset - this.startOf(line) + 1 };
  }

  offsetAt({ line, column }: Position): number {
    return this.startOf(line) + column - 1;
  }

  startOf(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
  }

  /** The offset of the line's break. */
  endOf(line: number): number {
    const next = this.starts[line];
    if (next === undefined) return this.text.length;
    return this.text.startsWith('\r\n', next - 2) ? next - 2 : next - 1;
  }

  line(line: number): string {
    return this.text.slice(this.startOf(line), this.endOf(line));
  }

  /** Lines `first` to `last` inclusive, without their breaks. */
  range(first: number, last: number): string[] {
    const lines: string[] = [];
    for (let line = first; line <= Math.min(last, this.count); line++) lines.push(this.line(line));
    return lines;
  }
}

/** The text's first line ending, for new lines to match. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}
