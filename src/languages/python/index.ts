import type { Language } from '../../model/language.ts';
import { MANIFESTS } from './modules/manifests.ts';
import { pythonRules } from './rules/index.ts';

const GRAMMAR = '@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm';

export const python: Language = {
  name: 'python',
  corpus: 'code',
  depth: 'linked',
  extensions: ['.py', '.pyi', '.pyw'],
  interpreters: /[/\s!](python|pypy)[\d.]*w?(\s|$)|\buv run\b/,
  packageManifests: MANIFESTS,
  isStructural: true,
  testHeading: /\bdef\s+(test\w*|runTest)$/,
  testPaths: /(^|\/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$/,
  grammars: [GRAMMAR],
  rules: pythonRules,
  loadExtractor: async () => (await import('./extract/extractor.ts')).loadExtractor(GRAMMAR),
};
