// What the code names before the move, and so what it must still name afterwards.
import { getOrAdd, groupBy, uniqueBy } from '../../../model/collections.ts';
import type { Site } from '../../../model/moving.ts';
import { isCapitalized } from '../vocabulary.ts';
import { conditionsOf } from './conditions.ts';
import { flatten } from './macros.ts';
import {
  type Crate,
  type Found,
  type Item,
  isExported,
  lexicalScopes,
  type MemberUse,
  type Path,
  type Place,
  type Reach,
} from './model.ts';
import { isAccessible, reachOf } from './reach.ts';
import type { Resolver } from './resolver.ts';
import { preludePath } from './standard.ts';

export interface Use {
  path: Path;
  /** What each segment stood for. */
  before: Found[][];
  /** What the first segment that is not a module stood for, or else the last. Empty for a name of the prelude. */
  targets: Found[];
  /** The number of segments after that one. */
  tail: number;
  /** The conditions under which it resolved. */
  known: string[];
  /** It passes its target on, to wherever its own visibility reaches. */
  isReexport: boolean;
  /** In an exported macro, and so expanded in other crates. */
  isPublic: boolean;
}

interface MacroFacts {
  variables: Set<string>;
  /** It takes a field's or a method's name as an argument. */
  picksMembers: boolean;
  /** Those to look up at each call. */
  paths: Path[];
}

const MAX_MACRO_DEPTH = 8;

export class Uses {
  readonly paths: Use[] = [];
  readonly members: MemberUse[] = [];
  /** Names that nothing in the project declares, such as those from a dependency's glob. */
  readonly unresolved: Path[] = [];
  private readonly sites = new Map<string, Map<number, Site[]>>();
  private readonly expanded = new Map<Item | undefined, Set<string>>();
  private readonly macros = new Map<Item, MacroFacts>();

  constructor(
    private readonly resolver: Resolver,
    crates: readonly Crate[],
  ) {
    for (const crate of crates) {
      for (const member of crate.members) this.members.push(member);
      for (const path of crate.paths) this.read(path, 0);
    }
  }

  /** What the linker has at a place. */
  sitesAt({ file, start, medium }: Pick<Place, 'file' | 'start' | 'medium'>): Site[] {
    const { links } = this.resolver.crates.context;
    if (medium === 'loose') return [];
    return getOrAdd(this.sites, file, () => groupBy(links.sitesIn(file), (site) => site.start)).get(start) ?? [];
  }

  /** Records a path as it resolves now. */
  add(path: Path, steps = this.resolver.resolve(path)): Use {
    const { leaf, macro, call, scope } = path;
    const before = steps.map((step) => {
      const visible = step.filter((found) => isAccessible(found, scope));
      return visible.length > 0 ? visible : step;
    });
    const first = before.findIndex((step) => step.some(({ item }) => item.kind !== 'mod'));
    const anchor = first < 0 ? Math.max(0, before.length - 1) : first;
    const targets = before[anchor] ?? [];
    const isOpenTo = (reach: Reach) => (step: Found[]) => step.some((found) => isAccessible(found, reach));
    const use = {
      ...{ path, before, targets, tail: path.names.length - 1 - anchor },
      known: before.flat().flatMap(({ item, via }) => [item, ...via].flatMap(conditionsOf)),
      isReexport: leaf !== undefined && !leaf.isGlob && !macro && isOpenTo(reachOf(leaf))(targets),
      isPublic: macro !== undefined && !call && isExported(macro) && before.every(isOpenTo('public')),
    };
    this.paths.push(use);
    return use;
  }

  private read(path: Path, depth: number): void {
    const steps = this.resolver.resolve(path);
    const [head = []] = steps;
    const [name = ''] = path.names;
    const isFixed = path.space === 'macro' || preludePath(name) !== undefined;
    if (steps.length === 0 && !isFixed) {
      if (this.isForeign(path)) this.unresolved.push(path);
      return;
    }
    const mayBeLocal = path.names.length === 1 && path.space === 'item' && !isCapitalized(name);
    if (mayBeLocal && !this.isItem(path, head)) return;
    if (steps.length === 0 && path.space === 'macro') this.unresolved.push(path);
    this.add(path, steps);
    const isCall = path.space === 'macro' && (!path.macro || path.call) && depth < MAX_MACRO_DEPTH;
    for (const { item } of isCall ? (steps.at(-1) ?? []) : []) this.expand(item, path, depth);
  }

