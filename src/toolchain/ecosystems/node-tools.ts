// JavaScript's test runners, linters, formatters and type checkers.
import { byPath, type Recipe, type Report } from '../ecosystem.ts';

export interface NodeTool extends Pick<Recipe, 'select' | 'whole' | 'report'> {
  tool: string;
  /** How a script starts it. */
  command: string[];
  /** The package that provides it, unless the runtime does. */
  dependency?: string;
  config?: RegExp;
  /** The arguments for each task that it can do. */
  tasks: Partial<Record<Recipe['task'], string[]>>;
}

const VITEST_REPORT: Report = {
  flags: (path) => ['--reporter=default', '--reporter=junit', `--outputFile.junit=${path}`],
};

/** In order of preference. */
export const NODE_TOOLS: NodeTool[] = [
  {
    tool: 'vitest',
    command: ['vitest'],
    dependency: 'vitest',
    config: /^vitest\.(config|workspace)\./,
    tasks: { test: ['run'] },
    select: byPath('-t'),
    report: VITEST_REPORT,
  },
  {
    tool: 'jest',
    command: ['jest'],
    dependency: 'jest',
    config: /^jest\.config\./,
    tasks: { test: [] },
    // Jest reads a path as a regular expression unless told otherwise, and then takes no folders.
    select: ({ files, filter }) => [
      ...(filter === undefined ? [] : ['-t', filter]),
      ...(files.length > 0 && files.every((file) => /\.[cm]?[jt]sx?$/.test(file)) ? ['--runTestsByPath'] : []),
      ...files,
    ],
    report: { flags: (path) => ['--json', `--outputFile=${path}`] },
  },
  {
    tool: 'mocha',
    command: ['mocha'],
    dependency: 'mocha',
    config: /^\.mocharc\./,
    tasks: { test: [] },
    select: byPath('--grep'),
  },
  {
    tool: 'ava',
    command: ['ava'],
    dependency: 'ava',
    tasks: { test: [] },
    // AVA matches whole titles, with wildcards.
    select: ({ files, filter }) =>
      byPath('--match')({ files, filter: filter === undefined || filter.includes('*') ? filter : `*${filter}*` }),
  },
  {
    tool: 'playwright',
    command: ['playwright', 'test'],
    dependency: '@playwright/test',
    tasks: { test: [] },
    select: byPath('--grep'),
  },
  {
    tool: 'bun',
    command: ['bun', 'test'],
    tasks: { test: [] },
    // Without `./`, Bun takes a path as a part of a name.
    select: ({ files, filter }) => byPath('-t')({ filter, files: files.map((file) => `./${file}`) }),
  },
  {
    tool: 'node:test',
    command: ['node', '--test'],
    tasks: { test: [] },
    select: ({ files, filter }) => [...(filter === undefined ? [] : [`--test-name-pattern=${filter}`]), ...files],
  },
  {
    tool: 'biome',
    command: ['biome'],
    dependency: '@biomejs/biome',
    config: /^biome\.jsonc?$/,
    tasks: { lint: ['lint'], 'lint:fix': ['lint', '--write'], format: ['format'], 'format:fix': ['format', '--write'] },
    select: byPath(),
    whole: ['.'],
  },
  {
    tool: 'eslint',
    command: ['eslint'],
    dependency: 'eslint',
    config: /^(eslint\.config\.|\.eslintrc)/,
    tasks: { lint: [], 'lint:fix': ['--fix'] },
    select: byPath(),
    whole: ['.'],
  },
  {
    tool: 'oxlint',
    command: ['oxlint'],
    dependency: 'oxlint',
    config: /^\.oxlintrc/,
    tasks: { lint: [], 'lint:fix': ['--fix'] },
    select: byPath(),
  },
  {
    tool: 'xo',
    command: ['xo'],
    dependency: 'xo',
    tasks: { lint: [], 'lint:fix': ['--fix'] },
    select: byPath(),
    report: { flags: () => ['--reporter=stylish'] },
  },
  {
    tool: 'prettier',
    command: ['prettier'],
    dependency: 'prettier',
    config: /^(prettier\.config\.|\.prettierrc)/,
    tasks: { format: ['--check'], 'format:fix': ['--write'] },
    select: byPath(),
    whole: ['.'],
  },
  { tool: 'vue-tsc', command: ['vue-tsc'], dependency: 'vue-tsc', tasks: { typecheck: ['--noEmit'] } },
  { tool: 'svelte-check', command: ['svelte-check'], dependency: 'svelte-check', tasks: { typecheck: [] } },
  {
    tool: 'tsc',
    command: ['tsc'],
    dependency: 'typescript',
    config: /^tsconfig\.json$/,
    tasks: { typecheck: ['--noEmit'] },
  },
];
