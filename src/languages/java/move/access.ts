// Widens what was in reach before the move and would not be after it, by as little as will do.
import { getOrAdd } from '../../../model/collections.ts';
import { refusal } from '../../../model/edit-plan.ts';
import { Flag, isTypeKind } from '../../../model/facts.ts';
import type { Declared, Site } from '../../../model/moving.ts';
import { baseName } from '../../../model/paths.ts';
import { holds } from '../../moving/file-editor.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { isAnnotation } from '../extract/annotations.ts';
import { accepts, constructionsAt } from './constructions.ts';
import type { Parcel, Relocation } from './relocation.ts';

const LEVELS = ['private', 'package-private', 'protected', 'public'] as const;
const [PRIVATE, PACKAGE, PROTECTED, PUBLIC] = [0, 1, 2, 3];
const HAS_MODIFIERS = /^(class|interface|enum|record|annotation_type|method|(compact_)?constructor|field)_declaration$/;
const NAMED_IN_SUMMARY = 12;

export class Access {
  private readonly wanted = new Map<Declared, { level: number; by: Site }>();

  constructor(private readonly relocation: Relocation) {}

  widen(): void {
    const { relocation } = this;
    const { links } = relocation.context;
    for (const parcel of relocation.parcels.values()) {
      for (const site of links.sitesIn(parcel.path)) this.consider(site);
      for (const symbol of relocation.declaredIn(parcel)) {
        const open = symbol.parent && this.levelOf(symbol) < PUBLIC ? links.unproven(symbol.name) : [];
        for (const site of [...links.usesOf(symbol), ...open]) if (site.path !== parcel.path) this.consider(site);
      }
      for (const site of this.importsCarriedBy(parcel)) this.consider(site);
      for (const type of parcel.types) this.settleNested(type);
    }
    this.write();
  }

  /** The classes that are named by the imports which a new file takes over, as if they stood there. */
  private importsCarriedBy({ path, editedAs, types: [type] }: Parcel): Site[] {
    const { relocation } = this;
    if (!type || editedAs === path) return [];
    const carried = relocation.editorOf(editedAs).imports.map(({ name }) => name);
    const nodes = relocation
      .unitOf(path)
      .imports.flatMap(({ name, node }) => (node && carried.includes(name) ? node : []));
    return relocation.context.links
      .sitesIn(path)
      .filter(({ start, target }) => target && isTypeKind(target.kind) && nodes.some((node) => holds(node, start)))
      .map((site) => ({ ...site, start: type.nameStart }));
  }

  private consider(site: Site): void {
    const { relocation } = this;
    if (!site.path.endsWith('.java') || site.status === 'external') return;
    // An unproven site may mean any member of its name that it could reach.
    const candidates = site.target
      ? [site.target]
      : relocation.context.links.declaredAs(site.name).filter(({ path }) => path.endsWith('.java'));
    for (const target of candidates.filter((each) => !(each.flags & Flag.Constructor) && this.isParted(site, each))) {
      if (!site.target && this.levelOf(target) === PRIVATE && target.path !== site.path) continue;
      if (relocation.unitOf(site.path).isInComment(site.start)) continue;
      this.require(target, site);
      if (site.role === 'extends') this.requireInheritance(target, site);
      if (isTypeKind(target.kind)) this.requireConstructors(target, site);
      else if (site.role !== 'overrides') this.requireTypesAround(target, site);
    }
  }

  /** Whether the move takes the two out of one package, or out of one top-level class. */
  private isParted(site: Site, target: Declared): boolean {
    const { relocation } = this;
    if (relocation.parcelAt(site.path, site.start) === relocation.parcelAt(target.path, target.nameStart)) return false;
    const wereTogether = relocation.oldPackageOf(site.path) === relocation.oldPackageOf(target.path);
    // A nested class may use what its outer class inherits.
    const leavesOuter = relocation.parcelAt(site.path, site.start)?.types[0]?.parent !== undefined;
    return (
      site.path === target.path ||
      (leavesOuter && this.levelOf(target) === PROTECTED) ||
      (wereTogether && !this.sharePackage(site, target))
    );
  }

  private sharePackage({ path, start }: Site, target: Declared): boolean {
    return this.relocation.packageAt(path, start) === this.relocation.packageAt(target.path, target.nameStart);
  }

  private require(target: Declared, site: Site): void {
    const level = this.sharePackage(site, target) ? PACKAGE : this.isInherited(target, site) ? PROTECTED : PUBLIC;
    this.raise(target, level, site);
  }

