// Code on its way to other files, and what package each piece of the project is in afterwards.
import { getOrAdd, groupBy } from '../../../model/collections.ts';
import type { Declared, MoveContext, Stretch } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import { ImportEditor } from './import-editor.ts';
import { isSamePackage, Layout, type Package } from './layout.ts';
import { type ParseGo, Source } from './source.ts';

/** A declaration, or a whole file. */
export interface Parcel extends Stretch {
  path: string;
  /** The file that it ends up in. */
  to: string;
  /** What the plan calls that file: its old path if the whole file moves. */
  editedAs: string;
  package: Package;
  /** The build constraint there. */
  terms: string[];
}

export class Relocation {
  readonly before: Layout;
  readonly after: Layout;
  readonly parcels: Parcel[] = [];
  readonly editors = new Map<string, ImportEditor>();
  private readonly scopes = new Map<string, Map<string, Declared[]>>();

  constructor(
    private readonly parse: ParseGo,
    readonly context: MoveContext,
  ) {
    this.before = new Layout(context.before);
    this.after = new Layout(context.after);
  }

  editorOf(path: string): ImportEditor {
    const { plan } = this.context;
    const create = (): ImportEditor => new ImportEditor(plan, new Source(this.parse, path, plan.textOf(path) ?? ''));
    return getOrAdd(this.editors, path, create);
  }

  sourceOf(path: string): Source {
    return this.editorOf(path).source;
  }

  parcelAt(path: string, offset: number): Parcel | undefined {
    return this.parcels.find((parcel) => parcel.path === path && holds(parcel, offset));
  }

  packageAt(path: string, offset: number): Package {
    return this.parcelAt(path, offset)?.package ?? this.before.packageOf(path);
  }

  termsAt(path: string, offset: number): string[] {
    return this.parcelAt(path, offset)?.terms ?? this.before.termsOf(path);
  }

  homeOf({ path, nameStart }: Declared): Package {
    return this.packageAt(path, nameStart);
  }

  /** The parcels that change package. */
  get emigrants(): Parcel[] {
    return this.parcels.filter((parcel) => !isSamePackage(parcel.package, this.before.packageOf(parcel.path)));
  }

  /** Functions, methods, types and values. */
  declaredIn(parcel: Parcel): Declared[] {
    return this.context.links.declaredIn(parcel.path).filter((each) => !each.parent && holds(parcel, each.nameStart));
  }

  /** What a package declares now, by name. A name has several declarations if it has one for each platform. */
  scopeOf(home: Package): Map<string, Declared[]> {
    return getOrAdd(this.scopes, `${home.directory}:${home.name}`, () => {
      const all = this.before.filesOf(home).flatMap((path) => this.context.links.declaredIn(path));
      return groupBy(all.filter(isInScope), ({ name }) => name);
    });
  }

  /** What a package declares by this name once the code has moved. */
  declaredAfter(home: Package, name: string): Declared[] {
    const named = this.context.links.declaredAs(name);
    return named.filter(
      (each) => each.path.endsWith('.go') && isInScope(each) && isSamePackage(this.homeOf(each), home),
    );
  }

  /** The symbol and its counterparts for other platforms. */
  variantsOf(symbol: Declared): Declared[] {
    const home = this.before.packageOf(symbol.path);
    return this.context.links
      .declaredAs(symbol.name)
      .filter(
        (each) => each.qualifiedName === symbol.qualifiedName && isSamePackage(this.before.packageOf(each.path), home),
      );
  }
}

export function isInScope({ parent, kind, name }: Declared): boolean {
  return !parent && kind !== 'Method' && name !== 'init' && name !== 'interface';
}
