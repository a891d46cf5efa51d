// Gives every name the qualifier and the import that it needs once the code has moved.
import { groupBy } from '../../../model/collections.ts';
import { refusal } from '../../../model/edit-plan.ts';
import { directoryOf } from '../../../model/paths.ts';
import { freeName } from '../../moving/file-editor.ts';
import { isExported } from '../encoding.ts';
import { isStandard } from '../rules/packages.ts';
import { PREDECLARED } from '../rules/prelude.ts';
import type { ImportEditor } from './import-editor.ts';
import { isSamePackage, type Package } from './layout.ts';
import { localName, type Use, usesIn } from './meanings.ts';
import type { Relocation } from './relocation.ts';
import type { Import } from './source.ts';

/** A use that must reach a package from the file that it ends up in. */
interface Need {
  use: Use;
  editor: ImportEditor;
  /** The file and the package that it ends up in. */
  receiver: ImportEditor;
  home: Package;
  path: string;
  /** The package's own name. */
  name: string;
  /** The import to take after, if it leads to the same package. */
  model: Import | undefined;
}

/** `successors` has the new place of each package that moves whole, by its old folder. */
export function requalify(relocation: Relocation, paths: Iterable<string>, successors: Map<string, Package>): void {
  const needs = [...new Set(paths)].flatMap((path) => needsIn(relocation, relocation.editorOf(path), successors));
  for (const group of groupBy(needs, ({ receiver, path }) => `${receiver.path}\0${path}`).values()) {
    const local = importFor(relocation, group);
    for (const { use, editor } of group) qualify(editor, use, local);
  }
}

/** Also drops the imports that nothing in the file will use. */
function needsIn(relocation: Relocation, editor: ImportEditor, successors: Map<string, Package>): Need[] {
  const { source } = editor;
  const { before, after } = relocation;
  const uses = usesIn(relocation, source);
  const released = new Set<Use>();
  const needs: Need[] = [];
  const importedBy = ({ path }: Import): Package | undefined => before.imported(path, directoryOf(source.path));
  for (const use of uses) {
    const parcel = relocation.parcelAt(source.path, use.start);
    const receiver = parcel ? relocation.editorOf(parcel.editedAs) : editor;
    const home = relocation.packageAt(source.path, use.start);
    const [through] = use.through;
    const origin = through ? importedBy(through) : use.declared && before.packageOf(source.path);
    const provider = use.declared
      ? relocation.homeOf(use.declared)
      : origin && (successors.get(origin.directory) ?? origin);
    if (provider && isSamePackage(provider, home)) {
      if (!through) continue;
      released.add(use);
      qualify(editor, use, '.');
    } else if (provider && origin) {
      const path = after.importPathOf(provider.directory) ?? '';
      if (through?.path === path && provider.name === origin.name && receiver === editor) continue;
      if (!through) refuseIfHidden(editor, use, provider, path);
      released.add(use);
      const isSame = isSamePackage(successors.get(origin.directory) ?? origin, provider);
      needs.push({ use, editor, receiver, home, path, name: provider.name, model: isSame ? through : undefined });
    } else if (through && through.path !== 'C' && receiver !== editor) {
      refuseIfUnsure(relocation, editor, receiver, use, uses);
      released.add(use);
      const name =
        through.alias === undefined ? use.name : localName(relocation, source.path, { ...through, alias: undefined });
      if (use.through.length === 1)
        needs.push({ use, editor, receiver, home, path: through.path, name, model: through });
    }
  }
  for (const each of source.imports) {
    const own = uses.filter(({ through }) => through.includes(each));
    if (own.length > 0 && own.every((use) => released.has(use))) editor.dropped.add(each);
    const successor = own.length === 0 ? successors.get(importedBy(each)?.directory ?? '\0') : undefined;
    const path = successor && after.importPathOf(successor.directory);
    if (!successor || path === undefined || path === each.path) continue;
    // It is there for its side effects.
    editor.dropped.add(each);
    const isOwn = isSamePackage(successor, relocation.packageAt(source.path, each.spec.start));
    if (!isOwn) editor.added.push({ path, alias: each.alias, like: each });
  }
  return needs;
}

