// Moves files between packages, and whole packages to new import paths.
import { refusal } from '../../../model/edit-plan.ts';
import { Flag } from '../../../model/facts.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { baseName, directoryOf } from '../../../model/paths.ts';
import { isTestFile } from '../rules/variants.ts';
import { checkBuilds } from './builds.ts';
import { checkFolderTies, FOREIGN_SOURCE } from './directives.ts';
import { updateEmbeds } from './embeds.ts';
import { isBuilt, termsOf } from './header.ts';
import type { Package } from './layout.ts';
import { updateModuleFiles } from './module-edits.ts';
import { importersOf, newPackageIn } from './packages.ts';
import { type Parcel, Relocation } from './relocation.ts';
import { requalify } from './requalify.ts';
import type { ParseGo } from './source.ts';
import { checkArrivals, checkSplits } from './splitting.ts';

type Moves = ReadonlyMap<string, string>;

export function moveFiles(parse: ParseGo, context: MoveContext, moves: Moves): void {
  const relocation = new Relocation(parse, context);
  const { before, after } = relocation;
  const successors = new Map<string, Package>();
  for (const [path, to] of moves) {
    if (FOREIGN_SOURCE.test(path) && directoryOf(path) !== directoryOf(to) && after.packageIn(directoryOf(path)))
      context.leave(`${path} was built into the Go package in its folder. Move the Go code that needs it too.`);
    if (!path.endsWith('.go') || before.headerOf(path).packageName === '') continue;
    const terms = termsOf(to, before.headerOf(path));
    const end = context.before.readText(path)?.length ?? 0;
    const home = packageFor(relocation, moves, successors, path, to);
    relocation.parcels.push({ path, start: 0, end, to, editedAs: path, package: home, terms });
  }

  const { emigrants } = relocation;
  for (const parcel of emigrants) checkFolderTies(relocation, parcel, moves);
  const origins = emigrants.map(({ path }) => before.packageOf(path));
  const neighbours = origins.flatMap((origin) => before.filesOf(origin));
  requalify(relocation, [...neighbours, ...importersOf(relocation, origins)], successors);
  checkSplits(relocation);
  checkArrivals(relocation);
  checkBuilds(relocation);
  for (const parcel of emigrants) renameClause(relocation, parcel);
  updateEmbeds(relocation, moves);
  for (const editor of relocation.editors.values()) editor.flush();
  updateModuleFiles(context, moves);
  for (const [directory, successor] of successors) {
    const [oldPath, newPath] = [before.importPathOf(directory), after.importPathOf(successor.directory)];
    if (oldPath !== undefined && newPath !== undefined && oldPath !== newPath) context.retire(oldPath, newPath);
    const oldName = before.packageIn(directory)?.name;
    if (oldName !== successor.name) context.note(`Package ${oldName} is now ${successor.name}.`);
  }
}

/** Notes in `successors` a package that moves whole. */
function packageFor(
  relocation: Relocation,
  moves: Moves,
  successors: Map<string, Package>,
  path: string,
  to: string,
): Package {
  const { before, after, context } = relocation;
  const [old, directory, header] = [before.packageOf(path), directoryOf(to), before.headerOf(path)];
  const wasBuilt = isBuilt(path, header);
  if (wasBuilt && !(to.endsWith('.go') && isBuilt(to, header)))
    throw refusal('build_constraint', `The go command would leave a file named ${baseName(to)} out of its package.`);
  const main = before.packageIn(old.directory);
  const isExternalTest = before.isExternalTest(path);
  const suffix = isExternalTest && isTestFile(to) ? '_test' : '';
  // A generator, or a stray file in test data.
  if (!main || old.name !== main.name + (isExternalTest ? '_test' : '')) return { directory, name: old.name };
  if (directory === old.directory) return { directory, name: main.name + suffix };

  const code = before.builtIn(old.directory).filter((each) => !isTestFile(each));
  const isWhole = (code.length > 0 ? code : before.builtIn(old.directory)).every((each) => moves.has(each));
  const [oldPath, newPath] = [before.importPathOf(old.directory), after.importPathOf(directory)];
  if (main.name !== 'main' && !/(^|\/)testdata\//.test(path) && (oldPath === undefined || newPath === undefined))
    throw refusal('not_importable', 'Without a go.mod above both folders, their import paths are unknown.');
  const isProgram = context.links
    .declaredIn(path)
    .some(({ name, flags }) => name === 'main' && flags & Flag.EntryPoint);
  // A package that is not named after its folder has no reason to follow it.
  const keepsName = isWhole
    ? main.name === 'main' || main.name !== before.usualName(old.directory) || !after.usualName(directory)
    : isProgram;
  const home =
    before.packageIn(directory, (each) => !moves.has(each)) ??
    (keepsName ? { directory, name: main.name } : newPackageIn(relocation, directory));
  if (isProgram && wasBuilt && home.name !== 'main')
    throw refusal('not_movable', `${path} has \`main\`, which would not run in package ${home.name}.`);
  if (isWhole) successors.set(old.directory, home);
  return { directory, name: home.name + suffix };
}

function renameClause(relocation: Relocation, { path, package: home }: Parcel): void {
  const editor = relocation.editorOf(path);
  const { clause, text } = editor.source;
  const name = clause?.firstNamed;
  if (!clause || !name || name.text === home.name) return;
  editor.replace(name, home.name);
  const docStart = editor.source.docStartOf(clause);
  const opening = /^(?:\/\/|\/\*)\s*Package\s+([\p{L}\p{N}_]+)/du.exec(text.slice(docStart, clause.start));
  const [start = 0, end = 0] = opening?.indices?.[1] ?? [];
  if (opening?.[1] === name.text) editor.replace({ start: docStart + start, end: docStart + end }, home.name);
}
