// Whether other people would get a file from git, and how to see that they do not.
import { dirname, join, resolve } from 'node:path';
import { ancestorsOf } from '../../model/paths.ts';
import { linkStatsOf, onDisk, toProjectPath } from '../../workspace/disk.ts';
import { runGit, splitAtNul } from '../../workspace/git.ts';
import { targetOf } from '../files/draft.ts';
import { missingFolders } from '../files/replace.ts';

export type Sharing =
  /** `reason` follows the file's name. No ignore rule of ours could keep it private. */
  | { state: 'shared'; isTracked: boolean; reason: string }
  /** `pattern` in `ignoreFile` keeps it private. */
  | { state: 'ignored' | 'untracked'; ignoreFile: string; pattern: string }
  | { state: 'no_repository' };

/** `file` has no link in its path, and need not exist. */
export async function sharingOf(file: string): Promise<Sharing> {
  const folder = dirname(missingFolders(file).at(-1) ?? file);
  const top = repositoryAbove(folder);
  if (top === undefined) return { state: 'no_repository' };
  const path = toProjectPath(top, file) ?? '';
  const [exclude, tracked, ignored] = await Promise.all([
    runGit(top, ['rev-parse', '--git-path', 'info/exclude']),
    runGit(top, ['ls-files', '-z', '--', `:(literal)${path}`]),
    runGit(top, ['check-ignore', '--stdin', '-z', '--verbose', '--non-matching'], { input: `./${path}\0` }),
  ]);
  if (tracked.stdout.length > 0) return { state: 'shared', isTracked: true, reason: 'is tracked by git' };
  if (exclude.status !== 0 || tracked.status !== 0) {
    const cause = (exclude.stderr || tracked.stderr).trim().split('\n')[0];
    return { state: 'shared', isTracked: false, reason: `may be tracked, and git cannot say (${cause})` };
  }
  const [source = '', , matched = ''] = splitAtNul(ignored.stdout);
  // A .gitignore outranks the repository's own list.
  if (matched.startsWith('!') && /(^|\/)\.gitignore$/.test(source))
    return { state: 'shared', isTracked: false, reason: `is meant for git, by "${matched}" in ${source}` };
  return {
    state: matched === '' || matched.startsWith('!') ? 'untracked' : 'ignored',
    ignoreFile: targetOf(resolve(top, exclude.stdout.toString().replace(/\r?\n$/, ''))),
    pattern: patternFor(path),
  };
}

export function patternFor(path: string): string {
  return `/${path.replace(/[\\*?[\]]/g, '\\$&')}`;
}

/** Whether a link that came with the repository sends `file` out of it, where a clone must not make us write. */
export async function leavesByTrackedLink(root: string, file: string): Promise<boolean> {
  const path = toProjectPath(root, file);
  if (path === undefined || toProjectPath(root, targetOf(file))?.startsWith('.git/') === false) return false;
  const links = [path, ...ancestorsOf(path)].filter((step) => linkStatsOf(onDisk(root, step))?.isSymbolicLink());
  const { status, stdout } = await runGit(root, ['ls-files', '-z', '--', ...links.map((link) => `:(literal)${link}`)]);
  return links.length > 0 && (status === 0 ? stdout.length > 0 : repositoryAbove(root) !== undefined);
}

function repositoryAbove(folder: string): string | undefined {
  if (linkStatsOf(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAbove(dirname(folder));
}
