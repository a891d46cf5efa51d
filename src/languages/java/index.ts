import type { Language } from '../../model/language.ts';
import { BUILD_FILES } from './rules/build-modules.ts';
import { javaRules } from './rules/index.ts';
import { GRAMMAR } from './vocabulary.ts';

export const java: Language = {
  name: 'java',
  corpus: 'code',
  depth: 'linked',
  extensions: ['.java'],
  interpreters: /\b(java|jbang)\b/,
  packageManifests: BUILD_FILES,
  testHeading: /@[\w.]*(Test|Theory)|\btest\w*$/,
  testPaths: /(^|\/)src\/(\w+Test|testFixtures|it)\/|(^|\/)Test[A-Z]\w*\.java$|[a-z\d](Tests?|TestCase|IT)\.java$/,
  privateScope: 'file',
  callsInto: ['kotlin', 'scala'],
  grammars: [GRAMMAR],
  rules: javaRules,
  loadExtractor: async () => (await import('./extract/file.ts')).loadExtractor(),
};
