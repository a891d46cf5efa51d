// What the build and the runtime tie to a class's package or source folder.
import { refusal } from '../../../model/edit-plan.ts';
import { Flag } from '../../../model/facts.ts';
import type { Site } from '../../../model/moving.ts';
import { baseName, isWithin, joinPath } from '../../../model/paths.ts';
import { escapeRegExp, wholeWord } from '../../../model/text.ts';
import { hasModifier } from '../extract/modifiers.ts';
import { isOnClassPath, moduleOf, sourceRootOf, TEST_ROOT } from '../rules/build-modules.ts';
import { isPlatform } from '../rules/packages.ts';
import { MODULE_INFO, rootOf } from './packages.ts';
import type { Parcel, Relocation } from './relocation.ts';

const OTHER_JVM_FILE = /\.(kt|kts|scala|groovy)$/;

interface Place {
  path: string;
  sharedScope: string;
}

function placeAfter(relocation: Relocation, path: string, offset: number): Place {
  return { path: relocation.parcelAt(path, offset)?.to ?? path, sharedScope: relocation.packageAt(path, offset) };
}

/** The references that lead into the parcel or out of it, from code. */
function sitesAcross(relocation: Relocation, parcel: Parcel): Site[] {
  const inward = relocation.declaredIn(parcel).flatMap((each) => relocation.context.links.usesOf(each));
  return [...relocation.sitesOf(parcel), ...inward].filter(
    ({ path, start, target }) =>
      target &&
      path.endsWith('.java') &&
      relocation.parcelAt(path, start) !== relocation.parcelAt(target.path, target.nameStart) &&
      !relocation.unitOf(path).isInComment(start),
  );
}

export function checkSealed(relocation: Relocation, parcel: Parcel): void {
  const isModular = relocation.context.before.hasFile(
    joinPath(rootOf(relocation.context.before, parcel.path), MODULE_INFO),
  );
  for (const site of sitesAcross(relocation, parcel)) {
    const { path, start, role, target } = site;
    if (!target || (role !== 'extends' && role !== 'implements')) continue;
    const node = relocation.unitOf(target.path).declarationAt(target.nameStart);
    if (!node || !hasModifier(node, 'sealed')) continue;
    const isTogether =
      isModular || relocation.packageAt(path, start) === relocation.packageAt(target.path, target.nameStart);
    if (!isTogether || !node.ofType('permits'))
      throw refusal(
        'not_movable',
        `${relocation.placeOf(site)} extends the sealed ${target.name}, so the two must stay in one ${isTogether ? 'file' : 'package'}.`,
      );
  }
}

/** For a parcel that changes source folder, and so perhaps its class path. */
export function checkClassPath(relocation: Relocation, parcel: Parcel): void {
  const { before, after, files } = relocation.context;
  const [old, home] = [
    { path: parcel.path, sharedScope: relocation.oldPackageOf(parcel.path) },
    placeAfter(relocation, parcel.path, parcel.start),
  ];
  const [oldRoot, root] = [sourceRootOf(old), sourceRootOf(home)];
  const [oldModule, module] = [moduleOf(before, old), moduleOf(after, home)];
  const movesWithBuild = oldModule !== undefined && moduleOf(after, old) !== oldModule;
  if (root === oldRoot || movesWithBuild) return;
  for (const site of sitesAcross(relocation, parcel)) {
    if (!site.target) continue;
    const [user, provider] = [
      placeAfter(relocation, site.path, site.start),
      placeAfter(relocation, site.target.path, site.target.nameStart),
    ];
    const isHidden = TEST_ROOT.test(sourceRootOf(provider)) && sourceRootOf(provider) !== sourceRootOf(user);
    if (isHidden || !isOnClassPath(after, user, provider))
      throw refusal(
        'not_importable',
        `${relocation.placeOf(site)} uses ${site.name}, and ${provider.path} would not be on the class path of ${user.path}.`,
      );
  }
  if (oldModule === module && (TEST_ROOT.test(root) || !TEST_ROOT.test(oldRoot))) return;
  // The build's dependencies are not resolved, so only another import from a library shows that it is there.
  const residents = files.filter((path) => isWithin(path, root)).map((path) => before.readText(path) ?? '');
  const unit = relocation.unitOf(parcel.path);
  const external = relocation.context.links
    .sitesIn(parcel.path)
    .filter(({ status, start }) => status === 'external' && unit.isInImport(start));
  for (const { name, node } of relocation.editorOf(parcel.editedAs).imports) {
    const library = name.replace(/\.[\p{Lu}*].*/u, '');
    const written = node ?? unit.imports.find((each) => each.name === name)?.node;
    const isExternal =
      written && (name.endsWith('*') || external.some(({ start }) => written.start <= start && start < written.end));
    if (isExternal && !isPlatform(library) && !residents.some((text) => text.includes(`${library}.`)))
      throw refusal(
        'not_importable',
        `${parcel.path} imports ${name}, and nothing in ${root} shows that ${library} is on its class path.`,
      );
  }
}

