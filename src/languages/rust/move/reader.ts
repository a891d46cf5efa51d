// Reads the items of a file into scopes.
import { inside, split, type Token } from '../extract/tokens.ts';
import { conditionsIn, hiddenCondition } from './conditions.ts';
import {
  afterGenerics,
  attributeAt,
  type Header,
  headerAt,
  macroCallAt,
  splitFields,
  visibilityAt,
} from './headers.ts';
import {
  type Attribute,
  GLOBAL,
  type Import,
  type Item,
  type ItemKind,
  newItem,
  newScope,
  type Scope,
  type Segment,
  type UseTree,
} from './model.ts';
import { type Frame, Scanner } from './scanner.ts';
import { readUseTree, segmentOf } from './use-trees.ts';

const ITEM_WORD = /^(?:use|mod|fn|struct|enum|union|trait|type|const|static|extern|macro_rules)$/;
/** These declare just what they are given, whatever the configuration. */
const PLAIN_WRAPPER = /^(?:thread_local|lazy_static|bitflags|pin_project)$/;

export class Reader {
  private readonly scanner: Scanner;

  /** `enter` is given each `mod`, and returns the scope of an inline one. */
  constructor(
    private readonly source: string,
    private readonly enter: (module: Item, body: Token | undefined) => Scope | undefined,
  ) {
    this.scanner = new Scanner(source, (group, frame) => this.readBlock(group, frame));
  }

  readModule(tokens: readonly Token[], scope: Scope, medium: Frame['medium'] = 'code'): void {
    const frame = { file: scope.file, scope, conditions: [], holder: undefined, top: undefined, medium };
    this.readItems(tokens, frame, scope.body.start);
  }

  private readBlock(group: Token, frame: Frame): void {
    const { children } = group;
    const isBranch = frame.wrapper?.name === 'cfg_if';
    let { scope } = frame;
    if (!isBranch && children.some(({ text }) => ITEM_WORD.test(text))) {
      scope = newScope(scope.crate, scope, frame.file, inside(group));
      if (!frame.macro) scope.crate.blocks.push(scope);
    }
    const branch = isBranch ? [hiddenCondition(`${frame.file}:${group.start} cfg_if`)] : [];
    const conditions = [...frame.conditions, ...branch];
    const wrapper = isBranch ? frame.wrapper : undefined;
    this.readItems(children, { ...frame, scope, conditions, wrapper, isBraced: true }, group.start + 1);
  }

