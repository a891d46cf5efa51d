// Moves a function, method, type, variable or constant to another file, in its package or in another.
import { refusal } from '../../../model/edit-plan.ts';
import { isTypeKind } from '../../../model/facts.ts';
import type { MoveContext, SymbolMove } from '../../../model/moving.ts';
import { baseName, directoryOf } from '../../../model/paths.ts';
import { clip, count } from '../../../model/text.ts';
import { licenceOf } from '../../moving/line-editor.ts';
import { isTestFile } from '../rules/variants.ts';
import { checkBuilds } from './builds.ts';
import { type Extent, extentOf, piecesOf } from './declarations.ts';
import { carryDirectiveImports, cgoImportFor, checkFolderTies, usesC } from './directives.ts';
import { allOf, type Header, implies, isBuilt, TESTING, termsOf } from './header.ts';
import { isSamePackage, type Package } from './layout.ts';
import { importersOf, newPackageIn } from './packages.ts';
import { Relocation } from './relocation.ts';
import { requalify } from './requalify.ts';
import type { ParseGo } from './source.ts';
import { checkArrivals, checkSplits } from './splitting.ts';

export function moveSymbol(parse: ParseGo, context: MoveContext, move: SymbolMove): void {
  const { from, to } = move;
  const relocation = new Relocation(parse, context);
  const { before } = relocation;
  const target = relocation.editorOf(to);
  const isBlank = target.source.text.trim() === '';
  const [origin, home] = [before.packageOf(from), isBlank ? packageFor(relocation, move) : before.packageOf(to)];
  const isCrossing = !isSamePackage(origin, home);
  const extents = extentsOf(relocation, move, isCrossing);
  const cgo = extents
    .filter((each) => usesC(each.editor.source, each))
    .map((each) => cgoImportFor(each.editor.source, target.source));
  const header = isBlank ? headerFor(relocation, move, home, cgo.length > 0) : before.headerOf(to);
  refuseIfUnbuilt(relocation, move, header, home);
  const terms = [...termsOf(to, header), ...(cgo.length > 0 ? ['cgo'] : [])];
  for (const { editor, start, end } of extents)
    relocation.parcels.push({ path: editor.path, start, end, to, editedAs: to, package: home, terms });

  for (const parcel of relocation.parcels) checkFolderTies(relocation, parcel, new Map());
  const users = isCrossing ? [...before.filesOf(origin), ...importersOf(relocation, [origin])] : [];
  const names = relocation.parcels.flatMap((parcel) => relocation.declaredIn(parcel).map(({ name }) => name));
  const mentions = (path: string): boolean => names.some((name) => context.before.readText(path)?.includes(name));
  requalify(relocation, [...extents.map(({ editor }) => editor.path), ...users.filter(mentions)], new Map());
  checkSplits(relocation);
  checkArrivals(relocation);
  checkBuilds(relocation);
  carryDirectiveImports(relocation);

  const code = extents.flatMap((extent) => ['\n\n', ...piecesOf(extent)]);
  for (const extent of extents) extent.editor.remove(extent);
  const [cImport = ''] = cgo;
  if (isBlank) {
    const constraint = header.terms.length > 0 ? `//go:build ${allOf(header.terms)}\n\n` : '';
    const imports = [cImport, target.block].flatMap((each) => (each === '' ? [] : `\n\n${each}`)).join('');
    const opening = `${licenceOf(context.before.readText(from) ?? '')}${constraint}package ${home.name}${imports}`;
    context.plan.replace(to, 0, target.source.text.length, opening, ...code, '\n');
  } else {
    if (cImport !== '' && target.source.clause)
      target.insert(target.withTrailer(target.source.clause).end, `\n\n${cImport}`);
    target.append(...code.slice(1));
  }
  for (const editor of relocation.editors.values()) editor.flush();
  const [oldPath, newPath] = [origin, home].map(({ directory }) => before.importPathOf(directory));
  if (oldPath !== newPath) context.retire(`${oldPath}.${move.name}`, `${newPath}.${move.name}`);
}

function packageFor(relocation: Relocation, { from, to }: SymbolMove): Package {
  const { before } = relocation;
  const home = before.packageIn(directoryOf(to)) ?? newPackageIn(relocation, directoryOf(to));
  const isExternalTest = before.isExternalTest(from) && isTestFile(to);
  return isExternalTest ? { ...home, name: `${home.name}_test` } : home;
}

/** A new file is built when the old one is, unless its name says otherwise. */
function headerFor({ before }: Relocation, { from, to }: SymbolMove, home: Package, hasC: boolean): Header {
  const header = { packageName: home.name, imports: hasC ? ['C'] : [], terms: [] };
  const terms = before.termsOf(from).filter((term) => term !== TESTING && !implies(termsOf(to, header), [term]));
  return { ...header, terms };
}

function refuseIfUnbuilt({ before }: Relocation, { from, to }: SymbolMove, header: Header, home: Package): void {
  const unbuilt = isBuilt(from, before.headerOf(from)) ? (isBuilt(to, header) ? undefined : to) : from;
  if (unbuilt !== undefined)
    throw refusal(
      'build_constraint',
      `The go command leaves ${baseName(unbuilt)} out of its package, so it shares no code with other files.`,
    );
  if (home.name === '') throw refusal('syntax_error', `${to} has no package clause. Fix that first.`);
  const origin = before.packageOf(from);
  if (!isSamePackage(origin, home) && [origin, home].some(({ directory }) => !before.importPathOf(directory)))
    throw refusal('not_importable', 'Without a go.mod above both packages, their import paths are unknown.');
}

/** A type takes the methods in its file, and all of them if it leaves the package. */
function extentsOf(relocation: Relocation, { symbol, from, name }: SymbolMove, isCrossing: boolean): Extent[] {
  const { before, context } = relocation;
  const own = extentOf(relocation.editorOf(from), symbol);
  if (!own || name === 'interface') throw refusal('not_movable', `${name} has no declaration of its own in ${from}.`);
  if (own.companions.length > 0)
    context.note(`${clip(own.companions.join(', '), 120)} moved with it, since their values are declared together.`);
  const files = new Set([from, ...(isCrossing ? before.filesOf(before.packageOf(from)) : [])]);
  const methods = (isTypeKind(symbol.kind) ? [...files] : [])
    .flatMap((path) => context.links.declaredIn(path))
    .filter((each) => !each.parent && each.qualifiedName === `${symbol.qualifiedName}.${each.name}`);
  if (methods.length > 0) context.note(`Its ${count(methods.length, 'method')} moved with it.`);
  return [own, ...methods.flatMap((each) => extentOf(relocation.editorOf(each.path), each) ?? [])];
}
