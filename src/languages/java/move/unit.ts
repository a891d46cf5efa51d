// One Java file, parsed for a move.
import { Lines } from '../../../model/lines.ts';
import type { Stretch } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import { nodesAt } from '../../moving/syntax.ts';
import type { Parse } from '../../tree-sitter/parse.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { CLASS_KINDS } from '../extract/classes.ts';
import { respell } from '../extract/grammar-gaps.ts';

export interface Import {
  /** Dotted, and ending in `*` for a wildcard. */
  name: string;
  isStatic: boolean;
  /** Undefined for one that the move adds. */
  node?: SyntaxNode;
}

const QUALIFIER = /(?:[\p{L}\p{M}\p{N}_$]+\s*\.\s*)+$/u;
const MAX_QUALIFIER_LENGTH = 400;

export function lastNameOf(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf('.') + 1);
}

export function joinNames(...names: string[]): string {
  return names.filter((name) => name !== '').join('.');
}

export class Unit {
  readonly lines: Lines;
  readonly nodes: readonly SyntaxNode[];
  readonly comments: Stretch[];
  readonly clause: SyntaxNode | undefined;
  readonly imports: Import[];
  readonly types: SyntaxNode[];

  constructor(
    parse: Parse,
    readonly path: string,
    readonly text: string,
  ) {
    const written = parse(text);
    const { root, comments } = written.errors.length > 0 ? parse(respell(text).text) : written;
    this.lines = new Lines(text);
    this.nodes = root.children;
    this.comments = comments;
    this.clause = root.ofType('package_declaration');
    this.types = root.children.filter(({ type }) => CLASS_KINDS.has(type));
    this.imports = root.children
      .filter(({ type }) => type === 'import_declaration')
      .map((node) => ({
        name: node.namedChildren.map((part) => part.text.replace(/\s/g, '')).join('.'),
        isStatic: node.ofType('static') !== undefined,
        node,
      }));
  }

  placeOf(offset: number): string {
    return `${this.path}:${this.lines.lineAt(offset)}`;
  }

  isInComment(offset: number): boolean {
    return this.comments.some((comment) => holds(comment, offset));
  }

  isInImport(offset: number): boolean {
    return this.imports.some(({ node }) => node && holds(node, offset));
  }

  /** The dotted names before a name, with the last dot. Empty after an expression, and undefined with no dot. */
  qualifierAt(offset: number): (Stretch & { text: string }) | undefined {
    const isComment = this.isInComment(offset);
    if (!isComment) {
      const [holder, name] = nodesAt(this.nodes, offset).slice(-2);
      const isMember = /^(scoped_\w+|field_access|method_invocation|method_reference)$/.test(holder?.type ?? '');
      if (!holder || !isMember || name === holder.children[0]) return undefined;
      const [text = ''] = QUALIFIER.exec(this.text.slice(holder.start, offset).slice(-MAX_QUALIFIER_LENGTH)) ?? [];
      return { start: offset - text.length, end: offset, text: text.replace(/\s/g, '') };
    }
    const [text] =
      /(?:[\p{L}\p{M}\p{N}_$]+[.#])+$/u.exec(this.text.slice(Math.max(0, offset - MAX_QUALIFIER_LENGTH), offset)) ?? [];
    return text === undefined ? undefined : { start: offset - text.length, end: offset, text };
  }

  /** The class, member or enum constant with its name here. */
  declarationAt(nameStart: number): SyntaxNode | undefined {
    const holder = nodesAt(this.nodes, nameStart).at(-2);
    return holder?.type === 'variable_declarator' ? holder.parent : holder;
  }

  /** The single-name import that gives this simple name. */
  importOf(name: string): Import | undefined {
    return this.imports.find((each) => lastNameOf(each.name) === name);
  }
}
