import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetPath, packageRoot } from '../../src/model/assets.ts';
import { scratchFolder } from './files.ts';

/** Installs a copy of this build under another version number, and gives its entry. An earlier one there is replaced. */
export function installRelease(version: string, folder = scratchFolder()) {
  const dist = join(folder, 'dist');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(dist, { recursive: true });
  cpSync(join(packageRoot(), 'package.json'), join(folder, 'package.json'));
  symlinkSync(join(packageRoot(), 'node_modules'), join(folder, 'node_modules'), 'junction');
  symlinkSync(assetPath('grammars'), join(dist, 'grammars'), 'junction');
  cpSync(assetPath(), dist, { recursive: true, filter: (path) => !/(grammars|build\.json)$/.test(path) });
  const build = JSON.parse(readFileSync(assetPath('build.json'), 'utf8'));
  writeFileSync(join(dist, 'build.json'), JSON.stringify({ ...build, version }));
  return { folder, entry: join(dist, 'sextant.js') };
}