/** Keeps `exports` and `opens` saying of the classes what they said before. */
export function updateModule(
  relocation: Relocation,
  parcel: Parcel,
  emptied: ReadonlyMap<string, string>,
  done: Set<string>,
): void {
  const { context } = relocation;
  const path = joinPath(rootOf(context.before, parcel.path), MODULE_INFO);
  const old = relocation.oldPackageOf(parcel.path);
  const key = `${path} ${old} ${parcel.package}`;
  if (!context.before.hasFile(path) || done.has(key)) return;
  done.add(key);
  const editor = relocation.editorOf(path);
  const directivesOf = (name: string): RegExpExecArray[] =>
    [
      ...editor.unit.text.matchAll(new RegExp(`\\b(exports|opens)\\s+${escapeRegExp(name)}(?![\\w.])[^;]*;`, 'g')),
    ].filter(({ index }) => !editor.unit.isInComment(index));
  const isNew = !context.before.hasDirectory(parcel.to.slice(0, -baseName(parcel.to).length - 1));
  for (const { index, 0: text, 1: verb } of directivesOf(old)) {
    const stretch = { start: index, end: index + text.length };
    const successor = text.replace(new RegExp(`(?<=\\s)${escapeRegExp(old)}`), () => parcel.package);
    const isThere = directivesOf(parcel.package).some((each) => each[1] === verb);
    if (isNew && !isThere && emptied.has(old)) editor.replace(stretch, successor);
    else if (isNew && !isThere) editor.insertAfter(stretch, successor);
    else if (emptied.has(old)) editor.remove(stretch);
    if (!isNew && !isThere && parcel.types.some(({ flags }) => flags & Flag.Exported))
      context.leave(`${path} ${verb} ${old} but not ${parcel.package}. Add that if other modules need the class.`);
  }
}

/** What cannot be updated, since it is not Java that the linker has bound. */
export function reportLooseEnds(relocation: Relocation, parcel: Parcel): void {
  const { context } = relocation;
  const unit = relocation.unitOf(parcel.path);
  const old = relocation.oldPackageOf(parcel.path);
  const resource = /\bgetResource(?:AsStream)?\(\s*"(?!\/)([^"]+)"/.exec(
    unit.text.slice(parcel.start, parcel.end),
  )?.[1];
  const found =
    resource &&
    context.paths.find(
      (path) => path.endsWith(`/${old.replaceAll('.', '/')}/${resource}`) && context.after.hasFile(path),
    );
  if (found) context.leave(`${parcel.to} loads ${found} by a path from its package. Move that file too.`);
  const clause = new RegExp(
    `^(?:package\\s+${escapeRegExp(old)}\\s*;?\\s*$|import\\s+${escapeRegExp(old)}\\.[*_{])`,
    'm',
  );
  for (const path of context.paths.filter((each) => OTHER_JVM_FILE.test(each))) {
    const text = context.textOf(path);
    const used = clause.test(text) ? parcel.types.find(({ name }) => wholeWord(name).test(text)) : undefined;
    if (used) context.leave(`${path} names ${used.name}, and has to import ${relocation.newNameOf(used)}.`);
  }
  const unknown = relocation
    .sitesOf(parcel)
    .filter(({ status, name }) => status === 'unproven' && /^\p{Lu}.*\p{Ll}/u.test(name) && !unit.importOf(name))
    .filter(
      ({ name, start }) =>
        !unit.isInComment(start) &&
        !unit.qualifierAt(start) &&
        !context.links.declaredAs(name).some(({ path }) => path.endsWith('.java')),
    );
  for (const name of new Set(unknown.map((site) => site.name)))
    context.leave(
      `${parcel.to} uses ${name}, which no Java file declares. If it is generated into ${old}, or written there in another language, import it.`,
    );
}
