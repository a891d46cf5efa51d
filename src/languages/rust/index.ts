import type { Language } from '../../model/language.ts';
import { GRAMMAR } from './grammar.ts';
import { MANIFEST } from './rules/cargo.ts';
import { rules } from './rules/index.ts';

export const rust: Language = {
  name: 'rust',
  corpus: 'code',
  depth: 'linked',
  extensions: ['.rs'],
  interpreters: /\b(?:rust-script|cargo)\b/,
  packageManifests: [MANIFEST],
  packages: 'manifest',
  testHeading: /#\[\s*(cfg_attr\([^\]]*,\s*)?(\w+::)*(\w*test\w*|bench|quickcheck)\b/,
  testPaths: /(?:^|\/)benches\/|(?:^|[/_])tests?\.rs$/,
  grammars: [GRAMMAR],
  rules,
  loadExtractor: async () => (await import('./extract/extractor.ts')).loadExtractor(),
};
