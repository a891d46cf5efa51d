// Plays through the import of a module as Python would run it, and finds the names that are read before they are bound.
import { getOrAdd } from '../../../model/collections.ts';
import type { ProjectView } from '../../../model/linking.ts';
import { ancestorsOf, joinPath } from '../../../model/paths.ts';
import { holds } from '../../moving/file-editor.ts';
import type { Parse } from '../../tree-sitter/parse.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { type Imported, isMainGuard, Module, runsOnLoad } from './module.ts';
import { boundBy } from './uses.ts';

/** A name of a module's top level that some code reads. */
interface Read {
  path: string;
  name: string;
  isInCall: boolean;
  /** The module is named through its package, which gains that attribute only once the module has loaded. */
  isThroughPackage?: boolean;
}

interface Step {
  imports: Imported[];
  reads: Read[];
  binds: string[];
}

export interface EarlyRead {
  /** The same for the same read before and after a move. */
  key: string;
  name: string;
  /** From the module that lacks the name to the one that is loading when it is read. */
  cycle: string[];
}

/** What each module does as it loads, worked out once for all the runs. */
export class Script {
  private readonly modules = new Map<string, Module>();
  private readonly steps = new Map<string, Step[]>();
  private readonly bodies = new Map<string, Read[]>();

  constructor(
    private readonly parse: Parse,
    readonly project: ProjectView,
  ) {}

  moduleAt(path: string): Module {
    return getOrAdd(this.modules, path, () => new Module(this.parse, this.project, path));
  }

  stepsOf(path: string): Step[] {
    const module = this.moduleAt(path);
    return getOrAdd(this.steps, path, () =>
      module.root.namedChildren
        .filter((statement) => !isMainGuard(statement))
        .map((statement) => ({
          imports: module.imports.filter((each) => runsOnLoad(each) && holds(statement, each.start)),
          reads: readsIn(module, [statement], false),
          binds: boundBy(statement),
        })),
    );
  }

  /** All that a call of a top-level name may read. For an imported name, that is the name in its own module. */
  readsOfCall(path: string, name: string): Read[] {
    return getOrAdd(this.bodies, `${path}\0${name}`, () => {
      const module = this.moduleAt(path);
      const statements = module.bindings.get(name) ?? [];
      const imports = module.imports.filter((each) =>
        each.scope
          ? statements.some((statement) => holds(statement, each.start))
          : each.local === name || (each.name === '*' && statements.length === 0),
      );
      const imported = imports.flatMap((each): Read | [] => {
        const origin = module.moduleOf(each) === undefined ? module.originOf(each) : undefined;
        return origin === undefined ? [] : { path: origin, name: each.name === '*' ? name : each.name, isInCall: true };
      });
      return [...readsIn(module, statements, true), ...imported];
    });
  }
}

function readsIn(module: Module, statements: readonly SyntaxNode[], isCalled: boolean): Read[] {
  const uses = module.usesWithin(statements).filter((use) => (isCalled ? !use.isAnnotation : !use.isDeferred));
  return uses.flatMap((use) => {
    const { name, scope, isInCall } = use;
    const own: Read[] = scope ? [] : [{ path: module.path, name, isInCall }];
    const { path, member, end = 0 } = module.moduleUseAt(use) ?? {};
    return path && member ? [...own, { path, name: member.name, isInCall, isThroughPackage: end > use.end }] : own;
  });
}

/** One run of the interpreter. */
export class StartUp {
  readonly earlyReads: EarlyRead[] = [];
  /** The modules that could see another half loaded. */
  readonly exposed = new Set<string>();
  private readonly bound = new Map<string, Set<string>>();
  private readonly stack: string[] = [];

  constructor(private readonly script: Script) {}

  load(path: string): void {
    const packages = ancestorsOf(path).map((folder) => joinPath(folder, '__init__.py'));
    const chain = [...packages.filter((each) => each !== '__init__.py').reverse(), path];
    for (const each of chain) if (this.script.project.hasFile(each) && !this.bound.has(each)) this.run(each);
  }

  private run(path: string): void {
    const bound = new Set<string>();
    const followed = new Set<string>();
    this.bound.set(path, bound);
    this.stack.push(path);
    for (const { imports, reads, binds } of this.script.stepsOf(path)) {
      for (const imported of imports) this.take(path, imported, bound);
      // A compound statement may read what it has itself bound.
      for (const read of reads) if (read.path !== path || !binds.includes(read.name)) this.check(read, '');
      for (const name of binds) bound.add(name);
      this.follow(reads, followed, path);
    }
    this.stack.pop();
  }

  private take(path: string, imported: Imported, bound: Set<string>): void {
    const module = this.script.moduleAt(path);
    const submodule = module.moduleOf(imported);
    const origin = submodule ?? module.originOf(imported);
    bound.add(imported.local);
    if (origin === undefined) return;
    this.load(origin);
    if (origin !== path && (this.stack.includes(origin) || this.exposed.has(origin))) this.exposed.add(path);
    if (submodule !== undefined) return;
    const isStar = imported.name === '*';
    const names = isStar
      ? module.globalUses.map(({ name }) => name).filter((name) => !module.bindings.has(name))
      : [imported.name];
    for (const name of new Set(names)) this.check({ path: origin, name, isInCall: false }, '');
    if (isStar) for (const name of this.bound.get(origin) ?? []) bound.add(name);
  }

  /** Takes every function that is called or handed to a call to run in full. */
  private follow(reads: readonly Read[], followed: Set<string>, loading: string): void {
    const calls = reads.filter(({ isInCall }) => isInCall);
    for (const { path, name } of calls) {
      const key = `${path}\0${name}`;
      if (followed.has(key) || (path !== loading && !this.exposed.has(loading))) continue;
      followed.add(key);
      for (const read of this.script.readsOfCall(path, name)) {
        this.check(read, name);
        if (read.isInCall) calls.push(read);
      }
    }
  }

  private check({ path, name, isThroughPackage }: Read, reader: string): void {
    const depth = this.stack.indexOf(path);
    if (depth < 0 || (!isThroughPackage && (this.bound.get(path)?.has(name) || !this.willBind(path, name)))) return;
    // A move may make code reach the same thing through another module, and so by another name.
    const module = this.script.moduleAt(path);
    const isModule = module.imports.some((each) => each.local === name && module.moduleOf(each) !== undefined);
    this.earlyReads.push({
      key: `${reader} ${isModule && reader ? '<module>' : name}`,
      name,
      cycle: this.stack.slice(depth),
    });
  }

  private willBind(path: string, name: string, seen = new Set<string>()): boolean {
    if (seen.has(path)) return false;
    seen.add(path);
    const module = this.script.moduleAt(path);
    const starred = module.imports.flatMap((each) => (each.name === '*' && module.originOf(each)) || []);
    return module.bindings.has(name) || starred.some((origin) => this.willBind(origin, name, seen));
  }
}
