// Functions and methods.
import { EXTERNAL, type Expr, UNKNOWN } from '../../../model/expression.ts';
import { type Declaration, Flag } from '../../../model/facts.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { Operation } from '../encoding.ts';
import type { GoFile, SymbolInput } from './go-file.ts';
import { satisfiesStandardInterface } from './standard-interfaces.ts';
import { readStatements } from './statements.ts';
import { readSignature, readTypeParameters, unwrapped } from './types.ts';

const TEST_NAME = /^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u;
const TEST_PARAMETERS = /^\(\s*\w*\s*\*(\w+\.)?[TBFM]\s*\)$/;

interface Receiver {
  variable: SyntaxNode | undefined;
  typeName: SyntaxNode;
  typeParameters: SyntaxNode[];
}

export function readFunction(file: GoFile, node: SyntaxNode): void {
  const [name, body, receiver] = [node.get('name'), node.get('body'), receiverOf(node)];
  if (!name || (node.type === 'method_declaration' && !receiver)) {
    file.facts.syntaxError(node.start, node.end);
    return;
  }
  const signature = file.facts.signature(node.start, body?.start ?? node.end);
  const flags = (body ? 0 : Flag.Abstract) | (receiver ? 0 : runFlags(file, node));
  const symbol: SymbolInput = { name, kind: receiver ? 'Method' : 'Function', range: node, flags, signature };
  let index: number;
  if (name.text === '_') {
    index = file.facts.hidden('_', 0, { qualifier: file.packageName });
  } else if (receiver) {
    index = file.share(symbol, `${receiver.typeName.text}.${name.text}`);
    file.facts.declaration(index).qualifier = [file.packageName, receiver.typeName.text].filter(Boolean).join('.');
    // Outside code may call it through that interface.
    if (satisfiesStandardInterface(name.text, node)) file.facts.declaration(index).interfaces = [EXTERNAL];
  } else if (name.text === 'init') {
    // A package may have many, and none can be named.
    index = file.declare(symbol, 0);
  } else {
    index = file.share(symbol);
  }
  file.inside(index, (declaration) => {
    // The receiver, the type parameters and the parameters are all in one block.
    const self = receiver && readReceiver(file, receiver, declaration);
    readTypeParameters(file, node, declaration);
    declaration.type = readSignature(file, node, true, declaration.typeParameters);
    if (receiver?.variable) file.locals.declare(receiver.variable.text, self ?? UNKNOWN);
    if (body) readStatements(file, body);
  });
}

/** Whether the runtime or `go test` calls it. */
function runFlags(file: GoFile, node: SyntaxNode): number {
  const name = node.get('name')?.text ?? '';
  if (name === 'init') return Flag.EntryPoint | Flag.Enclosed;
  if (name === 'main' && file.packageName === 'main') return Flag.EntryPoint;
  if (!TEST_NAME.test(name) || node.get('result')) return 0;
  const parameters = node.get('parameters')?.text ?? '';
  return (name.startsWith('Example') ? parameters === '()' : TEST_PARAMETERS.test(parameters)) ? Flag.Test : 0;
}

export function receiverOf(method: SyntaxNode): Receiver | undefined {
  const parameter = method.get('receiver')?.firstNamed;
  let type = parameter?.get('type');
  type &&= unwrapped(type);
  if (type?.type === 'pointer_type') type = type.firstNamed && unwrapped(type.firstNamed);
  const typeName = type?.type === 'generic_type' ? type.get('type') : type;
  if (typeName?.type !== 'type_identifier') return undefined;
  return {
    variable: parameter?.get('name'),
    typeName,
    typeParameters: type?.get('type_arguments')?.namedChildren ?? [],
  };
}

/** Returns the receiver's type. */
function readReceiver(file: GoFile, { typeName, typeParameters }: Receiver, method: Declaration): Expr {
  const type = file.use(typeName, 'type');
  method.owner = file.expr.instance(type);
  const parameters = typeParameters.map((name, position) => {
    const parameter = file.go.operation(Operation.TypeParameter, [type], position);
    file.locals.declare(name.text, parameter, 'type parameter');
    return parameter;
  });
  return file.expr.instance(type, parameters);
}
