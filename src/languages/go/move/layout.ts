// The packages and modules of a project, as it is before a move or after one.
import { getOrAdd } from '../../../model/collections.ts';
import type { ProjectView } from '../../../model/linking.ts';
import { directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { likelyName } from '../extract/imports.ts';
import { renaming } from '../renaming.ts';
import type { ModuleFile } from '../rules/module-files.ts';
import { buildList, nearest } from '../rules/packages.ts';
import { isTestFile } from '../rules/variants.ts';
import { type Header, isBuilt, readHeader, termsOf } from './header.ts';

export interface Package {
  directory: string;
  name: string;
}

export function isSamePackage(a: Package, b: Package): boolean {
  return a.directory === b.directory && a.name === b.name;
}

export class Layout {
  private readonly headers = new Map<string, Header>();

  constructor(readonly project: ProjectView) {}

  headerOf(path: string): Header {
    return getOrAdd(this.headers, path, () => readHeader(this.project.readText(path) ?? ''));
  }

  termsOf(path: string): string[] {
    return termsOf(path, this.headerOf(path));
  }

  packageOf(path: string): Package {
    return { directory: directoryOf(path), name: this.headerOf(path).packageName };
  }

  /** Tests included. */
  builtIn(directory: string): string[] {
    return this.project.filesIn(directory).filter((path) => path.endsWith('.go') && isBuilt(path, this.headerOf(path)));
  }

  filesOf({ directory, name }: Package): string[] {
    const files = this.project.filesIn(directory);
    return files.filter((path) => path.endsWith('.go') && this.headerOf(path).packageName === name);
  }

  isExternalTest(path: string): boolean {
    return isTestFile(path) && this.headerOf(path).packageName.endsWith('_test');
  }

  /** The package that an import of the folder would give. */
  packageIn(directory: string, counts: (path: string) => boolean = () => true): Package | undefined {
    const files = this.builtIn(directory).filter((path) => counts(path) && this.headerOf(path).packageName !== '');
    const path = files.find((each) => !isTestFile(each)) ?? files[0];
    if (path === undefined) return undefined;
    const { packageName } = this.headerOf(path);
    return { directory, name: this.isExternalTest(path) ? packageName.replace(/_test$/, '') : packageName };
  }

  /** The name that convention gives a package in the folder, if that is a valid one. */
  usualName(directory: string): string | undefined {
    const name = likelyName(this.importPathOf(directory) ?? directory);
    return renaming.identifier.test(name) && !renaming.keywords.has(name) ? name : undefined;
  }

  moduleOf(directory: string): ModuleFile | undefined {
    return nearest(this.project, joinPath(directory, 'go.mod'), 'go.mod');
  }

  importPathOf(directory: string): string | undefined {
    const module = this.moduleOf(directory);
    return module?.path && joinPath(module.path, directory.slice(module.directory.length));
  }

  /** The project's package that code in `from` gets by this import path. */
  imported(path: string, from: string): Package | undefined {
    for (const [prefix, root] of this.buildListOf(from)?.directories ?? []) {
      if (prefix === '' || !isWithin(path, prefix)) continue;
      const directory = joinPath(root, path.slice(prefix.length));
      const found = this.packageIn(directory);
      if (found && this.moduleOf(directory)?.directory === root) return found;
    }
    return undefined;
  }

  requires(path: string, from: string): boolean {
    return this.buildListOf(from)?.requires.some((prefix) => isWithin(path, prefix)) ?? false;
  }

  private buildListOf(directory: string): ReturnType<typeof buildList> | undefined {
    const module = this.moduleOf(directory);
    return module && this.project.remember(`build list ${module.directory}`, () => buildList(this.project, module));
  }
}
