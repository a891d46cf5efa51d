// Adds names to one file's imports and exports and takes names away, in the style that the file has.
import { append } from '../../../model/collections.ts';
import { type Piece, refusal } from '../../../model/edit-plan.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { directoryOf } from '../../../model/paths.ts';
import { wholeWord } from '../../../model/text.ts';
import { FileEditor, freeName } from '../../moving/file-editor.ts';
import { tsconfigFor } from '../resolve/tsconfig.ts';
import { packagesAbove } from '../resolve/workspace.ts';
import type { Entry, Link, WrittenEntry } from './links.ts';
import type { Module } from './module.ts';
import { checkDependency, doorTo, offers } from './packages.ts';
import { boundaryBetween, isRelative, locate, reachesIn, specifierFor } from './specifiers.ts';
import { isTypeScript } from './syntax.ts';
import type { Use } from './uses.ts';

interface Addition {
  kind: Link['kind'];
  specifier: string | undefined;
  entries: Entry[];
  /** The statement that it stands after, and that a `load` is modelled on. */
  after: Link | undefined;
  /** Import attributes, with the space before them. */
  attributes: string;
}

export class LinkEditor extends FileEditor {
  /** The imports that take another name, to make room for the moved symbol. */
  readonly aliases = new Map<WrittenEntry, string>();
  private readonly dropped = new Set<WrittenEntry>();
  private readonly additions: Addition[] = [];
  private readonly assigned: string[] = [];
  private readonly claimed = new Set<string>();

  /** `peers` lend their style where the file has none. `publish` makes a package's entry export a name, if it can. */
  constructor(
    private readonly context: MoveContext,
    readonly module: Module,
    private readonly peers: () => readonly Module[],
    private readonly publish: (entry: string, name: string, target: string) => boolean,
  ) {
    super(context.plan, module.path);
  }

  get semicolon(): string {
    const ends = (module: Module): string[] =>
      module.statements
        .filter(
          (each) =>
            /^(?:Import|Variable|Expression)/.test(Reflect.get(each, 'declaration')?.type ?? each.type) ||
            module.links.some(({ start }) => start === each.start),
        )
        .map(({ end }) => module.text[end - 1] ?? '');
    return (this.learn(ends) ?? ';') === ';' ? ';' : '';
  }

  get hasNewStatements(): boolean {
    return this.additions.length > 0;
  }

  /** Whether a type must be imported as one, by the compiler's options or by habit. */
  get marksTypes(): boolean {
    const options = tsconfigFor(this.context.after, directoryOf(this.path))?.compilerOptions;
    const isHabit = this.learn(({ links }) => links.filter(({ entries }) => entries.some(({ isType }) => isType)));
    return (
      isTypeScript(this.path) && Boolean(options?.verbatimModuleSyntax || options?.importsNotUsedAsValues || isHabit)
    );
  }

  /**
   * How the file should name `target` to import `name` from it. Undefined when it has no proper way.
   * `like` is a specifier that it or its code used.
   */
  trySpecifier(target: string, name: string, like?: string): string | undefined {
    const { after } = this.context;
    const known = this.module.links.find((link) => this.module.targetOf(link) === target)?.specifier?.value;
    if (known !== undefined) return known;
    const own = (module: Module): string[] =>
      module.links
        .filter((link) => !boundaryBetween(after, module.path, module.targetOf(link) ?? module.path))
        .flatMap((link) => (/\.[cm]?[jt]sx?$/.test(module.targetOf(link) ?? '') && link.specifier?.value) || [])
        .sort((a, b) => Number(isRelative(b)) - Number(isRelative(a)));
    const mayCross = this.module.links.some(
      ({ specifier }) => specifier && reachesIn(after, this.path, specifier.value),
    );
    const direct = specifierFor(after, this.path, target, like ?? this.learn(own) ?? this.usualSpecifier(), mayCross);
    const door = name === '*' || mayCross ? undefined : doorTo(after, this.path, target);
    const isOffered =
      door && (offers(after, door.entry, name, target) || (!direct && this.publish(door.entry, name, target)));
    const specifier = isOffered ? door.name : direct;
    if (specifier !== undefined) checkDependency(this.context, this.path, specifier, target);
    return specifier;
  }

  specifier(target: string, name: string, like?: string): string {
    const specifier = this.trySpecifier(target, name, like);
    if (specifier !== undefined) return specifier;
    throw refusal(
      'not_importable',
      `${this.path} would have to import ${target}, which is in another package that does not export it.`,
    );
  }

  quoted(specifier: string): string {
    const quote =
      this.learn((module) =>
        module.links.flatMap((link) => (link.specifier && module.text[link.specifier.end]) || []),
      ) ?? "'";
    return quote + specifier.replaceAll(quote, `\\${quote}`) + quote;
  }

