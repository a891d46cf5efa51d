// A Python file as a move sees it: its statements, its imports at any depth, and the names that it uses.
import { append } from '../../../model/collections.ts';
import type { ProjectView } from '../../../model/linking.ts';
import type { Stretch } from '../../../model/moving.ts';
import { ancestorsOf, isWithin, joinPath } from '../../../model/paths.ts';
import { holds } from '../../moving/file-editor.ts';
import type { Parse } from '../../tree-sitter/parse.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { isScope } from '../extract/bound-names.ts';
import { below, locate } from './specifiers.ts';
import { boundBy, descendantsOf, isImport, type Use, usesIn } from './uses.ts';

/** One name of an import statement. */
export interface Imported extends Stretch {
  statement: SyntaxNode;
  /** What follows `from`. Undefined in a plain `import`. */
  from: string | undefined;
  /** Dotted in a plain `import`. May be `*`. */
  name: string;
  alias: string | undefined;
  /** The name that it binds. */
  local: string;
  /** The function or class that it stands in. */
  scope: SyntaxNode | undefined;
  isForTypes: boolean;
}

/** A use that starts with the name of a module, such as `shop.cart.total`. */
export interface ModuleUse extends Stretch {
  imported: Imported;
  use: Use;
  path: string;
  /** The attribute that follows. */
  member: Use['chain'][number] | undefined;
}

export function isTypeCheckingBlock(node: SyntaxNode | undefined): boolean {
  return node?.type === 'if_statement' && /^(?:\w+\.)?TYPE_CHECKING$/.test(node.get('condition')?.text ?? '');
}

export function isMainGuard({ type, text }: SyntaxNode): boolean {
  return type === 'if_statement' && /^if\s+__name__\s*==/.test(text);
}

export function runsOnLoad({ isForTypes, scope }: Imported): boolean {
  return !isForTypes && scope?.type !== 'function_definition';
}

type Specified = Pick<Imported, 'from' | 'name'>;

function importedBy(statement: SyntaxNode): Imported[] {
  const from =
    statement.type === 'future_import_statement' ? '__future__' : statement.get('module_name')?.text.replace(/\s/g, '');
  let scope = statement.parent;
  while (scope && !isScope(scope)) scope = scope.parent;
  const isForTypes = isTypeCheckingBlock(statement.parent?.parent);
  const nodes = statement.children.filter(({ field, type }) => field === 'name' || type === 'wildcard_import');
  return nodes.map((node) => {
    const [name, alias] = [(node.get('name') ?? node).text, node.get('alias')?.text];
    const local = alias ?? name.replace(/\..*/, '');
    return { statement, from, name, alias, local, scope, isForTypes, start: node.start, end: node.end };
  });
}

export class Module {
  readonly text: string;
  readonly root: SyntaxNode;
  readonly imports: readonly Imported[];
  /** The top-level statements that bind each global, once for each binding. */
  readonly bindings = new Map<string, SyntaxNode[]>();
  private knownUses?: Use[];
  private knownModuleUses?: Map<Use, ModuleUse>;

  constructor(
    parse: Parse,
    private readonly project: ProjectView,
    readonly path: string,
  ) {
    this.text = project.readText(path) ?? '';
    this.root = parse(this.text).root;
    this.imports = descendantsOf(this.root)
      .filter(isImport)
      .sort((a, b) => a.start - b.start)
      .flatMap(importedBy);
    for (const statement of this.root.children)
      for (const name of boundBy(statement)) append(this.bindings, name, statement);
  }

  get hasLazyAnnotations(): boolean {
    return this.imports.some(({ from, name }) => from === '__future__' && name === 'annotations');
  }

  get uses(): readonly Use[] {
    this.knownUses ??= usesIn(this.root, this.hasLazyAnnotations);
    return this.knownUses;
  }

  get globalUses(): Use[] {
    return this.uses.filter(({ scope }) => !scope);
  }

