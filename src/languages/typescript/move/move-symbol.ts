// Moves a top-level declaration between scripts.
import type { Node } from 'oxc-parser';
import { getOrAdd } from '../../../model/collections.ts';
import { type Piece, refusal } from '../../../model/edit-plan.ts';
import type { MoveContext, Stretch, SymbolMove } from '../../../model/moving.ts';
import { directoryOf, sharedDepth } from '../../../model/paths.ts';
import { copyOf, holds } from '../../moving/file-editor.ts';
import { runsOf } from '../../moving/runs.ts';
import { assignedExport, reachOldExports } from './assigned-exports.ts';
import { refuseIfReadBack } from './barrels.ts';
import { companionsOf } from './companions.ts';
import { bringDependencies, declaresOnlyType, type Passage } from './dependencies.ts';
import { type Departure, redirect, reportOutsideUsers } from './importers.ts';
import { LinkEditor } from './link-editor.ts';
import { nameOf } from './links.ts';
import { type Module, moduleAt } from './module.ts';
import { makeRoom, NOT_GLOBAL } from './namesakes.ts';
import { isPackageEntry, locate, quotedIn } from './specifiers.ts';
import { isComponent, isTypeScript } from './syntax.ts';
import { childrenOf, declaredBy } from './uses.ts';

