// A tsconfig's options in a form that TypeScript 7 accepts, whichever version they were written for.
import {
  type API,
  JsxEmit,
  ModuleKind,
  ModuleResolutionKind,
  type RawCompilerOptions,
  ScriptTarget,
} from 'typescript/async';
import type { Sources } from '../../../model/compiling.ts';
import { directoryOf } from '../../../model/paths.ts';
import type { Tsconfig } from '../resolve/tsconfig.ts';
import { dependencyOn } from '../resolve/workspace.ts';

/** `names`: infer as much as can be. `errors`: check as the project does. `thorough`: check JavaScript too. */
export type Purpose = 'names' | 'errors' | 'thorough';

/** Options for output, for logs that would be written to disk, for plug-ins, and those that no longer exist. */
const DROPPED = new Set(
  `baseUrl paths pathsBasePath rootDir rootDirs outDir outFile declarationDir declarationMap emitDeclarationOnly composite
   incremental tsBuildInfoFile generateTrace generateCpuProfile pprofDir traceResolution plugins configFilePath noResolve
   noCheck importHelpers esModuleInterop allowSyntheticDefaultImports alwaysStrict downlevelIteration`.split(/\s+/),
);
const OLD_MODULES: readonly unknown[] = [undefined, ModuleKind.None, ModuleKind.AMD, ModuleKind.UMD, ModuleKind.System];

export async function writtenOptions(
  api: API,
  sources: Sources,
  config: Tsconfig | undefined,
): Promise<RawCompilerOptions> {
  if (!config) return {};
  // The compiler follows `extends` into installed packages, and we follow it into a workspace's own.
  const { typeRoots: _, ...compilerOptions } = config.compilerOptions;
  const json = { extends: sources.onDisk(config.path), compilerOptions, files: [], include: [] };
  const configDirectory = sources.onDisk(directoryOf(config.path));
  const { options } = await api.parseJsonConfigFileContent(json, { configDirectory });
  const kept = Object.fromEntries(Object.entries(options).filter(([name]) => !DROPPED.has(name)));
  // It is dropped, but implies declarations, which have errors of their own.
  return options.composite ? { ...kept, declaration: true } : kept;
}

/** Before version 6, checks were lenient and every installed `@types` package was loaded, unless a config said otherwise. */
export function hasModernDefaults(sources: Sources, config: Tsconfig | undefined): boolean {
  const range = config && dependencyOn(sources.project, 'typescript', directoryOf(config.path))?.range;
  return Number(/\d+/.exec(range ?? '')?.[0]) >= 6;
}

export function optionsFor(written: RawCompilerOptions, purpose: Purpose, isModern: boolean): RawCompilerOptions {
  const isNode = (written.module ?? 0) >= ModuleKind.Node16 && written.module !== ModuleKind.Preserve;
  const options: RawCompilerOptions = {
    strict: isModern,
    noUncheckedSideEffectImports: isModern,
    types: ['*'],
    jsx: JsxEmit.Preserve,
    ...written,
    ...(!isNode && { moduleResolution: ModuleResolutionKind.Bundler }),
    ...(OLD_MODULES.includes(written.module) && { module: ModuleKind.Preserve }),
    ...((written.target ?? ScriptTarget.ESNext) < ScriptTarget.ES2015 && { target: ScriptTarget.ES2015 }),
    allowJs: true,
    allowImportingTsExtensions: true,
    noEmit: true,
  };
  if (purpose !== 'names') return purpose === 'thorough' ? { ...options, checkJs: true } : options;
  return {
    ...options,
    target: ScriptTarget.ESNext,
    lib: options.lib && [...options.lib, 'lib.esnext.d.ts'],
    // Each of these makes it work out a type where it would otherwise settle for `any`.
    noImplicitAny: true,
    noImplicitThis: true,
    strictBindCallApply: true,
    strictNullChecks: written.strictNullChecks ?? written.strict ?? true,
  };
}