  private isForeign(path: Path): boolean {
    if (path.leaf) return false;
    if (path.medium === 'loose') return path.names.length > 1 || isCapitalized(path.names[0] ?? '');
    const sites = this.sitesAt({ ...path, start: path.segments.at(-1)?.start ?? path.start });
    return sites.some(({ status }) => status !== 'resolved');
  }

  /** The linker knows which words are variables. In a macro's body, it is those that the body binds. */
  private isItem(path: Path, found: readonly Found[]): boolean {
    const { macro, names } = path;
    if (macro) return !this.factsOf(macro).variables.has(names[0] ?? '');
    if (path.medium === 'loose') return true;
    const isFound = ({ target }: Site): boolean =>
      !target || found.some(({ item }) => item.file === target.path && item.nameStart === target.nameStart);
    return this.sitesAt(path).some((site) => isFound(site) && (site.target || !this.isMember(path)));
  }

  /** A shorthand field of a type that the linker does not know. */
  private isMember({ file, start, scope }: Path): boolean {
    return scope.crate.members.some((use) => use.start === start && use.file === file && use.form === 'field');
  }

  /** Only a macro's variables are hygienic. The items that it names are looked up where it is called. */
  private expand(macro: Item, call: Path, depth: number): void {
    const { template } = macro;
    const { file, start, scope, holder, top } = call;
    const seen = getOrAdd(this.expanded, top, () => new Set<string>());
    const key = [macro.file, macro.start, scope.body.start, holder?.start, ...call.conditions].join(' ');
    if (!template) return;
    const place = (inner: Place): Place => {
      return {
        file,
        start,
        scope,
        holder,
        top,
        medium: 'loose',
        conditions: [...call.conditions, ...inner.conditions],
      };
    };
    const { picksMembers, paths } = this.factsOf(macro);
    for (const { kind, text: name } of picksMembers && !call.macro ? flatten(call.arguments?.children ?? []) : [])
      for (const form of kind === 'word' ? (['call', 'field'] as const) : [])
        this.members.push({ ...place(call), name, form });
    if (seen.has(key)) return;
    seen.add(key);
    for (const member of template.members) this.members.push({ ...member, ...place(member) });
    for (const path of paths) this.read({ ...path, ...place(path), call: call.call ?? call }, depth + 1);
  }

  private factsOf(macro: Item): MacroFacts {
    return getOrAdd(this.macros, macro, () => {
      const paths = (macro.template?.paths ?? []).filter((path) => !this.isInternal(path, macro));
      // A path from the root is edited where it stands, so a call need see only one of each.
      const keyOf = (path: Path): unknown =>
        path.names[0] === '$crate' ? [path.space, ...path.names, ...path.conditions].join(' ') : path;
      const body = bodyOf(macro, this.resolver.crates.textOf(macro.file));
      return {
        variables: boundIn(macro),
        picksMembers: /(?:\.|::)\s*\$[a-z]|\$\w+\s*:\s/.test(body),
        paths: uniqueBy(paths, keyOf),
      };
    });
  }

  private isInternal(path: Path, macro: Item): boolean {
    const [name = ''] = path.names;
    const own = lexicalScopes(path.scope).filter(({ file, body }) => file === macro.file && body.start > macro.start);
    const declares = ({ items, imports }: (typeof own)[number]): boolean =>
      items.some((item) => item.name === name) || imports.some((leaf) => leaf.name === name && leaf !== path.leaf);
    return (path.leaf !== undefined && /^(?:self|super)$/.test(name)) || own.some(declares);
  }
}

function bodyOf({ tokens }: Item, source: string): string {
  const rules = tokens.find(({ kind }) => kind === 'group')?.children ?? [];
  return rules.flatMap(({ start, end }, i) => (rules[i - 1]?.text === '=>' ? source.slice(start, end) : [])).join('\n');
}

function boundIn(macro: Item): Set<string> {
  const tokens = flatten(macro.tokens);
  const binds = (i: number): boolean =>
    /^(?:let|mut|ref|for|\|)$/.test(tokens[i - 1]?.text ?? '') || /^(?::|=>|=|\|)$/.test(tokens[i + 1]?.text ?? '');
  return new Set(tokens.flatMap(({ text }, i) => (binds(i) && tokens[i + 1]?.text !== '(' ? text : [])));
}
