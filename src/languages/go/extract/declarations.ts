// Types, constants and variables, at the top level and inside functions.
import { type Expr, UNKNOWN } from '../../../model/expression.ts';
import { Flag, type Kind } from '../../../model/facts.ts';
import type { Span, SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { ALIAS, PACKAGE_ATTRIBUTE, UNDERLYING } from '../encoding.ts';
import { readValues } from './expressions.ts';
import { readFunction } from './functions.ts';
import type { GoFile } from './go-file.ts';
import { readImport } from './imports.ts';
import { membersOf, readMembers } from './members.ts';
import { readType, readTypeParameters, unwrapped } from './types.ts';

export function readTopLevel(file: GoFile, node: SyntaxNode): void {
  file.begin(node);
  switch (node.type) {
    case 'package_clause':
      file.packageName = node.firstNamed?.text ?? '';
      file.facts.attributes[PACKAGE_ATTRIBUTE] = file.packageName;
      return;
    case 'import_declaration':
      for (const spec of specsOf(node)) readImport(file, spec);
      return;
    case 'function_declaration':
    case 'method_declaration':
      readFunction(file, node);
      return;
    default:
      readDeclaration(file, node, true);
  }
}

/** The grammar wants a line break before a group's `)`, and without one wraps the last spec in an error. */
export function specsOf(group: SyntaxNode): SyntaxNode[] {
  return group.children.flatMap((child) => {
    if (child.type.endsWith('_spec') || child.type === 'type_alias') return child;
    return child.type.endsWith('_spec_list') || child.type === 'ERROR' ? specsOf(child) : [];
  });
}

/** A `type`, `const` or `var` declaration. */
export function readDeclaration(file: GoFile, node: SyntaxNode, isTopLevel: boolean): void {
  const keyword = node.type.slice(0, node.type.indexOf('_'));
  let previous: Expr[] = [];
  for (const spec of specsOf(node)) {
    const range = spec.end === node.end ? node : spec;
    if (keyword === 'type') readTypeSpec(file, spec, range, isTopLevel);
    else if (isTopLevel) previous = readPackageValues(file, spec, range, keyword, previous);
    else previous = readLocalValues(file, spec, previous);
  }
}

function readTypeSpec(file: GoFile, spec: SyntaxNode, range: Span, isTopLevel: boolean): void {
  const [name, written] = [spec.get('name'), spec.get('type')];
  if (!name || !written) return;
  const type = unwrapped(written);
  const kind = kindOf(type, spec.type === 'type_alias');
  const head = kind === 'Type' ? spec.end : type.start + kind.length;
  const symbol = {
    name,
    kind,
    range,
    flags: isTopLevel ? 0 : Flag.Enclosed,
    signature: `type ${file.firstLine(spec.start, head)}`,
  };
  let index: number;
  if (name.text === '_') {
    index = file.facts.hidden('_', file.enclosing, { kind });
  } else if (isTopLevel) {
    index = file.share(symbol);
  } else {
    index = file.declare(symbol, file.enclosing);
    file.locals.declare(name.text, file.expr.declared(index), 'type');
  }
  file.inside(index, (declaration) => {
    readTypeParameters(file, spec, declaration);
    if (kind !== 'Type') readMembers(file, type, index);
    else if (spec.type === 'type_alias') declaration.type = readType(file, type);
    else file.facts.hidden(UNDERLYING, index, { type: readType(file, type) });
  });
  if (isTopLevel && spec.type === 'type_alias' && type.type === 'type_identifier') {
    file.facts.hidden(name.text, index, { sharedAs: `${type.text}.${ALIAS}` });
  }
}

/** An alias of a literal type with members is treated as a type of its own, so that they have a home. */
function kindOf(type: SyntaxNode, isAlias: boolean): Kind {
  if (isAlias && membersOf(type).length === 0) return 'Type';
  return type.type === 'struct_type' ? 'Struct' : type.type === 'interface_type' ? 'Interface' : 'Type';
}

/** The type of each name. A constant with no value repeats the line above. */
function readSpecTypes(file: GoFile, spec: SyntaxNode, count: number, previous: Expr[]): Expr[] {
  const [type, value] = [spec.get('type'), spec.get('value')];
  if (!type && !value) return previous;
  const declared = type && readType(file, type);
  const values = value ? readValues(file, value, count) : [];
  return declared === undefined ? values : new Array<Expr>(count).fill(declared);
}

export function namesOf(spec: SyntaxNode): SyntaxNode[] {
  return spec.children.filter(({ field, isNamed }) => field === 'name' && isNamed);
}

function readLocalValues(file: GoFile, spec: SyntaxNode, previous: Expr[]): Expr[] {
  const names = namesOf(spec);
  const types = readSpecTypes(file, spec, names.length, previous);
  for (const [position, name] of names.entries()) file.locals.declare(name.text, types[position] ?? UNKNOWN);
  return types;
}

function readPackageValues(file: GoFile, spec: SyntaxNode, range: Span, keyword: string, previous: Expr[]): Expr[] {
  const names = namesOf(spec);
  const values = spec.get('value')?.children ?? [];
  const signature = `${keyword} ${file.firstLine(spec.start, spec.end)}`;
  // Names that share a declaration leave its references to the file, since no one of them owns them.
  const flags = names.length > 1 ? Flag.Inline : 0;
  const indexes = names.map((name, position) => {
    const kind = values[position]?.type === 'func_literal' ? 'Function' : 'Variable';
    return name.text === '_' ? 0 : file.share({ name, kind, range, flags, signature });
  });
  file.enclosing = indexes[0] ?? 0;
  const types = readSpecTypes(file, spec, names.length, previous);
  indexes.forEach((index, position) => {
    if (index > 0) file.facts.declaration(index).type = types[position] ?? UNKNOWN;
  });
  return types;
}
