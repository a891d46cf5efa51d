// Walks any node, recording its references, and gives the value of those that are expressions.
import { type Expr, UNKNOWN } from '../../../model/expression.ts';
import type { Role } from '../../../model/facts.ts';
import { wordSet } from '../../../model/text.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { looksLikeLoop } from '../mask/words.ts';
import { Constness, Operation, Pseudotype, Wanted } from '../terms.ts';
import { type Extraction, MAX_DEPTH } from './extraction.ts';
import { readReplaced } from './loose-words.ts';
import { memberArgumentOf } from './member-arguments.ts';
import { isQualified, isWord, lookupParts, partsOf, readQualifiers, readTemplateArguments, useParts } from './names.ts';
import { readStatement } from './statements.ts';
import { readType } from './types.ts';

const CASTS = wordSet('static_cast dynamic_cast const_cast reinterpret_cast');
const TESTS = wordSet('== != < > <= >= && || and or');

export function read(x: Extraction, node: SyntaxNode | undefined, role: Role = 'read'): Expr {
  if (!node || x.depth > MAX_DEPTH) return UNKNOWN;
  x.depth++;
  const value = readNode(x, node, role);
  x.depth--;
  return value;
}

function readNode(x: Extraction, node: SyntaxNode, role: Role): Expr {
  switch (node.type) {
    case 'identifier':
      if (x.isStandIn(node.start)) return readReplaced(x, node.start);
      return isKeyword(x, node) ? UNKNOWN : x.useName(x.spelling(node), node.start, role, Wanted.any);
    case 'field_expression':
      return readMember(x, node, role);
    case 'call_expression':
      return readCall(x, node);
    case 'number_literal':
      return x.isCpp ? x.primitive(typeOfNumber(node.text)) : UNKNOWN;
    case 'string_literal':
    case 'raw_string_literal':
    case 'concatenated_string':
      return x.isCpp ? x.pointerTo(/^(?:R|u8)?"/.test(node.text) ? x.primitive('char') : UNKNOWN) : UNKNOWN;
    case 'char_literal':
      return x.primitive('char');
    case 'true':
    case 'false':
      return x.primitive(node.text === node.type ? 'bool' : Pseudotype.Number);
    case 'null':
      return x.primitive(node.text === 'NULL' ? Pseudotype.Zero : Pseudotype.Null);
    case 'this':
      return x.pointerTo(x.self.value);
    case 'binary_expression':
      return readBinary(x, node);
    case 'assignment_expression': {
      const target = read(x, node.get('left'), 'write');
      readInitializer(x, node.get('right'), target);
      return target;
    }
    case 'update_expression':
      return read(x, node.get('argument'), 'write');
    case 'unary_expression': {
      const value = read(x, node.get('argument'));
      return node.children[0]?.type === '!'
        ? x.primitive('bool')
        : x.isCpp
          ? x.expr.custom(Operation.Arithmetic, [value, value])
          : UNKNOWN;
    }
    case 'pointer_expression': {
      const value = read(x, node.get('argument'));
      return node.children[0]?.type === '&' ? x.pointerTo(value) : x.wrap(Operation.Dereference, value);
    }
    case 'subscript_expression':
      read(x, node.get('index') ?? node.get('indices'));
      return x.wrap(Operation.Subscript, read(x, node.get('argument')));
    case 'parenthesized_expression':
      return read(x, node.firstNamed, role);
    case 'comma_expression':
      read(x, node.get('left'));
      return read(x, node.get('right'));
    case 'conditional_expression': {
      x.facts.branch(node.start);
      const condition = read(x, node.get('condition'));
      const first = node.get('consequence') ? read(x, node.get('consequence')) : condition;
      return x.expr.union([first, read(x, node.get('alternative'))]);
    }
    case 'cast_expression':
      read(x, node.get('value'));
      return readType(x, node.get('type'));
    case 'compound_literal_expression': {
      const type = readType(x, node.get('type'), node.get('type')?.type === 'type_descriptor' ? 'type' : 'call');
      readInitializer(x, node.get('value'), type);
      return type;
    }
    case 'new_expression': {
      read(x, node.get('placement'));
      read(x, node.get('declarator'));
      const type = readType(x, node.get('type'), x.facts.source[node.get('type')?.end ?? 0] === '*' ? 'type' : 'call');
      readInitializer(x, node.get('arguments'), type);
      return x.pointerTo(type);
    }
    case 'sizeof_expression':
      read(x, node.firstNamed);
      return x.primitive('size_t');
    case 'type_descriptor':
      return readType(x, node);
    case 'initializer_list':
      return readInitializer(x, node, UNKNOWN);
    case 'qualified_identifier':
    case 'template_function':
    case 'template_type': {
      const parts = partsOf(node);
      readTemplateArguments(x, parts.templateArguments);
      return useParts(x, parts, role, Wanted.any);
    }
    default:
      return readStatement(x, node);
  }
}

/** The grammar takes `__func__` and its like for names. */
function isKeyword(x: Extraction, { start, end }: SyntaxNode): boolean {
  return (
    x.facts.source.startsWith('__', start) &&
    /^__(?:FILE|LINE|func|FUNCTION|PRETTY_FUNCTION)__$/.test(x.facts.source.slice(start, end))
  );
}

function typeOfNumber(text: string): string {
  if (text === '0') return Pseudotype.Zero;
  if (/^-?(?:\d{1,9}|0x[\da-f]{1,7})$/i.test(text)) return 'int';
  return /^-?\d*\.\d*$/.test(text) ? 'double' : /^-?\d*\.\d*f$/i.test(text) ? 'float' : Pseudotype.Number;
}

/** A long chain leans left, so it is followed in a loop. */
function readBinary(x: Extraction, node: SyntaxNode): Expr {
  const chain: SyntaxNode[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_expression'; left = left.get('left')) chain.push(left);
  let value = read(x, left);
  for (const link of chain.reverse()) {
    const operator = link.get('operator')?.type ?? '';
    const right = read(x, link.get('right'));
    if (operator === '&&' || operator === '||') x.facts.branch(link.start);
    if (TESTS.has(operator)) value = x.primitive('bool');
    else if (value !== UNKNOWN && chain.length < 8) value = x.expr.custom(Operation.Arithmetic, [value, right]);
    else value = UNKNOWN;
  }
  return value;
}

/** What a member access names. Its use is left for the caller to record. */
function lookupMember(x: Extraction, node: SyntaxNode): { named: Expr; word?: SyntaxNode; typeArguments: Expr[] } {
  const holder = read(x, node.get('argument'));
  const field = node.get('field');
  const operator = node.get('operator')?.type;
  if (!field || operator === '.*' || operator === '->*') return { named: UNKNOWN, typeArguments: [] };
  const parts = partsOf(field);
  const typeArguments = readTemplateArguments(x, parts.templateArguments);
  const qualifier = readQualifiers(x, parts);
  const { word } = parts;
  if (!isWord(word)) return { named: UNKNOWN, typeArguments };
  const name = x.spelling(word);
  if (qualifier !== undefined) return { named: x.qualified(qualifier, name, Wanted.any), word, typeArguments };
  const receiver = operator === '->' ? x.wrap(Operation.Arrow, holder) : holder;
  return { named: x.expr.member(receiver, name, Wanted.any), word, typeArguments };
}

function readMember(x: Extraction, node: SyntaxNode, role: Role): Expr {
  const { named, word } = lookupMember(x, node);
  if (word) x.use(x.spelling(word), word.start, role, named);
  return named;
}

function readCall(x: Extraction, node: SyntaxNode): Expr {
  let callee = node.get('function');
  // Parentheses keep a function-like macro from expanding.
  const meaning = callee?.type === 'parenthesized_expression' ? Wanted.any : Wanted.callee;
  while (callee?.type === 'parenthesized_expression' || (callee?.type === 'pointer_expression' && !x.isCpp))
    callee = callee.firstNamed;
  if (!callee) return UNKNOWN;
  const list = node.get('arguments');
  const parts = partsOf(callee);
  const name = isWord(parts.word) ? x.spelling(parts.word) : '';
  if (callee.type === 'primitive_type' || (CASTS.has(name) && x.isCpp)) {
    readArguments(x, list, UNKNOWN, '');
    return callee.type === 'primitive_type'
      ? readType(x, callee)
      : (readTemplateArguments(x, parts.templateArguments)[0] ?? UNKNOWN);
  }
  const isPlain = name !== '' && !isQualified(parts);
  if ((name === '' && callee.type !== 'field_expression') || (isPlain && x.isPlainLocal(name, callee.start, meaning))) {
    return x.expr.call(read(x, callee), readArguments(x, list, UNKNOWN, ''));
  }
  const { named, word, typeArguments } =
    name === ''
      ? lookupMember(x, callee)
      : {
          named: lookupParts(x, parts, meaning),
          word: parts.word,
          typeArguments: readTemplateArguments(x, parts.templateArguments),
        };
  const values = readArguments(x, list, isPlain ? named : UNKNOWN, name);
  if (isPlain && looksLikeLoop(name)) x.facts.branch(node.start);
  const chosen =
    x.isCpp && named !== UNKNOWN
      ? x.expr.custom(Operation.Overload, [named, ...values.slice(0, 32)], constnessOf(x, callee))
      : named;
  if (word) x.use(x.spelling(word), word.start, 'call', chosen);
  return x.expr.call(chosen, x.isCpp ? values : [], typeArguments);
}

/** Whether the object that a method is called on is const, where the code here shows it. */
function constnessOf(x: Extraction, callee: SyntaxNode): number {
  const holder = callee.type === 'field_expression' ? callee.get('argument') : undefined;
  if (!holder || holder.type === 'this') return x.self.constness;
  const local = holder.type === 'identifier' ? x.locals.find(holder.text, holder.start) : undefined;
  return (callee.get('operator') ? local?.constness?.pointee : local?.constness?.direct) ?? Constness.Unknown;
}

/** `callee` and `name` are given when the callee may be a macro. */
export function readArguments(x: Extraction, list: SyntaxNode | undefined, callee: Expr, name: string): Expr[] {
  const values: Expr[] = [];
  const items = list?.namedChildren ?? [];
  for (const item of items) {
    const isLast = values.length === items.length - 1;
    const holder = callee === UNKNOWN ? undefined : memberArgumentOf(x, name, values, isLast);
    if (holder !== undefined) values.push(readMemberPath(x, item, holder));
    else if (item.type !== 'identifier' || x.isStandIn(item.start) || isKeyword(x, item)) values.push(read(x, item));
    else values.push(x.useArgument(x.spelling(item), item.start, callee, values.length));
  }
  return values;
}

/** `a.b[i]`, where `a` is a member of `holder`. */
function readMemberPath(x: Extraction, node: SyntaxNode, holder: Expr): Expr {
  const inner = node.get('argument');
  if (node.type === 'subscript_expression' && inner) {
    read(x, node.get('index') ?? node.get('indices'));
    return x.wrap(Operation.Subscript, readMemberPath(x, inner, holder));
  }
  const word = node.type === 'field_expression' ? node.get('field') : node;
  if (!word || !isWord(word)) return read(x, node);
  const named = x.expr.member(inner ? readMemberPath(x, inner, holder) : holder, x.spelling(word), Wanted.any);
  x.use(x.spelling(word), word.start, 'read', named);
  return named;
}

/** A value for something of a known type, which says whose members a list's designators are. */
export function readInitializer(x: Extraction, node: SyntaxNode | undefined, type: Expr): Expr {
  if (node?.type !== 'initializer_list' || x.depth > MAX_DEPTH)
    return node?.type === 'initializer_list' ? UNKNOWN : read(x, node);
  x.depth++;
  const element = x.expr.item(type, 0);
  for (const item of node.namedChildren) {
    if (item.type !== 'initializer_pair') {
      readInitializer(x, item, element);
      continue;
    }
    let target = type;
    for (const designator of item.all('designator')) target = readDesignator(x, designator, target);
    readInitializer(x, item.get('value'), target);
  }
  x.depth--;
  return UNKNOWN;
}

function readDesignator(x: Extraction, designator: SyntaxNode, holder: Expr): Expr {
  const word = designator.type === 'field_designator' ? designator.firstNamed : designator;
  if (word?.type !== 'field_identifier') {
    read(x, designator);
    return x.expr.item(holder, 0);
  }
  const named = x.expr.member(holder, x.spelling(word), Wanted.any);
  x.use(x.spelling(word), word.start, 'write', named);
  return named;
}
