// What Python's extractor and its link rules agree on, beyond the shared model.
import { Meaning } from '../../model/expression.ts';
import { Flag } from '../../model/facts.ts';

/** The names of Custom nodes, with their operands. */
export const Operation = {
  /** [Name]: the built-in, whatever the file binds that name to. */
  Builtin: 'builtin',
  /** [Module]: a module of the standard library, unless the project shadows it. */
  Library: 'library',
  /** [Member]: `from module import name`, where the name may be a submodule. */
  Import: 'import',
  /** [Member]: the field that a keyword argument sets when the receiver is called. */
  Keyword: 'keyword',
  /** [value]: the class or function that a local variable holds. */
  Held: 'held',
  /** [Name, Declared]: the pytest fixture that a parameter of the declared function asks for. */
  Fixture: 'fixture',
  /** [value, This]: what reading a class attribute gives, after descriptors and enums have had their say. */
  Attribute: 'attribute',
  /** []: one of several definitions, depending on a condition. */
  Ambiguous: 'ambiguous',
  /** [function, the decorator's result] */
  Decorated: 'decorated',
  /** [value, fallback]: the fallback stands in for a value that is unknown or None. */
  Fallback: 'fallback',
  /** [value, type]: the value where `isinstance` holds. */
  Narrow: 'narrow',
  /** [value, type]: the value where `isinstance` fails. */
  Exclude: 'exclude',
  /** [probe, then, otherwise], as are the next two. */
  IfClass: 'if class',
  IfExternal: 'if external',
  IfTypeVariable: 'if type variable',
} as const;
export type Operation = (typeof Operation)[keyof typeof Operation];

/** Python has one namespace, so the other meanings are free to tell a name's declarations apart. */
export const Access = {
  Value: Meaning.Value,
  /** Rebound further down, so that only the code in between sees it. */
  Superseded: Meaning.Type,
  /** A field whose type is declared, and so holds in subclasses too. */
  Annotated: Meaning.Namespace,
  Setter: Meaning.Callable,
  Deleter: Meaning.Macro,
} as const;

export const PythonFlag = {
  /** A field that exists only by an assignment through `self` or `cls`. */
  Implicit: Flag.LanguageOwn,
  /** A class attribute that is annotated or made by a call, as dataclasses and ORMs declare fields. */
  Specified: Flag.LanguageOwn << 1,
  Fixture: Flag.LanguageOwn << 2,
} as const;

/** The hidden child of a module whose `bases` are its star imports. */
export const STAR_IMPORTS = '*';
/** The hidden child of a class that holds an instance of its metaclass. */
export const METACLASS = '@metaclass';
/** The specifier by which a stub refers to the module that it describes. */
export const IMPLEMENTATION = '@implementation';
/** A file attribute: the string literals in its changes to `sys.path`, separated by slashes. */
export const SEARCH_PATH_HINTS = 'searchPath';

/** The `sharedAs` under which a class announces that it has a base of this name. */
export function subclassKey(baseName: string): string {
  return `<${baseName}`;
}

export function isDunder(name: string): boolean {
  return name.length > 4 && name.startsWith('__') && name.endsWith('__');
}
