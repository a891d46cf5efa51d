// An unexported field or method belongs to its package. This finds the code that a split would cut off from one.
// It reads the syntax, since a site that the linker could not prove must block the move too.
import { groupBy } from '../../../model/collections.ts';
import { refusal } from '../../../model/edit-plan.ts';
import { descendantsOf, nodesAt } from '../../moving/syntax.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { isExported } from '../encoding.ts';
import { membersOf } from '../extract/members.ts';
import { isSamePackage, type Package } from './layout.ts';
import type { Relocation } from './relocation.ts';
import type { Source } from './source.ts';

interface Found {
  source: Source;
  node: SyntaxNode;
  home: Package;
}

const WRAPS = /^(pointer_type|parenthesized_type|generic_type)$/;
const MAX_ALIASES = 20;

export function checkMembers(relocation: Relocation, origin: Package): void {
  const all = relocation.before.filesOf(origin).flatMap((path) => {
    const source = relocation.sourceOf(path);
    const nodes = [...descendantsOf(source.nodes)].filter(({ type }) =>
      /^(field_identifier|struct_type|keyed_element|composite_literal)$/.test(type),
    );
    return nodes.map((node): Found => ({ source, node, home: relocation.packageAt(path, node.start) }));
  });
  const declared = groupBy(
    all.flatMap((found) => declaredBy(found.node).map((node) => ({ ...found, node }))),
    ({ node }) => node.text,
  );
  for (const found of all) {
    checkUse(relocation, found, declared);
    if (found.node.type === 'composite_literal') checkLiteral(relocation, origin, found);
  }
  for (const namesakes of declared.values()) checkInterfaces(namesakes);
  checkStructs(all.filter(({ node }) => node.type === 'struct_type' && declaredBy(node).length > 0));
}

function blocked({ source, node }: Found, what: string): Error {
  return refusal('not_exported', `${source.placeOf(node.start)} ${what}`, {
    file_path: source.path,
    line: source.lines.lineAt(node.start),
  });
}

function fieldsOf(struct: SyntaxNode): SyntaxNode[] {
  return membersOf(struct).flatMap((field) => {
    const type = field.get('type');
    const base = type?.type === 'generic_type' ? type.get('type') : type;
    return field.get('name') ? field.all('name') : (base?.get('name') ?? base ?? []);
  });
}

/** The unexported members that a struct, or a method's name, declares. */
function declaredBy(node: SyntaxNode): SyntaxNode[] {
  const isMethod = node.field === 'name' && /^method_/.test(node.parent?.type ?? '');
  const names = node.type === 'struct_type' ? fieldsOf(node) : isMethod ? [node] : [];
  return names.filter(({ text }) => !isExported(text));
}

function checkUse(relocation: Relocation, found: Found, declared: Map<string, Found[]>): void {
  const { source, node, home } = found;
  const name = node.type === 'keyed_element' ? node.get('key') : node.field === 'field' ? node : undefined;
  const namesakes = declared.get(name?.text ?? '') ?? [];
  const apart = namesakes.find((each) => !isSamePackage(each.home, home));
  if (!name || !apart) return;
  const site = relocation.context.links.sitesIn(source.path).find(({ start }) => start === name.start);
  const isSettled = site?.target ? isSamePackage(relocation.homeOf(site.target), home) : site?.status !== 'unproven';
  // Only the fields of an anonymous struct are bound to no symbol, and one inside a function cannot be named from afar.
  const mayBeAnonymous =
    !site?.target && namesakes.some((each) => !isSamePackage(each.home, home) && isOfAnonymous(each.node));
  if (isSettled && !mayBeAnonymous) return;
  const verb = site?.target ? 'uses' : 'may use';
  const owner = site?.target ? site.target.id : apart.source.placeOf(apart.node.start);
  throw blocked(
    found,
    `${verb} the unexported \`${name.text}\` (${owner}), which would be in another package. Export it with rename_symbol first.`,
  );
}

