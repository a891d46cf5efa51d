// Edits TOML a statement at a time. smol-toml gives no positions, but each statement parses on its own.
import { parse, TomlError } from 'smol-toml';
import { isRecord } from '../../model/collections.ts';
import { lineEndOf } from '../../model/lines.ts';
import { appendBlock, removeBlock } from './blocks.ts';
import { type KeyPath, nested, type Settings, Unfit, valueAt } from './settings.ts';

interface Statement {
  /** Whole lines, without the last one's end. */
  start: number;
  end: number;
  /** The header that it stands under, or is. */
  table: string[];
  path: string[];
  /** Where the value starts. A header has none. */
  valueStart?: number;
}

/** A server's table is this deep, and gets a header of its own. */
const ENTRY_DEPTH = 2;

export class TomlSettings implements Settings {
  private document: unknown;

  constructor(public text: string) {
    this.update(text);
  }

  get(path: KeyPath): unknown {
    return valueAt(this.document, path);
  }

  set(path: KeyPath, value: unknown): void {
    const blocked = path.findIndex((_, depth) => !isRecord(this.get(path.slice(0, depth)) ?? {}));
    if (blocked >= 0) throw new Unfit(`has something other than a table at "${path.slice(0, blocked).join('.')}"`);
    const statements = this.statements();
    const holder = statements.find((each) => each.valueStart !== undefined && startsWith(path, each.path));
    const sibling = statements.findLast(
      (each) => startsWith(each.path, path.slice(0, ENTRY_DEPTH)) && startsWith(path, each.table),
    );
    if (holder) {
      this.rewrite(holder, replaced(this.get(holder.path), path.slice(holder.path.length), value));
    } else if (sibling) {
      const line = `${lineEndOf(this.text)}${keyText(path.slice(sibling.table.length))} = ${inline(value)}`;
      this.update(this.text.slice(0, sibling.end) + line + this.text.slice(sibling.end));
    } else {
      const fields = Object.entries(nested(path.slice(ENTRY_DEPTH), value) as object);
      const lines = fields.map(([key, field]) => `${keyText([key])} = ${inline(field)}`);
      this.update(appendBlock(this.text, [`[${keyText(path.slice(0, ENTRY_DEPTH))}]`, ...lines].join('\n')));
    }
  }

  remove(path: KeyPath): void {
    if (this.get(path) === undefined) return;
    const statements = this.statements();
    const inside = statements.filter((each) => startsWith(each.path, path));
    const holder = statements.find((each) => each.valueStart !== undefined && startsWith(path, each.path));
    if (holder && inside.length === 0) {
      this.rewrite(holder, replaced(this.get(holder.path), path.slice(holder.path.length), undefined));
      return;
    }
    const cut = (text: string, { start, end, valueStart }: Statement): string =>
      removeBlock(text, start, end, valueStart === undefined ? 2 : 1);
    this.update(inside.reduceRight(cut, this.text));
  }

  private update(text: string): void {
    try {
      this.document = read(text);
      this.text = text;
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
      throw new Unfit(`does not parse as TOML: ${cause} at line ${error.line}, column ${error.column}`);
    }
  }

  /** Keeps the key as it is spelt, and a comment after the value. */
  private rewrite({ start, end, valueStart = start }: Statement, value: unknown): void {
    const source = this.text.slice(start, end);
    const comment = [...source.matchAll(/[ \t]*#/g)].find(({ index }) => tryRead(source.slice(0, index)));
    this.update(
      this.text.slice(0, valueStart) + inline(value) + this.text.slice(comment ? start + comment.index : end),
    );
  }

  private statements(): Statement[] {
    const statements: Statement[] = [];
    let table: string[] = [];
    let pending: number | undefined;
    for (const { 0: line, index } of this.text.matchAll(/[^\r\n]+/g)) {
      if (pending === undefined && /^\s*(#|$)/.test(line)) continue;
      const [start, end] = [pending ?? index, index + line.length];
      const source = this.text.slice(start, end);
      const parsed = tryRead(source);
      pending = parsed ? undefined : start;
      if (!parsed) continue;
      if (/^\s*\[/.test(source)) {
        table = onlyPathIn(parsed);
        statements.push({ start, end, table, path: table });
        continue;
      }
      // A quoted key may hold an equals sign.
      const sign = [...source.matchAll(/=[ \t]*/g)].find(({ index: at }) => tryRead(`${source.slice(0, at)}=0`));
      const key = source.slice(0, sign ? sign.index + sign[0].length : 0);
      const path = [...table, ...onlyPathIn(tryRead(`${key}0`))];
      statements.push({ start, end, table, path, valueStart: start + key.length });
    }
    return statements;
  }
}

function read(text: string): object {
  return parse(text, { integersAsBigInt: 'asNeeded' });
}

function tryRead(text: string): object | undefined {
  try {
    return read(text);
  } catch {
    return undefined;
  }
}

function onlyPathIn(value: unknown): string[] {
  const [only] = isRecord(value) ? Object.entries(value) : [];
  return only ? [only[0], ...onlyPathIn(only[1])] : [];
}

function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}

function replaced(table: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value;
  return { ...(table as object | undefined), [key]: replaced(valueAt(table, [key]), rest, value) };
}

function keyText(path: KeyPath): string {
  return path.map((key) => (/^[\w-]+$/.test(String(key)) ? key : inline(key))).join('.');
}

function inline(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (value instanceof Date) return value.toISOString();
  if (!isRecord(value)) return String(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return fields.length === 0
    ? '{}'
    : `{ ${fields.map(([key, field]) => `${keyText([key])} = ${inline(field)}`).join(', ')} }`;
}
