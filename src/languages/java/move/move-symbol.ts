// Moves a class out of a file that holds others too, or out of its outer class.
import { refusal } from '../../../model/edit-plan.ts';
import { Flag, isTypeKind } from '../../../model/facts.ts';
import type { Declared, MoveContext, Route, SymbolMove } from '../../../model/moving.ts';
import { baseName, joinPath } from '../../../model/paths.ts';
import { copyOf, type Replacement } from '../../moving/file-editor.ts';
import { licenceOf } from '../../moving/line-editor.ts';
import type { Parse } from '../../tree-sitter/parse.ts';
import type { ImportEditor } from './import-editor.ts';
import { outersOf } from './nested.ts';
import { packageFor, packageOf, rootOf } from './packages.ts';
import { relocate } from './relocate.ts';
import { Relocation } from './relocation.ts';

const PACKAGE_NAME = /^[\p{L}_$][\p{L}\p{M}\p{N}_$]*(\.[\p{Ll}_$][\p{L}\p{M}\p{N}_$]*)+$/u;

/** `typed` is a file, a folder or a package. */
export function routeOf({ before, links, note }: MoveContext, symbol: Declared, typed: string): Route {
  const { name, path, kind, flags } = symbol;
  if (!isTypeKind(kind) || flags & Flag.Enclosed || outersOf(symbol).some((each) => !isTypeKind(each.kind)))
    throw refusal('not_top_level', `${symbol.qualifiedName} is not a class that can stand alone. Move what holds it.`);
  const isPackage = PACKAGE_NAME.test(typed)
    ? !before.hasDirectory(typed)
    : // One word may as well be a build's module, which has no source files of its own.
      /^\p{Ll}[\p{L}\p{N}_]*$/u.test(typed) && !before.filesIn(typed).some((each) => each.endsWith('.java'));
  const folder = isPackage ? joinPath(rootOf(before, path), typed.replaceAll('.', '/')) : typed;
  const isFile = typed.endsWith('.java') || before.hasFile(typed) || (!isPackage && /\.\w+$/.test(typed));
  const to = isFile ? typed : joinPath(folder, baseName(folder) === name ? `../${name}.java` : `${name}.java`);
  if (flags & Flag.Exported && to.endsWith('.java') && baseName(to) !== `${name}.java`)
    throw refusal('conflict', `The public ${name} must be in a file named ${name}.java, not ${baseName(to)}.`);
  // The file's other classes go along if they only serve this one.
  const others = links.declaredIn(path).filter((each) => !each.parent && each !== symbol);
  const serves = (other: Declared): boolean => {
    const uses = links.usesOf(other);
    return baseName(path) === `${name}.java` && uses.length > 0 && uses.every((use) => use.path === path);
  };
  const isWholeFile = !symbol.parent && others.every(serves) && !before.hasFile(to);
  if (isWholeFile && others.length > 0)
    note(`${others.map((each) => each.name).join(', ')} moved with it, since nothing outside the file uses them.`);
  return { to, isWholeFile };
}

export function moveSymbol(parse: Parse, context: MoveContext, { symbol, from, to, isNewFile }: SymbolMove): void {
  const relocation = new Relocation(parse, context);
  const [source, target] = [relocation.editorOf(from), relocation.editorOf(to)];
  const isBlank = target.unit.text.trim() === '';
  const home = isBlank ? packageFor(context.before, from, to, (each) => each !== to) : packageOf(context.before, to);
  if (!isNewFile && context.links.declaredIn(to).some(({ name, parent }) => !parent && name === symbol.name))
    throw refusal('conflict', `${to} already has a \`${symbol.name}\`.`);
  const start = Math.min(symbol.docStart ?? symbol.start, source.topOf(symbol.start));
  const extent = source.withTrailer({ start, end: symbol.end });
  relocation.parcels.set(from, { ...extent, path: from, to, editedAs: to, package: home, types: [symbol] });
  relocate(relocation);

  const code = copyOf(from, extent, [...unindenting(source, extent), ...source.replaced]);
  if (isBlank) {
    const opening = [home === '' ? '' : `package ${home};`, target.block].flatMap((each) =>
      each ? `${each}\n\n` : [],
    );
    context.plan.replace(to, 0, target.unit.text.length, licenceOf(source.unit.text), ...opening, ...code, '\n');
  } else target.append(...code);
  const isEmptied = !symbol.parent && source.unit.types.length === 1;
  source.remove(extent);
  for (const editor of relocation.editors.values()) if (!(isEmptied && editor === source)) editor.flush();
  if (isEmptied) context.plan.delete(from);
}

/** A text block ignores the indentation that all its lines share, so its lines can lose it too. */
function unindenting(editor: ImportEditor, { start, end }: { start: number; end: number }): Replacement[] {
  const { lines } = editor;
  const indent = editor.indentAt(start);
  const starts: number[] = [];
  for (let line = lines.lineAt(start) + 1; line <= lines.lineAt(end); line++)
    if (lines.line(line).trim() !== '') starts.push(lines.startOf(line));
  const indented = starts.filter((offset) => lines.text.startsWith(indent, offset));
  if (indent === '' || (indented.length < starts.length && lines.text.slice(start, end).includes('"""'))) return [];
  return indented.map((offset) => ({ start: offset, end: offset + indent.length, text: '' }));
}
