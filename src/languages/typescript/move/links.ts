// The statements that import or export a list of names, in one shape for ES modules and CommonJS.
import type { Node } from 'oxc-parser';
import type { Stretch } from '../../../model/moving.ts';
import { childrenOf, walk } from './uses.ts';

/** The text between a specifier's quotes. */
export interface Specifier extends Stretch {
  value: string;
}

export interface Entry {
  /** The name at the giving side: an export of the other module, `default`, `*`, or a local that is exported. */
  given: string;
  /** The name at the taking side. */
  taken: string;
  isType: boolean;
}

export interface WrittenEntry extends Entry, Stretch {
  isBraced: boolean;
}

export interface Link extends Stretch {
  /** `load` is a variable set from `require` or `await import`, and `assign` is `module.exports = { … }`. */
  kind: 'import' | 'export' | 'load' | 'assign';
  specifier?: Specifier;
  entries: WrittenEntry[];
  isType: boolean;
  isTopLevel: boolean;
  /** For a `load`: where its value starts. */
  valueStart?: number;
}

/** A module that is named in an expression or a type. */
export interface Mention {
  specifier: Specifier;
  /** The names that are read off it. Undefined when it may be used as a whole. */
  members?: string[];
  /** It is loaded as the file loads. */
  isEager: boolean;
  /** Set where a test replaces the module, wholly or with what a factory gives. */
  mock?: 'automatic' | 'factory';
}

const MOCKING =
  /^(?:mock|doMock|unmock|doUnmock|requireActual|requireMock|importActual|importMock|unstable_mockModule)$/;

export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'MemberExpression' && !node.computed) return `${nameOf(node.object)}.${nameOf(node.property)}`;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

function specifierOf(node: Node | null | undefined): Specifier | undefined {
  const isPlain = node?.type === 'TemplateLiteral' && node.expressions.length === 0;
  const value = isPlain ? node.quasis[0]?.value.cooked : node?.type === 'Literal' ? node.value : undefined;
  return node && typeof value === 'string' ? { value, start: node.start + 1, end: node.end - 1 } : undefined;
}

function loadedBy(node: Node | null | undefined): Specifier | undefined {
  if (node?.type === 'AwaitExpression')
    return node.argument.type === 'ImportExpression' ? specifierOf(node.argument.source) : undefined;
  return node?.type === 'CallExpression' && nameOf(node.callee) === 'require'
    ? specifierOf(node.arguments[0])
    : undefined;
}

/** Undefined unless every property is `a` or `a: b`. */
function pairsIn(object: Node): WrittenEntry[] | undefined {
  const properties = childrenOf(object, 'properties');
  const entries = properties.flatMap((each) => {
    if (each.type !== 'Property' || each.computed || each.value.type !== 'Identifier') return [];
    return {
      given: nameOf(each.key) ?? '',
      taken: each.value.name,
      isType: false,
      isBraced: true,
      start: each.start,
      end: each.end,
    };
  });
  return entries.length === properties.length ? entries : undefined;
}

function linkOf(node: Node, isTopLevel: boolean): Link | undefined {
  const base = { start: node.start, end: node.end, isTopLevel, isType: false };
  const whole = (at: Stretch, taken: string): WrittenEntry => ({
    start: at.start,
    end: at.end,
    given: '*',
    taken,
    isType: false,
    isBraced: false,
  });
  if (node.type === 'ImportDeclaration') {
    const isType = node.importKind === 'type';
    const entries = node.specifiers.map((each) => {
      const entry = { ...whole(each, each.local.name), isType };
      if (each.type !== 'ImportSpecifier')
        return each.type === 'ImportDefaultSpecifier' ? { ...entry, given: 'default' } : entry;
      return {
        ...entry,
        given: nameOf(each.imported) ?? '',
        isType: isType || each.importKind === 'type',
        isBraced: true,
      };
    });
    return { ...base, kind: 'import', isType, specifier: specifierOf(node.source), entries };
  }
  if (node.type === 'ExportAllDeclaration') {
    const isType = node.exportKind === 'type';
    const entries = [{ ...whole(node, nameOf(node.exported) ?? '*'), isType }];
    return { ...base, kind: 'export', isType, specifier: specifierOf(node.source), entries };
  }
  if (node.type === 'ExportNamedDeclaration' && !node.declaration) {
    const isType = node.exportKind === 'type';
    const entries = node.specifiers.map((each) => ({
      ...whole(each, nameOf(each.exported) ?? ''),
      given: nameOf(each.local) ?? '',
      isType: isType || each.exportKind === 'type',
      isBraced: true,
    }));
    return { ...base, kind: 'export', isType, specifier: specifierOf(node.source), entries };
  }
  if (node.type === 'ExportDefaultDeclaration' && node.declaration.type === 'Identifier')
    return {
      ...base,
      kind: 'export',
      entries: [{ ...whole(node.declaration, 'default'), given: node.declaration.name }],
    };
  if (node.type === 'VariableDeclaration' && node.declarations.length === 1) {
    const { id, init } = node.declarations[0] ?? {};
    const specifier = loadedBy(init);
    if (!specifier || !id || id.type === 'ArrayPattern') return undefined;
    const entries = id.type === 'Identifier' ? (isTopLevel ? [whole(id, id.name)] : undefined) : pairsIn(id);
    return entries && { ...base, kind: 'load', specifier, entries, valueStart: init?.start };
  }
  if (!isTopLevel || node.type !== 'ExpressionStatement' || node.expression.type !== 'AssignmentExpression')
    return undefined;
  const { left, right } = node.expression;
  const exported = /^(?:module\.)?exports\.([^.]+)$/.exec(nameOf(left) ?? '')?.[1];
  if (exported && right.type === 'Identifier')
    return { ...base, kind: 'assign', entries: [{ ...whole(right, exported), given: right.name }] };
  const pairs = nameOf(left) === 'module.exports' && right.type === 'ObjectExpression' ? pairsIn(right) : undefined;
  return (
    pairs && {
      ...base,
      kind: 'assign',
      entries: pairs.map((each) => ({ ...each, given: each.taken, taken: each.given })),
    }
  );
}

