import { Meaning } from '../../../model/expression.ts';
import type { Choice, Entity, Linker, LinkRules, Match } from '../../../model/linking.ts';
import { baseName } from '../../../model/paths.ts';
import { PRELUDE } from '../prelude/index.ts';
import { RustFlag, SHARED_SCOPE } from '../vocabulary.ts';
import { MANIFEST } from './cargo.ts';
import { parentOf, withoutTwins } from './entities.ts';
import { crateRoots } from './module-tree.ts';
import { lookupName } from './names.ts';
import { resolveOperation } from './operations.ts';

export const rules: LinkRules = {
  family: 'rust',
  prelude: { path: '<rust>/prelude.rs', source: PRELUDE },
  undeclaredNames: 'unproven',
  externalResults: 'unknown',
  inheritance: 'shallowest',
  extensionMembers: true,
  isManifest: (path) => baseName(path) === MANIFEST,
  // Paths are resolved a segment at a time, so the extractor makes no Module nodes.
  resolveModule: () => ({ kind: 'unresolved' }),
  sharedScope: () => SHARED_SCOPE,
  lookupName,
  custom: resolveOperation,
  choose,
  clashes,
};

/** A shared name is only a spelling: two types called `Error` may each have a `new`, and two traits a `len`. */
function clashes(one: Entity, other: Entity, linker: Linker): boolean {
  if (one.declaration.name !== other.declaration.name) return false;
  const both = [one, other];
  if (one.declaration.kind === 'Macro')
    return (
      both.every(({ declaration }) => declaration.flags & RustFlag.MacroExport) &&
      crateRoots(linker, one.file).some((root) => crateRoots(linker, other.file).includes(root))
    );
  if (parentOf(linker, one) === parentOf(linker, other)) return true;
  const [first, second] = both.map((member) => {
    const { owner, interfaces = [] } = linker.inspect(member);
    const type = owner === undefined || interfaces.length > 0 ? undefined : linker.evaluate(member.file, owner);
    return type?.kind === 'object' ? type.entity : undefined;
  });
  return first !== undefined && first === second;
}

/** Twins in one file are one symbol. Alternatives in different files are not, and neither is chosen. */
function choose({ matches, role }: Choice): readonly Match[] {
  const distinct = withoutTwins(matches);
  if (distinct.every(({ entity }) => entity.file.isPrelude)) return distinct.slice(0, 1);
  if (role !== 'import') return distinct;
  // An import of a trait also brings its derive macro, which is a function of another name.
  const types = distinct.filter(({ entity }) => entity.declaration.meaning & Meaning.Type);
  const isWithDerive =
    types.length === 1 &&
    distinct.every(({ entity }) => {
      return entity === types[0]?.entity || entity.declaration.name !== types[0]?.entity.declaration.name;
    });
  return isWithDerive ? types : distinct;
}
