// Moves a top-level definition or variable between Python modules.
import { getOrAdd, groupBy } from '../../../model/collections.ts';
import { type Piece, refusal } from '../../../model/edit-plan.ts';
import type { MoveContext, SymbolMove } from '../../../model/moving.ts';
import { directoryOf } from '../../../model/paths.ts';
import { around } from '../../../model/renaming.ts';
import { wholeWord } from '../../../model/text.ts';
import { copyOf, FileEditor, holds } from '../../moving/file-editor.ts';
import { runsOf } from '../../moving/runs.ts';
import type { Parse } from '../../tree-sitter/parse.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { absoluteSpecifier, isPackageFile } from '../modules/module-paths.ts';
import { deferCyclicImports, reachOf } from './cycles.ts';
import { bringDependencies, type Passage } from './dependencies.ts';
import { reportDoctests } from './doctests.ts';
import { ImportEditor } from './import-editor.ts';
import { redirect } from './importers.ts';
import { isMainGuard, Module } from './module.ts';
import { makeRoom } from './namesakes.ts';
import { reportRegistration } from './registration.ts';
import { completePackages, moduleName, reportReflection, reportStrings, specifierFor } from './specifiers.ts';
import { boundBy, globalsIn, isImport } from './uses.ts';

const MOVABLE = /^(?:(?:function|class|decorated)_definition|expression_statement|type_alias_statement)$/;

export function moveSymbol(parse: Parse, context: MoveContext, move: SymbolMove): void {
  const { name, from, to } = move;
  const editors = new Map<string, ImportEditor>();
  const editorOf = (path: string): ImportEditor =>
    getOrAdd(editors, path, () => new ImportEditor(context, new Module(parse, context.after, path)));
  const [source, target] = [editorOf(from), editorOf(to)];
  const { module } = source;
  const statements = statementsOf(module, name);
  const parts = runsOf(module.root.namedChildren, [...statements, ...setUpOf(module, name, statements)]).map(
    move.extentOf,
  );
  const moves = (offset: number): boolean => parts.some(({ text }) => holds(text, offset));
  const importers = context.files
    .filter(
      (path) => path !== from && (isPackageFile(from) || context.before.readText(path)?.includes(moduleName(from))),
    )
    .map((path) => editorOf(path).module);
  // What a package's own file offers is its public face, which code elsewhere may count on.
  const staysOffered =
    isPackageFile(from) && (module.publicList ? module.listing(name) !== undefined : !name.startsWith('_'));
  const staying = module.globalUses.filter((use) => use.name === name && !moves(use.start));
  const isImportedBack = staysOffered || staying.length > 0;
  const prefersRelative = [...module.imports, ...target.module.imports].some((each) => each.from?.startsWith('.'));
  const passage: Passage = { context, name, source, target, importers, moves, isImportedBack, prefersRelative };
  moveStub(parse, context, move);
  makeRoom(passage, editorOf);
  refuseIfUnsafe(passage);
  reportOwnPlace(passage);
  const textOf = (isMoved: boolean): string =>
    module.root.namedChildren.flatMap(({ start, text }) => (moves(start) === isMoved ? text : [])).join('\n');
  reportDoctests(passage, textOf(true), textOf(false));

  const inTarget = bringDependencies(passage);
  const isStarred = module.publicList ? module.listing(name) !== undefined : !name.startsWith('_');
  for (const { path } of importers)
    redirect(context, editorOf(path), move, isStarred && (path === to || !staysOffered), editorOf);
  if (isImportedBack)
    source.add({
      from: specifierFor(context.after, from, to, prefersRelative),
      name,
      uses: staysOffered ? undefined : staying,
    });
  deferCyclicImports(passage, editorOf);
  if (staysOffered) context.note(`${from} imports it, so the package still offers it.`);
  const listing = moveListing(passage, staysOffered, move.isNewFile);
  const pieces = parts.flatMap(({ text }, index) => [
    index > 0 ? '\n\n\n' : listing,
    ...copyOf(from, text, source.replaced),
  ]);
  for (const { cut } of parts) source.cut(cut);
  for (const editor of editors.values()) if (editor !== target) editor.flush();
  const user = firstUserOf(passage, editorOf);
  target.flush(arrivalOf(passage, pieces, inTarget, user, statements[0]?.type.endsWith('definition') ?? false));
  completePackages(context, to);
  if (!reachOf(source.loads(), (path) => editorOf(path).loads()).has(to)) reportRegistration(context, move, statements);
  const gainers = isStarred ? starImportersOf(passage, editorOf) : [];
  for (const path of [...(isImportedBack ? [] : [from]), to, ...gainers]) reportReflection(context, path, name);
  if (!isImportedBack) reportStrings(context, `${absoluteSpecifier(from, from, context.before)}.${name}`);
}

