// The terms in which the linker and a language's rules talk to each other.
import type { Evidence } from './binding.ts';
import type { Expr, ExprNode } from './expression.ts';
import type { Declaration, Facts, Role } from './facts.ts';

export interface LinkedFile {
  readonly path: string;
  readonly facts: Facts;
  /** The language's sketch of its built-ins. Whatever it declares is external. */
  readonly isPrelude: boolean;
  readonly sharedScope: string | undefined;
}

/** A declaration in its file. There is one object per declaration, so identity is equality. */
export interface Entity {
  readonly file: LinkedFile;
  readonly index: number;
  readonly declaration: Declaration;
}

/** What type parameters stand for. A type's own entity stands for the receiver. */
export type TypeBindings = ReadonlyMap<Entity, Value>;

export interface ObjectValue {
  kind: 'object';
  entity: Entity;
  bindings: TypeBindings;
  /** A class, namespace or module itself is static. */
  side: 'instance' | 'static';
  /** `receiver` and `inherited` are `this` and `super`; a `shape` sees the type parameters around it. */
  form?: 'receiver' | 'inherited' | 'shape';
}

export interface FunctionValue {
  kind: 'function';
  file: LinkedFile;
  /** A Function node. */
  expr: Expr;
  bindings: TypeBindings;
}

export type Value =
  | { kind: 'unknown'; evidence?: Evidence }
  | { kind: 'nothing' }
  /** Static: something a dependency or the runtime declares. Instance: a value of such a type. */
  | { kind: 'external'; side: 'instance' | 'static'; evidence: Evidence }
  | { kind: 'scope'; name: string }
  | { kind: 'parameter'; entity: Entity }
  | { kind: 'list'; items: readonly Value[] }
  | { kind: 'union' | 'intersection'; parts: readonly Value[] }
  | ObjectValue
  | FunctionValue;

export interface Match {
  entity: Entity;
  bindings: TypeBindings;
}

export type Lookup =
  /** Several matches are overloads, or declarations that merge. */
  | { status: 'found'; matches: readonly Match[]; evidence: Evidence }
  /** Names something that has no declaration of its own, such as a package. `via` stands in for it. */
  | { status: 'value'; value: Value; via?: Entity; evidence?: Evidence }
  /** `missing`: everything that could declare it is known, and nothing does. */
  | { status: 'external' | 'unknown' | 'missing'; evidence: Evidence };

export type ModuleTarget =
  | { kind: 'file'; path: string }
  /** A shared scope. An import of it is recorded against the file `path`, if given. */
  | { kind: 'scope'; name: string; path?: string }
  /** A Module that is declared inside some file. */
  | { kind: 'declared'; module: Entity }
  | { kind: 'external' }
  | { kind: 'unresolved' };

/**
 * The project's files. Every question is recorded, also when the answer is no, and the asker is
 * linked again when the answer changes. Rules must therefore learn nothing by any other route.
 */
export interface ProjectView {
  hasFile(path: string): boolean;
  hasDirectory(path: string): boolean;
  /** Files directly in a directory, sorted. */
  filesIn(directory: string): readonly string[];
  /** The first of them that is accepted. Unlike `filesIn`, it does not depend on the files that come after. */
  firstIn(directory: string, accepts: (path: string) => boolean): string | undefined;
  /** Files with this base name anywhere, sorted. */
  filesNamed(name: string): readonly string[];
  /** The text of a file that has a language or is a manifest. */
  readText(path: string): string | undefined;
  /** Computes once per `key`, and passes the questions asked on to each later caller. `compute` must not need its own result. */
  remember<T>(key: string, compute: () => T): T;
}

/** Reads many files for one result. Its questions are recorded by folder, so they stay few. */
export interface Survey {
  attribute(path: string, name: string): string | undefined;
  filesNamed(name: string): readonly string[];
  /** Shares a step between surveys. `compute` may ask only this survey, and must not need its own result. */
  remember<T>(key: string, compute: () => T): T;
}

/**
 * The linker, as a language's rules see it. A declaration's flags, kind and name may be read off
 * an Entity directly. Its expressions and type parameters must be read through `inspect`.
 */
