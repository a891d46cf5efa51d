// What a script's own text says, whatever the project around it holds.
import type { Comment, Node } from 'oxc-parser';
import { append, getOrAdd } from '../../../model/collections.ts';
import { codeOf } from '../components/template.ts';
import { parse } from '../extract/parse.ts';
import { type Link, linksIn, type Mention } from './links.ts';
import { declaredBy, type Use, usesIn } from './uses.ts';

const SCRIPT = /(<script\b(?:"[^"]*"|'[^']*'|[^'">])*>)([\s\S]*?)<\/script\s*>/g;
const FRONTMATTER = /^(\s*---)([\s\S]*?)(?<=[\r\n])[ \t]*---/g;
const DOC_IMPORT =
  /(\bimport\(\s*['"]|@import\b[^'"]*\bfrom\s*['"]|^\/\s*<reference\s+path=['"])([^'"\n]+)['"](?:\s*\)\.([\w$]+))?/g;
const DOC_TYPE = /(@\w+\s*\{)((?:[^{}]|\{[^{}]*\})*)\}/g;

export function isComponent(path: string): boolean {
  return /\.(?:vue|svelte|astro)$/i.test(path);
}

export function isTypeScript(path: string): boolean {
  return /\.[cm]?tsx?$/i.test(path);
}

/** A move looks at most files twice, before and after, and moves come in runs. An idle server keeps no trees. */
const KEEP_MS = 60_000;
const recent = new Map<string, Syntax>();
let expiry: NodeJS.Timeout | undefined;

export function syntaxOf(path: string, text: string): Syntax {
  expiry = expiry?.refresh() ?? setTimeout(() => recent.clear(), KEEP_MS).unref();
  const known = recent.get(path);
  const syntax = known?.text === text ? known : new Syntax(path, text);
  recent.set(path, syntax);
  return syntax;
}

export class Syntax {
  readonly statements: readonly Node[];
  readonly comments: readonly Comment[];
  readonly links: readonly Link[];
  readonly mentions: readonly Mention[];
  readonly isBroken: boolean;
  /** The top-level statements that declare each name. */
  readonly declarations = new Map<string, Node[]>();
  private readonly usesByStatement = new Map<Node, Use[]>();
  private allUses?: Use[];

  constructor(
    private readonly path: string,
    readonly text: string,
  ) {
    const code = scriptsOf(path, text);
    const first = parse(code, {
      lang: /\.d\.[cm]?ts$/.test(path) ? 'dts' : /\.[cm]?ts$/.test(path) || isComponent(path) ? 'ts' : 'jsx',
    });
    const { program, comments, failed } =
      first.problems.length > 0 || path.endsWith('.tsx') ? bestOf(first, code) : first;
    const { links, mentions } = linksIn(program);
    this.statements = program.body;
    this.comments = comments;
    this.links = links;
    this.mentions = [...mentions, ...comments.flatMap(mentionsInComment)];
    this.isBroken = failed;
    for (const statement of this.statements)
      for (const name of new Set(declaredBy(statement))) append(this.declarations, name, statement);
  }

  get uses(): readonly Use[] {
    this.allUses ??= [
      ...this.statements.flatMap((each) => this.usesOf(each)),
      ...(isTypeScript(this.path) ? [] : this.comments.flatMap(usesInComment)),
    ];
    return this.allUses;
  }

  usesOf(statement: Node): Use[] {
    return getOrAdd(this.usesByStatement, statement, () => usesIn([statement]));
  }
}

function scriptsOf(path: string, text: string): string {
  if (!isComponent(path)) return text;
  const found = [...(path.endsWith('.astro') ? text.matchAll(FRONTMATTER) : []), ...text.matchAll(SCRIPT)];
  const code = found.filter(([, opening = '']) => !/type=["'][^"']*json/.test(opening));
  return codeOf(
    text,
    code.map(({ index, 1: opening = '', 2: name = '' }) => ({ name, start: index + opening.length })),
  );
}

function bestOf(first: ReturnType<typeof parse>, code: string): ReturnType<typeof parse> {
  const second = parse(code, { lang: 'tsx' });
  return second.failed && !first.failed ? first : second;
}

function mentionsInComment({ value: text, start }: Comment): Mention[] {
  return [...text.matchAll(DOC_IMPORT)].map(({ index, 1: opening = '', 2: value = '', 3: member }) => {
    const at = start + 2 + index + opening.length;
    const listed = /\{([^}]*)\}/
      .exec(opening)?.[1]
      ?.split(',')
      .flatMap((each) => /[\w$]+/.exec(each)?.[0] ?? []);
    const members = opening.startsWith('@import') ? listed : member ? [member] : [];
    return { specifier: { value, start: at, end: at + value.length }, members, isEager: false };
  });
}

function usesInComment({ value, start }: Comment): Use[] {
  return [...(value.startsWith('*') ? value.matchAll(DOC_TYPE) : [])].flatMap(
    ({ index, 1: opening = '', 2: type = '' }) =>
      [...type.matchAll(/(?<![\w$.'"/-])[A-Za-z_$][\w$]*(?![\w$]*\??:)/g)].map(({ index: offset, 0: name }) => {
        const at = start + 2 + index + opening.length + offset;
        return {
          name,
          start: at,
          end: at + name.length,
          isType: true,
          isWrite: false,
          isShorthand: false,
          isDeferred: true,
          isInCall: false,
        };
      }),
  );
}
