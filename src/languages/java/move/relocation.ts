// Classes on their way to other files, and where each piece of the project is afterwards.
import { getOrAdd } from '../../../model/collections.ts';
import { Flag, isTypeKind } from '../../../model/facts.ts';
import type { Declared, MoveContext, Site, Stretch } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import type { Parse } from '../../tree-sitter/parse.ts';
import { ImportEditor } from './import-editor.ts';
import { packageOf } from './packages.ts';
import { joinNames, Unit } from './unit.ts';

/** A class, or a whole file. */
export interface Parcel extends Stretch {
  path: string;
  /** The file that it ends up in. */
  to: string;
  /** What the plan calls that file: its old path if the whole file moves. */
  editedAs: string;
  package: string;
  /** The classes in it that are top-level afterwards. */
  types: Declared[];
}

export class Relocation {
  readonly parcels = new Map<string, Parcel>();
  readonly editors = new Map<string, ImportEditor>();

  constructor(
    private readonly parse: Parse,
    readonly context: MoveContext,
  ) {}

  editorOf(path: string): ImportEditor {
    const { plan } = this.context;
    const create = (): ImportEditor => new ImportEditor(plan, new Unit(this.parse, path, plan.textOf(path) ?? ''));
    return getOrAdd(this.editors, path, create);
  }

  unitOf(path: string): Unit {
    return this.editorOf(path).unit;
  }

  placeOf({ path, start }: Pick<Site, 'path' | 'start'>): string {
    return this.unitOf(path).placeOf(start);
  }

  parcelAt(path: string, offset: number): Parcel | undefined {
    const parcel = this.parcels.get(path);
    return parcel && holds(parcel, offset) ? parcel : undefined;
  }

  oldPackageOf(path: string): string {
    return packageOf(this.context.before, path);
  }

  packageAt(path: string, offset: number): string {
    return this.parcelAt(path, offset)?.package ?? this.oldPackageOf(path);
  }

  /** The classes that get another qualified name. */
  get renamed(): Declared[] {
    const types = [...this.parcels.values()].flatMap((parcel) => parcel.types);
    return types.filter((type) => this.oldNameOf(type) !== this.newNameOf(type));
  }

  oldNameOf(type: Declared): string {
    return joinNames(this.oldPackageOf(type.path), type.qualifiedName);
  }

  newNameOf(type: Declared): string {
    const outer = this.isTopLevel(type) ? undefined : type.parent;
    return joinNames(outer ? this.newNameOf(outer) : this.packageAt(type.path, type.nameStart), type.name);
  }

  /** Afterwards. */
  isTopLevel(type: Declared): boolean {
    return !type.parent || (this.parcels.get(type.path)?.types.includes(type) ?? false);
  }

  /** The references in the parcel, without its file's imports. */
  sitesOf(parcel: Parcel): Site[] {
    const unit = this.unitOf(parcel.path);
    return this.context.links
      .sitesIn(parcel.path)
      .filter(({ start }) => holds(parcel, start) && !unit.isInImport(start));
  }

  /** Classes and members, at any depth. */
  declaredIn(parcel: Parcel): Declared[] {
    return this.context.links.declaredIn(parcel.path).filter(({ nameStart }) => holds(parcel, nameStart));
  }

  /** The class and all that it inherits from within the project. `isOpen` if something else is among them. */
  lineageOf(type: Declared): { types: Set<Declared>; isOpen: boolean } {
    const types = new Set([type]);
    let isOpen = false;
    for (const each of types) {
      const bodyStart = this.unitOf(each.path).declarationAt(each.nameStart)?.get('body')?.start ?? each.start;
      for (const { role, start, target } of this.context.links.sitesIn(each.path)) {
        if ((role !== 'extends' && role !== 'implements') || start < each.start || start > bodyStart) continue;
        if (target) types.add(target);
        else isOpen = true;
      }
    }
    return { types, isOpen };
  }
}

/** The class that a site spells, also as a constructor. */
export function typeNamedBy({ name, target }: Site): Declared | undefined {
  const type = target && target.flags & Flag.Constructor ? target.parent : target;
  return type && isTypeKind(type.kind) && type.name === name ? type : undefined;
}
