// The names that a block binds. One assignment anywhere makes a name local to the whole function.
import { wordSet } from '../../../model/text.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import type { Scope } from './scope.ts';
import { isRealTypeAlias, UNPACKING } from './syntax.ts';

export interface BoundNames {
  /** Identifiers, and attributes such as `self.size`. */
  targets: SyntaxNode[];
  /** Bound by `def`, `class` or `import`. */
  definitions: SyntaxNode[];
  /** `global` and `nonlocal` statements. */
  redirections: SyntaxNode[];
}

const GLOBAL = /\bglobal +([^\r\n#;]+)/g;
const NONLOCAL = /\bnonlocal +([^\r\n#;]+)/g;
const WRAPPERS = new Set(['list_splat_pattern', 'list_splat', 'parenthesized_expression', 'as_pattern_target']);
const COMPOUND = wordSet(`
  module block ERROR decorated_definition expression_statement if_statement elif_clause else_clause while_statement
  try_statement except_clause finally_clause with_statement with_clause with_item match_statement case_clause
`);

/** Gives a scope its variables, before its code is walked. */
export function declareVariables(scope: Scope, body: SyntaxNode): void {
  const { targets, definitions, redirections } = boundNames(body, scope.file.hasWalrus);
  for (const statement of redirections) {
    for (const { text: name } of statement.namedChildren) {
      const outer = statement.type === 'global_statement' ? scope.module.variable(name) : scope.parent?.lookUp(name);
      if (outer) scope.variables.set(name, outer);
    }
  }
  for (const target of targets) if (target.type === 'identifier') scope.variable(target.text);
  for (const name of definitions) scope.variable(name.text).definitions ??= new Set();
  const isModule = scope.kind === 'module';
  if (!isModule && !(scope.kind === 'function' && scope.file.hasNonlocal)) return;
  for (const [, names = ''] of body.text.matchAll(isModule ? GLOBAL : NONLOCAL)) {
    for (const name of names.split(/[, ]+/)) {
      const variable = scope.variables.get(name);
      if (variable?.scope === scope) variable.isVolatile = true;
    }
  }
}

/** Expressions are searched only `withWalrus`, since nothing else in them binds a name. */
export function boundNames(root: SyntaxNode, withWalrus: boolean): BoundNames {
  const bound: BoundNames = { targets: [], definitions: [], redirections: [] };
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!collect(node, bound) && !(withWalrus && !isScope(node))) continue;
    for (const child of node.children) if (child.children.length > 0) pending.push(child);
  }
  return bound;
}

/** The identifiers and attributes in an assignment's target. */
export function collectTargets(target: SyntaxNode | undefined, into: SyntaxNode[]): void {
  const pending = target ? [target] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'identifier' || node.type === 'attribute') into.push(node);
    else if (UNPACKING.has(node.type) || WRAPPERS.has(node.type)) for (const item of node.children) pending.push(item);
  }
}

export function isScope({ type }: SyntaxNode): boolean {
  return type === 'function_definition' || type === 'class_definition' || type === 'lambda';
}

/** Returns whether statements or targets may be nested in the node. */
function collect(node: SyntaxNode, { targets, definitions, redirections }: BoundNames): boolean {
  switch (node.type) {
    case 'assignment':
    case 'augmented_assignment':
    case 'for_statement':
      collectTargets(node.get('left'), targets);
      return true;
    case 'named_expression':
      collectTargets(node.get('name'), targets);
      return false;
    case 'as_pattern':
      collectTargets(node.children.at(-1), targets);
      return true;
    case 'delete_statement':
      collectTargets(node.firstNamed, targets);
      return false;
    case 'case_pattern':
      collectCaptures(node, targets);
      return false;
    case 'function_definition':
    case 'class_definition':
      collectTargets(node.get('name'), definitions);
      return false;
    case 'type_alias_statement':
      if (isRealTypeAlias(node)) collectTargets(aliasName(node), definitions);
      return false;
    case 'import_statement':
    case 'import_from_statement':
      for (const name of node.all('name')) collectTargets(name.get('alias') ?? name.firstNamed, definitions);
      return false;
    case 'global_statement':
    case 'nonlocal_statement':
      redirections.push(node);
      return false;
    default:
      return COMPOUND.has(node.type);
  }
}

export function aliasName(statement: SyntaxNode): SyntaxNode | undefined {
  const left = statement.get('left')?.firstNamed;
  return left?.type === 'generic_type' ? left.firstNamed : left;
}

/** The identifier that a node of a `case` pattern binds, if any. */
export function captureOf(node: SyntaxNode): SyntaxNode | undefined {
  const last = node.children.at(-1);
  if (last?.type !== 'identifier') return undefined;
  if (node.type === 'splat_pattern' || node.type === 'as_pattern') return last;
  const isCapture = node.type === 'dotted_name' && node.children.length === 1 && node.parent?.type !== 'class_pattern';
  return isCapture ? last : undefined;
}

function collectCaptures(pattern: SyntaxNode, into: SyntaxNode[]): void {
  const pending = [pattern];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const capture = captureOf(node);
    if (capture) into.push(capture);
    for (const child of node.children) pending.push(child);
  }
}
