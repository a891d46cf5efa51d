// Adds names to one file's imports and takes names away.
import { append, groupBy } from '../../../model/collections.ts';
import type { Piece } from '../../../model/edit-plan.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { FileEditor } from '../../moving/file-editor.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { isStandardModule } from '../standard-library.ts';
import { type Imported, isTypeCheckingBlock, type Module, runsOnLoad } from './module.ts';
import { isImport, type Use } from './uses.ts';

export interface NewImport {
  from: string | undefined;
  name: string;
  alias?: string;
  /** The statement that it stands after. By default it joins the imports at the top. */
  after?: SyntaxNode;
  /** It goes under `if TYPE_CHECKING:`. */
  isForTypes?: boolean;
  /** Every use of the name. Set if the import may stand beside them instead. */
  uses?: readonly Use[];
}

function spell({ name, alias }: NewImport): string {
  return alias === undefined ? name : `${name} as ${alias}`;
}

export function statementsFor(imports: readonly NewImport[]): string[] {
  return [...groupBy(imports, (each) => each.from ?? `import ${spell(each)}`)].map(([key, group]) =>
    group[0]?.from === undefined ? key : `from ${key} import ${group.map(spell).join(', ')}`,
  );
}

export class ImportEditor extends FileEditor {
  private readonly dropped = new Set<Imported>();
  private readonly additions: NewImport[] = [];

  constructor(
    context: MoveContext,
    readonly module: Module,
  ) {
    super(context.plan, module.path);
  }

  get hasAdditions(): boolean {
    return this.additions.length > 0;
  }

  get added(): readonly NewImport[] {
    return this.additions;
  }

  /** The project files that it will load as it loads, apart from those of the imports `except`. */
  loads(except: ReadonlySet<NewImport> = new Set()): string[] {
    const { module } = this;
    const isEager = (statement: SyntaxNode | undefined): boolean =>
      module.imports.some((each) => each.statement === statement && runsOnLoad(each));
    const added = this.additions.filter(
      (each) => !except.has(each) && (each.after ? isEager(each.after) : !each.isForTypes),
    );
    const kept = module.imports.filter((each) => runsOnLoad(each) && !this.dropped.has(each));
    return [...kept, ...added].flatMap((each) => module.loadedBy(each));
  }

  withdraw(added: NewImport): void {
    this.additions.splice(this.additions.indexOf(added), 1);
  }

  drop(imported: Imported): void {
    this.dropped.add(imported);
  }

  add(added: NewImport): void {
    const isSame = (each: NewImport): boolean =>
      each.from === added.from && spell(each) === spell(added) && each.after === added.after;
    if (!this.additions.some(isSame)) this.additions.push(added);
  }

  /** `arrival` is code to add. It follows any new import at the same place. */
  override flush(arrival?: [offset: number, ...Piece[]]): void {
    const { imports } = this.module;
    const merged = new Map<SyntaxNode, string[]>();
    const fresh = this.additions.filter((added) => {
      const host = imports.find((each) => this.canHost(each, added));
      if (host) append(merged, host.statement, spell(added));
      return !host;
    });
    const followers = groupBy(fresh, ({ after }) => after);
    const emptied = new Set<SyntaxNode>();
    for (const [statement, entries] of groupBy(imports, (each) => each.statement)) {
      const texts = statementsFor(followers.get(statement) ?? []);
      if (!entries.every((each) => this.dropped.has(each)))
        this.editList(entries, (each) => this.dropped.has(each), merged.get(statement));
      else if (texts.length > 0)
        this.replace(
          statement,
          texts.splice(0).join(this.ownLines(statement) ? `\n${this.indentAt(statement.start)}` : '; '),
        );
      else emptied.add(statement);
      for (const text of texts) this.insertAfter(statement, text);
    }
    const atTop = followers.get(undefined) ?? [];
    this.cutStatements(
      emptied,
      atTop.some(({ isForTypes }) => isForTypes),
    );
    this.place(atTop);
    if (arrival) this.insert(...arrival);
    super.flush();
  }

