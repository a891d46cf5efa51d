// Edits a file's imports, and writes them as gofmt and goimports would.
import { compareText } from '../../../model/collections.ts';
import type { EditPlan } from '../../../model/edit-plan.ts';
import { LineEditor } from '../../moving/line-editor.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { isStandard } from '../rules/packages.ts';
import type { Import, Source } from './source.ts';

export interface NewImport {
  path: string;
  alias: string | undefined;
  /** What the file calls the package. */
  name?: string;
  /** The import that it replaces, whose comments it keeps. */
  like?: Import;
}

/** An import with its comments, or comments that belong to none. */
interface Entry {
  path: string;
  text: string;
  import?: Import;
}

export class ImportEditor extends LineEditor {
  readonly dropped = new Set<Import>();
  readonly added: NewImport[] = [];

  constructor(
    plan: EditPlan,
    readonly source: Source,
  ) {
    super(plan, source.path);
  }

  /** The file's imports as the edit leaves them. */
  get imports(): NewImport[] {
    return [...this.source.imports.filter((each) => !this.dropped.has(each)), ...this.added];
  }

  /** The import declaration of a file that has none yet. */
  get block(): string {
    return this.render(this.withAdded([]), false);
  }

  override flush(): void {
    const { source } = this;
    const declarations = source.nodes.filter(({ type }) => type === 'import_declaration');
    // The comment above `import "C"` is C code, so nothing joins that declaration.
    const open = declarations.filter((each) => !this.importsIn(each).some(({ path }) => path === 'C'));
    const home = open.find((each) => each.ofType('import_spec_list')) ?? open[0];
    for (const declaration of declarations) this.editDeclaration(declaration, declaration === home);
    const last = declarations.at(-1) ?? source.clause;
    if (!home && last && this.added.length > 0) this.insert(this.withTrailer(last).end, `\n\n${this.block}`);
    super.flush();
  }

  private importsIn(declaration: SyntaxNode): Import[] {
    return this.source.imports.filter((each) => each.declaration === declaration);
  }

  private editDeclaration(declaration: SyntaxNode, isHome: boolean): void {
    const isChanged =
      (isHome && this.added.length > 0) || this.importsIn(declaration).some((each) => this.dropped.has(each));
    if (!isChanged) return;
    const groups = this.groupsOf(declaration);
    const edited = (isHome ? this.withAdded(groups) : groups)
      .map((group) => group.filter((entry) => !entry.import || !this.dropped.has(entry.import)))
      .filter((group) => group.length > 0);
    const isGrouped = declaration.ofType('import_spec_list') !== undefined;
    const whole = this.withTrailer(declaration);
    if (edited.length === 0) this.remove(whole);
    else this.replace(isGrouped ? declaration : whole, this.render(edited, isGrouped));
  }

  /** Its entries, in the runs that blank lines separate. */
  private groupsOf(declaration: SyntaxNode): Entry[][] {
    const { text } = this.source;
    const list = declaration.ofType('import_spec_list');
    const groups: Entry[][] = [];
    let done = list ? list.start + 1 : declaration.start + 'import'.length;
    const readGap = (end: number): void => {
      const gap = text.slice(done, end).replace(/^\s*;/, '');
      if (gap.trim() !== '') groups.push([{ path: '', text: gap.trim() }]);
      if (groups.length === 0 || /\n\s*\n\s*$/.test(gap)) groups.push([]);
    };
    for (const each of this.importsIn(declaration)) {
      const { start, end } = this.extentOf(each);
      readGap(start);
      groups.at(-1)?.push({ path: each.path, text: text.slice(start, end), import: each });
      done = end;
    }
    if (list) readGap(list.end - 1);
    return groups;
  }

  private extentOf({ spec }: Import): { start: number; end: number } {
    return { start: this.source.docStartOf(spec), end: this.withTrailer(spec).end };
  }

  /** Each joins the group of its own kind that has the most alike path. */
  private withAdded(groups: Entry[][]): Entry[][] {
    for (const added of this.added) {
      const { path, like } = added;
      const likeness = (group: Entry[]): number =>
        Math.max(0, ...group.map((entry) => (like && entry.import === like ? 1000 : kinship(path, entry.path))));
      let [group] = groups.filter((each) => likeness(each) > 0).sort((a, b) => likeness(b) - likeness(a));
      if (!group) {
        group = [];
        groups.splice(isStandard(path) ? 0 : groups.length, 0, group);
      }
      const next = group.findIndex((entry) => compareText(entry.path, path) > 0);
      group.splice(next < 0 ? group.length : next, 0, { path, text: this.textOf(added) });
    }
    return groups;
  }

  private textOf({ path, alias, like }: NewImport): string {
    const spec = `${alias === undefined ? '' : `${alias} `}"${path}"`;
    if (!like) return spec;
    const { start, end } = this.extentOf(like);
    return this.source.text.slice(start, like.spec.start) + spec + this.source.text.slice(like.spec.end, end);
  }

  private render(groups: Entry[][], isGrouped: boolean): string {
    const [first, second] = groups.flat();
    if (!first) return '';
    if (!second && !isGrouped) return `import ${first.text}`;
    const indent = /\n([ \t]+)\S/.exec(this.source.imports[0]?.declaration.text ?? '')?.[1] ?? '\t';
    return `import (\n${groups.map((group) => group.map(({ text }) => `${indent}${text}\n`).join('')).join('\n')})`;
  }
}

/** 0 if one is of the standard library and the other is not, and higher the more of their start they share. */
function kinship(path: string, other: string): number {
  if (other === '' || isStandard(path) !== isStandard(other)) return 0;
  const [own, others] = [path.split('/'), other.split('/')];
  return 1 + [...own, undefined].findIndex((segment, index) => segment === undefined || segment !== others[index]);
}
