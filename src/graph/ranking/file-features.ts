// What speaks for one file, and so for every symbol in it.
import { languageNamed } from '../../languages/registry.ts';
import { directoryOf } from '../../model/paths.ts';
import { wordsOf } from '../../model/words.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import { fileIdOf } from '../../store/schema.ts';
import { segmentsOf } from './direct-evidence.ts';
import type { Evidence } from './evidence.ts';
import type { NameOverlap } from './name-overlap.ts';
import { softCap, Tally } from './tally.ts';

type Feature = (file: IndexedFile) => number | boolean;

const SIDE_FOLDER =
  /(^|\/)_?(examples?|samples?|demos?|docs?|tutorials?|galleries|bench(es|marks?)?|scripts?|vendor(ed)?|third_party|extern(als?)?|fixtures?|dist|generated)\//i;
const GENERATED = /\.pb\.\w+$|_pb2\.py$|[._](generated|gen|min)\.\w+$|\.d\.ts$|\.pyi$/;

export function fileFeatures(evidence: Evidence, overlap: NameOverlap): Record<string, Feature> {
  const { index, terms, direct, history, isProductionFile, isProductionPath } = evidence;
  const plain =
    (tally: Tally): Feature =>
    ({ id }) =>
      tally.of(id);
  const relative = (tally: Tally): Feature => plain(tally.relative(isProductionFile));
  const relativeByPath = (tally: Tally<string>, power = 1): Feature => {
    const scaled = tally.relative(isProductionPath);
    return ({ path }) => scaled.of(path) ** power;
  };
  const pathOf = (id: number): string => index.catalog.byId.get(id)?.path ?? '';
  const nameOf = ({ path }: IndexedFile): string => segmentsOf(path).at(-1) ?? '';
  const folderOf = ({ path }: IndexedFile): string => segmentsOf(path).at(-2) ?? '';

  const [testFiles, testedNames] = [new Tally<string>(), new Tally<string>()];
  for (const key of evidence.tests.top(15)) testFiles.add(pathOf(fileIdOf(key)), evidence.tests.of(key) ** 2);
  for (const [path, score] of testFiles) testedNames.add(subjectOf(path), score);
  testedNames.normalised();
  const [folders, bestFiles] = [new Tally<string>(), new Tally<string>()];
  const text = terms.files.text.relative(isProductionFile);
  for (const id of text.top(10, isProductionFile)) {
    folders.add(directoryOf(pathOf(id)), text.of(id) ** 2);
    bestFiles.add(pathOf(id), text.of(id) ** 4);
  }
  folders.normalised();
  const [defines, messages] = [byFile(direct.named, 'add'), byFile(direct.messages, 'raise')];
  const [quoted, cited] = [byFile(direct.quoted, 'add'), history.cited(evidence.task.tickets)];
  return {
    fileText: plain(text),
    fileTitle: relative(terms.files.title),
    fileTextRank: plain(text.ranked(isProductionFile)),
    fileCoverage: relative(terms.fileCoverage),
    fileNames: relative(terms.fileNames),
    fileTitlePairs: relative(byFile(direct.titlePairs, 'raise')),
    fileNameInTitle: (file) => overlap.strength(nameOf(file), 'title'),
    fileNameInText: (file) => overlap.strength(nameOf(file), 'text'),
    folderInTitle: (file) => overlap.strength(folderOf(file), 'title'),
    folderInText: (file) => overlap.strength(folderOf(file), 'text'),
    pathInTitle: ({ path }) => overlap.mass(path, 'title'),
    pathInText: ({ path }) => overlap.mass(path, 'text'),
    folderShareInText: ({ path }) => overlap.share(directoryOf(path), 'text'),
    folderMatches: ({ path }) => folders.of(directoryOf(path)),
    pathNamed: plain(direct.pathNamed),
    moduleNamed: plain(direct.moduleNamed),
    pathFramed: plain(direct.pathFramed),
    defines: ({ id }) => softCap(defines.of(id) / 2),
    definesInProse: plain(byFile(direct.namedInProse, 'raise')),
    definesInherited: plain(byFile(evidence.inherited, 'raise')),
    fileBestIdentifiers: relative(byFile(direct.identifiers, 'raise')),
    fileMessage: ({ id }) => softCap(messages.of(id) / 15),
    fileQuoted: ({ id }) => softCap(quoted.of(id)),
    fileUsedByTests: relative(byFile(evidence.usedByTests, 'add')),
    fileUsedByNamed: relative(byFile(evidence.usedByNamed, 'add')),
    testedByName: ({ path }) => testedNames.of(subjectOf(path)),
    similarCommits: relativeByPath(evidence.similarCommits, 0.5),
    describedByCommits: relativeByPath(history.described(terms.terms)),
    citedCommits: ({ path }) => Math.min(1, 2 * cited.of(path)),
    changedWithTests: relativeByPath(history.changedWith(testFiles, 6), 0.5),
    changedWithMatch: relativeByPath(history.changedWith(bestFiles, 4), 0.5),
    priorRecentChurn: ({ path }) => Math.log(1 + 4 * history.recentChurn.of(path)) / 2,
    priorLines: ({ lines }) => Math.log(1 + lines) / 6,
    isInTestFolder: ({ isTest }) => isTest,
    isTestFile: ({ path, language }) => languageNamed(language ?? '')?.testPaths?.test(path) ?? false,
    isAside: ({ path }) => SIDE_FOLDER.test(path) || GENERATED.test(path),
  };
}

function byFile(symbols: Tally, combine: 'add' | 'raise'): Tally {
  const files = new Tally();
  for (const [key, score] of symbols) files[combine](fileIdOf(key), score);
  return files;
}

/** What a file and its test file have in common: `cart.ts`, `cart.test.ts` and `test_cart.py` are all `cart`. */
function subjectOf(path: string): string {
  const words = segmentsOf(path).map((segment) =>
    wordsOf(segment)
      .filter((word) => !/^(tests?|spec)$/.test(word))
      .join(' '),
  );
  return words.findLast((each) => each !== '') ?? '';
}
