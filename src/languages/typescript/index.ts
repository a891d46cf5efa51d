import type { Extractor, Language } from '../../model/language.ts';
import { RULES } from './rules/rules.ts';

const FAMILY = {
  corpus: 'code',
  depth: 'linked',
  packageManifests: ['package.json'],
  packages: 'manifest',
  isStructural: true,
  hasNativeParser: true,
  testPaths: /[.-](?:test|spec|e2e|cy|test-d)\.[cm]?[jt]sx?$|(?:^|\/)tests?\.[cm]?[jt]sx?$/,
  rules: RULES,
} as const;

async function loadExtractor(): Promise<Extractor> {
  return (await import('./extract/extract.ts')).extract;
}

export const TYPESCRIPT_FAMILY: readonly Language[] = [
  {
    ...FAMILY,
    name: 'typescript',
    extensions: ['.ts', '.tsx', '.mts', '.cts'],
    loadExtractor,
  },
  {
    ...FAMILY,
    name: 'javascript',
    extensions: ['.js', '.jsx', '.mjs', '.cjs'],
    interpreters: /\b(?:node|nodejs|bun|deno|zx|tsx|ts-node)\b/,
    loadExtractor,
  },
  {
    ...FAMILY,
    name: 'vue',
    extensions: ['.vue'],
    loadExtractor: async () => (await import('./components/vue.ts')).extractVue,
  },
  {
    ...FAMILY,
    name: 'svelte',
    extensions: ['.svelte'],
    loadExtractor: async () => (await import('./components/svelte.ts')).extractSvelte,
  },
  {
    ...FAMILY,
    name: 'astro',
    extensions: ['.astro'],
    loadExtractor: async () => (await import('./components/astro.ts')).extractAstro,
  },
];
