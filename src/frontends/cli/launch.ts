// Runs the program's bundle from the code that the build compiled. Compiling it again would double the time to start.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

export const PROGRAM_FILE = 'program.js';
/** V8 ignores it under another version of Node, or other flags, and compiles the source. */
export const COMPILED_FILE = 'program.bytecode';

/** The build lists the packages that are left out of the bundle. */
declare const EXTERNAL_PACKAGES: string[];

/** For a bundle in `dist`. */
export async function launchProgram(): Promise<Script> {
  const filename = join(import.meta.dirname, PROGRAM_FILE);
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData: compiledCode() });
  const require = process.getBuiltinModule('node:module').createRequire(filename);
  const load = process.features.require_module ? require : await withPackagesImported(require);
  script.runInThisContext()(load, filename, import.meta.dirname);
  return script;
}

function compiledCode(): Buffer | undefined {
  try {
    return readFileSync(join(import.meta.dirname, COMPILED_FILE));
  } catch {
    return undefined;
  }
}

/** For a Node that cannot `require` an ES module, or was told not to. A broken package fails when it is used. */
async function withPackagesImported(require: NodeJS.Require): Promise<(name: string) => unknown> {
  const imported = new Map<string, unknown>();
  await Promise.allSettled(EXTERNAL_PACKAGES.map(async (name) => imported.set(name, await import(name))));
  return (name) => imported.get(name) ?? require(name);
}
