// Refuses a move after which some build would miss a declaration, or have it twice.
// A test file is one more kind of build constraint.
import { refusal } from '../../../model/edit-plan.ts';
import { Flag } from '../../../model/facts.ts';
import type { Declared, Site } from '../../../model/moving.ts';
import { directoryOf } from '../../../model/paths.ts';
import { holds } from '../../moving/file-editor.ts';
import { isStandard } from '../rules/packages.ts';
import { allOf, canHold, implies, TESTING } from './header.ts';
import { isSamePackage } from './layout.ts';
import { usesIn } from './meanings.ts';
import type { Parcel, Relocation } from './relocation.ts';

export function checkBuilds(relocation: Relocation): void {
  for (const parcel of relocation.parcels) {
    const old = relocation.before.termsOf(parcel.path);
    if (canHold(old) && !canHold(parcel.terms)) throw blocked(`No build would include ${parcel.to}.`);
    const [narrows, widens] = [!implies(old, parcel.terms), !implies(parcel.terms, old)];
    if (narrows) checkUsers(relocation, parcel, old);
    if (widens) checkNeeds(relocation, parcel, old);
    if (narrows || widens) relocation.context.note(`It is now built ${describe(parcel.terms)}.`);
    if (directoryOf(parcel.path) !== directoryOf(parcel.to)) checkTestHelpers(relocation, parcel);
  }
}

function blocked(message: string): Error {
  return refusal('build_constraint', message);
}

function describe(terms: readonly string[]): string {
  const tags = allOf([...new Set(terms)].filter((term) => term !== TESTING));
  const limits = [...(terms.includes(TESTING) ? ['for tests'] : []), ...(tags === '' ? [] : [`with \`${tags}\``])];
  return limits.length === 0 ? 'everywhere' : `only ${limits.join(' and ')}`;
}

function usersOf(relocation: Relocation, symbol: Declared): Site[] {
  const { links } = relocation.context;
  const sites = relocation.variantsOf(symbol).flatMap((variant) => links.usesOf(variant));
  return sites.filter(({ role }) => !['declares', 'overrides', 'implements', 'belongs'].includes(role));
}

function sitesOf({ context }: Relocation, parcel: Parcel): Site[] {
  return context.links
    .sitesIn(parcel.path)
    .filter(
      ({ start, role }) => holds(parcel, start) && !['import', 'declares', 'overrides', 'implements'].includes(role),
    );
}

function checkUsers(relocation: Relocation, parcel: Parcel, old: string[]): void {
  const place = `${parcel.to}, which is built ${describe(parcel.terms)}`;
  for (const symbol of relocation.declaredIn(parcel)) {
    const [, owner = ''] = symbol.qualifiedName.split('.');
    const types = relocation.scopeOf(relocation.before.packageOf(parcel.path)).get(owner) ?? [];
    const isWithType = types.every(({ path, nameStart }) =>
      implies([...old, ...relocation.termsAt(path, nameStart)], parcel.terms),
    );
    // No site shows where a method makes its type satisfy an interface, or where `init` matters.
    if ((symbol.kind === 'Method' && !isWithType) || symbol.flags & Flag.EntryPoint)
      throw blocked(`${symbol.qualifiedName} can be needed without being named, so it cannot go to ${place}.`);
    for (const { path, start } of usersOf(relocation, symbol)) {
      const isElsewhere = relocation.packageAt(path, start).directory !== parcel.package.directory;
      const terms = relocation.termsAt(path, start).filter((term) => term !== TESTING || !isElsewhere);
      if (!implies([...old, ...terms], parcel.terms))
        throw blocked(
          `${relocation.sourceOf(path).placeOf(start)} uses \`${symbol.name}\`, and could not see it in ${place}.`,
        );
    }
  }
}

function checkNeeds(relocation: Relocation, parcel: Parcel, old: string[]): void {
  const source = relocation.sourceOf(parcel.path);
  const place = `${parcel.to} is built ${describe(parcel.terms)}`;
  const termsOf = ({ path, nameStart }: Declared): string[] => relocation.termsAt(path, nameStart);
  for (const symbol of relocation.declaredIn(parcel)) {
    if (symbol.flags & Flag.Test && old.includes(TESTING) && !parcel.terms.includes(TESTING))
      throw blocked(`\`go test\` would not run ${symbol.name} in ${parcel.to}, whose name does not end in _test.go.`);
    if (symbol.name === 'init') throw blocked(`${place}, so \`init\` would run in builds that it is not in now.`);
    const twin = relocation
      .variantsOf(symbol)
      .find((each) => each !== symbol && canHold([...termsOf(each), ...parcel.terms]));
    if (twin) throw refusal('conflict', `${place}, and ${twin.path} has its own \`${symbol.name}\`.`);
  }
  for (const { start, name, target } of sitesOf(relocation, parcel)) {
    if (target && !implies(parcel.terms, old, ...relocation.variantsOf(target).map(termsOf)))
      throw blocked(
        `${place}, but ${source.placeOf(start)} uses \`${name}\`, which is built ${describe(termsOf(target))}.`,
      );
  }
  if (implies([...parcel.terms, TESTING, 'cgo'], old)) return;
  for (const { start, through, declared } of usesIn(relocation, source)) {
    const path = through[0]?.path;
    if (holds(parcel, start) && path && !declared && (!isStandard(path) || /^syscall|^log\/syslog/.test(path)))
      throw blocked(`${place}, but ${source.placeOf(start)} uses ${path}, which may differ on other platforms.`);
  }
}

/** What a test file declares is seen only by the tests in its own folder. */
function checkTestHelpers(relocation: Relocation, parcel: Parcel): void {
  const uses = relocation.declaredIn(parcel).flatMap((symbol) => usersOf(relocation, symbol));
  for (const { path, start, name, target } of [...sitesOf(relocation, parcel), ...uses]) {
    if (!target || !relocation.termsAt(target.path, target.nameStart).includes(TESTING)) continue;
    const [user, home] = [relocation.packageAt(path, start), relocation.homeOf(target)];
    if (!isSamePackage({ ...user, name: home.name }, home))
      throw blocked(
        `${relocation.sourceOf(path).placeOf(start)} uses \`${name}\`, which would be in a test file of another folder.`,
      );
  }
}