/** A stub's declaration goes to the target's stub. A new stub would hide what an old target has. */
function moveStub(parse: Parse, context: MoveContext, move: SymbolMove): void {
  const [from, to] = [`${move.from}i`, `${move.to}i`];
  if (!context.links.declaredIn(from).some((each) => each.name === move.name && !each.parent)) return;
  const isNewFile = !context.before.hasFile(to);
  if (isNewFile && !move.isNewFile)
    throw refusal(
      'not_movable',
      `${from} declares ${move.name} too, and ${move.to} has no stub. Write ${to} first, or take it out of ${from}.`,
    );
  if (isNewFile) context.plan.create(to, from);
  const stub = new FileEditor(context.plan, from);
  const extentOf: SymbolMove['extentOf'] = ({ start, end }) => ({
    text: { start, end },
    cut: stub.ownLines({ start, end }) ?? { start, end },
  });
  moveSymbol(parse, context, { ...move, from, to, isNewFile, extentOf });
}

/** The modules that come to have the symbol through `import *` from the target. */
function starImportersOf(
  { context, name, source, target }: Passage,
  editorOf: (path: string) => ImportEditor,
): string[] {
  return context.files.filter((path) => {
    const text = context.before.readText(path) ?? '';
    if (!text.includes(moduleName(target.path)) || !/\bimport\s*\*/.test(text)) return false;
    const { module } = editorOf(path);
    return module.takes('*', target.path) && !module.takes('*', source.path) && !module.takes(name, source.path);
  });
}

/** One statement, or a run of overloads. */
function statementsOf({ bindings, root, path }: Module, name: string): SyntaxNode[] {
  const statements = bindings.get(name) ?? [];
  const [first] = statements;
  if (!first || statements.some((each) => !MOVABLE.test(each.type) || boundBy(each).length > 1))
    throw refusal('not_movable', `${name} is not bound by a top-level statement of its own in ${path}.`);
  const position = root.children.indexOf(first);
  if (statements.some((each, index) => root.children[position + index] !== each) || globalsIn(root).includes(name))
    throw refusal('import_cycle', `${path} reassigns \`${name}\`, which an import would not follow.`, { name });
  return statements;
}

