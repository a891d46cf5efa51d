// A crate as the mover sees it. A move changes this model first, and then mends what no longer resolves.
// A file that is in several crates is read once for each.
import type { Stretch } from '../../../model/moving.ts';
import type { Token } from '../extract/tokens.ts';
import type { CargoPackage } from '../rules/cargo.ts';

/** What a name is looked up as: before a `::`, at the end of a path, or before a `!`. */
export type Space = 'qualifier' | 'item' | 'macro';

/** The module within which something can be named. */
export type Reach = Scope | 'public';

export interface Crate {
  path: string;
  owner: CargoPackage | undefined;
  edition: number;
  isLibrary: boolean;
  isDocTest?: boolean;
  root: Scope;
  modules: Scope[];
  blocks: Scope[];
  /** Members and locals too. */
  items: Item[];
  paths: Path[];
  members: MemberUse[];
}

export interface Scope {
  crate: Crate;
  parent: Scope | undefined;
  /** Undefined for a block. A crate's root has one that is written nowhere. */
  declaration: Item | undefined;
  /** The file, by its path before the move. */
  file: string;
  body: Stretch;
  /** Where a module's `mod name;` files are. */
  directory: string;
  /** Its `#![…]`. */
  attributes: Attribute[];
  items: Item[];
  imports: Import[];
}

export interface Attribute extends Stretch {
  name: string;
  text: string;
  tokens: Token[];
}

/** Empty, at the place for one, if none is written. */
export interface Visibility extends Stretch {
  text: string;
  /** Set once it no longer follows from the text. */
  reach?: Reach;
}

export type ItemKind =
  | 'mod'
  | 'struct'
  | 'union'
  | 'enum'
  | 'variant'
  | 'field'
  | 'trait'
  | 'impl'
  | 'fn'
  | 'const'
  | 'static'
  | 'type'
  | 'use'
  | 'crate'
  | 'foreign'
  | 'macro'
  /** A macro called among items. */
  | 'call'
  /** What such a call seems to declare. */
  | 'made'
  /** Outside the project. Its name is its whole path. */
  | 'external';

/** It starts at its first attribute. */
export interface Item extends Stretch {
  kind: ItemKind;
  name: string;
  nameStart: number;
  file: string;
  /** Where the code before it ends. Its comments lie in between. */
  gapStart: number;
  scope: Scope;
  attributes: Attribute[];
  visibility: Visibility;
  /** The `cfg` predicates on it and around it, up to its module. */
  conditions: string[];
  /** Its place among its module's items, which decides the macros that it sees. */
  order: number;
  /** What follows its visibility. */
  tokens: readonly Token[];
  members: Item[];
  owner?: Item;
  /** The macro call or `extern` block that it stands in. */
  wrapper?: Item;
  inner?: Scope;
  template?: Template;
  tree?: UseTree;
}

/** What a macro's body names, which is looked up wherever the macro is called. */
export interface Template {
  paths: Path[];
  members: MemberUse[];
}

export interface Segment extends Stretch {
  name: string;
}

/** Where some code stands. */
export interface Place {
  file: string;
  start: number;
  scope: Scope;
  conditions: string[];
  /** The innermost item around it. */
  holder: Item | undefined;
  /** The item around it that is directly in its module. */
  top: Item | undefined;
  /** `loose` text, such as a macro's body or a doc test, is not linked. */
  medium: 'code' | 'loose';
}

export interface Path extends Place {
  /** As written. A leading `::` is a segment. */
  segments: Segment[];
  /** As the move leaves them. */
  names: string[];
  space: Space | 'any';
  /** The import whose path it is. */
  leaf?: Import;
  /** The macro whose body it is in. */
  macro?: Item;
  /** For a path in a macro's body, the call at which it is looked up. */
  call?: Path;
  /** A macro's arguments, or a call's. */
  arguments?: Token;
  isCapture?: boolean;
  /** It stands where only a trait can. */
  isBound?: boolean;
}

export interface MemberUse extends Place {
  name: string;
  /** `.name()`, `Type::name`, or `.name` and `name:`. `..base` names every field. */
  form: 'call' | 'path' | 'field' | 'rest';
  /** The word before the dot, the `::` or the braces. */
  receiver?: string;
  /** A lone word in braces, which is a field only if the linker says so. */
  isLabel?: boolean;
}

export interface UseTree extends Stretch {
  /** Its own, without those of the lists around it. */
  segments: Segment[];
  list?: Stretch & { children: UseTree[] };
  leaf?: Import;
  isGlob: boolean;
  alias?: string;
}

export interface Import {
  /** `_` for one that only brings a trait into scope. */
  name: string;
  isGlob: boolean;
  /** Written `{self}`, which imports only a module or a type. */
  isSelf?: boolean;
  path: Path;
  /** Undefined if the move adds it. */
  statement: Item | undefined;
  visibility: Visibility;
  /** It may be unused, which cannot be told without the dependencies' source. */
  isDoubtful?: boolean;
  /** It keeps the path that the moved item had. */
  isForwarder?: boolean;
}

/** What a name stands for, and the imports that lead there, nearest first. */
export interface Found {
  item: Item;
  via: Import[];
}

export const GLOBAL = '::';
const NOWHERE = { start: 0, end: 0 };

export function unwritten(text = ''): Visibility {
  return { ...NOWHERE, text };
}

/** An item that is not in the source. */
export function newItem(kind: ItemKind, name: string, scope: Scope): Item {
  const place = { ...NOWHERE, file: scope.file, nameStart: 0, gapStart: 0, order: 0, scope };
  return { ...place, kind, name, attributes: [], visibility: unwritten(), conditions: [], tokens: [], members: [] };
}

export function newScope(crate: Crate, parent: Scope | undefined, file: string, body: Stretch): Scope {
  return { crate, parent, file, body, declaration: undefined, directory: '', attributes: [], items: [], imports: [] };
}

export function moduleOf(scope: Scope): Scope {
  return scope.declaration || !scope.parent ? scope : moduleOf(scope.parent);
}

/** The scope, then each one around it. */
export function outwards(scope: Scope): Scope[] {
  return scope.parent ? [scope, ...outwards(scope.parent)] : [scope];
}

/** The blocks around some code, and then its module. */
export function lexicalScopes(scope: Scope): Scope[] {
  return scope.declaration || !scope.parent ? [scope] : [scope, ...lexicalScopes(scope.parent)];
}

/** The names after `crate`. */
export function namesOf(module: Scope): string[] {
  return outwards(module)
    .flatMap(({ declaration, parent }) => (parent && declaration ? declaration.name : []))
    .reverse();
}

export function attributeOf({ attributes }: { attributes: Attribute[] }, name: string): Attribute | undefined {
  return attributes.find((each) => each.name === name);
}

export function isExported(item: Item): boolean {
  return item.kind === 'macro' && item.attributes.some(({ text }) => /\bmacro_export\b/.test(text));
}

export function isPrivate({ visibility }: Item | Import): boolean {
  return visibility.text === '' && !visibility.reach;
}

export function pathText(names: readonly string[]): string {
  return names.map((name) => (name === GLOBAL ? '' : name)).join('::');
}
