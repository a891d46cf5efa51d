// Every file is indexed whatever its build tags, so a package may declare a name once per platform.
import type { Evidence } from '../../../model/binding.ts';
import { type Entity, type LinkedFile, type Linker, type Lookup, MISSING } from '../../../model/linking.ts';
import { foundIn } from '../../../model/lookups.ts';
import { baseName } from '../../../model/paths.ts';
import { BUILD_ATTRIBUTE } from '../encoding.ts';
import { type Constraint, constraintOf, tagsInFileName } from './build-constraints.ts';

export const AMBIGUOUS: Lookup = { status: 'unknown', evidence: 'ambiguous' };

interface Build {
  constraint: Constraint;
  isTest: boolean;
  /** Built only when it is named on the command line, as generators are. */
  isIgnored: boolean;
}

// A file's attributes are part of every answer that holds one of its entities, so none need be asked for.
const builds = new WeakMap<LinkedFile, Build>();

// A constant in `syscall` has dozens of variants, and each asks for the first.
const firsts = new WeakMap<readonly Entity[], Entity>();

export function isTestFile(path: string): boolean {
  return path.endsWith('_test.go');
}

export function isIgnored(name: string, constraint: string): boolean {
  return /^[._]/.test(name) || /(?<![!\w.])ignore(?![\w.])/.test(constraint);
}

export function buildOf(file: LinkedFile): Build {
  let build = builds.get(file);
  if (!build) {
    const name = baseName(file.path);
    const written = file.facts.attributes[BUILD_ATTRIBUTE];
    build = {
      constraint: constraintOf([...(written === undefined ? [] : [written]), ...tagsInFileName(name)].join(' && ')),
      isTest: isTestFile(name),
      isIgnored: isIgnored(name, written ?? ''),
    };
    builds.set(file, build);
  }
  return build;
}

export function isPortable(file: LinkedFile): boolean {
  return buildOf(file).constraint.text === '';
}

/**
 * The namesake that is built together with `from`. If several can be, on different platforms, the site
 * is a use of each, and the one for the most common platform stands for them all: see `firstVariant`.
 */
export function chooseVariant(namesakes: readonly Entity[], from: LinkedFile): Entity | 'ambiguous' | undefined {
  const viewer = buildOf(from);
  let best: Entity | undefined;
  let bestRank = Number.POSITIVE_INFINITY;
  let isDuplicate = false;
  for (const entity of namesakes) {
    if (entity.file === from) return entity;
    const { constraint, isIgnored } = buildOf(entity.file);
    if (isIgnored && !viewer.isIgnored) continue;
    const rank = viewer.constraint.rankWith(constraint);
    if (rank < bestRank) [best, bestRank, isDuplicate] = [entity, rank, false];
    else if (best && rank === bestRank && !areVariants(best, entity)) isDuplicate = true;
  }
  return isDuplicate ? 'ambiguous' : best;
}

/** A package-level name, as `from` sees it. */
export function packageMember(
  linker: Linker,
  scope: string,
  name: string,
  from: LinkedFile,
  evidence: Evidence,
): Lookup {
  const namesakes = linker.shared(scope, name);
  if (namesakes.length === 0) return MISSING;
  const visible = buildOf(from).isTest ? namesakes : namesakes.filter(({ file }) => !buildOf(file).isTest);
  const chosen = chooseVariant(visible, from);
  if (chosen === undefined) return MISSING;
  return chosen === 'ambiguous' ? AMBIGUOUS : foundIn(chosen, chosen.file === from ? 'scope' : evidence);
}

/** Namesakes under different constraints. Under the same one they clash, or are parts of separate programs. */
function areVariants(a: Entity, b: Entity): boolean {
  const [first, second] = [buildOf(a.file), buildOf(b.file)];
  const texts = [first.constraint.text, second.constraint.text];
  return !first.isIgnored && !second.isIgnored && texts[0] !== texts[1] && !texts.includes('');
}

/** The variant that all the others of `entity` declare themselves to be spellings of. Missing for that one itself. */
export function firstVariant(linker: Linker, entity: Entity): Lookup {
  if (isPortable(entity.file)) return MISSING;
  const namesakes = namesakesOf(linker, entity);
  const first = firsts.get(namesakes) ?? mostCommon(namesakes) ?? entity;
  firsts.set(namesakes, first);
  return areVariants(entity, first) ? foundIn(first, 'package') : MISSING;
}

function mostCommon(namesakes: readonly Entity[]): Entity | undefined {
  const always = constraintOf('');
  const rankOf = ({ file }: Entity): number => always.rankWith(buildOf(file).constraint);
  return namesakes
    .filter(({ file }) => !isPortable(file) && !buildOf(file).isIgnored)
    .reduce<Entity | undefined>((best, each) => (best && rankOf(best) <= rankOf(each) ? best : each), undefined);
}

function namesakesOf(linker: Linker, { file, declaration }: Entity): readonly Entity[] {
  const scope = file.sharedScope ?? '';
  if (declaration.sharedAs !== undefined) return linker.shared(scope, declaration.sharedAs);
  const holders = linker.shared(scope, linker.entity(file, declaration.parent).declaration.name);
  return holders.flatMap((holder) => linker.childrenNamed(holder, declaration.name));
}
