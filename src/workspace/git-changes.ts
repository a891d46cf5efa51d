// Which files differ between two states of a repository, with the text on each side.
import { decodeText } from '../model/encoding.ts';
import { SextantError } from '../model/errors.ts';
import { didYouMean, quote } from '../model/text.ts';
import { runGit, splitAtNul } from './git.ts';

export type Scope = { kind: 'all' | 'staged' | 'unstaged' } | { kind: 'base'; ref: string };

export interface FileChange {
  path: string;
  /** Differs from `path` for a renamed file. */
  oldPath: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** Git's ids for the two sides. There is none for a side that is absent, or that is the file on disk. */
  oldBlob?: string;
  newBlob?: string;
}

export interface GitChanges {
  files: FileChange[];
  /** What a reader should know about how the comparison was made. */
  notes: string[];
}

/** Well inside what Windows allows a command line. */
const MAX_PATHS_LENGTH = 16_000;
const NO_OBJECT = /^0+$/;
const IS_FILE_MODE = /^(100|000)/;

export function readScope(text: string): Scope {
  const kind = text.toLowerCase();
  if (kind === 'all' || kind === 'staged' || kind === 'unstaged') return { kind };
  const ref = /^base:(.+)$/is.exec(text)?.[1]?.trim();
  if (ref) return { kind: 'base', ref };
  const advice =
    didYouMean(text, ['all', 'staged', 'unstaged']) ||
    ` For a branch or commit, write ${quote(`base:${text.replace(/^base:?/, '') || 'main'}`)}.`;
  throw new SextantError('invalid_argument', `\`scope\` is all, staged, unstaged or base:REF.${advice}`, {
    argument: 'scope',
  });
}

/** Undefined where there is no repository, or no git. Untracked files that are not among `only` may be left out. */
export async function gitChanges(
  root: string,
  scope: Scope,
  signal?: AbortSignal,
  only: readonly string[] = [],
): Promise<GitChanges | undefined> {
  const [head, settings] = await Promise.all([
    runGit(root, ['rev-parse', '--verify', '--quiet', 'HEAD^{commit}']),
    withoutFilters(root),
  ]);
  if (head.status !== 0 && head.status !== 1) return undefined;
  const notes: string[] = [];
  const headId = head.stdout.toString().trim();
  const base = scope.kind === 'base' ? await forkPoint(root, scope.ref, notes) : headId || (await emptyTree(root));
  const sides = scope.kind === 'unstaged' ? ['-2'] : scope.kind === 'staged' ? ['--cached', base] : [base];
  const flags = [
    '--raw',
    '-z',
    '--no-abbrev',
    '--find-renames',
    '--relative',
    '--no-ext-diff',
    '--no-textconv',
    '--ignore-submodules=all',
  ];
  const sought = only.join(' ').length > MAX_PATHS_LENGTH ? [] : only;
  const [diff, untracked] = await Promise.all([
    runGit(root, [...settings, '-c', 'diff.autoRefreshIndex=false', 'diff', ...flags, ...sides, '--'], { signal }),
    scope.kind === 'staged'
      ? undefined
      : runGit(root, ['--literal-pathspecs', 'ls-files', '-z', '--others', '--exclude-standard', '--', ...sought], {
          signal,
        }),
  ]);
  signal?.throwIfAborted();
  for (const [command, run] of Object.entries({ diff, 'ls-files': untracked })) {
    if (run && run.status !== 0)
      throw new SextantError('refused', `git ${command} failed: ${run.stderr.trim().split('\n')[0]}`, {
        reason: 'git_failed',
      });
  }
  const files = new Map(
    parseRawDiff(splitAtNul(diff.stdout), scope.kind === 'staged').map((file) => [file.path, file]),
  );
  for (const path of untracked ? splitAtNul(untracked.stdout) : []) {
    // One that was only dropped from git's index shows as deleted, but is still there.
    const oldBlob = files.get(path)?.oldBlob;
    if (!path.endsWith('/')) files.set(path, { path, oldPath: path, status: oldBlob ? 'modified' : 'added', oldBlob });
  }
  return { files: [...files.values()], notes };
}

/** Comparing the working tree would run the repository's own clean filters. */
async function withoutFilters(root: string): Promise<string[]> {
  const { stdout } = await runGit(root, [
    'config',
    '-z',
    '--name-only',
    '--get-regexp',
    '^filter\\..*\\.(clean|process)$',
  ]);
  return splitAtNul(stdout).flatMap((key) => ['-c', `${key}=`, '-c', `${key.replace(/\w+$/, 'required')}=false`]);
}

async function emptyTree(root: string): Promise<string> {
  return (await runGit(root, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })).stdout.toString().trim();
}

/** Where this branch left `ref`, so that what `ref` has gained since does not count as our change. */
async function forkPoint(root: string, ref: string, notes: string[]): Promise<string> {
  const isSpeakable = !ref.startsWith('-') && !ref.includes('\0') && ref.length < 1_000;
  const resolved = isSpeakable
    ? await runGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`])
    : undefined;
  if (resolved?.status !== 0) {
    const names = (await runGit(root, ['for-each-ref', '--count=2000', '--format=%(refname:short)'])).stdout
      .toString()
      .split('\n')
      .filter(Boolean);
    const advice =
      didYouMean(ref, names) || (names.length > 0 ? ` Branches and tags include ${names.slice(0, 5).join(', ')}.` : '');
    throw new SextantError('not_found', `${quote(ref)} is not a commit in this clone.${advice}`, { ref });
  }
  const commit = resolved.stdout.toString().trim();
  const shared = await runGit(root, ['merge-base', commit, 'HEAD']);
  if (shared.status === 0) return shared.stdout.toString().trim();
  notes.push(`${ref} shares no history with HEAD here, as in a shallow clone, so this compares with ${ref} itself.`);
  return commit;
}

function parseRawDiff(fields: string[], isStaged: boolean): FileChange[] {
  const changes: FileChange[] = [];
  for (let i = 0; i < fields.length; ) {
    const [oldMode = '', newMode = '', oldId = '', newId = '', letters = ''] = (fields[i++] ?? '').slice(1).split(' ');
    const oldPath = fields[i++] ?? '';
    const path = /^[RC]/.test(letters) ? (fields[i++] ?? '') : oldPath;
    if (!IS_FILE_MODE.test(oldMode) || !IS_FILE_MODE.test(newMode)) continue;
    const status = ({ A: 'added', C: 'added', D: 'deleted', R: 'renamed' } as const)[letters[0] as 'A'] ?? 'modified';
    const oldBlob = NO_OBJECT.test(oldId) || status === 'added' ? undefined : oldId;
    changes.push({ path, oldPath, status, oldBlob, newBlob: isStaged && !NO_OBJECT.test(newId) ? newId : undefined });
  }
  return changes;
}

/** The text of each blob that is in this clone, is text, and is no larger than `maxBytes`. */
export async function readBlobs(root: string, ids: readonly string[], maxBytes: number): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (ids.length === 0) return texts;
  const { stdout } = await runGit(root, ['cat-file', '--batch'], { input: `${[...new Set(ids)].join('\n')}\n` });
  for (let start = 0; start < stdout.length; ) {
    const end = stdout.indexOf(10, start);
    if (end < 0) break;
    const [id = '', , size] = stdout.toString('latin1', start, end).split(' ');
    start = end + 1;
    if (size === undefined) continue;
    const text = Number(size) > maxBytes ? undefined : decodeText(stdout.subarray(start, start + Number(size)))?.text;
    if (text !== undefined) texts.set(id, text);
    start += Number(size) + 1;
  }
  return texts;
}
