import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readTextFile, realPath, statsOf } from './disk.ts';

function commonFolder(root: string): string {
  const pointer = /^gitdir: (.+)/.exec(readTextFile(join(root, '.git')) ?? '')?.[1];
  const own = resolve(root, pointer?.trim() ?? '.git');
  return resolve(own, readTextFile(join(own, 'commondir'))?.trim() ?? '.');
}

/** The working tree that holds the repository itself. A bare repository and a submodule have none. */
export function mainWorktree(root: string): string | undefined {
  const common = commonFolder(root);
  return basename(common) === '.git' ? realPath(dirname(common)) : undefined;
}

/** The roots of the repository's other working trees, read from git's own files. */
export function otherWorktrees(root: string): string[] {
  const folder = join(commonFolder(root), 'worktrees');
  const linked = (statsOf(folder)?.isDirectory() ? readdirSync(folder) : []).flatMap((name) => {
    const file = readTextFile(join(folder, name, 'gitdir'))?.trim();
    return file ? dirname(resolve(folder, name, file)) : [];
  });
  return [mainWorktree(root) ?? root, ...linked.map(realPath)].filter((each) => each !== root);
}
