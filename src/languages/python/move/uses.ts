// Every place where a module's code reads a name, with the scope that binds it.
import type { Stretch } from '../../../model/moving.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { isScope } from '../extract/bound-names.ts';

export interface Use extends Stretch {
  name: string;
  /** The function or class that binds it. Undefined for a global. */
  scope: SyntaxNode | undefined;
  /** The attributes that are read off it in turn, each with its end. */
  chain: { name: string; end: number }[];
  isAnnotation: boolean;
  /** In code that does not run as the module loads. */
  isDeferred: boolean;
  isInCall: boolean;
}

interface Place {
  scopes: readonly { node: SyntaxNode; names: ReadonlySet<string> }[];
  isAnnotation: boolean;
  isDeferred: boolean;
  isInCall: boolean;
}

const COMPREHENSION = /_comprehension$|^generator_expression$/;
const PATTERN = /pattern|^(?:tuple|list|expression_list|parenthesized_expression|list_splat|(?:lambda_)?parameters)$/;

export function isImport({ type }: SyntaxNode): boolean {
  return type === 'import_statement' || type === 'import_from_statement' || type === 'future_import_statement';
}

export function descendantsOf(root: SyntaxNode, enters: (node: SyntaxNode) => boolean = () => true): SyntaxNode[] {
  const nodes = [root];
  for (const node of nodes) if (enters(node)) for (const child of node.children) nodes.push(child);
  return nodes;
}

function targetsOf(node: SyntaxNode | undefined): string[] {
  if (!node) return [];
  if (node.type === 'identifier') return [node.text];
  if (node.type.endsWith('_parameter')) return targetsOf(node.get('name') ?? node.firstNamed);
  return PATTERN.test(node.type) ? node.children.flatMap(targetsOf) : [];
}

/** The names that a statement binds in the scope that it stands in, once for each binding. */
export function boundBy(statement: SyntaxNode): string[] {
  return descendantsOf(statement, (node) => !isScope(node)).flatMap((node) => {
    if (isImport(node)) return node.all('name').map((each) => (each.get('alias') ?? each.firstNamed ?? each).text);
    if (isScope(node) || node.type === 'named_expression') return targetsOf(node.get('name'));
    if (node.type === 'type_alias_statement') return /^type\s+([^\s=[]+)/.exec(node.text)?.[1] ?? [];
    if (node.type === 'as_pattern_target' || node.type === 'delete_statement') return node.children.flatMap(targetsOf);
    return /^(?:(?:augmented_)?assignment|for_statement)$/.test(node.type) ? targetsOf(node.get('left')) : [];
  });
}

/** The names that code anywhere within declares `global`. */
export function globalsIn(root: SyntaxNode, enters?: (node: SyntaxNode) => boolean): string[] {
  return descendantsOf(root, enters).flatMap((node) =>
    node.type === 'global_statement' ? node.children.flatMap(targetsOf) : [],
  );
}

function localsOf(node: SyntaxNode): Set<string> {
  if (!isScope(node))
    return new Set(node.children.flatMap((each) => (each.type === 'for_in_clause' ? targetsOf(each.get('left')) : [])));
  const body = node.get('body') ?? node;
  const names = new Set([...targetsOf(node.get('parameters')), ...boundBy(body)]);
  for (const name of globalsIn(body, (each) => !isScope(each))) names.delete(name);
  return names;
}

function isLabel({ field, parent }: SyntaxNode): boolean {
  return (
    field === 'attribute' || field === 'name' || /parameters$|^typed_parameter$|splat_pattern$/.test(parent?.type ?? '')
  );
}

function chainOf(node: SyntaxNode): Use['chain'] {
  const chain: Use['chain'] = [];
  for (let inner = node; inner.field === 'object' && inner.parent; inner = inner.parent)
    chain.push({ name: inner.parent.get('attribute')?.text ?? '', end: inner.parent.end });
  return chain;
}

export function usesIn(root: SyntaxNode, hasLazyAnnotations: boolean): Use[] {
  const uses: Use[] = [];
  const record = (name: string, start: number, chain: Use['chain'], { scopes, ...place }: Place): void => {
    // A class body may read a global and then bind the same name.
    const scope = scopes.findLast(
      ({ node, names }, index) =>
        names.has(name) &&
        (node.type !== 'class_definition' || (index === scopes.length - 1 && isBoundBefore(node, name, start))),
    );
    uses.push({ name, start, end: start + name.length, chain, scope: scope?.node, ...place });
  };
  const visit = (node: SyntaxNode, outer: Place): void => {
    if (isImport(node)) return;
    if (node.type === 'identifier') {
      const isFirst =
        !/^(?:dotted_name|member_type)$/.test(node.parent?.type ?? '') || node.parent?.start === node.start;
      if (isFirst && !isLabel(node)) record(node.text, node.start, chainOf(node), outer);
      return;
    }
    if (node.type === 'string_content' && outer.isAnnotation) {
      for (const { 0: dotted, index } of node.text.matchAll(/[\p{ID_Start}_][\p{ID_Continue}.]*/gu)) {
        const [name = '', ...rest] = dotted.split('.');
        const start = node.start + index;
        const chain = rest.map((each, depth) => ({
          name: each,
          end: start + [name, ...rest.slice(0, depth + 1)].join('.').length,
        }));
        record(name, start, chain, { ...outer, isDeferred: true });
      }
      return;
    }
    const opens = isScope(node) || COMPREHENSION.test(node.type);
    const inner = opens ? [...outer.scopes, { node, names: localsOf(node) }] : outer.scopes;
    const isLiteral = /^(?:subscript|generic_type)$/.test(node.type) && /^(?:\w+\.)?Literal\b/.test(node.text);
    for (const child of node.children) {
      if (isLiteral && child !== node.firstNamed && !/\w\.\w/.test(child.text)) continue;
      const isBody = child.field === 'body' && isScope(node);
      const isAnnotation = outer.isAnnotation || child.type === 'type' || isCastTo(child);
      const isLazy = (isBody && node.type !== 'class_definition') || (child.type === 'type' && hasLazyAnnotations);
      visit(child, {
        scopes: isBody || !isScope(node) ? inner : outer.scopes,
        isAnnotation,
        isDeferred: outer.isDeferred || isLazy,
        isInCall: outer.isInCall || node.type === 'call' || node.type === 'decorator',
      });
    }
  };
  visit(root, { scopes: [], isAnnotation: false, isDeferred: false, isInCall: false });
  return uses;
}

function isBoundBefore(definition: SyntaxNode, name: string, offset: number): boolean {
  const statements = definition.get('body')?.children ?? [];
  return statements.some(
    (each) => (each.end <= offset || each.firstNamed?.get('left')?.start === offset) && boundBy(each).includes(name),
  );
}

/** A type that is written as a string in `cast("T", …)` or `TypeVar(…, bound="T")`. */
function isCastTo({ type, parent, start }: SyntaxNode): boolean {
  if (type !== 'string' || !parent) return false;
  if (parent.type === 'keyword_argument') return parent.get('name')?.text === 'bound';
  return parent.firstNamed?.start === start && /(?:^|\.)cast$/.test(parent.parent?.get('function')?.text ?? '');
}
