// One Go file, parsed for a move.
import { nodeAt, Op } from '../../../model/expression.ts';
import { referencesOf } from '../../../model/facts.ts';
import { Lines } from '../../../model/lines.ts';
import type { Stretch } from '../../../model/moving.ts';
import { leadingCommentStart } from '../../leading-comment.ts';
import { holds } from '../../moving/file-editor.ts';
import { descendantsOf, nodesAt } from '../../moving/syntax.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { Operation } from '../encoding.ts';
import { namesOf, specsOf } from '../extract/declarations.ts';
import { extract } from '../extract/index.ts';
import type { ParsedFile } from '../extract/parse-file.ts';

export type ParseGo = (text: string) => ParsedFile;

export interface Import {
  path: string;
  /** As written: a name, `.` or `_`. */
  alias: string | undefined;
  spec: SyntaxNode;
  declaration: SyntaxNode;
}

/** A name that no function declares: the package's, an import's or a predeclared one. */
export interface FreeName extends Stretch {
  name: string;
  /** What follows it after a dot. */
  member: SyntaxNode | undefined;
  /** A bare key in a literal, which is a field's name unless the literal is a map or an array. */
  isKey: boolean;
}

const SELECTS = /^(selector_expression|qualified_type)$/;
const ASSIGNS = /^(short_var_declaration|range_clause|receive_statement)$/;

export class Source {
  readonly lines: Lines;
  readonly nodes: SyntaxNode[];
  readonly comments: Stretch[];
  readonly clause: SyntaxNode | undefined;
  readonly imports: Import[];
  readonly freeNames: FreeName[];

  constructor(
    parse: ParseGo,
    readonly path: string,
    readonly text: string,
  ) {
    const parsed = parse(text);
    this.lines = new Lines(text);
    this.nodes = parsed.nodes;
    this.comments = parsed.comments;
    this.clause = parsed.nodes.find(({ type }) => type === 'package_clause');
    this.imports = parsed.nodes.filter(({ type }) => type === 'import_declaration').flatMap(importsOf);
    this.freeNames = this.freeNamesIn(parsed);
  }

  placeOf(offset: number): string {
    return `${this.path}:${this.lines.lineAt(offset)}`;
  }

  docStartOf({ start }: Stretch): number {
    return leadingCommentStart(this.text, this.comments, start) ?? start;
  }

  /** The comments that match, with their text. */
  commentsLike(pattern: RegExp): (Stretch & { text: string })[] {
    const all = this.comments.map(({ start, end }) => ({ start, end, text: this.text.slice(start, end).trimEnd() }));
    return all.filter(({ text }) => pattern.test(text));
  }

  /** Whether a local of this name is in scope at the offset. */
  isShadowed(name: string, offset: number): boolean {
    return nodesAt(this.nodes, offset).some((holder) => {
      const body = holder.get('body');
      const seesParameters = body !== undefined && holds(body, offset);
      return holder.children.some(
        (child) =>
          (child.end <= offset || child.type === 'type_parameter_list') &&
          (child.type !== 'parameter_list' || seesParameters) &&
          localsOf(child).some(({ text }) => text === name),
      );
    });
  }

  private freeNamesIn(parsed: ParsedFile): FreeName[] {
    const members = new Map<number, SyntaxNode | undefined>();
    for (const { type, children } of descendantsOf(parsed.nodes)) {
      const [operand] = children;
      if (SELECTS.test(type) && operand?.children.length === 0) members.set(operand.start, children.at(-1));
    }
    const facts = extract(this.text, parsed);
    return referencesOf(facts).flatMap((reference) => {
      const { op, detail, operands } = nodeAt(facts, reference.target);
      const isKey = op === Op.Custom && detail === Operation.Key && nodeAt(facts, operands[1] ?? 0).op === Op.Name;
      if (reference.role === 'declares' || (op !== Op.Name && !isKey)) return [];
      const { name } = reference;
      const start = this.lines.offsetAt(reference);
      return { name, start, end: start + name.length, member: members.get(start), isKey };
    });
  }
}

function importsOf(declaration: SyntaxNode): Import[] {
  return specsOf(declaration).map((spec) => ({
    path: spec.get('path')?.text.slice(1, -1) ?? '',
    alias: spec.get('name')?.text,
    spec,
    declaration,
  }));
}

/** The names that a statement or a clause declares for the code after it. */
function localsOf(node: SyntaxNode): readonly SyntaxNode[] {
  if (node.field === 'alias') return node.children;
  if (ASSIGNS.test(node.type)) return node.get('left')?.children ?? [];
  if (node.type === 'for_clause' || node.type === 'labeled_statement') return node.children.flatMap(localsOf);
  if (node.type.endsWith('parameter_list')) return node.children.flatMap(namesOf);
  return /^(var|const|type)_declaration$/.test(node.type) ? specsOf(node).flatMap(namesOf) : [];
}