  /** Whether the site reaches it as a subclass does. */
  private isInherited(target: Declared, { path, start, role }: Site): boolean {
    if (isTypeKind(target.kind)) return false;
    if (role === 'overrides') return true;
    const unit = this.relocation.unitOf(path);
    const qualifier = unit.qualifierAt(start);
    if (qualifier) return /^(this|super)\.$/.test(qualifier.text);
    if (!(target.flags & Flag.Static)) return true;
    const { relocation } = this;
    const isBeside = ({ nameStart }: Declared): boolean =>
      relocation.parcelAt(path, nameStart) === relocation.parcelAt(path, start);
    const holders = relocation.context.links
      .declaredIn(path)
      .filter((each) => isTypeKind(each.kind) && holds(each, start));
    return holders.some(
      (each) => isBeside(each) && target.parent && relocation.lineageOf(each).types.has(target.parent),
    );
  }

  /** A subclass in another package does not pass on package-private members, even to code in their own package. */
  private requireInheritance(base: Declared, site: Site): void {
    const { relocation } = this;
    const { links } = relocation.context;
    const subclass = links.declaredIn(site.path).findLast((each) => holds(each, site.start));
    if (!subclass || this.sharePackage(site, base)) return;
    const heirs = new Set([subclass]);
    const users = new Set<string>();
    for (const heir of heirs) {
      for (const { path, start, role } of links.usesOf(heir)) {
        const holder = links.declaredIn(path).findLast((each) => holds(each, start));
        users.add(path);
        if (holder && role === 'extends') heirs.add(holder);
        else if (holder && !isTypeKind(holder.kind)) for (const use of links.usesOf(holder)) users.add(use.path);
      }
    }
    const mayGoThroughHeir = ({ path, start }: Site): boolean => {
      if ([...heirs].some((heir) => heir.path === path && holds(heir, start))) return true;
      const receiver = users.has(path) ? relocation.unitOf(path).qualifierAt(start)?.text : undefined;
      return receiver !== undefined && !['this.', 'super.', `${base.name}.`].includes(receiver);
    };
    for (const owner of relocation.lineageOf(base).types) {
      const members = links
        .declaredIn(owner.path)
        .filter((each) => each.parent === owner && !(each.flags & Flag.Constructor));
      for (const member of members.filter((each) => this.levelOf(each) === PACKAGE)) {
        if (links.usesOf(member).some(mayGoThroughHeir)) this.raise(member, PROTECTED, site);
      }
    }
  }

  private requireConstructors(type: Declared, site: Site): void {
    for (const call of constructionsAt(this.relocation.unitOf(site.path), site)) {
      for (const each of this.constructorsOf(type)) {
        if (!accepts(this.nodeOf(each), call) || (this.levelOf(each) === PRIVATE && each.path !== site.path)) continue;
        this.raise(each, this.sharePackage(site, each) ? PACKAGE : call.isSuper ? PROTECTED : PUBLIC, site);
        this.requireTypesAround(each, site);
      }
    }
  }

  /** The compiler also checks classes that a site never names: the receiver's, a result's, a lambda's. */
  private requireTypesAround(member: Declared, site: Site): void {
    const { relocation } = this;
    if (member.parent && relocation.unitOf(site.path).qualifierAt(site.start) && !this.isInherited(member, site))
      if (isTypeKind(member.parent.kind) && !this.hasPublicHeir(member.parent)) this.require(member.parent, site);
    const node = this.nodeOf(member);
    const end = node?.get('body')?.start ?? node?.get('declarator')?.start ?? member.end;
    const head = { start: node?.ofType('modifiers')?.end ?? node?.start ?? member.start, end };
    for (const { start, target } of relocation.context.links.sitesIn(member.path))
      if (target && holds(head, start) && isTypeKind(target.kind) && this.isParted(site, target))
        this.require(target, site);
  }

  /** Then the receiver may well be of that class. If it is not, a signature that the site uses names the other. */
  private hasPublicHeir(type: Declared): boolean {
    const { links } = this.relocation.context;
    return links.usesOf(type).some(({ role, path, start }) => {
      const heir = links.declaredIn(path).findLast((each) => holds(each, start));
      return (role === 'extends' || role === 'implements') && heir !== undefined && this.levelOf(heir) === PUBLIC;
    });
  }

  /** A top-level class is public or package-private. */
  private settleNested(type: Declared): void {
    if (!type.parent) return;
    const by: Site = {
      path: type.path,
      start: type.nameStart,
      name: type.name,
      role: 'type',
      status: 'resolved',
      target: type,
    };
    const level = Math.max(this.levelOf(type), this.wanted.get(type)?.level ?? PRIVATE) > PACKAGE ? PUBLIC : PACKAGE;
    this.raise(type, level, by);
    if (!this.wanted.has(type)) this.wanted.set(type, { level, by });
  }