const OWN_PLACE = /\b__(?:dirname|filename)\b|\bimport\.meta\.(?:url|dirname|filename|glob|resolve)\b/;
/** The file itself, where more than its folder counts. */
const OWN_FILE =
  /(?<!(?:dirname|createRequire)\((?:fileURLToPath\()?|new URL\([^()]*,\s*)\b(?:__filename|import\.meta\.(?:url|filename|main)|require\.main)\b/;
const TYPED_DOC = /^\*(?![\s\S]*@(?:typedef|callback)\b)[\s\S]*@(?:param|returns?|type|template)\b/;
const STYLE_PEERS = 8;

interface Part {
  text: Stretch;
  cut: Stretch;
  /** What a declarator that is taken from a list needs before it. */
  keyword?: string;
  /** What a property that is taken from a pattern needs after it. */
  ending?: string;
}

export function moveSymbol(context: MoveContext, move: SymbolMove): void {
  const { name, from, to } = move;
  const component = [from, to].find(isComponent);
  if (component)
    throw refusal('unsupported_language', `${component} is a component. Symbols move only between script files.`);
  const editors = new Map<string, LinkEditor>();
  const nearest = context.files.toSorted((a, b) => sharedDepth(b, from) - sharedDepth(a, from)).slice(0, STYLE_PEERS);
  const peers = (): Module[] => [from, ...nearest].map((path) => moduleAt(context.after, path));
  const editorOf = (path: string): LinkEditor =>
    getOrAdd(editors, path, () => new LinkEditor(context, moduleAt(context.after, path), peers, publish));
  const published = new Set<string>();
  const publish = (entry: string, exported: string, home: string): boolean => {
    const editor = editorOf(entry);
    if (exported === 'default' || editor.module.isCommonJs || editor.module.exports().has(exported)) return false;
    if (published.has(`${entry} ${exported}`)) return true;
    published.add(`${entry} ${exported}`);
    const declared = moduleAt(context.after, home === to && exported === name ? from : home).declarationsOf(exported);
    const isType = isTypeScript(entry) && declared.length > 0 && declaresOnlyType(declared);
    const last = editor.module.links.findLast(({ kind, specifier }) => kind === 'export' && specifier);
    editor.add('export', editor.specifier(home, exported), { given: exported, taken: exported, isType }, last);
    context.note(`${entry} now exports ${exported}.`);
    return true;
  };
  const [source, target] = [editorOf(from), editorOf(to)];
  const { module } = source;
  const assigned = assignedExport(module, name);
  const declarations = assigned ? [assigned.statement] : module.declarationsOf(name);
  const parts = partsOf(source, target.module, declarations, move, context);
  const moves = (offset: number): boolean => parts.some(({ text }) => holds(text, offset));
  const passage: Passage = { context, name, source, target, moves, isCommonJs: module.isCommonJs };
  refuseIfUnsafe(passage, parts);
  refuseIfReadBack(passage);
  makeRoom(passage);

  const keepsDefault = !target.module.exports().has('default');
  const exports = new Map<string, string>();
  for (const [exported, local] of module.exports())
    if (local === name) exports.set(exported, exported === 'default' && keepsDefault ? exported : name);
  if (assigned) exports.set(name, name);
  const ownExports = module.links.filter(
    ({ kind, specifier }) => !specifier && (kind === 'export' || kind === 'assign'),
  );
  const listed = ownExports.flatMap(({ entries }) => entries.filter(({ given }) => given === name));
  const staying = module.uses.filter(
    (use) =>
      (use.name === name || assigned?.reads.includes(use)) &&
      !moves(use.start) &&
      !listed.some((entry) => holds(entry, use.start)),
  );
  if (assigned) source.replace(assigned.prefix, 'const ');
  for (const use of assigned?.reads ?? []) source.respell(use, name, true);
  if (passage.isCommonJs) reachOldExports(passage, assigned);

  const isType = declaresOnlyType(declarations);
  const departure: Departure = { context, name, from, to, exports, isType };
  const dependants =
    exports.size === 0 ? [] : importersOf(context, from).filter((path) => !redirect(editorOf(path), departure));
  if (exports.size > 0) reportOutsideUsers(departure);
  const isPublic = exports.size > 0 && isPackageEntry(context.before, from);
  const staysExported = isPublic || dependants.length > 0;
  const inTarget = bringDependencies(passage, staying.length > 0 || staysExported);
  const given = exports.get('default') === 'default' && exports.size === 1 ? 'default' : name;
  if (staysExported)
    context.note(
      `${from} re-exports it, since ${isPublic ? 'its package offers that file' : `${dependants[0]} needs it there`}.`,
    );
  if (staying.length > 0 || (staysExported && passage.isCommonJs)) {
    const isTypeImport = source.marksTypes && (isType || staying.every((use) => use.isType));
    source.add(passage.isCommonJs ? 'load' : 'import', source.specifier(to, given), {
      given,
      taken: name,
      isType: isTypeImport,
    });
  }
  if (assigned && staysExported) source.assignExport(name);
  if (!(staysExported && passage.isCommonJs)) for (const entry of listed) source.drop(entry);
  if (staysExported && !passage.isCommonJs)
    for (const [taken, exported] of exports)
      source.add('export', source.specifier(to, exported), {
        given: exported,
        taken,
        isType: isType && isTypeScript(from),
      });

  const isScript = !passage.isCommonJs && !module.statements.some(({ type }) => /^(?:Import|Export)/.test(type));
  if (isScript && !isTypeScript(from) && !from.endsWith('.mjs') && (staying.length > 0 || target.hasNewStatements))
    throw refusal(
      'not_a_module',
      `${from} is a plain script with no imports or exports, so it cannot share names by import.`,
    );
  const isNamed = given === name && (exports.size > 0 || staying.length > 0 || !isScript);
  const pieces = piecesOf(passage, parts, declarations, isNamed, exports.get('default') === 'default');
  const isEmptied = module.statements.every(
    (each) => moves(each.start) || module.links.some((link) => link.start === each.start && link.kind !== 'export'),
  );
  if (
    isEmptied &&
    isTypeScript(from) &&
    !isScript &&
    !source.hasNewStatements &&
    !passage.isCommonJs &&
    module.imports.every(({ entries }) => entries.length > 0)
  )
    source.insert(module.text.length, `export {}${source.semicolon}\n`);
  for (const { cut } of parts) source.cut(cut);
  for (const editor of editors.values()) if (editor !== target) editor.flush();
  land(passage, pieces, inTarget, move.isNewFile);
}

function importersOf({ files, before }: MoveContext, from: string): string[] {
  return files.filter(
    (path) => path !== from && quotedIn(before, path).some((written) => locate(before, written, path) === from),
  );
}

/** The stretches that make up a symbol: its declarations, what gives a function its properties, and its companions. */
function partsOf(
  source: LinkEditor,
  target: Module,
  declarations: readonly Node[],
  { name, extentOf }: SymbolMove,
  context: MoveContext,
): Part[] {
  const { statements, path, text } = source.module;
  const [first] = declarations;
  if (!first) throw refusal('not_movable', `${name} is not declared by a statement of its own in ${path}.`);
  const inner = childrenOf(first, 'declaration')[0] ?? first;
  if (inner.type === 'VariableDeclaration' && declaredBy(inner).length > 1) {
    const declarator = inner.declarations.find(({ id }) => nameOf(id) === name);
    const keyword = text.slice(inner.start, inner.declarations[0]?.start).trim();
    if (!declarator) return [partOfPattern(source, target, inner.declarations, name, keyword)];
    source.editList(inner.declarations, (each) => each === declarator);
    return [{ text: declarator, cut: declarator, keyword }];
  }
  const value = inner.type === 'VariableDeclaration' ? inner.declarations[0]?.init : inner;
  const isExpando = (each: Node): boolean =>
    /Function|Class/.test(value?.type ?? '') &&
    each.type === 'ExpressionStatement' &&
    each.expression.type === 'AssignmentExpression' &&
    Boolean(nameOf(each.expression.left)?.startsWith(`${name}.`));
  const own = [...declarations, ...statements.filter(isExpando)];
  const companions = companionsOf(source.module, target, name, own);
  const names = [...new Set(companions.flatMap(declaredBy))].join(', ');
  if (names) context.note(`It took ${names} along, which it alone uses, to avoid an import cycle.`);
  return runsOf(statements, [...own, ...companions], (each) => startOf(each, source.module)).map(extentOf);
}

/** As in `const { keys, values } = Object`, where the value is a global's and can be read twice. */
function partOfPattern(source: LinkEditor, target: Module, list: readonly Node[], name: string, keyword: string): Part {
  for (const declarator of list) {
    const properties = childrenOf(declarator, 'id').flatMap((id) =>
      Reflect.get(id, 'typeAnnotation') ? [] : childrenOf(id, 'properties'),
    );
    const isPlain = properties.every((each) => each.type === 'Property' && !each.computed);
    const property = properties.find((each) => nameOf(childrenOf(each, 'value')[0]) === name);
    const [init] = childrenOf(declarator, 'init');
    const value = source.module.text.slice(init?.start ?? 0, init?.end ?? 0);
    const [root = ''] = value === nameOf(init) ? value.split('.') : [];
    const isBound = [source.module, target].some((each) => each.importOf(root) || each.declarationsOf(root).length > 0);
    if (!isPlain || !property || properties.length < 2 || !root || isBound || NOT_GLOBAL.test(root)) continue;
    source.editList(properties, (each) => each === property);
    return { text: property, cut: property, keyword: `${keyword} {`, ending: ` } = ${value}` };
  }
  throw refusal('not_movable', `${name} is declared by a pattern together with other names. Split that first.`);
}

/** Decorators may stand before `export`, and a JSDoc block gives types even across a blank line. */
function startOf(statement: Node, { comments, text }: Module): number {
  const decorators = [statement, ...childrenOf(statement, 'declaration')].flatMap((each) =>
    childrenOf(each, 'decorators'),
  );
  const first = Math.min(statement.start, ...decorators.map(({ start }) => start));
  const doc = comments.findLast(({ end }) => end <= first);
  const isOwn = doc && TYPED_DOC.test(doc.value) && text.slice(doc.end, first).trim() === '';
  return isOwn ? doc.start : first;
}

/** Whether a statement opens with `name.…`, `name[…]` or `Object.assign(name` and the like. */
function changes(text: string, statementStart: number, { start, end }: Stretch): boolean {
  const lead = text.slice(statementStart, start);
  return lead === '' ? /^\s*[.[]/.test(text.slice(end, end + 80)) : /^(?:Object|Reflect)\.\w+\(\s*$/.test(lead);
}

function refuseIfUnsafe({ context, name, source, target, moves, isCommonJs }: Passage, parts: readonly Part[]): void {
  const { module } = source;
  const writes = module.uses.filter((use) => use.name === name && use.isWrite);
  const write = writes.find((use) => !moves(use.start));
  if (write)
    throw refusal(
      'import_cycle',
      `${module.path}:${source.lines.lineAt(write.start)} reassigns \`${name}\`, which it could not do to an import.`,
      { name },
    );
  const setUp = module.statements.find(
    ({ type, start, end }) =>
      type === 'ExpressionStatement' &&
      !moves(start) &&
      module.uses.some(
        (use) => use.name === name && holds({ start, end }, use.start) && changes(module.text, start, use),
      ),
  );
  if (setUp && module.exportedAs(name) !== undefined)
    throw refusal(
      'not_movable',
      `${module.path}:${source.lines.lineAt(setUp.start)} sets up \`${name}\` as it loads, which importers of ${target.path} would miss.`,
    );
  const isEsm =
    target.path.endsWith('.mjs') || target.module.statements.some(({ type }) => /^(?:Import|Export)/.test(type));
  if (isCommonJs ? isEsm : target.module.isCommonJs)
    throw refusal('conflict', `One of ${module.path} and ${target.path} is CommonJS and the other is an ES module.`);
  const place = parts.map(({ text }) => OWN_PLACE.exec(module.text.slice(text.start, text.end))?.[0]).find(Boolean);
  if (place && directoryOf(module.path) !== directoryOf(target.path))
    throw refusal('not_movable', `${name} uses \`${place}\`, which would have another value in ${target.path}.`);
  const file = parts.map(({ text }) => OWN_FILE.exec(module.text.slice(text.start, text.end))?.[0]).find(Boolean);
  if (file) context.leave(`Check the use of \`${file}\` in ${name}: it now stands for ${target.path}.`);
}

function piecesOf(
  { name, source, target, isCommonJs }: Passage,
  parts: readonly Part[],
  declarations: readonly Node[],
  isNamed: boolean,
  isDefault: boolean,
): Piece[] {
  const { text } = source.module;
  const replacements = [...source.replaced];
  const exporting = isNamed && !isCommonJs ? 'export ' : '';
  let hasDefault = false;
  for (const { type, start } of parts[0]?.keyword ? [] : declarations) {
    const opening = /^export\s+default\s+/.exec(text.slice(start))?.[0];
    if (opening && isNamed) replacements.push({ start, end: start + opening.length, text: exporting });
    else if (opening) hasDefault = true;
    else if (type !== 'ExportNamedDeclaration') replacements.push({ start, end: start, text: exporting });
  }
  const pieces = parts.flatMap((part, index) => [
    index > 0 ? '\n\n' : '',
    part.keyword ? `${exporting}${part.keyword} ` : '',
    ...copyOf(source.path, part.text, replacements),
    part.keyword ? `${part.ending ?? ''}${source.semicolon}` : '',
  ]);
  if (isDefault && !hasDefault) pieces.push(`\n\nexport default ${name}${target.semicolon}`);
  return pieces;
}

/** The code goes at the end, unless the target needs it while it loads. */
function land(
  { name, source, target, isCommonJs }: Passage,
  pieces: Piece[],
  needed: readonly Node[],
  isNewFile: boolean,
): void {
  const { module } = target;
  const locals = module.imports
    .filter((link) => module.targetOf(link) === source.path)
    .flatMap(({ entries }) => entries);
  const isMoved = (local: string, member = ''): boolean =>
    locals.some(
      ({ given, taken }) => taken === local && source.module.exports().get(given === '*' ? member : given) === name,
    );
  const exporter = isCommonJs ? module.assignedExports?.statement : undefined;
  const user = module.statements.find(
    (each) => each === exporter || module.eagerUses([each]).some((use) => isMoved(use.name, use.member?.name)),
  );
  if (isCommonJs) target.assignExport(name);
  if (user) {
    if (needed.some((each) => each.start >= user.start && !declaresOnlyType([each])))
      throw refusal(
        'import_cycle',
        `${target.path}:${target.lines.lineAt(user.start)} needs ${name} while it loads, before what ${name} uses is declared.`,
        { name },
      );
    const previous = module.statements[module.statements.indexOf(user) - 1];
    target.flush([], spotAfter(target, previous, pieces));
    return;
  }
  const gap = module.text.trim() === '' ? (target.hasNewStatements ? '\n' : '') : target.gapAtEnd(1);
  if (isNewFile)
    for (const each of source.module.statements)
      if (Reflect.get(each, 'directive')) target.insert(0, `${source.module.text.slice(each.start, each.end)}\n\n`);
  target.flush([gap, ...pieces, '\n']);
}

function spotAfter({ lines }: LinkEditor, previous: Node | undefined, pieces: Piece[]): [number, ...Piece[]] {
  let line = previous ? lines.lineAt(previous.end) + 1 : 1;
  while (line < lines.count && lines.line(line).trim() === '') line++;
  return [lines.startOf(line), ...pieces, '\n\n'];
}
