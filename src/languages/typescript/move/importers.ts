// Points the importers of a moved symbol at its new file.
import type { MoveContext } from '../../../model/moving.ts';
import { baseName } from '../../../model/paths.ts';
import { wholeWord } from '../../../model/text.ts';
import { frameworkRoleOf } from '../entry-points.ts';
import { declarationFileOf } from '../resolve/files.ts';
import type { LinkEditor } from './link-editor.ts';
import type { Link, WrittenEntry } from './links.ts';
import type { Module } from './module.ts';
import { isComponent, isTypeScript } from './syntax.ts';

export interface Departure {
  context: MoveContext;
  name: string;
  from: string;
  to: string;
  /** The names that its old file exported it by, each with the one that its new file does. */
  exports: ReadonlyMap<string, string>;
  isType: boolean;
}

/** An entry by which a file takes the symbol. */
interface Taking extends Departure {
  editor: LinkEditor;
  link: Link;
  entry: WrittenEntry;
  /** How the file names the symbol's new home. */
  specifier: string;
}

/** Returns false if the file still needs the old one to export the symbol. */
export function redirect(editor: LinkEditor, departure: Departure): boolean {
  const { module } = editor;
  const { from, to, exports } = departure;
  let isDone = true;
  for (const link of module.links) {
    if (!link.specifier || module.targetOf(link) !== from) continue;
    for (const entry of link.entries) {
      if (entry.given !== '*' && !exports.has(entry.given)) continue;
      // A package's entry that has the name serves a namespace too.
      const wanted = exports.get(entry.given) ?? [...exports.values()][0] ?? '*';
      if (entry.given === '*' && link.kind !== 'export' && readsOnlyOthers(module, entry, exports)) continue;
      const specifier = module.path === to ? '' : editor.trySpecifier(to, wanted, link.specifier.value);
      if (specifier === undefined || !redirectEntry({ ...departure, editor, link, entry, specifier })) isDone = false;
    }
  }
  for (const { specifier, members, mock } of module.mentions) {
    const isMocked = mock === 'automatic' || (mock && wholeWord(departure.name).test(module.text));
    if (isMocked && module.targetOf({ specifier }) === from)
      departure.context.leave(
        `${module.path} mocks ${from}. Mock ${to} too, if ${departure.name} should still be replaced.`,
      );
    if (module.targetOf({ specifier }) !== from || members?.every((name) => !exports.has(name))) continue;
    const isAllMoved = members?.every((name) => exports.get(name) === name);
    const moved = isAllMoved ? editor.trySpecifier(to, departure.name, specifier.value) : undefined;
    if (moved === undefined) isDone = false;
    else editor.replace(specifier, moved);
  }
  return isDone;
}

/** Names what counts on the export without importing it. */
export function reportOutsideUsers({ context, name, from, to }: Departure): void {
  const role = frameworkRoleOf(context.before, from);
  if (role) context.leave(`${from} is loaded by its path (${role}). Check that it need not export ${name} itself.`);
  const stub = declarationFileOf(from);
  if (stub !== from && wholeWord(name).test(context.before.readText(stub) ?? ''))
    context.leave(`Move the declaration of ${name} from ${stub} to ${declarationFileOf(to)}.`);
}

function readsOnlyOthers({ uses, path }: Module, { taken }: WrittenEntry, exports: Departure['exports']): boolean {
  return (
    !isComponent(path) && uses.every(({ name, member }) => name !== taken || (member && !exports.has(member.name)))
  );
}

function redirectEntry(taking: Taking): boolean {
  const { link, entry } = taking;
  if (entry.given !== '*') return redirectName(taking);
  if (link.kind !== 'export') return redirectMembers(taking);
  if (entry.taken === '*') extendBarrel(taking);
  return entry.taken === '*';
}

function redirectName({ editor, link, entry, specifier, name, to, exports }: Taking): boolean {
  const given = exports.get(entry.given) ?? name;
  if (editor.path !== to) {
    editor.add(link.kind, specifier, { ...entry, given }, link);
  } else if (link.kind === 'export' ? entry.taken !== given : !link.isTopLevel && entry.taken !== name) {
    return false;
  } else if (link.kind !== 'export') {
    for (const use of editor.module.uses) if (use.name === entry.taken) editor.respell(use, name);
  }
  editor.drop(entry);
  return true;
}

function redirectMembers({ editor, link, entry, specifier, name, to, exports }: Taking): boolean {
  const { module } = editor;
  const uses = module.uses.filter((use) => use.name === entry.taken);
  const moved = uses.filter(({ member }) => member && exports.has(member.name));
  const inTemplate = isComponent(module.path) && module.text.split(`${entry.taken}.`).length - 1 > uses.length;
  if (moved.length > 0) {
    const known = module.imports.find((each) => module.targetOf(each) === to && (link.isType || !each.isType));
    let namespace = known?.entries.find(({ given }) => given === '*')?.taken;
    const isEmptied = moved.length === uses.length && !inTemplate;
    if (namespace === undefined && module.path !== to) {
      namespace = editor.claim(namespaceFor(to, entry.taken));
      editor.add(link.kind, specifier, { ...entry, taken: namespace }, link);
    }
    for (const use of moved) {
      const member = exports.get(use.member?.name ?? '');
      if (namespace === undefined) editor.respell(use, name, true);
      else if (member === use.member?.name) editor.respell(use, namespace);
      else editor.respell(use, `${namespace}.${member}`, true);
    }
    if (isEmptied) editor.drop(entry);
  }
  return !inTemplate && uses.every(({ member }) => member !== undefined);
}

function namespaceFor(path: string, like: string): string {
  const stem = baseName(path.replace(/(?:\/index)?(?:\.d)?\.\w+$/, ''));
  const name = stem
    .replace(/[^\p{ID_Continue}$]+(.?)/gu, (_, next: string) => next.toUpperCase())
    .replace(/^(?=\d|$)/, '_');
  return /^\p{Lu}/u.test(like) ? name.replace(/^./, (first) => first.toUpperCase()) : name;
}

/** `export *` passed the symbol on, and the file's own importers count on that. */
function extendBarrel({ editor, link, specifier, to, exports, isType }: Taking): void {
  const { module } = editor;
  const passesAll = module.links.some(
    (each) => each.kind === 'export' && each.entries[0]?.taken === '*' && module.targetOf(each) === to,
  );
  for (const [taken, given] of exports) {
    if (taken === 'default' || module.exports().has(taken) || (taken === given && (passesAll || module.path === to)))
      continue;
    editor.add(
      'export',
      specifier,
      { given, taken, isType: isTypeScript(module.path) && (isType || link.isType) },
      link,
    );
  }
}