  private raise(symbol: Declared, level: number, by: Site): void {
    if (level <= Math.max(this.levelOf(symbol), this.wanted.get(symbol)?.level ?? PRIVATE)) return;
    this.wanted.set(symbol, { level, by });
    const { links } = this.relocation.context;
    // Neither an override nor a record's constructor may be narrower than what it answers to.
    for (const { role, path, start } of links.usesOf(symbol)) {
      if (role !== 'overrides') continue;
      const override = links.declaredIn(path).find(({ nameStart }) => nameStart === start);
      if (override) this.raise(override, level, by);
    }
    if (this.nodeOf(symbol)?.type === 'record_declaration')
      for (const each of this.constructorsOf(symbol)) this.raise(each, level, by);
  }

  private constructorsOf(type: Declared): Declared[] {
    const members = this.relocation.context.links.declaredIn(type.path);
    return members.filter(({ parent, flags }) => parent === type && flags & Flag.Constructor);
  }

  private nodeOf({ path, nameStart }: Declared): SyntaxNode | undefined {
    return this.relocation.unitOf(path).declarationAt(nameStart);
  }

  private levelOf(symbol: Declared): number {
    const node = this.nodeOf(symbol);
    if (!node || !HAS_MODIFIERS.test(node.type) || node.parent?.type === 'block') return PUBLIC;
    const written = LEVELS.findIndex((level) => node.ofType('modifiers')?.ofType(level));
    return written >= 0
      ? written
      : /^(interface|annotation_type)_body$/.test(node.parent?.type ?? '')
        ? PUBLIC
        : PACKAGE;
  }

  private write(): void {
    const { relocation } = this;
    const names = new Map<number, Set<string>>();
    const levels = new Map<SyntaxNode, [Declared, number]>();
    for (const [symbol, { level, by }] of this.wanted) {
      const node = this.nodeOf(symbol);
      if (level === PUBLIC && isTypeKind(symbol.kind) && relocation.isTopLevel(symbol))
        this.refuseIfMisfiled(symbol, by);
      // Fields that are declared together share their modifiers.
      if (node && level > (levels.get(node)?.[1] ?? PRIVATE)) levels.set(node, [symbol, level]);
      if (level > this.levelOf(symbol)) getOrAdd(names, level, () => new Set()).add(symbol.qualifiedName);
    }
    for (const [node, [symbol, level]] of levels) this.setLevel(symbol, node, level);
    for (const [level, widened] of [...names].sort(([a], [b]) => b - a)) {
      const more = widened.size > NAMED_IN_SUMMARY ? ` and ${widened.size - NAMED_IN_SUMMARY} more` : '';
      relocation.context.note(
        `Widened to ${LEVELS[level]}: ${[...widened].slice(0, NAMED_IN_SUMMARY).join(', ')}${more}.`,
      );
    }
  }

  private refuseIfMisfiled(type: Declared, by: Site): void {
    const file = this.relocation.parcelAt(type.path, type.nameStart)?.to ?? type.path;
    if (baseName(file) === `${type.name}.java`) return;
    throw refusal(
      'not_exported',
      `${this.relocation.placeOf(by)} would need ${type.name} to be public, which it cannot be in ${file}. Move it to a file named ${type.name}.java.`,
    );
  }

  private setLevel(symbol: Declared, node: SyntaxNode, level: number): void {
    const editor = this.relocation.editorOf(symbol.path);
    const keyword = level === PACKAGE ? '' : `${LEVELS[level]} `;
    const modifiers = node.ofType('modifiers')?.children ?? [];
    const withSpace = ({ start, end }: SyntaxNode): { start: number; end: number } => ({
      start,
      end: end + (/^\s*/.exec(editor.unit.text.slice(end, end + 200))?.[0].length ?? 0),
    });
    const old = modifiers.find(({ type }) => LEVELS.some((each) => each === type));
    const start =
      (modifiers.find((each) => !isAnnotation(each)) ?? node.children.find(({ type }) => type !== 'modifiers'))
        ?.start ?? node.start;
    editor.replace(old ? withSpace(old) : { start, end: start }, keyword);
    const surplus =
      symbol.parent && this.relocation.isTopLevel(symbol) && modifiers.find(({ type }) => type === 'static');
    if (surplus) editor.replace(withSpace(surplus), '');
  }
}
