// A third of the moves go to a new file, a third to a file in the same folder, and a third to a file anywhere.
// Nothing here looks at imports or names, so some moves cannot be made by anyone.
import { isTestPath, languageOf } from '../../../src/languages/registry.ts';
import { directoryOf, extensionOf, joinPath } from '../../../src/model/paths.ts';
import { splitKind } from '../../../src/model/symbol-id.ts';
import type { Candidate, Edit, EditKind, Material } from '../case.ts';

function isTopLevel({ id, name, kind, file_path }: Candidate): boolean {
  if (kind === 'Module' || kind === 'Method' || kind === 'Field') return false;
  const qualifiedName = splitKind(id).rest.slice(`${file_path}::`.length);
  // Go alone puts its package first.
  return (extensionOf(file_path) === '.go' ? qualifiedName.replace(/^[^.]*\./, '') : qualifiedName) === name;
}

function isTest(path: string): boolean {
  return isTestPath(path, languageOf(path));
}

/** Files of the same type. Tests stay among tests, and other code stays out of them. */
function peersOf(path: string, files: readonly string[]): string[] {
  return files.filter(
    (other) => other !== path && extensionOf(other) === extensionOf(path) && isTest(other) === isTest(path),
  );
}

function destinationOf({ name, file_path }: Candidate, reach: string, { files, pick }: Material): string {
  const folder = directoryOf(file_path);
  const peers = peersOf(file_path, files);
  if (extensionOf(file_path) === '.java') {
    // A Java type has a file of its own, so only its package is chosen.
    const packages = [...new Set(peers.map(directoryOf))].filter((other) => other !== folder);
    const target = reach === 'new' || packages.length === 0 ? joinPath(folder, 'moved') : pick(packages);
    return joinPath(target, `${name}.java`);
  }
  const choices = reach === 'folder' ? peers.filter((other) => directoryOf(other) === folder) : peers;
  if (reach !== 'new' && choices.length > 0) return pick(choices);
  const ending = file_path.endsWith('_test.go') ? '_moved_test.go' : `_moved${extensionOf(file_path)}`;
  return joinPath(folder, `${name.toLowerCase().replace(/^[^a-z]+|[^a-z\d_]/g, '') || 'code'}${ending}`);
}

export default {
  leastApplied: 0.9,
  next(material): Edit {
    const symbol = material.pick(material.symbols.filter(isTopLevel));
    const reach = material.pick(['new', 'folder', 'anywhere']);
    return {
      tool: 'move_symbol',
      args: { symbol: symbol.id, to: destinationOf(symbol, reach, material) },
      variant: reach,
    };
  },
} satisfies EditKind;
