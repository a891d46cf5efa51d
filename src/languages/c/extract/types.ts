// Types and declarators.
import { type Expr, UNKNOWN } from '../../../model/expression.ts';
import type { Role } from '../../../model/facts.ts';
import { wordSet } from '../../../model/text.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { Constness, Operation, Wanted } from '../terms.ts';
import { read } from './expressions.ts';
import { type Extraction, MAX_DEPTH } from './extraction.ts';
import { partsOf, readTemplateArguments, useParts } from './names.ts';
import { isRecordSpecifier, readRecord } from './records.ts';

const LAYERS = wordSet(`pointer_declarator array_declarator function_declarator reference_declarator
  parenthesized_declarator attributed_declarator variadic_declarator abstract_pointer_declarator
  abstract_array_declarator abstract_function_declarator abstract_reference_declarator
  abstract_parenthesized_declarator`);

/** The value that has the type which `node` spells. */
export function readType(
  x: Extraction,
  node: SyntaxNode | undefined,
  role: Role = 'type',
  meaning: number = Wanted.type,
): Expr {
  if (!node || x.depth > MAX_DEPTH) return UNKNOWN;
  x.depth++;
  const type = typeOf(x, node, role, meaning);
  x.depth--;
  return type;
}

function typeOf(x: Extraction, node: SyntaxNode, role: Role, meaning: number): Expr {
  if (isRecordSpecifier(node)) return readRecord(x, node);
  switch (node.type) {
    case 'primitive_type':
      return x.primitive(node.text);
    case 'sized_type_specifier':
      return x.primitive(node.text.replace(/\s+int$|^signed\s+(?!char)/g, '').replace(/\s+/g, ' '));
    case 'placeholder_type_specifier':
      return UNKNOWN;
    case 'decltype':
      return node.firstNamed ? read(x, node.firstNamed) : UNKNOWN;
    case 'type_descriptor': {
      // The grammar cannot tell `(a) - b` from a cast, or a constant from a type among template arguments.
      const base = readType(x, node.get('type'), role, Wanted.any);
      return applyLayers(x, base, shapeOf(node.get('declarator')).layers);
    }
    default: {
      const parts = partsOf(node);
      const named = useParts(x, parts, role, meaning);
      const type = x.expr.instance(named, readTemplateArguments(x, parts.templateArguments));
      return parts.qualifiers.length > 0 && type !== UNKNOWN ? x.expr.custom(Operation.Nested, [named, type]) : type;
    }
  }
}

export interface Shape {
  name: SyntaxNode | undefined;
  /** Pointers, arrays and parameter lists, in the order in which they apply to the base type. */
  layers: SyntaxNode[];
}

export function shapeOf(declarator: SyntaxNode | undefined): Shape {
  const layers: SyntaxNode[] = [];
  let node = declarator?.type === 'init_declarator' ? declarator.get('declarator') : declarator;
  while (node && LAYERS.has(node.type)) {
    const { type } = node;
    if (type.includes('pointer') || type.includes('array') || type.includes('function')) layers.push(node);
    const isFielded = type.includes('array') || type.includes('function') || type.includes('pointer');
    node = isFielded ? node.get('declarator') : node.firstNamed;
  }
  return { name: node, layers };
}

export function isFunctionLayer(layer: SyntaxNode | undefined): layer is SyntaxNode {
  return layer?.type.endsWith('function_declarator') ?? false;
}

export function applyLayers(x: Extraction, base: Expr, layers: readonly SyntaxNode[]): Expr {
  let type = base;
  for (const layer of layers) {
    if (layer.type.endsWith('function_declarator')) {
      const result = type;
      type = x.scoped(layer.get('parameters') ?? layer, () =>
        x.expr.function({ ...readParameters(x, layer.get('parameters')), result }),
      );
    } else {
      const size = layer.get('size');
      if (size) read(x, size);
      type = x.pointerTo(type);
    }
  }
  return type;
}

export interface Parameters {
  parameters: Expr[];
  required: number;
  variadic: boolean;
  /** Each one's type as written, without names, namespaces and spaces. */
  spellings: string[];
}

/** Declares them as locals of the current scope. */
export function readParameters(x: Extraction, list: SyntaxNode | undefined): Parameters {
  const result: Parameters = { parameters: [], required: 0, variadic: false, spellings: [] };
  for (const parameter of list?.children ?? []) {
    if (parameter.type === '...' || parameter.type === 'variadic_parameter') {
      result.variadic = true;
      result.parameters.push(UNKNOWN);
      result.spellings.push('...');
    }
    if (!parameter.type.endsWith('parameter_declaration') || parameter.text === 'void') continue;
    const shape = shapeOf(parameter.get('declarator'));
    const type = applyLayers(x, readType(x, parameter.get('type')), shape.layers);
    if (shape.name) declareLocal(x, parameter, shape, type);
    const fallback = parameter.get('default_value');
    if (fallback) read(x, fallback);
    result.parameters.push(type);
    if (x.isCpp || x.isHeader) result.spellings.push(spellingOf(parameter, shape.name));
    if (parameter.type.startsWith('variadic')) result.variadic = true;
    else if (!fallback) result.required++;
  }
  return result;
}

function spellingOf(parameter: SyntaxNode, name: SyntaxNode | undefined): string {
  const text = parameter.text.slice(0, (parameter.ofType('=')?.start ?? parameter.end) - parameter.start);
  const unnamed = name
    ? `${text.slice(0, name.start - parameter.start)} ${text.slice(name.end - parameter.start)}`
    : text;
  const spelling = unnamed
    .replace(/\b(?:struct|class|enum|union|typename|register)\b|\w*::/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([^\w ]) ?/g, '$1')
    .trim();
  // A parameter's own `const` is no part of the function's type.
  return /[*&[<]/.test(spelling) ? spelling.replace(/\*const$/, '*') : spelling.replace(/^const | const$/, '');
}

export function hasKeyword(node: SyntaxNode, keyword: string): boolean {
  return node.children.some(
    (child) => child.end - child.start === keyword.length && child.field === undefined && child.text === keyword,
  );
}

export function declareLocal(x: Extraction, declaration: SyntaxNode, { name, layers }: Shape, value: Expr): void {
  if (!name) return;
  if (name.type === 'structured_binding_declarator') {
    name.namedChildren.forEach((part, position) => {
      const member = x.expr.member(value, position === 0 ? 'first' : 'second', Wanted.any);
      declareLocal(x, declaration, { name: part, layers: [] }, name.namedChildren.length === 2 ? member : UNKNOWN);
    });
    return;
  }
  x.accounted[name.start] = 1;
  x.locals.add(x.spelling(name), {
    value,
    start: name.start,
    constness: x.isCpp ? constnessOf(declaration, layers) : undefined,
  });
}

function constnessOf(declaration: SyntaxNode, layers: readonly SyntaxNode[]): { direct: number; pointee: number } {
  const type = declaration.get('type');
  const mayHideConst = type?.type === 'placeholder_type_specifier' || /const/i.test(type?.text ?? '');
  const own = hasKeyword(declaration, 'const') ? Constness.Const : mayHideConst ? Constness.Unknown : Constness.Mutable;
  return { direct: own, pointee: layers.length === 1 ? own : Constness.Unknown };
}
