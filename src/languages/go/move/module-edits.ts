// Keeps the `use` and `replace` lines of go.work and go.mod leading to a module that moves, or from one.
import { posix } from 'node:path';
import type { MoveContext } from '../../../model/moving.ts';
import { directoryOf, joinPath } from '../../../model/paths.ts';

const RELATIVE_FOLDER = /\/\/.*|(?<=^|[\s"(>])\.\.?(?:\/[^\s")]*)?(?=[\s")]|$)/gm;

export function updateModuleFiles({ before, plan }: MoveContext, moves: ReadonlyMap<string, string>): void {
  const moved = (path: string): string => moves.get(path) ?? path;
  for (const path of [...before.filesNamed('go.mod'), ...before.filesNamed('go.work')]) {
    for (const { index, 0: written } of (plan.textOf(path) ?? '').matchAll(RELATIVE_FOLDER)) {
      if (written.startsWith('//')) continue;
      const manifest = joinPath(directoryOf(path), written, 'go.mod');
      if (joinPath(directoryOf(moved(path)), written, 'go.mod') === moved(manifest)) continue;
      const base = '/_'.repeat(manifest.split('/').length);
      const relative = posix.relative(`${base}/${directoryOf(moved(path))}`, `${base}/${directoryOf(moved(manifest))}`);
      plan.replace(path, index, index + written.length, /^\.\.(\/|$)/.test(relative) ? relative : `./${relative}`);
    }
  }
}
