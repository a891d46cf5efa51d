// The classes of a package, and what to make of one that no Java file of the project declares.
import type { Evidence } from '../../../model/binding.ts';
import { Meaning } from '../../../model/expression.ts';
import { type LinkedFile, type Linker, type Lookup, MISSING } from '../../../model/linking.ts';
import { foundIn } from '../../../model/lookups.ts';
import { directoryOf } from '../../../model/paths.ts';
import { SKETCHED_LIBRARIES } from '../prelude/libraries.ts';
import { BUILT_IN } from '../vocabulary.ts';
import { visibleFrom } from './build-modules.ts';
import { AMBIGUOUS, type Foreign, type Outside, sketchedType } from './values.ts';

const PLATFORM = /^java(\.|$)/;
/** Packages under these belong to many unrelated projects. */
const SHARED_DOMAIN = /^((org\.(apache|eclipse|jboss|codehaus)|(com|io)\.(google|github|gitlab))\.)/;
const OTHER_JVM_LANGUAGES = ['kotlin', 'scala', 'groovy'];
const OTHER_JVM_FILE = /\.(kt|scala|groovy)$/;

export function isPlatform(packageName: string): boolean {
  return PLATFORM.test(packageName);
}

export function isCapitalized(name: string): boolean {
  return /^[_$]*\p{Lu}/u.test(name);
}

/** Where a name that we cannot find may be a variable or a type, convention tells `Name` from `NAME` and `name`. */
export function isTypeName(name: string, meaning: number): boolean {
  return (
    Boolean(meaning & Meaning.Type) && (!(meaning & Meaning.Value) || (isCapitalized(name) && /\p{Ll}/u.test(name)))
  );
}

/** A class that the project or the prelude declares. */
export function declaredType(
  linker: Linker,
  from: LinkedFile,
  packageName: string,
  name: string,
  evidence: Evidence,
): Lookup {
  const declared =
    from.isPrelude || (name.startsWith(BUILT_IN) && isPlatform(packageName)) ? [] : linker.shared(packageName, name);
  const [first, second] = declared.length === 0 ? declared : visibleFrom(linker.project, from, declared);
  if (first) return second ? AMBIGUOUS : foundIn(first, evidence);
  const sketched =
    isPlatform(packageName) || SKETCHED_LIBRARIES.test(packageName)
      ? sketchedType(linker, packageName, name)
      : undefined;
  return sketched ? foundIn(sketched, evidence) : MISSING;
}

export function packageMember(
  linker: Linker,
  from: LinkedFile,
  packageName: string,
  name: string,
  meaning: number,
): Lookup {
  const found = declaredType(linker, from, packageName, name, 'import');
  if (found.status !== 'missing') return found;
  const qualified = `${packageName}.${name}`;
  if (!isCapitalized(name)) {
    if (meaning & Meaning.Namespace) return { status: 'value', value: { kind: 'scope', name: qualified } };
    // What looked like a package was a variable that we cannot see.
    if (meaning & Meaning.Value) return { status: 'unknown', evidence: 'unknown_receiver' };
  }
  if (isPlatform(packageName)) return foreignType(qualified, 'builtin');
  return foreignType(qualified, mayBeOurs(linker, from, packageName, name) ? 'unresolved_import' : 'dependency');
}

/** Generated classes and those of other JVM languages belong to the project without being in a Java file. */
function mayBeOurs(linker: Linker, from: LinkedFile, packageName: string, name: string): boolean {
  const organization = organizationOf(from.sharedScope ?? '');
  if (organization !== '' && organizationOf(packageName) === organization) return true;
  const folders = `/${packageName.replaceAll('.', '/')}`;
  return ['kt', 'scala', 'groovy', 'java'].some((extension) =>
    linker.project.filesNamed(`${name}.${extension}`).some((path) => `/${directoryOf(path)}`.endsWith(folders)),
  );
}

function organizationOf(packageName: string): string {
  const isDomain = /^(com|org|net|edu|gov|dev|[a-z]{2})\./.test(packageName);
  return packageName.split('.', SHARED_DOMAIN.test(packageName) ? 3 : isDomain ? 2 : 1).join('.');
}

/** Whether the file's own package may hold this class although no parsed Java file declares it. */
export function mayBeInOwnPackage({ project }: Linker, from: LinkedFile, name: string): boolean {
  const directory = directoryOf(from.path);
  const isMixed = project.remember(
    `java mixed package ${directory}`,
    () =>
      project.filesIn(directory).some((path) => OTHER_JVM_FILE.test(path)) ||
      OTHER_JVM_LANGUAGES.some((language) => {
        const twin = directory.replace(/(^|\/)(src\/\w+)\/java(?=\/|$)/, `$1$2/${language}`);
        return twin !== directory && project.filesIn(twin).length > 0;
      }),
  );
  return isMixed || project.hasFile(directory === '' ? `${name}.java` : `${directory}/${name}.java`);
}

export function foreignType(name: string, evidence: Evidence): Outside {
  const isExternal = evidence === 'builtin' || evidence === 'dependency' || evidence === 'external_type';
  const value: Foreign = isExternal
    ? { kind: 'external', side: 'static', evidence, name, isClosed: isPlatform(name) }
    : { kind: 'unknown', name, isClosed: false };
  return { status: isExternal ? 'external' : 'unknown', evidence, value };
}