  /** The list that is assigned to `__all__`. */
  get publicList(): SyntaxNode | undefined {
    const value = this.bindings.get('__all__')?.[0]?.firstNamed?.get('right');
    return value?.type === 'list' || value?.type === 'tuple' ? value : undefined;
  }

  listing(name: string): SyntaxNode | undefined {
    return this.publicList?.namedChildren.find(({ text }) => text.slice(1, -1) === name);
  }

  locate(specifier: string): string | undefined {
    return locate(this.project, specifier, this.path);
  }

  /** The module that follows `from`. */
  originOf({ from }: Specified): string | undefined {
    return from === undefined ? undefined : this.locate(from);
  }

  /** The module that it names, if it names one. */
  moduleOf({ from, name }: Specified): string | undefined {
    return name === '*' ? undefined : this.locate(from === undefined ? name : below(from, name));
  }

  usesOf({ local, scope }: Imported): Use[] {
    return this.uses.filter((use) => use.name === local && use.scope === scope);
  }

  usesWithin(statements: readonly SyntaxNode[]): Use[] {
    return this.uses.filter((use) => statements.some((each) => holds(each, use.start)));
  }

  /** The project files that an import loads. */
  loadedBy(imported: Specified): string[] {
    const path = this.moduleOf(imported) ?? this.originOf(imported);
    if (path === undefined) return [];
    // The packages around this file have started to load already.
    const packages = ancestorsOf(path).filter((folder) => !isWithin(this.path, folder));
    return [
      path,
      ...packages.map((folder) => joinPath(folder, '__init__.py')).filter((each) => this.project.hasFile(each)),
    ];
  }

  /** Whether it imports the name from that module, or reads it off it. */
  takes(name: string, path: string): boolean {
    return (
      this.imports.some((each) => each.name === name && this.originOf(each) === path) ||
      this.moduleUses().some((each) => each.path === path && each.member?.name === name)
    );
  }

  moduleUses(): ModuleUse[] {
    this.knownModuleUses ??= this.findModuleUses();
    return [...this.knownModuleUses.values()];
  }

  moduleUseAt(use: Use): ModuleUse | undefined {
    this.knownModuleUses ??= this.findModuleUses();
    return this.knownModuleUses.get(use);
  }

  private findModuleUses(): Map<Use, ModuleUse> {
    const found = new Map<Use, ModuleUse>();
    for (const imported of this.imports) {
      const { from, name, alias, local } = imported;
      const base = from !== undefined ? below(from, name) : alias ? name : local;
      for (const use of this.moduleOf(imported) === undefined ? [] : this.usesOf(imported)) {
        let [specifier, depth] = [base, 0];
        for (const step of use.chain) {
          if (this.locate(below(specifier, step.name)) === undefined) break;
          specifier = below(specifier, step.name);
          depth++;
        }
        const path = this.locate(specifier);
        // Several plain imports can bind one top package.
        if (path !== undefined && (!found.has(use) || path === this.moduleOf(imported)))
          found.set(use, {
            imported,
            use,
            path,
            member: use.chain[depth],
            start: use.start,
            end: use.chain[depth - 1]?.end ?? use.end,
          });
      }
    }
    return found;
  }

  /** The uses that run while these statements do, through the module's own functions too. */
  eagerUses(statements: readonly SyntaxNode[] = this.root.children): Set<Use> {
    const running = statements.length > 1 ? statements.filter((each) => !isMainGuard(each)) : statements;
    const eager = new Set(this.usesWithin(running).filter((use) => !use.isDeferred));
    const called = new Set<string>();
    for (const { name, isInCall, scope } of eager) {
      if (!isInCall || scope || called.has(name)) continue;
      called.add(name);
      for (const use of this.usesWithin(this.bindings.get(name) ?? [])) if (!use.isAnnotation) eager.add(use);
    }
    return eager;
  }
}
