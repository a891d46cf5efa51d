// Facts as bytes: the strings as JSON, then the numbers as variable-length integers.
// Declarations are read back with every field, so that the linker meets one shape of object and not dozens.
import { type Declaration, type Facts, KINDS, type Kind } from '../model/facts.ts';

type Texts = [texts: string[], rest: Omit<Facts, 'declarations' | 'nodes' | 'references'>];

const MOST_BYTES_PER_NUMBER = 5;
const NUMBERS_PER_DECLARATION = 14;

/** Which of a declaration's optional strings follow its name. */
const Has = { Signature: 1, Qualifier: 2, Overload: 4, SharedAs: 8, SharedByName: 16 } as const;

class Writer {
  readonly bytes: Buffer;
  length = 0;

  constructor(numbers: number) {
    this.bytes = Buffer.allocUnsafe(MOST_BYTES_PER_NUMBER * numbers);
  }

  number(signed: number): void {
    let value = signed >>> 0;
    for (; value > 127; value >>>= 7) this.bytes[this.length++] = (value & 127) | 128;
    this.bytes[this.length++] = value;
  }

  optional(value: number | undefined): void {
    this.number(value === undefined ? 0 : value + 1);
  }

  list(values: ArrayLike<number> | undefined): void {
    this.optional(values?.length);
    for (let i = 0; values && i < values.length; i++) this.number(values[i] as number);
  }
}

class Reader {
  position = 0;

  constructor(private readonly bytes: Buffer) {}

  number(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.position++] as number;
      value |= (byte & 127) << shift;
      if (!(byte & 128)) return value;
    }
  }

  optional(): number | undefined {
    const value = this.number();
    return value === 0 ? undefined : value - 1;
  }

  list(): number[] | undefined {
    const length = this.optional();
    if (length === undefined) return undefined;
    const values: number[] = [];
    while (values.length < length) values.push(this.number());
    return values;
  }

  table(): Int32Array {
    const table = new Int32Array(this.optional() ?? 0);
    for (let i = 0; i < table.length; i++) table[i] = this.number();
    return table;
  }
}

export function encodeFacts({ nodes, references, declarations, ...rest }: Facts): Buffer {
  let numbers = 3 + nodes.length + references.length;
  for (const { typeParameters, bases, interfaces } of declarations)
    numbers +=
      NUMBERS_PER_DECLARATION + (typeParameters?.length ?? 0) + (bases?.length ?? 0) + (interfaces?.length ?? 0);
  const writer = new Writer(numbers);
  const texts: string[] = [];
  writer.list(nodes);
  writer.list(references);
  writer.number(declarations.length);
  for (const declaration of declarations) writeDeclaration(writer, texts, declaration);
  const json = Buffer.from(JSON.stringify([texts, rest] satisfies Texts));
  const head = Buffer.allocUnsafe(4);
  head.writeUInt32LE(json.length);
  return Buffer.concat([head, json, writer.bytes.subarray(0, writer.length)]);
}

export function decodeFacts(bytes: Buffer): Facts {
  const end = 4 + bytes.readUInt32LE();
  const [texts, { names, exportScope, attributes, errors }]: Texts = JSON.parse(bytes.toString('utf8', 4, end));
  const reader = new Reader(bytes.subarray(end));
  const [nodes, references] = [reader.table(), reader.table()];
  let read = 0;
  const text = (): string => texts[read++] as string;
  const declarations: Declaration[] = [];
  for (let left = reader.number(); left > 0; left--) declarations.push(readDeclaration(reader, text));
  return { declarations, nodes, references, names, exportScope, attributes, errors };
}

function writeDeclaration(writer: Writer, texts: string[], declaration: Declaration): void {
  const { name, signature, qualifier, overload, sharedAs, start } = declaration;
  const has =
    (signature === undefined ? 0 : Has.Signature) |
    (qualifier === undefined ? 0 : Has.Qualifier) |
    (overload === undefined ? 0 : Has.Overload) |
    (sharedAs === undefined ? 0 : sharedAs === name ? Has.SharedByName : Has.SharedAs);
  texts.push(name);
  if (signature !== undefined) texts.push(signature);
  if (qualifier !== undefined) texts.push(qualifier);
  if (overload !== undefined) texts.push(overload);
  if (has & Has.SharedAs) texts.push(sharedAs as string);
  writer.number((has << 4) | KINDS.indexOf(declaration.kind));
  writer.number(start);
  writer.number(declaration.parent + 1);
  writer.number(declaration.flags);
  writer.number(declaration.meaning);
  writer.number(declaration.end - start);
  writer.number(declaration.nameStart - start);
  writer.optional(declaration.docStart);
  writer.optional(declaration.branches);
  writer.optional(declaration.type);
  writer.optional(declaration.owner);
  writer.list(declaration.typeParameters);
  writer.list(declaration.bases);
  writer.list(declaration.interfaces);
}

/** Naming every key makes a new field of `Declaration` a type error here. */
function readDeclaration(
  reader: Reader,
  text: () => string,
): { [Key in keyof Required<Declaration>]: Declaration[Key] } {
  const head = reader.number();
  const has = head >> 4;
  const name = text();
  const start = reader.number();
  return {
    name,
    signature: has & Has.Signature ? text() : undefined,
    qualifier: has & Has.Qualifier ? text() : undefined,
    overload: has & Has.Overload ? text() : undefined,
    sharedAs: has & Has.SharedAs ? text() : has & Has.SharedByName ? name : undefined,
    kind: KINDS[head & 15] as Kind,
    start,
    parent: reader.number() - 1,
    flags: reader.number(),
    meaning: reader.number(),
    end: start + reader.number(),
    nameStart: start + reader.number(),
    docStart: reader.optional(),
    branches: reader.optional(),
    type: reader.optional(),
    owner: reader.optional(),
    typeParameters: reader.list(),
    bases: reader.list(),
    interfaces: reader.list(),
  };
}
