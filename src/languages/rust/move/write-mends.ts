// Writes what the mender changed: paths, visibilities and imports.
import { at, compareText, groupBy, uniqueBy } from '../../../model/collections.ts';
import { cfgAttribute } from './conditions.ts';
import { isDenied } from './lints.ts';
import type { Mender } from './mender.ts';
import { type Import, type Item, pathText, type Scope } from './model.ts';
import { scopeOf, visibilityText, widestVisibility } from './reach.ts';
import { STANDARD_CRATES } from './standard.ts';
import { leafText, leavesOf, TreeWriter } from './use-trees.ts';
import type { Slot, Writer } from './writer.ts';

const MAX_WIDTH = 100;
const ALLOW_UNUSED = '#[allow(unused_imports)]';

/** A file that is in several crates has an item for each at one place. */
const placeOf = ({ file, start }: Item): string => `${file} ${start}`;

export function writePaths({ uses, ledger }: Mender, writer: Writer): void {
  for (const { path, tail } of uses.paths) {
    const { segments, names, leaf, macro } = path;
    const [first, anchor] = [segments[0], segments.at(-1 - tail)];
    if (leaf || !first || !anchor || ledger.isGone(path)) continue;
    if (pathText(names) === pathText(segments.map(({ name }) => name))) continue;
    const route = names.slice(0, names.length - tail);
    const file = macro?.file ?? path.file;
    if (route.at(-1) !== anchor.name) writer.replace(file, { start: first.start, end: anchor.end }, pathText(route));
    else
      writer.replace(
        file,
        { start: first.start, end: anchor.start },
        route.length > 1 ? pathText([...route.slice(0, -1), '']) : '',
      );
  }
}

/** The linker looks up a macro's inner calls where it is defined. They count where it is called, and were mended there. */
export function releaseInnerCalls({ uses }: Mender, writer: Writer): void {
  const isMoved = ({ file, scope }: Item): boolean => file !== scope.file;
  for (const { path, targets } of uses.paths) {
    const { macro, space, names, segments } = path;
    if (macro && space === 'macro' && names.length === 1 && [macro, ...targets.map(({ item }) => item)].some(isMoved))
      writer.release(macro.file, at(segments, 0));
  }
}

export function writeVisibilities({ loaded }: Mender, writer: Writer): void {
  const changed = loaded.flatMap(({ items }) => items).filter(({ visibility }) => visibility.reach);
  for (const group of groupBy(changed, placeOf).values()) {
    const { file, visibility } = at(group, 0);
    const text = widestVisibility(group);
    if (text === visibility.text) continue;
    const { start, end } = visibility;
    if (start === end) writer.insert(file, start, `${text} `);
    else writer.replace(file, { start, end: text === '' ? end + 1 : end }, text);
  }
}

interface Statement {
  /** Attributes and the visibility, which its leaves share. */
  attributes: string[];
  visibility: string;
  prefix: string;
  names: string[];
}

export class ImportWriter {
  /** Existing statements that take in new leaves, and so are not free to take more by another route. */
  private readonly rewritten = new Set<string>();
  private readonly gone = new Set<string>();

  constructor(
    private readonly mender: Mender,
    private readonly writer: Writer,
  ) {}

  write(): void {
    const { loaded, ledger, uses } = this.mender;
    const leaves = uses.paths.flatMap(({ path }) => path.leaf ?? []);
    const statements = [...new Set(leaves.flatMap(({ statement }) => (statement?.tree ? statement : [])))];
    const all = [...new Set([...statements, ...loaded.flatMap(({ items }) => items.filter(({ tree }) => tree))])];
    for (const twins of groupBy(all, placeOf).values()) this.rewrite(twins);
    const added = [...ledger.added];
    const byScope = groupBy(added, ({ path: { scope, top } }) => `${scope.file} ${scope.body.start} ${top?.start}`);
    for (const group of byScope.values()) this.add(group);
  }

  private needsAllow(leaf: Import): boolean {
    return leaf.isDoubtful === true && isDenied(this.mender.crates.context.before, scopeOf(leaf), 'unused_imports');
  }

