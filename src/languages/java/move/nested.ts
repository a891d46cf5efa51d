// A nested class that leaves its outer class can no longer name that class's members by their simple names.
import { refusal } from '../../../model/edit-plan.ts';
import { Flag, isTypeKind } from '../../../model/facts.ts';
import type { Declared, Site } from '../../../model/moving.ts';
import { wholeWord } from '../../../model/text.ts';
import { holds } from '../../moving/file-editor.ts';
import { descendantsOf } from '../../moving/syntax.ts';
import { type Parcel, type Relocation, typeNamedBy } from './relocation.ts';
import { codeFirst, prefixFor } from './requalify.ts';

/** Innermost first. */
export function outersOf({ parent }: Declared): Declared[] {
  return parent ? [parent, ...outersOf(parent)] : [];
}

export function detach(relocation: Relocation, parcel: Parcel, type: Declared): void {
  const editor = relocation.editorOf(parcel.path);
  const { unit } = editor;
  const outer = outersOf(type).map((each) => relocation.lineageOf(each));
  const own = relocation.declaredIn(parcel).filter(({ kind }) => isTypeKind(kind));
  const lineagesAt = ({ start }: Site): typeof outer =>
    own.filter((each) => holds(each, start)).map((each) => relocation.lineageOf(each));
  const blocked = (site: Pick<Site, 'path' | 'start'>, what: string): Error =>
    refusal(
      'not_movable',
      `${relocation.placeOf(site)} uses ${what}, which ties ${type.name} to an instance of ${type.parent?.name}.`,
    );
  if (!(type.flags & Flag.Static)) refuseIfBound(relocation, parcel, type, blocked);

  for (const site of codeFirst(unit, relocation.sitesOf(parcel))) {
    const { start, name, role, status } = site;
    const isPlain = unit.text.startsWith(name, start) && role !== 'overrides' && !unit.qualifierAt(start);
    if (!isPlain || unit.importOf(name)) continue;
    const target = typeNamedBy(site) ?? site.target;
    const owner = target?.parent;
    if (!target && (role === 'call' || status === 'unproven') && /^\p{Ll}/u.test(name) && !unit.isInComment(start)) {
      const isOuters = outer.some(({ isOpen }) => isOpen) && !lineagesAt(site).some(({ isOpen }) => isOpen);
      if (isOuters) throw blocked(site, `\`${name}\`, perhaps inherited`);
    }
    if (!target || !owner || relocation.parcelAt(target.path, target.nameStart)) continue;
    if (!outer.some(({ types }) => types.has(owner))) continue;
    const isInherited = !(target.flags & Flag.Private) && lineagesAt(site).some(({ types }) => types.has(owner));
    if (isInherited && !isTypeKind(target.kind)) continue;
    if (/\bcase\s[\w\s,]*$/.test(unit.text.slice(Math.max(0, start - 200), start)) && owner.kind === 'Enum') continue;
    const isComment = unit.isInComment(start);
    const needsInstance = !(target.flags & Flag.Static) && (!isTypeKind(target.kind) || role !== 'type');
    if (needsInstance && !isComment) throw blocked(site, `\`${name}\``);
    const path = [owner, ...outersOf(owner)].reverse();
    const dotted = prefixFor(relocation, site, path[0] ?? owner) + path.map((each) => each.name).join('.');
    const isLinkedMember = isComment && unit.text[start - 1] === '#';
    const offset = isLinkedMember ? start - 1 : start;
    editor.replace({ start: offset, end: offset }, isLinkedMember ? dotted : `${dotted}.`);
  }
}

/** An inner class can leave only if nothing relies on its hidden reference to the outer object. */
function refuseIfBound(
  relocation: Relocation,
  parcel: Parcel,
  type: Declared,
  blocked: (site: Pick<Site, 'path' | 'start'>, what: string) => Error,
): void {
  const { path } = parcel;
  const unit = relocation.unitOf(path);
  const declaration = unit.declarationAt(type.nameStart);
  const nodes = [...descendantsOf(declaration ? [declaration] : [])];
  for (const outer of outersOf(type)) {
    const self = nodes.find(
      (node) =>
        node.type === 'field_access' &&
        new RegExp(`^${wholeWord(outer.name).source}\\s*\\.\\s*(this|super)$`, 'u').test(node.text),
    );
    if (self) throw blocked({ path, start: self.start }, `\`${self.text}\``);
    const parameters = unit.declarationAt(outer.nameStart)?.get('type_parameters')?.namedChildren ?? [];
    const names = parameters.map((each) => each.ofType('type_identifier')?.text);
    const generic = nodes.find((node) => node.type === 'type_identifier' && names.includes(node.text));
    if (generic) throw blocked({ path, start: generic.start }, `the type parameter \`${generic.text}\``);
  }
  const { links } = relocation.context;
  const constructors = links
    .declaredIn(path)
    .filter(({ parent, flags }) => parent === type && flags & Flag.Constructor);
  for (const site of [type, ...constructors].flatMap((each) => links.usesOf(each))) {
    const before = relocation.unitOf(site.path).text.slice(Math.max(0, site.start - 40), site.start);
    if (/\.\s*new\s+$|>\s*\.\s*$/.test(before)) throw blocked(site, `${type.name} through an outer object`);
  }
}
