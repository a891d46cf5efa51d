// Builds `dist`: the bundles, the files that they load at run time, and the notices for what they contain.
import { createHash } from 'node:crypto';
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import o200k from 'gpt-tokenizer/bpeRanks/o200k_base';
import { PROGRAM_FILE } from '../src/frontends/cli/launch.ts';
import { LANGUAGES } from '../src/languages/registry.ts';
import { assetPath, type BuildInfo, packageRoot } from '../src/model/assets.ts';
import { VOCABULARY_FILE } from '../src/tools/runtime/tokens.ts';
import { Vocabulary } from '../src/tools/runtime/vocabulary.ts';
import { toAscii } from './ascii.ts';
import { compileProgram } from './compile-program.ts';
import { noticesFor } from './notices.ts';

const root = packageRoot();
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** The folders whose code decides what an index holds. */
const ENGINE_FOLDERS = ['model', 'languages', 'link', 'store', 'indexer', 'workspace'];

const PAGE = 'src/frontends/dashboard/page';

const FILE_NAMES = { 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' };

const SHARED: BuildOptions = {
  absWorkingDir: root,
  outdir: assetPath(),
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  // Some packages' CommonJS builds load their own parts in ways that a bundler cannot follow.
  mainFields: ['module', 'main'],
  external: Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  charset: 'utf8',
  minifyWhitespace: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

/** Drops the modules of which nothing is used. Some packages fill tables as they load, which the hook has no time for. */
const NO_SIDE_EFFECTS: Plugin = {
  name: 'no-side-effects',
  setup({ onResolve, resolve }): void {
    onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) =>
      pluginData || kind === 'entry-point'
        ? undefined
        : { ...(await resolve(path, { kind, resolveDir, pluginData: true })), pluginData: false, sideEffects: false },
    );
  },
};

/** Emscripten declares a `require` of its own, which would shadow the one that its `import()` is turned into. */
const OUTER_REQUIRE: Plugin = {
  name: 'outer-require',
  setup({ onLoad }): void {
    onLoad({ filter: /web-tree-sitter\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace('var require = createRequire(import.meta.url);', ''),
    }));
  },
};

/** One function, which `launchProgram` calls. A module that is imported dynamically runs only then. */
const PROGRAM: BuildOptions = {
  entryPoints: { [basename(PROGRAM_FILE, '.js')]: 'src/frontends/cli/main.ts' },
  format: 'cjs',
  banner: {
    js: '(function(require,__filename,__dirname){const __url=require("node:url").pathToFileURL(__filename).href;',
  },
  footer: { js: '})' },
  define: { ...FILE_NAMES, 'import.meta.url': '__url' },
  supported: { 'dynamic-import': false },
  charset: 'ascii',
  plugins: [OUTER_REQUIRE],
};

const BUNDLES: BuildOptions[] = [
  { entryPoints: { sextant: 'src/frontends/cli/entry.ts' }, banner: {} },
  { entryPoints: { worker: 'src/indexer/worker.ts' }, splitting: true, chunkNames: 'chunks/[name]-[hash]' },
  { entryPoints: { listener: 'src/frontends/http/listener/main.ts' } },
  { entryPoints: { parser: 'src/indexer/parser-process.ts' } },
  { entryPoints: { reaper: 'src/workspace/processes/reaper.ts' } },
  { entryPoints: { query: 'src/graph/query/child.ts' } },
  // CommonJS, which Node starts several milliseconds sooner than a module.
  {
    entryPoints: {
      bin: 'src/frontends/cli/bin.ts',
      hook: 'src/frontends/hook/main.ts',
      'hook-check': 'src/frontends/hook/check.ts',
    },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    banner: {},
    define: FILE_NAMES,
    minify: true,
    charset: 'ascii',
    plugins: [NO_SIDE_EFFECTS],
  },
  { entryPoints: { 'hook-start': 'src/frontends/hook/start.ts' } },
  {
    entryPoints: { 'dashboard/app': `${PAGE}/main.tsx`, 'dashboard/style': `${PAGE}/style.css` },
    platform: 'browser',
    target: 'es2023',
    banner: {},
    minify: true,
  },
];

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

function copyAssets(folder: string, sources: string[]): void {
  mkdirSync(assetPath(folder), { recursive: true });
  for (const source of sources) copyFileSync(source, assetPath(folder, basename(source)));
}

function engineHash(): string {
  const hash = createHash('sha1').update(JSON.stringify([manifest.dependencies, manifest.devDependencies]));
  for (const file of ENGINE_FOLDERS.flatMap((folder) => filesUnder(join(root, 'src', folder))))
    hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

rmSync(assetPath(), { recursive: true, force: true });
const program = await build({ ...SHARED, ...PROGRAM });
// The launcher reads it as Latin-1, which needs no decoding and half the memory.
writeFileSync(assetPath(PROGRAM_FILE), toAscii(readFileSync(assetPath(PROGRAM_FILE), 'utf8')));
const imports = Object.values(program.metafile?.outputs ?? {}).flatMap((output) => output.imports);
const EXTERNAL_PACKAGES = JSON.stringify([...new Set(imports.flatMap(({ path }) => (isBuiltin(path) ? [] : path)))]);
const others = await Promise.all(
  BUNDLES.map((options) => build({ ...SHARED, ...options, define: { ...options.define, EXTERNAL_PACKAGES } })),
);
for (const entry of [assetPath('sextant.js'), assetPath('bin.cjs')]) {
  writeFileSync(entry, `#!/usr/bin/env node\n${readFileSync(entry, 'utf8')}`);
  chmodSync(entry, 0o755);
}

const grammars = [
  'web-tree-sitter/web-tree-sitter.wasm',
  ...LANGUAGES.flatMap((language) => language.grammars ?? []),
].map((path) => `node_modules/${path}`);
copyAssets(
  'grammars',
  grammars.map((grammar) => join(root, grammar)),
);
copyAssets(
  'queries',
  filesUnder(join(root, 'src', 'languages')).filter((file) => file.endsWith('.scm')),
);

copyAssets('dashboard', [join(root, PAGE, 'index.html'), join(root, PAGE, 'icon.svg')]);

const tokens = o200k.map((token) => (typeof token === 'string' ? Buffer.from(token) : Uint8Array.from(token)));
writeFileSync(assetPath(VOCABULARY_FILE), Vocabulary.pack(tokens));

const bundled = [program, ...others].flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
writeFileSync(assetPath('THIRD_PARTY_NOTICES.txt'), noticesFor(root, [...bundled, ...grammars]));
writeFileSync(
  assetPath('build.json'),
  JSON.stringify({ version: manifest.version, engine: engineHash() } satisfies BuildInfo),
);
await compileProgram();