  private rewrite(twins: readonly Item[]): void {
    const { ledger, crates } = this.mender;
    const isRespelled = ({ path }: Import): boolean =>
      pathText(path.names) !== pathText(path.segments.map(({ name }) => name));
    const leavesIn = ({ tree }: Item): Import[] => (tree ? leavesOf(tree) : []);
    const statement = twins.find((each) => leavesIn(each).some(isRespelled)) ?? twins[0];
    if (!statement?.tree) return;
    const own = leavesIn(statement);
    const isGone = (leaf: Import): boolean =>
      twins.every((twin) =>
        leavesIn(twin)
          .slice(own.indexOf(leaf), own.indexOf(leaf) + 1)
          .every((each) => ledger.removed.has(each)),
      );
    const { file, tree, attributes } = statement;
    const source = crates.textOf(file);
    const isAllowed = attributes.some(({ text }) => text.includes('unused'));
    const doubtful = isAllowed ? [] : own.filter((leaf) => !isGone(leaf) && this.needsAllow(leaf));
    if (!own.some((leaf) => isGone(leaf) || isRespelled(leaf)) && doubtful.length === 0) return;
    this.rewritten.add(placeOf(statement));
    const trees = new TreeWriter(source, (leaf) => !isGone(leaf) && !doubtful.includes(leaf));
    const text = trees.write(tree);
    const shared = { attributes: attributes.map((each) => each.text), visibility: this.visibilityOf(own[0]) };
    const lines = linesOf([
      ...trees.evicted.map((leaf) => statementOf(leaf, shared)),
      ...doubtful.map((leaf) => statementOf(leaf, { ...shared, attributes: [...shared.attributes, ALLOW_UNUSED] })),
    ]);
    if (text !== undefined) {
      this.writer.replace(file, tree, text);
      this.writer.addImports(this.writer.after(statement), lines);
    } else if (lines.length > 0) {
      const margin = this.writer.marginAt(file, statement.start);
      this.writer.replace(file, statement, lines.join(margin === undefined ? ' ' : `\n${margin}`));
    } else {
      this.gone.add(placeOf(statement));
      const { start } = this.writer.extentOf(statement);
      const hasDocs = /^\/\/\/|^\/\*\*/m.test(source.slice(start, statement.start).replace(/^\s+/gm, ''));
      const isInDocs = this.writer.marginAt(file, statement.start)?.includes('/');
      this.writer.remove(file, { start: hasDocs && !isInDocs ? start : statement.start, end: statement.end });
    }
  }

  private visibilityOf(leaf: Import | undefined): string {
    return leaf?.visibility.reach
      ? visibilityText(leaf.visibility.reach, scopeOf(leaf))
      : (leaf?.visibility.text ?? '');
  }

  private add(leaves: readonly Import[]): void {
    const { writer } = this;
    const [first] = leaves;
    if (!first) return;
    const { scope, top } = first.path;
    const statements = uniqueBy(
      leaves.map((leaf) => {
        const attributes = [...cfgAttribute(leaf.path.conditions), ...(this.needsAllow(leaf) ? [ALLOW_UNUSED] : [])];
        return statementOf(leaf, { attributes, visibility: this.visibilityOf(leaf) });
      }),
      (each) => JSON.stringify(each),
    );
    if (top) {
      // Within the macro's own extent, so that it goes wherever the macro does.
      const margin = writer.marginAt(top.file, top.start) ?? '';
      const text = linesOf(statements)
        .map((line) => `\n${margin}${line}`)
        .join('');
      writer.replace(
        top.file,
        { start: top.end - 1, end: top.end },
        this.mender.crates.textOf(top.file).charAt(top.end - 1) + text,
      );
      return;
    }
    const existing = this.statementsOf(scope);
    const fresh = mergedAmong(statements).filter((each) => !this.merge(each, existing));
    const placed = fresh.map((statement) => ({ statement, slot: this.slotFor(statement, scope, existing) }));
    for (const group of groupBy(placed, ({ slot }) => `${slot.offset} ${slot.gap}`).values()) {
      const paragraphs = groupBy(group, ({ statement }) => rankOf(statement.prefix));
      const lines = [...paragraphs.values()].flatMap((each) => [
        '',
        ...linesOf(each.map(({ statement }) => statement)),
      ]);
      if (group[0]) writer.addImports(group[0].slot, lines.slice(1));
    }
  }

