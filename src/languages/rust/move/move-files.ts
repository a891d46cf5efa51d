// Moves files. A module's name and parent follow its file, and its submodules' files follow it.
import { refusal } from '../../../model/edit-plan.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { baseName, directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { count, escapeRegExp } from '../../../model/text.ts';
import { contentOf } from '../extract/tokens.ts';
import { isTarget, MANIFEST, packageOf } from '../rules/cargo.ts';
import { moduleStem } from '../vocabulary.ts';
import { baseOfPaths, Crates, childDirectory, isInline, pathLiterals, stringOf } from './crates.ts';
import { relativePath, rewriteIncludes, rewriteManifests } from './file-paths.ts';
import { isDenied } from './lints.ts';
import { type Crate, type Item, moduleOf, outwards, type Scope } from './model.ts';
import { isOpenToAll } from './reach.ts';
import { Relocation } from './relocation.ts';
import { Writer } from './writer.ts';

export function moveFiles(context: MoveContext, moves: ReadonlyMap<string, string>): void {
  new FilesMove(new Crates(context), moves).run();
}

class FilesMove {
  private readonly writer: Writer;
  private readonly moves: Map<string, string>;
  private readonly loaded: Crate[];
  /** Modules whose file is no longer where their declaration looks. */
  private readonly strayed: Item[] = [];

  constructor(
    private readonly crates: Crates,
    private readonly asked: ReadonlyMap<string, string>,
  ) {
    const own = [...asked].flatMap(([from, to]) =>
      from.endsWith('.rs') || baseName(from) === MANIFEST ? [from, to] : [],
    );
    this.writer = new Writer(crates);
    this.moves = new Map(asked);
    this.loaded = own.length > 0 ? crates.around(own) : [];
  }

  run(): void {
    const { crates, writer, moves, loaded } = this;
    const modules = loaded.flatMap((crate) => crate.modules);
    this.checkDeclared(modules);
    for (const module of modules) this.followFolder(module);
    const oldDirectories = new Map(modules.map((module) => [module, module.directory]));
    for (const module of modules) this.follow(module, oldDirectories);
    const named = rewriteManifests(crates, writer, moves);
    for (const crate of loaded) this.checkRoot(crate, named);
    for (const file of crates.context.files)
      rewriteIncludes(
        crates,
        writer,
        { file, home: this.placeOf(file), start: 0, end: Number.POSITIVE_INFINITY },
        moves,
      );
    const along = [...moves].filter(([from]) => !this.asked.has(from));
    if (along[0])
      crates.context.note(
        `${count(along.length, 'file')} of the same module moved too, such as ${along[0][0]} to ${along[0][1]}.`,
      );
    if (this.strayed.length > 0) this.redeclare();
    writer.flush();
  }

  private placeOf(file: string): string {
    return this.moves.get(file) ?? file;
  }

  private takeAlong(from: string, to: string): void {
    const { after, plan } = this.crates.context;
    if (after.hasFile(to))
      throw refusal('conflict', `${from} would have to move too, but ${to} exists.`, { file_path: to });
    this.moves.set(from, to);
    plan.move(from, to);
  }

  /** A file that a macro declares would be lost to it. */
  private checkDeclared(modules: readonly Scope[]): void {
    const { crates, moves } = this;
    const known = new Set(modules.map(({ file }) => file));
    for (const macro of this.loaded.flatMap(({ items }) =>
      items.filter(({ kind }) => kind === 'macro' || kind === 'call'),
    )) {
      const text = crates.textOf(macro.file).slice(macro.start, macro.end);
      const lost = [...moves.keys()].find(
        (file) =>
          file.endsWith('.rs') &&
          !known.has(file) &&
          !moves.has(macro.file) &&
          isWithin(file, directoryOf(macro.file)) &&
          new RegExp(`\\b${escapeRegExp(moduleStem(file))}\\s*[;,)]`).test(text),
      );
      if (lost)
        throw crates.blocked(
          'not_movable',
          macro,
          `\`${macro.name}!\` may be what declares ${lost}, and it cannot be updated.`,
        );
    }
  }

  /** `a.rs` goes with the folder `a`. */
  private followFolder({ file, directory, parent }: Scope): void {
    const { after } = this.crates.context;
    const inside = [...this.asked].filter(([from]) => isWithin(from, directory));
    const [[from, to] = ['', '']] = inside;
    const rest = from.slice(directory.length);
    const isFolderMove = inside.length > 1 && !after.hasDirectory(directory) && to.endsWith(rest);
    if (!parent || file !== `${directory}.rs` || this.moves.has(file) || !isFolderMove) return;
    const folder = to.slice(0, -rest.length);
    if (!after.hasFile(`${folder}.rs`) && !after.hasFile(joinPath(folder, 'mod.rs')))
      this.takeAlong(file, `${folder}.rs`);
  }

