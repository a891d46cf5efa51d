// Includes, macros, and the names that conditions test.
import { at } from '../../../model/collections.ts';
import { type Expr, Meaning, UNKNOWN } from '../../../model/expression.ts';
import { Flag, ReferenceFlag } from '../../../model/facts.ts';
import { baseName, extensionOf } from '../../../model/paths.ts';
import { wordSet } from '../../../model/text.ts';
import { leadingCommentStart } from '../../leading-comment.ts';
import { type Directive, isInclude, type Token } from '../mask/tokens.ts';
import { markKeywords } from '../mask/words.ts';
import { CERTAIN_INCLUDES, INCLUDES, isSourceExtension, Own, SharedName, Wanted } from '../terms.ts';
import type { Extraction } from './extraction.ts';
import { readLoose } from './loose-words.ts';

const TESTS_NAMES = wordSet('if ifdef ifndef elif elifdef elifndef include');

interface Macro {
  index: number;
  /** Undefined for an object-like macro. */
  parameters: string[] | undefined;
  body: Token[];
}

export function readDirectives(x: Extraction): void {
  const includes = new Set<string>();
  const certain = new Set<string>();
  const macros: Macro[] = [];
  for (const directive of x.prepared.directives) {
    const [keyword, operand] = directive.tokens;
    if (!keyword || !operand) continue;
    if (isInclude(directive) && operand.kind === 'string') {
      const specifier = readInclude(x, operand);
      includes.add(specifier);
      if (!x.prepared.branches.at(directive.start)) certain.add(specifier);
    } else if (keyword.text === 'define' && operand.kind === 'word')
      macros.push(...declareMacro(x, directive, operand));
    else if (keyword.text === 'undef') readUndefine(x, directive, operand);
    else if (TESTS_NAMES.has(keyword.text)) readCondition(x, directive);
  }
  if (includes.size > 0) x.facts.attributes[INCLUDES] = [...includes].join('\n');
  if (certain.size < includes.size) x.facts.attributes[CERTAIN_INCLUDES] = [...certain].join('\n');
  for (const macro of macros) readBody(x, macro);
}

function readInclude(x: Extraction, { start, end }: Token): string {
  const path = x.facts.source.slice(start + 1, end - 1);
  const specifier = `${x.facts.source[start]}${path.replaceAll('\\', '/')}`;
  x.site(path, start + 1, 'import', x.expr.module(specifier));
  if (isSourceExtension(extensionOf(path))) {
    x.facts.hidden('#include', 0, { meaning: 0, sharedAs: SharedName.includerOf(baseName(specifier.slice(1))) });
  }
  return specifier;
}

function readCondition(x: Extraction, { tokens }: Directive): void {
  for (let position = 1; position < tokens.length; position++) {
    const { kind, text, start } = at(tokens, position);
    if (kind !== 'word' || text === 'defined') continue;
    // The operand of `__has_include` and its like is not a macro.
    if (text.startsWith('__has_')) while (position < tokens.length && tokens[position]?.text !== ')') position++;
    else x.use(text, start, tokens[position + 1]?.text === '(' ? 'call' : 'read', x.expr.name(text, Wanted.macro));
  }
}

function readUndefine(x: Extraction, { start }: Directive, name: Token): void {
  x.useName(name.text, name.start, 'read', Wanted.macro);
  const latest = x.macros.latest(name.text);
  // Files that include this one never see it.
  if (latest?.index !== undefined && x.prepared.branches.isImpliedBy(start, latest.start)) {
    x.facts.declaration(latest.index).sharedAs = undefined;
  }
  x.macros.add(name.text, { start, index: undefined, isFunctionLike: false });
}

