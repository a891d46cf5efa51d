// Which files a file sees through its includes. The closure is worked out once per file, as a bit
// set, so that checking a name's declarations against it costs one look each.
import { append, getOrAdd } from '../../../model/collections.ts';
import type { LinkedFile, Linker, Survey } from '../../../model/linking.ts';
import { baseName, directoryOf, extensionOf } from '../../../model/paths.ts';
import { CERTAIN_INCLUDES, INCLUDES, isSourceExtension, PROJECT_SCOPE, SharedName } from '../terms.ts';
import { includedFiles } from './includes.ts';

/** Enough includers of a header to learn what its users have in common. */
const MAX_CONTEXTS = 4;

export function isSource(path: string): boolean {
  return isSourceExtension(extensionOf(path));
}

/** Numbers files as they are met, and notes whose closures are done. Neither affects any answer. */
interface Ledger {
  numbers: Map<string, number>;
  finished: Set<string>;
}

export class Closure {
  /** Source files that are included like headers. */
  readonly sources = new Set<string>();
  private bits = new Uint32Array(0);

  constructor(private readonly numbers: Map<string, number>) {}

  has(path: string): boolean {
    const number = this.numbers.get(path);
    return number !== undefined && ((this.bits[number >> 5] ?? 0) & (1 << (number & 31))) !== 0;
  }

  add(path: string): void {
    const number = getOrAdd(this.numbers, path, () => this.numbers.size);
    this.reserve((number >> 5) + 1);
    this.bits[number >> 5] = (this.bits[number >> 5] ?? 0) | (1 << (number & 31));
    if (isSource(path)) this.sources.add(path);
  }

  addAll({ bits, sources }: Closure): void {
    this.reserve(bits.length);
    for (let word = 0; word < bits.length; word++) this.bits[word] = (this.bits[word] ?? 0) | (bits[word] ?? 0);
    for (const path of sources) this.sources.add(path);
  }

  private reserve(words: number): void {
    if (words <= this.bits.length) return;
    const larger = new Uint32Array((words + 15) & ~15);
    larger.set(this.bits);
    this.bits = larger;
  }
}

/** Which includes are followed. */
interface Reach {
  name: string;
  includesOf(survey: Survey, path: string): readonly string[];
}

const POSSIBLE: Reach = { name: 'possible', includesOf: directIncludes };
const CERTAIN: Reach = { name: 'always', includesOf: certainIncludes };

/** Every file that `path` may include, directly or not. An ambiguous include counts as all that it may mean. */
export function closureOf(linker: Linker, path: string): Closure {
  return linker.survey(path, (survey) => closureBy(POSSIBLE, survey, path));
}

function closureBy(reach: Reach, survey: Survey, path: string): Closure {
  const ledger = survey.remember<Ledger>(`ledger ${reach.name}`, () => ({ numbers: new Map(), finished: new Set() }));
  const closure = new Closure(ledger.numbers);
  for (const included of reach.includesOf(survey, path)) closure.addAll(reachFrom(reach, survey, ledger, included));
  return closure;
}

function directIncludes(survey: Survey, path: string): readonly string[] {
  return survey.remember(`includes ${path}`, () => {
    const specifiers = survey.attribute(path, INCLUDES)?.split('\n') ?? [];
    return specifiers.flatMap((specifier) => includedFiles(specifier, path, (name) => survey.filesNamed(name)));
  });
}

/** Includes form cycles, so this walks, and takes a short cut only through closures that are finished. */
function reachFrom(reach: Reach, survey: Survey, ledger: Ledger, start: string): Closure {
  return survey.remember(`${reach.name} ${start}`, () => {
    const closure = new Closure(ledger.numbers);
    const pending = [start];
    for (const path of pending) {
      if (closure.has(path)) continue;
      if (ledger.finished.has(path)) {
        closure.addAll(reachFrom(reach, survey, ledger, path));
      } else {
        closure.add(path);
        for (const included of reach.includesOf(survey, path)) pending.push(included);
      }
    }
    ledger.finished.add(start);
    return closure;
  });
}

export function sees(linker: Linker, from: LinkedFile, file: LinkedFile): boolean {
  return from === file || closureOf(linker, from.path).has(file.path);
}

/** Whether `from` includes `file` under every configuration. */
export function alwaysSees(linker: Linker, from: LinkedFile, file: LinkedFile): boolean {
  if (from.path === file.path) return true;
  return linker.survey(`always\n${from.path}`, (survey) => closureBy(CERTAIN, survey, from.path)).has(file.path);
}

function certainIncludes(survey: Survey, path: string): readonly string[] {
  return survey.remember(`certain ${path}`, () => {
    const listed = survey.attribute(path, CERTAIN_INCLUDES) ?? survey.attribute(path, INCLUDES);
    const choices = (listed ? listed.split('\n') : []).map((specifier) =>
      includedFiles(specifier, path, (name) => survey.filesNamed(name)),
    );
    return choices.filter((files) => files.length === 1).flat();
  });
}

/** Files that include this one, and so supply the names that it uses without including anything for them. */
export function contextsOf(linker: Linker, file: LinkedFile): readonly LinkedFile[] {
  return linker.project.remember(`contexts ${file.path}`, () => {
    if (isSource(file.path)) {
      const includers = linker.shared(PROJECT_SCOPE, SharedName.includerOf(baseName(file.path)));
      return [...new Set(includers.map((each) => each.file))].filter(
        (each) => each !== file && sees(linker, each, file),
      );
    }
    const includers = includersIn(linker, directoryOf(file.path)).get(file.path) ?? [];
    const sourcesFirst = includers.toSorted((a, b) => Number(isSource(b)) - Number(isSource(a)));
    return sourcesFirst.slice(0, MAX_CONTEXTS).flatMap((path) => linker.file(path) ?? []);
  });
}

/** The files of a folder, by each file that they include directly. */
function includersIn(linker: Linker, directory: string): ReadonlyMap<string, string[]> {
  const paths = linker.project.filesIn(directory);
  return linker.survey(`includers in\n${directory}`, (survey) => {
    const includers = new Map<string, string[]>();
    for (const path of paths.filter((each) => /\.[ch]/i.test(each)))
      for (const included of new Set(directIncludes(survey, path))) append(includers, included, path);
    return includers;
  });
}
