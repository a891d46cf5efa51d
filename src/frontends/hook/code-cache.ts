// Keeps a bundle's compiled code, since compiling it takes longer than running it. Node 20 has no such cache of its own.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** Enough for a few installs and versions of Node to take turns. */
const MOST_FILES = 8;

/** The bundle is CommonJS, and requires only Node's own modules. */
export function loadCompiled<Exports>(bundle: string, folder: string): Exports {
  // V8 compares only the source's length. These also make a name that no repository could plant a file under.
  const { ino, ctimeMs } = statSync(bundle);
  const file = join(folder, `${process.version}-${process.arch}-${ino}-${ctimeMs}`);
  const source = `(function(module,require,__filename,__dirname){${readFileSync(bundle, 'utf8')}\n})`;
  const cachedData = attempt(() => readFileSync(file));
  const cached = cachedData && new Script(source, { filename: bundle, cachedData });
  const script = cached && !cached.cachedDataRejected ? cached : compileAndKeep(source, bundle, folder, file);
  const module = { exports: {} };
  script.runInThisContext()(module, process.getBuiltinModule, bundle, dirname(bundle));
  return module.exports as Exports;
}

function compileAndKeep(source: string, filename: string, folder: string, file: string): Script {
  // Otherwise the cache would hold no function's body.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  // Under another name, or V8 would hand back what it compiled when it rejected the old cache.
  const script = new Script(source, { filename: `${filename}#whole` });
  setFlagsFromString('--lazy');
  attempt(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const others = readdirSync(folder);
    for (const name of others.length < MOST_FILES ? [] : others) rmSync(join(folder, name), { force: true });
    writeFileSync(`${file}.${process.pid}`, script.createCachedData(), { mode: 0o600, flush: true });
    renameSync(`${file}.${process.pid}`, file);
  });
  return script;
}

/** The hook works without its cache. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
