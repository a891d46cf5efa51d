// Tells the calls that only wrap a function, such as `const f = memoize(() => …)`, from those that may run it at once.
import type { Node } from 'oxc-parser';
import type { Stretch } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import { nameOf } from './links.ts';
import type { Module } from './module.ts';
import { childrenOf, FUNCTION, walk } from './uses.ts';

/** From React, Vue and the utility libraries, whose code cannot be read here. */
const KNOWN_WRAPPER =
  /^(?:\w+\.)?(?:memo|forwardRef|lazy|defineComponent|defineAsyncComponent|computed|memoize|debounce|throttle|once|curry)$/;
/** These look at a value, and neither call it nor pass it on. */
const INSPECTS = /^(?:UnaryExpression|BinaryExpression|SwitchStatement|TemplateLiteral)$/;
const MAX_RE_EXPORTS = 8;

type Open = (path: string) => Module;

/** The arguments that do not run until the constant that wraps them is called. */
export function wrappedIn(module: Module, open: Open): Stretch[] {
  return module.statements.flatMap(declaratorsOf).flatMap((declarator) => {
    const call = withoutCasts(childrenOf(declarator, 'init')[0]);
    const callee = call?.type === 'CallExpression' ? nameOf(call.callee) : undefined;
    if (call?.type !== 'CallExpression' || callee === undefined) return [];
    const wrapper = definitionOf(module, callee, open);
    return call.arguments.filter((argument, position) => {
      const { type = '' } = withoutCasts(argument) ?? {};
      if (!FUNCTION.test(type) && type !== 'Identifier') return false;
      return wrapper === 'external' ? KNOWN_WRAPPER.test(callee) : wrapper && onlyWraps(wrapper, position);
    });
  });
}

function declaratorsOf(statement: Node): Node[] {
  return childrenOf(childrenOf(statement, 'declaration')[0] ?? statement, 'declarations');
}

function withoutCasts(node: Node | undefined): Node | undefined {
  const isCast = node && /^(?:TS(?:As|Satisfies|NonNull)|Parenthesized)Expression$/.test(node.type);
  return isCast ? withoutCasts(childrenOf(node, 'expression')[0]) : node;
}

/** The function that `name` or `namespace.name` means in a module. */
function definitionOf(module: Module, dotted: string, open: Open, depth = 0): Node | 'external' | undefined {
  const [name = '', ...members] = dotted.split('.');
  const imported = module.importOf(name);
  if (!imported) return members.length === 0 ? functionNamed(module, name) : undefined;
  const path = module.targetOf(imported.link);
  if (path === undefined) return 'external';
  const [exported = '', ...rest] = imported.entry.given === '*' ? members : [imported.entry.given, ...members];
  return rest.length === 0 ? exportOf(open(path), exported, open, depth + 1) : undefined;
}

function exportOf(module: Module, name: string, open: Open, depth: number): Node | 'external' | undefined {
  if (depth > MAX_RE_EXPORTS) return undefined;
  const local = module.exports().get(name);
  if (local !== undefined) return definitionOf(module, local, open, depth);
  for (const link of module.links.filter(({ kind }) => kind === 'export')) {
    const entry = link.entries.find(({ taken }) => taken === name || (taken === '*' && !module.exports().has(name)));
    const path = entry && module.targetOf(link);
    const found = path && exportOf(open(path), entry.taken === '*' ? name : entry.given, open, depth + 1);
    if (found) return found;
  }
  return undefined;
}

function functionNamed(module: Module, name: string): Node | undefined {
  const values = module.declarationsOf(name).map((statement) => {
    const declarator = declaratorsOf(statement).find((each) => nameOf(childrenOf(each, 'id')[0]) === name);
    return withoutCasts(
      declarator ? childrenOf(declarator, 'init')[0] : (childrenOf(statement, 'declaration')[0] ?? statement),
    );
  });
  return values.find((value) => value && FUNCTION.test(value.type));
}

/** Whether the function calls or passes on that parameter only within the functions that it returns. */
function onlyWraps(wrapper: Node, position: number): boolean {
  const parameters = childrenOf(wrapper, 'params').filter((each) => nameOf(each) !== 'this');
  const parameter = parameters[position];
  if (parameter?.type !== 'Identifier') return false;
  const returned: Node[] = [];
  const mentions: Node[] = [];
  walk(wrapper, (node, ancestors) => {
    const isOnlyRead =
      INSPECTS.test(ancestors.at(-1)?.type ?? '') && ancestors.at(-2)?.type !== 'TaggedTemplateExpression';
    if (
      node !== parameter &&
      !isOnlyRead &&
      node.type === 'Identifier' &&
      [parameter.name, 'arguments'].includes(node.name)
    )
      mentions.push(node);
    const isOwn = ancestors.findLast(({ type }) => FUNCTION.test(type)) === wrapper;
    const result = node === wrapper ? 'body' : node.type === 'ReturnStatement' && isOwn ? 'argument' : '';
    const value = withoutCasts(childrenOf(node, result)[0]);
    if (value && FUNCTION.test(value.type)) returned.push(value);
  });
  return mentions.every(({ start }) => returned.some((each) => holds(each, start)));
}
