// Writes a file's expression table. `Op` documents what each node means.
import { at, getOrAdd } from '../model/collections.ts';
import {
  EXTERNAL,
  type Expr,
  type ExprNode,
  Meaning,
  NODE_HEADER,
  NOTHING,
  nodeAt,
  Op,
  operandCountOf,
  opOf,
  packHead,
  UNKNOWN,
} from '../model/expression.ts';

/** Longer unions and lists are data tables, and say nothing useful about a type. */
const MAX_OPERANDS = 64;

export interface FunctionParts {
  result: Expr;
  parameters: readonly Expr[];
  /** Defaults to all of them. */
  required?: number;
  /** The last parameter then gives the type of each remaining argument. */
  variadic?: boolean;
  /** Indexes of hidden declarations. */
  typeParameters?: readonly number[];
}

export class ExpressionBuilder {
  readonly nodes: number[] = [];
  readonly names: string[] = [''];
  private readonly nameIndexes = new Map<string, number>([['', 0]]);
  // Repeats share a node, so the linker settles each once per file.
  private readonly repeats = new Map<number, Map<number, Expr>>();
  private readonly declaredNodes: Expr[] = [];
  private readonly emptyList: Expr;

  constructor() {
    for (const op of [Op.Unknown, Op.Nothing, Op.External]) this.add(op, []);
    this.emptyList = this.add(Op.List, []);
  }

  nameIndex(name: string): number {
    let index = this.nameIndexes.get(name);
    if (index === undefined) {
      index = this.names.push(name) - 1;
      this.nameIndexes.set(name, index);
    }
    return index;
  }

  op(expr: Expr): Op {
    return opOf(at(this.nodes, expr));
  }

  node(expr: Expr): ExprNode {
    return nodeAt(this, expr);
  }

  name(name: string, meaning: number = Meaning.Value, scope = 0): Expr {
    return this.repeated(Op.Name, name, meaning, scope);
  }

  declared(index: number, meaning: number = Meaning.Any): Expr {
    if (meaning !== Meaning.Any) return this.repeated(Op.Declared, '', meaning, index);
    while (this.declaredNodes.length <= index) this.declaredNodes.push(UNKNOWN);
    this.declaredNodes[index] ||= this.add(Op.Declared, [], '', index, meaning);
    return this.declaredNodes[index];
  }

  module(specifier: string): Expr {
    return this.repeated(Op.Module, specifier, 0, 0);
  }

  member(receiver: Expr, name: string, meaning: number = Meaning.Value): Expr {
    return receiver === UNKNOWN ? UNKNOWN : this.repeated(Op.Member, name, meaning, receiver);
  }

  call(callee: Expr, args: readonly Expr[] = [], typeArguments: readonly Expr[] = []): Expr {
    if (callee === UNKNOWN) return UNKNOWN;
    return this.add(Op.Call, [callee, this.list(typeArguments)].concat(capped(args)));
  }

  instance(type: Expr, typeArguments: readonly Expr[] = []): Expr {
    if (type === UNKNOWN) return UNKNOWN;
    return typeArguments.length === 0
      ? this.repeated(Op.Instance, '', 0, type)
      : this.add(Op.Instance, [type].concat(typeArguments));
  }

  classOf(instance: Expr): Expr {
    return this.wrap(Op.ClassOf, instance);
  }

  this(type: number): Expr {
    return this.repeated(Op.This, '', 0, type);
  }

  super(type: number): Expr {
    return this.repeated(Op.Super, '', 0, type);
  }

  shape(container: number): Expr {
    return this.repeated(Op.Shape, '', 0, container);
  }

  function({ result, parameters, required = parameters.length, variadic, typeParameters = [] }: FunctionParts): Expr {
    const declared = this.list(typeParameters.map((index) => this.declared(index)));
    return this.add(Op.Function, [result, declared].concat(parameters), '', required * 2 + (variadic ? 1 : 0));
  }

  named(name: string, value: Expr): Expr {
    return this.add(Op.Named, [value], name);
  }

  expected(call: Expr, argument: number): Expr {
    return this.wrap(Op.Expected, call, '', argument);
  }

  parameterOf(fn: Expr, parameter: number): Expr {
    return this.wrap(Op.ParameterOf, fn, '', parameter);
  }

