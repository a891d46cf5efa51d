// Rewrites each specifier that would no longer lead to the same file.
import { refusal } from '../../../model/edit-plan.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { directoryOf, joinPath } from '../../../model/paths.ts';
import { Module } from './module.ts';
import { checkDependency } from './packages.ts';
import { isRelative, locate, quotedIn, reachesIn, relativePath, specifierFor } from './specifiers.ts';

export function moveFiles(context: MoveContext, moves: ReadonlyMap<string, string>): void {
  const { plan, before, after } = context;
  for (const path of context.files) {
    const home = moves.get(path) ?? path;
    const isStale = (written: string): boolean => {
      const target = locate(before, written, path);
      return target !== undefined && locate(after, written, home) !== (moves.get(target) ?? target);
    };
    // Most files name nothing that moves, and need not be parsed.
    if (home === path && !quotedIn(before, path).some(isStale)) continue;
    const module = new Module(before, path);
    if (module.isBroken) throw refusal('syntax_error', `${path} would have to change, but it does not parse.`);
    for (const { specifier } of [...module.links, ...module.mentions]) {
      if (!specifier) continue;
      const { value, start, end } = specifier;
      const target = locate(before, value, path);
      if (target === undefined) {
        // It names something that is not indexed, such as generated code, which stays where it is.
        if (isRelative(value) && directoryOf(home) !== directoryOf(path))
          plan.replace(path, start, end, relativePath(home, joinPath(directoryOf(path), value)));
      } else if (isStale(value)) {
        const moved = moves.get(target) ?? target;
        const written = specifierFor(after, home, moved, value, reachesIn(before, path, value));
        if (written === undefined)
          throw refusal(
            'not_importable',
            `${path} imports ${target} as '${value}'. ${moved} would be in another package, which does not export that path. Move its symbols with move_symbol instead.`,
          );
        checkDependency(context, home, written, moved);
        const quote = module.text[end] ?? "'";
        plan.replace(path, start, end, written.replaceAll(quote, `\\${quote}`));
      }
    }
    if (directoryOf(home) !== directoryOf(path) && /\b__dirname\b|\bimport\.meta\.(?:dirname|glob)\b/.test(module.text))
      context.leave(`${home} builds paths from its own folder. Check that they still lead where they did.`);
  }
}
