// Keeps `//go:embed` patterns leading to their files, when either the files or the Go file move.
import { posix } from 'node:path';
import { refusal } from '../../../model/edit-plan.ts';
import { directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { escapeRegExp } from '../../../model/text.ts';
import { EMBED } from './directives.ts';
import type { Relocation } from './relocation.ts';

const PATTERN = /(?<=\s)(?:"([^"]+)"|`([^`]+)`|(\S+))/dg;

export function updateEmbeds(relocation: Relocation, moves: ReadonlyMap<string, string>): void {
  const { context } = relocation;
  for (const path of context.files.filter((each) => context.before.readText(each)?.includes('//go:embed'))) {
    const editor = relocation.editorOf(path);
    const [folder, newFolder] = [directoryOf(path), directoryOf(moves.get(path) ?? path)];
    for (const directive of editor.source.commentsLike(EMBED)) {
      for (const found of directive.text.matchAll(PATTERN)) {
        const group = found.findIndex((each, index) => index > 0 && each !== undefined);
        const pattern = found[group]?.replace(/^all:/, '') ?? '';
        const matcher = matcherOf(pattern);
        const oldNames = context.paths
          .map((each) => posix.relative(`/${folder}`, `/${each}`))
          .filter((each) => matcher.test(each));
        const newNames = oldNames
          .map((name) => joinPath(folder, name))
          .map((each) => posix.relative(`/${newFolder}`, `/${moves.get(each) ?? each}`));
        const changed = oldNames.findIndex((name, index) => name !== newNames[index]);
        if (changed < 0) continue;
        const place = editor.source.placeOf(directive.start);
        const isFileSystem = /^[^=]*?\bFS\b/.test(
          editor.source.text
            .slice(directive.end)
            .replace(/^(\s*\/\/.*)*\s*/, '')
            .split('\n', 1)[0] ?? '',
        );
        const renamed = renamedPattern(pattern, oldNames, newNames);
        if (renamed !== undefined) {
          const end = directive.start + (found.indices?.[group]?.[1] ?? 0);
          editor.replace(
            { start: end - pattern.length, end },
            group === 3 && /\s/.test(renamed) ? `"${renamed}"` : renamed,
          );
        } else if (!newNames.some((name) => matcher.test(name))) {
          throw refusal(
            'not_movable',
            `${place} embeds ${pattern}, which has to be in or below the folder of that file.`,
          );
        }
        if (isFileSystem)
          context.leave(`${place} no longer embeds a file named ${oldNames[changed]}. Update the code that opens it.`);
      }
    }
  }
}

/** A pattern that matches a folder takes the files below it. */
function matcherOf(pattern: string): RegExp {
  const parts = pattern.split(/(\*|\?|\[\^?[\w.-]+\])/).map((part, index) => {
    if (index % 2 === 0) return escapeRegExp(part);
    return part === '*' ? '[^/]*' : '[^/]';
  });
  return new RegExp(`^(?!\\.\\./)${parts.join('')}(?:/|$)`);
}

/** The pattern with its fixed start changed, if that alone leads to all the files again. */
function renamedPattern(pattern: string, oldNames: readonly string[], newNames: readonly string[]): string | undefined {
  const fixed = /[*?[]/.test(pattern) ? directoryOf(pattern.replace(/[*?[].*/, '')) : pattern;
  const tails = oldNames.map((name) => (fixed === '' ? `/${name}` : name.slice(fixed.length)));
  const [first = '', tail = ''] = [newNames[0], tails[0]];
  const start = `/${first}`.slice(1, first.length + 1 - tail.length);
  if (isWithin(start, '..') || tails.some((each, index) => joinPath(start, each) !== newNames[index])) return undefined;
  return joinPath(start, pattern.slice(fixed.length));
}
