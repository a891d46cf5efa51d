// Text patterns that several ecosystems share.
import { joinPath } from '../model/paths.ts';
import { escapeRegExp } from '../model/text.ts';

const TEST_PATH = /(^|[/._-])(tests?|specs?|e2e)([/._-]|$)|(Tests?|Spec|Suite|IT)([./]|$)|(^|\/)Test[A-Z]/;

export function looksLikeTest(path: string): boolean {
  return TEST_PATH.test(path);
}

const AUXILIARY =
  /(^|\/)(\.[^/]+|_[^/]*|[^/]*(examples?|samples?|fixtures?|templates?)|(example|sample|demo)s?[-_][^/]+|([^/]+[-_])?demos?|playgrounds?|tutorials?|test[-_]?(data|apps?|projects?)|docs?|website|bench(es|marks?)?|fuzz(ing)?|vendor|subprojects|(third|3rd)[-_]?party|external|deps|node_modules)(\/|$)/i;

/** Whether a folder's packages are not the project's own work, unless a workspace lists them. */
export function isAuxiliary(directory: string): boolean {
  return AUXILIARY.test(directory);
}

export function mentions(text: string, word: string): boolean {
  return new RegExp(`(?<![\\w-])${escapeRegExp(word)}(?![\\w-])`, 'i').test(text);
}

const GLOB_PARTS: Record<string, string> = {
  '**/': '(?:.*/)?',
  '**': '.*',
  '*': '[^/]*',
  '?': '[^/]',
};

export function globPattern(glob: string): RegExp {
  const source = joinPath(glob).replace(/\*{2,}\/?|\{[^{}]*\}|[^\w/]/g, (part) => {
    if (part.length > 1 && part[0] === '{') return `(?:${part.slice(1, -1).split(',').map(escapeRegExp).join('|')})`;
    return GLOB_PARTS[part] ?? escapeRegExp(part);
  });
  return new RegExp(`^${source}$`);
}

/** Tests folders against a workspace's list, in which `!` excludes. */
export function memberTest(globs: string[]): (directory: string) => boolean {
  const included = globs.filter((glob) => !glob.startsWith('!')).map(globPattern);
  const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => globPattern(glob.slice(1)));
  return (directory) =>
    included.some((glob) => glob.test(directory)) &&
    !excluded.some((glob) => glob.test(directory) || glob.test(`${directory}/`));
}