  /** In order among the imports of its rank, or else as a paragraph of its own, which rustfmt leaves in place. */
  private slotFor({ prefix, names, visibility }: Statement, scope: Scope, written: readonly Item[]): Slot {
    const { writer, mender } = this;
    const existing = written.filter((item) => !this.gone.has(placeOf(item)));
    if (existing.length === 0 && written[0]) return writer.before(written[0], true);
    const textOf = ({ file, tree }: Item): string => mender.crates.textOf(file).slice(tree?.start, tree?.end);
    const sortable = (text: string): string =>
      text
        .replace(/^self\b/, '0')
        .replace(/^super\b/, '1')
        .replace(/^crate\b/, '2')
        .replace(/::(?=[A-Z{])/g, '::~');
    const alike = existing.filter((item) => (item.visibility.text === '') === (visibility === ''));
    const peers = alike.filter((item) => rankOf(textOf(item)) === rankOf(prefix));
    const previous = peers.findLast(
      (item) => compareText(sortable(textOf(item)), sortable(treeText(prefix, names))) <= 0,
    );
    if (previous) return writer.after(previous);
    if (peers[0]) return writer.before(peers[0], true);
    const later = alike.find((item) => rankOf(textOf(item)) > rankOf(prefix));
    if (later) return { ...writer.before(later, true), gap: 'below' };
    const last = alike.at(-1) ?? existing.at(-1) ?? this.lastDeclaration(scope);
    return last ? { ...writer.after(last), gap: scope.declaration ? 'above' : undefined } : writer.atTopOf(scope);
  }

  /** The imports at the top of a scope, before its other code. */
  private statementsOf({ items, file }: Scope): Item[] {
    const own = items.filter((item) => item.file === file && !item.wrapper && item.tokens.length > 0);
    const first = own.findIndex(({ kind }) => kind === 'use');
    const end = own.findIndex(
      ({ kind, tokens }, i) =>
        i > first && kind !== 'use' && !(tokens.at(-1)?.text === ';' && /^(?:mod|crate)$/.test(kind)),
    );
    return first < 0 ? [] : own.slice(first, end < 0 ? undefined : end).filter(({ kind }) => kind === 'use');
  }

  /** The last of the `extern crate` and `mod name;` lines that open a module. */
  private lastDeclaration({ items, file }: Scope): Item | undefined {
    const own = items.filter((item) => item.file === file && item.tokens.length > 0);
    const end = own.findIndex(({ kind, tokens }) => !/^(?:mod|crate)$/.test(kind) || tokens.at(-1)?.text !== ';');
    return own.slice(0, end < 0 ? undefined : end).at(-1);
  }

  /** Into an untouched statement of one line that has the same prefix. */
  private merge({ attributes, visibility, prefix, names }: Statement, existing: readonly Item[]): boolean {
    if (attributes.length > 0 || names.includes('*') || prefix === '') return false;
    for (const item of existing) {
      const { tree, file } = item;
      if (
        !tree ||
        this.rewritten.has(placeOf(item)) ||
        item.attributes.length > 0 ||
        item.visibility.text !== visibility
      )
        continue;
      const text = this.mender.crates.textOf(file).slice(tree.start, tree.end);
      const rest = text.startsWith(`${prefix}::`) ? text.slice(prefix.length + 2) : '';
      if (!/^(?:\w+|\{[\w, ]+\})$/.test(rest)) continue;
      const merged = treeText(prefix, [...(rest.match(/\w[\w ]*/g) ?? []).map((each) => each.trim()), ...names]);
      if (merged.length + 10 > MAX_WIDTH) continue;
      this.writer.replace(file, tree, merged);
      this.rewritten.add(placeOf(item));
      return true;
    }
    return false;
  }
}

function statementOf(leaf: Import, shared: Pick<Statement, 'attributes' | 'visibility'>): Statement {
  const { names } = leaf.path;
  const depth = leaf.isGlob ? names.length : names.length - 1;
  return { ...shared, prefix: pathText(names.slice(0, depth)), names: [leafText(leaf, depth)] };
}

/** The standard library, then other crates, then this one. */
function rankOf(prefix: string): number {
  const head = prefix.replace(/^::/, '').split('::', 1)[0] ?? '';
  return STANDARD_CRATES.has(head) ? 0 : /^(?:crate|self|super)$/.test(head) ? 2 : 1;
}

function mergedAmong(statements: readonly Statement[]): Statement[] {
  const groups = groupBy(statements, ({ attributes, visibility, prefix, names }) =>
    JSON.stringify([attributes, visibility, prefix, prefix === '' || names.includes('*') ? names : []]),
  );
  return [...groups.values()]
    .flatMap((group) => (group[0] ? { ...group[0], names: group.flatMap(({ names }) => names) } : []))
    .sort(
      (a, b) =>
        rankOf(a.prefix) - rankOf(b.prefix) || compareText(treeText(a.prefix, a.names), treeText(b.prefix, b.names)),
    );
}

/** In rustfmt's order: `self`, then lower case, then types, then constants. */
function treeText(prefix: string, names: readonly string[]): string {
  const rank = (name: string): number => (name === 'self' ? 0 : /^[a-z_]/.test(name) ? 1 : /[a-z]/.test(name) ? 2 : 3);
  const sorted = names.toSorted((a, b) => rank(a) - rank(b) || compareText(a, b));
  const list = sorted.length === 1 ? sorted.join('') : `{${sorted.join(', ')}}`;
  return prefix === '' ? list : `${prefix}::${list}`;
}

function linesOf(statements: readonly Statement[]): string[] {
  return mergedAmong(statements).flatMap(({ attributes, visibility, prefix, names }) => {
    const line = `${visibility === '' ? '' : `${visibility} `}use ${treeText(prefix, names)};`;
    const [, opening, list] = (line.length > MAX_WIDTH && /^(.*\{)(.*)\};$/.exec(line)) || [];
    const filled = `${list},`.match(new RegExp(`\\S.{0,${MAX_WIDTH - 6}},(?= |$)`, 'g')) ?? [];
    return [...attributes, ...(opening ? [opening, ...filled.map((each) => `    ${each}`), '};'] : [line])];
  });
}
