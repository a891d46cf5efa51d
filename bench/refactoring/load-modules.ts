// Loads each named ES module as a program's first, in a module graph of its own, and prints those that throw.
// Run with `--experimental-vm-modules`. The first argument is the name of the package.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Module, SourceTextModule, SyntheticModule } from 'node:vm';
import { getOrAdd } from '../../src/model/collections.ts';
import { messageOf } from '../../src/model/errors.ts';

const [packageName, ...entries] = process.argv.slice(2);

/** A package that is not installed is empty. */
async function packageNamed(specifier: string): Promise<Module> {
  const exports: Record<string, unknown> = await import(specifier).catch(() => ({}));
  return new SyntheticModule(Object.keys(exports), function (): void {
    for (const [name, value] of Object.entries(exports)) this.setExport(name, value);
  });
}

async function load(entry: string): Promise<void> {
  const modules = new Map<string, Module>();
  const moduleAt = (file: string): Module =>
    getOrAdd(modules, file, () => new SourceTextModule(readFileSync(file, 'utf8'), { identifier: file }));
  const first = moduleAt(resolve(entry));
  await first.link((specifier, { identifier }) => {
    const isOwn = specifier.startsWith(`${packageName}/`);
    if (!isOwn && !specifier.startsWith('.')) return packageNamed(specifier);
    const path = isOwn ? resolve('src', specifier.slice(`${packageName}/`.length)) : specifier;
    const stem = resolve(dirname(identifier), path.replace(/\.[jt]s$/, ''));
    return moduleAt([`${stem}.js`, resolve(stem, 'index.js')].find(existsSync) ?? stem);
  });
  await first.evaluate();
}

for (const entry of entries)
  await load(entry.replace(/\.tsx?$/, '.js')).catch((error) => console.log(`${entry}\t${messageOf(error)}`));
process.exit(0);
