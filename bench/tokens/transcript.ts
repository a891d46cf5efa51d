// What an agent sent and was shown while it did one job. Facts are looked for in that text, alike for every way.
import { sumOf } from '../../src/model/collections.ts';
import { countTokens } from '../../src/tools/runtime/tokens.ts';

/** A line of a result, with the place that it is about. */
export interface Row {
  file: string;
  line: number;
  text: string;
}

/** A path that opens a line, with the symbol or colon that may follow it. */
const HEADING = /^\s*([\w./-]+\.(?:ts|js|py|go))\b(?:::\S+|:)?/;

export class Transcript {
  readonly steps: { call: string; result: string }[] = [];
  readonly rows: Row[] = [];

  record(name: string, args: Record<string, unknown>, result: string): Row[] {
    this.steps.push({ call: JSON.stringify({ name, arguments: args }), result });
    let file = typeof args.file === 'string' ? args.file : '';
    const rows = result.split('\n').map((text) => {
      const [heading = '', path] = HEADING.exec(text) ?? [];
      file = path ?? file;
      return { file, line: Number(/^[>\s]*(\d+)/.exec(text.slice(heading.length))?.[1]), text };
    });
    this.rows.push(...rows);
    return rows;
  }

  /** Whether a row about that line holds the text. */
  shows(file: string, line: number, text = ''): boolean {
    return this.rows.some((row) => row.file === file && row.line === line && row.text.includes(text));
  }

  tells(text: string): boolean {
    return this.steps.some(({ result }) => result.includes(text));
  }

  get tokens(): number {
    return sumOf(this.steps, ({ call, result }) => countTokens(call) + countTokens(result));
  }

  toString(): string {
    return this.steps.map(({ call, result }) => `>>> ${call}\n${result}`).join('\n');
  }
}
