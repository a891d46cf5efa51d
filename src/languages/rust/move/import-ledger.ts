// The imports that a move adds and removes.
import {
  type Crate,
  type Import,
  type Item,
  type Path,
  type Place,
  type Reach,
  type Scope,
  unwritten,
} from './model.ts';
import type { Resolver } from './resolver.ts';

interface Details {
  reach?: Reach;
  conditions?: string[];
  /** The macro that it must follow. */
  after?: Item;
  /** The code that needs it, for a refusal to point at. */
  cause?: Place;
}

export class ImportLedger {
  readonly added = new Set<Import>();
  readonly removed = new Set<Import>();
  /** Set if the move is between crates. */
  crossing: { from: Crate; to: Crate } | undefined;

  /** `onAdd` is told of each import once it is in its scope. */
  constructor(
    private readonly resolver: Resolver,
    private readonly onAdd: (leaf: Import) => void,
  ) {}

  hasChangedCrate({ scope }: Place): boolean {
    return this.crossing?.from === scope.crate || this.crossing?.to === scope.crate;
  }

  /** An import that is in no scope yet. `*` names a glob. */
  draft(scope: Scope, name: string, { reach, conditions = [], after, cause }: Details = {}): Import {
    const isGlob = name === '*';
    const path: Path = {
      ...{ file: cause?.file ?? scope.file, start: cause?.start ?? 0, scope, conditions, medium: 'code' },
      ...{ holder: undefined, top: after, segments: [], names: [], space: isGlob ? 'qualifier' : 'any' },
    };
    path.leaf = { name, isGlob, path, statement: undefined, visibility: { ...unwritten(), reach } };
    return path.leaf;
  }

  add(scope: Scope, name: string, names: string[], details?: Details): Import {
    const leaf = this.draft(scope, name, details);
    leaf.path.names = names;
    return this.enter(leaf);
  }

  enter(leaf: Import): Import {
    leaf.path.scope.imports.push(leaf);
    this.added.add(leaf);
    this.resolver.forget();
    this.onAdd(leaf);
    return leaf;
  }

  remove(leaf: Import): void {
    const { scope } = leaf.path;
    scope.imports = scope.imports.filter((each) => each !== leaf);
    this.added.delete(leaf);
    this.removed.add(leaf);
    this.resolver.forget();
  }

  /** Whether the path is that of an import which is gone. */
  isGone({ leaf }: Path): boolean {
    return leaf !== undefined && this.removed.has(leaf);
  }
}
