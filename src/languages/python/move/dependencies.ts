// Gives moved code the names that it used in its old module, and takes away the imports that only it needed.
import { groupBy } from '../../../model/collections.ts';
import { refusal } from '../../../model/edit-plan.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { escapeRegExp } from '../../../model/text.ts';
import { freeName } from '../../moving/file-editor.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { absoluteSpecifier, isPackageFile } from '../modules/module-paths.ts';
import type { ImportEditor, NewImport } from './import-editor.ts';
import type { Imported, Module } from './module.ts';
import { isImportableBuiltIn } from './namesakes.ts';
import { moduleName, reportStrings, specifierFor } from './specifiers.ts';
import { globalsIn, type Use } from './uses.ts';

export interface Passage {
  context: MoveContext;
  name: string;
  source: ImportEditor;
  target: ImportEditor;
  /** The modules that may import the source. */
  importers: readonly Module[];
  moves(offset: number): boolean;
  /** The source will import the symbol back. */
  isImportedBack: boolean;
  prefersRelative: boolean;
}

/** Returns the target's own statements that the moved code uses. */
export function bringDependencies(passage: Passage): SyntaxNode[] {
  const { context, source, target, moves } = passage;
  const { module } = source;
  const needed = groupBy(
    module.globalUses.filter((use) => moves(use.start) && use.name !== passage.name),
    ({ name }) => name,
  );
  const position = (name: string): number =>
    module.imports.find(({ local }) => local === name)?.start ?? module.text.length;
  const dotted = absoluteSpecifier(module.path, module.path, context.before);
  const rebound = globalsIn(module.root);
  const inTarget: SyntaxNode[] = [];
  for (const [name, uses] of [...needed].sort(([a], [b]) => position(a) - position(b))) {
    // A `del` that tidies up afterwards is nothing to code that has run by then.
    const isSpent = ({ type, start }: SyntaxNode): boolean =>
      type === 'delete_statement' && uses.every((use) => !use.isDeferred && use.start < start);
    const bindings = module.bindings.get(name)?.filter((each) => !isSpent(each)) ?? [];
    const imports = module.imports.filter(
      (each) => each.local === name && !each.scope && (each.isForTypes || each.statement.parent === module.root),
    );
    const lastBinding = bindings.at(-1)?.start ?? 0;
    const isReadEarly = bindings.length > 1 && uses.some((use) => !use.isDeferred && use.start < lastBinding);
    if (rebound.includes(name) || (isReadEarly && imports.length < bindings.length))
      throw refusal(
        'import_cycle',
        `${passage.name} shares the variable \`${name}\` with ${module.path}, and it is reassigned, which an import would not follow.`,
        { name },
      );
    // A patch of the name in the old module no longer reaches the moved code.
    if (bindings.length > 0) reportStrings(context, `${dotted}.${name}`, false);
    const starred =
      bindings.length === 0 ? context.targetAt(module.path, uses[0]?.start ?? 0)?.split('::')[0] : undefined;
    if (imports.length > 0 && imports.length === bindings.length) {
      for (const imported of imports) {
        inTarget.push(...bringImport(passage, imported, uses));
        if (!isStillNeeded(passage, imported)) source.drop(imported);
      }
    } else if (bindings.length > 0 || (starred !== undefined && starred !== target.path)) {
      const from = specifierFor(context.after, target.path, starred ?? module.path, passage.prefersRelative);
      const isForTypes = passage.isImportedBack && uses.every((use) => use.isAnnotation && use.isDeferred);
      bind(passage, uses, { from, name, isForTypes }, name);
    } else if (starred === undefined && target.module.bindings.has(name)) {
      if (!isImportableBuiltIn(module, name))
        throw refusal(
          'conflict',
          `${passage.name} uses the built-in \`${name}\`, which means something else in ${target.path}.`,
        );
      bind(passage, uses, { from: 'builtins', name }, name);
    }
  }
  for (const { from, statement } of module.imports) {
    const written = statement.get('module_name');
    if (from !== undefined && written && moves(statement.start)) source.replace(written, respecify(passage, from));
  }
  const isAnnotated = module.uses.some((use) => moves(use.start) && use.isAnnotation);
  if (module.hasLazyAnnotations && !target.module.hasLazyAnnotations && isAnnotated)
    target.add({ from: '__future__', name: 'annotations' });
  return inTarget;
}