  private readItems(tokens: readonly Token[], frame: Frame, start: number, owner?: Item): void {
    const { source, scanner } = this;
    for (let i = 0; i < tokens.length; ) {
      const first = i;
      const attributes: Attribute[] = [];
      let found = attributeAt(source, tokens, i);
      if (found?.isInner) {
        if (frame.scope.declaration && !frame.holder) frame.scope.attributes.push(found.attribute);
        scanner.scanAttribute(found.attribute, frame);
        i += found.length;
        continue;
      }
      for (; found; found = attributeAt(source, tokens, i)) {
        attributes.push(found.attribute);
        i += found.length;
      }
      const isAmongItems = !owner && (!frame.holder || frame.holder === frame.wrapper) && frame.medium === 'code';
      const header = headerAt(source, tokens, i) ?? (isAmongItems ? macroCallAt(source, tokens, i) : undefined);
      if (header) {
        const item = this.declare(header, tokens, attributes, frame, owner);
        item.gapStart = tokens[first - 1]?.end ?? start;
        this.readItem(item, tokens.slice(header.rest, header.end), frame);
        i = header.end;
      } else {
        while (i < tokens.length && !/^[;{]$/.test(tokens[i++]?.text ?? ''));
        scanner.scan(tokens.slice(first, i), frame);
      }
    }
  }

  private declare(header: Header, all: readonly Token[], attributes: Attribute[], frame: Frame, owner?: Item): Item {
    const { kind, name, visibility } = header;
    const tokens = all.slice(header.first, header.end);
    const start = attributes[0]?.start ?? visibility.start;
    const item: Item = {
      ...newItem(kind, name?.text ?? '', frame.scope),
      ...{ file: frame.file, start, order: start, end: tokens.at(-1)?.end ?? start, nameStart: name?.start ?? start },
      ...{ attributes, visibility, tokens, owner, wrapper: frame.wrapper },
      conditions: [...frame.conditions, ...conditionsIn(attributes)],
    };
    // Unless a block made a scope for it, it only looks like an item.
    if (owner || !frame.holder || frame.holder === frame.wrapper || !frame.scope.declaration)
      (owner?.members ?? frame.scope.items).push(item);
    if (!frame.macro) frame.scope.crate.items.push(item);
    return item;
  }

  private readItem(item: Item, rest: readonly Token[], outer: Frame): void {
    const { scanner } = this;
    const top = outer.top && outer.top !== outer.wrapper ? outer.top : item;
    const frame = { ...outer, holder: item, top, conditions: item.conditions, wrapper: undefined, isBraced: false };
    for (const attribute of item.attributes) scanner.scanAttribute(attribute, frame);
    const body = rest.at(-1)?.text === '{' ? rest.at(-1) : undefined;
    const head = body ? rest.slice(0, -1) : rest;
    switch (item.kind) {
      case 'use':
      case 'crate':
        this.readImports(item, split(rest, [';'])[0] ?? [], frame);
        break;
      case 'mod':
        this.readChild(item, body, frame);
        break;
      case 'macro':
        this.readMacro(item, rest[0]?.children ?? [], frame);
        break;
      case 'call':
      case 'foreign':
        this.readWrapper(item, rest[0], frame);
        break;
      case 'impl':
      case 'trait':
        scanner.scan(head, frame);
        if (body) this.readItems(body.children, frame, body.start + 1, item);
        break;
      case 'struct':
      case 'union':
      case 'enum':
        this.readData(item, rest, body ?? rest[afterGenerics(rest, 0)], frame);
        break;
      default:
        scanner.scan(rest, frame);
    }
  }

  private readChild(item: Item, body: Token | undefined, frame: Frame): void {
    if (frame.macro) {
      if (body) this.readBlock(body, frame);
      return;
    }
    const inner = this.enter(item, body);
    if (inner && body) this.readModule(body.children, inner, frame.medium);
  }

  private readWrapper(item: Item, group: Token | undefined, frame: Frame): void {
    if (!group) return;
    const isCall = item.kind === 'call';
    const name = item.tokens.slice(0, item.tokens.indexOf(group));
    if (isCall) this.scanner.scanMacroName(name, group, frame);
    const hidden = isCall && !PLAIN_WRAPPER.test(item.name) && item.name !== 'cfg_if';
    const conditions = [...frame.conditions, ...(hidden ? [hiddenCondition(item.name)] : [])];
    this.readItems(group.children, { ...frame, conditions, wrapper: item }, group.start + 1);
  }

  private readMacro(item: Item, rules: readonly Token[], frame: Frame): void {
    item.template = { paths: [], members: [] };
    // A macro that another defines is looked at only as a part of that one.
    const inner: Frame = { ...frame, macro: frame.macro ?? item, medium: 'loose' };
    for (const [i, body] of rules.entries()) if (rules[i - 1]?.text === '=>') this.readBlock(body, inner);
  }

  private readData(item: Item, rest: readonly Token[], list: Token | undefined, frame: Frame): void {
    const { source, scanner } = this;
    scanner.scan(
      rest.filter((token) => token !== list),
      frame,
    );
    // `bitflags!` has constants where the fields would be.
    if (list?.children.some(({ text }) => text === ';')) {
      scanner.scan(list.children, frame);
      return;
    }
    const isEnum = item.kind === 'enum';
    const kind: ItemKind = isEnum ? 'variant' : 'field';
    const runs = isEnum ? split(list?.children ?? []) : splitFields(list?.children ?? []);
    for (const [position, run] of runs.entries()) {
      const attributes: Attribute[] = [];
      for (let found = attributeAt(source, run, 0); found; found = attributeAt(source, run, 2 * attributes.length))
        attributes.push(found.attribute);
      const [visibility, first] = visibilityAt(source, run, 2 * attributes.length);
      const name = list?.text === '{' ? run[first] : undefined;
      const header = { kind, name, visibility, first, rest: first, end: run.length };
      const member = this.declare(header, run, attributes, frame, item);
      member.name ||= String(position);
      const inner = { ...frame, holder: member, conditions: member.conditions };
      for (const attribute of attributes) scanner.scanAttribute(attribute, inner);
      scanner.scan(run.slice(name ? first + 1 : first), inner);
    }
  }

  private readImports(statement: Item, tokens: readonly Token[], frame: Frame): void {
    const declare = (tree: UseTree, outer: readonly Segment[]): void => {
      const isSelf = outer.length > 0 && tree.segments.length === 1 && tree.segments[0]?.name === 'self';
      const segments = isSelf ? [...outer] : [...outer, ...tree.segments];
      for (const child of tree.list?.children ?? []) declare(child, segments);
      const last = segments.at(-1);
      if (tree.list || !last) return;
      const path = this.scanner.record(segments, tree.isGlob || isSelf ? 'qualifier' : 'any', frame);
      const { isGlob, alias = last.name } = tree;
      const leaf: Import = { name: isGlob ? '*' : alias, isGlob, isSelf, path, statement, visibility };
      path.leaf = tree.leaf = leaf;
      frame.scope.imports.push(leaf);
    };
    const { visibility } = statement;
    const [first] = tokens;
    if (!first) return;
    const tree = readUseTree(tokens);
    if (statement.kind === 'use') statement.tree = tree;
    declare(tree, statement.kind === 'crate' ? [{ ...segmentOf(first), name: GLOBAL }] : []);
  }
}
