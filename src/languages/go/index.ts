import type { Language } from '../../model/language.ts';
import { GRAMMAR } from './encoding.ts';
import { rules } from './rules/index.ts';

export const go: Language = {
  name: 'go',
  corpus: 'code',
  depth: 'linked',
  privateScope: 'folder',
  extensions: ['.go'],
  packageManifests: ['go.mod'],
  testPaths: /_test\.go$/,
  grammars: [GRAMMAR],
  rules,
  loadExtractor: async () => (await import('./extract/index.ts')).loadGoExtractor(),
};
