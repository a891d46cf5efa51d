// Puts a new import inside the functions that need it, where at the top of the file it would close an import cycle.
import { append, at, getOrAdd } from '../../../model/collections.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import type { Passage } from './dependencies.ts';
import { type ImportEditor, type NewImport, statementsFor } from './import-editor.ts';
import { isMainGuard, type Module } from './module.ts';
import { moduleName } from './specifiers.ts';
import { descendantsOf, type Use } from './uses.ts';

export type EditorOf = (path: string) => ImportEditor;

interface Deferrable {
  editor: ImportEditor;
  added: NewImport;
  /** The file whose text has the uses, which for the target is still the source. */
  host: ImportEditor;
  /** The outermost functions that use the name. */
  users: SyntaxNode[];
}

export function deferCyclicImports(passage: Passage, editorOf: EditorOf): void {
  const { context, source, target, importers } = passage;
  const editors = new Set([...importers.map(({ path }) => editorOf(path)), source, target]);
  const deferrable = [...editors].flatMap((editor) =>
    editor.added.flatMap((added): Deferrable | [] => {
      const host = editor === target ? source : editor;
      const users = added.uses && !added.isForTypes ? usersOf(host.module, added.uses) : undefined;
      return users ? { editor, added, host, users } : [];
    }),
  );
  // Imports that must stay at the top are counted first, so that the others give way to them.
  const undecided = new Set(deferrable.map(({ added }) => added));
  const inner = new Map<SyntaxNode, Deferrable[]>();
  const names = new Map<string, string[]>();
  for (const each of deferrable) {
    const { editor, added, host, users } = each;
    const local = added.alias ?? added.name;
    const loaded = reachOf(editor.module.loadedBy(added), (path) => editorOf(path).loads(undecided));
    // A script that is imported runs a second time, with a second copy of its variables.
    const isScript = loaded.has(source.path) && source.module.root.children.some(isMainGuard);
    const mustStay = (): boolean =>
      (host !== source && isTakenFrom(context, editorOf, host, local)) ||
      mayRunWhileLoading(namesAround(host.module, users), [
        host.module,
        ...[...loaded].map((path) => editorOf(path).module),
      ]);
    if (loaded.has(editor.path) && !isScript && !mustStay()) {
      editor.withdraw(added);
      if (added.uses?.some(isLazyAnnotation)) editor.add({ ...added, after: undefined, isForTypes: true });
      for (const user of users) append(inner, user, each);
      append(names, editor.path, local);
    }
    undecided.delete(added);
  }
  for (const [user, group] of inner)
    insertInto(
      at(group, 0).host,
      user,
      group.map(({ added }) => added),
    );
  for (const [path, list] of names)
    context.note(
      `${path} imports ${list.join(', ')} where it is used, since at the top that would be an import cycle.`,
    );
}

/** Whether another module imports the name from this one. */
export function isTakenFrom(
  context: MoveContext,
  editorOf: EditorOf,
  { path, module }: ImportEditor,
  name: string,
): boolean {
  return context.files
    .filter((other) => other !== path && context.before.readText(other)?.includes(moduleName(path)))
    .some((other) =>
      [name, ...(module.publicList ? [] : ['*'])].some((each) => editorOf(other).module.takes(each, path)),
    );
}

export function reachOf(start: readonly string[], loadsOf: (path: string) => string[]): Set<string> {
  const reached = new Set(start);
  for (const path of reached) for (const next of loadsOf(path)) reached.add(next);
  return reached;
}

function isLazyAnnotation({ isAnnotation, isDeferred }: Use): boolean {
  return isAnnotation && isDeferred;
}

/** Undefined if some use is outside every function, or in one that is written on a single line. */
function usersOf({ root, text }: Module, uses: readonly Use[]): SyntaxNode[] | undefined {
  const isFunction = ({ type }: SyntaxNode): boolean => type === 'function_definition';
  const functions = descendantsOf(root, (node) => !isFunction(node)).filter(isFunction);
  const users = new Set<SyntaxNode>();
  for (const use of uses.filter((each) => !isLazyAnnotation(each))) {
    const user = functions.find((each) => holds(each.get('body') ?? { start: 0, end: 0 }, use.start));
    const first = user && firstStatementOf(user);
    if (!user || !first || !/[\r\n][ \t]*$/.test(text.slice(user.start, first.start))) return undefined;
    users.add(user);
  }
  return [...users];
}

/** Leaves out the docstring. */
function firstStatementOf(definition: SyntaxNode): SyntaxNode | undefined {
  const [first, second] = definition.get('body')?.namedChildren ?? [];
  return first?.type === 'expression_statement' && first.firstNamed?.type === 'string' ? (second ?? first) : first;
}

/** The top-level names whose definitions hold the nodes. */
function namesAround({ bindings }: Module, nodes: readonly SyntaxNode[]): string[] {
  return [...bindings].flatMap(([name, statements]) =>
    statements.some((statement) => nodes.some(({ start }) => holds(statement, start))) ? name : [],
  );
}

/** Goes by spelling alone, across the modules, so it errs towards yes. */
function mayRunWhileLoading(functions: readonly string[], modules: readonly Module[]): boolean {
  const spellings = ({ name, chain }: Use): string[] => [name, ...chain.map((step) => step.name)];
  const mentioners = new Map<string, Set<string>>();
  const mention = (name: string, by: string): void => void getOrAdd(mentioners, name, () => new Set()).add(by);
  for (const module of modules) {
    for (const { name, local } of module.imports) mention(name, local);
    for (const [holder, statements] of module.bindings)
      for (const use of module.usesWithin(statements))
        if (!use.isAnnotation && !use.scope) for (const name of spellings(use)) mention(name, holder);
  }
  const leading = new Set(functions);
  for (const name of leading) for (const holder of mentioners.get(name) ?? []) leading.add(holder);
  return modules.some((module) =>
    [...module.eagerUses()].some(
      (use) => use.isInCall && !use.scope && spellings(use).some((name) => leading.has(name)),
    ),
  );
}

function insertInto(host: ImportEditor, user: SyntaxNode, imports: readonly NewImport[]): void {
  const { lines } = host;
  const first = firstStatementOf(user) ?? user;
  const indent = host.indentAt(first.start);
  let line = lines.lineAt(first.start);
  while (lines.line(line - 1).startsWith(`${indent}#`) && lines.startOf(line - 1) >= endOfDocstring(user, first))
    line--;
  const start = lines.startOf(line);
  const texts = statementsFor(imports).map((text) => `${indent}${text}\n`);
  host.replace({ start, end: start }, `${texts.join('')}\n`);
}

function endOfDocstring(definition: SyntaxNode, firstStatement: SyntaxNode): number {
  const opening = definition.get('body')?.firstNamed;
  return opening && opening !== firstStatement ? opening.end : definition.start;
}