  /** Works out a module's new folder, given its parent's. */
  private follow(module: Scope, oldDirectories: ReadonlyMap<Scope, string>): void {
    const { declaration, file } = module;
    const parent = module.parent && moduleOf(module.parent);
    const oldDirectory = parent && oldDirectories.get(parent);
    if (!parent || !declaration || oldDirectory === undefined) {
      module.directory = directoryOf(this.placeOf(file));
      return;
    }
    const oldBase = baseOfPaths(parent, parent.file, oldDirectory);
    const base = baseOfPaths(parent, this.placeOf(parent.file));
    const literals = pathLiterals(declaration);
    if (isInline(declaration)) {
      module.directory = literals[0]
        ? joinPath(base, stringOf(literals[0]))
        : joinPath(parent.directory, baseName(module.directory));
      return;
    }
    const literal = literals.find((each) => joinPath(oldBase, stringOf(each)) === file);
    const isShared = this.loaded.some(
      (crate) =>
        crate !== module.crate && !this.moves.has(crate.path) && crate.modules.some((each) => each.file === file),
    );
    const isLeftBehind = !literal && !this.moves.has(file) && parent.directory !== oldDirectory;
    if (isLeftBehind && isShared && !parent.parent) {
      const margin = this.writer.marginAt(parent.file, declaration.start) ?? '';
      this.writer.insert(parent.file, declaration.start, `#[path = "${relativePath(base, file)}"]\n${margin}`);
      return;
    }
    if (isLeftBehind) this.takeAlong(file, joinPath(parent.directory, relativePath(oldDirectory, file)));
    const now = this.placeOf(file);
    module.directory = literal ? directoryOf(now) : childDirectory(now);
    if (literal && joinPath(base, stringOf(literal)) !== now)
      this.writer.replace(parent.file, contentOf(literal), relativePath(base, now));
    const isInPlace =
      module.directory === joinPath(parent.directory, declaration.name.replace(/^r#/, '')) && now.endsWith('.rs');
    if (!literal && !isInPlace) this.strayed.push(declaration);
  }

  /** `named` are the files whose path a manifest spells, which has been updated. */
  private checkRoot({ path, owner, isLibrary }: Crate, named: ReadonlySet<string>): void {
    const { after } = this.crates.context;
    const now = this.placeOf(path);
    const newOwner = packageOf(after, now);
    const isWhole = owner && newOwner && relativePath(owner.directory, path) === relativePath(newOwner.directory, now);
    if (named.has(path) || isWhole || (now === path && !owner)) return;
    const isExpected = owner?.targets.has(path) && !/(?:^|\/)src\/main\.rs$/.test(path);
    if (isExpected || !isTarget(after, now) || (newOwner && newOwner.library.path === now) !== (owner && isLibrary))
      throw refusal(
        'not_movable',
        `${path} is the root of a crate, and Cargo would not find it at ${now}. Give it a \`path\` in ${MANIFEST} first, which the move then updates.`,
      );
  }

  private redeclare(): void {
    const { crates, writer, strayed } = this;
    const relocation = new Relocation(
      crates,
      writer,
      this.loaded,
      strayed.map(({ name }) => name),
    );
    const { placement } = relocation;
    for (const module of strayed) {
      relocation.depart(module);
      placement.leaving.add(module);
    }
    for (const module of strayed) {
      const { inner, scope, nameStart, file: home } = module;
      const file = this.placeOf(inner?.file ?? '');
      if (isTarget(crates.context.after, file) && !isTarget(crates.context.before, inner?.file ?? ''))
        throw refusal(
          'not_a_module',
          `Cargo would take ${file} for the root of a crate. Choose a file in a module's folder.`,
        );
      const wasOpen = isOpenToAll(module);
      const created = placement.created.length;
      relocation.followMacrosOf([module]);
      const { parent, name } = placement.locate(placement.crateFor(file, scope.crate, this.loaded), file);
      const staysOpen = wasOpen && !isDenied(crates.context.before, parent, 'missing_docs');
      for (const each of staysOpen ? placement.created.slice(created) : []) each.visibility.reach = 'public';
      const twin = scope.items.find(
        (item) =>
          item !== module &&
          item.kind === 'mod' &&
          item.name === module.name &&
          item.tokens.length > 0 &&
          !strayed.includes(item),
      );
      if (twin)
        throw crates.blocked(
          'not_movable',
          twin,
          `\`${module.name}\` has another declaration here, for another configuration.`,
        );
      if (inner && outwards(parent).includes(inner))
        throw refusal('conflict', `${file} would be a module inside itself.`);
      placement.checkFree(parent, name);
      placement.leaving.delete(module);
      writer.replace(home, { start: nameStart, end: nameStart + module.name.length }, name);
      module.name = name;
      if (parent === scope) continue;
      if (module.wrapper || !scope.declaration)
        throw crates.blocked(
          'not_movable',
          module,
          'this declaration is inside a macro or a function, so it cannot go to another module.',
        );
      relocation.carry([module], parent);
      placement.redeclare(module);
    }
    relocation.finish();
  }
}
