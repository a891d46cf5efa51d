// Gives moved code the names that it used in its old file, and takes away the imports that only it needed.
import type { Node } from 'oxc-parser';
import { groupBy } from '../../../model/collections.ts';
import { refusal } from '../../../model/edit-plan.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { directoryOf, joinPath } from '../../../model/paths.ts';
import { requiring } from './assigned-exports.ts';
import type { LinkEditor } from './link-editor.ts';
import type { Entry } from './links.ts';
import type { Module } from './module.ts';
import { qualifyGlobal } from './namesakes.ts';
import { originOf } from './packages.ts';
import { boundaryBetween, isRelative, relativePath } from './specifiers.ts';
import { childrenOf, isTypeDeclaration, type Use, walk } from './uses.ts';

export interface Passage {
  context: MoveContext;
  name: string;
  source: LinkEditor;
  target: LinkEditor;
  /** Whether an offset of the source is in the code that moves. */
  moves(offset: number): boolean;
  isCommonJs: boolean;
}

export function declaresOnlyType(statements: readonly Node[]): boolean {
  return statements.every((statement) => isTypeDeclaration(childrenOf(statement, 'declaration')[0] ?? statement));
}

/** JSX calls a factory that it does not spell. */
function implicitNames({ statements, text }: Module, isIn: (offset: number) => boolean): string[] {
  let hasJsx = false;
  for (const statement of statements)
    walk(statement, ({ type, start }) => {
      hasJsx ||= type.startsWith('JSX') && isIn(start);
    });
  return hasJsx ? [/@jsx\s+([\w$]+)/.exec(text)?.[1] ?? 'React'] : [];
}

/** Returns the target's own declarations that the moved code uses. */
export function bringDependencies(passage: Passage, isImportedBack: boolean): Node[] {
  const { context, source, target, moves } = passage;
  const { module } = source;
  const needed = groupBy(
    module.uses.filter((use) => moves(use.start) && use.name !== passage.name),
    ({ name }) => name,
  );
  for (const name of implicitNames(module, moves)) needed.set(name, needed.get(name) ?? []);
  const staying = new Set([
    ...module.uses.filter((use) => !moves(use.start)).map(({ name }) => name),
    ...implicitNames(module, (offset) => !moves(offset)),
  ]);
  const position = (name: string): number => module.importOf(name)?.entry.start ?? module.text.length;
  const inTarget: Node[] = [];
  const exported: string[] = [];
  for (const [name, uses] of [...needed].sort(([a], [b]) => position(a) - position(b))) {
    const imported = module.importOf(name);
    const declarations = module.declarationsOf(name);
    if (declarations.some(({ start }) => moves(start))) continue;
    if (imported) {
      inTarget.push(...bringImport(passage, name, uses));
      if (!staying.has(name)) source.drop(imported.entry);
    } else if (declarations.length > 0) {
      // CommonJS copies the value, and code that runs at load time would read it at another moment.
      const isSnapshot = passage.isCommonJs || uses.some((use) => !use.isDeferred && !use.isType);
      const isRebound = (isSnapshot ? module.uses : uses).some((use) => use.name === name && use.isWrite);
      if (isRebound)
        throw refusal(
          'import_cycle',
          `${passage.name} shares the variable \`${name}\` with ${module.path}, and it is reassigned, which an import does not allow.`,
          { name },
        );
      const given = module.exportedAs(name);
      if (given === undefined) exported.push(exportInPlace(passage, name, declarations));
      else if (given === name && exportNamesakes(passage, declarations, uses)) exported.push(name);
      if (isImportedBack && canRequireLate(passage, uses)) {
        for (const use of uses) source.respell(use, `${requiring(passage, use)}.${given ?? name}`);
        continue;
      }
      const isType = target.marksTypes && (declaresOnlyType(declarations) || uses.every((use) => use.isType));
      bind(passage, uses, module.path, () => target.specifier(module.path, given ?? name), {
        given: given ?? name,
        taken: name,
        isType,
      });
    } else if (target.module.importOf(name) || target.module.declarationsOf(name).length > 0) {
      if (uses.length > 0 && qualifyGlobal(source, uses)) continue;
      throw refusal(
        'conflict',
        `${passage.name} uses the global \`${name}\`, which means something else in ${target.path}.`,
      );
    }
  }
  if (exported.length > 0) context.note(`${module.path} now exports ${exported.join(', ')}.`);
  for (const { specifier } of [...module.links, ...module.mentions])
    if (specifier && moves(specifier.start)) source.replace(specifier, respecify(passage, specifier.value, '*'));
  return inTarget;
}

