// The text that goes with a symbol: its declaration, its methods, or the constants that count along with it.
import type { Piece } from '../../../model/edit-plan.ts';
import type { Declared, Stretch } from '../../../model/moving.ts';
import { copyOf, holds, type Replacement } from '../../moving/file-editor.ts';
import { descendantsOf } from '../../moving/syntax.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { namesOf, specsOf } from '../extract/declarations.ts';
import type { ImportEditor } from './import-editor.ts';

/** With its comments. */
export interface Extent extends Stretch {
  editor: ImportEditor;
  /** Set when one spec leaves a group. */
  spec?: SyntaxNode;
  keyword: string;
  /** The other names that cannot be parted from it. */
  companions: string[];
}

export function extentOf(editor: ImportEditor, { nameStart, name }: Declared): Extent | undefined {
  const { source } = editor;
  const declaration = source.nodes.find((node) => holds(node, nameStart));
  if (!declaration) return undefined;
  const specs = specsOf(declaration);
  const spec = specs.find((each) => holds(each, nameStart));
  const keyword = declaration.type.slice(0, declaration.type.indexOf('_'));
  const leavesGroup = spec !== undefined && specs.length > 1 && !(keyword === 'const' && countsAlong(specs, spec));
  const node = leavesGroup ? spec : declaration;
  const names = (leavesGroup ? [spec] : specs).flatMap(namesOf).map(({ text }) => text);
  return {
    start: startOf(editor, node),
    end: editor.withTrailer(node).end,
    editor,
    spec: leavesGroup ? spec : undefined,
    keyword,
    companions: names.filter((each) => each !== name && each !== '_'),
  };
}

/** The compiler gives a directive to the next declaration, even across a blank line. */
function startOf({ source }: ImportEditor, node: SyntaxNode): number {
  let start = source.docStartOf(node);
  for (const directive of source.commentsLike(/^\/\/go:(?!build|generate|debug)/).toReversed())
    if (directive.end <= start && source.text.slice(directive.end, start).trim() === '')
      start = source.docStartOf(directive);
  return start;
}

/** Whether the constant's value, or a later one's, depends on its place in the group. */
function countsAlong(specs: readonly SyntaxNode[], spec: SyntaxNode): boolean {
  const position = specs.indexOf(spec);
  const usesIota = (each: SyntaxNode): boolean =>
    [...descendantsOf(each.all('value'))].some(({ text, children }) => children.length === 0 && text === 'iota');
  const repeats = (each: SyntaxNode | undefined): boolean => each !== undefined && !each.get('value');
  const counting = specs.findLastIndex((each, index) =>
    usesIota(specs.findLast((other, at) => at <= index && !repeats(other)) ?? each),
  );
  return position <= counting || repeats(spec) || repeats(specs[position + 1]);
}

/** Call it once the names in it are requalified. */
export function piecesOf(extent: Extent): Piece[] {
  const { editor, spec, keyword } = extent;
  if (!spec) return copyOf(editor.path, extent, editor.replaced);
  const head = { start: spec.start, end: spec.start, text: `${keyword} ` };
  return copyOf(editor.path, extent, [
    head,
    ...editor.replaced,
    ...unindenting(extent, spec),
    ...unaligning(extent, spec),
  ]);
}

function unindenting({ editor, start, end }: Extent, spec: SyntaxNode): Replacement[] {
  const { lines } = editor;
  const indent = editor.indentAt(spec.start);
  const strings = [
    ...lines.text.slice(spec.start, spec.end).matchAll(/\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g),
  ];
  const raw = strings.map(({ index, 0: text }) => ({
    start: spec.start + index,
    end: spec.start + index + text.length,
  }));
  const replacements: Replacement[] = [];
  for (let line = lines.lineAt(start) + 1; line <= lines.lineAt(end); line++) {
    const offset = lines.startOf(line);
    if (lines.text.startsWith(indent, offset) && !raw.some((each) => holds(each, offset)))
      replacements.push({ start: offset, end: offset + indent.length, text: '' });
  }
  return replacements;
}

/** The padding that lined it up with the rest of its group. */
function unaligning({ editor, end }: Extent, spec: SyntaxNode): Replacement[] {
  const { children } = spec;
  return children.flatMap((child, index) => {
    const gap = { start: child.end, end: children[index + 1]?.start ?? end };
    const [padding = ''] = /^ {2,}/.exec(editor.lines.text.slice(gap.start, gap.end)) ?? [];
    return padding === '' ? [] : { start: gap.start, end: gap.start + padding.length, text: ' ' };
  });
}
