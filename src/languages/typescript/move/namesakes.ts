// Makes room for a moved symbol's name in a file where it means something else.
import { refusal } from '../../../model/edit-plan.ts';
import type { Passage } from './dependencies.ts';
import type { LinkEditor } from './link-editor.ts';
import type { Use } from './uses.ts';

/** These look like globals, but are no properties of `globalThis`. */
export const NOT_GLOBAL = /^(?:require|module|exports|__dirname|__filename|arguments|const|React)$/;

/** An import of that name gets an alias, and a global is spelled in full. */
export function makeRoom({ name, source, target }: Passage): void {
  const { module } = target;
  if (module.declarationsOf(name).length > 0) throw refusal('conflict', `${target.path} already declares \`${name}\`.`);
  const uses = module.uses.filter((use) => use.name === name);
  const rival = module.importOf(name);
  if (!rival) {
    if (!qualifyGlobal(target, uses)) throw refusal('conflict', `${target.path} uses the global \`${name}\`.`);
    return;
  }
  const { link, entry } = rival;
  if (module.targetOf(link) === source.path && source.module.exports().get(entry.given) === name) return;
  // An export list has no place for another spelling, and an import from the source is about to be edited.
  if (module.exportedAs(name) !== undefined || module.targetOf(link) === source.path)
    throw refusal('conflict', `${target.path} already imports a \`${name}\` from elsewhere.`);
  const alias = target.claim(name);
  const isWhole = !entry.isBraced;
  const spelled = `${entry.isType && !link.isType ? 'type ' : ''}${entry.given}${link.kind === 'load' ? ':' : ' as'} ${alias}`;
  target.replace(isWhole ? { start: entry.end - name.length, end: entry.end } : entry, isWhole ? alias : spelled);
  target.aliases.set(entry, alias);
  for (const use of uses) target.respell(use, alias);
}

/** Returns false if the uses cannot be written as `globalThis.name`. */
export function qualifyGlobal(editor: LinkEditor, uses: readonly Use[]): boolean {
  if (uses.some(({ name, isWrite }) => isWrite || NOT_GLOBAL.test(name))) return false;
  for (const use of uses) editor.respell(use, `globalThis.${use.name}`);
  return true;
}