/** Two CommonJS files cannot take each other's names as they load, but one can when its code is called. */
function canRequireLate({ isCommonJs, source: { module }, name, moves }: Passage, uses: readonly Use[]): boolean {
  const eager = isCommonJs ? module.eagerUses() : [];
  return (
    isCommonJs &&
    uses.every((use) => !use.isType && !eager.includes(use)) &&
    !eager.some((use) => (use.name === name || use.member?.name === name) && use.isInCall && !moves(use.start))
  );
}

function respecify({ context, source, target }: Passage, written: string, name: string): string {
  const path = source.module.targetOf({ specifier: { value: written, start: 0, end: 0 } });
  if (path === undefined)
    return isRelative(written) ? relativePath(target.path, joinPath(directoryOf(source.path), written)) : written;
  const isSame = target.module.targetOf({ specifier: { value: written, start: 0, end: 0 } }) === path;
  // Code that enters a package names that package's files as its neighbours do.
  const isLeft =
    boundaryBetween(context.after, source.path, path) && !boundaryBetween(context.after, target.path, path);
  if (isLeft) return target.specifier(originOf(context.after, path, name), name);
  return isSame ? written : target.specifier(path, name, written);
}

function bringImport(passage: Passage, name: string, uses: readonly Use[]): Node[] {
  const { source, target } = passage;
  const { link, entry } = source.module.importOf(name) ?? {};
  if (!link?.specifier || !entry) return [];
  const { value, end } = link.specifier;
  const named = source.module.targetOf(link);
  // The target may be what stands behind a barrel or a package's name.
  const origin =
    named !== undefined && originOf(passage.context.after, named, entry.given) === target.path ? target.path : named;
  if (origin !== target.path) {
    const attributes = link.kind === 'import' ? source.module.text.slice(end + 1, link.end).replace(/;$/, '') : '';
    const symbol = passage.context.targetAt(source.path, entry.start);
    bind(passage, uses, origin ?? value, () => respecify(passage, value, entry.given), entry, attributes, symbol);
    return [];
  }
  return uses.flatMap((use) => {
    const given = entry.given === '*' ? use.member?.name : entry.given;
    const local = target.module.exports().get(given ?? '');
    if (local === undefined)
      throw refusal(
        'conflict',
        `${passage.name} uses \`${name}\` from ${target.path}, which has no name for it inside.`,
      );
    source.respell(use, local, entry.given === '*');
    return target.module.declarationsOf(local);
  });
}

/** Imports something into the target, unless it has it already, and under another name if its own is taken. */
function bind(
  { context, source, target, isCommonJs, name }: Passage,
  uses: readonly Use[],
  origin: string,
  specifier: () => string,
  entry: Entry,
  attributes = '',
  symbol?: string,
): void {
  const { module } = target;
  const isTypeUse = uses.length > 0 && uses.every(({ isType }) => isType);
  for (const link of module.imports) {
    const isSameOrigin = (module.targetOf(link) ?? link.specifier?.value) === origin;
    const known = link.entries.find(
      (each) =>
        (isSameOrigin && each.given === entry.given) ||
        (symbol !== undefined && context.targetAt(module.path, each.start) === symbol),
    );
    if (!known) continue;
    const taken = target.aliases.get(known) ?? known.taken;
    if (known.isType && !isTypeUse) {
      target.drop(known);
      target.add(link.kind, link.specifier?.value, { ...known, taken, isType: false }, link);
    }
    for (const use of uses) source.respell(use, taken);
    return;
  }
  const taken = target.claim(
    entry.taken,
    (each) =>
      each === name ||
      Boolean(module.importOf(each)) ||
      module.declarationsOf(each).length > 0 ||
      module.uses.some((use) => use.name === each),
  );
  target.add(isCommonJs ? 'load' : 'import', specifier(), { ...entry, taken }, undefined, attributes);
  for (const use of uses) source.respell(use, taken);
}

function exportInPlace({ source, isCommonJs }: Passage, name: string, declarations: readonly Node[]): string {
  if (source.module.exports().has(name))
    throw refusal(
      'conflict',
      `${source.path} would have to export \`${name}\`, but it exports something else by that name.`,
    );
  if (isCommonJs) source.assignExport(name);
  else for (const { start } of declarations) source.replace({ start, end: start }, 'export ');
  return name;
}

/** A type may be exported while the value of its name is not, or the reverse. Returns whether any had to be. */
function exportNamesakes({ source }: Passage, declarations: readonly Node[], uses: readonly Use[]): boolean {
  const hidden = declarations.filter(({ type }) => !type.startsWith('Export'));
  if (hidden.length === declarations.length) return false;
  const wanted = hidden.filter((each) => uses.some(({ isValue = false }) => isValue !== isTypeDeclaration(each)));
  for (const { start } of wanted) source.replace({ start, end: start }, 'export ');
  return wanted.length > 0;
}
