// Points the importers of a moved symbol at its new file.
import type { MoveContext } from '../../../model/moving.ts';
import { baseName } from '../../../model/paths.ts';
import type { LinkEditor } from './link-editor.ts';
import type { Link, WrittenEntry } from './links.ts';
import { isRelative } from './specifiers.ts';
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
  const specifierLike = (like: string): string | undefined => editor.trySpecifier(to, like, isRelative(like));
  let isDone = true;
  for (const link of module.links) {
    if (!link.specifier || module.targetOf(link) !== from) continue;
    const specifier = module.path === to ? '' : specifierLike(link.specifier.value);
    for (const entry of link.entries) {
      if (entry.given !== '*' && !exports.has(entry.given)) continue;
      if (specifier === undefined || !redirectEntry({ ...departure, editor, link, entry, specifier })) isDone = false;
    }
  }
  for (const { specifier, members } of module.mentions) {
    if (module.targetOf({ specifier }) !== from || members?.every((name) => !exports.has(name))) continue;
    const moved = members?.every((name) => exports.get(name) === name) ? specifierLike(specifier.value) : undefined;
    if (moved === undefined) isDone = false;
    else editor.replace(specifier, moved);
  }
  return isDone;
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
