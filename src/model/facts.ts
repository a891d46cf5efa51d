// What one file says, with no path and nothing from any other file, so it is cached by content.
import { at } from './collections.ts';
import type { Expr, ExpressionTable } from './expression.ts';

export const KINDS = [
  'Function',
  'Method',
  'Class',
  'Interface',
  'Struct',
  'Trait',
  'Enum',
  'Type',
  'Variable',
  'Field',
  'Macro',
  'Module',
  'Setting',
  'Section',
] as const;
export type Kind = (typeof KINDS)[number];

const TYPE_KINDS: ReadonlySet<Kind> = new Set(['Class', 'Interface', 'Struct', 'Trait', 'Enum', 'Type']);

export function isTypeKind(kind: Kind): boolean {
  return TYPE_KINDS.has(kind);
}

export function isCallableKind(kind: Kind): boolean {
  return kind === 'Function' || kind === 'Method' || kind === 'Macro';
}

export const Flag = {
  /** Part of its module's or type's public surface. */
  Exported: 1 << 0,
  /** Known to the linker but not a symbol: an import, a type parameter, an anonymous object. */
  Hidden: 1 << 1,
  /** Another name for whatever `type` resolves to. Imports and exports are hidden aliases. */
  Alias: 1 << 2,
  Static: 1 << 3,
  /** Its members are in scope, unqualified, for the code inside it. */
  Lexical: 1 << 4,
  /** Not passed on by a wildcard import or export. */
  NoWildcard: 1 << 5,
  TypeParameter: 1 << 6,
  /** The language's scoping rules keep every use of its name where the linker sees it. */
  Enclosed: 1 << 7,
  /** Declared in the middle of other code, which keeps the references within its range. */
  Inline: 1 << 8,
  /** Has no body: an interface member, an abstract method, a prototype. */
  Abstract: 1 << 9,
  Constructor: 1 << 10,
  /** A getter or setter. Its `type` is the property's value. */
  Accessor: 1 << 11,
  Private: 1 << 12,
  Test: 1 << 13,
  /** The runtime calls it: `main`, `init`, a script's top level. */
  EntryPoint: 1 << 14,
  /** Carries a decorator, annotation or attribute that may register it elsewhere. */
  Decorated: 1 << 15,
  /** The language calls it without spelling its name: an operator, an iterator, a destructor. */
  CalledImplicitly: 1 << 19,
  /** The lowest of the bits that each language may use as it likes. */
  LanguageOwn: 1 << 20,
} as const;

export interface Declaration {
  name: string;
  kind: Kind;
  /** An earlier declaration, or -1 for the file's own Module, which is always first. */
  parent: number;
  flags: number;
  meaning: number;
  /** The whole declaration, with its modifiers and decorators. */
  start: number;
  end: number;
  nameStart: number;
  /** Where its leading comment starts. */
  docStart?: number;
  signature?: string;
  /** Replaces the parents' names in the qualified name: a Go package, a method's receiver. */
  qualifier?: string;
  /** Parameter types that tell overloads apart in the id, such as `(int,String)`. */
  overload?: string;
  /** Decision points in its own code; cyclomatic complexity is one more. */
  branches?: number;
  /** The value it holds; an alias's target; a type parameter's bound. */
  type?: Expr;
  /** Indexes of hidden declarations. */
  typeParameters?: number[];
  /** Instances that it inherits members from. On a Module: its wildcard imports or exports. */
  bases?: Expr[];
  /** Instances that it conforms to without inheriting from them. */
  interfaces?: Expr[];
  /** Its name in the file's shared scope, where other files find it without an import. */
  sharedAs?: string;
  /** For a member declared outside its type: that type. `sharedAs` is then `Type.member`. */
  owner?: Expr;
}

export const USE_ROLES = ['call', 'read', 'write', 'type', 'import', 'extends', 'implements'] as const;

/**
 * The last three relate symbols and are not uses. `declares` is another spelling of a symbol's own
 * name, such as an overload signature or a prototype. `belongs` leads to a `Declaration.owner`.
 */
export const ROLES = [...USE_ROLES, 'overrides', 'declares', 'belongs'] as const;
export type Role = (typeof ROLES)[number];

