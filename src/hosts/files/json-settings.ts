// Edits JSON with comments. jsonc-parser's own `modify` reformats the lines around an edit, so it cannot be undone.
import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { Lines, lineEndOf } from '../../model/lines.ts';
import { type KeyPath, nested, type Settings, Unfit, withoutSpace } from './settings.ts';

/** What the text alone cannot tell about undoing an edit. Keys are paths, as JSON. */
export interface JsonMemory {
  /** The objects and lists that edits made. */
  made: string[];
  /** The source of those that were there but empty. */
  empty: Record<string, string>;
}

interface Token {
  start: number;
  end: number;
  text: string;
}

export class JsonSettings implements Settings {
  private root: Node | undefined;

  /** Without a memory, every object or list that a removal empties is taken to have been made for it. */
  constructor(
    public text: string,
    private readonly isStrict: boolean,
    private readonly memory?: JsonMemory,
  ) {
    this.parse();
  }

  /** It has no object yet, only white space or comments. */
  get isBlank(): boolean {
    return this.root === undefined;
  }

  get(path: KeyPath): unknown {
    const node = this.nodeAt(path);
    // The parser's objects have no prototype, which would make them unequal to plain ones.
    return node && JSON.parse(JSON.stringify(getNodeValue(node)));
  }

  set(path: KeyPath, value: unknown): void {
    const depth = path.findIndex((_, index) => !this.nodeAt(path.slice(0, index + 1)));
    const node = this.nodeAt(depth < 0 ? path : path.slice(0, depth));
    if (!node) throw new Unfit('holds no JSON object');
    const key = path[depth];
    if (key === undefined) {
      this.splice(node.offset, endOf(node), this.render(value, this.isOneLine() ? undefined : this.indentAt(node)));
    } else if (node.type === (typeof key === 'number' ? 'array' : 'object')) {
      this.remember(path, depth, node);
      this.insert(node, key, nested(path.slice(depth + 1), value));
    } else {
      const expected = typeof key === 'number' ? 'a list' : 'an object';
      throw new Unfit(`has something other than ${expected} at "${path.slice(0, depth).join('.')}"`);
    }
    this.parse();
  }

  remove(path: KeyPath): void {
    const node = this.nodeAt(path);
    if (!node) return;
    this.cut(node.parent?.type === 'property' ? node.parent : node);
    this.parse();
    this.tidy(path.slice(0, -1));
    // A repeated key would now come into force.
    if (typeof path.at(-1) === 'string') this.remove(path);
  }

  private parse(): void {
    const errors: ParseError[] = [];
    const options = { allowTrailingComma: !this.isStrict, disallowComments: this.isStrict, allowEmptyContent: true };
    try {
      this.root = parseTree(this.text, errors, options);
    } catch {
      throw new Unfit('is nested too deeply');
    }
    const [first] = errors;
    if (first) {
      const { line, column } = new Lines(this.text).positionAt(first.offset);
      const language = this.isStrict ? 'strict JSON, which its host requires' : 'JSON';
      const cause = printParseErrorCode(first.error)
        .replace(/\B(?=[A-Z])/g, ' ')
        .toLowerCase();
      throw new Unfit(`does not parse as ${language}: ${cause} at line ${line}, column ${column}`);
    }
    if (this.root && this.root.type !== 'object') throw new Unfit('does not hold a JSON object');
  }

  /** Of repeated keys the last counts, as it does for hosts. */
  private nodeAt(path: KeyPath): Node | undefined {
    return path.reduce<Node | undefined>((node, key) => {
      if (typeof key === 'number') return node?.type === 'array' ? node.children?.[key] : undefined;
      if (node?.type !== 'object') return undefined;
      return node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
    }, this.root);
  }

  private remember(path: KeyPath, depth: number, container: Node): void {
    if (!this.memory) return;
    const key = JSON.stringify(path.slice(0, depth));
    if (!container.children?.length && !this.memory.made.includes(key))
      this.memory.empty[key] = this.sourceOf(container);
    for (let length = depth + 1; length < path.length; length++)
      this.memory.made = [...new Set([...this.memory.made, JSON.stringify(path.slice(0, length))])];
  }

