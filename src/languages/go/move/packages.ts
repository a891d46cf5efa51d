// Questions about packages that both kinds of move ask.
import { refusal } from '../../../model/edit-plan.ts';
import { baseName, directoryOf } from '../../../model/paths.ts';
import type { Package } from './layout.ts';
import type { Relocation } from './relocation.ts';

export function newPackageIn({ after }: Relocation, directory: string): Package {
  const name = after.usualName(directory);
  if (name !== undefined) return { directory, name };
  throw refusal(
    'not_importable',
    `${baseName(directory) || 'The root'} cannot name a Go package. Choose another folder, or put a Go file in it first.`,
  );
}

export function importersOf({ before, context }: Relocation, packages: readonly Package[]): string[] {
  const folders = new Set(packages.map(({ directory }) => directory));
  const paths = new Set([...folders].map((directory) => before.importPathOf(directory)));
  return context.files.filter((file) =>
    before
      .headerOf(file)
      .imports.some(
        (path) => paths.has(path) && folders.has(before.imported(path, directoryOf(file))?.directory ?? '\0'),
      ),
  );
}
