// Parses whole files, and pieces of them as if they stood in some other code.
import { loadParser, type Parse, type SyntaxTree } from '../../tree-sitter/parse.ts';
import type { Span, SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { GRAMMAR } from '../grammar.ts';

const LEAVES = ['token_tree', 'token_tree_pattern', 'string_literal', 'raw_string_literal', 'lifetime', 'label'];
const PUNCTUATION = ['(', ')', '{', '}', '[', ']', ',', ';', '.', '::', ':', '->', '=>', '#', '='];

/** Valid code that the grammar rejects, and text of the same length that it accepts. */
const RESPELLINGS: Record<string, string> = { try: 'tri', safe: '    ', '~': '?' };
const REJECTED = /\btry(?=!)|\bsafe(?= (?:fn|static) )|~/g;

const CALL_LIKE = /\b((?:debug_)?assert(?:_eq|_ne)?|format|e?println|write(?:ln)?|panic|unreachable)!(?=\()/g;

/** The code around a piece, and the node types that lead down to what holds the piece. */
const SETTINGS = {
  expressions: { before: 'const _:_=[', after: '\n];', path: ['const_item', 'array_expression'] },
  statements: { before: 'const _:_={', after: '\n};', path: ['const_item', 'block'] },
  types: { before: 'type _=(', after: '\n,);', path: ['type_item', 'tuple_type'] },
  /** The piece must have a `{` between the value and the pattern. */
  match: { before: 'const _:_=match ', after: '\n=>0};', path: ['const_item', 'match_expression'] },
};
export type Setting = keyof typeof SETTINGS;

export class RustParser {
  private constructor(private readonly parseExcerpt: Parse) {}

  static async load(): Promise<RustParser> {
    return new RustParser(await loadParser(GRAMMAR, { leaves: LEAVES, punctuation: PUNCTUATION }));
  }

  /** A span of `source` as a file of its own. `text` may stand in for the span. */
  parse(source: string, { start, end }: Span, text = source.slice(start, end)): SyntaxTree {
    return this.parseExcerpt(source, { start, text: text.replace(REJECTED, (word) => RESPELLINGS[word] ?? word) });
  }

  /**
   * A whole file. Standard macros whose arguments are expressions are spelled as functions, `assert_(…)`,
   * which saves parsing those arguments twice.
   */
  file(source: string): SyntaxTree {
    const whole = { start: 0, end: source.length };
    const respelled = source.replace(CALL_LIKE, '$1_');
    const tree = this.parse(source, whole, respelled);
    return tree.errors.length > 0 && respelled !== source ? this.parse(source, whole) : tree;
  }

  /** The node that holds a span of `source` in a setting, if it parses there. */
  piece(
    source: string,
    span: Span,
    setting: Setting,
    text = source.slice(span.start, span.end),
  ): SyntaxNode | undefined {
    const { before, after, path } = SETTINGS[setting];
    const { root, errors } = this.parse(source, { ...span, start: span.start - before.length }, before + text + after);
    return errors.length > 0
      ? undefined
      : path.reduce<SyntaxNode | undefined>((node, type) => node?.ofType(type), root);
  }
}