function declareMacro(x: Extraction, { tokens, start, end }: Directive, name: Token): Macro[] {
  const { facts, prepared } = x;
  const isFunctionLike = tokens[2]?.text === '(' && tokens[2].start === name.end;
  const bodyAt = isFunctionLike ? tokens.findIndex(({ text }) => text === ')') + 1 || tokens.length : 2;
  const body = tokens.slice(bodyAt);
  // `#define name name` only announces that something else has this name.
  if (!isFunctionLike && body.length === 1 && body[0]?.text === name.text) {
    for (const token of [name, ...body]) x.use(name.text, token.start, 'read', x.expr.name(name.text, Wanted.any));
    return [];
  }
  const branch = prepared.branches.at(start);
  const index = facts.declare({
    name: name.text,
    kind: 'Macro',
    parent: 0,
    flags:
      (x.isHeader ? Flag.Exported : 0) |
      (branch ? Own.Conditional : 0) |
      (body.length < 5 && body.some(({ text }) => text.includes(name.text)) ? Own.Renaming : 0) |
      (branch?.unlessDefined === name.text ? Own.Default : 0),
    meaning: isFunctionLike ? Meaning.Macro : Meaning.Macro | Wanted.any,
    start,
    end,
    nameStart: name.start,
    docStart: leadingCommentStart(facts.source, prepared.comments, start),
    signature: facts.signature(start, body.length > 8 ? at(tokens, bodyAt - 1).end : end).replaceAll(' \\ ', ' '),
    sharedAs: x.isHeader ? name.text : undefined,
  });
  x.macros.add(name.text, { start, index, isFunctionLike });
  const parameters = tokens.slice(3, bodyAt).flatMap(({ kind, text }) => (kind === 'word' ? text : []));
  return body.length === 0 ? [] : [{ index, parameters: isFunctionLike ? parameters : undefined, body }];
}

function readBody(x: Extraction, { index, parameters, body }: Macro): void {
  const declaration = x.facts.declaration(index);
  if (body.length === 1 && body[0]?.kind === 'number' && !parameters) return;
  markKeywords(body, x.isCpp);
  const count = x.locals.count;
  for (const name of parameters ?? []) x.locals.add(name, { value: UNKNOWN, start: 0 });
  x.macros.defining = declaration.name;
  const [first] = body;
  // `#define open_file p_open` makes each call of the macro a call of that function.
  const value =
    first?.kind === 'word' && body.length === 1
      ? x.useName(first.text, first.start, 'read', Wanted.callee, ReferenceFlag.CallIfFunction)
      : readLoose(x, body, 0, body.length, parameters);
  x.macros.defining = undefined;
  x.locals.truncate(count);
  if (parameters) declaration.type = macroType(x, parameters, body, value);
  else if (value !== UNKNOWN) declaration.type = value;
  declareOpenedNamespace(x, body);
}

/** Its label has a `w` for each parameter that is used only as a word: pasted, quoted or taken as a member. */
function macroType(x: Extraction, parameters: readonly string[], body: readonly Token[], result: Expr): Expr {
  const isWord = (position: number): boolean =>
    /^(?:##?|\.|->|::|struct|union|enum|goto)$/.test(body[position - 1]?.text ?? '') ||
    body[position + 1]?.text === '##';
  const label = parameters.map((name) => {
    const uses = body.flatMap(({ text }, position) => (text === name ? isWord(position) : []));
    return uses.length > 0 && uses.every(Boolean) ? 'w' : '-';
  });
  return x.expr.named(label.join(''), x.expr.function({ result, parameters: [], variadic: true }));
}

/** What follows `LIB_BEGIN_NAMESPACE` is extracted as if it were outside that namespace. */
function declareOpenedNamespace(x: Extraction, body: readonly Token[]): void {
  const [keyword, name, brace] = body;
  if (keyword?.text !== 'namespace' || name?.kind !== 'word' || brace?.text !== '{') return;
  if (body.some(({ text }) => text === '}')) return;
  x.facts.hidden(name.text, 0, {
    kind: 'Module',
    flags: Own.Generated,
    meaning: Meaning.Namespace,
    qualifier: name.text,
    sharedAs: name.text,
  });
}
