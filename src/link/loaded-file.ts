import { append, at } from '../model/collections.ts';
import type { Expr } from '../model/expression.ts';
import { type Declaration, type Facts, Flag } from '../model/facts.ts';
import type { Ancestor, Entity, LinkedFile, Lookup, Value } from '../model/linking.ts';
import { fileKey, type Key } from './keys.ts';
import type { MemoTable } from './memo.ts';

/** Not worth an index by name. */
const FEW_CHILDREN = 4;

/** A file's facts, with the indexes and remembered results that linking builds over them. */
export class LoadedFile implements LinkedFile {
  readonly key: Key;
  values: MemoTable<Expr, Value> = new Map();
  /** By expression and meaning. */
  lookups: MemoTable<number, Lookup> = new Map();
  /** By declaration, meaning and name. */
  readonly members: MemoTable<string, Lookup> = new Map();
  readonly ancestors: MemoTable<number, readonly Ancestor[]> = new Map();
  readonly wildcards: MemoTable<number, readonly Value[]> = new Map();
  private readonly entities: (Entity | undefined)[];
  private readonly namesByParent = new Map<number, Map<string, number[]>>();
  private childIndexes?: Map<number, number[]>;
  private sharedIndexes?: Map<string, number[]>;

  constructor(
    readonly path: string,
    readonly facts: Facts,
    readonly sharedScope: string | undefined,
    readonly isPrelude = false,
  ) {
    this.key = fileKey(path);
    this.entities = new Array(facts.declarations.length);
  }

  entity(index: number): Entity {
    this.entities[index] ??= { file: this, index, declaration: this.declaration(index) };
    return this.entities[index];
  }

  children(parent: number): readonly number[] {
    this.childIndexes ??= indexChildren(this.facts.declarations);
    return this.childIndexes.get(parent) ?? [];
  }

  childrenNamed(parent: number, name: string): readonly number[] {
    const children = this.children(parent);
    if (children.length <= FEW_CHILDREN) return children.filter((child) => this.declaration(child).name === name);
    let byName = this.namesByParent.get(parent);
    if (!byName) {
      byName = new Map();
      for (const child of children) append(byName, this.declaration(child).name, child);
      this.namesByParent.set(parent, byName);
    }
    return byName.get(name) ?? [];
  }

  sharedAs(name: string): readonly number[] {
    if (!this.sharedIndexes) {
      const indexes = new Map<string, number[]>();
      this.facts.declarations.forEach(({ sharedAs }, index) => {
        if (sharedAs !== undefined) append(indexes, sharedAs, index);
      });
      this.sharedIndexes = indexes;
    }
    return this.sharedIndexes.get(name) ?? [];
  }

  /** Most results concern the file's function bodies, which no other file will ask about. */
  forgetResults(): void {
    // Worked out afresh, a member of a cycle would not meet the cycle again, and could differ.
    this.values = inCycles(this.values);
    this.lookups = inCycles(this.lookups);
  }

  private declaration(index: number): Declaration {
    return at(this.facts.declarations, index);
  }
}

function inCycles<K, T>(table: MemoTable<K, T>): MemoTable<K, T> {
  const kept: MemoTable<K, T> = new Map();
  table.forEach((entry, key) => {
    if (entry.cycleHead) kept.set(key, entry);
  });
  return kept;
}

/** Members by parent. Type parameters and members of other types only sit there in the text. */
export function indexChildren(declarations: readonly Declaration[]): Map<number, number[]> {
  const children = new Map<number, number[]>();
  declarations.forEach(({ parent, flags, owner }, index) => {
    if (!(flags & Flag.TypeParameter) && owner === undefined) append(children, parent, index);
  });
  return children;
}

/** The linker hands out only LoadedFiles, so one that comes back through a rule is one too. */
export function loaded(file: LinkedFile): LoadedFile {
  return file as LoadedFile;
}
