// Reads a `use` tree, and writes it again with some leaves changed or gone and the rest as they were.
import { spanOf, split, type Token } from '../extract/tokens.ts';
import { isName } from './headers.ts';
import { GLOBAL, type Import, pathText, type Segment, type UseTree } from './model.ts';

export function segmentOf({ text, start, end }: Token): Segment {
  return { name: text, start, end };
}

export function readUseTree(tokens: readonly Token[]): UseTree {
  const as = tokens.findIndex(({ text }) => text === 'as');
  const path = as < 0 ? tokens : tokens.slice(0, as);
  const segments = path.filter((token, i) => isName(token) || (i === 0 && token.text === GLOBAL)).map(segmentOf);
  const last = path.at(-1);
  const tree = { ...spanOf(tokens), segments, isGlob: last?.text === '*', alias: tokens[as < 0 ? -1 : as + 1]?.text };
  if (last?.text !== '{') return tree;
  return { ...tree, list: { start: last.start, end: last.end, children: split(last.children).map(readUseTree) } };
}

export function leavesOf(tree: UseTree): Import[] {
  return tree.list?.children.flatMap(leavesOf) ?? (tree.leaf ? [tree.leaf] : []);
}

/** A leaf as it is written below a prefix of `depth` segments. */
export function leafText({ path, name, isGlob }: Import, depth = 0): string {
  const names = path.names.slice(depth);
  if (isGlob) return pathText([...names, '*']);
  return `${names.length > 0 ? pathText(names) : 'self'}${name === path.names.at(-1) ? '' : ` as ${name}`}`;
}

function startsWith(names: readonly string[], prefix: readonly string[]): boolean {
  return prefix.every((name, i) => names[i] === name);
}

export class TreeWriter {
  /** Leaves whose new path has no place in the tree. */
  readonly evicted: Import[] = [];

  constructor(
    private readonly source: string,
    private readonly stays: (leaf: Import) => boolean,
  ) {}

  /** Undefined if nothing is left of it. */
  write(tree: UseTree, outer: readonly string[] = []): string | undefined {
    const { leaf, list } = tree;
    const original = this.source.slice(tree.start, tree.end);
    if (!list) return leaf ? this.writeLeaf(tree, leaf, outer) : original;
    const prefix = this.prefixOf(tree, outer);
    const texts = list.children.map((child) => this.write(child, prefix));
    const kept = texts.filter((text) => text !== undefined);
    const own = pathText(prefix.slice(outer.length));
    const head = prefix.length > outer.length ? `${own}::` : '';
    const [only] = kept;
    if (only === undefined) return list.children.length === 0 ? original : undefined;
    if (kept.length === 1 && texts.length > 1)
      return /^self(?: as |$)/.test(only) && own ? own + only.slice('self'.length) : head + only;
    return head + this.writeList(list, texts);
  }

  private writeLeaf(tree: UseTree, leaf: Import, outer: readonly string[]): string | undefined {
    if (!this.stays(leaf)) return undefined;
    if (startsWith(leaf.path.names, outer)) {
      const text = leafText(leaf, outer.length);
      const original = this.source.slice(tree.start, tree.end);
      const bare = (each: string): string => each.replace(/\s+/g, '');
      return bare(text) === bare(original) ? original : text;
    }
    this.evicted.push(leaf);
    return undefined;
  }

  /** The list's own path, unless all its leaves have left it, as when their module is renamed. */
  private prefixOf(tree: UseTree, outer: readonly string[]): string[] {
    const written = [...outer, ...tree.segments.map(({ name }) => name)];
    const leaves = leavesOf(tree).filter(this.stays);
    const [first] = leaves;
    if (!first || leaves.some(({ path }) => startsWith(path.names, written))) return written;
    const { names, segments } = first.path;
    const tail = segments.filter(({ start }) => start > (tree.list?.start ?? 0)).length;
    const prefix = names.slice(0, Math.max(0, names.length - tail));
    return startsWith(prefix, outer) && prefix.length > 0 ? prefix : written;
  }

  private writeList(list: NonNullable<UseTree['list']>, texts: readonly (string | undefined)[]): string {
    const { source } = this;
    const { children } = list;
    const gapBefore = (i: number): string =>
      source.slice(children[i - 1]?.end ?? list.start + 1, children[i]?.start).replace(/^\s*,/, '');
    const entries: string[] = [];
    // The line break before a leaf that goes is kept for the next one.
    let pending: string | undefined;
    for (const [i, text] of texts.entries()) {
      const gap = gapBefore(i);
      if (text === undefined) {
        if (i === 0 || gap.includes('\n')) pending ??= gap;
        continue;
      }
      entries.push((gap.includes('\n') && !pending?.trim() ? gap : (pending ?? gap)) + text);
      pending = undefined;
    }
    return `{${entries.join(',')}${source.slice(children.at(-1)?.end, list.end)}`;
  }
}
