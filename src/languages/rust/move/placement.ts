// Where a file belongs among the modules, and the `mod` declarations that put it there.
import { at, compareText, groupBy } from '../../../model/collections.ts';
import { type Piece, refusal } from '../../../model/edit-plan.ts';
import { baseName, directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { renaming } from '../renaming.ts';
import { packageOf } from '../rules/cargo.ts';
import { cfgAttribute } from './conditions.ts';
import { type Crates, childDirectory, isInline } from './crates.ts';
import { passesMacrosOn } from './macros.ts';
import { type Crate, type Item, newItem, type Scope } from './model.ts';
import { widestVisibility } from './reach.ts';
import type { Slot, Writer } from './writer.ts';

interface Declaration {
  module: Item;
  /** Undefined for the top of its module. */
  slot: Slot | undefined;
  /** Its old text, if it is not new. */
  copy?: () => Piece[];
}

export class Placement {
  private readonly declarations: Declaration[] = [];
  /** The macros that the moved code calls, which a declaration had better follow. */
  readonly macros = new Set<Item>();
  /** Modules that are about to give up their name. */
  readonly leaving = new Set<Item>();

  constructor(
    private readonly crates: Crates,
    private readonly writer: Writer,
  ) {}

  get created(): Item[] {
    return this.declarations.flatMap(({ module, copy }) => (copy ? [] : module));
  }

  /** The crate whose folder is nearest above a file: `own` if it is one such, and else the library. */
  crateFor(file: string, own: Crate, loaded: readonly Crate[]): Crate {
    const { before, after } = this.crates.context;
    const folder = packageOf(after, file)?.directory;
    const isUnmoved = (crate: Crate): boolean => packageOf(before, crate.path)?.directory === folder || crate === own;
    const rank = (crate: Crate): number =>
      crate.root.directory.length * 4 + (crate === own ? 2 : crate.isLibrary ? 1 : 0);
    const isBuildScript = (crate: Crate): boolean => crate !== own && baseName(crate.path) === 'build.rs';
    const [crate] = loaded
      .filter(
        (each) => !each.isDocTest && isUnmoved(each) && !isBuildScript(each) && isWithin(file, each.root.directory),
      )
      .sort((a, b) => rank(b) - rank(a));
    if (!crate)
      throw refusal('not_a_module', `${file} is not in the folder of any crate, so no \`mod\` can declare it.`);
    return crate;
  }

  /** The module that must declare a file, which is made if need be, and the name to declare. */
  locate(crate: Crate, file: string): { parent: Scope; name: string } {
    const directory = childDirectory(file);
    if (directory === crate.root.directory || !file.endsWith('.rs'))
      throw refusal('not_a_module', `${file} cannot be a module of ${crate.path}.`);
    const name = moduleName(baseName(directory));
    return { parent: this.moduleOfDirectory(crate, directoryOf(directory)), name };
  }

  /** Declares a file that nothing declares yet. */
  declare(crate: Crate, file: string): Scope {
    const { parent, name } = this.locate(crate, file);
    const module = newItem('mod', name, parent);
    this.checkFree(parent, name);
    this.enter(module);
    parent.items.push(module);
    return this.crates.open(module, file, childDirectory(file));
  }

  /** For a declaration that has just come into its scope from another. */
  redeclare(module: Item): void {
    this.enter(module, this.writer.take(module.file, this.writer.extentOf(module)));
  }

  checkFree(parent: Scope, name: string): void {
    const rival =
      parent.items.find(
        (item) =>
          !this.leaving.has(item) && item.name === name && /^(?:mod|struct|enum|union|trait|type)$/.test(item.kind),
      ) ??
      parent.imports.find(
        (leaf) =>
          leaf.name === name &&
          (leaf.statement?.kind === 'crate' || /^(?:std|core|alloc)$/.test(leaf.path.names[0] ?? '')),
      )?.path;
    if (rival) throw this.crates.blocked('conflict', rival, `the name \`${name}\` is taken, so no module can have it.`);
  }

  write(): void {
    const { writer } = this;
    const byPlace = groupBy(
      this.declarations,
      ({ module: { scope, name } }) => `${scope.file} ${scope.body.start} ${name}`,
    );
    for (const twins of byPlace.values()) {
      const { module, slot, copy } = at(twins, 0);
      const { scope, name, conditions } = module;
      const lines = [
        ...cfgAttribute(conditions),
        `${widestVisibility(twins.map((each) => each.module))} mod ${name};`.trim(),
      ];
      const place = slot ?? writer.atTopOf(scope);
      writer.addModule(place, copy ?? (() => [lines.join(place.trail + place.lead)]));
    }
  }

  private enter(module: Item, copy?: () => Piece[]): void {
    const written = module.scope.items.filter(
      (item) => item !== module && item.file === module.scope.file && item.tokens.length > 0,
    );
    const outermost = written.filter(({ wrapper }) => !wrapper);
    const providers = written.filter((item) => (item.inner ? passesMacrosOn(item) : this.macros.has(item)));
    const provider = passesMacrosOn(module) ? undefined : providers.at(-1);
    const floor = provider?.wrapper ?? provider ?? outermost.findLast(({ kind }) => kind === 'crate');
    const peers = outermost.filter(
      (item) =>
        item.kind === 'mod' &&
        !isInline(item) &&
        item.order > (floor?.order ?? -1) &&
        !item.conditions.includes('test'),
    );
    const previous = peers.findLast(({ name }) => compareText(name, module.name) < 0);
    const next = previous && !passesMacrosOn(module) ? undefined : peers[0];
    const { writer } = this;
    const afterFloor: Slot | undefined = floor && {
      ...writer.after(floor),
      gap: floor.kind === 'mod' ? undefined : 'above',
    };
    const slot = next ? writer.before(next) : previous ? writer.after(previous) : afterFloor;
    module.order = (slot?.offset ?? 0) - 0.5;
    this.declarations.push({ module, slot, copy });
  }

  private moduleOfDirectory(crate: Crate, directory: string): Scope {
    const known = crate.modules.find((module) => module.directory === directory);
    if (known) return known;
    const { plan, after } = this.crates.context;
    const [beside, within] = [`${directory}.rs`, joinPath(directory, 'mod.rs')];
    const isPresent = (file: string): boolean => after.hasFile(file) && plan.files.get(file)?.from === undefined;
    const stray = [beside, within].find((file) => isPresent(file) && this.crates.textOf(file) !== '');
    if (stray) throw refusal('not_a_module', `${stray} is not a module of ${crate.path}, so it cannot declare one.`);
    const styled = crate.modules.filter(
      ({ parent, items }) => parent && items.some((item) => item.inner && !isInline(item)),
    );
    const prefersWithin = styled.length > 0 && styled.every(({ file }) => baseName(file) === 'mod.rs');
    const isBesideTaken =
      plan.files.get(beside)?.from !== undefined || crate.owner?.discovered.includes(directoryOf(beside));
    const file =
      [beside, within].find(isPresent) ?? (prefersWithin || isBesideTaken || crate.edition < 2018 ? within : beside);
    if (plan.files.get(file)?.from !== undefined)
      throw refusal('conflict', `${file} is being moved away, and the module that it leaves behind would need a file.`);
    if (!plan.files.has(file) && !after.hasFile(file)) plan.create(file, crate.path);
    return this.declare(crate, file);
  }
}

function moduleName(stem: string): string {
  const name = renaming.keywords.has(stem) ? `r#${stem}` : stem;
  if (!renaming.identifier.test(name) || stem === '_' || /[^\w#]/.test(name))
    throw refusal('not_a_module', `\`${stem}\` cannot name a Rust module. Use ASCII letters, digits and underscores.`);
  return name;
}
