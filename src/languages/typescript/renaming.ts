import type { Replacement } from '../../model/compiling.ts';
import { Flag } from '../../model/facts.ts';
import { baseName } from '../../model/paths.ts';
import {
  around,
  isOfMember,
  proseOf,
  QUOTED,
  type RenameRules,
  type Spelling,
  type Word,
  wordSet,
} from '../../model/renaming.ts';
import { escapeRegExp } from '../../model/text.ts';
import { COMPUTED_IMPORT, frameworkRoleOf, LIFECYCLE } from './entry-points.ts';
import { declarationFileOf } from './resolve/files.ts';
import { isComponent, isShorthand, scriptAround } from './shorthands.ts';

/** A member may have any of these names. */
const RESERVED = wordSet(`arguments await break case catch class const continue debugger default delete do else enum
  eval export extends false finally for function if implements import in instanceof interface let new null package
  private protected public return static super switch this throw true try typeof var void while with yield`);

/** The runtime looks these up on any object. */
const FOUND_AT_RUN_TIME = wordSet('constructor toString toJSON valueOf');

const PARSED = /\b(?:(?:JSON5?|YAML|yaml|TOML)\.(?:parse|load)|\w+\)?\.json)\(/.source;
/** Up to the type in `JSON.parse(text) as Row[]`. */
const CAST_OF_DATA = new RegExp(`${PARSED}[^;\\n]*\\sas\\s+(?:\\w+<(?:string,\\s*)?)*$`);
/** From the type in `const row: Row = JSON.parse(text)`, or in a function's head if it returns that. */
const SET_FROM_DATA = new RegExp(
  `^[\\]\\[>]*(?:\\s*\\|\\s*\\w+)*\\s*(?:=>?|\\{[^{}]*?\\breturn)\\s*(?:\\(?await\\s+)*${PARSED}`,
);

export const renaming: RenameRules = {
  identifier: /^#?[\p{ID_Start}$_][\p{ID_Continue}$]*$/u,
  keywords: new Set(),
  prose: proseOf([/`(?:[^`\\]|\\[\s\S])*`/, QUOTED], /(?<!\\)\/\/.*|\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->/),
  mergesNamesakes: true,
  overrideMark: /\boverride\s/,

  companionsOf: (path) =>
    /\.d\.[cm]?ts$/.test(path) ? [path.replace(/\.d\.([cm]?)ts$/, '.$1js')] : [declarationFileOf(path)],

  objection({ oldName, newName, symbol }): string | undefined {
    if (oldName.startsWith('#') !== newName.startsWith('#'))
      return 'A rename cannot add or drop the # of a private name.';
    if (symbol?.kind !== 'Method' && symbol?.kind !== 'Field')
      return RESERVED.has(newName) ? `${newName} is a reserved word.` : undefined;
    const special =
      symbol.flags & Flag.Static ? undefined : [oldName, newName].find((name) => FOUND_AT_RUN_TIME.has(name));
    return special && `JavaScript itself calls a member named ${special}.`;
  },

  modules: {
    loadsAsValue: /\(\s*(?:\/\*[^*]*\*\/\s*)?["'`]$/,
    passesOn: /\bexport\s*(?:type\s*)?[*{]|\bexport\s+default\s+[\w$]+\s*(?:;|$)/m,
    computedImport: COMPUTED_IMPORT,
  },

  mismatchedTypes: (message, { oldName, newName }) =>
    [...message.matchAll(/Property '([^']+)' is missing in type '(.+?)' but required in type '(.+?)'\./g)]
      .filter(([, name]) => name === oldName || name === newName)
      .flatMap(([, , ...types]) => types.map((type) => /^(?:typeof )?([\w$]+)/.exec(type)?.[1])),

  frameworkUse({ oldName, path, symbol }, head, project): string | undefined {
    if (symbol?.kind === 'Method')
      return oldName !== 'render' && LIFECYCLE.test(oldName) ? 'lifecycle method' : undefined;
    return symbol?.isTopLevel && /^export\s+(?!default|type|interface)/.test(head)
      ? frameworkRoleOf(project, path)
      : undefined;
  },

  optionalMembers: {
    mark: /^\s*\?/,
    forbid: (name) => `${name}?: never; `,
    isViolation: (message, name) =>
      new RegExp(`(?:Types of property|The types of) '(?:[^']*\\.)?${escapeRegExp(name)}' are incompatible`).test(
        message,
      ),
  },

  indexesOwner: (word, { symbol }) =>
    symbol?.ownerKind === 'Variable' && /^(?:\?\.)?\[(?!\s*["'\d\]]|keyof\b)/.test(around(word)[1]),

  data: {
    fills(word): boolean {
      const [before, after] = around(word);
      return (
        CAST_OF_DATA.test(before) ||
        /\.json<(?:\w+<)*$/.test(before) ||
        (/:\s*(?:\w+<)*$/.test(before) && SET_FROM_DATA.test(after))
      );
    },
  },

  looksUp(word, homes, rename): boolean {
    const [before, after] = around(word);
    const isTested =
      (/["']$/.test(before) && /^["']\s+in\s/.test(after)) ||
      (/\b(?:hasOwnProperty\(|(?:hasOwn|hasOwnProperty\.call)\([^,\n]+,)\s*["']$/.test(before) && /^["']/.test(after));
    const isCompared =
      /^["']/.test(after) &&
      new RegExp(`\\b(?:constructor|${escapeRegExp(rename.oldName)})\\.name\\b[^\\n]*["']$`).test(before);
    if (isCompared) return true;
    if (isTested) return isOfMember(rename);
    if (/\b(?:spyOn|stub|spy|replaceProperty)\(\s*[^,\n]+,\s*["'`]$/.test(before)) return /^["'`]/.test(after);
    const mocked = /[{,]\s*(?:async\s+)?$/.test(before) ? mockedAround(word) : undefined;
    return mocked !== undefined && homes.some((path) => stemOf(path) === stemOf(mocked));
  },

  variant(spelled, { oldName, newName }): string | undefined {
    if (spelled === `$${oldName}`) return `$${newName}`;
    return spelled.includes('-') && spelled === kebabCase(oldName) ? kebabCase(newName) : undefined;
  },

  respell(site, { newName, symbol }): Replacement[] | undefined {
    const { path, source, start, end, text, role } = site;
    const old = source.slice(start, end);
    const isKey = symbol?.kind === 'Field' || symbol?.kind === 'Method';
    if (role !== 'import' && isShorthand(site))
      return [{ path, start, end, text: isKey ? `${text}: ${old}` : `${old}: ${text}` }];
    const attribute = isComponent(path) && !scriptAround(site) ? shorthandAttribute(site, isKey, newName) : undefined;
    return attribute ? [attribute] : [{ path, start, end, text }, ...closingTags(site)];
  },
};

/** The specifier of the `vi.mock` or `jest.mock` whose factory holds the word. */
function mockedAround({ source, start }: Word): string | undefined {
  const calls = source.slice(0, start).matchAll(/\b(?:vi|jest)\.(?:mock|doMock)\(\s*(?:import\()?["'`](.+?)["'`]/g);
  const call = [...calls].at(-1);
  let depth = 0;
  for (const [bracket] of source.slice(call?.index ?? start, start).matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth === 0) return undefined;
  }
  return call?.[1];
}

function stemOf(path: string): string {
  return baseName(path.replace(/(?:\/index)?(?:\.[cm]?[jt]sx?)?$/, ''));
}

function kebabCase(name: string): string {
  return name.replace(/\B[A-Z]/g, '-$&').toLowerCase();
}

/** `:port` in Vue; `{port}` and `bind:port` in Svelte and Astro. */
function shorthandAttribute(site: Spelling, isKey: boolean, newName: string): Replacement | undefined {
  const { path, source, start, end, text } = site;
  const [before, after] = around(site);
  const old = source.slice(start, end);
  const isInTag = /<[A-Za-z][^<>]*$/.test(before.replace(/"[^"]*"|\{[^{}]*\}/g, ''));
  if (!isInTag) return undefined;
  const [key, value] = isKey ? [text, old.replace(/-(\w)/g, (_, letter) => letter.toUpperCase())] : [old, newName];
  const isBare = /^(\s+(?!=)|\/?>)/.test(after);
  if (path.endsWith('.vue'))
    return isBare && /\s(v-bind)?:$/.test(before) ? { path, start, end, text: `${key}="${value}"` } : undefined;
  if (isBare && /\s(bind|class|style):$/.test(before)) return { path, start, end, text: `${key}={${value}}` };
  return /\s\{$/.test(before) && after.startsWith('}')
    ? { path, start: start - 1, end: end + 1, text: `${key}={${value}}` }
    : undefined;
}

/** A closing tag is no reference of its own. */
function closingTags(site: Spelling): Replacement[] {
  const { path, source, start, end, text } = site;
  const [before, after] = around(site);
  const qualifier = /<((?:[\w$]+\.)*)$/.exec(before)?.[1];
  if (qualifier === undefined || /\.[cm]?ts$/.test(path)) return [];
  const tag = escapeRegExp(`${qualifier}${source.slice(start, end)}${/^(\.[\w$]+)*/.exec(after)?.[0]}`);
  return [...source.matchAll(new RegExp(`</${tag}\\s*>`, 'g'))].map(({ index }) => {
    const nameStart = index + 2 + qualifier.length;
    return { path, start: nameStart, end: nameStart + end - start, text };
  });
}
