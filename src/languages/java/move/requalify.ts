// Gives every class name the import or the qualifier that it needs once the classes have moved.
import { refusal } from '../../../model/edit-plan.ts';
import { isTypeKind } from '../../../model/facts.ts';
import type { Declared, Site } from '../../../model/moving.ts';
import { wholeWord } from '../../../model/text.ts';
import type { ImportEditor } from './import-editor.ts';
import { type Relocation, typeNamedBy } from './relocation.ts';
import { type Import, joinNames, lastNameOf, type Unit } from './unit.ts';

/** `emptied` has the package that takes the place of each that is left with no class. */
export function requalify(relocation: Relocation, emptied: ReadonlyMap<string, string>): void {
  const { links, files, before } = relocation.context;
  const { renamed } = relocation;
  const members = renamed.flatMap((type) =>
    links.declaredIn(type.path).filter((each) => each === type || (each.parent === type && each.name === type.name)),
  );
  const uses = [
    ...members.flatMap((each) => links.usesOf(each)),
    ...renamed.flatMap(({ name }) => links.unproven(name)),
  ];
  const wildcards = [...emptied.keys()].map((name) => `${name}.*`);
  const importers = files.filter((path) => wildcards.some((each) => before.readText(path)?.includes(each)));
  const paths = new Set([...relocation.parcels.keys(), ...uses.map(({ path }) => path), ...importers]);
  const editors = [...paths].filter((path) => path.endsWith('.java')).map((path) => relocation.editorOf(path));
  const newNames = new Map(renamed.map((type) => [relocation.oldNameOf(type), relocation.newNameOf(type)]));
  for (const [old, successor] of emptied) newNames.set(`${old}.*`, joinNames(successor, '*'));
  for (const editor of editors) updateImports(relocation, editor, newNames);
  for (const editor of editors) updateNames(relocation, editor, renamed);
}

function newNameOf({ name }: Import, newNames: ReadonlyMap<string, string>): string {
  for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1)) {
    const renamed = newNames.get(name.slice(0, end));
    if (renamed !== undefined) return renamed + name.slice(end);
  }
  return name;
}