/** The statements that fill or configure it straight after, and those anywhere that only set its `__doc__` or the like. */
function setUpOf(module: Module, name: string, own: readonly SyntaxNode[]): SyntaxNode[] {
  const following = module.root.namedChildren.filter(({ start }) => start >= (own.at(-1)?.end ?? 0));
  const isSetUp = ({ type, text }: SyntaxNode): boolean =>
    type === 'expression_statement' && (text.startsWith(`${name}.`) || text.startsWith(`${name}[`));
  const isLabelling = (statement: SyntaxNode): boolean =>
    statement.firstNamed?.type === 'assignment' &&
    /^[^.[]+\.__\w+__$/.test(statement.firstNamed.get('left')?.text ?? '') &&
    module.usesWithin([statement]).every((use) => use.name === name || module.bindings.get(use.name)?.every(isImport));
  const end = following.findIndex((each) => !isSetUp(each));
  return following.filter((each, index) => end < 0 || index < end || (isSetUp(each) && isLabelling(each)));
}

function refuseIfUnsafe({ name, source, target, moves, importers }: Passage): void {
  // `name.…` or `name[…]` as a statement or a decorator fills or configures it.
  const setUp = source.module.globalUses.find(
    ({ name: used, start, end }) =>
      used === name &&
      !moves(start) &&
      /[.[]/.test(source.module.text[end] ?? '') &&
      source.module.root.children.some((each) => each.start >= start - 1 && each.start <= start),
  );
  if (setUp && importers.some(({ text }) => wholeWord(name).test(text)))
    throw refusal(
      'not_movable',
      `${source.path}:${source.lines.lineAt(setUp.start)} sets up \`${name}\` as it loads, which importers of ${target.path} would miss.`,
    );
  const isNear = directoryOf(source.path) === directoryOf(target.path);
  const fixed = source.module.globalUses.find(
    (use) => moves(use.start) && (use.name === 'globals' || (!isNear && /^__(?:file|package|path)__$/.test(use.name))),
  );
  if (fixed)
    throw refusal('not_movable', `${name} uses \`${fixed.name}\`, which would have another value in ${target.path}.`);
}

/** A logger's name follows its module by design, and a file's folder is the same. */
function reportOwnPlace({ context, name, source: { module }, target, moves }: Passage): void {
  const uses = module.globalUses.filter((use) => moves(use.start) && /^__(?:name|file)__$/.test(use.name));
  for (const [used, group] of groupBy(uses, (use) => use.name)) {
    const isHarmless = group.every(({ start, end }) => {
      const [before, after] = around({ source: module.text, start, end });
      return (
        /(?:[lL]ogger|dirname)\((?:[\w.]+\()?$/.test(before) || /^\)(?:\.\w+\(\))?\.(?:parent|with_name)/.test(after)
      );
    });
    if (!isHarmless) context.leave(`Check the use of \`${used}\` in ${name}: it now stands for ${target.path}.`);
    else if (used === '__name__') context.note(`Its logger is now named after ${target.path}.`);
  }
}

/** Carries the name from one `__all__` to the other. Returns the text of a list for a new file. */
function moveListing({ name, source, target }: Passage, stays: boolean, isNewFile: boolean): string {
  const [listed, from, to] = [source.module.listing(name), source.module.publicList, target.module.publicList];
  if (!listed || !from) return '';
  const rewrite = (editor: ImportEditor, list: SyntaxNode, texts: string[]): void =>
    editor.replace(list, list.type === 'list' ? `[${texts.join()}]` : `(${texts.map((each) => `${each},`).join('')})`);
  const kept = from.namedChildren.filter((each) => each !== listed).map(({ text }) => text);
  // A tuple of one needs its comma.
  if (!stays && kept.length < (from.type === 'list' ? 1 : 2)) rewrite(source, from, kept);
  else if (!stays) source.editList(from.namedChildren, (each) => each === listed);
  if (to?.namedChildren.length === 0) rewrite(target, to, [listed.text]);
  else if (to && !target.module.listing(name)) target.editList(to.namedChildren, () => false, [listed.text]);
  return isNewFile ? `__all__ = [${listed.text}]\n\n\n` : '';
}

/** The target's first statement that needs the symbol, itself or through a module that reads it back from there. */
function firstUserOf(
  { name, source, target }: Passage,
  editorOf: (path: string) => ImportEditor,
): SyntaxNode | undefined {
  const { module } = target;
  const own = module.imports.filter(
    (each) => (each.name === name || each.name === '*') && module.originOf(each) === source.path,
  );
  const names = [name, ...own.map(({ local }) => local)];
  const readsBack = (statement: SyntaxNode): boolean => {
    const imports = module.imports.filter((each) => each.statement === statement && each.start > (own[0]?.start ?? -1));
    const loaded = reachOf(
      imports.flatMap((each) => module.loadedBy(each)),
      (path) => (path === target.path ? [] : editorOf(path).loads()),
    );
    // An import of it from the old module is about to lead to the target.
    const takes = ({ module: other, hasAdditions }: ImportEditor): boolean =>
      other.takes(name, target.path) || (hasAdditions && other.takes(name, source.path));
    return [...loaded].some((path) => path !== target.path && takes(editorOf(path)));
  };
  return module.root.namedChildren.find(
    (each) =>
      isMainGuard(each) ||
      [...module.eagerUses([each])].some(
        (use) => names.includes(use.name) || use.chain.some((step) => step.name === name),
      ) ||
      readsBack(each),
  );
}

/** The code goes at the end, unless the target has a `user` of it while it loads or runs as a script. */
function arrivalOf(
  { name, target }: Passage,
  pieces: Piece[],
  needed: readonly SyntaxNode[],
  user: SyntaxNode | undefined,
  isDefinition: boolean,
): [number, ...Piece[]] {
  const { module, lines } = target;
  const statements = module.root.namedChildren;
  if (!user) {
    const blank = isDefinition || statements.at(-1)?.type.endsWith('definition') ? 2 : 1;
    const gap = module.text.trim() === '' && target.hasAdditions ? '\n'.repeat(blank) : target.gapAtEnd(blank);
    return [module.text.length, gap, ...pieces, '\n'];
  }
  if (needed.some((each) => each.start >= user.start))
    throw refusal(
      'import_cycle',
      `${module.path}:${lines.lineAt(user.start)} needs ${name} while it loads, before what ${name} uses is defined.`,
      { name },
    );
  let line = lines.lineAt(user.start);
  while (line > 1 && /^#(?!!)/.test(lines.line(line - 1))) line--;
  return [lines.startOf(line), ...pieces, '\n\n\n'];
}
