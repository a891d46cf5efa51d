// Moves Java files, each into the package that its new folder gives it.
import { refusal } from '../../../model/edit-plan.ts';
import { Flag } from '../../../model/facts.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { baseName } from '../../../model/paths.ts';
import type { Parse } from '../../tree-sitter/parse.ts';
import type { ImportEditor } from './import-editor.ts';
import { MODULE_INFO, packageFor } from './packages.ts';
import { relocate } from './relocate.ts';
import { Relocation } from './relocation.ts';

export function moveFiles(parse: Parse, context: MoveContext, moves: ReadonlyMap<string, string>): void {
  const relocation = new Relocation(parse, context);
  for (const [path, to] of moves) {
    if (!path.endsWith('.java') || baseName(path) === MODULE_INFO) continue;
    const types = context.links.declaredIn(path).filter(({ parent }) => !parent);
    const named = types.find(({ name, flags }) => flags & Flag.Exported && baseName(path) === `${name}.java`);
    if (!to.endsWith('.java') || (named && baseName(to) !== baseName(path)))
      throw refusal(
        'conflict',
        `${named ? `The public ${named.name}` : 'Its code'} must be in a file named ${baseName(path)}. To rename both, use rename_symbol. To name a folder, end it with a slash.`,
      );
    const home = packageFor(context.before, path, to, (each) => !moves.has(each));
    const editor = relocation.editorOf(path);
    relocation.parcels.set(path, {
      path,
      start: 0,
      end: editor.unit.text.length,
      to,
      editedAs: path,
      package: home,
      types,
    });
    if (home !== relocation.oldPackageOf(path)) setClause(editor, home);
  }
  relocate(relocation);
  for (const editor of relocation.editors.values()) editor.flush();
}

function setClause(editor: ImportEditor, name: string): void {
  const { clause, nodes } = editor.unit;
  if (!clause) editor.insert(editor.topOf(nodes[0]?.start ?? 0), `package ${name};\n\n`);
  else if (name === '') editor.remove(clause);
  else editor.replace(clause.namedChildren.at(-1) ?? clause, name);
}
