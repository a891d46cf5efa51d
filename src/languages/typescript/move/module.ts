// A script as a move sees it: its statements, what it imports and exports, and the names that it uses.
import type { Comment, Node } from 'oxc-parser';
import type { ProjectView } from '../../../model/linking.ts';
import type { Loading, Stretch } from '../../../model/moving.ts';
import { directoryOf } from '../../../model/paths.ts';
import { holds } from '../../moving/file-editor.ts';
import { tsconfigFor } from '../resolve/tsconfig.ts';
import { type Link, type Mention, nameOf, type WrittenEntry } from './links.ts';
import { locate } from './specifiers.ts';
import { isTypeScript, type Syntax, syntaxOf } from './syntax.ts';
import { declaredBy, type Use } from './uses.ts';
import { wrappedIn } from './wrappers.ts';

export function moduleAt(project: ProjectView, path: string): Module {
  return project.remember(`module to move ${path}`, () => new Module(project, path));
}

export class Module {
  readonly text: string;
  readonly statements: readonly Node[];
  readonly comments: readonly Comment[];
  readonly links: readonly Link[];
  readonly mentions: readonly Mention[];
  readonly isBroken: boolean;
  /** The top-level statements that bind names from other modules. */
  readonly imports: readonly Link[];
  private readonly syntax: Syntax;
  private knownExports?: ReadonlyMap<string, string | undefined>;
  private wrapped?: Stretch[];

  constructor(
    private readonly project: ProjectView,
    readonly path: string,
  ) {
    this.text = project.readText(path) ?? '';
    this.syntax = syntaxOf(path, this.text);
    this.statements = this.syntax.statements;
    this.comments = this.syntax.comments;
    this.links = this.syntax.links;
    this.mentions = this.syntax.mentions;
    this.isBroken = this.syntax.isBroken;
    this.imports = this.links.filter(({ kind, isTopLevel }) => isTopLevel && (kind === 'import' || kind === 'load'));
  }

  get uses(): readonly Use[] {
    return this.syntax.uses;
  }

  get isCommonJs(): boolean {
    if (this.statements.some(({ type }) => /^(?:Import|Export)/.test(type))) return false;
    return /\.cjs$/.test(this.path) || this.uses.some(({ name }) => /^(?:require|module|exports)$/.test(name));
  }

  /** The statement that sets `module.exports`, and the value that it sets. */
  get assignedExports(): { statement: Node; value: Node } | undefined {
    for (const statement of this.statements.toReversed()) {
      const assignment = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
      if (assignment?.type === 'AssignmentExpression' && nameOf(assignment.left) === 'module.exports')
        return { statement, value: assignment.right };
    }
    return undefined;
  }

  targetOf({ specifier }: Pick<Link, 'specifier'>): string | undefined {
    return specifier && locate(this.project, specifier.value, this.path);
  }

  importOf(name: string): { link: Link; entry: WrittenEntry } | undefined {
    for (const link of this.imports) for (const entry of link.entries) if (entry.taken === name) return { link, entry };
    return undefined;
  }

  declarationsOf(name: string): Node[] {
    return this.importOf(name) ? [] : (this.syntax.declarations.get(name) ?? []);
  }

  /** Each export's name, with the local that it stands for, if any. */
  exports(): ReadonlyMap<string, string | undefined> {
    this.knownExports ??= this.findExports();
    return this.knownExports;
  }

  private findExports(): Map<string, string | undefined> {
    const exports = new Map<string, string | undefined>();
    for (const statement of this.statements) {
      if (statement.type === 'ExportDefaultDeclaration') exports.set('default', declaredBy(statement)[0]);
      if (statement.type === 'ExportNamedDeclaration')
        for (const name of declaredBy(statement)) exports.set(name, name);
    }
    for (const { kind, entries, specifier } of this.links)
      if (kind === 'export' || kind === 'assign')
        for (const { given, taken } of entries) exports.set(taken, specifier ? undefined : given);
    return exports;
  }

  /** The name to import a local by, its own if possible. */
  exportedAs(local: string): string | undefined {
    const names = [...this.exports()].filter(([, each]) => each === local).map(([name]) => name);
    return names.includes(local) ? local : names[0];
  }

  /** The uses that run while these statements do, through the module's own functions too. */
  eagerUses(statements: readonly Node[] = this.statements): Use[] {
    const isExport = (use: Use): boolean =>
      this.links.some((link) => link.kind === 'export' && holds(link, use.start) && link.entries[0]?.isBraced);
    const within = (among: readonly Node[]): Use[] =>
      among.flatMap((each) => this.syntax.usesOf(each)).filter((use) => !use.isType);
    this.wrapped ??= wrappedIn(this, (path) => moduleAt(this.project, path));
    const { wrapped } = this;
    const eager = new Set<Use>();
    for (const use of within(statements).filter((each) => !each.isDeferred && !isExport(each))) {
      const argument = wrapped.find((each) => holds(each, use.start));
      // A function that is handed over by its name is read, but not called.
      if (!argument) eager.add(use);
      else if (argument.start === use.start) eager.add({ ...use, isInCall: false });
    }
    const called = new Set<string>();
    for (const { name, isInCall } of eager) {
      if (!isInCall || called.has(name)) continue;
      called.add(name);
      // What a called constant was set from, as in `const run = main`, is called too.
      for (const use of within(this.declarationsOf(name))) {
        eager.add(use);
        if (!use.isDeferred && !use.isInCall) eager.add({ ...use, isInCall: true });
      }
    }
    return [...eager];
  }

  loading(): Loading {
    const options = tsconfigFor(this.project, directoryOf(this.path))?.compilerOptions;
    const erasesImports = isTypeScript(this.path) && !options?.verbatimModuleSyntax;
    const values = new Set(this.uses.filter(({ isType }) => !isType).map(({ name }) => name));
    const eager = this.eagerUses();
    const effects = this.links.flatMap(({ kind, entries, specifier, isType }) =>
      kind === 'import' && !isType && entries.length === 0 && specifier ? specifier.value : [],
    );
    const loading: Loading = { loads: [], needs: [], effects };
    for (const link of this.links) {
      const from = link.isTopLevel && !link.isType ? this.targetOf(link) : undefined;
      const entries = link.entries.filter(
        ({ isType, taken }) => !isType && (link.kind !== 'import' || values.has(taken)),
      );
      if (from === undefined || (erasesImports && entries.length === 0 && link.entries.length > 0)) continue;
      loading.loads.push(from);
      for (const { given, taken } of link.kind === 'export' ? [] : entries) {
        const names = eager
          .filter(({ name }) => name === taken)
          .map(({ member }) => (given === '*' && member?.name) || given);
        // `require` hands over the exports as they are at that moment.
        for (const name of new Set(link.kind === 'load' ? [given] : names)) loading.needs.push({ name, from });
      }
    }
    for (const mention of this.mentions) {
      const from = mention.isEager ? this.targetOf(mention) : undefined;
      if (from === undefined) continue;
      loading.loads.push(from);
      for (const name of mention.members ?? ['*']) loading.needs.push({ name, from });
    }
    return loading;
  }
}
