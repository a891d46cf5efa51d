// From a path as an import spells it to a file.
import type { ProjectView } from '../../../model/linking.ts';
import { joinPath } from '../../../model/paths.ts';

/** An implementation comes before its declaration file: that is the code whose callers matter. */
const ADDED = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.d.ts', '.vue', '.svelte', '.json'];
const WRITTEN_AS: Readonly<Record<string, readonly string[]>> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
  '.jsx': ['.tsx', '.ts', '.jsx', '.js'],
  '.mjs': ['.mts', '.mjs', '.d.mts'],
  '.cjs': ['.cts', '.cjs', '.d.cts'],
};
const SOURCE = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/i;

export function isSourcePath(path: string): boolean {
  return SOURCE.test(path);
}

export function findFile(project: ProjectView, path: string): string | undefined {
  const extension = /\.[cm]?jsx?$/.exec(path)?.[0] ?? '';
  const stem = path.slice(0, path.length - extension.length);
  for (const candidate of WRITTEN_AS[extension] ?? [extension]) {
    if (project.hasFile(stem + candidate)) return stem + candidate;
  }
  for (const added of ADDED) if (project.hasFile(path + added)) return path + added;
  return undefined;
}

export function findIndex(project: ProjectView, directory: string): string | undefined {
  return findFile(project, joinPath(directory, 'index'));
}

/** The declaration file that may sit beside a JavaScript file. */
export function declarationTwin(path: string): string | undefined {
  const twin = path.replace(/\.([cm]?)jsx?$/, '.d.$1ts');
  return twin === path ? undefined : twin;
}

/** Matches a pattern with at most one `*`, as `paths` and `exports` have. Returns what the `*` stands for. */
function starIn(pattern: string, text: string): string | undefined {
  const star = pattern.indexOf('*');
  if (star < 0) return pattern === text ? '' : undefined;
  const suffix = pattern.slice(star + 1);
  const fits = text.length >= pattern.length - 1 && text.startsWith(pattern.slice(0, star)) && text.endsWith(suffix);
  return fits ? text.slice(star, text.length - suffix.length) : undefined;
}

/** The pattern that fits `text` most closely: an exact one, else the one with the longest prefix. */
export function bestPattern(patterns: Iterable<string>, text: string): { pattern: string; star: string } | undefined {
  let best: { pattern: string; star: string } | undefined;
  for (const pattern of patterns) {
    if (pattern === text) return { pattern, star: '' };
    const star = starIn(pattern, text);
    if (star === undefined) continue;
    const gain = best ? pattern.indexOf('*') - best.pattern.indexOf('*') || pattern.length - best.pattern.length : 1;
    if (gain > 0) best = { pattern, star };
  }
  return best;
}

export function fillStar(target: string, star: string): string {
  return target.split('*').join(star);
}

/** The file that would hold a JavaScript file's types. Any other path is given back. */
export function declarationFileOf(path: string): string {
  return path.replace(/\.([cm]?)jsx?$/, '.d.$1ts');
}
