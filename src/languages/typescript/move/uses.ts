// Every place where a module's code names something of the top level, or a global.
import { type Node, visitorKeys } from 'oxc-parser';
import type { Stretch } from '../../../model/moving.ts';

export interface Use extends Stretch {
  name: string;
  /** Gone once types are erased. */
  isType: boolean;
  /** It names a value, as `typeof x` does even in a type. */
  isValue?: boolean;
  isWrite: boolean;
  isShorthand: boolean;
  /** In code that runs only when something calls it. */
  isDeferred: boolean;
  /** Called, or handed to a call. */
  isInCall: boolean;
  /** For `name.member`: the member, and the end of the whole. */
  member?: { name: string; end: number };
}

interface Place {
  /** Names that inner scopes declare. A type's is marked with a colon. */
  hidden: ReadonlySet<string>;
  isType: boolean;
  isDeferred: boolean;
  isInCall: boolean;
  /** In a function that runs at once: the names that it calls or hands to a call and, after a colon, its variables. */
  called?: ReadonlySet<string>;
  /** For the innermost class around it. */
  isClassDeferred?: boolean;
}

export const FUNCTION = /^(?:Arrow)?Function(?:Declaration|Expression)$/;
const CALL = /^(?:Call|New|TaggedTemplate)Expression$|^Decorator$/;
const TYPE_KEYS = new Set([
  'typeAnnotation',
  'returnType',
  'typeArguments',
  'typeParameters',
  'superTypeArguments',
  'implements',
]);
const TYPE_ONLY = /^TS(?:InterfaceDeclaration|TypeAliasDeclaration|DeclareFunction)$/;
const LABEL_KEYS = new Set(['key', 'property', 'label', 'qualifier', 'meta', 'exported', 'parameterName']);

export function childrenOf(node: Node, key: string): Node[] {
  const value: Node | null | undefined | (Node | null)[] = Reflect.get(node, key);
  return Array.isArray(value) ? value.filter((child) => child !== null) : value ? [value] : [];
}

/** Calls `visit` with each node and its ancestors, the nearest last. */
export function walk(
  node: Node,
  visit: (node: Node, ancestors: readonly Node[]) => void,
  ancestors: Node[] = [],
): void {
  visit(node, ancestors);
  ancestors.push(node);
  for (const key of visitorKeys[node.type] ?? [])
    for (const child of childrenOf(node, key)) walk(child, visit, ancestors);
  ancestors.pop();
}

/** The identifiers that a pattern binds or assigns. */
function targetsOf(pattern: Node): (Node & { name: string })[] {
  if (pattern.type === 'Identifier') return [pattern];
  const keys: Record<string, string> = {
    ObjectPattern: 'properties',
    ArrayPattern: 'elements',
    Property: 'value',
    AssignmentPattern: 'left',
    RestElement: 'argument',
    TSParameterProperty: 'parameter',
    VariableDeclaration: 'declarations',
    VariableDeclarator: 'id',
    TSNonNullExpression: 'expression',
    TSAsExpression: 'expression',
    TSQualifiedName: 'left',
  };
  return childrenOf(pattern, keys[pattern.type] ?? '').flatMap(targetsOf);
}

/** The names that a statement declares in its block. */
export function declaredBy(statement: Node): string[] {
  if (statement.type.startsWith('Export')) return childrenOf(statement, 'declaration').flatMap(declaredBy);
  if (statement.type === 'TSModuleDeclaration' && statement.global) return [];
  const patterns =
    statement.type === 'VariableDeclaration'
      ? [statement]
      : /Declar/.test(statement.type)
        ? childrenOf(statement, 'id')
        : [];
  return patterns.flatMap(targetsOf).map(({ name }) => name);
}

export function isTypeDeclaration({ type }: Node): boolean {
  return type === 'TSInterfaceDeclaration' || type === 'TSTypeAliasDeclaration';
}

function hoistedIn(node: Node): string[] {
  if (node.type === 'VariableDeclaration') return node.kind === 'var' ? declaredBy(node) : [];
  if (!/Statement$|^SwitchCase$|^CatchClause$/.test(node.type)) return [];
  return (visitorKeys[node.type] ?? []).flatMap((key) => childrenOf(node, key).flatMap(hoistedIn));
}

function scopeOf(node: Node): string[] {
  const namesIn = (key: string): string[] =>
    childrenOf(node, key)
      .flatMap(targetsOf)
      .map(({ name }) => name);
  const declared = (statements: Node[]): string[] =>
    statements.flatMap((each) => {
      const inner = childrenOf(each, 'declaration')[0] ?? each;
      const isValue = /^(?:Variable|Function)Declaration$/.test(inner.type);
      return declaredBy(each).flatMap((name) =>
        isValue ? name : isTypeDeclaration(inner) ? `:${name}` : [name, `:${name}`],
      );
    });
  const names = [...namesIn('params'), ...namesIn('param')];
  for (const list of childrenOf(node, 'typeParameters'))
    for (const each of childrenOf(list, 'params'))
      if (each.type === 'TSTypeParameter') names.push(`:${each.name.name}`);
  if (FUNCTION.test(node.type)) names.push(...childrenOf(node, 'body').flatMap(hoistedIn));
  if (node.type === 'FunctionExpression' || node.type === 'ClassExpression') names.push(...namesIn('id'));
  if (/Block/.test(node.type)) names.push(...declared(childrenOf(node, 'body')));
  if (node.type.startsWith('For')) names.push(...declared([...childrenOf(node, 'init'), ...childrenOf(node, 'left')]));
  if (node.type === 'SwitchStatement') names.push(...declared(node.cases.flatMap(({ consequent }) => consequent)));
  if (node.type === 'TSMappedType') names.push(`:${node.key.name}`);
  if (node.type === 'TSEnumBody')
    names.push(...node.members.flatMap(({ id }) => targetsOf(id).map(({ name }) => name)));
  if (node.type === 'TSConditionalType')
    walk(node.extendsType, (each) => each.type === 'TSInferType' && names.push(`:${each.typeParameter.name.name}`));
  return names;
}

