import type { Sources } from '../../model/compiling.ts';
import type { LanguageServer } from '../../model/language-server.ts';
import { ancestorsOf, baseName } from '../../model/paths.ts';

const CPP = ['.cc', '.cpp', '.cxx', '.c++', '.hh', '.hpp', '.hxx', '.h++', '.ipp', '.tpp', '.inl', '.tcc'];
const MAX_INCLUDE_FOLDERS = 200;

export const clangd: LanguageServer = {
  name: 'clangd',
  languageIds: { '.c': 'c', '.h': 'c', ...Object.fromEntries(CPP.map((extension) => [extension, 'cpp'])) },
  command: ['clangd'],
  otherNames: Array.from({ length: 20 }, (_, age) => `clangd-${33 - age}`),
  probe: ['--version'],
  install: "install clangd (it is in LLVM's releases and most package managers) and put it on PATH",
  launch: ({ sources, paths, isTrusted }) => ({
    args: [
      // The background index would be written into the repository.
      '--background-index=false',
      `--enable-config=${isTrusted}`,
      '--clang-tidy=false',
      '--pch-storage=memory',
      '--use-dirty-headers',
      '--limit-references=0',
      '--rename-file-limit=0',
      '--log=error',
    ],
    initializationOptions: { fallbackFlags: includeFolders(sources, paths).map((folder) => `-I${folder}`) },
    limits: ['Without a compile_commands.json, include paths and macros are guessed.'],
  }),
  layout: includeFolders,
  watches: ['compile_commands.json', 'compile_flags.txt', 'build/compile_commands.json'],
  hasNoIndex: true,
  opensFirst: /\.(h|hh|hpp|hxx|h\+\+|ipp|tpp|inl|tcc)$/i,
  // It finds an unwritten header only if that happens to be open before its includer is parsed.
  needsFilesOnDisk: true,
  // For a word that it cannot resolve, it offers any declaration that is spelt alike. Hovers come only from the parse.
  certainty: (hover) => (hover === '' ? 'guess' : 'full'),
};

/** For files that no compilation database covers. */
function includeFolders(sources: Sources, paths: readonly string[]): string[] {
  const folders = new Set(paths.flatMap(ancestorsOf));
  const usual = [...folders].filter((folder) => /^(include|inc|src|lib)$/i.test(baseName(folder)));
  const nearestFirst = usual.sort((a, b) => a.split('/').length - b.split('/').length);
  return ['', ...nearestFirst.slice(0, MAX_INCLUDE_FOLDERS)].map((folder) => sources.onDisk(folder));
}
