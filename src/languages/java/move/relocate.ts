// The steps that every Java move shares, once its parcels are known.
import { baseName } from '../../../model/paths.ts';
import { TEST_ROOT } from '../rules/build-modules.ts';
import { Access } from './access.ts';
import { checkClassPath, checkSealed, reportLooseEnds, updateModule } from './builds.ts';
import { detach } from './nested.ts';
import { rootOf } from './packages.ts';
import type { Relocation } from './relocation.ts';
import { requalify } from './requalify.ts';

export function relocate(relocation: Relocation): void {
  const { context } = relocation;
  const emptied = emptiedPackages(relocation);
  requalify(relocation, emptied);
  const directives = new Set<string>();
  for (const parcel of relocation.parcels.values()) {
    for (const type of parcel.types) if (type.parent) detach(relocation, parcel, type);
    checkSealed(relocation, parcel);
    checkClassPath(relocation, parcel);
    if (parcel.package === relocation.oldPackageOf(parcel.path)) continue;
    updateModule(relocation, parcel, emptied, directives);
    reportLooseEnds(relocation, parcel);
  }
  new Access(relocation).widen();
  for (const type of relocation.renamed) {
    const [old, name] = [relocation.oldNameOf(type), relocation.newNameOf(type)];
    if (!old.includes('.')) continue;
    context.retire(old, name);
    if (type.parent)
      context.retire(
        old.replace(type.qualifiedName, () => type.qualifiedName.replaceAll('.', '$')),
        name,
      );
    const service = context.after.filesNamed(old).find((path) => path.includes('META-INF/services/'));
    if (service) context.leave(`Rename ${service} to ${name}.`);
  }
}

/** A wildcard import of a package with no class is an error. Tests that stay do not count for other code. */
function emptiedPackages(relocation: Relocation): Map<string, string> {
  const { files, before, links } = relocation.context;
  const emptied = new Map<string, string>();
  const isTest = (path: string): boolean => TEST_ROOT.test(rootOf(before, path));
  for (const parcel of relocation.parcels.values()) {
    const old = relocation.oldPackageOf(parcel.path);
    if (old === parcel.package || old === '' || emptied.has(old)) continue;
    const keepsClass = (path: string): boolean =>
      baseName(path) !== 'package-info.java' &&
      relocation.oldPackageOf(path) === old &&
      (isTest(parcel.path) || !isTest(path)) &&
      links.declaredIn(path).some(({ nameStart }) => relocation.packageAt(path, nameStart) === old);
    if (!files.some(keepsClass)) emptied.set(old, parcel.package);
  }
  return emptied;
}
