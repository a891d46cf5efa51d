// Refuses to split a package, or to merge code into one, where Go's rules for packages would then be broken.
import { groupBy, uniqueBy } from '../../../model/collections.ts';
import { refusal } from '../../../model/edit-plan.ts';
import { Flag } from '../../../model/facts.ts';
import type { Declared } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import { PREDECLARED } from '../rules/prelude.ts';
import { canHold } from './header.ts';
import { isSamePackage, type Package } from './layout.ts';
import { checkMembers } from './members.ts';
import { isInScope, type Parcel, type Relocation } from './relocation.ts';
import { nameAfter } from './requalify.ts';

/** The packages of which some code leaves and some stays. */
function splitPackages(relocation: Relocation): Package[] {
  const { before } = relocation;
  const origins = uniqueBy(
    relocation.emigrants.map(({ path }) => before.packageOf(path)),
    (each) => JSON.stringify(each),
  );
  return origins.filter(
    (origin) =>
      before.filesOf(origin).some((path) => !relocation.parcelAt(path, 0)) ||
      relocation.emigrants.some(({ path, editedAs }) => path !== editedAs),
  );
}

export function checkSplits(relocation: Relocation): void {
  for (const origin of splitPackages(relocation)) {
    const declarations = relocation.before.filesOf(origin).flatMap((path) => relocation.context.links.declaredIn(path));
    const topLevel = declarations.filter(({ parent }) => !parent);
    const stays = topLevel.some(
      (each) => !each.path.endsWith('_test.go') && isSamePackage(relocation.homeOf(each), origin),
    );
    for (const symbol of topLevel) checkDeclaration(relocation, origin, symbol, stays);
    checkMembers(relocation, origin);
  }
}

function checkDeclaration(relocation: Relocation, origin: Package, symbol: Declared, isSplit: boolean): void {
  const { name, qualifiedName, kind, flags } = symbol;
  const home = relocation.homeOf(symbol);
  const isApart = (other: Declared): boolean => !isSamePackage(relocation.homeOf(other), home);
  const place = (): string => relocation.sourceOf(symbol.path).placeOf(symbol.nameStart);
  if (kind === 'Method') {
    const type = receiverTypes(relocation, origin, qualifiedName.split('.')[1] ?? '').find(isApart);
    if (type)
      throw refusal(
        'not_movable',
        `The method ${name} (${place()}) must be in the same package as its type ${type.name} (${type.path}).`,
      );
  }
  if (isSamePackage(home, origin)) return;
  if (flags & Flag.EntryPoint && isSplit && (name === 'init' || home.name !== 'main'))
    throw refusal('not_movable', `\`${name}\` (${place()}) runs for the package that it is in, so it cannot leave it.`);
  const twin = isInScope(symbol) ? relocation.scopeOf(origin).get(name)?.find(isApart) : undefined;
  if (twin) throw refusal('not_movable', `${twin.path} declares \`${name}\` for other builds, and would stay behind.`);
}

/** The type, and what it is an alias of. */
function receiverTypes(relocation: Relocation, origin: Package, name: string): Declared[] {
  const scope = relocation.scopeOf(origin);
  const types = new Set(scope.get(name));
  for (const { signature } of types)
    for (const each of scope.get(/^type \S+ = \*?([\p{L}\p{N}_]+)/u.exec(signature)?.[1] ?? '') ?? []) types.add(each);
  return [...types];
}

/** Call it once the imports are settled. */
export function checkArrivals(relocation: Relocation): void {
  for (const parcels of groupBy(relocation.emigrants, (parcel) => JSON.stringify(parcel.package)).values())
    for (const parcel of parcels) checkArrival(relocation, parcel, parcels);
}

function checkArrival(relocation: Relocation, parcel: Parcel, companions: readonly Parcel[]): void {
  const home = parcel.package;
  const residents = relocation.before.filesOf(home).filter((path) => !relocation.parcelAt(path, 0));
  if (residents.length === 0) return;
  const clash = (message: string): Error => refusal('conflict', message);
  for (const symbol of relocation.declaredIn(parcel).filter(isInScope)) {
    const { name } = symbol;
    const rival = relocation
      .declaredAfter(home, name)
      .find(
        (each) =>
          !companions.some(({ path }) => path === each.path) &&
          canHold([...parcel.terms, ...relocation.termsAt(each.path, each.nameStart)]),
      );
    if (rival) throw clash(`Package ${home.name} already has a \`${name}\`, in ${rival.path}.`);
    for (const editor of residents.map((path) => relocation.editorOf(path))) {
      if (editor.imports.some((each) => nameAfter(relocation, editor, each) === name))
        throw clash(`${editor.path} imports a package as \`${name}\`.`);
      const hidden = PREDECLARED.has(name) && editor.source.freeNames.find((free) => free.name === name);
      if (hidden)
        throw clash(`${editor.source.placeOf(hidden.start)} uses Go's own \`${name}\`, which would be hidden.`);
    }
  }
  const editor = relocation.editorOf(parcel.editedAs);
  const isTaken = (name: string): boolean =>
    relocation.declaredAfter(home, name).some(({ path }) => residents.includes(path));
  const source = relocation.sourceOf(parcel.path);
  const hidden = source.freeNames.find(
    ({ name, start, isKey }) => !isKey && holds(parcel, start) && PREDECLARED.has(name) && isTaken(name),
  );
  if (hidden)
    throw clash(`${source.placeOf(hidden.start)} uses Go's own \`${hidden.name}\`, which package ${home.name} hides.`);
  const taken = editor.imports.map((each) => nameAfter(relocation, editor, each)).find(isTaken);
  if (taken) throw clash(`${editor.path} imports a package as \`${taken}\`, which package ${home.name} declares.`);
}
