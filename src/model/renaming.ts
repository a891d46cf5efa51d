// What a language has to say about a rename. The planner knows no language.
import type { Replacement } from './compiling.ts';
import type { Kind, Role } from './facts.ts';
import type { ProjectView } from './linking.ts';

export interface Rename {
  oldName: string;
  newName: string;
  /** The file that declares it. */
  path: string;
  /** Undefined for a local or a parameter. */
  symbol?: { kind: Kind; flags: number; isTopLevel: boolean; ownerKind: Kind | undefined; ownerName?: string };
}

export interface Word {
  /** The whole file. */
  source: string;
  start: number;
  end: number;
}

/** One place where the graph says that the symbol is named. */
export interface Spelling extends Word {
  path: string;
  role: Role;
  /** The new name, spelled as this site must spell it. */
  text: string;
  /** How many references the file has at this very place. A shorthand may be two. */
  references: number;
}

/** A word in code. */
export interface Occurrence extends Word {
  path: string;
  /** It is a use of something other than a local. */
  isUse: boolean;
  /** The rename edits its file. */
  isInEditedFile: boolean;
}

export interface RenameRules {
  identifier: RegExp;
  keywords: ReadonlySet<string>;
  /** Matches every comment, as group 1, and every string. Global. */
  prose: RegExp;
  /** Declarations of one name in one scope are one thing to their users, as a type and a value are. */
  mergesNamesakes?: boolean;
  /** Matches a member's header if it says that the member overrides something. */
  overrideMark?: RegExp;
  /** A member of a type that lacks the mark is unlikely to override anything. */
  marksAreUsual?: boolean;
  /** A member that the linker finds to have an external contract is certain to be part of it. */
  namesItsContract?: boolean;
  /** Methods that may satisfy an external interface without naming it. */
  contractMethods?: ReadonlySet<string>;
  /** Why the rename cannot be right, as a sentence. `users` are the files that it would edit. */
  objection?(rename: Rename, users: readonly string[]): string | undefined;
  /**
   * For a server that will rename an override of an external member: a line of code that is an error unless a
   * type has the member. `upToType` is the line that names the type, cut after the name.
   */
  memberProbe?(upToType: string, member: string): string;
  /** Whether a local's name that the server left alone looks like a use in a macro, and whether swapping it is enough. */
  unexpandedUse?(source: string, start: number, end: number, isInString: boolean): 'plain' | 'unclear' | undefined;
  /** Whether a word that is no reference finds a symbol of one of the `homes` as the code runs, as a mock does. */
  looksUp?(word: Word, homes: readonly string[], rename: Rename): boolean;
  /** Matches the paths of templates, which may look a name up as code does. */
  templates?: RegExp;
  /** Whether the word, which is how the symbol's name starts, is joined to something to make a name. */
  buildsName?(word: Word): boolean;
  /** Whether a member is picked by a computed key from the owner that the word names. */
  indexesOwner?(word: Word, rename: Rename): boolean;
  /** Whether the field's name is also its key in stored data. Both texts are whole declarations. */
  isSerialized?(field: string, owner: string, rename: Rename): boolean;
  /** For a language in which data can fill a value, or be made from one, by the names of its fields. */
  data?: {
    /** Whether the type or the function that the word names gets its fields or arguments from data there. */
    fills?(word: Word): boolean;
    /** Whether a parameter that can be given by keyword follows this text, which starts at a function's name. */
    takesKeyword?(before: string): boolean;
    /** Matches code that encodes or decodes a value. */
    encodes?: RegExp;
    /** Matches the signature of a function that may be handed a value of any type. */
    takesAnything?: RegExp;
    /** Whether the field's key stays as it is, or it has none. */
    hasOwnKey?(field: string, rename: Rename): boolean;
  };
  /** Two structs with the same fields can be converted to each other. */
  convertsByShape?: boolean;
  /** For a language in which a function or a class can be asked for its name. */
  ownNames?: {
    attribute: string;
    /** Whether the word, which is that attribute, is used to pick something. */
    isKey(word: Word): boolean;
    /** Matches a line that may compare a name with a string on it. */
    compares: RegExp;
    /** Whether the function stores what it is given under its name. */
    filesByName(definition: string): boolean;
  };
  /** Whether the function, as a decorator, stores what it is given. */
  storesArgument?(definition: string): boolean;
  /** The outside decorator in a declaration's head that registers it. */
  registeringDecorator?(head: string): string | undefined;
  /** What a compiler would have to rule out about the new name, as a sentence. */
  uncheckedRisk?(rename: Rename): string | undefined;
  /** For a language that can load a module by a string. */
  loaders?: {
    /** The words that do so. */
    words: readonly string[];
    /** Whether the file loads the module at `home` in that way, and then goes through its names. */
    searches(source: string, home: string, isHome: boolean): boolean;
  };
  /** For a use of a member that leaves its name out, the edit that writes it. The word names the owner. */
  spellOut?(word: Word, rename: Rename): Omit<Replacement, 'path'> | undefined;
  /** Whether the symbol would capture a word of its new name, which is no site in the graph. */
  captures?(site: Occurrence, rename: Rename): boolean;
  /** For a language in which a value may have a type's optional member by shape alone. */
  optionalMembers?: {
    /** The text after such a member's name. */
    mark: RegExp;
    /** A member that only a value without one of that name fits. */
    forbid(name: string): string;
    /** Whether an error says that a value has it. */
    isViolation(message: string, name: string): boolean;
  };
  /** Whether the module that is named between the two texts is searched for names that are not spelled there. */
  searchesModule?(before: string, after: string): boolean;
  /** Whether a top-level declaration only offers another module's symbol again, under the same name. */
  passesOn?(declaration: string, name: string): boolean;
  /** Why a framework may find the symbol by its name, as a phrase. `head` is its declaration up to that name. */
  frameworkUse?(rename: Rename, head: string, project: ProjectView): string | undefined;
  /** For a language in which a module becomes a value only in ways that the linker records or these match. */
  modules?: {
    /** The text before a specifier. */
    loadsAsValue: RegExp;
    /** A file that may offer again what it imports. */
    passesOn: RegExp;
    /** A file that loads modules which it does not name. */
    computedImport: RegExp;
  };
  /** The types that an error says differ in the renamed member. Undefined stands for an object literal's. */
  mismatchedTypes?(message: string, rename: Rename): (string | undefined)[];
  /** What must stand in place of a deleted declaration, where its block cannot be empty. */
  fillerFor?(declaration: Word): string | undefined;
  /** For a language in which an import can hold for some builds only. */
  conditionalImports?: {
    /** The text before a name in such an import. */
    condition: RegExp;
    /** The text after a module's name, where all its names are imported. */
    wildcard: RegExp;
    /** The text after a name that is imported under another. */
    alias: RegExp;
  };
  /** For a language whose tests compile or run the examples in documentation. */
  examples?: {
    /** Whether the word is in one, and may mean the symbol. */
    mayUse(word: Word, path: string, rename: Rename): boolean;
    /** Whether the source file at `path` takes the document for its own. */
    includes?(source: string, path: string, document: string): boolean;
  };
  /** Files that may declare the same symbols again, as a stub does. */
  companionsOf?(path: string): string[];
  /** The new form of a name that a site spells in a way of its own. Undefined if it is an alias, and stays. */
  variant?(spelled: string, rename: Rename): string | undefined;
  /** The edits for one site, if it takes more than swapping the word. */
  respell?(site: Spelling, rename: Rename): Replacement[] | undefined;
  /** Whether to follow the language server when it edits a comment. The default is yes. */
  isCodeInComment?(source: string, start: number, end: number): boolean;
  /** Whether a word in a macro's body is looked up in the caller's scope, where the language itself gives it no meaning. */
  isFreeInMacro?(source: string, start: number, end: number): boolean;
  /** For a file that code knows by a name: the file or folder to move so that it has the new one. */
  moduleMove?(path: string, newName: string): { from: string; to: string } | undefined;
  /** The new path of the declaring file, if its name is tied to the symbol's. */
  fileAfter?(rename: Rename): string | undefined;
}

export function isOfMember({ symbol }: Rename): boolean {
  return symbol?.kind === 'Method' || symbol?.kind === 'Field';
}

export const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
export const QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'/;

/** For `RenameRules.prose`. Earlier strings win. */
export function proseOf(strings: readonly RegExp[], comment = SLASH_COMMENT): RegExp {
  return new RegExp([`(${comment.source})`, ...strings.map(({ source }) => source)].join('|'), 'g');
}

/** The text on each side of a site, far enough to see its neighbouring tokens. */
export function around({ source, start, end }: Word): [before: string, after: string] {
  return [source.slice(Math.max(0, start - 400), start), source.slice(end, end + 400)];
}