/** The names that `.then(({ a }) => …)` or `.then((m) => m.a)` reads. */
function membersInCallback(callback: Node | undefined): string[] | undefined {
  const [parameter] = callback ? childrenOf(callback, 'params') : [];
  if (!callback || parameter?.type !== 'Identifier')
    return parameter?.type === 'ObjectPattern' ? pairsIn(parameter)?.map(({ given }) => given) : undefined;
  const members: (string | undefined)[] = [];
  walk(callback, (node, ancestors) => {
    if (node !== parameter && node.type === 'Identifier' && node.name === parameter.name)
      members.push(memberRead(ancestors.at(-1)));
  });
  return members.every((each) => each !== undefined) ? members : undefined;
}

function memberRead(node: Node | undefined): string | undefined {
  return node?.type === 'MemberExpression' && !node.computed ? nameOf(node.property) : undefined;
}

function mentionOf(node: Node, ancestors: readonly Node[]): Mention | undefined {
  const [parent, grandparent] = [ancestors.at(-1), ancestors.at(-2)];
  const mention = (
    source: Node | null | undefined,
    member?: string | string[],
    isEager = false,
  ): Mention | undefined => {
    const specifier = specifierOf(source);
    return specifier && { specifier, members: member === undefined ? undefined : [member].flat(), isEager };
  };
  if (node.type === 'TSImportType') {
    let first = node.qualifier;
    while (first?.type === 'TSQualifiedName') first = first.left;
    return mention(node.source, nameOf(first));
  }
  if (node.type === 'TSExternalModuleReference') return mention(node.expression, undefined, true);
  if (node.type === 'TSModuleDeclaration')
    return mention(
      node.id,
      childrenOf(node.body ?? node, 'body').flatMap((each) => nameOf(childrenOf(each, 'id')[0]) ?? []),
    );
  if (node.type === 'ImportExpression') {
    if (parent?.type === 'AwaitExpression')
      return mention(node.source, grandparent?.type === 'ExpressionStatement' ? [] : memberRead(grandparent));
    const isThen = memberRead(parent) === 'then' && grandparent?.type === 'CallExpression';
    return mention(node.source, isThen ? membersInCallback(grandparent.arguments[0]) : undefined);
  }
  if (
    node.type === 'NewExpression' &&
    nameOf(node.callee) === 'URL' &&
    node.arguments[1]?.type === 'MemberExpression' &&
    node.arguments[1].object.type === 'MetaProperty'
  )
    return mention(node.arguments[0], []);
  if (node.type !== 'CallExpression') return undefined;
  const callee = nameOf(node.callee) ?? '';
  if (callee === 'require') {
    const isEager = !ancestors.some(({ type }) => type.includes('Function'));
    return mention(node.arguments[0], parent?.type === 'ExpressionStatement' ? [] : memberRead(parent), isEager);
  }
  const isPath =
    callee === 'require.resolve' || (MOCKING.test(callee.replace(/^(?:vi|jest)\./, '')) && callee.includes('.'));
  const path = isPath ? mention(node.arguments[0], []) : undefined;
  const isMock = /\.(?:mock|doMock|unstable_mockModule)$/.test(callee);
  return path && isMock ? { ...path, mock: node.arguments.length > 1 ? 'factory' : 'automatic' } : path;
}

export function linksIn(program: Node): { links: Link[]; mentions: Mention[] } {
  const links: Link[] = [];
  const mentions: Mention[] = [];
  walk(program, (node, ancestors) => {
    const parent = ancestors.at(-1);
    const isStatement = parent === program || parent?.type === 'BlockStatement';
    const link = isStatement ? linkOf(node, parent === program) : undefined;
    if (link) links.push(link);
    const mention = mentionOf(node, ancestors);
    if (mention && mention.specifier.start !== links.at(-1)?.specifier?.start) mentions.push(mention);
  });
  return { links, mentions };
}
