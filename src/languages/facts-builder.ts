// Collects one file's facts. Extractors give offsets; lines and enclosing symbols are worked out here.
import { at } from '../model/collections.ts';
import { type Expr, Meaning, UNKNOWN } from '../model/expression.ts';
import {
  type Declaration,
  type Facts,
  Flag,
  type Kind,
  ownedSpans,
  type ParseError,
  packReference,
  ReferenceFlag,
  type Role,
} from '../model/facts.ts';
import { Lines } from '../model/lines.ts';
import { ExpressionBuilder } from './expression-builder.ts';
import { countEndingBy } from './leading-comment.ts';

const MAX_SIGNATURE_LENGTH = 240;
const UNTIDY = /[^\S ]| [ )\]]|[([] /;
export const WORD = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/gu;

interface PendingReference {
  name: string;
  start: number;
  role: Role;
  target: Expr;
  flags: number;
  /** The symbol that it comes from, if that is not the one around it. */
  from?: number;
}

export type DeclarationInput = Omit<Declaration, 'flags' | 'meaning'> & Partial<Declaration>;

export class FactsBuilder {
  readonly expr = new ExpressionBuilder();
  readonly lines: Lines;
  readonly declarations: Declaration[] = [];
  readonly attributes: Record<string, string> = {};
  exportScope = 0;
  private readonly references: PendingReference[] = [];
  private readonly branches: number[] = [];
  private readonly broken: { start: number; end: number; message: string }[] = [];

  constructor(readonly source: string) {
    this.lines = new Lines(source);
    this.declare({
      name: '',
      kind: 'Module',
      parent: -1,
      flags: Flag.Lexical,
      start: 0,
      end: source.length,
      nameStart: 0,
    });
  }

  /** Returns the declaration's index. It has every meaning unless one is given. */
  declare(input: DeclarationInput): number {
    input.flags ??= 0;
    input.meaning ??= Meaning.Any;
    return this.declarations.push(input as Declaration) - 1;
  }

  /** For filling in what is learnt after `declare`. */
  declaration(index: number): Declaration {
    return at(this.declarations, index);
  }

  /** Declares something that the linker needs but that is not a symbol. */
  hidden(name: string, parent: number, details?: Partial<Declaration>): number {
    if (!details) return this.unlisted(name, 'Variable', parent, 0);
    const flags = (details.flags ?? 0) | Flag.Hidden;
    return this.declare({ name, kind: 'Variable', parent, start: 0, end: 0, nameStart: 0, ...details, flags });
  }

  /** An import or export: `name`, among the members of `parent`, stands for `target`. */
  alias(name: string, parent: number, target: Expr, flags = 0): number {
    const index = this.unlisted(name, 'Variable', parent, flags | Flag.Alias);
    this.declaration(index).type = target;
    return index;
  }

  typeParameter(name: string, parent: number): number {
    return this.unlisted(name, 'Type', parent, Flag.TypeParameter);
  }

  /** `name` is spelled as it stands in the source at `start`. */
  reference(name: string, start: number, role: Role, target: Expr, flags = 0): void {
    this.references.push({ name, start, role, target, flags });
  }

  get referenceCount(): number {
    return this.references.length;
  }

  /** Makes a run of references, by `referenceCount` before and after it, come from a symbol that lies elsewhere. */
  assign(first: number, end: number, from: number): void {
    for (let i = first; i < end; i++) at(this.references, i).from = from;
  }

  /** Counts a decision point towards the enclosing symbol's complexity. */
  branch(offset: number): void {
    this.branches.push(offset);
  }

  /** Reports code that did not parse. Its words become unproven references, so none is overlooked. */
  syntaxError(start: number, end: number, message = 'Syntax error'): void {
    this.broken.push({ start, end, message });
  }

  /** Source text on one line, cut to a signature's length. Any of `comments` that lie inside it are left out. */
  signature(start: number, end: number, comments: readonly { start: number; end: number }[] = []): string {
    const limit = 4 * MAX_SIGNATURE_LENGTH;
    let written = '';
    let from = start;
    for (let i = countEndingBy(comments, start); written.length < limit; i++) {
      const comment = comments[i];
      const isInside = comment !== undefined && comment.start >= from && comment.end <= end;
      written += this.source.slice(from, Math.min(isInside ? comment.start : end, from + limit));
      if (!isInside) break;
      written += ' ';
      from = comment.end;
    }
    written = written.trim();
    const text = UNTIDY.test(written)
      ? written.replace(/\s\s+|[^\S ]/g, ' ').replace(/([([]) |,? ([)\]])/g, '$1$2')
      : written;
    return text.length > MAX_SIGNATURE_LENGTH ? `${text.slice(0, MAX_SIGNATURE_LENGTH).toWellFormed()}…` : text;
  }

  finish(): Facts {
    this.referenceBrokenCode();
    const { nodes, keep, finish } = this.expr.compact();
    for (const declaration of this.declarations) {
      if (declaration.type !== undefined) declaration.type = keep(declaration.type);
      if (declaration.owner !== undefined) declaration.owner = keep(declaration.owner);
      if (declaration.bases) declaration.bases = declaration.bases.map(keep);
      if (declaration.interfaces) declaration.interfaces = declaration.interfaces.map(keep);
    }

    const references: number[] = [];
    let ownerAt = this.ownerCursor();
    for (const { name, start, role, target, flags, from } of this.references.sort((a, b) => a.start - b.start)) {
      const { line, column } = this.lines.positionAt(start);
      const reference = { line, column, role, flags, target: keep(target), from: from ?? ownerAt(start) };
      packReference(references, reference, this.expr.nameIndex(name));
    }
    finish();

    ownerAt = this.ownerCursor();
    for (const offset of this.branches.sort((a, b) => a - b)) {
      const owner = this.declaration(ownerAt(offset));
      owner.branches = (owner.branches ?? 0) + 1;
    }

    const { declarations, exportScope, attributes } = this;
    return { declarations, exportScope, attributes, nodes, names: this.expr.names, references, errors: this.errors() };
  }

  private unlisted(name: string, kind: Kind, parent: number, flags: number): number {
    return this.declare({
      name,
      kind,
      parent,
      flags: flags | Flag.Hidden,
      meaning: Meaning.Any,
      start: 0,
      end: 0,
      nameStart: 0,
    });
  }

  /** Finds the enclosing symbol of offsets that are asked for in rising order. */
  private ownerCursor(): (offset: number) => number {
    const spans = ownedSpans(this.declarations);
    let current = 0;
    return (offset) => {
      while (current + 1 < spans.length && at(spans, current + 1).start <= offset) current++;
      return at(spans, current).owner;
    };
  }

  private referenceBrokenCode(): void {
    if (this.broken.length === 0) return;
    const accounted = new Set(this.references.map(({ start }) => start));
    for (const { nameStart, flags } of this.declarations.slice(1)) if (!(flags & Flag.Hidden)) accounted.add(nameStart);
    for (const { start, end } of this.broken) {
      for (const word of this.source.slice(start, end).matchAll(WORD)) {
        const offset = start + word.index;
        if (accounted.has(offset)) continue;
        accounted.add(offset);
        const role = this.source[offset + word[0].length] === '(' ? 'call' : 'read';
        this.reference(word[0], offset, role, UNKNOWN, ReferenceFlag.Unparsed);
      }
    }
  }

  private errors(): ParseError[] {
    const errors: ParseError[] = [];
    for (const { start, end, message } of this.broken.sort((a, b) => a.start - b.start)) {
      const startLine = Math.min(this.lines.lineAt(start), this.lines.count);
      const endLine = Math.max(startLine, this.lines.lineAt(end - 1));
      const last = errors.at(-1);
      if (last && startLine <= last.endLine) last.endLine = Math.max(last.endLine, endLine);
      else errors.push({ startLine, endLine, message });
    }
    return errors;
  }
}