export interface Linker {
  readonly rules: LinkRules;
  readonly project: ProjectView;
  file(path: string): LinkedFile | undefined;
  entity(file: LinkedFile, index: number): Entity;
  /** Like `entity`, for one that was not reached by name. Its flags and kind may then be relied on. */
  declared(file: LinkedFile, index: number): Entity;
  inspect(entity: Entity): Declaration;
  attribute(file: LinkedFile, name: string): string | undefined;
  /** Like `project.remember`, for a result that rests on hundreds of files. */
  survey<T>(key: string, compute: (survey: Survey) => T): T;
  /** Direct children with this name, before aliases are followed. */
  childrenNamed(parent: Entity, name: string): Entity[];
  children(parent: Entity): Entity[];
  /** Declarations whose `sharedAs` is `name`, in path order. */
  shared(scope: string, name: string): readonly Entity[];
  /** Those of them in the accepted files. The others are not loaded, and a common name may have thousands. */
  sharedAmong(scope: string, name: string, accepts: (path: string) => boolean): Entity[];
  /** Keeps the entities that have the meaning, and follows aliases to what they name. */
  select(entities: readonly Entity[], meaning: number, evidence: Evidence): Lookup;
  /** A name as the code directly inside `scope` sees it there, without looking further out. */
  inScope(scope: Entity, name: string, meaning: number): Lookup;
  builtin(name: string, meaning: number): Lookup;
  module(specifier: string, from: LinkedFile): Lookup;
  member(receiver: Value, name: string, meaning: number): Lookup;
  /** What an expression names. `meaning` fills in for `Meaning.AsAsked`. */
  resolve(file: LinkedFile, expr: Expr, meaning: number): Lookup;
  evaluate(file: LinkedFile, expr: Expr): Value;
  valueOf(lookup: Lookup): Value;
  instanceOf(type: Value, typeArguments?: readonly Value[]): Value;
  substitute(value: Value, bindings: TypeBindings): Value;
  /** What a type inherits from, in lookup order and in terms of its own type parameters. */
  ancestors(type: Entity): readonly Ancestor[];
  signatures(callee: Value): FunctionValue[];
  /** What is known of a type parameter's values. */
  boundOf(parameter: Entity): Value;
}

export interface Ancestor {
  value: Value;
  depth: number;
}

export interface NameQuery {
  scope: Entity;
  name: string;
  meaning: number;
}

export interface MemberQuery {
  receiver: Value;
  name: string;
  meaning: number;
}

export interface Choice {
  matches: readonly Match[];
  file: LinkedFile;
  role: Role;
  /** Present when the site is a Callee expression. */
  arguments?: readonly Expr[];
}

/** How a family of languages links. A hook that returns undefined leaves the linker's default. */
export interface LinkRules {
  /** Files link to each other only within a family. */
  readonly family: string;
  /** Source, in the family's language, that sketches the built-in types that carry project values. */
  readonly prelude?: { readonly path: string; readonly source: string };
  /** What a name that nothing declares is taken for. */
  readonly undeclaredNames: 'external' | 'unproven';
  /** Whether a value that came out of external code can be of a project type without a cast. */
  readonly externalResults: 'external' | 'unknown';
  /** Whether an external generic type may have its arguments' members, as a mapped type does. */
  readonly externalGenericsForward?: boolean;
  /** `linearized` is C3 order. With `shallowest`, the nearest declaration wins. */
  readonly inheritance: 'linearized' | 'shallowest';
  /** Whether static members are hidden from instances, and instance members from the class. */
  readonly separateStatics?: boolean;
  /** Whether members may be declared outside their type; see `Declaration.owner`. */
  readonly extensionMembers?: boolean;
  /** The member that receives a construction's arguments. */
  readonly constructorName?: string;
  /** The member that makes an instance callable. */
  readonly callName?: string;

  /** Files without a language whose text `readText` must be able to give. */
  isManifest?(path: string): boolean;
  resolveModule(specifier: string, from: LinkedFile, linker: Linker): ModuleTarget;
  /** The scope that the file's `sharedAs` declarations go into. */
  sharedScope?(path: string, facts: Facts): string | undefined;

  lookupName?(query: NameQuery, linker: Linker): Lookup | undefined;
  /** Revises a member lookup, for submodules, auto-dereferencing and the like. */
  reviseMember?(query: MemberQuery, found: Lookup, linker: Linker): Lookup | undefined;
  /** Narrows several matches. A site binds if one is left. By default the first wins. */
  choose?(choice: Choice, linker: Linker): readonly Match[];
  /** Ways to call a value, such as a functional interface's one method. */
  signatures?(callee: Value, linker: Linker): FunctionValue[] | undefined;
  /** Whether a member overrides an inherited one of its name. By default it does. */
  overrides?(member: Entity, inherited: Match, linker: Linker): boolean;
  /** Whether two declarations of one name, in one scope or with one `sharedAs`, cannot both exist. By default they cannot. */
  clashes?(one: Entity, other: Entity, linker: Linker): boolean;
  /** The member that uses of `member` bind to, where a declaration and its definition are apart. */
  definitionOf?(member: Entity, linker: Linker): Entity;
  /** Whether a type satisfies an interface that it does not name. Asked at query time. */
  conforms?(type: Entity, contract: Entity, linker: Linker): boolean;
  /** Gives meaning to the language's Custom nodes. */
  custom?(node: ExprNode, file: LinkedFile, linker: Linker): Lookup;
}

export const NO_BINDINGS: TypeBindings = new Map();
export const UNKNOWN_VALUE: Value = { kind: 'unknown' };
export const NOTHING_VALUE: Value = { kind: 'nothing' };
export const EXTERNAL_INSTANCE: Value = { kind: 'external', side: 'instance', evidence: 'external_type' };
export const MISSING: Lookup = { status: 'missing', evidence: 'unknown_member' };