function respecify({ context, source, target }: Passage, specifier: string): string {
  const path = source.module.locate(specifier);
  if (path === undefined || target.module.locate(specifier) === path) return specifier;
  return specifierFor(context.after, target.path, path, specifier.startsWith('.'));
}

/** Another module may import the name from here, or patch it here. */
function isStillNeeded({ source: { module }, moves, importers }: Passage, imported: Imported): boolean {
  const { local, name, alias } = imported;
  if (module.usesOf(imported).some((use) => !moves(use.start))) return true;
  if (isPackageFile(module.path) || module.listing(local) || alias === name) return true;
  const dotted = new RegExp(`\\b${escapeRegExp(`${moduleName(module.path)}.${local}`)}\\b`);
  return importers.some(
    (other) =>
      dotted.test(other.text) ||
      other.takes(local, module.path) ||
      (!module.publicList && other.takes('*', module.path)),
  );
}

function bringImport(passage: Passage, imported: Imported, uses: readonly Use[]): SyntaxNode[] {
  const { source, target, moves } = passage;
  const { from, name, alias, local, isForTypes } = imported;
  if (source.module.moduleOf(imported) === target.path) {
    const qualified = source.module.moduleUses().filter((each) => each.imported === imported && moves(each.start));
    if (qualified.length === uses.length && qualified.every(({ path, member }) => path === target.path && member))
      return qualified.flatMap(({ start, member = { name: '', end: start } }) => {
        source.replace({ start, end: member.end }, member.name);
        return target.module.bindings.get(member.name) ?? [];
      });
  } else if (source.module.originOf(imported) === target.path && source.module.moduleOf(imported) === undefined) {
    for (const use of alias ? uses : []) source.replace(use, name);
    return target.module.bindings.get(name) ?? [];
  }
  bind(
    passage,
    uses,
    { from: from && respecify(passage, from), name, alias, isForTypes },
    local,
    passage.context.targetAt(source.path, imported.start),
  );
  return [];
}

/** Imports something into the target, unless it has it already, and under another name if its own is taken. */
function bind(
  { context, source, target, name }: Passage,
  uses: readonly Use[],
  wanted: NewImport,
  local: string,
  symbol?: string,
): void {
  const { module } = target;
  const placeOf = (from: string | undefined): string | undefined => from && (module.locate(from) ?? from);
  const namesakes = module.imports.filter((each) => !each.scope && each.local === local);
  const known = namesakes.find(
    (each) =>
      (each.name === wanted.name && placeOf(each.from) === placeOf(wanted.from)) ||
      (symbol !== undefined && context.targetAt(module.path, each.start) === symbol),
  );
  if (known && (wanted.isForTypes || !known.isForTypes)) return;
  if (known) target.drop(known);
  const isPlain = (each: NewImport): boolean => each.from === undefined && each.alias === undefined;
  const isShared = known !== undefined || (isPlain(wanted) && namesakes.some(isPlain));
  const isTaken = (each: string): boolean =>
    each === name || module.bindings.has(each) || module.globalUses.some((use) => use.name === each);
  const free = isShared ? local : freeName(local, isTaken);
  if (free !== local && isPlain(wanted) && wanted.name !== local)
    throw refusal('conflict', `${name} uses the package \`${local}\`, which means something else in ${target.path}.`);
  // An import that replaces one of the target's own serves the target's code too.
  target.add({ ...wanted, ...(free !== local && { alias: free }), uses: known ? undefined : uses });
  if (free !== local) for (const use of uses) source.replace(use, free);
}