function isOfAnonymous(field: SyntaxNode): boolean {
  const struct = field.parent?.parent?.parent;
  if (struct?.type !== 'struct_type' || struct.parent?.type === 'type_spec') return false;
  for (let outer = struct.parent; outer; outer = outer.parent) if (outer.type === 'block') return false;
  return true;
}

/** A type in another package cannot have an interface's unexported method. */
function checkInterfaces(namesakes: readonly Found[]): void {
  const required = namesakes.filter(({ node }) => node.parent?.type === 'method_elem');
  for (const { home, source, node } of required) {
    const apart = namesakes.find(
      (each) => /^method_/.test(each.node.parent?.type ?? '') && !isSamePackage(each.home, home),
    );
    if (apart)
      throw blocked(
        apart,
        `has the unexported method \`${node.text}\`, which the interface at ${source.placeOf(node.start)} would ask for from another package.`,
      );
  }
}

/** Structs with the same fields convert to each other, but only within one package if a field is unexported. */
function checkStructs(structs: readonly Found[]): void {
  const shapes = groupBy(structs, ({ node }) =>
    membersOf(node)
      .map(({ text }) => text.replace(/`.*`|\s/g, ''))
      .join(),
  );
  for (const alike of shapes.values()) {
    const shared = alike.find(
      ({ source, node }) => !nodesAt(source.nodes, node.start).some(({ type }) => type === 'block'),
    );
    const apart = shared && alike.find(({ home }) => !isSamePackage(home, shared.home));
    if (shared && apart && [shared, apart].some(({ node }) => isMentionedAcross(node)))
      throw blocked(
        apart,
        `has a struct with the same unexported fields as ${shared.source.placeOf(shared.node.start)}, and the two would no longer convert to each other.`,
      );
  }
}

/** An unexported type that was used across the split has blocked the move already. */
function isMentionedAcross(struct: SyntaxNode): boolean {
  return struct.parent?.type !== 'type_spec' || isExported(struct.parent.get('name')?.text ?? '');
}

/** A literal with no keys fills every field, the unexported ones too. */
function checkLiteral(relocation: Relocation, origin: Package, found: Found): void {
  const underlying = (written: SyntaxNode | undefined, from: Package): Omit<Found, 'source'> | undefined => {
    let [node, home] = [written, from];
    for (let steps = 0; node && steps < MAX_ALIASES; steps++) {
      if (node.type === 'type_identifier') {
        const [type] = relocation.scopeOf(origin).get(node.text) ?? [];
        node = type && nodesAt(relocation.sourceOf(type.path).nodes, type.nameStart).at(-2)?.get('type');
        home = type ? relocation.homeOf(type) : home;
      } else if (WRAPS.test(node.type)) node = node.firstNamed;
      else return { node, home };
    }
    return undefined;
  };
  const check = (body: SyntaxNode | undefined, written: SyntaxNode | undefined, from: Package): void => {
    const type = body?.type === 'literal_value' ? underlying(written, from) : undefined;
    if (!body || !type) return;
    const { node, home } = type;
    // The parser is not given rows of constants, so the text has to tell.
    const isPositional = !body.ofType('keyed_element') && /^\{\s*[^\s}]/.test(body.text);
    const [hidden] = isSamePackage(home, found.home) ? [] : declaredBy(node);
    if (hidden && isPositional)
      throw blocked(
        { ...found, node: body },
        `fills the unexported field \`${hidden.text}\` of a struct that would be in another package.`,
      );
    const element = node.get('element') ?? node.get('value');
    const row = underlying(element, home);
    if (
      row &&
      !isSamePackage(row.home, found.home) &&
      declaredBy(row.node).length > 0 &&
      /^\{[^{}]*\{\s*(?:[-\d"'`]|true\b|false\b|nil\b)/.test(body.text)
    )
      throw blocked(
        { ...found, node: body },
        'fills the unexported fields of a struct that would be in another package.',
      );
    for (const each of body.children) {
      check(each.get('key')?.children[0], node.get('key'), home);
      check((each.get('value') ?? each).children[0], element, home);
    }
  };
  check(found.node.get('body'), found.node.get('type'), found.home);
}