  /** A name that nothing in the file spells yet. */
  claim(
    wanted: string,
    isTaken = (name: string): boolean =>
      wholeWord(name).test(this.module.text.replace(/(['"]).*?\1|(?<!\.)\.[\w$]+/g, '')),
  ): string {
    const name = freeName(wanted, (each) => this.claimed.has(each) || isTaken(each));
    this.claimed.add(name);
    return name;
  }

  /** Makes a use spell another name, or `name.member` a plain one. */
  respell(use: Use, name: string, withMember = false): void {
    const end = withMember && use.member ? use.member.end : use.end;
    if (name !== use.name || end !== use.end)
      this.replace({ start: use.start, end }, use.isShorthand ? `${use.name}: ${name}` : name);
  }

  /** Exports a name from a CommonJS module. */
  assignExport(name: string): void {
    this.assigned.push(name);
  }

  drop(entry: WrittenEntry): void {
    this.dropped.add(entry);
  }

  add(kind: Link['kind'], specifier: string | undefined, entry: Entry, after?: Link, attributes = ''): void {
    const sharesList = (each: Entry): boolean => isListed(kind, each) && isListed(kind, entry);
    const allowsMix = after?.entries.some(({ isType }) => isType) && !after.isType;
    const addition = this.additions.find(
      (each) =>
        each.kind === kind &&
        each.specifier === specifier &&
        each.after === after &&
        each.entries.every((other) => sharesList(other) && (allowsMix || other.isType === entry.isType)),
    );
    if (addition) addition.entries.push(entry);
    else this.additions.push({ kind, specifier, entries: [entry], after, attributes });
  }

  /** `ending` and `arrival` are code to add after the file's own, and within it. Both follow any new import. */
  override flush(ending: Piece[] = [], arrival?: [offset: number, ...Piece[]]): void {
    const merged = new Map<Link, string[]>();
    const fresh = this.additions.filter((addition) => {
      const host = this.module.links.find((link) => this.canHost(link, addition));
      if (host) for (const entry of addition.entries) append(merged, host, spell(host.kind, entry, host.isType));
      return !host;
    });
    const exporting = this.writeAssignedExports(merged);
    for (const link of this.module.links) {
      const kept = link.entries.filter((entry) => !this.dropped.has(entry));
      const added = merged.get(link) ?? [];
      if (kept.length === link.entries.length && added.length === 0) continue;
      const heir = fresh.findIndex(
        ({ after, entries }) =>
          after === link && JSON.stringify(entries.map(essenceOf)) === JSON.stringify(link.entries.map(essenceOf)),
      );
      const [replacement] = kept.length === 0 && heir >= 0 ? fresh.splice(heir, 1) : [];
      if (replacement?.specifier && link.specifier) this.replace(link.specifier, replacement.specifier);
      else this.edit(link, kept, added);
    }
    this.place(fresh);
    if (arrival) this.insert(...arrival);
    if (ending.length > 0) this.insert(this.module.text.length, ...ending);
    if (exporting) this.insert(this.module.text.length, ending.length > 0 ? '\n' : this.gapAtEnd(0), exporting);
    super.flush();
  }

  /** Adds to `module.exports = { … }` if there is one. Otherwise gives the statements to end the file with. */
  private writeAssignedExports(merged: Map<Link, string[]>): string {
    const { assigned, module } = this;
    if (assigned.length === 0) return '';
    const { statement, value } = module.assignedExports ?? {};
    const list = `{ ${assigned.join(', ')} }`;
    if (value?.type === 'ObjectExpression') {
      const link = module.links.find(({ start }) => start === statement?.start);
      if (value.properties.length === 0) this.replace(value, list);
      else if (link) merged.set(link, assigned);
      else this.editList(value.properties, () => false, assigned);
      return '';
    }
    if (!module.uses.some(({ name }) => name === 'module' || name === 'exports'))
      return `module.exports = ${list}${this.semicolon}\n`;
    return assigned.map((name) => `${value ? 'module.' : ''}exports.${name} = ${name}${this.semicolon}\n`).join('');
  }

  private edit(link: Link, kept: WrittenEntry[], added: string[]): void {
    const braced = link.entries.filter(({ isBraced }) => isBraced);
    const [first, second] = link.entries;
    const [firstBraced, lastBraced] = [braced[0], braced.at(-1)];
    const { text } = this.module;
    if (kept.length + added.length === 0 && link.kind === 'assign' && first?.isBraced) {
      this.replace({ start: text.lastIndexOf('{', first.start), end: text.lastIndexOf('}', link.end - 1) + 1 }, '{}');
    } else if (kept.length + added.length === 0) {
      this.cutStatement(link);
    } else if (first && second && !first.isBraced && kept.length === 1 && kept[0] === first && added.length === 0) {
      this.cut({ start: first.end, end: lastBraced ? text.indexOf('}', lastBraced.end) + 1 : second.end });
    } else {
      if (first && second && !first.isBraced && this.dropped.has(first))
        this.cut({ start: first.start, end: firstBraced ? text.indexOf('{', first.end) : second.start });
      this.editList(braced, (entry) => this.dropped.has(entry), added);
    }
  }

  private canHost(link: Link, { kind, specifier, entries, after }: Addition): boolean {
    const target = specifier && locate(this.context.after, specifier, this.path);
    const isSame =
      link.specifier?.value === specifier || (target !== undefined && this.module.targetOf(link) === target);
    const mixes = link.entries.some(({ isType }) => isType) && !link.isType;
    return (
      link.kind === kind &&
      link.isTopLevel &&
      isSame &&
      (kind !== 'load' || (after === undefined ? false : after.isTopLevel && link.start < after.start)) &&
      link.entries.some((entry) => entry.isBraced && !this.dropped.has(entry)) &&
      entries.every((entry) => isListed(kind, entry) && (mixes || entry.isType === link.isType))
    );
  }

  private place(additions: readonly Addition[]): void {
    const { statements, imports, text } = this.module;
    const code = statements.find(
      (each) => !Reflect.get(each, 'directive') && !imports.some(({ start }) => start === each.start),
    );
    const lastImport = imports.findLast(({ start }) => !code || start < code.start);
    const atTop: string[] = [];
    for (const addition of additions) {
      const anchor = addition.after ?? lastImport;
      if (anchor) this.insertAfter(anchor, this.render(addition));
      else atTop.push(`${this.render(addition)}\n`);
    }
    if (atTop.length === 0) return;
    let offset = code?.start ?? text.length;
    for (const comment of this.module.comments.toReversed()) {
      const isAttached = comment.end <= offset && /^[ \t]*\r?\n?[ \t]*$/.test(text.slice(comment.end, offset));
      if (
        isAttached &&
        !/^#!|^\/\/\/|@ts-(?:no)?check|@flow|@jsx|@licen|copyright|SPDX/i.test(text.slice(comment.start, comment.end))
      )
        offset = comment.start;
    }
    this.insert(offset, `${code ? '' : this.gapAtEnd(0)}${atTop.join('')}${code ? '\n' : ''}`);
  }

  private render({ kind, specifier = '', entries, after, attributes }: Addition): string {
    const { text } = this.module;
    const pad =
      this.learn((module) =>
        module.links.flatMap(({ entries: [first] }) =>
          first?.isBraced ? (/\{( ?)$/.exec(module.text.slice(0, first.start).slice(-2))?.[1] ?? []) : [],
        ),
      ) ?? ' ';
    const isType = entries.every((entry) => entry.isType);
    const names = entries.map((entry) => spell(kind, entry, isType)).join(', ');
    const list = entries.every((entry) => isListed(kind, entry)) ? `{${pad}${names}${pad}}` : names;
    const quoted = this.quoted(specifier);
    if (kind !== 'load') return `${kind} ${isType ? 'type ' : ''}${list} from ${quoted}${attributes}${this.semicolon}`;
    const isAwaited = after?.valueStart !== undefined && text.startsWith('await', after.valueStart);
    const keyword = (after?.kind === 'load' && /^\w+/.exec(text.slice(after.start, after.end))?.[0]) || 'const';
    return `${keyword} ${list} = ${isAwaited ? 'await import' : 'require'}(${quoted})${this.semicolon}`;
  }

  private learn<T>(observe: (module: Module) => readonly T[]): T | undefined {
    return observe(this.module)[0] ?? this.peers().flatMap(observe)[0];
  }

  private usualSpecifier(): string {
    const { after } = this.context;
    const directory = directoryOf(this.path);
    const options = tsconfigFor(after, directory)?.compilerOptions;
    const isModule = packagesAbove(after, directory)[0]?.manifest.type === 'module';
    const isStrict = /^node(?:1[6-9]|2|next)/i.test(String(options?.moduleResolution ?? options?.module));
    return (isTypeScript(this.path) ? isStrict : isModule) ? './a.js' : './a';
  }
}

function essenceOf({ given, taken, isType }: Entry): Entry {
  return { given, taken, isType };
}

function isListed(kind: Link['kind'], { given }: Entry): boolean {
  return given !== '*' && !(kind === 'import' && given === 'default');
}

function spell(kind: Link['kind'], entry: Entry, isInTypeList: boolean): string {
  const { given, taken, isType } = entry;
  if (!isListed(kind, entry)) return given === '*' && kind !== 'load' ? `* as ${taken}` : taken;
  const names = given === taken ? given : `${given}${kind === 'load' ? ':' : ' as'} ${taken}`;
  return isType && !isInTypeList ? `type ${names}` : names;
}