export function isUse(role: Role): boolean {
  return ROLES.indexOf(role) < USE_ROLES.length;
}

export const ReferenceFlag = {
  /** The left side of a member access. Not recorded when it names a file or package. */
  Qualifier: 1,
  /** Recorded only if it turns out to name a project symbol. */
  Optional: 2,
  /** Spelled as a local variable that may hold a function. Recorded only if it does. */
  ThroughLocal: 4,
  /** A word in code that did not parse. */
  Unparsed: 8,
  /** A read that is a call if it names a function, as `save` in `save.call(self)`. */
  CallIfFunction: 16,
  /** Recorded only if unproven. Gives a site that respells a name, as `start-at` does, the declared spelling. */
  IfUnproven: 32,
} as const;

export interface Reference {
  name: string;
  line: number;
  column: number;
  role: Role;
  flags: number;
  target: Expr;
  /** The index of the enclosing symbol's declaration. */
  from: number;
}

export interface ParseError {
  startLine: number;
  endLine: number;
  message: string;
}

export interface Facts extends ExpressionTable {
  declarations: Declaration[];
  /** The declaration whose members importers see. */
  exportScope: number;
  /** Six numbers each, in source order; read them with `referencesOf`. */
  references: ArrayLike<number>;
  errors: ParseError[];
  /** File-wide facts in the language's own terms, such as a package name or a build constraint. */
  attributes: Record<string, string>;
}

const REFERENCE_WIDTH = 6;

export function packReference(into: number[], reference: Omit<Reference, 'name'>, nameIndex: number): void {
  const { line, column, role, flags, target, from } = reference;
  into.push(nameIndex, line, column, ROLES.indexOf(role) | (flags << 4), target, from);
}

export function referencesOf({ references, names }: Facts): Reference[] {
  const unpacked: Reference[] = [];
  for (let i = 0; i < references.length; i += REFERENCE_WIDTH) {
    const roleAndFlags = references[i + 3] as number;
    unpacked.push({
      name: names[references[i] as number] as string,
      line: references[i + 1] as number,
      column: references[i + 2] as number,
      role: ROLES[roleAndFlags & 15] as Role,
      flags: roleAndFlags >> 4,
      target: references[i + 4] as number,
      from: references[i + 5] as number,
    });
  }
  return unpacked;
}

/** Every expression that a declaration holds. */
export function expressionsOf({ type, owner, bases, interfaces }: Declaration): Expr[] {
  const expressions = [...(bases ?? []), ...(interfaces ?? [])];
  if (type !== undefined) expressions.push(type);
  if (owner !== undefined) expressions.push(owner);
  return expressions;
}

/** A stretch of a file, up to the next one's start, and the innermost symbol that it belongs to. */
export interface OwnedSpan {
  start: number;
  owner: number;
}

/** Cuts a file into spans by innermost symbol. With `withDocs`, a symbol owns its leading comment. */
export function ownedSpans(declarations: readonly Declaration[], withDocs = false): OwnedSpan[] {
  const ranges: { start: number; end: number; owner: number }[] = [];
  declarations.forEach(({ flags, start, end, docStart }, owner) => {
    if (owner > 0 && !(flags & (Flag.Hidden | Flag.Inline))) {
      ranges.push({ start: withDocs ? (docStart ?? start) : start, end, owner });
    }
  });
  ranges.sort((a, b) => a.start - b.start || b.end - a.end);
  const spans: OwnedSpan[] = [{ start: 0, owner: 0 }];
  const open: typeof ranges = [];
  const closeUpTo = (offset: number): void => {
    for (let top = open.at(-1); top && top.end <= offset; top = open.at(-1)) {
      open.pop();
      spans.push({ start: Math.max(top.end, at(spans, spans.length - 1).start), owner: open.at(-1)?.owner ?? 0 });
    }
  };
  for (const range of ranges) {
    closeUpTo(range.start);
    open.push(range);
    spans.push({ start: range.start, owner: range.owner });
  }
  closeUpTo(Number.POSITIVE_INFINITY);
  return spans;
}