  resultOf(fn: Expr): Expr {
    return this.wrap(Op.ResultOf, fn);
  }

  union(parts: readonly Expr[]): Expr {
    if (parts.length < 2) return parts[0] ?? NOTHING;
    const distinct = [...new Set(parts)].filter((part) => part !== NOTHING);
    if (distinct.length > MAX_OPERANDS || distinct.includes(UNKNOWN)) return UNKNOWN;
    return distinct.length > 1 ? this.add(Op.Union, distinct) : (distinct[0] ?? NOTHING);
  }

  intersection(parts: readonly Expr[]): Expr {
    return parts.length > 1 ? this.add(Op.Intersection, parts) : (parts[0] ?? UNKNOWN);
  }

  list(items: readonly Expr[]): Expr {
    return items.length === 0 ? this.emptyList : this.add(Op.List, capped(items));
  }

  item(list: Expr, index: number, fallback: Expr = UNKNOWN): Expr {
    return list === UNKNOWN ? UNKNOWN : this.add(Op.Item, [list, fallback], '', index);
  }

  /** A placeholder for a value that is not known yet. It is unknown until `fill` is called. */
  slot(): Expr {
    return this.add(Op.Slot, [UNKNOWN]);
  }

  fill(slot: Expr, value: Expr): void {
    this.nodes[slot + NODE_HEADER] = value;
  }

  /** `detail` is a plain number: pass a declaration as a `declared` operand. */
  custom(name: string, operands: readonly Expr[], detail = 0, meaning: number = Meaning.AsAsked): Expr {
    return this.add(Op.Custom, operands, name, detail, meaning);
  }

  /** Copies the nodes that `keep` is asked for into a new table. Most calls' results are never used. */
  compact(): { nodes: number[]; keep: (expr: Expr) => Expr; finish: () => void } {
    const source = this.nodes;
    const nodes = source.slice(0, EXTERNAL + NODE_HEADER);
    const moved = new Int32Array(source.length);
    const keep = (expr: Expr): Expr => {
      if (expr <= EXTERNAL) return expr;
      let place = moved[expr];
      if (!place) {
        place = nodes.length;
        moved[expr] = place;
        const end = expr + NODE_HEADER + operandCountOf(source[expr] ?? 0);
        for (let i = expr; i < end; i++) nodes.push(source[i] ?? 0);
      }
      return place;
    };
    // Breadth first, since a chain of calls can be deeper than the stack.
    const finish = (): void => {
      for (let node = 0; node < nodes.length; ) {
        const end = node + NODE_HEADER + operandCountOf(nodes[node] ?? 0);
        for (let i = node + NODE_HEADER; i < end; i++) nodes[i] = keep(nodes[i] ?? UNKNOWN);
        node = end;
      }
    };
    return { nodes, keep, finish };
  }

  private wrap(op: Op, operand: Expr, name = '', detail = 0): Expr {
    return operand === UNKNOWN ? UNKNOWN : this.add(op, [operand], name, detail);
  }

  /** `subject` is the operand of a Member or Instance, and the detail of any other node. */
  private repeated(op: Op, name: string, meaning: number, subject: number): Expr {
    const nameIndex = name === '' ? 0 : this.nameIndex(name);
    const bySubject = getOrAdd(this.repeats, packHead(op, meaning, nameIndex), newMap);
    let expr = bySubject.get(subject);
    if (expr === undefined) {
      expr = this.nodes.length;
      if (op === Op.Member || op === Op.Instance) this.nodes.push(packHead(op, meaning, 1), nameIndex, 0, subject);
      else this.nodes.push(packHead(op, meaning, 0), nameIndex, subject);
      bySubject.set(subject, expr);
    }
    return expr;
  }

  private add(op: Op, operands: readonly Expr[], name = '', detail = 0, meaning = 0): Expr {
    const expr = this.nodes.length;
    this.nodes.push(packHead(op, meaning, operands.length), name === '' ? 0 : this.nameIndex(name), detail);
    for (const operand of operands) this.nodes.push(operand);
    return expr;
  }
}

function capped(items: readonly Expr[]): readonly Expr[] {
  return items.length > MAX_OPERANDS ? items.slice(0, MAX_OPERANDS) : items;
}

function newMap(): Map<number, Expr> {
  return new Map();
}