  private canHost(known: Imported, { from, after, isForTypes = false }: NewImport): boolean {
    const { statement } = known;
    if (from === undefined || known.from !== from || known.name === '*' || this.dropped.has(known)) return false;
    // One name to a line is a style of its own.
    const siblings = this.module.imports.filter(
      (each) => each.from !== undefined && each.statement.parent === statement.parent,
    );
    const repeats = siblings.some((each) =>
      siblings.some((other) => other.from === each.from && other.statement !== each.statement),
    );
    if (repeats) return false;
    if (after) return statement.parent === after.parent && statement.start <= after.start;
    return isForTypes ? known.isForTypes && !known.scope : this.header().includes(statement);
  }

  private cutStatements(emptied: ReadonlySet<SyntaxNode>, keepsBlocks: boolean): void {
    for (const statement of emptied) {
      const block = statement.parent;
      const isBare = block?.type === 'block' && block.namedChildren.every((each) => emptied.has(each));
      const holder = block?.parent;
      if (isBare && holder && isTypeCheckingBlock(holder) && !holder.get('alternative') && !keepsBlocks)
        this.cutStatement(holder);
      else if (isBare && block.firstNamed === statement) this.replace(statement, 'pass');
      else this.cutStatement(statement);
    }
  }

  /** The docstring and the imports that open the file. */
  private header(): SyntaxNode[] {
    const statements = this.module.root.namedChildren;
    const end = statements.findIndex(
      (each, index) => !isImport(each) && !(index === 0 && each.firstNamed?.type === 'string'),
    );
    return end < 0 ? statements : statements.slice(0, end);
  }

  private place(added: readonly NewImport[]): void {
    const { module, lines } = this;
    const header = this.header();
    const typed = statementsFor(added.filter(({ isForTypes }) => isForTypes));
    const block = module.root.children.find(isTypeCheckingBlock)?.get('consequence')?.namedChildren.at(-1);
    const plain = added.filter(({ isForTypes }) => !isForTypes);
    if (block) for (const text of typed.splice(0)) this.insertAfter(block, text);
    if (
      typed.length > 0 &&
      !module.bindings.has('TYPE_CHECKING') &&
      !plain.some(({ name }) => name === 'TYPE_CHECKING')
    )
      plain.push({ from: 'typing', name: 'TYPE_CHECKING' });
    const guarded = typed.length > 0 ? ['if TYPE_CHECKING:', ...typed.map((text) => `    ${text}`)].join('\n') : '';
    const groups = groupBy(plain, (each) => this.groupOf(each));
    const existing = module.imports.filter(({ statement }) => header.includes(statement));
    const paragraphs = [...groups]
      .sort(([a], [b]) => a - b)
      .flatMap(([group, imports]) => {
        const [first, anchor] = [existing[0], existing.findLast((each) => this.groupOf(each) <= group)];
        const text = statementsFor(imports).join('\n');
        if (anchor) this.insertAfter(anchor.statement, this.groupOf(anchor) < group ? `\n${text}` : text);
        else if (first) this.insert(first.statement.start, `${text}\n\n`);
        return first ? [] : text;
      });
    const text = [...paragraphs, guarded].filter(Boolean).join('\n\n');
    const last = header.at(-1);
    if (text === '') return;
    if (last) {
      this.insertAfter(last, `\n${text}`);
      return;
    }
    // A shebang, an encoding or a licence stays first. A comment that touches the first statement belongs to it.
    const code = module.root.firstNamed;
    let line = code ? lines.lineAt(code.start) : lines.count + 1;
    while (code && line > 1 && /^#(?!!|.*(?:coding[:=]|copyright|licen[cs]e))/i.test(lines.line(line - 1))) line--;
    this.insert(lines.startOf(line), code ? `${text}\n\n\n` : `${this.gapAtEnd(0)}${text}\n`);
  }

  /** Imports stand in this order: `__future__`, the standard library, other packages, the project. */
  private groupOf({ from, name }: NewImport): number {
    const specifier = from ?? name;
    if (specifier === '__future__') return 0;
    if (specifier.startsWith('.') || this.module.locate(specifier) !== undefined) return 3;
    return isStandardModule(specifier) ? 1 : 2;
  }
}