function updateImports(relocation: Relocation, editor: ImportEditor, newNames: ReadonlyMap<string, string>): void {
  const { unit, path } = editor;
  const parcel = relocation.parcels.get(path);
  const receiver = parcel && parcel.editedAs !== path ? relocation.editorOf(parcel.editedAs) : undefined;
  const home = relocation.packageAt(path, unit.imports[0]?.node?.start ?? 0);
  const isMoving = home !== relocation.oldPackageOf(path);
  for (const each of unit.imports) {
    const name = newNameOf(each, newNames);
    const last = lastNameOf(name);
    // A nested class that becomes a top-level one is no longer a static member.
    const isStatic = each.isStatic && !(name !== each.name && newNames.has(each.name));
    const bring = (to: ImportEditor, from: string): void => {
      if (name === joinNames(from, last)) return;
      if (!name.includes('.')) throw unnamed(relocation.placeOf({ path, start: each.node?.start ?? 0 }), last);
      to.add(name, isStatic);
    };
    const mentions =
      last === '*'
        ? []
        : [...unit.text.matchAll(wholeWord(last))]
            .map(({ index }) => index)
            .filter((offset) => !unit.isInImport(offset));
    const leaving = receiver ? mentions.filter((offset) => relocation.parcelAt(path, offset)) : [];
    if (receiver && parcel && (last === '*' || leaving.length > 0)) bring(receiver, parcel.package);
    const isUnused =
      leaving.length > 0 &&
      mentions.every(
        (offset) =>
          leaving.includes(offset) ||
          (unit.isInComment(offset) && !/[{@]\w*\s+$/.test(unit.text.slice(offset - 14, offset))),
      );
    if (!isUnused && name === each.name && !(isMoving && name === joinNames(home, last))) continue;
    editor.drop(each);
    if (!isUnused) bring(editor, home);
  }
}

function unnamed(place: string, name: string): Error {
  return refusal('not_importable', `${place} uses ${name}, which cannot be imported from the unnamed package.`);
}

/** A link in a comment uses an import only if the code needs one too, so the code is served first. */
export function codeFirst(unit: Unit, sites: readonly Site[]): Site[] {
  return [false, true].flatMap((isComment) => sites.filter(({ start }) => unit.isInComment(start) === isComment));
}

function updateNames(relocation: Relocation, editor: ImportEditor, renamed: readonly Declared[]): void {
  const { unit, path } = editor;
  const sites = relocation.context.links
    .sitesIn(path)
    .filter(({ start, name }) => unit.text.startsWith(name, start) && !unit.isInImport(start));
  const seen = new Set<number>();
  for (const site of codeFirst(unit, sites)) {
    const type = site.target
      ? typeNamedBy(site)
      : site.status === 'unproven'
        ? presumedType(relocation, site)
        : undefined;
    if (!type || !relocation.isTopLevel(type) || site.start === type.nameStart || seen.has(site.start)) continue;
    // A link to a constructor spells the class's name as a member.
    if (unit.text[site.start - 1] === '#') continue;
    seen.add(site.start);
    const qualifier = unit.qualifierAt(site.start);
    const isRenamed = renamed.includes(type);
    if (qualifier && !isRenamed) continue;
    if (qualifier && !type.parent) {
      editor.replace(qualifier, relocation.newNameOf(type).slice(0, -type.name.length));
    } else if (qualifier || isRenamed || relocation.parcelAt(path, site.start)) {
      const prefix = prefixFor(relocation, site, type);
      // The outer class's name is given up on purpose. In a class that is copied, leaving it out says so.
      const isCopied = (relocation.parcelAt(path, site.start)?.editedAs ?? path) !== path;
      if (qualifier && isCopied) editor.replace(qualifier, '');
      else if (qualifier) editor.cut(qualifier);
      if (prefix !== '') editor.replace({ start: site.start, end: site.start }, prefix);
    }
  }
}

/** An inherited member of an unknown class could have the name, but this is what it means otherwise. */
function presumedType(relocation: Relocation, { path, start, name }: Site): Declared | undefined {
  const unit = relocation.unitOf(path);
  const qualifier = unit.qualifierAt(start);
  const imported = unit.importOf(name)?.name;
  const wildcards = unit.imports.flatMap((each) => (each.name.endsWith('*') ? each.name.slice(0, -1) + name : []));
  const meanings = qualifier
    ? [qualifier.text + name]
    : imported
      ? [imported]
      : [joinNames(relocation.oldPackageOf(path), name), ...wildcards];
  const types = relocation.context.links
    .declaredAs(name)
    .filter((each) => isTypeKind(each.kind) && each.path.endsWith('.java'));
  return meanings.flatMap((meaning) => types.filter((each) => relocation.oldNameOf(each) === meaning))[0];
}

/** Makes a top-level class visible at a site. Returns what must stand before its name: nothing, or its package. */
export function prefixFor(
  relocation: Relocation,
  { path, start }: Pick<Site, 'path' | 'start'>,
  type: Declared,
): string {
  const receiver = relocation.editorOf(relocation.parcelAt(path, start)?.editedAs ?? path);
  const name = relocation.newNameOf(type);
  const prefix = name.slice(0, -type.name.length);
  const unit = relocation.unitOf(path);
  const hasNamesake = relocation.context.links
    .declaredIn(receiver.path)
    .some((each) => each !== type && each.name === type.name && isTypeKind(each.kind) && !each.parent);
  const isTaken = hasNamesake || receiver.isTaken(name);
  if (!isTaken && name === joinNames(relocation.packageAt(path, start), type.name)) return '';
  if (receiver.imports.some((each) => each.name === name)) return '';
  const wildcards = receiver.imports.filter((each) => each.name.endsWith('*'));
  const wasWildcard =
    !type.parent && relocation.oldPackageOf(type.path) !== relocation.oldPackageOf(path) && !unit.importOf(type.name);
  if (!isTaken && wasWildcard && wildcards.some((each) => each.name === `${prefix}*`)) return '';
  if (isTaken || unit.isInComment(start)) return prefix;
  if (prefix === '') throw unnamed(unit.placeOf(start), type.name);
  receiver.add(name);
  return '';
}
