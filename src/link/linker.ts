// The resolver for one family of languages. It is pure, names no language, and records what it asks.
import type { Evidence } from '../model/binding.ts';
import { compareText, getOrAdd } from '../model/collections.ts';
import {
  EXTERNAL,
  type Expr,
  Meaning,
  meaningOf,
  NODE_HEADER,
  NOTHING,
  nodeAt,
  Op,
  opOf,
  UNKNOWN,
} from '../model/expression.ts';
import { type Declaration, type Facts, Flag } from '../model/facts.ts';
import {
  type Ancestor,
  type Entity,
  EXTERNAL_INSTANCE,
  type FunctionValue,
  type LinkedFile,
  type Linker,
  type LinkRules,
  type Lookup,
  MISSING,
  NO_BINDINGS,
  NOTHING_VALUE,
  type ProjectView,
  type Survey,
  type TypeBindings,
  UNKNOWN_VALUE,
  type Value,
} from '../model/linking.ts';
import { substitute } from '../model/values.ts';
import { signaturesOf } from './calls.ts';
import { evaluateNode, instanceOf, isNaming, resolveNode, UNKNOWN_LOOKUP, valueOfLookup } from './evaluate.ts';
import { computeAncestors } from './inheritance.ts';
import { childrenKey, fileKey, type Key, nameKey, sharedKey, typeKey } from './keys.ts';
import { LoadedFile, loaded } from './loaded-file.ts';
import { lookupMember } from './members.ts';
import { Memo, type MemoTable } from './memo.ts';
import { lookupModule, select } from './names.ts';
import { namespaceMember } from './namespaces.ts';
import { type LinkSource, RecordingView } from './project-view.ts';
import { Surveyor } from './survey.ts';

const UNKNOWN_ANCESTRY: readonly Ancestor[] = [{ value: UNKNOWN_VALUE, depth: 1 }];

export class FamilyLinker implements Linker {
  readonly memo = new Memo();
  readonly project: ProjectView;
  /** Roughly the bytes held by loaded files. A caller starts a new linker when it grows too large. */
  weight = 0;
  private readonly files = new Map<string, LoadedFile | undefined>();
  /** By scope, then name. */
  private readonly sharedEntities = new Map<string, MemoTable<string, readonly Entity[]>>();
  private readonly providers = new Map<Key, readonly string[]>();
  private readonly bounds: MemoTable<Entity, Value> = new Map();
  private readonly surveyor: Surveyor;
  private readonly prelude: LoadedFile | undefined;

  constructor(
    readonly rules: LinkRules,
    private readonly source: LinkSource,
    private readonly attributes = new Map<string, Facts['attributes']>(),
  ) {
    this.project = new RecordingView(source, this.memo);
    // A survey passes over far more files than linking needs, so it keeps none.
    const factsOf = (each: string): Facts | undefined => this.files.get(each)?.facts ?? source.facts(each, rules);
    this.surveyor = new Surveyor(source.paths, factsOf, this.memo, attributes);
    const facts = source.prelude(rules);
    const path = rules.prelude?.path ?? '';
    this.prelude = facts && new LoadedFile(path, facts, rules.sharedScope?.(path, facts), true);
  }

  /** A linker with nothing loaded. It keeps the surveyed attributes, which are small and took a whole file each to read. */
  emptied(): FamilyLinker {
    return new FamilyLinker(this.rules, this.source, this.attributes);
  }

  file(path: string): LoadedFile | undefined {
    this.memo.ask(fileKey(path));
    return this.load(path);
  }

  entity(file: LinkedFile, index: number): Entity {
    return loaded(file).entity(index);
  }

  declared(file: LinkedFile, index: number): Entity {
    const entity = this.entity(file, index);
    if (!file.isPrelude) this.memo.ask(nameKey(loaded(file).key, entity.declaration.name));
    return entity;
  }

  inspect({ file, declaration }: Entity): Declaration {
    if (!file.isPrelude) this.memo.ask(typeKey(loaded(file).key, declaration.name));
    return declaration;
  }

  attribute(file: LinkedFile, name: string): string | undefined {
    this.memo.ask(loaded(file).key);
    return file.facts.attributes[name];
  }

  survey<T>(key: string, compute: (survey: Survey) => T): T {
    return this.surveyor.run(key, compute);
  }

  childrenNamed({ file, index }: Entity, name: string): Entity[] {
    const source = loaded(file);
    if (!file.isPrelude) this.memo.ask(nameKey(source.key, name));
    return source.childrenNamed(index, name).map((child) => source.entity(child));
  }

  children({ file, index, declaration }: Entity): Entity[] {
    const source = loaded(file);
    this.memo.ask(childrenKey(source.key, declaration.name));
    return source.children(index).map((child) => source.entity(child));
  }

  shared(scope: string, name: string): readonly Entity[] {
    const table = getOrAdd(this.sharedEntities, scope, () => new Map());
    return this.memo.get<string, readonly Entity[]>(table, name, [], () => this.sharedAmong(scope, name, () => true));
  }

