// Makes room for a moved symbol's name in a module where it means something else.
import { refusal } from '../../../model/edit-plan.ts';
import { freeName } from '../../moving/file-editor.ts';
import { isPackageFile } from '../modules/module-paths.ts';
import { BUILTINS } from '../standard-library.ts';
import { type EditorOf, isTakenFrom } from './cycles.ts';
import type { Passage } from './dependencies.ts';
import type { Module } from './module.ts';

/** Whether `from builtins import name as other` would mean what the bare name does in that module. */
export function isImportableBuiltIn({ imports }: Module, name: string): boolean {
  return BUILTINS.has(name) && !/^(?:super|__\w+__)$/.test(name) && !imports.some((each) => each.name === '*');
}

/** An import of that name gets an alias, if no other module takes it from there. So does a built-in. */
export function makeRoom({ context, name, source, target }: Passage, editorOf: EditorOf): void {
  const { module } = target;
  const namesakes = module.imports.filter((each) => !each.scope && each.local === name);
  const isOwn = (each: (typeof namesakes)[number]): boolean =>
    each.name === name && module.originOf(each) === source.path;
  const bindings = module.bindings.get(name) ?? [];
  const uses = module.globalUses.filter((use) => use.name === name);
  const alias = freeName(
    name,
    (each) => each === name || module.text.includes(each) || source.module.text.includes(each),
  );
  if (bindings.length === 0 && uses.length > 0 && isImportableBuiltIn(module, name)) {
    target.add({ from: 'builtins', name, alias });
  } else if (bindings.length > namesakes.filter(isOwn).length) {
    const [rival] = namesakes;
    const isPublic =
      isPackageFile(module.path) ||
      module.listing(name) ||
      rival?.alias === rival?.name ||
      isTakenFrom(context, editorOf, target, name);
    if (!rival || bindings.length > 1 || isPublic || (rival.from === undefined && !rival.alias && rival.name !== name))
      throw refusal('conflict', `${module.path} already has a \`${name}\`.`);
    target.replace(rival, `${rival.name} as ${alias}`);
  } else return;
  for (const use of uses) target.replace(use, alias);
}
