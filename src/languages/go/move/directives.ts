// Code that is tied to its file or its folder: cgo, assembly, and the directives that need an import.
import { refusal } from '../../../model/edit-plan.ts';
import { Flag } from '../../../model/facts.ts';
import { directoryOf, joinPath } from '../../../model/paths.ts';
import { holds } from '../../moving/file-editor.ts';
import type { Parcel, Relocation } from './relocation.ts';
import type { Source } from './source.ts';

export const EMBED = /^\/\/go:embed\s/;
const LINKNAME = /^\/\/go:linkname\s/;
const NEEDED_IMPORTS: [directive: RegExp, path: string][] = [
  [EMBED, 'embed'],
  [LINKNAME, 'unsafe'],
];
/** What the `go` command builds into a package besides Go. */
export const FOREIGN_SOURCE = /\.(s|S|sx|c|cc|cpp|cxx|h|hh|hpp|m|f|syso)$/;

export function usesC(source: Source, parcel: { start: number; end: number }): boolean {
  const sites = [...source.freeNames.filter(({ name }) => name === 'C'), ...source.commentsLike(/^\/\/export\s/)];
  return source.imports.some(({ path }) => path === 'C') && sites.some(({ start }) => holds(parcel, start));
}

/** The C code that a file's `import "C"` stands for, without the `#cgo` lines, which hold for the whole package. */
function preambleOf(source: Source): string[] | undefined {
  const found = source.imports.find(({ path }) => path === 'C');
  if (!found) return undefined;
  const holder = source.docStartOf(found.spec) < found.spec.start ? found.spec : found.declaration;
  const comments = source.text.slice(source.docStartOf(holder), holder.start);
  const lines = comments
    .replace(/^\s*\/\/|^\s*\/\*|\*\/\s*$/gm, '')
    .split(/\r?\n/)
    .map((line) => line.trim());
  return lines.filter((line) => line !== '' && !line.startsWith('#cgo'));
}

/** The `import "C"` that the target needs for code that uses C, or nothing if it has all of that already. */
export function cgoImportFor(source: Source, target: Source): string {
  const [needed = [], present] = [preambleOf(source), preambleOf(target)];
  if (present && needed.every((line) => present.includes(line))) return '';
  // Definitions would be made twice, each with its own state.
  if (present || needed.some((line) => !line.startsWith('#')))
    throw refusal(
      'not_movable',
      `It uses C code from the comment above \`import "C"\` in ${source.path}, which ${target.path} cannot share. Put that code in a header first.`,
    );
  return `${needed.map((line) => `// ${line}\n`).join('')}import "C"`;
}

/** Call it once the other imports are settled. */
export function carryDirectiveImports(relocation: Relocation): void {
  for (const [directive, path] of NEEDED_IMPORTS) {
    const editors = [...relocation.editors.values()];
    const sites = editors.flatMap((editor) =>
      editor.source.commentsLike(directive).map(({ start }) => ({
        from: editor.path,
        to: relocation.parcelAt(editor.path, start)?.editedAs ?? editor.path,
      })),
    );
    for (const editor of editors) {
      const isNeeded = sites.some(({ to }) => to === editor.path);
      const blank = editor.source.imports.find((each) => each.path === path && each.alias === '_');
      if (isNeeded && !editor.imports.some((each) => each.path === path)) editor.added.push({ path, alias: '_' });
      else if (blank && !isNeeded && sites.some(({ from }) => from === editor.path)) editor.dropped.add(blank);
    }
  }
}

/** `moves` are the files that move whole. */
export function checkFolderTies(relocation: Relocation, parcel: Parcel, moves: ReadonlyMap<string, string>): void {
  const { context } = relocation;
  const [folder, source] = [directoryOf(parcel.path), relocation.sourceOf(parcel.path)];
  if (folder === directoryOf(parcel.to)) return;
  const within = (pattern: RegExp): number | undefined =>
    source.commentsLike(pattern).find(({ start }) => holds(parcel, start))?.start;
  const tied = (offset: number, why: string): Error => refusal('not_movable', `${source.placeOf(offset)} ${why}.`);
  const staying = context.before.filesIn(folder).filter((path) => !moves.has(path));
  const [embed, linkname] = [within(EMBED), within(LINKNAME)];
  if (embed !== undefined && parcel.editedAs !== parcel.path)
    throw tied(embed, `embeds files by their path from ${folder || 'the root'}`);
  if (linkname !== undefined && staying.some((path) => path.endsWith('.go')))
    throw tied(linkname, 'links a name by its package');
  const bodiless = relocation.declaredIn(parcel).find(({ flags }) => flags & Flag.Abstract);
  const foreign = staying.find((path) => FOREIGN_SOURCE.test(path));
  if (bodiless && foreign) throw tied(bodiless.nameStart, `has its body in another file, such as ${foreign}`);
  if (
    usesC(source, parcel) &&
    (foreign || staying.some((path) => relocation.before.headerOf(path).imports.includes('C')))
  )
    throw tied(parcel.start, 'uses cgo, whose types, flags and sources belong to its package');
  const data = /["`](?:\.\/)?testdata\b/.exec(source.text.slice(parcel.start, parcel.end));
  if (data && context.after.hasDirectory(joinPath(folder, 'testdata')))
    context.leave(`${parcel.to} reads from testdata, which is still in ${folder || 'the root'}.`);
}
