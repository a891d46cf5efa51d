// What includes what, and how one file would spell another.
import { posix } from 'node:path';
import { getOrAdd } from '../../../model/collections.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { baseName, directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { lex } from '../mask/tokens.ts';
import { includedFiles } from '../rules/includes.ts';
import { type Include, includesAmong } from './unit.ts';

export function relativePath(from: string, to: string): string {
  return posix.relative(`/${directoryOf(from)}`, `/${to}`);
}

/** The folder on the search path that makes an include lead to the file. Undefined if it leads there from its own. */
export function searchRootOf({ specifier }: Include, from: string, file: string): string | undefined {
  const written = specifier.slice(1);
  const isBeside = joinPath(directoryOf(from), written) === file && /^(?:"|<\.)/.test(specifier);
  return isBeside || written.startsWith('..')
    ? undefined
    : file.slice(0, Math.max(0, file.length - joinPath(written).length - 1));
}

export function closed(specifier: string): string {
  return specifier + (specifier.startsWith('<') ? '>' : '"');
}

export class IncludeGraph {
  private readonly lists = new Map<string, Include[]>();
  /** Includes that the user is asked to add, which then count as there. */
  private readonly promised = new Map<string, Set<string>>();

  private readonly closures = new Map<string, Set<string>>();

  constructor(private readonly context: MoveContext) {}

  includesOf(path: string): Include[] {
    return getOrAdd(this.lists, path, () => {
      const text = this.context.textOf(path);
      return includesAmong(text, lex(text).directives);
    });
  }

  filesOf({ specifier }: Include, from: string): string[] {
    return includedFiles(specifier, from, (name) => this.context.before.filesNamed(name));
  }

  promise(from: string, header: string): void {
    getOrAdd(this.promised, from, () => new Set()).add(header);
    for (const [path, closure] of this.closures) if (closure.has(from)) this.closures.delete(path);
  }

  /** The file and all that it includes, directly or not. */
  closureOf(path: string): ReadonlySet<string> {
    return getOrAdd(this.closures, path, () => this.walkFrom(path));
  }

  private walkFrom(path: string): Set<string> {
    const closure = new Set([path]);
    for (const each of closure) {
      for (const include of this.includesOf(each)) for (const file of this.filesOf(include, each)) closure.add(file);
      for (const file of this.promised.get(each) ?? []) closure.add(file);
    }
    return closure;
  }

  /** The specifiers of the headers outside the project that it sees. */
  outsidersOf(path: string): Set<string> {
    const outsiders = [...this.closureOf(path)].flatMap((each) =>
      this.includesOf(each).filter((include) => this.filesOf(include, each).length === 0),
    );
    return new Set(outsiders.map(({ specifier }) => specifier));
  }

  /** With its marks, in the manner of the includes that the `models` have. */
  spell(header: string, from: string, models: readonly string[]): string {
    const manners = [from, ...models].flatMap((model) =>
      this.includesOf(model).flatMap((include) => {
        const [file] = this.filesOf(include, model);
        const root = file === undefined ? undefined : searchRootOf(include, model, file);
        return file !== undefined && root !== undefined && isWithin(header, root)
          ? { file, root, mark: include.specifier.charAt(0) }
          : [];
      }),
    );
    const alike = manners.find(({ file }) => directoryOf(file) === directoryOf(header));
    const [manner] = alike
      ? [alike]
      : directoryOf(from) === directoryOf(header)
        ? []
        : manners.toSorted((a, b) => b.root.length - a.root.length);
    if (!manner) return `"${relativePath(from, header) || baseName(header)}"`;
    return closed(manner.mark + header.slice(manner.root === '' ? 0 : manner.root.length + 1));
  }
}