function isLabel(parent: Node, key: string): boolean {
  if (LABEL_KEYS.has(key)) return Reflect.get(parent, 'computed') !== true;
  return (
    key === 'id' ||
    (key === 'right' && parent.type === 'TSQualifiedName') ||
    (key === 'name' && !parent.type.endsWith('Element'))
  );
}

function memberOf(parent: Node, key: string): Use['member'] {
  if (key !== 'object' && !(key === 'left' && parent.type === 'TSQualifiedName')) return undefined;
  const [member] = childrenOf(parent, key === 'left' ? 'right' : 'property');
  const name: unknown = member && Reflect.get(member, Reflect.get(parent, 'computed') ? 'value' : 'name');
  return typeof name === 'string' ? { name, end: parent.end } : undefined;
}

function localNameOf(node: Node, parent: Node): string {
  const [id] = childrenOf(parent.type === 'VariableDeclarator' ? parent : node, 'id');
  return id?.type === 'Identifier' ? id.name : '';
}

function calledIn(code: Node): Set<string> {
  const names = new Set<string>();
  walk(code, (node, ancestors) => {
    const holder = ancestors.findLast(({ type }) => CALL.test(type) || FUNCTION.test(type));
    if (node.type === 'Identifier' && holder && CALL.test(holder.type)) names.add(node.name);
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier') names.add(`:${node.id.name}`);
  });
  return names;
}

/** As in `api.get = get`, where `api` is a local that no call is given. */
function isPutAway(parent: Node, key: string, called: ReadonlySet<string>): boolean {
  if (parent.type !== 'AssignmentExpression' || key !== 'right' || parent.left.type !== 'MemberExpression')
    return false;
  const { object } = parent.left;
  return object.type === 'Identifier' && !called.has(object.name) && called.has(`:${object.name}`);
}

export function usesIn(statements: readonly Node[]): Use[] {
  const uses: Use[] = [];
  const written = new Set<Node>();
  const visit = (node: Node, parent: Node, key: string, outer: Place, namesValue: boolean): void => {
    if (node.type === 'ImportDeclaration' || (node.type.startsWith('Export') && Reflect.get(node, 'source'))) return;
    if ((node.type === 'Identifier' || node.type === 'JSXIdentifier') && !isLabel(parent, key)) {
      const { name, start } = node;
      const isIntrinsic = node.type === 'JSXIdentifier' && key !== 'object' && !/^[A-Z_$]/.test(name);
      const isValue = !outer.isType || namesValue || /params?|parameters|argument|elements|value/.test(key);
      if (!isIntrinsic && !outer.hidden.has(isValue ? name : `:${name}`)) {
        const { isType, isDeferred } = outer;
        // What a function that runs at once takes up may be called under another name, unless it is only put away.
        const isInCall = outer.isInCall || (outer.called !== undefined && !isPutAway(parent, key, outer.called));
        const isShorthand = parent.type === 'Property' && parent.shorthand;
        const member = memberOf(parent, key);
        uses.push({
          name,
          start,
          end: start + name.length,
          isType,
          isValue,
          isDeferred,
          isInCall,
          isShorthand,
          member,
          isWrite: written.has(node),
        });
      }
    }
    if (/^(?:AssignmentExpression|UpdateExpression|For(?:In|Of)Statement)$/.test(node.type))
      for (const target of [...childrenOf(node, 'left'), ...childrenOf(node, 'argument')].flatMap(targetsOf))
        written.add(target);
    const names = scopeOf(node);
    const isLater = FUNCTION.test(node.type) || (node.type === 'PropertyDefinition' && !node.static);
    // A function that is handed to a call may be run by it at once.
    const isRun = CALL.test(parent.type) || outer.called?.has(localNameOf(node, parent));
    const defers = isLater && !(isRun && !outer.isDeferred);
    const place: Place = {
      hidden: names.length > 0 ? new Set([...outer.hidden, ...names]) : outer.hidden,
      isType: outer.isType || TYPE_ONLY.test(node.type) || Reflect.get(node, 'exportKind') === 'type',
      isDeferred: outer.isDeferred || defers,
      isInCall: isLater ? outer.isInCall && key !== 'callee' : outer.isInCall || CALL.test(node.type),
      isClassDeferred: node.type === 'ClassBody' ? outer.isDeferred : outer.isClassDeferred,
      called: outer.called ?? (isLater && !defers ? calledIn(node) : undefined),
    };
    for (const inner of visitorKeys[node.type] ?? []) {
      // A field's key and a parameter's decorator are worked out when the class is, unlike what stands beside them.
      const isWithClass = inner === 'decorators' || (inner === 'key' && isLater);
      const early = isWithClass ? { ...outer, isDeferred: outer.isClassDeferred ?? outer.isDeferred } : place;
      const here = TYPE_KEYS.has(inner)
        ? { ...place, isType: true }
        : /^Class/.test(node.type) && isWithClass
          ? outer
          : early;
      const isQuery = inner === 'exprName' || inner === 'key' || (namesValue && /^(?:left|object)$/.test(inner));
      for (const child of childrenOf(node, inner)) visit(child, node, inner, here, isQuery);
    }
  };
  const top: Place = { hidden: new Set(), isType: false, isDeferred: false, isInCall: false };
  for (const statement of statements) visit(statement, statement, '', top, false);
  return uses;
}
