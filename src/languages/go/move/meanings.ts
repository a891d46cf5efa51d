// What each free name of a file stands for: an import, a member of a package, or neither.
import { isTypeKind } from '../../../model/facts.ts';
import type { Declared } from '../../../model/moving.ts';
import { directoryOf } from '../../../model/paths.ts';
import { isExported } from '../encoding.ts';
import { likelyName } from '../extract/imports.ts';
import type { Relocation } from './relocation.ts';
import type { FreeName, Import, Source } from './source.ts';

export interface Use extends FreeName {
  /** The imports that it may come through. More than one if only their packages could tell. */
  through: Import[];
  /** The project's declaration that it names, alone or with its member. */
  declared: Declared | undefined;
  /** Set for a key that may be a field or `declared`. */
  isDoubtful?: boolean;
}

/** The name that the import gives its package in the file. */
export function localName(
  { before }: Relocation,
  from: string,
  { path, alias }: Pick<Import, 'path' | 'alias'>,
): string {
  return alias ?? before.imported(path, directoryOf(from))?.name ?? likelyName(path);
}

export function usesIn(relocation: Relocation, source: Source): Use[] {
  const { before, context } = relocation;
  const scope = relocation.scopeOf(before.packageOf(source.path));
  const named = new Map(source.imports.map((each) => [localName(relocation, source.path, each), each]));
  const packages = new Map(source.imports.map((each) => [each, before.imported(each.path, directoryOf(source.path))]));
  const memberOf = (through: Import, name = ''): Declared | undefined => {
    const home = packages.get(through);
    return home && relocation.scopeOf(home).get(name)?.[0];
  };
  const dotted = source.imports.filter(({ alias }) => alias === '.');
  const qualifiers = new Set(source.freeNames.flatMap(({ name, member }) => (member ? name : [])));
  // Go rejects an unused import, so one that seems unused has a name that its path does not suggest.
  const misnamed = [...named].flatMap(([name, each]) =>
    each.alias || qualifiers.has(name) || each.path === 'C' ? [] : each,
  );

  const meaningOf = (free: FreeName): Use => {
    const { name, member } = free;
    const qualifier = member && named.get(name);
    if (qualifier) return { ...free, through: [qualifier], declared: memberOf(qualifier, member.text) };
    const [own] = scope.get(name) ?? [];
    if (own) return { ...free, through: [], declared: own };
    const provider = isExported(name) ? dotted.find((each) => memberOf(each, name)) : undefined;
    if (provider) return { ...free, through: [provider], declared: memberOf(provider, name) };
    const outside = isExported(name) ? dotted.filter((each) => !packages.get(each)) : [];
    if (outside.length > 0 || !member) return { ...free, through: outside, declared: undefined };
    const alike = misnamed.filter(({ path }) => path.toLowerCase().replace(/\W/g, '').includes(name.toLowerCase()));
    return { ...free, through: alike.length === 1 ? alike : misnamed, declared: undefined };
  };

  return source.freeNames.flatMap((free) => {
    const use = meaningOf(free);
    if (!free.isKey) return use;
    // Neither a type nor a function can be a map's key.
    if (!use.declared || isTypeKind(use.declared.kind) || use.declared.kind === 'Function') return [];
    const site = context.links.sitesIn(source.path).find(({ start }) => start === free.start);
    if (site?.status === 'unproven') return { ...use, isDoubtful: true };
    return site?.target && !site.target.parent ? use : [];
  });
}
