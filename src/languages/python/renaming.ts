import type { Replacement } from '../../model/compiling.ts';
import { around, IDENTIFIER, isOfMember, proseOf, QUOTED, type RenameRules, wordSet } from '../../model/renaming.ts';
import { registersByItself, storesArgument } from './decorators.ts';
import { mayUseInExample } from './examples.ts';
import { isDunder } from './vocabulary.ts';

/** Up to a quoted name, or to the last part of a quoted dotted path. */
const LOOKUP =
  /\b(?:(?:(?:get|set|has|del)attr|patch\.object)\(\s*[^,\n]+,\s*["']|(?:patch|(?:set|del)attr|import_string)\(\s*["'][\w.]+\.|(?:attrgetter|methodcaller|globals\(\)\.get)\(\s*["']|globals\(\)\[\s*["']|url_for\(\s*["'][\w.]*)$/;

/** These name a command, a task or a filter after the function, unless they are given a name. */
const NAMING_DECORATOR =
  /(@(?:[\w.]+\.(?:command|group|task|tool|filter|simple_tag|tag)|shared_task))\b(?!\(\s*["']|\([^)]*\bname\s*=)/;
const LOADED =
  /\b(?:(?:import_module|__import__)\(|sys\.modules\[)\s*(?:f?["']([\w.]*)(["']\s*[,)\]])?|(__name__)\s*[)\]])/g;
const SEARCH = /\b(?:vars|dir|getmembers)\(\s*\w|\.__dict__\b|\bgetattr\([^,\n]+,(?!\s*["']\w+["']\s*[,)])/;

/** The standard library calls these on an object of any class, so no base class shows that it does. */
const PROTOCOL_METHODS = wordSet(`find_spec find_module find_loader invalidate_caches create_module exec_module
  load_module get_code get_source get_data get_filename is_package get_resource_reader find_distributions
  read readinto readline readlines write writelines flush close seek tell truncate fileno isatty readable writable
  seekable keys items send throw asend athrow aclose filter acquire release`);

/** With a dot before it. */
function dottedPath(path: string): string {
  return `.${path.replace(/(?:\/__init__)?\.pyi?$/, '').replaceAll('/', '.')}`;
}

/** A name that is only begun, as in `f"plugins.{kind}"`, may be that of any module that starts so. */
export function searchesLoaded(source: string, home: string, isHome: boolean): boolean {
  const isLoaded = [...source.matchAll(LOADED)].some(([, written = '', closing, own]) => {
    const name = written.replace(/^\.*/, '.');
    if (own || name === '.') return Boolean(own) && isHome;
    return closing ? dottedPath(home).endsWith(name) : dottedPath(home).includes(name);
  });
  return isLoaded && SEARCH.test(source);
}

export const renaming: RenameRules = {
  identifier: IDENTIFIER,
  keywords: wordSet(`False None True and as assert async await break class continue def del elif else except finally
    for from global if import in is lambda nonlocal not or pass raise return try while with yield`),
  prose: proseOf([/"""[\s\S]*?"""|'''[\s\S]*?'''/, QUOTED], /#.*/),
  mergesNamesakes: true,
  overrideMark: /@(\w+\.)?override\b/,
  memberProbe: (upToType, member) => `_ = ${/[\p{ID_Continue}.]*$/u.exec(upToType)?.[0]}.${member}`,
  companionsOf: (path) => [path.endsWith('.pyi') ? path.slice(0, -1) : `${path}i`],

  fillerFor({ source, start, end }): string | undefined {
    const indent = /[ \t]*$/.exec(source.slice(Math.max(0, start - 200), start))?.[0] ?? '';
    const isCode = (line: string): boolean => !/^\s*(?:#|$)/.test(line);
    const previous = source.slice(0, start).split('\n').findLast(isCode) ?? '';
    const next = source.slice(end).split('\n').find(isCode) ?? '';
    const isFirst = /:\s*(?:#.*)?\r?$/.test(previous) && indent !== '';
    const isInline = !/(?:^|\n)[ \t]*$/.test(source.slice(0, start));
    const isLast = !next.startsWith(';') && (isInline || !next.startsWith(indent));
    return isFirst && isLast ? 'pass' : undefined;
  },

  looksUp(word, homes, rename): boolean {
    const [before, after] = around(word);
    if (/^["'.]/.test(after) && LOOKUP.test(before)) return true;
    // `"shop.tasks.send"` or `"shop.cli:main"`, as settings spell it.
    const module = /^["']/.test(after) ? /["'](?:\w+\.)*(\w+)[.:]$/.exec(before)?.[1] : undefined;
    if (rename.symbol?.isTopLevel && homes.some((home) => dottedPath(home).endsWith(`.${module}`))) return true;
    // `Color["RED"]`, or `"{0.name}".format(…)`.
    const indexed = /^["']/.test(after) ? /(\w+)\[\s*["']$/.exec(before)?.[1] : undefined;
    const isFormatted = /\{[\w.]*\.$/.test(before) && /^[^\n]*["']\s*\.format(?:_map)?\(/.test(after);
    return isOfMember(rename) && (isFormatted || (indexed !== undefined && indexed === rename.symbol?.ownerName));
  },
  buildsName(word): boolean {
    const [before, after] = around(word);
    const isJoined = /["']$/.test(before) && /^(?:["']\s*\+|\{|%s)/.test(after);
    return isJoined && /\b(?:getattr|globals)\(/.test(before + after);
  },
  searchesModule: (before, after) =>
    after.startsWith('.__dict__') ||
    (/\b(?:vars|dir|getmembers)\(\s*[\w.]*$/.test(before) && /^\s*[,)]/.test(after)) ||
    (/\bgetattr\(\s*[\w.]*$/.test(before) && /^\s*,(?!\s*["']\w+["']\s*[,)])/.test(after)),
  loaders: { words: ['import_module', '__import__', 'modules'], searches: searchesLoaded },
  ownNames: {
    attribute: '__name__',
    isKey(word): boolean {
      const [before, after] = around(word);
      return (
        /(?:\[|\.get\(|[=!]=)\s*[\w.()]+\.$/.test(before) ||
        (before.endsWith('.') && /^(?::|\s*[=!]=|\s+(?:not\s+)?in\b)/.test(after))
      );
    },
    compares: /\.__(?:qual)?name__\b|\b(?:in|==)\s+repr\(|\brepr\(.*\)\s*(?:==|\.startswith)/,
    filesByName: (definition) =>
      storesArgument(definition) &&
      /(?:\[|\.(?:setdefault|register)\(|\b(?:name|key)\s*=(?!=))[^\n\]]*\.__name__/.test(definition),
  },
  storesArgument,
  registeringDecorator: (head) => head.match(/@[\w.]+/g)?.find(registersByItself),
  examples: { mayUse: mayUseInExample },
  frameworkUse({ oldName, symbol }, head): string | undefined {
    if (symbol?.kind === 'Method' && PROTOCOL_METHODS.has(oldName))
      return 'the standard library calls such a method on objects that it is given';
    const decorator = NAMING_DECORATOR.exec(head)?.[1];
    return decorator && `${decorator} gives it that name`;
  },
  isSerialized: (field, owner) =>
    /^class\s+\w+\([^)]*\b(?:BaseModel|BaseSettings|Schema|Serializer|Model)\b/m.test(owner) &&
    !/^_|\b(?:alias|data_key|db_column)\s*=|\bClassVar\b/.test(field),
  data: {
    fills: (word) => /^\((?:[^()]|\([^()]*\))*?(?<=[(,]\s*)\*\*/.test(around(word)[1]),
    takesKeyword: (before) => /^\w+\s*\((?:(?:[^()]|\([^()]*\))*,)?(?:\s|#.*\n)*$/.test(before),
    encodes: /\b_?asdict\(/,
  },
  // `x = module.x`, or the same through one wrapper.
  passesOn: (declaration, name) => /^\w+\s*=\s*(?:[\w.]+\(\s*)?[\w.]+\.(\w+)\s*\)?$/.exec(declaration)?.[1] === name,

  objection({ oldName, newName, symbol }): string | undefined {
    const isMember = symbol?.kind === 'Method' || symbol?.kind === 'Field';
    if (isMember && isDunder(oldName)) return `Python finds ${oldName} by that name.`;
    return isMember && isDunder(newName) ? `Python gives a name such as ${newName} a meaning of its own.` : undefined;
  },

  // `import a as a` marks a re-export, and must go on doing so.
  respell(site, { oldName }): Replacement[] | undefined {
    const { path, start, end, text, role } = site;
    const [alias = '', name] = /^\s+as\s+(\p{ID_Continue}+)/u.exec(around(site)[1]) ?? [];
    if (role !== 'import' || name !== oldName) return undefined;
    return [
      { path, start, end, text },
      { path, start: end + alias.length - name.length, end: end + alias.length, text },
    ];
  },
};