/** For a name that was used within its package, and no longer is. */
function refuseIfHidden({ source }: ImportEditor, use: Use, provider: Package, path: string): void {
  const site = `${source.placeOf(use.start)} uses \`${use.name}\``;
  const details = { name: use.name, file_path: source.path, line: source.lines.lineAt(use.start) };
  if (use.isDoubtful) throw refusal('unproven', `${site} as a key, which may be a field or the value.`, details);
  if (!isExported(use.name))
    throw refusal(
      'not_exported',
      `${site}, which is unexported and would be in another package (${provider.name}). Export it with rename_symbol first, or move both.`,
      details,
    );
  if (provider.name === 'main' || provider.name.endsWith('_test') || path === '')
    throw refusal('not_importable', `${site}, and its package ${provider.name} cannot be imported.`, details);
}

/** With several candidates, the imports of both files are right only if neither has to change. */
function refuseIfUnsure(
  relocation: Relocation,
  editor: ImportEditor,
  receiver: ImportEditor,
  use: Use,
  uses: Use[],
): void {
  if (use.through.length < 2) return;
  const isStillUsed = uses.some(({ name, start }) => name === use.name && !relocation.parcelAt(editor.path, start));
  const isThere = ({ path, alias }: Import): boolean =>
    receiver.imports.some((each) => each.path === path && each.alias === alias);
  if (isStillUsed && use.through.every(isThere)) return;
  const candidates = use.through.map(({ path }) => path).join(' or ');
  throw refusal(
    'not_movable',
    `${editor.source.placeOf(use.start)} uses \`${use.name}\`, which may come from ${candidates}. Give those imports names first.`,
  );
}

/** The name under which the receiving file imports the package, or `.`. */
function importFor(relocation: Relocation, needs: Need[]): string {
  const [first] = needs;
  if (!first) return '.';
  const { receiver, home, path, name } = first;
  const model = needs.find((need) => need.model)?.model;
  const isShadowed = (local: string): boolean =>
    needs.some(({ use, editor }) => editor.source.isShadowed(local, use.start));
  const { before } = relocation;
  const known = before.imported(path, directoryOf(receiver.path));
  // Under an alias, the name of an outside package is only a guess from its path.
  const isNameSure = model?.alias === undefined || isStandard(path) || needs.some(({ use }) => use.declared);
  const goesByName = known
    ? known.name === name
    : isNameSure || receiver.source.freeNames.some((free) => free.name === name && free.member);
  const usable = receiver.source.imports.find(
    (each) => each.path === path && each.alias !== '_' && (each.alias || goesByName) && !isShadowed(each.alias ?? name),
  );
  if (usable) {
    receiver.dropped.delete(usable);
    return usable.alias ?? name;
  }
  const isTaken = (local: string): boolean =>
    PREDECLARED.has(local) ||
    isShadowed(local) ||
    relocation.declaredAfter(home, local).length > 0 ||
    receiver.imports.some((each) => nameAfter(relocation, receiver, each) === local);
  // In another package, the names that a dot import brings could clash.
  const keepsDot = needs.every(
    ({ editor }) => editor === receiver || isSamePackage(before.packageOf(editor.path), home),
  );
  const alias = model?.alias === '.' && !keepsDot ? undefined : model?.alias;
  const oldName = model && needs.find(({ use }) => isQualified(use))?.use.name;
  const wanted = [alias ?? name, oldName ?? name];
  const local = alias === '.' ? '.' : (wanted.find((each) => !isTaken(each)) ?? freeName(name, isTaken));
  const like = model && receiver.dropped.has(model) ? model : undefined;
  const isImplied = local === name && isNameSure && alias !== local;
  receiver.added.push({ path, alias: isImplied ? undefined : local, like, name: local });
  return local;
}

export function nameAfter(
  relocation: Relocation,
  { path }: ImportEditor,
  each: ImportEditor['imports'][number],
): string {
  return each.name ?? localName(relocation, path, each);
}

function isQualified({ through: [through], member }: Use): boolean {
  return through !== undefined && through.alias !== '.' && member !== undefined;
}

/** `.` takes the qualifier away. */
function qualify(editor: ImportEditor, use: Use, local: string): void {
  const { start, name, member } = use;
  if (!isQualified(use)) {
    if (local !== '.') editor.replace(use, `${local}.${name}`);
  } else if (local === '.') editor.replace({ start, end: member?.start ?? start }, '');
  else if (local !== name) editor.replace(use, local);
}
