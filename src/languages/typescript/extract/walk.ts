// The state of one pass over a file, and the steps that every kind of syntax needs.
import type { Comment, Node, Span } from 'oxc-parser';
import { type Expr, Meaning, UNKNOWN } from '../../../model/expression.ts';
import { Flag, type Kind, type Role } from '../../../model/facts.ts';
import type { ExpressionBuilder } from '../../expression-builder.ts';
import type { FactsBuilder } from '../../facts-builder.ts';
import { leadingCommentStart } from '../../leading-comment.ts';
import { Operation, packOperation } from '../operations.ts';
import { ExportTable } from './export-table.ts';
import { DocComments } from './jsdoc-tags.ts';
import type { Members } from './members.ts';
import { Narrowings } from './narrowings.ts';
import { type Binding, type BindingKind, Scopes } from './scopes.ts';

/** What `this` and `super` are. Arrow functions keep the one around them. */
export interface Receiver {
  self: Expr;
  base: Expr;
  /** The class that `super(…)` calls. */
  baseClass?: Expr;
  /** Where `this.x = …` is recorded. */
  members?: Members;
}

/** The runtime calls these by protocol, and whoever holds a computed key calls its method without naming it. */
const IMPLICIT = /^(?:\[|(?:toString|toJSON|valueOf|then)$)/;

export const NO_RECEIVER: Receiver = { self: UNKNOWN, base: UNKNOWN };

/** The function whose body is being read. */
export interface Frame {
  results: Expr[];
  expectedResult: Expr | undefined;
}

/** Where a symbol is declared, and under what name. */
export interface Site {
  name: string;
  nameStart: number;
  start: number;
  end: number;
  parent: number;
  flags: number;
}

export class Walk {
  readonly expr: ExpressionBuilder;
  readonly source: string;
  readonly scopes = new Scopes((binding) => this.close(binding));
  readonly narrowings = new Narrowings();
  readonly exports: ExportTable;
  readonly docs: DocComments;
  /** Words in code that did not parse, which may have declared them. */
  readonly unparsedNames = new Set<string>();
  /** Work that needs the whole file to have been read. */
  readonly deferred: (() => void)[] = [];
  /** The members of each object literal, by its Shape. */
  readonly literals = new Map<Expr, Members>();
  /** The containers of `declare global` and of `declare module 'x'`. */
  readonly globalBlocks = new Set<number>();
  readonly moduleBlocks = new Set<number>();
  /** The statements that are marked `declare`, in source order. */
  readonly ambientRanges: Span[] = [];
  /** The namespaces around this point, innermost first. Other blocks and files may add to them. */
  outerScopes: Expr[] = [];
  /** Both by parent and name: the latest block of each namespace, and what namespaces export. */
  readonly namespaces = new Map<string, number>();
  readonly exportedMembers = new Set<string>();
  /** A function expression under a cast, and the symbol of its own name that it is the value of. */
  readonly namesakes = new Map<Node, number>();
  /** For a component's template: where to put a node's value, and `this` in an object's methods. */
  readonly watched = new Map<Node, { slot?: Expr; self?: Expr }>();
  /** Whether `$name` reads the store `name`. */
  hasStores = false;
  /** The enclosing symbol. */
  owner = 0;
  /** The file or namespace whose statements are being read; -1 inside a function or block. */
  container = 0;
  receiver = NO_RECEIVER;
  frame: Frame | undefined = undefined;
  private readonly holders = new Map<number, number>();
  private readonly leaves = new Map<number, Expr>();
  private readonly instances = new Map<string, Expr>();

  constructor(
    readonly facts: FactsBuilder,
    private readonly comments: readonly Comment[],
    /** JavaScript: types come from JSDoc, and assignments declare members. */
    readonly isUntyped: boolean,
  ) {
    this.expr = facts.expr;
    this.source = facts.source;
    this.exports = new ExportTable(facts);
    this.docs = new DocComments(facts.source, isUntyped ? comments : []);
  }

  bindLocal(name: string, meaning: number, kind: BindingKind): Binding | undefined {
    const binding = this.scopes.add(name, meaning, kind);
    if (binding) binding.slot = this.expr.slot();
    return binding;
  }

  /** A name for an expression that is already known. */
  bindTo(name: string, meaning: number, kind: BindingKind, target: Expr): void {
    // A value gets a slot all the same, since narrowing tells variables apart by their slots.
    const binding =
      meaning === Meaning.Type ? this.scopes.add(name, meaning, kind) : this.bindLocal(name, meaning, kind);
    if (binding) binding.value = target;
  }

  /** What a name stands for here. */
  target(name: string, meaning: number, binding = this.scopes.find(name, meaning)): Expr {
    if (binding)
      return binding.container < 0 ? binding.slot || binding.value : this.expr.name(name, meaning, binding.container);
    if (this.unparsedNames.has(name)) return UNKNOWN;
    if (this.outerScopes.length > 0) return this.expr.custom(name, this.outerScopes, Operation.Global, meaning);
    const isLoose = this.isUntyped && !(meaning & Meaning.Value);
    return this.leaf(isLoose ? Operation.DocGlobal : Operation.Global, name, meaning);
  }

  /** Records a use of a name, unless it is a local's. */
  use(name: string, start: number, meaning: number, role: Role, flags = 0): Expr {
    const binding = this.scopes.find(name, meaning);
    const target = this.target(name, meaning, binding);
    if (!binding || binding.kind === 'symbol') this.facts.reference(name, start, role, target, flags);
    return target;
  }

  operation(operation: Operation, operands: readonly Expr[], argument = 0, name = ''): Expr {
    return operands[0] === UNKNOWN ? UNKNOWN : this.expr.custom(name, operands, packOperation(operation, argument));
  }

  /** An operation without operands. Repeats share a node. */
  leaf(operation: Operation, name: string, meaning: number = Meaning.Any): Expr {
    const key = (this.expr.nameIndex(name) * 32 + meaning) * 32 + operation;
    let expr = this.leaves.get(key);
    if (expr === undefined) {
      expr = this.expr.custom(name, [], operation, meaning);
      this.leaves.set(key, expr);
    }
    return expr;
  }

  /** An instance of a built-in type, whatever its name means here. */
  builtin(name: string, ...typeArguments: Expr[]): Expr {
    if (typeArguments.length > 0)
      return this.expr.instance(this.leaf(Operation.Global, name, Meaning.Type), typeArguments);
    let instance = this.instances.get(name);
    if (instance === undefined) {
      instance = this.expr.instance(this.leaf(Operation.Global, name, Meaning.Type));
      this.instances.set(name, instance);
    }
    return instance;
  }

  declare(site: Site, kind: Kind, meaning: number, signatureEnd: number, signatureStart = site.start): number {
    const { name, parent, flags, start, nameStart } = site;
    return this.facts.declare({
      name,
      kind,
      parent,
      flags: kind === 'Method' && IMPLICIT.test(name) ? flags | Flag.CalledImplicitly : flags,
      meaning,
      start,
      // A repaired file can have closing brackets beyond its end.
      end: Math.min(site.end, this.source.length),
      nameStart,
      docStart: flags & Flag.Hidden ? undefined : leadingCommentStart(this.source, this.comments, start),
      signature: flags & Flag.Hidden ? undefined : this.facts.signature(signatureStart, signatureEnd, this.comments),
    });
  }

  /** A parent for what is declared inside the current symbol without being a member of it. */
  get holder(): number {
    const { kind } = this.facts.declaration(this.owner);
    if (kind === 'Function' || kind === 'Method') return this.owner;
    let holder = this.holders.get(this.owner);
    if (holder === undefined) {
      holder = this.anonymous(this.owner);
      this.holders.set(this.owner, holder);
    }
    return holder;
  }

  /** A hidden container. It is named after the enclosing symbol, so that edits elsewhere do not concern its readers. */
  anonymous(parent = this.owner): number {
    return this.facts.hidden(`{${this.facts.declaration(this.owner).name}}`, parent);
  }

  /** Passes a node's value to whoever watches it. */
  report(node: Node, value: Expr): Expr {
    const slot = this.watched.size === 0 ? undefined : this.watched.get(node)?.slot;
    if (slot !== undefined) this.expr.fill(slot, value);
    return value;
  }

  within<T>(owner: number, work: () => T): T {
    const outer = this.owner;
    this.owner = owner;
    const result = work();
    this.owner = outer;
    return result;
  }

  private close(binding: Binding): void {
    const { expr } = this;
    const { members, declaration, assigned } = binding;
    let value = binding.widens && assigned ? expr.union([binding.value, ...assigned]) : binding.value;
    const symbol = declaration < 0 ? undefined : this.facts.declaration(declaration);
    if (symbol?.kind === 'Class') {
      const added = [members, binding.prototype].flatMap((each) => (each ? expr.shape(each.container) : []));
      if (added.length > 0) symbol.bases = [...added, ...(symbol.bases ?? [])];
    } else {
      if (members && !this.literals.has(value)) value = expr.intersection([value, expr.shape(members.container)]);
      if (symbol && value !== UNKNOWN) symbol.type = value;
    }
    if (binding.slot !== UNKNOWN) expr.fill(binding.slot, symbol ? expr.declared(declaration) : value);
  }
}