  private insert(container: Node, key: string | number, value: unknown): void {
    const eol = lineEndOf(this.text);
    const last = container.children?.at(-1);
    const close = endOf(container) - 1;
    const tail = this.tokensIn(last ? endOf(last) : container.offset + 1, close);
    const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
    const isInline = last ? !/[\r\n]/.test(this.sourceOf(container)) : this.isOneLine();
    const outer = this.indentAt(container);
    const indent = last && this.indentAt(last) !== outer ? this.indentAt(last) : outer + this.indentUnit();
    const lead = isInline ? (last ? ' ' : '') : eol + indent;
    const member = lead + label + this.render(value, isInline ? undefined : indent);
    // After any comment, which belongs to the member before.
    const offset = tail.at(-1)?.end ?? (last ? endOf(last) : container.offset + 1);
    if (!last) this.splice(offset, close, isInline ? member : member + eol + outer);
    else if (tail.some(({ text }) => text === ',')) this.splice(offset, offset, `${member},`);
    else this.splice(endOf(last), offset, `,${this.text.slice(endOf(last), offset)}${member}`);
  }

  /** Takes out a member with the white space before it and one comma, and leaves the comments around it. */
  private cut(member: Node): void {
    const container = member.parent;
    const siblings = container?.children ?? [];
    if (!container) return;
    const position = siblings.indexOf(member);
    const [previous, next] = [siblings[position - 1], siblings[position + 1]];
    const before = this.tokensIn(previous ? endOf(previous) : container.offset + 1, member.offset);
    const after = this.tokensIn(endOf(member), next?.offset ?? endOf(container) - 1);
    const ownComma = after.find(({ text }) => text === ',');
    if (ownComma) this.splice(ownComma.start, ownComma.end, '');
    const lead = before.at(-1);
    const joinsComment = lead?.text.startsWith('//') && !/^[ \t]*[\r\n]/.test(this.text.slice(endOf(member)));
    this.splice(joinsComment ? member.offset : (lead?.end ?? container.offset + 1), endOf(member), '');
    const comma = ownComma ? undefined : before.find(({ text }) => text === ',');
    if (comma) this.splice(comma.start, comma.end, '');
  }

  private tidy(path: KeyPath): void {
    const node = this.nodeAt(path);
    if (!node || node.children?.length) return;
    const key = JSON.stringify(path);
    const bare = withoutSpace(this.sourceOf(node));
    const original = this.memory?.empty[key];
    if (path.length > 0 && bare.length === 2 && (this.memory?.made.includes(key) ?? true)) {
      if (this.memory) this.memory.made = this.memory.made.filter((each) => each !== key);
      this.remove(path);
    } else if (bare.length === 2 || bare === withoutSpace(original ?? '')) {
      this.splice(
        node.offset,
        endOf(node),
        original !== undefined && withoutSpace(original) === bare ? original : bare,
      );
      this.parse();
    }
  }

  /** The commas and comments between two members. */
  private tokensIn(start: number, end: number): Token[] {
    const scanner = createScanner(this.text, false);
    const tokens: Token[] = [];
    for (scanner.setPosition(start); scanner.getPosition() < end; ) {
      scanner.scan();
      const text = this.text.slice(scanner.getTokenOffset(), scanner.getPosition());
      if (text.trim() !== '') tokens.push({ start: scanner.getTokenOffset(), end: scanner.getPosition(), text });
    }
    return tokens;
  }

  /** On one line when there is no `indent`. */
  private render(value: unknown, indent: string | undefined): string {
    if (indent === undefined) return JSON.stringify(value);
    return JSON.stringify(value, null, this.indentUnit()).replaceAll('\n', lineEndOf(this.text) + indent);
  }

  private isOneLine(): boolean {
    return Boolean(this.root?.children?.length) && this.root !== undefined && !/[\r\n]/.test(this.sourceOf(this.root));
  }

  private indentUnit(): string {
    const first = this.root?.children?.[0];
    return (first && this.indentAt(first)) || '  ';
  }

  private indentAt({ offset }: Node): string {
    const start = Math.max(this.text.lastIndexOf('\n', offset), this.text.lastIndexOf('\r', offset)) + 1;
    return /^[ \t]*/.exec(this.text.slice(start, offset))?.[0] ?? '';
  }

  private sourceOf(node: Node): string {
    return this.text.slice(node.offset, endOf(node));
  }

  private splice(start: number, end: number, replacement: string): void {
    this.text = this.text.slice(0, start) + replacement + this.text.slice(end);
  }
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