  sharedAmong(scope: string, name: string, accepts: (path: string) => boolean): Entity[] {
    const key = sharedKey(this.rules.family, scope, name);
    this.memo.ask(key);
    const entities: Entity[] = [];
    const collect = (file: LoadedFile | undefined): void => {
      if (file?.sharedScope === scope) for (const index of file.sharedAs(name)) entities.push(file.entity(index));
    };
    for (const path of getOrAdd(this.providers, key, () => this.source.providers(key).sort(compareText)))
      if (accepts(path)) collect(this.load(path));
    collect(this.prelude);
    return entities;
  }

  select(entities: readonly Entity[], meaning: number, evidence: Evidence): Lookup {
    return entities.length === 0 ? MISSING : select(this, entities, meaning, evidence);
  }

  inScope(scope: Entity, name: string, meaning: number): Lookup {
    if (scope.declaration.kind === 'Module') return namespaceMember(this, scope, name, meaning);
    const self: Value = { kind: 'object', entity: scope, bindings: NO_BINDINGS, side: 'instance', form: 'receiver' };
    return this.member(self, name, meaning);
  }

  builtin(name: string, meaning: number): Lookup {
    return this.prelude ? this.inScope(this.prelude.entity(0), name, meaning) : MISSING;
  }

  module(specifier: string, from: LinkedFile): Lookup {
    return lookupModule(this, specifier, from);
  }

  member(receiver: Value, name: string, meaning: number): Lookup {
    return lookupMember(this, { receiver, name, meaning });
  }

  resolve(file: LinkedFile, expr: Expr, meaning: number): Lookup {
    const head = file.facts.nodes[expr] ?? 0;
    const op = opOf(head);
    if (!isNaming(op) && op !== Op.Slot) {
      const value = this.evaluate(file, expr);
      if (value.kind === 'external') return { status: 'external', evidence: value.evidence };
      return value.kind === 'unknown' ? UNKNOWN_LOOKUP : { status: 'value', value };
    }
    const wanted = meaningOf(head) === Meaning.AsAsked ? meaning : meaningOf(head);
    const key = expr * (Meaning.Any + 1) + wanted;
    return this.memo.get(loaded(file).lookups, key, UNKNOWN_LOOKUP, () =>
      resolveNode(this, file, nodeAt(file.facts, expr), wanted),
    );
  }

  evaluate(file: LinkedFile, expr: Expr): Value {
    if (expr <= EXTERNAL)
      return expr === UNKNOWN ? UNKNOWN_VALUE : expr === NOTHING ? NOTHING_VALUE : EXTERNAL_INSTANCE;
    const { nodes } = file.facts;
    const op = opOf(nodes[expr] ?? 0);
    if (op === Op.Function) return { kind: 'function', file, expr, bindings: NO_BINDINGS };
    // A slot that leads straight to something else needs no result of its own. Two slots could form a cycle.
    const held = op === Op.Slot ? (nodes[expr + NODE_HEADER] ?? UNKNOWN) : expr;
    if (held !== expr && opOf(nodes[held] ?? 0) !== Op.Slot) return this.evaluate(file, held);
    return this.memo.get(loaded(file).values, expr, UNKNOWN_VALUE, () =>
      evaluateNode(this, file, expr, nodeAt(file.facts, expr)),
    );
  }

  valueOf(lookup: Lookup): Value {
    return valueOfLookup(this, lookup);
  }

  instanceOf(type: Value, typeArguments: readonly Value[] = []): Value {
    return instanceOf(this, type, typeArguments);
  }

  substitute(value: Value, bindings: TypeBindings): Value {
    return substitute(value, bindings);
  }

  /** What is known of a type parameter's values. Never another bare type parameter. */
  boundOf(parameter: Entity): Value {
    return this.memo.get(this.bounds, parameter, UNKNOWN_VALUE, () => {
      const flatten = (value: Value): Value => {
        if (value.kind === 'parameter') return this.boundOf(value.entity);
        return value.kind === 'union' || value.kind === 'intersection'
          ? { ...value, parts: value.parts.map(flatten) }
          : value;
      };
      const { flags, type = UNKNOWN } = this.inspect(parameter);
      return flags & Flag.TypeParameter ? flatten(this.evaluate(parameter.file, type)) : UNKNOWN_VALUE;
    });
  }

  ancestors(type: Entity): readonly Ancestor[] {
    return this.memo.get(loaded(type.file).ancestors, type.index, UNKNOWN_ANCESTRY, () => computeAncestors(this, type));
  }

  signatures(callee: Value): FunctionValue[] {
    return signaturesOf(this, callee);
  }

  private load(path: string): LoadedFile | undefined {
    if (!this.files.has(path)) {
      const facts = this.source.facts(path, this.rules);
      this.files.set(path, facts && new LoadedFile(path, facts, this.rules.sharedScope?.(path, facts)));
      if (facts) this.weight += 400 * facts.declarations.length + 8 * (facts.nodes.length + facts.references.length);
    }
    return this.files.get(path);
  }
}
